# bin/lit, what the tests need beside it, and the target check.
include(Python)

install_python_packages(references "${CMAKE_CURRENT_LIST_DIR}/references.txt")
file(GLOB references "${references}/lib/python*/site-packages")
set(CUTLASS_INCLUDE "${references}/cutlass_library/source/include")
foreach(tool IN ITEMS cuobjdump nvdisasm)
  file(CREATE_LINK "${references}/nvidia/cu13/bin/${tool}" "${BIN}/${tool}" SYMBOLIC)
endforeach()
configure_file(cmake/lit.in "${BIN}/lit" @ONLY FILE_PERMISSIONS OWNER_READ OWNER_WRITE
               OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

add_custom_target(check COMMAND "${BIN}/lit" -sv "${PROJECT_SOURCE_DIR}/test"
                  USES_TERMINAL VERBATIM)
add_dependencies(check ${tools})

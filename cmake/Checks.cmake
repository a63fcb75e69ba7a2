# bin/lit, what the tests need beside it, and the targets check, lint and format.

install_python_packages(references "${CMAKE_CURRENT_LIST_DIR}/references.txt")
set(CUTLASS_INCLUDE "${references}/cutlass_library/source/include")
foreach(tool IN ITEMS cuobjdump nvdisasm)
  file(CREATE_LINK "${references}/nvidia/cu13/bin/${tool}" "${BIN}/${tool}" SYMBOLIC)
endforeach()
configure_file(cmake/lit.in "${BIN}/lit" @ONLY FILE_PERMISSIONS OWNER_READ OWNER_WRITE
               OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

add_custom_target(check COMMAND "${BIN}/lit" -sv "${PROJECT_SOURCE_DIR}/test"
                  USES_TERMINAL VERBATIM)
add_dependencies(check ${tools} description examples)

if(NVPTX_ASYNC_FORK)
  return() # The linters are Debian's.
endif()
set(lint ${PYTHON_TOOL} nvptx_async.lint "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}"
    ${LLVM_PREFIX}/bin "${NVPTX_ASYNC_CACHE}")
add_custom_target(format COMMAND ${lint} --format USES_TERMINAL VERBATIM)
add_custom_target(lint COMMAND ${lint} "${CUTLASS_INCLUDE}" "${CUDA_ROOT}/include"
                  "${CUDA_ROOT}/include/cccl" USES_TERMINAL VERBATIM)
add_dependencies(lint tables)

# What `cmake --install` and CPack deliver. No installed file holds a path.

# The tools keep their own names in a private folder, and bin/ has other names.
set(home lib/nvptx-async)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME compiler)

# clang runs it for offloading, and Debian's needs Debian's libLLVM.
add_executable(llvm-offload-binary
               "${LLVM_SOURCE}/llvm/tools/llvm-offload-binary/llvm-offload-binary.cpp")
target_link_libraries(llvm-offload-binary recompiled ${archives} ${system_libraries})
set_target_properties(llvm-offload-binary PROPERTIES RUNTIME_OUTPUT_DIRECTORY package)
list(APPEND tools llvm-offload-binary)
install(TARGETS ${tools} DESTINATION ${home}/bin)
install(FILES "${BIN}/clang++" DESTINATION ${home}/bin)

# clang takes a prefix of its name for a target, and ignores one suffix.
set(links "${PROJECT_BINARY_DIR}/package/links")
file(MAKE_DIRECTORY "${links}")
foreach(tool IN ITEMS clang clang++ llc opt)
  file(CREATE_LINK ../${home}/bin/${tool} "${links}/${tool}-async" SYMBOLIC)
endforeach()
install(DIRECTORY "${links}/" DESTINATION bin)

# The build's resource headers are links, which install() would keep as such.
install(CODE "
  set(headers \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${home}/lib/clang/${LLVM_MAJOR}/include\")
  message(STATUS \"Installing: \${headers}\")
  execute_process(COMMAND \"${CMAKE_COMMAND}\" -E copy_directory \"${RESOURCES}/include\"
                          \"\${headers}\" COMMAND_ERROR_IS_FATAL ANY)")

install(PROGRAMS utils/nvptx-async-cuda DESTINATION bin)
install(FILES cmake/cuda.txt cmake/package/toolchain.cmake DESTINATION ${home})
install(DIRECTORY docs examples DESTINATION share/doc/nvptx-async)
install(FILES CHANGELOG.md LICENSE README.md DESTINATION share/doc/nvptx-async)

# An installation gets the build's CUDA. The cache may go, so that one is copied.
set(choice "--copy [[${CUDA_ROOT}]]")
if(NVPTX_ASYNC_CUDA)
  set(choice "[[${CUDA_ROOT}]]")
endif()
if(NVPTX_ASYNC_PTXAS)
  string(APPEND choice " --ptxas [[${PTXAS}]]")
endif()
install(CODE "
  execute_process(COMMAND \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/bin/nvptx-async-cuda\"
                          ${choice} COMMAND_ERROR_IS_FATAL ANY)" COMPONENT cuda)

# The tarball is for others, and NVIDIA's tools are not ours to pass on.
set(CPACK_COMPONENTS_ALL compiler)
set(CPACK_GENERATOR TGZ)
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)

set(header "${PROJECT_SOURCE_DIR}/llvm/include/llvm/Support/NVPTXAsyncVersion.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(STRINGS "${header}" line REGEX "^#define NVPTX_ASYNC_VERSION ")
string(REGEX MATCH "[0-9.]+" CPACK_PACKAGE_VERSION "${line}")
include(CPack)
# The target package_source would pack the build folder too. git archive does not.
file(REMOVE "${CPACK_SOURCE_OUTPUT_CONFIG_FILE}")

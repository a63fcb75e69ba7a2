# The quick build recompiles the part of LLVM and clang that our overlay reaches,
# and takes the rest from Debian's static libraries. The fork build compiles all
# of them. docs/building.md describes both.
cmake_minimum_required(VERSION 3.25)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/cmake")
include(Settings)
project(nvptx-async LANGUAGES NONE)

include(Python)
include(FetchCuda)
if(NVPTX_ASYNC_FORK)
  include(Fork)
else()
  enable_language(CXX)
  include(FetchSource)
  include(Toolchain)
  include(Fuzz)
  include(Package)
endif()
include(UseCuda)
include(Examples)
include(Forms)
include(Checks)
include(Peers)

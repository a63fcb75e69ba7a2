# What the build is pinned to, and what a user can choose.

set(LLVM_MAJOR 22)
set(LLVM_MINOR 1)
set(LLVM_TAG llvmorg-${LLVM_MAJOR}.${LLVM_MINOR}.8) # What the fork build clones.
set(LLVM_PREFIX /usr/lib/llvm-${LLVM_MAJOR})

cmake_path(SET default_cache "$ENV{HOME}/.cache/nvptx-async")
if(IS_ABSOLUTE "$ENV{XDG_CACHE_HOME}")
  cmake_path(SET default_cache "$ENV{XDG_CACHE_HOME}/nvptx-async")
endif()
set(NVPTX_ASYNC_CACHE "${default_cache}" CACHE PATH
    "Folder for downloads and compiled objects, shared between checkouts")
set(NVPTX_ASYNC_LLVM_SOURCE "" CACHE PATH
    "Debian's source of the installed LLVM; fetched when empty")
set(NVPTX_ASYNC_CUDA "" CACHE PATH "A CUDA toolkit; fetched when empty")
set(NVPTX_ASYNC_PTXAS "" CACHE FILEPATH "A ptxas; the toolkit's when empty")

option(NVPTX_ASYNC_FORK "Build all of LLVM with its own CMake" OFF)

set(tools llc opt clang clang-linker-wrapper clang-nvlink-wrapper)
if(NOT NVPTX_ASYNC_FORK)
  set(CMAKE_CXX_COMPILER ${LLVM_PREFIX}/bin/clang++ CACHE FILEPATH "C++ compiler")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

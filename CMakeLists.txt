# The quick build: recompile the part of LLVM and clang that our overlay
# reaches, and take the rest from Debian's static libraries. docs/building.md
# explains why that is sound.
cmake_minimum_required(VERSION 3.25)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/cmake")
include(Settings)
project(nvptx-async LANGUAGES CXX)

include(Python)
include(FetchCuda)
include(FetchSource)
include(Toolchain)
include(Examples)
include(Forms)
include(Checks)

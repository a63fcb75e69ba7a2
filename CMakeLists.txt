# The quick build: recompile the part of LLVM and clang that our overlay
# reaches, and take the rest from Debian's static libraries. docs/building.md
# explains why that is sound.
cmake_minimum_required(VERSION 3.25)

list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/cmake")
include(Settings)
project(nvptx-async LANGUAGES CXX)

find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
# Runs a module of utils/nvptx_async.
set(PYTHON_TOOL ${CMAKE_COMMAND} -E env "PYTHONPATH=${PROJECT_SOURCE_DIR}/utils"
    "${Python3_EXECUTABLE}" -B -m)

include(FetchSource)
include(FetchCuda)
include(Toolchain)
include(Examples)
include(Forms OPTIONAL)
include(Checks)

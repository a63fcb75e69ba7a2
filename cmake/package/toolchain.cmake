# Makes this clang the CUDA compiler of a CMake project. Other languages keep
# their compilers.
#
#   cmake --toolchain PREFIX/lib/nvptx-async/toolchain.cmake -B build

set(CMAKE_CUDA_COMPILER "${CMAKE_CURRENT_LIST_DIR}/bin/clang++")

if(NOT DEFINED CUDAToolkit_ROOT AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/cuda")
  set(CUDAToolkit_ROOT "${CMAKE_CURRENT_LIST_DIR}/cuda")
endif()

# With no PTX in it, a program runs on drivers that are older than the toolkit.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES 90a-real CACHE STRING "CUDA architectures")
endif()

# CMake 3.25 identifies clang by compiling for GPUs that CUDA 13 has dropped.
set(CMAKE_CUDA_COMPILER_ID_TEST_FLAGS_FIRST --cuda-gpu-arch=sm_75)
if(DEFINED CUDAToolkit_ROOT)
  string(APPEND CMAKE_CUDA_COMPILER_ID_TEST_FLAGS_FIRST " \"--cuda-path=${CUDAToolkit_ROOT}\"")
endif()

cmake_minimum_required(VERSION 3.25)
project(gemm LANGUAGES NONE)
enable_language(CUDA)
add_executable(gemm gemm_sm90.cu)

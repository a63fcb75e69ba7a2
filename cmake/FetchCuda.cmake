# Sets CUDA_ROOT and PTXAS: the user's choice, or else NVIDIA's pinned packages.
include(Python)

if(NVPTX_ASYNC_CUDA)
  set(CUDA_ROOT "${NVPTX_ASYNC_CUDA}")
else()
  install_python_packages(venv "${CMAKE_CURRENT_LIST_DIR}/cuda.txt")
  file(GLOB CUDA_ROOT "${venv}/lib/python*/site-packages/nvidia/cu13")
  # The packages lack two names that a toolkit has and that link lines use.
  file(CREATE_LINK lib "${CUDA_ROOT}/lib64" SYMBOLIC)
  file(CREATE_LINK libcudart.so.13 "${CUDA_ROOT}/lib/libcudart.so" SYMBOLIC)
endif()
if(NOT EXISTS "${CUDA_ROOT}/include/cuda.h")
  message(FATAL_ERROR "'${CUDA_ROOT}' is no CUDA toolkit: it has no include/cuda.h")
endif()

set(PTXAS "${CUDA_ROOT}/bin/ptxas")
if(NVPTX_ASYNC_PTXAS)
  set(PTXAS "${NVPTX_ASYNC_PTXAS}")
endif()
execute_process(COMMAND "${PTXAS}" --version OUTPUT_VARIABLE banner)
if(NOT banner MATCHES "release ([0-9]+\\.[0-9]+)")
  message(FATAL_ERROR "'${PTXAS}' is no working ptxas")
endif()
message(STATUS "ptxas ${CMAKE_MATCH_1}: ${PTXAS}")
if(CMAKE_MATCH_1 VERSION_LESS 13.3)
  message(WARNING "ptxas ${CMAKE_MATCH_1} can reuse the A registers of a pending "
                  "wgmma, and lacks forms that the tests assemble. Use 13.3 or later.")
endif()

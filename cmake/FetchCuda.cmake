# Sets CUDA_ROOT and PTXAS: the user's choice, or else NVIDIA's pinned packages.

# A choice is remembered, so a wrong one must be forgotten or every run would fail.
function(refuse choice reason)
  unset(${choice} CACHE)
  message(FATAL_ERROR "${reason}")
endfunction()

if(NVPTX_ASYNC_CUDA)
  set(CUDA_ROOT "${NVPTX_ASYNC_CUDA}")
else()
  install_python_packages(packages "${CMAKE_CURRENT_LIST_DIR}/cuda.txt")
  set(CUDA_ROOT "${packages}/nvidia/cu13")
  # The packages lack two names that a toolkit has and that link lines use.
  if(NOT EXISTS "${CUDA_ROOT}/lib64/libcudart.so")
    file(CREATE_LINK lib "${CUDA_ROOT}/lib64" SYMBOLIC)
    file(CREATE_LINK libcudart.so.13 "${CUDA_ROOT}/lib/libcudart.so" SYMBOLIC)
  endif()
endif()
foreach(part IN ITEMS include/cuda.h bin/ptxas bin/fatbinary nvvm/libdevice)
  if(NOT EXISTS "${CUDA_ROOT}/${part}")
    refuse(NVPTX_ASYNC_CUDA "'${CUDA_ROOT}' is no CUDA toolkit: it has no ${part}")
  endif()
endforeach()
message(STATUS "CUDA: ${CUDA_ROOT}")

set(PTXAS "${CUDA_ROOT}/bin/ptxas")
if(NVPTX_ASYNC_PTXAS)
  set(PTXAS "${NVPTX_ASYNC_PTXAS}")
endif()
execute_process(COMMAND "${PTXAS}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
if(NOT banner MATCHES "assembler.*release ([0-9]+\\.[0-9]+)")
  refuse(NVPTX_ASYNC_PTXAS "'${PTXAS}' is no working ptxas")
endif()
message(STATUS "ptxas ${CMAKE_MATCH_1}: ${PTXAS}")
if(CMAKE_MATCH_1 VERSION_LESS 13.3)
  message(WARNING "ptxas ${CMAKE_MATCH_1} can reuse the A registers of a pending "
                  "wgmma, and lacks forms that the tests assemble. Use 13.3 or later.")
endif()
# bin/ptxas is a link to the choice, so naming that link must not make a loop.
file(REAL_PATH "${PTXAS}" PTXAS)

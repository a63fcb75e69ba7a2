# The target examples: PTX and a cubin in examples/ for each example, and a
# program for each one in CUDA. A name's ending gives the GPU: _sm90 is sm_90a.
# The program of an _sm80 also has code for Turing and for Hopper.

set(EXAMPLES "${PROJECT_BINARY_DIR}/examples")
file(MAKE_DIRECTORY "${EXAMPLES}")
file(GLOB sources CONFIGURE_DEPENDS examples/*.cu examples/*.ll)
file(GLOB headers CONFIGURE_DEPENDS examples/*.h)
file(GLOB_RECURSE library clang/lib/Headers/*)

set(outputs "")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  set(output "${EXAMPLES}/${name}")
  set(gpu sm_90a)
  set(other_gpus "")
  if(name MATCHES "_sm80$")
    set(gpu sm_80)
    set(other_gpus --offload-arch=sm_75,sm_90)
  elseif(name MATCHES "_sm([0-9]+)$")
    set(gpu sm_${CMAKE_MATCH_1}a)
  endif()

  if(source MATCHES "\\.cu$")
    set(compile "${BIN}/clang++" -std=c++17 -O3 --offload-arch=${gpu} "${source}")
    set(depends DEPENDS clang clang-linker-wrapper "${BIN}/clang++.cfg" "${source}"
        ${headers} ${library})
    set(to_ptx ${compile} --cuda-device-only -S)
    # Without PTX in it, the program runs on drivers older than the toolkit.
    add_custom_command(OUTPUT "${output}" ${depends} VERBATIM
      COMMAND ${compile} ${other_gpus} --no-cuda-include-ptx=all -lcudart_static
              -o "${output}")
    list(APPEND outputs "${output}")
  else()
    set(depends DEPENDS llc "${source}")
    set(to_ptx "${BIN}/llc" -mcpu=${gpu} -mattr=+ptx88 "${source}")
  endif()

  add_custom_command(OUTPUT "${output}.ptx" ${depends} VERBATIM
    COMMAND ${to_ptx} -o "${output}.ptx")
  add_custom_command(OUTPUT "${output}.cubin" DEPENDS "${output}.ptx" VERBATIM
    COMMAND "${PTXAS}" -arch=${gpu} "${output}.ptx" -o "${output}.cubin")
  list(APPEND outputs "${output}.cubin")
endforeach()
add_custom_target(examples ALL DEPENDS ${outputs})

# The fork build: put the overlay on an llvm-project checkout, and have LLVM's
# own CMake build it with assertions. It stands in for Toolchain.cmake.

set(NVPTX_ASYNC_LLVM_PROJECT "${PROJECT_BINARY_DIR}/llvm-project" CACHE PATH
    "The llvm-project checkout that gets the overlay; cloned if it does not exist")
set(NVPTX_ASYNC_LLVM_GIT https://github.com/llvm/llvm-project.git CACHE STRING
    "Where to clone it from")
set(NVPTX_ASYNC_LLVM_OPTIONS "" CACHE STRING "More options for LLVM's CMake, as in a shell")

set(LLVM_SOURCE "${NVPTX_ASYNC_LLVM_PROJECT}")
set(LLVM_BUILD "${PROJECT_BINARY_DIR}/llvm")
set(BIN "${LLVM_BUILD}/bin")
set(RESOURCES "${LLVM_BUILD}/lib/clang/${LLVM_MAJOR}")
set(TABLEGEN_LLVM llvm-tblgen)
set(LIT_SETTINGS [["verify": "1",]])

if(NOT EXISTS "${LLVM_SOURCE}")
  # An interrupted clone must not pass for a checkout.
  file(REMOVE_RECURSE "${LLVM_SOURCE}.partial")
  execute_process(COMMAND git clone --depth=1 --branch=${LLVM_TAG} "${NVPTX_ASYNC_LLVM_GIT}"
                          "${LLVM_SOURCE}.partial" COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME "${LLVM_SOURCE}.partial" "${LLVM_SOURCE}")
endif()

# An edit to the overlay brings CMake back here. Unchanged files keep their dates.
file(GLOB_RECURSE overlay CONFIGURE_DEPENDS llvm/* clang/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${overlay})
execute_process(COMMAND "${Python3_EXECUTABLE}" -B "${PROJECT_SOURCE_DIR}/utils/apply"
                        "${LLVM_SOURCE}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

set(options -DCMAKE_BUILD_TYPE=Release -DLLVM_ENABLE_ASSERTIONS=ON -DLLVM_ENABLE_PROJECTS=clang
    -DLLVM_INCLUDE_BENCHMARKS=OFF -DLLVM_INCLUDE_EXAMPLES=OFF -DCLANG_ENABLE_STATIC_ANALYZER=OFF)
find_program(NVPTX_ASYNC_LAUNCHER NAMES ccache sccache DOC "The compiler launcher; none when empty")
set(launcher "")
if(NVPTX_ASYNC_LAUNCHER)
  set(launcher "${NVPTX_ASYNC_LAUNCHER}")
endif()
foreach(language IN ITEMS C CXX)
  list(APPEND options "-DCMAKE_${language}_COMPILER_LAUNCHER=${launcher}")
  if(CMAKE_${language}_COMPILER)
    list(APPEND options "-DCMAKE_${language}_COMPILER=${CMAKE_${language}_COMPILER}")
  endif()
endforeach()
separate_arguments(more UNIX_COMMAND "${NVPTX_ASYNC_LLVM_OPTIONS}")
execute_process(COMMAND ${CMAKE_COMMAND} -G Ninja -S "${LLVM_SOURCE}/llvm" -B "${LLVM_BUILD}"
                        "-DLLVM_TARGETS_TO_BUILD=NVPTX;Native" ${options} ${more}
                COMMAND_ERROR_IS_FATAL ANY)

# One Ninja runs in LLVM's folder at a time, and it alone knows what is stale.
set(build_llvm ${CMAKE_COMMAND} --build "${LLVM_BUILD}" --target)
set(programs ${tools} llvm-offload-binary llvm-tblgen nvvm-async-tblgen FileCheck count not
    split-file)
list(TRANSFORM programs PREPEND "${BIN}/" OUTPUT_VARIABLE files)
add_custom_target(llvm ALL COMMAND ${build_llvm} ${programs} BYPRODUCTS ${files}
                  USES_TERMINAL VERBATIM)
foreach(program IN LISTS programs)
  add_executable(${program} IMPORTED)
  set_target_properties(${program} PROPERTIES IMPORTED_LOCATION "${BIN}/${program}")
  add_dependencies(${program} llvm)
endforeach()

add_custom_target(compare USES_TERMINAL VERBATIM
  COMMAND "${BIN}/lit" -sv "-Dcompare=${PROJECT_SOURCE_DIR}/build/bin"
          "${PROJECT_SOURCE_DIR}/test/Sweep/other-build.test")
add_dependencies(compare llvm description)

# LLVM's own check targets would first build all its tools and unit tests.
set(suites llvm/test/CodeGen/NVPTX llvm/test/Verifier llvm/test/Analysis/UniformityAnalysis/NVPTX
    llvm/test/Transforms/DeadStoreElimination
    llvm/test/Transforms/InstCombine llvm/test/Transforms/LoadStoreVectorizer
    clang/test/CodeGenCUDA clang/test/SemaCUDA)
list(TRANSFORM suites PREPEND "${LLVM_SOURCE}/")
add_custom_target(check-upstream USES_TERMINAL VERBATIM
  COMMAND ${build_llvm} llvm-as llvm-config llvm-dis llvm-link llvm-readobj
  COMMAND ${CMAKE_COMMAND} -E env "LLVM_PTXAS_EXECUTABLE=${PTXAS}" "${BIN}/llvm-lit" -sv ${suites})
add_dependencies(check-upstream llvm)

# The target fuzz: libFuzzer on the code that raises inline assembly, which is
# compiled again with the sanitizers and with assertions.

set(NVPTX_ASYNC_FUZZ_SECONDS 60 CACHE STRING "How long the target fuzz runs")

set(folder "${PROJECT_SOURCE_DIR}/llvm/lib/Target/NVPTX")
file(GLOB sources CONFIGURE_DEPENDS "${folder}/NVPTXInlineAsm*.cpp")
add_executable(inline-asm-fuzzer EXCLUDE_FROM_ALL utils/fuzz/inline_asm.cpp ${sources})
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
target_include_directories(inline-asm-fuzzer PRIVATE "${folder}")
target_compile_options(inline-asm-fuzzer PRIVATE ${sanitizers} -O1 -gline-tables-only -UNDEBUG)
target_link_options(inline-asm-fuzzer PRIVATE ${sanitizers})
target_link_libraries(inline-asm-fuzzer recompiled ${archives} ${system_libraries})

add_custom_target(fuzz USES_TERMINAL VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory corpus
  COMMAND split -l 1 "${PROJECT_SOURCE_DIR}/utils/fuzz/seeds.txt" corpus/seed-
  COMMAND inline-asm-fuzzer corpus -max_total_time=${NVPTX_ASYNC_FUZZ_SECONDS} -timeout=10)

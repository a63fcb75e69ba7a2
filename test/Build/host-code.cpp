// Our intrinsics renumber x86's. A stale object or table would select the wrong
// instructions, so the host code must be that of the stock compiler.
//
// REQUIRES: x86_64-host
// DEFINE: %{flags} = -march=sapphirerapids -fno-ident -S %s -o - \
// DEFINE:   -fdiscard-value-names
// DEFINE: %{same} = diff <(%stock/clang++ %{flags} $O) %t.s
// RUN: for O in -O0 -O2 '-O1 -fsanitize=memory'; do \
// RUN:   clang++ %{flags} $O > %t.s && %{same} && FileCheck %s < %t.s \
// RUN:   || exit; done

#include <immintrin.h>

#include <map>
#include <string>

// CHECK-DAG: aesenc
__m128i encrypt(__m128i A, __m128i B) { return _mm_aesenc_si128(A, B); }

// CHECK-DAG: crc32
unsigned checksum(unsigned A, unsigned B) { return _mm_crc32_u32(A, B); }

// CHECK-DAG: rdtsc
unsigned long long now() { return __rdtsc(); }

// CHECK-DAG: vpdpbusd
__m512i dot(__m512i A, __m512i B) { return _mm512_dpbusd_epi32(A, B, B); }

// CHECK-DAG: tdpbssd
void tiles(void *P) {
  __tile1024i A = {16, 64}, B = {16, 64};
  __tile_loadd(&A, P, 64);
  __tile_zero(&B);
  __tile_dpbssd(&B, A, A);
  __tile_stored(P, 64, B);
}

// InstCombine and the constant folder know these.
__m128i shift(__m128i A) { return _mm_sll_epi32(A, _mm_set_epi64x(0, 3)); }
int rounded() { return _mm_cvtss_si32(_mm_set_ss(2.0F)); }
double inexact() { return __builtin_sin(1.0) + __builtin_log(0.0); }

int ordinary(std::map<std::string, int> &Map) { return ++Map["key"]; }

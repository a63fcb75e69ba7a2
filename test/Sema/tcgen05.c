// RUN: %clang_cc1 -triple nvptx64 -fsyntax-only -verify %s

typedef unsigned long long u64;

void allocation(unsigned *slot, unsigned t, int n) {
  __nvvm_tcgen05_alloc(slot, n);
  // expected-error-re@+1 {{'columns' {{.*}} 256 or 512, but is 48}}
  __nvvm_tcgen05_alloc(slot, 48);
  // expected-error-re@+1 {{'taddr' {{.*}} must be an integer}}
  __nvvm_tcgen05_dealloc(slot, 32);
  // expected-error-re@+1 {{'cta_group' {{.*}} 1 or 2, but is not constant}}
  __nvvm_tcgen05_dealloc(t, 32, n);
}

void loads(unsigned t) {
  float one[1], two[2], three[3];
  int integers[2];
  // expected-error-re@+1 {{'shape' {{.*}} but is "32x64b"}}
  __nvvm_tcgen05_ld("32x64b", two, t);
  // expected-error-re@+1 {{'data' {{.*}} of 1, 2, 4, 8, 16, 32, 64 or 128}}
  __nvvm_tcgen05_ld("32x32b", three, t);
  // expected-error-re@+1 {{'data' {{.*}} of 4, 8, 16, 32, 64 or 128}}
  __nvvm_tcgen05_st("16x256b", t, two);
  // expected-error-re@+1 {{'half_split' {{.*}} is needed}}
  __nvvm_tcgen05_ld("16x32bx2", two, t);
  // expected-error-re@+1 {{'half_split' {{.*}} cannot be given}}
  __nvvm_tcgen05_ld("32x32b", two, t, 0, 8);

  // expected-error-re@+1 {{'shape' {{.*}} "32x32b" or "16x32bx2"}}
  __nvvm_tcgen05_ld_red("16x64b", "min", "f32", two, t);
  // expected-error-re@+1 {{'data' {{.*}} of 2, 4, 8, 16, 32, 64 or 128}}
  __nvvm_tcgen05_ld_red("32x32b", "min", "f32", one, t);
  // expected-error-re@+1 {{'data' {{.*}} integers}}
  __nvvm_tcgen05_ld_red("32x32b", "min", "s32", two, t);
  // expected-error-re@+1 {{'abs' {{.*}} but is 1}}
  __nvvm_tcgen05_ld_red("32x32b", "min", "s32", integers, t, 1);
}

void mmas(unsigned t, u64 d, unsigned i) {
  unsigned lanes[4] = {0};
  // expected-error-re@+1 {{'kind' {{.*}} "f16", "tf32", "f8f6f4" or "i8"}}
  __nvvm_tcgen05_mma_ss("bf16", t, d, d, i, 1);
  // expected-error@+1 {{'scale_d' needs 'kind' to be f16 or tf32}}
  __nvvm_tcgen05_mma_ss("i8", t, d, d, i, 1, 1, "discard", 2);
  // expected-error-re@+1 {{'scale_d' {{.*}} from 0 to 15, but is 16}}
  __nvvm_tcgen05_mma_ss("f16", t, d, d, i, 1, 1, "discard", 16);
  // expected-error-re@+1 {{'disable_lanes' {{.*}} of 8 32-bit integers}}
  __nvvm_tcgen05_mma_ss("f16", t, d, d, i, 1, 2, "discard", 0, lanes);
  // expected-error@+1 {{'ashift' needs 'collector' to be discard or lastuse}}
  __nvvm_tcgen05_mma_ts("f16", t, t, d, i, 1, 1, "fill", 0, lanes, 1);
  // expected-error-re@+1 {{'scaling' {{.*}} is needed}}
  __nvvm_tcgen05_mma_block_scale_ss("mxf4nvf4", t, d, d, i, t, t, 1);
  // expected-error-re@+1 {{'scaling' {{.*}} "block32" or "scale_vec::2X"}}
  __nvvm_tcgen05_mma_block_scale_ss("mxf4", t, d, d, i, t, t, 1, 1, "block16");
  // expected-error-re@+1 {{'buffer' {{.*}} but is 4}}
  __nvvm_tcgen05_mma_ws_ss("f16", t, d, d, i, 1, "fill", 4);
}

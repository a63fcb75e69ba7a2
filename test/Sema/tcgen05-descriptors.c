// The builders refuse the shapes and types that the hardware lacks.
// RUN: %clang_cc1 -triple nvptx64 -fsyntax-only -verify -Wno-unused-value %s

void shared_memory(void *p, unsigned long long d) {
  // expected-error-re@+1 {{'leading_offset' {{.*}} a multiple of 16}}
  __nvvm_tcgen05_desc(p, 8, 1024);
  // expected-error-re@+1 {{'swizzle' {{.*}} 0, 32, 64 or 128, but is 96}}
  __nvvm_tcgen05_desc(p, 16, 1024, 96);
  // expected-error@+1 {{an 'atom' of 32 needs 'swizzle' to be 128}}
  __nvvm_tcgen05_desc(p, 16, 1024, 64, 0, 32);
  // expected-error@+1 {{'absolute' needs 'swizzle' to be 128}}
  __nvvm_tcgen05_desc(p, 16, 1024, 64, 0, 16, 1);
  // expected-error@+1 {{and 'atom' to be 16}}
  __nvvm_tcgen05_desc(p, 16, 1024, 128, 0, 32, 1);
  // expected-error-re@+1 {{'bytes' {{.*}} a multiple of 16}}
  __nvvm_tcgen05_desc_advance(d, 8);
}

#define PLAIN __nvvm_tcgen05_instr_desc

void types(void) {
  // expected-error@+1 {{'a_type' is f16, so 'b_type' must be too}}
  PLAIN("f32", "f16", "bf16", 128, 128);
  // expected-error@+1 {{'a_type' is u8 or s8, so 'b_type' must be too}}
  PLAIN("s32", "s8", "e4m3", 128, 128);
  // expected-error@+1 {{'d_type' must be f32 when 'a_type' is bf16}}
  PLAIN("f16", "bf16", "bf16", 128, 128);
  // expected-error@+1 {{'d_type' must be s32}}
  PLAIN("f32", "s8", "u8", 128, 128);
  // expected-error@+1 {{'negate_b' needs floating-point types}}
  PLAIN("s32", "s8", "s8", 128, 128, 1, 0, 0, 0, 1);
  // expected-error@+1 {{'saturate' needs integer types}}
  PLAIN("f32", "tf32", "tf32", 128, 128, 1, 0, 0, 0, 0, 0, 0, 1);
}

void shapes(void) {
  // expected-error-re@+1 {{'n' {{.*}} a multiple of 8 from 8 to 256}}
  PLAIN("f32", "f16", "f16", 128, 12);
  // expected-error@+1 {{an 'm' of 256 needs 'cta_group' to be 2}}
  PLAIN("f32", "f16", "f16", 256, 128);
  // expected-error@+1 {{'m' must be 128 or 256 when 'cta_group' is 2}}
  PLAIN("f32", "f16", "f16", 64, 128, 2);
  // expected-error@+1 {{'n' must be a multiple of 16 when 'cta_group' is 2}}
  PLAIN("f32", "f16", "f16", 128, 24, 2);

  PLAIN("s32", "s8", "s8", 64, 24);
  // expected-error@+1 {{'n' must be 8, 24 or a multiple of 16 for integers}}
  PLAIN("s32", "s8", "s8", 64, 40);
  // expected-error@+1 {{'n' must be a multiple of 32 for integers}}
  PLAIN("s32", "s8", "s8", 128, 48, 2);

  PLAIN("f32", "f16", "f16", 128, 24, 1, 0, 1);
  // expected-error@+1 {{'n' must be a multiple of 16 for a transposed B}}
  PLAIN("f32", "e4m3", "e4m3", 128, 24, 1, 0, 1);
  // expected-error@+1 {{'n' must be a multiple of 32 for a transposed B}}
  PLAIN("f32", "e4m3", "e4m3", 128, 48, 2, 0, 1);
}

#define WS(M, N, GROUP, SPARSE, IS_WS, SHIFT)                                  \
  PLAIN("f32", "f16", "f16", M, N, GROUP, 0, 0, 0, 0, SPARSE, 0, 0, IS_WS,     \
        SHIFT)

void weight_stationary(void) {
  WS(32, 256, 1, 0, 1, 8);
  WS(32, 256, 1, 0, 0, 0);  // expected-error {{an 'm' of 32 needs 'ws'}}
  WS(64, 256, 1, 0, 0, 8);  // expected-error {{'max_shift' needs 'ws'}}
  WS(128, 64, 2, 0, 1, 0);  // expected-error {{needs 'cta_group' to be 1}}
  WS(256, 64, 1, 0, 1, 0);  // expected-error {{needs 'm' to be 32, 64 or 128}}
  WS(128, 96, 1, 0, 1, 0);  // expected-error {{needs 'n' to be 64, 128 or 256}}
  WS(128, 256, 1, 1, 1, 0); // expected-error {{needs 'n' to be 64 or 128}}
}

#define SCALED __nvvm_tcgen05_instr_desc_block_scale
#define MXF4(...) SCALED("mxf4", "ue8m0", "e2m1", "e2m1", __VA_ARGS__)

void block_scaled(void) {
  // expected-error-re@+1 {{'scale_type' {{.*}} but is "ue4m3"}}
  SCALED("mxf4", "ue4m3", "e2m1", "e2m1", 128, 128);
  // expected-error-re@+1 {{'b_type' {{.*}} but is "e4m3"}}
  SCALED("mxf4nvf4", "ue4m3", "e2m1", "e4m3", 128, 128);
  // expected-error-re@+1 {{'m' {{.*}} 128 or 256, but is 64}}
  MXF4(64, 128);
  // expected-error@+1 {{'transpose_a' needs 'kind' to be mxf8f6f4}}
  MXF4(128, 128, 1, 0, 0, 1);
  // expected-error@+1 {{'sparse' needs 'm' to be 256 when 'cta_group' is 2}}
  MXF4(128, 128, 2, 0, 0, 0, 0, 0, 0, 1);
  // expected-error@+1 {{'k96' needs a dense MMA}}
  MXF4(256, 128, 2, 0, 0, 0, 0, 0, 0, 1, 1);
  // expected-error@+1 {{'k96' needs 'kind' to be mxf4 or mxf4nvf4}}
  SCALED("mxf8f6f4", "ue8m0", "e2m1", "e2m1", 128, 8, 1, 0, 0, 0, 0, 0, 0, 0,
         1);
}

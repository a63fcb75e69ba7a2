// RUN: %clang_cc1 -triple nvptx64 -std=c23 -fsyntax-only -verify %s

void fragments(void *row, int *pointer) {
  int two[2], three[3], four[4];
  double wide[2];
  __nvvm_ldmatrix(three, row);                    // expected-error {{'d'}}
  __nvvm_ldmatrix(wide, row);                     // expected-error {{'d'}}
  __nvvm_ldmatrix(pointer, row);                  // expected-error {{'d'}}
  __nvvm_ldmatrix(two, row, *pointer);            // expected-error {{'trans'}}
  __nvvm_ldmatrix(two, row, false, "m16n8");      // expected-error {{'shape'}}
  __nvvm_ldmatrix(two, row, false, "m8n8", "b8"); // expected-error {{'type'}}
  __nvvm_stmatrix(1, four);                       // expected-error {{'dst'}}
}

void products(int e) {
  float d[4];
  int a[4], b[2];
  __nvvm_mma_sync(d, a, b, d, "m16n8k16", "f32", "f16", "f16");
  // expected-error@+1 {{'shape'}}
  __nvvm_mma_sync(d, a, b, d, "m16n8k12", "f32", "f16", "f16");
  // expected-error@+1 {{'b_type'}}
  __nvvm_mma_sync(d, a, b, d, "m16n8k16", "f32", "f16", "bf16");
  // expected-error@+1 {{'a'}}
  __nvvm_mma_sync(d, b, b, d, "m16n8k16", "f32", "f16", "f16");
  // expected-error@+1 {{'d'}}
  __nvvm_mma_sync(a, a, b, a, "m16n8k16", "f32", "f16", "f16");
  // expected-error@+1 {{'modifier'}}
  __nvvm_mma_sync(d, a, b, d, "m16n8k32", "f32", "e2m1", "e2m1");
  // expected-error@+1 {{'selector'}}
  __nvvm_mma_sp_sync(d, a, a, d, e, 2, "m16n8k32", "f32", "bf16", "bf16");
  // expected-error@+2 {{'byte_id_a'}}
  __nvvm_mma_sync_block_scale(d, a, b, d, e, e, "m16n8k64", "mxf4", "e2m1",
                              "e2m1", "ue8m0", 2, 1);
}

// RUN: %clang_cc1 -triple nvptx64 -fcuda-is-device -fsyntax-only -verify %s

alignas(128) __attribute__((device)) float Sums[64];

__attribute__((device)) void misaligned(char *P, const void *Map) {
  alignas(128) __attribute__((shared)) char Tile[1024];
  __attribute__((shared)) char Bytes[64];

  // expected-error@+1 {{argument 'mbar' of '__nvvm_mbarrier_init_cta' must be aligned to 8 bytes, but is misaligned: bit 2 of its address is set}}
  __nvvm_mbarrier_init_cta(Tile + 4, 1);
  // expected-error@+1 {{'mbar' of '__nvvm_mbarrier_inval' must be aligned to 8}}
  __nvvm_mbarrier_inval((long long *)&Tile[2]);
  // expected-error@+1 {{'dst' of '__nvvm_cp_async_bulk_tensor_g2s' must be aligned to 128}}
  __nvvm_cp_async_bulk_tensor_g2s(&Tile[64], Map, {0}, P);

  // A vector needs the alignment of its whole length.
  __nvvm_red_vec(Sums + 2, {1.0f, 2.0f}, "add", "f32");
  // expected-error@+1 {{must be aligned to 16 bytes}}
  __nvvm_red_vec(Sums + 2, {1.0f, 2.0f, 3.0f, 4.0f}, "add", "f32");

  // These may be aligned.
  __nvvm_mbarrier_init_cta(Tile + 8, 1);
  __nvvm_mbarrier_init_cta(P + 4, 1);
  __nvvm_mbarrier_init_cta(Bytes + 4, 1);
}

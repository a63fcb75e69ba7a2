// What a copy needs of the target depends on its arguments.
//
// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -target-cpu sm_90a \
// RUN:   -target-feature +ptx88 -fcuda-is-device -emit-llvm-only -verify %s

// clang-format off
__attribute__((device)) void f(void *tile, void *map, long *mbar) {
  __nvvm_cp_async_bulk_tensor_g2s(tile, map, {0}, mbar, 3);
  // expected-error-re@+1 {{cta_group::1 needs sm_100a{{.*}} the target is sm_90a}}
  __nvvm_cp_async_bulk_tensor_g2s(tile, map, {0}, mbar, 3, nullptr, 1);

  __nvvm_cp_async_bulk_g2s_cta(tile, map, 64, mbar);
  // expected-error@+1 {{ignore_oob needs PTX 9.2}}
  __nvvm_cp_async_bulk_g2s_cta(tile, map, 64, mbar, nullptr, 4);

  __nvvm_tensormap_replace_swizzle_mode(map, "128B", "global");
  // expected-error@+1 {{needs sm_103a, but the target is sm_90a}}
  __nvvm_tensormap_replace_swizzle_mode(map, "96B", "global");
}

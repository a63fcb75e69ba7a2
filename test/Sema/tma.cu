// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -fcuda-is-device -fsyntax-only \
// RUN:   -verify %s

// clang-format off
#define DEVICE __attribute__((device))
using Global = __attribute__((address_space(1))) void;

DEVICE void tensor(void *tile, const void *map, long *mbar, Global *g, int n) {
  // expected-note@+2 {{(dst, map, coords, mbar, [cta_mask], [cache_hint], [cta_group], [mode], [offsets])}}
  // expected-error@+1 {{too few arguments}}
  __nvvm_cp_async_bulk_tensor_g2s(tile, map, {0, 0});
  // expected-error-re@+1 {{argument 'coords' {{.*}} 1, 2, 3, 4 or 5 {{.*}} 6}}
  __nvvm_cp_async_bulk_tensor_g2s(tile, map, {1, 2, 3, 4, 5, 6}, mbar);
  // expected-error-re@+1 {{argument 'dst' {{.*}} pointer to shared memory}}
  __nvvm_cp_async_bulk_tensor_g2s(g, map, {0}, mbar);
  // expected-error-re@+1 {{argument 'cta_group' {{.*}} 0, 1 or 2, but is not constant}}
  __nvvm_cp_async_bulk_tensor_g2s_cta(tile, map, {0}, mbar, nullptr, n);
}

DEVICE void modes(void *tile, const void *map) {
  // expected-error-re@+1 {{argument 'coords' {{.*}} 3, 4 or 5}}
  __nvvm_cp_async_bulk_prefetch_tensor(map, {1, 2}, nullptr, "im2col", {0});
  // expected-error-re@+1 {{argument 'offsets' {{.*}} is needed}}
  __nvvm_cp_async_bulk_prefetch_tensor(map, {1, 2, 3}, nullptr, "im2col");
  // expected-error-re@+1 {{argument 'offsets' {{.*}} cannot be given}}
  __nvvm_cp_async_bulk_prefetch_tensor(map, {1, 2, 3}, nullptr, "tile", {0});
  // expected-error-re@+1 {{argument 'mode' {{.*}} "tile::scatter4", but is "tile::gather4"}}
  __nvvm_cp_async_bulk_tensor_s2g(map, {0}, tile, nullptr, "tile::gather4");
}

DEVICE void bulk(void *dst, const void *src, long *mbar) {
  // expected-error-re@+1 {{argument 'size' {{.*}} multiple of 16 {{.*}} 100}}
  __nvvm_cp_async_bulk_s2g(dst, src, 100);
  // expected-error-re@+1 {{argument 'ignore_left' {{.*}} 0 to 15, but is 16}}
  __nvvm_cp_async_bulk_g2s_cta(dst, src, 64, mbar, nullptr, 16);
  // expected-error-re@+1 {{argument 'type' {{.*}} but is "f32"}}
  __nvvm_cp_reduce_async_bulk_s2g(dst, src, 64, "min", "f32");
  // expected-error-re@+1 {{argument 'pending' {{.*}} but is -1}}
  __nvvm_cp_async_bulk_wait_group(-1);
}

DEVICE void tensormap(void *map, Global *g, int n) {
  // expected-error-re@+1 {{argument 'dim' {{.*}} 0 to 4, but is 5}}
  __nvvm_tensormap_replace_box_dim(map, 5, n, "global");
  // expected-error-re@+1 {{argument 'map' {{.*}} pointer to shared memory}}
  __nvvm_tensormap_replace_box_dim(g, 0, n, "shared");
  // expected-error-re@+1 {{argument 'value' {{.*}} "128B" or "96B", but is 3}}
  __nvvm_tensormap_replace_swizzle_mode(map, 3, "global");
}

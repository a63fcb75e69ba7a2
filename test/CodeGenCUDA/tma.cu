// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -target-cpu sm_100a \
// RUN:   -target-feature +ptx92 -fcuda-is-device -O1 -emit-llvm %s -o - \
// RUN:   | FileCheck %s

#define DEVICE extern "C" __attribute__((device))
using u64 = unsigned long long;

// Each pointer goes to its own address space, and to its place in the
// intrinsic.
// CHECK-LABEL: @pointers(
// CHECK-DAG: [[TILE:%.*]] = addrspacecast ptr %tile to ptr addrspace(7)
// CHECK-DAG: [[MBAR:%.*]] = addrspacecast ptr %mbar to ptr addrspace(3)
// CHECK: @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.2d(
// CHECK-SAME: ptr addrspace(7) [[TILE]], ptr addrspace(3) [[MBAR]], ptr %map,
// CHECK-SAME: i32 %x, i32 %y, i16 0, i64 0, i1 false, i1 false, i32 0)
DEVICE void pointers(float *tile, const void *map, u64 *mbar, int x, int y) {
  __nvvm_cp_async_bulk_tensor_g2s(tile, map, {x, y}, mbar);
}

// CHECK-LABEL: @optional(
// CHECK: g2s.tile.1d({{.*}}, i16 3, i64 0, i1 true, i1 false, i32 0)
// CHECK: g2s.tile.1d({{.*}}, i64 %hint, i1 false, i1 true, i32 2)
// CHECK: g2s.cta.tile.1d({{.*}}, i64 %hint, i1 true)
// CHECK: g2s.cta.tile.1d.cta_group({{.*}}, i1 false, i32 2)
DEVICE void optional(void *tile, const void *map, u64 *mbar, u64 hint) {
  __nvvm_cp_async_bulk_tensor_g2s(tile, map, {0}, mbar, 3);
  __nvvm_cp_async_bulk_tensor_g2s(tile, map, {0}, mbar, nullptr, hint, 2);
  __nvvm_cp_async_bulk_tensor_g2s_cta(tile, map, {0}, mbar, hint, 0);
  __nvvm_cp_async_bulk_tensor_g2s_cta(tile, map, {0}, mbar, nullptr, 2);
}

// CHECK-LABEL: @keywords(
// CHECK: prefetch.im2col.w.128.3d(ptr %map, i32 1, i32 2, i32 3, i16 4, i16 5,
// CHECK: tensor.reduce.max.im2col.3d(
// CHECK: cta.to.global.bf16({{.*}}, i32 256, i64 0, i1 false, i32 1)
// CHECK: tensormap.replace.elemtype.p3({{.*}}i32 9)
DEVICE void keywords(void *tile, const void *map, void *out) {
  __nvvm_cp_async_bulk_prefetch_tensor(map, {1, 2, 3}, nullptr,
                                       "im2col::w::128", {4, 5});
  __nvvm_cp_reduce_async_bulk_tensor(map, {1, 2, 3}, tile, "max", nullptr,
                                     "im2col_no_offs");
  __nvvm_cp_reduce_async_bulk_s2g(out, tile, 256, "min", "bf16");
  __nvvm_tensormap_replace_elemtype(tile, "f64", "shared");
}

// Giving either edge selects .ignore_oob, and the other is then 0.
// CHECK-LABEL: @edges(
// CHECK: global.to.shared.cta({{.*}}, i32 64,
// CHECK: global.to.shared.cta.ignore_oob({{.*}}, i32 64, i32 0, i32 %n,
DEVICE void edges(void *tile, const void *in, u64 *mbar, int n) {
  __nvvm_cp_async_bulk_g2s_cta(tile, in, 64, mbar);
  __nvvm_cp_async_bulk_g2s_cta(tile, in, 64, mbar, nullptr, nullptr, n);
}

template <int Rank>
__attribute__((device, always_inline)) inline void
store(const void *map, const int (&at)[Rank], const void *tile) {
  __nvvm_cp_async_bulk_tensor_s2g(map, at, tile);
  __nvvm_cp_async_bulk_wait_group_read(Rank - 1);
}

template <class... Ts>
__attribute__((device, always_inline)) inline void prefetch(const void *map,
                                                            Ts... at) {
  __nvvm_cp_async_bulk_prefetch_tensor(map, {at...});
}

// CHECK-LABEL: @templates(
// CHECK: s2g.tile.4d({{.*}}, ptr %map, i32 1, i32 2, i32 3, i32 4,
// CHECK: bulk.wait.group.read(i32 3)
// CHECK: prefetch.tile.2d(ptr %map, i32 5, i32 6,
DEVICE void templates(const void *map, const void *tile) {
  store(map, {1, 2, 3, 4}, tile);
  prefetch(map, 5, 6);
}

// RUN: %clang_cc1 -triple nvptx64 -fcuda-is-device -target-cpu sm_100a \
// RUN:   -target-feature +ptx92 -O1 -emit-llvm %s -o - | FileCheck %s

#define DEVICE extern "C" __attribute__((device))

// As CUDA defines __half and __half2.
struct alignas(2) Half {
  unsigned short bits;
};
struct alignas(4) Half2 {
  Half x, y;
};

// The size of the data picks the store, and its bits are kept.
// CHECK-LABEL: @sizes(
// CHECK: [[BITS:%.*]] = bitcast float %f to i32
// CHECK: @llvm.nvvm.st.async.i32(ptr addrspace(7) {{.*}}, i32 [[BITS]],
// CHECK: @llvm.nvvm.st.async.v2i32(
// CHECK: @llvm.nvvm.st.async.i128(
// CHECK: @llvm.nvvm.st.async.gpu.i8(ptr addrspace(1) {{.*}}, i8 %c, i1 false)
// CHECK: @llvm.nvvm.st.async.mmio.sys.i64(
DEVICE void sizes(void *p, void *mbar, float f, __int128 q, char c, double d) {
  float pair[2] = {f, f};
  __nvvm_st_async(p, f, mbar);
  __nvvm_st_async(p, pair, mbar);
  __nvvm_st_async(p, q, mbar);
  __nvvm_st_async_release(p, c, "gpu");
  __nvvm_st_async_release(p, d, "sys", /*mmio=*/true);
}

// The type converts a scalar, which does not pick the instruction.
// CHECK-LABEL: @converted(
// CHECK: @llvm.nvvm.red.async.u64({{.*}}, i64 1, {{.*}}, i32 0)
// CHECK: @llvm.nvvm.red.async.release.s64({{.*}}, i64 -1, i32 0, i32 3,
// CHECK: @llvm.nvvm.multimem.red.f64({{.*}}, double 2.000000e+00,
// CHECK-SAME: i32 0, i32 0, i32 3)
// CHECK: @llvm.nvvm.st.bulk.shared.cta({{.*}}, i64 64, i64 0)
// CHECK: @llvm.nvvm.st.bulk.i32(ptr %p, i32 64, i64 0)
DEVICE void converted(void *p, void *mbar) {
  __nvvm_red_async(p, 1, mbar, "add", "u64");
  __nvvm_red_async_release(p, -1, "add", "s64", "sys");
  __nvvm_multimem_red(p, 2.0f, "add", "f64");
  __nvvm_st_bulk(p, 64);
  __nvvm_st_bulk(p, 64, "generic", /*size_bits=*/32);
}

// CHECK-LABEL: @all_reduce(
// CHECK: [[SUM:%.*]] = {{.*}}@llvm.nvvm.multimem.ld_reduce.f16x2.v4i32(
// CHECK-SAME: i32 0, i32 4, i32 4, i32 1)
// CHECK: @llvm.nvvm.multimem.st.f16x2.v4i32(
// CHECK-SAME: <4 x i32> [[SUM]], i32 2, i32 3)
DEVICE void all_reduce(Half2 *p) {
  Half2 sum[4];
  __nvvm_multimem_ld_reduce(sum, p, "add", "f16x2", nullptr, nullptr, "f32");
  __nvvm_multimem_st(p, sum, "f16x2", "release", "sys");
}

// CHECK-LABEL: @vectors(
// CHECK: @llvm.nvvm.red.vec.f32.v2f32({{.*}}, i32 0, i32 0, i32 2, i1 false)
// CHECK: @llvm.nvvm.atom.vec.f16.v8f16(
// CHECK-SAME: i64 %hint, i32 2, i32 3, i32 0, i1 true)
DEVICE void vectors(void *p, float x, Half (&v)[8], unsigned long hint) {
  __nvvm_red_vec(p, {x, 1.0f}, "add", "f32");
  __nvvm_atom_vec(v, p, v, "max", "f16", "acq_rel", "cta", hint);
}

// CUDA's float4 is a struct too.
// CHECK-LABEL: @members(
// CHECK: @llvm.nvvm.multimem.red.f32.v4f32(
struct alignas(16) Float4 {
  float x, y, z, w;
};
DEVICE void members(void *p, Float4 &v) {
  __nvvm_multimem_red(p, v, "add", "f32");
}

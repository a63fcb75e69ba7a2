// RUN: %clang_cc1 -triple nvptx64 -fcuda-is-device -target-cpu sm_103a \
// RUN:   -target-feature +ptx88 -O1 -emit-llvm %s -o - | FileCheck %s

#define DEVICE extern "C" __attribute__((device))
using u64 = unsigned long long;

// CHECK-LABEL: @allocate(
// CHECK: [[S:%.*]] = addrspacecast ptr %slot to ptr addrspace(3)
// CHECK: @llvm.nvvm.tcgen05.alloc.shared.cg1(ptr addrspace(3) [[S]], i32 64)
// CHECK: @llvm.nvvm.tcgen05.alloc.cg2(ptr %slot, i32 %n)
// CHECK: @llvm.nvvm.tcgen05.relinq.alloc.permit.cg1()
// CHECK: [[T:%.*]] = inttoptr i32 %t to ptr addrspace(6)
// CHECK: @llvm.nvvm.tcgen05.dealloc.cg2(ptr addrspace(6) [[T]], i32 %n)
DEVICE void allocate(unsigned *slot, unsigned t, int n) {
  __nvvm_tcgen05_alloc(slot, 64);
  __nvvm_tcgen05_alloc(slot, n, 2, /*generic=*/true);
  __nvvm_tcgen05_relinquish_alloc_permit();
  __nvvm_tcgen05_dealloc(t, n, 2);
}

// The shape and the size of the array give the repeat count.
// CHECK-LABEL: @widths(
// CHECK: @llvm.nvvm.tcgen05.ld.32x32b.x8({{.*}}, i1 false)
// CHECK: @llvm.nvvm.tcgen05.st.16x256b.x2({{.*}}, <8 x i32> {{.*}}, i1 true)
// CHECK: @llvm.nvvm.tcgen05.ld.16x64b.x2({{.*}}, i1 true)
// CHECK: @llvm.nvvm.tcgen05.ld.16x32bx2.x1({{.*}}, i64 32, i1 false)
// CHECK: @llvm.nvvm.tcgen05.st.16x128b.x1({{.*}}, <2 x i32> <i32 1, i32 2>,
DEVICE void widths(unsigned t) {
  float eight[8];
  __nvvm_tcgen05_ld("32x32b", eight, t);
  __nvvm_tcgen05_st("16x256b", t, eight, /*unpack=*/true);
  short halves[4];
  __nvvm_tcgen05_ld("16x64b", halves, t, /*pack=*/true);
  int one[1];
  __nvvm_tcgen05_ld("16x32bx2", one, t, false, 32);
  __nvvm_tcgen05_st("16x128b", t, {1, 2});
}

// CHECK-LABEL: @row_max(
// CHECK: [[R:%.*]] = {{.*}}ld.red.32x32b.x4.f32({{.*}}, i32 1, i1 true, i1
// false) CHECK: [[MAX:%.*]] = extractvalue { <4 x float>, float } [[R]], 1
// CHECK: ret float [[MAX]]
DEVICE float row_max(float (&row)[4], unsigned t) {
  return __nvvm_tcgen05_ld_red("32x32b", "max", "f32", row, t, /*abs=*/true);
}

// CHECK-LABEL: @copy_and_commit(
// CHECK: @llvm.nvvm.tcgen05.cp.32x128b_warpx4.cg1({{.*}}, i64 %desc)
// CHECK: @llvm.nvvm.tcgen05.cp.128x256b.b4x16_p64.cg2(
// CHECK: @llvm.nvvm.tcgen05.commit.shared.cg1(
// CHECK: @llvm.nvvm.tcgen05.commit.mc.shared.cg2({{.*}}, i16 3)
DEVICE void copy_and_commit(unsigned t, u64 desc, u64 *mbar) {
  __nvvm_tcgen05_cp("32x128b.warpx4", t, desc);
  __nvvm_tcgen05_cp("128x256b", t, desc, 2, "b4x16_p64");
  __nvvm_tcgen05_commit(mbar);
  __nvvm_tcgen05_commit(mbar, 2, 0b11);
}

// The optional arguments pick the intrinsic.
// CHECK-LABEL: @mma(
// CHECK: mma.shared({{.*}}, i64 %a, i64 %b, i32 %i, i1 %p, i32 0, i32 1, i32 0)
// CHECK: mma.shared.scale_d({{.*}}, i1 %p, i64 3, i32 1, i32 2, i32 2)
// CHECK: mma.tensor.disable_output_lane.cg1.ashift({{.*}}, <4 x i32> <i32 1,
// CHECK: mma.shared.mxf4.block_scale({{.*}}, i32 1, i32 0)
// CHECK: mma.sp.shared.mxf4nvf4.block_scale.scale_vec_4x({{.*}}, i32 2, i32 3)
// CHECK: mma.ws.shared.zero_col_mask({{.*}}, i64 5, i32 2, i32 3, i32 1)
DEVICE void mma(unsigned t, u64 a, u64 b, unsigned i, bool p) {
  __nvvm_tcgen05_mma_ss("f16", t, a, b, i, p);
  __nvvm_tcgen05_mma_ss("tf32", t, a, b, i, p, 2, "fill", 3);
  __nvvm_tcgen05_mma_ts("f16", t, t, b, i, p, 1, nullptr, nullptr, {1, 0, 0, 0},
                        true);
  __nvvm_tcgen05_mma_block_scale_ss("mxf4", t, a, b, i, t, t, p);
  __nvvm_tcgen05_mma_sp_block_scale_ss("mxf4nvf4", t, a, b, t, i, t, t, p, 2,
                                       "scale_vec::4X", "use");
  __nvvm_tcgen05_mma_ws_ss("f8f6f4", t, a, b, i, p, "lastuse", 3, 5);
}

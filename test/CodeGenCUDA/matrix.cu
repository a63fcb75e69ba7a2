// RUN: %clang_cc1 -triple nvptx64 -fcuda-is-device -target-cpu sm_120a \
// RUN:   -target-feature +ptx88 -O1 -emit-llvm %s -o - | FileCheck %s

#define DEVICE extern "C" __attribute__((device))

// The length of the array and the shape give the number of matrices.
// CHECK-LABEL: @counts(
// CHECK: @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x4.b16.p3(
// CHECK: @llvm.nvvm.stmatrix.sync.aligned.m8n8.x4.trans.b16.p3(
// CHECK: @llvm.nvvm.ldmatrix.sync.aligned.m16n16.x2.trans.b8.p0(ptr %row)
// CHECK: @llvm.nvvm.stmatrix.sync.aligned.m16n8.x2.trans.b8.p3(
DEVICE void counts(char *row) {
  unsigned four[4];
  __nvvm_ldmatrix(four, row);
  __nvvm_stmatrix(row, four, /*trans=*/true);
  __nvvm_ldmatrix(four, row, true, "m16n16", "b8", "generic");
  __nvvm_stmatrix(row, {four[0], four[3]}, true, "m16n8", "b8");
}

// One array can be both C and D.
// CHECK-LABEL: @accumulate(
// CHECK: [[C0:%.*]] = load float, ptr %acc
// CHECK: [[D:%.*]] = {{.*}}@llvm.nvvm.mma.m16n8k8.row.col.bf16(
// CHECK-SAME: i32 %a0, i32 %a1, i32 %b, float [[C0]],
// CHECK: [[D0:%.*]] = extractvalue {{.*}} [[D]], 0
// CHECK: store float [[D0]], ptr %acc
DEVICE void accumulate(float (&acc)[4], int a0, int a1, int b) {
  __nvvm_mma_sync(acc, {a0, a1}, {b}, acc, "m16n8k8", "f32", "bf16", "bf16");
}

// Only C's length tells these two apart.
// CHECK-LABEL: @widen(
// CHECK: @llvm.nvvm.mma.m8n8k4.col.row.f32.f16(
// CHECK: @llvm.nvvm.mma.m8n8k4.row.col.f32.f32(
DEVICE void widen(float (&d)[8], int (&a)[2], int (&halves)[4]) {
  __nvvm_mma_sync(d, a, a, halves, "m8n8k4", "f32", "f16", "f16", nullptr,
                  "col.row");
  __nvvm_mma_sync(d, a, a, d, "m8n8k4", "f32", "f16", "f16");
}

// CHECK-LABEL: @sparse(
// CHECK: @llvm.nvvm.mma.sp.m16n8k32.row.col.satfinite.u8.s8(
// CHECK-SAME: i32 %e, i32 1)
// CHECK: @llvm.nvvm.mma.sp.ordered.metadata.m16n8k64.row.col.s4(
// CHECK-SAME: i32 %e, i32 0)
DEVICE void sparse(int (&d)[4], int (&a)[2], int e) {
  __nvvm_mma_sp_sync(d, a, a, d, e, 1, "m16n8k32", "s32", "u8", "s8",
                     "satfinite");
  __nvvm_mma_sp_sync(d, a, a, d, e, 0, "m16n8k64", "s32", "s4", "s4", nullptr,
                     /*ordered_metadata=*/true);
}

// CHECK-LABEL: @scaled(
// CHECK: mma.block.scale.m16n8k64.row.col.mxf4.f32.e2m1.e2m1.f32.ue8m0(
// CHECK-SAME: i32 %sa, i16 0, i16 0, i32 %sb, i16 0, i16 0)
// CHECK: mma.block.scale.m16n8k32.row.col.mxf8f6f4.scale.1x.f32.e4m3.e2m3.
// CHECK-SAME: i32 %sa, i16 3, i16 1, i32 %sb, i16 %byte, i16 2)
DEVICE void scaled(float (&d)[4], int (&a)[4], int (&b)[2], int sa, int sb,
                   short byte) {
  __nvvm_mma_sync_block_scale(d, a, b, d, sa, sb, "m16n8k64", "mxf4", "e2m1",
                              "e2m1", "ue8m0");
  __nvvm_mma_sync_block_scale(d, a, b, d, sa, sb, "m16n8k32", "mxf8f6f4",
                              "e4m3", "e2m3", "ue8m0", 1, 3, 1, byte, 2);
}

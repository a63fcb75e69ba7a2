// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -target-cpu sm_80 \
// RUN:   -target-feature +ptx75 -fcuda-is-device -O1 -emit-llvm %s -o - \
// RUN:   | FileCheck %s

#define DEVICE __attribute__((device))

// A copy uses LLVM's older intrinsics wherever they can express it.
// CHECK-LABEL: @plain(
// CHECK: @llvm.nvvm.cp.async.ca.shared.global.4(
// CHECK: @llvm.nvvm.cp.async.cg.shared.global.16.s({{.*}}, i32 %n)
extern "C" DEVICE void plain(int *dst, const int *src, int n) {
  __nvvm_cp_async_ca(dst, src, 4);
  __nvvm_cp_async_cg(dst, src, 16, n);
}

// CHECK-LABEL: @hinted(
// CHECK: [[HINT:%.*]] = {{.*}}@llvm.nvvm.createpolicy.fractional(
// CHECK-SAME: float 2.500000e-01, i1 true, i32 3, i32 0)
// CHECK: global.8.L2({{.*}}, i32 %n, i64 [[HINT]], i1 true, i1 true, i32 0)
// CHECK: global.16.ignore_src({{.*}}, i1 %skip, i64 0, i1 false, i32 128)
extern "C" DEVICE void hinted(int *dst, const int *src, int n, bool skip) {
  auto hint = __nvvm_createpolicy_fractional("evict_last", 0.25);
  __nvvm_cp_async_ca(dst, src, 8, n, hint);
  __nvvm_cp_async_cg(dst, src, 16, nullptr, nullptr, 128, skip);
}

template <class T> DEVICE void copy(T *dst, const T *src, long *mbar) {
  __nvvm_cp_async_ca(dst, src, sizeof(T));
  __nvvm_cp_async_mbarrier_arrive_cta(mbar, /*noinc=*/true);
}

// CHECK-LABEL: @templated(
// CHECK: @llvm.nvvm.cp.async.ca.shared.global.8(
// CHECK: @llvm.nvvm.cp.async.mbarrier.arrive.noinc.shared(
extern "C" DEVICE void templated(double *dst, double *src, long *mbar) {
  copy(dst, src, mbar);
}

// RUN: %clang_cc1 -triple nvptx64 -target-cpu sm_90 -fcuda-is-device \
// RUN:   -emit-llvm-only -verify=target %s
// RUN: %clang_cc1 -triple nvptx64 -target-cpu sm_90a -target-feature +ptx82 \
// RUN:   -fcuda-is-device -emit-llvm-only -verify=ptx %s

__attribute__((device)) void f(int (&D)[4], unsigned long long A) {
  // target-error@+2 {{s32.s8.u8 needs sm_90a, but the target is sm_90}}
  // ptx-error@+1 {{needs PTX 8.4 (+ptx84), but the version is 8.2}}
  __nvvm_wgmma_mma_async_ss_s8_u8(D, A, A, true);
}

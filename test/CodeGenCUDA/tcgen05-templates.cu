// Lengths, constants and keywords may depend on template parameters.
// RUN: %clang_cc1 -triple nvptx64 -fcuda-is-device -target-cpu sm_100a \
// RUN:   -target-feature +ptx86 -O1 -emit-llvm %s -o - | FileCheck %s

#define DEVICE __attribute__((device))
using u64 = unsigned long long;

struct Bf16 {
  static constexpr const char *Kind = "f16", *Type = "bf16";
};
struct E5m2 {
  static constexpr const char *Kind = "f8f6f4", *Type = "e5m2";
};

template <typename T, int N, int Group>
DEVICE float tile(unsigned t, u64 a, u64 b) {
  unsigned idesc =
      __nvvm_tcgen05_instr_desc("f32", T::Type, T::Type, 128 * Group, N, Group);
  __nvvm_tcgen05_mma_ss(T::Kind, t, a, b, idesc, false, Group);
  float row[N];
  __nvvm_tcgen05_ld("32x32b", row, t);
  return row[N - 1];
}

// CHECK: mma.shared({{.*}}, i32 134349968, i1 false, i32 0, i32 1, i32 0)
// CHECK: @llvm.nvvm.tcgen05.ld.32x32b.x8(
// CHECK: extractelement {{.*}}, i64 7
DEVICE float narrow(unsigned t, u64 a, u64 b) {
  return tile<Bf16, 8, 1>(t, a, b);
}

// CHECK: mma.shared({{.*}}, i32 270533776, i1 false, i32 2, i32 2, i32 0)
// CHECK: @llvm.nvvm.tcgen05.ld.32x32b.x128(
DEVICE float wide(unsigned t, u64 a, u64 b) {
  return tile<E5m2, 128, 2>(t, a, b);
}

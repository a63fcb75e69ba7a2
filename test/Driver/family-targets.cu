// The family targets and sm_110a go through both offload drivers to a fat
// binary, and through the plain driver to a cubin.
//
// DEFINE: %{clang} = clang++ -O1 -Werror -nocudainc -nocudalib %s \
// DEFINE:   --offload-arch=sm_100f,sm_103f,sm_110f,sm_110a,sm_120f,sm_121f
// RUN: %{clang} --no-offload-new-driver -c -o %t.o
// RUN: cuobjdump -sass %t.o | FileCheck %s
// RUN: %{clang} --offload-new-driver -c -o %t.o
// RUN: cuobjdump -sass %t.o | FileCheck %s
// RUN: %{clang} --offload-new-driver -fgpu-rdc -shared -fPIC -o %t.so
// RUN: cuobjdump -sass %t.so | FileCheck %s
//
// RUN: clang --target=nvptx64-nvidia-cuda -march=sm_110f -Werror -c -x c %s \
// RUN:   -o %t.cubin
// RUN: cuobjdump -sass %t.cubin | FileCheck %s --check-prefix=PLAIN
//
// CUDA 13 has no sm_101f, so that ends at PTX.
// RUN: %clang_cc1 -triple nvptx64 -target-cpu sm_101f -target-feature +ptx88 \
// RUN:   -S -x c %s -o - | FileCheck %s --check-prefix=PTX

// CHECK-DAG: arch = sm_100f
// CHECK-DAG: arch = sm_103f
// CHECK-DAG: arch = sm_110f
// CHECK-DAG: arch = sm_110a
// CHECK-DAG: arch = sm_120f
// CHECK-DAG: arch = sm_121f
// PLAIN: code for sm_110
// PLAIN: F2FP.SATFINITE.E2M3
// PTX: .target sm_101f
// PTX: cvt.rn.satfinite.e2m3x2.f32

#ifdef __CUDA__
// With nothing to register, the host side would drop the fat binary.
__attribute__((device)) int Variable;

__attribute__((device, used))
#endif
short convert(float X) {
#ifdef __CUDA_ARCH_FAMILY_SPECIFIC__
  // One of clang's builtins for all later GPUs, and one for these families.
  __nvvm_fence_sc_cluster();
  return __nvvm_ff_to_e2m3x2_rn_satfinite(X, X);
#else
  return 0;
#endif
}

// RUN: %clang_cc1 -triple nvptx64 -target-cpu sm_90a -fcuda-is-device \
// RUN:   -disable-O0-optnone -emit-llvm %s -o - | opt -passes=sroa -S \
// RUN:   | FileCheck %s
// RUN: %clang_cc1 -triple nvptx64 -target-cpu sm_90a -fcuda-is-device -S %s \
// RUN:   -o - | %ptxas-verify -arch=sm_90a

#define __device__ __attribute__((device))
using Desc = unsigned long long;
using Half8 = _Float16 __attribute__((ext_vector_type(8)));
using Word4 = unsigned __attribute__((ext_vector_type(4)));

// CHECK-LABEL: @array(
// CHECK: [[C:%.*]] = load <8 x float>, ptr %D
// CHECK: [[R:%.*]] = call {{.*}} @llvm.nvvm.wgmma.mma_async.ss.bf16.bf16
// CHECK-SAME: [[C]], i64 %A, i64 %B, i1 true,
// CHECK-SAME: i1 false, i1 true, i1 false, i1 false), !srcloc
// CHECK: store <8 x float> [[R]], ptr %D
extern "C" __device__ void array(float (&D)[2][4], Desc A, Desc B) {
  __nvvm_wgmma_mma_async_ss_bf16_bf16(D, A, B, true, false, true);
}

// CHECK-LABEL: @vector(
// CHECK: call {{.*}}<8 x half> @llvm.nvvm.wgmma.mma_async.sp.rs.f16.f16
// CHECK-SAME: <4 x i32> %A, i64 %B, i32 %Meta, i32 1, i1 false,
extern "C" __device__ void vector(Half8 &D, Word4 A, Desc B, unsigned Meta) {
  __nvvm_wgmma_mma_async_sp_rs_f16_f16(D, A, B, Meta, 1, false);
}

template <int Swizzle, class T> __device__ Desc describe(T *Tile) {
  return __nvvm_wgmma_desc_advance(__nvvm_wgmma_desc(Tile, 16, 512, Swizzle),
                                   -32);
}
// CHECK-LABEL: define {{.*}}describe
// CHECK: [[P:%.*]] = addrspacecast ptr %Tile to ptr addrspace(3)
// CHECK: [[D:%.*]] = call i64 @llvm.nvvm.wgmma.desc(ptr addrspace(3) [[P]],
// CHECK-SAME: i32 16, i32 512, i32 64, i32 0)
// CHECK: call i64 @llvm.nvvm.wgmma.desc.advance(i64 [[D]], i32 -32)
template __device__ Desc describe<64>(const short *);

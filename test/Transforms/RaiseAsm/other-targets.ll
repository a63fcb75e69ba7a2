; Programs that ptxas accepts stay free of errors.
; RUN: llc -mcpu=sm_100a -mattr=+ptx87 %s -o - | %ptxas-verify -arch=sm_100a
; RUN: opt -O2 -mcpu=sm_100a %s | llc -mcpu=sm_100a -mattr=+ptx87 | %ptxas-verify -arch=sm_100a

target triple = "nvptx64-nvidia-cuda"

@arch = private constant [12 x i8] c"__CUDA_ARCH\00"

define void @not_for_this_target() {
  %sm = call i32 @__nvvm_reflect(ptr @arch)
  %hopper = icmp eq i32 %sm, 900
  br i1 %hopper, label %then, label %end
then:
  call void asm sideeffect "wgmma.fence.sync.aligned;", ""()
  br label %end
end:
  ret void
}

; The PTX ISA has this only on the sm_120 family.
define {i32, i32} @beyond_the_isa(i32 %x) {
  %d = call {i32, i32} asm "mma.sync.aligned.m16n8k32.row.col.kind::f8f6f4.f16.e4m3.e4m3.f16 {$0, $1}, {$2, $2, $2, $2}, {$2, $2}, {$2, $2};", "=r,=r,r"(i32 %x)
  ret {i32, i32} %d
}

declare i32 @__nvvm_reflect(ptr)

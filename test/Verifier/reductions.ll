; RUN: not opt -passes=verify -disable-output %s 2>&1 | FileCheck %s

define void @multimem(ptr addrspace(1) %p, <8 x float> %eight) {
  ; CHECK: a weak multimem access has no 'scope'
  call void @llvm.nvvm.multimem.st.b32(ptr addrspace(1) %p, i32 0, i32 4, i32 3)
  ; CHECK: a multimem access that is not weak needs a 'scope'
  call void @llvm.nvvm.multimem.st.b32(ptr addrspace(1) %p, i32 0, i32 2, i32 4)
  ; CHECK: multimem.ld_reduce takes an 'acc' only when 'op' is add
  %max = call i32 @llvm.nvvm.multimem.ld_reduce.f16x2.i32(ptr addrspace(1) %p, i32 2, i32 4, i32 4, i32 1)
  ; CHECK: operand 'op' of llvm.nvvm.multimem.red.s64 must be {{.*}}, but is 0
  call void @llvm.nvvm.multimem.red.s64(ptr addrspace(1) %p, i64 0, i32 0, i32 0, i32 3)
  ; CHECK: operand 'value' of llvm.nvvm.multimem.st.f32 must be {{.*}}, but is <8 x float>
  call void @llvm.nvvm.multimem.st.f32.v8f32(ptr addrspace(1) %p, <8 x float> %eight, i32 4, i32 4)
  ret void
}

define void @vector(ptr addrspace(1) %p, <2 x float> %v) {
  ; CHECK: operand 'sem' of llvm.nvvm.red.vec.f32 must be {{.*}}, but is 1
  call void @llvm.nvvm.red.vec.f32.v2f32(ptr addrspace(1) %p, <2 x float> %v, i64 0, i32 0, i32 1, i32 2, i1 false)
  ; CHECK: operand 'value' of llvm.nvvm.red.vec.f16 must be <n x half> {{.*}}, but is <2 x float>
  call void @llvm.nvvm.red.vec.f16.v2f32(ptr addrspace(1) %p, <2 x float> %v, i64 0, i32 0, i32 0, i32 2, i1 false)
  ret void
}

define void @async(ptr addrspace(1) %p, ptr addrspace(7) %remote) {
  ; CHECK: red.async takes 'mmio' only when 'scope' is sys
  call void @llvm.nvvm.red.async.release.u32(ptr addrspace(1) %p, i32 0, i32 0, i32 2, i1 true)
  ; CHECK: 'is_multimem' must be false
  call void @llvm.nvvm.st.async.sys.i32(ptr addrspace(1) %p, i32 0, i1 true)
  ; CHECK: operand 'value' of llvm.nvvm.st.async must be {{.*}}, but is i16
  call void @llvm.nvvm.st.async.i16(ptr addrspace(7) %remote, i16 0, ptr addrspace(7) %remote)
  ret void
}

; RUN: opt -O3 -S -mtriple=nvptx64 %s | FileCheck %s

; The MMA reads shared memory through its descriptors.
; CHECK-LABEL: @store_before_mma(
; CHECK-NEXT: store i32 1
; CHECK-NEXT: call void @llvm.nvvm.tcgen05.mma
; CHECK-NEXT: store i32 2
define void @store_before_mma(ptr addrspace(3) %tile, ptr addrspace(6) %t, i64 %d, i32 %i) {
  store i32 1, ptr addrspace(3) %tile
  call void @llvm.nvvm.tcgen05.mma.shared.mxf4nvf4.block_scale.scale_vec_4x(ptr addrspace(6) %t, i64 %d, i64 %d, i32 %i, i1 true, ptr addrspace(6) %t, ptr addrspace(6) %t, i32 1, i32 0)
  store i32 2, ptr addrspace(3) %tile
  ret void
}

; CHECK-LABEL: @reload_after_store(
; CHECK: call {{.*}} @llvm.nvvm.tcgen05.ld.red
; CHECK: call void @llvm.nvvm.tcgen05.st
; CHECK: call {{.*}} @llvm.nvvm.tcgen05.ld.red
define i32 @reload_after_store(ptr addrspace(6) %t, i32 %v) convergent {
  %a = call {<2 x i32>, i32} @llvm.nvvm.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) %t, i32 0)
  call void @llvm.nvvm.tcgen05.st.32x32b.x1(ptr addrspace(6) %t, i32 %v, i1 false)
  %b = call {<2 x i32>, i32} @llvm.nvvm.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) %t, i32 0)
  %x = extractvalue {<2 x i32>, i32} %a, 1
  %y = extractvalue {<2 x i32>, i32} %b, 1
  %r = sub i32 %x, %y
  ret i32 %r
}

; The whole warp loads, even if only some threads use the result.
; CHECK-LABEL: @not_sunk(
; CHECK: call {{.*}} @llvm.nvvm.tcgen05.ld.red
; CHECK: br i1 %c
define void @not_sunk(ptr addrspace(6) %t, ptr addrspace(1) %out, i1 %c) convergent {
  %a = call {<2 x i32>, i32} @llvm.nvvm.tcgen05.ld.red.32x32b.x2.i32(ptr addrspace(6) %t, i32 0)
  br i1 %c, label %use, label %done
use:
  %x = extractvalue {<2 x i32>, i32} %a, 1
  store i32 %x, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

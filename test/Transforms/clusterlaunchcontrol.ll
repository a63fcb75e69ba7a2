; Decoding a response touches no memory, so two queries merge, even across the
; request for the next one.
;
; RUN: opt < %s -O2 -S | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @queries(
; CHECK: get_first_ctaid.v4(i128 %response)
; CHECK-NOT: call {{.*}}get_first_ctaid
; CHECK: try_cancel
; CHECK-NOT: call {{.*}}get_first_ctaid
; CHECK: ret i32
define i32 @queries(i128 %response, ptr addrspace(3) %next, ptr addrspace(3) %mbar) {
  %first = call {i32, i32, i32, i32} @llvm.nvvm.clusterlaunchcontrol.query_cancel.get_first_ctaid.v4(i128 %response)
  %x = extractvalue {i32, i32, i32, i32} %first, 0
  call void @llvm.nvvm.clusterlaunchcontrol.try_cancel.async.shared(ptr addrspace(3) %next, ptr addrspace(3) %mbar)
  %second = call {i32, i32, i32, i32} @llvm.nvvm.clusterlaunchcontrol.query_cancel.get_first_ctaid.v4(i128 %response)
  %y = extractvalue {i32, i32, i32, i32} %second, 1
  %sum = add i32 %x, %y
  ret i32 %sum
}

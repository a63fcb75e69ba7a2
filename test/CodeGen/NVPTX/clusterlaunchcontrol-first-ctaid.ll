; RUN: llc < %s -mcpu=sm_100 -mattr=+ptx86 | FileCheck %s
; RUN: llc < %s -mcpu=sm_100 -mattr=+ptx86 | %ptxas-verify -arch=sm_100
; RUN: not llc < %s -mcpu=sm_90a 2>&1 | FileCheck %s --check-prefix=HOPPER

; HOPPER: error: {{.*}}get_first_ctaid.v4.b32.b128 needs sm_100 or later, but the target is sm_90a

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: first_ctaid(
; CHECK: ld.shared.v2.b64 {[[LOW:%rd[0-9]+]], [[HIGH:%rd[0-9]+]]},
; CHECK: mov.b128 [[RESPONSE:[^,]+]], {[[LOW]], [[HIGH]]};
; CHECK: clusterlaunchcontrol.query_cancel.get_first_ctaid.v4.b32.b128
; CHECK-SAME: {[[X:%r[0-9]+]], %r{{[0-9]+}}, [[Z:%r[0-9]+]], %r{{[0-9]+}}}, [[RESPONSE]];
; CHECK: sub.s32 %r{{[0-9]+}}, [[X]], [[Z]];
define i32 @first_ctaid(ptr addrspace(3) %p) {
  %response = load i128, ptr addrspace(3) %p
  %id = call {i32, i32, i32, i32} @llvm.nvvm.clusterlaunchcontrol.query_cancel.get_first_ctaid.v4(i128 %response)
  %x = extractvalue {i32, i32, i32, i32} %id, 0
  %z = extractvalue {i32, i32, i32, i32} %id, 2
  %difference = sub i32 %x, %z
  ret i32 %difference
}

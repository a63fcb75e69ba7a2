; What is not raised stays exactly as it is, and a remark says why.
; RUN: opt -S %s -o %t.before
; RUN: opt -S -passes=nvptx-raise-asm -pass-remarks-missed=nvptx-raise-asm %s -o %t.after 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=remark:
; RUN: diff %t.before %t.after

target triple = "nvptx64-nvidia-cuda"

define void @f(i32 %x, i64 %y, ptr %p) {
  ; CHECK: remark: {{.*}} inline assembly is left as it is: there is no intrinsic for 'nanosleep.u32'
  call void asm sideeffect "cp.async.wait_all; nanosleep.u32 8;", ""()
  ; CHECK: remark: {{.*}} there is no intrinsic for 'mbarrier.frobnicate.b64'
  call void asm sideeffect "cp.async.wait_all; mbarrier.frobnicate.b64;", ""()
  ; CHECK: remark: {{.*}} there is no intrinsic for 'mma.sync.aligned.m16n8k8.col.row.f16.f16.f16.f16'
  call void asm sideeffect "mma.sync.aligned.m16n8k8.col.row.f16.f16.f16.f16;", ""()
  ; CHECK: remark: {{.*}} the operands of 'setmaxnreg.inc.sync.aligned.u32' fit none of its forms
  call void asm sideeffect "setmaxnreg.inc.sync.aligned.u32 25;", ""()
  ; An input is not written.
  ; CHECK: remark: {{.*}} the operands of 'mbarrier.arrive.shared.b64' fit none of its forms
  call void asm sideeffect "mbarrier.arrive.shared.b64 $0, [$1];", "l,r"(i64 %y, i32 %x)
  ; CHECK: remark: {{.*}} 'bar0' is not declared in the statement
  call void asm sideeffect "mbarrier.inval.shared.b64 [bar0];", ""()
  ; CHECK: remark: {{.*}} 'q' is declared outside braces, where other assembly sees it
  call void asm sideeffect ".reg .pred q; elect.sync _|q, -1;", ""()
  ; CHECK: remark: {{.*}} it ends in the middle of an instruction or block
  call void asm sideeffect "{ cp.async.wait_all;", ""()
  ; CHECK: remark: {{.*}} control cannot reach some of it, or its end
  call void asm sideeffect "{ L: cp.async.wait_all; bra L; }", ""()
  ; CHECK: remark: {{.*}} operand 0 is not a constant integer
  call void asm sideeffect "cp.async.wait_group $0;", "n"(i32 %x)
  ; CHECK: remark: {{.*}} operand 0 is in memory, or has several constraints
  call void asm sideeffect "prefetch.tensormap $0;", "*m"(ptr elementtype(i32) %p)
  ; CHECK: remark: {{.*}} it declares more than 256 registers
  call void asm sideeffect "{ .reg .b32 r<257>; cp.async.wait_all; }", ""()
  ; CHECK: remark: {{.*}} it nests more than 16 blocks
  call void asm sideeffect "{{{{{{{{{{{{{{{{{ cp.async.wait_all; }}}}}}}}}}}}}}}}}", ""()

  ; These are of other families, so there is nothing to say.
  call void asm sideeffect "st.global.b32 [$0], $1;", "l,r"(ptr %p, i32 %x)
  call void asm sideeffect "// wgmma.fence.sync.aligned;", ""()
  %r = call i32 asm sideeffect "", "=r,0"(i32 %x)
  ret void
}

; llc names the function and the instruction, and the line if it has one. The
; checks change no code.
; RUN: llc < %s -mcpu=sm_90 -o %t.on 2>&1 | FileCheck %s --implicit-check-not=warning
; RUN: llc < %s -mcpu=sm_90 -nvptx-async-no-warn=all -o %t.off 2>&1 | count 0
; RUN: diff %t.on %t.off

target triple = "nvptx64-nvidia-cuda"

; CHECK: warning: in function 'plain': a load reads the destination of cp.async.ca.shared.global while that is pending; {{.*}} [copy-destination]
define i32 @plain(ptr addrspace(3) %s, ptr addrspace(1) %g) {
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %s, ptr addrspace(1) %g)
  %v = load i32, ptr addrspace(3) %s
  ret i32 %v
}

; CHECK: warning: k.py:7:3: in function 'located':
; CHECK: note: k.py:8:5: in function 'located': the destination is read here
define i32 @located(ptr addrspace(3) %s, ptr addrspace(1) %g) !dbg !3 {
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %s, ptr addrspace(1) %g), !dbg !DILocation(line: 7, column: 3, scope: !3)
  %v = load i32, ptr addrspace(3) %s, !dbg !DILocation(line: 8, column: 5, scope: !3)
  ret i32 %v
}

define i32 @excused(ptr addrspace(3) %s, ptr addrspace(1) %g) "nvptx-async-no-warn"="copy-destination" {
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %s, ptr addrspace(1) %g)
  %v = load i32, ptr addrspace(3) %s
  ret i32 %v
}

; A block that cannot be reached is no path.
; CHECK: warning: in function 'deadPredecessor': {{.*}} [copy-destination]
define i32 @deadPredecessor(ptr addrspace(3) %s, ptr addrspace(1) %g) {
  call void @llvm.nvvm.cp.async.ca.shared.global.4(ptr addrspace(3) %s, ptr addrspace(1) %g)
  br label %read
dead:
  call void @llvm.nvvm.cp.async.wait.all()
  br label %read
read:
  %v = load i32, ptr addrspace(3) %s
  ret i32 %v
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "k.py", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "located", file: !1, spFlags: DISPFlagDefinition, unit: !0)

; The IR example keeps one wgmma in flight, with or without the optimizer.

; RUN: llc -mcpu=sm_90a -mattr=+ptx80 %root/examples/wgmma.ll -o %t.ptx
; RUN: opt -O3 -mcpu=sm_90a %root/examples/wgmma.ll \
; RUN:   | llc -mcpu=sm_90a -mattr=+ptx80 -o %t.opt.ptx
; RUN: FileCheck %s --input-file=%t.ptx --implicit-check-not='inline asm'
; RUN: ptxas -arch=sm_90a -v %t.ptx -o %t.cubin 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PTXAS --implicit-check-not=C75
; RUN: ptxas -arch=sm_90a -v %t.opt.ptx -o %t.opt.cubin 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PTXAS --implicit-check-not=C75

; CHECK:      wgmma.fence.sync.aligned;
; CHECK:      wgmma.mma_async.sync.aligned.m64n64k16.f32.bf16.bf16
; CHECK-NEXT: wgmma.commit_group.sync.aligned;
; CHECK-NEXT: wgmma.wait_group.sync.aligned 1;
; CHECK:      wgmma.wait_group.sync.aligned 0;
; CHECK:      st.global

; PTXAS: 0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads

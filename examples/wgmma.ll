; What a front end emits for wgmma. One warpgroup of 128 threads computes
; D = A * B^T, where A and B have 64 rows of 16 * %steps bf16 elements.
;
;   llc -mcpu=sm_90a -mattr=+ptx80 wgmma.ll
;
; The accumulator is an ordinary SSA vector. Define it before the fence and use
; it after the wait that retires it, and the compiler keeps it that way: it needs
; no operand fences, not even on the path that skips the loop.

target triple = "nvptx64-nvidia-cuda"

; A ring of four 64 x 16 slices of each matrix, in pieces of 8 elements.
@a.ring = internal addrspace(3) global [4 x [128 x <8 x bfloat>]] poison, align 128
@b.ring = internal addrspace(3) global [4 x [128 x <8 x bfloat>]] poison, align 128

define ptx_kernel void @multiply(ptr addrspace(1) %a, ptr addrspace(1) %b,
                                 ptr addrspace(1) %d, i32 %steps) "nvvm.reqntid"="128" {
entry:
  ; Threads 0 to 63 copy the left piece of each row, and the rest the right.
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %row = and i32 %thread, 63
  %side = lshr i32 %thread, 6
  %first = mul i32 %row, %steps
  %none = icmp eq i32 %steps, 0
  br i1 %none, label %exit, label %loop

loop:
  %step = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi <32 x float> [ zeroinitializer, %entry ], [ %sum.next, %loop ]
  %stage = and i32 %step, 3
  %a.slice = getelementptr [128 x <8 x bfloat>], ptr addrspace(3) @a.ring, i32 %stage
  %b.slice = getelementptr [128 x <8 x bfloat>], ptr addrspace(3) @b.ring, i32 %stage

  %pair = add i32 %first, %step
  %a.from = getelementptr [2 x <8 x bfloat>], ptr addrspace(1) %a, i32 %pair, i32 %side
  %b.from = getelementptr [2 x <8 x bfloat>], ptr addrspace(1) %b, i32 %pair, i32 %side
  %a.to = getelementptr <8 x bfloat>, ptr addrspace(3) %a.slice, i32 %thread
  %b.to = getelementptr <8 x bfloat>, ptr addrspace(3) %b.slice, i32 %thread
  %a.piece = load <8 x bfloat>, ptr addrspace(1) %a.from
  %b.piece = load <8 x bfloat>, ptr addrspace(1) %b.from
  store <8 x bfloat> %a.piece, ptr addrspace(3) %a.to
  store <8 x bfloat> %b.piece, ptr addrspace(3) %b.to
  ; wgmma reads shared memory through the async proxy.
  call void @llvm.nvvm.fence.proxy.async.shared_cta()
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)

  ; The next 8 columns are 1024 bytes on, and the next 8 rows 128. There is no
  ; swizzle and no base offset.
  %a.desc = call i64 @llvm.nvvm.wgmma.desc(ptr addrspace(3) %a.slice, i32 1024, i32 128, i32 0, i32 0)
  %b.desc = call i64 @llvm.nvvm.wgmma.desc(ptr addrspace(3) %b.slice, i32 1024, i32 128, i32 0, i32 0)

  ; 32 elements for each thread make this m64n64k16.
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %sum.next = call <32 x float> @llvm.nvvm.wgmma.mma_async.ss.bf16.bf16.v32f32(
      <32 x float> %sum, i64 %a.desc, i64 %b.desc,
      i1 true,            ; add to %sum
      i1 false, i1 false, ; negate A, B
      i1 false, i1 false) ; transpose A, B
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  ; This step's wgmma stays in flight during the next step's copies.
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 1)

  %next = add i32 %step, 1
  %done = icmp eq i32 %next, %steps
  br i1 %done, label %exit, label %loop

exit:
  %result = phi <32 x float> [ zeroinitializer, %entry ], [ %sum.next, %loop ]
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  ; %d gets the fragments as they are. Element i of thread t is D's
  ; row 16 * (t / 32) + t % 32 / 4 + 8 * (i / 2 % 2),
  ; column 8 * (i / 4) + 2 * (t % 4) + i % 2.
  %to = getelementptr <32 x float>, ptr addrspace(1) %d, i32 %thread
  store <32 x float> %result, ptr addrspace(1) %to, align 16
  ret void
}

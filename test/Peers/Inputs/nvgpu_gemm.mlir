// A K loop in the nvgpu dialect: TMA loads that an mbarrier tracks, and wgmma
// with one group left in flight.
!barriers = !nvgpu.mbarrier.group<memorySpace = 3>
!tile = memref<64x64xf16, 3>
!map = !nvgpu.tensormap.descriptor<tensor = !tile, swizzle = swizzle_128b,
                                   l2promo = none, oob = zero, interleave = none>
!matrix = !nvgpu.warpgroup.descriptor<tensor = !tile>
!sum = !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>

module attributes {llvm.target_triple = "nvptx64-nvidia-cuda"} {
  memref.global "private" @left : !tile = uninitialized {alignment = 1024}
  memref.global "private" @right : !tile = uninitialized {alignment = 1024}
  memref.global @result : memref<64x64xf32, 3> = uninitialized

  func.func @gemm(%a: !llvm.ptr, %b: !llvm.ptr, %depth: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %step = arith.constant 64 : index
    %bytes = arith.constant 16384 : index
    %patience = arith.constant 1000000 : index
    %zero = arith.constant 0 : i32
    %even = arith.constant false
    %true = arith.constant true
    %a_map = builtin.unrealized_conversion_cast %a : !llvm.ptr to !map
    %b_map = builtin.unrealized_conversion_cast %b : !llvm.ptr to !map
    %left = memref.get_global @left : !tile
    %right = memref.get_global @right : !tile
    %result = memref.get_global @result : memref<64x64xf32, 3>
    %thread = nvvm.read.ptx.sreg.tid.x : i32
    %first = arith.cmpi eq, %thread, %zero : i32

    %full = nvgpu.mbarrier.create -> !barriers
    nvgpu.mbarrier.init %full[%c0], %c1, predicate = %first : !barriers
    nvvm.fence.mbarrier.init
    nvvm.barrier0
    %a_matrix = nvgpu.warpgroup.generate.descriptor %left, %a_map : !tile, !map -> !matrix
    %b_matrix = nvgpu.warpgroup.generate.descriptor %right, %b_map : !tile, !map -> !matrix
    %zeros = nvgpu.warpgroup.mma.init.accumulator -> !sum

    %end:2 = scf.for %k = %c0 to %depth step %step
        iter_args(%sum = %zeros, %parity = %even) -> (!sum, i1) {
      nvvm.wgmma.wait.group.sync.aligned 0
      nvvm.barrier0
      nvgpu.mbarrier.arrive.expect_tx %full[%c0], %bytes, predicate = %first : !barriers
      nvgpu.tma.async.load %a_map[%k, %c0], %full[%c0] to %left, predicate = %first
          : !map, !barriers -> !tile
      nvgpu.tma.async.load %b_map[%c0, %k], %full[%c0] to %right, predicate = %first
          : !map, !barriers -> !tile
      nvgpu.mbarrier.try_wait.parity %full[%c0], %parity, %patience : !barriers
      %more = nvgpu.warpgroup.mma %a_matrix, %b_matrix, %sum {transposeB, waitGroup = 1}
          : !matrix, !matrix, !sum -> !sum
      %flipped = arith.xori %parity, %true : i1
      scf.yield %more, %flipped : !sum, i1
    }
    nvvm.wgmma.wait.group.sync.aligned 0
    nvgpu.warpgroup.mma.store %end#0, %result : !sum to memref<64x64xf32, 3>
    return
  }
}

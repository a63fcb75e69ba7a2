// Each thread copies four floats to shared memory. The block then normalizes
// their exponentials.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @softmax(%in: memref<512xf32>, %out: memref<128xf32>)
        workgroup(%tile: memref<512xf32, #gpu.address_space<workgroup>>) kernel {
      %c4 = arith.constant 4 : index
      %one = arith.constant 1 : i32
      %width = arith.constant 32 : i32
      %thread = gpu.thread_id x
      %first = arith.muli %thread, %c4 : index
      %shared = memref.memory_space_cast %tile
          : memref<512xf32, #gpu.address_space<workgroup>> to memref<512xf32, 3>
      %copy = nvgpu.device_async_copy %in[%first], %shared[%first], 4 {bypassL1}
          : memref<512xf32> to memref<512xf32, 3>
      %group = nvgpu.device_async_create_group %copy
      nvgpu.device_async_wait %group
      gpu.barrier
      %mine = memref.load %shared[%thread] : memref<512xf32, 3>
      %other, %valid = gpu.shuffle xor %mine, %one, %width : f32
      %difference = arith.subf %mine, %other : f32
      %share = math.exp %difference : f32
      %sum = gpu.all_reduce add %share uniform {} : (f32) -> f32
      %scale = math.rsqrt %sum : f32
      %result = arith.mulf %share, %scale : f32
      memref.store %result, %out[%thread] : memref<128xf32>
      gpu.return
    }
  }
}

// Arguments and results of the barrier, warp and cluster builtins reach the
// right places of their intrinsics.
//
// RUN: %cuda --cuda-gpu-arch=sm_100a -O1 -S -emit-llvm %s -o - | FileCheck %s

extern "C" {
// CHECK-LABEL: @barriers(
__device__ unsigned barriers() {
  // CHECK: barrier.cta.sync.aligned.all(i32 1)
  __nvvm_bar_cta_sync(1);
  // CHECK: barrier.cta.sync.count(i32 2, i32 64)
  __nvvm_barrier_cta_sync(2, 64);
  // CHECK: barrier.cta.arrive.aligned.count(i32 3, i32 96)
  __nvvm_bar_cta_arrive(3, 96);
  // CHECK: barrier.cta.red.popc.aligned.count(i32 4, i32 128, i1 true)
  return __nvvm_bar_cta_red_popc(4, true, 128);
}

// CHECK-LABEL: @elect(
// CHECK: [[PAIR:%.*]] = {{.*}}@llvm.nvvm.elect.sync(i32 -1)
// CHECK: [[ELECTED:%.*]] = extractvalue { i32, i1 } [[PAIR]], 1
// CHECK: ret i1 [[ELECTED]]
__device__ bool elect() { return __nvvm_elect_sync(); }

// CHECK-LABEL: @leader(
// CHECK: [[PAIR:%.*]] = {{.*}}@llvm.nvvm.elect.sync(i32 -16)
// CHECK: [[LANE:%.*]] = extractvalue { i32, i1 } [[PAIR]], 0
// CHECK: ret i32 [[LANE]]
__device__ int leader() {
  int lane;
  __nvvm_elect_sync(~15, lane);
  return lane;
}

// CHECK-LABEL: @shuffle(
// CHECK: [[PAIR:%.*]] = {{.*}}shfl.sync.down.f32p(
// CHECK-SAME: i32 255, float %{{.*}}, i32 2, i32 7)
// CHECK-DAG: [[VALUE:%.*]] = extractvalue { float, i1 } [[PAIR]], 0
// CHECK-DAG: [[IN_RANGE:%.*]] = extractvalue { float, i1 } [[PAIR]], 1
// CHECK: select {{.*}}i1 [[IN_RANGE]], float [[VALUE]], float 0.0
__device__ float shuffle(float x) {
  bool in_range;
  float above = __nvvm_shfl_sync_down_f32p(255, x, 2, 7, in_range);
  return in_range ? above : 0;
}

// Any 16 bytes can hold the response.
// CHECK-LABEL: @next_tile(
// CHECK: [[RESPONSE:%.*]] = load i128,
// CHECK: [[ID:%.*]] = {{.*}}get_first_ctaid.v4(i128 [[RESPONSE]])
// CHECK: [[Y:%.*]] = extractvalue { i32, i32, i32, i32 } [[ID]], 1
// CHECK: ret i32 [[Y]]
__device__ int next_tile(const uint4 *response) {
  int id[4];
  __nvvm_clusterlaunchcontrol_query_cancel_get_first_ctaid(id, *response);
  return id[1];
}
}

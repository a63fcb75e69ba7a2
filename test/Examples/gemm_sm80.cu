// The Ampere GEMM uses builtins alone and does not spill, there or on Turing.
//
// DEFINE: %{gpu} =
// DEFINE: %{check} = %cuda --cuda-gpu-arch=%{gpu} -O3 -Wall -Werror -S \
// DEFINE:     %root/examples/gemm_sm80.cu -o %t.ptx \
// DEFINE:   && ptxas -arch=%{gpu} --warn-on-spills -Werror %t.ptx -o %t.cubin \
// DEFINE:   && FileCheck %s --check-prefix=%{gpu} --input-file=%t.ptx \
// DEFINE:     --implicit-check-not='inline asm' --implicit-check-not=.local
// REDEFINE: %{gpu} = sm_80
// RUN: %{check}
// REDEFINE: %{gpu} = sm_75
// RUN: %{check} --implicit-check-not=cp.async

// sm_80-DAG: cp.async.cg.shared.global.L2::128B [{{.*}}], 16, %r
// sm_80-DAG: cp.async.ca.shared.global.L2::128B [{{.*}}], 8, %r
// sm_80-DAG: cp.async.ca.shared.global.L2::128B [{{.*}}], 4, %r
// sm_80-DAG: cp.async.wait_group 1;
// sm_80-DAG: mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32

// sm_75: mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32

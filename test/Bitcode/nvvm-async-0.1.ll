; Bitcode that release 0.1.0 wrote still loads, and means the same.
;
; %s.bc is this file as that release's opt wrote it, and must NEVER be made
; again: see docs/building.md. The IR below is only there to be read.

; RUN: sha256sum < %s.bc | FileCheck %s --check-prefix=UNCHANGED
; UNCHANGED: 36fb72fcdc610b06b24ab33e5d9ac02f6982137b0d9ee50ecde32299c0a97804

; No GPU has all the families, so each takes the functions that are named for it.
; DEFINE: %{sm} =
; DEFINE: %{compile} = opt %s.bc -passes=internalize,globaldce \
; DEFINE:   -internalize-public-api-list='sm_%{sm}a_*' | llc -mcpu=sm_%{sm}a -o %t.ptx \
; DEFINE:   && FileCheck %s --check-prefix=SM%{sm} < %t.ptx \
; DEFINE:   && %ptxas-verify -arch=sm_%{sm}a -o %t.cubin < %t.ptx
; REDEFINE: %{sm} = 90
; RUN: %{compile}
; REDEFINE: %{sm} = 100
; RUN: %{compile}
; REDEFINE: %{sm} = 103
; RUN: %{compile}

target triple = "nvptx64-nvidia-cuda"

; SM90-LABEL: sm_90a_st_async(
; SM90: st.async.shared::cluster.mbarrier::complete_tx::bytes.b32
define void @sm_90a_st_async(ptr addrspace(7) %dst, i32 %value, ptr addrspace(7) %mbar) {
  call void @llvm.nvvm.st.async.i32(ptr addrspace(7) %dst, i32 %value, ptr addrspace(7) %mbar)
  ret void
}

; SM90-LABEL: sm_90a_red_async(
; SM90: red.async.relaxed.cluster.shared::cluster.mbarrier::complete_tx::bytes.max.s32
define void @sm_90a_red_async(ptr addrspace(7) %dst, i32 %value, ptr addrspace(7) %mbar) {
  call void @llvm.nvvm.red.async.s32(ptr addrspace(7) %dst, i32 %value, ptr addrspace(7) %mbar, i32 2)
  ret void
}

; SM100-LABEL: sm_100a_st_async_release(
; SM100: st.async.release.gpu.global.b32
define void @sm_100a_st_async_release(ptr addrspace(1) %dst, i32 %value) {
  call void @llvm.nvvm.st.async.gpu.i32(ptr addrspace(1) %dst, i32 %value, i1 false)
  ret void
}

; SM100-LABEL: sm_100a_red_async_release(
; SM100: red.async.mmio.release.sys.global.add.u64
define void @sm_100a_red_async_release(ptr addrspace(1) %dst, i64 %value) {
  call void @llvm.nvvm.red.async.release.u64(ptr addrspace(1) %dst, i64 %value, i32 0, i32 3, i1 true)
  ret void
}

; SM100-LABEL: sm_100a_st_bulk(
; SM100: st.bulk
define void @sm_100a_st_bulk(ptr %dst, i32 %size) {
  call void @llvm.nvvm.st.bulk.i32(ptr %dst, i32 %size, i64 0)
  ret void
}

; SM90-LABEL: sm_90a_cp_async_bulk_g2s_cta(
; SM90: cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes.L2::cache_hint.ignore_oob
define void @sm_90a_cp_async_bulk_g2s_cta(ptr addrspace(3) %dst, ptr addrspace(3) %mbar, ptr addrspace(1) %src, i32 %size, i32 %ignore_left, i32 %ignore_right, i64 %cache_hint) {
  call void @llvm.nvvm.cp.async.bulk.global.to.shared.cta.ignore_oob(ptr addrspace(3) %dst, ptr addrspace(3) %mbar, ptr addrspace(1) %src, i32 %size, i32 %ignore_left, i32 %ignore_right, i64 %cache_hint, i1 true)
  ret void
}

; SM100-LABEL: sm_100a_multimem_cp_async_bulk(
; SM100: multimem.cp.async.bulk.global.shared::cta.bulk_group.cp_mask
define void @sm_100a_multimem_cp_async_bulk(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i16 %byte_mask) {
  call void @llvm.nvvm.multimem.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i16 %byte_mask, i1 true)
  ret void
}

; SM90-LABEL: sm_90a_cp_reduce_async_bulk_s2g(
; SM90: cp.reduce.async.bulk.global.shared::cta.bulk_group.L2::cache_hint.min.s64
define void @sm_90a_cp_reduce_async_bulk_s2g(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i64 %cache_hint) {
  call void @llvm.nvvm.cp.reduce.async.bulk.shared.cta.to.global.s64(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i64 %cache_hint, i1 true, i32 1)
  ret void
}

; SM90-LABEL: sm_90a_multimem_cp_reduce_async_bulk(
; SM90: multimem.cp.reduce.async.bulk.global.shared::cta.bulk_group.max.s64
define void @sm_90a_multimem_cp_reduce_async_bulk(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size) {
  call void @llvm.nvvm.multimem.cp.reduce.async.bulk.shared.cta.to.global.s64(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 %size, i32 2)
  ret void
}

; SM90-LABEL: sm_90a_cp_reduce_async_bulk_s2s(
; SM90: cp.reduce.async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::bytes.add.u64
define void @sm_90a_cp_reduce_async_bulk_s2s(ptr addrspace(7) %dst, ptr addrspace(7) %mbar, ptr addrspace(3) %src, i32 %size) {
  call void @llvm.nvvm.cp.reduce.async.bulk.shared.cta.to.cluster.u64(ptr addrspace(7) %dst, ptr addrspace(7) %mbar, ptr addrspace(3) %src, i32 %size, i32 0)
  ret void
}

; SM100-LABEL: sm_100a_cp_async_bulk_tensor_g2s_cta(
; SM100: cp.async.bulk.tensor.3d.shared::cta.global.im2col::w.mbarrier::complete_tx::bytes.L2::cache_hint.cta_group::1
define void @sm_100a_cp_async_bulk_tensor_g2s_cta(ptr addrspace(3) %dst, ptr addrspace(7) %mbar, ptr %map, i32 %coords.0, i32 %coords.1, i32 %coords.2, i16 %offsets.0, i16 %offsets.1, i64 %cache_hint) {
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.cta.im2col.w.3d.cta_group(ptr addrspace(3) %dst, ptr addrspace(7) %mbar, ptr %map, i32 %coords.0, i32 %coords.1, i32 %coords.2, i16 %offsets.0, i16 %offsets.1, i64 %cache_hint, i1 true, i32 1)
  ret void
}

; SM90-LABEL: sm_90a_createpolicy_fractional(
; SM90: createpolicy.fractional.L2::evict_first.b64
define i64 @sm_90a_createpolicy_fractional(float %fraction) {
  %result = call i64 @llvm.nvvm.createpolicy.fractional(float %fraction, i1 true, i32 1, i32 0)
  ret i64 %result
}

; SM90-LABEL: sm_90a_createpolicy_range(
; SM90: createpolicy.range.global.L2::evict_normal.L2::evict_first.b64
define i64 @sm_90a_createpolicy_range(ptr addrspace(1) %base, i32 %primary_size, i32 %total_size) {
  %result = call i64 @llvm.nvvm.createpolicy.range(ptr addrspace(1) %base, i32 %primary_size, i32 %total_size, i32 2, i32 1)
  ret i64 %result
}

; SM90-LABEL: sm_90a_createpolicy_cvt(
; SM90: createpolicy.cvt.L2.b64
define i64 @sm_90a_createpolicy_cvt(i64 %property) {
  %result = call i64 @llvm.nvvm.createpolicy.cvt(i64 %property)
  ret i64 %result
}

; SM100-LABEL: sm_100a_clusterlaunchcontrol_query_cancel_get_first_ctaid(
; SM100: clusterlaunchcontrol.query_cancel.get_first_ctaid.v4.b32.b128
define {i32, i32, i32, i32} @sm_100a_clusterlaunchcontrol_query_cancel_get_first_ctaid(i128 %response) {
  %result = call {i32, i32, i32, i32} @llvm.nvvm.clusterlaunchcontrol.query_cancel.get_first_ctaid.v4(i128 %response)
  ret {i32, i32, i32, i32} %result
}

; SM90-LABEL: sm_90a_cp_async_ca(
; SM90: cp.async.ca.shared.global.L2::cache_hint.L2::64B
define void @sm_90a_cp_async_ca(ptr addrspace(3) %dst, ptr addrspace(1) %src, i1 %ignore_src, i64 %cache_hint) {
  call void @llvm.nvvm.cp.async.ca.shared.global.4.ignore_src(ptr addrspace(3) %dst, ptr addrspace(1) %src, i1 %ignore_src, i64 %cache_hint, i1 true, i32 64)
  ret void
}

; SM90-LABEL: sm_90a_cp_async_cg(
; SM90: cp.async.cg.shared.global.L2::cache_hint.L2::64B
define void @sm_90a_cp_async_cg(ptr addrspace(3) %dst, ptr addrspace(1) %src, i1 %ignore_src, i64 %cache_hint) {
  call void @llvm.nvvm.cp.async.cg.shared.global.16.ignore_src(ptr addrspace(3) %dst, ptr addrspace(1) %src, i1 %ignore_src, i64 %cache_hint, i1 true, i32 64)
  ret void
}

; SM90-LABEL: sm_90a_movmatrix(
; SM90: movmatrix.sync.aligned.m8n8.trans.b16
define i32 @sm_90a_movmatrix(i32 %a) {
  %result = call i32 @llvm.nvvm.movmatrix.sync.aligned.m8n8.trans.b16(i32 %a)
  ret i32 %result
}

; SM90-LABEL: sm_90a_multimem_ld_reduce(
; SM90: multimem.ld_reduce.acquire.gpu.global.min.v2.f16x2
define <2 x i32> @sm_90a_multimem_ld_reduce(ptr addrspace(1) %src) {
  %result = call <2 x i32> @llvm.nvvm.multimem.ld_reduce.f16x2.v2i32(ptr addrspace(1) %src, i32 1, i32 1, i32 2, i32 0)
  ret <2 x i32> %result
}

; SM90-LABEL: sm_90a_multimem_st(
; SM90: multimem.st.release.gpu.global.bf16x2
define void @sm_90a_multimem_st(ptr addrspace(1) %dst, i32 %value) {
  call void @llvm.nvvm.multimem.st.bf16x2.i32(ptr addrspace(1) %dst, i32 %value, i32 2, i32 2)
  ret void
}

; SM90-LABEL: sm_90a_multimem_red(
; SM90: multimem.red.release.cluster.global.add.v2.f32
define void @sm_90a_multimem_red(ptr addrspace(1) %dst, <2 x float> %value) {
  call void @llvm.nvvm.multimem.red.f32.v2f32(ptr addrspace(1) %dst, <2 x float> %value, i32 0, i32 2, i32 1)
  ret void
}

; SM103-LABEL: sm_103a_tcgen05_ld_red(
; SM103: tcgen05.ld.red.sync.aligned.16x32bx2.x2.min.abs.f32
define {<2 x float>, float} @sm_103a_tcgen05_ld_red(ptr addrspace(6) %taddr) {
  %result = call {<2 x float>, float} @llvm.nvvm.tcgen05.ld.red.16x32bx2.x2.f32(ptr addrspace(6) %taddr, i64 2147483647, i32 0, i1 true, i1 false)
  ret {<2 x float>, float} %result
}

; SM100-LABEL: sm_100a_tcgen05_desc(
; SM100: [func_retval0], -9223301530671579072;
define i64 @sm_100a_tcgen05_desc() {
  %result = call i64 @llvm.nvvm.tcgen05.desc(ptr addrspace(3) inttoptr (i32 1024 to ptr addrspace(3)), i32 16, i32 512, i32 64, i32 0, i32 16, i1 false)
  ret i64 %result
}

; SM100-LABEL: sm_100a_tcgen05_desc_advance(
; SM100: [func_retval0], 66;
define i64 @sm_100a_tcgen05_desc_advance() {
  %result = call i64 @llvm.nvvm.tcgen05.desc.advance(i64 64, i32 32)
  ret i64 %result
}

; SM100-LABEL: sm_100a_tcgen05_instr_desc(
; SM100: [func_retval0], 138502144;
define i32 @sm_100a_tcgen05_instr_desc() {
  %result = call i32 @llvm.nvvm.tcgen05.instr_desc(i32 0, i32 0, i32 0, i32 128, i32 256, i32 1, i1 false, i1 true, i1 true, i1 true, i1 false, i32 0, i1 false, i1 true, i32 0)
  ret i32 %result
}

; SM100-LABEL: sm_100a_tcgen05_instr_desc_block_scale(
; SM100: [func_retval0], 1220551808;
define i32 @sm_100a_tcgen05_instr_desc_block_scale() {
  %result = call i32 @llvm.nvvm.tcgen05.instr_desc.mxf4.block_scale(i32 0, i32 7, i32 7, i32 128, i32 256, i32 2, i1 false, i1 false, i1 true, i1 false, i1 false, i32 2, i32 0, i1 false)
  ret i32 %result
}

; SM100-LABEL: sm_100a_tcgen05_mma_block_scale_ss(
; SM100: tcgen05.mma.cta_group::2.kind::mxf4nvf4.block_scale.scale_vec::2X.collector::a::lastuse
define void @sm_100a_tcgen05_mma_block_scale_ss(ptr addrspace(6) %d, i64 %a_desc, i64 %b_desc, i32 %idesc, i1 %enable_d, ptr addrspace(6) %scale_a, ptr addrspace(6) %scale_b) {
  call void @llvm.nvvm.tcgen05.mma.shared.mxf4nvf4.block_scale.scale_vec_2x(ptr addrspace(6) %d, i64 %a_desc, i64 %b_desc, i32 %idesc, i1 %enable_d, ptr addrspace(6) %scale_a, ptr addrspace(6) %scale_b, i32 2, i32 1)
  ret void
}

; SM100-LABEL: sm_100a_tcgen05_mma_block_scale_ts(
; SM100: tcgen05.mma.cta_group::2.kind::mxf4nvf4.block_scale.scale_vec::2X.collector::a::lastuse
define void @sm_100a_tcgen05_mma_block_scale_ts(ptr addrspace(6) %d, ptr addrspace(6) %a, i64 %b_desc, i32 %idesc, i1 %enable_d, ptr addrspace(6) %scale_a, ptr addrspace(6) %scale_b) {
  call void @llvm.nvvm.tcgen05.mma.tensor.mxf4nvf4.block_scale.scale_vec_2x(ptr addrspace(6) %d, ptr addrspace(6) %a, i64 %b_desc, i32 %idesc, i1 %enable_d, ptr addrspace(6) %scale_a, ptr addrspace(6) %scale_b, i32 2, i32 1)
  ret void
}

; SM100-LABEL: sm_100a_tcgen05_mma_sp_block_scale_ss(
; SM100: tcgen05.mma.sp.cta_group::2.kind::mxf4nvf4.block_scale.scale_vec::2X.collector::a::lastuse
define void @sm_100a_tcgen05_mma_sp_block_scale_ss(ptr addrspace(6) %d, i64 %a_desc, i64 %b_desc, i32 %idesc, i1 %enable_d, ptr addrspace(6) %metadata, ptr addrspace(6) %scale_a, ptr addrspace(6) %scale_b) {
  call void @llvm.nvvm.tcgen05.mma.sp.shared.mxf4nvf4.block_scale.scale_vec_2x(ptr addrspace(6) %d, i64 %a_desc, i64 %b_desc, i32 %idesc, i1 %enable_d, ptr addrspace(6) %metadata, ptr addrspace(6) %scale_a, ptr addrspace(6) %scale_b, i32 2, i32 1)
  ret void
}

; SM100-LABEL: sm_100a_tcgen05_mma_sp_block_scale_ts(
; SM100: tcgen05.mma.sp.cta_group::2.kind::mxf4nvf4.block_scale.scale_vec::2X.collector::a::lastuse
define void @sm_100a_tcgen05_mma_sp_block_scale_ts(ptr addrspace(6) %d, ptr addrspace(6) %a, i64 %b_desc, i32 %idesc, i1 %enable_d, ptr addrspace(6) %metadata, ptr addrspace(6) %scale_a, ptr addrspace(6) %scale_b) {
  call void @llvm.nvvm.tcgen05.mma.sp.tensor.mxf4nvf4.block_scale.scale_vec_2x(ptr addrspace(6) %d, ptr addrspace(6) %a, i64 %b_desc, i32 %idesc, i1 %enable_d, ptr addrspace(6) %metadata, ptr addrspace(6) %scale_a, ptr addrspace(6) %scale_b, i32 2, i32 1)
  ret void
}

; SM90-LABEL: sm_90a_tensormap_cp_fenceproxy(
; SM90: tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync.aligned
define void @sm_90a_tensormap_cp_fenceproxy(ptr addrspace(1) %dst, ptr addrspace(3) %src) {
  call void @llvm.nvvm.tensormap.cp_fenceproxy.global.shared.tensormap_generic.release.gpu.sync.aligned(ptr addrspace(1) %dst, ptr addrspace(3) %src, i32 128)
  ret void
}

; SM90-LABEL: sm_90a_red_vec(
; SM90: red.relaxed.cta.global.max.noftz.v2.f16x2
define void @sm_90a_red_vec(ptr addrspace(1) %dst, <2 x i32> %value) {
  call void @llvm.nvvm.red.vec.f16x2.v2i32(ptr addrspace(1) %dst, <2 x i32> %value, i64 zeroinitializer, i32 2, i32 0, i32 0, i1 false)
  ret void
}

; SM90-LABEL: sm_90a_atom_vec(
; SM90: atom.relaxed.cta.global.max.noftz.v2.f16x2
define <2 x i32> @sm_90a_atom_vec(ptr addrspace(1) %dst, <2 x i32> %value) {
  %result = call <2 x i32> @llvm.nvvm.atom.vec.f16x2.v2i32(ptr addrspace(1) %dst, <2 x i32> %value, i64 zeroinitializer, i32 2, i32 0, i32 0, i1 false)
  ret <2 x i32> %result
}

; SM90-LABEL: sm_90a_wgmma_desc(
; SM90: [func_retval0], -9223371899415756736;
define i64 @sm_90a_wgmma_desc() {
  %result = call i64 @llvm.nvvm.wgmma.desc(ptr addrspace(3) inttoptr (i32 1024 to ptr addrspace(3)), i32 16, i32 512, i32 64, i32 0)
  ret i64 %result
}

; SM90-LABEL: sm_90a_wgmma_desc_advance(
; SM90: [func_retval0], 66;
define i64 @sm_90a_wgmma_desc_advance() {
  %result = call i64 @llvm.nvvm.wgmma.desc.advance(i64 64, i32 32)
  ret i64 %result
}

; SM90-LABEL: sm_90a_wgmma_mma_async_ss_f16_f16(
; SM90: wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16
define <4 x float> @sm_90a_wgmma_mma_async_ss_f16_f16(<4 x float> %d, i64 %a_desc, i64 %b_desc, i1 %scale_d) {
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %result = call <4 x float> @llvm.nvvm.wgmma.mma_async.ss.f16.f16.v4f32(<4 x float> %d, i64 %a_desc, i64 %b_desc, i1 %scale_d, i1 true, i1 false, i1 true, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  ret <4 x float> %result
}

; SM90-LABEL: sm_90a_wgmma_mma_async_rs_bf16_bf16(
; SM90: wgmma.mma_async.sync.aligned.m64n8k16.f32.bf16.bf16
define <4 x float> @sm_90a_wgmma_mma_async_rs_bf16_bf16(<4 x float> %d, <4 x i32> %a, i64 %b_desc, i1 %scale_d) {
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %result = call <4 x float> @llvm.nvvm.wgmma.mma_async.rs.bf16.bf16.v4f32(<4 x float> %d, <4 x i32> %a, i64 %b_desc, i1 %scale_d, i1 true, i1 false, i1 true)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  ret <4 x float> %result
}

; SM90-LABEL: sm_90a_wgmma_mma_async_sp_ss_e4m3_e5m2(
; SM90: wgmma.mma_async.sp.sync.aligned.m64n8k64.f32.e4m3.e5m2
define <4 x float> @sm_90a_wgmma_mma_async_sp_ss_e4m3_e5m2(<4 x float> %d, i64 %a_desc, i64 %b_desc, i32 %metadata, i1 %scale_d) {
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %result = call <4 x float> @llvm.nvvm.wgmma.mma_async.sp.ss.e4m3.e5m2.v4f32(<4 x float> %d, i64 %a_desc, i64 %b_desc, i32 %metadata, i32 0, i1 %scale_d, i1 true, i1 false)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  ret <4 x float> %result
}

; SM90-LABEL: sm_90a_wgmma_mma_async_sp_rs_s8_u8(
; SM90: wgmma.mma_async.sp.sync.aligned.m64n8k64.satfinite.s32.s8.u8
define <4 x i32> @sm_90a_wgmma_mma_async_sp_rs_s8_u8(<4 x i32> %d, <4 x i32> %a, i64 %b_desc, i32 %metadata, i1 %scale_d) {
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %result = call <4 x i32> @llvm.nvvm.wgmma.mma_async.sp.rs.s8.u8.v4i32(<4 x i32> %d, <4 x i32> %a, i64 %b_desc, i32 %metadata, i32 0, i1 %scale_d, i1 true)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  ret <4 x i32> %result
}

; SM90-LABEL: sm_90a_wgmma_mma_async_ss_b1_b1(
; SM90: wgmma.mma_async.sync.aligned.m64n8k256.s32.b1.b1.and.popc
define <4 x i32> @sm_90a_wgmma_mma_async_ss_b1_b1(<4 x i32> %d, i64 %a_desc, i64 %b_desc, i1 %scale_d) {
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %result = call <4 x i32> @llvm.nvvm.wgmma.mma_async.ss.b1.b1.v4i32(<4 x i32> %d, i64 %a_desc, i64 %b_desc, i1 %scale_d)
  call void @llvm.nvvm.wgmma.commit_group.sync.aligned()
  call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
  ret <4 x i32> %result
}

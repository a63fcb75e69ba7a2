// RUN: %clang_cc1 -triple nvptx64 -std=c23 -fsyntax-only -verify %s

void mbarriers(unsigned long *mbar, int n, const char *scope) {
  __nvvm_mbarrier_init_cta(mbar, 0xfffff);
  // expected-error@+1 {{'count'}}
  __nvvm_mbarrier_init_cta(mbar, 0);
  // expected-error@+1 {{'count'}}
  __nvvm_mbarrier_init_cta(mbar, 0x100000);
  // expected-error@+1 {{'mbar'}}
  __nvvm_mbarrier_init_cta(*mbar, n);
  // expected-error@+1 {{'count'}}
  __nvvm_mbarrier_arrive_cta(mbar, 0);
  // expected-error@+1 {{'count'}}
  __nvvm_mbarrier_arrive_cta(mbar, "relaxed");
  // expected-error@+1 {{'sem'}}
  __nvvm_mbarrier_arrive_cta(mbar, n, "acquire");
  // expected-error@+1 {{'scope'}}
  __nvvm_mbarrier_arrive_cluster(mbar, n, "release", "gpu");
  // expected-error@+1 {{'scope'}}
  __nvvm_mbarrier_expect_tx_cta(mbar, n, scope);
  // expected-error@+1 {{'bytes'}}
  __nvvm_mbarrier_arrive_expect_tx_cta(mbar, 0x100000);
  // expected-error@+1 {{'parity'}}
  __nvvm_mbarrier_try_wait_parity(mbar, 2);
  // expected-error@+1 {{'sem'}}
  __nvvm_mbarrier_try_wait_parity(mbar, n, "release");
  // expected-error@+2 {{too many arguments}}
  // expected-note@+1 {{(mbar, parity, [sem], [scope])}}
  __nvvm_mbarrier_test_wait_parity(mbar, n, "acquire", "cta", 100);
  // Another CTA's mbarrier gives no state.
  // expected-error@+1 {{incompatible type 'void'}}
  n = __nvvm_mbarrier_arrive_cluster(mbar);
}

void fences(void *map) {
  // expected-error@+1 {{'space'}}
  __nvvm_fence_proxy_async("shared");
  // expected-error@+2 {{too few arguments}}
  // expected-note@+1 {{(map, scope)}}
  __nvvm_fence_proxy_tensormap_acquire(map);
  // expected-error@+1 {{'sem'}}
  __nvvm_fence_sync_restrict("acq_rel");
}

void barriers(int n) {
  __nvvm_bar_cta_sync(n, n);
  // expected-error@+1 {{'id'}}
  __nvvm_bar_cta_sync(16);
  // expected-error@+1 {{'threads'}}
  __nvvm_bar_cta_sync(1, 48);
  // expected-error@+1 {{'threads'}}
  __nvvm_bar_cta_arrive(1, 0);
}

void warps(int n) {
  // expected-error@+1 {{'count'}}
  __nvvm_setmaxnreg_inc(n);
  // expected-error@+1 {{'count'}}
  __nvvm_setmaxnreg_inc(100);
  // expected-error@+1 {{'count'}}
  __nvvm_setmaxnreg_dec(16);
  // expected-error@+1 {{'leader'}}
  __nvvm_elect_sync(~0u, n + 1);
  // expected-error@+1 {{'in_range'}}
  __nvvm_shfl_sync_up_i32p(~0u, n, 1, 0, true);
}

void clusters(unsigned __int128 *response, unsigned long *mbar) {
  int three[3];
  // expected-error@+1 {{'multicast'}}
  __nvvm_clusterlaunchcontrol_try_cancel(response, mbar, *mbar);
  // expected-error@+1 {{'response'}}
  __nvvm_clusterlaunchcontrol_query_cancel_is_canceled(response);
  // expected-error@+1 {{'ctaid'}}
  __nvvm_clusterlaunchcontrol_query_cancel_get_first_ctaid(three, *response);
}

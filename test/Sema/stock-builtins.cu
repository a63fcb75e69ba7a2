// clang's older builtins are checked against the description too.
// RUN: %clang_cc1 -triple nvptx64 -fcuda-is-device -fsyntax-only -verify %s
// RUN: %clang_cc1 -triple x86_64 -aux-triple nvptx64 -fsyntax-only -verify %s

#define SHARED __attribute__((address_space(3)))
#define GLOBAL __attribute__((address_space(1)))

__attribute__((device)) void constants(__INT64_TYPE__ *Bar, SHARED void *Dst,
                                       GLOBAL void *Src, double Size) {
  __nvvm_bar_sync(15);
  // expected-error@+1 {{argument 'id' of '__nvvm_bar_sync' must be from 0 to 15, but is 16}}
  __nvvm_bar_sync(16);
  // expected-error@+1 {{'threads' of '__nvvm_barrier_sync_cnt' must be a multiple of 32}}
  __nvvm_barrier_sync_cnt(1, 48);
  // expected-error@+1 {{'count' of '__nvvm_mbarrier_init' must be from 1 to 1048575, but is 0}}
  __nvvm_mbarrier_init(Bar, 0);
  // expected-error@+1 {{'pending' of '__nvvm_cp_async_wait_group' must be from 0}}
  __nvvm_cp_async_wait_group(-1);
  // expected-error@+1 {{'src_size' of '__nvvm_cp_async_ca_shared_global_4' must be from 0 to 4, but is 8}}
  __nvvm_cp_async_ca_shared_global_4(Dst, Src, 8);
  // expected-error@+1 {{must be an integer, but has type 'double'}}
  __nvvm_cp_async_ca_shared_global_4(Dst, Src, Size);
}

template <int Id> __attribute__((device)) void sync() {
  __nvvm_barrier_sync(Id); // expected-error {{but is 16}}
}
__attribute__((device)) void instantiate() {
  sync<1>();
  sync<16>(); // expected-note {{in instantiation}}
}

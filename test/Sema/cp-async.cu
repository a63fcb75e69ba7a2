// RUN: %clang_cc1 -triple nvptx64-nvidia-cuda -fcuda-is-device -fsyntax-only \
// RUN:   -verify %s

// clang-format off
#define DEVICE __attribute__((device))

DEVICE void copies(void *dst, const void *src, int n) {
  // expected-error-re@+1 {{argument 'size' {{.*}} 16, but is 8}}
  __nvvm_cp_async_cg(dst, src, 8);
  // expected-error-re@+1 {{argument 'src_size' {{.*}} 0 to 4{{.*}} but is 8}}
  __nvvm_cp_async_ca(dst, src, 4, 8);
  // expected-error-re@+1 {{argument 'prefetch_size' {{.*}} 0, 64, 128 or 256}}
  __nvvm_cp_async_ca(dst, src, 4, nullptr, nullptr, 32);
  // expected-error-re@+1 {{argument 'ignore_src' {{.*}} cannot be given}}
  __nvvm_cp_async_ca(dst, src, 4, n, nullptr, nullptr, true);
  // expected-error-re@+1 {{argument 'secondary' {{.*}} but is "evict_last"}}
  __nvvm_createpolicy_fractional("evict_first", 0.5f, "evict_last");
}

template <class T> DEVICE void copy(T *dst, const T *src) {
  // expected-error-re@+1 {{argument 'size' {{.*}} 4, 8 or 16, but is 2}}
  __nvvm_cp_async_ca(dst, src, sizeof(T));
}

DEVICE void instantiate(int *word, short *half) {
  copy(word, word);
  copy(half, half); // expected-note {{in instantiation}}
}

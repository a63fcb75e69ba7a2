// What shows only after inlining is a warning at the line of the call.
// RUN: %clang_cc1 -triple nvptx64 -target-cpu sm_90a -target-feature +ptx83 \
// RUN:   -fcuda-is-device -O2 -S -verify -verify-ignore-unexpected=warning \
// RUN:   %s -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: %ptxas-verify -arch=sm_90a < %t.ptx
// RUN: %clang_cc1 -triple nvptx64 -target-cpu sm_90a -target-feature +ptx83 \
// RUN:   -fcuda-is-device -fgpu-rdc -emit-llvm-only -verify=rdc %s

#define SHARED __attribute__((address_space(3)))
#define GLOBAL __attribute__((address_space(1)))

__attribute__((device)) static void start(long long *Bar, int Id, int Count) {
  __nvvm_bar_sync(Id);              // expected-warning {{but is 16}}
  __nvvm_mbarrier_init(Bar, Count); // expected-warning {{but is 0}}
}

__attribute__((global)) void kernel(long long *Bar) {
  start(Bar, 16, 0);
  // rdc-warning@+2 {{ptxas will ignore setmaxnreg in relocatable code}}
  // expected-warning@+1 {{ptxas will ignore setmaxnreg, because kernel}}
  __nvvm_setmaxnreg_dec(48);
}

// A size of any integer type is converted, and a tensor map needs no space.
// CHECK: cp.async.ca.shared.global {{.*}}, 16, %r
// CHECK: tensormap.replace.tile.rank.b1024.b32
__attribute__((device)) void converted(SHARED void *Dst, GLOBAL void *Src,
                                       long Size, void *Map) {
  __nvvm_cp_async_ca_shared_global_16(Dst, Src, Size);
  __nvvm_tensormap_replace_rank(Map, 1);
}

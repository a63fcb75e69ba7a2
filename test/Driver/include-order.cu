// Another toolkit's headers in /usr/local/include do not hide the chosen one's,
// on the device or on the host.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -### -c %s 2>&1 | FileCheck %s
// RUN: %cuda --cuda-host-only --cuda-gpu-arch=sm_90a -### -c %s 2>&1 \
// RUN:   | FileCheck %s

// CHECK: "-cc1"
// CHECK-NOT: "/usr/local/include"
// CHECK-SAME: "-internal-isystem" "{{[^"]*}}/lib/clang/22/include"
// CHECK-NOT: "/usr/local/include"
// CHECK-SAME: "-internal-isystem" "{{[^"]*}}/include/cccl"
// CHECK-SAME: "-internal-isystem" "/usr/local/include"

// Another toolkit's headers in /usr/local/include do not hide the chosen one's.
//
// RUN: %cuda --cuda-gpu-arch=sm_90a -### -c %s 2>&1 | FileCheck %s

// CHECK: "-internal-isystem" "{{[^"]*}}/lib/clang/22/include"
// CHECK-SAME: "-internal-isystem" "{{[^"]*}}/include/cccl"
// CHECK-SAME: "-internal-isystem" "/usr/local/include"

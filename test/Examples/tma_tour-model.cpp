// The whole tour of TMA, on the model of a GPU.
//
// DEFINE: %{run} = %S/Inputs/model/run.sh %cuda_root %s %t
// RUN: %{run} | FileCheck %s
// CHECK: : correct
//
// The reductions overtake the store.
// RUN: not %{run} 's/wait_group(0)/wait_group_read(0)/' \
// RUN:   | FileCheck %s --check-prefix=ORDER
// ORDER: element 0 is {{.*}}, but should be

#include "Inputs/model/gpu.h"

#define __CUDA_ARCH__ 900
#include <tma_tour.cu>

// A model of a GPU on the host, for an example's source to follow. It has the
// builtins that the examples need, as the PTX ISA defines them, and makes
// asynchronous work as unkind as it may be. docs/hardware.md says what it finds.
//
// After this file, a test defines its target's macros and includes the example.

#ifndef NVPTX_ASYNC_TEST_MODEL_GPU_H
#define NVPTX_ASYNC_TEST_MODEL_GPU_H

#include "cp-async.h"
#include "launch.h"
#include "mma-sync.h"
#include "tcgen05.h"
#include "tma.h"
#include "wgmma.h"

#define __NVPTX__

#endif

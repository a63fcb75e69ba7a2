// The checks of effects notice an intrinsic that is weaker than its
// description. Each form here claims more than LLVM grants.

// RUN: %stock/llvm-tblgen --dump-json -I %root/llvm/include %s -o %t.json
// RUN: not %python -m check_effects %t.json 2>&1 | FileCheck %s --check-prefix=IR
// RUN: not %python -m check_machine_flags %t.json \
// RUN:   %build/generated/llvm/lib/Target/NVPTX/NVPTXGenInstrInfo.inc 2>&1 \
// RUN:   | FileCheck %s --check-prefix=MIR

include "llvm/IR/NVVMAsync/Schema.td"

class Claim<string intrinsic, NVMemory memory, string access, bit convergent>
    : NVUpstreamForm<
          NVOperation<intrinsic, "", memory = memory, convergent = convergent>,
          intrinsic, [], [NVPointer<"p", NVGeneric, access, "">], "op [$p]",
          [NVNeeds<80, 90>]>;

// IR-DAG: prefetch.L1: does not write p
// IR-DAG: prefetch.L1: with p, opt leaves ['store', 'call'], not
def : Claim<"prefetch.L1", NVOperandMemory, "w", false>;

// IR-DAG: prefetch.L2: is not convergent
// IR-DAG: prefetch.L2: is nosync
// IR-DAG: prefetch.L2: does not touch all memory
// MIR-DAG: prefetch.L2: lacks Convergent, UnmodeledSideEffects
def : Claim<"prefetch.L2", NVAnyMemory, "r", true>;

// IR-DAG: mbarrier.inval: does not read p
// MIR-DAG: mbarrier.inval: lacks MayLoad
def : Claim<"mbarrier.inval", NVOperandMemory, "rw", false>;

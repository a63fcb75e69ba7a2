// The sweep notices when the compiler and a description disagree. Each form
// here misdescribes its intrinsic.

// RUN: %stock/llvm-tblgen --dump-json -I %root/llvm/include %s -o %t.json
// RUN: not %python -m check_sweep %t.json ir %t 2>&1 | FileCheck %s

include "llvm/IR/NVVMAsync/Schema.td"

class Wrong<string intrinsic, list<NVOperand> results, list<NVOperand> inputs,
            string syntax>
    : NVUpstreamForm<NVOperation<intrinsic, "">, intrinsic, results, inputs,
                     syntax, [NVNeeds<80, 90>]>;
class Word<string name> : NVReg<name, NVI32, "">;

// CHECK-DAG: (llvm.nvvm.barrier.cta.sync.count): %r{{[0-9]+}} does not hold threads[0]
def : Wrong<"barrier.cta.sync.count", [], [Word<"id">, Word<"threads">],
            "barrier.sync $threads, $id">;

// CHECK-DAG: (llvm.nvvm.ldmatrix.{{.*}}): the results are not stored in their places
def : Wrong<"ldmatrix.sync.aligned.m8n8.x2.b16", [Word<"x">, Word<"y">],
            [NVPointer<"p", NVShared, "r", "", overloaded = true>],
            "ldmatrix.sync.aligned.m8n8.x2.shared.b16 {$y, $x}, [$p]">;

// CHECK-DAG: (llvm.nvvm.wgmma.fence.sync.aligned): unexpected instruction: wgmma.fence
def : Wrong<"wgmma.fence.sync.aligned", [], [], "fence.sc.cluster"> {
  let Needs = [NVNeeds<80, targets = NVHopper>];
}

// CHECK-DAG: (llvm.nvvm.cp.async.wait.group): found cp.async.wait_group 1, not cp.async.wait_group 2
def : Wrong<"cp.async.wait.group", [], [NVImm<"n", NVI32, NVRange<1, 1>, "">],
            "cp.async.wait_group 2">;

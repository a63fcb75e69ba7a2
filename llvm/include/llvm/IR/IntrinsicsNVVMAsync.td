//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Makes an intrinsic of each new form in the description of the asynchronous
// instructions.
//
//===----------------------------------------------------------------------===//

include "llvm/IR/NVVMAsync/Description.td"

class NVVMAsyncIntrinsic;

// One entry for each IR value that `operands` stand for.
class NVVMAsyncValues<list<NVOperand> operands> {
  list<NVOperand> ret = !listflatten(!foreach(o, operands,
      !listsplat(o, !cond(!eq(o.Kind, "Implied") : 0,
                          !eq(o.Kind, "List") : !foldl(0, o.Cases, n, c, c.Value),
                          true : 1))));
}

class NVVMAsyncType<NVOperand o> {
  defvar length = !if(!eq(o.Kind, "Vector"), !foldl(1, o.Cases, n, c, c.Value), 1);
  defvar element = !cond(!eq(o.Type.IR, "half") : "f16",
                         !eq(o.Type.IR, "bfloat") : "bf16",
                         !eq(o.Type.IR, "float") : "f32",
                         !eq(o.Type.IR, "double") : "f64", true : o.Type.IR);
  LLVMType ret = !if(o.Overloaded, llvm_any_ty,
                     !if(!eq(length, 1), !cast<LLVMType>("llvm_" # o.Type.IR # "_ty"),
                         LLVMType<!cast<ValueType>("v" # length # element)>));
}

class NVVMAsyncArgProperties<NVOperand o, int i, NVMemory memory> {
  list<IntrinsicProperty> ret = !cond(
      !or(!eq(o.Kind, "Immediate"), !eq(o.Kind, "Presence")) :
          [ImmArg<ArgIndex<i>>]<IntrinsicProperty>,
      !ne(memory, NVOperandMemory) : []<IntrinsicProperty>,
      !and(o.Reads, o.Writes) : [NoCapture<ArgIndex<i>>]<IntrinsicProperty>,
      o.Reads : [NoCapture<ArgIndex<i>>, ReadOnly<ArgIndex<i>>],
      o.Writes : [NoCapture<ArgIndex<i>>, WriteOnly<ArgIndex<i>>],
      true : []<IntrinsicProperty>);
}

// Only what is pure is nosync: the rest may signal or wait for other threads.
class NVVMAsyncProperties<NVForm form, list<NVOperand> args> {
  list<IntrinsicProperty> ret = !listconcat(
      [IntrNoCallback, IntrNoFree, IntrWillReturn],
      !if(form.Convergent, [IntrConvergent], []<IntrinsicProperty>),
      !cond(!eq(form.Memory, NVPure) :
                [IntrNoMem, IntrNoSync] #
                    !if(form.Convergent, []<IntrinsicProperty>, [IntrSpeculatable]),
            !eq(form.Memory, NVHiddenState) : [IntrInaccessibleMemOnly],
            !eq(form.Memory, NVOperandMemory) : [IntrArgMemOnly],
            true : []<IntrinsicProperty>),
      !listflatten(!foreach(i, !range(args),
                            NVVMAsyncArgProperties<args[i], i, form.Memory>.ret)));
}

let TargetPrefix = "nvvm" in {
  foreach form = !filter(f, !instances<NVForm>(), !not(f.Upstream)) in {
    defvar args = NVVMAsyncValues<form.Inputs>.ret;
    if !not(!exists<NVVMAsyncIntrinsic>("int_nvvm_" # form.Symbol)) then
      def int_nvvm_ # form.Symbol : NVVMAsyncIntrinsic, Intrinsic<
          !foreach(o, NVVMAsyncValues<form.Results>.ret, NVVMAsyncType<o>.ret),
          !foreach(o, args,
                   !if(!or(!not(!empty(o.SameTypeAs)),
                           !not(!empty(!filter(r, form.Results, !eq(r, o))))),
                       LLVMMatchType<0>, NVVMAsyncType<o>.ret)),
          NVVMAsyncProperties<form, args>.ret,
          !if(!lt(!find(form.Intrinsic, "_"), 0), "", form.Intrinsic)>;
  }

  // The rest are internal to the back end, which refuses them in its input.

  // Any instruction of ours, with the operands of its machine instruction.
  def int_nvvm_internal_async
      : Intrinsic<[llvm_any_ty], [llvm_vararg_ty], [IntrConvergent]>;

  // Moves from and to a numbered register that a wgmma keeps in flight.
  def int_nvvm_internal_pinned_read
      : DefaultAttrsIntrinsic<[llvm_any_ty], [llvm_i32_ty],
                              [IntrInaccessibleMemOnly, IntrReadMem,
                               ImmArg<ArgIndex<0>>]>;
  def int_nvvm_internal_pinned_write
      : DefaultAttrsIntrinsic<[], [llvm_i32_ty, llvm_i32_ty],
                              [IntrInaccessibleMemOnly, ImmArg<ArgIndex<0>>]>;
}

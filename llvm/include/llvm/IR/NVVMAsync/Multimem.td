//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// multimem.ld_reduce, multimem.st and multimem.red: one access that reaches a
// location on each of several GPUs. Those locations have addresses of their
// own too, so the pointer does not bound what is read or written.
//
//===----------------------------------------------------------------------===//

def NVMultimemLoad
    : NVOperation<"multimem_ld_reduce",
                  "Loads every location of a multimem address, and reduces "
                  "them to one value.",
                  ["d", "src", "op", "type"], ["sem", "scope", "acc"],
                  convergent = false>;
def NVMultimemStore
    : NVOperation<"multimem_st",
                  "Stores to every location of a multimem address.",
                  ["dst", "value", "type"], ["sem", "scope"],
                  convergent = false>;
def NVMultimemReduce
    : NVOperation<"multimem_red",
                  "Reduces a value into every location of a multimem address.",
                  ["dst", "value", "op", "type"], ["sem", "scope"],
                  convergent = false>;

// What each instruction does with some types.
//  load, reduce: the operators of ld_reduce and red, if they take the types.
//  acc:          the wider type in which ld_reduce can add.
class NVMultimemKind<list<NVAtomicType> types, list<string> load,
                     list<string> reduce = load, bit store = true,
                     string acc = "", NVNeeds needs = NVNeeds<81, 90>> {
  list<NVAtomicType> Types = types;
  list<string> Load = load;
  list<string> Reduce = reduce;
  bit Store = store;
  string Acc = acc;
  NVNeeds Needs = needs;
}

// Integers are stored as b32 and b64.
defvar NVMultimemKinds = [
  NVMultimemKind<[NVAtomicB32, NVAtomicB64], NVAtomicLogic>,
  NVMultimemKind<[NVAtomicU32, NVAtomicU64, NVAtomicS32], NVAtomicArithmetic,
                 store = false>,
  NVMultimemKind<[NVAtomicS64], ["min", "max"], store = false>,
  NVMultimemKind<[NVAtomicF32, NVAtomicF64], ["add"]>,
  NVMultimemKind<NVAtomic16BitFloats, NVAtomicArithmetic, ["add"], acc = "f32">,
  NVMultimemKind<NVAtomic8BitFloats, NVAtomicArithmetic, [], acc = "f16",
                 needs = NVNeeds<86, targets = NVFamily100 # NVFamily110 #
                                               ["sm_120a", "sm_121a"]>>
];

// A load or store is weak by default, and then has no scope.
def NVMultimemScope
    : NVAtomicScope<NVScopes # [NVCase<4, "", "none">], "none">;
defvar NVMultimemScopeRules = [
  NVRefuse<[NVIs<"sem", keywords = ["weak"]>,
            NVIs<"scope", !foreach(c, NVScopes, c.Value)>],
           "a weak multimem access has no 'scope'; give 'sem' another order">,
  NVRefuse<[NVIs<"sem", keywords = ["relaxed", "acquire", "release"]>,
            NVIs<"scope", keywords = ["none"]>],
           "a multimem access that is not weak needs a 'scope': cta, cluster, "
           "gpu or sys">
];

class NVMultimemAcc<string type>
    : NVChoice<"acc", [NVCase<0, "", "none">, NVCase<1, ".acc::" # type, type>],
               "A wider type in which to add.", default = 0>;
def NVMultimemAccRule
    : NVRefuse<[NVIs<"acc", [1]>, NVIs<"op", keywords = ["min", "max"]>],
               "multimem.ld_reduce takes an 'acc' only when 'op' is add">;

foreach kind = NVMultimemKinds in
foreach type = kind.Types in
foreach lengths = NVAtomicShapes<type>.All in {
  defvar overloaded = !gt(!size(type.Lengths), 1);
  defvar d =
      NVAtomicData<"d", type.Element, lengths, "The result.", overloaded>;
  defvar value =
      NVAtomicData<"value", type.Element, lengths, "The data.", overloaded>;
  defvar doc = "A multimem address";
  defvar acc = !not(!empty(kind.Acc));

  def : NVForm<
      NVMultimemLoad, "multimem.ld_reduce." # type.Name, [d.Operand],
      [NVAtomicAddress<"src", NVGlobal, "r", d, doc>, type.Keyword,
       NVAtomicOperator<kind.Load>,
       NVAtomicOrder<["weak", "relaxed", "acquire"]>, NVMultimemScope] #
          !if(acc, [NVMultimemAcc<kind.Acc>]<NVOperand>, []<NVOperand>),
      "multimem.ld_reduce<sem><scope>.global<op>" # !if(acc, "<acc>", "") #
          d.Length # "<type> " # d.Registers # ", [$src]",
      [kind.Needs] #
          !if(acc, [NVNeeds<82, when = [NVIs<"acc", [1]>]>], []<NVNeeds>),
      NVMultimemScopeRules # !if(acc, [NVMultimemAccRule], []<NVRefuse>)>;

  defvar tail = value.Length # "<type> [$dst], " # value.Registers;
  if kind.Store then
    def : NVForm<
        NVMultimemStore, "multimem.st." # type.Name, [],
        [NVAtomicAddress<"dst", NVGlobal, "w", value, doc>, value.Operand,
         type.Keyword, NVAtomicOrder<["weak", "relaxed", "release"]>,
         NVMultimemScope],
        "multimem.st<sem><scope>.global" # tail, [kind.Needs],
        NVMultimemScopeRules>;

  if !not(!empty(kind.Reduce)) then
    def : NVForm<
        NVMultimemReduce, "multimem.red." # type.Name, [],
        [NVAtomicAddress<"dst", NVGlobal, "rw", value, doc>, value.Operand,
         type.Keyword, NVAtomicOperator<kind.Reduce>,
         NVAtomicOrder<["relaxed", "release"]>,
         NVAtomicScope<NVScopes, "sys">],
        "multimem.red<sem><scope>.global<op>" # tail, [kind.Needs]>;
}

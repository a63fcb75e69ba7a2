//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// mbarrier: barriers in shared memory that count arrivals and bytes.
//
// A builtin that ends in _cta takes an mbarrier of the caller's own CTA; one
// that ends in _cluster takes that of any CTA of the cluster, from mapa.
//
//===----------------------------------------------------------------------===//

// Each thread acts by itself, so none of these is convergent.
class NVMbarrierOperation<string name, string summary, list<string> required,
                          list<string> optional = [],
                          NVEffect effect = NVNoEffect,
                          NVMemory memory = NVAnyMemory, bit stock = false>
    : NVOperation<"mbarrier_" # name, summary, required, optional, effect,
                  memory, convergent = false, stock_builtin = stock>;

// Where an mbarrier lies, as builtins, intrinsics and PTX spell it.
class NVMbarrierSpace<string name, string ptx, NVType type, string doc> {
  string Name = name;
  string PTX = ptx;
  NVType Type = type;
  string Doc = doc;
}
def NVMbarrierLocal
    : NVMbarrierSpace<"cta", ".shared", NVShared, "an mbarrier of this CTA">;
def NVMbarrierRemote
    : NVMbarrierSpace<"cluster", ".shared::cluster", NVCluster,
                      "an mbarrier of any CTA of the cluster">;
def NVMbarrierGeneric
    : NVMbarrierSpace<"", "", NVGeneric, "an mbarrier at a generic address">;

// A wait counts as a write: its answer changes from one poll to the next.
class NVMbarrierIn<NVMbarrierSpace space, string access = "rw">
    : NVPointer<"mbar", space.Type, access, "The mbarrier.", align = 8>;

// An mbarrier holds each of its counts in 20 bits.
defvar NVMbarrierMaxCount = 0xfffff;

class NVMbarrierCount<string doc, int default = -1>
    : NVReg<"count", NVI32, doc, NVRange<1, NVMbarrierMaxCount>, default>;
def NVMbarrierBytes : NVReg<"bytes", NVI32, "The number of bytes.",
                            NVRange<0, NVMbarrierMaxCount>>;
def NVMbarrierExpects : NVEffect<"Expect", "Mbarrier">;
def NVMbarrierState
    : NVReg<"state", NVI64, "The state of the mbarrier before an arrival.">;
def NVMbarrierParity
    : NVReg<"parity", NVI32, "The parity of the phase to wait for.",
            NVRange<0, 1>>;
def NVMbarrierTimeLimit
    : NVReg<"time_limit", NVI32,
            "How long the thread may be suspended, in nanoseconds.">;
def NVMbarrierDone : NVReg<"done", NVPred, "Whether the phase is complete.">;

class NVMbarrierScope<string scope>
    : NVImplied<"scope", NVCase<!ne(scope, "cta"), "", scope>,
                "The threads that the operation synchronizes with.",
                default = 0>;

// The semantics and scope of an arrival or wait. `strong` is the default
// semantics, and `ptx` the version that the instruction needs without either.
class NVMbarrierOrder<string strong, bit relaxed, string scope, int ptx> {
  defvar semantics = !if(relaxed, "relaxed", strong);
  bit IsDefault = !and(!not(relaxed), !eq(scope, "cta"));
  list<NVOperand> Operands = [
    NVImplied<"sem", NVCase<relaxed, "", semantics>,
              "Whether the operation orders the thread's other accesses.",
              default = 0>,
    NVMbarrierScope<scope>
  ];
  string Intrinsic = !if(relaxed, ".relaxed", "") # ".scope." # scope;
  string Syntax = !if(IsDefault, "", "." # semantics # "." # scope);
  int PTX = !cond(relaxed : 86, IsDefault : ptx, true : 80);
  NVMemory Memory = !if(relaxed, NVOperandMemory, NVAnyMemory);
}

defvar NVMbarrierAmpere = [NVNeeds<70, 80>];

//===----------------------------------------------------------------------===//
// Setting up
//===----------------------------------------------------------------------===//

foreach space = [NVMbarrierLocal, NVMbarrierGeneric] in {
  defvar stock = !eq(space, NVMbarrierGeneric);
  defvar suffix = !if(stock, "", "_cta");

  def : NVUpstreamForm<
      NVMbarrierOperation<"init" # suffix, "Initializes " # space.Doc # ".",
                          ["mbar", "count"], memory = NVOperandMemory,
                          stock = stock>,
      "mbarrier.init" # space.PTX, [],
      [NVMbarrierIn<space, "w">,
       NVMbarrierCount<"The number of arrivals that complete a phase.">],
      "mbarrier.init" # space.PTX # ".b64 [$mbar], $count", NVMbarrierAmpere>;

  def : NVUpstreamForm<
      NVMbarrierOperation<"inval" # suffix,
                          "Invalidates " # space.Doc #
                              ", so that its memory can be reused.",
                          ["mbar"], memory = NVOperandMemory, stock = stock>,
      "mbarrier.inval" # space.PTX, [], [NVMbarrierIn<space, "w">],
      "mbarrier.inval" # space.PTX # ".b64 [$mbar]", NVMbarrierAmpere>;
}

//===----------------------------------------------------------------------===//
// Counting bytes
//===----------------------------------------------------------------------===//

foreach action = ["expect", "complete"] in
foreach space = [NVMbarrierLocal, NVMbarrierRemote] in
foreach scope = ["cta", "cluster"] in
  def : NVUpstreamForm<
      NVMbarrierOperation<action # "_tx_" # space.Name,
                          !if(!eq(action, "expect"), "Adds to", "Takes from") #
                              " the bytes that " # space.Doc # " waits for.",
                          ["mbar", "bytes"], ["scope"],
                          !if(!eq(action, "expect"), NVMbarrierExpects,
                              NVEffect<"Signal", "Mbarrier">),
                          memory = NVOperandMemory>,
      "mbarrier." # action # ".tx.scope." # scope # ".space." # space.Name, [],
      [NVMbarrierIn<space>, NVMbarrierBytes, NVMbarrierScope<scope>],
      "mbarrier." # action # "_tx.relaxed." # scope # space.PTX #
          ".b64 [$mbar], $bytes",
      [NVNeeds<80, 90>]>;

//===----------------------------------------------------------------------===//
// Arriving
//===----------------------------------------------------------------------===//

class NVMbarrierArrival<string arrive, NVMbarrierSpace space, string more> {
  string Summary = "Arrives on " # space.Doc # more #
                   !if(!eq(arrive, "arrive"), ".",
                       ", and takes no part in its later phases.");
}

class NVMbarrierArrive<string arrive, NVMbarrierSpace space>
    : NVMbarrierOperation<arrive # "_" # space.Name,
                          NVMbarrierArrival<arrive, space, "">.Summary,
                          ["mbar"], ["count", "sem", "scope"], NVSignalsThreads>;

// The forms of sm_80 come first, so that a plain arrival runs there too.
foreach arrive = ["arrive", "arrive_drop"] in
foreach space = [NVMbarrierLocal, NVMbarrierGeneric] in {
  defvar stock = !eq(space, NVMbarrierGeneric);
  defvar intrinsic = "mbarrier." # !subst("_", ".", arrive);

  def : NVUpstreamForm<
      !if(stock,
          NVMbarrierOperation<arrive,
                              NVMbarrierArrival<arrive, space, "">.Summary,
                              ["mbar"], effect = NVSignalsThreads,
                              stock = true>,
          NVMbarrierArrive<arrive, space>),
      intrinsic # space.PTX, [NVMbarrierState],
      !listconcat([NVMbarrierIn<space>]<NVOperand>,
                  !if(stock, []<NVOperand>,
                      NVMbarrierOrder<"release", false, "cta", 70>.Operands)),
      "mbarrier." # arrive # space.PTX # ".b64 $state, [$mbar]",
      NVMbarrierAmpere>;

  def : NVUpstreamForm<
      NVMbarrierOperation<
          arrive # "_noComplete" # !if(stock, "", "_cta"),
          NVMbarrierArrival<arrive, space,
                            ", which must not complete the phase">.Summary,
          ["mbar", "count"], stock = stock>,
      intrinsic # ".noComplete" # space.PTX, [NVMbarrierState],
      [NVMbarrierIn<space>, NVMbarrierCount<"The number of arrivals.">],
      "mbarrier." # arrive # ".noComplete" # space.PTX #
          ".b64 $state, [$mbar], $count",
      NVMbarrierAmpere>;
}

// The state of another CTA's mbarrier cannot be read.
class NVMbarrierArriveForm<NVOperation operation, string mnemonic,
                           NVMbarrierSpace space, NVOperand amount,
                           NVMbarrierOrder order>
    : NVUpstreamForm<
          operation,
          "mbarrier." # !subst("_", ".", mnemonic) # order.Intrinsic #
              ".space." # space.Name,
          !if(!eq(space, NVMbarrierLocal), [NVMbarrierState], []<NVOperand>),
          !listconcat([NVMbarrierIn<space>, amount], order.Operands),
          "mbarrier." # mnemonic # order.Syntax # space.PTX # ".b64 " #
              !if(!eq(space, NVMbarrierLocal), "$state", "_") #
              ", [$mbar], $" # amount.Name,
          [NVNeeds<order.PTX, 90>]> {
  let Memory = order.Memory;
}

foreach arrive = ["arrive", "arrive_drop"] in
foreach space = [NVMbarrierLocal, NVMbarrierRemote] in
foreach relaxed = [false, true] in
foreach scope = ["cta", "cluster"] in {
  def : NVMbarrierArriveForm<
      NVMbarrierArrive<arrive, space>, arrive, space,
      NVMbarrierCount<"The number of arrivals.", default = 1>,
      NVMbarrierOrder<"release", relaxed, scope,
                      !if(!eq(space, NVMbarrierLocal), 78, 80)>>;

  def : NVMbarrierArriveForm<
      NVMbarrierOperation<
          arrive # "_expect_tx_" # space.Name,
          NVMbarrierArrival<arrive, space,
                            " after adding to the bytes that it waits for">
              .Summary,
          ["mbar", "bytes"], ["sem", "scope"], NVMbarrierExpects>,
      arrive # ".expect_tx", space, NVMbarrierBytes,
      NVMbarrierOrder<"release", relaxed, scope, 80>>;
}

def : NVUpstreamForm<
    NVMbarrierOperation<"pending_count",
                        "The arrivals that were pending in a state from a "
                        "noComplete arrival.",
                        ["state"], memory = NVPure, stock = true>,
    "mbarrier.pending.count", [NVReg<"count", NVI32, "The pending arrivals.">],
    [NVMbarrierState], "mbarrier.pending_count.b64 $count, $state",
    NVMbarrierAmpere>;

//===----------------------------------------------------------------------===//
// Waiting
//===----------------------------------------------------------------------===//

defvar NVMbarrierWait = NVEffect<"Wait", "Mbarrier">;

foreach wait = ["test", "try"] in
foreach phase = [NVMbarrierState, NVMbarrierParity] in {
  defvar suspends = !eq(wait, "try");
  defvar parity = !if(!eq(phase, NVMbarrierParity), ".parity", "");
  defvar ptx = !cond(suspends : 78, !empty(parity) : 70, true : 71);

  // __nvvm_mbarrier_test_wait is clang's, for a generic address.
  defvar operation = NVMbarrierOperation<
      wait # "_wait" #
          !cond(!not(!empty(parity)) : "_parity", suspends : "", true : "_cta"),
      "Tells whether the phase " #
          !if(!empty(parity), "of an arrival", "with a given parity") #
          " is complete" #
          !if(suspends, ", and may suspend the thread for a while first.",
              ", without blocking."),
      ["mbar", phase.Name],
      ["sem", "scope"] # !if(suspends, ["time_limit"], []<string>),
      NVMbarrierWait>;

  foreach timed = !if(suspends, [false, true], [false]) in
  foreach relaxed = [false, true] in
  foreach scope = ["cta", "cluster"] in {
    defvar order = NVMbarrierOrder<"acquire", relaxed, scope, ptx>;
    defvar sm = !if(!and(order.IsDefault, !not(suspends)), 80, 90);
    let Memory = order.Memory in
    def : NVUpstreamForm<
        operation,
        "mbarrier." # wait # ".wait" # parity # !if(timed, ".tl", "") #
            order.Intrinsic # ".space.cta",
        [NVMbarrierDone],
        !listconcat([NVMbarrier, phase]<NVOperand>,
                    !if(timed, [NVMbarrierTimeLimit], []<NVOperand>),
                    order.Operands),
        "mbarrier." # wait # "_wait" # parity # order.Syntax #
            ".shared.b64 $done, [$mbar], $" # phase.Name #
            !if(timed, ", $time_limit", ""),
        [NVNeeds<order.PTX, sm>]>;
  }
}

foreach space = [NVMbarrierLocal, NVMbarrierGeneric] in
  def : NVUpstreamForm<
      NVMbarrierOperation<"test_wait" # !subst(".", "_", space.PTX),
                          "Tells whether the phase of an arrival on " #
                              space.Doc # " is complete.",
                          ["mbar", "state"], effect = NVMbarrierWait,
                          stock = true>,
      "mbarrier.test.wait" # space.PTX, [NVMbarrierDone],
      [NVMbarrierIn<space>, NVMbarrierState],
      "mbarrier.test_wait" # space.PTX # ".b64 $done, [$mbar], $state",
      NVMbarrierAmpere>;

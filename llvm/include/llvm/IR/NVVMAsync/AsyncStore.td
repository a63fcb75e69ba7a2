//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// st.async and red.async, which return before they have written, and st.bulk.
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// To the shared memory of a cluster, tracked by an mbarrier
//===----------------------------------------------------------------------===//

defvar NVAsyncStoreRemote = "Shared memory in the same CTA as `mbar`";

def NVAsyncStore
    : NVOperation<"st_async",
                  "Starts a store to the shared memory of a CTA of the "
                  "cluster, and counts its bytes on an mbarrier there.",
                  ["dst", "value", "mbar"],
                  effect = NVEffect<"Issue", "Mbarrier">, convergent = false>;

class NVAsyncStoreForm<NVType element, list<int> lengths, int ptx = 81,
                       NVAtomicData value =
                           NVAtomicData<"value", element, lengths, "The data.">>
    : NVForm<NVAsyncStore, "st.async", [],
             [NVAtomicAddress<"dst", NVCluster, "w", value, NVAsyncStoreRemote>,
              value.Operand, NVClusterMbarrier],
             "st.async.shared::cluster.mbarrier::complete_tx::bytes" #
                 value.Length # ".b" # element.Bits # " [$dst], " #
                 value.Registers # ", [$mbar]",
             [NVNeeds<ptx, 90>]>;

// The vectors come first, since an array is also plain data of its whole size.
def : NVAsyncStoreForm<NVB32, [2, 4]>;
def : NVAsyncStoreForm<NVB64, [2]>;
def : NVAsyncStoreForm<NVB32, [1]>;
def : NVAsyncStoreForm<NVB64, [1]>;
def : NVAsyncStoreForm<NVB128, [1], ptx = 92>;

def NVAsyncStoreReduce
    : NVOperation<"red_async",
                  "Starts a reduction into the shared memory of a CTA of the "
                  "cluster, and counts its bytes on an mbarrier there.",
                  ["dst", "value", "mbar", "op", "type"],
                  effect = NVEffect<"Issue", "Mbarrier">, convergent = false>;

class NVAsyncStoreOperand<NVAtomicType type>
    : NVAtomicData<"value", type.Element, [1], "The operand.",
                   overloaded = false>;

class NVAsyncStoreReduceForm<NVAtomicType type, list<string> operators>
    : NVForm<NVAsyncStoreReduce, "red.async." # type.Name, [],
             [NVAtomicAddress<"dst", NVCluster, "rw", NVAsyncStoreOperand<type>,
                              NVAsyncStoreRemote>,
              NVAsyncStoreOperand<type>.Operand, NVClusterMbarrier,
              type.Keyword, NVAtomicOperator<operators>],
             "red.async.relaxed.cluster.shared::cluster"
             ".mbarrier::complete_tx::bytes<op><type> [$dst], $value, [$mbar]",
             [NVNeeds<81, 90>]>;

def : NVAsyncStoreReduceForm<NVAtomicB32, NVAtomicLogic>;
def : NVAsyncStoreReduceForm<NVAtomicU32, NVAtomicArithmetic # ["inc", "dec"]>;
def : NVAsyncStoreReduceForm<NVAtomicS32, NVAtomicArithmetic>;
def : NVAsyncStoreReduceForm<NVAtomicU64, ["add"]>;

//===----------------------------------------------------------------------===//
// To global memory, with release order
//===----------------------------------------------------------------------===//

defvar NVAsyncStoreReleaseNeeds = [NVNeeds<87, 100>];
defvar NVAsyncStoreGlobal = "Global memory";
defvar NVAsyncStoreMmioDoc = "The address is memory-mapped I/O.";
def NVAsyncStoreScope
    : NVAtomicScope<NVAtomicSome<NVScopes, ["gpu", "sys"]>.Cases>;

def NVAsyncStoreRelease
    : NVOperation<"st_async_release",
                  "Starts a store to global memory, with release order.",
                  ["dst", "value", "scope"], ["mmio"], convergent = false>;

// Later versions of LLVM have this operand, for an instruction of PTX 9.3.
def NVAsyncStoreMultimem : NVFlag<"is_multimem", "Must be false.">;
def NVAsyncStoreNoMultimem
    : NVRefuse<[NVIs<"is_multimem", [1]>],
               "'is_multimem' must be false: there is no multimem.st.async "
               "before PTX 9.3">;

foreach element = [NVB8, NVB16, NVB32, NVB64] in
foreach scope = NVAsyncStoreScope.Cases in
foreach mmio = !if(!eq(scope.Keyword, "sys"), [0, 1], [0]) in {
  defvar value = NVAtomicData<"value", element, [1], "The data.">;
  defvar stem = "st.async" # !if(mmio, ".mmio", "");
  def : NVForm<
      NVAsyncStoreRelease, stem # scope.Spelling, [],
      [NVAtomicAddress<"dst", NVGlobal, "w", value, NVAsyncStoreGlobal>,
       value.Operand, NVImplied<"scope", scope, NVAsyncStoreScope.Doc>,
       NVImplied<"mmio", NVCase<mmio>, NVAsyncStoreMmioDoc, 0, NVPred>] #
          !if(mmio, []<NVOperand>, [NVAsyncStoreMultimem]<NVOperand>),
      stem # ".release<scope>.global.b" # element.Bits # " [$dst], $value",
      NVAsyncStoreReleaseNeeds,
      !if(mmio, []<NVRefuse>, [NVAsyncStoreNoMultimem])>;
}

def NVAsyncStoreReduceRelease
    : NVOperation<"red_async_release",
                  "Starts a reduction into global memory, with release order.",
                  ["dst", "value", "op", "type", "scope"], ["mmio"],
                  convergent = false>;

foreach type = [NVAtomicU32, NVAtomicS32, NVAtomicU64, NVAtomicS64] in {
  defvar value = NVAsyncStoreOperand<type>;
  def : NVForm<
      NVAsyncStoreReduceRelease, "red.async.release." # type.Name, [],
      [NVAtomicAddress<"dst", NVGlobal, "rw", value, NVAsyncStoreGlobal>,
       value.Operand, type.Keyword, NVAtomicOperator<["add"]>,
       NVAsyncStoreScope, NVFlag<"mmio", NVAsyncStoreMmioDoc, ".mmio">],
      "red.async<mmio>.release<scope>.global<op><type> [$dst], $value",
      NVAsyncStoreReleaseNeeds,
      [NVRefuse<[NVIs<"mmio", [1]>, NVIs<"scope", keywords = ["gpu"]>],
                "red.async takes 'mmio' only when 'scope' is sys">]>;
}

//===----------------------------------------------------------------------===//
// st.bulk
//===----------------------------------------------------------------------===//

def NVAsyncStoreBulk
    : NVOperation<"st_bulk", "Fills a range of shared memory with zeros.",
                  ["dst", "size"], ["space", "size_bits"],
                  memory = NVOperandMemory, convergent = false>;

foreach space = NVKeywords<["shared", "generic"]>.Cases in
foreach size = [NVI64, NVI32] in {
  defvar shared = !eq(space.Keyword, "shared");
  defvar wide = !eq(size, NVI64);
  let Upstream = wide in
  def : NVForm<
      NVAsyncStoreBulk,
      "st.bulk" # !if(shared, ".shared.cta", "") # !if(wide, "", ".i32"), [],
      [NVPointer<"dst", !if(shared, NVShared, NVGeneric), "w",
                 "The first byte.", align = 8>,
       NVReg<"size", size, "The number of bytes.", NVRange<0, 0x1000000, 8>>,
       NVImm<"init", NVI64, NVRange<0, 0>, "The value to store.", default = 0>,
       NVImplied<"space", space,
                 "The kind of address that the instruction gets.", default = 0>,
       NVImplied<"size_bits", NVCase<size.Bits>,
                 "The width of the register that holds `size`.", default = 64>],
      "st.bulk" # !if(shared, ".shared::cta", "") # " [$dst], $size, $init",
      [NVNeeds<!if(wide, 86, 90), 100>]>;
}

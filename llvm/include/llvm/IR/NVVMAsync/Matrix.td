//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// ldmatrix, stmatrix and movmatrix: a warp moves fragments of small matrices.
//
//===----------------------------------------------------------------------===//

def NVMatrixLoad
    : NVOperation<"ldmatrix",
                  "Loads 1, 2 or 4 matrices from shared memory for a warp.",
                  ["d", "src"], ["trans", "shape", "type", "space"],
                  memory = NVOperandMemory>;
def NVMatrixStore
    : NVOperation<"stmatrix",
                  "Stores 1, 2 or 4 matrices to shared memory for a warp.",
                  ["dst", "value"], ["trans", "shape", "type", "space"],
                  memory = NVOperandMemory>;

// The implied operand `name`, which is `keyword` out of `keywords`.
class NVMatrixKeyword<string name, list<string> keywords, string keyword,
                      string doc, int default = -1>
    : NVImplied<name,
                !head(!filter(c, NVKeywords<keywords>.Cases,
                              !eq(c.Keyword, keyword))),
                doc, default>;

defvar NVMatrixPadded = ["b8x16.b6x16_p32", "b8x16.b4x16_p64"];
defvar NVMatrixBlackwell =
    NVNeeds<86, targets = NVFamily100 # NVFamily110 # NVFamily120>;

// A shape of matrix.
//  registers: how many of them each thread has of one matrix.
class NVMatrixShape<string name, list<string> types, list<int> trans,
                    NVNeeds needs, int registers = 1> {
  string Name = name;
  list<string> Types = types;
  list<int> Trans = trans;
  NVNeeds Needs = needs;
  int Registers = registers;
}

multiclass NVMatrixForms<bit load, list<NVMatrixShape> shapes> {
  defvar mnemonic = !if(load, "ldmatrix", "stmatrix") # ".sync.aligned.";
  foreach shape = shapes in
  foreach type = shape.Types in
  foreach trans = shape.Trans in
  foreach count = !filter(n, [1, 2, 4], !le(!mul(n, shape.Registers), 4)) in
  foreach space = ["shared", "generic"] in {
    defvar shared = !eq(space, "shared");
    defvar stem = mnemonic # shape.Name # ".x" # count #
                  !if(trans, ".trans", "");
    defvar fragments = NVList<
        !if(load, "d", "value"), NVB32, !mul(count, shape.Registers),
        "This thread's part of each matrix: one register, or two for m16n16.">;
    defvar row = NVPointer<
        !if(load, "src", "dst"), !if(shared, NVShared, NVGeneric),
        !if(load, "r", "w"), "The row of 16 bytes that this thread addresses.",
        align = 16, overloaded = true>;
    defvar implied = [
      NVImplied<"trans", NVCase<trans>, "The matrices are column-major.",
                default = 0, type = NVPred>,
      NVMatrixKeyword<"shape", !foreach(s, shapes, s.Name), shape.Name,
                      "The shape of one matrix.", default = 0>,
      NVMatrixKeyword<"type", ["b16", "b8"] # NVMatrixPadded, type,
                      "The type of an element.", default = 0>,
      NVMatrixKeyword<"space", ["shared", "generic"], space,
                      "The kind of address that the instruction gets.",
                      default = 0>
    ]<NVOperand>;

    def : NVUpstreamForm<
        !if(load, NVMatrixLoad, NVMatrixStore), stem # "." # type,
        !if(load, [fragments]<NVOperand>, []<NVOperand>),
        !if(load, [row]<NVOperand>, [row, fragments]<NVOperand>) # implied,
        stem # !if(shared, ".shared.", ".") # type #
            !if(load, " {$d}, [$src]", " [$dst], {$value}"),
        [shape.Needs]>;
  }
}

defm : NVMatrixForms</*load=*/true, [
  NVMatrixShape<"m8n8", ["b16"], [0, 1], NVNeeds<65, 75>>,
  NVMatrixShape<"m8n16", NVMatrixPadded, [0], NVMatrixBlackwell>,
  NVMatrixShape<"m16n16", ["b8"] # NVMatrixPadded, [1], NVMatrixBlackwell,
                registers = 2>
]>;

defm : NVMatrixForms</*load=*/false, [
  NVMatrixShape<"m8n8", ["b16"], [0, 1], NVNeeds<78, 90>>,
  NVMatrixShape<"m16n8", ["b8"], [1], NVMatrixBlackwell>
]>;

def : NVForm<
    NVOperation<"movmatrix",
                "Transposes an 8 x 8 matrix of 16-bit elements across a warp.",
                ["a"], memory = NVPure>,
    "movmatrix.sync.aligned.m8n8.trans.b16",
    [NVReg<"d", NVB32, "This thread's two elements of the transpose.">],
    [NVReg<"a", NVB32, "This thread's two elements of the matrix.">],
    "movmatrix.sync.aligned.m8n8.trans.b16 $d, $a", [NVNeeds<78, 75>]>;

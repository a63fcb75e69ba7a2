//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The schema of the description of NVPTX's asynchronous instructions.
//
// An NVOperation is what a user asks for, and is one clang builtin. It has one
// or more NVForms; each is an intrinsic, its operands and its PTX syntax. A
// form with a value for each of its constant operands is a "variant": one exact
// PTX instruction. The intrinsics, machine instructions, builtins, checks,
// reference and sweeps all come from these records.
//
// LLVM and clang both read this file, so it includes nothing, and every name in
// it starts with NV.
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

// The type of a scalar operand, or of one element of a vector or list.
//  ir:    its name in Intrinsics.td, less "llvm_" and "_ty".
//  takes: what a builtin accepts for it.
//         Bool, Integer: anything that converts to the type. The elements of an
//                        array must be integers of exactly this width.
//         Float:         likewise, for this floating-point type.
//         Bits:          any plain data of this size, such as float or __half2.
//         Pointer:       any pointer, which is converted to the address space.
class NVType<string ir, int width, string takes, int register_bits = width,
             int space = 0, bit signed = false> {
  string IR = ir;
  int Bits = width;
  string Takes = takes;
  int RegisterBits = register_bits;
  int AddressSpace = space;
  // A builtin that returns it has a signed type.
  bit Signed = signed;
}

def NVPred : NVType<"i1", 1, "Bool">;
def NVI16 : NVType<"i16", 16, "Integer">;
def NVI32 : NVType<"i32", 32, "Integer">;
def NVS32 : NVType<"i32", 32, "Integer", signed = true>;
def NVI64 : NVType<"i64", 64, "Integer">;
def NVB8 : NVType<"i8", 8, "Bits">;
def NVB16 : NVType<"i16", 16, "Bits">;
def NVB32 : NVType<"i32", 32, "Bits">;
def NVB64 : NVType<"i64", 64, "Bits">;
def NVB128 : NVType<"i128", 128, "Bits">;
def NVF16 : NVType<"half", 16, "Float">;
def NVBF16 : NVType<"bfloat", 16, "Float">;
def NVF32 : NVType<"float", 32, "Float">;
def NVF64 : NVType<"double", 64, "Float">;
// Vectors of these hold two elements in each register.
def NVPackedF16 : NVType<"half", 16, "Float", register_bits = 32>;
def NVPackedBF16 : NVType<"bfloat", 16, "Float", register_bits = 32>;
// One register that IR holds as <2 x half>.
def NVF16x2 : NVType<"v2f16", 32, "Bits">;

def NVGeneric : NVType<"ptr", 64, "Pointer", space = 0>;
def NVGlobal : NVType<"global_ptr", 64, "Pointer", space = 1>;
def NVShared : NVType<"shared_ptr", 64, "Pointer", space = 3>;
def NVCluster : NVType<"shared_cluster_ptr", 64, "Pointer", space = 7>;
// Tensor memory has no C pointers, so a builtin takes a 32-bit address.
def NVTensorMemory : NVType<"tmem_ptr", 32, "Integer", space = 6>;

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

// The integers from `min` to `max` that are multiples of `step`.
class NVRange<int min, int max, int step = 1> {
  int Min = min;
  int Max = max;
  int Step = step;
}
def NVUnbounded : NVRange<0, -1>;

// One value of a constant operand, or one length of a vector.
//  spelling: what <operand> prints in the form's syntax.
//  keyword:  if set, a builtin takes this string, such as "add", in place of
//            the number.
//  encoding: what an NVField stores.
class NVCase<int value, string spelling = "", string keyword = "",
             int encoding = value> {
  int Value = value;
  string Spelling = spelling;
  string Keyword = keyword;
  int Encoding = encoding;
}

// Cases numbered from 0, each of which prints its keyword after a dot.
class NVKeywords<list<string> keywords> {
  list<NVCase> Cases = !foreach(i, !range(keywords),
                                NVCase<i, "." # keywords[i], keywords[i]>);
}

// Every operand has a "value", which rules test and the syntax spells: that of
// a constant, or the length of a vector or list. Use the subclasses below.
class NVOperand<string kind, string name, NVType type, string doc> {
  string Kind = kind;
  string Name = name;
  NVType Type = type;
  // One sentence for the reference.
  string Doc = doc;
  // The values allowed: one or the other of these, or neither.
  list<NVCase> Cases = [];
  NVRange Range = NVUnbounded;
  // What the operand is when the builtin's caller leaves it out, or -1.
  int Default = -1;
  // The type of the intrinsic is overloaded on this operand.
  bit Overloaded = false;
  // The result whose overloaded type this input has too.
  string SameTypeAs = "";
  // For a pointer: the vector to whose whole size it is aligned. Align is then
  // the size of the shortest.
  string AlignedAs = "";
  // The instruction goes on using these registers until a wait retires it.
  bit InFlight = false;
  // For pointers: what is done to the memory, and the alignment that it needs.
  bit Reads = false;
  bit Writes = false;
  int Align = 1;
  // For a descriptor of shared memory: the intrinsic that builds it.
  string Builder = "";
}

// A scalar known at run time. `range` is checked when it happens to be constant.
class NVReg<string name, NVType type, string doc, NVRange range = NVUnbounded,
            int default = -1, bit overloaded = false, string same_type_as = "">
    : NVOperand<"Register", name, type, doc> {
  let Range = range;
  let Default = default;
  let Overloaded = overloaded;
  let SameTypeAs = same_type_as;
}

// A pointer. `access` is "r", "w", "rw", or "" if only the address is used.
class NVPointer<string name, NVType space, string access, string doc,
                int align = 1, bit overloaded = false>
    : NVOperand<"Register", name, space, doc> {
  let Reads = !ge(!find(access, "r"), 0);
  let Writes = !ge(!find(access, "w"), 0);
  let Align = align;
  let Overloaded = overloaded;
}

// A descriptor through which shared memory is read. `builder` names an NVBuilder
// whose first field is the address; the bits that it never sets are reserved.
class NVMatrixDescriptor<string name, string builder, string doc>
    : NVReg<name, NVI64, doc> {
  let Builder = "llvm.nvvm." # builder;
}

// Registers that IR holds as one vector, or as a scalar when the length is 1.
// A builtin takes an array, a vector or a braced list, and counts its elements.
class NVVector<string name, NVType type, list<NVCase> lengths, string doc,
               bit overloaded = !gt(!size(lengths), 1), bit in_flight = false,
               string same_type_as = "">
    : NVOperand<"Vector", name, type, doc> {
  let Cases = lengths;
  let Overloaded = overloaded;
  let InFlight = in_flight;
  let SameTypeAs = same_type_as;
}

// Registers that IR holds as separate arguments, or as the members of a struct
// result. A builtin takes them as it takes a vector.
class NVList<string name, NVType type, int length, string doc>
    : NVOperand<"List", name, type, doc> {
  let Cases = [NVCase<length>];
}

// A constant (immarg) from a range.
class NVImm<string name, NVType type, NVRange range, string doc,
            int default = -1> : NVOperand<"Immediate", name, type, doc> {
  let Range = range;
  let Default = default;
}

// A constant (immarg) from a list.
class NVChoice<string name, list<NVCase> cases, string doc, int default = -1,
               NVType type = NVI32> : NVOperand<"Immediate", name, type, doc> {
  let Cases = cases;
  let Default = default;
}

// A constant (immarg) bool, false by default.
class NVFlag<string name, string doc, string on = "", string off = "">
    : NVChoice<name, [NVCase<0, off>, NVCase<1, on>], doc, 0, NVPred>;

// The constant bool, named has_OPERAND, that tells the intrinsic whether to use
// an optional operand. A builtin sets it when its caller gives that operand.
class NVPresence<string operand, string spelling = "">
    : NVOperand<"Presence", "has_" # operand, NVPred,
                "Whether `" # operand # "` is used."> {
  let Cases = [NVCase<0>, NVCase<1, spelling>];
}

// A constant that is no argument of the intrinsic, because its name or type
// implies it. A builtin's caller picks the form by it. It may stand anywhere in
// the list of inputs. `default` is the operation's: the same in every form.
class NVImplied<string name, NVCase case, string doc, int default = -1,
                NVType type = NVI32> : NVOperand<"Implied", name, type, doc> {
  let Cases = [case];
  let Default = default;
}

//===----------------------------------------------------------------------===//
// Where a variant is legal
//===----------------------------------------------------------------------===//

// Holds when the operand has one of the values, given as numbers or keywords.
class NVIs<string operand, list<int> values = [], list<string> keywords = []> {
  string Operand = operand;
  list<int> Values = values;
  list<string> Keywords = keywords;
}

// What a variant needs when all of `when` hold: PTX `ptx` (86 is 8.6) or later,
// and sm_`sm` or later, and one of `targets` if there are any. A form may have
// several of these; all that apply must be met.
class NVNeeds<int ptx = 0, int sm = 0, list<string> targets = [],
              list<NVIs> when = []> {
  int PTX = ptx;
  int SM = sm;
  list<string> Targets = targets;
  list<NVIs> When = when;
}

// Variants for which all of `when` hold do not exist. `why` is the error
// message, and says what is allowed.
class NVRefuse<list<NVIs> when, string why> {
  list<NVIs> When = when;
  string Why = why;
}

// The targets with the specific features of each family. sm_101 is the name of
// sm_110 before PTX 9.0.
defvar NVHopper = ["sm_90a"];
defvar NVFamily100 = ["sm_100a", "sm_100f", "sm_103a", "sm_103f"];
defvar NVFamily110 = ["sm_101a", "sm_101f", "sm_110a", "sm_110f"];
defvar NVFamily120 = ["sm_120a", "sm_120f", "sm_121a", "sm_121f"];

//===----------------------------------------------------------------------===//
// Effects
//===----------------------------------------------------------------------===//

// What an operation does to asynchronous work.
//  action: Issue starts work; Commit closes a group of it; Wait blocks until
//          work is done; Fence orders it against other accesses. Signal tells
//          other threads to go on, and Expect tells an mbarrier of bytes to
//          come. Allocate and Free are for tensor memory.
//  queue:  the mechanism that tracks the work. One of Wgmma, CpAsync, Bulk,
//          Mbarrier, TensorLoad, TensorStore, TensorCore, AsyncProxy,
//          TensormapProxy and Threads, which is for barriers.
//
// The checks for hazards also know the operands mbar, map, size, bytes,
// columns and cta_mask by name.
class NVEffect<string action, string queue> {
  string Action = action;
  string Queue = queue;
}
def NVNoEffect : NVEffect<"None", "None">;
def NVSignalsThreads : NVEffect<"Signal", "Threads">;
def NVAwaitsThreads : NVEffect<"Wait", "Threads">;

// What the optimizer must assume of a form.
class NVMemory;
// The result depends on the operands alone.
def NVPure : NVMemory;
// It must stay, but touches no memory that the program can see.
def NVHiddenState : NVMemory;
// It touches only what its pointers say, and orders nothing else.
def NVOperandMemory : NVMemory;
// It synchronizes, or reaches memory through a descriptor or after it returns.
def NVAnyMemory : NVMemory;

//===----------------------------------------------------------------------===//
// Operations and forms
//===----------------------------------------------------------------------===//

// The builtin __nvvm_NAME. Its parameters name operands of its forms, and a
// call gets the first form, in order of definition, that fits its arguments.
//
// A parameter that names a result is an lvalue, which the builtin assigns. The
// first result that no parameter names is the return value.
//
// An optional parameter can be left off the end, or skipped with nullptr. Then
// a form fits if it lacks the operand, has an NVPresence for it, or has a
// default for it.
class NVOperation<string name, string summary, list<string> required = [],
                  list<string> optional = [], NVEffect effect = NVNoEffect,
                  NVMemory memory = NVAnyMemory, bit convergent = true,
                  bit stock_builtin = false> {
  string Builtin = "__nvvm_" # name;
  string Summary = summary;
  list<string> Required = required;
  list<string> Optional = optional;
  NVEffect Effect = effect;
  NVMemory Memory = memory;
  bit Convergent = convergent;
  // clang has a builtin of this name already, so none is made.
  bit StockBuiltin = stock_builtin;
}

// A bit field of a descriptor: `width` bits from bit `low` up hold the operand,
// less its lowest `shift` bits.
class NVField<string operand, int low, int width, int shift = 0> {
  string Operand = operand;
  int Low = low;
  int Width = width;
  int Shift = shift;
}

// The intrinsic llvm.nvvm.INTRINSIC. Forms that differ in an overloaded type
// share an intrinsic. An operand that is updated in place is both a result and
// an input.
//
// In `syntax`, $name prints an operand's registers or number, and <name> prints
// the spelling of its value. An operand whose NVPresence is false is left out
// with its comma.
class NVForm<NVOperation operation, string intrinsic, list<NVOperand> results,
             list<NVOperand> inputs, string syntax, list<NVNeeds> needs,
             list<NVRefuse> refuse = []> {
  NVOperation Operation = operation;
  string Intrinsic = "llvm.nvvm." # intrinsic;
  // The intrinsic's record is int_nvvm_SYMBOL.
  string Symbol = !subst(".", "_", intrinsic);
  list<NVOperand> Results = results;
  list<NVOperand> Inputs = inputs;
  string Syntax = syntax;
  list<NVNeeds> Needs = needs;
  list<NVRefuse> Refuse = refuse;
  NVMemory Memory = operation.Memory;
  bit Convergent = operation.Convergent;
  // LLVM defines and selects the intrinsic already; this only describes it.
  bit Upstream = false;
  // For NVBuilder.
  list<NVField> Fields = [];
  int FixedBits = 0;
  string Base = "";
}

// A form of an intrinsic that LLVM has.
class NVUpstreamForm<NVOperation operation, string intrinsic,
                     list<NVOperand> results, list<NVOperand> inputs,
                     string syntax, list<NVNeeds> needs,
                     list<NVRefuse> refuse = []>
    : NVForm<operation, intrinsic, results, inputs, syntax, needs, refuse> {
  let Upstream = true;
}

// A form that is no instruction, but packs its operands into a descriptor. It
// becomes integer arithmetic, and so folds. The result is `fixed_bits` and the
// fields. With `base`, it is that operand plus the one field, which is a word.
class NVBuilder<NVOperation operation, string intrinsic, NVOperand result,
                list<NVOperand> inputs, list<NVField> fields,
                int fixed_bits = 0, string base = "",
                list<NVRefuse> refuse = []>
    : NVForm<operation, intrinsic, [result], inputs, "", [], refuse> {
  let Memory = NVPure;
  let Convergent = false;
  let Fields = fields;
  let FixedBits = fixed_bits;
  let Base = base;
}

//===----------------------------------------------------------------------===//
// Other spellings
//===----------------------------------------------------------------------===//

// In an opcode that starts with `opcode`, the modifiers `from` mean the same as
// `to`, which is empty if they are the default. All three are written with dots
// between their parts only.
class NVSynonym<string opcode, string from, string to> {
  string Opcode = opcode;
  string From = from;
  string To = to;
}

// Modifiers may come in any order, except that those of one such list keep
// their order among themselves.
class NVOrdered<list<string> modifiers> {
  list<string> Modifiers = modifiers;
}

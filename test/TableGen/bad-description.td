// A mistake in the description is an error at its record.

// DEFINE: %{case} =
// DEFINE: %{check} = not nvvm-async-tblgen -gen-table -I %root/llvm/include \
// DEFINE:   -D%{case} %s 2>&1 | FileCheck %s --check-prefix=%{case}

// RUN: nvvm-async-tblgen -gen-table -I %root/llvm/include %s | FileCheck %s
// CHECK: Intrinsic::nvvm_toy, "toy $A"
// CHECK: "__nvvm_toy"

include "llvm/IR/NVVMAsync/Schema.td"

def X : NVReg<"x", NVI32, "">;
def Toy : NVOperation<"toy", "", ["x"]>;
def : NVForm<Toy, "toy", [], [X], "toy $x", []>;

// REDEFINE: %{case} = SYNTAX
// RUN: %{check}
#ifdef SYNTAX
// SYNTAX: .td:[[@LINE+1]]:{{[0-9]+}}: error: llvm.nvvm.bad: no operand is named 'y'
def : NVForm<Toy, "bad", [], [X], "bad $y", []>;
#endif

// REDEFINE: %{case} = BRACKET
// RUN: %{check}
#ifdef BRACKET
// BRACKET: .td:[[@LINE+1]]:{{[0-9]+}}: error: llvm.nvvm.bad: '<x' lacks its '>'
def : NVForm<Toy, "bad", [], [X], "bad<x", []>;
#endif

// REDEFINE: %{case} = RULE
// RUN: %{check}
#ifdef RULE
// RULE: .td:[[@LINE+1]]:{{[0-9]+}}: error: llvm.nvvm.bad: no operand is named 'y'
def : NVForm<Toy, "bad", [], [X], "bad", [], [NVRefuse<[NVIs<"y", [0]>], "">]>;
#endif

// REDEFINE: %{case} = FIELD
// RUN: %{check}
#ifdef FIELD
// FIELD: .td:[[@LINE+1]]:{{[0-9]+}}: error: llvm.nvvm.bad: no operand is named 'y'
def : NVBuilder<Toy, "bad", NVReg<"d", NVI32, "">, [X], [NVField<"y", 0, 8>]>;
#endif

// REDEFINE: %{case} = PRESENCE
// RUN: %{check}
#ifdef PRESENCE
// PRESENCE: .td:[[@LINE+1]]:{{[0-9]+}}: error: llvm.nvvm.bad: no operand is named 'y'
def : NVForm<Toy, "bad", [], [X, NVPresence<"y">], "bad", []>;
#endif

// REDEFINE: %{case} = SAME_NAME
// RUN: %{check}
#ifdef SAME_NAME
// SAME_NAME: .td:[[@LINE+1]]:{{[0-9]+}}: error: llvm.nvvm.bad: two operands are named 'x'
def : NVForm<Toy, "bad", [], [X, NVReg<"x", NVI64, "">], "bad", []>;
#endif

// REDEFINE: %{case} = UNREACHABLE
// RUN: %{check}
#ifdef UNREACHABLE
// UNREACHABLE: .td:[[@LINE+1]]:{{[0-9]+}}: error: llvm.nvvm.bad: 'y' is no parameter and has no default
def : NVForm<Toy, "bad", [], [X, NVReg<"y", NVI32, "">], "bad", []>;
#endif

// REDEFINE: %{case} = NO_FORM
// RUN: %{check}
#ifdef NO_FORM
// NO_FORM: .td:[[@LINE+1]]:{{[0-9]+}}: error: __nvvm_bad has no form
def Bad : NVOperation<"bad", "">;
#endif

// REDEFINE: %{case} = PARAMETER
// RUN: %{check}
#ifdef PARAMETER
// PARAMETER: .td:[[@LINE+1]]:{{[0-9]+}}: error: no form of __nvvm_bad has y
def Bad : NVOperation<"bad", "", ["x", "y"]>;
def : NVForm<Bad, "bad", [], [X], "bad", []>;
#endif

// REDEFINE: %{case} = TWICE
// RUN: %{check}
#ifdef TWICE
// TWICE: .td:[[@LINE+1]]:{{[0-9]+}}: error: __nvvm_toy is defined twice
def Bad : NVOperation<"toy", "Another.">;
#endif

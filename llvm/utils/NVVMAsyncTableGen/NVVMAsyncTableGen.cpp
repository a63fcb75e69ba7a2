//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Checks the description of NVPTX's asynchronous instructions, and turns it
/// into the tables of llvm/IR/NVVMAsyncDescription.h. Every name of an operand
/// becomes an index here, so a misspelt one is an error at its record.
///
//===----------------------------------------------------------------------===//

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Main.h"
#include "llvm/TableGen/Record.h"
#include "llvm/TableGen/TableGenBackend.h"
#include <map>

using namespace llvm;

using Records = std::vector<const Record *>;

static std::string quote(StringRef Text) {
  std::string Quoted;
  raw_string_ostream OS(Quoted);
  OS << '"';
  OS.write_escaped(Text) << '"';
  return Quoted;
}

static StringRef boolean(bool Value) { return Value ? "true" : "false"; }

static std::string intrinsic(StringRef Name) {
  if (!Name.consume_front("llvm."))
    return "0";
  std::string Enumerator = Name.str();
  replace(Enumerator, '.', '_');
  return "Intrinsic::" + Enumerator;
}

static StringRef nameOf(const Record *Operand) {
  return Operand->getValueAsString("Name");
}

static std::vector<StringRef> parametersOf(const Record *Operation) {
  std::vector<StringRef> Names = Operation->getValueAsListOfStrings("Required");
  append_range(Names, Operation->getValueAsListOfStrings("Optional"));
  return Names;
}

namespace {

/// A form's operands in the order of the table: the inputs, then the results
/// that are not inputs too.
class FormOperands {
public:
  explicit FormOperands(const Record *Form)
      : Form(Form), Operands(Form->getValueAsListOfDefs("Inputs")) {
    for (const Record *Result : Form->getValueAsListOfDefs("Results"))
      if (!is_contained(Operands, Result))
        Operands.push_back(Result);
    for (auto [I, Operand] : enumerate(Operands))
      if (find(nameOf(Operand)) != int(I))
        fail("two operands are named '" + nameOf(Operand) + "'");
  }

  const Records &all() const { return Operands; }

  int find(StringRef Name) const {
    auto It = find_if(Operands, [&](auto *O) { return nameOf(O) == Name; });
    return It == Operands.end() ? -1 : It - Operands.begin();
  }

  unsigned indexOf(StringRef Name) const {
    int Index = find(Name);
    if (Index < 0)
      fail("no operand is named '" + Name + "'");
    return Index;
  }

  [[noreturn]] void fail(const Twine &Message) const {
    PrintFatalError(Form, Form->getValueAsString("Intrinsic") + ": " + Message);
  }

private:
  const Record *Form;
  Records Operands;
};

class TableEmitter {
public:
  TableEmitter(const RecordKeeper &Description, raw_ostream &OS)
      : Description(Description), OS(OS) {}
  void run();

private:
  std::string array(StringRef Type, ArrayRef<std::string> Elements);
  template <typename Range, typename Fn>
  std::string array(StringRef Type, const Range &Items, Fn Element) {
    std::vector<std::string> Elements;
    for (const auto &Item : Items)
      Elements.push_back(Element(Item));
    return array(Type, Elements);
  }

  std::string operand(const Record *Operand, const Record *Form,
                      const FormOperands &Operands);
  std::string conditions(const Record *Rule, const FormOperands &Operands);
  std::string form(const Record *Form);
  std::string operation(const Record *Operation, const Records &Forms);
  void emitSpellings();

  const RecordKeeper &Description;
  raw_ostream &OS;
  StringMap<unsigned> Arrays;
};

} // namespace

/// Emits an array, unless an equal one has been, and returns its name.
std::string TableEmitter::array(StringRef Type,
                                ArrayRef<std::string> Elements) {
  if (Elements.empty())
    return "{}";
  std::string Body = "[] = {\n  " + join(Elements, ",\n  ") + "};\n";
  auto [It, IsNew] = Arrays.try_emplace((Type + Body).str(), Arrays.size());
  std::string Name = "Array" + utostr(It->second);
  if (IsNew)
    OS << "static constexpr " << Type << ' ' << Name << Body;
  return Name;
}

static std::string type(const Record *Type) {
  StringRef IR = Type->getValueAsString("IR");
  StringRef Kind = IR.ends_with("ptr") ? "Pointer"
                   : IR == "bfloat"    ? "BFloat"
                   : IR == "v2f16"     ? "HalfPair"
                   : IR[0] == 'i'      ? "Integer"
                                       : "Float";
  return formatv("{{ElementKind::{0}, Accepts::{1}, {2}, {3}, {4}, {5}}", Kind,
                 Type->getValueAsString("Takes"), Type->getValueAsInt("Bits"),
                 Type->getValueAsInt("RegisterBits"),
                 Type->getValueAsInt("AddressSpace"),
                 boolean(Type->getValueAsBit("Signed")));
}

std::string TableEmitter::operand(const Record *Operand, const Record *Form,
                                  const FormOperands &Operands) {
  StringRef Name = nameOf(Operand);
  StringRef Kind = Operand->getValueAsString("Kind");
  std::string Cases =
      array("Case", Operand->getValueAsListOfDefs("Cases"), [](auto *Case) {
        return formatv("{{{0}, {1}, {2}, {3}}", Case->getValueAsInt("Value"),
                       Case->getValueAsInt("Encoding"),
                       quote(Case->getValueAsString("Spelling")),
                       quote(Case->getValueAsString("Keyword")))
            .str();
      });
  std::string Range = "{}", Default = "{}";
  const Record *R = Operand->getValueAsDef("Range");
  if (R->getName() != "NVUnbounded")
    Range = formatv("Range{{{0}, {1}, {2}}", R->getValueAsInt("Min"),
                    R->getValueAsInt("Max"), R->getValueAsInt("Step"));
  bool HasDefault = Operand->getValueAsInt("Default") >= 0;
  if (HasDefault)
    Default = itostr(Operand->getValueAsInt("Default"));

  // A presence flag and its operand name each other.
  int Partner = Operands.find(("has_" + Name).str());
  if (Kind == "Presence")
    Partner = Operands.indexOf(Name.drop_front(strlen("has_")));
  auto Refer = [&](StringRef Field) {
    StringRef Other = Operand->getValueAsString(Field);
    return Other.empty() ? -1 : int(Operands.indexOf(Other));
  };

  bool IsInput = is_contained(Form->getValueAsListOfDefs("Inputs"), Operand);
  bool IsResult = is_contained(Form->getValueAsListOfDefs("Results"), Operand);
  const Record *Operation = Form->getValueAsDef("Operation");
  std::vector<StringRef> Parameters = parametersOf(Operation);
  const auto Parameter = find(Parameters, Name);
  if (Parameter == Parameters.end() && IsInput && Kind != "Presence" &&
      Partner < 0 && !HasDefault && !Operation->getValueAsBit("StockBuiltin"))
    Operands.fail("'" + Name + "' is no parameter and has no default");

  return formatv(
      "{{{0}, OperandKind::{1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}, {9}, {10}, "
      "{11}, {12}, {13}, {14}, {15}, {16}, {17}}",
      quote(Name), Kind, type(Operand->getValueAsDef("Type")), Cases, Range,
      Default, Operand->getValueAsInt("Align"), Partner, Refer("SameTypeAs"),
      Refer("AlignedAs"),
      Parameter == Parameters.end() ? -1 : Parameter - Parameters.begin(),
      boolean(IsInput), boolean(IsResult),
      boolean(
          Form->getValueAsString("Syntax").contains(("[$" + Name + "]").str())),
      boolean(Operand->getValueAsBit("InFlight")),
      boolean(Operand->getValueAsBit("Reads")),
      boolean(Operand->getValueAsBit("Writes")),
      intrinsic(Operand->getValueAsString("Builder")));
}

std::string TableEmitter::conditions(const Record *Rule,
                                     const FormOperands &Operands) {
  return array("Condition", Rule->getValueAsListOfDefs("When"), [&](auto *Is) {
    unsigned Index = Operands.indexOf(Is->getValueAsString("Operand"));
    std::vector<int64_t> Values = Is->getValueAsListOfInts("Values");
    // A keyword that this form lacks never holds, so forms can share a rule.
    for (auto *Case : Operands.all()[Index]->getValueAsListOfDefs("Cases"))
      if (is_contained(Is->getValueAsListOfStrings("Keywords"),
                       Case->getValueAsString("Keyword")))
        Values.push_back(Case->getValueAsInt("Value"));
    return formatv("{{{0}, {1}}", Index, array("int64_t", Values, itostr))
        .str();
  });
}

/// Rewrites each `$name` and `<name>` as the sigil and a letter for the index.
static std::string syntax(StringRef Text, const FormOperands &Operands) {
  std::string Result;
  while (!Text.empty()) {
    char Sigil = Text.front();
    Result += Sigil;
    Text = Text.drop_front();
    if (Sigil != '$' && Sigil != '<')
      continue;
    StringRef Name =
        Text.take_while([](char C) { return isAlnum(C) || C == '_'; });
    Result += char('A' + Operands.indexOf(Name));
    Text = Text.drop_front(Name.size());
    if (Sigil == '<' && !Text.consume_front(">"))
      Operands.fail("'<" + Name + "' lacks its '>'");
  }
  return Result;
}

std::string TableEmitter::form(const Record *Form) {
  FormOperands Operands(Form);
  auto List = [&](StringRef Name) { return Form->getValueAsListOfDefs(Name); };
  std::string OperandArray = array("Operand", Operands.all(), [&](auto *O) {
    return operand(O, Form, Operands);
  });
  std::string Results = array("uint8_t", List("Results"), [&](auto *Result) {
    return utostr(Operands.indexOf(nameOf(Result)));
  });
  std::string Needs = array("Requirement", List("Needs"), [&](auto *Need) {
    return formatv("{{{0}, {1}, {2}, {3}}", conditions(Need, Operands),
                   array("StringLiteral",
                         Need->getValueAsListOfStrings("Targets"), quote),
                   Need->getValueAsInt("SM"), Need->getValueAsInt("PTX"))
        .str();
  });
  std::string Refusals = array("Refusal", List("Refuse"), [&](auto *Refusal) {
    return formatv("{{{0}, {1}}", conditions(Refusal, Operands),
                   quote(Refusal->getValueAsString("Why")))
        .str();
  });
  std::string Fields = array("Field", List("Fields"), [&](auto *Field) {
    return formatv("{{{0}, {1}, {2}, {3}}",
                   Operands.indexOf(Field->getValueAsString("Operand")),
                   Field->getValueAsInt("Low"), Field->getValueAsInt("Width"),
                   Field->getValueAsInt("Shift"))
        .str();
  });
  StringRef Base = Form->getValueAsString("Base");
  const Record *Effect =
      Form->getValueAsDef("Operation")->getValueAsDef("Effect");
  return formatv("{{{0}, {1}, {2}, {3}, {4}, {5}, {6}, {7}ULL, {8}, "
                 "Action::{9}, Queue::{10}, {11}}",
                 intrinsic(Form->getValueAsString("Intrinsic")),
                 quote(syntax(Form->getValueAsString("Syntax"), Operands)),
                 OperandArray, Results, Needs, Refusals, Fields,
                 uint64_t(Form->getValueAsInt("FixedBits")),
                 Base.empty() ? -1 : int(Operands.indexOf(Base)),
                 Effect->getValueAsString("Action"),
                 Effect->getValueAsString("Queue"),
                 boolean(Form->getValueAsBit("Upstream")));
}

std::string TableEmitter::operation(const Record *Operation,
                                    const Records &Forms) {
  std::map<unsigned, unsigned> InOrderOfDefinition;
  for (auto [I, Form] : enumerate(Forms))
    if (Form->getValueAsDef("Operation") == Operation)
      InOrderOfDefinition[Form->getID()] = I;
  StringRef Builtin = Operation->getValueAsString("Builtin");
  if (InOrderOfDefinition.empty())
    PrintFatalError(Operation, Builtin + " has no form");
  auto Indices = make_second_range(InOrderOfDefinition);

  std::vector<StringRef> Parameters = parametersOf(Operation);
  for (StringRef Name : Parameters)
    if (none_of(Indices, [&](unsigned I) {
          return FormOperands(Forms[I]).find(Name) >= 0;
        }))
      PrintFatalError(Operation, "no form of " + Builtin + " has " + Name);

  return formatv(
      "{{{0}, {1}, {2}, {3}}", quote(Builtin),
      array("StringLiteral", Parameters, quote),
      Operation->getValueAsListOfStrings("Required").size(),
      array("uint16_t", Indices, [](unsigned I) { return utostr(I); }));
}

static Records sortedBy(ArrayRef<const Record *> Unsorted, StringRef Field) {
  Records Sorted = Unsorted;
  sort(Sorted, [&](const Record *A, const Record *B) {
    return std::pair(A->getValueAsString(Field), A->getID()) <
           std::pair(B->getValueAsString(Field), B->getID());
  });
  return Sorted;
}

void TableEmitter::emitSpellings() {
  std::string Synonyms = array(
      "Synonym", Description.getAllDerivedDefinitions("NVSynonym"),
      [](auto *S) {
        return formatv("{{{0}, {1}, {2}}", quote(S->getValueAsString("Opcode")),
                       quote(S->getValueAsString("From")),
                       quote(S->getValueAsString("To")))
            .str();
      });
  std::string Ordered =
      array("ArrayRef<StringLiteral>",
            Description.getAllDerivedDefinitions("NVOrdered"), [&](auto *O) {
              return array("StringLiteral",
                           O->getValueAsListOfStrings("Modifiers"), quote);
            });
  OS << "static constexpr auto &Synonyms = " << Synonyms << ";\n"
     << "static constexpr auto &OrderedModifiers = " << Ordered << ";\n";
}

void TableEmitter::run() {
  emitSourceFileHeader("NVPTX asynchronous instructions", OS, Description);
  // Intrinsics are numbered in the order of their names.
  Records Forms =
      sortedBy(Description.getAllDerivedDefinitions("NVForm"), "Intrinsic");
  Records Operations =
      sortedBy(Description.getAllDerivedDefinitions("NVOperation"), "Builtin");
  for (auto [A, B] : zip(Operations, drop_begin(Operations)))
    if (A->getValueAsString("Builtin") == B->getValueAsString("Builtin"))
      PrintFatalError(B, B->getValueAsString("Builtin") + " is defined twice");

  std::string FormArray =
      array("Form", Forms, [&](const Record *Form) { return form(Form); });
  std::string OperationArray = array(
      "Operation", Operations, [&](auto *O) { return operation(O, Forms); });
  OS << "static constexpr auto &Forms = " << FormArray << ";\n"
     << "static constexpr auto &Operations = " << OperationArray << ";\n";
  emitSpellings();
}

static void emitTable(const RecordKeeper &Description, raw_ostream &OS) {
  TableEmitter(Description, OS).run();
}

/// Lists the intrinsics that are selected to machine instructions of our own.
static void emitInstructions(const RecordKeeper &Description, raw_ostream &OS) {
  emitSourceFileHeader("NVPTX asynchronous instructions", OS, Description);
  SetVector<StringRef> Symbols;
  for (const Record *Form : Description.getAllDerivedDefinitions("NVForm"))
    if (!Form->getValueAsBit("Upstream") &&
        !Form->getValueAsString("Syntax").empty())
      Symbols.insert(Form->getValueAsString("Symbol"));
  for (StringRef Symbol : Symbols)
    OS << "NVVM_ASYNC_INSTRUCTION(" << Symbol << ")\n";
  OS << "#undef NVVM_ASYNC_INSTRUCTION\n";
}

static TableGen::Emitter::Opt Backends[] = {
    {"gen-table", emitTable, "Generate the table of forms and operations"},
    {"gen-instructions", emitInstructions, "List the machine instructions"}};

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv);
  return TableGenMain(Argv[0], TableGenMainFn());
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXInlineAsmMatcher.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace llvm::NVPTX::inlineasm;
using namespace llvm::nvvm::async;

//===----------------------------------------------------------------------===//
// Opcodes
//===----------------------------------------------------------------------===//

using Parts = SmallVector<StringRef, 12>;

static Parts splitParts(StringRef Text) {
  Parts Result;
  if (!Text.empty())
    Text.split(Result, '.');
  return Result;
}

/// The parts of \p Opcode, with every synonym replaced.
static Parts replaceSynonyms(StringRef Opcode) {
  Parts Result = splitParts(Opcode);
  for (const Synonym &S : getSynonyms()) {
    StringRef Rest = Opcode;
    if (!S.Opcode.empty() &&
        !(Rest.consume_front(S.Opcode) && (Rest.empty() || Rest[0] == '.')))
      continue;
    Parts From = splitParts(S.From), To = splitParts(S.To);
    while (true) {
      auto *It = search(Result, From);
      if (It == Result.end())
        break;
      Result.insert(Result.erase(It, It + From.size()), To.begin(), To.end());
    }
  }
  return Result;
}

/// A text that is the same for all spellings of an opcode.
static std::string getCanonicalOpcode(StringRef Opcode) {
  Parts Result = replaceSynonyms(Opcode);
  // The modifiers of an ordered list all sort as its first.
  SmallVector<std::pair<StringRef, StringRef>, 12> Keyed;
  for (StringRef Part : drop_begin(Result)) {
    Keyed.emplace_back(Part, Part);
    for (ArrayRef<StringLiteral> Ordered : getOrderedModifiers())
      if (is_contained(Ordered, Part))
        Keyed.back().first = Ordered.front();
  }
  stable_sort(Keyed, less_first());
  return (Result.front() + "." + join(make_second_range(Keyed), ".")).str();
}

static StringRef getFirstPart(StringRef Opcode) {
  return Opcode.take_front(Opcode.find_first_of(".< "));
}

static StringRef getStem(StringRef Opcode) {
  return Opcode.take_front(Opcode.find('.', getFirstPart(Opcode).size() + 1));
}

static StringRef getMnemonic(StringRef Opcode) {
  StringRef First = getFirstPart(Opcode);
  return First.empty() ? First : replaceSynonyms(First).front();
}

/// The forms that share the mnemonic of \p Opcode.
static ArrayRef<const Form *> getRelatives(StringRef Opcode) {
  static const auto ByMnemonic = [] {
    StringMap<SmallVector<const Form *, 0>> Result;
    for (const Form &F : getForms())
      if (!F.isBuilder())
        Result[getMnemonic(F.Syntax)].push_back(&F);
    return Result;
  }();
  auto It = ByMnemonic.find(getMnemonic(Opcode));
  if (It == ByMnemonic.end())
    return {};
  return It->second;
}

bool NVPTX::inlineasm::mentionsWgmma(StringRef Text) {
  return anyOpcode(Text, [](StringRef Opcode) {
    ArrayRef<const Form *> Relatives = getRelatives(Opcode);
    return !Relatives.empty() && Relatives.front()->On == Queue::Wgmma;
  });
}

bool NVPTX::inlineasm::maySynchronize(StringRef Text) {
  return anyOpcode(Text, [](StringRef Opcode) {
    // The description has neither calls nor this old name of `fence`.
    if (is_contained({"call", "membar"}, getFirstPart(Opcode)))
      return true;
    // Every relative of a wait, fence or signal is suspect, for it may be newer
    // than the description. But `st.async` says nothing of `st.global`.
    return any_of(getRelatives(Opcode), [&](const Form *F) {
      return F->Does == Action::Issue ? getStem(F->Syntax) == getStem(Opcode)
                                      : F->Does != Action::None;
    });
  });
}

/// Adds \p V with each choice of the values from \p Index on that settle its
/// opcode and its number of registers.
void Matcher::index(Mnemonic &M, Variant &V, unsigned Index) {
  if (Index == V.Values.size()) {
    std::string Opcode = V.getName();
    M.Stems.insert(getStem(Opcode));
    M.Variants[getCanonicalOpcode(Opcode)].push_back(V);
    return;
  }
  const Operand &O = V.F->Operands[Index];
  const char Spelled[] = {'<', char('A' + Index), 0};
  bool IsChosen = O.Kind == OperandKind::Immediate
                      ? V.F->Syntax.split(' ').first.contains(Spelled)
                      : O.Kind != OperandKind::Register;
  if (!IsChosen) {
    V.Values[Index] = O.isConstant() ? O.Default.value_or(0) : 0;
    return index(M, V, Index + 1);
  }
  for (const Case &C : O.Cases) {
    V.Values[Index] = C.Value;
    index(M, V, Index + 1);
  }
}

const Matcher::Mnemonic *Matcher::getIndex(StringRef Opcode) {
  // This is far longer than any spelling, and bounds the work on synonyms.
  constexpr size_t MaxOpcodeBytes = 512;
  ArrayRef<const Form *> Relatives = getRelatives(Opcode);
  if (Relatives.empty() || Opcode.size() > MaxOpcodeBytes)
    return nullptr;
  auto [It, IsNew] = Mnemonics.try_emplace(getMnemonic(Opcode));
  if (IsNew) {
    for (const Form *F : Relatives) {
      Variant V{F, SmallVector<int64_t, 12>(F->Operands.size())};
      index(It->second, V, 0);
    }
  }
  return &It->second;
}

bool Matcher::isOfFamily(StringRef Opcode) {
  const Mnemonic *M = getIndex(Opcode);
  return M && (M->Stems.contains(getStem(Opcode)) ||
               M->Variants.contains(getCanonicalOpcode(Opcode)));
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

namespace {
/// Walks the syntax of one candidate and the terms of an instruction together.
class OperandMatcher {
public:
  OperandMatcher(const Variant &Candidate, ArrayRef<Term> Terms,
                 ArrayRef<Register> Registers)
      : Result{Candidate, {}}, Cost(!Candidate.F->IsUpstream), Rest(Terms),
        Registers(Registers) {
    Result.Terms.resize(Candidate.Values.size());
  }

  bool run();

  Match Result;
  /// Several forms can spell one instruction. The cheapest is the plainest.
  unsigned Cost;

private:
  bool accept(char C) {
    return !Rest.empty() && Rest.front().is(C) && (Rest.consume_front(), true);
  }
  bool matchPiece(StringRef Piece);
  bool matchConstant(unsigned Index, bool IsSpelled);
  bool matchRegisters(unsigned Index);
  bool fits(const Operand &O, const Term &T);

  ArrayRef<Term> Rest;
  ArrayRef<Register> Registers;
};
} // namespace

bool OperandMatcher::fits(const Operand &O, const Term &T) {
  const ElementType &Element = O.Element;
  bool IsPointer = Element.Kind == ElementKind::Pointer;
  bool IsFloat = Element.Kind == ElementKind::Float && Element.Bits >= 32;
  switch (T.Kind) {
  case Term::Register:
    break;
  case Term::Sink:
    return !O.IsInput;
  case Term::Integer:
    Cost += 2 * (Element.Bits == 1);
    return !O.IsResult && !IsFloat;
  case Term::Float:
    return !O.IsResult && IsFloat;
  default:
    return false;
  }

  const Register &R = Registers[T.Value];
  if ((O.IsResult && !R.IsWritable) || (T.Offset && !IsPointer) ||
      (T.IsNegated && (O.IsResult || R.Bits != 1)))
    return false;
  if (IsPointer) {
    bool IsGeneric = Element.AddressSpace == NVPTXAS::ADDRESS_SPACE_GENERIC;
    if (R.AddressSpace != Element.AddressSpace)
      Cost += !IsGeneric ? 1 : R.AddressSpace ? 4 : 2;
    return R.Bits == 32 || R.Bits == 64;
  }
  Cost += R.IsFloat != IsFloat;
  // A byte may lie in a wider register.
  return R.Bits == Element.RegisterBits || (Element.Bits == 8 && R.Bits > 8);
}

bool OperandMatcher::matchRegisters(unsigned Index) {
  for (unsigned I = 0, E = Result.V.getNumRegisters(Index); I != E; ++I) {
    if ((I && !accept(',')) || Rest.empty() ||
        !fits(Result.V.F->Operands[Index], Rest.front()))
      return false;
    Result.Terms[Index].push_back(Rest.consume_front());
  }
  return true;
}

bool OperandMatcher::matchConstant(unsigned Index, bool IsSpelled) {
  if (Rest.empty() || Rest.front().Kind != Term::Integer)
    return false;
  const Operand &O = Result.V.F->Operands[Index];
  int64_t &Value = Result.V.Values[Index];
  Value = Rest.consume_front().Value;
  if (!IsSpelled)
    return O.allows(Value);
  for (const Case &C : O.Cases) {
    if (C.Spelling == itostr(Value)) {
      Value = C.Value;
      return true;
    }
  }
  return false;
}

/// Matches what lies between two commas of the syntax.
bool OperandMatcher::matchPiece(StringRef Piece) {
  for (const char *P = Piece.begin(); P != Piece.end(); ++P) {
    if (*P == '_') {
      if (Rest.empty() || Rest.consume_front().Kind != Term::Sink)
        return false;
    } else if (*P == '$' || *P == '<') {
      bool IsSpelled = *P == '<';
      unsigned Index = *++P - 'A';
      if (!(Result.V.F->Operands[Index].isConstant()
                ? matchConstant(Index, IsSpelled)
                : matchRegisters(Index)))
        return false;
    } else if (!accept(*P)) {
      return false;
    }
  }
  return true;
}

bool OperandMatcher::run() {
  const Variant &V = Result.V;
  StringRef Syntax = V.F->Syntax.split(' ').second;
  bool IsFirst = true;
  for (StringRef Piece : split(Syntax, ", ")) {
    bool IsSingle = false;
    if (size_t Sigil = Piece.find('$'); Sigil != StringRef::npos) {
      unsigned Index = Piece[Sigil + 1] - 'A';
      const Operand &O = V.F->Operands[Index];
      if (!V.isPresent(Index))
        continue;
      if (Rest.empty() && O.Kind == OperandKind::Register && O.Default) {
        Cost += 2;
        continue;
      }
      StringRef Name = Piece.substr(Sigil, 2);
      IsSingle = V.getNumRegisters(Index) == 1 &&
                 (Piece == Name || Piece == ("{" + Name + "}").str());
    }
    if (!std::exchange(IsFirst, false) && !accept(','))
      return false;
    // One register may stand with or without braces.
    bool IsBraced = IsSingle && accept('{');
    if (!matchPiece(IsSingle ? Piece.trim("{}") : Piece) ||
        (IsBraced && !accept('}')))
      return false;
  }
  return Rest.empty();
}

Expected<Match> Matcher::match(const Instruction &I,
                               ArrayRef<Register> Registers) {
  ArrayRef<Variant> Candidates;
  if (const Mnemonic *M = getIndex(I.Opcode))
    if (auto It = M->Variants.find(getCanonicalOpcode(I.Opcode));
        It != M->Variants.end())
      Candidates = It->second;
  if (Candidates.empty())
    return createStringError("there is no intrinsic for '" + I.Opcode + "'");

  std::optional<Match> Best;
  unsigned BestCost = ~0U;
  std::string Complaint =
      "the operands of '" + I.Opcode + "' fit none of its forms";
  for (const Variant &Candidate : Candidates) {
    OperandMatcher Operands(Candidate, I.Terms, Registers);
    // Of a form with a default modifier and one without, take that as written.
    if (count(Candidate.getName(), '.') != count(I.Opcode, '.'))
      Operands.Cost += 2;
    if (!Operands.run() || Operands.Cost >= BestCost)
      continue;
    if (Error Err = Operands.Result.V.checkCombination()) {
      Complaint = toString(std::move(Err));
      continue;
    }
    Best = std::move(Operands.Result);
    BestCost = Operands.Cost;
  }
  if (!Best)
    return createStringError(Complaint);
  return std::move(*Best);
}

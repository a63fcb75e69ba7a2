//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "NVPTXInlineAsmReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/bit.h"

using namespace llvm;
using namespace llvm::NVPTX::inlineasm;

//===----------------------------------------------------------------------===//
// Tokens
//===----------------------------------------------------------------------===//

/// In the expanded text, this and a number stand for an operand's register.
static constexpr char RegisterMark = '\1';
/// `${:uid}`, which makes a name private to the statement.
static constexpr char UniqueMark = '\2';

/// Substitutes the operands as the assembly printer does. This comes before
/// the tokens, since a number can be pasted into a word.
static Expected<std::string> expand(StringRef Text, ArrayRef<Term> Operands) {
  std::string Result;
  while (!Text.empty()) {
    if (Text.front() == RegisterMark || Text.front() == UniqueMark)
      return createStringError("it has a control character");
    if (!Text.consume_front("$")) {
      Result += Text.front();
      Text = Text.drop_front();
    } else if (Text.consume_front("$")) {
      Result += '$';
    } else if (Text.consume_front("{:uid}")) {
      Result += UniqueMark;
    } else {
      bool IsBraced = Text.consume_front("{");
      unsigned Number;
      if (Text.consumeInteger(10, Number) || Number >= Operands.size())
        return createStringError("a '$' names no operand");
      bool IsInteger = Operands[Number].Kind == Term::Integer;
      if (IsBraced && !Text.consume_front("}") &&
          !(IsInteger && Text.consume_front(":c}")))
        return createStringError("an operand has a modifier");
      if (!IsInteger)
        Result += RegisterMark;
      Result += itostr(Operands[Number].Value);
    }
  }
  return Result;
}

static bool isWordCharacter(char C) {
  return isAlnum(C) || C == '_' || C == '.' || C == '%' || C == '$' ||
         C == RegisterMark || C == UniqueMark;
}

/// Takes a word or one other character off \p Text, after any space and
/// comments. A comment with no end is left, as the token "/".
static StringRef takeToken(StringRef &Text) {
  while (true) {
    Text = Text.ltrim();
    if (Text.starts_with("//"))
      Text = Text.substr(Text.find('\n'));
    else if (!Text.starts_with("/*"))
      break;
    else if (size_t End = Text.find("*/", 2); End != StringRef::npos)
      Text = Text.drop_front(End + 2);
    else
      return std::exchange(Text, Text.take_back(0)).take_front();
  }
  size_t Size = 0;
  while (Size != Text.size()) {
    if (isWordCharacter(Text[Size]))
      ++Size;
    else if (Size && Text.substr(Size).starts_with("::"))
      Size += 2;
    else
      break;
  }
  StringRef Token = Text.take_front(std::max<size_t>(Size, 1));
  Text = Text.drop_front(Token.size());
  return Token;
}

bool NVPTX::inlineasm::anyOpcode(StringRef Text,
                                 function_ref<bool(StringRef)> Test) {
  for (StringRef Token; !(Token = takeToken(Text)).empty();)
    if (isLower(Token.front()) && Test(Token))
      return true;
  return false;
}

static bool isName(StringRef Token) {
  return !Token.empty() && isWordCharacter(Token.front()) &&
         !isDigit(Token.front()) && Token.front() != '.' &&
         !Token.contains(RegisterMark);
}

static std::optional<Term> readLiteral(StringRef Token) {
  auto MakeFloat = [](double D) {
    return Term{Term::Float, bit_cast<int64_t>(D)};
  };
  uint64_t Bits;
  double D;
  if (Token.size() == 10 && Token.starts_with_insensitive("0f") &&
      !Token.drop_front(2).getAsInteger(16, Bits)) {
    D = bit_cast<float>(uint32_t(Bits));
    // Widening need not keep the bits of a NaN.
    return D == D ? std::optional(MakeFloat(D)) : std::nullopt;
  }
  if (Token.size() == 18 && Token.starts_with_insensitive("0d") &&
      !Token.drop_front(2).getAsInteger(16, Bits))
    return Term{Term::Float, int64_t(Bits)};
  if (Token.count('.') == 1 && Token.size() < 64 &&
      Token.find_first_not_of("0123456789.") == StringRef::npos &&
      !Token.getAsDouble(D))
    return MakeFloat(D);
  Token.consume_back("U");
  if (!Token.getAsInteger(0, Bits))
    return Term{Term::Integer, int64_t(Bits)};
  return std::nullopt;
}

/// The width of a register of a type such as ".b32", or 0.
static unsigned getRegisterBits(StringRef Type) {
  if (Type == ".pred")
    return 1;
  unsigned Count = Type.consume_back("x2") ? 2 : 1, Bits;
  if (!Type.consume_front(".") || Type.ltrim("bfsu").getAsInteger(10, Bits) ||
      Bits < 8 || Bits > 128 / Count || !has_single_bit(Bits))
    return 0;
  return Bits * Count;
}

//===----------------------------------------------------------------------===//
// Statements
//===----------------------------------------------------------------------===//

namespace {
/// Each parse function returns false once it has set Complaint.
class Parser {
public:
  Parser(StringRef Text, ArrayRef<Register> Registers)
      : Rest(Text), Counted(Text.begin()), NumOperands(Registers.size()) {
    Result.Registers.assign(Registers);
    advance();
  }

  Expected<Program> run();

private:
  /// A name that is no register, and so must turn out to be a label.
  struct Reference {
    StringRef Name;
    unsigned Instruction, Term;
  };
  struct Scope {
    StringMap<Term> Names;
    SmallVector<Reference, 2> Unresolved;
  };

  StringRef advance() { return std::exchange(Token, takeToken(Rest)); }
  bool accept(StringRef Wanted) { return Token == Wanted && (advance(), true); }
  bool fail(const Twine &Why) {
    Complaint = Why.str();
    return false;
  }
  bool failOnToken();

  bool declare(StringRef Name, Term Meaning);
  bool closeScope();
  std::optional<Term> findRegister(StringRef Name) const;
  std::string takeModifiers();
  bool parseStatement();
  bool parseDeclaration();
  bool parseOperands(Instruction &I);
  bool parseTerm(Instruction &I, bool IsAddress);
  bool parseSum(int64_t &Sum);

  StringRef Rest, Token;
  const char *Counted;
  unsigned Line = 0;
  size_t NumOperands;
  SmallVector<Scope, 2> Scopes;
  Program Result;
  std::string Complaint;
};
} // namespace

bool Parser::failOnToken() {
  if (Token.empty())
    return fail("it ends in the middle of an instruction or block");
  if (!all_of(Token, isPrint))
    return fail("an operand or a character is out of place");
  return fail("'" + Token.take_front(64) + "' is not understood");
}

bool Parser::declare(StringRef Name, Term Meaning) {
  if (Scopes.size() == 1 && !Name.contains(UniqueMark))
    return fail("'" + Name +
                "' is declared outside braces, where other assembly sees it");
  if (!Scopes.back().Names.try_emplace(Name, Meaning).second)
    return fail("'" + Name + "' is declared twice");
  return true;
}

bool Parser::closeScope() {
  Scope Closed = Scopes.pop_back_val();
  for (const Reference &R : Closed.Unresolved) {
    auto It = Closed.Names.find(R.Name);
    if (It != Closed.Names.end() && It->second.Kind == Term::Label)
      Result.Instructions[R.Instruction].Terms[R.Term] = It->second;
    else if (Scopes.empty())
      return fail("'" + R.Name + "' is not declared in the statement");
    else
      Scopes.back().Unresolved.push_back(R);
  }
  return true;
}

std::optional<Term> Parser::findRegister(StringRef Name) const {
  if (unsigned Number; Name.consume_front(StringRef(&RegisterMark, 1))) {
    if (Name.getAsInteger(10, Number) || Number >= NumOperands)
      return std::nullopt;
    return Term{Term::Register, Number};
  }
  for (const Scope &S : reverse(Scopes))
    if (auto It = S.Names.find(Name); It != S.Names.end())
      return It->second.Kind == Term::Register ? std::optional(It->second)
                                               : std::nullopt;
  return std::nullopt;
}

/// PTX allows space before each modifier.
std::string Parser::takeModifiers() {
  std::string Modifiers;
  while (Token.starts_with("."))
    Modifiers += advance();
  return Modifiers;
}

bool Parser::parseDeclaration() {
  std::string Directive = takeModifiers();
  StringRef Type = Directive;
  unsigned Bits = Type.consume_front(".reg") ? getRegisterBits(Type) : 0;
  if (!Bits)
    return fail("the directive '" + Directive + "' is not understood");
  auto Add = [&](const Twine &Name) {
    if (Result.Registers.size() == NumOperands + MaxLocalRegisters)
      return fail("it declares more than " + Twine(MaxLocalRegisters) +
                  " registers");
    Result.Registers.emplace_back().Bits = Bits;
    return declare(Name.str(),
                   {Term::Register, int64_t(Result.Registers.size() - 1)});
  };
  do {
    if (!isName(Token))
      return failOnToken();
    StringRef Name = advance();
    if (!accept("<")) {
      if (!Add(Name))
        return false;
      continue;
    }
    unsigned Count;
    if (Token.getAsInteger(10, Count) || (advance(), !accept(">")))
      return failOnToken();
    for (unsigned I = 0; I != Count; ++I)
      if (!Add(Name + Twine(I)))
        return false;
  } while (accept(","));
  return accept(";") || failOnToken();
}

/// Adds any integers that follow, each with one or more signs.
bool Parser::parseSum(int64_t &Sum) {
  while (Token == "+" || Token == "-") {
    bool IsNegative = false;
    while (Token == "+" || Token == "-")
      IsNegative ^= advance() == "-";
    std::optional<Term> T = readLiteral(Token);
    if (!T || T->Kind != Term::Integer)
      return failOnToken();
    advance();
    uint64_t Value = T->Value;
    Sum = uint64_t(Sum) + (IsNegative ? -Value : Value);
  }
  return true;
}

bool Parser::parseTerm(Instruction &I, bool IsAddress) {
  bool IsNegated = accept("!");
  if (std::optional<Term> T = findRegister(Token)) {
    advance();
    T->IsNegated = IsNegated;
    I.Terms.push_back(*T);
    return !IsAddress || parseSum(I.Terms.back().Offset);
  }
  if (IsNegated)
    return failOnToken();
  if (Token == "-") {
    I.Terms.push_back({Term::Integer});
  } else if (Token == "_") {
    advance();
    I.Terms.push_back({Term::Sink});
  } else if (isName(Token)) {
    Scopes.back().Unresolved.push_back({advance(),
                                        unsigned(Result.Instructions.size()),
                                        unsigned(I.Terms.size())});
    I.Terms.push_back({Term::Label});
  } else if (std::optional<Term> T = readLiteral(Token)) {
    advance();
    I.Terms.push_back(*T);
  } else {
    return failOnToken();
  }
  return I.Terms.back().Kind != Term::Integer || parseSum(I.Terms.back().Value);
}

/// Terms with `,` or `|` between them, in brackets that are balanced.
bool Parser::parseOperands(Instruction &I) {
  std::string Closers;
  auto Take = [&] { I.Terms.push_back({Term::Punctuation, advance()[0]}); };
  while (true) {
    while (Token == "[" || Token == "{") {
      Closers += Token == "[" ? ']' : '}';
      Take();
    }
    if (!parseTerm(I, !I.Terms.empty() && I.Terms.back().is('[')))
      return false;
    while (!Closers.empty() && Token == StringRef(Closers).take_back()) {
      Closers.pop_back();
      Take();
    }
    if (Token != "," && Token != "|")
      return Closers.empty() || failOnToken();
    Take();
  }
}

bool Parser::parseStatement() {
  if (accept(";"))
    return true;
  if (accept("{")) {
    Scopes.emplace_back();
    return Scopes.size() <= MaxDepth + 1 ||
           fail("it nests more than " + Twine(MaxDepth) + " blocks");
  }
  if (Scopes.size() > 1 && accept("}"))
    return closeScope();
  if (Token.starts_with("."))
    return parseDeclaration();

  Instruction I;
  if (accept("@")) {
    bool IsNegated = accept("!");
    I.Guard = findRegister(Token);
    if (!I.Guard || Result.Registers[I.Guard->Value].Bits != 1)
      return fail("a guard is no predicate of the statement");
    I.Guard->IsNegated = IsNegated;
    advance();
  }
  if (!isName(Token))
    return failOnToken();
  StringRef Word = advance();
  if (!I.Guard && accept(":"))
    return declare(Word, {Term::Label, int64_t(Result.Instructions.size())});

  if (Result.Instructions.size() == MaxInstructions)
    return fail("it has more than " + Twine(MaxInstructions) + " instructions");
  I.Line = Line += std::count(Counted, Word.begin(), '\n');
  Counted = Word.begin();
  I.Opcode = Word.str() + takeModifiers();
  if (Token != ";" && !parseOperands(I))
    return false;
  Result.Instructions.push_back(std::move(I));
  return accept(";") || failOnToken();
}

Expected<Program> Parser::run() {
  Scopes.emplace_back();
  while (!Token.empty() || Scopes.size() > 1)
    if (!parseStatement())
      return createStringError(Complaint);
  if (!closeScope())
    return createStringError(Complaint);
  return std::move(Result);
}

Expected<Program> NVPTX::inlineasm::read(StringRef Text,
                                         ArrayRef<Term> Operands,
                                         ArrayRef<Register> Registers) {
  if (Text.size() > MaxBytes)
    return createStringError("it is longer than " + Twine(MaxBytes) + " bytes");
  Expected<std::string> Expanded = expand(Text, Operands);
  if (!Expanded)
    return Expanded.takeError();
  return Parser(*Expanded, Registers).run();
}

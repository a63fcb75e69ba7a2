"""Reads the functions of a PTX file as lists of instructions."""

import re
from dataclasses import dataclass, field

COMMENT = re.compile(r"//[^\n]*")
FUNCTION = re.compile(r"\.(?:entry|func)\s+(?:\([^)]*\)\s*)?([\w$]+)[^{;]*\{")
# A brace that opens or closes a scope, a label, a .loc line, or anything up to a semicolon.
STATEMENT = re.compile(r"\s*([{}]|[\w$]+:(?!:)|\.loc\b[^\n]*|[^;]+;)")
INSTRUCTION = re.compile(r"(?:@(!?[%\w]+)\s+)?([^\s;]+)\s*([^;]*);")
OPERAND = re.compile(r"\{[^}]*\}|\[[^\]]*\]|\([^)]*\)|[^,\s]+")
REGISTER = re.compile(r"%\w+")


@dataclass
class Instruction:
    line: int
    guard: str | None
    opcode: str
    operands: list[str]

    def registers(self) -> list[str]:
        return REGISTER.findall(" ".join(self.operands))


@dataclass
class Function:
    name: str
    code: list[Instruction] = field(default_factory=list)
    labels: dict[str, int] = field(default_factory=dict)
    jump_tables: dict[str, list[str]] = field(default_factory=dict)

    def targets(self, branch: Instruction) -> list[int]:
        """Where a bra or brx may go."""
        label = branch.operands[-1]
        return [self.labels[name] for name in self.jump_tables.get(label, [label])]

    def successors(self, index: int) -> list[int]:
        """The instructions that may come after this one."""
        instruction = self.code[index]
        name = instruction.opcode.partition(".")[0]
        found = self.targets(instruction) if name in ("bra", "brx") else []
        if instruction.guard or name not in ("bra", "brx", "ret", "exit", "trap"):
            found.append(index + 1)
        return [i for i in found if i < len(self.code)]


def parse(ptx: str) -> list[Function]:
    ptx = COMMENT.sub("", ptx)
    return [_parse_body(ptx, header) for header in FUNCTION.finditer(ptx)]


def _parse_body(ptx: str, header: re.Match[str]) -> Function:
    function = Function(header[1])
    position = header.end()
    line = ptx.count("\n", 0, position) + 1
    depth = 1
    label = ""
    while depth:
        statement = STATEMENT.match(ptx, position)
        if not statement:
            raise ValueError(f"line {line}: the body of {function.name} does not end")
        text = statement[1]
        line += ptx.count("\n", position, statement.start(1))
        if text in ("{", "}"):
            depth += 1 if text == "{" else -1
        elif text.endswith(":"):
            label = text[:-1]
            function.labels[label] = len(function.code)
        elif parts := INSTRUCTION.fullmatch(text):
            guard, opcode, operands = parts[1], parts[2], OPERAND.findall(parts[3])
            if opcode == ".branchtargets":
                function.jump_tables[label] = operands
            elif not opcode.startswith("."):
                function.code.append(Instruction(line, guard, opcode, operands))
        line += text.count("\n")
        position = statement.end()
    return function

"""Checks PTX against the rules of wgmma, on every path. It shares nothing with the compiler.

1. From a wgmma to the wait that retires its group, nothing touches its accumulator or its A
   registers. Another wgmma may read the same A, or add to the same accumulator in the same shape.
2. A wgmma.fence comes before the first wgmma, and between any other access to those registers
   and the wgmma.

Usage: ptx_contract.py FILE (or - for standard input)
"""

import heapq
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ptx_contract_parser import REGISTER, Function, Instruction, parse

UNCOMMITTED = -1


class Fragment(NamedTuple):
    """The registers of one operand of a wgmma. `shape` is empty for A."""

    registers: tuple[str, ...]
    shape: str

    def can_share_with(self, other: "Fragment") -> bool:
        return self == other or not (self.shape or other.shape)


class Violation(NamedTuple):
    line: int
    function: str
    message: str

    def __str__(self) -> str:
        return f"line {self.line}, in {self.function}: {self.message}"


@dataclass(frozen=True)
class State:
    """The worst that may hold at one point."""

    # For each fragment in flight, the fewest groups that were committed after its own.
    ages: dict[Fragment, int]
    # The fragments that have had no fence since they were last touched.
    unfenced: frozenset[Fragment]

    def join(self, other: "State") -> "State":
        ages = self.ages | {f: min(age, self.ages.get(f, age)) for f, age in other.ages.items()}
        return State(ages, self.unfenced | other.unfenced)


def fragments(instruction: Instruction) -> list[Fragment]:
    """What the instruction leaves in flight."""
    if not instruction.opcode.startswith("wgmma.mma_async"):
        return []
    shape = next(part for part in instruction.opcode.split(".") if part.startswith("m64"))
    return [
        Fragment(tuple(REGISTER.findall(operand)), role)
        for operand, role in zip(instruction.operands, (shape, ""), strict=False)
        if operand.startswith("{")
    ]


class Checker:
    """A forward dataflow analysis of one function."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.issued = [fragments(instruction) for instruction in function.code]
        self.all = frozenset(fragment for issued in self.issued for fragment in issued)
        self.owners: dict[str, set[Fragment]] = defaultdict(set)
        for fragment in self.all:
            for register in fragment.registers:
                self.owners[register].add(fragment)
        self.touched = [self._touched(index) for index in range(len(function.code))]

    def _touched(self, index: int) -> dict[Fragment, str]:
        """The fragments that an instruction disturbs, each with a register to blame."""
        issued = self.issued[index]
        plain = self.function.code[index].registers()[sum(len(f.registers) for f in issued) :]
        found = {owner: register for register in plain for owner in self.owners.get(register, ())}
        for fragment in issued:
            for register in fragment.registers:
                for owner in self.owners[register]:
                    if not owner.can_share_with(fragment):
                        found.setdefault(owner, register)
        return found

    def _after(self, index: int, state: State) -> State:
        instruction = self.function.code[index]
        ages, unfenced = state.ages, state.unfenced.union(self.touched[index])
        if instruction.opcode.startswith("wgmma.fence"):
            unfenced = frozenset()
        elif instruction.opcode.startswith("wgmma.commit_group"):
            ages = {f: age + 1 for f, age in ages.items()}
        elif instruction.opcode.startswith("wgmma.wait_group"):
            ages = {f: age for f, age in ages.items() if age < int(instruction.operands[0], 0)}
        elif self.issued[index]:
            ages = ages | dict.fromkeys(self.issued[index], UNCOMMITTED)
        after = State(ages, unfenced)
        return after.join(state) if instruction.guard else after

    def _solve(self) -> dict[int, State]:
        """The state before each reachable instruction."""
        states = {0: State({}, self.all)}
        work = [0]
        while work:
            index = heapq.heappop(work)
            after = self._after(index, states[index])
            for successor in self.function.successors(index):
                old = states.get(successor)
                new = old.join(after) if old else after
                if new != old:
                    states[successor] = new
                    if successor not in work:
                        heapq.heappush(work, successor)
        return states

    def _faults(self, index: int, state: State) -> Iterator[str]:
        opcode = self.function.code[index].opcode
        for fragment, register in self.touched[index].items():
            if fragment in state.ages or fragment in self.issued[index]:
                yield f"{opcode} touches {register}, which is in flight"
                break
        for fragment in self.issued[index]:
            first = fragment.registers[0]
            if fragment in state.unfenced:
                yield f"no wgmma.fence since the last access to {{{first}, ...}}"
            if fragment.shape and len(set(fragment.registers)) < len(fragment.registers):
                yield f"the accumulator {{{first}, ...}} names a register twice"

    def violations(self) -> list[Violation]:
        if not self.all:
            return []
        return [
            Violation(self.function.code[index].line, self.function.name, message)
            for index, state in sorted(self._solve().items())
            for message in self._faults(index, state)
        ]


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with sys.stdin if sys.argv[1] == "-" else open(sys.argv[1]) as file:
        checkers = [Checker(function) for function in parse(file.read())]
    if not any(checker.all for checker in checkers):
        sys.exit(f"{sys.argv[1]}: there is no wgmma.mma_async to check")
    violations = [violation for checker in checkers for violation in checker.violations()]
    for violation in violations:
        print(violation)
    return 1 if violations else 0


if __name__ == "__main__":
    sys.exit(main())

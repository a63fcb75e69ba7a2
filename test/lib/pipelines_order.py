"""Makes a pipeline right as written, by adding no more fences, commits and waits than it needs."""

from dataclasses import dataclass
from functools import reduce

import pipelines as p

UNCOMMITTED = -1
DEEPEST_WAIT = 2


@dataclass(frozen=True)
class State:
    """The worst that may hold at one point, over all paths to it."""

    # For each variable in flight, the fewest groups that were committed after its own.
    ages: dict[p.Variable, int]
    unfenced: frozenset[p.Variable]
    undefined: frozenset[p.Variable]


class HazardError(Exception):
    """`cure` is missing at `index` in `block`."""

    def __init__(self, block: p.Block, index: int, cure: p.Statement) -> None:
        self.block, self.index, self.cure = block, index, cure


def _join(*states: State | None) -> State | None:
    """None stands for a point that nothing reaches."""

    def both(x: State, y: State) -> State:
        ages = x.ages | {v: min(age, x.ages.get(v, age)) for v, age in y.ages.items()}
        return State(ages, x.unfenced | y.unfenced, x.undefined | y.undefined)

    reached = [state for state in states if state]
    return reduce(both, reached) if reached else None


class Analysis:
    """Walks a program and raises its first hazard."""

    def __init__(self, program: p.Program) -> None:
        self.program = program
        self.jumps: dict[str, State | None] = {}

    def run(self) -> None:
        body, everything = self.program.body, frozenset(self.program.variables)
        if end := self._block(body, State({}, everything, everything)):
            self._need_retired(body, len(body), end, set(everything))

    def _block(self, block: p.Block, state: State | None) -> State | None:
        for index in range(len(block)):
            if state:
                state = self._statement(block, index, state)
        return state

    def _statement(self, block: p.Block, index: int, state: State) -> State | None:
        ages, unfenced, undefined = state.ages, state.unfenced, state.undefined
        match statement := block[index]:
            case p.Sync("fence"):
                unfenced = frozenset()
            case p.Sync("commit_group"):
                ages = {v: age + 1 for v, age in ages.items()}
            case p.Sync("wait_group", int(pending)):
                ages = {v: age for v, age in ages.items() if age < pending}
            case p.Mma(d, a, _, scale_d):
                issued = {d, a} if isinstance(a, p.Variable) else {d}
                self._need_defined(state, issued - {d} if scale_d is False else issued)
                if issued & unfenced:
                    raise HazardError(block, index, p.Sync("fence"))
                ages = ages | dict.fromkeys(issued, UNCOMMITTED)
                undefined -= {d}
            case p.Assign(value=value) | p.Output(value=value):
                touched = p.reads(value)
                self._need_defined(state, touched)
                if isinstance(statement, p.Assign):
                    touched.add(statement.variable)
                    if len(statement.elements) == statement.variable.length:
                        undefined -= {statement.variable}
                self._need_retired(block, index, state, touched)
                unfenced |= touched
            case p.If(_, then, otherwise):
                return _join(self._block(then, state), self._block(otherwise, state))
            case p.Loop():
                return self._loop(statement, state)
            case p.Helper(body):
                return self._block(body, state)
            case p.Jump(kind):
                if kind == "return":
                    self._need_retired(block, index, state, set(ages))
                self.jumps[kind] = _join(self.jumps.get(kind), state)
                return None
        return State(ages, unfenced, undefined)

    def _loop(self, loop: p.Loop, entry: State) -> State | None:
        outer, self.jumps = self.jumps, {}
        head: State | None = entry
        while True:
            latch = _join(self._block(loop.body, head), self.jumps.get("continue"))
            if _join(head, latch) == head:
                break
            head = _join(head, latch)
        after = _join(head if loop.test_first else latch, self.jumps.get("break"))
        self.jumps = outer
        return after

    def _need_defined(self, state: State, variables: set[p.Variable]) -> None:
        for variable in self.program.variables:
            if variable in variables and variable in state.undefined:
                load = p.Assign(variable, range(variable.length), p.Input(p.Index(0)))
                raise HazardError(self.program.body, 0, load)

    @staticmethod
    def _need_retired(block: p.Block, index: int, state: State, touched: set[p.Variable]) -> None:
        ages = [state.ages[variable] for variable in touched if variable in state.ages]
        if UNCOMMITTED in ages:
            raise HazardError(block, index, p.Sync("commit_group"))
        if ages:
            raise HazardError(block, index, p.Sync("wait_group", min(*ages, DEEPEST_WAIT)))


def is_right(program: p.Program) -> bool:
    try:
        Analysis(program).run()
    except HazardError:
        return False
    return True


def make_right(program: p.Program) -> p.Program:
    while True:
        try:
            Analysis(program).run()
        except HazardError as hazard:
            hazard.block.insert(hazard.index, hazard.cure)
        else:
            return program

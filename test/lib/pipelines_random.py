"""Generates pipelines from a seed: first what they compute, then the synchronization for it."""

import random
from collections.abc import Callable
from dataclasses import replace

import pipelines as p
from pipelines_order import DEEPEST_WAIT, make_right

COLUMNS = (8, 8, 8, 8, 16, 16, 24, 24, 40, 64)
DEEPEST_NESTING = 3


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.seed = seed
        self.accumulators: list[p.Variable] = []
        for index in range(self.random.choice((1, 2, 2, 3))):
            self.accumulators.append(self._accumulator(f"d{index}"))
        self.fragments = [
            p.Variable(f"a{index}", "a", 4, storage=self.random.choice(("array", "vector")))
            for index in range(self.random.choice((0, 1, 2, 2)))
        ]
        self.counters: list[str] = []
        self.loops = 0
        self.outputs = 0
        self.depth = 0
        self.in_helper = False

    def program(self) -> p.Program:
        variables = self.accumulators + self.fragments
        body: p.Block = [self._reset(v) for v in variables if self._chance(0.85)]
        body += self._block(self.random.randint(0, 2))
        body += self.random.choice((self._loop, self._loop, self._rotation, self._group))()
        body += self._block(self.random.randint(0, 2))
        for d in self.accumulators:
            if self._chance(0.9):
                body.append(self._output(d, range(d.length), p.Element(d)))
        return make_right(p.Program(f"seed{self.seed}", variables, body, self._chance(0.5)))

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def _accumulator(self, name: str) -> p.Variable:
        variable = p.Variable(
            name,
            self.random.choice(("f32", "f32", "f16", "s32")),
            self.random.choice(COLUMNS) // 2,
            self._chance(0.2),
            self.random.choice(("array", "array", "vector", "member", "half")),
        )
        if self.accumulators and self._chance(0.6):
            variable = replace(self.accumulators[0], name=name, storage=variable.storage)
        if variable.type == "s32" and variable.length == 20:  # Integers have no N = 40.
            variable = replace(variable, length=24)
        return variable

    # Operands.

    def _index(self, limit: int = 4) -> p.Index:
        counter = self.random.choice(self.counters) if self.counters else None
        return p.Index(self.random.randrange(limit), counter if self._chance(0.6) else None)

    def _condition(self) -> p.Condition:
        if self.counters and self._chance(0.2):
            return p.NotFirst(self.random.choice(self.counters))
        return p.Flag(self._index(limit=6))

    def _like(self, variable: p.Variable) -> p.Element:
        """An element of this or another variable of the same type."""
        variables = self.accumulators + self.fragments
        return p.Element(self.random.choice([v for v in variables if v.type == variable.type]))

    def _some_elements(self, variable: p.Variable) -> range:
        one = self.random.randrange(variable.length)
        whole, half = range(variable.length), range(variable.length // 2)
        return self.random.choice((whole, whole, half, range(one, one + 1)))

    # Statements.

    def _reset(self, variable: p.Variable) -> p.Assign:
        load = p.Input(self._index())
        values: list[p.Expression] = [load, load, 0]
        if variable.type == "a":
            values += [load, p.Sign(p.Element(self.random.choice(self.accumulators)))]
        else:
            values += [0, 0, 1]
        if (other := self._like(variable)).variable != variable:
            values.append(other)
        return p.Assign(variable, range(variable.length), self.random.choice(values))

    def _output(self, d: p.Variable, elements: range, value: p.Expression) -> p.Output:
        row = self.outputs * (p.MAX_TRIPS + 1) % p.OUT_ROWS
        self.outputs += 1
        threads = 77 if (self.seed + self.outputs) % 7 == 0 else None
        return p.Output(d.type, replace(self._index(), base=row), elements, value, threads)

    def _mma(self, d: p.Variable | None = None, a: p.Variable | None = None) -> p.Mma:
        if not a and self.fragments and self._chance(0.6):
            a = self.random.choice(self.fragments)
        scale_d = self.random.choice((True, True, True, True, False, self._condition()))
        d = d or self.random.choice(self.accumulators)
        return p.Mma(d, a or self._index(), self._index(), scale_d)

    def _wait(self) -> p.Block:
        return [p.Sync("wait_group", self.random.randint(0, DEEPEST_WAIT))]

    def _group(self) -> p.Block:
        block: p.Block = [p.Sync("fence")] if self._chance(0.85) else []
        for _ in range(self.random.choice((1, 1, 2, 3))):
            mma = self._mma()
            if self._chance(0.1):
                block.append(p.If(self._condition(), [mma]))
            elif self._chance(0.1):
                block += self._loop(lambda: [self._mma()])
            else:
                block.append(mma)
        if self._chance(0.92):
            block.append(p.Sync("commit_group"))
        return block + (self._wait() if self._chance(0.5) else [])

    def _use(self) -> p.Block:
        d = self.random.choice(self.accumulators)
        value = self.random.choice((p.Element(d), p.Binary("*", p.Element(d), p.Element(d, 1))))
        return [self._output(d, self._some_elements(d), value)]

    def _update(self) -> p.Block:
        variable = self.random.choice(self.accumulators + self.fragments)
        if self._chance(0.7 if variable.type == "a" else 0.25):
            return [self._reset(variable)]
        own, load = p.Element(variable), p.Input(self._index())
        values: list[p.Expression] = [load, 0]
        if variable.type != "a":
            values += [p.Binary("*", own, factor) for factor in (-2, load)]
            values += [p.Binary("+", own, term) for term in (1, self._like(variable))]
        return [p.Assign(variable, self._some_elements(variable), self.random.choice(values))]

    def _jump(self) -> p.Block:
        if self.in_helper:
            return []
        jumps = [p.Jump("return")]
        if self.counters:
            jumps += [p.Jump("break"), p.Jump("continue")]
        before = self._use() if self._chance(0.4) else []
        return [p.If(self._condition(), [*before, self.random.choice(jumps)])]

    def _branch(self) -> p.Block:
        then = self._block(self.random.randint(1, 2))
        return [p.If(self._condition(), then, self._block(self.random.choice((0, 0, 1, 2))))]

    def _helper(self) -> p.Block:
        outer, self.in_helper = self.in_helper, True
        body = self._block(self.random.randint(1, 2))
        self.in_helper = outer
        return [p.Helper(body)]

    def _loop(self, body: Callable[[], p.Block] | None = None) -> p.Block:
        def mixed() -> p.Block:
            before = self._block(self.random.randint(0, 1))
            middle = self._group() if self._chance(0.85) else self._wait() + self._use()
            return before + middle + self._block(self.random.randint(0, 2))

        self.counters.append(f"i{self.loops}")
        self.loops += 1
        self.depth += 1
        statements = (body or mixed)()
        self.depth -= 1
        trips: int | str = self.random.choice(("n0", "n1"))
        if self._chance(0.2):
            trips = self.random.randint(2, p.MAX_TRIPS)
        # Left alone, the unroller makes most loops too long to be cheap tests.
        unroll = self.random.choice((1, 1, 1, 1, 2, None))
        return [p.Loop(self.counters.pop(), trips, statements, self._chance(0.7), unroll)]

    def _rotation(self) -> p.Block:
        """Ping-pong and double buffering: work on one variable while the others are in flight."""

        def ping_pong() -> p.Block:
            block: p.Block = []
            for index, d in enumerate(self.accumulators):
                block += [p.Sync("fence"), self._mma(d=d), p.Sync("commit_group")]
                oldest = self.accumulators[(index + 1) % len(self.accumulators)]
                block.append(self._output(oldest, self._some_elements(oldest), p.Element(oldest)))
            return block

        def double_buffer() -> p.Block:
            block: p.Block = []
            for a in self.fragments:
                reload = p.Assign(a, range(a.length), p.Input(self._index()))
                block.append(p.If(self._condition(), [reload]) if self._chance(0.25) else reload)
                block += [p.Sync("fence"), self._mma(a=a), p.Sync("commit_group")]
                if self._chance(0.5):
                    block.append(p.Sync("wait_group", len(self.fragments) - 1))
            return block

        return self._loop(double_buffer if self.fragments and self._chance(0.6) else ping_pong)

    def _block(self, length: int) -> p.Block:
        makers = [self._group, self._use, self._update] * 3 + [self._wait, self._jump]
        if self.depth < DEEPEST_NESTING:
            makers += [self._branch, self._branch, self._loop, self._rotation, self._helper]
        self.depth += 1
        block = [s for _ in range(length) for s in self.random.choice(makers)()]
        self.depth -= 1
        return block


def generate(seed: int) -> p.Program:
    return Generator(seed).program()


def chain(length: int) -> p.Program:
    """`length` wgmmas on one accumulator, in groups of four, with no loop."""
    d = p.Variable("d", "f32", 8)
    body: p.Block = []
    for index in range(length):
        body.append(p.Mma(d, p.Index(index % 3), p.Index(index % 5)))
        if index % 4 == 3:
            body += [p.Sync("commit_group"), p.Sync("wait_group", 1), p.Sync("fence")]
    body.append(p.Output(d.type, p.Index(0), range(d.length), p.Element(d)))
    return make_right(p.Program(f"chain{length}", [d], body))

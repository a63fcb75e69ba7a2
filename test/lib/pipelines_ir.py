"""Prints pipelines as LLVM IR. Variables are allocas, which mem2reg turns into phis.

The style decides what the phis carry, as front ends differ in that:
  vectors:  a vector for each variable
  elements: a scalar for each element, gathered before each wgmma and scattered straight after it
  structs:  a struct of scalars for each variable, as MLIR and Triton have it
  tuple:    one struct that holds the vectors of all the variables
"""

import pipelines as p

STYLES = ("vectors", "elements", "structs", "tuple")
IR_TYPES: dict[p.Type, str] = {"f32": "float", "f16": "half", "s32": "i32", "a": "i32"}

# LLVM declares intrinsics, and completes the names of overloaded ones, as it reads them.
PRELUDE = f"""\
target triple = "nvptx64-nvidia-cuda"
@shared = internal addrspace(3) global [{p.SHARED_BYTES} x i8] poison, align 128
"""


def _vector(variable: p.Variable) -> str:
    return f"<{variable.length} x {IR_TYPES[variable.type]}>"


def _is_float(type_: p.Type) -> bool:
    return type_ in ("f32", "f16")


def _constant(value: int, type_: p.Type) -> str:
    return f"{value}.0" if _is_float(type_) else str(value)


class Builder:
    """The text of one function's body."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.names = 0

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def do(self, instruction: str) -> None:
        self.lines.append("  " + instruction)

    def value(self, instruction: str) -> str:
        name = self.name("%t")
        self.do(f"{name} = {instruction}")
        return name

    def start(self, label: str) -> None:
        self.lines.append(f"{label}:")


class Storage:
    """Reads and writes variables, in one of the styles."""

    def __init__(self, builder: Builder, style: str, variables: list[p.Variable]) -> None:
        self.b, self.style, self.variables = builder, style, variables
        for slot, type_ in dict(
            self._slot(v, e) for v in variables for e in range(v.length)
        ).items():
            builder.do(f"{slot} = alloca {type_}")

    def _slot(self, v: p.Variable, e: int) -> tuple[str, str]:
        """The alloca that holds an element, and its type."""
        if self.style == "elements":
            return f"%{v.name}.{e}", IR_TYPES[v.type]
        if self.style == "structs":
            return f"%{v.name}", "{" + ", ".join([IR_TYPES[v.type]] * v.length) + "}"
        if self.style == "tuple":
            return "%all", "{" + ", ".join(map(_vector, self.variables)) + "}"
        return f"%{v.name}", _vector(v)

    def _read(self, v: p.Variable, e: int) -> str:
        """An element, or the whole vector in the styles that hold vectors."""
        slot, type_ = self._slot(v, e)
        whole = self.b.value(f"load {type_}, ptr {slot}")
        if not type_.startswith("{"):
            return whole
        return self.b.value(f"extractvalue {type_} {whole}, {self._member(v, e)}")

    def _write(self, v: p.Variable, e: int, value: str) -> None:
        slot, type_ = self._slot(v, e)
        if type_.startswith("{"):
            whole = self.b.value(f"load {type_}, ptr {slot}")
            part = _vector(v) if self._holds_vectors() else IR_TYPES[v.type]
            member = self._member(v, e)
            value = self.b.value(f"insertvalue {type_} {whole}, {part} {value}, {member}")
        self.b.do(f"store {type_} {value}, ptr {slot}")

    def _member(self, v: p.Variable, e: int) -> int:
        return self.variables.index(v) if self._holds_vectors() else e

    def _holds_vectors(self) -> bool:
        return self.style in ("vectors", "tuple")

    def _extract(self, v: p.Variable, vector: str, e: int) -> str:
        return self.b.value(f"extractelement {_vector(v)} {vector}, i32 {e}")

    def _insert(self, v: p.Variable, vector: str, e: int, value: str) -> str:
        element = f"{IR_TYPES[v.type]} {value}"
        return self.b.value(f"insertelement {_vector(v)} {vector}, {element}, i32 {e}")

    def element(self, v: p.Variable, e: int) -> str:
        return self._extract(v, self._read(v, e), e) if self._holds_vectors() else self._read(v, e)

    def set_element(self, v: p.Variable, e: int, value: str) -> None:
        if self._holds_vectors():
            value = self._insert(v, self._read(v, e), e, value)
        self._write(v, e, value)

    def vector(self, v: p.Variable) -> str:
        if self._holds_vectors():
            return self._read(v, 0)
        vector = "poison"
        for e in range(v.length):
            vector = self._insert(v, vector, e, self._read(v, e))
        return vector

    def set_vector(self, v: p.Variable, vector: str) -> None:
        if self._holds_vectors():
            self._write(v, 0, vector)
        else:
            for e in range(v.length):
                self._write(v, e, self._extract(v, vector, e))


class Kernel:
    def __init__(self, program: p.Program, style: str) -> None:
        self.program = program
        self.b = Builder()
        self.storage = Storage(self.b, style, program.variables)
        self.targets = {"return": "exit"}

    def text(self) -> str:
        b, program = self.b, self.program
        for block in p.blocks(program.body):
            for statement in block:
                if isinstance(statement, p.Loop):
                    b.do(f"%{statement.counter} = alloca i32")
        b.do("%thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()")
        b.do("%from = getelementptr <8 x i32>, ptr %tiles, i32 %thread")
        b.do("%to = getelementptr <8 x i32>, ptr addrspace(3) @shared, i32 %thread")
        b.do("%chunk = load <8 x i32>, ptr %from")
        b.do("store <8 x i32> %chunk, ptr addrspace(3) %to")
        b.do("call void @llvm.nvvm.fence.proxy.async()")
        b.do("call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)")
        b.do(f"%in = getelementptr [{p.IN_BYTES} x i8], ptr %ins, i32 %thread")
        b.do(f"%out = getelementptr [{p.OUT_BYTES} x i8], ptr %outs, i32 %thread")
        b.do(
            "%desc = call i64 @llvm.nvvm.wgmma.desc(ptr addrspace(3) @shared, "
            f"i32 {p.CORE_BYTES}, i32 {p.CORE_BYTES}, i32 0, i32 0)"
        )
        self._block(program.body)
        self._fall_into("exit")
        b.do("ret void")
        ptr = "ptr noalias" if program.restrict else "ptr"
        parameters = f"ptr %tiles, {ptr} %ins, {ptr} %outs, i32 %flags, i32 %n0, i32 %n1"
        header = f"define ptx_kernel void @{program.name}({parameters}) convergent {{"
        return "\n".join([header, *b.lines, "}\n"])

    def _fall_into(self, label: str) -> None:
        self.b.do(f"br label %{label}")
        self.b.start(label)

    def _counter(self, counter: str) -> str:
        return self.b.value(f"load i32, ptr %{counter}")

    def _index(self, index: p.Index, offset: int = 0) -> str:
        if not index.counter:
            return str(index.base + offset)
        return self.b.value(f"add nsw i32 {self._counter(index.counter)}, {index.base + offset}")

    def _condition(self, condition: p.Condition) -> str:
        match condition:
            case p.Flag(bit):
                shifted = self.b.value(f"lshr i32 %flags, {self._index(bit)}")
                return self.b.value(f"trunc i32 {shifted} to i1")
            case p.NotFirst(counter):
                return self.b.value(f"icmp ne i32 {self._counter(counter)}, 0")
        return str(condition).lower()

    def _address(self, base: str, row: str, type_: p.Type, e: int) -> str:
        start = self.b.value(f"getelementptr [{p.ROW_BYTES} x i8], ptr {base}, i32 {row}")
        return self.b.value(f"getelementptr {IR_TYPES[type_]}, ptr {start}, i32 {e}")

    def _expression(self, value: p.Expression, type_: p.Type, e: int) -> str:
        match value:
            case p.Input(row):
                address = self._address("%in", self._index(row, p.first_input_row(type_)), type_, e)
                return self.b.value(f"load {IR_TYPES[type_]}, ptr {address}")
            case p.Element(variable, shift):
                return self.storage.element(variable, (e + shift) % variable.length)
            case p.Sign(of):
                source = of.variable.type
                compare = "fcmp ogt" if _is_float(source) else "icmp sgt"
                x, zero = self._expression(of, source, e), _constant(0, source)
                test = self.b.value(f"{compare} {IR_TYPES[source]} {x}, {zero}")
                return self.b.value(f"select i1 {test}, i32 {p.POSITIVE}, i32 {p.NOT_POSITIVE}")
            case p.Binary(operator, left, right):
                opcode = "f" * _is_float(type_) + {"+": "add", "*": "mul"}[operator]
                x, y = self._expression(left, type_, e), self._expression(right, type_, e)
                return self.b.value(f"{opcode} {IR_TYPES[type_]} {x}, {y}")
        return _constant(value, type_)

    def _tile(self, index: p.Index) -> str:
        offset = str(index.base * p.CORE_BYTES)
        if index.counter:
            offset = self.b.value(f"mul i32 {self._index(index)}, {p.CORE_BYTES}")
        advance = f"call i64 @llvm.nvvm.wgmma.desc.advance(i64 %desc, i32 {offset})"
        return "i64 " + self.b.value(advance)

    def _mma(self, mma: p.Mma) -> None:
        arguments = [f"{_vector(mma.d)} {self.storage.vector(mma.d)}"]
        if isinstance(mma.a, p.Variable):
            arguments.append(f"{_vector(mma.a)} {self.storage.vector(mma.a)}")
        else:
            arguments.append(self._tile(mma.a))
        arguments.append(self._tile(mma.b))
        arguments += [f"i32 {p.METADATA}", "i32 0"] * mma.d.sparse
        arguments.append(f"i1 {self._condition(mma.scale_d)}")
        flags = 1 if mma.d.type == "s32" else 3 if isinstance(mma.a, p.Variable) else 4
        arguments += ["i1 false"] * flags
        call = f"call {_vector(mma.d)} @llvm.nvvm.{p.intrinsic_name(mma)}({', '.join(arguments)})"
        self.storage.set_vector(mma.d, self.b.value(call))

    def _output(self, output: p.Output) -> None:
        inside, end = self.b.name("inside"), self.b.name("endoutput")
        if output.threads:
            test = self.b.value(f"icmp slt i32 %thread, {output.threads}")
            self.b.do(f"br i1 {test}, label %{inside}, label %{end}")
            self.b.start(inside)
        for e in output.elements:
            result = self._expression(output.value, output.type, e)
            address = self._address("%out", self._index(output.row), output.type, e)
            self.b.do(f"store {IR_TYPES[output.type]} {result}, ptr {address}")
        if output.threads:
            self._fall_into(end)

    def _if(self, statement: p.If) -> None:
        then, otherwise, end = (self.b.name(part) for part in ("then", "else", "endif"))
        test = self._condition(statement.condition)
        self.b.do(
            f"br i1 {test}, label %{then}, label %{otherwise if statement.otherwise else end}"
        )
        self.b.start(then)
        self._block(statement.then)
        if statement.otherwise:
            self.b.do(f"br label %{end}")
            self.b.start(otherwise)
            self._block(statement.otherwise)
        self._fall_into(end)

    def _loop(self, loop: p.Loop) -> None:
        b = self.b
        test, body, latch, end = (b.name(part) for part in ("test", "body", "latch", "endloop"))
        trips = f"%{loop.trips}" if isinstance(loop.trips, str) else loop.trips

        def branch() -> str:
            more = b.value(f"icmp slt i32 {self._counter(loop.counter)}, {trips}")
            return f"br i1 {more}, label %{body}, label %{end}"

        b.do(f"store i32 0, ptr %{loop.counter}")
        if loop.test_first:
            self._fall_into(test)
            b.do(branch())
            b.start(body)
        else:
            self._fall_into(body)
        outer, self.targets = self.targets, self.targets | {"break": end, "continue": latch}
        self._block(loop.body)
        self.targets = outer
        self._fall_into(latch)
        b.do(f"store i32 {self._index(p.Index(1, loop.counter))}, ptr %{loop.counter}")
        hint = f", !llvm.loop !{loop.unroll}" if loop.unroll else ""
        b.do((f"br label %{test}" if loop.test_first else branch()) + hint)
        b.start(end)

    def _block(self, block: p.Block) -> None:
        for statement in block:
            match statement:
                case p.Sync(kind, pending):
                    argument = "" if pending is None else f"i64 {pending}"
                    self.b.do(f"call void @llvm.nvvm.wgmma.{kind}.sync.aligned({argument})")
                case p.Mma():
                    self._mma(statement)
                case p.Assign(v, elements, value):
                    for e in elements:
                        self.storage.set_element(v, e, self._expression(value, v.type, e))
                case p.Output():
                    self._output(statement)
                case p.If():
                    self._if(statement)
                case p.Loop():
                    self._loop(statement)
                case p.Jump(jump):
                    self.b.do(f"br label %{self.targets[jump]}")
                    self.b.start(self.b.name("dead"))
                case p.Helper(body):
                    self._block(body)


def source(programs: list[p.Program], style: str) -> str:
    hints = [
        f'!{count} = distinct !{{!{count}, !{{!"llvm.loop.unroll.count", i32 {count}}}}}'
        for count in (1, 2)
    ]
    return "\n".join([PRELUDE, *(Kernel(program, style).text() for program in programs), *hints])

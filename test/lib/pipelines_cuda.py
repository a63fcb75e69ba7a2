"""Prints pipelines as CUDA that needs no headers."""

import pipelines as p

C_TYPES: dict[p.Type, str] = {"f32": "float", "f16": "_Float16", "s32": "int", "a": "unsigned"}

PRELUDE = f"""\
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define INLINE __attribute__((always_inline))
template <class T, int N> using Vector = T __attribute__((ext_vector_type(N)));
template <class T, int N> struct Holder {{ int before; T elements[N]; }};
using Chunk = Vector<unsigned, 8>;
__shared__ Chunk shared[{p.SHARED_BYTES // 32}];
"""


def _index(index: p.Index) -> str:
    return f"({index.base} + {index.counter})" if index.counter else str(index.base)


def _condition(condition: p.Condition) -> str:
    match condition:
        case p.Flag(bit):
            return f"(flags >> {_index(bit)} & 1)"
        case p.NotFirst(counter):
            return f"({counter} != 0)"
    return str(condition).lower()


def _expression(value: p.Expression, type_: p.Type) -> str:
    """The value for element `e`."""
    match value:
        case p.Input(row):
            start = f"({p.first_input_row(type_)} + {_index(row)}) * {p.ROW_BYTES}"
            return f"((const {C_TYPES[type_]} *)(in + {start}))[e]"
        case p.Element(variable, shift):
            return f"{variable.name}[(e + {shift}) % {variable.length}]"
        case p.Sign(of):
            return f"({_expression(of, type_)} > 0 ? {p.POSITIVE:#x} : {p.NOT_POSITIVE:#x})"
        case p.Binary(operator, left, right):
            return f"({_expression(left, type_)} {operator} {_expression(right, type_)})"
    return str(value)


def _for_each(elements: range, statement: str) -> list[str]:
    if len(elements) == 1:
        return [f"{{ constexpr int e = {elements.start}; {statement} }}"]
    header = f"for (int e = {elements.start}; e < {elements.stop}; ++e)"
    return ["#pragma unroll", f"{header} {statement}"]


def _declaration(variable: p.Variable) -> str:
    name, element, length = variable.name, C_TYPES[variable.type], variable.length
    return {
        "array": f"{element} {name}[{length}];",
        "vector": f"Vector<{element}, {length}> {name};",
        "member": f"Holder<{element}, {length}> {name}s; auto &{name} = {name}s.elements;",
        "half": f"{element} {name}s[{2 * length}]; "
        f"auto &{name} = *({element} (*)[{length}])({name}s + {length});",
    }[variable.storage]


class Printer:
    """Uses the builtins."""

    variables: list[p.Variable]

    def source(self, programs: list[p.Program]) -> str:
        return PRELUDE + "".join(line + "\n" for x in programs for line in self._kernel(x))

    def descriptor(self) -> str:
        return f"__nvvm_wgmma_desc(shared, {p.CORE_BYTES}, {p.CORE_BYTES})"

    def tile(self, index: p.Index) -> str:
        return f"__nvvm_wgmma_desc_advance(desc, {_index(index)} * {p.CORE_BYTES})"

    def sync(self, sync: p.Sync) -> str:
        return f"__nvvm_wgmma_{sync.kind}({'' if sync.pending is None else sync.pending});"

    def mma(self, mma: p.Mma) -> str:
        a = mma.a.name if isinstance(mma.a, p.Variable) else self.tile(mma.a)
        sparsity = [f"{p.METADATA:#x}", "0"] if mma.d.sparse else []
        arguments = [mma.d.name, a, self.tile(mma.b), *sparsity, _condition(mma.scale_d)]
        return f"__nvvm_{p.intrinsic_name(mma).replace('.', '_')}({', '.join(arguments)});"

    def _kernel(self, program: p.Program) -> list[str]:
        self.variables = program.variables
        restrict = "__restrict " * program.restrict
        return [
            "",
            f'extern "C" __global__ void {program.name}(const Chunk *tiles, const char *{restrict}'
            f"in, char *{restrict}out, unsigned flags, int n0, int n1) {{",
            "  int thread = __nvvm_read_ptx_sreg_tid_x();",
            "  shared[thread] = tiles[thread];",
            "  __nvvm_fence_proxy_async();",
            "  __syncthreads();",
            f"  in += thread * {p.IN_BYTES};",
            f"  out += thread * {p.OUT_BYTES};",
            f"  auto desc = {self.descriptor()};",
            *("  " + _declaration(variable) for variable in program.variables),
            *self._block(program.body),
            "}",
        ]

    def _block(self, block: p.Block) -> list[str]:
        return ["  " + line for statement in block for line in self._statement(statement)]

    def _statement(self, statement: p.Statement) -> list[str]:
        match statement:
            case p.Sync():
                return [self.sync(statement)]
            case p.Mma():
                return [self.mma(statement)]
            case p.Assign(v, elements, value):
                return _for_each(elements, f"{v.name}[e] = {_expression(value, v.type)};")
            case p.Output(type_, row, elements, value, threads):
                place = f"(({C_TYPES[type_]} *)(out + {_index(row)} * {p.ROW_BYTES}))[e]"
                guard = f"if (thread < {threads}) " if threads else ""
                return _for_each(elements, f"{guard}{place} = {_expression(value, type_)};")
            case p.If(condition, then, otherwise):
                rest = ["} else {", *self._block(otherwise)] if otherwise else []
                return [f"if ({_condition(condition)}) {{", *self._block(then), *rest, "}"]
            case p.Loop(i, trips, body, test_first, unroll):
                pragma = [f"#pragma unroll {unroll}"] if unroll else []
                lines = self._block(body)
                if test_first:
                    return [*pragma, f"for (int {i} = 0; {i} < {trips}; ++{i}) {{", *lines, "}"]
                return [f"int {i} = 0;", *pragma, "do {", *lines, f"}} while (++{i} < {trips});"]
            case p.Jump(kind):
                return [f"{kind};"]
            case p.Helper(body):
                return ["[&]() INLINE {", *self._block(body), "}();"]


class AssemblyPrinter(Printer):
    """Uses inline assembly with operand fences, as a peer to compare with."""

    def tile(self, index: p.Index) -> str:
        return f"(desc + {_index(index)} * {p.CORE_BYTES >> 4})"

    def descriptor(self) -> str:
        offsets = p.CORE_BYTES >> 4 << 16 | p.CORE_BYTES >> 4 << 32
        return f"((unsigned long)(__attribute__((address_space(3))) void *)shared >> 4) | {offsets}"

    @staticmethod
    def _registers(variable: p.Variable, access: str) -> list[str]:
        letter, type_ = ("f", "float") if variable.type == "f32" else ("r", "unsigned")
        count = variable.length // 2 if variable.type == "f16" else variable.length
        return [f'"{access}{letter}"((({type_} *)&{variable.name})[{i}])' for i in range(count)]

    def sync(self, sync: p.Sync) -> str:
        pending = "" if sync.pending is None else f" {sync.pending}"
        text = f'asm volatile("wgmma.{sync.kind}.sync.aligned{pending};" ::: "memory");'
        operands = ", ".join(r for v in self.variables for r in self._registers(v, "+"))
        pin = f'asm volatile("" : {operands} :: "memory");'
        return {"fence": pin + text, "commit_group": text, "wait_group": text + pin}[sync.kind]

    def mma(self, mma: p.Mma) -> str:
        d = self._registers(mma.d, "+")
        a = self._registers(mma.a, "") if isinstance(mma.a, p.Variable) else []
        inputs = [*a, *(f'"l"({self.tile(x)})' for x in (mma.a, mma.b) if isinstance(x, p.Index))]
        inputs += [f'"r"({p.METADATA})', '"n"(0)'] * mma.d.sparse
        names = [f"%{i}" for i in range(len(d) + len(inputs))]
        operands = ["{" + ",".join(names[: len(d)]) + "}"]
        operands += ["{" + ",".join(names[len(d) : len(d) + len(a)]) + "}"] if a else []
        operands += [*names[len(d) + len(a) :], "p"]
        if mma.d.type != "s32":
            operands += ["1", "1", "0"] if a else ["1", "1", "0", "0"]
        k, types = (32, "s8.s8") if mma.d.type == "s32" else (16, "f16.f16")
        shape = f"m64n{2 * mma.d.length}k{k << mma.d.sparse}"
        opcode = f"wgmma.mma_async{'.sp' * mma.d.sparse}.sync.aligned.{shape}.{mma.d.type}.{types}"
        text = (
            f"{{ .reg .pred p; setp.ne.b32 p, %{len(names)}, 0; {opcode} {', '.join(operands)}; }}"
        )
        inputs.append(f'"r"((int){_condition(mma.scale_d)})')
        return f'asm volatile("{text}" : {", ".join(d)} : {", ".join(inputs)});'

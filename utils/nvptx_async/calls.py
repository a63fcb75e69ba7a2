"""How a variant is asked for: by its intrinsic in IR, and by its builtin in CUDA.

Each call names its run-time operands as the description does, and leaves it to its user to define
them.
"""

from collections.abc import Callable, Iterable

from nvptx_async.description import Form, Operand, Type, Variant

# For each type in Intrinsics.td that is no integer or pointer: its names in IR, in the name of an
# overloaded intrinsic, and in C.
FLOATS = {
    "half": ("half", "f16", "_Float16"),
    "bfloat": ("bfloat", "bf16", "__bf16"),
    "float": ("float", "f32", "float"),
    "double": ("double", "f64", "double"),
    "v2f16": ("<2 x half>", "v2f16", "uint32_t"),
}


def ir_element(element: Type) -> str:
    if element.is_pointer:
        return f"ptr addrspace({element.address_space})" if element.address_space else "ptr"
    return FLOATS[element.ir][0] if element.ir in FLOATS else element.ir


def _vector_length(variant: Variant, operand: Operand) -> int:
    return variant.length(operand) if operand.kind == "Vector" else 1


def ir_type(variant: Variant, operand: Operand) -> str:
    """The type of each IR value that `operand` stands for."""
    length = _vector_length(variant, operand)
    return f"<{length} x {ir_element(operand.type)}>" if length > 1 else ir_element(operand.type)


def ir_names(variant: Variant, operand: Operand) -> list[str]:
    """One name for each IR value that `operand` stands for."""
    if operand.kind == "List":
        return [f"%{operand.name}.{i}" for i in range(variant.length(operand))]
    return [] if operand.kind == "Implied" else [f"%{operand.name}"]


def ir_returned(types: list[str]) -> str:
    """The type of a call that gives values of these types."""
    return f"{{{', '.join(types)}}}" if len(types) > 1 else "".join(types) or "void"


def ir_result_type(variant: Variant) -> str:
    results = variant.form.results
    return ir_returned([ir_type(variant, o) for o in results for _ in ir_names(variant, o)])


def overloaded(form: Form) -> list[Operand]:
    """The operands whose types end the intrinsic's name."""
    operands = dict.fromkeys(form.results + form.inputs)
    return [o for o in operands if o.overloaded and not o.same_type_as]


def intrinsic_name(variant: Variant) -> str:
    name = variant.form.intrinsic
    for operand in overloaded(variant.form):
        element, length = operand.type, _vector_length(variant, operand)
        suffix = FLOATS[element.ir][1] if element.ir in FLOATS else element.ir
        suffix = f"p{element.address_space}" if element.is_pointer else suffix
        name += f".v{length}{suffix}" if length > 1 else f".{suffix}"
    return name


def ir_call(variant: Variant) -> str:
    arguments = []
    for operand in variant.form.inputs:
        for value in ir_names(variant, operand):
            if operand.is_constant:
                value = _literal(operand, variant.values[operand.name])
            elif not variant.is_present(operand):
                value = "zeroinitializer"
            arguments.append(f"{ir_type(variant, operand)} {value}")
    return f"call {ir_result_type(variant)} @{intrinsic_name(variant)}({', '.join(arguments)})"


def _literal(operand: Operand, value: int) -> str:
    return str(bool(value)).lower() if operand.type.bits == 1 else str(value)


def c_type(form: Form, operand: Operand) -> str:
    """A type that the builtin takes for `operand`, or for one element of it."""
    element = operand.type
    if element.takes == "Pointer" and form.operation.stock_builtin:
        # clang's own builtins convert no pointers. They all take this one.
        space = element.address_space
        return f"int64_t __attribute__((address_space({space}))) *" if space else "int64_t *"
    if element.takes == "Pointer":
        return "void *"
    if element.ir in FLOATS:
        return FLOATS[element.ir][2]
    return {1: "bool", 128: "__uint128_t"}.get(element.bits, f"uint{element.bits}_t")


def c_declaration(variant: Variant, operand: Operand, declarator: str = "") -> str:
    extent = f"[{variant.length(operand)}]" if operand.is_sequence else ""
    text = f"{c_type(variant.form, operand)} {declarator or operand.name}{extent}"
    return text.replace("* ", "*")


def c_constant(operand: Operand, value: int) -> str:
    keyword = operand.case(value).keyword
    return f'"{keyword}"' if keyword else _literal(operand, value)


def returned(form: Form) -> Operand | None:
    """The result that the builtin returns."""
    return next((o for o in form.results if o.name not in form.operation.parameters), None)


def builtin_call(variant: Variant, spell: Callable[[Operand], str] = lambda o: o.name) -> str:
    """The shortest call. `spell` gives each operand that is not constant, or "" to skip it."""
    operation = variant.form.operation
    arguments: list[str] = []
    needed = len(operation.required)
    for position, name in enumerate(operation.parameters, 1):
        operand = variant.form.operands.get(name)
        text, is_default = "", False
        if operand and operand.is_constant:
            text = c_constant(operand, variant.values[name])
            is_default = variant.values[name] == operand.default
        elif operand and variant.is_present(operand):
            text = spell(operand)
        arguments.append(text or "nullptr")
        if text and not is_default:
            needed = max(needed, position)
    return f"{operation.builtin}({', '.join(arguments[:needed])})"


def builtin_values(form: Form, operand: Operand) -> list[int]:
    """Those values of `operand` that a call to the builtin can give it."""
    operation = form.operation
    if operand.kind == "Presence":
        name = operand.name.removeprefix("has_")
        return [0, 1] if name in operation.optional else [int(name in operation.required)]
    if operand.is_constant and operand.name not in operation.parameters:
        return operand.values if operand.default is None else [operand.default]
    return operand.values


def with_builtin(forms: Iterable[Form]) -> list[Form]:
    """The forms that a builtin can give: of those that take the same arguments, only the first."""
    first: dict[object, Form] = {}
    for form in forms:
        operands = (form.operands.get(name) for name in form.operation.parameters)
        takes = [o and (c_type(form, o), *o.values) for o in operands]
        first.setdefault((form.operation, *takes), form)
    return list(first.values())

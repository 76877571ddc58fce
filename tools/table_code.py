"""Compiles all table code of the package to one WebAssembly module, which `codegen.wasm.host` loads."""

import ast
import re
from importlib import import_module
from pathlib import Path

from llvmlite import binding

import vitalife
from tools.site.modules import OWN_LEFT_OUT
from vitalife._engines.codegen import primitives
from vitalife._engines.codegen.source import SourceFunction
from vitalife._engines.codegen.translation import calls, table_code_ir
from vitalife._engines.codegen.translation.arithmetic import binary
from vitalife._engines.codegen.translation.terms import Body, Term, integer
from vitalife._engines.codegen.wasm.host import TABLE_CODE

_PACKAGE = Path(vitalife.__file__).parent
#: What Safari 16.4 has. With bulk memory, LLVM needs no C library to fill or copy.
_FEATURES = "+simd128,+sign-ext,+nontrapping-fptoint,+bulk-memory,+bulk-memory-opt"


def build(folder: Path) -> None:
    """Write the module into the copy of the package that `folder` holds, or is to hold."""
    target = folder / TABLE_CODE.relative_to(_PACKAGE.parent)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(compiled(native_functions()))


def native_functions() -> list[SourceFunction]:
    found: list[SourceFunction] = []
    for path in sorted(_PACKAGE.rglob("*.py")):
        if re.search(rb"^@native\b", path.read_bytes(), re.MULTILINE):
            name = ".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts)
            if name in OWN_LEFT_OUT:
                continue
            marked = [item for item in vars(import_module(name)).values() if isinstance(item, SourceFunction)]
            found += [each for each in marked if not each.inline and each.function.__module__ == name]
    return found


def compiled(functions: list[SourceFunction]) -> bytes:
    """An object file, which needs no linker as long as it has no data and calls nothing outside."""
    names = [function.name for function in functions]
    if twice := {name for name in names if names.count(name) > 1}:
        raise ValueError(f"Native functions need names of their own: {', '.join(sorted(twice))}")
    ir = table_code_ir(functions, calls.BUILT_IN | _PRIMITIVES)
    ir = re.sub(r"^(define i64 @(\w+)\(.*) \{$", r'\1 "wasm-export-name"="\2" {', ir, flags=re.MULTILINE)

    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    target = binding.Target.from_triple("wasm32-unknown-unknown")
    machine = target.create_target_machine("mvp", _FEATURES, opt=2, reloc="static", codemodel="default")
    module = binding.parse_assembly(ir, binding.create_context())
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    builder = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(2))
    builder.getModulePassManager().run(module, builder)

    content = bytes(machine.emit_object(module))
    imported = {name.decode() for name in re.findall(rb"\x03env.(\w+)", content, re.DOTALL)}
    needs = imported - {"__linear_memory", "__indirect_function_table"}
    if needs := needs | {variable.name for variable in module.global_variables}:
        raise ValueError(f"Table code would need a linker for {', '.join(sorted(needs))}")
    return content


def _folded_product(body: Body, first: Term, second: Term) -> Term:
    """WebAssembly has no 128-bit product, so the 64-bit one is folded."""
    product = body.compute(f"mul i64 {first.integer}, {second.integer}")
    return integer(body.compute(f"xor i64 {product}, {body.compute(f'lshr i64 {product}, 32')}"))


def _matching(body: Body, address: Term, mask: Term, wanted: Term) -> Term:
    """Four items at a time. From eight, LLVM makes code that costs HashLife a tenth of its speed."""
    halves = [binary(body, ast.Add, address, integer(offset)) for offset in (0, 16)]
    low, high = (calls.matching(body, half, mask, wanted, items=4) for half in halves)
    return binary(body, ast.BitOr, low, binary(body, ast.LShift, high, integer(4)))


_PRIMITIVES: calls.BuiltIns = {
    primitives.can_prefetch: lambda body: integer(0),
    primitives.folded_product: _folded_product,
    primitives.matching: _matching,
    primitives.prefetch: lambda body, address: integer(0),
}

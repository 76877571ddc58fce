"""The back end for this computer's processor: IR in, callable code out, from the cache if it is there."""

import ctypes
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from llvmlite import binding

from vitalife._engines.codegen.builder import Module
from vitalife._engines.codegen.compiling import current_request
from vitalife._engines.codegen.llvm import compiler
from vitalife._engines.codegen.llvm.kernel_ir import kernel_ir
from vitalife._engines.codegen.lock import compiler_lock
from vitalife._engines.codegen.source import SourceFunction, ingredients
from vitalife._support.disk_cache import CacheEntry

# This module is imported under the lock. It fails here if the system forbids generated code.
binding.check_jit_execution()
_SETTINGS = compiler.settings()
_TRANSLATION = Path(__file__).parent.parent / "translation"

#: Code that is no longer used. It is freed at the next load, since a finaliser must not wait for the lock.
_unused: list[Any] = []


def vector_bits() -> int:
    features = compiler.processor_features()
    return 512 if features.get("avx512f") else 256 if features.get("avx2") else 128


def kernels(module: Module) -> "MachineCode":
    ir = kernel_ir(module)
    entry = CacheEntry(f"{module.name}-kernels", (_SETTINGS, ir))
    if not (content := entry.read()):
        current_request().allow(table_code=False)
        entry.write(content := _compile(ir, optimise=False))
    return MachineCode(content, [function.name for function in module.functions])


def table_code(functions: Sequence[SourceFunction]) -> "MachineCode":
    """The entry is named after the source, so a warm start neither imports nor runs the translation."""
    translation = [path.read_bytes() for path in sorted(_TRANSLATION.glob("*.py"))]
    entry = CacheEntry(functions[0].name, (_SETTINGS, translation, ingredients(functions)))
    if not (content := entry.read()):
        current_request().allow(table_code=True)
        with compiler_lock():
            from vitalife._engines.codegen.translation import table_code_ir
        entry.write(content := _compile(table_code_ir(functions), optimise=True))
    return MachineCode(content, [function.name for function in functions])


def _compile(ir: str, optimise: bool) -> bytes:
    if current_request().where == "elsewhere":
        with compiler_lock():
            from vitalife._engines.codegen.llvm.compile_process import object_file_from_helper
        if content := object_file_from_helper(ir, optimise):
            return content
    with compiler_lock():
        return compiler.object_file(ir, optimise)


class MachineCode:
    """An object file, loaded. Its functions run without the GIL."""

    def __init__(self, object_file: bytes, names: list[str]) -> None:
        with compiler_lock():
            while _unused:
                _unused.pop().close()
            no_module = binding.parse_assembly("")
            self._engine = binding.create_mcjit_compiler(no_module, compiler.target_machine())
            self._engine.add_object_file(binding.ObjectFileRef.from_data(object_file))
            self._engine.finalize_object()
            self._addresses = {name: int(self._engine.get_function_address(name)) for name in names}

    def address(self, name: str) -> int:
        return self._addresses[name]

    def callable(self, name: str, arguments: int) -> Callable[..., int]:
        return ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * arguments)(self.address(name))

    def __del__(self, discard: Callable[[Any], None] = _unused.append) -> None:
        if engine := getattr(self, "_engine", None):
            discard(engine)

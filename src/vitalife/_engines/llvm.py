"""Machine code for this CPU, through llvmlite, from Python that reads like the loops it generates."""

import ctypes
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from threading import Lock
from typing import Any

from llvmlite import binding, ir

I32, I64, POINTER = ir.IntType(32), ir.IntType(64), ir.PointerType()
_COMPILING = Lock()


@cache
def _host_features() -> dict[str, bool]:
    try:
        return dict(binding.get_host_cpu_features())
    except RuntimeError:  # LLVM cannot list them on every system.
        return {}


def host_vector_bits() -> int:
    features = _host_features()
    return 512 if features.get("avx512f") else 256 if features.get("avx2") else 128


def vector(lanes: int, lane_bits: int) -> Any:
    return ir.VectorType(ir.IntType(lane_bits), lanes)


class Value:
    """An integer or a vector of integers in generated code. Operators emit instructions."""

    def __init__(self, code: "Function", value: Any) -> None:
        self.code, self.value, self.type = code, value, value.type

    def _like(self, other: "Value | int") -> Any:
        return other.value if isinstance(other, Value) else self.code.constant(self.type, other).value

    def _emit(self, operation: str, other: "Value | int") -> "Value":
        return Value(self.code, getattr(self.code.builder, operation)(self.value, self._like(other)))

    def __and__(self, other: "Value | int") -> "Value":
        return self._emit("and_", other)

    def __or__(self, other: "Value | int") -> "Value":
        return self._emit("or_", other)

    def __xor__(self, other: "Value | int") -> "Value":
        return self._emit("xor", other)

    def __invert__(self) -> "Value":
        return self ^ -1

    def __add__(self, other: "Value | int") -> "Value":
        return self._emit("add", other)

    def __sub__(self, other: "Value | int") -> "Value":
        return self._emit("sub", other)

    def __rsub__(self, other: int) -> "Value":
        return self.code.constant(self.type, other) - self

    def __floordiv__(self, other: "Value | int") -> "Value":
        return self._emit("udiv", other)

    def __mod__(self, other: "Value | int") -> "Value":
        return self._emit("urem", other)

    def __mul__(self, other: "Value | int") -> "Value":
        return self._emit("mul", other)

    def __lshift__(self, other: "Value | int") -> "Value":
        return self._emit("shl", other)

    def __rshift__(self, other: "Value | int") -> "Value":
        return self._emit("lshr", other)

    def compare(self, operator: str, other: "Value | int") -> "Value":
        return Value(self.code, self.code.builder.icmp_signed(operator, self.value, self._like(other)))

    def choose(self, if_true: "Value", if_false: "Value | int") -> "Value":
        return Value(self.code, self.code.builder.select(self.value, if_true.value, if_true._like(if_false)))

    def least(self, other: "Value | int") -> "Value":
        return self.compare("<", other).choose(self, other)

    def cast(self, kind: Any) -> "Value":
        """The same bits as another type."""
        return Value(self.code, self.code.builder.bitcast(self.value, kind))

    def shuffle(self, lanes: Sequence[int], other: "Value | int" = 0) -> "Value":
        """The given lanes of this vector followed by `other`."""
        mask = ir.Constant(vector(len(lanes), 32), list(lanes))
        return Value(self.code, self.code.builder.shuffle_vector(self.value, self._like(other), mask))

    def spread(self, lanes: int) -> "Value":
        """A vector with this integer in every lane."""
        return self.cast(ir.VectorType(self.type, 1)).shuffle([0] * lanes)

    def load(self, kind: Any) -> "Value":
        """What lies at this address."""
        return Value(self.code, self.code.builder.load(self.pointer(), typ=kind, align=1))

    def store(self, content: "Value") -> None:
        self.code.builder.store(content.value, self.pointer(), align=1)

    def publish(self, content: "Value") -> None:
        """Store an integer so that a thread that `acquire`s it also sees all that was written before."""
        builder = self.code.builder
        builder.store_atomic(content.value, builder.inttoptr(self.value, I64.as_pointer()), "release", 8)

    def acquire(self) -> "Value":
        return Value(self.code, self.code.builder.load_atomic(self.pointer(), "acquire", 8, typ=I64))

    def claim(self, expected: "Value") -> "Value":
        """Add 1 to the integer here if it is as expected. Of several threads that try, one gets true."""
        builder = self.code.builder
        place = builder.inttoptr(self.value, I64.as_pointer())
        exchanged = builder.cmpxchg(place, expected.value, (expected + 1).value, "acquire")
        return Value(self.code, builder.extract_value(exchanged, 1))

    def pointer(self) -> Any:
        return self.code.builder.inttoptr(self.value, POINTER)


class Function:
    """A function being built. Its arguments, addresses included, and its result are 64-bit integers."""

    def __init__(self, module: Any, name: str, arguments: int) -> None:
        self.function = ir.Function(module, ir.FunctionType(I64, [I64] * arguments), name)
        # LLVM would otherwise spill vectors across cache lines.
        self.function.attributes.alignstack = 64
        self.function.attributes.add("nounwind")
        self.builder = ir.IRBuilder(self.function.append_basic_block())
        self.arguments = [Value(self, argument) for argument in self.function.args]

    def constant(self, kind: Any, value: int | Sequence[int]) -> Value:
        if isinstance(kind, ir.VectorType) and isinstance(value, int):
            value = [value] * kind.count
        return Value(self, ir.Constant(kind, value))

    def _integer(self, value: Value | int) -> Value:
        return value if isinstance(value, Value) else self.constant(I64, value)

    @contextmanager
    def loop(
        self, start: Value | int, stop: Value | int, step: Value | int = 1, carried: list[Value] | None = None
    ) -> Iterator[Value]:
        """`for index in range(start, stop, step)`.

        The body reads and replaces the entries of `carried` to pass values to the next round and beyond.
        """
        builder, first, carried = self.builder, self._integer(start), [] if carried is None else carried
        before, body, after = builder.block, builder.append_basic_block(), builder.append_basic_block()
        initial = [first, *carried]
        builder.cbranch(first.compare("<", stop).value, body, after)
        builder.position_at_end(body)
        current = [builder.phi(value.type) for value in initial]
        index, *carried[:] = (Value(self, phi) for phi in current)
        yield index
        following, last = [index + step, *carried], builder.block
        builder.cbranch(following[0].compare("<", stop).value, body, after)
        builder.position_at_end(after)
        final = [builder.phi(value.type) for value in initial]
        for phis in (current, final):
            for phi, entering, repeating in zip(phis, initial, following, strict=True):
                phi.add_incoming(entering.value, before)
                phi.add_incoming(repeating.value, last)
        carried[:] = [Value(self, phi) for phi in final[1:]]

    @contextmanager
    def when(self, condition: Value) -> Iterator[None]:
        with self.builder.if_then(condition.value):
            yield

    def call(self, other: "Function", *arguments: Value | int) -> Value:
        return Value(
            self, self.builder.call(other.function, [self._integer(item).value for item in arguments])
        )

    def scratch(self, size: int) -> Value:
        """The address of `size` bytes on the stack. Ask before the function's first loop."""
        memory = self.builder.alloca(ir.ArrayType(ir.IntType(8), size))
        memory.align = 64
        return Value(self, self.builder.ptrtoint(memory, I64))

    def finish(self, result: Value | int = 0) -> None:
        self.builder.ret(self._integer(result).value)


def new_module() -> Any:
    return ir.Module()


class MachineCode:
    """A compiled module. Its addresses are valid for as long as this object lives."""

    def __init__(self, module: Any, optimise: bool = True) -> None:
        """Without `optimise`, instructions are selected as written, which keeps a minimal circuit minimal."""
        with _COMPILING:
            binding.initialize_native_target()
            binding.initialize_native_asmprinter()
            features = ",".join(("+" if on else "-") + name for name, on in _host_features().items())
            self._machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine(
                cpu=binding.get_host_cpu_name(), features=features, opt=2, jit=True
            )
            self._context = binding.create_context()
            self._module = binding.parse_assembly(str(module), self._context)
            if optimise:
                passes = binding.create_pass_builder(self._machine, binding.create_pipeline_tuning_options(1))
                passes.getModulePassManager().run(self._module, passes)
            self._engine = binding.create_mcjit_compiler(self._module, self._machine)
            self._engine.finalize_object()

    def address(self, name: str) -> int:
        return int(self._engine.get_function_address(name))

    def callable(self, name: str, arguments: int) -> Callable[..., int]:
        """The function for Python to call. It runs without the GIL."""
        return ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * arguments)(self.address(name))

    def __del__(self, finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        # The engine must go before the context that its module lives in.
        if not finalizing() and (engine := getattr(self, "_engine", None)):
            engine.close()

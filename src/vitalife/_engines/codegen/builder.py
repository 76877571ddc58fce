"""Kernels as lists of instructions, recorded from Python that reads like the loops it generates.

Control flow is nested (`Loop`, `When`) and every value is assigned once, so a back end can write the
instructions out one by one. The methods of `Value` and `Function` name all the operations there are.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple


class Type(NamedTuple):
    """An integer of so many bits, or with `lanes` a vector of them. Comparisons give 1 bit."""

    bits: int
    lanes: int = 0


I8, I32, I64 = Type(8), Type(32), Type(64)


def vector(lanes: int, lane_bits: int) -> Type:
    return Type(lane_bits, lanes)


class Instruction(NamedTuple):
    operation: str
    result: "Value"
    operands: tuple["Value", ...]
    #: What is fixed beforehand: the operator of a comparison, the lanes of a shuffle, a callee or a size.
    detail: Any


class When(NamedTuple):
    condition: "Value"
    body: list["Statement"]


class Carried(NamedTuple):
    """A variable of a loop: before the loop, at the start of a round, at its end, and after the loop."""

    initial: "Value"
    current: "Value"
    following: "Value"
    final: "Value"


class Loop(NamedTuple):
    #: Whether there is a first round; None if there always is.
    entered: "Value | None"
    body: list["Statement"]
    #: Whether there is another round. The body computes it.
    repeated: "Value"
    variables: list[Carried]


Statement = Instruction | When | Loop


class Value:
    """An integer or a vector of integers in a kernel. Operators record instructions."""

    def __init__(self, code: "Function", kind: Type, constant: int | Sequence[int] | None = None) -> None:
        self.code, self.type, self.constant = code, kind, constant
        #: Unique within its function.
        self.number = code.value_count = code.value_count + 1

    def _like(self, other: "Value | int") -> "Value":
        return other if isinstance(other, Value) else self.code.constant(self.type, other)

    def _with(self, operation: str, other: "Value | int") -> "Value":
        return self.code.record(operation, self.type, self, self._like(other))

    def __and__(self, other: "Value | int") -> "Value":
        return self._with("and", other)

    def __or__(self, other: "Value | int") -> "Value":
        return self._with("or", other)

    def __xor__(self, other: "Value | int") -> "Value":
        return self._with("xor", other)

    def __invert__(self) -> "Value":
        return self ^ -1

    def __add__(self, other: "Value | int") -> "Value":
        return self._with("add", other)

    def __sub__(self, other: "Value | int") -> "Value":
        return self._with("subtract", other)

    def __rsub__(self, other: int) -> "Value":
        return self._like(other) - self

    def __mul__(self, other: "Value | int") -> "Value":
        return self._with("multiply", other)

    # Division and shifts to the right take their operands as unsigned.
    def __floordiv__(self, other: "Value | int") -> "Value":
        return self._with("divide", other)

    def __mod__(self, other: "Value | int") -> "Value":
        return self._with("remainder", other)

    def __lshift__(self, other: "Value | int") -> "Value":
        return self._with("shift_left", other)

    def __rshift__(self, other: "Value | int") -> "Value":
        return self._with("shift_right", other)

    def compare(self, operator: str, other: "Value | int") -> "Value":
        """As signed integers, lane by lane."""
        return self.code.record("compare", Type(1, self.type.lanes), self, self._like(other), detail=operator)

    def choose(self, if_true: "Value", if_false: "Value | int") -> "Value":
        return self.code.record("choose", if_true.type, self, if_true, if_true._like(if_false))

    def least(self, other: "Value | int") -> "Value":
        return self.compare("<", other).choose(self, other)

    def widened(self, signed: bool = False) -> "Value":
        """This integer in 64 bits."""
        return self.code.record("widen_signed" if signed else "widen", I64, self)

    def narrowed(self, kind: Type) -> "Value":
        return self.code.record("narrow", kind, self)

    def viewed_as(self, kind: Type) -> "Value":
        """The same bytes, as a vector of other lanes."""
        return self.code.record("view", kind, self)

    def trailing_zeros(self) -> "Value":
        """The place of the lowest set bit of a 64-bit integer that is not 0."""
        return self.code.record("trailing_zeros", I64, self)

    def shuffle(self, lanes: Sequence[int], other: "Value | int" = 0) -> "Value":
        """The given lanes of this vector followed by `other`."""
        kind = vector(len(lanes), self.type.bits)
        return self.code.record("shuffle", kind, self, self._like(other), detail=lanes)

    def spread(self, lanes: int) -> "Value":
        """A vector with this integer in every lane."""
        return self.code.record("spread", vector(lanes, self.type.bits), self)

    def first_lane(self) -> "Value":
        return self.code.record("first_lane", Type(self.type.bits), self)

    def any(self) -> "Value":
        """Whether this vector has a set bit."""
        return self.code.record("any", Type(1), self)

    def true_lanes(self) -> "Value":
        """Of a comparison of vectors: a 64-bit integer with lane i in bit i."""
        return self.code.record("true_lanes", I64, self)

    def load(self, kind: Type) -> "Value":
        """What lies at this address, which need not be aligned."""
        return self.code.record("load", kind, self)

    def store(self, content: "Value") -> None:
        self.code.record("store", content.type, self, content)

    def prefetch(self) -> None:
        """Start loading the cache line at this address, which need not be valid."""
        self.code.record("prefetch", I64, self)

    def publish(self, content: "Value") -> None:
        """Store an integer so that a thread that `acquire`s it also sees all that was written before."""
        self.code.record("publish", I64, self, content)

    def acquire(self) -> "Value":
        return self.code.record("acquire", I64, self)

    def claim(self, expected: "Value") -> "Value":
        """Add 1 to the integer here if it is as expected. Of several threads that try, one gets true."""
        return self.code.record("claim", Type(1), self, expected, expected + 1)


class Module:
    """Functions that are compiled together and may call each other."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.functions: list[Function] = []


class Function:
    """A function being built. Its arguments, addresses included, and its result are 64-bit integers."""

    def __init__(self, module: Module, name: str, arguments: int) -> None:
        module.functions.append(self)
        self.name, self.value_count = name, 0
        self.arguments = [Value(self, I64) for _ in range(arguments)]
        self.body: list[Statement] = []
        self._open_body = self.body

    def record(self, operation: str, kind: Type, *operands: Value, detail: object = None) -> Value:
        result = Value(self, kind)
        self._open_body.append(Instruction(operation, result, operands, detail))
        return result

    def constant(self, kind: Type, value: int | Sequence[int]) -> Value:
        return Value(self, kind, [value] * kind.lanes if kind.lanes and isinstance(value, int) else value)

    def _integer(self, value: Value | int) -> Value:
        return value if isinstance(value, Value) else self.constant(I64, value)

    @contextmanager
    def _nested(self) -> Iterator[list[Statement]]:
        outer, self._open_body = self._open_body, []
        yield self._open_body
        self._open_body = outer

    def _fresh(self, values: list[Value]) -> list[Value]:
        return [Value(self, value.type) for value in values]

    @contextmanager
    def loop(
        self, start: Value | int, stop: Value | int, step: Value | int = 1, carried: list[Value] | None = None
    ) -> Iterator[Value]:
        """`for index in range(start, stop, step)`.

        The body reads and replaces the entries of `carried` to pass values to the next round and beyond.
        """
        carried = [] if carried is None else carried
        initial = [self._integer(start), *carried]
        entered, current, final = initial[0].compare("<", stop), self._fresh(initial), self._fresh(initial)
        index, *carried[:] = current
        with self._nested() as body:
            yield index
            following = [index + step, *carried]
            repeated = following[0].compare("<", stop)
        variables = list(map(Carried, initial, current, following, final))
        self._open_body.append(Loop(entered, body, repeated, variables))
        carried[:] = final[1:]

    @contextmanager
    def until_zero(self, carried: list[Value], at_least_once: bool = True) -> Iterator[None]:
        """Like `loop`, but repeat the body until it leaves 0 as the first of `carried`."""
        entered = None if at_least_once else carried[0].compare("!=", 0)
        initial, current, final = carried.copy(), self._fresh(carried), self._fresh(carried)
        carried[:] = current
        with self._nested() as body:
            yield
            repeated = carried[0].compare("!=", 0)
        self._open_body.append(
            Loop(entered, body, repeated, list(map(Carried, initial, current, carried, final)))
        )
        carried[:] = final

    @contextmanager
    def when(self, condition: Value) -> Iterator[None]:
        with self._nested() as body:
            yield
        self._open_body.append(When(condition, body))

    def call(self, other: "Function", *arguments: Value | int) -> Value:
        return self.record("call", I64, *map(self._integer, arguments), detail=other.name)

    def scratch(self, size: int) -> Value:
        """The address of `size` bytes on the stack. Ask before the function's first loop."""
        return self.record("scratch", I64, detail=size)

    def finish(self, result: Value | int = 0) -> None:
        self.record("return", I64, self._integer(result))

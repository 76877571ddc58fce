"""Networks of two-input gates, which work on anything that has the bitwise operators."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

Operation = Literal["and", "or", "xor", "andnot"]
T = TypeVar("T")

# Signals are numbered: the two constants, then the inputs, then one for each gate.
FALSE, TRUE, FIRST_INPUT = 0, 1, 2

OPERATIONS: dict[Operation, Callable[[Any, Any], Any]] = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "andnot": lambda kept, removed: kept & ~removed,
}


class Gate(NamedTuple):
    operation: Operation
    left: int
    right: int


@dataclass(frozen=True)
class Network:
    inputs: int
    gates: tuple[Gate, ...]
    outputs: tuple[int, ...]

    def apply(self, inputs: Sequence[T], zero: T, ones: T) -> list[T]:
        signals = [zero, ones, *inputs]
        for operation, left, right in self.gates:
            signals.append(OPERATIONS[operation](signals[left], signals[right]))
        return [signals[output] for output in self.outputs]


class Builder:
    """Collects gates, folding constants and building each distinct gate once."""

    def __init__(self, inputs: int) -> None:
        self.false, self.true = Wire(self, FALSE), Wire(self, TRUE)
        self.inputs = [Wire(self, FIRST_INPUT + index) for index in range(inputs)]
        self._signals: dict[Gate, int] = {}
        self._negated = {FALSE: TRUE, TRUE: FALSE}

    def gate(self, operation: Operation, left: int, right: int) -> int:
        if operation != "andnot" and left > right:
            left, right = right, left
        if (folded := self._fold(operation, left, right)) is not None:
            return folded
        fresh = FIRST_INPUT + len(self.inputs) + len(self._signals)
        signal = self._signals.setdefault(Gate(operation, left, right), fresh)
        if operation == "xor" and left == TRUE:
            self._negated[signal] = right
        return signal

    def _fold(self, operation: Operation, left: int, right: int) -> int | None:
        if left == right:
            return left if operation in ("and", "or") else FALSE
        if operation == "andnot":
            if right in self._negated:
                return self.gate("and", left, self._negated[right])
            return self.gate("xor", TRUE, right) if left == TRUE else FALSE if left == FALSE else None
        if left == FALSE:
            return FALSE if operation == "and" else right
        if left == TRUE:
            return self._negated.get(right) if operation == "xor" else right if operation == "and" else TRUE
        if operation == "and":
            for kept, other in ((left, right), (right, left)):
                if other in self._negated:
                    return self.gate("andnot", kept, self._negated[other])
        return None

    def network(self, outputs: Sequence["Wire"]) -> Network:
        """The gates that `outputs` depend on."""
        needed = {wire.signal for wire in outputs}
        for gate, signal in reversed(self._signals.items()):
            if signal in needed:
                needed.update((gate.left, gate.right))
        renumbered = {signal: signal for signal in range(FIRST_INPUT + len(self.inputs))}
        gates = []
        for gate, signal in self._signals.items():
            if signal in needed:
                gates.append(Gate(gate.operation, renumbered[gate.left], renumbered[gate.right]))
                renumbered[signal] = len(renumbered)
        return Network(len(self.inputs), tuple(gates), tuple(renumbered[wire.signal] for wire in outputs))


@dataclass(frozen=True)
class Wire:
    builder: Builder
    signal: int

    def _join(self, operation: Operation, other: "Wire") -> "Wire":
        return Wire(self.builder, self.builder.gate(operation, self.signal, other.signal))

    def __and__(self, other: "Wire") -> "Wire":
        return self._join("and", other)

    def __or__(self, other: "Wire") -> "Wire":
        return self._join("or", other)

    def __xor__(self, other: "Wire") -> "Wire":
        return self._join("xor", other)

    def __invert__(self) -> "Wire":
        return self ^ self.builder.true

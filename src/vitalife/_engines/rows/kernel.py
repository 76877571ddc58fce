"""Machine code that steps a folded row in place, with one pass over it for each generation."""

import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from vitalife._cells import States
from vitalife._engines.aligned import aligned_array
from vitalife._engines.codegen.backend import backend
from vitalife._engines.codegen.builder import I8, Function, Module, Value, vector
from vitalife._engines.rows.formula import Formula, shortest

_OPERATORS: dict[Any, Callable[..., Value]] = {
    np.invert: operator.invert,
    np.bitwise_and: operator.and_,
    np.bitwise_or: operator.or_,
    np.bitwise_xor: operator.xor,
}
_VECTOR_BYTES = 64
#: So much goes through all generations at once, within the processor's first cache.
_PART_BYTES = 24 << 10


class Kernel:
    def __init__(self, number: int) -> None:
        module = Module("rows")
        code = Function(module, "run", 5)
        address, length, generations, left_wall, right_wall = code.arguments
        with code.loop(0, generations) as done:
            # Each result replaces its left neighbour, which no later cell needs. So the row moves left.
            with code.loop(address, address + length - done * 2, _VECTOR_BYTES) as at:
                cells = [(at + offset).load(vector(_VECTOR_BYTES // 8, 64)) for offset in range(3)]
                at.store(_value(shortest(number), cells))
            for wall, mask in ((left_wall, 0xFE), (right_wall, 0x7F)):
                with code.when((wall - done).compare(">", 0)):
                    beyond = address + wall - done - 1
                    beyond.store(beyond.load(I8) & mask)
        code.finish()
        self._code = backend().kernels(module)
        self._run = self._code.callable("run", 5)

    def stepped(self, lanes: States, generations: int, walls: tuple[int, int] | None) -> States:
        """`walls` are the bytes that hold the cells beyond the row's ends, in its first and last lane."""
        later = np.empty(len(lanes) - 2 * generations, np.uint8)
        aligned = aligned_array(_PART_BYTES + 2 * generations + 2 * _VECTOR_BYTES)
        for start in range(0, len(later), _PART_BYTES):
            part = lanes[start : start + _PART_BYTES + 2 * generations]
            aligned[: len(part)] = part
            own_walls = [wall - start if wall - start < len(part) else 0 for wall in walls or (0, 0)]
            self._run(aligned.ctypes.data, len(part), generations, *(max(wall, 0) for wall in own_walls))
            later[start : start + _PART_BYTES] = aligned[: len(part) - 2 * generations]
        return later


def _value(formula: Formula, cells: list[Value]) -> Value:
    if isinstance(formula, int):
        return cells[formula]
    return _OPERATORS[formula[0]](*(_value(part, cells) for part in formula[1:]))


kernel_for = lru_cache(maxsize=32)(Kernel)

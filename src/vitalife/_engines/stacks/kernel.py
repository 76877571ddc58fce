"""Machine code that steps a stack of tori or boxes.

A stack is cut into eight equal parts, and bit k of a byte is a cell of part k. Packing then needs no shuffle,
and a neighbour is a load from another address, whatever the worlds' size. The eight worlds that share their
bytes are a group, which goes through all its generations while it is in the processor's cache.
"""

from functools import lru_cache

import numpy as np

from vitalife._cells import States
from vitalife._engines.aligned import aligned_array
from vitalife._engines.codegen.backend import backend
from vitalife._engines.codegen.builder import I64, Function, Module, Value, vector
from vitalife._rules import Rule

_LOWEST_BITS = 0x0101010101010101
#: The widest vector, in bytes. A call takes at least so many cells from each part.
VECTOR_BYTES = 64


class Kernel:
    def __init__(self, rule: Rule, wraps: bool, vector_bits: int) -> None:
        self._circuit, self._wraps = rule.circuit(), wraps
        self._type, self._bytes = vector(vector_bits // 64, 64), vector_bits // 8
        module = Module("stacks")
        self._define_run(Function(module, "run", 5))
        self._code = backend().kernels(module)
        self.run = self._code.callable("run", 5)

    def room(self, height: int, width: int, groups: int, part_bytes: int) -> States:
        """One thread's memory: the sizes, and then rows for two masks, the planes twice and the signals."""
        margin = _rounded(width) + 2 * VECTOR_BYTES
        stride = _rounded(groups * height * width) + 2 * margin
        rows = 2 + 2 * self._circuit.planes + len(self._circuit.line.outputs)
        memory = aligned_array(VECTOR_BYTES + rows * stride)
        memory[:40].view(np.int64)[:] = width, height * width, part_bytes, margin, stride
        for row, column in enumerate((0, width - 1)):
            memory[VECTOR_BYTES + margin + row * stride + column :][: height * width : width] = 255
        return memory

    def _define_run(self, code: Function) -> None:
        room, source, target, groups, generations = code.arguments
        width, area, part_bytes, margin, stride = ((room + 8 * index).load(I64) for index in range(5))
        planes, length = self._circuit.planes, groups * area
        count = 2 + 2 * planes + len(self._circuit.line.outputs)
        rows = [room + VECTOR_BYTES + margin + stride * row for row in range(count)]
        masks, before, after = rows[:2], rows[2 : 2 + planes], rows[2 + planes : 2 + 2 * planes]
        signals = rows[2 + 2 * planes :]
        self._pack(code, [source + part_bytes * part for part in range(8)], before, length)
        # A pass writes whole vectors, and so beyond its group. That spoils only results that come later.
        with code.loop(0, length, area) as start:
            cells = [plane + start for plane in before]
            with code.loop(0, generations, carried=cells):
                self._lines(code, cells, masks, signals, width, area)
                self._join_edges(code, signals, width, area)
                cells[:] = [plane + start for plane in after]
                self._merge(code, signals, cells, width, area)
        self._unpack(code, after, [target + part_bytes * part for part in range(8)], length)
        code.finish()

    def _pack(self, code: Function, parts: list[Value], planes: list[Value], length: Value) -> None:
        with code.loop(0, length, self._bytes) as step:
            at = step.least(length - self._bytes)
            states = [(part + at).load(self._type) for part in parts]
            for index, plane in enumerate(planes):
                bits = [each >> index & _LOWEST_BITS for each in states] if len(planes) > 1 else states
                (plane + at).store(_shifted_together(bits))

    def _unpack(self, code: Function, planes: list[Value], parts: list[Value], length: Value) -> None:
        # One part after the other: eight streams of writes, a power of two apart, would evict each other.
        for index, part in enumerate(parts):
            with code.loop(0, length, self._bytes) as step:
                at = step.least(length - self._bytes)
                bits = [(plane + at).load(self._type) >> index & _LOWEST_BITS for plane in planes]
                (part + at).store(_shifted_together(bits))

    def _lines(
        self,
        code: Function,
        cells: list[Value],
        masks: list[Value],
        signals: list[Value],
        width: Value,
        area: Value,
    ) -> None:
        with code.loop(0, area, self._bytes) as at:
            sides = []
            for mask, near, far in zip(masks, (-1, 1), (width - 1, 1 - width), strict=True):
                at_edge = (mask + at).load(self._type)
                side = [(plane + at + near).load(self._type) & ~at_edge for plane in cells]
                if self._wraps:
                    across = [(plane + at + far).load(self._type) & at_edge for plane in cells]
                    side = [inside | outside for inside, outside in zip(side, across, strict=True)]
                sides.append(side)
            middle = [(plane + at).load(self._type) for plane in cells]
            results = self._circuit.line.apply([*sides[0], *middle, *sides[1]], *self._constants(code))
            for signal, result in zip(signals, results, strict=True):
                (signal + at).store(result)

    def _join_edges(self, code: Function, signals: list[Value], width: Value, area: Value) -> None:
        """Give the signals a row above and a row below. Above a box there are zeros already."""
        with code.loop(0, width, self._bytes) as at:
            for signal in signals:
                if self._wraps:
                    above = signal - at - self._bytes
                    above.store((above + area).load(self._type))
                below = (signal + at).load(self._type) if self._wraps else self._constants(code)[0]
                (signal + area + at).store(below)

    def _merge(
        self, code: Function, signals: list[Value], cells: list[Value], width: Value, area: Value
    ) -> None:
        with code.loop(0, area, self._bytes) as at:
            rows = [
                (signal + row).load(self._type) for row in (at - width, at, at + width) for signal in signals
            ]
            for plane, result in zip(
                cells, self._circuit.merge.apply(rows, *self._constants(code)), strict=True
            ):
                (plane + at).store(result)

    def _constants(self, code: Function) -> tuple[Value, Value]:
        return code.constant(self._type, 0), code.constant(self._type, -1)


def _shifted_together(bits: list[Value]) -> Value:
    together = bits[0]
    for place, bit in enumerate(bits[1:], 1):
        together |= bit << place
    return together


def _rounded(size: int) -> int:
    return -(-size // VECTOR_BYTES) * VECTOR_BYTES


kernel_for = lru_cache(maxsize=32)(Kernel)

"""Generates the code that takes slabs forward. See `layout` for the words used here."""

from collections.abc import Sequence

from vitalife._engines.aligned import CACHE_LINE
from vitalife._engines.codegen.builder import I64, Function, Module, Value, vector
from vitalife._engines.dense.layout import Layout, Slab
from vitalife._engines.dense.ring import Ring, load_record
from vitalife._engines.dense.seams import SeamJoiner
from vitalife._rules.circuit import Circuit
from vitalife._support.system import IN_BROWSER

_FINISHED, _WAITING, _WORKED = 0, 1, 2
# After so many looks at slabs that must wait, `run` returns, so that the thread can yield its core.
_MOST_IDLE_VISITS = 20_000
# Each round of a loop adds addresses and copies of registers, and in a browser a check of the stack.
# That shows under short circuits.
_UNROLLED_COLUMNS, _MOST_GATES_UNROLLED = (8, 32) if IN_BROWSER else (4, 20)
#: How many lines ahead a slab's halo is asked for. It has left the cache since the slab's last pass.
_HALO_LINES_AHEAD = 8


class Stepper:
    def __init__(self, module: Module, phases: Sequence[Circuit], lanes: int, has_seams: bool) -> None:
        self._has_seams = has_seams
        self._module, self._lanes, self._planes = module, lanes, phases[0].planes
        self._vector = vector(lanes, 64)
        self._column = 8 * lanes * self._planes
        self._plane_offsets = range(0, self._column, 8 * lanes)
        self._walks = [self._walk(phase, f"walk{index}") for index, phase in enumerate(phases)]

    def _walk(self, circuit: Circuit, name: str) -> Function:
        """walk(four lines, end, ahead): the next generation of the middle two, written over the first two.

        Unless `ahead` is 0, it prefetches the next two lines, which lie so many bytes after the last two.
        """
        code = Function(self._module, name, 6)
        *lines, end, ahead = code.arguments
        zero, ones = code.constant(self._vector, 0), code.constant(self._vector, -1)

        count = len(circuit.line.outputs)

        def upright_signals(offset: Value | int) -> list[Value]:
            a, b, c, d = (
                [(line + offset + plane).load(self._vector) for plane in self._plane_offsets]
                for line in lines
            )
            upper = c + b + a if circuit.reversible else a + b + c
            return circuit.line.apply(upper, zero, ones) + circuit.line.apply(b + c + d, zero, ones)

        def write(offset: Value, columns: tuple[list[Value], ...], has_partner: bool) -> None:
            # What only the middle column needs is worked out now from memory, which frees registers.
            (before, carried, after), fresh = columns, upright_signals(offset)
            middle = [(carried if outer else fresh)[index] for index, outer in enumerate(2 * circuit.outer)]
            for row in range(2):
                a, b, c = (column[row * count :][:count] for column in (before, middle, after))
                signals = circuit.before_partner(a, b, c) if has_partner else a + b + c
                planes = circuit.merge.apply(signals, zero, ones)
                for plane, cells in zip(self._plane_offsets, planes, strict=True):
                    (lines[row] + offset + plane).store(cells)

        def two_columns(offset: Value) -> None:
            a, b = carried[: len(carried) // 2], carried[len(carried) // 2 :]
            c = upright_signals(offset + step)
            write(offset, (a, b, c), has_partner=True)
            d = upright_signals(offset + 2 * step)
            write(offset + step, (b, c, d), has_partner=False)
            carried[:] = c + d

        step, upcoming = self._column, [] if IN_BROWSER else [line + ahead for line in lines[2:]]
        carried, start = upright_signals(0) + upright_signals(step), code.constant(I64, step)
        if len(circuit.merge.gates) <= _MOST_GATES_UNROLLED:
            stride = _UNROLLED_COLUMNS * step
            start = end - (end - step) % stride
            if upcoming:
                # Prefetching costs 3 %. So the unrolled loop has none, and is skipped where it is needed.
                start = ahead.compare("==", 0).choose(start, step)
            with code.loop(step, start, stride, carried) as offset:
                for column in range(0, stride, 2 * step):
                    two_columns(offset + column)
        with code.loop(start, end, 2 * step, carried) as offset:
            for line in upcoming:
                for part in range(0, 2 * step, CACHE_LINE):
                    (line + offset + part).prefetch()
            two_columns(offset)
        code.finish()
        return code

    def _clear_walls(self, code: Function, layout: Layout[Value], ring: Ring, slab: Value) -> None:
        width = load_record(Slab, layout.records + slab * CACHE_LINE).width
        for outermost, column in ((0, layout.halo - 1), (layout.slabs - 1, layout.halo + width)):
            with code.when(slab.compare("==", outermost)):
                offset = (layout.slab_columns + column * 8).load(I64)
                with code.loop(0, layout.lines) as number:
                    for plane in self._plane_offsets:
                        (ring.line(number) + offset + plane).store(code.constant(I64, 0))

    def _join_top_and_bottom(self, code: Function, layout: Layout[Value], ring: Ring, end: Value) -> None:
        """Fill lines -1 and `lines`, and the row just below the field, which may lie in any line."""
        last_line, last_bit = (layout.height - 1) % layout.lines, (layout.height - 1) // layout.lines
        above, first, last, below = (ring.line(number) for number in (-1, 0, layout.lines - 1, layout.lines))
        bottom_row, beyond = ring.line(last_line), ring.line(last_line + 1)
        shift, wrapped = last_bit.spread(self._lanes), (layout.wraps & 1).spread(self._lanes)
        bit, kind = code.constant(self._vector, 1) << shift, self._vector

        def rotate(offset: Value) -> None:
            top, bottom = (first + offset).load(kind), (last + offset).load(kind)
            (above + offset).store(bottom << 1 | bottom >> 63)
            (below + offset).store(top >> 1 | top << 63)

        def shift_and_insert(offset: Value) -> None:
            top, bottom = (first + offset).load(kind), (bottom_row + offset).load(kind)
            (above + offset).store((last + offset).load(kind) << 1 | bottom >> shift & wrapped)
            (below + offset).store(top >> 1)
            (beyond + offset).store((beyond + offset).load(kind) & ~bit | (top & wrapped) << shift)

        # On a torus whose words are full, the row below the field is simply the first again.
        words_full = (layout.height & layout.wraps).compare("==", layout.lines * 64)
        for wanted, join in ((words_full, rotate), (~words_full, shift_and_insert)):
            with code.when(wanted), code.loop(self._column, end, 16 * self._lanes) as offset:
                join(offset)
                join(offset + 8 * self._lanes)

    def _join_lanes(self, line: Value, end: Value) -> None:
        """Fill the vectors before the first and after the last: each lane goes on in the next one."""
        lanes = list(range(self._lanes))
        for plane in self._plane_offsets:
            last, first = line + end + (plane - self._column), line + (plane + self._column)
            (line + plane).store(last.load(self._vector).shuffle(lanes[-1:] + lanes[:-1]))
            (line + end + plane).store(first.load(self._vector).shuffle(lanes[1:] + lanes[:1]))

    def _generation(self) -> Function:
        code = Function(self._module, "generation", 4)
        address, slab, generation, ahead = code.arguments
        layout = load_record(Layout, address)
        ring, end = Ring(layout, slab, generation), (layout.length + 1) * self._column
        if not self._has_seams:
            with code.when(layout.wraps.compare("==", 0)):
                self._clear_walls(code, layout, ring, slab)
            self._join_top_and_bottom(code, layout, ring, end)
        lines = [ring.line(-1), ring.line(0)]
        for line in lines:
            self._join_lanes(line, end)
        with code.loop(1, layout.lines, 2, lines) as number:
            following = [ring.line(number), ring.line(number + 1)]
            for line in following:
                self._join_lanes(line, end)
            for phase, walk in enumerate(self._walks):
                with code.when((generation % len(self._walks)).compare("==", phase)):
                    code.call(walk, *lines, *following, end, ahead)
            lines[:] = following
        code.finish()
        return code

    def _mail(self, name: str, posting: bool) -> Function:
        """post(layout, slab) and fetch(layout, slab): borders to its own mailbox, halos from the neighbours'.

        Passes alternate between two mailboxes, because a slab may be one pass ahead of its neighbour.
        """
        code = Function(self._module, name, 2)
        address, slab = code.arguments
        layout: Layout[Value] = load_record(Layout, address)
        record: Slab[Value] = load_record(Slab, layout.records + slab * CACHE_LINE)
        ring, halo_bytes = Ring(layout, slab, record.generation), layout.halo * 8
        box_bytes = layout.lines * halo_bytes * self._planes

        turn = (record.passes + int(posting)) & 1

        def box(owner: Value, side: int) -> Value:
            return layout.mailboxes + ((owner % layout.slabs * 2 + turn) * 2 + side) * box_bytes

        if posting:
            sides = [(box(slab, 0), layout.halo), (box(slab, 1), record.width)]
        else:
            sides = [
                (box(slab + layout.slabs - 1, 1), slab * 0),
                (box(slab + 1, 0), layout.halo + record.width),
            ]
        with code.loop(0, layout.lines) as number:
            line = ring.line(number)
            with code.loop(0, halo_bytes, 8) as column:
                for mailbox, first in sides:
                    cells = line + (layout.slab_columns + first * 8 + column).load(I64)
                    if not (posting or IN_BROWSER):
                        (cells + layout.line_bytes * _HALO_LINES_AHEAD).prefetch()
                    letter = mailbox + (number * halo_bytes + column) * self._planes
                    for index, plane in enumerate(self._plane_offsets):
                        places = (cells + plane, letter + 8 * index)
                        source, target = places if posting else places[::-1]
                        target.store(source.load(I64))
        if self._has_seams:
            joiner = SeamJoiner(code, layout, slab, ring, self._lanes, self._planes)
            (joiner.post if posting else joiner.fetch)(turn)
        if posting:
            (layout.records + slab * CACHE_LINE).publish(record.passes + 1)
        code.finish()
        return code

    def _visit(self) -> Function:
        """visit(layout, slab, goal): one pass, if the slab is short of the goal and its mail is there."""
        one_generation, post, fetch = self._generation(), self._mail("post", True), self._mail("fetch", False)
        code = Function(self._module, "visit", 3)
        address, slab, goal = code.arguments
        layout = load_record(Layout, address)
        own = layout.records + slab * CACHE_LINE
        passes = own.acquire()
        record = load_record(Slab, own)
        with code.when(record.generation.compare(">=", goal)):
            code.finish(_FINISHED)
        before = slab + layout.slabs - 1
        with code.loop(*((0, layout.slabs) if self._has_seams else (before, before + 3, 2))) as other:
            posted = (layout.records + other % layout.slabs * CACHE_LINE).acquire()
            with code.when(posted.compare("<", passes)):
                code.finish(_WAITING)
        # Looking before claiming spares the cache line of a slab that another thread is working on.
        with code.when(record.begun.compare(">=", passes)):
            code.finish(_WAITING)
        with code.when(~(own + 8 * Slab._fields.index("begun")).claim(passes - 1)):
            code.finish(_WAITING)
        code.call(fetch, address, slab)
        reached = (record.generation + layout.pass_generations).least(goal)
        with code.loop(record.generation, reached) as generation:
            uncached = (generation - record.generation).compare("<", layout.uncached_generations)
            ahead = uncached.choose(layout.line_bytes * 2, 0)
            code.call(one_generation, address, slab, generation, ahead)
        (own + 8 * Slab._fields.index("generation")).store(reached)
        code.call(post, address, slab)
        code.finish(_WORKED)
        return code

    def _help_out(self, visit: Function) -> Function:
        """help_out(layout, first, end, goal): one pass on a slab outside this range, if any is ready."""
        code = Function(self._module, "help_out", 4)
        address, first, end, goal = code.arguments
        slabs = load_record(Layout, address).slabs
        seen = [code.constant(I64, _FINISHED)]
        with code.loop(end, first + slabs, 1, seen) as slab:
            seen[0] |= code.call(visit, address, slab % slabs, goal)
            with code.when(seen[0].compare(">=", _WORKED)):
                code.finish(_WORKED)
        code.finish(seen[0])
        return code

    def define_run(self) -> None:
        """run(layout, first, end, goal), these slabs first: 1 once all are at the goal, 0 if held up."""
        visit = self._visit()
        help_out = self._help_out(visit)
        code = Function(self._module, "run", 4)
        address, first, end, goal = code.arguments
        slabs = load_record(Layout, address).slabs
        idle = [code.constant(I64, 0)]
        with code.loop(0, 1 << 62, 1, idle):
            seen = [code.constant(I64, _FINISHED)]
            with code.loop(first, end, 1, seen) as slab:
                seen[0] |= code.call(visit, address, slab, goal)
            # After work on its own slabs, the range of the others is left empty.
            others_from = seen[0].compare("<", _WORKED).choose(end, first + slabs)
            seen[0] |= code.call(help_out, address, first, others_from, goal)
            with code.when(seen[0].compare("==", _FINISHED)):
                code.finish(1)
            idle[0] = seen[0].compare("==", _WAITING).choose(idle[0] + slabs, 0)
            with code.when(idle[0].compare(">", _MOST_IDLE_VISITS)):
                code.finish(0)
        code.finish(0)

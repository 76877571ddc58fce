"""The ways to step a stack of worlds, and which one suits it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from vitalife._cells import Bitmap, States
from vitalife._engines.codegen.backend import NoCompilerError, backend, has_backend
from vitalife._engines.codegen.compiling import compiling
from vitalife._engines.run import evolve
from vitalife._engines.stacks import ringed
from vitalife._engines.threads import share_out
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._support.job import Job

#: Beyond these, worlds go through the usual engines one by one, which skip cycles and empty space.
_MOST_GENERATIONS, _LARGEST_AREA = 10_000, 1 << 18
_LARGEST_AREA_OF_FEW, _MOST_UPDATES_WITHOUT_CIRCUIT = 1 << 14, 1 << 20
#: Cell updates under one rule, over all calls, after which loading its machine code is worth 0.1 to 0.2 s.
_UPDATES_BEFORE_KERNEL = 4_000_000
#: A call counts as at least so many, for the time that NumPy takes on tiny arrays.
_UPDATES_PER_GENERATION = 20_000
_UPDATES_PER_THREAD = 8_000_000
#: NumPy takes Python's lock between its short operations, so a second thread already gains little.
_MOST_NUMPY_THREADS = 2
#: The bytes that are worked on at once, so that they stay in the processor's cache.
_KERNEL_BYTES, _NUMPY_BYTES = 1 << 14, 1 << 17

_updates: dict[object, int] = {}


def step_stack(start: State, source: States, target: States, generations: int, job: Job) -> None:
    """`source[world, y, x]` after `generations`, into `target`. `start` gives the rule, grid and generation.

    Both arrays are contiguous. On a grid with an infinite side they show only a part of each world.
    """
    count, area = len(source), source[0].size
    if not generations:
        target[:] = source
    elif not _suits_stack(start, count, area, generations):
        for before, after in zip(source, target, strict=True):
            after[:] = _later(start, before, generations, job)
    elif not start.rule.has_circuit:
        size = max(_NUMPY_BYTES // area, 1)

        def step_some(first: int) -> None:
            ringed.step_bytes(start, source[first:][:size], target[first:][:size], generations, job.check)

        _share_in_numpy(step_some, range(0, count, size), source.size * generations, job)
    else:
        _step_in_eights(start, source, target, generations, job)


def window_of(start: State, height: int, width: int) -> Rect:
    """Where an array of this size lies in the world."""
    return start.grid.clip(Rect(0, 0, width, height))


def _suits_stack(start: State, count: int, area: int, generations: int) -> bool:
    if not (start.grid.rect and start.rule.is_local) or generations > _MOST_GENERATIONS:
        return False
    if not start.rule.has_circuit:
        return area * generations <= _MOST_UPDATES_WITHOUT_CIRCUIT
    return area <= (_LARGEST_AREA if count >= 8 else _LARGEST_AREA_OF_FEW)


def _later(start: State, cells: States, generations: int, job: Job) -> States:
    rect = window_of(start, *cells.shape)
    world = replace(start, cells=Bitmap.from_states(cells, rect.x, rect.y))
    return evolve(world, generations, job).cells.states(rect)


def _step_in_eights(start: State, source: States, target: States, generations: int, job: Job) -> None:
    whole, shape = len(source) // 8 * 8, source.shape[1:]
    if whole:
        before, after = (stack[:whole].reshape(8, -1, *shape) for stack in (source, target))
        _step_parts(start, before, after, generations, job)
    if rest := len(source) - whole:
        before, after = np.zeros((2, 8, 1, *shape), np.uint8)
        before[:rest, 0] = source[whole:]
        _step_parts(start, before, after, generations, job)
        target[whole:] = after[:rest, 0]


def _step_parts(start: State, source: States, target: States, generations: int, job: Job) -> None:
    """Both are `[bit, world, y, x]`."""
    updates = source.size * generations
    _updates[start.rule] = _updates.get(start.rule, 0) + max(updates, _UPDATES_PER_GENERATION * generations)
    is_worthwhile = job.vector_bits or _updates[start.rule] >= _UPDATES_BEFORE_KERNEL
    if start.grid.plain and is_worthwhile and has_backend():
        with suppress(NoCompilerError):
            return _run_kernel(start, source, target, generations, job)
    size = max(_NUMPY_BYTES // source[0, 0].size, 1)

    def step_some(first: int) -> None:
        some = slice(first, first + size)
        ringed.step_bits(start, source[:, some], target[:, some], generations, job.check)

    return _share_in_numpy(step_some, range(0, source.shape[1], size), updates, job)


def _run_kernel(start: State, source: States, target: States, generations: int, job: Job) -> None:
    from vitalife._engines.stacks.kernel import VECTOR_BYTES, kernel_for

    (_, groups, height, width), area = source.shape, source[0, 0].size
    if groups * area < VECTOR_BYTES:
        return ringed.step_bits(start, source, target, generations, job.check)
    with compiling(job):
        kernel = kernel_for(
            start.rule, start.grid.kind == "torus", job.vector_bits or backend().vector_bits()
        )
    size, addresses = min(max(_KERNEL_BYTES // area, 1), groups), (source.ctypes.data, target.ctypes.data)
    # The last call takes the rest too, or it might get less than a vector.
    firsts = range(0, groups - size + 1, size)

    def stepper() -> Callable[[int], None]:
        room = kernel.room(height, width, min(2 * size - 1, groups), groups * area)

        def step_some(first: int) -> None:
            job.check()
            count, offset = groups - first if first == firsts[-1] else size, first * area
            kernel.run(room.ctypes.data, addresses[0] + offset, addresses[1] + offset, count, generations)

        return step_some

    return _share(stepper, firsts, source.size * generations, job)


def _share_in_numpy(step: Callable[[int], None], firsts: range, updates: int, job: Job) -> None:
    _share(lambda: step, firsts, updates, replace(job, threads=min(job.thread_count, _MOST_NUMPY_THREADS)))


def _share(stepper: Callable[[], Callable[[int], None]], firsts: range, updates: int, job: Job) -> None:
    """Each thread makes its own step function, and calls it for whichever piece is next."""
    pieces, errors = iter(firsts), list[BaseException]()

    def work(*_: int) -> bool:
        try:
            step = stepper()
            while not errors and (first := next(pieces, None)) is not None:
                step(first)
        except BaseException as error:
            errors.append(error)
        return True

    threads = max(min(job.thread_count, len(firsts), updates // _UPDATES_PER_THREAD), 1)
    share_out(work, threads, threads)
    if errors:
        raise errors[0]

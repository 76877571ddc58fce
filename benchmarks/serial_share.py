"""How much of a threaded job more cores would not speed up.

A suite names the functions that threads run side by side. While the job runs on two threads, each call of
them is timed from outside. The *serial seconds* are those in which fewer than two calls were under way:
Python, conversions, starting threads, and one thread finishing after the other. The *serial share* is their
part of the same job's time on one thread. Waiting inside such a call is not seen; it lowers the row's ratio.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any
from unittest.mock import patch

from benchmarks.harness import Row, Sample, alternate, in_fresh_process

#: A function, as the module, class or object in which its callers find it, and its name there.
Place = tuple[object, str]


def with_serial_seconds(measure: Callable[[], Sample], divided: Iterable[Place]) -> Sample:
    """The sample that `measure` takes, with its serial seconds. Warm the code up before."""
    changes: list[tuple[float, int]] = []

    def timed(function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            changes.append((time.perf_counter(), 1))
            try:
                return function(*arguments)
            finally:
                changes.append((time.perf_counter(), -1))

        # Table code is an object, whose attributes are read when it is loaded.
        vars(call).update(getattr(function, "__dict__", {}))
        return call

    with ExitStack() as patches:
        for owner, name in divided:
            patches.enter_context(patch.object(owner, name, timed(getattr(owner, name))))
        sample = measure()
    side_by_side, under_way, since = 0.0, 0, 0.0
    for now, change in sorted(changes):
        side_by_side += (now - since) * (under_way > 1)
        under_way, since = under_way + change, now
    return replace(sample, serial_seconds=sample.seconds - side_by_side)


def two_threads_against_one(name: str, rounds: int, ours: Callable[..., Sample], *arguments: object) -> Row:
    """A row from `ours(*arguments, threads)`, which takes its sample `with_serial_seconds`."""
    counts = {"VITA, two threads": 2, "VITA, one thread": 1}
    contenders = {who: partial(in_fresh_process, ours, *arguments, count) for who, count in counts.items()}
    row = alternate(name, contenders, rounds)
    two, one = row.samples.values()
    assert two.serial_seconds is not None
    return replace(row, note=f"serial share {two.serial_seconds / one.seconds:.1%}")

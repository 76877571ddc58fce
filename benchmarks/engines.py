"""Getting VITA's engines ready, so that a row times no compiler, and what their threads share."""

from benchmarks.serial_share import Place
from vitalife._engines import evolve
from vitalife._engines.dense.engine import load_code
from vitalife._engines.registry import KINDS
from vitalife._engines.tiles import bitmaps, rounds, table, transfer
from vitalife._model.random_fields import random_state
from vitalife._model.state import State
from vitalife._support.job import Job


def warm_up(state: State) -> None:
    """Run a small soup on each engine that the choice may take for this rule and kind of grid."""
    small = random_state(state.grid.kind, rule=state.rule, size=(32, 32))
    for name, kind in KINDS.items():
        if kind.can_run(small):
            evolve(small, 10, Job(engine=name))  # type: ignore[arg-type]


def side_by_side(state: State) -> list[Place]:
    """The machine code of the dense and tile engines that threads run at the same time."""
    kernel = load_code(state, Job())
    return [
        *((kernel, name) for name in ("run", "pack", "unpack")),
        *((transfer, name) for name in ("occupied_box", "tiles_in_band", "take_leaves")),
        (bitmaps, "read_bitmap"),
        (rounds, "work_on_round"),
        (table, "mark_needed"),
    ]

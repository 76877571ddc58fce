"""The newest row of a one-dimensional rule's picture, as a world of its own.

Without a lower edge the picture grows for ever, even if its rows repeat. So the outcome is that of the row.
"""

from dataclasses import replace

from vitalife._analysis.outcome.result import Outcome
from vitalife._geometry.grid import Grid
from vitalife._geometry.rect import Rect
from vitalife._model.state import State
from vitalife._support.job import DEFAULT_JOB


def newest_row(state: State) -> State | None:
    """None if the picture has a lower edge, or if more than its newest row decides what comes."""
    if not state.rule.one_dimensional or state.grid.height:
        return None
    from vitalife._engines.rows.picture import RowPicture
    from vitalife._rules.elementary import Elementary

    assert isinstance(state.rule, Elementary)
    if (y := RowPicture(state, DEFAULT_JOB).newest_row) is None:
        return None
    grid = Grid("torus" if state.grid.kind == "torus" else "box", state.grid.width, 1)
    return _row(state, y, State(state.cells, state.rule.in_place, grid))


def row_of(later: State, start: State, first_row: State) -> State:
    """The newest row of a later generation of `start`, whose own is `first_row`."""
    first = start.cells.bbox.bottom - 1 if start.cells.bbox else 0
    return _row(later, first + later.generation - start.generation, first_row)


def said_of_row(outcome: Outcome) -> Outcome:
    """A row that widens is no gun or puffer."""
    return replace(outcome, growth=None, of="row")


def _row(picture: State, y: int, like: State) -> State:
    box = picture.cells.bbox or Rect(0, 0, 1, 1)
    cells = picture.cells.cropped(box._replace(y=y, height=1)).shifted(0, -y)
    return replace(like, cells=cells, generation=picture.generation)

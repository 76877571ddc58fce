"""A match is isolated if no other cell touches it. Its own cells may, from the far side of a seam."""

import numpy as np

from vitalife._analysis.matching.forms import Form
from vitalife._analysis.matching.seams import reaches_half_round
from vitalife._analysis.matching.squares import Array
from vitalife._analysis.objects.unwrap_grid import fold
from vitalife._cells import Cells, Points
from vitalife._geometry.grid import Grid
from vitalife._rules import Rule
from vitalife._support.job import Job

NO_HALO = np.zeros((0, 2), np.int64)
_PLACES_PER_BATCH = 1 << 18


def halo_of(form: Form, rule: Rule, grid: Grid) -> Points:
    """The places that touch a form and are not its own, wherever it lies. Some come more than once."""
    around = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if (x or y) and not (rule.hexagonal and x == -y)]
    own = form.shape.points
    halo: Points = (own + np.array(around)[:, None]).reshape(-1, 2)
    if grid.plain and reaches_half_round(form, grid):
        halo = halo[~np.isin(fold(grid, halo) @ (1, 1j), fold(grid, own) @ (1, 1j))]
    return halo


class Isolation:
    """The test for twisted and shifted grids, where a form touches itself only in some places."""

    def __init__(self, cells: Cells, rule: Rule, grid: Grid, forms: list[Form], job: Job) -> None:
        assert grid.rect is not None
        self._grid, self._room, self._job = grid, grid.rect, job
        self._cells, self._rule, self._forms = cells, rule, forms

    def holds(self, x: Array, y: Array, form: Array) -> Array:
        """For matches with these first cells and forms."""
        occupied, holds = self._cells.states(self._room).ravel() > 0, np.zeros(len(form), bool)
        for index in np.unique(form).tolist():
            own = self._forms[index].shape.points
            halo = halo_of(self._forms[index], self._rule, self._grid)
            both, (chosen,) = np.unique(np.concatenate([own, halo]), axis=0), (form == index).nonzero()
            for batch in np.array_split(chosen, len(chosen) * len(both) // _PLACES_PER_BATCH + 1):
                self._job.check()
                numbers = np.sort(self._cell_numbers(x[batch], y[batch], both))
                is_new = np.diff(numbers, prepend=-1) > 0
                holds[batch] = (occupied[numbers] & is_new).sum(axis=1) == len(own)
        return holds

    def _cell_numbers(self, x: Array, y: Array, offsets: Points) -> Array:
        """In reading order, with a row for each x and y."""
        places = fold(self._grid, (np.stack([x, y], axis=1)[:, None] + offsets).reshape(-1, 2))
        numbers: Array = (places - self._room[:2]) @ (1, self._room.width)
        return numbers.reshape(len(x), len(offsets))

"""The places at which a pattern occurs in a world."""

import operator
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, SupportsIndex, overload

import numpy as np

from vitalife._analysis.matching.forms import (
    Form,
    Shape,
    cycle_of,
    first_generations,
    forms_of,
    orientations_of,
)
from vitalife._analysis.matching.isolation import NO_HALO, Isolation, halo_of
from vitalife._analysis.matching.seams import reaches_half_round
from vitalife._analysis.matching.search import Hits, search
from vitalife._analysis.matching.squares import Array
from vitalife._analysis.objects.unwrap_grid import Shift, bounds, fold, unfold
from vitalife._cells import Points, bits, levels
from vitalife._geometry.grid import INFINITE, Grid, has_seams
from vitalife._geometry.orientations import UNCHANGED
from vitalife._geometry.rect import Rect
from vitalife._model.algebra import under_rule
from vitalife._model.state import State
from vitalife._rules import Rule
from vitalife._support.cached import cached_property
from vitalife._support.errors import VitaError
from vitalife._support.job import DEFAULT_JOB, Job
from vitalife._support.text import number

#: Up to so many matches are listed at once, in reading order.
MOST_SORTED = 1_000_000
_MOST_PATTERN_CELLS, _LONGEST_PATTERN_SIDE = 1_000_000, 1 << 20


@dataclass(frozen=True, slots=True)
class Match:
    """The pattern after `phase` generations, in `orientation`, with its top left corner at (x, y)."""

    __module__ = "vitalife"

    x: int
    y: int
    orientation: str
    phase: int
    #: Its cells from the first one, where that one is, and where the pattern's own (0, 0) falls.
    _offsets: Points = field(repr=False, compare=False)
    _first: Shift = field(repr=False, compare=False)
    _origin: Shift = field(repr=False, compare=False)
    _grid: Grid = field(repr=False, compare=False)

    @property
    def cells(self) -> Points:
        """Its cells as an n x 2 array of x, y."""
        return fold(self._grid, bits.offset_points(self._offsets[:, 0], self._offsets[:, 1], *self._first))


class Listed(NamedTuple):
    """Matches one by one: their first cells, counted from the tree's corner, and their forms."""

    x: Array
    y: Array
    form: Array

    def only(self, chosen: Array) -> "Listed":
        return Listed(*(column[chosen] for column in self))


class Matches(Sequence[Match]):
    """All matches of a pattern. Each is worked out when it is asked for, so there may be any number."""

    __module__ = "vitalife"

    def __init__(
        self, hits: Hits, forms: list[Form], grid: Grid, corner: Shift, isolation: Isolation | None
    ) -> None:
        """`corner` is what was taken off the pattern's coordinates to bring it to the origin.

        With `isolation`, the search has left that test to be done for each hit.
        """
        self._hits, self._forms, self._grid, self._corner = hits, forms, grid, corner
        self._isolation = isolation
        self._reaches_round = any(reaches_half_round(form, grid) for form in forms)
        counts = np.bincount(hits.square.astype(np.intp), minlength=len(hits.squares))
        self._starts = np.append(0, counts.cumsum())
        self._totals = levels.totals(counts, hits.squares.nodes)
        #: How many there are. Unlike `len`, it has no limit.
        self.total = int(self._totals[-1][1])
        self._is_listed = self.total <= MOST_SORTED or not grid.plain
        if self._is_listed and (self._reaches_round or not grid.plain):
            self.total = len(self._listed.x)

    def __len__(self) -> int:
        if self.total > sys.maxsize:
            total = number(self.total)
            raise VitaError(
                f"{total.en} matches are too many for len(). Their number is in .total.",
                f"{total.de} Treffer sind zu viele für len(). Ihre Zahl steht in .total.",
            )
        return self.total

    def __bool__(self) -> bool:
        return self.total > 0

    @overload
    def __getitem__(self, index: SupportsIndex) -> Match: ...
    @overload
    def __getitem__(self, index: slice) -> list[Match]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Match | list[Match]:
        if isinstance(index, slice):
            chosen = range(self.total)[index]
            bits.require_points(max((chosen.stop - chosen.start) // chosen.step, 0))
            return [self[at] for at in chosen]
        if not -self.total <= (at := operator.index(index)) < self.total:
            raise IndexError(f"match {at} of {self.total}")
        at %= self.total
        if self._is_listed:
            return self._match(*(int(column[at]) for column in self._listed))
        return self._match(*self._descend(at))

    def __iter__(self) -> Iterator[Match]:
        if self._is_listed:
            return map(self._match, *(column.tolist() for column in self._listed))
        return (self[at] for at in range(self.total))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Matches | list | tuple):
            return NotImplemented
        count = other.total if isinstance(other, Matches) else len(other)
        return self is other or (self.total == count and all(map(operator.eq, self, other)))

    def __reduce__(self) -> tuple[type[list[Match]], tuple[list[Match]]]:
        """It is pickled as a list, since the search's tables are private."""
        bits.require_points(self.total)
        return list, (list(self),)

    def __repr__(self) -> str:
        shown = ", ".join([*map(repr, self[:3]), *["..."] * (self.total > 3)])
        return f"<{self.total:,} match{'es' * (self.total != 1)}{': ' * bool(shown)}{shown}>"

    @cached_property
    def _listed(self) -> Listed:
        hits, counts = self._hits, np.diff(self._starts)
        left, top, squares = hits.squares.places(counts > 0)
        each = counts[squares]
        place = np.arange(len(squares)).repeat(each)
        hit = np.arange(len(place)) + (self._starts[squares] - (each.cumsum() - each))[place]
        found = Listed(left[place] + hits.x[hit], top[place] + hits.y[hit], hits.form[hit])
        tree = hits.squares.tree
        if self._isolation:
            found = found.only(self._isolation.holds(found.x + tree.x, found.y + tree.y, found.form))
        if self._reaches_round or not self._grid.plain:
            found = self._once_each(found)
        x, y = found.x + np.array([form.corner[0] for form in self._forms], np.int64)[found.form], found.y
        if has_seams(self._grid):
            x, y = fold(self._grid, bits.offset_points(x, y, tree.x, tree.y)).T
        order = np.lexsort((found.form, levels.sortable(x), levels.sortable(y)))
        return found.only(order)

    def _once_each(self, found: Listed) -> Listed:
        """Across a twisted seam a match is seen from both sides, once as its mirror image.

        One that reaches half round the grid may also be seen as if it began with another of its cells.
        """
        tree = self._hits.squares.tree
        room = self._grid.clip(Rect(tree.x, tree.y, tree.side, tree.side))
        boxes = np.array([bounds(form.shape.points) for form in self._forms]).reshape(-1, 4)[found.form]
        left, top = bits.offset_points(found.x + boxes[:, 0], found.y, tree.x, tree.y).T
        right, bottom = left + boxes[:, 2], top + boxes[:, 3]
        begins_inside = (left >= room.x) & (top >= room.y)
        kept = begins_inside & (right <= room.right) & (bottom <= room.bottom) & (not self._reaches_round)
        doubtful = ~kept & (right > room.x) & (left < room.right) & (bottom > room.y) & (top < room.bottom)
        seen = set()
        for at in sorted(
            doubtful.nonzero()[0].tolist(), key=lambda at: (not begins_inside[at], found.form[at])
        ):
            cells = self._match(*(int(column[at]) for column in found)).cells.tolist()
            places = frozenset(map(tuple, cells))
            kept[at] = len(places) == len(cells) and places not in seen
            seen.add(places)
        return found.only(kept)

    def _descend(self, at: int) -> tuple[int, int, int]:
        """The match with this number, quarter by quarter."""
        hits, node, column, row = self._hits, 1, 0, 0
        for level, totals in zip(hits.squares.nodes[::-1], self._totals[-2::-1], strict=True):
            quarter, children = 0, level[node].tolist()
            while at >= (inside := int(totals[children[quarter]])):
                at, quarter = at - inside, quarter + 1
            node, column, row = children[quarter], 2 * column + quarter % 2, 2 * row + quarter // 2
        hit, side = self._starts[node] + at, hits.squares.side
        return column * side + int(hits.x[hit]), row * side + int(hits.y[hit]), int(hits.form[hit])

    def _match(self, x: int, y: int, index: int) -> Match:
        form, tree, grid = self._forms[index], self._hits.squares.tree, self._grid
        x, y = x + tree.x, y + tree.y
        left, top = x + form.corner[0], y
        if has_seams(grid) and not grid.clip(corner := Rect(left, top, 1, 1)).covers(corner):
            left, top = fold(grid, np.array([(left, top)]))[0].tolist()
        dx, dy = self._to_origin(form)
        return Match(
            left, top, form.orientation, form.phase, form.shape.points, (x, y), (x + dx, y + dy), grid
        )

    def _to_origin(self, form: Form) -> Shift:
        """From a match's first cell to the place of the pattern's own (0, 0)."""
        (a, b, c, d), (x, y) = form.matrix, self._corner
        return -form.first[0] - a * x - b * y, -form.first[1] - c * x - d * y


def find(
    state: State,
    pattern: State,
    orientations: bool = True,
    phases: bool | int = True,
    isolated: bool = True,
    job: Job = DEFAULT_JOB,
) -> Matches:
    """`phases` is True for those of one period, or a number of generations."""
    shape, corner, rule = shape_under(pattern, state.rule)
    if not len(shape.points):
        raise VitaError("The pattern to find has no cells.", "Das gesuchte Muster hat keine Zellen.")
    cells, grid = state.cells, state.grid
    if rule.colours < state.colours:
        cells = cells.recoded([0, 1, 1])
    if phases is True:
        cycle = cycle_of(shape, rule, pattern.generation)
        shapes = cycle.phases if cycle else [shape]
    else:
        shapes = first_generations(shape, rule, phases, pattern.generation) if phases > 1 else [shape]
    forms = forms_of(shapes, orientations_of(rule) if orientations else {"identity": UNCHANGED})
    forms = [form for form in forms if _fits(form, grid)]
    halos = [halo_of(form, rule, grid) if isolated and grid.plain else NO_HALO for form in forms]
    isolation = Isolation(cells, rule, grid, forms, job) if isolated and not grid.plain else None
    return Matches(search(cells, grid, forms, halos, job), forms, grid, corner, isolation)


def shape_under(pattern: State, rule: Rule) -> tuple[Shape, Shift, Rule]:
    """A pattern's cells under a world's rule, counted from their corner; that corner; and their own rule."""
    if pattern.cells.planes == 1 and rule.colours > 1:
        rule = rule.uncoloured
    box = pattern.cells.bbox
    if box and (pattern.cells.population > _MOST_PATTERN_CELLS or max(box[2:]) > _LONGEST_PATTERN_SIDE):
        most, side = number(_MOST_PATTERN_CELLS), number(_LONGEST_PATTERN_SIDE)
        raise VitaError(
            f"A pattern to find or to put in may have {most.en} cells, and {side.en} along a side.",
            f"Ein Muster zum Suchen oder Einsetzen darf {most.de} Zellen haben und {side.de} pro Seite.",
        )
    # Under a rule of blocks or triangles, only some shifts keep the pattern's future.
    step_x, step_y, _ = rule.period or (1, 1, 1)
    x, y = (box.x - box.x % step_x, box.y - box.y % step_y) if box else (0, 0)
    # A text such as "AB!" does not name its rule, so its states are taken as they are if the rule has them.
    as_it_is = max(pattern.cells.counts, default=0) < rule.states
    converted = pattern if as_it_is else under_rule(State(pattern.cells, pattern.rule, INFINITE), rule)
    shape = Shape.of(converted.cells.shifted(-x, -y))
    if box and has_seams(pattern.grid):
        whole = unfold(pattern.grid, converted.cells.points()[0])
        shape = shape if whole is None else Shape(whole - (x, y), shape.states).oriented(UNCHANGED)
    return shape, (x, y), rule if as_it_is else converted.rule


def _fits(form: Form, grid: Grid) -> bool:
    box = bounds(form.shape.points)
    return not grid.plain or not (box.width > grid.width > 0 or box.height > grid.height > 0)

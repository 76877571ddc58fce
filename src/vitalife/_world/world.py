"""The value that programmers hold."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat, Unpack

import numpy as np

from vitalife._cells import same
from vitalife._engines.backwards import run_backwards
from vitalife._engines.listed import stepped
from vitalife._engines.run import evolve
from vitalife._geometry.rect import Rect
from vitalife._geometry.region import parse_region
from vitalife._model import algebra
from vitalife._support.errors import VitaError
from vitalife._support.numbers import GENERATIONS, LARGEST, LIMIT, Whole, whole_number
from vitalife._support.steps import run_to_end
from vitalife._support.text import Text
from vitalife._world import arguments, pickling
from vitalife._world.arguments import USUAL_JOB, job_within, refusal

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from numpy.typing import ArrayLike, DTypeLike, NDArray

    from vitalife._analysis import Census, Match, Matches, Outcome, Profile
    from vitalife._cells import Combination, Points, States
    from vitalife._geometry.grid import Grid
    from vitalife._model.state import State
    from vitalife._rules import Rule
    from vitalife._world.arguments import GridChoice, PathChoice, RuleChoice, Wholes
    from vitalife._world.output import Options, Picture

_new = object.__new__


class World:
    """Cells, a rule, a grid and a generation number. It never changes: every method returns a new one.

    Two worlds are equal if all four are; names, comments and marks do not count. `|`, `&`, `-` and `^`
    combine cells, and take everything else from the left world.
    """

    __module__ = "vitalife"
    __slots__ = ("__weakref__", "_state")
    _state: State

    def __init__(self, *, rule: RuleChoice = None, grid: GridChoice = None) -> None:
        """An empty world."""
        self._state = arguments.state_of_cells((), rule, grid)

    @staticmethod
    def from_cells(
        cells: Iterable[Wholes] | Mapping[Any, Whole] | NDArray[Any],
        rule: RuleChoice = None,
        grid: GridChoice = None,
    ) -> World:
        """From pairs `(x, y)`, triples `(x, y, state)` or a dictionary `{(x, y): state}`."""
        return world_of(arguments.state_of_cells(cells, rule, grid))

    @staticmethod
    def from_array(array: ArrayLike, rule: RuleChoice = None, grid: GridChoice = None) -> World:
        """From states as `array[y, x]`, centred on a finite grid. A grid without a size takes the array's."""
        return world_of(arguments.state_of_array(array, rule, grid))

    @staticmethod
    def random(
        grid: GridChoice = None,
        *,
        density: SupportsFloat = 0.3,
        seed: Whole | str | None = None,
        colours: Whole = 1,
        rule: RuleChoice = None,
        field: Wholes | None = None,
    ) -> World:
        """Random cells in a `field` (width, height): by default the whole grid, 64 along an infinite side.

        A seed gives the same cells on every machine and in every release.
        """
        from vitalife._model.random_fields import random_state

        arguments.check_setting(rule, grid)
        return world_of(random_state(grid, density, seed, colours, rule, field))

    @property
    def generation(self) -> int:
        return self._state.generation

    @property
    def population(self) -> int:
        """How many cells are not empty, dying ones included."""
        return self._state.live.population

    @property
    def counts(self) -> dict[int, int]:
        """The population of each colour or state, from 1 up."""
        live = self._state.live
        counts = live.cells.counts
        return {state: counts.get(state, 0) for state in range(1, live.highest_state + 1)}

    @property
    def bbox(self) -> Rect | None:
        """The smallest rectangle `(x, y, width, height)` around the cells; None if there are none."""
        return self._state.live.cells.bbox

    @property
    def rule(self) -> Rule:
        return self._state.rule.uncoloured

    @property
    def grid(self) -> Grid:
        return self._state.grid

    @property
    def colours(self) -> int:
        return self._state.colours

    @property
    def name(self) -> str:
        return self._state.about.name

    @property
    def author(self) -> str:
        return self._state.about.author

    @property
    def comments(self) -> tuple[str, ...]:
        return self._state.about.comments

    def cells(self, state: Whole | None = None) -> Points:
        """An n x 2 array of x, y in reading order: of all cells, or of those with one colour or state."""
        points, states = self._state.live.cells.points()
        return points if state is None else points[states == whole_number(state, arguments.STATE, 1, 255)]

    def marks(self) -> Points:
        """Under History and Super, an n x 3 array of x, y and Golly's state: of live cells and of marks.

        Under other rules it has no rows.
        """
        if not self._state.rule.has_marks:
            return np.zeros((0, 3), np.int64)
        return np.column_stack(self._state.cells.points())

    def to_array(self, region: Wholes | None = None) -> States:
        """States as `array[y, x]`: of `(x, y, width, height)`, else the whole finite grid, else the bbox."""
        rect = (self.grid.rect or self.bbox) if region is None else parse_region(region)
        return self._state.live.cells.states(rect) if rect else np.zeros((0, 0), np.uint8)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise VitaError("A world's array is always a copy.", "Das Feld einer Welt ist immer eine Kopie.")
        return np.asarray(self.to_array(), dtype)

    def __getitem__(self, place: tuple[Whole, Whole]) -> int:
        """`world[x, y]` is the state of one cell."""
        from vitalife._world import arrays

        return arrays.state_at(self._state, place)

    #: Or Python would iterate by `world[0]`, `world[1]` and so on.
    __iter__ = None

    def history(
        self,
        generations: Whole,
        step: Whole = 1,
        region: Wholes | None = None,
        *,
        threads: Whole | None = None,
        memory: Whole | str | None = None,
    ) -> States:
        """`array[t, y, x]` for every `step`th generation from this one on.

        It shows `(x, y, width, height)`, else the whole finite grid, else all that these generations touch.
        """
        from vitalife._world import arrays

        rect = None if region is None else parse_region(region)
        return arrays.history(self._state, generations, step, rect, job_within(threads, memory))

    def populations(
        self,
        generations: Whole,
        step: Whole = 1,
        *,
        threads: Whole | None = None,
        memory: Whole | str | None = None,
    ) -> NDArray[np.int64]:
        """The population of every `step`th generation from this one on."""
        from vitalife._world import arrays

        return arrays.populations(self._state, generations, step, job_within(threads, memory))

    def to_rle(self) -> str:
        """The text of an `.rle` file, with the rule's own file if it is not built in."""
        from vitalife._formats import rle_text

        return rle_text(self._state)

    def step(
        self, generations: Whole = 1, *, threads: Whole | None = None, memory: Whole | str | None = None
    ) -> World:
        """The world so many generations later. `memory` is in bytes, or a text such as `"2G"`.

        Under a reversible rule, a negative number goes back.
        """
        # Programs call this in tight loops, so the usual case passes through no further function.
        if type(generations) is not int or not 0 <= generations <= LARGEST:
            generations = whole_number(generations, GENERATIONS, None)
            if generations < 0:
                return world_of(run_backwards(self._state, -generations, job_within(threads, memory)))
        job = USUAL_JOB if threads is None is memory else job_within(threads, memory)
        later = _new(World)
        later._state = (generations == 1 and stepped(self._state)) or evolve(self._state, generations, job)
        return later

    def outcome(
        self, limit: Whole = 1000, *, threads: Whole | None = None, memory: Whole | str | None = None
    ) -> Outcome:
        """How the world ends, as far as the next `limit` generations prove it."""
        from vitalife._analysis import find_ending

        return find_ending(self._state, whole_number(limit, LIMIT), job_within(threads, memory)).pictured()

    def objects(self) -> Census:
        """The kinds of object in this generation, commonest first. Step to the end of a run beforehand."""
        from vitalife._analysis import find_objects

        census = find_objects(self._state, USUAL_JOB)
        arguments.warn(census.notes)
        return census

    def profile(
        self, limit: Whole = 100_000, *, threads: Whole | None = None, memory: Whole | str | None = None
    ) -> Profile:
        """Period, mod, heat, rotor and more, of the oscillator, spaceship or gun that this is or becomes.

        Anything else raises a `VitaError`, after `limit` generations at the latest.
        """
        from vitalife._analysis.profile.examine import find_profile

        limit = whole_number(limit, LIMIT, 1)
        return find_profile(self._state, limit, job_within(threads, memory))

    def find(
        self,
        pattern: World | str,
        *,
        orientations: bool = True,
        phases: Whole = True,
        isolated: bool = True,
    ) -> Matches:
        """Where a pattern occurs: by default in every orientation and phase, touched by no other cell.

        `pattern` is a world, a name or RLE. A number for `phases` takes so many of its generations.
        """
        from vitalife._world import finding

        return finding.find(self._state, pattern, orientations, phases, isolated)

    def substitute(self, old: World | str | Match | Iterable[Match], new: World | str | None = None) -> World:
        """With `new`, or nothing, in the place of a pattern or of some matches, turned as each of them is."""
        from vitalife._world import finding

        return world_of(finding.substitute(self._state, old, new))

    def canonical(self) -> World:
        """The same for all worlds that differ only by a shift, a turn, a mirror image or their generation."""
        from vitalife._analysis.matching.canonical import canonical

        return world_of(canonical(self._state.live))

    def predecessor(
        self,
        generations: Whole = 1,
        margin: Whole = 2,
        seconds: float | None = None,
        *,
        fewest: bool = False,
        seed: Whole = 0,
        threads: Whole | None = None,
        memory: Whole | str | None = None,
    ) -> World | None:
        """A world with few cells that becomes this one; None if it is proven that there is none.

        On the infinite grid it lies within `margin` of the bounding box. With `fewest`, all the time allowed
        goes into using fewer cells. Running out of `seconds` raises a `VitaError` that is a `TimeoutError`.
        """
        from vitalife._solver.portfolio import Limits
        from vitalife._solver.predecessors import PastSearch

        limits = Limits.from_now(job_within(threads, memory), seconds)
        found = run_to_end(PastSearch(self._state, generations, margin, limits, fewest, seed).steps())
        return None if found is None else world_of(found)

    def shift(self, dx: Whole = 0, dy: Whole = 0) -> World:
        """Moved right and down. Cells wrap around a torus; pushing one through a wall is refused."""
        dx, dy = (whole_number(value, Text("A shift", "Eine Verschiebung"), None) for value in (dx, dy))
        return world_of(algebra.shifted(self._state, dx, dy))

    def rotate(self, degrees: Whole = 90) -> World:
        """Turned clockwise about (0, 0). A finite grid turns with its cells."""
        quarters, rest = divmod(whole_number(degrees, Text("The angle", "Der Winkel"), None), 90)
        if rest:
            raise refusal(
                degrees, "The angle must be a multiple of 90", "Der Winkel muss ein Vielfaches von 90 sein"
            )
        return world_of(algebra.rotated(self._state, quarters))

    def mirror(self, sides: Literal["left-right", "top-bottom"] = "left-right") -> World:
        """With two sides swapped: about 0, or about the middle of a finite grid."""
        if not (isinstance(sides, str) and sides in ("left-right", "top-bottom")):
            raise refusal(
                sides, "Mirror 'left-right' or 'top-bottom'", "Spiegle „left-right“ oder „top-bottom“"
            )
        return world_of(algebra.mirrored(self._state, vertical=sides == "top-bottom"))

    def crop(self, x: Whole, y: Whole, width: Whole, height: Whole) -> World:
        """Only the cells within a rectangle. They keep their places and their grid."""
        return world_of(algebra.cropped(self._state, parse_region((x, y, width, height))))

    def replace(
        self,
        *,
        rule: RuleChoice = None,
        grid: GridChoice = None,
        generation: Whole | None = None,
        name: str | None = None,
        author: str | None = None,
        comments: str | Sequence[str] | None = None,
    ) -> World:
        """The same drawing with other properties. It is centred on a new grid unless it fits in place."""
        arguments.check_setting(rule, grid)
        state = replace(self._state, about=arguments.changed_about(self._state.about, name, author, comments))
        if generation is not None:
            state = replace(
                state, generation=whole_number(generation, Text("The generation", "Die Generation"))
            )
        if rule is not None or grid is not None:
            state = algebra.with_rule(state, state.rule if rule is None else rule, grid)
        return world_of(state)

    def same_cells(self, other: World) -> bool:
        """Whether both have the same states in the same places, whatever else differs."""
        if not isinstance(other, World):
            raise refusal(other, "Compare with another world", "Vergleiche mit einer anderen Welt")
        return same(self._state.live.cells, other._state.live.cells)

    def save(self, path: PathChoice, **options: Unpack[Options]) -> None:
        """Write a file in the format that its ending names. A warning tells what the format cannot hold.

        Patterns (`.rle`, `.mc`, `.cells`, `.lif`, also with `.gz`) take `region`, `.png` the options of
        `picture`, and `.gif` those of `animate`. `.csv` lists the population for `generations` (1,000),
        in rows `step` apart; `semicolons=True` suits German Excel. `.svg` is a strip of `generations` (5)
        side by side; with `blank=True` only the start is filled in.
        """
        from vitalife._world import output

        arguments.warn(output.save(self._state, arguments.path_text(path), options))

    def picture(self, **options: Unpack[Options]) -> Picture:
        """A PNG in memory, for a notebook.

        Options: `region` (x, y, width, height), `cell_size` in pixels or `size` of the longer side,
        `grid_lines`, `rotor`, and `palette`: "light", "dark", "mono", or colours for background and cells.
        """
        from vitalife._world import output

        return output.picture(self._state, options)

    def animate(self, path: PathChoice | None = None, **options: Unpack[Options]) -> Picture:
        """The run from here as a looping GIF, in a file or in memory. A notebook plays the result.

        Options: `frames` (30), `step` (generations per frame), `generations` (in all), `fps` (10),
        `threads`, `memory`, and those of `picture`.
        """
        from vitalife._world import output

        return output.animation(self._state, None if path is None else arguments.path_text(path), options)

    def _combined(self, other: World, how: Combination) -> World:
        if not isinstance(other, World):
            return NotImplemented
        return world_of(algebra.combined(self._state, other._state, how))

    def __or__(self, other: World) -> World:
        return self._combined(other, "or")

    def __and__(self, other: World) -> World:
        return self._combined(other, "and")

    def __sub__(self, other: World) -> World:
        return self._combined(other, "minus")

    def __xor__(self, other: World) -> World:
        return self._combined(other, "xor")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, World):
            return NotImplemented
        alike = (self.generation, self.rule, self.grid) == (other.generation, other.rule, other.grid)
        return alike and self.same_cells(other)

    def __hash__(self) -> int:
        # The top left corner tells most worlds apart, costs little, and is the same in either container.
        box, cells = self.bbox, self._state.live.cells
        corner = box and cells.words(Rect(box.x, box.y, 128, min(box.height, 128)), 1).tobytes()
        return hash((self.generation, self.population, box, corner))

    def __getstate__(self) -> dict[str, Any]:
        return pickling.stored(self._state)

    def __setstate__(self, form: dict[str, Any]) -> None:
        self._state = pickling.restored(form)

    def __deepcopy__(self, _: object) -> World:
        return self

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        facts = f"population {self.population}, generation {self.generation}, {self.rule}, {self.grid}"
        return f"<World{name}: {facts}>"

    def __str__(self) -> str:
        from vitalife._render.text import as_text

        return as_text(self._state.live) or repr(self)

    def _repr_png_(self) -> bytes:
        return bytes(self.picture())


def world_of(state: State) -> World:
    world = _new(World)
    world._state = state
    return world

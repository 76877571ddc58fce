"""A world as plain data. `World` wraps it for users; everything below `World` passes it around."""

from dataclasses import dataclass, field, replace
from math import lcm

from vitalife._cells import Cells
from vitalife._geometry.grid import INFINITE, Grid
from vitalife._model.conversion import without_history
from vitalife._rules import LIFE, Rule
from vitalife._support.cached import cached_property
from vitalife._support.errors import VitaError
from vitalife._support.memory import require_memory
from vitalife._support.text import Text


@dataclass(frozen=True)
class About:
    """What a file says about its pattern."""

    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()


NOTHING_KNOWN = About()


@dataclass(frozen=True, eq=False)
class State:
    cells: Cells
    rule: Rule = LIFE
    grid: Grid = INFINITE
    generation: int = 0
    about: About = field(default=NOTHING_KNOWN, kw_only=True)

    @property
    def colours(self) -> int:
        return self.rule.colours

    @property
    def population(self) -> int:
        return self.cells.population

    @property
    def highest_state(self) -> int:
        return self.rule.states - 1

    @property
    def planes(self) -> int:
        return self.rule.planes

    @property
    def phases(self) -> tuple[Rule, ...]:
        """The rules that engines apply in turn: generation g becomes g + 1 by `phases[g % len(phases)]`.

        There are two only for a B0 rule whose infinite background flashes.
        """
        return self.rule.phases_on(self.grid)

    @property
    def time_step(self) -> int:
        """After so many generations the rule does the same again. 1 under a rule of chance."""
        return lcm(len(self.phases), (self.rule.period or (1, 1, 1))[2])

    @property
    def grid_suffix(self) -> str:
        """What follows the rule in a file."""
        return self.grid.suffix_keeping(self.rule.shortest_side)

    @property
    def live(self) -> "State":
        """Without the marks of History and Super: what populations, arrays and objects are about."""
        return self._without_marks if self.rule.has_marks else self

    @cached_property
    def _without_marks(self) -> "State":
        return replace(self, cells=without_history(self.cells), rule=self.rule.uncoloured)

    def after(self, generations: int, cells: Cells) -> "State":
        return State(cells, self.rule, self.grid, self.generation + generations, about=self.about)

    def checked(self) -> "State":
        """This state, if its cells, rule and grid go together."""
        self._check_states()
        require_grid_memory(self.grid, self.planes)
        grid = self.grid
        box = None if grid.kind == "infinite" else self.cells.bbox
        if box and not (room := grid.clip(box)).covers(box):
            size, own = f"{grid.width or '∞'}x{grid.height or '∞'}", f"{box.width}x{box.height}"
            if box.width > room.width or box.height > room.height:
                raise VitaError(
                    f"The pattern ({own}) does not fit the {size} grid.",
                    f"Das Muster ({own}) passt nicht in das {size}-Gitter.",
                )
            first, last = (room.x, room.y), (room.right - 1, room.bottom - 1)
            raise VitaError(
                f"The pattern ({own}, at {box.x}, {box.y}) does not fit the {size} grid, "
                f"which reaches from {first} to {last}.",
                f"Das Muster ({own}, bei {box.x}, {box.y}) passt nicht in das {size}-Gitter, "
                f"das von {first} bis {last} reicht.",
            )
        return self

    def _check_states(self) -> None:
        rule = self.rule
        _ = self.phases  # A rule that cannot run on this grid says so here.
        if self.cells.planes > 1 and (top := max(self.cells.counts, default=0)) > self.highest_state:
            raise VitaError(
                f"A cell has state {top}, but under {rule} the highest is {self.highest_state}.",
                f"Eine Zelle hat den Zustand {top}, unter {rule} ist aber {self.highest_state} der höchste.",
            )


def require_grid_memory(grid: Grid, planes: int, cap: int | None = None) -> None:
    """Refuse a grid that could not run, at four bits per cell and plane."""
    if grid.kind != "infinite":
        cells = max(grid.width, 128) * max(grid.height, 128)
        require_memory(cells * planes // 2, Text(f"The grid {grid}", f"Das Gitter {grid}"), cap)

"""What every rule can be asked, whatever its family."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from vitalife._geometry.grid import Grid
from vitalife._geometry.orientations import UNCHANGED, Orientation
from vitalife._geometry.rect import Rect
from vitalife._rules.circuit import Circuit
from vitalife._support.cached import cached_property
from vitalife._support.errors import VitaError
from vitalife._support.text import Text

if TYPE_CHECKING:
    from vitalife._rules.decision_tree import DecisionTree

MOST_STATES = 256

States = NDArray[np.uint8]
Neighbourhood = Literal["moore", "von-neumann", "hexagonal"]
#: Red, green and blue, or one of the colours of the palette that the user has chosen.
StateColour = tuple[int, int, int] | Literal["background", "live", "second", "fading"]


class CellState(NamedTuple):
    """One of a rule's states, as people see it."""

    name: Text
    colour: StateColour
    #: Its character in a picture made of text.
    mark: str
    #: A dying cell is only the trace of a live one: it is dropped when a new rule lacks its state.
    dying: bool = False
    #: Whether a pen offers it.
    drawable: bool = True
    #: What large cells show if another state has the same colour. By default, the state's number.
    sign: str = ""


DEAD = CellState(Text("dead", "tot"), "background", ".")
ALIVE = CellState(Text("alive", "lebendig"), "live", "O")


class Place(NamedTuple):
    """Where and when a step happens: the top left cell that it computes, and the generation before it."""

    x: int = 0
    y: int = 0
    generation: int = 0


ORIGIN = Place()


class FromFunction(Protocol):
    def __call__(
        self, f: Callable[[int, tuple[int, ...]], int], states: int = 2, neighbourhood: str = "moore"
    ) -> "Rule": ...


class Rule(ABC):
    """A family is a frozen dataclass, so its rules compare and hash by value.

    It gives `states`, `legend`, `step` and `__str__`, and overrides the rest where the default is untrue.
    """

    #: How many states a cell can have. State 0 is the empty cell.
    states: int
    #: How many cells far a cell looks, in any direction.
    reach: int = 1
    neighbourhood: Neighbourhood = "moore"
    #: The smallest shifts in x, y and time that leave the rule unchanged: (2, 2, 2) for blocks of 2x2 cells
    #: that alternate. None if there are none, as under chance: then a state that comes back proves no cycle.
    period: tuple[int, int, int] | None = (1, 1, 1)
    #: Whether the cells are triangles that point down and up in turn. Then `points_down` tells which.
    triangular: bool = False
    #: Golly widens a shorter side of a grid to this, even an infinite one. 0 if it leaves grids as they are.
    shortest_side: int = 0
    #: Whether `circuit` works. That takes reach 1 and period (1, 1, 1).
    has_circuit: bool = False
    #: Whether `tree` works. That takes the same.
    has_tree: bool = False
    #: Whether it is `LargerThanLife`, whose window an engine can add up.
    sums_a_window: bool = False
    #: About how many times as long as under Life `step` takes for a cell.
    step_effort: float = 1
    #: 2 if the states 1 and 2 are both alive, and only tell whose descendants the cells are.
    colours: int = 1
    #: Whether the rows are the generations of a single row.
    one_dimensional: bool = False
    #: Whether `step` is the whole rule. If not, the rule has an engine of its own.
    is_local: bool = True
    #: False if no file can make Golly run it.
    runs_in_golly: bool = True
    #: History and Super: the odd states are the live cells of `uncoloured`, and the rest are marks.
    has_marks: bool = False
    #: It needs the families, which need this class, so the package's `__init__` fills it in.
    from_function: ClassVar["FromFunction"]

    @property
    @abstractmethod
    def legend(self) -> tuple[CellState, ...]:
        """Each state, from 0 up."""

    @abstractmethod
    def step(self, cells: States, place: Place = ORIGIN) -> States:
        """The next generation of `cells[..., y, x]` as a new array, less a margin of `reach` cells."""

    @abstractmethod
    def __str__(self) -> str:
        """The rule's one text, which `parse_rule` reads back. It does not tell the colours."""

    @property
    def full_text(self) -> str:
        """With History or Super, which `str` does not tell."""
        return str(self)

    @property
    def golly_text(self) -> str:
        """What files carry, for Golly to open them."""
        return str(self)

    @property
    def text_for_vita(self) -> str | None:
        """The .rule file that must travel with a world, if VITA does not know the rule by its text."""
        return None

    @property
    def text_for_golly(self) -> str | None:
        """The .rule file that Golly needs, if there is one."""
        return None

    @property
    def symmetries(self) -> frozenset[Orientation]:
        """Turns and mirror images that are known to leave the rule unchanged."""
        return frozenset([UNCHANGED])

    @cached_property
    def keeps_empty(self) -> bool:
        """Whether empty space stays empty. The default tries it in one place only."""
        return not self.step(np.zeros((2 * self.reach + 1,) * 2, np.uint8)).any()

    @property
    def against_background(self) -> tuple["Rule", ...]:
        """For grids with an infinite side: rules that keep empty space empty, to be used in turn."""
        if not self.keeps_empty:
            raise VitaError(
                f"{self} fills empty space, so it needs a finite grid.",
                f"{self} füllt den leeren Raum und braucht deshalb ein endliches Gitter.",
            )
        return (self,)

    def on_finite_grid(self, rect: Rect) -> "Rule":
        """The rule that engines apply to a grid of these cells."""
        return self

    def points_down(self, x: int, y: int) -> bool:
        """For triangles. Ask one of `State.phases`, since it depends on the grid."""
        return (x + y) % 2 == 0

    def phases_on(self, grid: Grid) -> tuple["Rule", ...]:
        """The rules that engines apply in turn on a grid. A grid that does not suit the rule is refused."""
        return (self.on_finite_grid(grid.rect),) if grid.rect else self.against_background

    def note_on(self, grid: Grid) -> Text | None:
        """What users should know when they open a world with this rule and grid."""
        return None

    @property
    def backwards(self) -> "Rule | None":
        """If the rule is reversible, one whose steps from any generation undo those that led there."""
        return None

    @property
    def random_states(self) -> tuple[int, ...]:
        """The states of a random field's cells. Each entry is equally likely."""
        return self.living_states

    @property
    def uncoloured(self) -> "Rule":
        """The rule with one colour and no marks, which is what users see as a world's rule."""
        return self

    def circuit(self, transposed: bool = False) -> Circuit:
        """The rule as gates. With `transposed`, for an engine whose rows are the world's columns."""
        raise NotImplementedError(f"{self} has no circuit")

    def tree(self) -> "DecisionTree":
        """The rule as questions about one cell after another."""
        raise NotImplementedError(f"{self} has no tree")

    def explain(self, window: States, place: Place = ORIGIN) -> Text | None:
        """Which transition applies to the middle cell of `window[y, x]`, a square of 2 * reach + 1 cells.

        `place` is that cell's. None if there is no more to say than what `step` gives.
        """
        return None

    @cached_property
    def neighbours(self) -> tuple[tuple[int, int], ...]:
        """The x and y of the cells that the cell (0, 0) looks at, in reading order."""
        span = range(-self.reach, self.reach + 1)
        square = [(x, y) for y in span for x in span if x or y]
        if self.neighbourhood == "von-neumann":
            return tuple((x, y) for x, y in square if abs(x) + abs(y) <= self.reach)
        return tuple((x, y) for x, y in square if not self.hexagonal or abs(x - y) <= self.reach)

    @cached_property
    def living_states(self) -> tuple[int, ...]:
        """All states but 0 and the dying ones."""
        return tuple(number for number, state in enumerate(self.legend) if number and not state.dying)

    @property
    def hexagonal(self) -> bool:
        return self.neighbourhood == "hexagonal"

    @cached_property
    def planes(self) -> int:
        """How many bits a cell's state takes."""
        return (self.states - 1).bit_length()

    def __getstate__(self) -> dict[str, object]:
        """Only the fields, as cached answers would put private names into a pickle."""
        return {own.name: getattr(self, own.name) for own in fields(self)} if is_dataclass(self) else {}

    def __repr__(self) -> str:
        return f"Rule({str(self)!r}{f', colours={self.colours}' * (self.colours > 1)})"


def shifted_view(cells: States, dx: int, dy: int, reach: int = 1) -> States:
    """For `step`: the cell at (dx, dy) from each one that it computes."""
    height, width = cells.shape[-2:]
    return cells[..., reach + dy : height - reach + dy, reach + dx : width - reach + dx]

"""A pattern as its source gives it, before the user's choice of rule and grid is applied."""

from dataclasses import dataclass

from vitalife._cells import Cells
from vitalife._grid import INFINITE, Grid, parse_grid
from vitalife._rect import Rect
from vitalife._rules import LIFE, Rule, RuleSetting, parse_rule
from vitalife._state import NOTHING_KNOWN, About, State
from vitalife._text import Text


@dataclass(frozen=True)
class Draft:
    cells: Cells
    #: The rule's text, perhaps with a grid suffix; None if the source names none.
    rule: str | None = None
    #: For a pattern with no position of its own, the width and height of its picture, which starts at
    #: (0, 0) and is centred on a finite grid. None if the cells lie where they belong.
    size: tuple[int, int] | None = None
    generation: int = 0
    colours: int = 1
    about: About = NOTHING_KNOWN
    #: What the user should know about how the source was read.
    notes: tuple[Text, ...] = ()

    def resolve(self, rule: str | Rule | None = None, grid: str | Grid | None = None) -> State:
        own = RuleSetting(LIFE) if self.rule is None else parse_rule(self.rule)
        setting = own if rule is None else parse_rule(rule)
        chosen = (setting.grid or own.grid or INFINITE) if grid is None else parse_grid(grid, self.size)
        cells = self.cells if self.size is None else centred(self.cells, self.size, chosen)
        colours = max(self.colours, own.colours, setting.colours)
        return State(cells, setting.rule, chosen, self.generation, colours, self.about).checked()


def centred(cells: Cells, size: tuple[int, int], grid: Grid) -> Cells:
    """A picture at (0, 0) moved to the middle of a finite grid; by its live cells if it is too large."""
    if grid.kind == "infinite" or cells.bbox is None:
        return cells
    frame = Rect(0, 0, *size)
    room = grid.clip(frame)
    if frame.width > room.width or frame.height > room.height or not frame.covers(cells.bbox):
        frame = cells.bbox
    return cells.shifted(-frame.x - frame.width // 2, -frame.y - frame.height // 2)

"""What the catalogue knows about one pattern."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from vitalife._support.text import Text

if TYPE_CHECKING:
    from vitalife._model.parsed_pattern import ParsedPattern

Category = Literal[
    "still-life",
    "oscillator",
    "spaceship",
    "gun",
    "puffer",
    "seed",
    "methuselah",
    "collision",
    "part",
    "part-at-work",
    "other-rule",
    "von-neumann",
    "automaton",
]
CATEGORIES: dict[Category, Text] = {
    "still-life": Text("Still lifes", "Stillleben"),
    "oscillator": Text("Oscillators", "Oszillatoren"),
    "spaceship": Text("Spaceships", "Raumschiffe"),
    "gun": Text("Guns", "Kanonen"),
    "puffer": Text("Puffers", "Puffer"),
    "seed": Text("Small starts", "Kleine Anfänge"),
    "methuselah": Text("Methuselahs", "Methusalems"),
    "collision": Text("Collisions", "Zusammenstöße"),
    "part": Text("Working parts", "Bauteile"),
    "part-at-work": Text("Parts at work", "Bauteile bei der Arbeit"),
    "other-rule": Text("Other rules", "Andere Regeln"),
    "von-neumann": Text("Von Neumann neighbourhood", "Von-Neumann-Nachbarschaft"),
    "automaton": Text("More automata", "Weitere Automaten"),
}


class Claims(NamedTuple):
    """How a pattern behaves on the infinite grid. The tests run every pattern and check each field."""

    #: After so many generations the whole pattern is back, or, if it has `growth`, its engine is.
    period: int | None = None
    #: How far it, or its engine, moves in one period.
    shift: tuple[int, int] = (0, 0)
    #: How many cells it gains in each period, in the long run.
    growth: int = 0
    #: The generation from which only the final objects are left, or nothing.
    lifespan: int | None = None
    #: The number of cells at `lifespan`.
    final_population: int | None = None
    #: Some of the final objects: their key in the catalogue, and how many there are.
    leaves: tuple[tuple[str, int], ...] = ()
    #: A generation, and how many copies of the start it consists of.
    copies: tuple[int, int] | None = None
    #: A generation, and the number of cells then.
    population_at: tuple[int, int] | None = None


class Entry(NamedTuple):
    key: str
    category: Category
    name: Text
    about: Text
    #: The cells, as RLE without a header or as an apgcode.
    rle: str
    claims: Claims
    discoverer: str | None = None
    year: int | None = None
    aliases: tuple[str, ...] = ()
    rule: str = "B3/S23"
    #: The grid that it comes with, unless that is the infinite one.
    grid: str = ""
    #: The width, height and density of a random field around the cells. It is the same every time.
    field: tuple[int, int, float] | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.key, *self.name, *self.aliases)

    def parsed(self) -> "ParsedPattern":
        from dataclasses import replace

        from vitalife._formats import rle
        from vitalife._model.state import About

        if self.rle.endswith("!"):
            parsed = rle.read(f"x = 0, y = 0, rule = {self.rule}\n{self.rle}".encode(), 0)
        else:
            from vitalife._formats import apgcode

            parsed = apgcode.decode(self.rle)
        box = parsed.cells.bbox
        assert box is not None
        if self.field:
            from vitalife._cells import combine
            from vitalife._geometry.rect import Rect
            from vitalife._model.random_fields import random_cells

            width, height, density = self.field
            middle = parsed.cells.shifted((width - box.width) // 2, (height - box.height) // 2)
            box = Rect(0, 0, width, height)
            parsed = replace(parsed, cells=combine(random_cells(box, density, self.key), middle, "or"))
        if self.grid:
            from vitalife._geometry.grid_text import parse_grid

            parsed = replace(parsed, rule=self.rule + parse_grid(self.grid).suffix)
        about = About(str(self.name), self.discoverer or "")
        return replace(parsed, size=(box.width, box.height), about=about, notes=(), freely_placed=True)

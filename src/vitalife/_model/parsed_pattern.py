"""A pattern as its source gives it, before the user's choice of rule and grid is applied."""

from dataclasses import dataclass, replace

from vitalife._cells import Cells
from vitalife._geometry.grid import INFINITE, Grid
from vitalife._geometry.grid_text import parse_grid, parse_suffix
from vitalife._model.conversion import converted, without_history
from vitalife._model.placing import as_start, block_side, centred
from vitalife._model.state import NOTHING_KNOWN, About, State
from vitalife._rules import LIFE, GivenRule, Rule, RuleSetting, coloured, parse_rule, takes_colours
from vitalife._rules.lookup.search import Source, looking_in
from vitalife._rules.marked import AS_HISTORY, BOUNDARY, marked
from vitalife._support.errors import VitaError
from vitalife._support.text import Text, quoted


@dataclass(frozen=True)
class ParsedPattern:
    cells: Cells
    #: The rule's text, perhaps with a grid suffix; None if the source names none.
    rule: str | None = None
    #: For a pattern with no position of its own, the width and height of its picture, which starts at
    #: (0, 0) and is centred on a finite grid. None if the cells lie where they belong.
    size: tuple[int, int] | None = None
    generation: int = 0
    colours: int = 1
    about: About = NOTHING_KNOWN
    #: How the source was read, whatever rule it then runs under. `notes_under` has the rest.
    notes: tuple[Text, ...] = ()
    #: Where the rule stands in the source, for the message if it cannot be used.
    rule_place: Text | None = None
    #: Why the source's rule cannot be run, if its reader knows that.
    rule_fault: Text | None = None
    #: Where the picture's top left cell lies on the source's own finite grid, if it is not centred.
    corner: tuple[int, int] | None = None
    #: Whether it is no file, and so need not lie where Golly would put it.
    freely_placed: bool = False
    #: Where rule files are looked for first: in the source itself, in its ZIP file and in its folder.
    rule_sources: tuple[Source, ...] = ()
    #: The patterns of the ZIP file that it came from, this one first.
    members: tuple[str, ...] = ()
    #: Whether dying states are numbered backwards, as in an apgcode: 2 is the last, whatever the rule.
    counts_down: bool = False

    def within(self, file: Text) -> "ParsedPattern":
        """With a file's name in front of the rule's place."""
        place = self.rule_place
        return replace(self, rule_place=place and Text(f"{file.en}: {place.en}", f"{file.de}: {place.de}"))

    def resolve(self, rule: GivenRule | None = None, grid: str | Grid | None = None) -> State:
        """The world under the source's rule and grid, or under those given, whatever the source's are."""
        with looking_in(*self.rule_sources):
            return self._resolve(rule, grid)

    def _resolve(self, rule: GivenRule | None, grid: str | Grid | None) -> State:
        wanted = None if rule is None else parse_rule(rule)
        overriding = grid if grid is not None else wanted.grid if wanted else None
        try:
            if self.rule_fault and not wanted:
                raise VitaError(*self.rule_fault)
            own = known_rule(self.rule) if wanted else named_rule(self.rule or "Life")
            own_grid = self._own_grid(required=overriding is None)
        except VitaError as error:
            raise error.at(self.rule_place) if self.rule_place else error from None
        own = own or RuleSetting(LIFE)
        setting = wanted or own
        cells, running = self._states_under(own, setting)
        chosen = own_grid if overriding is None else _grid_for(running, overriding, self._extent(own_grid))
        if self.size is not None and self.corner is not None and chosen == own_grid:
            cells = cells.shifted(*self.corner)
        elif self.size is not None:
            cells = self._centred(cells, self.size, own_grid, chosen, block_side(running))
            cells = as_start(cells, running, chosen) if self.freely_placed else cells
        elif chosen != own_grid and (box := cells.bbox) and not chosen.clip(box).covers(box):
            # The position was meant for another grid, so it is no reason to refuse the pattern.
            cells = centred(cells, (0, 0), chosen, block_side(running))
        return State(cells, running, chosen, self.generation, about=self.about).checked()

    def notes_under(self, state: State) -> tuple[Text, ...]:
        """All that the user should know about the `state` that `resolve` gave."""
        with looking_in(*self.rule_sources):
            notes, own = list(self.notes), known_rule(self.rule)
        if own and own.disputed and own.rule == state.rule.uncoloured:
            name = quoted((self.rule or "").partition(":")[0])
            notes.append(
                Text(
                    f"{name.en} is read as {own.rule}. LifeViewer means another rule by that name.",
                    f"{name.de} wird als {own.rule} gelesen. LifeViewer meint damit eine andere Regel.",
                )
            )
        if own and own.history and not state.rule.has_marks and max(self.cells.counts, default=0) > 1:
            notes.append(_marks_dropped(state.rule, BOUNDARY in self.cells.counts))
        declared = max(self.colours, own.colours if own else 1)
        if state.colours > declared and 2 in state.cells.counts:
            notes.append(
                Text(
                    "Under a rule with two states, A and B are read as two colours of live cells.",
                    "Unter einer Regel mit zwei Zuständen gelten A und B als zwei Farben lebender Zellen.",
                )
            )
        return tuple(filter(None, [*notes, state.rule.note_on(state.grid)]))

    @staticmethod
    def _centred(cells: Cells, size: tuple[int, int], own: Grid, chosen: Grid, block: int) -> Cells:
        """On another grid than its own, a pattern keeps the blocks that it had there, unless it fills it."""
        if block == 1 or chosen == own or size == (chosen.width, chosen.height):
            return centred(cells, size, chosen)
        return centred(centred(cells, size, own), (0, 0), chosen, block)

    def _own_grid(self, required: bool) -> Grid:
        try:
            return parse_suffix((self.rule or "").partition(":")[2])
        except VitaError:
            if required:
                raise
            return INFINITE

    def _extent(self, own_grid: Grid) -> tuple[int, int] | None:
        """The size for a grid that is given without one."""
        box = own_grid.rect or self.cells.bbox
        if box and (own_grid.rect or not self.size):
            return box.width, box.height
        return self.size

    def _states_under(self, own: RuleSetting, setting: RuleSetting) -> tuple[Cells, Rule]:
        """The rule that will run, with its colours, and the cells as it understands them."""
        cells, rule = self.cells, setting.rule
        if self.counts_down:
            return _counted_up(cells, rule), rule
        is_coloured = max(self.colours, own.colours) > 1
        if setting.history and not is_coloured and takes_colours(own.rule):
            return _with_marks(cells, setting.running), setting.running
        if own.history:
            cells = without_history(cells)
        elif own.rule.states > rule.states:
            cells = converted(cells, own.rule, rule)
        elif is_coloured and not takes_colours(rule):
            cells = cells.recoded([0, 1, 1])
        two_colours = (
            is_coloured or setting.colours > 1 or (cells.planes > 1 and max(cells.counts, default=0) == 2)
        )
        return cells, marked(coloured(rule, 2 if two_colours and takes_colours(rule) else 1), setting.history)


def _grid_for(rule: Rule, given: str | Grid, extent: tuple[int, int] | None) -> Grid:
    """A grid without a size takes the pattern's. A one-dimensional rule's row needs room below it."""
    grid, is_sizeless = parse_grid(given, extent), isinstance(given, str) and given.strip().isalpha()
    is_row = rule.one_dimensional and grid.height == 1 and grid.plain
    return replace(grid, height=0) if is_sizeless and is_row else grid


def named_rule(text: str) -> RuleSetting:
    """What a source's rule says, its grid aside. It may not be a path, not even one with a drive's colon."""
    name, _, rest = text.partition(":")
    return parse_rule(text if rest.startswith(("/", "\\")) else name, paths=False)


def known_rule(text: str | None) -> RuleSetting | None:
    """What a source's rule says, its grid aside; None if there is none or VITA does not know it."""
    try:
        return named_rule(text) if text else None
    except VitaError:
        return None


def _counted_up(cells: Cells, rule: Rule) -> Cells:
    least = max(cells.counts) + 1
    if rule.states < least or not rule.legend[-1].dying:
        raise VitaError(
            f"This apgcode has dying cells and needs a Generations rule with at least {least} states, not "
            f"{rule}. Give its rule too, as in xq1_03_3@B2/S/C3.",
            f"Dieser Apgcode hat sterbende Zellen und braucht eine Generations-Regel mit mindestens {least} "
            f"Zuständen, nicht {rule}. Gib auch seine Regel an, wie in xq1_03_3@B2/S/C3.",
        )
    return cells.recoded(
        [0, 1, *range(rule.states - 1, rule.states + 1 - least, -1)] + [0] * ((1 << cells.planes) - least)
    )


def _marks_dropped(rule: Rule, has_boundary: bool) -> Text:
    note = Text(
        f"Under {rule} the odd states are alive, and the marks are dropped.",
        f"Unter {rule} leben die ungeraden Zustände, und die Markierungen entfallen.",
    )
    if not has_boundary:
        return note
    return Text(
        f"{note.en} So are the boundary cells, without which the pattern may evolve differently.",
        f"{note.de} Auch die Grenzzellen entfallen; ohne sie kann sich das Muster anders entwickeln.",
    )


def _with_marks(cells: Cells, rule: Rule) -> Cells:
    """Of a state that the rule lacks, the nearest mark is kept, or else whether it is alive."""
    if max(cells.counts, default=0) < rule.states:
        return cells
    known = AS_HISTORY if rule.states < len(AS_HISTORY) else list(range(rule.states))
    return cells.recoded(known + [state % 2 for state in range(len(known), 1 << cells.planes)])

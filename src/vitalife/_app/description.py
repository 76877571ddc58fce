"""The world's settings and the selection, in the form that `page/model/types.js` describes."""

from vitalife import _formats
from vitalife._analysis import has_objects
from vitalife._app import automata, palettes
from vitalife._app.editing import placing
from vitalife._app.editing.editor import Editor
from vitalife._app.packets import Fields, both, exact
from vitalife._app.running.lines import lines_of
from vitalife._app.thumbnails import preview
from vitalife._render.palette import state_signs
from vitalife._rules import LifeLike, Rule
from vitalife._rules.chance.rule import SPREADING, ChanceRule
from vitalife._rules.elementary import Elementary
from vitalife._rules.margolus import Margolus
from vitalife._rules.wireworld import WIRE, WireWorld
from vitalife._support.text import Text

_MOST_COMMENTS = 200
# Up to so many cells, a selection's text is sent ahead: some browsers copy only during the click itself.
_MOST_CELLS_COPIED_AHEAD = 20_000


def describe_world(editor: Editor) -> Fields:
    state, extras = editor.player.start, editor.extras
    rule, grid, about = state.rule, state.grid, state.about
    return {
        "edition": editor.edition,
        "label": extras.label,
        "edited": extras.edited,
        "bbox": exact(editor.state.cells.bbox),
        "rule": describe_rule(rule),
        "grid": {
            "text": str(grid),
            "kind": grid.kind,
            "width": grid.width,
            "height": grid.height,
            "wraps": placing.wraps(grid),
        },
        "triangles": int(not state.phases[0].points_down(0, 0)) if rule.triangular else None,
        "remark": (remark := rule.note_on(grid)) and both(remark),
        "colours": state.colours,
        "start": str(state.generation),
        "about": {
            "name": about.name[:200],
            "author": about.author[:200],
            "comments": [line[:1000] for line in about.comments[:_MOST_COMMENTS]],
        },
        "random": extras.random is not None,
        "field": extras.random and {"density": extras.random.density, "seed": extras.random.seed},
        **editor.history.possible(),
    }


def describe_rule(rule: Rule) -> Fields:
    plain, (inks, own_colours) = rule.uncoloured, palettes.inks_of(rule)
    counts = plain.counts if isinstance(plain, LifeLike) else None
    birth, survival = map(sorted, counts) if counts else (None, None)
    return {
        "text": rule.full_text,
        "lifeLike": isinstance(plain, LifeLike),
        "birth": birth,
        "survival": survival,
        "neighbourhood": rule.neighbourhood,
        "states": plain.states,
        "b0": not rule.keeps_empty,
        "legend": [
            {"name": both(state.name), "ink": ink, "drawable": state.drawable, "sign": sign}
            for state, ink, sign in zip(rule.legend, inks, state_signs(rule), strict=True)
        ],
        "ownColours": own_colours,
        "name": (name := _name(rule)) and both(name),
        "hasObjects": has_objects(rule),
        "marks": rule.has_marks,
        "flashes": not rule.keeps_empty
        and (isinstance(plain, LifeLike) or rule.states == 2)
        and not rule.one_dimensional,
        "reversible": rule.backwards is not None,
        "pen": _first_pen(rule),
        "lines": [{"name": both(line.name), "ink": inks[line.states[0]]} for line in lines_of(rule)],
        "number": rule.number if isinstance(rule, Elementary) else None,
        "blocks": rule.table if isinstance(rule, Margolus) else None,
        "chance": _chance(rule) if isinstance(rule, ChanceRule) else None,
    }


def _name(rule: Rule) -> Text | None:
    if isinstance(rule, Elementary):
        return automata.name_of(rule) or Text(f"Rule {rule.number}", f"Regel {rule.number}")
    if isinstance(rule, ChanceRule):
        return rule.title
    return None if isinstance(rule.uncoloured, LifeLike) else automata.name_of(rule)


def _first_pen(rule: Rule) -> int:
    """What one most likely wants to draw: wire, a fire, the sick."""
    if isinstance(rule, ChanceRule):
        return SPREADING
    return WIRE if isinstance(rule, WireWorld) else 1


def _chance(rule: ChanceRule) -> Fields:
    return {
        "seed": str(rule.seed),
        "probabilities": [
            {"key": each.key, "name": both(each.name), "meaning": both(each.meaning), "value": each.value}
            for each in rule.probabilities
        ],
    }


def describe_selection(editor: Editor) -> Fields | None:
    selection = editor.selection
    if selection is None:
        return None
    cells = selection.cells
    small = 0 < cells.population <= _MOST_CELLS_COPIED_AHEAD
    return {
        "rect": exact(selection.rect),
        "contents": preview(cells) if cells.bbox else None,
        "text": _formats.rle_text(selection.as_pattern(editor.state), with_rule=False) if small else None,
    }

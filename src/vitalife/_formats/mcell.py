"""MCell: keywords such as `#GAME`, `#RULE` and `#BOARD`, then runs in lines that start with `#L`."""

import re
from dataclasses import replace

from vitalife._cells import Cells
from vitalife._formats import budget, runs
from vitalife._formats.decoding import place
from vitalife._formats.mcell_games import Translated, translated
from vitalife._formats.metadata import Metadata, readable
from vitalife._geometry.grid import Grid
from vitalife._model.algebra import wrapped
from vitalife._model.parsed_pattern import ParsedPattern, known_rule
from vitalife._model.placing import block_side
from vitalife._rules import Rule
from vitalife._rules.lookup.search import RuleText, in_memory, looking_in
from vitalife._support.errors import VitaError
from vitalife._support.text import Text

_ALPHABET = runs.Alphabet(
    {**runs.COUNTS, **runs.STATES, **runs.prefixes("abcdefghij"), ".": runs.DEAD, "$": runs.ROW_END},
    b" \t\n",
    Text(
        "MCell's cells consist of numbers, ., A to X and $.",
        "Die Zellen von MCell bestehen aus Zahlen, ., A bis X und $.",
    ),
)
_LINE = re.compile(rb"(?:#(L(?![a-z])|[a-z]*+)|(?=\S))[ \t]?([^\n]*+)", re.IGNORECASE)
_KEYWORDS = ("GAME", "RULE", "GOLLY", "BOARD", "WRAP", "DIV")
#: Each keyword's offset and value.
_Keywords = dict[str, tuple[int, str]]


def read(text: bytes, start: int) -> ParsedPattern:
    metadata, keywords = Metadata(text), _Keywords()
    # A long rule goes on in further lines.
    more_rule: list[str] = []
    # A copy with nothing but the runs, each in its place.
    body = bytearray(text.translate(bytes(10 if code == 10 else 32 for code in range(256))))
    budget.require(2 * len(text))
    for match in budget.checked(_LINE.finditer(text, start)):
        key, offset = (match[1] or b"").upper().decode(), match.start(2)
        if key == "L":
            body[offset : match.end()] = match[2]
        elif match[1] is None:
            raise VitaError(
                "Every line of an MCell file starts with #.", "Jede Zeile einer MCell-Datei beginnt mit #."
            ).at(place(text, offset))
        elif key in ("D", "C", ""):
            metadata.comment(readable(match[2]))
        elif key == "N":
            metadata.name = readable(match[2]).strip()
        elif key == "RULE" and key in keywords:
            more_rule.append(readable(match[2]).strip())
        elif key in _KEYWORDS:
            keywords.setdefault(key, (offset, readable(match[2]).strip()))
    cells, size = runs.decode(bytes(body), start, len(body), _ALPHABET)
    game, fault = _game(cells, metadata, keywords, "".join(more_rule))
    rules = in_memory(RuleText(f"{game.rule}.rule", game.file)) if game.file else {}
    with looking_in(rules):
        setting = None if fault else known_rule(game.rule or "Life")
    rule = setting.running if setting else None
    if rule and cells.planes > 1:
        # MCell colours the cells of Life by their age; as there, any state that the rule lacks is alive.
        kept = game.new_states or list(range(rule.states))
        cells = cells.recoded((kept + [1] * 256)[: 1 << cells.planes])
    if "DIV" in keywords:
        metadata.note(
            "MCell's diversities (#DIV), which change cells during a run, are left out.",
            "Die „Diversities“ von MCell (#DIV), die Zellen während des Laufs ändern, entfallen.",
        )
    if grid := _board(metadata, keywords, rule):
        metadata.rule = (metadata.rule or "B3/S23") + grid.suffix
        cells = _as_on_board(cells, grid, rule)
    return replace(metadata.parsed(cells, None if grid else size), rule_sources=(rules,), rule_fault=fault)


def _game(
    cells: Cells, metadata: Metadata, keywords: _Keywords, more_rule: str
) -> tuple[Translated, Text | None]:
    """With the reason if VITA cannot run it, since the cells may still be wanted under another rule."""
    game_offset, game = keywords.get("GAME", (0, "Life"))
    offset, rule = keywords.get("GOLLY") or keywords.get("RULE") or (game_offset, "")
    found, fault = Translated(rule), None
    if "GOLLY" not in keywords:
        try:
            whole = rule if game.lower() in ("life", "generations") else rule + more_rule
            found = translated(game, whole, max(cells.counts, default=0))
        except VitaError as error:
            found, fault = Translated(f"MCell {game}"), error.text
    metadata.set_rule(found.rule, offset)
    return found, fault


def _board(metadata: Metadata, keywords: _Keywords, rule: Rule | None) -> Grid | None:
    if "BOARD" not in keywords:
        return None
    width, height = metadata.numbers(r"(?i)^([0-9]{1,9})\s*x\s*([0-9]{1,9})$", *keywords["BOARD"], "80x60")
    (wraps,) = metadata.numbers(r"^([01])$", *keywords.get("WRAP", (0, "0")), "1")
    # MCell draws the later rows of a one-dimensional game over the earlier ones, and ours go on downwards.
    return Grid("torus" if wraps else "box", width, 0 if rule and rule.one_dimensional else height)


def _as_on_board(cells: Cells, grid: Grid, rule: Rule | None) -> Cells:
    """MCell's blocks of 2x2 cells start in the board's corner, and ours at even places."""
    cells, room = _centred(cells, grid), grid.rect
    if rule is None or room is None or block_side(rule) == 1:
        return cells
    if not room.covers(cells.bbox or room):
        # Wrapping would lay cells on top of each other. What is too large is dealt with as under every rule.
        return cells
    moved = wrapped(cells.shifted(-(room.x % 2), -(room.y % 2)), grid)
    return moved if room.covers(moved.bbox or room) else cells.shifted(room.x % 2, room.y % 2)


def _centred(cells: Cells, grid: Grid) -> Cells:
    """MCell centres the live cells, rounding to the right and down."""
    box = cells.bbox
    if box is None:
        return cells
    room = grid.clip(box)
    x, y = room.x + (room.width + 1 - box.width) // 2, room.y + (room.height + 1 - box.height) // 2
    return cells.shifted(x, y) if room.covers(box.shifted(x, y)) else cells.shifted(x - box.x, y - box.y)

"""An outcome in one sentence."""

from vitalife._analysis.wording.phrases import cells, direction_text, generations, series
from vitalife._support.text import Text, number

_SENTENCES = {
    "extinct": Text(
        "The pattern is extinct {since}: no cell is left.", "Das Muster ist {since} ausgestorben."
    ),
    "still": Text("The pattern stands still {since}.", "Das Muster steht {since} still."),
    "blinking": Text(
        "The pattern is blinking {since}: two states alternate.",
        "Das Muster blinkt {since}: Zwei Zustände wechseln sich ab.",
    ),
    "oscillating": Text(
        "The pattern is oscillating {since}: it repeats {every}.",
        "Das Muster oszilliert {since}: Es wiederholt sich {every}.",
    ),
    "moving": Text(
        "The pattern is moving {since}: {shift} {every}.",
        "Das Muster bewegt sich {since}: {every} um {shift}.",
    ),
    "settled": Text(
        "The pattern is settled {since}: its objects never meet again.",
        "Das Muster ist {since} zur Ruhe gekommen: Seine Objekte begegnen sich nie wieder.",
    ),
}
_ROW_REPEATS = Text("The rows repeat {every}, {since}.", "Die Zeilen wiederholen sich {since} {every}.")
_ROW_SENTENCES = {
    "extinct": Text("The new rows are empty {since}.", "Die neuen Zeilen sind {since} leer."),
    "still": Text("All rows are alike {since}.", "Alle Zeilen sind {since} gleich."),
    "blinking": _ROW_REPEATS,
    "oscillating": _ROW_REPEATS,
    "moving": Text(
        "The row is moving {since}: {shift} {every}.", "Die Zeile wandert {since}: {every} um {shift}."
    ),
}


def ending_sentence(
    kind: str, since: int, period: int | None, shift: tuple[int, int] | None, of: str | None = None
) -> Text:
    # A generation's number is a label, like a year, and needs no separators until it is long.
    label = number(since) if since >= 100_000 else Text(str(since), str(since))
    details = {
        "since": Text(f"from generation {label.en} on", f"ab Generation {label.de}")
        if since
        else Text("from the start", "von Anfang an"),
        "every": _every(period or 1),
        "shift": _displacement(shift or (0, 0)),
    }
    forms = enumerate((_ROW_SENTENCES if of == "row" else _SENTENCES)[kind])
    return Text(
        *(form.format(**{name: text[index] for name, text in details.items()}) for index, form in forms)
    )


def undecided_sentence(limit: int | None) -> Text:
    if limit is None:
        return Text("The outcome is undecided.", "Der Ausgang ist offen.")
    time = generations(limit)
    return Text(f"The outcome is undecided after {time.en}.", f"Der Ausgang ist nach {time.de} noch offen.")


def growth_sentence(period: int | None, gained_cells: int | None) -> Text:
    if period is None or gained_cells is None:
        return Text("The pattern keeps growing.", "Das Muster wächst immer weiter.")
    gain, every = cells(gained_cells), _every(period)
    return Text(
        f"The pattern keeps growing like a gun or a puffer, by {gain.en} {every.en}.",
        f"Das Muster wächst wie eine Kanone oder ein Puffer immer weiter, {every.de} um {gain.de}.",
    )


def _every(period: int) -> Text:
    if period == 1:
        return Text("every generation", "in jeder Generation")
    count = number(period)
    return Text(f"every {count.en} generations", f"alle {count.de} Generationen")


def _displacement(shift: tuple[int, int]) -> Text:
    dx, dy = shift
    legs = [(cells(abs(sum(leg))), direction_text(leg)) for leg in ((dx, 0), (0, dy)) if any(leg)]
    return series([Text(f"{length.en} {way.en}", f"{length.de} {way.de}") for length, way in legs])

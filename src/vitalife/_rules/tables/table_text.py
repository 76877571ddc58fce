"""Reading and writing a @TABLE section.

What Golly lets pass is read as it does: keywords in any case, blanks for commas, surplus entries, text after
a number, variables that are defined anew or named like a number. Of repeated settings the last one counts.
"""

import re
from collections.abc import Iterable
from itertools import starmap

from vitalife._rules.protocol import MOST_STATES
from vitalife._rules.tables.limits import MOST_TRANSITIONS, too_large
from vitalife._rules.tables.lines import NumberedLine, at_line, leading_number, state_out_of_range
from vitalife._rules.tables.table import LAYOUTS, Layout, StateSet, Table, Transition
from vitalife._support.errors import VitaError, suggestion
from vitalife._support.text import Text, quoted

_ENTRY = re.compile(r"[^,\s]+")
_VARIABLE_ENTRY = re.compile(r"[^=\s{,}]+")


def read_table(lines: Iterable[NumberedLine]) -> Table:
    reader = _Reader()
    for number, text in lines:
        try:
            reader.read(number, text)
        except VitaError as error:
            raise at_line(error, number) from None
    return reader.table()


def table_lines(table: Table) -> list[str]:
    """For a table without bound variables."""
    layout = next(name for name, layout in LAYOUTS.items() if layout is table.layout)
    # A variable that occurred twice in a line would be bound, so each place has its own.
    variables: dict[tuple[int, StateSet], str] = {}

    def entry(place: int, states: StateSet | str) -> str:
        assert isinstance(states, int)
        if states.bit_count() == 1:
            return str(states.bit_length() - 1)
        return variables.setdefault((place, states), f"v{len(variables)}")

    transitions = [",".join([*starmap(entry, enumerate(one.inputs)), str(one.output)]) for one in table.lines]
    lines = [f"n_states:{table.states}", f"neighborhood:{layout}", f"symmetries:{table.symmetry}"]
    for (_, states), name in variables.items():
        members = ",".join(str(state) for state in range(table.states) if states >> state & 1)
        lines.append(f"var {name}={{{members}}}")
    return lines + transitions


class _Reader:
    def __init__(self) -> None:
        self._states = 0
        self._layout: Layout | None = None
        self._symmetry = ""
        self._variables: dict[str, tuple[int, ...]] = {}
        #: What each entry seen so far stands for.
        self._sets: dict[str, StateSet] = {}
        self._lines: list[Transition] = []
        self._cases = 0
        self._turns = 1

    def table(self) -> Table:
        layout = self._settled_layout()
        if self._symmetry not in layout.symmetries:
            raise _not_among("symmetries", self._symmetry, layout.symmetries)
        return Table(self._states, layout, self._symmetry, self._lines)

    def read(self, number: int, text: str) -> None:
        keyword, colon, value = text.partition(":")
        keyword = keyword.strip().lower() if colon else ""
        if keyword == "n_states":
            self._set_states(value.strip())
        elif keyword == "neighborhood":
            self._set_layout(value.strip())
        elif keyword == "symmetries":
            self._set_symmetry(value.strip())
        elif text[:4].lower() in ("var ", "var\t") and self._settled_layout():
            self._define(text[4:])
        elif keyword.replace("_", "").isalpha() and keyword not in self._variables:
            shown, near = quoted(keyword), suggestion(keyword, ["n_states", "neighborhood", "symmetries"])
            raise VitaError(
                f"A table has no setting {shown.en}.{near.en}",
                f"Eine Tabelle hat keine Einstellung {shown.de}.{near.de}",
            )
        else:
            self._lines.append(self._transition(number, text))
            self._cases += self._lines[-1].cases
        if self._cases * self._turns > MOST_TRANSITIONS:
            unit = Text(
                "transitions, once bound variables and symmetries are written out",
                "Übergänge, wenn man gebundene Variablen und Symmetrien ausschreibt",
            )
            raise too_large(MOST_TRANSITIONS, unit)

    def _set_states(self, value: str) -> None:
        states = leading_number(value)
        if states is None or not 2 <= states <= MOST_STATES:
            shown = quoted(value)
            raise VitaError(
                f"n_states must be a number from 2 to {MOST_STATES}, not {shown.en}.",
                f"n_states muss eine Zahl von 2 bis {MOST_STATES} sein, nicht {shown.de}.",
            )
        if states < self._states and (self._lines or self._variables):
            raise _changed_too_late("n_states")
        self._states = states

    def _set_layout(self, value: str) -> None:
        if value not in LAYOUTS:
            raise _not_among("neighborhood", value, LAYOUTS)
        if self._lines and LAYOUTS[value] is not self._layout:
            raise _changed_too_late("neighborhood")
        self._layout = LAYOUTS[value]

    def _set_symmetry(self, value: str) -> None:
        if self._layout is None:
            raise VitaError(
                "neighborhood must be set before symmetries.", "neighborhood muss vor symmetries stehen."
            )
        if value not in self._layout.symmetries:
            raise _not_among("symmetries", value, self._layout.symmetries)
        turns, mirrored = self._layout.symmetries[value]
        self._symmetry, self._turns = value, turns * (1 + mirrored)

    def _settled_layout(self) -> Layout:
        if self._layout and self._states and self._symmetry:
            return self._layout
        missing = "n_states" if not self._states else "symmetries" if self._layout else "neighborhood"
        raise VitaError(
            f"The table must set {missing} before its variables and transitions.",
            f"Die Tabelle muss {missing} vor ihren Variablen und Übergängen festlegen.",
        )

    def _define(self, text: str) -> None:
        name, *entries = _VARIABLE_ENTRY.findall(text) or [""]
        if not entries:
            raise VitaError(
                "A variable needs a name and states, as in var a={0,1}.",
                "Eine Variable braucht einen Namen und Zustände, etwa var a={0,1}.",
            )
        values = (self._variables.get(entry) or [self._state(entry)] for entry in dict.fromkeys(entries))
        self._variables[name] = tuple(dict.fromkeys(state for states in values for state in states))
        self._sets[name] = sum(1 << state for state in self._variables[name])

    def _transition(self, number: int, text: str) -> Transition:
        needed = len(self._settled_layout().neighbours) + 2
        only_digits = self._states <= 10 and not self._variables and "," not in text
        entries = _ENTRY.findall(text)
        if only_digits and len(entries[0]) > 1:
            entries = list(entries[0])
        if len(entries) < needed:
            raise VitaError(
                f"A transition needs {needed} entries (the cell, {needed - 2} neighbours and the result), "
                f"but this one has {len(entries)}.",
                f"Ein Übergang braucht {needed} Einträge (die Zelle, {needed - 2} Nachbarn und das "
                f"Ergebnis), dieser hat aber {len(entries)}.",
            )
        *inputs, output = entries = entries[:needed]
        variables = self._variables
        bound = {name: variables[name] for name in entries if name in variables and entries.count(name) > 1}
        return Transition(
            number,
            text,
            tuple([name if name in bound else self._sets.get(name) or self._set(name) for name in inputs]),
            output if output in bound else self._output(output),
            bound,
        )

    def _output(self, entry: str) -> int:
        values = self._variables.get(entry)
        if values and len(values) == 1:
            return values[0]
        if values and leading_number(entry) is None:
            shown = quoted(entry)
            raise VitaError(
                f"The result {shown.en} is a variable with several states, so it must be an input too.",
                f"Das Ergebnis {shown.de} ist eine Variable mit mehreren Zuständen und muss deshalb auch "
                "davor im Übergang stehen.",
            )
        return self._state(entry)

    def _set(self, entry: str) -> StateSet:
        self._sets[entry] = 1 << self._state(entry)
        return self._sets[entry]

    def _state(self, entry: str) -> int:
        state = leading_number(entry)
        if state is None:
            shown = quoted(entry)
            raise VitaError(
                f"{shown.en} is neither a state nor a variable that was defined before.",
                f"{shown.de} ist weder ein Zustand noch eine zuvor definierte Variable.",
            )
        if not 0 <= state < self._states:
            raise state_out_of_range(entry, self._states)
        return state


def _not_among(setting: str, value: str, allowed: Iterable[str]) -> VitaError:
    shown, names = quoted(value), ", ".join(allowed)
    return VitaError(
        f"{setting} cannot be {shown.en} here. Choose one of {names}.",
        f"{setting} kann hier nicht {shown.de} sein. Möglich sind {names}.",
    )


def _changed_too_late(setting: str) -> VitaError:
    return VitaError(
        f"{setting} is changed after the table has used it.",
        f"{setting} wird geändert, nachdem die Tabelle es schon verwendet hat.",
    )

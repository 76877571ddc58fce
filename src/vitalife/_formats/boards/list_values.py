"""The values in one list or object of JSON or program code, and whether they can be a row of a board."""

import re

from vitalife._formats import budget
from vitalife._formats.boards import symbols
from vitalife._formats.boards.brackets import Node
from vitalife._formats.boards.coordinates import role_of
from vitalife._formats.boards.lines import SAMPLE_WIDTH, Line

NUMBER = re.compile(r"\s*+[+-]?[0-9]++(?:\.0*+(?:e\+?[0-9]++)?)?\s*+")


def values_by_role(node: Node) -> dict[str, Node]:
    return {role: child for child in node.children[:20] if child.key and (role := role_of(child.key))}


def parts_of(node: Node) -> list[Node]:
    """The children but for the words of the language, such as `new int[]` and `array`."""
    return [
        child
        for child in node.children
        if child.kind != "word" and (child.kind != "flat" or child.text.strip())
    ]


def fields_of(node: Node) -> list[str] | None:
    """The values of a list that holds nothing but values."""
    while (
        len(parts := parts_of(node)) == 1
        and parts[0].kind != "string"
        and all(
            child is parts[0] or not symbols.is_usual(symbols.normalised(child.text))
            for child in node.children
            if child.text
        )
    ):
        node = parts[0]
    if node.kind == "flat":
        budget.require(32 * len(node.text))
        return (
            node.text.strip().removesuffix(",").split(",")
            if "," in node.text
            else re.split(r"[\s;|/]+", node.text.strip())
        )
    values = [
        values_by_role(child).get("state", child) if child.children else child for child in node.children
    ]
    is_plain = all(
        value.kind in ("word", "string") and not child.key
        for value, child in zip(values, node.children, strict=True)
    )
    is_located = any("x" in values_by_role(child) for child in node.children[:1])
    return [value.text for value in values] if values and is_plain and not is_located else None


def is_row(fields: list[str] | None) -> bool:
    """Mostly cells, or a pair of numbers with perhaps a state."""
    if not fields or len(fields) < 2:
        return False
    sample = [
        symbols.normalised(field.rpartition(".")[2] if re.match(r"\s*+[A-Za-z]\w++\.\w", field) else field)
        for field in fields[:SAMPLE_WIDTH]
    ]
    is_pair = (
        len(fields) < 4
        and all(map(NUMBER.fullmatch, fields[:2]))
        and (len(fields) == 2 or symbols.is_usual(sample[2]))
    )
    has_two = len(set(sample)) <= 2 < len(sample) and not any(map(NUMBER.fullmatch, set(sample) - set("01")))
    return (
        is_pair
        or (has_two and max(map(len, sample)) < 9)
        or 2 * sum(map(symbols.is_usual, sample)) > len(sample)
    )


def line_of(number: int, fields: list[str]) -> Line:
    text = ";".join(fields)
    # Java names a constant with its class: Cell.ALIVE.
    return Line(
        number,
        re.sub(r"\b[A-Za-z]\w++\.(?=[A-Za-z])", "", text).replace("\n", " ")
        if not text[:9].isdigit()
        else text,
    )

"""Checks on the numbers that users pass in."""

import operator
from typing import Any, SupportsIndex

from vitalife._support.errors import VitaError
from vitalife._support.text import Text, quoted

#: What `whole_number` is meant to get: Python's and NumPy's integers, and floats such as 1e12.
Whole = SupportsIndex | float

LARGEST_EXPONENT = 300
LARGEST = 10**LARGEST_EXPONENT
GENERATIONS = Text("The number of generations", "Die Zahl der Generationen")
LIMIT = Text("The limit", "Die Grenze")
THREADS = Text("The number of threads", "Die Zahl der Threads")


def whole_number(value: Any, what: Text, least: int | None = 0, most: int | None = None) -> int:
    """`value` as an integer within its bounds. The float 1e30 counts as 10^30, and 2.0**60 as 2^60."""
    if isinstance(value, float) and value.is_integer():
        from decimal import Decimal

        short = Decimal(f"{value:.15g}")
        value = int(short if float(short) == value else value)
    try:
        whole = operator.index(value)
    except TypeError:
        shown = quoted(str(value))
        raise VitaError(
            f"{what.en} must be a whole number, not {shown.en}.",
            f"{what.de} muss eine ganze Zahl sein, nicht {shown.de}.",
        ) from None
    if abs(whole) > LARGEST:
        raise VitaError(
            f"{what.en} is beyond the limit of 10^{LARGEST_EXPONENT}.",
            f"{what.de} liegt über der Grenze von 10^{LARGEST_EXPONENT}.",
        )
    if least is not None and whole < least:
        raise VitaError(
            f"{what.en} must be at least {least}, not {whole}.",
            f"{what.de} muss mindestens {least} sein, nicht {whole}.",
        )
    if most is not None and whole > most:
        raise VitaError(
            f"{what.en} must be at most {most}, not {whole}.",
            f"{what.de} darf höchstens {most} sein, nicht {whole}.",
        )
    return whole

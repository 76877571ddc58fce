"""Larger than Life: birth and survival by a weighted count over a wide neighbourhood.

rule        `LargerThanLife`
windows     the neighbourhoods, as a weight for each cell
summing     how to add up a window with few operations, and doing that with NumPy
intervals   sets of counts
wording     why a cell lives or dies
notation    the texts of Golly, MCell, Kellie Evans and Catagolue
"""

import re


def is_larger_than_life(text: str) -> bool:
    """Whether it starts like one of these rules, which spares other texts the family's import."""
    return bool(re.match("(?i)r?[0-9]+[,b]", text))

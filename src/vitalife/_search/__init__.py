"""Soup search: run many random squares to their end and count what they leave.

From the top down:

    run            a whole search: adds up the batches, and keeps the `checkpoint`
    arguments      checks what was asked
    result         `SearchResult`, which prints and saves itself
    report         the result as a table, CSV or JSON; `html_report` is the page, `wording` their phrases
    records        the result as plain data
    executors      hands out batches of soups to threads, or through `dask_executor` to a cluster
    worker         runs one batch; its `shape_cache` asks the analysis once about each distinct shape
    soup_loop      the native loop over soups, on a `field` with its `ships`, `remains` and `shapes`
    kernel         the machine code that steps the field, a `window` at a time
    field_access   the field as Python sees it
    tally          what a batch adds up to
    digests        the hashes from which soups are made

The few soups that do not fit that loop are `hard_soups`, and go on with the ordinary engines. Exact
`lifespans` are worked out at the end, for the longest-lived only.
"""

import os

from vitalife._rules import Rule
from vitalife._search.result import SearchResult
from vitalife._search.run import run_search, search_steps
from vitalife._support.job import Job
from vitalife._support.numbers import Whole
from vitalife._support.text import Text

__all__ = ["SearchResult", "run_search", "search", "search_steps"]


def search(
    soups: Whole,
    seed: str | None = None,
    *,
    rule: str | Rule | None = None,
    symmetry: str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    threads: Whole | None = None,
    memory: Whole | str | None = None,
) -> SearchResult:
    """Run the soups `seed + "0"`, `seed + "1"`, ... to their end and count the objects that they leave.

    >>> search(soups=100, seed="k_x").objects[0].name
    'block'

    The defaults are a fresh random seed, the rule B3/S23 and no symmetry (`"C1"`; others are named as on
    Catagolue, such as `"D2_+1"` or `"C4_4"`). The result depends on nothing else.

    A search with a `checkpoint` file goes on where that file ends. `scheduler` is the address of a Dask
    scheduler whose workers do the work.
    """
    job = Job.limited(threads, memory)
    return run_search(soups, seed, rule, symmetry, job, checkpoint, scheduler, warn=_log_warning)


def _log_warning(text: Text) -> None:
    """Not `warnings.warn`, which a program may have turned into an error that would lose the result."""
    import logging

    logging.getLogger("vitalife").warning("%s", text)

"""The engines, and the choice between them.

    run        `Run` and `evolve`, through which everything above takes a world forward
    listed     single steps of a few cells, for loops in programs
    stacks/    many worlds at once, for `vl.evolve`
    backwards  taking a world back under a reversible rule
    protocol   what an engine does, and what it tells the choice
    registry   the engines that there are
    compiled   the entry of an engine that runs as machine code
    choice/    which engine runs when, and when starting one is worth its time
    threads    sharing work out between threads
    field      the rectangle that an engine computes, and its area
    aligned    arrays that start a cache line
    browser_heap  where a large array goes in a browser

    arrays     every rule on every grid, with NumPy
    integers   rules with a circuit, on Python's integers
    sparse     the same for scattered cells on the plane, with NumPy
    rows/      one-dimensional rules, a row at a time
    dense/     every cell, in vector code
    tiles/     only the cells that change, in vector code
    hashlife/  remembered futures of regular patterns
    tree_tiles/  only the cells that change, under a decision tree, which it and HashLife walk with `decision`
    sums/      Larger than Life, in vector code
    circuits/  a rule's gates as they are compiled
    codegen/   the machine code of those five

To add an engine, write a class that fits `protocol.Engine`, describe it in a subclass of
`protocol.EngineKind` that has `@register`, and import that module here. If the engine is slow to import, the
description goes into a `kind` module of its own. Add its name to `job.EngineName`, and hold it to the tests'
reference. `sparse` is a whole example.
"""

from vitalife._engines import arrays, integers, sparse  # noqa: F401
from vitalife._engines.choice.background import compiling_in_background
from vitalife._engines.choice.no_compiler import what_is_slower
from vitalife._engines.dense import kind as _dense  # noqa: F401
from vitalife._engines.hashlife import kind as _hashlife  # noqa: F401
from vitalife._engines.rows import kind as _rows  # noqa: F401
from vitalife._engines.run import Run, evolve
from vitalife._engines.sums import kind as _sums  # noqa: F401
from vitalife._engines.tiles import kind as _tiles  # noqa: F401
from vitalife._engines.tree_tiles import kind as _tree_tiles  # noqa: F401

__all__ = ["Run", "compiling_in_background", "evolve", "what_is_slower"]

"""The stored form of a world.

It holds only built-in types, so a pickle names no private class and no NumPy version. To change it,
raise `VERSION` and go on reading the older forms.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from vitalife._cells import Bitmap, Cells, Tree, as_tree, bits
from vitalife._geometry.grid_text import parse_grid
from vitalife._model.state import About, State
from vitalife._rules import parse_rule
from vitalife._rules.lookup.search import RuleText, built_in_first, in_memory
from vitalife._support.errors import VitaError

#: Version 2 adds "rule_file", and is written only with one.
VERSION = 2


def stored(state: State) -> dict[str, Any]:
    form = {
        "version": 1,
        "rule": state.rule.full_text,
        "grid": str(state.grid),
        "generation": state.generation,
        "colours": state.colours,
        "name": state.about.name,
        "author": state.about.author,
        "comments": state.about.comments,
        "cells": _stored_cells(state.cells),
    }
    rule_file = state.rule.text_for_vita
    return form | {"version": VERSION, "rule_file": rule_file} if rule_file else form


def restored(form: dict[str, Any]) -> State:
    if form["version"] > VERSION:
        raise VitaError(
            "This world was pickled by a newer release of vitalife. Upgrade to read it.",
            "Diese Welt stammt aus einer neueren Version von vitalife. Aktualisiere, um sie zu lesen.",
        )
    rule_files = [RuleText(f"{form['rule']}.rule", form["rule_file"])] if "rule_file" in form else []
    with built_in_first(in_memory(*rule_files)):
        setting = parse_rule(form["rule"], paths=False)
    return State(
        _restored_cells(form["cells"]),
        replace(setting, colours=form["colours"]).running,
        parse_grid(form["grid"]),
        form["generation"],
        about=About(form["name"], form["author"], form["comments"]),
    )


def _stored_cells(cells: Cells) -> dict[str, Any]:
    own: dict[str, Any]
    if isinstance(cells, Bitmap):
        own = {"size": (cells.width, cells.rect.height), "words": np.asarray(cells.data, "<u8").tobytes()}
    else:
        tree = as_tree(cells)
        nodes = [np.asarray(level, "<u4").tobytes() for level in tree.nodes]
        own = {"leaves": np.asarray(tree.leaves, "<u2").tobytes(), "nodes": nodes, "root": int(tree.root)}
    return {"x": cells.x, "y": cells.y, "planes": cells.planes, **own}


def _restored_cells(form: dict[str, Any]) -> Cells:
    if "words" in form:
        width, height = form["size"]
        words = np.frombuffer(form["words"], "<u8").reshape(form["planes"], height, bits.word_count(width))
        return Bitmap(words, form["x"], form["y"], width)
    leaves = np.frombuffer(form["leaves"], "<u2").reshape(form["planes"], -1, 16)
    nodes = [np.frombuffer(level, "<u4").reshape(-1, 4) for level in form["nodes"]]
    return Tree(leaves, nodes, form["root"], form["x"], form["y"])

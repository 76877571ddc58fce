"""Faults in the page's text that no browser here would complain of."""

import re
from pathlib import Path

import pytest

import vitalife
from vitalife._app.session import STOP_FLAGS

PAGE = Path(vitalife.__file__).parent / "_app" / "page"


@pytest.mark.parametrize(
    ("ending", "too_new"),
    [
        ("js", r"\(\?<[=!]|\bstatic \{| with \{ type"),
        ("css", r":has\(|@container|color-mix\(|light-dark\(|subgrid|^\s*&|\((width|height) *[<>]"),
    ],
)
def test_the_syntax_suits_the_oldest_browsers(ending, too_new):
    files = {file.name: file.read_text(encoding="utf-8") for file in PAGE.rglob(f"*.{ending}")}
    assert files
    assert [name for name, text in files.items() if re.search(too_new, text, re.M)] == []


def test_safari_gets_its_own_user_select():
    styles = "".join(file.read_text(encoding="utf-8") for file in PAGE.rglob("*.css"))
    assert styles.count("-webkit-user-select: none") == styles.count(" user-select: none") > 0


def scripts():
    return "".join(file.read_text(encoding="utf-8") for file in PAGE.rglob("*.js"))


def test_each_task_that_the_page_cancels_has_a_stop_flag():
    cancelled = set(re.findall(r'(?:"cancel", \{ task:|const TASK =) "(.+?)"', scripts()))
    assert {"sweep", "solve"} <= cancelled <= set(STOP_FLAGS)


def test_a_cell_that_does_not_live_is_called_dead():
    assert re.findall(r'"[^"\n]*(?:empty cell|[Ll]eeren? Zelle)[^"\n]*"', scripts()) == []

"""Frozen samples of what users can store since release 1.0.0 open as they did when they were written."""

import json
import pickle
import pickletools
import shutil
from functools import cache

import pytest

import vitalife as vl
from tests.released.test_released import assert_as_released
from tests.stored import samples
from tests.stored.freeze import EXPECTED, FILES

FACTS = json.loads(EXPECTED.read_text())
fresh_values = cache(samples.values)


@pytest.mark.parametrize("name", [name for name in FACTS if name.endswith((".rle", ".mc", ".png"))])
def test_a_file_opens(name):
    assert_as_released(samples.world_facts(samples.quietly(vl.load, FILES / name)), FACTS[name])


def test_every_pickle_opens_and_a_new_one_names_no_module_that_may_move():
    for stem, (fresh, facts) in fresh_values().items():
        name = f"{stem.replace(' ', '-')}.pickle"
        assert_as_released([name, facts(pickle.loads((FILES / name).read_bytes()))], [name, FACTS[name]])
        names = [
            text for code, text, _ in pickletools.genops(pickle.dumps(fresh, 2)) if code.name == "GLOBAL"
        ]
        assert {text.split()[0] for text in names if "vitalife" in text} <= {"vitalife", "vitalife._pickled"}


def test_a_search_resumes(tmp_path):
    result = vl.search(30, checkpoint=shutil.copy(FILES / "generations.json", tmp_path))
    assert_as_released(samples.search_facts(result), FACTS["generations.json"])

"""Adds the samples that `files/` and `expected.json` lack. What is there is never written again.

python -m tests.stored.freeze
"""

import json
import pickle
from pathlib import Path

import vitalife as vl
from tests.stored import samples

FILES = Path(__file__).with_name("files")
EXPECTED = Path(__file__).with_name("expected.json")
#: Beside RLE, which every world gets.
_MORE_ENDINGS = {
    "table": ["mc", "png"],
    "history": ["mc", "png"],
    "margolus": ["png"],
    "forest-fire": ["png"],
}


def freeze(expected):
    for stem, world in samples.worlds().items():
        for name in (f"{stem}.{ending}" for ending in ["rle", *_MORE_ENDINGS.get(stem, [])]):
            if name not in expected:
                samples.quietly(world.save, FILES / name)
                expected[name] = samples.world_facts(world)
    # Saving macrocell puts the rule beside it, but the file must open without that.
    for rule in FILES.glob("*.rule"):
        rule.unlink()
    for stem, (value, facts) in samples.values().items():
        if (name := f"{stem.replace(' ', '-')}.pickle") not in expected:
            (FILES / name).write_bytes(pickle.dumps(value, 5))
            expected[name] = facts(value)
    if (name := "generations.json") not in expected:
        vl.search(20, checkpoint=FILES / name, **samples.SEARCH)
        expected[name] = samples.search_facts(vl.search(30, **samples.SEARCH))


if __name__ == "__main__":
    known = json.loads(EXPECTED.read_text()) if EXPECTED.exists() else {}
    freeze(known)
    lines = [f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in known.items()]
    EXPECTED.write_text("{\n" + ",\n".join(lines) + "\n}\n")

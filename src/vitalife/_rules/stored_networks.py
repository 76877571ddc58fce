"""Networks that take a search to find are kept in the user's cache folder, so only one process searches."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

from vitalife._rules.network import Gate, Network
from vitalife._support.system import IN_BROWSER


def stored(name: str, ingredients: object, sources: Iterable[str], search: Callable[[], Network]) -> Network:
    """What `search` finds, which may depend only on `ingredients` and the code in the files `sources`."""
    if IN_BROWSER:
        return search()
    from vitalife._support.disk_cache import CacheEntry

    entry = CacheEntry(name, (ingredients, [Path(source).read_bytes() for source in sources]))
    if content := entry.read():
        inputs, gates, outputs = json.loads(content)
        return Network(inputs, tuple(Gate(*gate) for gate in gates), tuple(outputs))
    network = search()
    entry.write(json.dumps([network.inputs, network.gates, network.outputs]).encode())
    return network

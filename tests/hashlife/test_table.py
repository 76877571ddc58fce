"""A hash table by itself, with keys chosen to meet in its buckets."""

from collections import deque

import numpy as np
import pytest

from vitalife._engines.hashlife import indexing, lookup, table
from vitalife._engines.hashlife.arena import Arena
from vitalife._engines.hashlife.pages import page_source
from vitalife._engines.hashlife.table import HashTable


def resize(nodes, capacity, indexed=True, threads=1):
    nodes.resize(capacity, indexed)
    nodes.note_addresses()
    deque(nodes.reindexed(threads), maxlen=0)


def node_table(capacity, source=page_source):
    nodes = HashTable(lookup.NODE_WORDS, lookup.NODE_KEY_MASK, source(64 << 20))
    resize(nodes, capacity, indexed=False)
    return nodes


def keys_with(hashes):
    """Distinct keys that have these hashes."""
    nw_factor, ne_factor = lookup.NODE_MULTIPLIERS[:2]
    keys = np.zeros((len(hashes), lookup.FIELDS), np.uint32)
    keys[:, lookup.NE] = np.arange(1, len(hashes) + 1)
    rest = np.array(hashes, np.uint32) - keys[:, lookup.NE] * np.uint32(ne_factor)
    keys[:, lookup.NW] = rest * np.uint32(pow(nw_factor, -1, 1 << 32))
    return keys


def test_the_empty_record_is_number_0_even_if_its_bucket_is_full():
    nodes = node_table(100)
    nodes.find(keys_with([0] * lookup.SLOTS))
    assert nodes.slots()[: lookup.SLOTS].all()
    assert nodes.find(np.zeros((1, lookup.FIELDS), np.int32)).tolist() == [0]


@pytest.mark.parametrize(("source", "threads"), [(page_source, 1), (page_source, 3), (Arena, 1)])
@pytest.mark.parametrize("doublings", range(1, indexing.MOST_DOUBLINGS + 1))
def test_an_index_that_is_split_in_place_finds_every_record(monkeypatch, doublings, source, threads):
    monkeypatch.setattr(table, "_FEW", 8)
    # Buckets overflow in the middle and from the last to the first, and fingerprints are all ones or zeros.
    crowds = [0, 1 << 31, (1 << 32) - 1] * 20
    keys = keys_with([*crowds, *np.random.default_rng(doublings).integers(1 << 32, size=940)])
    nodes = node_table(1001, source)
    numbers = nodes.find(keys)
    monkeypatch.setattr(nodes, "blank_index", None)
    for _ in range(2):
        resize(nodes, nodes.capacity << doublings, threads=threads)
        assert np.array_equal(nodes.find(keys), numbers)
        assert np.count_nonzero(nodes.slots()) == nodes.count - 1 == len(keys)


@pytest.mark.parametrize("threads", [1, 2, 32])
def test_portions_cover_the_records_and_stay_a_small_share_of_them(threads):
    parts = table.portions(10**7, threads)
    assert [part.start for part in parts] + [10**7] == [1] + [part.stop for part in parts]
    assert len(parts) >= 8

"""Every operation of both containers against plain dictionaries."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cells.samples import as_array, box_of, contained, scenes, within
from tests.reference import as_cells, as_dict
from vitalife._cells import Bitmap, Tree, as_tree, bitmap, bits, combine, compact, levels, same
from vitalife._geometry.rect import Rect


def holds(cells, world):
    assert as_dict(cells) == world
    assert (cells.population, cells.bbox) == (len(world), box_of(world))
    if isinstance(cells, Tree):
        for entries in (cells.leaves.transpose(1, 0, 2), *cells.nodes):
            filled = entries.reshape(len(entries), -1).any(axis=1)
            assert filled.tolist() == [False] + [True] * (len(entries) - 1)
    else:
        assert not bits.unpack(cells.data, 64 * cells.data.shape[2])[:, cells.width :].any()


@given(scenes())
def test_a_container_holds_its_cells_in_reading_order(scene):
    (world, cells), _ = scene
    holds(cells, world)
    assert cells.counts == Counter(world.values())
    assert list(as_dict(cells)) == sorted(world, key=lambda cell: cell[::-1])
    fits = all(-(2**63) <= value < 2**63 for cell in world for value in cell)
    assert cells.points()[0].dtype == (np.int64 if fits else object)


@given(scenes())
def test_conversions_keep_the_cells(scene):
    (world, cells), _ = scene
    for converted in (as_tree(cells), compact(cells), as_cells(world)):
        holds(converted, world)


@given(scenes(), st.sampled_from([0, -5, 2**70]))
def test_shifting_mirroring_and_transposing(scene, dx):
    (world, cells), _ = scene
    holds(cells.shifted(dx, 3), {(x + dx, y + 3): state for (x, y), state in world.items()})
    holds(cells.mirrored(), {(-x, y): state for (x, y), state in world.items()})
    holds(cells.transposed(), {(y, x): state for (x, y), state in world.items()})


@given(scenes(), st.lists(st.sampled_from([0, 1, 2, 7, 255]), min_size=1, max_size=7))
def test_recoding(scene, new):
    (world, cells), _ = scene
    holds(cells.recoded(new), {cell: new[s] for cell, s in world.items() if s < len(new) and new[s]})


@given(scenes(), st.sampled_from([0, 5000, 2**66]))
def test_cropping(scene, stretch):
    (world, cells), rect = scene
    backwards = Rect(rect.x - stretch, rect.y - stretch, rect.width + stretch, rect.height + stretch)
    for region in (rect, backwards, backwards.shifted(stretch, stretch), backwards.shifted(0, stretch)):
        holds(cells.cropped(region), within(world, region))


@given(scenes(), st.integers(1, 8))
def test_states_and_words_of_a_region(scene, planes):
    (world, cells), rect = scene
    expected = as_array(world, rect)
    assert np.array_equal(cells.states(rect), expected)
    assert np.array_equal(cells.words(rect, planes), bits.pack(expected, planes))


@given(scenes(), st.sampled_from([0, 1, 2, 3, 4, 5, 6, 7, 9, 31, 40, 64, 90, 200]))
def test_density_counts_every_cell_in_its_block(scene, level):
    (world, cells), rect = scene
    blocks = Rect((rect.x >> level) - 2, (rect.y >> level) - 2, rect.width // 4 + 3, rect.height // 4 + 3)
    counts = np.zeros((blocks.height, blocks.width))
    for x, y in world:
        column = ((x - cells.x) >> level) + (cells.x >> level) - blocks.x
        row = ((y - cells.y) >> level) + (cells.y >> level) - blocks.y
        if 0 <= column < blocks.width and 0 <= row < blocks.height:
            counts[row, column] += 1
    density = cells.density(blocks, level)
    assert np.array_equal(density > 0, counts > 0)
    np.testing.assert_allclose(density, counts * 0.25**level, rtol=1e-6, atol=1e-30)


@settings(max_examples=30)
@given(scenes(2))
def test_combining(scene):
    (first, ours), (second, theirs), _ = scene
    only_first = {cell: state for cell, state in first.items() if cell not in second}
    only_second = {cell: state for cell, state in second.items() if cell not in first}
    holds(combine(ours, theirs, "or"), first | second)
    holds(combine(ours, theirs, "and"), {cell: state for cell, state in first.items() if cell in second})
    holds(combine(ours, theirs, "minus"), only_first)
    holds(combine(ours, theirs, "xor"), only_first | only_second)
    differing = {cell for cell in first | second if first.get(cell) != second.get(cell)}
    assert set(as_dict(combine(ours, theirs, "differ"))) == differing


@settings(max_examples=30)
@given(scenes(), st.integers(0, 2**32))
def test_sameness_ignores_the_container_and_sees_a_single_state(scene, seed):
    (world, cells), _ = scene
    chance = random.Random(seed)
    assert same(cells, contained(world, chance))
    if world:
        cell = chance.choice(list(world))
        assert not same(cells, contained(world | {cell: world[cell] % 255 + 1}, chance))


@given(scenes(), st.integers(0, 6))
def test_a_tree_can_be_given_any_root(scene, depth):
    (world, cells), rect = scene
    tree = as_tree(cells).reframed(rect.x, rect.y, depth)
    assert (tree.x, tree.y, tree.side) == (rect.x, rect.y, 16 << depth)
    holds(tree, within(world, Rect(tree.x, tree.y, tree.side, tree.side)))
    leaves = {((x - tree.x) // 16, (y - tree.y) // 16) for x, y in as_dict(tree)}
    columns, rows, _ = tree.placed_leaves()
    assert set(zip(columns.tolist(), rows.tolist(), strict=True)) == leaves
    assert tree.leaf_count == len(leaves)


@pytest.mark.parametrize("level", [1, 4, 6, 7, 8])
def test_large_bitmaps_are_right_across_their_bands(level, monkeypatch):
    monkeypatch.setattr(bitmap, "_BAND_WORDS", 1)
    array = np.random.default_rng(level).integers(0, 3, (512, 256), np.uint8)
    cells, side = Bitmap.from_states(array), 1 << level
    assert cells.counts == {1: (array == 1).sum(), 2: (array == 2).sum()}
    assert np.array_equal(cells.transposed().states(Rect(0, 0, 512, 256)), array.T)
    assert np.array_equal(cells.states(Rect(3, 5, 200, 400)), array[5:405, 3:203])
    expected = (array > 0).reshape(512 // side, side, 256 // side, side).mean(axis=(1, 3))
    np.testing.assert_allclose(cells.density(Rect(0, 0, 256 // side, 512 // side), level), expected)


@pytest.mark.parametrize("collide", [False, True])
def test_many_rows_are_merged_exactly_even_if_their_hashes_collide(collide, monkeypatch):
    if collide:
        monkeypatch.setattr(levels, "_hashes", lambda keys: keys[:, 0] & 1)
    rows = np.random.default_rng(1).integers(0, 4, (3000, 4), np.uint32)
    firsts, numbers = levels.distinct(rows)
    assert len(firsts) == 4**4
    assert not rows[firsts[0]].any()
    assert np.array_equal(rows[firsts][numbers], rows)


@pytest.mark.parametrize(("top", "bottom"), [(0, 4999), (1023, 1024), (2100, 2101), (5, 4100)])
def test_the_box_of_a_bitmap_of_several_bands(top, bottom):
    data = np.zeros((1, 5000, 64), np.uint64)
    data[0, top, 3], data[0, bottom, 60] = 1, 2
    assert Bitmap(data, 7, -9, 4096).bbox == Rect(7 + 192, top - 9, 57 * 64 + 2, bottom + 1 - top)

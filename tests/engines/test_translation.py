"""Table code against the same functions as plain Python."""

from typing import Annotated, Any

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from llvmlite import binding

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.primitives import folded_product, popcount, trailing_zeros
from vitalife._engines.codegen.source import Array, ingredients
from vitalife._engines.codegen.translation import table_code_ir
from vitalife._engines.hashlife.descent import descend
from vitalife._engines.tiles.schedule import advance
from vitalife._engines.tree_tiles.stepping import step_tree_tiles
from vitalife._search.soup_loop import run_soups
from vitalife._support import disk_cache as cache

Results = Annotated[Any, Array(np.int64)]
RECORD = np.dtype([("small", np.int8, 2), ("rows", np.uint16, (2, 3)), ("share", np.float64)], align=True)
LIMIT = 7
numbers = st.integers(-9, 9) | st.integers(-(2**30), 2**30)


@native
def operators(a: int, b: int, out: Results) -> None:
    divisor = b or 3
    out[0], out[1] = divmod(a, divisor)
    out[2], out[3], out[4], out[5] = a // 8, a % 8, a // 7, a % -4
    out[6] = a * b - (a ^ ~b | a & -b) + (a << 3) + (b >> 2)
    out[7], out[8], out[9] = a and b, not a, -3 < a <= b != 5
    out[10] = min(a, b, 2) + 3 * max(a, b) + abs(a) if a >= b else int(-a / 3 + 0.25 * float(b))
    out[11] = min(a / 2, b) < max(0.5, abs(b / 4))
    a, b = b, a
    out[12] = first = a - b
    out[12] += first


@native
def loops(start: int, stop: int, step: int) -> int:
    total = index = 0
    for index in range(start, stop, step):
        if index == 2:
            continue
        if index > LIMIT:
            break
        total = 3 * total + index
        index += 100
    for factor, offset in ((1, start), (2, stop), (3, step)):
        if offset == 0:
            continue
        while factor:
            factor -= 1
            if total == offset:
                return -1
            total += offset
    return total + index


@inlined
def _ordered(a, b):
    return (a, b) if a < b else (b, a)


@native
def fields(record: Annotated[Any, Array(RECORD, 0)], grid: Annotated[Any, Array(np.int32, 3)]) -> int:
    record.small[1], record.rows[1, 2] = 200, -1
    low, record.share = _ordered(record.share, 2.5)
    grid[1][0][1:][1] = len(grid) + 10 * grid.shape[2] + 100 * len(record.rows)
    return _ordered(record.small[1], record.rows[1][2])[0] * record.rows[1, 2] + int(low)


@native
def bits(a: int, b: int, out: Results) -> None:
    out[0], out[1], out[2], out[3] = popcount(a), trailing_zeros(a), folded_product(a, b), a * b


@given(numbers, numbers)
def test_operators_mean_what_they_do_in_python(a, b):
    found, expected = np.zeros(13, np.int64), [0] * 13
    operators(a, b, found)
    operators.function(a, b, expected)
    assert found.tolist() == expected


@given(st.integers(-9, 9), st.integers(-9, 12), st.integers(-3, 3).filter(bool))
def test_loops_run_as_they_do_in_python(start, stop, step):
    assert loops(start, stop, step) == loops.function(start, stop, step)


@given(st.integers(-(2**63), 2**63 - 1), st.integers(-(2**63), 2**63 - 1))
def test_primitives_work_on_64_bits(a, b):
    bits(a, b, found := np.zeros(4, np.int64))
    a, b = a % 2**64, b % 2**64
    zeros = (a & -a).bit_length() - 1 if a else 64
    assert found.view(np.uint64).tolist() == [
        a.bit_count(),
        zeros,
        a * b % 2**64 ^ a * b >> 64,
        a * b % 2**64,
    ]


def test_items_and_fields_lie_where_numpy_has_them():
    record, grid = np.zeros(1, RECORD)[0], np.zeros((2, 5, 4), np.int32)
    record["share"] = -4.75
    assert fields(record, grid) == -56 * 65535 - 4
    assert (record["small"].tolist(), record["rows"].tolist()) == ([0, -56], [[0, 0, 0], [0, 0, 65535]])
    assert (record["share"], grid[1, 0, 2], grid.sum()) == (2.5, 242, 242)


@pytest.mark.parametrize(
    "out", [np.zeros(4, np.int32), np.zeros((4, 1), np.int64), np.zeros(8, np.int64)[::2]]
)
def test_a_wrong_array_is_refused(out):
    with pytest.raises(TypeError, match="takes"):
        bits(1, 1, out)


@native
def makes_a_list(a: int) -> int:
    return len([a])


@native
def changes_a_type(a: int) -> int:
    a /= 2
    return a


@native
def prints(a: int) -> None:
    print(a)


@pytest.mark.parametrize(
    ("function", "cause"), [(makes_a_list, r"\[a\]"), (changes_a_type, "type double"), (prints, "print")]
)
def test_other_python_is_refused_with_its_place(function, cause):
    with pytest.raises(SyntaxError, match=cause) as refusal:
        function(1)
    assert (refusal.value.filename, refusal.value.lineno) == (
        __file__,
        function.function.__code__.co_firstlineno + 2,
    )


@pytest.mark.parametrize(
    "function", [descend, advance, run_soups, step_tree_tiles], ids=lambda function: function.name
)
def test_the_engines_translate_to_valid_ir_for_no_processor_in_particular(function):
    module = binding.parse_assembly(table_code_ir([function]))
    module.verify()
    assert not module.data_layout
    assert all(each.name.startswith("llvm.") for each in module.functions if each.is_declaration)


def test_a_constant_from_elsewhere_is_part_of_the_cache_key(monkeypatch):
    before = ingredients([loops])
    monkeypatch.setitem(globals(), "LIMIT", 8)
    assert ingredients([loops]) != before


def test_the_cache_drops_what_was_used_least_recently(tmp_path, monkeypatch):
    monkeypatch.setenv("VITA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "_MOST_FILES", 4)
    (tmp_path / "notes.txt").touch()
    entries = [cache.CacheEntry(f"code{number}", number) for number in range(5)]
    for number, entry in enumerate(entries[:4]):
        entry.write(b"%d" % number)
        cache.os.utime(next(tmp_path.glob(f"code{number}-*")), (number, number))
    entries[0].read()
    entries[4].write(b"4")
    assert [entry.read() for entry in entries] == [b"0", None, None, b"3", b"4"]
    assert (tmp_path / "notes.txt").exists()

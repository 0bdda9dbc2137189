"""A sum over a table finds the matches that the user sees in it."""

import random
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import puzzlekit
from puzzlekit import InputError

AMOUNTS, NAMES = [1234.56, 0.1, 0.2, 99.99], ["a", "b", "c", "d"]


def matches(table: object, **options: object) -> list[object]:
    return list(puzzlekit.solve(table, **options).solutions)


@pytest.mark.parametrize(
    "dtype", ["float64", "float32", "Float64", "Float32", "float[pyarrow]", "object"]
)
def test_every_sort_of_float_counts_as_it_is_shown(dtype: str) -> None:
    table = pd.DataFrame({"invoice": NAMES, "due": pd.Series(AMOUNTS, dtype=dtype)})
    for target in [1234.86, np.float32(1234.86), 1234.56 + 0.1 + 0.2, Decimal("1234.86")]:
        assert matches(table, target=target) == [("a", "b", "c")]


def test_computed_amounts_miss_no_match() -> None:
    chance = random.Random(1)
    for size in [10**3, 10**6, 10**9] * 20:
        paid = [chance.randrange(size) for _ in NAMES]
        due = [chance.randrange(1, 10**5) for _ in NAMES]
        table = pd.DataFrame({"paid": paid, "gross": np.add(paid, due)}, NAMES) / 100
        table["due"] = table["gross"] - table["paid"]
        target = table["due"][["b", "d"]].sum()
        assert ("b", "d") in matches(table, column="due", target=target)
        spec = {"kind": "subset-sum", "numbers": table["due"], "target": target}
        assert puzzlekit.solve(spec)


def test_typed_decimals_are_kept() -> None:
    coins = pd.Series([0.12345601, 0.12345602, 1e-8], ["a", "b", "c"])
    assert sorted(matches(coins, target=0.12345602)) == [("a", "c"), ("b",)]
    assert matches(pd.Series([1.125, 2.125], ["a", "b"]), target=3.25) == [("a", "b")]


def test_the_index_labels_the_rows_unless_it_only_numbers_them() -> None:
    table = pd.DataFrame({"invoice": NAMES, "due": AMOUNTS})
    by_name = table.set_index("invoice")
    for same in [by_name, by_name["due"], by_name.rename_axis(None), table[1:], pa.table(table)]:
        assert matches(same, target=0.3) == [("b", "c")]
    assert matches(by_name, column=1, target=0.3) == [("b", "c")]
    numbered = pd.DataFrame({"due": AMOUNTS}, pd.Index([11, 12, 13, 14], name="number"))
    assert matches(numbered, target=0.3) == [("12", "13")]
    for bare in [table["due"], AMOUNTS, np.array(AMOUNTS, np.float32)]:
        assert matches(bare, target=0.3) == [("1", "2")]


def test_a_table_of_nothing_but_numbers_is_no_grid() -> None:
    table = pd.DataFrame({"invoice": [1001, 1002, 1003], "due": [120, 80, 45]})
    for same in [table, table.astype(float), pd.DataFrame(table.to_numpy())]:
        assert matches(same, target=165) == [("1001", "1003")]
    assert matches(pd.DataFrame(table.to_numpy()), column=1, target=165) == [("1001", "1003")]
    with pytest.raises(InputError, match="`column`"):
        matches(table.assign(balance=[120, 200, 245]), target=165)


def test_a_missing_amount_is_an_error() -> None:
    with pytest.raises(InputError, match=r"^-:3:"):
        matches(pd.DataFrame({"invoice": NAMES, "amount": [1.5, np.nan, 2, 3]}), target=5)


def test_rows_are_chosen_and_signed_by_their_cells() -> None:
    table = pd.DataFrame(
        {"id": NAMES, "amount": [5, 5, 2, 3], "currency": ["EUR", "USD", "EUR", "EUR"]}
    )
    for where in [{"currency": "EUR"}, "currency=EUR", ["currency=EUR"]]:
        assert sorted(matches(table, target=5, where=where)) == [("a",), ("c", "d")]
    signed = matches(table, target=8, where={"currency": "EUR"}, negative={"id": ["c"]})
    assert signed == [("a", "d")]

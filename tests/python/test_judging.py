"""A verdict can be trusted, also as a truth value."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import CLASSIC, ENDLESS, MAZE, SOLUTION, rows

import puzzlekit
from puzzlekit import InputError, PuzzleWarning, diff, verify

QUEENS = {"kind": "queens", "n": 4}
WRONG = SOLUTION[:2] + "64" + SOLUTION[4:]


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        (CLASSIC, SOLUTION),
        (CLASSIC, rows(SOLUTION)),
        (np.array([rows(CLASSIC)] * 3), np.array([rows(SOLUTION)] * 3)),
        (np.tile(np.ravel(rows(CLASSIC)), (200, 1)), np.tile(np.ravel(rows(SOLUTION)), (200, 1))),
        ([CLASSIC, "11" + "." * 79], [SOLUTION, None]),
        (MAZE, "DDRR"),
        (MAZE, [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]),
        (QUEENS, {(2, 0, 3, 1), (1, 3, 0, 2)}),
        ({**QUEENS, "count": True}, 2),
        ({"kind": "queens", "n": 3}, []),
    ],
)
def test_a_right_answer_passes(puzzle: object, answer: object) -> None:
    assert verify(puzzle, answer)
    assert verify(puzzlekit.read(puzzle), puzzlekit.solve_each(puzzle))


@pytest.mark.parametrize(
    "answer", [WRONG, CLASSIC, "", b"", [], None, 1, [SOLUTION] * 2, rows(SOLUTION)[:8], "Done!"]
)
def test_a_wrong_answer_fails(answer: object) -> None:
    report = verify(CLASSIC, answer)
    assert (bool(report), report.verdict) == (False, "fail")


def test_one_fault_among_many_is_found() -> None:
    report = verify([CLASSIC] * 5000, [SOLUTION] * 4000 + [WRONG] + [SOLUTION] * 999)
    (fault,) = report.faults
    assert (bool(report), bool(fault), report.passed, fault.line) == (False, False, 4999, 4001)
    assert (0, 2) in fault.cells
    assert fault.message in repr(report)


def test_what_solve_sudokus_gives_is_an_answer() -> None:
    column = pd.Series([CLASSIC, "11" + "." * 79])
    assert verify(column, puzzlekit.solve_sudokus(column)).passed == 2
    assert not verify([CLASSIC] * 2, puzzlekit.solve_sudokus(column))


def test_each_further_argument_is_judged() -> None:
    assert [it.source for it in verify(CLASSIC, SOLUTION, WRONG).faults] == ["answer 2"]


def test_trouble_is_neither_true_nor_false(tmp_path: Path) -> None:
    with pytest.raises(InputError, match=r"^-:2:1: 80 cells"):
        verify([CLASSIC, CLASSIC[1:]], [SOLUTION] * 2)
    with pytest.raises(FileNotFoundError):
        verify(CLASSIC, tmp_path / "missing.txt")
    with pytest.raises(InputError, match="no puzzle"):
        verify(CLASSIC, tmp_path)
    with pytest.raises(InputError, match="no puzzle"):
        verify([], [])
    with pytest.raises(InputError, match="nothing to judge"):
        verify(CLASSIC, SOLUTION, shard=(2, 2))
    with pytest.raises(puzzlekit.TimeLimitError):
        verify(ENDLESS, 5, count=True, timeout=0.05)
    with pytest.warns(PuzzleWarning):
        report = verify([CLASSIC, CLASSIC[1:]], [SOLUTION] * 2, on_error="warn")
    assert (report.verdict, report.passed) == ("error", 1)
    with pytest.raises(InputError, match="80 cells"):
        bool(report)


def test_tables_are_joined_by_id_and_held_to_a_score() -> None:
    puzzles = pd.DataFrame({"id": ["a", "b"], "puzzle": CLASSIC})
    run = pd.DataFrame({"id": ["b", "a"], "response": [WRONG, SOLUTION]})
    options = {"id": "id", "answer_column": "response"}
    assert [it.id for it in verify(puzzles, run, **options).faults] == ["b"]
    assert verify(puzzles, run, min_right="50%", **options)
    assert not verify(puzzles, run, min_right="51%", **options)
    assert verify(puzzles.merge(run), answer_column="response").passed == 1


def test_a_diff_compares_content() -> None:
    assert diff(CLASSIC, np.array(rows(CLASSIC))).same
    assert diff(puzzlekit.solve(CLASSIC), SOLUTION).same
    assert diff(next(puzzlekit.read(MAZE)), ".#.\n.#.\n...").same
    assert diff(SOLUTION, WRONG).faults[0].cells == [(0, 2), (0, 3)]
    turned = [[2, 0, 3, 1], [1, 3, 0, 2]]
    assert not diff(puzzlekit.solve(QUEENS), turned).same
    assert diff(puzzlekit.solve(QUEENS), turned, unordered=True).same


def test_a_diff_has_no_truth_value() -> None:
    with pytest.raises(TypeError, match="same"):
        bool(diff(SOLUTION, WRONG))
    with pytest.raises(InputError):
        diff("", "")


def test_a_report_is_coloured_only_on_request() -> None:
    queens = {"kind": "queens", "n": 4}
    assert "\x1b[" in verify(queens, 3, count=True, color="always").text
    assert "\x1b[" not in verify(queens, 3, count=True).text

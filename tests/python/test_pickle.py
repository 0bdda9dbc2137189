"""Puzzles, answers, ratings and reports reach another process whole."""

import copy
import multiprocessing
import pickle
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from conftest import CLASSIC, ROOT, SOLUTION

import puzzlekit

SAMPLES = sorted(
    it.relative_to(ROOT)
    for it in (ROOT / "puzzles").rglob("*")
    if it.is_file() and it.suffix != ".expected"
)


def pickled(value: object) -> object:
    return pickle.loads(pickle.dumps(value))


def appearance(value: puzzlekit.Puzzle | puzzlekit.Answer) -> list[object]:
    """All that can be seen of it: its attributes, and what each format makes of it."""
    seen = [repr(value), str(value), value.details, value.source, value.line, value.start]
    for to in ["json", "toml", "csv", "ipuz", "walls", "svg"]:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                seen.append(puzzlekit.convert(value, to))
            except puzzlekit.Error as error:
                seen.append(str(error))
        seen += [str(it.message) for it in caught]
    return seen


@pytest.mark.filterwarnings("ignore::puzzlekit.PuzzleWarning")
@pytest.mark.parametrize("sample", SAMPLES, ids=str)
def test_every_sample_and_its_answer_come_back_the_same(sample: Path) -> None:
    for puzzle in puzzlekit.read(sample):
        assert appearance(pickled(puzzle)) == appearance(puzzle)
        answer = puzzlekit.solve(puzzle)
        assert appearance(pickled(answer)) == appearance(answer)


def test_a_sum_keeps_the_other_columns_of_its_table() -> None:
    table = pd.DataFrame({"id": ["a", "b"], "amount": [1.5, 2], "payer": ["Ann", "Bo"]})
    answer = puzzlekit.solve(table, target=3.5)
    assert "Ann" in puzzlekit.convert(pickled(answer), "csv")


def test_an_answer_keeps_its_options_and_its_error() -> None:
    several = pickled(puzzlekit.solve("." * 16, limit=3, count=True))
    assert (len(list(several.solutions)), several.count) == (3, 288)
    assert not copy.deepcopy(puzzlekit.solve("." * 16, unique=True))
    assert pickled(puzzlekit.generate("maze", seed=7)).seed == 7
    with pytest.warns(puzzlekit.PuzzleWarning):
        _, bad = puzzlekit.solve_each([CLASSIC, CLASSIC[1:]], on_error="warn")
    with pytest.raises(puzzlekit.InputError, match="80 cells"):
        bool(pickled(bad))


def test_ratings_and_reports_come_back_equal() -> None:
    wrong = SOLUTION[::-1]
    for it in [
        puzzlekit.rate(CLASSIC),
        puzzlekit.verify(CLASSIC, wrong),
        puzzlekit.diff(SOLUTION, wrong),
    ]:
        assert pickled(it) == it
    assert pickled(puzzlekit.solve_sudokus([CLASSIC])).solutions == [SOLUTION]


def test_a_pool_of_processes_solves_puzzles() -> None:
    puzzles = list(puzzlekit.generate("sudoku", seed=1, number=3, size=6, killer=True))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        answers = list(pool.map(puzzlekit.solve, puzzles))
    assert puzzlekit.verify_each(puzzles, answers) == [True] * 3


def test_a_damaged_pickle_is_refused() -> None:
    restore, (source, saved) = puzzlekit.solve(CLASSIC)._entry.__reduce__()
    for length in range(0, len(saved), 7):
        with pytest.raises(ValueError, match="damaged"):
            restore(source, saved[:length])

"""Answers, laziness, errors, warnings and pictures."""

import doctest
import itertools
import math
import pickle
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import CLASSIC, ENDLESS, MAZE, SOLUTION

import puzzlekit
from puzzlekit import InputError, LossWarning, PuzzleWarning, TimeLimitError

MIXED = [CLASSIC, CLASSIC[1:], "11" + "." * 79]


def test_the_manual_is_true(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    manual = Path("docs/python.md").read_text(encoding="utf-8").replace("\n```", "\n\n```")
    (tmp_path / "puzzles").symlink_to(Path("puzzles").resolve())
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(manual, {}, "python.md", None, 0)
    for failed, tried in [
        doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples),
        doctest.testmod(puzzlekit),
    ]:
        assert (failed, tried > 0) == (0, True)


def test_an_answer_is_true_if_it_has_a_solution() -> None:
    assert puzzlekit.solve("." * 81)
    assert not puzzlekit.solve("." * 81, unique=True)
    assert not puzzlekit.solve({"kind": "queens", "n": 3})
    clash = puzzlekit.solve(MIXED[2])
    assert (bool(clash), clash.status, clash.solution) == (False, "clash", None)
    with pytest.raises(InputError, match="no solution"):
        clash.to_numpy()


def test_counts_are_exact_or_say_that_they_are_not() -> None:
    many = puzzlekit.solve({"kind": "permutations", "n": 3000}, count=True)
    assert (many.count, many.count_is_capped) == (math.factorial(3000), False)
    assert "count 4149" in repr(many)
    capped = puzzlekit.solve("." * 81, count_max=5, limit=2)
    assert (capped.count, capped.count_is_capped, len(set(capped.solutions))) == (5, True, 2)


def test_endless_lists_are_found_as_they_are_taken() -> None:
    answer = puzzlekit.solve({"kind": "permutations", "n": 30})
    wanted = list(itertools.islice(itertools.permutations(range(1, 31)), 2000))
    for _ in range(2):
        assert list(itertools.islice(answer.solutions, 2000)) == wanted
    grids = list(itertools.islice(puzzlekit.solve("." * 81, all=True).solutions, 500))
    assert grids == sorted(set(grids))
    made = next(puzzlekit.generate("sudoku", seed=3, number=10**15))
    assert made.grid == puzzlekit.generate("sudoku", seed=3).grid


def test_a_slow_reader_does_not_use_up_the_time_limit() -> None:
    solutions = puzzlekit.solve({"kind": "permutations", "n": 7}, timeout=1).solutions
    next(solutions)
    time.sleep(1.2)
    assert len(list(solutions)) == 5039


def test_a_time_limit_is_never_taken_for_an_answer() -> None:
    for to in [None, "text", "toml"]:
        with pytest.raises(TimeLimitError):
            puzzlekit.solve(ENDLESS, count=True, timeout=0.05, to=to)
    with pytest.raises(TimeoutError):
        all(puzzlekit.solve({"kind": "permutations", "n": 30}, timeout=0.2).solutions)
    with pytest.warns(PuzzleWarning, match="time limit"):
        (answer,) = puzzlekit.solve_each(ENDLESS, count=True, timeout=0.05, on_error="warn")
    assert answer.status == "timeout"
    with pytest.raises(TimeLimitError):
        bool(answer)


def test_a_drawn_seed_makes_the_puzzle_again() -> None:
    made = puzzlekit.generate("maze", size=15)
    assert puzzlekit.generate("maze", size=15, seed=made.seed).grid == made.grid


def test_one_answer_is_not_given_for_several_puzzles() -> None:
    with pytest.raises(InputError, match="solve_each"):
        puzzlekit.solve([CLASSIC, CLASSIC])


@pytest.mark.parametrize("each", [puzzlekit.read, puzzlekit.solve_each, puzzlekit.rate_each])
def test_a_bad_puzzle_is_raised_in_its_turn(each: object) -> None:
    results = each(MIXED)
    assert next(results).line == 1
    with pytest.raises(InputError, match="-:2:1: 80 cells"):
        next(results)


def test_a_bad_puzzle_may_keep_its_place() -> None:
    for each in [puzzlekit.solve_each, puzzlekit.rate_each]:
        with pytest.warns(PuzzleWarning, match="80 cells") as told:
            statuses = [it.status for it in each(MIXED, on_error="warn")]
        assert statuses == ["solved", "error", "clash"]
        assert told[0].filename == __file__


def test_a_run_that_writes_goes_on_before_it_raises() -> None:
    with pytest.raises(InputError) as raised:
        puzzlekit.solve([CLASSIC[1:], CLASSIC, CLASSIC[2:]], to="line")
    assert raised.value.output == f"error\n{SOLUTION}\nerror\n"
    assert [it.line for it in (raised.value, *raised.value.others)] == [1, 3]


def test_an_error_carries_its_place_and_its_hint(tmp_path: Path) -> None:
    path = tmp_path / "maze.txt"
    path.write_text("####\n#S?E\n####\n")
    with pytest.raises(ValueError, match="unknown symbol") as raised:
        puzzlekit.solve(path)
    for error in [raised.value, pickle.loads(pickle.dumps(raised.value))]:
        assert type(error) is InputError
        assert (error.path, error.line, error.column) == (path.as_posix(), 2, 3)
        assert (error.excerpt, error.cause) == ("#S?E", "invalid")
        assert "with `legend`" in error.hint


def test_a_failed_write_is_an_error_of_the_system(tmp_path: Path) -> None:
    with pytest.raises(OSError, match="cannot write") as raised:
        puzzlekit.convert(CLASSIC, output=tmp_path / "no" / "a.sdk")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy)) == (puzzlekit.FileError, str(raised.value))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count_max": 0}, "invalid value '0' for `count_max`"),
        ({"all": True, "limit": 2}, "`all` cannot be used with `limit`"),
        ({"from_": "jsn"}, "`from_`"),
        ({"to": "json", "no_dead_ends": True}, "`no_dead_ends` is for `svg`"),
        ({"shortest": True}, "`shortest` applies to no puzzle"),
    ],
)
def test_errors_name_keywords(options: dict[str, object], cause: str) -> None:
    with pytest.raises(InputError, match=cause) as raised:
        puzzlekit.solve(CLASSIC, **options)
    assert "--" not in str(raised.value)


def test_a_sudoku_is_augmented_from_a_seed() -> None:
    forms = puzzlekit.convert(CLASSIC, "line", augment=3, seed=1).split()
    assert len(set(forms)) == 3
    assert len(set(puzzlekit.convert(forms, "line", canonical=True).split())) == 1


def test_an_unknown_keyword_is_refused() -> None:
    with pytest.raises(TypeError, match="did you mean 'shortest'"):
        puzzlekit.solve(MAZE, shortes=True)
    with pytest.raises(TypeError, match="goes with `to`"):
        puzzlekit.solve(MAZE, width=100)
    with pytest.raises(InputError, match="`loops` does not apply"):
        puzzlekit.generate("sudoku", loops=0.1)


def test_a_loss_is_a_warning_or_else_an_error() -> None:
    sample = Path("puzzles/sudoku/sadman.sdk")
    for source in [sample, next(puzzlekit.read(sample))]:
        with pytest.warns(LossWarning, match="drops the author"):
            puzzlekit.convert(source, "line")
        with pytest.raises(InputError, match="drops the author"):
            puzzlekit.convert(source, "line", strict=True)


def test_files_are_written_but_never_over_an_input(tmp_path: Path) -> None:
    file = tmp_path / "a.sdk"
    assert puzzlekit.convert(CLASSIC, output=file) is None
    with pytest.raises(InputError, match="over an input"):
        puzzlekit.solve(file, output=file)
    puzzlekit.convert(puzzlekit.solve(file), "line", out_dir=tmp_path / "out")
    assert [it.read_text() for it in (tmp_path / "out").iterdir()] == [SOLUTION + "\n"]


@pytest.mark.parametrize("source", [CLASSIC, MAZE])
def test_puzzles_and_answers_draw_themselves(source: object) -> None:
    drawn = [it._repr_svg_() for it in (next(puzzlekit.read(source)), puzzlekit.solve(source))]
    assert [ElementTree.fromstring(it).tag[-3:] for it in drawn] == ["svg", "svg"]
    assert drawn[0] != drawn[1]


def test_drawing_an_answer_starts_no_search() -> None:
    assert "<svg" in puzzlekit.solve({"kind": "queens", "n": 20})._repr_svg_()


def test_what_has_no_picture_leaves_the_notebook_its_repr() -> None:
    assert puzzlekit.solve({"kind": "hanoi", "disks": 60})._repr_svg_() is None


def test_numpy_and_pandas_are_not_needed() -> None:
    script = f"""
import sys
sys.modules.update(numpy=None, pandas=None, typing_extensions=None)
import puzzlekit
print(puzzlekit.solve({MAZE}).moves, puzzlekit.solve_sudokus(["{CLASSIC}", "." * 16]).statuses)
"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b"4 ['solved', 'multiple']\n"

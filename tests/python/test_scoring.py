"""`is_right` and `verify_each` give one verdict for each row, and it is the command's."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from conftest import CLASSIC, ENDLESS, MAZE, SOLUTION, Command, rows

import puzzlekit
from puzzlekit import InputError, is_right, verify_each

QUEENS = {"kind": "queens", "n": 4}
WRONG = SOLUTION[:2] + "64" + SOLUTION[4:]


def a_run(length: int) -> pd.DataFrame:
    """Puzzles and answers, of which those that were spoilt are not `right`."""
    chance = random.Random(1)
    puzzles = puzzlekit.generate("sudoku", seed=1, number=length, to="line").split()
    answers = puzzlekit.solve_sudokus(puzzles).solutions
    right = [chance.random() < 0.6 for _ in puzzles]
    for row in (row for row, is_kept in enumerate(right) if not is_kept):
        answer, at = answers[row], chance.randrange(81)
        answers[row] = chance.choice(
            [
                answer[:at] + str(int(answer[at]) % 9 + 1) + answer[at + 1 :],
                answer[:at] + answer[at + 1 :],
                answer.translate(str.maketrans("123456789", "234567891")),
                SOLUTION,
                "",
            ]
        )
    levels = [chance.choice(["easy", "hard"]) for _ in puzzles]
    return pd.DataFrame({"puzzle": puzzles, "response": answers, "level": levels, "right": right})


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        (CLASSIC, SOLUTION),
        (CLASSIC.encode(), f" {SOLUTION}\r\n".encode()),
        (CLASSIC, int(SOLUTION)),
        (rows(CLASSIC), np.array(rows(SOLUTION))),
        (Path("puzzles/sudoku/classic.txt"), rows(SOLUTION)),
        ({"kind": "sudoku", "file": "puzzles/sudoku/classic.txt"}, SOLUTION),
        (MAZE, "DDRR"),
        (np.array(MAZE), [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]),
        (QUEENS, [(2, 0, 3, 1), (1, 3, 0, 2)]),
        ({**QUEENS, "count": True}, 2.0),
        ({"kind": "queens", "n": 3}, "no solution"),
    ],
)
def test_a_right_answer_is_right_in_any_form(puzzle: object, answer: object) -> None:
    assert is_right(puzzle, answer) is True
    assert verify_each([puzzle], [answer]) == [True]
    assert is_right(next(puzzlekit.read(puzzle)), puzzlekit.solve(puzzle))


@pytest.mark.parametrize("extract", [None, "last", "fence", "tag:answer"])
@pytest.mark.parametrize("puzzle", [CLASSIC, "11" + "." * 79, MAZE, {"kind": "queens", "n": 3}])
def test_a_missing_or_malformed_answer_is_wrong(puzzle: object, extract: str | None) -> None:
    answers = [None, np.nan, pd.NA, "", " \n", WRONG, "{", "\ud800", b"\xff", "answers.txt"]
    answers += [[[np.nan]], "\x00", b"\x1f\x8b\x08", b"\x89PNG\r\n\x1a\n", "[" * 1000, "1" * 10**5]
    verdicts = verify_each([puzzle] * len(answers), answers, extract=extract)
    assert verdicts == [False] * len(answers)


def test_each_form_gives_one_verdict_for_each_row() -> None:
    run = a_run(300).set_axis(range(300, 0, -1))
    puzzles, answers, right = run["puzzle"], run["response"], list(run["right"])
    assert verify_each(list(puzzles), iter(answers), jobs=3) == right
    pd.testing.assert_series_equal(verify_each(puzzles, answers), run["right"])
    for form in (pa.array, lambda it: pa.chunked_array([it[:7], it[7:]]), np.array):
        verdicts = verify_each(form(list(puzzles)), form(list(answers)))
        assert (verdicts.dtype, list(verdicts)) == (bool, right)
    grids = np.array([rows(CLASSIC)] * 3)
    said = np.array([rows(SOLUTION), rows(WRONG), rows(CLASSIC)])
    for shape in [(3, 9, 9), (3, 81)]:
        assert list(verify_each(grids.reshape(shape), said.reshape(shape))) == [True, False, False]
    assert verify_each([], []) == []


def test_the_short_cut_for_plain_lines_agrees_with_the_general_judge() -> None:
    run = a_run(300)
    general = verify_each(list(puzzlekit.read(run["puzzle"])), list(run["response"]))
    assert general == list(map(is_right, run["puzzle"], run["response"])) == list(run["right"])


def test_only_the_final_answer_of_a_response_counts() -> None:
    for extract, form in [
        ("last", "It may be {}\nNo, wait. It is {}"),
        ("fence", "```\n{}\n```\nOr rather:\n```\n{}\n```\nDone."),
        ("tag:answer", "<answer>{}</answer> Or rather <answer>{}</answer>."),
    ]:
        responses = [form.format(WRONG, SOLUTION), form.format(SOLUTION, WRONG)]
        assert verify_each([CLASSIC] * 2, responses, extract=extract) == [True, False]
        assert [is_right(CLASSIC, it, extract=extract) for it in responses] == [True, False]


def test_the_options_say_what_is_right() -> None:
    room, long_way = [[0, 0, 0], [0, 0, 0], [0, 0, 0]], "DDRUURDD"
    assert is_right(room, long_way)
    assert not is_right(room, long_way, shortest=True)
    assert is_right(room, "RR", goal=[(0, 2)])
    assert not is_right(CLASSIC, SOLUTION, rules="diagonal")
    with pytest.raises(InputError, match="has been read"):
        is_right(next(puzzlekit.read(CLASSIC)), SOLUTION, rules="diagonal")
    with pytest.raises(InputError, match="`extract`"):
        is_right(CLASSIC, SOLUTION, extract="first")
    with pytest.raises(TypeError, match="did you mean 'extract'"):
        is_right(CLASSIC, SOLUTION, extrct="last")


def test_trouble_is_neither_right_nor_wrong() -> None:
    for bad in [CLASSIC[1:], None, f"{CLASSIC}\n{CLASSIC}", int(SOLUTION)]:
        with pytest.raises(InputError, match="position 1"):
            verify_each([CLASSIC, bad], [SOLUTION, None])
    with pytest.raises(InputError, match="2 puzzles and 1 answers"):
        verify_each([CLASSIC] * 2, [SOLUTION])
    with pytest.raises(InputError, match="different indexes"):
        verify_each(pd.Series([CLASSIC] * 2), pd.Series([WRONG, SOLUTION], [1, 0]))
    with pytest.raises(InputError, match="lost digits"):
        is_right(CLASSIC, float(SOLUTION))
    with pytest.raises(TypeError, match="a list or a column"):
        verify_each(CLASSIC, SOLUTION)
    with pytest.raises(puzzlekit.TimeLimitError):
        is_right(ENDLESS, 5, count=True, timeout=0.05)


def test_the_recipe_for_dask_gives_the_score_of_the_command(
    command: Command, tmp_path: Path
) -> None:
    run = a_run(90)
    run["response"] = f"My draft is {WRONG}.\nThe answer is:\n" + run["response"]
    (tmp_path / "run").mkdir()
    for first in range(0, 90, 30):
        part = run.drop(columns="right")[first : first + 30]
        part.to_parquet(tmp_path / "run" / f"part-{first}.parquet", index=False)
    section = Path("docs/python.md").read_text().split("## Scoring with Dask")[1]
    (tmp_path / "score.py").write_text(section.split("```python\n")[1].split("```")[0])
    line = [sys.executable, "score.py"]
    printed = subprocess.check_output(line, cwd=tmp_path, text=True, timeout=300)
    scores = {it[0]: (int(it[1]), int(it[2])) for it in re.findall(r"(\w+) +(\d+) +(\d+)", printed)}
    assert scores == {level: (sum(it), len(it)) for level, it in run.groupby("level")["right"]}

    options = ["--answer-column", "response", "--extract", "last", "--report", "json"]
    report = command("verify", tmp_path / "run", *options).stdout.splitlines()
    verdicts = [json.loads(it)["verdict"] == "pass" for it in report]
    assert verdicts == list(run["right"])

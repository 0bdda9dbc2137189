"""Times a call of `is_right` against a row of `verify_each`, and against a row of `verify`.

With a release build of the package: python tests/speed/verdicts.py [ROWS]
"""

import sys
import timeit
from collections.abc import Callable
from functools import partial

import puzzlekit

MADE, RUNS = 100, 3


def microseconds(call: Callable[[], object], rows: int) -> float:
    return min(timeit.repeat(call, number=1, repeat=RUNS)) / rows * 1e6


def one_by_one(puzzles: list[str], answers: list[str], extract: str | None) -> list[bool]:
    pairs = zip(puzzles, answers, strict=True)
    if extract is None:
        return [puzzlekit.is_right(puzzle, answer) for puzzle, answer in pairs]
    return [puzzlekit.is_right(puzzle, answer, extract=extract) for puzzle, answer in pairs]


if __name__ == "__main__":
    copies = max(1, int(sys.argv[1]) // MADE) if len(sys.argv) > 1 else 1000
    puzzles = puzzlekit.generate("sudoku", seed=1, number=MADE, to="line").split() * copies
    right = [str(it) for it in puzzlekit.solve_sudokus(puzzles).solutions]
    sets = {
        "right": (right, None),
        "wrong": ([it[::-1] for it in right], None),
        "in a tag": ([f"I think that it is <answer>{it}</answer>" for it in right], "tag:answer"),
    }
    print(f"{'answers':10}{'is_right':>12}{'verify_each':>14}{'verify':>12}")
    for name, (answers, extract) in sets.items():
        rows = len(answers)
        call = microseconds(partial(one_by_one, puzzles, answers, extract), rows)
        row = microseconds(partial(puzzlekit.verify_each, puzzles, answers, extract=extract), rows)
        line = f"{name:10}{call:9.2f} us{row:11.2f} us"
        if extract is None:
            line += f"{microseconds(partial(puzzlekit.verify, puzzles, answers), rows):9.2f} us"
        print(line)

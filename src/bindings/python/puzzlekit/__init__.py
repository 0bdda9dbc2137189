"""Read, solve, convert, verify and diff mazes, sudokus, queens and other backtracking puzzles.

A `str` is a puzzle's text, and a `pathlib.Path` is a file or a folder. Keywords are the command's
options.

>>> import puzzlekit
>>> puzzlekit.solve("4......1...32...").solution
'4132324114232314'
>>> puzzlekit.solve({"kind": "queens", "n": 8}, count=True).count
92
"""

from ._bulk import Solved, solve_sudokus
from ._commands import convert, generate, rate, rate_each, read, solve, solve_each
from ._errors import (
    Error,
    FileError,
    InputError,
    LossWarning,
    PuzzleWarning,
    TimeLimitError,
)
from ._judging import Diff, Finding, Report, diff, verify
from ._native import VERSION
from ._puzzles import Answer, Puzzle, Rating
from ._scoring import is_right, verify_each

__version__ = VERSION
__all__ = [
    "Answer",
    "Diff",
    "Error",
    "FileError",
    "Finding",
    "InputError",
    "LossWarning",
    "Puzzle",
    "PuzzleWarning",
    "Rating",
    "Report",
    "Solved",
    "TimeLimitError",
    "convert",
    "diff",
    "generate",
    "is_right",
    "rate",
    "rate_each",
    "read",
    "solve",
    "solve_each",
    "solve_sudokus",
    "verify",
    "verify_each",
]

# Tracebacks then give the public names.
for _sort in (Error, FileError, InputError, LossWarning, PuzzleWarning, TimeLimitError):
    _sort.__module__ = __name__

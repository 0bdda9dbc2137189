"""`is_right` and `verify_each`, which give one plain verdict for each answer."""

from __future__ import annotations

import math
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from . import _commands, _inputs, _native, _options
from ._bulk import Solved
from ._errors import Error, InputError, error_of
from ._inputs import ALSO_FOR_ANSWERS, Said, Source
from ._puzzles import Answer, Puzzle
from ._running import job_of

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray
    from typing_extensions import Unpack

    from ._native import _Stated

#: So many rows are judged at once, which is enough for every thread.
_BLOCK = 1 << 16
#: A larger float has lost some of the digits that it was read from.
_LARGEST_EXACT = 1 << 53
_WITHOUT_OPTIONS = job_of(["verify"], [], {}).judge()


def is_right(puzzle: Source, answer: Said, /, **options: Unpack[_options.Scoring]) -> bool:
    """Whether an answer to one puzzle is right. One that is missing or malformed is wrong.

    With `extract`, the answer is taken out of a long response: `"last"`, `"fence"` or
    `"tag:NAME"`. A puzzle that cannot be read raises an error.
    """
    judge = _judge("is_right", options) if options else _WITHOUT_OPTIONS
    outcome = judge.one(
        puzzle if type(puzzle) is str else _puzzle(puzzle, options),
        answer if type(answer) is str else _answer(answer),
    )
    if outcome is True or outcome is False:
        return outcome
    raise error_of(outcome)


@overload
def verify_each(
    puzzles: Sequence[Any],
    answers: Sequence[Any],
    /,
    *,
    jobs: int | None = ...,
    **options: Unpack[_options.Scoring],
) -> list[bool]: ...
@overload
def verify_each(
    puzzles: pd.Series[Any],
    answers: Iterable[Any],
    /,
    *,
    jobs: int | None = ...,
    **options: Unpack[_options.Scoring],
) -> pd.Series[bool]: ...
@overload
def verify_each(
    puzzles: NDArray[Any],
    answers: Sequence[Any] | NDArray[Any],
    /,
    *,
    jobs: int | None = ...,
    **options: Unpack[_options.Scoring],
) -> NDArray[np.bool_]: ...
@overload
def verify_each(
    puzzles: Iterable[Any],
    answers: Iterable[Any],
    /,
    *,
    jobs: int | None = ...,
    **options: Unpack[_options.Scoring],
) -> Any: ...  # noqa: ANN401
def verify_each(
    puzzles: Iterable[Any], answers: Iterable[Any], /, *, jobs: int | None = None, **options: Any
) -> Any:
    """What `is_right` says of each row: exactly one `bool` for each puzzle, from all threads.

    If either argument is a pandas column, so is the result, with its index. Otherwise a NumPy or
    Arrow array gives a NumPy array, and anything else a list.
    """
    judge = _judge("verify_each", {**options, "jobs": jobs})
    answers = answers.solutions if isinstance(answers, Solved) else answers
    index = _shared_index(puzzles, answers)
    questions, replies = _rows(puzzles, "puzzles"), _rows(answers, "answers")
    if len(questions) != len(replies):
        raise InputError(
            f"there are {len(questions)} puzzles and {len(replies)} answers",
            hint="give each puzzle one answer, with `None` for one that is missing",
        )
    verdicts: list[Any] = []
    for first in range(0, len(questions), _BLOCK):
        block = slice(first, first + _BLOCK)
        stated, said = questions[block], replies[block]
        if {*map(type, stated), *map(type, said)} != {str}:
            for at, (puzzle, answer) in enumerate(zip(stated, said, strict=True)):
                try:
                    stated[at], said[at] = _puzzle(puzzle, options), _answer(answer)
                except Error as error:
                    raise _in_row(error, first + at) from None
        outcomes = judge.each(stated, said)
        if set(map(type, outcomes)) != {bool}:
            for at, outcome in enumerate(outcomes):
                if not isinstance(outcome, bool):
                    raise _in_row(error_of(outcome), first + at)
        verdicts += outcomes
    if index is not None:
        return sys.modules["pandas"].Series(verdicts, index, bool, "right")
    if "numpy" in sys.modules and any(hasattr(it, "__array__") for it in (puzzles, answers)):
        return sys.modules["numpy"].array(verdicts, bool)
    return verdicts


def _judge(function: str, options: Mapping[str, object]) -> _native.Judge:
    """Parsing options takes far longer than judging an answer, so each set is parsed once."""
    try:
        return _judge_of_values(function, **options)
    except TypeError:
        # A list or a dict cannot be the key of a cache. Any other fault is raised again here.
        _check(function, options)
        return _judge_of_words(*_options.words(options))


@lru_cache(64, typed=True)
def _judge_of_values(function: str, /, **options: object) -> _native.Judge:
    _check(function, options)
    return _judge_of_words(*_options.words(options))


@lru_cache(64)
def _judge_of_words(*words: str) -> _native.Judge:
    return job_of(["verify", *words], [], {}).judge()


def _check(function: str, options: Mapping[str, object]) -> None:
    threads = ["jobs"] if function == "verify_each" else []
    _options.check(function, options, [*_options.Scoring.__annotations__, *threads])


def _shared_index(puzzles: object, answers: object) -> Any:  # noqa: ANN401
    """The pandas index of the rows, if they have one."""
    indexes = [getattr(it, "index", None) for it in (puzzles, answers) if hasattr(it, "iloc")]
    if len(indexes) == 2 and not indexes[0].equals(indexes[1]):  # type: ignore[union-attr]
        raise InputError(
            "the puzzles and the answers have different indexes",
            hint="pair them by index with `answers.reindex(puzzles.index)`, "
            "or by position with `answers.to_numpy()`",
        )
    return indexes[0] if indexes else None


def _rows(many: Any, name: str) -> list[Any]:  # noqa: ANN401
    if isinstance(many, str | bytes | os.PathLike | Mapping | set | Puzzle | Answer):
        raise TypeError(f"a list or a column of {name} is needed, not a {type(many).__name__}")
    if hasattr(many, "columns") and len(many.columns) != 81:
        raise TypeError(f"a column of {name} is needed, not a whole table")
    if hasattr(many, "to_pylist"):
        return list(many.to_pylist())
    if hasattr(many, "isna") and many.ndim == 1:
        return list(many.to_numpy(object, na_value=None).tolist())
    if not hasattr(many, "__array__"):
        return list(many)
    import numpy as np

    array = np.asanyarray(many)
    is_of_nines = array.shape[1:] in ((81,), (9, 9)) and array.dtype.kind in "iu"
    if is_of_nines and not np.ma.isMaskedArray(array) and len(array):
        cells = array.reshape(-1, 81)
        # The plain line is read fastest. A grid with no digit above 3 might be a maze.
        if cells.min() >= 0 and cells.max() <= 9 and cells.max(axis=1).min() > 3:
            digits = np.ascontiguousarray(cells + ord("0"), np.uint32)
            return list(digits.view("U81").ravel().tolist())
    return list(array.tolist())


def _puzzle(puzzle: Any, options: Mapping[str, object]) -> _Stated:  # noqa: ANN401
    if isinstance(puzzle, str | bytes):
        return puzzle
    if isinstance(puzzle, os.PathLike) or (isinstance(puzzle, Mapping) and "file" in puzzle):
        known = _options.Reading.__annotations__
        reading: Any = {key: it for key, it in options.items() if key in known}
        first, *more = islice(_commands.read(puzzle, **reading), 2)
        if more:
            raise InputError("one puzzle is needed, and there are more", path=first.source)
        return first._entry
    if isinstance(puzzle, Puzzle):
        _inputs.refuse_reading(
            {key: it for key, it in options.items() if key not in ALSO_FOR_ANSWERS}
        )
        return puzzle._entry
    return _inputs.one_puzzle(puzzle)


def _answer(answer: Any) -> str | bytes | None:  # noqa: ANN401
    if isinstance(answer, str | bytes | None):
        return answer
    if isinstance(answer, os.PathLike):
        return Path(answer).read_bytes()
    if getattr(answer, "shape", None) == ():
        answer = answer.item()
    if isinstance(answer, float) and math.isfinite(answer) and abs(answer) > _LARGEST_EXACT:
        hint = "read the column as text, as with `dtype=str`"
        raise InputError(f"the answer {answer} is a float, which has lost digits", hint=hint)
    if isinstance(answer, float):
        return str(int(answer)) if answer.is_integer() else None
    if answer is getattr(sys.modules.get("pandas"), "NA", None):
        return None
    try:
        said = _inputs.said(answer, "answer")
    except InputError:
        # Its cells cannot even be written down, as when one is NaN.
        return None
    return said[1] if isinstance(said, tuple) and isinstance(said[1], bytes) else None


def _in_row(error: Error, row: int) -> Error:
    error.message = f"in the row at position {row}: {error.message}"
    return error

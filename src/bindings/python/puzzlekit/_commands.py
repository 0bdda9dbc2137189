"""`read`, `solve`, `convert`, `rate` and `generate`."""

# The names of binary formats are strings too.
# mypy: disable-error-code="overload-overlap"

from __future__ import annotations

import dataclasses
import json
import secrets
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, overload

from . import _inputs, _native, _options
from ._errors import Error, InputError
from ._inputs import Source
from ._options import DESTINATION, OnError, Target
from ._puzzles import Answer, Puzzle, Rating, writing
from ._running import check_on_error, events, job_of, settle, written

if TYPE_CHECKING:
    from typing_extensions import Unpack

T = TypeVar("T")
Binary: TypeAlias = Literal["png", "pdf", "maz", "parquet"]
Made: TypeAlias = Literal["maze", "sudoku"]


def read(
    source: Source, /, *, on_error: OnError = "raise", **options: Unpack[_options.Read]
) -> Iterator[Puzzle]:
    """Each puzzle of a text, file, folder, spec or grid, in whatever format it is.

    With `on_error="warn"`, a bad puzzle is passed over.
    """
    _options.check("read", options, _options.Read.__annotations__)
    check_on_error(on_error)
    return _puzzles(_job("convert", source, {**options, "to": "json"}), on_error)


@overload
def solve(source: Source, /, **options: Unpack[_options.Solve]) -> Answer: ...
@overload
def solve(
    source: Source, /, *, output: Target, to: str | None = ..., **options: Unpack[_options.SolveTo]
) -> None: ...
@overload
def solve(
    source: Source, /, *, out_dir: Target, to: str | None = ..., **options: Unpack[_options.SolveTo]
) -> None: ...
@overload
def solve(source: Source, /, *, to: Binary, **options: Unpack[_options.SolveTo]) -> bytes: ...
@overload
def solve(source: Source, /, *, to: str, **options: Unpack[_options.SolveTo]) -> str: ...
def solve(source: Source, /, **options: Any) -> Answer | str | bytes | None:
    """The answer to one puzzle. `solve_each` gives those to several.

    With `to`, `output` or `out_dir`, it solves any number and writes what the command writes.
    """
    if _writes("solve", options, _options.Solve, _options.SolveTo):
        return _output(_job("solve", source, options), options)
    return _only("solve", _answers(_job("solve", source, options), options, "raise"))


def solve_each(
    source: Source, /, *, on_error: OnError = "raise", **options: Unpack[_options.Solve]
) -> Iterator[Answer]:
    """The answer to each puzzle, in order, from all threads.

    With `on_error="warn"`, a bad puzzle keeps its place, with the status `error` or `timeout`.
    """
    _options.check("solve_each", options, _options.Solve.__annotations__)
    check_on_error(on_error)
    return _answers(_job("solve", source, options), options, on_error)


@overload
def convert(
    source: Source | Answer,
    /,
    to: str | None = ...,
    *,
    output: Target,
    **options: Unpack[_options.Convert],
) -> None: ...
@overload
def convert(
    source: Source | Answer, /, to: str, *, out_dir: Target, **options: Unpack[_options.Convert]
) -> None: ...
@overload
def convert(
    source: Source | Answer, /, to: Binary, **options: Unpack[_options.Convert]
) -> bytes: ...
@overload
def convert(source: Source | Answer, /, to: str, **options: Unpack[_options.Convert]) -> str: ...
def convert(
    source: Source | Answer, /, to: str | None = None, **options: Any
) -> str | bytes | None:
    """Puzzles or answers in another format. With `output` or `out_dir`, it writes files."""
    source = _inputs.gathered(source)
    answers = _inputs.all_of(Answer, source)
    known = _options.Look if answers else _options.Convert
    _options.check("convert", options, [*known.__annotations__, *DESTINATION])
    options["to"] = to
    if _options.is_given(options.get("augment")) and not _options.is_given(options.get("seed")):
        options["seed"] = secrets.randbits(52)
    job = writing(answers, options) if answers else _job("convert", source, options)
    return _output(job, options)


@overload
def rate(source: Source, /, **options: Unpack[_options.Rate]) -> Rating: ...
@overload
def rate(
    source: Source, /, *, output: Target, to: str | None = ..., **options: Unpack[_options.RateTo]
) -> None: ...
@overload
def rate(
    source: Source, /, *, out_dir: Target, to: str | None = ..., **options: Unpack[_options.RateTo]
) -> None: ...
@overload
def rate(source: Source, /, *, to: Binary, **options: Unpack[_options.RateTo]) -> bytes: ...
@overload
def rate(source: Source, /, *, to: str, **options: Unpack[_options.RateTo]) -> str: ...
def rate(source: Source, /, **options: Any) -> Rating | str | bytes | None:
    """How hard one sudoku is. `rate_each` rates several.

    With `to`, `output` or `out_dir`, it rates any number and writes what the command writes.
    """
    if _writes("rate", options, _options.Rate, _options.RateTo):
        return _output(_job("rate", source, options), options)
    return _only("rate", _ratings(_job("rate", source, {**options, "to": "json"}), "raise"))


def rate_each(
    source: Source, /, *, on_error: OnError = "raise", **options: Unpack[_options.Rate]
) -> Iterator[Rating]:
    """The rating of each sudoku, in order, from all threads.

    With `on_error="warn"`, a bad puzzle keeps its place, with the status `error` or `timeout`.
    """
    _options.check("rate_each", options, _options.Rate.__annotations__)
    check_on_error(on_error)
    return _ratings(_job("rate", source, {**options, "to": "json"}), on_error)


@overload
def generate(kind: Made, /, **options: Unpack[_options.Making]) -> Puzzle: ...
@overload
def generate(
    kind: Made, /, *, number: int, **options: Unpack[_options.Making]
) -> Iterator[Puzzle]: ...
@overload
def generate(
    kind: Made,
    /,
    *,
    output: Target,
    to: str | None = ...,
    number: int = ...,
    **options: Unpack[_options.MakeTo],
) -> None: ...
@overload
def generate(
    kind: Made,
    /,
    *,
    out_dir: Target,
    to: str | None = ...,
    number: int = ...,
    **options: Unpack[_options.MakeTo],
) -> None: ...
@overload
def generate(
    kind: Made, /, *, to: Binary, number: int = ..., **options: Unpack[_options.MakeTo]
) -> bytes: ...
@overload
def generate(
    kind: Made, /, *, to: str, number: int = ..., **options: Unpack[_options.MakeTo]
) -> str: ...
def generate(
    kind: Made, /, *, number: int | None = None, **options: Any
) -> Puzzle | Iterator[Puzzle] | str | bytes | None:
    """A new maze or sudoku, or with `number` an iterator of them. One `seed` gives the same ones.

    With `to`, `output` or `out_dir`, it writes what the command writes.
    """
    if kind not in _NOT_FOR:
        raise InputError(f"a `maze` or a `sudoku` can be made, not {kind!r}")
    writes = _writes("generate", options, _options.Making, _options.MakeTo)
    for key in (key for key in _NOT_FOR[kind] if _options.is_given(options.get(key))):
        raise InputError(f"`{key}` does not apply to a {kind}", cause="inapplicable")
    if not _options.is_given(options.get("seed")):
        options["seed"] = secrets.randbits(52)
    job = job_of(["generate", kind], [], {**options, "number": number})
    if writes:
        return _output(job, options)
    made = _puzzles(job, "raise", int(options["seed"]))
    return _only("generate", made) if number is None else made


_NOT_FOR = {
    "maze": ("symmetry", "rules", "jigsaw", "killer", "rating", "level"),
    "sudoku": ("loops",),
}


def _job(command: str, source: object, options: Mapping[str, object]) -> _native.Job:
    options = dict(options)
    return job_of([command], _inputs.puzzles(source, options), options)


def _writes(function: str, options: Mapping[str, object], bare: type, full: type) -> bool:
    writes = any(_options.is_given(options.get(key)) for key in DESTINATION)
    known = (full if writes else bare).__annotations__
    _options.check(function, options, [*known, *DESTINATION])
    return writes


def _names_files(options: Mapping[str, object]) -> bool:
    is_stream = str(options.get("output") or "-") == "-"
    return _options.is_given(options.get("out_dir")) or not is_stream


def _output(job: _native.Job, options: Mapping[str, object]) -> str | bytes | None:
    text = written(job)
    return None if _names_files(options) else text


def _only(function: str, results: Generator[T, None, None]) -> T:
    with closing(results):
        first, second = next(results, None), next(results, None)
    if first is None:
        raise InputError("no puzzle found", cause="no-puzzle")
    if second is not None:
        hint = f"`{function}_each` takes several"
        raise InputError(f"`{function}` takes one puzzle, and there are more", hint=hint)
    return first


def _puzzles(
    job: _native.Job, on_error: OnError, seed: int | None = None
) -> Generator[Puzzle, None, None]:
    with closing(events(job.entries())) as each:
        for event in each:
            if isinstance(event, Error):
                settle(event, on_error)
            elif isinstance(event, _native.Entry):
                puzzle = Puzzle(event)
                puzzle.seed = seed
                yield puzzle


def _answers(
    job: _native.Job, options: Mapping[str, object], on_error: OnError
) -> Generator[Answer, None, None]:
    running = {key: options.get(key) for key in ("jobs", "timeout")}
    with closing(events(job.entries())) as each:
        for event in each:
            if isinstance(event, _native.Entry | Error):
                answer = Answer(event, running)
                if answer.error:
                    settle(answer.error, on_error)
                yield answer


def _ratings(job: _native.Job, on_error: OnError) -> Generator[Rating, None, None]:
    keys, rest = {field.name for field in dataclasses.fields(Rating)}, b""
    with closing(events(job.run())) as each:
        for event in each:
            if isinstance(event, Error):
                settle(event, on_error)
            elif isinstance(event, bytes):
                *lines, rest = (rest + event).split(b"\n")
                for result in map(json.loads, lines):
                    # Its error follows it.
                    if on_error == "warn" or result["status"] not in ("error", "timeout"):
                        yield Rating(**{key: result[key] for key in keys & result.keys()})

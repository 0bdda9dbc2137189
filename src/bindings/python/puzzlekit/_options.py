"""The command's options as keywords. The command parses their values, and a test holds the names
to its help."""

import difflib
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Literal, TypeAlias, TypedDict

from ._amounts import is_float, shown

Pair: TypeAlias = tuple[int, int] | Sequence[int] | str
Amount: TypeAlias = int | float | Decimal | str
Names: TypeAlias = str | Sequence[str]
Conditions: TypeAlias = Names | Mapping[str, object]
Target: TypeAlias = str | os.PathLike[str]
OnError: TypeAlias = Literal["raise", "warn"]


class Reading(TypedDict, total=False):
    include: Names | None
    exclude: Names | None
    from_: str | None
    kind: str | None
    legend: str | Mapping[str, str | int] | None
    invert: bool
    costs: bool
    pad: Literal["wall", "open"] | None
    shape: Pair | None
    axes: Literal["row,col", "x,y"] | None
    box: Pair | None
    symbols: str | None
    rules: Names | None
    as_stated: bool
    encoding: str | None
    sheet: str | None
    where: Conditions | None
    negative: Conditions | None
    column: str | int | None
    answer_column: str | int | None
    target: Amount | None
    label: str | None
    decimal: str | None
    max_items: int | None
    tolerance: Amount | None
    closest: bool
    fewest: bool
    origin: Literal[0, 1] | None


class Threads(TypedDict, total=False):
    jobs: int | None


class Running(Threads, total=False):
    timeout: float | None
    shard: Pair | None


class Ends(TypedDict, total=False):
    start: Pair | None
    goal: Pair | Sequence[Pair] | None


class Solving(Ends, total=False):
    all: bool
    limit: int | None
    count: bool
    count_max: int | None
    unique: bool
    part: Pair | None
    order: Names | None
    shortest: bool
    moves: Literal[4, 8] | None


class Look(TypedDict, total=False):
    """How to write. The format and the place decide what is returned, so they are apart."""

    strict: bool
    width: int | None
    caption: str | None
    no_dead_ends: bool
    title: str | None
    per_page: Literal[1, 2, 4, 6, 9, 12] | None
    paper: Literal["a4", "a5", "letter"] | None
    solutions: bool
    solutions_per_page: Literal[1, 2, 4, 6, 9, 12] | None
    font: Target | None
    color: Literal["always", "never"] | None


class Judging(Reading, Threads, total=False):
    report: Literal["text", "json", "junit", "github", "markdown", "csv"] | None
    output: Target | None
    strict: bool
    ignore: Names | None
    unit: Literal["blocks", "cells"] | None
    color: Literal["always", "never"] | None


class Making(Threads, total=False):
    seed: int | None
    size: int | Pair | None
    loops: float | None
    symmetry: str | None
    rules: Names | None
    jigsaw: bool
    killer: bool
    rating: float | str | tuple[float | None, float | None] | None
    level: str | None
    timeout: float | None


class Read(Reading, Ends, Running, total=False):
    pass


class Convert(Read, Look, total=False):
    canonical: bool
    augment: int | None
    seed: int | None


class Solve(Reading, Solving, Running, total=False):
    pass


class SolveTo(Solve, Look, total=False):
    pass


class Rate(Reading, Running, total=False):
    pass


class RateTo(Rate, Look, total=False):
    pass


class MakeTo(Making, Look, total=False):
    pass


class Verify(Judging, Solving, Running, total=False):
    id: str | None
    extract: str | None
    ordered: bool
    by: str | None
    min_right: str | None
    baseline: Target | None


class Diff(Judging, total=False):
    unordered: bool


class Scoring(Reading, Solving, total=False):
    """The options that bear on one answer to one puzzle."""

    extract: str | None
    ordered: bool
    strict: bool
    ignore: Names | None
    unit: Literal["blocks", "cells"] | None
    timeout: float | None


DESTINATION = ("to", "output", "out_dir")
_JOINERS = {"box": "x", "size": "x", "shape": "x", "part": "/", "shard": "/", "rating": ".."}
_FLAG = re.compile(r"'--([a-z-]+)(?: <[^>]*>)?'|--([a-z]+(?:-[a-z]+)*)(?: <[^>]*>)?")
_KEYWORDS = {*DESTINATION, "number"}.union(
    *(it.__annotations__ for it in (Convert, SolveTo, MakeTo, Verify, Diff))
)


def check(function: str, options: Iterable[str], known: Iterable[str]) -> None:
    known = list(known)
    for key in (key for key in options if key not in known):
        nearest = difflib.get_close_matches(key, known, n=1)
        hint = f"; did you mean {nearest[0]!r}?" if nearest else ""
        if key in Look.__annotations__ and function in ("solve", "rate", "generate"):
            hint = "; it goes with `to`, `output` or `out_dir`"
        raise TypeError(f"{function}() got an unexpected keyword argument {key!r}{hint}")


def is_given(value: object) -> bool:
    return _plain(value) is not None and _plain(value) is not False


def words(options: Mapping[str, object]) -> list[str]:
    """Each value is joined to its flag, so that it cannot be taken for another."""
    found = []
    for key, value in options.items():
        flag = "--" + key.rstrip("_").replace("_", "-")
        if _plain(value) is True:
            found.append(flag)
        elif is_given(value):
            found += [f"{flag}={_text(key, each)}" for each in _repeats(key, value)]
    return found


def reworded(text: str) -> str:
    """What the command says of its flags, said of keywords."""

    def keyword(flag: re.Match[str]) -> str:
        key = (flag[1] or flag[2]).replace("-", "_")
        key = "from_" if key == "from" else key
        return f"`{key}`" if key in _KEYWORDS else flag[0]

    return _FLAG.sub(keyword, text)


def _plain(value: object) -> object:
    """NumPy's arrays and scalars as Python's."""
    return value.tolist() if hasattr(value, "tolist") else value


def _is_collection(value: object) -> bool:
    return isinstance(_plain(value), list | tuple | set | frozenset)


def _repeats(key: str, value: object) -> Iterable[object]:
    if key in ("where", "negative") and isinstance(value, Mapping):
        return [
            f"{column}={each}"
            for column, cells in value.items()
            for each in (cells if _is_collection(cells) else [cells])
        ]
    if isinstance(value, Iterable) and _is_collection(value):
        are_goals = key == "goal" and all(_is_collection(it) or isinstance(it, str) for it in value)
        if are_goals or key in ("include", "exclude", "rules", "where", "negative", "ignore"):
            return value
    return [value]


def _text(key: str, value: object) -> str:
    if key in ("target", "tolerance") and is_float(value):
        return shown(value)
    value = _plain(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        spelt: dict[object, str] = {" ": "space", ",": "comma"}
        return ",".join(f"{meaning}={spelt.get(it, it)}" for meaning, it in value.items())
    if isinstance(value, list | tuple):
        return _JOINERS.get(key, ",").join("" if it is None else _text(key, it) for it in value)
    if isinstance(value, float | Decimal):
        return format(Decimal(str(value)), "f")
    if isinstance(value, str | int):
        return str(value)
    raise TypeError(f"`{key}` cannot be a {type(value).__name__}")

"""Python's values as the inputs of a job. Their types alone say what they are."""

from __future__ import annotations

import json
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from . import _amounts, _native, _options
from ._errors import InputError
from ._puzzles import Answer, Puzzle, writing
from ._running import written

if TYPE_CHECKING:
    from ._native import _Input


class Readable(Protocol):
    def read(self) -> str | bytes: ...


Source: TypeAlias = (
    str | bytes | os.PathLike[str] | Readable | Mapping[str, Any] | Puzzle | Iterable[Any]
)
Said: TypeAlias = Source | Answer | int | None

#: These say how to read the answers too, so they have a use beside a puzzle that has been read.
ALSO_FOR_ANSWERS = (
    "include",
    "exclude",
    "legend",
    "invert",
    "symbols",
    "shape",
    "axes",
    "encoding",
    "answer_column",
)
_EXTENSIONS = {end for *_, ends in _native.formats() for end in ends}
_EXTENSIONS |= {"gz", "out", "output", "ans", "sol", "stdout", "expected", "log"}
_LONGEST_NAME = 4096
_PATH = re.compile(r"(?=.*[a-z]{2})(?=.*(/|\\|\.[a-z]+$))[\w.~:/\\-]{1,200}")
#: Past so many cells, an array is not made into lists first.
_LARGE = 10_000


def puzzles(source: object, options: dict[str, object]) -> list[_Input]:
    """The inputs that hold these puzzles. For bare grids, it adds their format to the options."""
    if _amounts.is_asked_for(options) and (table := _amounts.as_csv(source, options)):
        return [("-", table)]
    source = gathered(source)
    if paths := all_of(os.PathLike, source):
        return [_path(it) for it in paths]
    if read := all_of(Puzzle, source):
        return [_entries(read, options)]
    if isinstance(source, Answer | int | None):
        raise TypeError(f"puzzles are needed, not {type(source).__name__}")
    if isinstance(source, list):
        _check_lines(source)
        _check_rows(source)
    if _is_grid(source) and not _options.is_given(options.get("from_")):
        # Its rows are cells, however much they look like the codes of thin walls.
        options["from_"] = "grid"
    return [_content(source, "-")]


def all_of(sort: type, source: object) -> list[Any]:
    """The one value, or the values of a list, if all are of this sort."""
    items = source if isinstance(source, list) else [source]
    return items if all(isinstance(it, sort) for it in items) else []


def refuse_reading(options: Mapping[str, object]) -> None:
    """An option that says how to read would do nothing to a puzzle that has been read."""
    for key, value in options.items():
        # The origin also says how to print positions.
        if key in _options.Reading.__annotations__ and key != "origin" and _options.is_given(value):
            raise InputError(
                f"`{key}` says how to read, and this puzzle has been read",
                hint="give it to `read`",
            )


def _entries(
    given: Sequence[Puzzle], options: Mapping[str, object], name: str | None = None
) -> _Input:
    refuse_reading(options)
    sources = {it.source for it in given}
    return name or (sources.pop() if len(sources) == 1 else "-"), [it._entry for it in given]


def said(answer: object, name: str, options: Mapping[str, object] | None = None) -> _Input:
    """The input that holds someone's answers. With `options`, it may hold puzzles too."""
    answer = gathered(answer)
    if isinstance(answer, os.PathLike):
        return _path(answer)
    if items := all_of(Answer, answer):
        return name, str(written(writing(items, {"to": "json"}), warns=False)).encode()
    if options is not None and (items := all_of(Puzzle, answer)):
        return _entries(items, options, name)
    if all_of(os.PathLike, answer):
        raise TypeError("each path is an argument of its own, and not in a list")
    if isinstance(answer, bool):
        raise TypeError("an answer is needed, not bool")
    if isinstance(answer, int | None) or (isinstance(answer, list) and not answer):
        return name, str(answer).encode()
    return _content(answer, name)


def one_sudoku(item: object, name: str) -> tuple[str, bytes]:
    """The text of one item among many sudokus."""
    if isinstance(item, str | bytes):
        return name, _encoded(item) if isinstance(item, str) else item
    if isinstance(item, int | float) and math.isfinite(min(item, 1)):
        hint = "read the column as text, as with `dtype=str`, so that it keeps all its digits"
        raise InputError("this is a number, and no sudoku", hint=hint)
    if not (isinstance(item, list | tuple) or hasattr(item, "__array__")):
        raise InputError(f"{item!r} is no sudoku")
    grid = gathered(item)
    if isinstance(grid, list):
        _check_rows(grid)
    try:
        return _content(grid, name)
    except TypeError as error:
        raise InputError(str(error)) from None


def one_puzzle(item: object) -> bytes | tuple[bytes]:
    """The text of one puzzle. That of a bare grid is in a tuple."""
    if isinstance(item, int | float | None):
        hint = "read the column as text, as with `dtype=str`, so that it keeps all its digits"
        raise InputError(f"{item!r} is no puzzle", hint=hint if isinstance(item, int) else None)
    source = gathered(item)
    if isinstance(source, list):
        _check_rows(source)
    _, text = _content(source, "-")
    return (text,) if _is_grid(source) else text


def gathered(source: Any) -> Any:  # noqa: ANN401
    """Whatever holds several things as a list, but for a large array of digits."""
    is_single = isinstance(source, str | bytes | bytearray | memoryview | os.PathLike | Mapping)
    if is_single or isinstance(source, Puzzle | Answer) or hasattr(source, "read"):
        return source
    if _is_data_set(source):
        return source.to_csv(index=False).encode()
    if hasattr(source, "isna") and getattr(source, "ndim", 0) == 1:
        return source.to_numpy(object, na_value=None).tolist()
    if hasattr(source, "__array__"):
        import numpy as np

        array = np.asanyarray(source)
        return array if _is_large_and_of_digits(array) else array.tolist()
    return list(source) if isinstance(source, Iterable) else source


def _is_data_set(table: Any) -> bool:  # noqa: ANN401
    """Whether it is a pandas table with named columns and some text, and so no grid."""
    if not (hasattr(table, "to_csv") and table.ndim == 2):
        return False
    is_named = all(isinstance(it, str) for it in table.columns)
    return is_named and any(it.kind not in "biuf" for it in table.dtypes)


def _is_large_and_of_digits(array: Any) -> bool:  # noqa: ANN401
    is_numeric = array.dtype.kind in "biuf" and not hasattr(array, "mask")
    if not (is_numeric and array.ndim == 2 and array.size > _LARGE):
        return False
    return bool(array.min() >= 0 and array.max() <= 9 and (array.astype("u1") == array).all())


def _is_grid(source: Any) -> bool:  # noqa: ANN401
    """Rows of 81 cells may be a sudoku each, which their values decide."""
    is_listed = isinstance(source, list) or hasattr(source, "ndim")
    if not is_listed or len(source) == 0 or isinstance(source[0], str | bytes | Mapping):
        return False
    return hasattr(source[0], "__len__") and len(source[0]) != 81


def _check_lines(lines: Sequence[object]) -> None:
    """In a text, `None` would be a title, and the puzzles after it would shift."""
    if any(isinstance(it, str) and len(it) > 2 for it in lines):
        for at in (at for at, it in enumerate(lines) if not isinstance(it, str)):
            raise InputError(f"item {at} is {lines[at]!r}, among lines of text")


def _check_rows(rows: Sequence[object]) -> None:
    """In a text, a short row might be a header, and an empty one would part two grids."""
    width = None
    for at, row in enumerate(rows):
        if not isinstance(row, list | tuple):
            continue
        if row and isinstance(row[0], list | tuple):
            _check_rows(row)
        elif not row or len(row) != (width := width or len(row)):
            first = f", and the first has {width}" if width else ""
            raise InputError(f"row {at} has {len(row)} cells{first}")


def _path(path: os.PathLike[Any]) -> Path:
    name = os.fsdecode(path)
    os.stat(name)
    return Path(name)


def _content(source: Any, name: str) -> tuple[str, bytes]:  # noqa: ANN401
    if hasattr(source, "read"):
        own, content = getattr(source, "name", None), source.read()
        name = own if isinstance(own, str) else name
        return name, _encoded(content) if isinstance(content, str) else bytes(content)
    if isinstance(source, bytes | bytearray | memoryview):
        return name, bytes(source)
    if hasattr(source, "ndim"):
        import numpy as np

        text = np.full((len(source), 2 * source.shape[1]), ord(" "), np.uint8)
        text[:, ::2], text[:, -1] = source.astype(np.uint8) + ord("0"), ord("\n")
        return name, text.tobytes()
    if source == "":
        return name, b""
    if isinstance(source, str | Mapping):
        source = [source]
    if not isinstance(source, list):
        raise TypeError(f"text, a path, a spec or a grid is needed, not {type(source).__name__}")
    return name, _encoded(_text(source))


def _encoded(text: str) -> bytes:
    """A lone surrogate is then reported with its place, as bytes that are not UTF-8 are."""
    return text.encode(errors="surrogatepass")


def _text(items: list[Any]) -> str:
    if all(isinstance(it, str | None) for it in items) and (any(items) or not items):
        lines = [str(it).removesuffix("\n") for it in items]
        _refuse_name(items[0] if items else None)
        return ("\n\n" if any("\n" in it for it in lines) else "\n").join(lines) + "\n"
    if all(isinstance(it, Mapping) for it in items):
        return "".join(_json(_amounts.in_spec(it)) + "\n" for it in items)
    rows = [_cells(it) for it in items]
    # A row on each line, so that an error's line says which.
    joiner = ",\n" if isinstance(rows[0], list) else ","
    return f"[{joiner.join(map(_json, rows))}]\n"


def _cells(value: object) -> object:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple):
        return [it if type(it) is int else _cells(it) for it in value]
    if value is None:
        # A sudoku takes this for a blank, and a maze refuses it.
        return "?"
    if isinstance(value, float) and not math.isfinite(value):
        raise InputError(f"a cell is {value}", hint="a sudoku's blank is 0")
    return int(value) if isinstance(value, bool | float) and value == int(value) else value


def _json(value: object) -> str:
    def plain(it: object) -> object:
        if isinstance(it, os.PathLike):
            return os.fsdecode(it)
        if isinstance(it, Decimal):
            return format(it, "f")
        if hasattr(it, "tolist"):
            return it.tolist()
        if isinstance(it, Mapping | range):
            return dict(it) if isinstance(it, Mapping) else list(it)
        raise TypeError(f"{type(it).__name__} cannot stand in a spec or a grid")

    return json.dumps(value, default=plain, ensure_ascii=False, separators=(",", ":"))


def _refuse_name(text: str | None) -> None:
    """Text is never opened as a file, and what seems to name one is not judged as text either."""
    if not text or "\n" in text or len(text) > _LONGEST_NAME or not re.search(r"[^\W\d]", text):
        return
    stem, dot, extension = text.rpartition(".")
    # A sudoku with a comment may end so too.
    has_extension = dot and extension.lower() in _EXTENSIONS and not re.search(r"[\d.]{16}", stem)
    if has_extension or _PATH.fullmatch(text) or os.path.exists(text):
        raise InputError(
            f"{text!r} is taken as text, but looks like the name of a file",
            hint=f"for the file give pathlib.Path({text!r}); for the text, end it with a newline",
        )

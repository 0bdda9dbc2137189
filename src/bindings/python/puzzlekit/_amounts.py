"""Tables of amounts, written so that a sum finds the matches that the user sees in them."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Mapping
from decimal import Context, Decimal
from typing import Any

#: A float with no more digits than this was typed, and is exact.
_TYPED_DIGITS = 13
#: Any other float was computed, and counts to the decimals that pandas shows.
_SHOWN_DECIMALS = 6
#: The digits of a float that are sure to be right.
_SURE = Context(prec=15)


def is_float(value: object) -> bool:
    kind = getattr(getattr(value, "dtype", None), "kind", None)
    return isinstance(value, float) or (kind == "f" and getattr(value, "ndim", None) == 0)


def shown(value: Any) -> str:  # noqa: ANN401
    """A float as the user sees it: `1234.56 - 1200` is 34.56, and not 34.559999999999945."""
    if not math.isfinite(value):
        return str(value)
    # NumPy's `str` of a float32 has the fewest digits that tell it from other float32s.
    number = Decimal(str(value))
    if len(number.as_tuple().digits) > _TYPED_DIGITS:
        number = Decimal(repr(round(float(value), _SHOWN_DECIMALS)))
    return format(number.normalize(_SURE) + 0, "f")


def in_spec(spec: Mapping[str, Any]) -> Mapping[str, Any]:
    """A spec in which the floats of a sum are as the user sees them."""

    def plain(value: object) -> object:
        if is_float(value):
            return shown(value)
        if isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1:
            return [plain(it) for it in _values(value)]
        return value

    amounts = ("numbers", "target", "tolerance")
    return {key: plain(it) if key in amounts else it for key, it in spec.items()}


def is_asked_for(options: Mapping[str, object]) -> bool:
    return options.get("target") is not None or options.get("kind") == "subset-sum"


def as_csv(source: Any, options: dict[str, object]) -> bytes | None:  # noqa: ANN401
    """The text of a table or a column, if that is what this is. The options are made to fit it."""
    source = source.to_pandas() if hasattr(source, "to_pandas") else source
    if hasattr(source, "iloc"):
        columns = _columns(source, options)
    elif isinstance(source, list | tuple) or getattr(source, "ndim", 0) == 1:
        values = _values(source)
        if not any(isinstance(it, int | Decimal) or is_float(it) for it in values):
            return None
        columns = [("row label", list(range(len(values)))), ("amount", values)]
    else:
        return None
    point = "," if options.get("decimal") in (",", "comma") else "."
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(name for name, _ in columns)
    writer.writerows(zip(*(_cells(values, point) for _, values in columns), strict=True))
    options["from_"] = options.get("from_") or "csv"
    return text.getvalue().encode(errors="surrogatepass")


def _columns(table: Any, options: dict[str, object]) -> list[tuple[str, list[Any]]]:  # noqa: ANN401
    """The name and the values of each column. The index comes first if it labels the rows."""
    if table.ndim == 1:
        table = table.to_frame(table.name if isinstance(table.name, str) else "amount")
    keys = list(table.columns)
    # A header of numbers would be read as a row of amounts.
    names = [it if isinstance(it, str) else f"column {it}" for it in keys]
    for option in ("column", "label"):
        key = options.get(option)
        if key is not None and key in keys:
            options[option] = names[keys.index(key)]
        elif isinstance(key, int) and 1 <= key <= len(keys):
            options[option] = names[key - 1]
    columns = [(name, _values(table.iloc[:, at])) for at, name in enumerate(names)]
    index = table.index
    labels = [" ".join(map(str, it)) for it in index] if index.nlevels > 1 else _values(index)
    # An index that only numbers the rows is a worse label than any column but the amounts.
    are_row_numbers = index.name is None and index.dtype.kind in "iu"
    if are_row_numbers and len(keys) > 1:
        return columns
    name = index.name if isinstance(index.name, str) and index.name not in names else "row label"
    if index.dtype.kind == "M":
        labels = list(index.astype(str))
    return [(name, labels), *columns]


def _values(column: Any) -> list[Any]:  # noqa: ANN401
    """Its values, with `None` for a missing one. A float32 stays one, to keep its own digits."""
    if isinstance(column, list | tuple):
        return list(column)
    dtype = getattr(column.dtype, "numpy_dtype", column.dtype)
    if hasattr(column, "isna"):
        if getattr(dtype, "kind", None) != "f":
            return list(column.to_numpy(object, na_value=None))
        column = column.to_numpy(dtype, na_value=math.nan)
    return list(column) if dtype.kind == "f" else list(column.tolist())


def _cells(values: list[Any], point: str) -> list[str]:
    def number(value: object) -> str | None:
        if is_float(value):
            return shown(value).replace("nan", "")
        return format(value, "f") if isinstance(value, Decimal) else None

    numbers = [number(it) for it in values]
    # In a column of nothing but such numbers as 1.125, the point might separate thousands.
    is_unclear = {len(it.partition(".")[2]) for it in numbers if it and "." in it} == {3}
    return [
        ("" if value is None else str(value))
        if text is None
        else (text + "0" * (is_unclear and "." in text)).replace(".", point)
        for value, text in zip(values, numbers, strict=True)
    ]

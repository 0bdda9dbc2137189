"""Exceptions and warnings, each with its place and its hint."""

from __future__ import annotations

import inspect
import warnings
from typing import Any

from . import _native


class _Diagnostic(Exception):
    def __init__(
        self,
        message: str,
        *,
        cause: str = "invalid",
        hint: str | None = None,
        path: str | None = None,
        line: int | None = None,
        column: int | None = None,
        excerpt: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.cause = cause
        self.hint = hint
        self.path = path
        self.line = line
        self.column = column
        self.excerpt = excerpt

    def __str__(self) -> str:
        place = ":".join(str(it) for it in (self.path, self.line, self.column) if it is not None)
        lines = [f"{place}: {self.message}" if place else self.message]
        lines += [f"  | {self.excerpt}"] if self.excerpt else []
        lines += [f"  hint: {self.hint}"] if self.hint else []
        return "\n".join(map(printable, lines))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message,), self.__dict__


class Error(_Diagnostic):
    """What went wrong (`message`, `cause`), where (`path`, `line`, `column`), and a `hint`.

    A run that writes goes on past a bad puzzle. Its first error is raised at the end, with the
    later ones as `others`, and as `output` what would have been returned.
    """

    others: tuple[Error, ...] = ()
    output: str | bytes | None = None


class InputError(Error, ValueError):
    """A puzzle or an option is at fault, or is past a limit."""


class FileError(Error, OSError):
    """A read or a write failed."""


class TimeLimitError(Error, TimeoutError):
    """The `timeout` ran out, so nothing is known."""


class PuzzleWarning(_Diagnostic, UserWarning):
    """Something may have been meant otherwise. It has the attributes of an `Error`."""


class LossWarning(PuzzleWarning):
    """The format that is written cannot hold something that was read."""


def printable(text: str) -> str:
    """A file's text, with nothing in it that a terminal would obey."""
    return "".join(it if it.isprintable() else repr(it)[1:-1] for it in text)


def _facts(it: _native.Notice | Error) -> dict[str, Any]:
    keys = ("message", "cause", "hint", "path", "line", "column", "excerpt")
    return {key: getattr(it, key) for key in keys}


def error_of(notice: _native.Notice) -> Error:
    return error_with(**_facts(notice))


def error_with(message: str, cause: str, **facts: Any) -> Error:  # noqa: ANN401
    sorts: dict[str, type[Error]] = {"io": FileError, "timeout": TimeLimitError}
    return sorts.get(cause, InputError)(message, cause=cause, **facts)


def warn(about: _native.Notice | Error) -> None:
    """Warns at the caller's line, however deep in the package this is."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__name__", "").startswith("puzzlekit."):
        frame, level = frame.f_back, level + 1
    sort = LossWarning if about.cause == "lost" else PuzzleWarning
    warnings.warn(sort(**_facts(about)), stacklevel=level)

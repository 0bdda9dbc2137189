"""`verify` and `diff`, and their reports."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NoReturn, TypeAlias, TypeVar

from . import _inputs, _native, _options
from ._bulk import Solved
from ._errors import Error, InputError, error_with, printable
from ._inputs import ALSO_FOR_ANSWERS, Said, Source
from ._options import OnError
from ._running import check_on_error, events, job_of, settle

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._native import _Input

Verdict: TypeAlias = Literal["pass", "fail", "error"]

#: Trouble with another file than the answer's begins with its place.
_ELSEWHERE = re.compile(r"([^`]+?):(\d+):(\d+): (.*)")


@dataclass(frozen=True)
class Finding:
    """The verdict on one answer or pair, and the reason. It is true if it is a pass."""

    verdict: Verdict
    message: str
    hint: str | None
    source: str
    line: int
    #: The title of its puzzle.
    name: str | None
    #: The cells at fault, as `(row, col)` from 0.
    cells: list[tuple[int, int]]
    #: What the answer says that could not be checked.
    unchecked: list[str]
    #: The id by which the answer was joined to its puzzle.
    id: str | None = None
    #: The `cause` of the error that it stands for, if its verdict is `error`.
    _cause: str = field(default="invalid", repr=False)

    def __bool__(self) -> bool:
        return self.verdict == "pass"

    @classmethod
    def _of(cls, found: _native.Finding) -> Finding:
        return cls(**{key: getattr(found, key.lstrip("_")) for key in cls.__annotations__})

    def _as_error(self) -> Error:
        message, place = self.message, {"path": self.source, "line": self.line}
        if it := _ELSEWHERE.fullmatch(message):
            message, place = it[4], {"path": it[1], "line": int(it[2]), "column": int(it[3])}
        return error_with(message, self._cause, hint=self.hint, **place)


@dataclass(frozen=True, repr=False)
class _Verdicts:
    #: How many passed.
    passed: int
    #: Every verdict but the passes about which there is nothing to say.
    findings: list[Finding]
    #: What the command prints, in the style of `report`.
    text: str
    #: Whether the command would end with the status 0, which `min_right` and `baseline` change.
    _has_succeeded: bool

    @property
    def faults(self) -> list[Finding]:
        """The findings that are no pass."""
        return [it for it in self.findings if not it]

    @property
    def verdict(self) -> Verdict:
        """The verdict on the whole. `error` means that there was trouble, so nothing is known."""
        if any(it.verdict == "error" for it in self.findings):
            return "error"
        return "pass" if self._has_succeeded else "fail"

    def _passes(self) -> bool:
        for finding in (it for it in self.findings if it.verdict == "error"):
            raise finding._as_error()
        return self.verdict == "pass"

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        faults = self.faults
        first = "".join(f": {it.source}:{it.line}: {it.message}" for it in faults[:1])
        totals = f"{self.passed} of {self.passed + len(faults)} passed"
        return printable(f"<{type(self).__name__} {self.verdict}, {totals}{first}>")


class Report(_Verdicts):
    """What `verify` found. It is true if every answer is right, and raises if that is unknown."""

    def __bool__(self) -> bool:
        return self._passes()


class Diff(_Verdicts):
    """What `diff` found. Ask `same`: it has no truth value, which could be read either way."""

    @property
    def same(self) -> bool:
        """Whether nothing differs. It raises if that is unknown."""
        return self._passes()

    def __bool__(self) -> NoReturn:
        raise TypeError("a diff has no truth value: use `diff(old, new).same`")


V = TypeVar("V", bound=_Verdicts)


def verify(
    puzzles: Source,
    /,
    *answers: Said,
    on_error: OnError = "raise",
    **options: Unpack[_options.Verify],
) -> Report:
    """Judges any solver's answers by the rules. Every right answer passes, not only ours.

    Each argument after the first answers all the puzzles. If there is none, the puzzles are a table
    that has the answers in its `answer_column`. With `on_error="warn"`, what cannot be judged is a
    finding in the report.
    """
    _options.check("verify", options, _options.Verify.__annotations__)
    reading = {key: it for key, it in options.items() if key not in ALSO_FOR_ANSWERS}
    inputs = _inputs.puzzles(puzzles, reading)
    if len(inputs) > 1:
        raise InputError("`verify` takes one file or folder of puzzles")
    if not answers and not _options.is_given(options.get("answer_column")):
        raise TypeError("verify() needs the answers, or an `answer_column` that holds them")
    names = [f"answer {it + 1}" for it in range(len(answers))] if len(answers) > 1 else ["answer"]
    given = [it.solutions if isinstance(it, Solved) else it for it in answers]
    inputs += map(_inputs.said, given, names)
    return _judged(Report, "verify", inputs, {**options, **reading}, on_error)


def diff(
    old: Said, new: Said, /, *, on_error: OnError = "raise", **options: Unpack[_options.Diff]
) -> Diff:
    """Compares puzzles or answers by content, whatever their formats."""
    _options.check("diff", options, _options.Diff.__annotations__)
    reading = {key: it for key, it in options.items() if key not in (*ALSO_FOR_ANSWERS, "kind")}
    inputs = [_inputs.said(old, "old", reading), _inputs.said(new, "new", reading)]
    return _judged(Diff, "diff", inputs, options, on_error)


def _judged(
    sort: type[V],
    command: str,
    inputs: Sequence[_Input],
    options: Mapping[str, object],
    on_error: OnError,
) -> V:
    check_on_error(on_error)
    passed, findings, pieces, has_succeeded = 0, [], [], False
    with closing(events(job_of([command], inputs, options).run())) as each:
        for event in each:
            if isinstance(event, bytes):
                pieces.append(event)
            elif isinstance(event, bool):
                has_succeeded = event
            elif isinstance(event, int):
                passed += event
            elif isinstance(event, Error):
                raise event
            elif isinstance(event, _native.Finding):
                finding = Finding._of(event)
                if finding.verdict == "error":
                    settle(finding._as_error(), on_error)
                findings.append(finding)
                passed += bool(finding)
    if not passed and not findings:
        raise InputError("there was nothing to judge", cause="no-puzzle")
    return sort(passed, findings, b"".join(pieces).decode(), has_succeeded)

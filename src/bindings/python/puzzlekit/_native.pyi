from collections.abc import Sequence
from os import PathLike
from typing import Literal, TypeAlias, final

from typing_extensions import Self

__all__ = [
    "VERSION",
    "Entry",
    "Finding",
    "Job",
    "Judge",
    "Nines",
    "Notice",
    "Stream",
    "command",
    "formats",
    "parse",
]

_Pair: TypeAlias = tuple[int, int]
_Row: TypeAlias = tuple[int | str, ...]
_Status: TypeAlias = Literal["solved", "multiple", "unsolvable", "clash", "timeout", "error"]
_Event: TypeAlias = bytes | int | Entry | Finding | Nines | Notice | _Row
_Input: TypeAlias = tuple[str, bytes] | tuple[str, list[Entry]] | PathLike[str]
_Stated: TypeAlias = str | bytes | tuple[bytes] | Entry
_Outcome: TypeAlias = bool | Notice

VERSION: str

def command(words: Sequence[str]) -> int: ...
def formats() -> list[tuple[str, bool, list[str]]]: ...
def parse(words: Sequence[str], sources: Sequence[_Input]) -> Job | Notice: ...

@final
class Job:
    @property
    def writes_bytes(self) -> bool: ...
    def judge(self) -> Judge: ...
    def run(self) -> Stream: ...
    def entries(self) -> Stream: ...
    def solutions(self, entry: Entry) -> Stream: ...
    def solve_cells(self, cells: bytes) -> Stream: ...
    def solve_symbols(self, symbols: bytes) -> Stream: ...
    def solve_lines(self, lines: list[object]) -> Stream: ...

@final
class Judge:
    def one(self, puzzle: _Stated, answer: str | bytes | None) -> _Outcome: ...
    def each(
        self, puzzles: Sequence[_Stated], answers: Sequence[str | bytes | None]
    ) -> list[_Outcome]: ...

@final
class Stream:
    process: int
    def __iter__(self) -> Self: ...
    def __next__(self) -> list[_Event]: ...
    def close(self) -> None: ...

@final
class Nines:
    def cells(self) -> bytes: ...
    def lines(self) -> list[str | None]: ...
    def codes(self) -> bytes: ...

@final
class Notice:
    severity: Literal["warning", "trouble", "fatal"]
    cause: str
    message: str
    hint: str | None
    path: str | None
    line: int | None
    column: int | None
    excerpt: str | None

@final
class Finding:
    verdict: Literal["pass", "fail", "error"]
    cause: str
    message: str
    hint: str | None
    source: str
    line: int
    name: str | None
    id: str | None
    cells: list[_Pair]
    unchecked: list[str]

@final
class Entry:
    source: str
    kind: str
    line: int
    details: list[tuple[str, str]]
    lists_several: bool
    must_be_unique: bool
    def __new__(cls, source: str, saved: bytes) -> Self: ...
    def __reduce__(self) -> tuple[type[Self], tuple[str, bytes]]: ...
    def cells(self) -> tuple[int, bytes] | None: ...
    def endpoints(self) -> tuple[_Pair, list[_Pair]] | None: ...
    def outcome(self) -> tuple[_Status, str | None, str | None] | None: ...
    def first_solution(self) -> _Row | None: ...
    def path(self) -> list[_Pair] | None: ...
    def length(self) -> tuple[int, float | None] | None: ...

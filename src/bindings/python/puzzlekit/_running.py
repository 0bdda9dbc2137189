"""Running a job: its events, its warnings and its errors."""

from __future__ import annotations

import os
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from . import _native, _options
from ._errors import Error, InputError, error_of, warn

if TYPE_CHECKING:
    from ._native import _Event, _Input


def job_of(
    command: Sequence[str], inputs: Sequence[_Input], options: Mapping[str, object]
) -> _native.Job:
    job = _native.parse([*command, *_options.words(options)], inputs)
    if isinstance(job, _native.Notice):
        raise InputError(
            _options.reworded(job.message),
            hint=job.hint and _options.reworded(job.hint),
            cause=job.cause,
        )
    return job


def events(stream: _native.Stream, *, warns: bool = True) -> Generator[_Event | Error, None, None]:
    """The events of a stream, with an `Error` for each bad puzzle. Closing it cancels the work."""
    with closing(stream):
        for some in stream:
            for event in some:
                if not isinstance(event, _native.Notice):
                    yield event
                    _refuse_fork(stream)
                elif event.severity == "warning":
                    if warns:
                        warn(event)
                elif event.severity == "trouble":
                    yield error_of(event)
                    _refuse_fork(stream)
                else:
                    raise error_of(event)


def _refuse_fork(stream: _native.Stream) -> None:
    """A child process has no copy of the thread that does the work, and would wait for ever."""
    if stream.process != os.getpid():
        raise RuntimeError(
            "this iterator was started before a fork, and cannot go on in the child process; "
            "start it in the child, or make a list of it before the fork"
        )


def written(job: _native.Job, *, warns: bool = True) -> str | bytes:
    """What the command prints."""
    pieces: list[bytes] = []
    errors: list[Error] = []
    with closing(events(job.run(), warns=warns)) as each:
        for event in each:
            if isinstance(event, bytes):
                pieces.append(event)
            elif isinstance(event, Error):
                errors.append(event)
    output = b"".join(pieces) if job.writes_bytes else b"".join(pieces).decode()
    if errors:
        errors[0].others, errors[0].output = tuple(errors[1:]), output
        raise errors[0]
    return output


def settle(error: Error, on_error: _options.OnError) -> None:
    """Raises an error, unless it is a bad puzzle's and the caller wants to go on."""
    if on_error != "warn" or error.path is None:
        raise error
    warn(error)


def check_on_error(on_error: object) -> None:
    if on_error not in ("raise", "warn"):
        raise InputError(f"`on_error` is 'raise' or 'warn', not {on_error!r}")

"""Ctrl-C, other threads, and the command that the package installs."""

import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from conftest import ENDLESS, NATIVE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it sends Unix signals")

SCRIPT = Path(sysconfig.get_path("scripts")) / "puzzlekit"
PATIENCE = 60


def heed_interrupts() -> None:
    """A shell has its background jobs, and so perhaps these tests, ignore them."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize(
    "call",
    [
        f"solve({ENDLESS}, count=True)",
        f"solve({ENDLESS}, count=True, output='count.txt')",
        f"verify({ENDLESS}, 5, count=True)",
        f"is_right({ENDLESS}, 5, count=True)",
        f"verify_each([{ENDLESS}] * 200, [5] * 200, count=True)",
        "solve('.' * 81, count=True)",
        "solve({'kind': 'permutations', 'n': 30}, output=os.devnull, to='text')",
        "all(solve('.' * 81, all=True).solutions)",
        "generate('sudoku', size=16, number=10**9, output='made.txt')",
        "solve_sudokus(numpy.broadcast_to(numpy.uint8(0), (20_000_000, 81)), jobs=1)",
    ],
)
def test_ctrl_c_ends_the_work_and_leaves_no_file(call: str, tmp_path: Path) -> None:
    # The timer's thread can send the signal only if the call has released the GIL.
    script = f"""
import os, signal, threading, time, numpy
from puzzlekit import *
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {call}
except KeyboardInterrupt:
    pass
else:
    raise AssertionError("it ended by itself")
while True:
    used = time.process_time()
    time.sleep(0.2)
    if time.process_time() - used < 0.01:
        break
"""
    line = [sys.executable, "-c", script]
    subprocess.run(line, cwd=tmp_path, timeout=PATIENCE, check=True, preexec_fn=heed_interrupts)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "call",
    [
        "solve({'kind': 'permutations', 'n': 30}).solutions",
        "generate('maze', size=5, number=10**9)",
        "solve_each(['4......1...32...'] * 2000)",
    ],
)
def test_an_iterator_raises_after_a_fork_and_goes_on_in_the_parent(call: str) -> None:
    script = f"""
import os
from puzzlekit import *
results = {call}
next(results)
if os.fork() == 0:
    try:
        next(results)
    except RuntimeError as error:
        del results
        os._exit(0 if "fork" in str(error) and solve("." * 16) else 1)
    os._exit(1)
assert os.wait()[1] == 0
for _ in range(1000):
    next(results)
"""
    subprocess.run([sys.executable, "-c", script], timeout=PATIENCE, check=True)


def test_the_release_workflow_can_try_the_wheel() -> None:
    workflow = Path(".github/workflows/release.yml").read_text()
    _, *steps = workflow.split("pip install ")[1].split("- uses")[0].splitlines()
    path = f"{SCRIPT.parent}{os.pathsep}{os.environ['PATH']}"
    assert "import puzzlekit" in "".join(steps)
    subprocess.run(["bash", "-ec", "\n".join(steps)], env={**os.environ, "PATH": path}, check=True)


@pytest.mark.parametrize(
    "words",
    [
        ["solve", "puzzles"],
        ["solve", "puzzles/queens/four.toml"],
        ["solve", b"missing-\xff.txt"],
        ["convert", "puzzles/maze/textbook.txt", "--to", "png"],
        ["solve", "--nonsense"],
        ["--help"],
        ["--version"],
        [],
    ],
    ids=str,
)
def test_the_installed_command_is_the_native_one(words: list[str]) -> None:
    ours, native = (subprocess.run([it, *words], capture_output=True) for it in (SCRIPT, NATIVE))
    assert (ours.returncode, ours.stdout) == (native.returncode, native.stdout)
    assert ours.stderr == native.stderr


@pytest.mark.parametrize("ending", ["interrupt", "closed pipe"])
def test_the_installed_command_ends_as_the_native_one(ending: str) -> None:
    def end(program: Path) -> tuple[int, bytes]:
        line = [program, "solve", "-e", 'kind="permutations", n=30']
        pipe = subprocess.PIPE
        with subprocess.Popen(line, stdout=pipe, stderr=pipe, preexec_fn=heed_interrupts) as child:
            assert child.stdout.readline().startswith(b"1 2 3")
            if ending == "interrupt":
                child.send_signal(signal.SIGINT)
            else:
                child.stdout.close()
            return child.wait(PATIENCE), child.stderr.read()

    assert end(SCRIPT) == end(NATIVE)

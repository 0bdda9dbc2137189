"""Python gives the bytes that the command gives, and takes the options that it takes."""

import json
import re
from collections.abc import Callable
from pathlib import Path

import pytest
from conftest import ROOT, Command

import puzzlekit
from puzzlekit import _native, _options

pytestmark = pytest.mark.filterwarnings("ignore::puzzlekit.PuzzleWarning")

SAMPLES = sorted(
    it.relative_to(ROOT)
    for it in (ROOT / "puzzles").rglob("*")
    if it.is_file() and it.suffix != ".expected"
)
each_sample = pytest.mark.parametrize("sample", SAMPLES, ids=str)


def outcome(call: Callable[..., object], *given: object, **options: object) -> tuple[bytes, bool]:
    """What a call writes, and whether it has trouble."""
    try:
        output, has_trouble = call(*given, **options), False
    except puzzlekit.Error as error:
        output, has_trouble = error.output, True
    assert isinstance(output, str | bytes)
    return output.encode() if isinstance(output, str) else output, has_trouble


@each_sample
@pytest.mark.parametrize("name", ["solve", "convert", "rate"])
def test_a_sample_is_written_alike(command: Command, name: str, sample: Path) -> None:
    for to in ["text", "json", "toml", "svg", "png", "pdf", "csv"]:
        ran = command(name, sample, "--to", to)
        assert outcome(getattr(puzzlekit, name), sample, to=to) == (ran.stdout, ran.returncode == 2)


@each_sample
def test_answers_hold_what_the_command_prints(command: Command, sample: Path) -> None:
    printed = command("solve", sample, "--to", "json").stdout.decode()
    answers = list(puzzlekit.solve_each(sample))
    assert puzzlekit.convert(answers, "json") == printed
    for answer, result in zip(answers, map(json.loads, printed.splitlines()), strict=True):
        solutions = [it if isinstance(it, str) else list(it) for it in answer.solutions]
        listed = result.get("solutions", [])
        assert solutions == [it["labels"] if isinstance(it, dict) else it for it in listed]
        assert (answer.status, answer.moves) == (result["status"], result.get("moves"))
        assert [list(it) for it in answer.path or []] == result.get("path", [])
        count = None if answer.count is None else f"{answer.count}{'+' * answer.count_is_capped}"
        assert count == result.get("count")
    if len(answers) == 1:
        assert str(answers[0]) == command("solve", sample).stdout.decode()
        for to in ["toml", "svg"]:
            ran = command("solve", sample, "--to", to)
            assert outcome(puzzlekit.convert, answers[0], to) == (ran.stdout, ran.returncode == 2)


@each_sample
def test_a_puzzle_that_has_been_read_is_its_file(command: Command, sample: Path) -> None:
    puzzles = list(puzzlekit.read(sample))
    for name, to in [("solve", "text"), ("solve", "json"), ("convert", "toml")]:
        ran = command(name, sample, "--to", to)
        written = outcome(getattr(puzzlekit, name), puzzles, to=to)
        assert written == (ran.stdout, ran.returncode == 2)


@each_sample
def test_bytes_are_as_standard_input(command: Command, sample: Path) -> None:
    ran = command("solve", "--to", "json", stdin=sample.read_bytes())
    written = outcome(puzzlekit.solve, sample.read_bytes(), to="json")
    assert written == (ran.stdout, ran.returncode == 2)


@pytest.mark.parametrize("style", ["text", "json", "junit", "markdown", "csv"])
def test_reports_are_written_alike(command: Command, style: str) -> None:
    files = Path("puzzles/sudoku/lines.txt"), Path("puzzles/sudoku/three.sdm")
    for name in ["verify", "diff"]:
        report = getattr(puzzlekit, name)(*files, report=style)
        assert report.text.encode() == command(name, *files, "--report", style).stdout
        assert report.verdict == "fail"


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("maze --size 21x31", {"size": (21, 31)}),
        ("maze --size 15 --loops 0.2", {"size": 15, "loops": 0.2}),
        ("sudoku", {}),
        ("sudoku --size 6 --symmetry rotate180", {"size": 6, "symmetry": "rotate180"}),
        ("sudoku --rating 2..4", {"rating": (2, 4)}),
        ("sudoku --size 6 --killer", {"size": 6, "killer": True}),
        ("sudoku --rules diagonal,anti-king", {"rules": ["diagonal", "anti-king"]}),
    ],
)
def test_a_seed_makes_the_same(command: Command, words: str, options: dict[str, object]) -> None:
    kind = words.split()[0]
    for to in ["toml", "pdf"]:
        printed = command("generate", *words.split(), "--seed", 7, "-n", 3, "--to", to).stdout
        assert printed
        made = outcome(puzzlekit.generate, kind, seed=7, number=3, to=to, **options)
        assert made == (printed, False)
    # A generated book has its seed on each page, so only the spec is the same once converted.
    puzzles = puzzlekit.generate(kind, seed=7, number=3, **options)
    spec = command("generate", *words.split(), "--seed", 7, "-n", 3, "--to", "toml").stdout
    assert outcome(puzzlekit.convert, puzzles, "toml") == (spec, False)


@pytest.mark.parametrize(
    ("commands", "keywords"),
    [
        (["solve"], [*_options.SolveTo.__annotations__, *_options.DESTINATION]),
        (["convert"], [*_options.Convert.__annotations__, *_options.DESTINATION]),
        (["rate"], [*_options.RateTo.__annotations__, *_options.DESTINATION]),
        (["verify"], [*_options.Verify.__annotations__]),
        (["diff"], [*_options.Diff.__annotations__]),
        (
            ["generate maze", "generate sudoku"],
            [*_options.MakeTo.__annotations__, *_options.DESTINATION, "number"],
        ),
    ],
)
def test_keywords_are_the_options(
    command: Command, commands: list[str], keywords: list[str]
) -> None:
    helps = b"".join(command(*it.split(), "--help").stdout for it in commands).decode()
    flags = set(re.findall(r"^  (?:-\w, |    )--([a-z-]+)", helps, re.MULTILINE)) - {"help", "spec"}
    known = {it.rstrip("_").replace("_", "-") for it in keywords}
    assert flags - known == set()
    for hidden in known - flags:
        assert b"unexpected argument" not in command(*commands[0].split(), f"--{hidden}").stderr


def test_the_formats_that_give_bytes_are_typed_so() -> None:
    binary = {name for name, is_binary, _ in _native.formats() if is_binary} - {"jpeg", "xlsx"}
    assert binary == set(puzzlekit._commands.Binary.__args__)


def test_the_versions_agree(command: Command) -> None:
    assert command("-V").stdout.decode().split() == ["puzzlekit", puzzlekit.__version__]

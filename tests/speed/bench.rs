//! The benchmark: `cargo bench`, or `cargo bench -- maze` for the lines whose name holds a word.
//!
//! Each side runs as a whole process, reading and writing included, on inputs that are made here.
//! A figure is the median of five runs.

mod growth;
mod inputs;
mod options;
mod peers;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use inputs::{Inputs, VARIANTS};

const RUNS: usize = 5;

fn puzzlekit(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlekit"));
    command.args(arguments).stderr(Stdio::null());
    command
}

fn solve(arguments: &[&str]) -> Command {
    puzzlekit(&[&["solve", "-j", "1"], arguments].concat())
}

/// A peer is this program again, so that it too pays for a process.
fn peer(arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg("--peer").args(arguments);
    command
}

fn seconds(mut command: Command) -> f64 {
    let mut times = [0.0; RUNS].map(|_| {
        let started = Instant::now();
        assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?}");
        started.elapsed().as_secs_f64()
    });
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}

/// The seconds of one run that succeeds, and its peak of resident memory where the system tells it
/// as Linux does.
fn measured(mut command: Command) -> Option<(f64, Option<u64>)> {
    let started = Instant::now();
    let (mut child, mut kibibytes) = (command.stdout(Stdio::null()).spawn().unwrap(), None);
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        kibibytes =
            line.and_then(|line| line.split_whitespace().next()?.parse::<u64>().ok()).or(kibibytes);
        std::thread::sleep(Duration::from_millis(1));
    }
    child.wait().unwrap().success().then(|| (started.elapsed().as_secs_f64(), kibibytes))
}

fn peak(command: Command) -> String {
    let kibibytes = measured(command).unwrap().1;
    kibibytes.map_or("not measured".into(), |size| format!("{} MiB", size / 1024))
}

fn took(command: Command) -> String {
    format!("{:.3} s", seconds(command))
}

fn rate(command: Command, puzzles: usize) -> String {
    format!("{:.0} a second", puzzles as f64 / seconds(command))
}

fn ratio(slow: Command, fast: Command) -> String {
    let (slow, fast) = (seconds(slow), seconds(fast));
    format!("{fast:.3} s against {slow:.3} s: {:.1}×", slow / fast)
}

/// Routes of one length may differ, so mazes agree when they have as many `2`s.
fn race(mut ours: Command, mut theirs: Command) -> String {
    let [a, b] = [&mut ours, &mut theirs].map(|command| command.output().unwrap().stdout);
    let twos = |text: &[u8]| text.iter().filter(|&&byte| byte == b'2').count();
    let is_maze = theirs.get_args().any(|argument| argument == "pathfinding");
    assert!(a == b || (is_maze && twos(&a) == twos(&b)), "the outputs differ");
    ratio(theirs, ours)
}

/// Each line ends with a cost, which the peer has only to within a millionth.
fn costs_race(mut ours: Command, mut theirs: Command) -> String {
    let [a, b] = [&mut ours, &mut theirs].map(|command| {
        let text = String::from_utf8(command.output().unwrap().stdout).unwrap();
        let cost =
            |line: &str| line.trim_end_matches(['"', '}']).rsplit('"').next()?.parse::<f64>().ok();
        text.lines().map(|line| cost(line).unwrap()).collect::<Vec<_>>()
    });
    assert!(
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-6),
        "the costs differ"
    );
    ratio(theirs, ours)
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, rest @ ..] = &arguments[..]
        && flag == "--peer"
    {
        return peers::run(rest).unwrap();
    }
    let made = &Inputs::new();
    let shortest = |path: &str| race(solve(&[path, "--shortest"]), peer(&["pathfinding", path]));
    let list = |kind: &str, n: &str, k: &str| {
        race(solve(&["-e", &format!("kind='{kind}', n={n}, k={k}")]), peer(&[kind, n, k]))
    };
    let matching = |[path, target]: [String; 2], asked: &[&str]| {
        let sum = [&path, "--kind", "subset-sum", "--target", &target];
        took(solve(&[&sum, asked].concat()))
    };
    let scoring = || {
        let [puzzles, answers] = made.run_to_score(1_000_000);
        puzzlekit(&["verify", "-j", "1", &puzzles, &answers, "--id", "id"])
    };
    let lines: [(&str, &dyn Fn() -> String); 37] = [
        ("sudoku, easy", &|| rate(solve(&[&made.easy(500_000)]), 500_000)),
        ("sudoku, minimal", &|| rate(solve(&[&made.minimal(500_000)]), 500_000)),
        ("sudoku, 16×16", &|| rate(solve(&[&made.large(20)]), 20)),
        ("sudoku, diagonal", &|| rate(solve(&[&made.variant("--rules=diagonal")]), VARIANTS)),
        ("sudoku, jigsaw", &|| rate(solve(&[&made.variant("--jigsaw")]), VARIANTS)),
        ("sudoku, killer", &|| rate(solve(&[&made.variant("--killer")]), VARIANTS)),
        ("sudoku, rating", &|| {
            rate(puzzlekit(&["rate", "-j", "1", &made.minimal(20_000)]), 20_000)
        }),
        ("sudoku, canonical forms", &|| {
            rate(puzzlekit(&["convert", "--canonical", "-j", "1", &made.minimal(500_000)]), 500_000)
        }),
        ("sudoku, canonical full grids", &|| {
            rate(puzzlekit(&["convert", "--canonical", "-j", "1", &made.full()]), 20_000)
        }),
        ("sudoku, two threads against one", &|| {
            let path = &made.minimal(500_000);
            ratio(solve(&[path]), puzzlekit(&["solve", "-j", "2", path]))
        }),
        ("sudoku, memory for five million", &|| peak(puzzlekit(&["solve", &made.easy(5_000_000)]))),
        ("sudoku, diff against solving", &|| {
            let path = &made.easy(500_000);
            ratio(solve(&[path]), puzzlekit(&["diff", path, path]))
        }),
        ("scoring a million, against solving", &|| {
            ratio(scoring(), solve(&[&made.easy(1_000_000)]))
        }),
        ("scoring a million, memory", &|| peak(scoring())),
        ("sudoku, generating", &|| {
            rate(puzzlekit(&["generate", "sudoku", "-n", "5000", "-j", "1", "--seed", "1"]), 5000)
        }),
        ("sudoku, counting one grid", &|| {
            rate(solve(&[&made.sparse_sudoku(), "--count"]), 153_300)
        }),
        ("sudoku, listing one grid", &|| rate(solve(&[&made.sparse_sudoku(), "--all"]), 153_300)),
        ("sudoku, testing for spare clues", &|| {
            rate(puzzlekit(&["filter", "--minimal", "-j", "1", &made.minimal(20_000)]), 20_000)
        }),
        ("maze, perfect, against pathfinding", &|| shortest(&made.maze("3001x3001", "0"))),
        ("maze, with loops, against pathfinding", &|| shortest(&made.maze("3001x3001", "0.5"))),
        ("maze, memory for 10,003²", &|| peak(solve(&[&made.corridor(10_003)]))),
        ("route, scenarios, against pathfinding", &|| {
            let path = &made.scenarios();
            costs_race(solve(&[path]), peer(&["scenarios", path]))
        }),
        ("route, costs, against pathfinding", &|| {
            let path = &made.costs();
            costs_race(solve(&[path, "--costs", "--to", "json"]), peer(&["costs", path]))
        }),
        ("route, costs with diagonal moves", &|| {
            took(solve(&[&made.costs(), "--costs", "--moves", "8"]))
        }),
        ("invoices, closest among round amounts", &|| {
            matching(made.round_invoices(), &["--closest", "--limit", "1"])
        }),
        ("invoices, all fives among 200", &|| {
            matching(made.invoices(200, 1_000_000, 40), &["--max-items", "5"])
        }),
        ("invoices, first match among 5,000", &|| {
            matching(made.invoices(5000, 1_000_000, 100), &["--limit", "1"])
        }),
        ("invoices, fewest among 5,000", &|| {
            matching(made.invoices(5000, 1_000_000, 1000), &["--fewest", "--limit", "1"])
        }),
        ("queens, count 15, against bitmasks", &|| {
            race(solve(&["-e", "kind='queens', n=15", "--count"]), peer(&["queens", "15"]))
        }),
        ("queens, count 15, fundamental", &|| {
            took(solve(&["-e", "kind='queens', n=15, fundamental=true", "--count"]))
        }),
        ("queens, count 15, one placed", &|| {
            took(solve(&["-e", "kind='queens', n=15, placed=[[0, 3]]", "--count"]))
        }),
        ("queens, place ten million", &|| {
            took(solve(&["-e", "kind='queens', n=10000000, any=true"]))
        }),
        ("list, 10!, against itertools", &|| list("permutations", "10", "10")),
        ("list, 30 choose 8, against itertools", &|| list("combinations", "30", "8")),
        ("sum, list among forty amounts", &|| took(solve(&["-e", &inputs::amounts()]))),
        ("sum, count among forty amounts", &|| took(solve(&["-e", &inputs::amounts(), "--count"]))),
        ("options, the slow ones", &|| options::slow_runs(made)),
    ];
    let words: Vec<_> = arguments.iter().filter(|word| !word.starts_with('-')).collect();
    print!("{}", String::from_utf8_lossy(&puzzlekit(&["--version"]).output().unwrap().stdout));
    let show = |name: &str, measure: &dyn Fn() -> String| {
        if words.iter().all(|word| name.contains(*word)) {
            println!("{name:40} {}", measure());
        }
    };
    for (name, measure) in lines {
        show(name, measure);
    }
    for (dimension, size, files) in growth::DIMENSIONS {
        show(&format!("growth in {dimension}"), &|| growth::ratios(size, files));
    }
}

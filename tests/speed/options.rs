//! Each option of each search on a small, ordinary input. It lists the runs that take over a second.

use std::process::Stdio;
use std::time::{Duration, Instant};

use crate::inputs::Inputs;
use crate::puzzlekit;

const SLOW: Duration = Duration::from_secs(1);
const GIVEN_UP: Duration = Duration::from_secs(5);

/// What can be asked of a search whose list of solutions is too long to wait for, and of any other.
const SOME: &[&str] = &["--limit 1", "--limit 100", "--count", "--count-max 1000"];
const ALL: &[&str] = &["--limit 1", "--all", "--count", "--count-max 1000"];

const TERMS: &[&str] = &[
    "",
    "--closest",
    "--tolerance 0.02",
    "--tolerance 2",
    "--max-items 4",
    "--max-items 12",
    "--fewest",
    "--closest --max-items 4",
    "--closest --max-items 12",
    "--closest --fewest",
    "--fewest --tolerance 2",
];

const SPECS: &[(&str, &[&str])] = &[
    ("kind='queens',n=12", ALL),
    ("kind='queens',n=16", SOME),
    ("kind='queens',n=16,fundamental=true", SOME),
    ("kind='queens',n=16,placed=[[7,3]]", SOME),
    ("kind='queens',n=16,placed=[[15,3],[14,0]],fundamental=true", SOME),
    ("kind='queens',n=24,placed=[[20,3]]", &["--limit 1", "--count-max 100"]),
    ("kind='queens',n=30", &["--limit 1", "--count-max 100"]),
    ("kind='queens',n=100000,any=true", &[""]),
    ("kind='permutations',n=9", ALL),
    ("kind='permutations',n=30,k=12", SOME),
    ("kind='permutations',n=7,k=7,repeat=true", ALL),
    ("kind='permutations',items=[1,1,1,2,2,2,3,3,3,4,4,4],distinct=true", ALL),
    ("kind='combinations',n=24,k=8", ALL),
    ("kind='combinations',n=100,k=50", SOME),
    ("kind='combinations',n=12,k=12,repeat=true", ALL),
    ("kind='combination-sum',numbers=[1,2,5,10,20,50,100,200],target=200", ALL),
    ("kind='combination-sum',numbers=[0.05,0.1,0.2,0.5,1,2,5,10],target=1000", SOME),
    ("kind='hanoi',disks=20", ALL),
];

/// Every line that takes one part from each list.
fn product(lists: &[&[&str]]) -> Vec<String> {
    lists.iter().fold(vec![String::new()], |lines, parts| {
        let longer =
            |line: &String| Vec::from_iter(parts.iter().map(|part| format!("{line} {part}")));
        lines.iter().flat_map(longer).collect()
    })
}

/// The runs, whose files are named as they are in the folder of the inputs.
fn runs(made: &Inputs) -> Vec<String> {
    let name = |path: String| path.rsplit(['/', '\\']).next().unwrap().to_owned();
    let mut runs = Vec::new();
    for (spec, asked) in SPECS {
        runs.extend(product(&[&["solve -e"], &[spec], asked]));
    }

    let ledgers =
        [made.invoices(40, 500_000, 3), made.invoices(100, 100_000, 10), made.round_invoices()];
    for [path, target] in ledgers {
        let sum = format!("solve {} --kind subset-sum --target {target}", name(path));
        runs.extend(product(&[&[&sum], TERMS, SOME]));
    }

    let (few, sparse) = (&name(made.few_sudokus()), &name(made.sparse_sudoku()));
    runs.extend(product(&[&["solve"], &[few, sparse], ALL]));
    runs.extend(product(&[&["rate", "explain", "convert --canonical"], &[few]]));
    let tests = ["--unique", "--minimal", "--distinct", "--level hard", "--rating 7.."];
    runs.extend(product(&[&["filter"], &[few], &tests]));

    let generate = "generate sudoku --seed 1";
    let sizes = ["--size 4", "--size 6", "--size 9", "--size 12", "--size 16"];
    runs.extend(product(&[
        &[generate],
        &sizes,
        &["", "--symmetry rotate180", "--jigsaw", "--killer"],
    ]));
    let rules =
        ["diagonal", "windoku", "disjoint", "anti-knight", "anti-king", "non-consecutive", "latin"];
    runs.extend(product(&[&[generate], &["", "--jigsaw", "--killer"], &["--rules"], &rules]));
    runs.extend(product(&[&[generate], &["--level"], &["easy", "medium", "hard", "diabolical"]]));

    let ways = ["", "--shortest", "--order best", "--moves 8"];
    runs.extend(product(&[&["solve"], &[&name(made.maze("501x501", "0.5"))], &ways]));
    runs.extend(product(&[&["solve --costs"], &[&name(made.costs())], &["", "--moves 8"]]));
    runs
}

/// What is wrong with a run, unless it gives a verdict within a second.
fn complaint(run: &str, made: &Inputs) -> Option<String> {
    let mut command = puzzlekit(&run.split_whitespace().collect::<Vec<_>>());
    let started = Instant::now();
    let mut child = command.current_dir(made.folder()).stdout(Stdio::null()).spawn().unwrap();
    while started.elapsed() < GIVEN_UP {
        match child.try_wait().unwrap().map(|status| status.code()) {
            None => std::thread::sleep(Duration::from_millis(1)),
            Some(Some(0 | 1)) if started.elapsed() <= SLOW => return None,
            Some(Some(0 | 1)) => return Some(format!("{:.1} s", started.elapsed().as_secs_f64())),
            Some(_) => {
                return Some(format!("refused after {:.1} s", started.elapsed().as_secs_f64()));
            }
        }
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    Some(format!("over {} s", GIVEN_UP.as_secs()))
}

pub fn slow_runs(made: &Inputs) -> String {
    let runs = runs(made);
    let listed = |run: &String| Some(format!("\n  {:20}{run}", complaint(run, made)?));
    let slow: Vec<_> = runs.iter().filter_map(listed).collect();
    format!("{} of {} runs are slow or refused{}", slow.len(), runs.len(), slow.concat())
}

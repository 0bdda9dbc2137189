//! Scoring a run against a data set.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use super::in_every_format;
use crate::scratch::{CLASSIC, SOLVED, Scratch, pipe, run};

const ROWS: usize = 30;

#[derive(Clone, Copy, Debug)]
enum Fate {
    Kept,
    Dropped,
    Swapped,
    CutShort,
    Emptied,
}

impl Fate {
    fn answer(self, right: &str) -> Option<String> {
        match self {
            Self::Kept => Some(right.into()),
            Self::Dropped => None,
            Self::Swapped => Some([&right[1..2], &right[..1], &right[2..]].concat()),
            Self::CutShort => Some(right[..60].into()),
            Self::Emptied => Some(String::new()),
        }
    }

    fn outcome(self) -> &'static str {
        match self {
            Self::Kept => "right",
            Self::Dropped => "missing",
            Self::Swapped | Self::CutShort | Self::Emptied => "wrong",
        }
    }
}

/// The rows in each format that a table can have. They have the columns `question` and `answer`.
fn tables(rows: &[Vec<String>]) -> (Scratch, Vec<String>) {
    let rows =
        Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(String::as_str))));
    let (scratch, names) = in_every_format(&Vec::from_iter(rows.iter().map(Vec::as_slice)));
    scratch.run("convert t.csv --answer-column answer -o t.parquet").says(0, &[]);
    let paths =
        names.iter().chain(&["t.parquet"]).map(|name| scratch.path(name).display().to_string());
    let paths = paths.collect();
    (scratch, paths)
}

fn row(cells: [&str; 4]) -> Vec<String> {
    cells.map(String::from).into()
}

proptest! {
    #![proptest_config(Config {
        cases: 6,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    })]

    #[test]
    fn shuffled_dropped_and_spoiled_rows_give_the_known_score(
        fates in vec(select(&[Fate::Kept, Fate::Kept, Fate::Kept, Fate::Dropped, Fate::Swapped, Fate::CutShort, Fate::Emptied][..]), ROWS),
        order in Just(Vec::from_iter(0..ROWS)).prop_shuffle(),
        turn in 0..6_usize,
    ) {
        let puzzles = run(&format!("generate sudoku -n {ROWS} --seed 5")).clean();
        let solutions = pipe(&puzzles, "solve").clean();
        let [puzzles, solutions] = [&puzzles, &solutions].map(|text| Vec::from_iter(text.lines()));
        let mut set = vec![row(["id", "question", "answer", "half"])];
        set.extend((0..ROWS).map(|at| row([&format!("p{at}"), puzzles[at], solutions[at], ["even", "odd"][at % 2]])));
        let mut answers = vec![row(["id", "question", "answer", "prediction"])];
        answers.extend(order.iter().filter_map(|&at| {
            Some(row([&format!("p{at}"), puzzles[at], solutions[at], &fates[at].answer(solutions[at])?]))
        }));
        let ((scratch, sets), (_kept, runs)) = (tables(&set), tables(&answers));
        let wanted = Vec::from_iter((0..ROWS).map(|at| format!("p{at} {}", fates[at].outcome())));
        let right = |step| fates.iter().step_by(step).filter(|it| matches!(it, Fate::Kept)).count();
        for (set, run) in sets.iter().cycle().skip(turn).zip(&runs) {
            let scored = scratch.run(&format!("verify '{set}' '{run}' --id id --answer-column prediction --by half -o report.json"));
            let scored = scored.says(1, &[&format!("({}/{ROWS})", right(1))]);
            let even = scored.out.lines().find(|line| line.starts_with("  even")).unwrap();
            prop_assert!(even.contains(&format!(" {}/{} ", right(2), ROWS / 2)), "{}", even);
            let outcome = |line: &str| {
                let verdict: Value = line.parse().unwrap();
                ["id", "outcome"].map(|key| verdict[key].as_str().unwrap()).join(" ")
            };
            prop_assert_eq!(&Vec::from_iter(scratch.read("report.json").lines().map(outcome)), &wanted, "{} {}", set, run);
        }
    }
}

fn with_run(rows: &[(&str, &str)]) -> Scratch {
    let object =
        |(id, text): &(&str, &str)| format!("{{\"id\": {id:?}, \"response\": {text:?}}}\n");
    let set = format!("id,question\na,{CLASSIC}\nb,{CLASSIC}\n");
    Scratch::new(&[("set.csv", &set), ("run.jsonl", &String::from_iter(rows.iter().map(object)))])
}

#[test]
fn an_id_that_is_repeated_or_unknown_is_trouble_whatever_the_score() {
    for (id, cause) in [("a", "is repeated from line 1"), ("z", "no puzzle has the id `z`")] {
        let scratch = with_run(&[("a", SOLVED), ("b", SOLVED), (id, SOLVED)]);
        scratch
            .run("verify set.csv run.jsonl --id id --min-right 1%")
            .says(2, &["run.jsonl:3", cause]);
    }
}

#[test]
fn a_draft_never_earns_a_pass() {
    let wrong = SOLVED.replacen("53", "35", 1);
    for (extract, open, close) in
        [("last", "", ""), ("fence", "```text\n", "\n```"), ("tag:final", "<final>", "</final>")]
    {
        let response = |draft: &str, last: &str| {
            format!("Let me try.\n{open}{draft}{close}\nNo, rather:\n{open}{last}{close}\nDone.")
        };
        let cut_short = format!("{open}{SOLVED}{close}\nNo, rather:\n{open}{}", &SOLVED[..70]);
        for bad in [response(SOLVED, &wrong), cut_short] {
            let scratch = with_run(&[("a", &response(&wrong, SOLVED)), ("b", &bad)]);
            let run = scratch.run(&format!("verify set.csv run.jsonl --id id --extract {extract}"));
            run.says(1, &["run.jsonl:2", "1 right, 1 wrong"]);
        }
    }
}

#[test]
fn a_baseline_fails_only_what_broke() {
    let scratch = with_run(&[("a", SOLVED), ("b", "")]);
    scratch.run("verify set.csv run.jsonl --id id -o old.json").says(1, &["1 right, 1 wrong"]);
    let again = "verify set.csv run.jsonl --id id --baseline old.json";
    scratch.run(again).says(0, &["0 answers broke, 0 fixed"]);
    scratch.write("run.jsonl", with_run(&[("b", SOLVED)]).read("run.jsonl"));
    scratch.run(again).says(1, &["broke: id a", "fixed: id b"]);
}

#[test]
fn the_least_score_is_compared_exactly() {
    let scratch = with_run(&[("a", SOLVED)]);
    scratch.run("verify set.csv run.jsonl --id id --min-right 50%").says(0, &["50.0%"]);
    scratch.run("verify set.csv run.jsonl --id id --min-right 50.01%").says(1, &["below"]);
}

#[test]
fn many_numbers_are_split_into_ranges() {
    let rows = (0..100).map(|n| format!("{CLASSIC},{n},{}\n", if n < 15 { "" } else { SOLVED }));
    let scratch =
        Scratch::new(&[("t.csv", &format!("question,rating,guess\n{}", String::from_iter(rows)))]);
    let run = scratch.run("verify t.csv --answer-column guess --by rating");
    run.says(1, &["0..9     0/10    0.0%", "10..19   5/10   50.0%", "90..99  10/10  100.0%"]);
}

#[test]
fn answers_in_another_order_ask_for_an_id() {
    let other = CLASSIC.replacen("53..", "534.", 1);
    let scratch = Scratch::new(&[
        ("set.csv", &format!("id,question\n1,{CLASSIC}\n2,{other}\n")),
        ("run.csv", &format!("id,question,answer\n2,{other},{SOLVED}\n1,{CLASSIC},{SOLVED}\n")),
    ]);
    scratch.run("verify set.csv run.csv").says(2, &["--id"]);
    scratch.run("verify set.csv run.csv --id id").says(0, &["2 right"]);
}

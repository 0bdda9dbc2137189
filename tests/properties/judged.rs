//! Whole runs of `verify` and `diff`: our own output reads back and every change to it is noticed,
//! and another program's answers get the same verdicts however they are printed.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use puzzlekit::batch::{self, Batch, Input, Judged};
use puzzlekit::{Entry, Format, SolveOptions, Verdict};
use serde_json::json;

use crate::puzzles::{self, of_spec, written};
use crate::seeded;

/// Items that a reader of prose could take for a time, a heading, a count or a verdict.
const WORDS: &[&str] = &[
    "3h",
    "15s",
    "7 ms",
    "Elapsed",
    "Result:",
    "Done.",
    "None",
    "unsolvable",
    "no path",
    "Found",
    "solutions",
    "92",
    "0.25",
    "#",
    "*",
    "--",
    "[]",
    "Q",
    "无解",
    "real",
    "Step",
    "x,y",
    "`a`",
];
const REMARKS: &[&str] = &[
    "Solving...",
    "Time taken: 0.004 seconds",
    "==========",
    "Unsolvable puzzles: 0",
    "Here is the answer:",
    "耗时: 3 毫秒",
];

fn job(texts: &[(&str, &str)]) -> Batch {
    let input = |(name, text): &(&str, &str)| Input::Bytes {
        name: (*name).into(),
        bytes: text.as_bytes().into(),
    };
    let mut job = Batch::default();
    (job.inputs, job.threads) = (texts.iter().map(input).collect(), 1);
    job
}

fn specs(entries: &[Entry]) -> String {
    entries.iter().map(|entry| written(entry, Format::Json)).collect()
}

fn solved(specs: &str, to: Format) -> String {
    let (mut job, mut printed) = (job(&[("p.jsonl", specs)]), Vec::new());
    job.to = to;
    batch::run(&job, &mut printed, &mut |_| ());
    String::from_utf8(printed).unwrap()
}

/// For each verdict, whether it is a pass.
fn verified(specs: &str, answers: &str) -> Vec<bool> {
    let (job, mut passes) = (job(&[("p.jsonl", specs), ("answers", answers)]), Vec::new());
    batch::verify(&job, &mut |it: Judged| passes.push(it.finding.verdict == Verdict::Pass))
        .unwrap();
    passes
}

fn are_same(old: &str, new: &str) -> bool {
    let (job, mut are_same) = (job(&[("old", old), ("new", new)]), true);
    let mut take = |it: Judged| are_same &= it.finding.verdict == Verdict::Pass;
    batch::diff(&job, false, &mut take).unwrap();
    are_same
}

fn list_of(kind: &str, items: &[&str], k: usize) -> Entry {
    of_spec(json!({"kind": kind, "items": items, "k": k.min(items.len())}))
}

fn wordy_lists() -> impl Strategy<Value = Entry> {
    let items = subsequence(WORDS, 2..5).prop_shuffle();
    (select(&["permutations", "combinations"][..]), items, 1..4_usize)
        .prop_map(|(kind, items, k)| list_of(kind, &items, k))
}

fn mixed() -> impl Strategy<Value = Vec<Entry>> {
    let grids = prop_oneof![puzzles::sudokus(&[4, 6, 9], 0.6), puzzles::block_mazes()];
    vec(prop_oneof![2 => wordy_lists(), 1 => grids], 1..5)
}

/// A solved 9×9 in one of the ways in which programs print it.
fn printed(digits: &str, style: usize) -> String {
    let rows = |open: &str, between: &str, close: &str| {
        let row = |at: usize| Vec::from_iter(digits[9 * at..][..9].matches(|_| true)).join(between);
        Vec::from_iter((0..9).map(|at| format!("{open}{}{close}", row(at))))
    };
    match style {
        0 => digits.into(),
        1 => format!("The solution is `{digits}`."),
        2 => format!("<answer>{digits}</answer>"),
        3 => rows("", " ", " ").join("\n"),
        4 => rows("[", ", ", "]").join("\n"),
        5 => format!("[{}]", rows("[", " ", "]").join("\n ")),
        _ => format!("```\n{}\n```", rows("", "", "").join("\n")),
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fate {
    Right,
    Wrong,
    Missing,
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn our_own_output_reads_back(entries in mixed()) {
        let specs = specs(&entries);
        let (text, json) = (solved(&specs, Format::Text), solved(&specs, Format::Json));
        for answers in [&text, &json] {
            prop_assert_eq!(verified(&specs, answers), vec![true; entries.len()], "{}", answers);
        }
        prop_assert!(are_same(&text, &text) && are_same(&json, &text) && are_same(&text, &json), "{}", text);
    }

    #[test]
    fn a_changed_or_added_item_is_noticed(
        mut entries in mixed(),
        words in subsequence(WORDS, 4).prop_shuffle(),
        k in 1..3_usize,
        is_added: bool,
        place: Index,
    ) {
        let at = place.index(entries.len());
        entries[at] = list_of("combinations", &words[..3], k);
        let old = specs(&entries);
        entries[at] = list_of("combinations", &words[usize::from(!is_added)..], k);
        let new = solved(&specs(&entries), Format::Text);
        // Beside its puzzle, a lone `Result:` is as likely to be another program's heading.
        let may_be_remark = is_added && !words[3].chars().all(char::is_alphabetic);
        prop_assert!(may_be_remark || verified(&old, &new).contains(&false), "{}", new);
        for format in [Format::Text, Format::Json] {
            prop_assert!(!are_same(&solved(&old, format), &new), "{}: {}", format, new);
        }
    }

    #[test]
    fn a_lost_line_is_noticed(entries in mixed(), line: Index) {
        let specs = specs(&entries);
        let text = solved(&specs, Format::Text);
        let mut lines: Vec<_> = text.lines().collect();
        let lost = lines.remove(line.index(lines.len()));
        prop_assume!(!lost.is_empty() && !lost.starts_with("# "));
        let shorter = lines.join("\n") + "\n";
        prop_assert!(verified(&specs, &shorter).contains(&false), "{}", shorter);
        prop_assert!(!are_same(&text, &shorter), "{}", shorter);
    }

    #[test]
    fn each_printed_answer_gets_its_own_verdict(
        runs in vec(
            (
                puzzles::sudokus(&[9], 0.6),
                select(&[Fate::Right, Fate::Right, Fate::Right, Fate::Wrong, Fate::Missing][..]),
                prop::option::of(select(REMARKS)),
            ),
            1..6,
        ),
        style in 0..7_usize,
    ) {
        let mut output = String::new();
        for (entry, fate, remark) in &runs {
            let mut entry = entry.clone();
            entry.solve(&SolveOptions::default()).unwrap();
            let mut digits = written(&entry, Format::Line).trim().to_owned();
            if *fate == Fate::Wrong {
                digits = format!("{}{}", &digits[..80], &digits[79..80]);
            }
            output.extend(remark.map(|remark| format!("{remark}\n")));
            output.extend((*fate != Fate::Missing).then(|| printed(&digits, style) + "\n\n"));
        }
        let (entries, wanted): (Vec<_>, Vec<_>) =
            runs.into_iter().map(|(entry, fate, _)| (entry, fate == Fate::Right)).unzip();
        prop_assert_eq!(verified(&specs(&entries), &output), wanted, "{}", output);
    }
}

//! Our own answer is right, and a single corruption of it is wrong unless it is another right one.

use proptest::prelude::*;
use proptest::sample::Index;
use puzzlekit::{Entry, Format, Kind, SolveOptions, Verdict};

use crate::puzzles::{self, written};
use crate::seeded;

fn verdict(puzzle: &Entry, answer: &str, options: &SolveOptions) -> Verdict {
    puzzlekit::verify(puzzle, answer.as_bytes(), options).verdict
}

/// The lines of our answer, which passes as text and as JSON.
fn our_answer(puzzle: &Entry, options: &SolveOptions) -> Vec<String> {
    let mut solved = puzzle.clone();
    solved.solve(options).unwrap();
    for format in [Format::Text, Format::Json] {
        let text = written(&solved, format);
        let finding = puzzlekit::verify(puzzle, text.as_bytes(), options);
        assert_eq!(finding.verdict, Verdict::Pass, "{}\n{text}", finding.message);
    }
    written(&solved, Format::Text)
        .lines()
        .filter(|line| !line.starts_with("# "))
        .map(String::from)
        .collect()
}

/// The answer with one line dropped, doubled, or cut short by a value.
fn with_line_damaged(lines: &[String], at: usize) -> Vec<String> {
    let cut = lines[at].rsplit_once(' ').map(|(start, _)| vec![start]);
    let changes = [Some(vec![]), Some(vec![&*lines[at]; 2]), cut].into_iter().flatten();
    let others = |range: std::ops::Range<usize>| lines[range].iter().map(String::as_str).collect();
    changes
        .map(|change| [others(0..at), change, others(at + 1..lines.len())].concat().join("\n"))
        .collect()
}

fn with_value_changed(
    lines: &[String],
    at: usize,
    place: Index,
    change: impl Fn(&str) -> String,
) -> String {
    let mut words: Vec<_> = lines[at].split(' ').map(String::from).collect();
    let word = place.get_mut(&mut words);
    *word = change(word);
    [&lines[..at], &[words.join(" ")], &lines[at + 1..]].concat().join("\n")
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn of_a_sudoku(puzzle in puzzles::sudokus(&[4, 6, 9], 0.5), line: Index, place: Index) {
        let options = SolveOptions::default();
        let lines = our_answer(&puzzle, &options);
        let at = line.index(lines.len());
        let next = |value: &str| (value.parse::<usize>().unwrap() % lines.len() + 1).to_string();
        for wrong in with_line_damaged(&lines, at).into_iter().chain([with_value_changed(&lines, at, place, next)]) {
            prop_assert_eq!(verdict(&puzzle, &wrong, &options), Verdict::Fail, "{}", wrong);
        }
    }

    /// Dead ends are not judged, and no cell can join or leave a shortest route.
    #[test]
    fn of_a_maze(puzzle in puzzles::block_mazes(), line: Index, place: Index, digit in 0..3) {
        let mut options = SolveOptions::default();
        our_answer(&puzzle, &options);
        options.shortest = true;
        let lines = our_answer(&puzzle, &options);
        let at = line.index(lines.len());
        let other = |old: &str| match (old, digit) {
            ("0" | "3", 0) | ("2", 2) => "1".to_owned(),
            ("1", 1) => "0".to_owned(),
            _ => digit.to_string(),
        };
        for wrong in with_line_damaged(&lines, at).into_iter().chain([with_value_changed(&lines, at, place, other)]) {
            prop_assert_eq!(verdict(&puzzle, &wrong, &options), Verdict::Fail, "{}", wrong);
        }
    }

    #[test]
    fn of_a_list(puzzle in puzzles::lists(), line: Index, place: Index) {
        let options = SolveOptions::default();
        let mut lines = our_answer(&puzzle, &options);
        if lines.is_empty() {
            prop_assert_eq!(verdict(&puzzle, "no solution", &options), Verdict::Pass);
            return Ok(());
        }
        let at = line.index(lines.len());
        let changed = with_value_changed(&lines, at, place, |_| "99".to_owned());
        for wrong in with_line_damaged(&lines, at).into_iter().chain([changed, "no solution".into()]) {
            prop_assert_eq!(verdict(&puzzle, &wrong, &options), Verdict::Fail, "{}", wrong);
        }
        lines.reverse();
        let order_matters = puzzle.puzzle().kind() == Kind::Hanoi && lines.len() > 1;
        let wanted = if order_matters { Verdict::Fail } else { Verdict::Pass };
        prop_assert_eq!(verdict(&puzzle, &lines.join("\n"), &options), wanted);
    }

    #[test]
    fn of_a_count(puzzle in prop_oneof![puzzles::lists(), puzzles::sudokus(&[4], 0.2)]) {
        let mut options = SolveOptions::default();
        options.count = true;
        let count: u64 = our_answer(&puzzle, &options)[0].parse().unwrap();
        for wrong in [(count + 1).to_string(), format!("{count}+"), String::new()] {
            prop_assert_eq!(verdict(&puzzle, &wrong, &options), Verdict::Fail, "{}", wrong);
        }
    }
}

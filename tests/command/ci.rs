//! `check`, `diff` and `verify`, and their reports.

#[cfg(unix)]
mod recipes;

use itertools::Itertools;

use crate::scratch::{CLASSIC, MAZE, MAZE_SOLVED, SOLVED, Scratch};

fn swapped() -> String {
    format!("35{}", &SOLVED[2..])
}

#[test]
fn every_report_has_a_snapshot() {
    let scratch = Scratch::new(&[
        ("d/a,b%&c.txt", MAZE),
        ("d/a,b%&c.txt.expected", &MAZE_SOLVED.replace('3', "0")),
        ("d/bad.txt", "#?#\n###"),
        ("d/fine.csv", &format!("puzzle,solution\n{CLASSIC},{SOLVED}")),
        ("d/gone.txt.expected", ""),
        ("d/new.txt", CLASSIC),
        ("d/q.toml", "kind = \"queens\"\nname = \"::x\\n&\"\nn = 6\n[expect]\ncount = 5"),
    ]);
    for style in ["text", "json", "junit", "github", "markdown", "csv"] {
        insta::assert_snapshot!(
            style,
            scratch.run(&format!("check d --report {style}")).says(2, &[]).out
        );
    }
}

#[test]
fn bless_saves_what_is_missing_or_stale_and_nothing_else() {
    let crlf = MAZE_SOLVED.replace('\n', "\r\n");
    let scratch = Scratch::new(&[
        ("d/fresh.txt", MAZE),
        ("d/fresh.txt.expected", &crlf),
        ("d/stale.txt", CLASSIC),
        ("d/stale.txt.expected", &swapped()),
        ("d/bad.txt", &format!("{CLASSIC}\n53\n")),
        ("d/slow.toml", "kind = \"queens\"\nn = 30\ncount = true"),
    ]);
    scratch
        .run("check d --bless --timeout 0.2")
        .says(2, &["saved d/stale.txt.expected", "time limit"]);
    assert_eq!(scratch.read("d/stale.txt.expected"), format!("{SOLVED}\n"));
    assert_eq!(scratch.read("d/fresh.txt.expected"), crlf);
    assert_eq!(
        scratch.list("d"),
        "bad.txt fresh.txt fresh.txt.expected slow.toml stale.txt stale.txt.expected"
    );
}

#[test]
fn a_saved_file_that_is_too_short_or_too_long_fails() {
    let scratch = Scratch::new(&[("s.txt", &format!("{CLASSIC}\n{CLASSIC}\n"))]);
    for (answers, status) in [(0, 1), (1, 1), (2, 0), (3, 1)] {
        scratch.write("s.txt.expected", format!("{SOLVED}\n").repeat(answers));
        scratch.run("check s.txt.expected").says(status, &[]);
    }
}

#[test]
fn the_answers_of_a_mixed_file_keep_their_places() {
    let specs = [
        r#"{"kind": "queens", "n": 3}"#,
        r#"{"kind": "maze", "grid": ["00", "10"]}"#,
        r#"{"kind": "maze", "grid": ["00", "00", "10"]}"#,
        r#"{"kind": "queens", "n": 2}"#,
        r#"{"kind": "sudoku", "grid": "1234\n3412\n2.4.\n4.2.", "all": true}"#,
        r#"{"kind": "sudoku", "grid": "123434122.4.4.2.", "count": true}"#,
        r#"{"kind": "permutations", "n": 2}"#,
        r#"{"kind": "queens", "n": 3}"#,
    ];
    let scratch = Scratch::new(&[("all.json", &specs.join("\n"))]);
    scratch.run("check all.json --bless").says(0, &["saved"]);
    scratch.run("check all.json").says(0, &["8 passed"]);
    scratch.run("verify all.json all.json.expected").says(0, &["8 right"]);
    scratch.write(
        "all.json.expected",
        scratch.read("all.json.expected").replace("1 2\n2 1\n", "1 2\n"),
    );
    scratch.run("check all.json").says(1, &["fail"]);
}

#[test]
fn diff_draws_what_changed() {
    let wide = |wall: usize| {
        let row = |row: usize| {
            (0..60).map(|col| if row * 60 + col == wall { '1' } else { '0' }).collect::<String>()
        };
        (0..40).map(row).collect::<Vec<_>>().join("\n")
    };
    let scratch = Scratch::new(&[
        ("old/wide.txt", &wide(1240)),
        ("new/wide.txt", &wide(1301)),
        ("old/s.sdm", SOLVED),
        ("new/s.txt", &swapped()),
        ("old/only.txt", MAZE),
    ]);
    insta::assert_snapshot!(scratch.run("diff old new").says(1, &[]).out);
}

#[test]
fn a_thousand_differences_fit_on_a_few_screens() {
    let lines = |line: &str| format!("{line}\n").repeat(1000);
    let scratch = Scratch::new(&[("a", &lines(SOLVED)), ("b", &lines(&swapped()))]);
    assert!(
        scratch.run("diff a b").says(1, &["980 more", "1000 different"]).out.lines().count() < 100
    );
    assert_eq!(scratch.run("diff a b --report json").out.lines().count(), 1000);
}

#[test]
fn lists_differ_by_order_only_when_it_counts() {
    let scratch = Scratch::new(&[
        ("a", "1 7\n2 6\n2 6\n"),
        ("b", "[2, 6]\n[1, 7.0]\n[2, 6]\n"),
        ("c", "2 6\n1 7\n"),
    ]);
    scratch.run("diff a b --kind subset-sum").says(1, &["another order"]);
    scratch.run("diff a b --kind subset-sum --unordered").says(0, &[]);
    scratch.run("diff a c --kind subset-sum --unordered").says(1, &["1 line removed (`2 6`)"]);
}

#[test]
fn what_cannot_be_read_is_compared_line_by_line() {
    let scratch = Scratch::new(&[("a", "#?#\n###"), ("b", "#!#\n###"), ("empty", "")]);
    for (pair, status) in [("a a", 0), ("a b", 1), ("a missing", 2), ("empty empty", 2)] {
        scratch.run(&format!("diff {pair}")).says(status, &[]);
    }
}

#[test]
fn verify_says_why_each_answer_is_wrong() {
    let cases = [
        (
            MAZE,
            "Maze:\n11111\n10001\n10101\n11111\n=====\nFound a path!\n11111\n12221\n10121\n11111\n",
        ),
        (MAZE, "11111\n12221\n12121\n11111\n"),
        (MAZE, "11111\n12001\n12221\n11111\n"),
        (MAZE, "No path exists\n"),
        (MAZE, r#"{"path": [[1, 1], [1, 2], [2, 3]]}"#),
        (CLASSIC, &format!("Input: {CLASSIC}\nOutput: {SOLVED}\nTime: 3 ms\n")),
        (CLASSIC, &SOLVED.replacen('4', "6", 1)),
        (CLASSIC, CLASSIC),
        (CLASSIC, &format!("{SOLVED}\n{SOLVED}\n")),
        ("kind = \"queens\"\nn = 4", "Solution 1:\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n"),
        ("kind = \"queens\"\nn = 4", "1 3 0 2\n2 0 1 3\n"),
        ("kind = \"hanoi\"\ndisks = 2", "Move disk 1 from A to C\nMove disk 2 from A to C\n"),
        ("kind = \"subset-sum\"\nnumbers = [1, 2, 3]\ntarget = 3", "(2, 1)\n(3,)\nTotal: 3\n"),
    ];
    let reports = cases.map(|(puzzle, answer)| {
        Scratch::new(&[("p", puzzle), ("a", answer)]).run("verify p a").out
    });
    insta::assert_snapshot!(reports.join("\n"));
}

#[test]
fn one_puzzle_more_or_fewer_is_one_difference() {
    let made = |what: &str| crate::scratch::run(&format!("generate {what} --seed 3")).clean();
    let cut = |text: String, at: &str| {
        Vec::from_iter(text.trim_end().split(at).map(|it| format!("{it}{at}")))
    };
    let specs = [
        r#"{"kind": "queens", "n": 5}"#,
        r#"{"kind": "maze", "grid": ["00", "10"]}"#,
        r#"{"kind": "queens", "n": 3}"#,
        r#"{"kind": "sudoku", "grid": "4000\n0001\n0003\n2000"}"#,
        r#"{"kind": "hanoi", "disks": 2}"#,
        r#"{"kind": "queens", "n": 6, "count": true}"#,
    ];
    for puzzles in [
        cut(made("sudoku -n 6"), "\n"),
        cut(made("sudoku -n 6 --size 6 --to grid"), "\n\n"),
        cut(made("maze -n 6 --size 11x11"), "\n\n"),
        cut(specs.join("\n"), "\n"),
    ] {
        // The answer to three queens is a blank line, which is only layout.
        for gone in (0..puzzles.len()).filter(|&gone| puzzles[gone].trim() != specs[2]) {
            let fewer = [&puzzles[..gone], &puzzles[gone + 1..]].concat().concat();
            for [old, new] in [[&puzzles.concat(), &fewer], [&fewer, &puzzles.concat()]] {
                let scratch = Scratch::new(&[("old", old), ("p", old), ("new", new)]);
                scratch.run("check p --bless").says(0, &[]);
                scratch.write("p", new);
                scratch.run("diff old new").says(1, &["5 the same, 1 different"]);
                // The saved answer to a puzzle that is gone may stand in the place of the blank line.
                let is_before_blank = puzzles.get(gone + 1).is_some_and(|it| it.trim() == specs[2]);
                let totals = if is_before_blank { " 1 failed" } else { "5 passed, 1 failed" };
                scratch.run("check p").says(1, &[totals]);
                scratch.run("solve new -o new.json");
                if !old.starts_with('{') {
                    scratch.run("diff p.expected new.json").says(1, &["5 the same, 1 different"]);
                }
            }
        }
    }
}

#[test]
fn long_files_are_aligned_after_each_edit() {
    let renamed = |digits: Vec<char>| {
        let symbols =
            CLASSIC.chars().map(|it| it.to_digit(10).map_or(it, |n| digits[n as usize - 1]));
        symbols.chain(['\n']).collect::<String>()
    };
    let lines: String = ('1'..='9').permutations(9).skip(1).take(10_000).map(renamed).collect();
    let edited = lines.lines().enumerate().map(|(number, line)| match number % 3000 {
        10 => String::new(),
        20 => format!("{CLASSIC}\n"),
        2000 => format!("{line}\n{CLASSIC}\n"),
        _ => format!("{line}\n"),
    });
    let scratch = Scratch::new(&[("old", &lines), ("p", &lines)]);
    scratch.run("check p --bless").says(0, &[]);
    scratch.write("p", edited.collect::<String>());
    scratch.run("diff old p").says(1, &["9992 the same, 11 different"]);
    scratch.run("check p").says(1, &["9992 passed, 11 failed"]);
}

#[test]
fn the_step_summary_is_appended_and_stays_within_its_limit() {
    let lines = |line: &str| format!("{line}\n").repeat(2000);
    let scratch = Scratch::new(&[("a", &lines(SOLVED)), ("[b]", &lines(&swapped()))]);
    for taken in [8, (1 << 20) - 3000, (1 << 20) - 20] {
        scratch.write("summary", "x".repeat(taken));
        let mut diff = scratch.command("diff a [b] --report github");
        diff.env("GITHUB_STEP_SUMMARY", "summary");
        crate::scratch::Run::of(diff, b"").says(1, &["::error"]);
        let summary = scratch.read("summary");
        assert!(summary.starts_with(&"x".repeat(taken)) && summary.len() <= 1 << 20);
        let has_all =
            ["2000 different", r"| \[b\]:1 |", "more than fits"].map(|it| summary.contains(it));
        assert_eq!(has_all, [taken < (1 << 20) - 20; 3]);
    }
}

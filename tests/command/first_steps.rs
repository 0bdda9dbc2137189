//! What a newcomer types first is accepted, or answered with what to type instead.

use crate::scratch::{CLASSIC, SOLVED, Scratch, pipe, run};

/// The command line that the hint of a failed run ends with.
#[cfg(unix)]
fn suggestion(error: &str) -> &str {
    let line = error.lines().find(|line| line.contains("hint: ") || line.contains("tip: "));
    line.and_then(|line| line.rsplit_once(": ")).unwrap_or_else(|| panic!("{error}")).1
}

#[test]
#[cfg(unix)]
fn a_command_that_a_hint_suggests_works() {
    let scratch = Scratch::new(&[("it's.txt", CLASSIC), ("p.txt", CLASSIC), ("a.txt", SOLVED)]);
    let tries = [
        (&*format!("solve {CLASSIC}"), SOLVED),
        (&*format!("rate {CLASSIC}"), "single"),
        (CLASSIC, SOLVED),
        ("\"it's.txt\"", SOLVED),
        ("solve queens 4", "1 3 0 2"),
        ("generate queens", "0 4 7 5 2 6 1 3"),
        ("solve 'kind=\"queens\", n=4'", "1 3 0 2"),
        ("check p.txt a.txt", "1 right"),
    ];
    for (typed, output) in tries {
        let failed = scratch.shell(&format!("puzzlekit {typed}"));
        assert_ne!(failed.status, 0, "{typed}");
        scratch.shell(suggestion(&failed.err)).says(0, &[output]);
    }
    for kind in puzzlekit::Kind::ALL {
        let failed = scratch.run(&format!("solve {kind}")).says(2, &[]);
        assert_ne!(scratch.shell(suggestion(&failed.err)).says(0, &[]).out, "", "{kind}");
    }
}

#[test]
fn an_output_in_the_place_of_an_input_is_never_written() {
    let scratch = Scratch::new(&[("p.txt", CLASSIC), ("old.json", "kept")]);
    scratch.run("convert p.txt p.json").says(2, &["-o p.json"]);
    scratch.run("convert p.txt old.json").says(2, &["-o old.json"]);
    scratch.run("solve p.txt solved.txt").says(2, &["-o solved.txt"]);
    assert_eq!((&*scratch.list(""), &*scratch.read("old.json")), ("old.json p.txt", "kept"));
}

#[test]
fn an_ordinary_failure_gets_no_hint() {
    let scratch = Scratch::new(&[("p.txt", CLASSIC), ("p.txt.expected", "1"), ("q.txt", CLASSIC)]);
    for typed in [
        "solve gone.txt",
        "solve p.txt gone.txt -o out.txt",
        "verify p.txt gone",
        "check p.txt q.txt",
    ] {
        let failed = scratch.run(typed);
        assert!(failed.status != 0 && !failed.err.contains("puzzlekit: hint"), "{failed:?}");
    }
}

#[test]
fn the_names_that_other_programs_use_are_accepted() {
    let json = pipe(CLASSIC, "solve --to json").clean();
    for typed in ["solve --format json", "solve --to jsonl", "solve --format NDJSON"] {
        assert_eq!(pipe(CLASSIC, typed).clean(), json, "{typed}");
    }
    assert_eq!(
        run("generate sudoku --count 2 --difficulty easy --size 9x9 --seed 1").clean(),
        run("generate sudoku -n 2 --level easy --size 9 --seed 1").clean()
    );
    run("generate sudoku --size 6x9").says(2, &["as many rows as columns"]);
    assert_eq!(run("generate maze --seed 1").clean().lines().count(), 21);
    let scratch = Scratch::new(&[("p.txt", CLASSIC), ("a.txt", SOLVED)]);
    assert_eq!(
        scratch.run("verify p.txt a.txt --format json").out,
        scratch.run("verify p.txt a.txt --report json").out
    );
}

#[test]
fn a_puzzle_that_takes_too_long_to_make_is_given_up() {
    run("generate sudoku --size 16 --seed 1 --timeout 0.001").says(2, &["time limit"]);
}

#[test]
fn help_shows_only_the_options_that_apply_and_the_rest_are_still_accepted() {
    let hidden = [
        ("rate", "--tolerance --target --legend --per-page --width"),
        ("explain", "--tolerance --legend --rules --paper"),
        ("filter", "--tolerance --target"),
        ("trace", "--shortest --closest --part"),
    ];
    let all = run("solve --help").clean();
    for (command, options) in hidden {
        let help = run(&format!("{command} --help")).clean();
        for option in options.split(' ') {
            assert!(all.contains(option) && !help.contains(option), "{command} {option}");
        }
    }
    let scratch = Scratch::with_samples();
    scratch.run("rate puzzles/sudoku/classic.txt --box 3x3").says(0, &["single"]);
}

#[test]
fn the_short_help_fits_two_screens() {
    let commands = "solve convert check diff verify grade trace rate explain filter generate";
    for command in commands.split(' ').chain(["", "generate maze", "generate sudoku"]) {
        let help = run(&format!("{command} -h")).clean();
        assert!(help.lines().count() <= 66, "{help}");
    }
    assert!(run("solve -h").clean().lines().count() <= 48);
}

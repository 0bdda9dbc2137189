//! Folders, threads, shards and output files.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::scratch::{CLASSIC, MAZE, MAZE_SOLVED, Run, SOLVED, Scratch, run};

fn folder() -> Scratch {
    let files =
        [("b/m.txt", MAZE), ("a.SDM", CLASSIC), (".hidden.txt", "?"), ("notes.md", CLASSIC)];
    let scratch = Scratch::new(&[("in/a.SDM.expected", "?")]);
    files.iter().for_each(|(name, text)| scratch.write(format!("in/{name}"), text));
    scratch
}

#[test]
fn a_folder_is_walked_in_order() {
    let run = folder().run("solve in").says(0, &["passed over 1 file"]);
    assert_eq!(run.out, format!("==> in/a.SDM <==\n{SOLVED}\n\n==> in/b/m.txt <==\n{MAZE_SOLVED}"));
}

#[test]
fn globs_choose_by_name_or_by_path() {
    let taken = |globs: &str| {
        let run = folder().run(&format!("solve in {globs}"));
        run.out.lines().filter(|line| line.starts_with("==>")).collect::<String>()
    };
    assert_eq!(taken("--include *.md"), "==> in/notes.md <==");
    assert_eq!(taken("--include b/*"), "==> in/b/m.txt <==");
    assert_eq!(taken("--exclude b"), "==> in/a.SDM <==");
    folder().run("solve in --include *.none").says(2, &["no puzzle"]);
}

#[test]
fn the_bytes_are_the_same_for_any_threads_and_instruction_set() {
    let scratch = Scratch::with_samples();
    let many = run("generate sudoku -n 600 --seed 1").clean();
    scratch.write("puzzles/many.txt", many.replace('7', ".").replacen('\n', "?\n", 3));
    let solve = |threads: u32, simd: &str| {
        let mut command = scratch.command(&format!("solve puzzles -j {threads}"));
        command.env("PUZZLEKIT_SIMD", simd);
        let run = Run::of(command, b"");
        (run.status, run.out, run.err)
    };
    let first = solve(1, "portable");
    assert!(first.1.lines().count() > 1000);
    assert!([(2, "avx2"), (7, "avx512")].into_iter().all(|(j, simd)| solve(j, simd) == first));
}

#[test]
fn shards_take_turns() {
    let scratch = Scratch::new(&[("all.txt", &run("generate sudoku -n 20 --seed 2").clean())]);
    let whole = scratch.run("solve all.txt").clean();
    for k in 1..=3 {
        let wanted: String = whole.split_inclusive('\n').skip(k - 1).step_by(3).collect();
        assert_eq!(scratch.run(&format!("solve all.txt --shard {k}/3")).clean(), wanted);
    }
}

#[test]
fn a_line_in_a_pipe_is_answered_before_the_next_comes() {
    for threads in [1, 2] {
        let scratch = Scratch::new(&[]);
        let mut command = scratch.command(&format!("solve -j {threads}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..3 {
            writeln!(child.stdin.as_mut().unwrap(), "{CLASSIC}").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), SOLVED);
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn an_output_folder_mirrors_the_input() {
    let scratch = folder();
    scratch.run("solve in --out-dir out").says(0, &[]);
    assert_eq!(scratch.list("out"), "a.txt b/m.txt");
    assert_eq!(scratch.read("out/b/m.txt"), MAZE_SOLVED);
}

#[test]
fn several_puzzles_in_a_format_of_one_are_numbered() {
    let scratch = Scratch::new(&[("s.txt", &format!("{CLASSIC}\n53\n{CLASSIC}\n"))]);
    assert_eq!(scratch.run("convert s.txt --to sdk").says(2, &["--out-dir"]).out, "");
    scratch.run("convert s.txt --to sdk --out-dir out").says(2, &["s.txt:2:1"]);
    assert_eq!(scratch.list("out"), "s-001.sdk s-003.sdk");
}

#[test]
fn nothing_is_written_over_an_input_or_twice() {
    let spec = "kind = \"maze\"\nfile = \"m.txt\"";
    let scratch = Scratch::new(&[("m.txt", MAZE), ("m.toml", spec), ("s.txt", CLASSIC)]);
    for arguments in
        ["m.txt -o ./m.txt", "m.toml -o m.txt", "s.txt m.txt --out-dir .", "m.toml --out-dir ."]
    {
        scratch.run(&format!("solve {arguments}")).says(2, &["over an input"]);
    }
    scratch.run("solve m.txt m.toml --out-dir out").says(2, &["both"]);
    assert_eq!(
        (scratch.list(""), scratch.read("m.txt")),
        ("m.toml m.txt s.txt".into(), MAZE.into())
    );
}

#[test]
fn a_run_with_no_result_keeps_the_old_file() {
    let scratch = Scratch::new(&[("old.txt", "precious")]);
    scratch.run("solve missing.txt -o old.txt").says(2, &["missing.txt", "cannot read"]);
    assert_eq!((scratch.list(""), scratch.read("old.txt")), ("old.txt".into(), "precious".into()));
}

#[test]
fn every_old_file_of_a_folder_is_replaced() {
    let many = format!("{CLASSIC}\n").repeat(101);
    for command in ["solve", "filter --unique", "rate"] {
        let inputs = [("a.txt", &*many), ("b.txt", CLASSIC), ("c.txt", CLASSIC)];
        let scratch = Scratch::new(&inputs);
        inputs.iter().for_each(|(name, _)| scratch.write(format!("out/{name}"), "old"));
        scratch.run(&format!("{command} a.txt b.txt c.txt --out-dir out")).clean();
        for (name, _) in inputs {
            assert!(scratch.read(&format!("out/{name}")).starts_with("53"), "{command}: {name}");
        }
    }
}

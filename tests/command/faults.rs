//! A full disk, a killed run, a damaged file: the right status, and no file of the user's lost.

use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use crate::scratch::{CLASSIC, MAZE, MAZE_SOLVED, SOLVED, Scratch};

const ENDLESS: &str = "-e 'kind=\"permutations\", n=20'";

#[test]
fn a_failed_write_keeps_the_old_file() {
    let scratch = Scratch::new(&[("out/inline.txt", "precious")]);
    for output in ["-o out/inline.txt", "--out-dir out"] {
        let script = format!("trap '' XFSZ; ulimit -f 8; puzzlekit solve {ENDLESS} {output}");
        scratch.shell(&script).says(2, &["cannot write"]);
        assert_eq!(
            (scratch.list("out"), scratch.read("out/inline.txt")),
            ("inline.txt".into(), "precious".into())
        );
    }
}

#[test]
fn a_killed_run_keeps_the_old_file() {
    let scratch = Scratch::new(&[("out.txt", "precious")]);
    let mut child = scratch.command("solve -o out.txt").stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the run is well under way when this returns.
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(format!("{CLASSIC}\n").repeat(20_000).as_bytes())
        .unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(scratch.read("out.txt"), "precious");
}

#[test]
fn a_closed_pipe_ends_a_run_quietly_and_a_comparison_without_a_pass() {
    let scratch = Scratch::new(&[("a.txt", &format!("{SOLVED}\n").repeat(20_000))]);
    let status_of = |command: &str| {
        scratch.shell(&format!("(puzzlekit {command}; echo $? >&2) | head -n 1")).err
    };
    assert_eq!(status_of(&format!("solve {ENDLESS}")), "0\n");
    assert_eq!(status_of(&format!("trace {ENDLESS}")), "0\n");
    assert_eq!(status_of("generate sudoku -n 999999999 --seed 1"), "0\n");
    assert_eq!(status_of("diff a.txt a.txt --report json"), "2\n");
}

#[test]
fn a_damaged_archive_is_an_error_and_replaces_nothing() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    gzip.write_all(format!("{CLASSIC}\n").repeat(2000).as_bytes()).unwrap();
    let scratch = Scratch::new(&[("out.txt", "precious")]);
    scratch.write("s.txt.gz", &gzip.finish().unwrap()[..100_000]);
    scratch.run("solve s.txt.gz -o out.txt").says(2, &["s.txt.gz:"]);
    assert_eq!(scratch.read("out.txt"), "precious");
}

#[test]
fn links_neither_loop_nor_hide_an_input() {
    let scratch = Scratch::new(&[("d/m.txt", MAZE)]);
    for (target, link) in [(".", "d/again"), ("self.txt", "d/self.txt"), ("d/m.txt", "alias.txt")] {
        symlink(target, scratch.path(link)).unwrap();
    }
    assert_eq!(scratch.run("solve d").says(2, &["d/self.txt"]).out.matches(MAZE_SOLVED).count(), 1);
    scratch.run("solve d/m.txt -o alias.txt").says(2, &["over an input"]);
    scratch.shell("puzzlekit solve -o d/m.txt < d/m.txt").says(2, &["over an input"]);
}

#[test]
fn a_replaced_file_keeps_its_permissions() {
    let scratch = Scratch::new(&[("m.txt", MAZE), ("out.txt", "")]);
    std::fs::set_permissions(scratch.path("out.txt"), PermissionsExt::from_mode(0o640)).unwrap();
    scratch
        .shell("umask 022; puzzlekit solve m.txt -o out.txt; puzzlekit solve m.txt -o new.txt")
        .clean();
    let mode = |name| scratch.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("out.txt"), mode("new.txt")), (0o640, 0o644));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let spec = "kind = \"permutations\"\nname = \"\\u001b[2J\"\nitems = [\"\\u001b\", \"\\u009b\"]";
    let sudoku = format!(
        "\x1b[2J title\n{}",
        CLASSIC
            .as_bytes()
            .chunks(9)
            .map(|row| String::from_utf8_lossy(row) + "\n")
            .collect::<String>()
    );
    let scratch = Scratch::new(&[
        ("d/\x1b[2J.txt", "##\x1b#\n####"),
        ("d/p.toml", spec),
        ("d/s.txt", &sudoku),
    ]);
    let commands = [
        "solve d",
        "solve d --to json",
        "convert d --to toml",
        "convert d --to csv",
        "check d",
        "check d --report github",
        "diff d d",
        "trace d/p.toml",
    ];
    for run in commands.map(|command| scratch.run(command)) {
        assert!(!format!("{}{}", run.out, run.err).contains(['\x1b', '\u{9b}']), "{run:?}");
    }
}

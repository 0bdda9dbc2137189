//! Output destroys nothing.

use crate::scratch::{CLASSIC, SOLVED, Scratch};

#[test]
fn each_script_leaves_what_it_should() {
    let slow = "-e 'kind=\"queens\", n=30, count=true' --timeout 0.05";
    let cases = [
        (
            "echo log > o; puzzlekit solve s.txt -o /dev/stdout >> o; cat o",
            format!("log\n{SOLVED}\n"),
        ),
        (
            "{ echo a; puzzlekit solve s.txt -o /dev/stdout; echo b; } > o; cat o",
            format!("a\n{SOLVED}\nb\n"),
        ),
        (
            "echo log > o; puzzlekit solve s.txt -o /dev/fd/3 3>> o; cat o",
            format!("log\n{SOLVED}\n"),
        ),
        (
            "ln -s real link; puzzlekit solve s.txt -o link; test -L link && cat real",
            format!("{SOLVED}\n"),
        ),
        (": > empty; puzzlekit convert empty -o kept.json; cat kept.json", "kept\n".into()),
        (&format!("puzzlekit solve {slow} -o kept.json; cat kept.json"), "kept\n".into()),
        (
            &format!("mv kept.json inline.txt; puzzlekit solve {slow} --out-dir .; cat inline.txt"),
            "kept\n".into(),
        ),
        (
            "puzzlekit solve -e 'kind=\"queens\", n=8' --count --part 1/2 -o o.toml; ls",
            "kept.json\ns.txt\n".into(),
        ),
        (
            "cat s.txt s.txt s.txt > t.txt; for k in 1 2 1 2; do puzzlekit solve t.txt --shard $k/2 --out-dir o; done; cd o; grep -c . *",
            "t.shard-2-of-2.txt:1\nt.txt:2\n".into(),
        ),
        // The input waits for the listing, so the output is still staged.
        (
            "chmod 600 kept.json; { cat s.txt; until ls -l .puzzlekit-* > mode; do sleep 0.01; done; } | puzzlekit solve -o kept.json; cut -c1-10 mode",
            "-rw-------\n".into(),
        ),
    ];
    for (script, left) in cases {
        let scratch = Scratch::new(&[("s.txt", &format!("{CLASSIC}\n")), ("kept.json", "kept\n")]);
        assert_eq!(scratch.shell(script).out, left, "{script}");
    }
}

#[test]
fn a_part_is_never_taken_for_the_total() {
    let scratch = Scratch::new(&[("q.toml", "kind = \"queens\"\nn = 8\ncount = true")]);
    scratch.run("check q.toml --part 1/2 --bless").says(2, &["--part"]);
    scratch.run("solve q.toml --part 1/1 -o a.json").clean();
    scratch.run("verify q.toml a.json").says(1, &["the part 1/1"]);
    scratch.run("verify q.toml a.json --part 1/1").says(0, &[]);
}

#[test]
fn a_bless_that_cannot_write_names_its_file() {
    let scratch = Scratch::new(&[("s.txt", &format!("{CLASSIC}\n").repeat(200))]);
    let run = scratch
        .shell("trap '' XFSZ; ulimit -f 1; puzzlekit check s.txt --bless")
        .says(2, &["s.txt.expected: cannot write"]);
    assert!(!run.out.contains("standard output") && run.out.lines().count() == 2, "{run:?}");
    assert_eq!(scratch.list(""), "s.txt");
}

#[test]
fn the_help_obeys_color() {
    let help = |flag| {
        Scratch::new(&[])
            .shell(&format!("CLICOLOR_FORCE=1 puzzlekit {flag} --help"))
            .out
            .contains('\x1b')
    };
    assert_eq!(["", "--color never", "solve --color=never"].map(help), [true, false, false]);
}

#[test]
fn a_filter_that_keeps_nothing_of_a_file_leaves_no_older_result() {
    let scratch = Scratch::new(&[("a.txt", CLASSIC), ("b.txt", SOLVED)]);
    for (clues, a, b) in [(30, 82, 0), (81, 0, 82), (30, 82, 0)] {
        scratch.run(&format!("filter a.txt b.txt --clues {clues} --out-dir o")).says(0, &[]);
        let size = |name| std::fs::read(scratch.path(name)).unwrap_or_default().len();
        assert_eq!((size("o/a.txt"), size("o/b.txt")), (a, b));
    }
}

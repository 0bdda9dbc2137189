//! Every file under `puzzles` has a snapshot of its answer.

use crate::scratch::Scratch;

#[test]
fn every_sample_has_a_snapshot() {
    let scratch = Scratch::with_samples();
    let root = std::env::current_dir().unwrap().canonicalize().unwrap();
    insta::glob!("../..", "puzzles/**/*.*", |path| {
        if path.extension().is_some_and(|it| it == "expected") {
            return;
        }
        let name = path.canonicalize().unwrap().strip_prefix(&root).unwrap().display().to_string();
        let run = scratch.run(&format!("solve {}", name.replace('\\', "/")));
        assert!(!run.out.contains('\r') && !run.out.contains(" \n"), "{run:?}");
        insta::assert_snapshot!(format!("{}--- exit status {}\n{}", run.out, run.status, run.err));
    });
}

#[test]
fn the_samples_meet_what_they_expect_and_what_is_saved_for_them() {
    assert_eq!(Scratch::with_samples().run("check puzzles").clean(), "78 passed, 0 failed\n");
}

#[test]
fn our_answers_to_the_samples_are_right_in_every_arrangement() {
    let scratch = Scratch::with_samples();
    for arguments in ["-o all.txt", "-o all.json", "--out-dir text", "--out-dir json --to json"] {
        scratch.run(&format!("solve puzzles {arguments}")).says(1, &[]);
    }
    scratch.run("verify puzzles all.txt all.json text json").says(0, &["312 right, 0 wrong"]);
    for pair in ["all.txt all.txt", "all.json all.txt", "all.json all.json", "text json"] {
        scratch.run(&format!("diff {pair}")).says(0, &[]);
    }
}

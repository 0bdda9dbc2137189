//! What `solve` prints for each kind and option.

use crate::scratch::{CLASSIC, MAZE, MAZE_SOLVED, Run, SOLVED, Scratch, pipe, run};

fn spec(keys: &str, options: &str) -> Run {
    run(&format!("solve -e '{keys}' {options}"))
}

#[test]
fn an_answer_keeps_the_place_of_its_puzzle() {
    let unsolvable = CLASSIC.replacen('.', "1", 1);
    let input = format!("{CLASSIC}\n{}\n{unsolvable}\n{CLASSIC}\n", &CLASSIC[1..]);
    let run = pipe(input, "solve").says(2, &["-:2:1: error: 80 cells"]);
    assert_eq!(run.out, format!("{SOLVED}\nerror\nno solution\n{SOLVED}\n"));
}

#[test]
fn the_first_of_several_solutions_is_the_smallest() {
    let empty = ".".repeat(81);
    let run = pipe(&empty, "solve").says(0, &["1 sudoku has several solutions"]);
    assert!(run.out.starts_with("123456789456789123789123456214365897"));
    pipe(&empty, "solve --unique").says(1, &["several"]);
    assert_eq!(pipe(&empty, "solve --count-max 5000").clean(), "5000+\n");
    assert_eq!(pipe(".".repeat(16), "solve --count").clean(), "288\n");
}

#[test]
fn several_solutions_of_lines_are_parted_by_blank_lines() {
    let output = pipe("123434122.4.4.2.\n1234341221434...\n", "solve --all --count").clean();
    assert_eq!(output, "1234341221434321\n1234341223414123\n2\n\n1234341221434321\n1\n");
}

#[test]
fn clashing_clues_are_named() {
    pipe(CLASSIC.replacen('.', "5", 1), "solve").says(1, &["no solution", "r1c1 and r1c3"]);
}

#[test]
fn the_options_of_a_maze_override_its_file() {
    assert_eq!(pipe(MAZE, "solve").clean(), MAZE_SOLVED);
    assert_eq!(
        pipe(MAZE, "solve --order right,down,left,up").clean(),
        MAZE_SOLVED.replace('3', "0")
    );
    let moved = "# start: 1,1\n# goal: 2,1\n1 1 1 1 1\n1 2 0 0 1\n1 2 1 0 1\n1 1 1 1 1\n";
    assert_eq!(pipe(MAZE, "solve --goal 2,1").clean(), moved);
    pipe(MAZE, "solve --start 0,0").says(2, &["on a wall", "--start"]);
}

#[test]
fn json_results_have_the_promised_fields() {
    let scratch =
        Scratch::new(&[("m.txt", MAZE), ("s.txt", CLASSIC), ("bad.toml", "kind = \"queen\"")]);
    let sums = "-e 'kind=\"subset-sum\", numbers=[0.1, 0.2], target=0.3, all=true, count=true'";
    let run = scratch.run(&format!("solve m.txt s.txt bad.toml {sums} --to json")).says(2, &[]);
    insta::assert_snapshot!(run.out);
}

#[test]
fn long_lists_are_those_of_an_independent_implementation() {
    use itertools::Itertools;
    let lines =
        |rows: &mut dyn Iterator<Item = Vec<String>>| rows.map(|row| row.join(" ") + "\n").join("");
    for width in [1, 5, 12] {
        let items = (0..8).map(|item| format!("{item:x>width$}")).collect_vec();
        let listed =
            |kind, k| spec(&format!("kind=\"{kind}\", items={items:?}, k={k}"), "").clean();
        assert!(listed("permutations", 7) == lines(&mut items.iter().cloned().permutations(7)));
        assert!(listed("combinations", 4) == lines(&mut items.iter().cloned().combinations(4)));
    }
    let json = spec("kind=\"combinations\", n=14, k=6", "--to json").clean();
    let solutions = &serde_json::from_str::<serde_json::Value>(&json).unwrap()["solutions"];
    assert_eq!(*solutions, serde_json::json!((1..=14).combinations(6).collect_vec()));
}

#[test]
fn the_parts_of_a_queens_count_add_up_on_any_threads() {
    let part =
        |k: u64| spec("kind=\"queens\", n=12", &format!("--count --part {k}/3 -j {k}")).clean();
    assert_eq!((1..=3).map(|k| part(k).trim().parse::<u64>().unwrap()).sum::<u64>(), 14_200);
}

#[test]
fn the_time_limit_ends_one_puzzle_and_not_the_batch() {
    let input = format!("{}\n{CLASSIC}\n", ".".repeat(81));
    let run = pipe(input, "solve --count --timeout 0.05").says(2, &["-:1:1", "time limit"]);
    assert_eq!(run.out, "timeout\n1\n");
    assert_eq!(
        spec("kind=\"queens\", n=30", "--count --timeout 0.05").says(2, &[]).out,
        "timeout\n"
    );
}

#[test]
fn the_time_limit_reaches_drawing_and_leaves_no_half_picture() {
    for (to, gap) in [("svg", ""), ("png", ""), ("ascii", "timeout\n")] {
        let scratch = Scratch::new(&[("m.txt", MAZE)]);
        let convert = |options| scratch.run(&format!("convert m.txt --to {to} {options}"));
        assert_eq!(convert("--timeout 0.000000001").says(2, &["time limit"]).out, gap, "{to}");
        convert("-o timed --timeout 1000").says(0, &[]);
        convert("-o untimed").says(0, &[]);
        scratch.shell("cmp timed untimed").says(0, &[]);
    }
}

#[test]
fn an_option_must_apply_to_some_puzzle() {
    assert_eq!(pipe(MAZE, "solve --count").says(2, &["--count applies to no puzzle"]).out, "");
    let scratch = Scratch::new(&[("m.txt", MAZE), ("s.txt", CLASSIC)]);
    let mixed = scratch.run("solve m.txt s.txt --count").clean();
    assert_eq!(mixed, format!("==> m.txt <==\n{MAZE_SOLVED}\n==> s.txt <==\n1\n"));
}

#[test]
fn a_mistyped_key_is_pointed_at() {
    let run = pipe("kind = \"hanoi\"\ndiscs = 3\n", "solve").says(2, &[]);
    let wanted = "-:2:1: error: unknown key `discs`\n  |\n2 | discs = 3\n  | ^\n  hint: did you mean `disks`?\n";
    assert_eq!(run.err, wanted);
}

#[test]
fn a_trace_of_single_choices_runs_to_its_end() {
    let summary = run("trace -e 'kind=\"combinations\", n=3, k=1' --summary").clean();
    assert_eq!(summary, "{\"solutions\":3,\"checks\":3,\"backtracks\":3}\n");
}

#[test]
fn a_trace_blames_symmetry_only_where_that_rejects_a_queen() {
    let trace = |placed| {
        run(&format!("trace -e 'kind=\"queens\", n=5, fundamental=true, placed={placed}'")).clean()
    };
    assert!(trace("[]").contains("an image of an earlier board"));
    assert!(!trace("[[1, 1]]").contains("an image of an earlier board"));
}

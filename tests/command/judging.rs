//! What the four judging commands have in common.

use crate::scratch::{CLASSIC, MAZE, SOLVED, Scratch, run};

#[test]
fn strictness_and_ignored_lines_are_the_same_in_every_command() {
    let timed = |seconds| format!("{SOLVED}\nTime: {seconds} s\n");
    let scratch = Scratch::new(&[
        ("p.txt", CLASSIC),
        ("p.txt.expected", &timed(1)),
        ("old", &timed(1)),
        ("new", &timed(2)),
    ]);
    for command in [
        "check p.txt OPTIONS",
        "diff old new OPTIONS",
        "verify p.txt new OPTIONS",
        "grade p.txt OPTIONS -- cat new",
    ] {
        for (options, status) in [("", 0), ("--strict", 1), ("--strict -I ^Time", 0)] {
            scratch.run(&command.replace("OPTIONS", options)).says(status, &[]);
        }
        scratch.run(&command.replace("OPTIONS", "--strict -o r.xml")).says(1, &["Time: "]);
        assert!(scratch.read("r.xml").contains("<failure"), "{command}");
    }
    scratch.run("diff old old --strict").says(0, &[]);
}

#[test]
fn a_missing_or_broken_file_is_trouble_in_every_shard() {
    let scratch = Scratch::new(&[("bad.toml", "kind = "), ("out.txt", "old\n")]);
    for shard in 1..=3 {
        for file in ["none.txt", "bad.toml"] {
            scratch.run(&format!("check {file} --shard {shard}/3")).says(2, &[file]);
            scratch.run(&format!("solve {file} --shard {shard}/3 -o out.txt")).says(2, &[file]);
        }
    }
    assert_eq!(scratch.read("out.txt"), "old\n");
}

#[test]
fn check_accepts_what_it_saved_for_a_late_puzzle_of_another_size() {
    let scratch =
        Scratch::new(&[("p.txt", &(format!("{CLASSIC}\n").repeat(1100) + "4......1...32...\n"))]);
    scratch.run("check p.txt --bless").says(0, &[]);
    scratch.run("check p.txt").says(0, &["1101 passed"]);
}

#[test]
fn a_nearly_full_sudoku_is_the_same_in_every_layout() {
    let line = SOLVED.replacen("534678912", "5346.8912", 1).replacen("672195348", "67.195348", 1);
    let packed = String::from_iter((0..9).map(|row| format!("{}\n", &line[9 * row..][..9])));
    let spaced = packed.replace("", " ").replace(" \n ", "\n");
    let scratch = Scratch::new(&[("line", &line), ("packed", &packed), ("spaced", spaced.trim())]);
    for pair in ["line packed", "packed spaced", "spaced line"] {
        scratch.run(&format!("diff {pair}")).says(0, &[]);
    }
}

#[test]
fn a_disk_that_the_tower_lacks_is_no_step_number() {
    let moves = "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 3 from B to C\n";
    let scratch = Scratch::new(&[("wrong", moves), ("right", &moves.replace('3', "1"))]);
    scratch.run("verify -e 'kind=\"hanoi\", disks=2' right").says(0, &[]);
    scratch.run("verify -e 'kind=\"hanoi\", disks=2' wrong").says(1, &["wrong:3"]);
    scratch.write("wrong", moves.replace('3', "-1"));
    scratch.run("verify -e 'kind=\"hanoi\", disks=2' wrong").says(1, &["wrong:3"]);
}

#[test]
fn output_that_is_still_in_a_pipe_is_waited_for() {
    let script = format!("echo {SOLVED} | (sleep 0.05; cat) &");
    let scratch = Scratch::new(&[("p.txt", CLASSIC), ("late.sh", &script)]);
    scratch.run("grade p.txt -- sh late.sh").says(0, &["1 right"]);
}

#[test]
fn grading_works_while_the_end_of_children_is_ignored() {
    let scratch = Scratch::new(&[("p.txt", CLASSIC)]);
    let ignoring = "exec bash -c \"trap '' CHLD; exec puzzlekit grade p.txt -- puzzlekit solve\"";
    scratch.shell(ignoring).says(0, &["1 right"]);
}

#[test]
fn a_template_stands_in_for_a_spec_and_the_order_can_be_demanded() {
    let grade =
        |rest: &str| run(&format!("grade -e 'kind=\"combinations\", items=[4, 5], k=1' {rest}"));
    let backwards = "-- sh -c 'read n k a b; test $n$k = 21 && echo $b && echo $a'";
    grade(&format!("--stdin '{{n}} {{k}} {{items}}' {backwards}")).says(0, &["1 right"]);
    grade(&format!("--stdin '{{n}} {{k}} {{items}}' --ordered {backwards}")).says(1, &["order"]);
    grade("--stdin {size} -- true").says(2, &["`size`"]);
}

#[test]
fn what_is_printed_from_one_reads_back() {
    let maze = "kind='maze'\ngrid=['0 0', '1 0']\ngoal=[0, 1]\n";
    let scratch = Scratch::new(&[("q.toml", "kind='queens'\nn=6\nall=true\n"), ("m.toml", maze)]);
    for (puzzle, line) in [("q.toml", "2 4 6 1 3 5\n"), ("m.toml", "# goal: 1,2 (from 1)\n")] {
        let solved = |options: &str| scratch.run(&format!("solve {puzzle} {options}")).clean();
        assert_eq!(solved("--to json --origin 1"), solved("--to json"));
        assert!(solved("--origin 1").contains(line));
        scratch.write("one.txt", solved("--origin 1"));
        scratch.write("zero.json", solved("--to json"));
        scratch.run(&format!("verify {puzzle} one.txt")).says(0, &[]);
        scratch.run("diff zero.json one.txt").says(0, &[]);
    }
}

#[test]
fn a_figure_about_the_run_is_no_part_of_the_answer() {
    let answers = [
        ("kind=\"queens\", n=4", "1 3 0 2\n2 0 3 1"),
        ("kind=\"hanoi\", disks=2", "1 A B\n2 A C\n1 B C"),
        ("kind=\"permutations\", n=2", "1 2\n2 1"),
        ("kind=\"subset-sum\", numbers=[1, 2, 4], target=3", "1 2"),
        ("kind=\"maze\", grid=[\"0 0\", \"1 0\"]", "RD"),
    ];
    let remarks = [
        "Guesses: 2",
        "Memory used: 2 KB",
        "Puzzles with no solution: 0",
        "无解的题目:0",
        "Impossible moves: 0",
    ];
    for ((spec, answer), remark) in itertools::iproduct!(answers, remarks) {
        let scratch = Scratch::new(&[("a.txt", &format!("{answer}\n{remark}\n"))]);
        scratch.run(&format!("verify -e '{spec}' a.txt")).says(0, &["1 right", remark]);
    }
}

#[test]
fn pegs_that_are_named_by_numbers_keep_their_names() {
    let scratch = Scratch::new(&[("p.toml", "kind='hanoi'\ndisks=1\npegs=['7', 'x', '0']")]);
    scratch.run("solve p.toml -o a.json").says(0, &[]);
    scratch.run("solve p.toml -o a.txt").says(0, &[]);
    scratch.run("diff a.json a.txt").says(0, &[]);
}

#[test]
fn a_flood_of_short_lines_is_a_wrong_answer() {
    for (line, puzzle) in
        itertools::iproduct!(["1", "[", "R"], ["maze/textbook.txt", "queens/four.toml"])
    {
        let scratch = Scratch::with_samples();
        scratch.write("flood.txt", format!("{line}\n").repeat(70_000));
        scratch.run(&format!("verify puzzles/{puzzle} flood.txt")).says(1, &["0 right"]);
    }
}

#[test]
fn moves_that_end_a_sentence_are_the_last_answer() {
    let verify = |response: &str| {
        let scratch = Scratch::new(&[("m.txt", "#####\n#S..#\n#.#G#\n#####\n"), ("a", response)]);
        scratch.run("verify m.txt a --extract last").status
    };
    assert_eq!(verify("RDR\nSo the final answer is RRD."), 0);
    assert_eq!(verify("RDR\nThe path is right, right, down.\nThat answer is right."), 0);
    assert_eq!(verify("RRD\nOn reflection I choose RDR"), 1);
}

#[test]
fn our_tables_of_answers_are_compared_by_their_answers() {
    let scratch = Scratch::with_samples();
    let jobs = [
        "sudoku/two-solutions.toml",
        "sudoku/classic.txt --count",
        "sudoku/classic.txt --all --count",
        "unsolvable/sudoku.txt",
        "maze/textbook.txt",
    ];
    for (job, table) in itertools::iproduct!(jobs, ["o.csv", "o.parquet"]) {
        for file in [table, "o.json"] {
            scratch.run(&format!("solve puzzles/{job} -o {file}"));
        }
        scratch.run(&format!("diff {table} {table}")).says(0, &[]);
        scratch.run(&format!("diff o.json {table}")).says(0, &[]);
    }
    scratch.run("solve puzzles/sudoku/two-solutions.toml --limit 1 -o one.parquet").says(0, &[]);
    scratch.run("solve puzzles/sudoku/two-solutions.toml -o two.parquet").says(0, &[]);
    scratch.run("diff one.parquet two.parquet").says(1, &["1 different"]);
}

#[test]
fn an_answer_that_has_become_words_or_nothing_is_a_difference() {
    let scratch = Scratch::new(&[]);
    let cells = [SOLVED, "I give up", "No idea", ""];
    for (number, cell) in cells.iter().enumerate() {
        scratch.write(format!("{number}.csv"), format!("puzzle,answer\n{CLASSIC},{cell}\n"));
    }
    for (old, new) in itertools::iproduct!(0..cells.len(), 0..cells.len()) {
        scratch.run(&format!("diff {old}.csv {new}.csv")).says(i32::from(old != new), &[]);
    }
}

#[test]
fn each_line_may_answer_a_maze_that_is_no_square() {
    let scratch = Scratch::new(&[]);
    scratch.run("generate maze --size 7x9 -n 3 --seed 1 -o mazes.txt").says(0, &[]);
    scratch.run("solve mazes.txt --to line -o answers.txt").says(0, &[]);
    scratch.run("verify mazes.txt answers.txt").says(0, &["3 right"]);
}

#[test]
fn a_section_is_read_exactly_whatever_its_file_is_called() {
    let section = |last| format!("==> in/list.txt <==\n1 2 3 4\n2h 4s\n2h {last}\n");
    let scratch = Scratch::new(&[("old", &section("5s")), ("new", &section("9s"))]);
    scratch.run("diff old old").says(0, &[]);
    scratch.run("diff old new").says(1, &["2h 9s"]);
}

#[test]
fn a_data_set_s_own_solutions_are_never_scored_for_a_model_s() {
    let row = |response: &str| format!("{CLASSIC},{SOLVED},{response}\n");
    let head = "puzzle,solution,said\n".to_owned();
    let late = head.clone() + &row("timeout").repeat(150) + &row(SOLVED);
    let scratch = Scratch::new(&[("prose.csv", &(head + &row("I give up"))), ("late.csv", &late)]);
    for (file, status, right) in [("prose.csv", 2, "0 right"), ("late.csv", 1, "1 right")] {
        scratch.run(&format!("verify {file} {file}")).says(status, &["`solution` and `said`"]);
        scratch.run(&format!("verify {file} --answer-column said")).says(1, &[right]);
    }
}

#[test]
fn the_mazes_of_two_tables_are_compared_as_well_as_their_routes() {
    let scratch = Scratch::new(&[("m.txt", "S..\n.#.\n..G\n")]);
    scratch.run("solve m.txt -o old.csv").says(0, &[]);
    scratch.write("new.csv", scratch.read("old.csv").replacen(".#.", ".##", 1));
    scratch.run("diff old.csv new.csv").says(1, &["in the puzzle, the walls differ at 1,2"]);
}

#[test]
fn rows_in_another_order_are_told_of_ids() {
    let scratch = Scratch::new(&[]);
    scratch.run("generate sudoku -n 9 --seed 1 -o p.txt").says(0, &[]);
    let solved = scratch.run("solve p.txt").clean();
    let mut rows: Vec<_> = solved.lines().zip(1..).map(|(it, id)| format!("{id},{it}\n")).collect();
    rows.rotate_left(2);
    scratch.write("a.csv", "id,response\n".to_owned() + &rows.concat());
    scratch.run("verify p.txt a.csv").says(1, &["--id"]);
}

#[test]
fn what_stands_beside_the_values_of_an_answer_is_judged_too() {
    let (route, queens) = ("(1,1) (1,2) (1,3) (2,3)", "kind='queens'\nn=4\nall=true");
    for (puzzle, answer, status) in [
        (MAZE, format!("{route} length 3"), 0),
        (MAZE, format!("{route} length 9"), 1),
        (MAZE, format!("{route} (9 moves)"), 1),
        (MAZE, format!("{route} (after 9 nodes)"), 0),
        (MAZE, "(1,1) -> (1,2) ->\n(1,3) -> (2,3) (9 moves)".into(), 1),
        (MAZE, "(1,1) cost 0\n(1,2) cost 1\n(1,3) cost 2\n(2,3) cost 3".into(), 0),
        (MAZE, format!("{route} (None, None)"), 1),
        (MAZE, "[[1,1],[1,2],[1,3],[2,3],null]".into(), 1),
        (MAZE, "It is not RRD".into(), 1),
        (queens, "[[1,3,0,2],[2,0,3,1],None]".into(), 1),
        (CLASSIC, format!("{SOLVED} unique"), 0),
        (CLASSIC, format!("{SOLVED} multiple"), 1),
    ] {
        let run = Scratch::new(&[("p", puzzle), ("a", &answer)]).run("verify p a");
        assert_eq!(run.status, status, "{answer}: {run:?}");
    }
}

#[test]
fn a_strict_diff_compares_the_fields_and_columns_that_it_does_not_know() {
    for (name, text) in [
        ("json", format!("{{\"solutions\": [\"{SOLVED}\"], \"tries\": N}}")),
        ("csv", format!("puzzle,solution,tries\n{CLASSIC},{SOLVED},N")),
    ] {
        let scratch = Scratch::new(&[]);
        ["1", "2"].iter().for_each(|n| scratch.write(format!("{n}.{name}"), text.replace('N', n)));
        scratch.run(&format!("diff 1.{name} 2.{name}")).says(0, &["not compared"]);
        scratch.run(&format!("diff 1.{name} 1.{name} --strict")).says(0, &[]);
        scratch.run(&format!("diff 1.{name} 2.{name} --strict")).says(1, &["not the same"]);
    }
}

#[test]
fn a_column_of_responses_is_never_left_out_of_a_diff() {
    let run = |gold: &str, response| format!("puzzle,{gold}response\n{CLASSIC},{response}\n");
    let (old, new) = (run("", "I give up".into()), run("", format!("It is {SOLVED}")));
    Scratch::new(&[("a.csv", &old), ("b.csv", &new)]).run("diff a.csv b.csv").says(1, &[]);
    let [old, new] = ["I give up", "No idea"].map(|it| run("solution,", format!("{SOLVED},{it}")));
    let scratch = Scratch::new(&[("a.csv", &old), ("b.csv", &new)]);
    scratch.run("diff a.csv b.csv").says(1, &["1 different"]);
    scratch.run("diff a.csv b.csv --answer-column response").says(1, &["No idea"]);
}

#[test]
fn a_damaged_answer_differs_from_a_whole_one() {
    let line = |solution: &str| format!("{CLASSIC}:1:{solution}\n");
    for (old, new, kind) in [
        (line(SOLVED), line(&SOLVED.replacen('8', "88", 1)), "sudoku"),
        (line(SOLVED), line("timeout"), "sudoku"),
        (format!("{CLASSIC},{SOLVED}\n"), format!("{CLASSIC},None\n"), "sudoku"),
        (line(SOLVED).repeat(2), format!("{CLASSIC}\n{}", line(SOLVED)), "sudoku"),
        (
            format!("{CLASSIC}\n{SOLVED}\n").repeat(2),
            format!("{CLASSIC}\n{SOLVED}\n{CLASSIC}\n"),
            "sudoku",
        ),
        ("0100\n0001\n1000\n0010\n".into(), "0100\n0001\n10000\n0010\n".into(), "queens"),
    ] {
        let scratch = Scratch::new(&[("old", &old), ("new", &new)]);
        scratch.run(&format!("diff old new --kind {kind}")).says(1, &["different"]);
    }
}

#[test]
fn indented_json_and_numbered_moves_without_their_disks_are_read() {
    let rows = Vec::from_iter(
        SOLVED.as_bytes().chunks(9).map(|row| Vec::from_iter(row.iter().map(|it| it - b'0'))),
    );
    let moves = "1. Move disk from A to B\n2. Move disk from A to C\n3. Move disk from B to C";
    for (puzzle, answer) in [
        (CLASSIC, serde_json::to_string_pretty(&rows).unwrap()),
        (CLASSIC, serde_json::json!({ "board": rows }).to_string()),
        ("kind='hanoi'\ndisks=2", moves.into()),
    ] {
        Scratch::new(&[("p", puzzle), ("a", &answer)]).run("verify p a").says(0, &["1 right"]);
    }
}

#[test]
fn a_drawn_route_may_leave_and_reach_its_letters_diagonally() {
    let scratch = Scratch::new(&[("m.txt", "S...\n....\n....\n#..G\n")]);
    scratch.run("solve m.txt --moves 8 --to line -o line.txt").says(0, &[]);
    scratch.write("drawn.txt", "S...\n.*..\n..*.\n#..G\n");
    for answer in ["line.txt", "drawn.txt"] {
        scratch.run(&format!("verify m.txt {answer} --moves 8")).says(0, &["1 right"]);
        scratch.run(&format!("verify m.txt {answer}")).says(1, &["0 right"]);
    }
    for (maze, status) in [("S..\n.G.\n#..\n", 0), ("S#.\n.G.\n#..\n", 1)] {
        scratch.write("near.txt", maze);
        scratch.run("verify near.txt near.txt --moves 8").says(status, &[]);
        scratch.run("verify near.txt near.txt").says(1, &[]);
    }
}

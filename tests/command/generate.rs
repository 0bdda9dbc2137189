//! Puzzles from a seed.

use crate::scratch::{Scratch, pipe, run};

#[test]
fn a_seed_gives_these_puzzles_for_good() {
    let requests = [
        "sudoku -n 3",
        "sudoku --size 6 --symmetry rotate180",
        "maze --size 7x11",
        "maze --size 8x12 --loops 0.3",
    ];
    insta::assert_snapshot!(
        requests.map(|request| run(&format!("generate {request} --seed 7")).clean()).join("\n")
    );
}

#[test]
fn a_series_is_the_same_for_any_threads_and_length() {
    let long = run("generate sudoku -n 600 --seed 3 -j 3").clean();
    assert!(long.starts_with(&run("generate sudoku -n 300 --seed 3 -j 1").clean()));
}

#[test]
fn a_sudoku_is_unique_and_has_no_clue_to_spare() {
    for side in [4, 6, 8, 9, 10, 12] {
        let line = run(&format!("generate sudoku --size {side} --seed 5")).clean();
        assert_eq!(pipe(&line, "solve --count").clean(), "1\n");
        let clues = line.match_indices(char::is_alphanumeric);
        let fewer: String =
            clues.map(|(at, _)| format!("{}.{}", &line[..at], &line[at + 1..])).collect();
        assert!(
            pipe(fewer, "solve --kind sudoku --count-max 2")
                .clean()
                .lines()
                .all(|count| count == "2+")
        );
    }
}

#[test]
fn the_clues_have_the_symmetry_asked_for() {
    type Image = fn(usize, usize) -> (usize, usize);
    let images: [(&str, Image); 5] = [
        ("rotate180", |row, col| (8 - row, 8 - col)),
        ("rotate90", |row, col| (col, 8 - row)),
        ("mirror", |row, col| (row, 8 - col)),
        ("flip", |row, col| (8 - row, col)),
        ("diagonal", |row, col| (col, row)),
    ];
    for (name, image) in images {
        let line = run(&format!("generate sudoku --symmetry {name} --seed 1")).clean();
        let is_blank = |(row, col): (usize, usize)| line.as_bytes()[9 * row + col] == b'.';
        assert!(
            (0..81).all(|at| is_blank((at / 9, at % 9)) == is_blank(image(at / 9, at % 9))),
            "{name}"
        );
    }
}

#[test]
fn a_maze_is_a_tree_until_loops_are_asked_for() {
    let open = |loops| {
        run(&format!("generate maze --size 21x31 --seed 1 --loops {loops}"))
            .clean()
            .matches('0')
            .count()
    };
    let (cells, inner_walls) = (10 * 15, 9 * 14);
    assert_eq!(
        [0.0, 0.5, 1.0].map(open),
        [0, inner_walls / 2, inner_walls].map(|n| 2 * cells - 1 + n)
    );
    for size in ["3x3", "3x6", "6x5", "20x20"] {
        pipe(run(&format!("generate maze --size {size} --seed 1 -n 3")).clean(), "solve").clean();
    }
}

#[test]
fn the_seed_that_was_drawn_gives_the_puzzle_again() {
    let first = run("generate sudoku");
    assert_eq!(run(&format!("generate sudoku --{}", first.err.trim())).clean(), first.out);
}

#[test]
fn files_of_one_puzzle_are_numbered() {
    let scratch = Scratch::new(&[]);
    scratch.run("generate maze --size 9x9 -n 2 --seed 1 --to png --out-dir out").clean();
    assert_eq!(scratch.list("out"), "maze-001.png maze-002.png");
}

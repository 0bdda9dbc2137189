//! Equivalent puzzles: making them with `convert --augment`, and finding them with `filter`.

use std::collections::HashSet;

use crate::scratch::{CLASSIC, SOLVED, Scratch, pipe};

#[test]
fn augmented_sudokus_are_new_and_equivalent_and_keep_their_rows() {
    let zeros = CLASSIC.replace('.', "0");
    let table = format!("id,question,answer,level\n7,{zeros},{SOLVED},easy\n");
    let scratch = Scratch::new(&[("t.csv", &table)]);
    let rows = scratch.run("convert t.csv --augment 600 --seed 1").clean();
    assert_eq!(rows, scratch.run("convert t.csv --augment 600 --seed 1 -j 1").clean());
    assert_ne!(rows, scratch.run("convert t.csv --augment 600 --seed 2").clean());
    let forms: HashSet<_> = rows.lines().skip(1).collect();
    assert_eq!(forms.len(), 600);
    let is_kept =
        |row: &&str| row.starts_with("7,") && row.ends_with(",easy") && !row.contains('.');
    assert!(forms.iter().all(is_kept) && !rows.contains(&zeros), "{rows}");
    scratch.write("a.csv", &rows);
    scratch.run("check a.csv").says(0, &["600 passed, 0 failed"]);
    assert_eq!(scratch.run("filter a.csv --not-in t.csv").clean().lines().skip(1).count(), 0);
}

#[test]
fn a_seed_gives_the_same_forms_in_every_release() {
    assert_eq!(
        pipe("4......1...32...", "convert --augment 2 --seed 1 --to line").clean(),
        "2.4......3.1....\n...13......24...\n"
    );
}

#[test]
fn a_sudoku_of_any_size_is_augmented_and_a_variant_is_not() {
    let six = pipe("", "generate sudoku --size 6 --seed 1 --to line").clean();
    let forms = pipe(six, "convert --augment 40 --seed 1 --to line").clean();
    assert_eq!(pipe(forms, "solve --count").clean(), "1\n".repeat(40));
    // A grid without clues has no other form, and is repeated.
    let empty = format!("{}\n", ".".repeat(16));
    let repeated = pipe(&empty, "convert --kind sudoku --augment 3 --seed 1 --to line").clean();
    assert_eq!(repeated, empty.repeat(3));
    pipe(CLASSIC, "convert --augment 2 --seed 1 --rules diagonal --to json")
        .says(2, &["only classic sudokus"]);
}

#[test]
fn the_rows_that_leaked_are_kept() {
    let other = pipe("", "generate sudoku --seed 1 --to line").clean();
    let disguised = pipe(CLASSIC, "convert --augment 1 --seed 5 --to line").clean();
    let table = format!("id,question\na,{other}b,{CLASSIC}\nc,{CLASSIC}\n");
    let scratch = Scratch::new(&[("test.csv", &table), ("train.txt", &disguised)]);
    let kept = |options| scratch.run(&format!("filter test.csv {options}")).clean();
    assert_eq!(kept("--in train.txt"), format!("id,question\nb,{CLASSIC}\nc,{CLASSIC}\n"));
    assert_eq!(kept("--in train.txt --distinct"), format!("id,question\nb,{CLASSIC}\n"));
    assert_eq!(kept("--not-in train.txt"), format!("id,question\na,{other}"));
    scratch.write("train.txt", format!("{disguised}{}\n", &CLASSIC[1..]));
    scratch.run("filter test.csv --in train.txt").says(2, &["nothing was filtered"]);
}

/// The eight ways to turn and mirror some rows.
fn laid_down(rows: &[&str]) -> Vec<Vec<String>> {
    let turned = |rows: &Vec<String>| {
        let column = |at: usize| rows.iter().rev().map(|row| &row[at..=at]).collect();
        Some(Vec::from_iter((0..rows[0].len()).map(column)))
    };
    let own = Vec::from_iter(rows.iter().map(|row| row.to_string()));
    let mirrored = own.iter().rev().cloned().collect();
    let turns = |rows| std::iter::successors(Some(rows), turned).take(4);
    [own, mirrored].into_iter().flat_map(turns).collect()
}

#[test]
fn mazes_are_equivalent_up_to_turning_and_mirroring() {
    let marked = ["#####", "#S  #", "# ###", "#  G#", "#####"];
    let lines = laid_down(&marked).iter().map(|rows| rows.concat() + "\n").collect::<String>();
    let (same, other_goal) = (marked.concat() + "\n", "######S G## ####   ######\n");
    let scratch =
        Scratch::new(&[("eight.txt", &lines), ("two.txt", &format!("{other_goal}{same}"))]);
    assert_eq!(scratch.run("filter eight.txt --distinct").clean(), same);
    assert_eq!(scratch.run("filter two.txt --in eight.txt").clean(), same);
    assert_eq!(scratch.run("filter two.txt --not-in eight.txt").clean(), other_goal);
    // The ends that the shape implies do not turn with the maze.
    let unmarked = laid_down(&["1111111", "1000001", "1011101", "1000101", "1111111"]);
    let grids = Vec::from_iter(unmarked.iter().map(|rows| rows.join("\n"))).join("\n\n");
    assert_eq!(pipe(grids, "filter --distinct --to json").clean().lines().count(), 1);
}

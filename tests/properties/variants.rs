//! Sudokus under other rules: the solver against the judge, the formats, and the generator.

#[path = "constrained.rs"]
mod constrained;
#[path = "ruled.rs"]
mod ruled;

use std::sync::LazyLock;

use proptest::prelude::*;
use puzzlekit as kit;
use puzzlekit::generate::{Plan, SudokuPlan, Symmetry, Variant};
use puzzlekit::{BoxShape, Entry, Format, Rule, Rules, SolveOptions, Sudoku, Unwatched, Verdict};

use crate::{full_grids, seeded};

static LATIN_SQUARES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let blank = Sudoku::latin(4, vec![0; 16]).unwrap();
    blank.solutions().map(|square| square.to_string()).collect()
});

fn is_accepted(puzzle: &Entry, answer: &str) -> bool {
    puzzlekit::verify(puzzle, answer.as_bytes(), &SolveOptions::default()).verdict == Verdict::Pass
}

/// Holds the solver to the judge, with which it shares no code, on every 4×4 Latin square.
fn assert_judge_agrees(grid: Sudoku) {
    assert_eq!(LATIN_SQUARES.len(), 576);
    let found: Vec<_> = grid.solutions().map(|solution| solution.to_string()).collect();
    let puzzle = Entry::from(grid);
    let accepted = LATIN_SQUARES.iter().filter(|square| is_accepted(&puzzle, square));
    assert_eq!(found, Vec::from_iter(accepted.cloned()), "{:?}", puzzle.puzzle());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_judge_accepts_just_what_the_solver_finds(
        grid in prop_oneof![ruled::sudokus(&[4]), constrained::sudokus(2, 2, 0.1)],
    ) {
        assert_judge_agrees(grid);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Some rules show their faults only in a larger grid, where the Latin squares are too many to try.
    #[test]
    fn each_constraint_means_the_same_to_the_judge_and_the_solver(
        (shape, full, constraints) in prop::sample::select(&[[2, 2], [2, 3], [2, 3], [3, 3], [4, 4], [3, 6]])
            .prop_flat_map(|[high, wide]| (Just([high, wide]), full_grids::full_grids(high, wide)))
            .prop_perturb(|([high, wide], full), mut rng| {
                let kinds = constrained::KINDS.split(' ');
                let constraints = kinds.map(|kind| constrained::constraint(kind, high * wide, &mut rng));
                (BoxShape::new(high, wide).unwrap(), full, Vec::from_iter(constraints))
            }),
    ) {
        for constraint in constraints {
            // Without two of its values, a full grid has a few solutions that differ all over.
            let open = constraint.cells(shape.side()).first().map_or(1, |at| full[at.row * shape.side() + at.col]);
            let is_open = |value: u8| value == open || value == open % shape.side() as u8 + 1;
            let clues = full.iter().map(|&value| if is_open(value) { 0 } else { value });
            let classic = Sudoku::new(shape, clues.collect()).unwrap();
            let mut rules = Rules::default();
            rules.add(constraint);
            let Ok(grid) = classic.clone().with_rules(rules) else { continue };
            let found: Vec<_> = grid.solutions().map(|solution| solution.to_string()).collect();
            let puzzle = Entry::from(grid);
            for answer in classic.solutions().map(|solution| solution.to_string()).take(8) {
                prop_assert_eq!(found.contains(&answer), is_accepted(&puzzle, &answer), "{:?}", puzzle.puzzle());
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_format_keeps_the_rules_or_refuses(grid in ruled::sudokus(&[4, 5, 6, 7])) {
        // Regions that are just the boxes say nothing more, and f-puzzles cannot tell them apart.
        let (shape, side) = (grid.shape(), grid.shape().side());
        let box_of = |cell: usize| cell / side / shape.rows() * shape.rows() + cell % side / shape.cols();
        let boxes = (0..side * side).map(|cell| char::from(b'A' + box_of(cell) as u8));
        prop_assume!(!grid.is_classic() && !boxes.eq(grid.rules().regions.iter().copied()));
        let entry = Entry::from(grid);
        for &format in Format::ALL.iter().filter(|it| it.is_read() && !it.is_binary()) {
            let mut bytes = Vec::new();
            if puzzlekit::write([&entry], format, &mut bytes).is_err() {
                prop_assert!(![Format::Toml, Format::Json].contains(&format));
            } else {
                let again = puzzlekit::read(&bytes[..]).next().unwrap().unwrap();
                prop_assert_eq!(again.puzzle(), entry.puzzle(), "{}", String::from_utf8_lossy(&bytes));
            }
        }
    }

    #[test]
    fn diff_notices_any_change_of_rules(grid in ruled::sudokus(&[4, 6]), part in 0..4) {
        let (mut rules, constraints) = (Rules::default(), grid.constraints());
        let kept = match part {
            0 => constraints.get(1..),
            1 => constraints.get(..constraints.len().saturating_sub(1)),
            _ => Some(constraints),
        };
        rules.extend(kept.unwrap_or_default().to_vec());
        if part != 2 {
            rules.regions.clone_from(&grid.rules().regions);
        }
        if part != 3 {
            rules.candidates.clone_from(&grid.rules().candidates);
        }
        let changed = grid.clone().with_rules(rules).unwrap();
        let is_same = changed == grid;
        let verdict = puzzlekit::diff(&grid.into(), &changed.into()).verdict;
        prop_assert_eq!(verdict == Verdict::Pass, is_same);
    }
}

#[test]
fn each_variant_is_made_with_one_solution_that_the_judge_accepts() {
    let named = Rule::ALL.iter().map(|&rule| (vec![rule], false, false));
    let others = [(vec![], true, false), (vec![], false, true), (vec![Rule::Diagonal], true, true)];
    for (rules, jigsaw, killer) in named.chain(others) {
        let side = if rules == [Rule::NonConsecutive] { 6 } else { 9 };
        let mut variant = Variant::default();
        (variant.rules, variant.jigsaw, variant.killer) = (rules, jigsaw, killer);
        let plan = SudokuPlan::of_variant(side, Symmetry::None, variant.clone()).unwrap();
        let entry = &plan.make(1, 0..1, &Unwatched).unwrap()[0];
        let puzzlekit::Puzzle::Sudoku(grid) = entry.puzzle() else { panic!("{entry:?}") };
        let solutions: Vec<_> = grid.solutions().take(2).collect();
        assert_eq!((solutions.len(), grid.is_classic()), (1, false), "{variant:?}");
        assert!(is_accepted(entry, &solutions[0].to_string()), "{variant:?}");
    }
}

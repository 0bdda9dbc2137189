//! Small sudokus under every sort of rule, with none, one or many solutions.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::kit::generate::{Plan, SudokuPlan, Symmetry, Variant};
use super::kit::{BoxShape, Constraint, Puzzle, Rule, Rules, Sudoku, Unwatched};

/// A made puzzle, which then loses clues and cages, gains candidates, and may have a sum changed.
pub fn sudokus(sides: &'static [usize]) -> impl Strategy<Value = Sudoku> + use<> {
    let variant = (subsequence(Rule::ALL, 0..=2), any::<[bool; 2]>());
    let made = (select(sides), variant, any::<u64>()).prop_filter_map(
        "the rules have no grid",
        |(side, (rules, [jigsaw, killer]), seed)| {
            let mut variant = Variant::default();
            // Finding that no jigsaw fits would take long.
            let jigsaw = jigsaw && rules.iter().all(|&rule| rule == Rule::Diagonal);
            (variant.rules, variant.jigsaw, variant.killer) = (rules, jigsaw, killer);
            let plan = SudokuPlan::of_variant(side, Symmetry::None, variant).ok()?;
            match plan.make(seed, 0..1, &Unwatched).ok()?[0].puzzle() {
                Puzzle::Sudoku(grid) => Some(grid.clone()),
                _ => None,
            }
        },
    );
    (made, prop::collection::vec(any::<u8>(), 49), any::<[bool; 3]>()).prop_map(loosened)
}

fn loosened((grid, dice, [loses, is_marked, is_off]): (Sudoku, Vec<u8>, [bool; 3])) -> Sudoku {
    let (side, mut rules) = (grid.shape().side(), Rules::default());
    rules.regions.clone_from(&grid.rules().regions);
    let kept =
        grid.values().iter().zip(&dice).map(|(clue, &die)| clue * u8::from(!loses || die > 60));
    let clues: Vec<_> = kept.collect();
    if is_marked {
        let left = |(&clue, &die): (&u8, &u8)| !(u32::from(clue == 0) << (die % 24));
        rules.candidates = clues.iter().zip(&dice).map(left).collect();
    }
    let bare = match BoxShape::for_side(side) {
        Some(shape) => Sudoku::new(shape, clues),
        None => Sudoku::latin(side, clues),
    };
    let bare = bare.unwrap();
    let with_first_sum_off_by = |mut error: u32| {
        let mut rules = rules.clone();
        for (mut constraint, &die) in grid.constraints().iter().cloned().zip(dice.iter().cycle()) {
            if let Constraint::Cage(cage) = &mut constraint {
                let error = std::mem::take(&mut error);
                cage.sum = cage.sum.filter(|_| !loses || die > 60).map(|sum| sum + error);
            }
            rules.add(constraint);
        }
        bare.clone().with_rules(rules)
    };
    let error = u32::from(is_off && dice[0] < 128);
    with_first_sum_off_by(error).or_else(|_| with_first_sum_off_by(0)).unwrap()
}

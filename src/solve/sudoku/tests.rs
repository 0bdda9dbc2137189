//! Every sudoku solver, held to the textbook search.

#[path = "../../../tests/properties/constrained.rs"]
mod constrained;

#[path = "../../../tests/properties/full_grids.rs"]
mod full_grids;

#[path = "../../../tests/properties/ruled.rs"]
mod ruled;

use crate as kit;
use proptest::prelude::*;

use super::lanes::{Guessing, Shown};
use super::prover::Engine;
use super::*;
use crate::puzzle::{BoxShape, Rule, Rules};
use crate::solve::testing::{seeded, textbook};
use crate::solve::{Unwatched, simd};

/// Grids with none, one and many solutions: a full grid with blanks, and now and then a wrong clue.
fn grids(shape: BoxShape, most_blank: f64) -> impl Strategy<Value = Sudoku> {
    let (side, area) = (shape.side(), shape.area());
    let full = full_grids::full_grids(shape.rows(), shape.cols());
    let blanks = (0.0..most_blank).prop_flat_map(move |share| {
        prop::collection::vec(prop::bool::weighted(most_blank - share / 2.0), area)
    });
    let wrong = prop::option::weighted(0.3, (0..area, 1..=side as u8));
    (full, blanks, wrong).prop_map(move |(full, blanks, wrong)| {
        let mut cells: Vec<_> = (0..area).map(|at| if blanks[at] { 0 } else { full[at] }).collect();
        if let Some((cell, value)) = wrong {
            cells[cell] = value;
        }
        Sudoku::new(shape, cells).unwrap()
    })
}

fn any_grid() -> impl Strategy<Value = Sudoku> {
    let of = |rows, cols, most_blank| grids(BoxShape::new(rows, cols).unwrap(), most_blank);
    let classic =
        prop_oneof![of(2, 2, 0.9), of(2, 3, 0.8), of(3, 2, 0.8), of(3, 3, 0.6), of(3, 4, 0.45)];
    prop_oneof![
        2 => classic,
        2 => ruled::sudokus(&[4, 5, 6]),
        3 => constrained::sudokus(2, 2, 0.1),
        3 => constrained::sudokus(2, 3, 0.5),
    ]
}

fn by_textbook(grid: &Sudoku, most: usize) -> Vec<Sudoku> {
    let filled = |row: Vec<u32>| {
        let mut row = row.into_iter();
        let fill = |&clue| if clue == 0 { row.next().unwrap() as u8 + 1 } else { clue };
        grid.with_values(&grid.values().iter().map(fill).collect::<Vec<_>>())
    };
    let rows = if grid.clash().is_some() { Vec::new() } else { textbook(Filling::new(grid), most) };
    rows.into_iter().map(filled).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_vector_width_finds_what_the_textbook_does(
        grids in prop::collection::vec(grids(BoxShape::NINE, 0.62), 1..50),
    ) {
        let nines: Vec<_> = grids.iter().map(|grid| *grid.as_nine().unwrap()).collect();
        let wanted: Vec<_> = grids.iter().map(|grid| by_textbook(grid, 20)).collect();
        for (name, level) in simd::available() {
            let run = |most, guessing| lanes::search(&nines, most, guessing, Shown::First, level, &Unwatched);
            let (counted, first) = (run(20, Guessing::Fastest).unwrap(), run(1, Guessing::InOrder).unwrap());
            for ((wanted, counted), first) in wanted.iter().zip(counted).zip(first) {
                prop_assert!(!counted.set_aside && !first.set_aside);
                prop_assert_eq!(counted.solutions, wanted.len() as u64, "{}", name);
                let smallest = (first.solutions > 0).then(|| Sudoku::from_nine(&first.solution));
                prop_assert_eq!(smallest.as_ref(), wanted.first(), "{}", name);
                if let [only] = &wanted[..] {
                    prop_assert_eq!(&counted.solution[..], only.values(), "{}", name);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_size_gives_the_textbook_order_and_count(grid in any_grid()) {
        let wanted = by_textbook(&grid, 12);
        prop_assert_eq!(&grid.solutions().take(12).collect::<Vec<_>>(), &wanted);
        let only = wanted.first().filter(|_| wanted.len() == 1).cloned();
        prop_assert_eq!(count(&grid, 12, &Unwatched), Ok((wanted.len() as u64, only)));
    }

    #[test]
    fn each_engine_alone_gives_the_textbook_order_and_verdict(grid in any_grid()) {
        let wanted = by_textbook(&grid, 4);
        let sweeps = simd::available().into_iter().map(|(name, level)| (Engine::Sweeps, name, level));
        for (engine, name, level) in sweeps.chain([(Engine::Sat, "", simd::level())]) {
            let prover = || Prover::with_only(engine, level, &grid);
            let mut in_order = InOrder::with(prover());
            let found = std::iter::from_fn(|| in_order.next_solution().unwrap()).take(4);
            prop_assert_eq!(&found.collect::<Vec<_>>(), &wanted, "{:?} {}", engine, name);
            let (solutions, _) = prover().count(2).unwrap().unwrap();
            prop_assert_eq!(solutions, wanted.len().min(2) as u64, "{:?} {}", engine, name);
        }
    }
}

/// Without the matching, this would take far longer than anyone would wait.
#[test]
fn a_row_with_too_few_values_for_its_cells_has_no_solution() {
    let mut grid = Sudoku::new(BoxShape::new(5, 5).unwrap(), vec![0; 625]).unwrap();
    let candidates = (0..625).map(|cell| if cell < 20 { (1 << 19) - 1 } else { (1 << 25) - 1 });
    grid = grid.with_rules(Rules { candidates: candidates.collect(), ..Rules::default() }).unwrap();
    assert_eq!(count(&grid, 2, &Unwatched), Ok((0, None)));
    assert_eq!(InOrder::new(&grid, &Unwatched).next_solution(), Ok(None));
}

/// The lanes are full for thousands of sweeps here, which no small grid brings about.
#[test]
fn a_sparse_non_consecutive_grid_has_the_textbooks_first_solutions() {
    let blank = Sudoku::new(BoxShape::new(2, 4).unwrap(), vec![0; 64]).unwrap();
    let grid = blank.with_rules(Rules::from_iter([Rule::NonConsecutive])).unwrap();
    let wanted = by_textbook(&grid, 20);
    for (name, level) in simd::available() {
        let mut in_order = InOrder::with(Prover::with_only(Engine::Sweeps, level, &grid));
        let found = std::iter::from_fn(|| in_order.next_solution().unwrap()).take(20);
        assert_eq!(found.collect::<Vec<_>>(), wanted, "{name}");
    }
}

//! The benchmark's inputs. Each is made when it is first asked for, and given as its path.

use crate::puzzlekit;

const DIFFERENT_SUDOKUS: usize = 20_000;

pub struct Inputs(tempfile::TempDir);

fn generated(arguments: &[&str]) -> Vec<u8> {
    puzzlekit(&[&["generate"], arguments, &["--seed", "1"]].concat()).output().unwrap().stdout
}

impl Inputs {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self, name: String, make: impl FnOnce() -> Vec<u8>) -> String {
        let path = self.0.path().join(name);
        if !path.exists() {
            std::fs::write(&path, make()).unwrap();
        }
        path.to_str().unwrap().to_owned()
    }

    /// Sudokus with no clue to spare, about 24 each.
    pub fn minimal(&self, puzzles: usize) -> String {
        self.file(format!("minimal-{puzzles}"), || match puzzles / DIFFERENT_SUDOKUS {
            1 => generated(&["sudoku", "-n", &puzzles.to_string()]),
            copies => std::fs::read(self.minimal(DIFFERENT_SUDOKUS)).unwrap().repeat(copies),
        })
    }

    /// The same with every fifth cell given as well, about 35 clues each.
    pub fn easy(&self, puzzles: usize) -> String {
        self.file(format!("easy-{puzzles}"), || {
            let path = self.minimal(DIFFERENT_SUDOKUS);
            let solutions = puzzlekit(&["solve", &path]).output().unwrap().stdout;
            let mut text = std::fs::read(path).unwrap();
            text.iter_mut().zip(solutions).step_by(5).for_each(|(cell, value)| *cell = value);
            text.repeat(puzzles / DIFFERENT_SUDOKUS)
        })
    }

    pub fn large(&self, puzzles: usize) -> String {
        self.file("large".into(), || {
            generated(&["sudoku", "--size", "16", "-n", &puzzles.to_string()])
        })
    }

    pub fn maze(&self, loops: &str) -> String {
        self.file(format!("maze-{loops}"), || {
            generated(&["maze", "--size", "3001x3001", "--loops", loops])
        })
    }

    /// One corridor that winds through the whole grid.
    pub fn corridor(&self, side: usize) -> String {
        let cell = |row: usize, col: usize| {
            let is_inside = (1..side - 1).contains(&row) && (1..side - 1).contains(&col);
            let turn = if row % 4 == 2 { side - 2 } else { 1 };
            [
                b'1' - u8::from(is_inside && (row % 2 == 1 || col == turn)),
                if col + 1 == side { b'\n' } else { b' ' },
            ]
        };
        self.file(format!("corridor-{side}"), || {
            (0..side * side).flat_map(|at| cell(at / side, at % side)).collect()
        })
    }
}

/// A subset sum of forty amounts of twelve digits, half of which make the target.
pub fn amounts() -> String {
    let amount = |n: u64| {
        100_000_000_000 + (n + 7).pow(7).wrapping_mul(0x9e37_79b9_7f4a_7c15) % 900_000_000_000
    };
    let numbers: Vec<_> = (0..40).map(amount).collect();
    format!(
        "kind='subset-sum', numbers={numbers:?}, target={}",
        numbers.iter().step_by(2).sum::<u64>()
    )
}

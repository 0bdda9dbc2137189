//! The benchmark's inputs. Each is made when it is first asked for, and given as its path.

use crate::puzzlekit;

const DIFFERENT_SUDOKUS: usize = 20_000;

pub const VARIANTS: usize = 200;

pub struct Inputs(tempfile::TempDir);

fn generated(arguments: &[&str]) -> Vec<u8> {
    puzzlekit(&[&["generate"], arguments, &["--seed", "1"]].concat()).output().unwrap().stdout
}

impl Inputs {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn folder(&self) -> &std::path::Path {
        self.0.path()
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

    /// The solutions of the minimal sudokus.
    pub fn full(&self) -> String {
        self.file("full".into(), || {
            puzzlekit(&["solve", &self.minimal(DIFFERENT_SUDOKUS)]).output().unwrap().stdout
        })
    }

    /// The easy sudokus as a data set with ids, and their answers under those ids in another order.
    pub fn run_to_score(&self, rows: usize) -> [String; 2] {
        let table = |header: &str, lines: Vec<u8>, step: usize| {
            let lines = Vec::from_iter(std::str::from_utf8(&lines).unwrap().lines());
            let ids = (0..rows).map(|row| row * step % rows);
            let rows = String::from_iter(ids.map(|id| format!("{id},{}\n", lines[id])));
            format!("id,{header}\n{rows}").into_bytes()
        };
        let puzzles = || std::fs::read(self.easy(rows)).unwrap();
        let answers = || std::fs::read(self.full()).unwrap().repeat(rows / DIFFERENT_SUDOKUS);
        [
            self.file("data-set.csv".into(), || table("puzzle", puzzles(), 1)),
            // A large prime step reaches every row once, and far from the one before.
            self.file("responses.csv".into(), || table("response", answers(), 618_031)),
        ]
    }

    pub fn variant(&self, option: &str) -> String {
        self.file(option.into(), || {
            generated(&["sudoku", option, "-n", &VARIANTS.to_string(), "--to", "solo"])
        })
    }

    pub fn large(&self, puzzles: usize) -> String {
        self.file("large".into(), || {
            generated(&["sudoku", "--size", "16", "-n", &puzzles.to_string()])
        })
    }

    pub fn maze(&self, size: &str, loops: &str) -> String {
        self.file(format!("maze-{size}-{loops}"), || {
            generated(&["maze", "--size", size, "--loops", loops])
        })
    }

    /// A thousand scenarios on a map of 512×512 with two hundred scattered blocks.
    pub fn scenarios(&self) -> String {
        let corner = |block: u64| {
            [0, 1].map(|axis| {
                (block / [1, 14][axis] % 14 * 36 + drawn(2 * block + axis as u64, 12)) as usize
            })
        };
        let blocks: Vec<_> = (0..196).map(corner).collect();
        let is_wall = |at: [usize; 2]| {
            blocks.iter().any(|block| {
                (0..2).all(|axis| (1..23).contains(&at[axis].wrapping_sub(block[axis])))
            })
        };
        self.file("blocks.map".into(), || {
            let row =
                |y| (0..512).map(move |x| if is_wall([x, y]) { b'@' } else { b'.' }).chain(*b"\n");
            "type octile\nheight 512\nwidth 512\nmap\n"
                .bytes()
                .chain((0..512).flat_map(row))
                .collect()
        });
        self.file("blocks.map.scen".into(), || {
            let cells =
                (1000..).map(|n| [drawn(2 * n, 512) as usize, drawn(2 * n + 1, 512) as usize]);
            let ends: Vec<_> = cells.filter(|&at| !is_wall(at)).take(2000).collect();
            let line = |ends: &[[usize; 2]]| {
                format!(
                    "0\tblocks.map\t512\t512\t{}\t{}\t{}\t{}\t1\n",
                    ends[0][0], ends[0][1], ends[1][0], ends[1][1]
                )
            };
            format!("version 1\n{}", ends.chunks(2).map(line).collect::<String>()).into()
        })
    }

    /// 2000×2000 digits from 1 to 9.
    pub fn costs(&self) -> String {
        let byte = |at: u64| if at % 2001 == 2000 { b'\n' } else { b'1' + drawn(at, 9) as u8 };
        self.file("costs".into(), || (0..2001 * 2000).map(byte).collect())
    }

    /// Invoices of up to so many cents, and the total of every `step`th.
    pub fn invoices(&self, rows: u64, cents: u64, step: usize) -> [String; 2] {
        let amounts = || (0..rows).map(|row| 100 + drawn(row, cents));
        let written = |cents: u64| format!("{}.{:02}", cents / 100, cents % 100);
        let table =
            amounts().enumerate().map(|(row, amount)| format!("N{row},{}\n", written(amount)));
        let path = self.file(format!("invoices-{rows}-{cents}"), || {
            format!("invoice,amount\n{}", table.collect::<String>()).into()
        });
        [path, written(amounts().step_by(step).sum())]
    }

    /// Forty multiples of ten and one odd amount, and a target that none of their totals is near.
    pub fn round_invoices(&self) -> [String; 2] {
        let rows = (0..40).map(|row| format!("N{row},{}.00\n", 10 + 10 * drawn(row, 50)));
        let table = format!("invoice,amount\n{}N40,19.99\n", rows.collect::<String>());
        [self.file("round-invoices".into(), || table.into()), "5005".into()]
    }

    pub fn few_sudokus(&self) -> String {
        self.file("few".into(), || generated(&["sudoku", "-n", "100"]))
    }

    /// A sudoku with 153,300 solutions: a full grid less its first 44 values.
    pub fn sparse_sudoku(&self) -> String {
        self.file("sparse".into(), || {
            format!("{:.>81}\n", "1713924856961537284287419635345286179").into()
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

/// The `n`th of a fixed series of numbers below a bound.
fn drawn(n: u64, bound: u64) -> u64 {
    let stir = |bits: u64| (bits ^ bits >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (stir(stir(stir(n + 1))) >> 20) % bound
}

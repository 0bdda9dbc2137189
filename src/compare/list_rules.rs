//! The rules of the kinds whose answer is a list.

use std::collections::{HashMap, HashSet};

use super::judge::Case;
use super::{Finding, Ruling};
use crate::puzzle::wording::{counted, quoted};
use crate::puzzle::{Decimal, Hanoi, Item, Kind, Position, Puzzle, Rows, Sum, Vocabulary};

/// The number of rows, if each is valid and none comes too often.
pub(super) fn check(case: &Case, rows: &Rows, lines: &[u64]) -> Ruling<u64> {
    let blame = |number: usize, finding: Finding| {
        let row = quoted(&text(rows, rows.get(number)));
        finding.introduced(&format!("{row} ")).on_line(lines.get(number).copied())
    };
    if let Puzzle::Hanoi(tower) = case.puzzle {
        return moves(tower, rows, case.options.most_listed(Kind::Hanoi), blame);
    }
    let stock = Stock::of(case.puzzle, &rows.vocabulary);
    let mut seen: HashMap<Vec<i64>, u128> = HashMap::with_capacity(rows.len());
    for (number, row) in rows.iter().enumerate() {
        let values =
            stock.values(row, &rows.vocabulary).map_err(|finding| blame(number, finding))?;
        let allowed = stock.check(&values).map_err(|finding| blame(number, finding))?;
        let times = seen.entry(values).or_default();
        *times += 1;
        if *times > allowed {
            let fault = format!(
                "is given more than {}",
                counted(allowed, "time").replace("1 time", "once")
            );
            return Err(blame(number, Finding::fail(fault)));
        }
    }
    Ok(rows.len() as u64)
}

/// The first solution that a list of valid rows lacks, as the end of a sentence.
pub(super) fn first_missing(puzzle: &Puzzle, rows: &Rows) -> String {
    let (theirs, ours) = (&rows.vocabulary, &puzzle.vocabulary());
    let (given, all) = (Stock::of(puzzle, theirs), Stock::of(puzzle, ours));
    let mut left: HashMap<_, usize> = HashMap::new();
    rows.iter().for_each(|row| *left.entry(given.values(row, theirs).ok()).or_default() += 1);
    let is_missing = |row: &Vec<u32>| {
        left.get_mut(&all.values(row, ours).ok()).filter(|n| **n > 0).map(|n| *n -= 1).is_none()
    };
    let missing = puzzle.rows().find(is_missing).map(|row| text(&Rows::of(ours.clone()), &row));
    missing.map_or(String::new(), |row| format!(", such as {}", quoted(&row)))
}

fn text(rows: &Rows, row: &[u32]) -> String {
    let words: Vec<_> = rows.items(&row[..row.len().min(64)]).iter().map(Item::to_string).collect();
    if words.is_empty() { "{}".into() } else { words.join(" ") }
}

/// The values that a puzzle offers, each as a number: a column, an amount, or an item's first place.
struct Stock<'a> {
    puzzle: &'a Puzzle,
    /// The value of each word that the rows use, if it has one.
    meanings: Vec<Option<i64>>,
    /// How many there are of each value.
    supply: HashMap<i64, usize>,
}

impl<'a> Stock<'a> {
    fn of(puzzle: &'a Puzzle, words: &Vocabulary) -> Self {
        let mut first_places = HashMap::new();
        let offered: Vec<i64> = match puzzle {
            Puzzle::Permutations(of) | Puzzle::Combinations(of) => (0..)
                .zip(of.items())
                .map(|(at, item)| *first_places.entry(item.text()).or_insert(at))
                .collect(),
            Puzzle::CombinationSum(sum) | Puzzle::SubsetSum(sum) => sum.numbers().to_vec(),
            _ => Vec::new(),
        };
        let mut supply = HashMap::new();
        offered.into_iter().for_each(|value| *supply.entry(value).or_default() += 1);
        let meaning = |item: &Item| match puzzle {
            Puzzle::CombinationSum(sum) | Puzzle::SubsetSum(sum) => {
                amount(&item.text(), sum).filter(|amount| supply.contains_key(amount))
            }
            Puzzle::Queens(of) => {
                item.text().parse().ok().filter(|col| (0..of.n() as i64).contains(col))
            }
            _ => first_places.get(&item.text()).copied(),
        };
        let meanings = match (words, puzzle) {
            (Vocabulary::Listed(items), _) => items.iter().map(meaning).collect(),
            (_, Puzzle::Queens(of)) => (0..of.n() as i64).map(Some).collect(),
            _ => Vec::new(),
        };
        Self { puzzle, meanings, supply }
    }

    /// A row's values, sorted where their order means nothing.
    fn values(&self, row: &[u32], words: &Vocabulary) -> Ruling<Vec<i64>> {
        let value = |&index: &u32| {
            self.meanings.get(index as usize).copied().flatten().ok_or_else(|| {
                let wanted = match self.puzzle {
                    Puzzle::Queens(of) => format!("a column from 0 to {}", of.n().max(1) - 1),
                    _ => "among the puzzle's values".to_owned(),
                };
                Finding::fail(format!(
                    "holds {}, which is not {wanted}",
                    quoted(&words.item(index).text())
                ))
            })
        };
        let mut values = row.iter().map(value).collect::<Ruling<Vec<_>>>()?;
        if !matches!(self.puzzle, Puzzle::Queens(_) | Puzzle::Permutations(_)) {
            values.sort_unstable();
        }
        Ok(values)
    }

    /// How often a row may come, if it is a solution.
    fn check(&self, values: &[i64]) -> Ruling<u128> {
        let length = |wanted: usize| match values.len() {
            found if found == wanted => Ok(()),
            found => Err(Finding::fail(format!("has {}, not {wanted}", counted(found, "value")))),
        };
        match self.puzzle {
            Puzzle::Queens(of) => length(of.n()).and_then(|()| peaceful(values)).map(|()| 1),
            Puzzle::Permutations(of) | Puzzle::Combinations(of) => {
                length(of.k()).and_then(|()| self.ways(values, of.distinct()))
            }
            Puzzle::CombinationSum(sum) | Puzzle::SubsetSum(sum) => {
                let total: i128 = values.iter().map(|&value| i128::from(value)).sum();
                if total != i128::from(sum.target()) {
                    let total = i64::try_from(total)
                        .map_or("too much".into(), |t| sum.decimal(t).to_string());
                    return Err(Finding::fail(format!(
                        "adds up to {total}, not {}",
                        sum.decimal(sum.target())
                    )));
                }
                if sum.reusable() { Ok(1) } else { self.ways(values, sum.distinct()) }
            }
            _ => Ok(1),
        }
    }

    /// In how many ways equal items give these values.
    fn ways(&self, values: &[i64], distinct: bool) -> Ruling<u128> {
        let mut sorted = values.to_vec();
        sorted.sort_unstable();
        let mut ways = 1_u128;
        for run in sorted.chunk_by(i64::eq) {
            let supply = self.supply.get(&run[0]).copied().unwrap_or(0);
            let Some(spare) = supply.checked_sub(run.len()) else {
                return Err(Finding::fail("uses a value more often than the puzzle has it"));
            };
            let mut choices = 1_u128;
            for taken in 1..=run.len() {
                let orders =
                    if self.puzzle.kind() == Kind::Permutations { 1 } else { taken as u128 };
                choices = choices
                    .checked_mul((spare + taken) as u128)
                    .map_or(u128::MAX, |all| all / orders);
            }
            ways = ways.saturating_mul(choices);
        }
        Ok(if distinct { 1 } else { ways })
    }
}

fn amount(text: &str, sum: &Sum) -> Option<i64> {
    let (number, places) = (text.parse::<Decimal>().ok()?.reduced(), sum.decimal(0).places());
    (number.places() <= places).then(|| number.scaled(places).ok())?
}

fn peaceful(columns: &[i64]) -> Ruling {
    for (slope, line) in [(0, "column"), (1, "diagonal"), (-1, "diagonal")] {
        let line_of = |row: usize| columns[row] + slope * row as i64;
        let mut taken = HashSet::with_capacity(columns.len());
        if let Some(row) = (0..columns.len()).find(|&row| !taken.insert(line_of(row))) {
            let rows = (0..=row).filter(|&other| line_of(other) == line_of(row));
            let cells: Vec<_> = rows.map(|row| Position::new(row, columns[row] as usize)).collect();
            let message = format!("has the queens at {} and {} on one {line}", cells[0], cells[1]);
            return Err(Finding::fail(message).at(cells));
        }
    }
    Ok(())
}

/// Any legal moves that bring the tower across are right; with a limit, any that come to it.
fn moves(
    tower: &Hanoi,
    rows: &Rows,
    most: u64,
    blame: impl Fn(usize, Finding) -> Finding,
) -> Ruling<u64> {
    let mut pegs = [(1..=i64::from(tower.disks())).rev().collect::<Vec<_>>(), vec![], vec![]];
    for (number, row) in rows.iter().enumerate() {
        let fault = |text: String| Err(blame(number, Finding::fail(text)));
        let peg = |item: &Item| tower.pegs().iter().position(|peg| peg.text() == item.text());
        let parts = match &rows.items(row)[..] {
            [disk, from, to] => disk.text().parse::<i64>().ok().zip(peg(from).zip(peg(to))),
            _ => None,
        };
        let Some((disk, (from, to))) = parts.filter(|(_, (from, to))| from != to) else {
            return fault("is not a disk and two of the pegs".into());
        };
        if pegs[from].pop() != Some(disk) {
            return fault(format!(
                "moves disk {disk}, which is not on top of {}",
                tower.pegs()[from]
            ));
        } else if let Some(below) = pegs[to].last().filter(|&&below| below < disk) {
            return fault(format!("puts disk {disk} on the smaller disk {below}"));
        }
        pegs[to].push(disk);
    }
    let (made, left) = (rows.len() as u64, pegs[0].len() + pegs[1].len());
    if left > 0 && made < most {
        let message = format!(
            "after {}, {} not on {}",
            counted(made, "move"),
            counted(left, "disk") + if left == 1 { " is" } else { " are" },
            tower.pegs()[2]
        );
        return Err(Finding::fail(message));
    }
    Ok(made)
}

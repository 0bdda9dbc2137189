//! Queens.

use super::problem::{Breach, Judge, Problem, RowRules, RowStream, require_length};
use crate::puzzle::{Item, Kind, Outcome, Position, Queens, Result, SolveOptions};
use crate::solve::Request;
use crate::solve::backtrack::Backtracker;
use crate::solve::queens::{self, Board};
use crate::solve::trace::{Steps, explained, no_search};

impl Problem for Queens {
    fn solve(&self, request: &mut Request) -> Result<Outcome> {
        queens::check(*self, request.options)?;
        Ok(queens::solve(*self, request)?)
    }

    fn rows(&self, _: Kind) -> RowStream<'_> {
        match self.any() {
            true => Box::new(queens::construct(self.n()).into_iter()),
            false => Box::new(Backtracker::new(Board::<false>::quick(*self)).into_rows()),
        }
    }

    fn steps(&self, _: Kind, _: &SolveOptions, most: u64) -> Result<Steps<'_>> {
        match self.any() {
            true => Err(no_search("`any` builds its placement")),
            false => Ok(explained(Board::new(*self), most)),
        }
    }

    fn judge(&self, _: Kind) -> Judge<'_> {
        Judge::Rows(Box::new(*self))
    }
}

impl RowRules for Queens {
    fn value(&self, word: &Item) -> Result<i64, String> {
        let column =
            if let Item::Integer(column) = word { Some(*column) } else { word.text().parse().ok() };
        let column = column.filter(|col| (0..self.n() as i64).contains(col));
        column.ok_or_else(|| format!("a column from 0 to {}", self.n().max(1) - 1))
    }

    fn is_ordered(&self) -> bool {
        true
    }

    fn check(&self, columns: &[i64]) -> Result<u128, Breach> {
        require_length(columns, self.n())?;
        for (slope, line) in [(0, "column"), (1, "diagonal"), (-1, "diagonal")] {
            let line_of = |row: usize| columns[row] + slope * row as i64;
            let mut taken = vec![false; 3 * columns.len()];
            let is_taken = |&row: &usize| {
                std::mem::replace(&mut taken[(line_of(row) + columns.len() as i64) as usize], true)
            };
            if let Some(row) = (0..columns.len()).find(is_taken) {
                let rows = (0..=row).filter(|&other| line_of(other) == line_of(row));
                let cells: Vec<_> =
                    rows.map(|row| Position::new(row, columns[row] as usize)).collect();
                let fault =
                    format!("has the queens at {} and {} on one {line}", cells[0], cells[1]);
                return Err(Breach(fault, cells));
            }
        }
        match self.standing().find(|at| columns[at.row] != at.col as i64) {
            Some(at) => Err(Breach(format!("lacks the queen at {at}"), vec![at])),
            None => Ok(1),
        }
    }

    fn unify(&self, columns: &mut Vec<i64>) {
        if !self.fundamental {
            return;
        }
        let (last, mut image) = (columns.len() as i64 - 1, columns.clone());
        for _ in 0..4 {
            let before = image.clone();
            (0..).zip(before).for_each(|(row, col)| image[col as usize] = last - row);
            let mirrored = image.iter().map(|col| last - col).collect();
            *columns = std::mem::take(columns).min(image.clone()).min(mirrored);
        }
    }

    fn enough(&self) -> u64 {
        if self.any() { 1 } else { u64::MAX }
    }
}

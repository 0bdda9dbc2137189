//! The Towers of Hanoi. No search is needed: the number of a move gives its disk and its pegs.

use super::control::Ticker;
use super::request::Request;
use crate::puzzle::{Hanoi, Outcome, Status, Stopped};

pub fn solve(tower: &Hanoi, request: &mut Request) -> Result<Outcome, Stopped> {
    let (mut ticker, listed) = (Ticker::new(request.control), tower.moves().min(request.most));
    for number in 1..=listed {
        ticker.spend(4)?;
        request.sink.row(&nth_move(tower, number), 0)?;
    }
    let outcome = request.outcome(listed, |_| Ok(tower.moves()))?;
    // A tower of no disks is solved in no moves.
    Ok(Outcome { status: Status::Solved, ..outcome })
}

pub fn moves(tower: &Hanoi) -> impl Iterator<Item = [u32; 3]> {
    (1..=tower.moves()).map(|number| nth_move(tower, number))
}

/// The move with this number, from 1, as indices into the tower's items.
///
/// Disk d makes every move whose number has d - 1 trailing zeros, and always circles the pegs the
/// same way: the largest disk backwards, from the first peg to the last, the next one forwards.
fn nth_move(tower: &Hanoi, number: u64) -> [u32; 3] {
    let disk = number.trailing_zeros() + 1;
    let earlier_moves = (number >> (disk - 1) >> 1) % 3;
    let stride = if (tower.disks() - disk).is_multiple_of(2) { 2 } else { 1 };
    let from = earlier_moves as u32 * stride % 3;
    [2 + disk, from, (from + stride) % 3]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_recursion(disk: u32, [from, spare, to]: [u32; 3], moves: &mut Vec<[u32; 3]>) {
        if disk > 0 {
            by_recursion(disk - 1, [from, to, spare], moves);
            moves.push([2 + disk, from, to]);
            by_recursion(disk - 1, [spare, from, to], moves);
        }
    }

    #[test]
    fn the_moves_are_those_of_the_textbook_recursion() {
        for disks in 0..10 {
            let mut wanted = Vec::new();
            by_recursion(disks, [0, 1, 2], &mut wanted);
            let tower = Hanoi::new(disks.into(), None).unwrap();
            assert_eq!(moves(&tower).collect::<Vec<_>>(), wanted);
        }
    }

    #[test]
    fn the_largest_of_64_disks_moves_once_in_the_middle() {
        assert_eq!(nth_move(&Hanoi::new(64, None).unwrap(), 1 << 63), [66, 0, 2]);
    }
}

//! Where two series of puzzles or answers agree again after a difference.
//!
//! Only a window of each is held. Finding a place costs no more than the items that it lets go, so
//! the time is linear. Keys only choose what is compared with what: they never give a verdict.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hasher};

use crate::puzzle::{Claim, Shown};

const MOST_ITEMS: usize = 4096;
const MOST_CELLS: usize = 16 << 20;

/// A hash of the digits and letters of an answer, which its claim and its plain text have in common.
#[derive(Default)]
pub struct Key {
    hasher: DefaultHasher,
    cells: usize,
}

impl Key {
    pub fn of(claim: &Claim) -> Self {
        let mut key = Self::default();
        match &claim.shown {
            Shown::Maze(maze) => {
                maze.each_row().for_each(|row| key.add(row.iter().map(|&it| it as u8)))
            }
            Shown::Sudokus(grids) => {
                grids.iter().for_each(|it| key.add(it.values().iter().copied()))
            }
            Shown::Rows(rows, _) => {
                let items = rows.iter().flat_map(|row| rows.items(row));
                items.for_each(|item| key.add_text(&item.text()));
            }
            Shown::Problem(puzzle) => key.add_text(&format!("{puzzle:?}")),
            Shown::Unreadable(error) => key.add_text(error.message()),
            Shown::Nothing | Shown::EmptyList => {}
        }
        claim.count().iter().for_each(|count| key.add_text(&count.to_string()));
        claim
            .ways()
            .filter(|_| claim.shown == Shown::Nothing)
            .for_each(|way| key.add_text(&format!("{way:?}")));
        key
    }

    /// A letter counts as the number that it is in a sudoku.
    pub fn add_text(&mut self, text: &str) {
        self.add(text.chars().filter_map(|symbol| symbol.to_digit(36)).map(|value| value as u8));
    }

    fn add(&mut self, values: impl Iterator<Item = u8>) {
        let mut digits = Vec::with_capacity(values.size_hint().0);
        for value in values {
            digits.extend((value > 9).then_some(value / 10));
            digits.push(value % 10);
        }
        self.cells += digits.len();
        self.hasher.write(&digits);
    }
}

/// The next items of one series.
pub struct Window<T> {
    items: VecDeque<(T, usize)>,
    keys: VecDeque<u64>,
    cells: usize,
    /// Whether the series has no more than these.
    pub is_last: bool,
}

impl<T> Default for Window<T> {
    fn default() -> Self {
        Self { items: VecDeque::new(), keys: VecDeque::new(), cells: 0, is_last: false }
    }
}

impl<T> Window<T> {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// However large the items, it holds a few.
    pub fn has_room(&self) -> bool {
        let length = self.items.len();
        !self.is_last && (length < 3 || length < MOST_ITEMS && self.cells < MOST_CELLS)
    }

    pub fn push(&mut self, Key { hasher, cells }: Key, item: T) {
        self.items.push_back((item, cells));
        self.keys.push_back(hasher.finish());
        self.cells += cells;
    }

    pub fn fill(&mut self, mut next: impl FnMut() -> Option<(Key, T)>) {
        self.is_last = false;
        while self.has_room() {
            match next() {
                Some((key, item)) => self.push(key, item),
                None => self.is_last = true,
            }
        }
    }

    pub fn first(&self) -> Option<&T> {
        self.items.front().map(|(item, _)| item)
    }

    pub fn pop(&mut self) -> Option<T> {
        let (item, cells) = self.items.pop_front()?;
        self.keys.pop_front();
        self.cells -= cells;
        Some(item)
    }
}

/// Takes the next items from two full windows, up to where they agree. Those that are not paired
/// are in one series only.
pub fn next_pairs<'a, A, B>(
    old: &'a mut Window<A>,
    new: &'a mut Window<B>,
) -> impl Iterator<Item = (Option<A>, Option<B>)> + 'a {
    let [olds, news] = gap(&old.keys, &new.keys, old.is_last && new.is_last);
    (0..olds.max(news)).map(move |at| {
        ((at < olds).then(|| old.pop()).flatten(), (at < news).then(|| new.pop()).flatten())
    })
}

/// How many to take from each.
fn gap(old: &VecDeque<u64>, new: &VecDeque<u64>, is_whole: bool) -> [usize; 2] {
    if old.front() == new.front() || old.is_empty() || new.is_empty() {
        return [old, new].map(|keys| keys.len().min(1));
    }
    let run =
        |[i, j]: [usize; 2]| old.range(i..).zip(new.range(j..)).take_while(|(a, b)| a == b).count();
    // Of the places that are equally near, the best agrees for longest, or else leaves as much of both.
    let merit = |&[i, j]: &[usize; 2]| {
        (i.min(j) + run([i, j]), is_whole && old.len() - i == new.len() - j, i == j)
    };
    // Far off, one answer such as `no solution` may agree by chance.
    let is_telling = |&[i, j]: &[usize; 2]| {
        let is_next_alike = old.get(i + 1).zip(new.get(j + 1)).is_none_or(|(a, b)| a == b);
        i == j || i.max(j) <= 2 || is_next_alike
    };
    let (mut in_old, mut in_new) = (HashMap::new(), HashMap::new());
    for far in 0..old.len().max(new.len()) {
        let (was, is) = (old.get(far), new.get(far));
        was.map(|key| in_old.entry(key).or_insert(far));
        is.map(|key| in_new.entry(key).or_insert(far));
        let places = [
            was.filter(|_| was == is).map(|_| [far, far]),
            was.and_then(|key| Some([far, *in_new.get(key)?])),
            is.and_then(|key| Some([*in_old.get(key)?, far])),
        ];
        if let Some(best) = places.into_iter().flatten().filter(is_telling).max_by_key(merit) {
            return best;
        }
    }
    let shorter = old.len().min(new.len());
    [if is_whole { shorter } else { shorter.div_ceil(2) }; 2]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `=` for a pair that agrees, `~` for one that does not, and `-` or `+` for an item alone.
    fn script(old: &str, new: &str) -> String {
        let (mut series, mut script) = ([old.chars(), new.chars()], String::new());
        let [mut was, mut is] = [Window::default(), Window::default()];
        loop {
            for (window, items) in [&mut was, &mut is].into_iter().zip(&mut series) {
                window.fill(|| {
                    let (item, mut key) = (items.next()?, Key::default());
                    key.add_text(&u32::from(item).to_string());
                    Some((key, item))
                });
            }
            if was.is_empty() && is.is_empty() {
                return script;
            }
            script.extend(next_pairs(&mut was, &mut is).map(|pair| match pair {
                (Some(old), Some(new)) => {
                    if old == new {
                        '='
                    } else {
                        '~'
                    }
                }
                (Some(_), None) => '-',
                (None, _) => '+',
            }));
        }
    }

    #[test]
    fn one_edit_is_one_difference() {
        for (old, new, wanted) in [
            ("abc", "xabc", "+==="),
            ("abc", "ac", "=-="),
            ("abc", "axc", "=~="),
            ("abc", "xyz", "~~~"),
            ("abcde", "aecdb", "=~==~"),
            ("aaaa", "axaa", "=~=="),
            ("aaaa", "axaaa", "=+==="),
            ("aaab", "xaaab", "+===="),
            ("abnc", "apqrnsbnc", "=+++++==="),
            ("ab", "", "--"),
        ] {
            assert_eq!(script(old, new), wanted, "{old} {new}");
        }
    }

    #[test]
    fn series_longer_than_the_window_stay_in_step() {
        let old: Vec<_> = ('\u{100}'..).take(5 * MOST_ITEMS).collect();
        let new = [&old[..10], &['x'; 3000], &old[10..9000], &old[11_000..]].concat();
        let script = script(&String::from_iter(old), &String::from_iter(new));
        assert_eq!(['+', '-', '~'].map(|sign| script.matches(sign).count()), [3000, 2000, 0]);
    }
}

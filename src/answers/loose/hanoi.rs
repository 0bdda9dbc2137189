//! Hanoi's moves in words, without their disks, or between numbered pegs.

use std::borrow::Cow;
use std::collections::HashMap;

use super::phrases::{DISKS, Words};
use super::syntax::is_number;
use crate::puzzle::{
    Conventions, Item, LineNumbers, Origin, Puzzle, Rows, RowsBuilder, Vocabulary,
};

/// The disk, if it is named, and the two pegs in `Move disk 1 from A to C` or `A -> C`. It also says
/// whether the only number stands where the number of the move would, as in `Step 3: A -> C`.
pub fn spoken(text: &str, is_name: impl Fn(&str) -> bool) -> Option<(Vec<Cow<'_, str>>, bool)> {
    // A hyphen parts two words, unless it is the sign of a number.
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '-');
    let words = words.flat_map(|word| word.split(move |it| it == '-' && !is_number(word)));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let place = |wanted: Words| words.iter().position(|it| wanted.contains(&&*it.to_lowercase()));
    let is_value = |word: &&str| {
        is_number(word) || is_name(word) || word.len() == 1 && word.starts_with(char::is_uppercase)
    };
    let is_move = text.contains(['>', '→']) || place(&["to"]).is_some();
    let is_about_all =
        place(&["disks", "discs", "moves", "steps"]).is_some() && place(&["case"]).is_none();
    let mut values: Vec<_> = words.iter().copied().filter(is_value).collect();
    if !is_move || is_about_all || values.len() < 2 {
        return None;
    }
    let (before, after) = text.split_once(values[0])?;
    let is_numbered = values.len() > 2
        && is_number(values[0])
        && (after.trim_start().starts_with([':', '.', ')', ']'])
            || before.to_lowercase().contains("step")
            || after.trim_start().starts_with("moves"))
        && !DISKS.iter().any(|disk| before.to_lowercase().contains(disk));
    let has_disk = values.len() > 3;
    if is_numbered && has_disk {
        values.remove(0);
    }
    // Whatever else the line holds stays in the row, which is then no move.
    Some((values.into_iter().map(Cow::from).collect(), is_numbered && !has_disk))
}

/// Gives each move its disk and its pegs' names. If all moves `are_numbered` in turn, those numbers
/// are not disks. `known` holds the words of the puzzle, or else of the answer that is compared.
pub fn settle(
    (rows, lines): &mut (Rows, LineNumbers),
    puzzle: Option<&Puzzle>,
    known: &[String],
    given: Option<Origin>,
    are_numbered: bool,
) -> Option<Conventions> {
    let names = match puzzle.map(Puzzle::vocabulary) {
        Some(Vocabulary::Listed(items)) => items[..3].to_vec(),
        _ => ["A", "B", "C"].map(Item::of_text).to_vec(),
    };
    let word = |index: u32| rows.vocabulary.item(index);
    let pegs = || rows.iter().flat_map(|row| row.into_iter().rev().take(2)).map(word);
    let is_name = |peg: &Item| names.iter().any(|name| name.text() == peg.text());
    let has_names = known.is_empty() || names.iter().any(|it| known.contains(&it.text().into()));
    let is_numbered =
        has_names && pegs().all(|peg| matches!(peg, Item::Integer(_)) && !is_name(&peg));
    let is_step =
        |(row, step): (Vec<u32>, i64)| row.len() == 3 && word(row[0]) == Item::Integer(step);
    let counts_steps = are_numbered && rows.iter().zip(1..).all(is_step);
    if rows.len() == 0 || !(is_numbered || counts_steps || rows.iter().any(|row| row.len() == 2)) {
        return None;
    }
    let has_zero = pegs().any(|peg| peg == Item::Integer(0));
    let origin = given.unwrap_or(if has_zero { Origin::Zero } else { Origin::One });
    let named = |peg: Item| match peg {
        Item::Integer(number) if is_numbered => {
            let place = usize::try_from(number.saturating_sub(i64::from(origin == Origin::One)));
            place.ok().and_then(|place| names.get(place).cloned()).unwrap_or(peg)
        }
        _ => peg,
    };
    let lacks_disks = counts_steps || rows.iter().all(|row| row.len() == 2);
    // The first peg has as many disks as are taken from it, so the height need not be known.
    let (mut towers, mut taken) = (HashMap::<Item, Vec<i64>>::new(), 0);
    let mut settled = RowsBuilder::default();
    for (row, line) in rows.iter().zip(lines.iter()) {
        let mut items = rows.items(&row);
        if let [.., from, to] = &mut items[..] {
            (*from, *to) = (named(from.clone()), named(to.clone()));
        }
        if let [.., from, to] = &items[..]
            && lacks_disks
        {
            let disk = towers.entry(from.clone()).or_default().pop().unwrap_or_else(|| {
                taken += 1;
                taken
            });
            towers.entry(to.clone()).or_default().push(disk);
            items = vec![Item::Integer(disk), from.clone(), to.clone()];
        }
        settled.push(items.iter().map(Item::text), line);
    }
    (*rows, *lines) = settled.finish();
    is_numbered.then(|| Conventions::ALL.filter(|convention| convention.origin == origin))
}

//! The rules of the kinds whose answer is a list.

use std::collections::HashMap;

use super::finding::{Finding, Ruling, wrong};
use crate::kind::{self, Breach, Judge, RowRules};
use crate::puzzle::wording::{counted, quoted};
use crate::puzzle::{
    Decimal, Error, Hanoi, Item, LineNumbers, OfMatch, Puzzle, Rows, Sum, Vocabulary,
};
use crate::solve::{Control, Ticker};

/// The number of rows, if each is valid and none comes too often.
pub(super) fn check(
    rules: &dyn RowRules,
    rows: &Rows,
    lines: &LineNumbers,
    control: &dyn Control,
) -> Ruling<u64> {
    let (values_of, mut ticker) = (valuing(rules, &rows.vocabulary), Ticker::new(control));
    let mut judged = |number: usize, row: &[u32]| -> Ruling<_> {
        ticker.spend(64 * row.len()).map_err(Error::from)?;
        let blame = |Breach(fault, cells)| blame(rows, lines, number, fault).at(cells);
        let mut values = values_of(row).map_err(blame)?;
        let allowed = rules.check(&values).map_err(blame)?;
        rules.unify(&mut values);
        Ok((values, allowed))
    };
    // Only the rows that share their hash with another have to be kept.
    let mut hashes = Vec::with_capacity(rows.len());
    for (number, row) in rows.iter().enumerate() {
        hashes.push(hash(&judged(number, &row)?.0));
    }
    hashes.sort_unstable();
    let shared: Vec<_> =
        hashes.chunk_by(u64::eq).filter(|run| run.len() > 1).map(|run| run[0]).collect();
    let mut seen: HashMap<Vec<i64>, u128> = HashMap::new();
    drop(hashes);
    for (number, row) in rows.iter().enumerate().take_while(|_| !shared.is_empty()) {
        let (values, allowed) = judged(number, &row)?;
        if shared.binary_search(&hash(&values)).is_ok()
            && *seen.entry(values).and_modify(|times| *times += 1).or_insert(1) > allowed
        {
            let most = if allowed == 1 { "once".into() } else { counted(allowed, "time") };
            return Err(blame(rows, lines, number, format!("is given more than {most}")).into());
        }
    }
    Ok(rows.len() as u64)
}

fn blame(rows: &Rows, lines: &LineNumbers, number: usize, fault: String) -> Finding {
    let row = quoted(&text(&rows.vocabulary, &rows.iter().nth(number).unwrap_or_default()));
    Finding::fail(format!("{row} {fault}")).on_line(lines.iter().nth(number))
}

fn hash(values: &[i64]) -> u64 {
    let mix = |hash: u64, &it: &i64| {
        (hash.rotate_left(23) ^ it as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    values.iter().fold(1, mix)
}

/// The hash of each row, the same for rows that count as one solution.
fn hashes<'a>(rules: &'a dyn RowRules, words: &'a Vocabulary) -> impl Fn(&[u32]) -> u64 + 'a {
    let values_of = valuing(rules, words);
    move |row| {
        let mut values = values_of(row).unwrap_or_default();
        rules.unify(&mut values);
        hash(&values)
    }
}

/// The first solution that a list of valid rows lacks, as the end of a sentence. It is written as the
/// answer counts.
pub(super) fn first_missing(puzzle: &Puzzle, rows: &Rows, is_from_one: bool) -> String {
    let (problem, ours) = (kind::of(puzzle), puzzle.vocabulary());
    let Judge::Rows(rules) = problem.judge(puzzle.kind()) else { return String::new() };
    let (of_given, of_ours) = (hashes(&*rules, &rows.vocabulary), hashes(&*rules, &ours));
    let mut given: Vec<_> = rows.iter().map(|row| of_given(&row)).collect();
    given.sort_unstable();
    let mut is_met = vec![false; given.len()];
    let is_missing = |row: &Vec<u32>| {
        let hash = of_ours(row);
        let mut same = (given.partition_point(|&it| it < hash)..given.len())
            .take_while(|&at| given[at] == hash);
        same.all(|at| std::mem::replace(&mut is_met[at], true))
    };
    let Some(mut row) = problem.rows(puzzle.kind()).find(is_missing) else { return String::new() };
    row.iter_mut().for_each(|column| *column += u32::from(is_from_one));
    format!(", such as {}", quoted(&text(&ours, &row)))
}

/// The number of the first row that is not the one in the same place of our own answer.
pub(super) fn first_out_of_order(puzzle: &Puzzle, rows: &Rows, ours: &Rows) -> Option<usize> {
    let mut pairs = rows.iter().zip(ours.iter());
    let Judge::Rows(rules) = kind::of(puzzle).judge(puzzle.kind()) else {
        return pairs.position(|(given, own)| {
            text(&rows.vocabulary, &given) != text(&ours.vocabulary, &own)
        });
    };
    let (given, own) = (valuing(&*rules, &rows.vocabulary), valuing(&*rules, &ours.vocabulary));
    pairs.position(|pair| given(&pair.0).ok() != own(&pair.1).ok())
}

fn text(words: &Vocabulary, row: &[u32]) -> String {
    let words: Vec<_> = row.iter().take(64).map(|&index| words.item(index).to_string()).collect();
    if words.is_empty() { "{}".into() } else { words.join(" ") }
}

/// Gives a row's values, sorted where their order means nothing. Each word is looked up once.
fn valuing<'a>(
    rules: &'a dyn RowRules,
    words: &'a Vocabulary,
) -> impl Fn(&[u32]) -> Result<Vec<i64>, Breach> + 'a {
    let known: Vec<_> = match words {
        Vocabulary::Listed(items) => items.iter().map(|item| rules.value(item).ok()).collect(),
        Vocabulary::Counting => Vec::new(),
    };
    move |row| {
        let value = |&index: &u32| {
            let look_up = || {
                rules.value(&words.item(index)).map_err(|wanted| {
                    let word = quoted(&words.item(index).text());
                    Breach(format!("holds {word}, which is not {wanted}"), Vec::new())
                })
            };
            known.get(index as usize).copied().flatten().map_or_else(look_up, Ok)
        };
        let mut values = row.iter().map(value).collect::<Result<Vec<_>, _>>()?;
        if !rules.is_ordered() {
            values.sort_unstable();
        }
        Ok(values)
    }
}

/// What is said of a sum's matches, which are known to be right ones.
pub(super) fn matches(sum: &Sum, of: OfMatch, said: &[(Vec<String>, Vec<Decimal>)]) -> Ruling {
    let labels = sum.ledger.iter().flat_map(|ledger| ledger.labels.iter().map(Item::text));
    let rows: HashMap<_, _> = labels.zip(0..).collect();
    let places = sum.decimal(0).places();
    let units = |number: Decimal| {
        let number = Some(number.reduced()).filter(|it| it.places() <= places)?;
        number.scaled(places).ok().map(i128::from)
    };
    for (words, numbers) in said {
        let amount = |word: &String| {
            rows.get(word.as_str())
                .map(|&row| sum.amount(row).into())
                .or_else(|| units(word.parse().ok()?))
        };
        let amounts: Vec<i128> = words.iter().filter_map(amount).collect();
        let right = match of {
            OfMatch::Amounts => amounts,
            OfMatch::Total => vec![amounts.iter().sum()],
            OfMatch::Difference => vec![amounts.iter().sum::<i128>() - i128::from(sum.target())],
        };
        if !numbers.iter().map(|&it| units(it)).eq(right.iter().copied().map(Some)) {
            let right: Vec<_> = right.iter().map(|&units| sum.written(units)).collect();
            let (row, key) = (quoted(&words.join(" ")), of.key());
            return wrong(format!("for {row}, `{key}` is {}", right.join(" ")));
        }
    }
    Ok(())
}

/// Any legal moves that bring the tower across are right; with a limit, any that come to it.
pub(super) fn moves(tower: &Hanoi, rows: &Rows, lines: &LineNumbers, most: u64) -> Ruling<u64> {
    let mut pegs = [(1..=i64::from(tower.disks())).rev().collect::<Vec<_>>(), vec![], vec![]];
    for (number, row) in rows.iter().enumerate() {
        let fault = |text: String| Err(blame(rows, lines, number, text).into());
        let peg = |item: &Item| tower.pegs().iter().position(|peg| peg.text() == item.text());
        let parts = match &rows.items(&row)[..] {
            [disk, from, to] => disk.text().parse::<i64>().ok().zip(peg(from).zip(peg(to))),
            _ => None,
        };
        let Some((disk, (from, to))) = parts.filter(|(_, (from, to))| from != to) else {
            return fault("is not a disk and two of the pegs".into());
        };
        if pegs[from].pop() != Some(disk) {
            let peg = &tower.pegs()[from];
            return fault(format!("moves disk {disk}, which is not on top of {peg}"));
        } else if let Some(below) = pegs[to].last().filter(|&&below| below < disk) {
            return fault(format!("puts disk {disk} on the smaller disk {below}"));
        }
        pegs[to].push(disk);
    }
    let (made, left) = (rows.len() as u64, pegs[0].len() + pegs[1].len());
    if left > 0 && made < most {
        let (moves, disks) = (counted(made, "move"), counted(left, "disk"));
        let are = if left == 1 { "is" } else { "are" };
        return wrong(format!("after {moves}, {disks} {are} not on {}", tower.pegs()[2]));
    }
    Ok(made)
}

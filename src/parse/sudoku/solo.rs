//! The game IDs, links and save files of Solo, from Simon Tatham's puzzle collection.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy, u8, usize};
use nom::combinator::{all_consuming, iterator, opt, recognize, value};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::links::url::percent_decoded;
use super::{heading, line, record_of};
use crate::parse::tokens::{self, Token};
use crate::parse::{Likeness, Line, Lines, ReadOptions, Stream, just, not_modelled};
use crate::puzzle::groups::{components, solo_edges};
use crate::puzzle::rules::{Cage, Constraint, Rule, Rules};
use crate::puzzle::sudoku::check_side;
use crate::puzzle::wording::quoted;
use crate::puzzle::{BoxShape, Detail, Error, Position, Record, Result, Sudoku};

const SAVE_FILE: &str = "SAVEFILE:";

struct Parameters<'a> {
    rows: usize,
    cols: Option<usize>,
    suffixes: &'a str,
    is_seed: bool,
}

fn parameters(input: &str) -> IResult<&str, Parameters<'_>> {
    let suffixes = take_while(|symbol: char| symbol.is_ascii_lowercase() || "248".contains(symbol));
    let mut parser = (usize, opt(preceded(char('x'), usize)), suffixes, one_of(":#"));
    let (rest, (rows, cols, suffixes, mark)) = parser.parse(input)?;
    Ok((rest, Parameters { rows, cols, suffixes, is_seed: mark == '#' }))
}

/// The page and the game ID of a link.
fn link(word: &str) -> Option<(&str, String)> {
    let (page, id) =
        word.split_once('#').filter(|(page, _)| page.contains("://") || page.ends_with(".html"))?;
    let id = percent_decoded(id);
    parameters(&id).is_ok().then_some((page, id))
}

fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or("")
}

pub fn recognise(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    for at in 0..64 {
        let Some(text) = lines.peek(at).map(|line| line.text.trim()) else { break };
        if is_game(text) {
            return Likeness::Sure;
        } else if !(text.is_empty() || is_remark(text) && text.len() < 200 && !text.contains('='))
            || text.split([' ', ',']).any(line::might_be_whole)
        {
            break;
        }
    }
    Likeness::No
}

pub fn is_game(line: &str) -> bool {
    line.starts_with(SAVE_FILE)
        || link(first_word(line)).is_some()
        || parameters(first_word(line)).is_ok_and(|(rest, given)| {
            let has_runs = rest.contains(|it: char| it.is_ascii_lowercase() || it == '_');
            (has_runs || given.is_seed && !rest.is_empty())
                && !rest.contains(['.', ':'])
                && (given.cols.is_some() || given.suffixes.contains('j'))
        })
}

pub fn read<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    if lines.peek(0).is_some_and(|line| line.text.starts_with(SAVE_FILE)) {
        return just(lines.rest().and_then(|lines| saved_game(&lines, options)));
    }
    let options = options.clone();
    heading::one_on_each_line(lines, is_remark, is_game, move |line, _| listed_game(line, &options))
}

fn is_remark(line: &str) -> bool {
    let is_prose = line.starts_with(char::is_alphabetic) && !line.contains('_');
    (line.starts_with("# ")
        || line.starts_with('#') && tokens::has_word(line, |_| false)
        || line == "#"
        || line.starts_with("//")
        || is_prose)
        && link(first_word(line)).is_none()
}

/// An ID or a link, and then perhaps its solution or a comment.
fn listed_game(line: &Line, options: &ReadOptions) -> Result<Record> {
    let word = first_word(&line.text);
    let mut record = match link(word) {
        Some((page, _)) if !page.to_lowercase().contains("solo") => {
            return Err(line.error(0, "this is a link to another puzzle than Solo"));
        }
        Some((_, id)) => game(line, &id, options)?,
        None => game(line, word, options)?,
    };
    let mut rest = line.text.trim()[word.len()..].trim_start();
    let (clues, next) = (record.puzzle.sudoku()?, first_word(rest));
    if next.len() == clues.values().len() && line::might_be_whole(next) {
        let token = Token { text: next, offset: nom::Offset::offset(&*line.text, next) };
        let solution = line::from_word(token, &ReadOptions::default());
        let solution = solution.map_err(|(error, at)| error.at(line.place(at)))?;
        (record.stored, rest) = (Some(clues.with_values(solution.values())), &rest[next.len()..]);
    }
    Detail::Comment.add(&mut record.details, rest.trim_start_matches([' ', '#']));
    Ok(record)
}

/// Lines of `KEY:length:value`.
fn saved_game(lines: &[Line], options: &ReadOptions) -> Result<Record> {
    let fields = || {
        lines.iter().filter_map(|line| match line.text.splitn(3, ':').collect::<Vec<_>>()[..] {
            [name, _, value] => Some((name.trim(), line, value.trim())),
            _ => None,
        })
    };
    let field = |key: &str| {
        let found = fields().find(|field| field.0 == key).map(|(_, line, value)| (line, value));
        found.ok_or_else(|| lines[0].error(0, format!("this save file has no {key} line")))
    };
    let (line, name) = field("GAME")?;
    if name != "Solo" {
        return Err(line.error(0, "this is a saved game of another puzzle than Solo"));
    }
    let (line, description) = field("DESC")?;
    let id = format!("{}:{description}", field("CPARAMS").or(field("PARAMS"))?.1);
    let mut record = game(line, &id, options)?;
    let side = record.puzzle.sudoku()?.side();
    // The moves after this state have been undone.
    let state =
        field("STATEPOS").ok().and_then(|(_, state)| state.parse().ok()).unwrap_or(usize::MAX);
    let moves = fields().filter(|field| ["MOVE", "SOLVE", "RESTART"].contains(&field.0));
    let mut entries = vec![0; side * side];
    for (key, _, step) in moves.take(state.saturating_sub(1)) {
        super::note_played(&mut record);
        let numbers: Vec<u8> =
            step.get(1..).unwrap_or("").split(',').flat_map(str::parse).collect();
        match (step.chars().next(), &numbers[..]) {
            _ if key == "RESTART" => entries.fill(0),
            (Some('R'), &[col, row, value]) if usize::from(col.max(row)) < side => {
                entries[usize::from(row) * side + usize::from(col)] = value;
            }
            (Some('S'), all) if all.len() == entries.len() => entries = numbers,
            _ => {}
        }
    }
    super::keep_entries(&mut record, entries);
    Ok(record)
}

fn game(line: &Line, id: &str, options: &ReadOptions) -> Result<Record> {
    let grid = grid(id, options).map_err(|error| error.at(line.place(0)))?;
    Ok(Record { per_line: true, ..record_of(grid, line.place(0)) })
}

/// Those of symmetry and difficulty only steered the generator.
fn suffixes(text: &str) -> Result<Vec<&str>> {
    let symmetry = recognize((alt((tag("md"), tag("m"), tag("r"))), digit1));
    let difficulty = recognize((char('d'), one_of("tbiaeu")));
    let suffix = alt((symmetry, difficulty, recognize(one_of::<_, _, ()>("xjka"))));
    let all = all_consuming(many0(suffix)).parse(text).map(|(_, all)| all);
    all.map_err(|_| not_modelled(&format!("Solo games with the letters {}", quoted(text))))
}

fn grid(id: &str, options: &ReadOptions) -> Result<Sudoku> {
    let (description, given) =
        parameters(id).map_err(|_| Error::malformed("a Solo ID begins like `3x3:`"))?;
    let suffixes = suffixes(given.suffixes)?;
    if given.is_seed {
        let error = Error::unsupported("a Solo seed holds no grid");
        return Err(error.with_hint("copy the game ID instead"));
    }
    let is_jigsaw = suffixes.contains(&"j") || given.cols == Some(1);
    let shape = (!is_jigsaw).then(|| BoxShape::new(given.rows, given.cols.unwrap_or(given.rows)));
    let shape = shape.transpose()?;
    let side = shape.map_or(given.rows.saturating_mul(given.cols.unwrap_or(1)), BoxShape::side);
    check_side(side)?;
    let mut parts = description.split(',');
    let mut part =
        |what| parts.next().ok_or_else(|| Error::malformed(format!("this ID lacks its {what}")));
    let clues = numbers(part("clues")?, side)?;
    let mut rules = Rules::from_iter(suffixes.contains(&"x").then_some(Rule::Diagonal));
    if is_jigsaw {
        let letter = |block: usize| char::from_u32('A' as u32 + block as u32).unwrap_or_default();
        rules.regions = blocks(part("regions")?, side)?.into_iter().map(letter).collect();
    }
    if suffixes.contains(&"k") {
        let (blocks, sums) = (blocks(part("cages")?, side)?, numbers(part("sums")?, side)?);
        rules.extend(cages(&blocks, &sums, side)?.into_iter().map(Constraint::Cage));
    }
    if parts.next().is_some() {
        let cause = "this ID has more parts than its letters `j` and `k` account for";
        return Err(Error::malformed(cause));
    }
    options.sudoku(shape, clues, rules)
}

/// A clue or a sum for each cell. Letters are runs of zeros.
fn numbers(description: &str, side: usize) -> Result<Vec<u8>> {
    let blanks = satisfy(|letter| letter.is_ascii_lowercase());
    let run = alt((
        blanks.map(|letter| (0, letter as usize - 'a' as usize + 1)),
        u8.map(|clue| (clue, 1)),
        value((0, 0), char::<_, ()>('_')),
    ));
    let mut runs = iterator(description, run);
    let cells = runs.by_ref().flat_map(|(value, length)| std::iter::repeat_n(value, length));
    let cells: Vec<_> = cells.take(2 * side * side).collect();
    match runs.finish() {
        Ok(("", ())) if cells.len() == side * side => Ok(cells),
        Ok(("", ())) => Err(Error::malformed(format!(
            "this ID describes {} cells, not {}",
            cells.len(),
            side * side
        ))),
        _ => Err(Error::malformed(format!("this is not a description of {} cells", side * side))),
    }
}

/// The number of each cell's region or cage. A symbol is a run of open edges and then a wall, but
/// `z` has no wall. Solo reads it as 26 edges and writes it for 25, so the length must tell.
fn blocks(description: &str, side: usize) -> Result<Vec<usize>> {
    let edges: Vec<_> = solo_edges(side).collect();
    let are_open = |longest: usize| {
        let mut are_open = Vec::new();
        for symbol in description.bytes().take(edges.len() + 2) {
            let run = match symbol {
                b'_' => 0,
                b'a'..=b'y' => usize::from(symbol - b'a') + 1,
                b'z' => longest,
                _ => return None,
            };
            are_open.extend(std::iter::repeat_n(true, run));
            are_open.extend((symbol != b'z').then_some(false));
        }
        (are_open.len() == edges.len() + 1).then_some(are_open)
    };
    let cause = || format!("the outlines of the regions or cages do not fit a {side}×{side} grid");
    let are_open =
        are_open(26).or_else(|| are_open(25)).ok_or_else(|| Error::malformed(cause()))?;
    let open = edges.iter().zip(are_open).filter(|(_, is_open)| *is_open).map(|(edge, _)| *edge);
    Ok(components(side * side, open))
}

fn cages(blocks: &[usize], sums: &[u8], side: usize) -> Result<Vec<Cage>> {
    let count = blocks.iter().max().map_or(0, |last| last + 1);
    let mut cages = vec![Cage::new(Vec::new(), None); count];
    for (cell, (&block, &sum)) in blocks.iter().zip(sums).enumerate() {
        let cage = &mut cages[block];
        cage.cells.push(Position::of_index(cell, side));
        if sum > 0 && cage.sum.replace(sum.into()).is_some() {
            return Err(Error::malformed(format!("{} has two sums", cage.name())));
        }
    }
    Ok(cages)
}

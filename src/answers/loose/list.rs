//! Lists of solutions as programs print them: rows of values, among labels, prose and rulers.
//! A line that holds values is always judged.

use super::hanoi;
use super::items::{Items, same_value};
use super::phrases::{ANSWERS, ECHOES, OF_SEARCH, PROMPTS, SETTINGS, SIZE_UNITS};
use super::queens::Boards;
use super::sentence::{Sentence, is_nothing, is_null, translated};
use super::syntax::{Brackets, Values, is_ruler, labelled, unwrapped, values};
use crate::answers::exact::{self, is_gap};
use crate::answers::frame::Frame;
use crate::answers::text::Text;
use crate::parse::{Line, ReadOptions, tokens};
use crate::puzzle::wording::quoted;
use crate::puzzle::{
    Cause, Claim, Decimal, Error, Form, Item, OfMatch, RowsBuilder, Shown, Statement, Status,
};

/// Which lines of a text are the list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    /// Those up to the next empty line.
    Gap,
    End,
    /// Those after the last sentence that has rows below it.
    LastRun,
}

pub fn no_answer(line: &Line) -> Error {
    let cause = format!("{} is not an answer", quoted(line.text.trim()));
    Error::of(Cause::NoPuzzle, cause).at(line.place(0))
}

pub fn read(text: &mut Text, frame: &Frame, options: &ReadOptions, until: Until) -> Claim {
    let (mut list, mut earlier, mut first_prose) = (List::new(frame), None, None);
    let mut next = next_line(text, until);
    let mut claim = Claim::new(next.as_ref().map_or(1, |line| line.number), Shown::Nothing);
    while let Some(mut line) = next {
        next = next_line(text, until);
        let is_only = next.is_none() && line.number == claim.line;
        let is_last = |list: &List| next.as_ref().is_none_or(|next| list.items.is_time(&next.text));
        if list.take_exact(&line, frame.counts && is_last(&list), is_only) {
            continue;
        }
        line.text = unwrapped(&line.text).into_owned();
        while let Some(more) = next.take_if(|_| list.items.goes_on(&line.text)) {
            line.text.extend([" ", unwrapped(&more.text).trim()]);
            next = next_line(text, until);
        }
        let is_last = || next.as_ref().is_none_or(|next| list.items.is_time(&next.text));
        let is_last = line.text.len() < 200 && !list.items.is_plain_prose(&line.text) && is_last();
        if line.is_blank() || list.take(&line, is_last) {
            continue;
        }
        text.passed_over.add(line.number, &line.text);
        if until == Until::LastRun
            && line.text.split_whitespace().nth(2).is_some()
            && !list.is_empty()
        {
            earlier = Some(std::mem::replace(&mut list, List::new(frame)));
        }
        first_prose.get_or_insert(line);
    }
    let list = earlier.filter(|_| list.is_empty()).unwrap_or(list);
    claim.kind = frame.kind;
    list.finish(&mut claim, options);
    let is_silent = claim.is_silent() && claim.statements.is_empty();
    let failure =
        text.failure.take().or(first_prose.filter(|_| is_silent).map(|it| no_answer(&it)));
    claim.shown = failure.map_or(claim.shown, Shown::Unreadable);
    claim
}

/// The next line of the list that is not empty.
fn next_line(text: &mut Text, until: Until) -> Option<Line> {
    while text.is_at_gap() && until != Until::Gap {
        text.skip(1);
    }
    if text.lines.peek(0).is_some_and(is_gap) { None } else { text.take_with(Line::clone) }
}

struct List<'a> {
    items: Items<'a>,
    rows: RowsBuilder,
    boards: Boards,
    statements: Vec<Statement>,
    /// The rows that are a lone `[]`.
    empty_lists: usize,
    /// The moves whose number may count them, and not name a disk.
    numbered_moves: usize,
    /// The matches that say how far they are from the target.
    differences: Vec<(Vec<Item>, Vec<Decimal>)>,
}

impl<'a> List<'a> {
    fn new(frame: &'a Frame) -> Self {
        let items = Items::of(frame);
        let (form, boards) = (items.form, Boards::of_side(items.spec.n.map(|n| n as usize)));
        let rows =
            if form == Form::Numbers { RowsBuilder::counting() } else { RowsBuilder::default() };
        let (statements, empty_lists, numbered_moves, differences) = Default::default();
        Self { items, rows, boards, statements, empty_lists, numbered_moves, differences }
    }

    fn is_empty(&self) -> bool {
        self.rows.len() == 0 && self.statements.is_empty() && !self.boards.is_open()
    }

    fn finish(mut self, claim: &mut Claim, options: &ReadOptions) {
        self.boards.end(&mut self.rows);
        let (mut rows, puzzle) = (self.rows.finish(), self.items.frame.puzzle);
        claim.statements = self.statements;
        claim
            .statements
            .extend(Statement::of_matches(OfMatch::Difference, self.differences.into_iter()));
        let are_numbered = self.numbered_moves == rows.0.len();
        claim.conventions = match self.items.form {
            Form::Numbers => self.boards.settle(&mut rows, options.origin),
            Form::Moves => {
                hanoi::settle(&mut rows, puzzle, &self.items.names, options.origin, are_numbered)
            }
            Form::Amounts | Form::Items | Form::Route | Form::Grids => None,
        };
        let is_empty_list = (rows.0.len(), self.empty_lists) == (1, 1);
        claim.shown = if is_empty_list { Shown::EmptyList } else { Shown::Rows(rows.0, rows.1) };
    }

    /// Takes a row or a count that is written as `solve` writes it.
    fn take_exact(&mut self, line: &Line, ends_count: bool, is_only: bool) -> bool {
        if let Some(count) = ends_count.then(|| line.text.trim().parse().ok()).flatten() {
            return self.state(Statement::Count(count));
        } else if self.items.form == Form::Numbers {
            return false;
        } else if self.rows.push_known(&line.text, line.number) {
            return true;
        }
        let (text, difference) = exact::without_difference(&line.text);
        let Some(row) = exact::items(text) else { return false };
        let is_ours = !row.is_empty() && row.iter().all(|word| self.items.is_name(word))
            || self.items.has_new_item(text, &row)
            || match self.items.takes_any_word() {
                true => {
                    !(self.items.is_in_other_notation(text, &row) || is_only && is_nothing(text))
                }
                false => row.is_empty(),
            };
        if is_ours {
            let items = || row.iter().map(|word| Item::of_text(word)).collect();
            self.differences.extend(difference.map(|it| (items(), vec![it])));
            self.rows.push(row.into_iter(), line.number);
        }
        is_ours
    }

    /// Takes what a line says, if it says anything.
    fn take(&mut self, line: &Line, is_last: bool) -> bool {
        let text = line.text.trim();
        if self.items.is_plain_prose(text) {
            let said = Sentence::of(text).statement(Some(self.items.form));
            return said.is_some_and(|statement| self.state(statement));
        } else if self.items.form == Form::Numbers
            && self.boards.take(text, line.number, &mut self.rows)
        {
            return true;
        }
        // A word as long as the board is wide may be a whole placement.
        let may_be_packed = self.items.form == Form::Numbers
            && text.split(' ').next().is_some_and(|it| self.items.unpacked(it).is_some());
        if !self.boards.is_open() && !may_be_packed && self.rows.push_known(text, line.number) {
            return true;
        }
        let plain = values(text, char::is_whitespace);
        let is_plain = text != "{}" && plain.iter().all(|value| self.items.is_value(value));
        if is_plain && (plain.len() > 1 || self.items.is_name(&plain[0])) {
            return self.push(plain, line);
        } else if text.chars().all(|symbol| "]), ".contains(symbol)) {
            return true;
        } else if is_ruler(text) {
            return false;
        } else if let Some(status) = Status::of_placeholder(text) {
            self.statements.extend(Claim::placeholder(0, status).statements);
            return true;
        } else if self.items.form == Form::Moves
            && let english = translated(text)
            && let Some((spoken, is_numbered)) =
                hanoi::spoken(&english, |word| self.items.is_name(word))
        {
            self.numbered_moves += usize::from(is_numbered);
            return self.push(spoken, line);
        }
        let (label, rest) = labelled(text);
        let (label, rest) =
            if self.items.label_holds_rows(label) { ("", text) } else { (label, rest) };
        let heading = Sentence::of(label);
        if self.items.form == Form::Numbers && self.boards.take(rest, line.number, &mut self.rows) {
            return true;
        } else if let Some(has_rows) = self.take_rows(&heading, rest, line) {
            self.statements.extend(heading.statement(Some(self.items.form)));
            return has_rows;
        }
        let sentence = Sentence::of(text);
        if let Some(statement) = sentence.statement(Some(self.items.form)) {
            return self.state(statement);
        }
        // A denial that states nothing is a tally, such as `Puzzles with no solution: 0`.
        !sentence.is_timing()
            && sentence.denial().is_none()
            && self.take_lone((label, rest), line, is_last)
    }

    fn state(&mut self, statement: Statement) -> bool {
        self.statements.extend(Some(statement).filter(|it| Some(it) != self.statements.last()));
        true
    }

    fn push(&mut self, mut row: Values, line: &Line) -> bool {
        if self.items.form == Form::Numbers
            && self.boards.take_values(&row, line.number, &mut self.rows)
        {
            return true;
        }
        self.boards.end(&mut self.rows);
        if !row.is_empty() && row.iter().all(|word| self.items.unpacked(word).is_some()) {
            for word in row.drain(..) {
                self.rows.push(self.items.unpacked(&word).into_iter().flatten(), line.number);
            }
        } else {
            self.rows.push(row.into_iter(), line.number);
        }
        true
    }

    /// Takes lists in brackets, or a run of values. Gives nothing if there are neither, and `false`
    /// for an echo of the puzzle.
    fn take_rows(&mut self, label: &Sentence, text: &str, line: &Line) -> Option<bool> {
        let text = self.items.without_total(text);
        let Brackets { lists, outside, is_nested, .. } = Brackets::of(text);
        let prose = Sentence::of(&outside);
        let is_named_echo = label.has(ECHOES) && !label.has(&["solution", "solutions"]);
        let may_be_echo = is_named_echo || prose.has(ECHOES) || prose.has(&["of", "from", "for"]);
        let has_prose = tokens::has_word(&outside.replace("set", ""), |_| false);
        let lists =
            lists.into_iter().map(|(bracket, inside)| (bracket, inside, self.items.listed(inside)));
        let mut rows: Vec<_> = lists
            .filter(|(bracket, inside, row)| {
                let known = row.iter().filter(|word| self.items.is_value(word)).count();
                row.is_empty() && !has_prose
                    || 2 * known > row.len()
                    || *bracket == '[' && (known > 0 || inside.contains([',', '"', '\'']))
                    || !has_prose
                        && !row.is_empty()
                        && !Sentence::of(inside).is_timing()
                        && (is_nested || outside.trim().is_empty())
            })
            .map(|(.., row)| row)
            .collect();
        let mut loose = self.items.words(&outside);
        let has_run = self.items.has_run(&loose) && !prose.is_timing();
        if rows.is_empty() && !has_run {
            return None;
        } else if may_be_echo
            && rows.len() < 2
            && !is_nested
            && self.items.is_echo(rows.first().unwrap_or(&loose))
        {
            return Some(false);
        }
        let is_value = |word: &str| self.items.is_value(word) || is_nested && is_null(word);
        let lead = loose.iter().take_while(|word| !is_value(word)).count();
        if loose[..lead].iter().any(|word| tokens::has_word(word, |_| false)) {
            loose.drain(..lead);
        }
        // `[1] 1 3 0 2` has its number before it.
        rows.retain(|row| !(has_run && row.len() == 1 && text.starts_with(['[', '('])));
        rows.extend((has_run || is_nested && loose.iter().any(|it| is_value(it))).then_some(loose));
        self.empty_lists += usize::from(text.trim_end_matches(['.', ';']) == "[]");
        self.statements.extend(prose.statement(Some(self.items.form)).filter(|_| !has_run));
        if self.items.form == Form::Numbers
            && self.boards.take_pairs(&rows, line.number, &mut self.rows)
        {
            return Some(true);
        }
        Some(rows.into_iter().all(|row| self.push(row, line)))
    }

    /// A line with one value at most: a row, a count, `None`, or nothing that matters.
    fn take_lone(&mut self, (label, rest): (&str, &str), line: &Line, is_last: bool) -> bool {
        let (heading, rest) = (Sentence::of(label), self.items.without_total(rest).trim());
        let is_prompt = heading.has(PROMPTS);
        let is_setting = heading.has(SETTINGS) && !heading.has(ANSWERS) && !is_prompt;
        let is_unnamed = !label.contains(char::is_alphabetic);
        let is_answer = is_unnamed || is_prompt || heading.has(ANSWERS);
        let words = self.items.words(rest);
        let is_value = words.len() == 1 && self.items.is_value(&words[0]);
        let may_be_row = self.items.is_name(rest)
            || self.items.unpacked(rest).is_some()
            || self.items.spec.n == Some(1)
            || self.items.frame.puzzle.is_none() && self.items.form != Form::Moves
            || self.items.spec.target.is_some_and(|target| same_value(rest, &target.to_string()));
        let is_item = self.items.is_name(rest)
            || self.items.frame.puzzle.is_none() && self.items.form == Form::Amounts;
        match rest.parse() {
            _ if is_nothing(rest) && !(is_item && is_value) && !is_setting => {
                self.state(Statement::NoSolution)
            }
            Ok(count)
                if self.items.frame.counts
                    && is_last
                    && (is_answer || label.contains('=') && label.ends_with(':')) =>
            {
                self.state(Statement::Count(count))
            }
            Ok(count) if is_answer && !may_be_row && (is_last || self.rows.len() == 0) => {
                self.state(Statement::Found(count))
            }
            // A bare fraction is the time that the program took.
            _ if is_value
                && rest.contains('.')
                && self.items.form != Form::Amounts
                && !may_be_row =>
            {
                false
            }
            _ if is_value => {
                let is_figure =
                    is_setting || heading.has(OF_SEARCH) || self.items.form == Form::Moves;
                (is_answer || self.items.is_name(rest) && !is_figure) && self.push(words, line)
            }
            _ if words.is_empty() || rest.ends_with([':', '.', '!']) => false,
            _ if self.items.takes_any_word() => {
                rest.contains(char::is_alphanumeric) && self.push(words, line)
            }
            _ => {
                let is_damaged = !Sentence::of(rest).has(SIZE_UNITS)
                    && words.iter().any(|word| self.items.is_value(word))
                    && !tokens::has_word(rest, |_| false)
                    && !rest.contains('=');
                let is_squares = self.items.form == Form::Numbers && Boards::are_squares(&words);
                (is_damaged || is_squares) && self.push(words, line)
            }
        }
    }
}

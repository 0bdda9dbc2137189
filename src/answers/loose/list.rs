//! Lists of solutions as programs print them: rows of values, among labels, prose and rulers.
//! A line that holds values is always judged.

use std::borrow::Cow;

use super::hanoi;
use super::phrases::{ANSWERS, ECHOES, OF_SEARCH, PROMPTS, SETTINGS, SIZE_UNITS};
use super::queens::Boards;
use super::sentence::{Sentence, is_nothing, is_remark, translated};
use super::syntax::{Brackets, is_number, is_ruler, labelled, unwrapped, values};
use crate::answers::exact::{self, is_gap};
use crate::answers::frame::Frame;
use crate::answers::text::Text;
use crate::parse::{Line, ReadOptions, tokens};
use crate::puzzle::wording::quoted;
use crate::puzzle::{
    Cause, Claim, Decimal, Error, Form, Item, Kind, OfMatch, RowsBuilder, Shown, Spec, Statement,
    Status, Vocabulary,
};

type Values<'a> = Vec<Cow<'a, str>>;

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
        let is_last = |list: &List| next.as_ref().is_none_or(|next| list.is_time(&next.text));
        if list.take_exact(&line, frame.counts && is_last(&list), is_only) {
            continue;
        }
        line.text = unwrapped(&line.text).into_owned();
        while let Some(more) = next.take_if(|_| list.goes_on(&line.text)) {
            line.text.extend([" ", unwrapped(&more.text).trim()]);
            next = next_line(text, until);
        }
        let is_last = || next.as_ref().is_none_or(|next| list.is_time(&next.text));
        let is_last = line.text.len() < 200 && !list.is_plain_prose(&line.text) && is_last();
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
    frame: &'a Frame<'a>,
    form: Form,
    /// The texts of the puzzle's items, or else of the known answer's, sorted.
    names: Vec<String>,
    /// How many items a row has, if all have as many.
    width: Option<usize>,
    /// The keys of the puzzle, where it is known.
    spec: Spec,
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
        let (mut spec, mut width) = (Spec::default(), None);
        let vocabulary = match (frame.puzzle, frame.known.map(|known| &known.shown)) {
            (Some(puzzle), _) => {
                puzzle.model().state(&mut spec);
                width = spec.k.map(|k| k as usize).or(spec.items.as_ref().map(Vec::len));
                puzzle.vocabulary()
            }
            (None, Some(Shown::Rows(rows, _))) => {
                let mut widths = rows.iter().map(|row| row.len());
                width = widths.next().filter(|&first| widths.all(|it| it == first));
                rows.vocabulary.clone()
            }
            _ => Vocabulary::default(),
        };
        let mut names: Vec<_> = match vocabulary {
            Vocabulary::Listed(items) => items.iter().map(|it| it.text().into_owned()).collect(),
            _ => Vec::new(),
        };
        names.sort_unstable();
        names.dedup();
        let form = frame.kind.map_or(Form::Items, Kind::form);
        let boards = Boards::of_side(spec.n.map(|n| n as usize));
        let rows =
            if form == Form::Numbers { RowsBuilder::counting() } else { RowsBuilder::default() };
        let (statements, empty_lists, numbered_moves, differences) = Default::default();
        Self {
            frame,
            form,
            names,
            width,
            spec,
            rows,
            boards,
            statements,
            empty_lists,
            numbered_moves,
            differences,
        }
    }

    fn is_empty(&self) -> bool {
        self.rows.len() == 0 && self.statements.is_empty() && !self.boards.is_open()
    }

    fn finish(mut self, claim: &mut Claim, options: &ReadOptions) {
        self.boards.end(&mut self.rows);
        let (mut rows, puzzle) = (self.rows.finish(), self.frame.puzzle);
        claim.statements = self.statements;
        claim
            .statements
            .extend(Statement::of_matches(OfMatch::Difference, self.differences.into_iter()));
        let are_numbered = self.numbered_moves == rows.0.len();
        claim.conventions = match self.form {
            Form::Numbers => self.boards.settle(&mut rows, options.origin),
            Form::Moves => {
                hanoi::settle(&mut rows, puzzle, &self.names, options.origin, are_numbered)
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
        } else if self.form == Form::Numbers {
            return false;
        } else if self.rows.push_known(&line.text, line.number) {
            return true;
        }
        let (text, difference) = exact::without_difference(&line.text);
        let Some(row) = exact::items(text) else { return false };
        let is_ours = !row.is_empty() && row.iter().all(|word| self.is_name(word))
            || self.has_new_item(text, &row)
            || match self.takes_any_word() {
                true => !(self.is_in_other_notation(text, &row) || is_only && is_nothing(text)),
                false => row.is_empty(),
            };
        if is_ours {
            let items = || row.iter().map(|word| Item::of_text(word)).collect();
            self.differences.extend(difference.map(|it| (items(), vec![it])));
            self.rows.push(row.into_iter(), line.number);
        }
        is_ours
    }

    /// Whether a line is a row of words of which one is new, however much it looks like prose.
    fn has_new_item(&self, text: &str, words: &Values) -> bool {
        let (known, new): (Vec<_>, Vec<_>) = words.iter().partition(|word| self.is_name(word));
        let is_of_words = known.iter().any(|word| !is_number(word))
            || known.is_empty() && self.names.iter().any(|name| !is_number(name));
        // Beside its puzzle, the text may be another program's, with labels and headings.
        let is_item = |word: &str| match self.frame.puzzle {
            Some(_) => word.chars().all(char::is_alphabetic) && self.unpacked(word).is_none(),
            None => !text.starts_with(['[', '(', '{']) || word == "[]",
        };
        let is_as_wide = self.form == Form::Items && self.width == Some(words.len());
        is_as_wide && is_of_words && matches!(new[..], [word] if is_item(word))
    }

    /// Without the puzzle, a line is its words as they stand, unless it is plainly something else.
    fn is_in_other_notation(&self, text: &str, words: &Values) -> bool {
        let label = labelled(text).0;
        let is_bracketed =
            text.starts_with(['[', '(', '{']) && text.ends_with([']', ')', '}', ',']);
        let is_of_form = match self.form {
            Form::Moves => words.len() == 3 && is_number(&words[0]),
            Form::Amounts => !words.iter().any(|word| ["+", "="].contains(&&**word)),
            _ => true,
        };
        let is_labelled = Sentence::of(label).has(ANSWERS)
            || label.starts_with(char::is_numeric) && label.len() < text.len();
        !is_of_form
            || is_bracketed && (words.len() > 1 || text.contains(',') || text == "[]")
            || words.iter().any(|word| word.ends_with([',', '[']) || word == "]")
            || is_labelled && self.form != Form::Moves
            || is_remark(text)
            || unwrapped(text) != text
            || words.len() > 1 && Sentence::of(text).statement(Some(self.form)).is_some()
            || Status::of_placeholder(text).is_some_and(Status::is_trouble)
                && self.frame.known.is_none()
    }

    fn is_time(&self, text: &str) -> bool {
        let is_row = || exact::items(text).is_some_and(|row| row.iter().all(|it| self.is_name(it)));
        text.contains(char::is_alphabetic) && Sentence::of(text).is_timing() && !is_row()
    }

    /// Whether a line is words among which no two values meet, as most debugging lines are.
    fn is_plain_prose(&self, text: &str) -> bool {
        let (mut words, mut was_value) = (0, false);
        let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ');
        is_plain
            && !self.takes_any_word()
            && self.form != Form::Moves
            && text.split(' ').filter(|word| !word.is_empty()).all(|word| {
                let is_value = self.is_value(word);
                words +=
                    usize::from(!is_value && word.len() > 2 && !word.ends_with(char::is_numeric));
                !(std::mem::replace(&mut was_value, is_value) && is_value)
            })
            && words > 1
    }

    fn is_name(&self, value: &str) -> bool {
        self.names.binary_search_by(|name| name.as_str().cmp(value)).is_ok()
    }

    fn is_value(&self, value: &str) -> bool {
        is_number(value) || self.is_name(value) || self.unpacked(value).is_some()
    }

    /// Without the puzzle, any word may be an item.
    fn takes_any_word(&self) -> bool {
        self.frame.puzzle.is_none() && self.form != Form::Numbers
    }

    /// The items of a word such as `BAC`, in which each is one character.
    fn unpacked<'t>(&self, word: &'t str) -> Option<Values<'t>> {
        let letters = || word.split_inclusive(|_| true);
        let is_packed = match self.form {
            Form::Items => !self.is_name(word) && letters().all(|letter| self.is_name(letter)),
            Form::Numbers => self.spec.n == Some(word.len() as u64) && word.parse::<u32>().is_ok(),
            _ => false,
        };
        (is_packed && letters().nth(1).is_some()).then(|| letters().map(Cow::from).collect())
    }

    /// Whether a line ends within a list, as in JSON that has a line for each value.
    fn goes_on(&self, text: &str) -> bool {
        let Some(at) = text.rfind(['[', ']']).filter(|&at| text[at..].starts_with('[')) else {
            return false;
        };
        let last = text[at + 1..].rsplit([',', ' ']).find(|word| !word.is_empty()).unwrap_or("0");
        (is_number(last) || last.ends_with(['"', '\''])) && !self.is_name(text.trim()) && {
            // To look at all of a long list again for each of its lines would take too long.
            text.len() > 1000 || Brackets::of(text).is_open
        }
    }

    /// Takes what a line says, if it says anything.
    fn take(&mut self, line: &Line, is_last: bool) -> bool {
        let text = line.text.trim();
        if self.is_plain_prose(text) {
            let said = Sentence::of(text).statement(Some(self.form));
            return said.is_some_and(|statement| self.state(statement));
        } else if self.form == Form::Numbers && self.boards.take(text, line.number, &mut self.rows)
        {
            return true;
        }
        // A word as long as the board is wide may be a whole placement.
        let may_be_packed = self.form == Form::Numbers
            && text.split(' ').next().is_some_and(|it| self.unpacked(it).is_some());
        if !self.boards.is_open() && !may_be_packed && self.rows.push_known(text, line.number) {
            return true;
        }
        let plain = values(text, char::is_whitespace);
        let is_plain = text != "{}" && plain.iter().all(|value| self.is_value(value));
        if is_plain && (plain.len() > 1 || self.is_name(&plain[0])) {
            return self.push(plain, line);
        } else if text.chars().all(|symbol| "]), ".contains(symbol)) {
            return true;
        } else if is_ruler(text) {
            return false;
        } else if let Some(status) = Status::of_placeholder(text) {
            self.statements.extend(Claim::placeholder(0, status).statements);
            return true;
        } else if self.form == Form::Moves
            && let english = translated(text)
            && let Some((spoken, is_numbered)) = hanoi::spoken(&english, |word| self.is_name(word))
        {
            self.numbered_moves += usize::from(is_numbered);
            return self.push(spoken, line);
        }
        let (label, rest) = labelled(text);
        let (label, rest) = if self.label_holds_rows(label) { ("", text) } else { (label, rest) };
        let heading = Sentence::of(label);
        if self.form == Form::Numbers && self.boards.take(rest, line.number, &mut self.rows) {
            return true;
        } else if let Some(has_rows) = self.take_rows(&heading, rest, line) {
            self.statements.extend(heading.statement(Some(self.form)));
            return has_rows;
        }
        let sentence = Sentence::of(text);
        if let Some(statement) = sentence.statement(Some(self.form)) {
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
        if self.form == Form::Numbers && self.boards.take_values(&row, line.number, &mut self.rows)
        {
            return true;
        }
        self.boards.end(&mut self.rows);
        if !row.is_empty() && row.iter().all(|word| self.unpacked(word).is_some()) {
            for word in row.drain(..) {
                self.rows.push(self.unpacked(&word).into_iter().flatten(), line.number);
            }
        } else {
            self.rows.push(row.into_iter(), line.number);
        }
        true
    }

    fn words<'t>(&self, text: &'t str) -> Values<'t> {
        let is_sum = self.form == Form::Amounts;
        values(text, |it| it.is_whitespace() || ",;[](){}".contains(it) || is_sum && it == '+')
    }

    fn has_run(&self, words: &Values) -> bool {
        words.windows(2).any(|pair| self.is_value(&pair[0]) && self.is_value(&pair[1]))
    }

    /// Whether the values are the puzzle's own, printed back.
    fn is_echo(&self, words: &Values) -> bool {
        let is_among = |name: &String| words.iter().any(|word| same_value(word, name));
        (1..1000).contains(&self.names.len()) && self.names.iter().all(is_among)
    }

    fn label_holds_rows(&self, label: &str) -> bool {
        let words = self.words(label.trim_end_matches([':', '=']));
        (self.has_run(&words) || label.contains('[') && words.iter().any(|it| self.is_value(it)))
            && !(tokens::has_word(label, |_| false) && self.is_echo(&words))
    }

    /// Takes lists in brackets, or a run of values. Gives nothing if there are neither, and `false`
    /// for an echo of the puzzle.
    fn take_rows(&mut self, label: &Sentence, text: &str, line: &Line) -> Option<bool> {
        let text = self.without_total(text);
        let Brackets { lists, outside, is_nested, .. } = Brackets::of(text);
        let prose = Sentence::of(&outside);
        let is_named_echo = label.has(ECHOES) && !label.has(&["solution", "solutions"]);
        let may_be_echo = is_named_echo || prose.has(ECHOES) || prose.has(&["of", "from", "for"]);
        let has_prose = tokens::has_word(&outside.replace("set", ""), |_| false);
        let lists =
            lists.into_iter().map(|(bracket, inside)| (bracket, inside, self.listed(inside)));
        let mut rows: Vec<_> = lists
            .filter(|(bracket, inside, row)| {
                let known = row.iter().filter(|word| self.is_value(word)).count();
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
        let mut loose = self.words(&outside);
        let has_run = self.has_run(&loose) && !prose.is_timing();
        if rows.is_empty() && !has_run {
            return None;
        } else if may_be_echo
            && rows.len() < 2
            && !is_nested
            && self.is_echo(rows.first().unwrap_or(&loose))
        {
            return Some(false);
        }
        let lead = loose.iter().take_while(|word| !self.is_value(word)).count();
        if loose[..lead].iter().any(|word| tokens::has_word(word, |_| false)) {
            loose.drain(..lead);
        }
        // `[1] 1 3 0 2` has its number before it.
        rows.retain(|row| !(has_run && row.len() == 1 && text.starts_with(['[', '('])));
        rows.extend(
            (has_run || is_nested && loose.iter().any(|it| self.is_value(it))).then_some(loose),
        );
        self.empty_lists += usize::from(text.trim_end_matches(['.', ';']) == "[]");
        self.statements.extend(prose.statement(Some(self.form)).filter(|_| !has_run));
        if self.form == Form::Numbers && self.boards.take_pairs(&rows, line.number, &mut self.rows)
        {
            return Some(true);
        }
        Some(rows.into_iter().all(|row| self.push(row, line)))
    }

    /// The values between two brackets. Java leaves out the quotes around `two words`.
    fn listed<'t>(&self, inside: &'t str) -> Values<'t> {
        let by_commas = values(inside, |symbol| symbol == ',');
        if by_commas.iter().all(|word| self.is_value(word)) {
            by_commas
        } else {
            self.words(inside)
        }
    }

    /// `1 + 2` for `1 + 2 = 3`, if that is the target.
    fn without_total<'t>(&self, text: &'t str) -> &'t str {
        let is_target = |total: &str| {
            self.spec.target.is_some_and(|it| same_value(total.trim(), &it.to_string()))
        };
        text.rsplit_once('=').filter(|(_, total)| is_target(total)).map_or(text, |(terms, _)| terms)
    }

    /// A line with one value at most: a row, a count, `None`, or nothing that matters.
    fn take_lone(&mut self, (label, rest): (&str, &str), line: &Line, is_last: bool) -> bool {
        let (heading, rest) = (Sentence::of(label), self.without_total(rest).trim());
        let is_prompt = heading.has(PROMPTS);
        let is_setting = heading.has(SETTINGS) && !heading.has(ANSWERS) && !is_prompt;
        let is_unnamed = !label.contains(char::is_alphabetic);
        let is_answer = is_unnamed || is_prompt || heading.has(ANSWERS);
        let words = self.words(rest);
        let is_value = words.len() == 1 && self.is_value(&words[0]);
        let may_be_row = self.is_name(rest)
            || self.unpacked(rest).is_some()
            || self.spec.n == Some(1)
            || self.frame.puzzle.is_none() && self.form != Form::Moves
            || self.spec.target.is_some_and(|target| same_value(rest, &target.to_string()));
        let is_item =
            self.is_name(rest) || self.frame.puzzle.is_none() && self.form == Form::Amounts;
        match rest.parse() {
            _ if is_nothing(rest) && !(is_item && is_value) && !is_setting => {
                self.state(Statement::NoSolution)
            }
            Ok(count)
                if self.frame.counts
                    && is_last
                    && (is_answer || label.contains('=') && label.ends_with(':')) =>
            {
                self.state(Statement::Count(count))
            }
            Ok(count) if is_answer && !may_be_row && (is_last || self.rows.len() == 0) => {
                self.state(Statement::Found(count))
            }
            // A bare fraction is the time that the program took.
            _ if is_value && rest.contains('.') && self.form != Form::Amounts && !may_be_row => {
                false
            }
            _ if is_value => {
                let is_figure = is_setting || heading.has(OF_SEARCH) || self.form == Form::Moves;
                (is_answer || self.is_name(rest) && !is_figure) && self.push(words, line)
            }
            _ if words.is_empty() || rest.ends_with([':', '.', '!']) => false,
            _ if self.takes_any_word() => {
                rest.contains(char::is_alphanumeric) && self.push(words, line)
            }
            _ => {
                let is_damaged = !Sentence::of(rest).has(SIZE_UNITS)
                    && words.iter().any(|word| self.is_value(word))
                    && !tokens::has_word(rest, |_| false)
                    && !rest.contains('=');
                let is_squares = self.form == Form::Numbers && Boards::are_squares(&words);
                (is_damaged || is_squares) && self.push(words, line)
            }
        }
    }
}

/// Whether two words are the same, but for the zeros that end a fraction.
fn same_value(a: &str, b: &str) -> bool {
    let number = |text: &str| text.parse().ok().map(Decimal::reduced);
    a == b || number(a).is_some_and(|a| Some(a) == number(b))
}

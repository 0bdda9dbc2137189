//! Routes as coordinates, as moves, or as marks on a drawing.

use super::phrases::{self, COMPASS};
use super::sentence::{Sentence, is_null};
use super::syntax::{Brackets, labelled};
use crate::parse::{Legend, Line, maze};
use crate::puzzle::{Direction, Error, Maze, Position, Result, Way};

/// The names of the two numbers of a position.
const AXES: [&str; 7] = ["x", "y", "r", "c", "row", "col", "column"];

/// The route on a line, or a piece of one, and the words that stand beside its pairs. Where it is not
/// known that the answer is to a maze, only what can be nothing else counts.
pub fn way(text: &str, maze: Option<&Maze>, is_maze: bool) -> Option<Result<(Way, String)>> {
    let (label, rest) = labelled(text);
    let heading = Sentence::of(label);
    let (names_route, bare) = (heading.has(phrases::ROUTES), |way| Ok((way, String::new())));
    if let Some(moves) = moves(rest).filter(|_| !heading.has(&["order"])) {
        let is_row = label.is_empty() && may_be_row(rest, maze);
        return (!is_row).then_some(bare(Way::Moves(moves)));
    } else if is_maze && let Some(moves) = moves_in_sentence(text) {
        return Some(bare(Way::Moves(moves)));
    }
    let is_narrow = maze.is_some_and(|maze| maze.cols() == 2);
    let may_be_route =
        !heading.has(phrases::PLACES) && (rest.contains(['(', '>', '→']) || is_maze && !is_narrow);
    if !(names_route || may_be_route) || !rest.contains(|it: char| it.is_ascii_digit()) {
        return None;
    }
    let Brackets { lists, outside, .. } = Brackets::of(rest);
    let prose = Sentence::of(&outside);
    if lists.is_empty() {
        let joined = rest.replace(", ", ",").replace("->", " ").replace("=>", " ");
        let pairs = joined.split([' ', '\t', ';', '→']).filter(|it| !it.is_empty()).map(pair);
        let pairs = pair(rest).map(|only| vec![only]).or_else(|| pairs.collect());
        return pairs.filter(|_| !rest.contains(char::is_alphabetic)).map(Way::Pairs).map(bare);
    } else if prose.has(phrases::PLACES) && lists.len() < 3 {
        return None;
    }
    // What is missing from a route is a damaged step, and no remark.
    let is_remark = |inside: &&str| {
        pair(inside).is_none()
            && inside.contains(char::is_alphabetic)
            && !inside.split([' ', ',']).any(is_null)
    };
    let (remarks, steps): (Vec<_>, Vec<_>) = lists.iter().map(|list| list.1).partition(is_remark);
    let pairs: Vec<_> = steps.into_iter().map(pair).collect();
    pairs.iter().flatten().next()?;
    let numbers = outside.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let is_whole = numbers.count() <= usize::from(outside.contains(char::is_alphabetic))
        && !outside.split([' ', ',', '>']).any(is_null);
    Some(match Option::from_iter(pairs).filter(|_| is_whole) {
        Some(pairs) => {
            let words = outside.split([' ', ',']).filter(|it| it.contains(char::is_alphanumeric));
            Ok((Way::Pairs(pairs), Vec::from_iter(words.chain(remarks)).join(" ")))
        }
        None => Err(Error::malformed("this route is not all pairs of numbers")),
    })
}

/// Two whole numbers, perhaps with their axes' names. A negative one lies outside every maze.
fn pair(text: &str) -> Option<Position> {
    let words = text.split([',', ' ', '\t', '=', ':', '"', '\'']);
    let words = words.filter(|word| !word.is_empty() && !AXES.contains(word));
    let mut numbers = words.map(|word| word.parse::<i64>().ok());
    let pair = Position::stated(numbers.next()?? as u64, numbers.next()?? as u64);
    numbers.next().is_none().then_some(pair)
}

/// `DDRR`, `NESW`, or words.
fn moves(text: &str) -> Option<Vec<Direction>> {
    let is_sentence = text.len() > 3 && text.contains(char::is_lowercase);
    let text = if is_sentence { text.trim_end_matches('.') } else { text };
    let is_separator = |symbol: char| symbol.is_whitespace() || ",;[](){}'\"→，、".contains(symbol);
    let is_of_moves = |it: char| it.is_ascii_alphabetic() || "->下右上左".contains(it);
    if !text.chars().all(|symbol| is_of_moves(symbol) || is_separator(symbol)) {
        return None;
    }
    let (mut moves, mut alphabets) = (Vec::new(), [false; 2]);
    for word in text.split("->").flat_map(|part| part.split(is_separator)) {
        let lower = word.to_ascii_lowercase();
        let whole = (0..4).find(|&at| [Direction::ALL[at].name(), COMPASS[at]].contains(&&*lower));
        if whole.is_some() || ["move", "go", "then", "and"].contains(&&*lower) {
            moves.extend(whole.map(|at| Direction::ALL[at]));
            continue;
        }
        // In lower case the compass spells words, such as `new`.
        let compass = if word.len() == 1 { "SENWsenw" } else { "SENW" };
        for letter in word.chars() {
            let places =
                ["DRULdrul下右上左", compass].map(|all| all.chars().position(|it| it == letter));
            alphabets[usize::from(places[0].is_none())] = true;
            moves.push(Direction::ALL[places[0].or(places[1])? % 4]);
        }
    }
    (!moves.is_empty() && alphabets != [true; 2]).then_some(moves)
}

/// The moves with which a sentence ends, as in `So the path is right, down` or `I choose RRD.`
fn moves_in_sentence(text: &str) -> Option<Vec<Direction>> {
    let text = text.trim_end_matches(['.', '!', '。']);
    let named =
        text.rsplit_once(" is ").filter(|(subject, _)| Sentence::of(subject).has(phrases::ANSWERS));
    let is_packed = |word: &&str| {
        word.len() > 2 && word.chars().all(|it| "DRUL".contains(it)) && *word != "URL"
    };
    let mut words = text.rsplit(' ');
    let last = words.next().filter(is_packed);
    let is_denied = words.next().is_some_and(|word| word.eq_ignore_ascii_case("not"));
    let packed = || moves(last.filter(|_| !is_denied)?);
    let found = named.and_then(|(_, rest)| moves(rest)).or_else(packed)?;
    (found.len() > 1 && !Sentence::of(text).has(&["order", "directions"])).then_some(found)
}

/// Whether a line of `S` and `E` may be a row of the maze, with its start and goal.
fn may_be_row(text: &str, maze: Option<&Maze>) -> bool {
    let letters = text.matches(['S', 'E']).count();
    if text.matches('S').count() > 1 || !text.chars().all(|symbol| "SE ".contains(symbol)) {
        return false;
    }
    let Some((maze, ends)) = maze.and_then(|maze| Some((maze, maze.known_endpoints()?))) else {
        return letters < 3;
    };
    let is_its_row = |Position { row, .. }| {
        let is_open = (0..maze.cols()).all(|col| !maze.is_wall(Position::new(row, col)));
        is_open && ends.all().filter(|end| end.row == row).count() == letters
    };
    let is_as_wide = if letters > 1 { text.len() >= maze.cols() } else { maze.cols() == 1 };
    maze.start.is_some() && is_as_wide && ends.all().any(is_its_row)
}

/// The meanings of the marks that programs draw. Beside another mark, `x` is a dead end.
pub fn marks(lines: &[Line]) -> Legend {
    const ROUTE: &str = "*+oO@•●^v<>";
    let has_route = lines.iter().any(|Line { text, .. }| match maze::is_comment(text) {
        true => text.contains("legend"),
        false => !text.contains(['-', '─']) && text.contains(|symbol| ROUTE.contains(symbol)),
    });
    let crosses = if has_route { "dead-end" } else { "route" };
    let pairs = ROUTE.chars().map(|mark| format!("route={mark},"));
    format!("{}{crosses}=x,{crosses}=X", pairs.collect::<String>()).parse().unwrap_or_default()
}

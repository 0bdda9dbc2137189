//! A step as SVG: the grid with its candidates, the cells that make the step work, its chains, what it
//! places or removes, and its words below. All the text is ours, and none of it needs escaping.

use super::board::Board;
use super::grid::{Candidate, Cell};
use super::step::{Mistake, Statement, Step};
use crate::puzzle::picture::{Colour, DEAD_END, ENDPOINT, FOUND, INK, PAPER, SHADE, THIN_RULE};
use crate::puzzle::{Nine, Position};

const CELL: usize = 60;
const MARGIN: usize = 24;
const SIDE: usize = 9 * CELL;
/// The characters of a line of the caption, and its height.
const LINE: (usize, usize) = (70, 19);

fn corner(cell: Cell) -> [usize; 2] {
    let Position { row, col } = cell.position();
    [col, row].map(|at| MARGIN + at * CELL)
}

fn centre(candidate: Candidate) -> [usize; 2] {
    let [x, y] = corner(candidate.cell);
    [x + 12 + candidate.digit() % 3 * 18, y + 12 + candidate.digit() / 3 * 18]
}

fn text([x, y]: [usize; 2], size: usize, style: &str, number: usize) -> String {
    let y = y + size * 7 / 20;
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {style}>{number}</text>")
}

pub fn svg(clues: &Nine, board: &Board, step: Option<&Step>, mistakes: &[Mistake]) -> String {
    let sentences = mistakes.iter().map(Mistake::to_string).chain(step.map(Step::to_string));
    let caption: Vec<_> = sentences.flat_map(|sentence| wrapped(&sentence)).collect();
    let (width, height) = (SIDE + 2 * MARGIN, SIDE + 2 * MARGIN + caption.len() * LINE.1);
    let mut svg = vec![
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"sans-serif\" fill=\"{INK}\">"
        ),
        format!("<title>{}</title>", step.map_or("sudoku", |step| step.technique.name())),
        format!("<rect width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>"),
    ];
    let square = |cell, style: String| {
        let [x, y] = corner(cell);
        format!("<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" {style}/>")
    };
    let cells = step.into_iter().flat_map(|step| step.cells);
    svg.extend(cells.map(|cell| square(cell, format!("fill=\"{SHADE}\""))));
    for (every, colour, weight) in [(1, THIN_RULE, 1), (3, INK, 3)] {
        let rules = (0..=9).step_by(every).map(|n| MARGIN + n * CELL);
        let path: String =
            rules.map(|at| format!("M{MARGIN} {at}h{SIDE}M{at} {MARGIN}v{SIDE}")).collect();
        svg.push(format!(
            "<path stroke=\"{colour}\" stroke-width=\"{weight}\" stroke-linecap=\"square\" d=\"{path}\"/>"
        ));
    }
    svg.extend(mistakes.iter().map(|&(Mistake::Entered(wrong) | Mistake::Erased(wrong))| {
        square(wrong.cell, format!("fill=\"none\" stroke=\"{ENDPOINT}\" stroke-width=\"4\""))
    }));
    svg.extend(step.into_iter().flat_map(marks));
    svg.push("<g text-anchor=\"middle\">".into());
    svg.extend(digits(clues, board, step));
    svg.push("</g>".into());
    svg.extend(caption.iter().zip(1..).map(|(line, number)| {
        let y = MARGIN + SIDE + 6 + number * LINE.1;
        format!("<text x=\"{MARGIN}\" y=\"{y}\" font-size=\"13\">{line}</text>")
    }));
    svg.join("\n") + "\n</svg>\n"
}

/// The links of a step, the candidates that they make true or false, and its conclusion.
fn marks(step: &Step) -> Vec<String> {
    let disc = |candidate, fill: Colour, rim: &str| {
        let [x, y] = centre(candidate);
        format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"8\" fill=\"{fill}\"{rim}/>")
    };
    let link = |&[from, to]: &[Statement; 2]| {
        let ([x, y], [u, v]) = (centre(from.candidate), centre(to.candidate));
        let dashes = if to.holds { "" } else { " stroke-dasharray=\"5 4\"" };
        format!("<path stroke=\"{FOUND}\" stroke-width=\"1.5\"{dashes} d=\"M{x} {y}L{u} {v}\"/>")
    };
    let rim = format!(" stroke=\"{FOUND}\"");
    let statement =
        |it: &Statement| disc(it.candidate, if it.holds { DEAD_END } else { PAPER }, &rim);
    let mut shapes: Vec<_> = step.links.iter().map(link).collect();
    shapes.extend(step.links.as_flattened().iter().map(statement));
    shapes.extend(step.places.map(|placed| disc(placed, FOUND, "")));
    for removed in step.removes.iter() {
        let [x, y] = centre(removed);
        let slash =
            format!("<path stroke=\"{ENDPOINT}\" stroke-width=\"2\" d=\"M{x} {y}m-9 9l18-18\"/>");
        shapes.extend([disc(removed, ENDPOINT, ""), slash]);
    }
    shapes
}

/// The values, the candidates, and the numbers of the rows and columns.
fn digits(clues: &Nine, board: &Board, step: Option<&Step>) -> Vec<String> {
    let [paper, found, faint] =
        [PAPER, FOUND, THIN_RULE].map(|colour| format!("fill=\"{colour}\""));
    let mut texts = Vec::new();
    for (number, along) in (1..=9).map(|number| (number, MARGIN + number * CELL - CELL / 2)) {
        texts.extend(
            [[along, MARGIN / 2], [MARGIN / 2, along]].map(|at| text(at, 12, &faint, number)),
        );
    }
    for (cell, &value) in (0..81).map(Cell).zip(&board.values).filter(|(_, value)| **value != 0) {
        let style = if clues[cell.index()] != 0 { "font-weight=\"bold\"" } else { &found };
        texts.push(text(corner(cell).map(|at| at + CELL / 2), 34, style, value.into()));
    }
    texts.extend(board.candidates().map(|it| {
        let is_marked = step.is_some_and(|step| step.places == Some(it) || step.removes.has(it));
        text(centre(it), 13, if is_marked { &paper } else { "" }, it.value().into())
    }));
    texts
}

fn wrapped(sentence: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < LINE.0) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

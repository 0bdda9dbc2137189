//! What must hold for any bytes at all. The fuzz targets share this file.

use puzzlekit::{Cell, Entry, Format, Maze, Position, Puzzle, ReadOptions, SolveOptions, Verdict};

/// The formats that are both read and written.
pub const FORMATS: [Format; 22] = [
    Format::Text,
    Format::Toml,
    Format::Json,
    Format::Grid,
    Format::Line,
    Format::Sdm,
    Format::Boxed,
    Format::Csv,
    Format::Sdk,
    Format::Ss,
    Format::OpenSudoku,
    Format::Ipuz,
    Format::Solo,
    Format::Ascii,
    Format::Walls,
    Format::Maz,
    Format::Num,
    Format::Hex,
    Format::Pyamaze,
    Format::MovingAi,
    Format::Pbm,
    Format::Png,
];

/// Reading does not panic, and whatever is read survives being written in one format and read again.
pub fn read_and_rewrite(bytes: &[u8], from: Option<Format>, to: Format) {
    for entry in puzzlekit::read_with(bytes, from, &ReadOptions::default()).take(4).flatten() {
        if !matches!(entry.puzzle(), Puzzle::Maze(maze) if maze.rows() * maze.cols() > 10_000) {
            survives(&entry, to);
        }
    }
}

/// Judging any text as an answer does not panic, and is never trouble.
pub fn judge(puzzle: &Entry, answer: &[u8]) {
    let finding = puzzlekit::verify(puzzle, answer, &SolveOptions::default());
    assert_ne!(finding.verdict, Verdict::Error, "{}", finding.message);
}

/// Says whether the format could hold the entry.
pub fn survives(entry: &Entry, format: Format) -> bool {
    let kind = entry.puzzle().kind();
    let is_picture_only = format == Format::Png && kind != puzzlekit::Kind::Maze;
    let mut written = Vec::new();
    let Some(dropped) =
        puzzlekit::write([entry], format, &mut written).ok().filter(|_| !is_picture_only)
    else {
        return false;
    };
    let text = String::from_utf8_lossy(&written);
    let mut options = ReadOptions::default();
    options.kind = Some(kind);
    // By rule, rows of six digits can be `num`, unless they are said to be a `grid`.
    let is_six_wide = matches!(entry.puzzle(), Puzzle::Maze(maze) if maze.cols() == 6);
    let looks_like_num = is_six_wide && matches!(format, Format::Text | Format::Grid);
    let from = if looks_like_num { Format::Grid } else { format };
    let told: Vec<_> = puzzlekit::read_with(&written[..], Some(from), &options).collect();
    let [Ok(again)] = &told[..] else { panic!("{format} is not read back: {told:?}\n{text}") };
    assert!(
        is_same(entry, again, &dropped),
        "{format} changes the puzzle: {entry:?}\n{again:?}\n{text}"
    );
    // Without being told, a reader may ask which of two things is meant, but must not guess wrong.
    // By rule, a lone row of a sudoku's length is a sudoku, and low digits that repeat are a maze.
    let looks_like_other = match entry.puzzle() {
        Puzzle::Maze(_) if format == Format::Num => text.lines().count() == 1,
        Puzzle::Maze(maze) => maze.rows() == 1 || looks_like_num,
        Puzzle::Sudoku(grid) => grid.values().iter().all(|&value| value <= 3),
        _ => false,
    };
    for found in puzzlekit::read(&written[..]).flatten().filter(|_| !looks_like_other) {
        assert!(
            is_same(entry, &found, &dropped),
            "{format} is misread: {entry:?}\n{found:?}\n{text}"
        );
    }
    true
}

fn is_same(entry: &Entry, again: &Entry, dropped: &[String]) -> bool {
    let is_dropped = |what: &str| dropped.iter().any(|loss| loss.contains(what));
    let (Puzzle::Maze(maze), Puzzle::Maze(read)) = (entry.puzzle(), again.puzzle()) else {
        return entry.puzzle() == again.puzzle();
    };
    let cells = |maze: &Maze| -> Vec<_> {
        let cell = |index| match maze.cell(Position::new(index / maze.cols(), index % maze.cols()))
        {
            Cell::Route | Cell::DeadEnd if is_dropped("marks") => Cell::Open,
            cell => cell,
        };
        (0..maze.rows() * maze.cols()).map(cell).collect()
    };
    let ends = maze.endpoints().ok().filter(|_| !is_dropped("endpoints"));
    (maze.cols(), cells(maze)) == (read.cols(), cells(read))
        && ends.is_none_or(|ends| read.endpoints().ok() == Some(ends))
}

//! What must hold for any bytes at all. The fuzz targets share this file.

use puzzlekit::{
    Cell, Entry, Format, Kind, Maze, Position, Puzzle, ReadOptions, SolveOptions, Verdict,
};

/// The formats that are both read and written.
pub fn formats() -> Vec<Format> {
    Format::ALL.iter().copied().filter(|format| format.is_read() && format.is_written()).collect()
}

/// Reading does not panic, an error names a cause, and whatever is read survives being written and
/// read again: as a spec, and in one other format if that can hold it. Says how many were read.
pub fn read_and_rewrite(bytes: &[u8], from: Option<Format>, to: Format) -> usize {
    let mut read = 0;
    for found in puzzlekit::read_with(bytes, from, &ReadOptions::default()).take(4) {
        match found {
            Err(error) => assert!(!error.message().trim().is_empty(), "{error:?}"),
            // A title that was not UTF-8 cannot be written until the user names its encoding.
            Ok(entry)
                if is_large(&entry)
                    || std::str::from_utf8(bytes).is_err() && is_undecoded(&entry) => {}
            Ok(entry) => {
                assert!(survives(&entry, Format::Json), "a spec cannot hold {entry:?}");
                survives(&entry, to);
                read += 1;
            }
        }
    }
    read
}

fn is_undecoded(entry: &Entry) -> bool {
    let written = puzzlekit::write([entry], Format::Json, &mut Vec::new());
    written.is_err_and(|error| error.hint().is_some_and(|hint| hint.contains("encoding")))
}

fn is_large(entry: &Entry) -> bool {
    matches!(entry.puzzle(), Puzzle::Maze(maze) if maze.rows() * maze.cols() > 10_000)
}

/// Judging any text as an answer does not panic, and is never trouble.
pub fn judge(puzzle: &Entry, answer: &[u8]) {
    let finding = puzzlekit::verify(puzzle, answer, &SolveOptions::default());
    assert_ne!(finding.verdict, Verdict::Error, "{}", finding.message);
}

/// Says whether the format could hold the entry.
pub fn survives(entry: &Entry, format: Format) -> bool {
    let kind = entry.puzzle().kind();
    if format == Format::Png && kind != Kind::Maze {
        return false;
    }
    // By rule, a cell of a table is taken for a maze only if it has rows, columns and walls.
    let is_plain = |maze: &Maze| {
        let mut cells = (0..maze.rows() * maze.cols())
            .map(|at| Position::new(at / maze.cols(), at % maze.cols()));
        maze.rows().min(maze.cols()) < 2 || !cells.any(|at| maze.cell(at) == Cell::Wall)
    };
    if matches!((format, entry.puzzle()), (Format::Csv | Format::Parquet, Puzzle::Maze(it)) if is_plain(it))
    {
        return false;
    }
    let mut written = Vec::new();
    let dropped = match puzzlekit::write([entry], format, &mut written) {
        Ok(dropped) => dropped,
        Err(error) => {
            let is_ruled = matches!(entry.puzzle(), Puzzle::Sudoku(grid) if !grid.is_classic());
            let is_ruled = is_ruled || error.message().contains("costs");
            let is_spec = matches!(format, Format::Toml | Format::Json);
            assert!(
                !always_holds(format, kind) || is_ruled && !is_spec,
                "{format} refuses {entry:?}: {error}"
            );
            return false;
        }
    };
    let text = String::from_utf8_lossy(&written);
    let mut options = ReadOptions::default();
    options.kind = Some(kind);
    // A maze whose rows are joined has lost its shape: the writer has said so, and the reader asks.
    let is_joined = kind == Kind::Maze && dropped.iter().any(|loss| loss.contains("shape"));
    if let (true, Puzzle::Maze(maze)) = (is_joined, entry.puzzle()) {
        assert!(puzzlekit::read_with(&written[..], Some(format), &options).all(|it| it.is_err()));
        options.shape = format!("{}x{}", maze.rows(), maze.cols()).parse().ok();
    }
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
    // By rule, a lone row of a sudoku's length is a sudoku, and low digits that repeat are a maze.
    let looks_like_other = match entry.puzzle() {
        // Only its file's extension shows that a table of mazes is no drawing.
        Puzzle::Maze(_) if format == Format::Csv => true,
        Puzzle::Maze(_) if format == Format::Num => text.lines().count() == 1,
        Puzzle::Maze(maze) => maze.rows() == 1 || looks_like_num,
        Puzzle::Sudoku(grid) => grid.values().iter().all(|&value| value <= 3),
        _ => false,
    };
    if !looks_like_other && !is_joined {
        let untold: Vec<_> = puzzlekit::read(&written[..]).collect();
        let is_right = match &untold[..] {
            [Ok(found)] => is_same(entry, found, &dropped),
            // Bare symbols may mean two things. The reader may then ask, saying how to tell it.
            [Err(error)] => is_bare(format) && error.hint().is_some(),
            _ => false,
        };
        assert!(is_right, "{format} is not recognised: {entry:?}\n{untold:?}\n{text}");
    }
    true
}

/// Whether the format has room for every puzzle of the kind.
fn always_holds(format: Format, kind: Kind) -> bool {
    use Format::*;
    matches!(
        (format, kind),
        (Toml | Json, _)
            | (Boxed | Solo, Kind::Sudoku)
            | (Text | Grid | Ascii | MovingAi | Pbm, Kind::Maze)
    )
}

/// Whether nothing but its cells shows what a file in the format is.
fn is_bare(format: Format) -> bool {
    matches!(format, Format::Text | Format::Grid | Format::Ascii | Format::Hex)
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

//! What Simple Sudoku puts after a puzzle's clues. A saved game has the player's moves. A copy on the
//! clipboard has further grids: perhaps the game as it stands, and then its pencil marks.

use crate::parse::sudoku::{candidates, keep_entries, line, note_played, symbols};
use crate::parse::{Line, Lines, ReadOptions, tokens};
use crate::puzzle::Record;

/// Simple Sudoku saves a player's moves as `I` or `E` and digits, after a blank line.
pub fn is_saved_move(line: &Line) -> bool {
    let digits = line.text.trim().strip_prefix(['I', 'E']).unwrap_or("");
    matches!(digits.len(), 3 | 5) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Takes the grids that follow a puzzle's clues and show its game, if they end with pencil marks.
pub fn take_later_grids(record: &mut Record, lines: &mut Lines, options: &ReadOptions) {
    let Some(clues) = record.puzzle.as_sudoku().filter(|it| it.side() == 9) else { return };
    let (clues, mut entries) = (clues.values().to_vec(), Vec::new());
    let (mut at, mut rows) = (0, 0);
    // Nine rows of the game may come before the marks, each grid within its frame.
    while rows <= 9 && at < 32 {
        let Some(text) = lines.peek(at).map(|line| line.text.clone()) else { return };
        if !(text.trim().is_empty() || tokens::is_rule(&text)) {
            let keeps_clues =
                clues.iter().zip(&entries).all(|(&it, &entry)| it == 0 || it == entry);
            if rows % 9 == 0
                && keeps_clues
                && let Some(end) = candidates::end_of_marks_for(&clues, lines, at)
            {
                for _ in 0..end {
                    lines.take().ok();
                }
                note_played(record);
                return keep_entries(record, entries);
            }
            let cells = Vec::from_iter(line::cells(&text).words.iter().map(|cell| cell.text));
            match symbols::values(&cells, 9, options.symbols.as_ref()) {
                Ok(values) if values.len() == 9 => entries.extend(values),
                _ => return,
            }
            rows += 1;
        }
        at += 1;
    }
}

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
    let keeps_clues =
        |values: &[u8]| clues.iter().zip(values).all(|(&it, &own)| it == 0 || it == own);
    for at in 0..32 {
        let Some(text) = lines.peek(at).map(|line| line.text.clone()) else { return };
        if text.trim().is_empty() || tokens::is_rule(&text) {
            continue;
        } else if entries.len() % 81 == 0
            && keeps_clues(&entries)
            && let Some((marks, end)) = candidates::ahead(lines, at)
            && marks.clues.len() == 81
            && keeps_clues(&marks.clues)
        {
            (0..end).for_each(|_| drop(lines.take()));
            note_played(record);
            return keep_entries(record, entries);
        }
        // Nine rows of the game may come before the marks, each grid within its frame.
        let cells = Vec::from_iter(line::cells(&text).words.iter().map(|cell| cell.text));
        match symbols::values(&cells, 9, options.symbols.as_ref()) {
            Ok(values) if values.len() == 9 && entries.len() < 81 => entries.extend(values),
            _ => return,
        }
    }
}

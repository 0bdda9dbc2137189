//! A placement of queens as a board of 0 and 1.

use super::Out;
use crate::puzzle::{Result, limits};

pub fn board(columns: &[u32], out: Out) -> Result<()> {
    let Some(last) = (2 * columns.len()).checked_sub(1) else { return Ok(writeln!(out, "{{}}")?) };
    limits::area(columns.len() as u64, columns.len() as u64)?;
    let mut line = b"0 ".repeat(columns.len());
    line[last] = b'\n';
    for &col in columns {
        line[2 * col as usize] = b'1';
        out.write_all(&line)?;
        line[2 * col as usize] = b'0';
    }
    Ok(())
}

//! Rows under named columns, from CSV, TSV, JSON Lines and workbooks. This layer knows nothing of
//! puzzles: data sets, tables of amounts and files of answers all stand on it.

mod columns;
mod delimited;
mod header;
pub mod json;
mod row;
mod stream;
#[cfg(feature = "xlsx")]
mod xlsx;

pub use columns::Column;
pub use header::{Expected, is_same_name};
pub use row::{Content, Row};
pub use stream::{Syntax, Table, is_binary, is_workbook, syntax};

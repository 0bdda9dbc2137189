//! Rows under named columns, from CSV, TSV, JSON Lines, workbooks and Parquet. This layer knows nothing of
//! puzzles: data sets, tables of amounts and files of answers all stand on it.

mod columns;
mod delimited;
mod header;
pub mod json;
#[cfg(feature = "parquet")]
mod parquet;
mod row;
mod stream;
mod write;
#[cfg(feature = "xlsx")]
mod xlsx;

pub use columns::Column;
pub use header::{Expected, free_name, is_same_name};
pub use row::{Content, Row};
pub use stream::{Syntax, Table, is_binary, is_parquet, is_workbook, syntax};
pub use write::{RowWriter, Target, as_text};

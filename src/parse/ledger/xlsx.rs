//! The names by which the table of formats knows the reader of workbooks.

pub use crate::parse::tables::read_bytes as read;
pub use crate::table::is_workbook as recognise;

//! Parquet, read and written a part at a time. A row keeps its values as the file stored them beside
//! their text, so that it can be written back with the types that it had.

mod read;
mod stored;
mod text;
mod write;

pub use read::Reader;
pub use write::Writer;

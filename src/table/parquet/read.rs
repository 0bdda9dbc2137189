//! The rows of a Parquet file. Only a few pages of each column are in memory at a time.

use std::ops::Range;
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{AsBytes, DataType};
use parquet::errors::ParquetError;
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::properties::WriterProperties;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{ColumnDescriptor, SchemaDescPtr};

use super::stored::{Value, Values, leaves_of_columns, push_part};
use super::text;
use crate::input::Bytes;
use crate::input::lines::unreadable;
use crate::puzzle::record::Typed;
use crate::puzzle::{Error, Result, limits};
use crate::table::row::{MOST_COLUMNS, Row, too_wide};

/// The most rows that are decoded at once, and about the most bytes.
const BATCH_ROWS: i64 = 1024;
const BATCH_BYTES: i64 = 4 << 20;

pub struct Reader {
    file: Box<dyn FileReader>,
    schema: SchemaDescPtr,
    /// The leaves of each column.
    columns: Vec<Range<usize>>,
    /// A Parquet file with the same schema and metadata, and no rows.
    empty_file: Arc<[u8]>,
    next_group: usize,
    leaves: Vec<Leaf>,
    /// The rows of the current group that have not been decoded, and how many to decode at once.
    rows_left: usize,
    batch_rows: usize,
    /// The decoded rows that have not been given.
    batch: Range<usize>,
    rows_given: u64,
}

/// One leaf of the current row group, with its values for the current batch of rows.
struct Leaf {
    reader: ColumnReader,
    values: Vec<u8>,
    /// Where the values of each row begin, and where the last ones end.
    starts: Vec<usize>,
}

fn damaged(error: ParquetError) -> Error {
    let cause = error.to_string();
    Error::malformed(format!("bad Parquet: {}", cause.trim_start_matches("Parquet error: ")))
}

impl Reader {
    pub fn new(input: Bytes) -> Result<Self> {
        // The index of a Parquet file is at its end, so one that comes through a pipe is read whole.
        let file: Box<dyn FileReader> = match input.file() {
            Some(file) => Box::new(SerializedFileReader::new(file).map_err(damaged)?),
            None => {
                let bytes = bytes::Bytes::from(input.into_bytes()?);
                Box::new(SerializedFileReader::new(bytes).map_err(damaged)?)
            }
        };
        let metadata = file.metadata().file_metadata();
        let schema = metadata.schema_descr_ptr();
        if schema.num_columns() > MOST_COLUMNS {
            return Err(too_wide());
        } else if schema.columns().iter().any(|leaf| leaf.path().parts().len() > limits::NESTING) {
            return Err(limits::exceeded("the nesting", limits::NESTING));
        }
        file.metadata().row_groups().iter().try_for_each(check_group)?;
        let keys = metadata.key_value_metadata().cloned();
        let properties = WriterProperties::builder().set_key_value_metadata(keys).build();
        let empty = SerializedFileWriter::new(vec![], schema.root_schema_ptr(), properties.into());
        Ok(Self {
            empty_file: empty.and_then(SerializedFileWriter::into_inner).map_err(damaged)?.into(),
            columns: leaves_of_columns(&schema),
            schema,
            file,
            next_group: 0,
            leaves: Vec::new(),
            rows_left: 0,
            batch_rows: 0,
            batch: 0..0,
            rows_given: 0,
        })
    }

    pub fn names(&self) -> Vec<String> {
        self.schema.root_schema().get_fields().iter().map(|it| it.name().to_owned()).collect()
    }

    pub fn typed(&self, row: &Row) -> Typed {
        Typed { schema: self.empty_file.clone(), values: row.stored.clone() }
    }

    pub fn read(&mut self, row: &mut Row) -> Result<bool> {
        let at = match self.next_in_batch() {
            Ok(Some(at)) => at,
            Ok(None) => return Ok(false),
            Err(error) => {
                (self.next_group, self.rows_left) = (usize::MAX, 0);
                return Err(unreadable(damaged(error).message()));
            }
        };
        self.rows_given += 1;
        row.reset(self.rows_given);
        let mut values: Vec<_> = self.leaves.iter().map(|leaf| leaf.of_row(at)).collect();
        values.iter().for_each(|values| push_part(&mut row.stored, values.0));
        for (column, leaves) in self.schema.root_schema().get_fields().iter().zip(&self.columns) {
            let (text, content) = text::cell(column, &mut values[leaves.clone()]);
            row.push(&text, content);
        }
        Ok(true)
    }

    /// The place of the next row in the batch, which is decoded if the last one has been given.
    fn next_in_batch(&mut self) -> Result<Option<usize>, ParquetError> {
        while self.batch.is_empty() && self.rows_left == 0 {
            if self.next_group >= self.file.num_row_groups() || self.schema.num_columns() == 0 {
                return Ok(None);
            }
            let group = self.file.get_row_group(self.next_group)?;
            let leaf = |reader| Leaf { reader, values: Vec::new(), starts: Vec::new() };
            let leaves = (0..group.num_columns()).map(|at| group.get_column_reader(at).map(leaf));
            self.leaves = leaves.collect::<Result<_, _>>()?;
            let (rows, bytes) = (group.metadata().num_rows(), group.metadata().total_byte_size());
            let batch_rows = (BATCH_BYTES / (bytes / rows.max(1)).max(1)).clamp(1, BATCH_ROWS);
            (self.rows_left, self.batch_rows) = (rows.try_into().unwrap_or(0), batch_rows as usize);
            self.next_group += 1;
        }
        if self.batch.is_empty() {
            let rows = self.rows_left.min(self.batch_rows);
            for (leaf, described) in self.leaves.iter_mut().zip(self.schema.columns()) {
                leaf.decode(rows, described)?;
            }
            (self.rows_left, self.batch) = (self.rows_left - rows, 0..rows);
        }
        Ok(self.batch.next())
    }
}

fn check_group(group: &RowGroupMetaData) -> Result<()> {
    for chunk in group.columns() {
        let start = chunk.dictionary_page_offset().unwrap_or(chunk.data_page_offset());
        if start < 0 || chunk.compressed_size() < 0 {
            return Err(Error::malformed("bad Parquet: a column lies outside the file"));
        }
        let name = match chunk.compression() {
            Compression::BROTLI(_) => "Brotli",
            Compression::LZ4 | Compression::LZ4_RAW => "LZ4",
            Compression::LZO => "LZO",
            _ => continue,
        };
        return Err(Error::unsupported(format!("Parquet that {name} compresses is not read"))
            .with_hint("write it with snappy, zstd or gzip"));
    }
    Ok(())
}

impl Leaf {
    fn of_row(&self, row: usize) -> Values<'_> {
        Values(&self.values[self.starts[row]..self.starts[row + 1]])
    }

    fn decode(&mut self, rows: usize, leaf: &ColumnDescriptor) -> Result<(), ParquetError> {
        self.values.clear();
        self.starts.clear();
        let keep = &mut |value: Value| {
            self.starts.extend((value.repetition == 0).then_some(self.values.len()));
            value.push_to(&mut self.values);
        };
        match &mut self.reader {
            ColumnReader::BoolColumnReader(reader) => decode(reader, rows, leaf, keep),
            ColumnReader::Int32ColumnReader(reader) => decode(reader, rows, leaf, keep),
            ColumnReader::Int64ColumnReader(reader) => decode(reader, rows, leaf, keep),
            ColumnReader::Int96ColumnReader(reader) => decode(reader, rows, leaf, keep),
            ColumnReader::FloatColumnReader(reader) => decode(reader, rows, leaf, keep),
            ColumnReader::DoubleColumnReader(reader) => decode(reader, rows, leaf, keep),
            ColumnReader::ByteArrayColumnReader(reader) => decode(reader, rows, leaf, keep),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => decode(reader, rows, leaf, keep),
        }?;
        self.starts.push(self.values.len());
        let short = || ParquetError::General("a column has fewer rows than its group".into());
        if self.starts.len() == rows + 1 { Ok(()) } else { Err(short()) }
    }
}

fn decode<T: DataType>(
    reader: &mut ColumnReaderImpl<T>,
    rows: usize,
    leaf: &ColumnDescriptor,
    keep: &mut dyn FnMut(Value),
) -> Result<(), ParquetError> {
    let (mut definitions, mut repetitions, mut values) = (Vec::new(), Vec::new(), Vec::new());
    let (.., count) =
        reader.read_records(rows, Some(&mut definitions), Some(&mut repetitions), &mut values)?;
    let mut values = values.iter();
    for at in 0..count {
        // A leaf that can be neither null nor repeated stores no levels.
        let [definition, repetition] =
            [&definitions, &repetitions].map(|levels| levels.get(at).copied().unwrap_or(0));
        let value = (definition == leaf.max_def_level()).then(|| values.next()).flatten();
        keep(Value { definition, repetition, bytes: value.map_or(&[], AsBytes::as_bytes) });
    }
    Ok(())
}

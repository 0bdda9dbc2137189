//! Writing rows as Parquet, a row group at a time.

use std::borrow::Cow;
use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::column::writer::{ColumnWriter, ColumnWriterImpl};
use parquet::data_type::{DataType, Int96};
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

use super::stored::{Value, Values, leaves_of_columns, take_part};
use super::text::{self, fixed};
use crate::puzzle::record::{Number, Typed};
use crate::puzzle::wording::quoted;
use crate::puzzle::{DataRow, Error, Result};
use crate::table::header::free_name;

/// A row group is written once its values take this much memory.
const GROUP_BYTES: usize = 16 << 20;

pub struct Writer {
    file: SerializedFileWriter<Vec<u8>>,
    fields: Vec<TypePtr>,
    columns: Vec<Range<usize>>,
    /// The schema of the file that the rows came from, and how many of the columns are its own.
    original: Option<Arc<[u8]>>,
    kept: usize,
    /// The values of each leaf for the row group that is being gathered.
    leaves: Vec<Vec<u8>>,
}

fn failed(error: ParquetError) -> Error {
    Error::new(format!("cannot write Parquet: {error}"))
}

fn footer(file: &[u8]) -> Result<ParquetMetaData, ParquetError> {
    ParquetMetaDataReader::new().parse_and_finish(&bytes::Bytes::copy_from_slice(file))
}

fn new_column(name: &str, number: Option<Number>) -> Result<TypePtr, ParquetError> {
    let (physical, logical) = match number {
        Some(Number::Whole) => (Physical::INT64, None),
        Some(Number::Real) => (Physical::DOUBLE, None),
        None => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
    };
    let column = Type::primitive_type_builder(name, physical).with_logical_type(logical);
    column.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
}

impl Writer {
    /// The first columns are those of the file that `like` came from, if that had types. The others
    /// are text, unless the row says that they are numbers.
    pub fn new(names: &[String], like: Option<&DataRow>) -> Result<Self> {
        Self::open(names, like).map_err(failed)
    }

    fn open(names: &[String], like: Option<&DataRow>) -> Result<Self, ParquetError> {
        let original = like.and_then(|row| row.typed.as_ref()).map(|typed| typed.schema.clone());
        let numbers = like.map_or(&[][..], |row| &row.numbers);
        let (mut fields, mut metadata) = (Vec::new(), None);
        if let Some(empty_file) = &original {
            let read = footer(empty_file)?;
            fields = read.file_metadata().schema().get_fields().to_vec();
            metadata = read.file_metadata().key_value_metadata().cloned();
        }
        let kept = fields.len();
        for (at, name) in names.iter().enumerate().skip(kept) {
            let number = numbers.iter().find(|&&(column, _)| column == at).map(|&(_, sort)| sort);
            // Readers of Parquet refuse two columns of one name.
            let name = free_name(name, fields.iter().map(|field| field.name()));
            fields.push(new_column(&name, number)?);
            // Arrow's own copy of the schema would lack this column, and some readers refuse that.
            metadata.iter_mut().for_each(|all| all.retain(|it| it.key != "ARROW:schema"));
        }
        let schema =
            Arc::new(Type::group_type_builder("schema").with_fields(fields.clone()).build()?);
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_key_value_metadata(metadata);
        let described = SchemaDescriptor::new(schema.clone());
        Ok(Self {
            file: SerializedFileWriter::new(Vec::new(), schema, properties.build().into())?,
            columns: leaves_of_columns(&described),
            leaves: vec![Vec::new(); described.num_columns()],
            fields,
            original,
            kept,
        })
    }

    /// Whether a row comes from a file with the types that are being written.
    pub fn takes(&self, typed: Option<&Typed>) -> bool {
        let is_own = |read: ParquetMetaData| {
            read.file_metadata().schema().get_fields() == &self.fields[..self.kept]
        };
        match (&self.original, typed) {
            (Some(own), Some(Typed { schema, .. })) => {
                Arc::ptr_eq(own, schema) || footer(schema).is_ok_and(is_own)
            }
            (own, _) => own.is_none(),
        }
    }

    /// Adds a row. A cell whose text is still that of its stored value keeps that value.
    pub fn add(
        &mut self,
        cells: &[Cow<str>],
        typed: Option<&Typed>,
        out: &mut dyn Write,
    ) -> Result<()> {
        if cells.iter().skip(self.fields.len()).any(|cell| !cell.is_empty()) {
            return Err(Error::malformed("this row has more fields than the table has columns"));
        }
        let typed = typed.filter(|_| self.original.is_some());
        if let Some(typed) = typed {
            // The next row of the same file is then known by its pointer.
            self.original = Some(typed.schema.clone());
        }
        let mut rest = typed.map_or(&[][..], |typed| &typed.values);
        let stored: Vec<_> = std::iter::from_fn(|| take_part(&mut rest).map(Values)).collect();
        let lengths: Vec<_> = self.leaves.iter().map(Vec::len).collect();
        for (at, (column, leaves)) in self.fields.iter().zip(&self.columns).enumerate() {
            let cell = cells.get(at).map_or("", |cell| cell);
            let own = &mut self.leaves[leaves.clone()];
            let kept = stored.get(leaves.clone()).and_then(|it| push_stored(column, cell, it, own));
            if kept.or_else(|| push_text(column, cell, own)).is_none() {
                self.leaves.iter_mut().zip(lengths).for_each(|(leaf, end)| leaf.truncate(end));
                let (name, cell) = (quoted(column.name()), quoted(cell));
                let cause = format!("the type of the column {name} cannot hold {cell}");
                return Err(Error::new(cause));
            }
        }
        if self.leaves.iter().map(Vec::len).sum::<usize>() > GROUP_BYTES {
            self.write_group().map_err(failed)?;
            self.file.flush()?;
            out.write_all(&std::mem::take(self.file.inner_mut()))?;
        }
        Ok(())
    }

    pub fn close(mut self, out: &mut dyn Write) -> Result<()> {
        if self.leaves.iter().any(|leaf| !leaf.is_empty()) {
            self.write_group().map_err(failed)?;
        }
        Ok(out.write_all(&self.file.into_inner().map_err(failed)?)?)
    }

    fn write_group(&mut self) -> Result<(), ParquetError> {
        let mut group = self.file.next_row_group()?;
        for leaf in &mut self.leaves {
            let Some(mut column) = group.next_column()? else { break };
            encode_any(column.untyped(), Values(leaf))?;
            column.close()?;
            leaf.clear();
        }
        group.close().map(drop)
    }
}

/// Stores the values that a cell had, if it is unchanged. In a list of whole numbers, such as a grid
/// that has been turned, the numbers may be others.
fn push_stored(column: &Type, cell: &str, stored: &[Values], leaves: &mut [Vec<u8>]) -> Option<()> {
    let old = text::cell(column, &mut stored.to_vec()).0;
    if old == cell {
        leaves.iter_mut().zip(stored).for_each(|(leaf, values)| leaf.extend(values.0));
        return Some(());
    }
    let ([values], [leaf], false) = (stored, leaves, text::is_flat(column)) else {
        return None;
    };
    let mut numbers = cell.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let mut new = Vec::new();
    for value in *values {
        let number = i32::from(numbers.next()?.parse::<i8>().ok()?);
        let (short, long) = (number.to_ne_bytes(), i64::from(number).to_ne_bytes());
        Value { bytes: if value.bytes.len() == 4 { &short } else { &long }, ..value }
            .push_to(&mut new);
    }
    let is_right = text::cell(column, &mut [Values(&new)]).0 == cell;
    is_right.then(|| leaf.extend(new))
}

/// Stores a text in a column of text or numbers, if that can hold it. An empty one is null.
fn push_text(column: &Type, cell: &str, leaves: &mut [Vec<u8>]) -> Option<()> {
    if cell.is_empty() && column.is_optional() {
        let null = Value { definition: 0, repetition: 0, bytes: &[] };
        leaves.iter_mut().for_each(|leaf| null.push_to(leaf));
        return Some(());
    }
    let bytes: &[u8] = match text::is_flat(column).then(|| column.get_physical_type())? {
        Physical::BYTE_ARRAY => cell.as_bytes(),
        Physical::INT64 => &cell.parse::<i64>().ok()?.to_ne_bytes(),
        Physical::DOUBLE => &cell.parse::<f64>().ok()?.to_ne_bytes(),
        _ => return None,
    };
    Value { definition: column.is_optional().into(), repetition: 0, bytes }
        .push_to(leaves.first_mut()?);
    Some(())
}

fn int96(bytes: &[u8]) -> Int96 {
    Vec::from_iter(fixed::<12>(bytes).chunks(4).map(|word| u32::from_ne_bytes(fixed(word)))).into()
}

fn encode_any(writer: &mut ColumnWriter, values: Values) -> Result<usize, ParquetError> {
    use ColumnWriter::*;
    match writer {
        BoolColumnWriter(to) => encode(to, values, |it| it != [0]),
        Int32ColumnWriter(to) => encode(to, values, |it| i32::from_ne_bytes(fixed(it))),
        Int64ColumnWriter(to) => encode(to, values, |it| i64::from_ne_bytes(fixed(it))),
        Int96ColumnWriter(to) => encode(to, values, int96),
        FloatColumnWriter(to) => encode(to, values, |it| f32::from_ne_bytes(fixed(it))),
        DoubleColumnWriter(to) => encode(to, values, |it| f64::from_ne_bytes(fixed(it))),
        ByteArrayColumnWriter(to) => encode(to, values, |it| it.into()),
        FixedLenByteArrayColumnWriter(to) => encode(to, values, |it| it.to_vec().into()),
    }
}

fn encode<T: DataType>(
    writer: &mut ColumnWriterImpl<T>,
    values: Values,
    typed: impl Fn(&[u8]) -> T::T,
) -> Result<usize, ParquetError> {
    let present = writer.get_descriptor().max_def_level();
    let (definitions, repetitions): (Vec<_>, Vec<_>) =
        values.map(|value| (value.definition, value.repetition)).unzip();
    let values = values.filter(|value| value.definition == present).map(|it| typed(it.bytes));
    writer.write_batch(&Vec::from_iter(values), Some(&definitions), Some(&repetitions))
}

//! A stream of bytes, unpacked, whose beginning can be looked at.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::rc::Rc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::encoding::Encoding;
use super::lines::Lines;
use crate::puzzle::{Result, limits};

/// Opens an input's file once more, for a format that is not read from start to end.
pub type Reopen = Rc<dyn Fn() -> Option<File>>;

pub struct Bytes<'a> {
    head: Vec<u8>,
    rest: Box<dyn Read + 'a>,
    encoding: Option<Encoding>,
    reopen: Option<Reopen>,
}

impl<'a> Bytes<'a> {
    pub fn new(bytes: impl Read + 'a) -> Result<Self> {
        Self::of_file(bytes, None)
    }

    pub fn of_file(bytes: impl Read + 'a, reopen: Option<Reopen>) -> Result<Self> {
        let input = Self::with_head(Box::new(bytes))?;
        if input.head.starts_with(&[0x1f, 0x8b]) {
            return Self::with_head(Box::new(MultiGzDecoder::new(input.into_reader())));
        }
        Ok(Self { reopen, ..input })
    }

    /// The file that has these very bytes, unless they are unpacked or come through a pipe.
    #[cfg_attr(not(feature = "parquet"), expect(dead_code))]
    pub fn file(&self) -> Option<File> {
        self.reopen.as_ref()?()
    }

    /// Waits for no more than a signature takes, so that one line in a pipe is answered. Only a
    /// `maz` file, 256 bytes below 16, has to be seen whole.
    fn with_head(mut rest: Box<dyn Read + 'a>) -> Result<Self> {
        let mut head = Vec::new();
        while head.len() < 4 || (head.len() <= 256 && head.iter().all(|&byte| byte < 16)) {
            if rest.by_ref().take(1).read_to_end(&mut head)? == 0 {
                // A terminal would be asked for its end a second time.
                rest = Box::new(io::empty());
                break;
            }
        }
        Ok(Self { head, rest, encoding: None, reopen: None })
    }

    /// The same input, with the encoding that its text has unless a byte order mark says otherwise.
    pub fn in_encoding(self, encoding: Option<Encoding>) -> Self {
        Self { encoding, ..self }
    }

    pub fn head(&self) -> &[u8] {
        &self.head
    }

    fn into_reader(self) -> impl Read + 'a {
        Cursor::new(self.head).chain(self.rest)
    }

    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.into_reader().take(limits::DOCUMENT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        if bytes.len() > limits::DOCUMENT_BYTES {
            return Err(limits::exceeded("the file", "256 MiB"));
        }
        Ok(bytes)
    }

    pub fn into_lines(self) -> Lines<'a> {
        let encoding = self.encoding.map(|encoding| encoding.0);
        let mut decoding = DecodeReaderBytesBuilder::new();
        decoding.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
        let mut lines = Lines::new(decoding.build(self.into_reader()));
        lines.is_transcoded = encoding.is_some();
        lines
    }
}

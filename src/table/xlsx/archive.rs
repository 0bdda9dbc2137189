//! The XML parts of a workbook, read as streams and within one limit of size.

use std::fmt::Display;
use std::io::{BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use crate::puzzle::{Error, Result, limits};

pub struct Archive {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    /// What is left for the XML that is unpacked, and for what is kept of it.
    unpacked: Budget,
    kept: Budget,
}

/// The bytes that may still be used.
pub struct Budget(usize);

pub enum Node<'a> {
    Open(&'a str, Tag<'a>),
    /// A piece of text, with the name of the element that it stands in.
    Text(&'a str, &'a str),
    Close(&'a str),
}

pub struct Tag<'a>(&'a BytesStart<'a>);

pub fn damaged(cause: impl Display) -> Error {
    Error::malformed(format!("bad xlsx: {cause}"))
}

impl Budget {
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        let left = self.0.checked_sub(bytes);
        self.0 = left.ok_or_else(|| limits::exceeded("the workbook", "256 MiB once unpacked"))?;
        Ok(())
    }
}

impl Tag<'_> {
    /// An attribute, whatever its namespace.
    pub fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let mut attributes = attributes.with_checks(false).map_while(Result::ok);
        let attribute = attributes.find(|it| it.key.local_name().as_ref() == name)?;
        Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        self.get(name)?.parse().ok()
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| value == "1" || value == "true")
    }
}

impl Archive {
    pub fn new(bytes: Vec<u8>) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let most = limits::DOCUMENT_BYTES;
        Ok(Self { zip, unpacked: Budget(most), kept: Budget(most) })
    }

    pub fn has(&self, path: &str) -> bool {
        self.zip.index_for_name(path).is_some()
    }

    /// Shows each node of a part to `visit`, which pays for what it keeps.
    pub fn walk(
        &mut self,
        path: &str,
        mut visit: impl FnMut(Node, &mut Budget) -> Result<()>,
    ) -> Result<()> {
        let part = self.zip.by_name(path).map_err(damaged)?;
        let size = part.size();
        self.unpacked.spend(size.try_into().unwrap_or(usize::MAX))?;
        let mut reader = Reader::from_reader(BufReader::new(part.take(size)));
        reader.config_mut().expand_empty_elements = true;
        let (mut buffer, mut element, mut depth) = (Vec::new(), String::new(), 0);
        // The pronunciation of a Japanese text is stored beside it, and is no part of it.
        let mut is_phonetic = false;
        loop {
            buffer.clear();
            let text = match reader.read_event_into(&mut buffer).map_err(damaged)? {
                Event::Start(tag) => {
                    tag.local_name().as_ref().clone_into(&mut element);
                    is_phonetic |= element == "rPh";
                    depth += 1;
                    if depth > limits::NESTING {
                        return Err(limits::exceeded("the nesting", limits::NESTING));
                    }
                    visit(Node::Open(&element, Tag(&tag)), &mut self.kept)?;
                    continue;
                }
                Event::End(tag) => {
                    element.clear();
                    is_phonetic &= tag.local_name().as_ref() != "rPh";
                    depth = depth.saturating_sub(1);
                    visit(Node::Close(tag.local_name().as_ref()), &mut self.kept)?;
                    continue;
                }
                Event::Text(text) => text.xml10_content(),
                Event::CData(text) => text.xml10_content(),
                Event::GeneralRef(name) => {
                    let reference = format!("&{};", name.xml10_content());
                    quick_xml::escape::unescape(&reference).map_err(damaged)?.into_owned().into()
                }
                Event::Eof if depth > 0 => return Err(damaged("a part is cut short")),
                Event::Eof => return Ok(()),
                _ => continue,
            };
            if !is_phonetic {
                visit(Node::Text(&element, &text), &mut self.kept)?;
            }
        }
    }
}

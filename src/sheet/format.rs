//! The formats that a sheet is written in.

use std::path::Path;

use super::document::Document;
use super::{docx, html, latex, text};
use crate::error::{Error, Result};
use crate::setting::Choice;

/// How a sheet is written to be shown as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For a fixed-width font.
    #[default]
    Text,
    /// One file, with no script and no outside requests.
    Html,
}

/// How a sheet is saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileFormat {
    /// [`Format::Text`], in UTF-8.
    #[default]
    Text,
    /// [`Format::Html`].
    Html,
    /// A whole document, in ASCII, that needs only LaTeX's base packages.
    Latex,
    /// A document for Word or LibreOffice.
    Docx,
}

impl Choice for FileFormat {
    const ALL: &[(&str, Self)] =
        &[("text", Self::Text), ("html", Self::Html), ("latex", Self::Latex), ("docx", Self::Docx)];
}

impl Format {
    pub(super) fn write(self, document: &Document) -> String {
        match self {
            Format::Text => text::write(document),
            Format::Html => html::write(document),
        }
    }
}

impl FileFormat {
    /// The format that a file's name asks for: `.html`, `.tex` or `.docx`, and otherwise text.
    /// A name such as `.pdf` is refused, since no program would open text under it.
    pub fn of_path(path: &Path) -> Result<FileFormat> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => Ok(FileFormat::Html),
            Some("tex" | "latex") => Ok(FileFormat::Latex),
            Some("docx") => Ok(FileFormat::Docx),
            Some(ending @ ("pdf" | "doc" | "odt" | "rtf" | "png")) => Err(Error::usage(format!(
                "a sheet cannot be written as .{ending}; write .docx or .html, and print or save it from there"
            ))),
            _ => Ok(FileFormat::Text),
        }
    }

    pub(super) fn write(self, document: &Document) -> Result<Vec<u8>> {
        Ok(match self {
            FileFormat::Text => text::write(document).into(),
            FileFormat::Html => html::write(document).into(),
            FileFormat::Latex => latex::write(document).into(),
            FileFormat::Docx => docx::write(document)?,
        })
    }
}

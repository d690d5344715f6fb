//! A string from the puzzle file, with the way back from its bytes to the file's.

use std::ops::Deref;

use crate::error::{Error, Span};
use crate::words::quoted;

#[derive(Clone, Debug)]
pub struct Text {
    text: String,
    /// Pairs of a byte of the text and its byte in the file, from which the two run side by side.
    anchors: Vec<(usize, usize)>,
}

impl Text {
    /// Text that stands in the file as it is, from that byte on.
    pub fn verbatim(text: impl Into<String>, start: usize) -> Self {
        Self { text: text.into(), anchors: vec![(0, start)] }
    }

    /// `text` is what the TOML string or key `raw`, at byte `start` of the file, means.
    pub(super) fn decoded(text: &str, raw: &str, start: usize) -> Self {
        let quotes = ["\"\"\"\n", "'''\n", "\"\"\"", "'''", "\"", "'"];
        let mut at = quotes.iter().find(|quote| raw.starts_with(**quote)).map_or(0, |quote| quote.len());
        let mut anchors = vec![(0, start + at)];
        let mut decoded = 0;
        while let Some(skip) = raw.get(at..).and_then(|rest| rest.find('\\')).filter(|_| raw.starts_with('"')) {
            (at, decoded) = (at + skip, decoded + skip);
            let escape = &raw[at + 1..];
            let blank = escape.len() - escape.trim_start_matches([' ', '\t', '\n']).len();
            if blank == 0 {
                decoded += text.get(decoded..).and_then(|rest| rest.chars().next()).map_or(0, char::len_utf8);
            }
            at += match escape.chars().next() {
                Some('x') => 4,
                Some('u') => 6,
                Some('U') => 10,
                _ => 1 + blank.max(1),
            };
            anchors.push((decoded, start + at));
        }
        Self { text: text.to_owned(), anchors }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn span(&self) -> Span {
        self.span_at(0..self.text.len())
    }

    /// Where these bytes of the text stand in the file.
    pub fn span_at(&self, bytes: Span) -> Span {
        let in_file = |byte: usize| {
            let (from, to) = self.anchors[self.anchors.partition_point(|&(from, _)| from <= byte) - 1];
            to + byte - from
        };
        in_file(bytes.start)..in_file(bytes.end)
    }

    /// Where `part`, a slice of this text, stands in the file. Any other string gets the span of the whole.
    pub fn span_of(&self, part: &str) -> Span {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if start <= self.text.len() { self.span_at(start..start + part.len()) } else { self.span() }
    }

    /// These bytes as a text of their own, which still points into the file.
    pub fn slice(&self, bytes: Span) -> Self {
        let after = |byte: usize| self.anchors.partition_point(|&(from, _)| from <= byte);
        let inside = self.anchors[after(bytes.start)..after(bytes.end)].iter();
        let first = (0, self.span_at(bytes.clone()).start);
        let anchors = [first].into_iter().chain(inside.map(|&(from, to)| (from - bytes.start, to))).collect();
        Self { text: self.text[bytes].to_owned(), anchors }
    }

    /// Another spelling, which still points into the file. Each piece stands for what begins at that byte of this text.
    pub fn respelled<'a>(&self, pieces: impl IntoIterator<Item = (usize, &'a str)>) -> Self {
        let (mut text, mut anchors) = (String::new(), Vec::new());
        for (byte, piece) in pieces {
            anchors.push((text.len(), self.span_at(byte..byte).start));
            text += piece;
        }
        Self { text, anchors }
    }

    /// Bad input, pointing at the whole text.
    pub fn error(&self, reason: impl Into<String>) -> Error {
        Error::invalid(reason).at(self.span())
    }

    /// Bad input, pointing at `part`, a slice of this text.
    pub fn error_in(&self, part: &str, reason: impl Into<String>) -> Error {
        Error::invalid(reason).at(self.span_of(part))
    }

    /// Bad input: this key is in its table already.
    pub fn given_twice(&self) -> Error {
        self.error(format!("{} is given twice. Keep one.", quoted(self)))
    }

    /// Bad input: this key belongs at the top of the file, but TOML gave it to the `[heading]` above it.
    pub fn stands_inside(&self, heading: &str) -> Error {
        self.error(format!("{} stands inside [{heading}]. Move it to the top, above every heading.", quoted(self)))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

//! Turning the bytes of a text file into a string.

use encoding_rs::UTF_8;

/// A file that is not text in the encoding that it claims.
pub(crate) struct Undecodable {
    /// The text, with replacement characters where it could not be decoded.
    pub text: String,
    /// The offset in `text` of the first fault.
    pub offset: usize,
    pub cause: String,
}

impl Undecodable {
    /// The line of the first fault, counted from 1.
    pub fn line(&self) -> usize {
        line_at(&self.text, self.offset)
    }
}

/// Decodes UTF-8, or the encoding that a byte order mark or an XML declaration gives.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Undecodable> {
    let (text, encoding, is_malformed) = xmldecl::parse(bytes).unwrap_or(UTF_8).decode(bytes);
    // DOS tools end a file with Ctrl+Z.
    let text = text.trim_end_matches('\x1a').to_owned();
    let (offset, cause) = match text.find('\0') {
        Some(offset) => {
            (offset, "it is not text, or is UTF-32, or UTF-16 with no byte order mark".into())
        }
        None if is_malformed => {
            let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            (offset, format!("this line is not valid {}", encoding.name()))
        }
        None => return Ok(text),
    };
    Err(Undecodable { text, offset, cause })
}

/// The line, counted from 1, that holds a byte offset. Lines may end in any of the usual ways.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    let before = &text[..offset];
    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
}

//! From a file's bytes to text whose lines end in `\n`.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::DecklistError;
use crate::card_file::binary_kind;

pub(super) fn text(bytes: &[u8]) -> Result<String, DecklistError> {
    if let Some(kind) = binary_kind(bytes) {
        return Err(DecklistError::WrongKind(kind));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked_encoding(bytes), 0));
    let bytes = &bytes[mark..];
    let text: String = if encoding == UTF_8 {
        // A line at a time, since lists are pasted together from several sources.
        bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).map(eight_bit_line).collect()
    } else if bytes.len() % 2 == 1 {
        return Err(DecklistError::CutOff);
    } else {
        encoding.decode_without_bom_handling(bytes).0.into_owned()
    };
    // Old editors end a file with Ctrl-Z.
    let text = without_colour_codes(text.trim_end_matches(['\0', '\x1a'])).replace('\u{feff}', "");
    let is_stray = |letter: char| letter.is_ascii_control() && !letter.is_whitespace();
    if text.matches(is_stray).count() * 100 > text.len() || (text.is_empty() && bytes.contains(&0)) {
        return Err(DecklistError::WrongKind("a binary file"));
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace(['\r', '\u{2028}'], "\n");
    // A list copied from a chat may stand in a Markdown fence.
    let is_fence =
        |line: &str| line.trim().strip_prefix("```").is_some_and(|rest| rest.chars().all(char::is_alphabetic));
    Ok(text.replace(is_stray, "").split_inclusive('\n').map(|line| if is_fence(line) { "\n" } else { line }).collect())
}

/// Text saved from a terminal keeps its `ESC [ 32 m`.
fn without_colour_codes(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let first = parts.next();
    let rest = parts.map(|part| {
        part.trim_start_matches(|letter| matches!(letter, '0'..='9' | ';')).strip_prefix('m').unwrap_or(part)
    });
    first.into_iter().chain(rest).collect()
}

/// Card names are nearly all ASCII, so in UTF-16 every other byte is zero.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(512)];
    let zeros = |first| start.iter().skip(first).step_by(2).filter(|byte| **byte == 0).count() * 4 > start.len();
    match (zeros(0), zeros(1)) {
        (false, true) => UTF_16LE,
        (true, false) => UTF_16BE,
        _ => UTF_8,
    }
}

fn eight_bit_line(line: &[u8]) -> Cow<'_, str> {
    std::str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Cow::Borrowed)
}

/// Undoes reading UTF-8 as Windows-1252, as spreadsheets do: `Lim-DÃ»l`.
pub(super) fn ungarble(name: &str) -> Option<String> {
    String::from_utf8(WINDOWS_1252.encode(name).0.into_owned()).ok()
}

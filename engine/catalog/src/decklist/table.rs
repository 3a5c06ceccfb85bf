//! CSV exports, and spreadsheets made of them. Columns are known by their headers.

use super::card_line::category_section;
use super::list::{List, Section, printing, quantity, shortened};
use super::{DecklistError, MAX_LINES};
use crate::DeckCard;

const NAME: &[&str] = &["name", "cardname", "card"];
const COUNT: &[&str] = &["quantity", "count", "qty", "amount", "copies"];
const BOARD: &[&str] = &["board", "section", "zone"];
const CATEGORY: &[&str] = &["category", "categories"];
const COMMANDER: &[&str] = &["commander"];
const SET: &[&str] = &["setcode", "editioncode", "setid", "edition", "printing", "set"];
const NUMBER: &[&str] = &["collectornumber", "cardnumber"];

pub(super) struct Header {
    /// Its line, from 0, and the byte that it starts at.
    line: usize,
    start: usize,
    delimiter: u8,
    titles: Vec<String>,
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All).from_reader(text.as_bytes())
}

fn title(cell: &str) -> String {
    cell.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "")
}

impl Header {
    /// It may stand under a few lines of title.
    pub fn find(text: &str) -> Option<Header> {
        let mut start = 0;
        for (line, text) in text.split_inclusive('\n').take(30).enumerate() {
            let may_be = text.len() < 4096 && NAME.iter().chain(COUNT).any(|name| title(text).contains(name));
            for delimiter in b",;\t|".iter().copied().filter(|byte| may_be && text.as_bytes().contains(byte)) {
                let Some(Ok(row)) = reader(text, delimiter).records().next() else { continue };
                let header = Header { line, start, delimiter, titles: row.iter().take(200).map(title).collect() };
                let others = [COUNT, BOARD, SET, CATEGORY].into_iter().any(|titles| header.column(titles).is_some());
                let nameless = header.column(COUNT).is_some() && header.titles.len() > 2;
                if (header.column(NAME).is_some() && others) || nameless {
                    return Some(header);
                }
            }
            start += text.len();
        }
        None
    }

    fn column(&self, titles: &[&str]) -> Option<usize> {
        titles.iter().find_map(|title| self.titles.iter().position(|column| column == title))
    }
}

pub(super) fn read(text: &str, header: &Header, list: &mut List) -> Result<(), DecklistError> {
    if header.column(NAME).is_none() {
        let line = header.line + 1;
        return Err(DecklistError::Damaged(format!("line {line}: the table has no column headed Name or Card")));
    }
    let text = &text[header.start..];
    let mut rows = reader(text, header.delimiter);
    let mut row = csv::StringRecord::new();
    let mut all_whole = true;
    while rows.read_record(&mut row).map_err(|error| DecklistError::Damaged(error.to_string()))? {
        if rows.position().record() > MAX_LINES as u64 {
            return Err(DecklistError::TooManyLines);
        }
        let cell = |titles| header.column(titles).and_then(|at| row.get(at)).map_or("", crate::export::unguarded);
        let (start, line) = row.position().map_or((0, 0), |at| (at.byte() as usize, at.line() as usize));
        let rest = text.get(start..).unwrap_or_default();
        let line = header.line + line + rest.bytes().take_while(|byte| *byte == b'\n').count();
        let is_last = rows.position().byte() as usize == text.len();
        // Some programs leave off empty cells, so a short row tells of a cut only if all the others were whole.
        let short = all_whole && (2..header.titles.len()).contains(&row.len()) && !text.ends_with('\n');
        if is_last && (short || rest.matches('"').count() % 2 == 1) {
            return Err(DecklistError::CutOff);
        }
        all_whole &= row.len() >= header.titles.len();
        let name = cell(NAME);
        let filled = row.iter().filter(|cell| !cell.is_empty()).count();
        if filled == 0 || NAME.contains(&title(name).as_str()) {
            continue;
        }
        let known = list.find(name).is_some();
        let is_total = row.iter().find(|cell| !cell.is_empty()).is_some_and(|first| title(first) == "total");
        if name.is_empty() || (!known && (filled == 1 || is_total || title(name) == "total")) {
            let cells = row.iter().filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" ");
            list.note(format!("Line {line} is no card, and was passed over: {}", shortened(&cells, 60)));
            continue;
        }
        let count = if cell(COUNT).is_empty() { Some(1) } else { quantity(cell(COUNT)) };
        let no_number =
            || format!("line {line}: the quantity \"{}\" is not a whole number", shortened(cell(COUNT), 20));
        let count = count.ok_or_else(|| DecklistError::Damaged(no_number()))?;
        let section = match title(cell(BOARD)).as_str() {
            _ if matches!(cell(COMMANDER).to_lowercase().as_str(), "true" | "yes" | "y" | "1" | "x") => {
                Section::Commander
            }
            "maybe" | "acquire" | "token" | "tokens" => Section::Outside,
            board => Section::named(board).or_else(|| category_section(cell(CATEGORY))).unwrap_or(Section::Main),
        };
        let card =
            DeckCard { count, name: name.to_owned(), printing: printing(cell(SET), cell(NUMBER)), line: Some(line) };
        list.add(section, card)?;
    }
    Ok(())
}

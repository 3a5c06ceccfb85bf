//! Splits rules text into words.

/// A word, a `{symbol}` or a punctuation mark. A possessive `'s` is a word of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    pub lower: String,
    pub cased: String,
}

impl Word {
    pub fn new(text: &str) -> Word {
        Word { lower: text.to_lowercase(), cased: text.to_owned() }
    }
}

const MARKS: [char; 7] = ['.', ',', ':', ';', '"', '—', '•'];
const CONTRACTIONS: [&str; 5] = ["it's", "that's", "he's", "she's", "there's"];

pub fn split(text: &str) -> Vec<Word> {
    // A comma inside a closing quote belongs to the sentence outside it.
    let text = text.replace('’', "'").replace(['“', '”'], "\"").replace('−', "-").replace(",\"", "\",");
    let mut words = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = if first == '{' {
            rest.find('}').map_or(rest.len(), |end| end + 1)
        } else if MARKS.contains(&first) {
            first.len_utf8()
        } else {
            rest.find(|c: char| c.is_whitespace() || c == '{' || MARKS.contains(&c)).unwrap_or(rest.len())
        };
        push(&mut words, &rest[..length]);
        rest = rest[length..].trim_start();
    }
    words
}

fn push(words: &mut Vec<Word>, text: &str) {
    let owner = text.strip_suffix("'s").or_else(|| text.strip_suffix('\'').filter(|owner| owner.ends_with('s')));
    match owner {
        Some(owner) if !owner.is_empty() && !CONTRACTIONS.iter().any(|word| word.eq_ignore_ascii_case(text)) => {
            words.extend([Word::new(owner), Word::new("'s")]);
        }
        _ => words.push(Word::new(text)),
    }
}

/// The words as a card prints them.
pub fn join(words: &[Word]) -> String {
    let mut text = String::new();
    for word in words {
        let word = word.cased.as_str();
        let clings = matches!(word, "." | "," | ":" | ";" | "—" | "'s") || text.ends_with('}') && word.starts_with('{');
        if !(clings || text.is_empty() || text.ends_with('—')) {
            text.push(' ');
        }
        text.push_str(word);
    }
    text
}

/// The inside of a quotation, in which a further quotation has single marks.
pub fn unnested(words: &[Word]) -> Vec<Word> {
    let mut unnested = Vec::new();
    for word in words {
        match word.cased.strip_prefix('\'').filter(|rest| *rest != "s") {
            Some(rest) => {
                unnested.extend([Word::new("\"")].into_iter().chain((!rest.is_empty()).then(|| Word::new(rest))))
            }
            None => unnested.push(word.clone()),
        }
    }
    unnested
}

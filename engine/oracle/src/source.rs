//! What is known of a face apart from its rules text.

use rummage_model::{CardType, Face, Glossary, Subtype, SubtypeKind, Supertype, TypeLine};

use crate::glossary;
use crate::syntax::words::{self, Word};

/// The face whose text is being read.
pub struct Source {
    pub face: Face,
    /// The ways that it names itself, its whole name first and each before its own start.
    pub names: Vec<Vec<Word>>,
    /// The new words that it may use.
    pub glossary: Glossary,
    /// What it melds into.
    pub melded: Option<std::sync::Arc<Face>>,
}

impl Source {
    pub fn new(face: Face) -> Source {
        Source::knowing(face, &Glossary::default())
    }

    /// With the new words that other cards show.
    pub fn knowing(face: Face, shared: &Glossary) -> Source {
        let name = words::split(face.name.strip_prefix("A-").unwrap_or(&face.name));
        let mut names = vec![name.clone()];
        if face.types.supertypes.contains(Supertype::Legendary) {
            names.extend(short_names(&name).into_iter().filter(|name| is_short_name(name)));
        }
        // What stands before the comma is its name, even where that is a creature type too: "Rhino, Barreling Brute".
        let own = name.iter().position(|word| word.lower == ",").map(|comma| name[..comma].to_vec());
        let is_legendary = face.types.supertypes.contains(Supertype::Legendary);
        if let Some(own) = own.filter(|own| is_legendary && !names.contains(own)) {
            let place = names.iter().position(|name| name.len() < own.len()).unwrap_or(names.len());
            names.insert(place, own);
        }
        names.retain(|name| !name.is_empty());
        let joined: Vec<Vec<Word>> =
            names.iter().filter(|name| has_stop(name)).map(|name| vec![as_one(name)]).collect();
        names.extend(joined);
        Source { glossary: glossary::of_face(&face, shared), face, names, melded: None }
    }

    /// The words of a line. A name with a full stop in it is one word, so that it ends no sentence.
    pub fn words(&self, text: &str) -> Vec<Word> {
        let mut words = words::split(text);
        for name in self.names.iter().filter(|name| has_stop(name)) {
            // A full stop that ends the name may end the sentence too.
            let goes_on = |after: &[Word]| {
                name.last().is_some_and(|last| last.lower != ".")
                    || after
                        .first()
                        .is_some_and(|next| !next.cased.starts_with(|it: char| it.is_uppercase() || it == '"'))
            };
            let is_at = |words: &[Word], at: usize| words[at..].strip_prefix(&name[..]).is_some_and(goes_on);
            while let Some(at) = (0..words.len()).find(|at| is_at(&words, *at)) {
                words.splice(at..at + name.len(), [as_one(name)]);
            }
        }
        words
    }

    pub fn types(&self) -> &TypeLine {
        &self.face.types
    }

    pub fn is_spell(&self) -> bool {
        self.types().is(CardType::Instant) || self.types().is(CardType::Sorcery)
    }

    pub fn costs_x(&self) -> bool {
        self.face.cost.as_ref().is_some_and(|cost| cost.x_count() > 0)
    }
}

/// CR 201.5c: the start of a name, or the end of a personal name with or without the title before it. Longest first.
fn short_names(name: &[Word]) -> Vec<Vec<Word>> {
    let is_whole = |length: &usize| name[*length].lower != "." || !has_stop(&name[..*length]);
    let mut names: Vec<Vec<Word>> = (1..name.len()).filter(is_whole).map(|length| name[..length].to_vec()).collect();
    let person = name.split(|word| word.lower == ",").next().unwrap_or_default();
    let is_part =
        |word: &Word| !word.cased.starts_with(char::is_lowercase) && !["the", "'s"].contains(&word.lower.as_str());
    if person.iter().all(is_part) {
        let title = if person.get(1).is_some_and(|word| word.lower == ".") { 2 } else { 1 };
        for start in (title..person.len()).filter(|start| person[*start].cased.starts_with(char::is_uppercase)) {
            names.push(person[start..].to_vec());
            names.extend((start > title).then(|| [&person[..title], &person[start..]].concat()));
        }
    }
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    names
}

fn is_short_name(name: &[Word]) -> bool {
    const COMMON: &str = "the a an x it one two three white blue black red green";
    let is_type = |word: &Word| Subtype::listed(&word.cased).is_some_and(|it| it.kind() != SubtypeKind::Planeswalker);
    let is_common = |word: &Word| is_type(word) || COMMON.split(' ').any(|common| common == word.lower);
    let ends_well = |last: &Word| last.cased.starts_with(char::is_uppercase) || last.lower == "." && has_stop(name);
    name.last().is_some_and(ends_well) && !name.iter().all(is_common)
}

/// Whether it has a full stop before its end.
fn has_stop(name: &[Word]) -> bool {
    name.split_last().is_some_and(|(_, rest)| rest.iter().any(|word| word.lower == "."))
}

fn as_one(name: &[Word]) -> Word {
    Word::new(&words::join(name))
}

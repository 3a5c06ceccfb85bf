//! What is known of a face apart from its text.

use rummage_model::{CardType, Face, Subtype, SubtypeKind, Supertype, TypeLine};

use crate::syntax::words::{self, Word};

/// The face whose text is being read.
pub struct Source {
    pub face: Face,
    /// The ways that it names itself, longest first.
    pub names: Vec<Vec<Word>>,

    /// What it melds into.
    pub melded: Option<std::sync::Arc<Face>>,
}

impl Source {
    pub fn new(face: Face) -> Source {
        let name = words::split(face.name.strip_prefix("A-").unwrap_or(&face.name));
        let mut names = vec![name.clone()];
        // CR 201.5c: a legendary card may go by the start of its name.
        if face.types.supertypes.contains(Supertype::Legendary) {
            names
                .extend((1..name.len()).rev().map(|length| name[..length].to_vec()).filter(|name| is_short_name(name)));
        }
        names.retain(|name| !name.is_empty());
        Source { face, names, melded: None }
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

fn is_short_name(name: &[Word]) -> bool {
    let is_type = |word: &Word| {
        Subtype::listed(&word.cased)
            .is_some_and(|subtype| subtype.kind() != SubtypeKind::Planeswalker)
    };
    let is_common = |word: &Word| is_type(word) || ["the", "a", "an", "x", "it"].contains(&word.lower.as_str());
    name.last().is_some_and(|last| last.cased.starts_with(char::is_uppercase)) && !name.iter().all(is_common)
}


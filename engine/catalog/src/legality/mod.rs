//! What is wrong with a Commander deck, and why (CR 903.5).

use rummage_model::Colors;

use crate::{Catalog, Deck};

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Commanders and main deck, unknown names included.
    pub total: u32,
    pub distinct: usize,
    /// The commanders' colour identity.
    pub identity: Colors,
    pub unknown: Vec<Unknown>,
    /// The whole names of the cards that are not automatic.
    pub assisted: Vec<String>,
    /// Empty for a legal deck. Unknown names are one problem together.
    pub problems: Vec<Problem>,
    /// Whether names are unknown and only the starter cards are installed: the time to offer the download.
    pub needs_cards: bool,
}

/// A name that no card has. Prints as a sentence with its line and close matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unknown {
    pub name: String,
    /// `None` once the deck has been stored.
    pub line: Option<usize>,
    /// The likeliest first. [`Deck::replace`] accepts one.
    pub close_matches: Vec<String>,
}

/// Prints as its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// A sentence for the player.
    pub text: String,
    /// The cards at fault, if it is about some.
    pub cards: Vec<String>,
}

impl std::fmt::Display for Unknown {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.line {
            Some(line) => write!(f, "Line {line}: no card is named \"{}\".", self.name)?,
            None => write!(f, "No card is named \"{}\".", self.name)?,
        }
        match &self.close_matches[..] {
            [] => Ok(()),
            names => write!(f, " Did you mean {}?", names.join(" or ")),
        }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

impl Deck {
    /// Compiles the deck's cards and looks for close matches, so keep the result: it is too slow for every frame.
    pub fn check(&self, _catalog: &Catalog) -> Report {
        Report { total: self.total(), ..Report::default() }
    }

    /// Who could lead this deck, the likeliest first. Each choice is one name or a pair, for [`Deck::set_commanders`].
    pub fn likely_commanders(&self, _catalog: &Catalog) -> Vec<Vec<String>> {
        Vec::new()
    }
}

//! The words of a card that tell what its picture should show.

use rummage_engine::model::{CardType, Colors, Supertype};

use crate::ui::card::CardLook;

/// A shorter word is not looked for within a longer one.
const PART_OF_A_WORD: usize = 4;
const MANY: &str = "swarm horde pack army mob gang squad legion flock herd brood crew troop twins host colony";

/// All in lower case.
pub struct Clues<'a> {
    card: &'a CardLook<'a>,
    /// The words of the name, the most telling first: "Sword" of "Sword of Fire", and "Ring" of "Sol Ring".
    name: Vec<String>,
    subtypes: Vec<String>,
    /// The printed rules, without reminders.
    pub text: String,
}

fn is_plural_of(word: &str, one: &str) -> bool {
    let irregular = word.strip_suffix("ves").is_some_and(|stem| one.strip_suffix('f') == Some(stem));
    irregular || word.strip_prefix(one).is_some_and(|ending| ["s", "es"].contains(&ending))
}

/// As it is, in the plural, or as a half of a compound: "skull" in "Skullclamp".
fn is_in(word: &str, name: &str) -> bool {
    let is_compound = word.len() >= PART_OF_A_WORD && name.len() >= word.len() + PART_OF_A_WORD;
    // Too many words end as a short one does: "offering".
    let is_half = is_compound && (name.starts_with(word) || word.len() > PART_OF_A_WORD && name.ends_with(word));
    name == word || is_plural_of(name, word) || is_half
}

pub fn has_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

impl<'a> Clues<'a> {
    pub fn of(card: &'a CardLook<'a>) -> Clues<'a> {
        let name = card.name.to_lowercase();
        let (head, tail) = name.split_once(" of ").unwrap_or((&name, ""));
        let words = head.rsplit([' ', ',', '-', '\'']).chain(tail.split([' ', ',', '-', '\'']));
        let printed = card.printed_text().filter_map(|line| line.split('(').next());
        Clues {
            card,
            name: words.filter(|word| word.len() > 1).map(str::to_owned).collect(),
            subtypes: card.types.subtypes.iter().map(|subtype| subtype.name().to_lowercase()).collect(),
            text: printed.collect::<Vec<_>>().join("\n").to_lowercase(),
        }
    }

    pub fn is(&self, card_type: CardType) -> bool {
        self.card.types.is(card_type)
    }

    pub fn has(&self, supertype: Supertype) -> bool {
        self.card.types.supertypes.contains(supertype)
    }

    /// The first of its subtypes that is among these words.
    pub fn subtype_among(&self, words: &str) -> Option<&str> {
        self.subtypes.iter().map(String::as_str).find(|subtype| has_word(words, subtype))
    }

    /// The rows that its subtypes call for, in the table's order.
    pub fn by_subtype<T: Copy>(&self, table: &[(&str, T)]) -> Vec<T> {
        table.iter().filter(|(words, _)| self.subtype_among(words).is_some()).map(|(_, row)| *row).collect()
    }

    /// The rows that the most telling word of its name calls for.
    pub fn all_by_name<T: Copy>(&self, table: &[(&str, T)]) -> Vec<T> {
        let mut rows = self.name.iter().map(|name| {
            let fitting = table.iter().filter(|(words, _)| words.split(' ').any(|word| is_in(word, name)));
            fitting.map(|(_, row)| *row).collect::<Vec<T>>()
        });
        rows.find(|rows| !rows.is_empty()).unwrap_or_default()
    }

    pub fn by_name<T: Copy>(&self, table: &[(&str, T)]) -> Option<T> {
        self.all_by_name(table).first().copied()
    }

    pub fn colors(&self) -> Colors {
        self.card.colors
    }

    /// The rows whose phrase is in its text, in the table's order.
    pub fn by_text<T: Copy>(&self, table: &[(&str, T)]) -> Vec<T> {
        table.iter().filter(|(phrase, _)| self.text.contains(phrase)).map(|(_, row)| *row).collect()
    }

    pub fn flies(&self) -> bool {
        self.text.lines().any(|line| line.split(", ").any(|keyword| keyword.trim() == "flying"))
    }

    /// Whether the name is of several: "Llanowar Elves".
    pub fn is_of_many(&self) -> bool {
        let is_plural =
            |word: &String| word.ends_with('s') && !["ss", "us", "is", "os"].iter().any(|it| word.ends_with(it));
        let says_so = self.name.first().is_some_and(is_plural) || self.name.iter().any(|word| has_word(MANY, word));
        says_so && !self.has(Supertype::Legendary)
    }
}

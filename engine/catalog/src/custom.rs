//! Cards that the player has made up: `custom-cards.json` in the data folder.

use std::path::{Path, PathBuf};

use rummage_model::{Card, CardType, Colors, ManaCost, ManaSymbol, PrintedCard, PrintedFace, TypeLine};
use serde::{Deserialize, Serialize};

use crate::stored::{self, FileError};
use crate::{Catalog, names};

const MAX_CARDS: usize = 1_000;
const MAX_LINE_LETTERS: usize = 60;
const MAX_TEXT_LETTERS: usize = 1_000;

/// As it was typed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CustomCard {
    pub name: String,
    /// `{2}{G}` or `2G`
    pub cost: String,
    pub types: String,
    /// `~` stands for the name.
    pub text: String,
    /// `2/3`, or a planeswalker's loyalty, or a battle's defense.
    pub numbers: String,
}

/// A custom card as the rules would play it.
pub struct Proof {
    pub card: Card,
    /// Each line, and for one that does not compile the words where reading stopped, which may be none.
    pub lines: Vec<(String, Option<String>)>,
}

#[derive(Debug, thiserror::Error)]
pub enum CustomCardError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Refused(String),
}

fn file(home: &Path) -> PathBuf {
    home.join("custom-cards.json")
}

fn cost(typed: &str) -> Option<ManaCost> {
    let typed: String = typed.to_uppercase().split_whitespace().collect();
    if typed.contains('{') {
        return typed.parse().ok();
    }
    let letters: Vec<char> = typed.chars().collect();
    let symbols = letters.chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit());
    symbols.map(|symbol| ManaSymbol::parse(&String::from_iter(symbol))).collect::<Option<_>>().map(ManaCost)
}

/// `legendary creature - elf` and `legendary creature elf` become `Legendary Creature — Elf`.
fn type_line(typed: &str) -> String {
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let spaced = typed.replace(['—', '–'], " ").replace(" -", " ").replace("- ", " ");
    let words = spaced.split_whitespace().map(capitalized);
    let (types, subtypes): (Vec<_>, Vec<_>) = words.partition(|word| TypeLine::parse(word) != TypeLine::default());
    if subtypes.is_empty() { types.join(" ") } else { format!("{} — {}", types.join(" "), subtypes.join(" ")) }
}

/// With the signs that a keyboard lacks: the bullet of a mode, the long dash and the minus of a loyalty cost.
fn oracle_line(typed: &str) -> String {
    let typed = typed.replace(['’', '‘'], "'").replace(['“', '”'], "\"").replace(char::is_control, " ");
    let mut in_braces = false;
    let upper_in_braces = |letter: char| {
        in_braces = letter == '{' || in_braces && letter != '}';
        if in_braces { letter.to_ascii_uppercase() } else { letter }
    };
    let line: String = typed.trim().chars().map(upper_in_braces).collect();
    let line = match (line.strip_prefix("- ").or(line.strip_prefix("* ")), line.strip_prefix('-')) {
        (Some(mode), _) => format!("• {mode}"),
        (_, Some(cost)) => format!("−{cost}"),
        _ => line,
    };
    format!("{line} ").replace(" -- ", " — ").replace(" - ", " — ").trim_end().to_owned()
}

/// The colours of the mana symbols outside reminder text (CR 903.4, 903.4c).
fn colors_named(text: &str) -> Colors {
    let rules = text.split(')').filter_map(|part| part.split('(').next());
    let symbols = rules.flat_map(|part| part.split('{').skip(1)).filter_map(|rest| rest.split_once('}'));
    let symbols = symbols.filter_map(|(symbol, _)| ManaSymbol::parse(symbol));
    symbols.fold(Colors::NONE, |colors, symbol| colors.union(symbol.colors()))
}

impl CustomCard {
    /// The error is a sentence on what is missing or wrong.
    pub(crate) fn printed(&self) -> Result<PrintedCard, String> {
        let name = self.name.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_long = |text: &str, limit| text.chars().count() > limit;
        if [&name, &self.cost, &self.types, &self.numbers].iter().any(|line| is_long(line, MAX_LINE_LETTERS)) {
            return Err(format!(
                "The name, the cost, the type and the numbers have at most {MAX_LINE_LETTERS} letters."
            ));
        } else if is_long(&self.text, MAX_TEXT_LETTERS) {
            return Err("The text has at most 1,000 letters.".into());
        } else if names::fold(&name).is_empty() {
            return Err("The card needs a name.".into());
        } else if let Some(sign) = name.chars().find(|sign| sign.is_control() || "/|#*^<[{".contains(*sign)) {
            return Err(format!("A decklist can't hold a name with {} in it.", sign.escape_debug()));
        }
        let cost = cost(&self.cost).ok_or("Write the cost like 2GG, or like {2}{G/W}.")?;
        let type_line = type_line(&self.types);
        let types = TypeLine::parse(&type_line);
        if types.types.is_empty() {
            return Err("The card needs a type, such as Creature, Instant or Artifact.".into());
        }
        let lines = self.text.lines().map(oracle_line).filter(|line| !line.is_empty());
        let text = lines.collect::<Vec<_>>().join("\n").replace('~', &name);
        let identity = cost.colors().union(colors_named(&text));
        let (mana_cost, colors) = (cost.to_string(), cost.colors());
        let mut face = PrintedFace { name: name.clone(), mana_cost, colors, type_line, text, ..PrintedFace::default() };
        let number = |typed: &str| Some(typed.trim().to_owned()).filter(|it| it == "*" || it.parse::<i16>().is_ok());
        if types.is(CardType::Creature) || types.has_subtype("Vehicle") {
            let size = self.numbers.split_once('/').and_then(|(power, toughness)| number(power).zip(number(toughness)));
            (face.power, face.toughness) = Some(size.ok_or("Write its power and toughness like 2/3.")?).unzip();
        } else if types.is(CardType::Planeswalker) {
            face.loyalty = Some(number(&self.numbers).ok_or("Write its loyalty as a number.")?);
        } else if types.is(CardType::Battle) {
            face.defense = Some(number(&self.numbers).ok_or("Write its defense as a number.")?);
        }
        Ok(PrintedCard { name, faces: vec![face], identity, ..PrintedCard::default() })
    }

    /// Compiles it. The error is a sentence on what is missing or wrong.
    pub fn proof(&self) -> Result<Proof, String> {
        let printed = self.printed()?;
        let lines = rummage_oracle::explain(&printed).into_iter().map(|line| (line.rules, line.stuck_at));
        Ok(Proof { card: rummage_oracle::compile(&printed), lines: lines.collect() })
    }

    pub fn is_named(&self, name: &str) -> bool {
        names::fold(&self.name) == names::fold(name)
    }

    /// Those in the data folder `home`, by name.
    pub fn load_all(home: &Path) -> Result<Vec<CustomCard>, FileError> {
        Ok(stored::read(&file(home))?.unwrap_or_default())
    }

    /// Stores it, in place of the card that is named `old`. Gives all the cards.
    pub fn store(self, home: &Path, old: Option<&str>, catalog: &Catalog) -> Result<Vec<CustomCard>, CustomCardError> {
        let name = self.printed().map_err(CustomCardError::Refused)?.name;
        let mut cards = CustomCard::load_all(home)?;
        cards.retain(|card| old.is_none_or(|old| !card.is_named(old)));
        if catalog.find(&name).is_some_and(|entry| !entry.is_custom()) || cards.iter().any(|it| it.is_named(&name)) {
            return Err(CustomCardError::Refused(format!("there is already a card named {name}")));
        } else if cards.len() >= MAX_CARDS {
            return Err(CustomCardError::Refused("you have 1,000 cards of your own, which is the limit".into()));
        }
        cards.push(CustomCard { name, ..self });
        cards.sort_by_cached_key(|card| names::fold(&card.name));
        stored::write(&file(home), &cards)?;
        Ok(cards)
    }

    /// Gives the cards that are left.
    pub fn delete(home: &Path, name: &str) -> Result<Vec<CustomCard>, FileError> {
        let mut cards = CustomCard::load_all(home)?;
        cards.retain(|card| !card.is_named(name));
        stored::write(&file(home), &cards).map(|()| cards)
    }
}

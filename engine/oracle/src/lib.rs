//! Compiles Oracle text to the model, strictly: a line is understood whole, or it is unread. See `docs/cards.md`.
//!
//! Internal to Rummage: nothing here is a stable interface.

mod bands;
mod context;
mod face;
mod grammar;
mod line;
mod make;
mod overrides;
mod parser;
mod rephrase;
mod text;
mod words;

use std::sync::Arc;

use rummage_model::{Card, CardType, Face, Layout, ManaCost, PrintedCard, PrintedFace, Stat, TypeLine};

use crate::context::Source;

/// Compiles a card. A line that is not understood whole is kept as unread.
pub fn compile(printed: &PrintedCard) -> Card {
    let mut overridden = false;
    let mut faces = own_faces(printed).iter().enumerate().map(|(index, face)| {
        let source = source(printed, face);
        let lines = face::lines(&source, &face.text);
        overridden |= lines.iter().any(|line| line.reading.as_ref().is_ok_and(|reading| reading.overridden));
        let unsupported = unsupported(printed, index, &source.face);
        Arc::new(face::finish(source, lines, unsupported))
    });
    let (front, back) = (faces.next().unwrap_or_default(), faces.next());
    Card {
        name: printed.name.as_str().into(),
        layout: printed.layout,
        front,
        back,
        identity: printed.identity,
        overridden,
    }
}

/// How one line of a card was read.
#[derive(Clone, Debug, PartialEq)]
pub struct LineReport {
    /// The line without its reminder text and its ability word.
    pub rules: String,
    /// What an override for it is filed under.
    pub key: String,
    pub overridden: bool,
    /// For an unread line, the words that the grammar did not get past. They are empty if it reached the end, or if
    /// the line is unread on account of another.
    pub stuck_at: Option<String>,
}

/// How each line of a card was read, to find out what the grammar lacks.
pub fn explain(printed: &PrintedCard) -> Vec<LineReport> {
    let lines = own_faces(printed).iter().flat_map(|face| face::lines(&source(printed, face), &face.text));
    let report = |line: face::Line| LineReport {
        key: overrides::key(&line.paragraph.rules),
        rules: line.paragraph.rules,
        overridden: line.reading.as_ref().is_ok_and(|reading| reading.overridden),
        stuck_at: line.reading.err(),
    };
    lines.filter(|line| !line.paragraph.rules.is_empty()).map(report).collect()
}

/// The keys of all overrides, or what is wrong with their file.
pub fn override_keys() -> Result<Vec<String>, String> {
    overrides::parse().map(|all| all.into_keys().collect()).map_err(|error| error.to_string())
}

/// The second face of a meld card is what the pair melds into, which is no face of the card alone (CR 712.4b).
fn own_faces(card: &PrintedCard) -> &[PrintedFace] {
    if card.layout == Layout::Meld { card.faces.get(..1).unwrap_or_default() } else { &card.faces }
}

fn source(card: &PrintedCard, printed: &PrintedFace) -> Source {
    let melded = card.faces.get(1).filter(|_| card.layout == Layout::Meld).map(|result| {
        let source = Source::new(facts(result));
        let lines = face::lines(&source, &result.text);
        Arc::new(face::finish(source, lines, None))
    });
    let melded = melded.filter(|face| face.unread.is_empty());
    Source { melded, ..Source::new(facts(printed)) }
}

/// A face with no abilities yet.
fn facts(printed: &PrintedFace) -> Face {
    Face {
        name: printed.name.as_str().into(),
        cost: printed.mana_cost.parse().ok().filter(|_| !printed.mana_cost.is_empty()),
        colors: printed.colors,
        types: TypeLine::parse(&printed.type_line),
        power: printed.power.as_deref().map(stat),
        toughness: printed.toughness.as_deref().map(stat),
        loyalty: printed.loyalty.as_deref().map(stat),
        defense: printed.defense.as_deref().map(stat),
        abilities: Vec::new(),
        unread: Vec::new(),
        oracle_text: Some(printed.text.clone()),
    }
}

/// "3", "*", "1+*", "X"
fn stat(text: &str) -> Stat {
    match text.parse() {
        Ok(number) => Stat::Is(number),
        Err(_) if text == "X" => Stat::X,
        Err(_) => Stat::Star(text.trim_matches(['*', '+', '-']).parse().unwrap_or(0)),
    }
}

/// What a face's shape or type line calls for that the rules don't do, as a line for its controller.
fn unsupported(card: &PrintedCard, index: usize, face: &Face) -> Option<&'static str> {
    let types = &face.types;
    let is_known = |card_type| card_type <= CardType::Sorcery || grammar::variant::is_supplementary(card_type);
    let is_playable = types.types.iter().all(is_known) && !types.types.is_empty();
    Some(match card.layout {
        _ if card.faces.len() > 2 => "Only two of its faces can be played.",
        _ if card.faces[index].mana_cost.parse::<ManaCost>().is_err() => "Its mana cost is paid by hand.",
        _ if !is_playable || types.has_subtype("Attraction") || types.has_subtype("Contraption") => {
            "Cards of this type are played by hand."
        }

        _ => return None,
    })
}

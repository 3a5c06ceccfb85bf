//! Compiles Oracle text to the model, strictly: a line is understood whole, or it is unread. See `docs/compiler.md`.
//!
//! Internal to Rummage: nothing here is a stable interface.

mod bands;
mod bind;
mod face;
mod glossary;
mod line;
mod lower;
pub mod overrides;
mod sheet;
mod source;
mod syntax;

use std::collections::BTreeSet;
use std::sync::Arc;

use rummage_model::{Ability, Card, CardType, Face, Layout, ManaCost, PrintedCard, PrintedFace, Stat, TypeLine, Word};

use crate::bind::Link;
pub use crate::glossary::learn;
use crate::source::Source;

/// Compiles a card. A line that is not understood whole is kept as unread.
pub fn compile(printed: &PrintedCard) -> Card {
    let mut overridden = false;
    let mut faces = own_faces(printed).iter().enumerate().map(|(index, face)| {
        let source = source(printed, face);
        let lines = face::lines(&source, &face.text);
        overridden |= lines.iter().any(|line| line.reading.as_ref().is_ok_and(|reading| reading.overridden));
        let unsupported = match sheet::is_sheet(&source, &lines) {
            true => sheet::unsupported(&source, &lines),
            false => unsupported(printed, index, &source.face),
        };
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

/// The abilities that a face would have with another text, and where the reading of each unread line stopped.
pub fn compile_as(face: &Face, text: &str) -> (Vec<Ability>, Vec<String>) {
    let known = rummage_model::Glossary { subtypes: face.unlisted_subtypes(), definitions: Vec::new() };
    let source = Source::knowing(Face { abilities: Vec::new(), ..face.clone() }, &known);
    let lines = face::lines(&source, text);
    let stuck = lines.iter().filter_map(|line| line.reading.as_ref().err().cloned()).collect();
    (face::finish(source, lines, None).abilities, stuck)
}

/// How one line of a card was read.
#[derive(Clone, Debug, PartialEq)]
pub struct LineReport {
    /// The name of its face.
    pub face: Word,
    /// The line without its reminder text and its ability word.
    pub rules: String,
    /// What an override for it is filed under.
    pub key: String,
    /// Whether it has an override, be that read or not.
    pub overridden: bool,
    /// For an unread line, the words that the grammar did not get past. They are empty if it reached the end, or if
    /// the line is unread on account of another.
    pub stuck_at: Option<String>,
    /// Whether it is read, or would be but for another line.
    pub is_understood: bool,
    pub abilities: Vec<Ability>,
    /// What it gives to other lines and needs of them, as an override would say it.
    pub links: Vec<String>,
}

/// How each line of a card was read, to find out what the grammar lacks.
pub fn explain(printed: &PrintedCard) -> Vec<LineReport> {
    let mut reports = Vec::new();
    for face in own_faces(printed) {
        let source = source(printed, face);
        let lines = face::lines(&source, &face.text);
        let given = face::given(&lines);
        let report = |line| report(&source, line, &given);
        reports.extend(lines.into_iter().filter(|line| !line.paragraph.rules.is_empty()).map(report));
    }
    reports
}

fn report(source: &Source, line: face::Line, given: &[Link]) -> LineReport {
    let (rules, stuck_at) = (line.paragraph.rules, line.reading.as_ref().err().cloned());
    let reading = line.reading.or_else(|_| line::read(source, &rules, given));
    let is_understood = reading.is_ok();
    let line::Reading { abilities, gives, needs, .. } = reading.unwrap_or_default();
    let links = [("Gives", gives), ("Needs", needs)].into_iter().flat_map(|(verb, links)| {
        links.into_iter().map(move |link| match link {
            Link::Word(word) => format!("{verb}(Word(\"{word}\"))"),
            Link::Cost(name) => format!("{verb}(Cost(\"{name}\"))"),
            _ => format!("{verb}({link:?})"),
        })
    });
    LineReport {
        face: source.face.name,
        key: overrides::key(&rules),
        overridden: overrides::find(&source.face.name, &rules).is_some(),
        rules,
        stuck_at,
        is_understood,
        abilities,
        links: links.collect::<BTreeSet<_>>().into_iter().collect(),
    }
}

/// The second face of a meld card is what the pair melds into, which is no face of the card alone (CR 712.4b).
fn own_faces(card: &PrintedCard) -> &[PrintedFace] {
    if card.layout == Layout::Meld { card.faces.get(..1).unwrap_or_default() } else { &card.faces }
}

fn source(card: &PrintedCard, printed: &PrintedFace) -> Source {
    let melded = card.faces.get(1).filter(|_| card.layout == Layout::Meld).map(|result| {
        let source = Source::knowing(facts(result), &card.glossary);
        let lines = face::lines(&source, &result.text);
        Arc::new(face::finish(source, lines, None))
    });
    let melded = melded.filter(|face| face.unread.is_empty());
    Source { melded, ..Source::knowing(facts(printed), &card.glossary) }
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
        reads_graveyard_order: false,
        recalls_damage: false,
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
    let is_known = |card_type| card_type <= CardType::Sorcery || syntax::variant::is_supplementary(card_type);
    let is_playable = types.types.iter().all(is_known) && !types.types.is_empty();
    Some(match card.layout {
        _ if card.faces.len() > 2 => "Only two of its faces can be played.",
        _ if card.faces[index].mana_cost.parse::<ManaCost>().is_err() => "Its mana cost is paid by hand.",
        _ if !is_playable || types.has_subtype("Contraption") => "Cards of this type are played by hand.",
        _ if face.is_attraction() && !card.faces[index].text.contains(rummage_model::LIGHTS) => {
            "The card data lacks its lit numbers, so each roll to visit asks whether the result is lit up."
        }

        _ => return None,
    })
}

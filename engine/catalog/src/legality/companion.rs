//! A companion's condition on the starting deck, commanders included (CR 702.139).

use rummage_model::{AbilityKind, Card, CardType};

use super::Problem;
use super::rules::{self, mana_value, types};
use crate::Entry;

/// The keywords that CR 702 defines as activated abilities, which a line may give with no colon.
#[rustfmt::skip]
const ACTIVATED: [&str; 24] = [
    "equip", "cycling", "ninjutsu", "transmute", "aura swap", "fortify", "transfigure", "reinforce", "unearth",
    "level up", "scavenge", "outlast", "crew", "embalm", "eternalize", "encore", "reconfigure", "craft", "saddle",
    "station", "forecast", "boast", "exhaust", "power-up",
];

/// Whether so many copies of a card may be in the deck.
type Test<'a> = Box<dyn Fn(&Card, u32) -> bool + 'a>;

fn condition(card: &Card) -> Option<String> {
    rules::lines(card)
        .find_map(|line| Some(line.strip_prefix("Companion")?.trim_start().strip_prefix('—')?.trim().to_owned()))
}

pub(crate) fn is_companion(entry: &Entry) -> bool {
    condition(entry.card()).is_some()
}

pub(super) fn check(companion: &Entry, deck: &[(&Entry, u32)], (total, least): (u32, u32)) -> Option<Problem> {
    let name = companion.front_name();
    let fails = |reason: &str| Some(Problem::about(&[companion], format!("{name} can't be the companion: {reason}.")));
    let Some(condition) = condition(companion.card()) else { return fails("it has no companion ability") };
    let condition = condition.trim_end_matches('.');
    let has = |words| condition.contains(words);
    let after = |words| condition.split_once(words).map(|(_, rest)| rest);
    let value: Option<u32> = after("mana value ").and_then(|rest| rest.split(' ').next()?.parse().ok());
    let is_land = |card: &Card| types(card).is(CardType::Land);
    let is_permanent = |card: &Card| types(card).is_permanent();

    let fits: Test = if has("twenty cards more than the minimum deck size") {
        return fails(&format!("it needs a deck of {} cards or more", least + 20)).filter(|_| total < least + 20);
    } else if has("only cards with even mana values") {
        Box::new(|card, _| mana_value(card).is_multiple_of(2))
    } else if has("only cards with odd mana values and land cards") {
        Box::new(|card, _| mana_value(card) % 2 == 1 || is_land(card))
    } else if let Some(least) = value.filter(|_| has("or greater and land cards")) {
        Box::new(move |card, _| mana_value(card) >= least || is_land(card))
    } else if let Some(most) = value.filter(|_| has("Each permanent card") && has("or less")) {
        Box::new(move |card, _| mana_value(card) <= most || !is_permanent(card))
    } else if has("more than one of the same mana symbol") {
        Box::new(|card, _| !repeats_a_symbol(card))
    } else if let Some(kinds) = after("Each creature card in your starting deck is a ") {
        let kinds = kinds.trim_end_matches(" card").split([',', ' ']).filter(|word| !matches!(*word, "" | "or"));
        Box::new(move |card, _| !rules::is(card, "creature") || kinds.clone().any(|kind| rules::is(card, kind)))
    } else if has("Each nonland card") && has("has a different name") {
        Box::new(|card, count| count == 1 || is_land(card))
    } else if has("Each nonland card") && has("shares a card type") {
        let nonlands: Vec<_> =
            deck.iter().map(|(entry, _)| types(entry.card())).filter(|line| !line.is(CardType::Land)).collect();
        let shared = CardType::ALL.into_iter().max_by_key(|kind| nonlands.iter().filter(|line| line.is(*kind)).count());
        Box::new(move |card, _| is_land(card) || shared.is_some_and(|kind| types(card).is(kind)))
    } else if has("Each permanent card") && has("has an activated ability") {
        Box::new(|card, _| !is_permanent(card) || has_activated_ability(card))
    } else {
        return fails("Rummage can't check its condition yet");
    };
    let misfits = deck.iter().filter(|(entry, count)| !fits(entry.card(), *count)).map(|(entry, _)| *entry);
    let lead = format!("{name} can't be the companion (\"{condition}\") because of");
    Problem::listing(&misfits.collect::<Vec<_>>(), &lead)
}

fn repeats_a_symbol(card: &Card) -> bool {
    let mut seen = std::collections::HashSet::new();
    !rules::faces(card).flat_map(|face| &face.cost).flat_map(|cost| cost.symbols()).all(|symbol| seen.insert(symbol))
}

fn has_activated_ability(card: &Card) -> bool {
    let compiled = card.front.abilities.iter().any(|ability| matches!(ability.kind, AbilityKind::Activated(_)));
    // CR 305.6
    let taps_for_mana = card.front.types.subtypes.iter().any(|subtype| subtype.basic_land_color().is_some());
    compiled || taps_for_mana || rules::lines(card).any(|line| is_activated(&line.to_lowercase()))
}

fn is_activated(line: &str) -> bool {
    // What stands in quotes is an ability of something else.
    let own = line.split('"').next().unwrap_or_default();
    let opening = own.split([' ', '—']).next().unwrap_or_default();
    let keyword = |keyword: &&str| opening == *keyword || (own.contains(keyword) && !own.ends_with('.') && own == line);
    own.contains(": ") || ACTIVATED.iter().any(keyword)
}

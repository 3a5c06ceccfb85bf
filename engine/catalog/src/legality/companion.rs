//! A companion's condition on the starting deck, commanders included (CR 702.139).

use rummage_model::{AbilityKind, Card, CardType, DeckCards, DeckCondition, DeckQuality, DeckRule};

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

/// As it is printed.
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
    let compiled = rules::deck_rules(companion.card()).into_iter().find_map(|rule| match rule {
        DeckRule::Companion(compiled) => Some(*compiled),
        _ => None,
    });
    let (cards, quality) = match compiled {
        Some(DeckCondition::Each(cards, quality)) => (cards, quality),
        Some(DeckCondition::Larger(more)) => {
            let least = least + u32::from(more);
            return fails(&format!("it needs a deck of {least} cards or more")).filter(|_| total < least);
        }
        None => return fails("Rummage can't check its condition yet"),
    };
    let bound: Vec<(&Entry, u32)> = deck.iter().copied().filter(|(entry, _)| is_among(entry.card(), cards)).collect();
    let having = |card_type: &CardType| bound.iter().filter(|(entry, _)| types(entry.card()).is(*card_type)).count();
    let commonest = CardType::ALL.into_iter().max_by_key(having);
    let fits = |card: &Card, count: u32| match &quality {
        DeckQuality::EvenManaValue(even) => mana_value(card).is_multiple_of(2) == *even,
        DeckQuality::ManaValueAtLeast(least) => mana_value(card) >= u32::from(*least),
        DeckQuality::ManaValueAtMost(most) => mana_value(card) <= u32::from(*most),
        DeckQuality::Subtypes(any) => any.iter().any(|subtype| rules::is(card, subtype.name())),
        DeckQuality::DifferentName => count == 1,
        DeckQuality::SharesCardType => commonest.is_some_and(|card_type| types(card).is(card_type)),
        DeckQuality::ActivatedAbility => has_activated_ability(card),
        DeckQuality::NoRepeatedManaSymbol => !repeats_a_symbol(card),
    };
    let misfits = bound.iter().filter(|(entry, count)| !fits(entry.card(), *count)).map(|(entry, _)| *entry);
    let lead = format!("{name} can't be the companion (\"{condition}\") because of");
    Problem::listing(&misfits.collect::<Vec<_>>(), &lead)
}

fn is_among(card: &Card, cards: DeckCards) -> bool {
    match cards {
        DeckCards::All => true,
        DeckCards::Nonland => !types(card).is(CardType::Land),
        DeckCards::Permanent => types(card).is_permanent(),
        DeckCards::Creature => types(card).is(CardType::Creature),
    }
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

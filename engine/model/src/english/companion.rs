//! A companion's condition.

use super::words::{a, list, number};
use crate::{DeckCards, DeckCondition, DeckQuality};

pub(super) fn condition(condition: &DeckCondition) -> String {
    let (cards, quality) = match condition {
        DeckCondition::Larger(more) => {
            let more = number(*more);
            return format!("Your starting deck contains at least {more} cards more than the minimum deck size.");
        }
        DeckCondition::Each(cards, quality) => (cards, quality),
    };
    let cards = match cards {
        DeckCards::All => "card",
        DeckCards::Nonland => "nonland card",
        DeckCards::Permanent => "permanent card",
        DeckCards::Creature => "creature card",
    };
    let each = |predicate: &str| format!("Each {cards} in your starting deck {predicate}.");
    match quality {
        DeckQuality::EvenManaValue(true) => each("has an even mana value"),
        DeckQuality::EvenManaValue(false) => each("has an odd mana value"),
        DeckQuality::ManaValueAtLeast(least) => each(&format!("has mana value {least} or greater")),
        DeckQuality::ManaValueAtMost(most) => each(&format!("has mana value {most} or less")),
        DeckQuality::Subtypes(any) => each(&format!("is {} card", a(&list(any.iter().map(|it| it.name()), "or")))),
        DeckQuality::DifferentName => each("has a different name"),
        DeckQuality::SharesCardType => each("shares a card type"),
        DeckQuality::ActivatedAbility => each("has an activated ability"),
        DeckQuality::NoRepeatedManaSymbol => {
            format!("No {cards} in your starting deck has more than one of the same mana symbol in its mana cost.")
        }
    }
}

//! What adjectives and type nouns require of an object.

use crate::lower::prelude::*;
use crate::syntax::term::{Adjective, TypeNoun};

fn any_subtype(names: &[&str]) -> Filter {
    Filter::AnyOf(names.iter().map(|name| Filter::Subtype(Subtype::new(name))).collect())
}

pub fn basic_land_types() -> Vec<Subtype> {
    ["Plains", "Island", "Swamp", "Mountain", "Forest"].map(Subtype::new).to_vec()
}

/// CR 700.12
pub fn outlaw() -> Filter {
    any_subtype(&["Assassin", "Mercenary", "Pirate", "Rogue", "Warlock"])
}

/// CR 702.171b
pub fn saddled() -> Filter {
    such_that(happened(does(everyone(), named_action("saddle"), Some(Group::Candidate))))
}

fn wearing(subtype: &str, mut more: Vec<Filter>) -> Filter {
    more.insert(0, Filter::Subtype(Subtype::new(subtype)));
    Filter::HasAttached(Group::Permanents(more))
}

pub fn adjective(word: &Adjective) -> Filter {
    match word {
        Adjective::Tapped => Filter::Tapped,
        Adjective::Untapped => Filter::Tapped.negated(),
        Adjective::Attacking => Filter::Attacking,
        Adjective::Blocking => Filter::Blocking,
        Adjective::Blocked => Filter::Blocked,
        Adjective::Unblocked => Filter::Unblocked,
        Adjective::Colorless => Filter::Colorless,
        Adjective::Multicolored => Filter::Multicolored,
        Adjective::Monocolored => Filter::Monocolored,
        Adjective::Enchanted => wearing("Aura", Vec::new()),
        Adjective::Equipped => wearing("Equipment", Vec::new()),
        Adjective::Saddled => saddled(),
        Adjective::Goaded => Filter::Goaded,
        // CR 123.4
        Adjective::Stickered => crate::lower::sticker::stickered(None),
        Adjective::FaceDown => Filter::FaceDown,
        Adjective::FaceUp => Filter::FaceDown.negated(),
        Adjective::Transformed => Filter::Transformed,
        Adjective::DoubleFaced => {
            Filter::AnyOf([Layout::Transform, Layout::ModalDoubleFaced, Layout::Meld].map(Filter::Layout).to_vec())
        }
        Adjective::Designated(name) => Filter::Designated(*name),
        // CR 700.6
        Adjective::Historic => Filter::AnyOf(vec![
            Filter::Supertype(Supertype::Legendary),
            Filter::Type(CardType::Artifact),
            Filter::Subtype(Subtype::new("Saga")),
        ]),
        // CR 700.9
        Adjective::Modified => Filter::AnyOf(vec![
            Filter::HasValue(Value::Counters(None), Comparison::AtLeast, Amount::ONE),
            wearing("Equipment", Vec::new()),
            such_that(Condition::Is(
                Group::Candidate,
                vec![wearing("Aura", vec![Filter::ControlledBy(controller(Group::Candidate))])],
            )),
        ]),
        Adjective::Kicked => Filter::PaidFor("kicker".into()),
        Adjective::Modal => Filter::Modal,
        Adjective::Sized(power, toughness) => {
            let equal = |measure, value: &i32| Filter::HasValue(measure, Comparison::Equal, Amount::Is(*value));
            Filter::AllOf(vec![equal(Value::Power, power), equal(Value::Toughness, toughness)])
        }
        Adjective::OfKeyword(keyword) => Filter::OfKeyword(*keyword),
        Adjective::Activated => Filter::Activated,
        Adjective::Triggered => Filter::Activated.negated(),
        Adjective::Color(color) => Filter::Color(*color),
        Adjective::Size(power, toughness) => {
            let equal = |value, size: &i32| Filter::HasValue(value, Comparison::Equal, Amount::Is(*size));
            Filter::AllOf(vec![equal(Value::Power, power), equal(Value::Toughness, toughness)])
        }
        Adjective::Supertype(supertype) => Filter::Supertype(*supertype),
        Adjective::Non(word) => adjective(word).negated(),
        Adjective::NotA(noun) => type_noun(*noun).negated(),
    }
}

pub fn type_noun(noun: TypeNoun) -> Filter {
    match noun {
        TypeNoun::Type(card_type) => Filter::Type(card_type),
        TypeNoun::Subtype(subtype) => Filter::Subtype(subtype),
        TypeNoun::Token => Filter::Token,
        TypeNoun::Commander => Filter::Commander,
        TypeNoun::RingBearer => designated(RING_BEARER),
        TypeNoun::Outlaw => outlaw(),
        // CR 700.16
        TypeNoun::Worthy => Filter::AllOf(vec![
            Filter::Supertype(Supertype::Legendary),
            Filter::Subtype(Subtype::new("Villain")).negated(),
            Filter::AnyOf(vec![Filter::Color(Color::Red), Filter::Color(Color::White)]),
        ]),
        TypeNoun::Permanent => Filter::PermanentType,
    }
}

/// CR 702.62b
pub fn suspended() -> [Filter; 2] {
    let time = Value::Counters(Some(CounterKind::named("time")));
    [Filter::HasExpanded("suspend".into()), Filter::HasValue(time, Comparison::AtLeast, Amount::ONE)]
}

//! The events and actions of Planechase and Archenemy (CR 901, 904).

use crate::lower::prelude::*;
pub use crate::syntax::variant::is_supplementary;
use crate::syntax::variant::{Here, VariantEvent, VariantVerb};

/// The plane, phenomenon or scheme that has the ability.
fn here(cx: &mut Context, here: &Here) -> Option<Group> {
    require(cx.source.types().types.iter().any(is_supplementary))?;
    match here {
        Here::Here => cx.mentions.push(cx.this()),
        Here::Named(name) => this(cx, name)?,
    }
    Some(Group::This)
}

pub fn event(cx: &mut Context, event: &VariantEvent) -> Option<Trigger> {
    let mut you_do = |action, card| Some(does(Group::You, action, Some(here(cx, card)?)));
    match event {
        VariantEvent::ChaosEnsues => Some(does(everyone(), KeywordAction::Chaos, None)),
        VariantEvent::YouRollPlanarDie => Some(does(Group::You, KeywordAction::RollPlanarDie, None)),
        VariantEvent::YouRollBlank => Some(does(Group::You, KeywordAction::RollBlank, None)),
        VariantEvent::PlayerPlaneswalks => Some(planeswalking()),
        VariantEvent::YouPlaneswalkAwayFrom(plane) => you_do(KeywordAction::PlaneswalkAway, plane),
        VariantEvent::YouPlaneswalkTo(card) | VariantEvent::YouEncounter(card) => {
            you_do(KeywordAction::Planeswalk, card)
        }
        VariantEvent::YouSetInMotion(scheme) => you_do(KeywordAction::SetInMotion, scheme),
    }
}

/// CR 901.11
pub fn planeswalking() -> Trigger {
    does(everyone(), KeywordAction::Planeswalk, None)
}

pub fn verb(cx: &mut Context, verb: &VariantVerb) -> Option<Effect> {
    match verb {
        VariantVerb::Planeswalk => Some(Effect::Planeswalk),
        VariantVerb::RollPlanarDie => Some(Effect::RollPlanarDie),
        VariantVerb::Abandon(scheme) => here(cx, scheme).map(Effect::Abandon),
    }
}

//! The words of Planechase and Archenemy (CR 901, 904).

use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum VariantEvent {
    ChaosEnsues,
    YouRollPlanarDie,
    YouRollBlank,
    PlayerPlaneswalks,
    YouPlaneswalkAwayFrom(Here),
    YouPlaneswalkTo(Here),
    YouEncounter(Here),
    YouSetInMotion(Here),
}

#[derive(Clone, Debug)]
pub enum VariantVerb {
    Planeswalk,
    RollPlanarDie,
    Abandon(Here),
}

/// The plane, phenomenon or scheme that has the ability.
#[derive(Clone, Debug)]
pub enum Here {
    /// The word "here".
    Here,
    Named(This),
}

pub fn is_supplementary(card_type: CardType) -> bool {
    matches!(card_type, CardType::Plane | CardType::Phenomenon | CardType::Scheme)
}

/// After "this".
/// `plane`, `scheme`
fn supplementary_type(p: &mut Parser) -> Option<CardType> {
    p.table(&[("plane", CardType::Plane), ("phenomenon", CardType::Phenomenon), ("scheme", CardType::Scheme)])
}

/// After "this": the card's own type, if that is one of these. It leaves any other word.
/// `[creature]`
pub fn own_type(p: &mut Parser) -> bool {
    p.attempt(|p| supplementary_type(p).filter(|card_type| p.source.types().is(*card_type))).is_some()
}

/// `here`, `Rook`
fn here(p: &mut Parser) -> Option<Here> {
    if p.eat("here") { Some(Here::Here) } else { this(p).map(Here::Named) }
}

/// `chaos ensues`, `you planeswalk to Rook`, `you planeswalk here`, `you set Rook in motion`
pub fn event(p: &mut Parser) -> Option<VariantEvent> {
    use VariantEvent::*;
    first!(
        p,
        |p| p.table(&[
            ("chaos ensues", ChaosEnsues),
            ("you roll the planar die", YouRollPlanarDie),
            ("you roll a blank on the planar die", YouRollBlank),
            ("a player planeswalks", PlayerPlaneswalks),
        ]),
        |p| p.after("you planeswalk away from", here).map(YouPlaneswalkAwayFrom),
        |p| p.after("you planeswalk to?", here).map(YouPlaneswalkTo),
        |p| p.after("you encounter", here).map(YouEncounter),
        |p| p.after("you set", here).filter(|_| p.eat("in motion")).map(YouSetInMotion),
    )
}

/// After "planeswalk", "abandon" or "roll".
/// `the planar die`
pub fn verb(p: &mut Parser, stem: &str) -> Option<VariantVerb> {
    match stem {
        "planeswalk" => Some(VariantVerb::Planeswalk),
        "roll" => p.expect("the planar die").map(|()| VariantVerb::RollPlanarDie),
        "abandon" => here(p).map(VariantVerb::Abandon),
        _ => None,
    }
}

#[cfg(test)]
examples!("variant.rs": supplementary_type, own_type = |p| require(!own_type(p)), here, event,
    verb = |p| verb(p, "roll"));

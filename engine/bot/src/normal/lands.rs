//! Opening hands and land drops.

use rummage_model::{AbilityKind, CardType, Continuous, Effect, Face, Group, Replacement, Zone};
use rummage_rules::{Action, PlayerId, Seen, SeenObject};

use crate::evaluator::{Evaluator, Scope, best_first, is_land, is_own_entering, makes_mana};

/// Three to five sources of mana, or two lands with cheap spells; the bar drops as the hand shrinks.
pub(super) fn keeps_hand(seen: Seen, me: PlayerId, to_bottom: usize) -> bool {
    let hand: Vec<SeenObject> = seen.cards(Zone::Hand, me).collect();
    let lands = hand.iter().filter(|card| is_land(**card)).count();
    let cheap = hand.iter().filter(|card| !is_land(**card) && !card.is_assisted() && card.mana_value() <= 2);
    let ramp = cheap.clone().filter(|card| !makes_mana(card.abilities(), card.types()).is_empty()).count();
    match (to_bottom, lands) {
        (2.., _) | (_, 3..=4) | (1, 2..=5) => true,
        (_, 2) => ramp > 0 || cheap.count() >= 3,
        (_, 5) => ramp == 0,
        // A deck may have no lands at all, or nothing else, and the free mulligan comes only once.
        _ => hand.len() < 5,
    }
}

/// The best land to play, if one should be.
pub(super) fn best_land(evaluator: &Evaluator, actions: &[Action]) -> Option<Action> {
    let mut lands = actions.iter().filter_map(|action| match action {
        Action::PlayLand { card, back } => Some((*action, evaluator.seen.object(*card)?, *back)),
        _ => None,
    });
    let first = lands.next()?;
    let hurry = evaluator.could_use_one_more_mana();
    let valued = std::iter::once(first).chain(lands).filter_map(|(action, card, back)| {
        let face = if back { card.card()?.back.as_ref()? } else { card.face() };
        // A spell with a land on its back is a land only in need.
        let is_spell_too = back && !is_land(card);
        (!is_spell_too || evaluator.supply.sources < 6)
            .then(|| (action, land_value(evaluator, card, face, hurry) - if is_spell_too { 10.0 } else { 0.0 }))
    });
    best_first(valued).first().map(|(action, _)| *action)
}

fn land_value<'a>(evaluator: &Evaluator<'a>, card: SeenObject<'a>, face: &Face, hurry: bool) -> f32 {
    let made = makes_mana(&face.abilities, &face.types);
    // One that makes no mana fetches one that does.
    let colors = if made.is_empty() { 1.0 } else { evaluator.supply.color_worth(made).min(2.5) };
    let slow = made.is_empty() || enters_tapped(evaluator, card, face);
    let speed = match (slow, hurry) {
        (true, true) => -3.0,
        (true, false) => 1.6,
        (false, _) => 0.0,
    };
    let has_lands = evaluator.permanents_of(evaluator.me).any(|permanent| permanent.types().is(CardType::Land));
    let from_elsewhere = if card.zone() == Zone::Hand { 0.0 } else { 4.0 };
    colors + speed + from_elsewhere - if returns_a_land(face) && !has_lands { 8.0 } else { 0.0 }
}

fn enters_tapped<'a>(evaluator: &Evaluator<'a>, card: SeenObject<'a>, face: &Face) -> bool {
    let scope = Scope::new(evaluator.me, Some(card));
    let taps = |effect: &Continuous| match effect {
        Continuous::Replace(Replacement::Enters(Group::This, effect)) => surely_taps(evaluator, effect, &scope),
        _ => false,
    };
    face.abilities.iter().any(|ability| match &ability.kind {
        AbilityKind::Static(ability) => {
            let applies = ability.condition.as_ref().is_none_or(|it| evaluator.holds(it, &scope) != Some(false));
            applies && ability.effects.iter().any(taps)
        }
        _ => false,
    })
}

fn surely_taps<'a>(evaluator: &Evaluator<'a>, effect: &Effect, scope: &Scope<'a>) -> bool {
    match effect {
        Effect::EnterTapped => true,
        Effect::If { condition, then, otherwise } => surely_taps(
            evaluator,
            if evaluator.holds(condition, scope) == Some(false) { otherwise } else { then },
            scope,
        ),
        Effect::Sequence(parts) => parts.iter().any(|part| surely_taps(evaluator, part, scope)),
        _ => false,
    }
}

fn returns_a_land(face: &Face) -> bool {
    let moves =
        |effect: &Effect| matches!(effect, Effect::Move { what, .. } if matches!(what.group(), Group::Permanents(_)));
    face.abilities.iter().any(|ability| match &ability.kind {
        AbilityKind::Triggered(triggered) if is_own_entering(&triggered.trigger) => {
            triggered.body.clauses().iter().any(|clause| clause.effect.any(&moves))
        }
        _ => false,
    })
}

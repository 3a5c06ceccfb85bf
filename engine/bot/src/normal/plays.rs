//! What casting a spell or activating an ability would gain.

use rummage_model::{
    AbilityKind, Activated, Alternative, Amount, CardType, Casting, Continuous, Cost, Effect, Face, Form, Group,
    Keyword, KeywordAction, Limit, ManaCost, Replacement, Step, Supertype, Trigger, Zone,
};
use rummage_rules::{Action, SeenObject};

use super::Intent;
use crate::evaluator::{Evaluator, GAME, Scope, Thing, is_own_entering, makes_mana, mana_with_x};

/// One way to take an action.
pub(super) struct Play {
    pub intent: Intent,
    /// Less the card and the costs other than mana.
    pub gain: f32,
    /// It could be done on another player's turn as well.
    pub instant: bool,
    /// It should come before the other plays of the turn.
    pub early: bool,
}

impl Play {
    pub fn mana(&self) -> u32 {
        self.intent.mana
    }
}

/// The best way to take the action, with this much mana at hand.
pub(super) fn best_play(evaluator: &Evaluator, action: Action, mana: u32) -> Option<Play> {
    let object = evaluator.seen.object(action.object())?;
    let play = match action {
        Action::Cast { back, .. } => {
            let card = object.card()?;
            let face = if back { card.back.as_ref()? } else { &card.front };
            let ways = ways_to_cast(evaluator, object, face, mana);
            let plays = ways.into_iter().filter_map(|way| cast(evaluator, action, object, face, way, mana));
            plays.reduce(|a, b| if b.gain - 0.4 * b.mana() as f32 > a.gain - 0.4 * a.mana() as f32 { b } else { a })
        }
        Action::Activate { ability, .. } => activate(evaluator, action, object, object.activated(ability)?, mana),
        Action::PlayLand { .. } | Action::Contribute(_) => None,
    };
    play.map(|play| Play { intent: Intent { gain: play.gain, ..play.intent }, ..play })
}

/// An alternative cost with its place among the abilities, or `None` for the mana cost.
type CastingOption<'a> = Option<(usize, &'a Alternative)>;

fn ways_to_cast<'a>(
    evaluator: &Evaluator<'a>,
    card: SeenObject<'a>,
    face: &'a Face,
    mana: u32,
) -> Vec<CastingOption<'a>> {
    let scope = Scope::new(evaluator.me, Some(card));
    let alternatives = face.abilities.iter().enumerate().filter_map(|(place, ability)| match &ability.kind {
        AbilityKind::Casting(casting) => match &**casting {
            Casting::Alternative(alternative) => Some((place, &**alternative)),
            _ => None,
        },
        _ => None,
    });
    let usable = alternatives.filter(|(_, alternative)| {
        alternative.from.is_none_or(|zone| zone == card.zone()) && evaluator.mana_in(&alternative.cost, &scope) <= mana
    });
    let mut ways: Vec<CastingOption> = usable.map(Some).collect();
    let printed = face.cost.as_ref().is_some_and(|cost| cost.mana_value() <= mana);
    if ways.is_empty() || (printed && card.zone() != Zone::Graveyard) {
        // A permanent that is cast for less is seldom there to stay.
        if face.types.is_permanent() {
            ways.retain(|way| way.is_some_and(|(_, it)| matches!(it.form, Form::Mutating)));
        }
        ways.insert(0, None);
    }
    ways
}

/// Tries the values of X that the mana allows, and keeps the best; of equal ones, the least.
fn with_best_x(action: Action, most_x: u32, attempt: impl Fn(i32) -> Option<(f32, u32)>) -> Option<(f32, Intent)> {
    let most_x = most_x.min(super::MOST_X) as i32;
    let values = (most_x.min(1)..most_x).step_by((most_x as usize / 8).max(1)).chain([most_x]);
    let tried = values.filter_map(|x| attempt(x).map(|(gain, mana)| (gain, mana, x)));
    let (gain, mana, x) = tried.reduce(|a, b| if b.0 > a.0 + 0.05 { b } else { a })?;
    Some((gain, Intent { action: Some(action), mana, x, wants_more_x: x > 0 && x == most_x, ..Intent::default() }))
}

/// The most that X can be in these costs.
fn most_x(evaluator: &Evaluator, source: SeenObject, costs: &[&[Cost]], mana: u32) -> u32 {
    let of_mana = |cost: &ManaCost| mana.saturating_sub(cost.mana_value()).checked_div(cost.x_count());
    let bound = |cost: &Cost| match cost {
        Cost::Mana(cost) => of_mana(cost),
        Cost::Life(Amount::X) => Some(evaluator.seen.life(evaluator.me).max(0) as u32 / 2),
        Cost::RemoveLoyalty(Amount::X) => Some(source.counters(rummage_model::CounterKind::Loyalty)),
        Cost::RemoveCounters(kind, Amount::X, _) => Some(source.counters(*kind)),
        _ => None,
    };
    costs.iter().copied().flatten().filter_map(bound).min().unwrap_or(0)
}

fn cast<'a>(
    evaluator: &Evaluator<'a>,
    action: Action,
    card: SeenObject<'a>,
    face: &Face,
    way: CastingOption,
    mana: u32,
) -> Option<Play> {
    let printed: Vec<Cost> = face.cost.iter().cloned().map(Cost::Mana).collect();
    let mut costs: Vec<&[Cost]> = vec![way.map_or(&printed, |(_, alternative)| &alternative.cost)];
    costs.extend(face.abilities.iter().filter_map(|ability| match &ability.kind {
        AbilityKind::Casting(casting) => match &**casting {
            Casting::Additional(cost) => Some(&cost[..]),
            _ => None,
        },
        _ => None,
    }));
    if provokes_my_death(evaluator, card) {
        return None;
    }
    let tax = evaluator.seen.tax(card);
    let attempt = |x| {
        let mut scope = Scope { x, ..Scope::new(evaluator.me, Some(card)) };
        let paid: f32 = costs.iter().map(|cost| evaluator.paying(cost, &mut scope)).sum();
        let due = costs.iter().map(|cost| evaluator.mana_in(cost, &scope)).fold(tax, u32::saturating_add);
        let value = match way.and_then(|(_, alternative)| alternative.body.as_ref()) {
            Some(body) => evaluator.body(body, &scope)?,
            None if way.is_some_and(|(_, it)| matches!(it.form, Form::FaceDown(_))) => 3.6,
            None if face.types.is_permanent() => permanent(evaluator, card, face, scope)?,
            None => spell(evaluator, face, scope)?,
        };
        // It was offered, so something must have made it cheaper if it seems too dear.
        Some((value + paid, due.min(mana)))
    };
    let most_x = most_x(evaluator, card, &costs, mana.saturating_sub(tax));
    let (gain, intent) = with_best_x(action, most_x, attempt)?;
    let has_x = face.cost.as_ref().is_some_and(|cost| mana_with_x(cost, 1) > cost.mana_value());
    let flash = face.abilities.iter().any(|ability| ability.kind == AbilityKind::Keyword(Keyword::Flash));
    Some(Play {
        intent: Intent { alternative: way.map(|(place, _)| place), ..intent },
        gain: gain - reserve(evaluator, card, face) - if has_x { 2.5 } else { 0.0 },
        instant: face.types.is(CardType::Instant) || flash,
        early: !face.types.is_permanent() && gain > 8.0
            || !face.types.is(CardType::Creature) && !makes_mana(&face.abilities, &face.types).is_empty(),
    })
}

/// Whether an opponent's ability that triggers on this spell would finish me, were it aimed at me.
fn provokes_my_death<'a>(evaluator: &Evaluator<'a>, card: SeenObject<'a>) -> bool {
    let (me, spell) = (Thing::Player(evaluator.me), Thing::Object(card));
    let mut theirs = evaluator.seen.battlefield().filter(|it| evaluator.is_opponent(it.controller()));
    theirs.any(|watcher| {
        watcher.abilities().any(|ability| {
            let AbilityKind::Triggered(triggered) = &ability.kind else { return false };
            let Trigger::Casts { who, spell: Group::Spells(filters) } = &triggered.trigger else { return false };
            let event = [vec![spell], Vec::new(), vec![me]];
            let scope = Scope { event, targets: vec![vec![me]], ..Scope::new(watcher.controller(), Some(watcher)) };
            evaluator.players(who, &scope).contains(&evaluator.me)
                && evaluator.fits(spell, filters, &scope)
                && triggered.body.clauses().iter().any(|clause| evaluator.value(&clause.effect, &scope) < -GAME / 2.0)
        })
    })
}

/// What a card must gain before it is worth using up.
fn reserve(evaluator: &Evaluator, card: SeenObject, face: &Face) -> f32 {
    let lasts = face.types.is_permanent() && evaluator.face_worth(face) > 0.0;
    let hand = evaluator.seen.count(Zone::Hand, evaluator.me);
    match card.zone() {
        _ if lasts => 0.0,
        Zone::Hand if hand <= 7 => 4.4 * evaluator.rivalry.min(0.62),
        _ => 0.8,
    }
}

fn spell<'a>(evaluator: &Evaluator<'a>, face: &Face, mut scope: Scope<'a>) -> Option<f32> {
    // So that exiling or shuffling away the spell itself is no loss.
    scope.moved.extend(scope.this.map(|card| (card.id(), Zone::Exile)));
    let bodies = face.abilities.iter().filter_map(|ability| match &ability.kind {
        AbilityKind::Spell(body) => Some(evaluator.body(body, &scope)),
        _ => None,
    });
    bodies.sum()
}

/// The permanent, and what it does as it enters.
fn permanent<'a>(evaluator: &Evaluator<'a>, card: SeenObject<'a>, face: &Face, mut scope: Scope<'a>) -> Option<f32> {
    // CR 704.5j
    let is_twin = |other: SeenObject| other.face().name == face.name;
    if face.types.supertypes.contains(Supertype::Legendary) && evaluator.permanents_of(evaluator.me).any(is_twin) {
        return None;
    }
    scope.moved.insert(card.id(), Zone::Battlefield);
    let mut value = evaluator.face_worth(face) + if card.commander().is_some() { 3.0 } else { 0.0 };
    let mut wearer = None;
    for ability in &face.abilities {
        match &ability.kind {
            AbilityKind::Enchant(group) => {
                let things = evaluator.short_list(evaluator.members(group, &scope)).into_iter();
                let gains =
                    things.filter(|it| evaluator.can_target(*it, &scope)).map(|it| (it, evaluator.attaching(card, it)));
                wearer = Some(gains.reduce(|a, b| if b.1 > a.1 { b } else { a }).filter(|(_, gain)| *gain > 0.5)?);
                scope.attached = wearer.map(|(thing, _): (Thing, f32)| thing);
            }
            AbilityKind::Triggered(triggered) if is_own_entering(&triggered.trigger) => {
                let happens = triggered.condition.as_ref().is_none_or(|it| evaluator.holds(it, &scope) != Some(false));
                value += evaluator.body(&triggered.body, &scope).filter(|_| happens).unwrap_or(0.0);
            }
            AbilityKind::Static(ability) => {
                for effect in &ability.effects {
                    match effect {
                        Continuous::Replace(Replacement::Enters(Group::This, Effect::EnterTapped)) => {}
                        Continuous::Replace(Replacement::Enters(Group::This, it)) => {
                            value += evaluator.value(it, &scope)
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
    Some(wearer.map_or(value, |(_, gain)| 0.3 * value + gain))
}

fn activate<'a>(
    evaluator: &Evaluator<'a>,
    action: Action,
    source: SeenObject<'a>,
    ability: &Activated,
    mana: u32,
) -> Option<Play> {
    // Foretell, suspend and plot put spare mana to use, and the card is not lost.
    if ability.special && source.zone() == Zone::Hand {
        let due = evaluator.mana_in(&ability.cost, &Scope::new(evaluator.me, Some(source))).min(mana);
        let intent = Intent { action: Some(action), mana: due, ..Intent::default() };
        let waits = source.face().cost.is_none() || source.mana_value() > evaluator.supply.sources + 1;
        return Some(Play { intent, gain: if waits { 2.0 } else { 0.0 }, instant: false, early: false });
    }
    if ability.special && source.types().is(CardType::Plane) {
        return roll_planar_die(evaluator, action, source, ability);
    }
    let attempt = |x| {
        let mut scope = Scope { x, ..Scope::new(evaluator.me, Some(source)) };
        let paid = evaluator.paying(&ability.cost, &mut scope);
        Some((paid + evaluator.body(&ability.body, &scope)?, evaluator.mana_in(&ability.cost, &scope).min(mana)))
    };
    // A source that taps for this can't tap for mana too.
    let own_mana = ability.cost.contains(&Cost::Tap) && !makes_mana(source.abilities(), source.types()).is_empty();
    let most_x = most_x(evaluator, source, &[&ability.cost], mana.saturating_sub(own_mana.into()));
    let (gain, mut intent) = with_best_x(action, most_x, attempt)?;
    intent.mana = (intent.mana + u32::from(own_mana)).min(mana);
    let sorcery = ability.is_loyalty() || ability.limits.contains(&Limit::AsSorcery);
    // A fetched land is wanted at once.
    let fetches = source.zone() == Zone::Battlefield && source.types().is(CardType::Land) && intent.mana == 0;
    Some(Play { intent, gain, instant: !sorcery && !fetches, early: fetches })
}

/// One face is chaos, and one leads to a new plane, which mostly favours whoever arrives. Only mana that is left over
/// after combat is spent on it.
fn roll_planar_die<'a>(
    evaluator: &Evaluator<'a>,
    action: Action,
    plane: SeenObject<'a>,
    roll: &Activated,
) -> Option<Play> {
    const NEW_PLANE: f32 = 1.0;
    let scope = Scope::new(evaluator.me, Some(plane));
    let outcomes = plane.abilities().filter_map(|ability| match &ability.kind {
        AbilityKind::Triggered(it)
            if matches!(
                it.trigger,
                Trigger::Does { keyword_action: KeywordAction::Chaos | KeywordAction::PlaneswalkAway, .. }
            ) =>
        {
            evaluator.body(&it.body, &scope)
        }
        _ => None,
    });
    let (gain, mana) = ((NEW_PLANE + outcomes.sum::<f32>()) / 6.0, evaluator.mana_in(&roll.cost, &scope));
    let intent = Intent { action: Some(action), mana, ..Intent::default() };
    (mana == 0 || evaluator.seen.step() == Step::SecondMain).then_some(Play {
        intent,
        gain,
        instant: false,
        early: false,
    })
}

//! What to do with priority.

use rummage_model::{AbilityKind, Continuous, Effect, Rule, Step, Zone};
use rummage_rules::{Action, PlayerId, Seen, SeenObject};

use super::plays::{Play, best_play};
use super::{Intent, lands};
use crate::Stance;
use crate::evaluator::{Evaluator, best_first};
use crate::restraint::Restraint;

/// How often one ability is used in one step.
const REPEATS: usize = 12;
/// The most plays that are weighed against one another.
const WEIGHED: usize = 10;

/// The moments at which a bot thinks of acting.
#[derive(Clone, Copy, PartialEq)]
enum Moment {
    Main,
    /// An opponent's spell or ability is on top of the stack.
    Response,
    Combat,
    /// The end step before my turn: mana that is not used now is lost.
    LastCall,
}

fn moment(seen: Seen, me: PlayerId) -> Option<Moment> {
    if let Some(top) = seen.stack().next_back() {
        return seen.are_opponents(me, top.controller()).then_some(Moment::Response);
    }
    let (my_turn, attacked) = (seen.is_active(me), || seen.is_attacked(me));
    match seen.step() {
        step if step.is_main() && my_turn => Some(Moment::Main),
        Step::DeclareAttackers if attacked() => Some(Moment::Combat),
        Step::DeclareBlockers if my_turn || attacked() => Some(Moment::Combat),
        Step::End if !my_turn && seen.is_next(me) => Some(Moment::LastCall),
        _ => None,
    }
}

pub(crate) fn act(
    seen: Seen,
    me: PlayerId,
    actions: &[Action],
    restraint: &Restraint,
    stance: &Stance,
    intent: &mut Intent,
) -> Option<Action> {
    let moment = moment(seen, me)?;
    let evaluator = Evaluator::with_stance(seen, me, stance);
    *intent = Intent::default();
    if let Some(land) = lands::best_land(&evaluator, actions) {
        return Some(land);
    }
    let mana = seen.available_mana();
    let fresh = actions.iter().filter(|action| restraint.times_begun(**action) < repeats(seen, **action));
    let plays = fresh.filter_map(|action| best_play(&evaluator, *action, mana));
    let calm = (moment == Moment::Response).then(|| evaluator.unwarned());
    let timely = plays.filter(|play| match (moment, &calm) {
        // Only what the stack makes better is worth doing in response.
        (_, Some(calm)) => play.gain > 0.3 && answers_the_stack(calm, play, mana),
        (Moment::Main, _) if play.instant => play.gain > 2.0,
        (Moment::Combat, _) if !seen.is_active(me) => play.gain > 1.0,
        _ => play.gain > 0.08,
    });
    let ranked = best_first(timely.map(|play| (play.gain, play)).map(|(gain, play)| (play, gain)));
    let plays: Vec<Play> = ranked.into_iter().map(|(play, _)| play).take(WEIGHED).collect();
    let held = if moment == Moment::Main { counterspell_mana(&evaluator) } else { None };
    *intent = first_of_the_best_set(plays, mana, held)?.intent;
    intent.action
}

/// The plays that are not plainly bad, the best first.
pub(crate) fn ranked_plays(evaluator: &Evaluator, actions: &[Action]) -> Vec<(Action, Intent)> {
    let mana = evaluator.seen.available_mana();
    let plays = actions.iter().filter_map(|action| Some((*action, best_play(evaluator, *action, mana)?)));
    let fair = plays.filter(|(_, play)| play.gain > -1.0).map(|(action, play)| ((action, play.intent), play.gain));
    best_first(fair).into_iter().map(|(play, _)| play).collect()
}

/// An Equipment is moved once a step, since moving it changes where it seems best. Leave to play a card is no better
/// for being given twice.
fn repeats(seen: Seen, action: Action) -> usize {
    let Action::Activate { source, ability } = action else { return 1 };
    let ability = seen.object(source).and_then(|source| source.activated(ability));
    let is_once = |effect: &Effect| match effect {
        Effect::Apply(effects, _) => effects.iter().any(|it| matches!(it, Continuous::Rule(Rule::MayPlay(_)))),
        _ => matches!(effect, Effect::Attach { .. }),
    };
    let clauses = ability.map_or(&[][..], |ability| ability.body.clauses());
    if clauses.iter().any(|clause| clause.effect.any(&is_once)) { 1 } else { REPEATS }
}

/// Whether it acts on the stack, or is much better than it would be with the stack empty.
fn answers_the_stack(calm: &Evaluator, play: &Play, mana: u32) -> bool {
    let Some(action) = play.intent.action else { return false };
    let object = calm.seen.object(action.object());
    let clauses = match (action, object) {
        (Action::Activate { ability, .. }, Some(source)) => source.activated(ability).map(|it| it.body.clauses()),
        _ => None,
    };
    let counters = clauses.is_some_and(|clauses| clauses.iter().any(|clause| clause.effect.any(&acts_on_the_stack)));
    counters
        || (matches!(action, Action::Cast { .. }) && object.is_some_and(is_counterspell))
        || best_play(calm, action, mana).is_none_or(|later| later.gain + 1.0 < play.gain)
}

fn acts_on_the_stack(effect: &Effect) -> bool {
    matches!(effect, Effect::Counter { .. } | Effect::CopySpell { .. })
}

fn is_counterspell(card: SeenObject) -> bool {
    card.abilities().any(|ability| match &ability.kind {
        AbilityKind::Spell(body) => body.clauses().iter().any(|clause| clause.effect.any(&acts_on_the_stack)),
        _ => false,
    })
}

/// The mana to keep for a counterspell, once there is a board to protect.
fn counterspell_mana(evaluator: &Evaluator) -> Option<u32> {
    let counterspells =
        evaluator.seen.cards(Zone::Hand, evaluator.me).filter(|card| !card.is_assisted() && is_counterspell(*card));
    let cheapest = counterspells.map(|card| card.mana_value().max(0) as u32).min();
    cheapest.filter(|_| evaluator.creatures_of(evaluator.me).count() >= 2)
}

/// Of the plays that together gain most for the mana, the one to begin with.
fn first_of_the_best_set(plays: Vec<Play>, mana: u32, held: Option<u32>) -> Option<Play> {
    const HOLDING_UP: f32 = 2.5;
    let is_in = |set: usize, place: usize| set >> place & 1 == 1;
    let gain = |set: usize| {
        let members = plays.iter().enumerate().filter(|(place, _)| is_in(set, *place)).map(|(_, play)| play);
        let left = members.clone().try_fold(mana, |left, play| left.checked_sub(play.mana()))?;
        let holding = if held.is_some_and(|held| held <= left) { HOLDING_UP } else { 0.0 };
        Some((set, members.map(|play| play.gain).sum::<f32>() + holding))
    };
    let (best, _) = (0..1 << plays.len()).filter_map(gain).reduce(|a, b| if b.1 > a.1 { b } else { a })?;
    let mut chosen: Vec<Play> =
        plays.into_iter().enumerate().filter(|(place, _)| is_in(best, *place)).map(|(_, it)| it).collect();
    chosen.sort_by_key(|play| !play.early);
    chosen.into_iter().next()
}

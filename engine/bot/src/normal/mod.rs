//! The `normal` level: it judges each choice by itself, with no look-ahead.

mod lands;
mod payment;
mod picks;
mod plays;
mod priority;

use rummage_model::{Cost, Effect, Resource, Zone};
use rummage_rules::{Action, Answer, Divide, Entity, Item, Prompt, Purpose, Seen, Shape};
use serde::{Deserialize, Serialize};

pub(crate) use self::priority::{act, ranked_plays};
use crate::evaluator::{CARD, Evaluator, Scope, Thing, best_first};
use crate::{Stance, combat};

/// What the bot has settled about the spell or ability that it is putting on the stack.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Intent {
    action: Option<Action>,
    /// The mana that it expects to pay.
    mana: u32,
    x: i32,
    /// What it expects to gain by it, or by the payment that it last agreed to.
    #[serde(default)]
    gain: f32,
    /// More X would have been better still.
    wants_more_x: bool,
    /// The place of the alternative cost among the face's abilities.
    alternative: Option<usize>,
    targets: Vec<Vec<Entity>>,
}

/// Answers any prompt but one for an action.
pub(crate) fn choose(seen: Seen, prompt: &Prompt, stance: &Stance, intent: &mut Intent) -> Answer {
    let evaluator = || Evaluator::with_stance(seen, prompt.player, stance);
    match (&prompt.purpose, &prompt.shape) {
        (Purpose::KeepHand { to_bottom }, _) => Answer::YesNo(lands::keeps_hand(seen, prompt.player, *to_bottom)),
        // CR 903.9: a commander in the hand is cast with no tax.
        (Purpose::CommandZone(zone), _) => Answer::YesNo(*zone != Zone::Hand),
        (_, Shape::Attackers(attackers)) => {
            Answer::Attack(combat::attack(&evaluator(), &payment::within_means(seen, attackers)))
        }
        (_, Shape::Blockers(blockers)) => Answer::Block(combat::block(&evaluator(), blockers)),
        (_, Shape::Pick(pick)) => Answer::Pick(picks::pick(&evaluator().unwarned(), prompt, pick, intent)),
        (Purpose::OptionalCost(cost), Shape::YesNo { .. }) => {
            Answer::YesNo(kicks(&evaluator(), prompt, cost, 1, intent) > 0)
        }
        (Purpose::OptionalCost(cost), Shape::Number { min, max, .. }) => {
            Answer::Number(kicks(&evaluator(), prompt, cost, *max, intent).max(*min))
        }
        (Purpose::Splice(cost), Shape::YesNo { .. }) => Answer::YesNo(kicks(&evaluator(), prompt, cost, 1, intent) > 0),
        // A bot has nothing outside the game.
        (Purpose::Name(rummage_model::NamedChoice::Declared(_)), Shape::Number { min, .. }) => Answer::Number(*min),
        (Purpose::PayAny(_) | Purpose::Name(_), Shape::Number { min, max, .. }) => {
            Answer::Number(best_number(&evaluator().unwarned(), &prompt.purpose, *min, *max))
        }
        (Purpose::CountersToTake(kind), Shape::Number { min, max, .. }) => {
            let evaluator = evaluator();
            let holder = prompt.source.and_then(|id| seen.object(id)).map(Thing::Object);
            let gain =
                holder.map_or(0.0, |it| evaluator.adding_counters(it, *kind, -1, &mut Scope::new(evaluator.me, None)));
            Answer::Number(if gain > 0.0 { *max } else { *min })
        }
        (_, Shape::Name { suggestions }) => match picks::card_name(&evaluator(), suggestions) {
            Some(name) => Answer::Name(name.to_string()),
            None => prompt.default_answer(),
        },
        (_, Shape::YesNo { default }) => {
            Answer::YesNo(agrees(&evaluator().unwarned(), prompt, intent).unwrap_or(*default))
        }
        (Purpose::X, Shape::Number { min, max, .. }) => {
            let planned = intent.action.is_some() && !intent.wants_more_x;
            let x = if planned {
                (intent.x.max(0) as u32).clamp(*min, *max)
            } else {
                max.saturating_sub(seen.mana_by_sacrifice()).max(intent.x.max(0) as u32).min(MOST_X).clamp(*min, *max)
            };
            intent.x = x as i32;
            Answer::Number(x)
        }
        (Purpose::LibraryOrder | Purpose::GraveyardOrder, Shape::Order(items)) => {
            let evaluator = evaluator();
            let worth = |item| {
                picks::thing(&evaluator, item).and_then(Thing::object).map_or(0.0, |it| evaluator.card_worth(it))
            };
            Answer::Order(best_first(items.iter().map(worth).enumerate()).into_iter().map(|(place, _)| place).collect())
        }
        (Purpose::CombatDamage, Shape::Divide(divide)) if !divide.trample => {
            Answer::Divide(kill_the_best(&evaluator(), divide))
        }
        (_, Shape::Payment(payment)) if payment.costly && !payment::is_worth_it(&evaluator(), payment, intent.gain) => {
            Answer::Cancel
        }
        _ => prompt.default_answer(),
    }
}

/// Some costs put no bound on X.
const MOST_X: u32 = 200;

/// The scope of whatever asks.
fn asking_scope<'a>(evaluator: &Evaluator<'a>, prompt: &Prompt) -> Scope<'a> {
    let source = prompt.source.and_then(|source| evaluator.seen.object(source));
    match source {
        Some(entry) if entry.zone() == Zone::Stack => evaluator.scope_of(entry),
        _ => Scope::new(evaluator.me, source),
    }
}

/// How often to pay a kicker or the like: as often as the spare mana allows, if the rest of the cost is slight.
fn kicks(evaluator: &Evaluator, prompt: &Prompt, cost: &[Cost], most: u32, intent: &mut Intent) -> u32 {
    let mut scope = asking_scope(evaluator, prompt);
    if evaluator.paying(cost, &mut scope) < -2.0 {
        return 0;
    }
    let mana = evaluator.mana_in(cost, &scope);
    let spare = evaluator.seen.available_mana().saturating_sub(intent.mana);
    let times = spare.checked_div(mana).unwrap_or(1).min(most);
    intent.mana += times * mana;
    times
}

/// The number that the resolving spell or ability makes most of, less what it costs.
fn best_number(evaluator: &Evaluator, purpose: &Purpose, least: u32, most: u32) -> u32 {
    let price = |number: i32| match purpose {
        Purpose::PayAny(Resource::Life) => -evaluator.losing_life(evaluator.me, number),
        Purpose::PayAny(_) => 0.3 * number as f32,
        _ => 0.0,
    };
    let value =
        |number: u32| picks::supposing(evaluator, |scope| scope.number = Some(number as i32)) - price(number as i32);
    best_first((least..=most).take(20).map(|number| (number, value(number)))).first().map_or(least, |(it, _)| *it)
}

fn agrees(evaluator: &Evaluator, prompt: &Prompt, intent: &mut Intent) -> Option<bool> {
    let offer = match &prompt.purpose {
        Purpose::May(effect) => Effect::May { who: rummage_model::Group::You, effect: effect.clone() },
        Purpose::Pay { cost, .. } => Effect::Pay { who: rummage_model::Group::You, cost: cost.clone() },
        Purpose::CastNow { card, .. } => {
            return Some(picks::casting_now(evaluator, evaluator.seen.object(*card)?) > 0.0);
        }
        Purpose::NewTargets | Purpose::KeepWinningFlip | Purpose::DamageAsUnblocked => return Some(true),
        Purpose::MutateOnTop => return Some(evaluator.seen.object(prompt.source?)?.power() >= 3),
        // What it replaces is taken to be as good as a card.
        Purpose::Instead(effect) => return Some(evaluator.value(effect, &asking_scope(evaluator, prompt)) > CARD),
        _ => return None,
    };
    let is_it = |effect: &Effect| match (effect, &offer) {
        (Effect::May { effect, .. }, Effect::May { effect: offered, .. }) => effect == offered,
        (Effect::Pay { cost, .. }, Effect::Pay { cost: offered, .. }) => cost == offered,
        _ => false,
    };
    // What follows from a yes is in the ability that is resolving, unless a replacement effect asks.
    let resolving = evaluator.seen.stack().next_back().map(|top| evaluator.parts(top)).unwrap_or_default();
    let gain = resolving.iter().find_map(|(clause, scope)| evaluator.gain_by_accepting(&clause.effect, &is_it, scope));
    let gain = gain.or_else(|| {
        let scope = asking_scope(evaluator, prompt);
        let otherwise = match &prompt.purpose {
            Purpose::Pay { otherwise: Some(otherwise), .. } => evaluator.value(otherwise, &scope),
            _ => 0.0,
        };
        Some(evaluator.gain_by_accepting(&offer, &is_it, &scope)? - otherwise)
    });
    intent.gain = gain?;
    Some(intent.gain >= 0.0)
}

/// Lethal damage to the blockers that are worth most.
fn kill_the_best(evaluator: &Evaluator, divide: &Divide) -> Vec<u32> {
    let worth =
        |to| picks::thing(evaluator, &Item::Entity(to)).and_then(Thing::object).map_or(0.0, |it| evaluator.worth(it));
    let order = best_first(divide.shares.iter().map(|share| worth(share.to)).enumerate());
    let mut parts = vec![0; divide.shares.len()];
    let mut left = divide.total;
    for (place, _) in &order {
        if let Some(rest) = left.checked_sub(divide.shares[*place].lethal) {
            (parts[*place], left) = (left - rest, rest);
        }
    }
    order.first().inspect(|(place, _)| parts[*place] += left);
    parts
}

//! The `random` level: it keeps its hand, then picks evenly among the legal options.

use rand::{Rng, RngExt};
use rummage_rules::{Action, Answer, Entity, Item, Prompt, Purpose, Seen, Shape, Verb};

/// Passing is as likely as each action.
pub(crate) fn act(actions: &[Action], rng: &mut impl Rng) -> Option<Action> {
    actions.get(rng.random_range(0..=actions.len())).copied()
}

pub(crate) fn choose(seen: Seen, prompt: &Prompt, rng: &mut impl Rng) -> Answer {
    match (&prompt.purpose, &prompt.shape, prompt.random_answer(rng)) {
        (Purpose::KeepHand { .. }, ..) => Answer::YesNo(true),
        (Purpose::Select(Verb::Cast, _), Shape::Pick(pick), Answer::Pick(mut picked)) => {
            picked.retain(|place| match pick.candidates[*place].item {
                Item::Entity(Entity::Object(card)) => seen.object(card).is_some_and(|card| !card.is_assisted()),
                _ => true,
            });
            Answer::Pick(pick.take(&picked, picked.len()))
        }
        (.., answer) => answer,
    }
}

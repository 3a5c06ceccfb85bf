//! The `easy` level: `normal`, but with no tricks, and it overlooks things.

use rand::{Rng, RngExt};
use rummage_rules::{Action, Answer, PlayerId, Prompt, Seen, Shape};

/// How often a play, an attacker or a block is not thought of.
const OVERSIGHT: f64 = 0.3;

/// The actions that it thinks of: none outside its own main phases, and every land.
pub(crate) fn noticed(seen: Seen, me: PlayerId, actions: &[Action], rng: &mut impl Rng) -> Vec<Action> {
    let at_leisure = seen.is_active(me) && seen.step().is_main() && seen.stack().next().is_none();
    let notices =
        |action: &Action| at_leisure && (matches!(action, Action::PlayLand { .. }) || !rng.random_bool(OVERSIGHT));
    actions.iter().copied().filter(notices).collect()
}

/// A declaration with some of its creatures forgotten.
pub(crate) fn careless(answer: Answer, prompt: &Prompt, rng: &mut impl Rng) -> Answer {
    match (answer, &prompt.shape) {
        (Answer::Attack(mut attacks), Shape::Attackers(attackers)) => {
            attacks.retain(|_| !rng.random_bool(OVERSIGHT));
            Answer::Attack(attackers.mend(attacks))
        }
        (Answer::Block(mut blocks), Shape::Blockers(blockers)) => {
            blocks.retain(|_| !rng.random_bool(OVERSIGHT));
            Answer::Block(blockers.mend(&blocks))
        }
        (answer, _) => answer,
    }
}

//! Whether mana is worth what must be given up for it.

use std::borrow::Cow;

use rummage_model::Zone;
use rummage_rules::{Attackers, Payment, Seen};

use crate::evaluator::{Evaluator, Scope, Thing};

/// What a play must gain for each point of worth that it gives up for mana. It could be made later for nothing.
const MARGIN: f32 = 2.0;

/// `gain` is what the play is expected to bring. Treasures and the like are there to be spent.
pub(super) fn is_worth_it(evaluator: &Evaluator, payment: &Payment, gain: f32) -> bool {
    let scope = &mut Scope::new(evaluator.me, None);
    let objects = payment.gives_up.iter().filter_map(|id| evaluator.seen.object(*id));
    let mut loss: f32 =
        objects.map(|it| -evaluator.moving(Thing::Object(it), Zone::Graveyard, it.owner(), scope)).sum();
    let (life, paid) = (evaluator.seen.life(evaluator.me), i32::try_from(payment.life).unwrap_or(i32::MAX));
    if paid > 2 {
        loss -= evaluator.losing_life(evaluator.me, paid);
    }
    life > paid.max(2) && (loss <= 0.0 || gain > MARGIN * loss)
}

/// Nothing is given up to pay for an attack.
pub(super) fn within_means<'a>(seen: Seen, attackers: &'a Attackers) -> Cow<'a, Attackers> {
    match attackers.budget {
        0 => Cow::Borrowed(attackers),
        budget => Cow::Owned(Attackers { budget: budget.min(seen.available_mana()), ..attackers.clone() }),
    }
}

//! Which sources pay a mana cost.

use rummage_model::{ManaSymbol, ManaTypes};
use rummage_rules::{Action, Answer, Payment};

use super::{Decider, OPTION_LIMIT, take_hint};
use crate::actions::mana_made;
use crate::search::Doubt;
use crate::{Board, Failure, Hint};

impl Decider {
    /// First a hinted helper, else auto-tap. A later line uses more of one kind of source by hand, and then auto-tap.
    pub(super) fn pay(&mut self, board: Board, payment: &Payment, hints: &mut Vec<Hint>) -> Result<Answer, Failure> {
        let offered: Vec<Action> = payment.by_hand.iter().map(|offer| offer.action).collect();
        if let Some(action) = self.by_hand.pop().filter(|action| offered.contains(action)) {
            return Ok(Answer::Act(action));
        }
        self.needed = payment.cost.symbols().flat_map(|symbol| symbol.types().iter()).collect();
        let mut left = hints.clone();
        let helper = take_hint(&mut left, |hint| {
            let fits = board.fitter(if let Hint::Pick(thing) = hint { thing } else { return None });
            offered.iter().find(|action| matches!(action, Action::Contribute(helper) if fits((*helper).into())))
        });
        let mut options: Vec<Vec<Action>> = helper.map(|action| vec![*action]).into_iter().collect();
        options.extend(payment.plan.as_ref().map(|_| Vec::new()));
        // Mana in the pool is spent first.
        if payment.plan.as_ref().is_none_or(|plan| !plan.is_empty()) {
            options.extend(by_hand(board, payment, &offered));
        }
        let place = self.decisions.choose(options.len(), Doubt::Payment);
        if place == 0 {
            *hints = left;
        }
        self.by_hand = options.into_iter().nth(place).ok_or_else(|| format!("{} can't be paid", payment.cost))?;
        Ok(self.by_hand.pop().map_or(Answer::Pay, Answer::Act))
    }
}

/// For each kind of source, as many as could be of use; then one fewer of each, and so on.
fn by_hand(board: Board, payment: &Payment, offered: &[Action]) -> Vec<Vec<Action>> {
    let mut options = Vec::new();
    for kind in board.kinds_of_action(offered).into_iter().take(OPTION_LIMIT) {
        let made = board.activated_by(kind[0]).map(mana_made).map(|(surely, perhaps)| surely.union(perhaps));
        let pays = |symbol: ManaSymbol| {
            let suits = symbol.types().is_empty() || symbol.types().intersects(made.unwrap_or(ManaTypes::all()));
            if suits || matches!(symbol, ManaSymbol::TwoOr(_)) { symbol.mana_value() as usize } else { 0 }
        };
        let most = payment.cost.symbols().map(pays).sum::<usize>().min(kind.len());
        let planned = payment.plan.iter().flatten().filter(|id| kind.iter().any(|it| it.object() == **id)).count();
        // The plan may use another ability of the same source, or have it make another colour.
        let is_flexible = made.is_some_and(|made| made.len() > 1)
            || offered.iter().filter(|it| it.object() == kind[0].object()).count() > 1;
        let least = if is_flexible { 1 } else { planned + 1 };
        options.extend((least..=most).rev().take(OPTION_LIMIT).map(|count| (most - count, kind[..count].to_vec())));
    }
    options.sort_by_key(|(fewer, _)| *fewer);
    options.into_iter().take(OPTION_LIMIT).map(|(_, actions)| actions).collect()
}

//! Modes (CR 700.2).

use crate::lower::prelude::*;
use crate::lower::{phrase, sentence};
use crate::syntax::modal::{self as tree, ChooseInstead, ModeCount};

pub fn modal(cx: &mut Context, modal: &tree::Modal) -> Option<Modal> {
    let Some(x) = cx.optional(&modal.x, amount)? else { return modes(cx, modal) };
    cx.scoped(|scope| scope.x = X::Is(x.into()), |cx| modes(cx, modal))
}

fn modes(cx: &mut Context, modal: &tree::Modal) -> Option<Modal> {
    cx.mentions.extend(modal.by_opponent.then(|| Mention::player(Group::ChosenPlayer)));
    let exception = cx.optional(&modal.not_at_random_if, condition)?;
    let at_random = modal.at_random.then(|| exception.map_or(Condition::All(Vec::new()), not));
    let all = u8::try_from(modal.modes.len()).ok()?;
    let count = mode_count(cx, &modal.count, all)?;
    let count_if = cx.optional(&modal.instead, |cx, instead| choose_instead(cx, instead, all))?;
    let modes = cx.each(&modal.modes, |cx, mode| sentence::clause_while(cx, &mode.instructions).map(Arc::new))?;
    let costs = modal.modes.iter().filter_map(|mode| Some(vec![Cost::Mana(mode.cost.clone()?)])).collect();
    Some(Modal {
        count,
        count_if,
        repeats: modal.repeats,
        modes,
        costs,
        fresh: modal.not_chosen,
        at_random,
        chooser: modal.by_opponent.then_some(Group::Opponents),
        pawprints: modal.modes.iter().filter_map(|mode| mode.pawprints).collect(),
        different_players: modal.different_players,
    })
}

fn mode_count(cx: &mut Context, count: &ModeCount, all: u8) -> Option<Count> {
    match count {
        ModeCount::OneOrBoth => Some(Count::Between(1, 2)),
        ModeCount::Both => Some(Count::Exactly(Amount::Is(2))),
        ModeCount::OneOrMore => Some(Count::Between(1, all)),
        ModeCount::AnyNumber => Some(Count::AnyNumber),
        ModeCount::Count(count) => phrase::count(cx, count),
    }
}

fn choose_instead(cx: &mut Context, instead: &ChooseInstead, all: u8) -> Option<(Condition, Count)> {
    let condition = condition(cx, &instead.condition)?;
    match mode_count(cx, &instead.count, all)? {
        count if !instead.optional => Some((condition, count)),
        // A player who may choose two may still choose one.
        Count::Exactly(Amount::Is(2)) | Count::Between(1, 2) => Some((condition, Count::Between(1, 2))),
        _ => None,
    }
}

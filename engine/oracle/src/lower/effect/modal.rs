//! Modes (CR 700.2).

use crate::lower::prelude::*;
use crate::lower::{phrase, sentence};
use crate::syntax::modal::{self as tree, ChooseInstead, ModeCount};

pub fn modal(cx: &mut Context, modal: &tree::Modal) -> Option<Modal> {
    let all = u8::try_from(modal.modes.len()).ok()?;
    let count = mode_count(cx, &modal.count, all)?;
    let count_if = cx.optional(&modal.instead, |cx, instead| choose_instead(cx, instead, all))?;
    let modes = cx.each(&modal.modes, |cx, mode| sentence::clause_while(cx, &mode.instructions).map(Arc::new))?;
    let costs = modal.modes.iter().filter_map(|mode| Some(vec![Cost::Mana(mode.cost.clone()?)])).collect();
    Some(Modal { count, count_if, repeats: modal.repeats, modes, costs, fresh: modal.not_chosen })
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

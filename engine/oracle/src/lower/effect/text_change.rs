//! Text-changing effects (CR 612).

use crate::lower::prelude::*;
use crate::lower::{predicate, verb};

pub fn text_change(cx: &mut Context, tree: &syntax::text_change::TextChange) -> Option<Effect> {
    let what = verb::whole(cx, &tree.of)?;
    let change = Change::Text(TextChange { kinds: tree.kinds.clone(), new: tree.new });
    predicate::apply(cx, &tree.apply, vec![Continuous::Modify(what, vec![change])])
}

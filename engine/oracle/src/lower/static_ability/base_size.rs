//! Sentences whose subject is a base power or toughness (CR 613.4b).

use crate::lower::amount::size;
use crate::lower::change::sized;
use crate::lower::prelude::*;
use crate::lower::reference::object_possessive;
use crate::syntax::base_size::{NewSize, Resizing, Whose};

pub fn resizing(cx: &mut Context, tree: &Resizing) -> Option<Continuous> {
    let group = match &tree.whose {
        Whose::Possessive(whose) => object_possessive(cx, whose)?,
        Whose::Of(whose) => listed(cx, whose)?,
    };
    let changes = cx.opposite(&group, |cx| {
        Some(match &tree.new {
            NewSize::Is(new) => sized(size(cx, new)?).to_vec(),
            NewSize::ThatOf(model) => {
                let model = object_possessive(cx, model)?;
                sized((Amount::of(Value::Power, model.clone()), Amount::of(Value::Toughness, model))).to_vec()
            }
            NewSize::Each(new) => amount(cx, new).map(|new| sized((new.clone(), new)))?.to_vec(),
            NewSize::Power(power) => vec![Change::SetPower(amount(cx, power)?)],
            NewSize::Toughness(toughness) => vec![Change::SetToughness(amount(cx, toughness)?)],
        })
    })?;
    Some(Continuous::Modify(group, changes))
}

//! "For each color, ... a card of that color", which is one choice of several objects.

use crate::lower::clause::statement;
use crate::lower::prelude::*;
use crate::syntax::clause::Statement;

/// With `only_those`, the colours are those that X has counted.
pub fn one_of_each(cx: &mut Context, which: Characteristic, only_those: bool, tree: &Statement) -> Option<Effect> {
    let counted = cx.latest(|fact| match fact {
        Fact::XIs(Amount::Distinct(Characteristic::Color, among)) if only_those => Some(Group::clone(among)),
        _ => None,
    });
    require(!only_those || counted.is_some() && which == Characteristic::Color)?;
    let start = cx.mark();
    cx.facts.push(Fact::EachQuality(which));
    let (mut effect, is_offer) = match statement(cx, tree)? {
        Effect::May { who: Group::You, effect } => (*effect, true),
        other => (other, false),
    };
    cx.facts.retain(|fact| !matches!(fact, Fact::EachQuality(_)));
    cx.mentions.iter_mut().skip(start.mentions).filter(|it| it.sort != Sort::PLAYER).for_each(|it| it.plural = true);

    let Effect::Remember(_, moving) = &mut effect else { return None };
    let Effect::Move { what, .. } = &mut **moving else { return None };
    let choice = match (what, &mut cx.targets[start.targets..]) {
        (Selection::Some(choice), []) => &mut **choice,
        (Selection::All(Group::Target(_)), [target]) if !is_offer => &mut target.choice,
        _ => return None,
    };
    let is_optional = choice.count == Count::UpTo(Amount::ONE) || is_offer && choice.count == Count::ONE;
    require(is_optional && choice.together.is_none())?;
    let (Group::Among(_, filters) | Group::Cards(_, filters) | Group::Permanents(filters)) = &mut choice.from else {
        return None;
    };
    filters.remove(filters.iter().position(|filter| *filter == Filter::Chosen(which))?);
    choice.count = Count::AnyNumber;
    choice.together = Some(ChoiceRestriction::OnePer { each: which, must: false });
    if let Some(among) = counted {
        let of_color = |color| {
            let is_counted = Condition::Exists(narrowed(among.clone(), vec![Filter::Color(color)]));
            narrowed(choice.from.clone(), vec![Filter::Color(color), such_that(is_counted)])
        };
        let kinds = Color::ALL.map(of_color).to_vec();
        choice.from = Group::Union(kinds.clone());
        choice.count = Count::UpTo(Amount::Is(5));
        choice.together = Some(ChoiceRestriction::OneOfEach(kinds));
    }
    Some(effect)
}

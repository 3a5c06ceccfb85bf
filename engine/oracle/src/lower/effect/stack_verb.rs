//! Countering and copying (CR 701.6, 707.10).

use crate::lower::change;
use crate::lower::destination::destination;
use crate::lower::prelude::*;
use crate::lower::verb::{multiplied, whole};
use crate::syntax::stack_verb::{Aim, CopyVerb, Countering, Elsewhere, NewTargets};

pub fn counter(cx: &mut Context, countering: &Countering) -> Option<Effect> {
    let what = whole(cx, &countering.what)?;
    let to = match &countering.instead {
        None => Destination::Graveyard,
        Some(Elsewhere::Put(to)) => destination(cx, to, &Group::You)?,
        Some(Elsewhere::Exile { is_cast }) => {
            cx.facts.push(Fact::Gives(Link::Exiled));
            // What is then cast is the exiled card, not the spell.
            cx.facts.extend(is_cast.then(|| Fact::Produces(Mention::one(cx.result(), Sort::CARD))));
            Destination::Exile
        }
    };
    Some(Effect::Counter { what, to })
}

pub fn copy(cx: &mut Context, copy: &CopyVerb, who: &Group) -> Option<Effect> {
    let mut original = phrase(cx, &copy.what)?;
    if original.how == How::Some(Count::ONE) && original.mention.sort == Sort::CARD {
        let mention = original.mention.clone();
        original = Phrase::of(mention.by(cx.pick(original.matched().filter(is_listable)?)?));
    }
    require(original.how == How::Known || original.is_whole())?;
    let count = multiplied(cx, &copy.times, Amount::ONE)?;
    if original.mention.sort.meets(Sort::STACK) {
        return copy_spell(cx, copy, original.listed()?, count, who);
    }
    require(*who == Group::You && copy.except.is_none() && copy.new_targets.is_none() && copy.aim.is_none())?;
    copy_card(cx, original, count)
}

/// CR 707.12
fn copy_card(cx: &mut Context, card: Phrase, count: Amount) -> Option<Effect> {
    let plural = count != Amount::ONE;
    cx.facts.push(Fact::Produces(Mention { plural: plural || card.is_many(), ..card.mention.by(cx.result()) }));
    let result = Mention { plural, ..Mention::one(cx.result(), Sort::CARD) };
    cx.facts.push(Fact::Did { verb: "copied", result, variable: Variable(cx.scope.variable), open: false });
    Some(repeat(count, Effect::CopyCard(card.listed()?)))
}

fn copy_spell(cx: &mut Context, tree: &CopyVerb, what: Group, count: Amount, who: &Group) -> Option<Effect> {
    require(!matches!(who, Group::Opponents | Group::OpponentsOf(_) | Group::Players(_)))?;
    require(*who != Group::You || tree.new_targets != Some(NewTargets::ThatPlayer))?;
    let mut except = cx.optional(&tree.except, change::exceptions)?.unwrap_or_default();
    except.extend((*who != Group::You).then(|| Change::Controller(who.clone())));
    let new_targets = tree.new_targets.is_some();
    let copy = |target| Effect::CopySpell { what: what.clone(), new_targets, target, except };
    let effect = match &tree.aim {
        None => repeat(count, copy(None)),
        Some(Aim::At(target)) => repeat(count, copy(Some(known(cx, target)?))),
        // CR 707.10d
        Some(Aim::EachDifferent) => {
            let Amount::Count(each) = count else { return None };
            for_each_of(narrowed(*each, vec![Filter::TargetableBy(what.clone())]), copy(Some(Group::Member)))
        }
    };
    cx.facts.push(Fact::Produces(Mention::lost(Sort::OBJECT)));
    Some(effect)
}

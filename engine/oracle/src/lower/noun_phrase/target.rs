//! Targets (CR 115).

use super::filter;
use super::noun::{self, Description};
use super::phrase::{count, is_plural};
use crate::lower::history;
use crate::lower::prelude::*;
use crate::syntax::target::{Proviso, Targeted};

/// Adds the target to the clause's, and gives its handle.
pub fn target(cx: &mut Context, tree: &syntax::target::Target) -> Option<Mention> {
    require(cx.scope.may_target)?;
    let start = cx.mark();
    let count = count(cx, &tree.count)?;
    // In "of an opponent's choice they control", "they" is whoever chooses.
    let things = match tree.chooser {
        Some(_) => cx.about(Mention::player(Group::Actor), |cx| targeted(cx, &tree.what)),
        None => targeted(cx, &tree.what),
    };
    let mut things = things.filter(|things| is_listable(&things.group))?;
    require(!matches!(things.together, Some(ChoiceRestriction::OnePer { .. })))?;
    if tree.other {
        let earlier = cx.earlier_targets(things.mention.sort);
        let others = if earlier.is_empty() { cx.contrast(&things.mention)? } else { one_or(earlier, Group::Union) };
        things.group = narrowed(things.group, vec![other_than(others)]);
    }
    if is_plural(&count) && tree.of_one_opponent {
        things.together.get_or_insert(ChoiceRestriction::Share(Characteristic::Player));
    }
    let chooser = cx.optional(&tree.of_their_choice, |cx, words| cx.read(words, |cx, ()| cx.they()))?;
    // It must be known as the ability is put on the stack.
    require(chooser.iter().all(|who| matches!(who, Group::Event(_) | Group::ControllerOf(_) | Group::ActivePlayer)))?;
    let named = cx.optional(&tree.chooser, |cx, whose| cx.aside(|cx| possessive(cx, whose)))?;
    require(named.iter().all(|who| matches!(who, Group::Opponents | Group::DefendingPlayer)))?;
    let chooser = chooser.or(named);
    if tree.is_choosers {
        things.group = narrowed(things.group, vec![Filter::ControlledBy(Group::Actor)]);
    }
    require(is_known_in_advance(cx, &start)?)?;
    if cx.facts_since(&start).iter().any(|fact| matches!(fact, Fact::UsesX)) {
        cx.facts.push(Fact::XInPlace);
    }
    let index = u8::try_from(cx.targets.len() - cx.scope.first_target).ok()?;
    let mention = Mention { plural: is_plural(&count), ..things.mention.by(Group::Target(index)) };
    if mention.sort == Sort::ABILITY && !mention.plural {
        let source = Group::SourceOf(Box::new(mention.group.clone()));
        cx.facts.push(Fact::InPassing(Mention::one(source, Sort::PERMANENT)));
    }
    // "target creature an opponent controls. That player ..."
    let is_theirs =
        |filter: &Filter| matches!(filter, Filter::ControlledBy(Group::Opponents) | Filter::OwnedBy(Group::Opponents));
    let is_first_player = !cx.recent().any(|(_, it)| it.sort.meets(Sort::PLAYER) && it.group != Group::You);
    if !mention.plural && is_first_player && filters_of(&things.group).iter().any(is_theirs) {
        let holder = if mention.sort == Sort::CARD { owner_of } else { controller };
        cx.mentions.push(Mention::player(holder(mention.group.clone())));
    }
    // "two target creatures controlled by the same player. That player ..."
    if is_first_player && things.together == Some(ChoiceRestriction::Share(Characteristic::Player)) {
        cx.facts.push(Fact::InPassing(Mention::player(controller(mention.group.clone()))));
    }
    let choice = Choice { together: things.together, at_random: tree.at_random, ..Choice::new(count, things.group) };
    cx.targets.push(Target { choice, divided: None, chooser });
    Some(mention)
}

fn targeted(cx: &mut Context, tree: &Targeted) -> Option<Description> {
    let proviso = |cx: &mut Context, tree: &Proviso| match tree {
        Proviso::Did(did) => history::filter(cx, did),
        Proviso::OtherThan(other) => cx.aside(|cx| known(cx, other)).map(other_than),
        Proviso::IsNot(state) => filter::state(cx, state).map(Filter::negated),
    };
    match tree {
        Targeted::Described(things) => noun::description(cx, things),
        Targeted::AnyOf(kinds) => {
            let kinds = cx.each(kinds, noun::description)?;
            require(kinds.iter().all(|kind| kind.together.is_none() && kind.pool.is_none()))?;
            let sort = kinds.iter().map(|kind| kind.mention.sort).reduce(Sort::or)?;
            let nouns = kinds.iter().flat_map(|kind| kind.mention.nouns.clone()).collect();
            let mention = Mention { nouns, ..Mention::one(Group::Candidate, sort) };
            let group = Group::Union(kinds.into_iter().map(|kind| kind.group).collect());
            Some(Description { group, mention, pool: None, together: None })
        }
        Targeted::Any(tree) => {
            let filter = cx.optional(tree, |cx, tree| cx.read(tree, proviso))?;
            let group = narrowed(Group::any_target(), filter.into_iter().collect());
            let mention = Mention::one(Group::Candidate, Sort::DAMAGEABLE);
            Some(Description { group, mention, pool: None, together: None })
        }
    }
}

/// Targets are chosen before anything is done, so they can't depend on this clause's own instructions (CR 601.2c).
fn is_known_in_advance(cx: &Context, start: &Mark) -> Option<bool> {
    let first_variable = cx.latest(|fact| if let Fact::ClauseBegins(first) = fact { Some(*first) } else { None })?;
    let is_local = |fact: &Fact| match fact {
        Fact::Uses(variable) => *variable >= first_variable,
        Fact::Refers(index) => {
            cx.mentions.get(*index).is_some_and(|it| matches!(it.group, Group::Actor | Group::Recipient))
        }
        Fact::Needs(link) => cx.known().any(|fact| matches!(fact, Fact::Gives(given) if given == link)),
        Fact::Before(_) => true,
        _ => false,
    };
    Some(!cx.facts_since(start).iter().any(is_local))
}

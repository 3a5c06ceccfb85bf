//! Several choices or targets that are one object of a verb: "a creature card and/or a land card from your hand".

use super::filter::Modifier;
use super::noun::Things;
use super::phrase::{Form, Wanted, at_verb, simple};
use super::target::Targeted;
use crate::syntax::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Conjunction {
    And,
    AndOr,
    Or,
}

/// `an artifact and a land`, `a Saga card and/or a land card from among them`
/// `target creature card and all other cards with the same name as that card from your graveyard`
pub fn coordinated(p: &mut Parser, want: Sort) -> Option<NounPhrase> {
    require(p.at("a|an|up|target") && p.ahead("and|and/or|or a|an|up|all|target"))?;
    let form = p.node(|p| p.ambiguous(|p| parts(p, want)))?;
    p.node(|_| Some(Wanted { want, form }))
}

/// `up to one creature card and up to one land card from your graveyard`
fn parts(p: &mut Parser, want: Sort) -> Option<Form> {
    let (start, mut conjunction) = (p.mark(), Conjunction::And);
    let mut parts = p.list("and|and/or|or", |p| {
        let before = [("and/or", Conjunction::AndOr), ("or", Conjunction::Or)].into_iter().find(|it| p.follows(it.0));
        let part = simple(p, want).filter(|_| !at_verb(p) && !p.at("'s"))?;
        conjunction = before.map_or(Conjunction::And, |(_, it)| it);
        Some(part)
    })?;
    require(parts.len() > 1 && parts.iter_mut().all(|part| things_of(part).is_some()))?;
    // A player who is a target can be named only once.
    let is_shared = !p.said(&start, "target player|opponent") && share_origin(&mut parts)?;
    if parts.iter().all(|part| part.is_choice()) {
        let has_pool = parts.iter_mut().filter_map(things_of).any(|things| things.has_pool());
        return (is_shared || has_pool || conjunction != Conjunction::Or).then_some(Form::Choices(parts, conjunction));
    }
    let is_list = match conjunction {
        Conjunction::And => is_shared && parts.iter().all(|part| part.is_target() || part.is_whole()),
        Conjunction::AndOr => parts.iter().all(|part| part.is_target()) && p.said(&start, "and/or up to"),
        Conjunction::Or => false,
    };
    is_list.then_some(Form::List { parts, all: true })
}

fn things_of(phrase: &mut NounPhrase) -> Option<&mut Things> {
    match &mut *phrase.tree.form.tree {
        Form::Described { things, .. } => Some(&mut *things.tree),
        Form::Target(target) => match &mut target.what {
            Targeted::Described(things) => Some(&mut *things.tree),
            Targeted::Any(_) | Targeted::AnyOf(_) => None,
        },
        _ => None,
    }
}

/// Where the last cards are from is said of all. Gives whether that told anything.
fn share_origin(parts: &mut [NounPhrase]) -> Option<bool> {
    let (last, others) = parts.split_last_mut()?;
    let is_origin = |modifier: &&Node<Modifier>| matches!(***modifier, Modifier::In(_) | Modifier::From(_));
    let Some(origin) = things_of(last)?.modifiers.iter().find(is_origin).cloned() else { return Some(false) };
    let mut is_shared = false;
    for things in others.iter_mut().filter_map(things_of) {
        if things.sort() == Sort::CARD && things.zones().is_empty() && !things.has_pool() {
            things.modifiers.push(origin.clone());
            is_shared = true;
        }
    }
    Some(is_shared)
}

#[cfg(test)]
examples!("coordination.rs": coordinated = |p| coordinated(p, Sort::MOVABLE), parts = |p| parts(p, Sort::MOVABLE));

//! Descriptions: the objects or players that fit a noun and its modifiers.

use super::{filter, term};
use crate::bind::implied_types;
use crate::lower::prelude::*;
use crate::syntax::noun::{Head, Term, Things};

/// What the words after the noun have said.
pub struct Modifiers {
    /// The noun itself, as [`Group::Candidate`].
    pub noun: Mention,
    pub filters: Vec<Filter>,
    /// The zones that it is in, or comes from.
    pub zones: Vec<Zone>,
    /// "from among them"
    pub pool: Option<Mention>,
    pub together: Option<ChoiceRestriction>,
    /// Whether it ends "with the greatest power", and does not say among what.
    pub is_superlative: bool,
}

pub struct Description {
    pub group: Group,
    pub mention: Mention,
    pub pool: Option<Mention>,
    pub together: Option<ChoiceRestriction>,
}

pub fn description(cx: &mut Context, tree: &syntax::noun::Description) -> Option<Description> {
    cx.read(tree, |cx, tree| {
        let things = things(cx, tree)?;
        if tree.other { others(cx, things, tree) } else { Some(things) }
    })
}

/// "Other" leaves out the newest of a linked set, a spell's own target, or else what stands in contrast.
pub fn others(cx: &mut Context, things: Description, tree: &Things) -> Option<Description> {
    let newest = if things.pool.as_ref().is_some_and(|pool| pool.group == Group::ExiledWithThis) {
        cx.done("exiled")
    } else if filters_of(&things.group).contains(&Filter::PutBy(Group::This)) {
        cx.done("created")
    } else {
        None
    };
    let namesake = filters_of(&things.group).iter().find_map(|filter| match filter {
        Filter::Shares(Characteristic::Name, target @ Group::Target(_)) => Some(target.clone()),
        _ => None,
    });
    let apart = if let Some(target) = namesake {
        target
    } else if cx.source.is_spell() && tree.could_be_targeted {
        Group::TargetsOf(Box::new(cx.recall(|it| it.sort == Sort::SPELL)?.group))
    } else {
        newest.map(|(it, _)| it.group).or_else(|| cx.contrast(&things.mention))?
    };
    Some(Description { group: narrowed(things.group, vec![other_than(apart)]), ..things })
}

fn things(cx: &mut Context, tree: &Things) -> Option<Description> {
    let nouns = tree.terms.iter().flat_map(nouns).collect();
    let mut noun = Mention { group: Group::Candidate, sort: tree.sort(), plural: tree.is_plural(), nouns };
    let (filters_so_far, zones) = Default::default();
    let mut modifiers = Modifiers {
        noun: noun.clone(),
        filters: filters_so_far,
        zones,
        pool: None,
        together: None,
        is_superlative: false,
    };
    cx.each(&tree.modifiers, |cx, tree| cx.read(tree, |cx, tree| filter::modifier(cx, tree, &mut modifiers)))?;
    let mut heads: Vec<Head> = tree.terms.iter().map(Term::head).collect();
    heads.dedup();
    let groups = heads.iter().map(|head| {
        // In "player or planeswalker an opponent controls" the modifiers are the object's.
        if heads.len() > 1 && head.sort() == Sort::PLAYER {
            return group_of(*head, Vec::new(), None);
        }
        let own: Vec<&Term> = tree.terms.iter().filter(|term| term.head() == *head).collect();
        group_of(*head, filters(&own, &modifiers), Some(&modifiers))
    });
    let mut group = one_or(groups.collect::<Option<_>>()?, Group::Union);
    if let Some(exiled) = &tree.or_exiled {
        require(modifiers.pool.is_none() && modifiers.together.is_none())?;
        group = Group::Union(vec![group, description(cx, exiled)?.group]);
    }
    if modifiers.is_superlative {
        compare_with_its_like(&mut group);
    }
    if let Some(pool) = modifiers.pool.as_ref().filter(|pool| !pool.sort.meets(Sort::PLAYER)) {
        noun.sort = noun.sort.or(pool.sort);
    }
    Some(Description { group, mention: noun, pool: modifiers.pool, together: modifiers.together })
}

fn nouns(term: &Term) -> impl Iterator<Item = Filter> {
    term.nouns.iter().copied().map(term::type_noun)
}

fn term_filters(term: &Term) -> Vec<Filter> {
    let adjectives = term.adjectives.iter().map(|any| one_or(any.iter().map(term::adjective).collect(), Filter::AnyOf));
    adjectives.chain(term.suspended.then(term::suspended).into_iter().flatten()).chain(nouns(term)).collect()
}

/// "A creature they control with the greatest power" has the greatest of the creatures that they control.
fn compare_with_its_like(group: &mut Group) {
    if let Group::Permanents(filters) = group
        && let [alike @ .., Filter::HasValue(_, Comparison::Equal, bound)] = &mut filters[..]
        && let Amount::Greatest(_, among) | Amount::Least(_, among) = bound
    {
        **among = Group::Permanents(alike.to_vec());
    }
}

fn group_of(head: Head, mut filters: Vec<Filter>, modifiers: Option<&Modifiers>) -> Option<Group> {
    let zones = modifiers.map_or(&[][..], |modifiers| &modifiers.zones);
    if let Some(pool) = modifiers.and_then(|modifiers| modifiers.pool.as_ref()) {
        require(zones.is_empty())?;
        // CR 111.6: the tokens among what was destroyed or exiled are no cards.
        if head == Head::Card && pool.sort.meets(Sort::PERMANENT) {
            filters.insert(0, Filter::Card);
        }
        return Some(narrowed(pool.group.clone(), filters));
    }
    Some(match (head, zones) {
        (Head::Card, []) => Group::Objects([vec![Filter::Card], filters].concat()),
        (Head::Card, _) => {
            one_or(zones.iter().map(|zone| Group::Cards(*zone, filters.clone())).collect(), Group::Union)
        }
        (Head::Exiled, []) => Group::Cards(Zone::Exile, filters),
        (Head::Spell, [_, ..]) => {
            filters.push(one_or(zones.iter().map(|zone| Filter::WasCast(Some(*zone))).collect(), Filter::AnyOf));
            Group::Spells(filters)
        }
        (_, [_, ..]) => return None,
        (Head::Spell, []) => Group::Spells(filters),
        (Head::Permanent, _) => Group::Permanents(filters),
        (Head::Ability, _) => Group::Abilities(filters),
        (Head::Source, _) => Group::Objects(filters),
        (Head::Player, _) => Group::Players(filters),
        (Head::Opponent, _) => narrowed(Group::Opponents, filters),
    })
}

fn filters(terms: &[&Term], modifiers: &Modifiers) -> Vec<Filter> {
    let mut options: Vec<Vec<Filter>> = terms.iter().copied().map(term_filters).collect();
    let mut shared = modifiers.filters.clone();
    // In "artifact, enchantment, or creature with flying" only the creature needs flying.
    let is_creature = |term: &&Term| nouns(term).any(|noun| implied_types(&noun).contains(CardType::Creature));
    if let (Some((last, others)), Some(option)) = (terms.split_last(), options.last_mut())
        && is_creature(last)
        && !others.iter().any(is_creature)
        && !others.is_empty()
    {
        option.extend(shared.extract_if(.., |filter| is_about_creatures(filter)));
    }
    // In "Assassin card or card with flash" and "Doctor spell or creature spell with flash" only the last needs it.
    let repeats_head =
        terms.iter().all(|term| matches!(term.head, Some(Head::Card | Head::Spell)) && !term.shares_head);
    if let [_, .., last] = &mut options[..]
        && (last.is_empty() || repeats_head)
    {
        last.extend(shared.extract_if(.., |filter| matches!(filter, Filter::Has(_) | Filter::HasExpanded(_))));
    }
    let own = match <[_; 1]>::try_from(options) {
        Ok([only]) => only,
        Err(options) => {
            vec![Filter::AnyOf(options.into_iter().map(|option| one_or(option, Filter::AllOf)).collect())]
        }
    };
    [own, shared].concat()
}

fn is_about_creatures(filter: &Filter) -> bool {
    match filter {
        Filter::Has(_) | Filter::HasValue(Value::Power | Value::Toughness, ..) => true,
        Filter::Not(inner) => is_about_creatures(inner),
        Filter::AnyOf(parts) => parts.iter().all(is_about_creatures),
        _ => false,
    }
}

//! Descriptions: a noun phrase without its determiner, such as "other red or green creatures you control".

use super::prelude::*;
use super::{filter, term};
use crate::context::implied_types;

#[derive(Clone, Copy, PartialEq)]
pub enum Head {
    Permanent,
    Card,
    /// "exiled card"
    Exiled,
    Spell,
    Ability,
    Source,
    Player,
    Opponent,
}

/// "legendary artifact creature card"
#[derive(Clone)]
struct Term {
    adjectives: Vec<Filter>,
    nouns: Vec<Filter>,
    head: Option<Head>,
    plural: bool,
}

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
}

pub struct Description {
    pub group: Group,
    pub mention: Mention,
    pub pool: Option<Mention>,
    pub together: Option<ChoiceRestriction>,
}

/// With `inclusive`, "and" may join its terms: "each artifact and enchantment".
pub fn description(p: &mut Parser, inclusive: bool) -> Option<Description> {
    let other = p.eat("other");
    let mut description = plain_description(p, inclusive)?;
    if other {
        let apart = set_apart(p, &description)?;
        description.group = narrowed(description.group, vec![other_than(apart)]);
    }
    Some(description)
}

/// What "other" leaves out: the newest of a linked set, a spell's own target, or else what stands in contrast.
pub fn set_apart(p: &mut Parser, things: &Description) -> Option<Group> {
    let mut filters = filters_of(&things.group).iter();
    let newest = if things.pool.as_ref().is_some_and(|pool| pool.group == Group::ExiledWithThis) {
        p.done("exiled")
    } else if filters.any(|filter| *filter == Filter::PutBy(Group::This)) {
        p.done("created")
    } else {
        None
    };
    if p.source.is_spell() && p.at("the spell could target") {
        return Some(Group::TargetsOf(Box::new(p.recall(|it| it.sort == Sort::SPELL)?.group)));
    }
    newest.map(|(it, _)| it.group).or_else(|| contrast(p, &things.mention))
}

pub fn plain_description(p: &mut Parser, inclusive: bool) -> Option<Description> {
    let start = p.mark();
    let terms = terms(p, inclusive)?;
    let heads: Vec<Head> = terms.iter().map(|term| term.head.unwrap_or(Head::Permanent)).collect();
    let mut noun = Mention {
        group: Group::Candidate,
        sort: heads.iter().map(|head| sort_of(*head)).reduce(Sort::or)?,
        plural: terms.last()?.plural,
        nouns: terms.iter().flat_map(|term| term.nouns.clone()).collect(),
    };
    let mut modifiers =
        Modifiers { noun: noun.clone(), filters: Vec::new(), zones: Vec::new(), pool: None, together: None };
    // A card in a graveyard has no counters: "with a memory counter on it" then says how it is exiled.
    let has_ended = |p: &mut Parser, so_far: &Modifiers| {
        so_far.zones == [Zone::Graveyard] && p.sees(|p| p.after("with a|an", term::any_counter))
    };
    while !has_ended(p, &modifiers) && p.attempt(|p| filter::modifier(p, &mut modifiers)).is_some() {}
    let mut distinct = heads.clone();
    distinct.dedup();
    let groups = distinct.iter().map(|head| {
        let own: Vec<&Term> = terms.iter().zip(&heads).filter(|(_, its)| *its == head).map(|(term, _)| term).collect();
        // In "player or planeswalker an opponent controls" the modifiers are the object's.
        let is_bare = distinct.len() > 1 && sort_of(*head) == Sort::PLAYER;
        if is_bare {
            group_of(*head, Vec::new(), None)
        } else {
            group_of(*head, filters(&own, &modifiers), Some(&modifiers))
        }
    });
    let mut group = one_or(groups.collect::<Option<_>>()?, Group::Union);
    if p.since(&start).iter().all(|word| word.lower != "among") {
        compare_with_its_like(&mut group);
    }
    if let Some(pool) = &modifiers.pool {
        noun.sort = if pool.sort.meets(Sort::PLAYER) { noun.sort } else { noun.sort.or(pool.sort) };
    }
    Some(Description { group, mention: noun, pool: modifiers.pool, together: modifiers.together })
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

fn sort_of(head: Head) -> Sort {
    match head {
        Head::Permanent => Sort::PERMANENT,
        Head::Card | Head::Exiled => Sort::CARD,
        Head::Spell => Sort::SPELL,
        Head::Ability => Sort::ABILITY,
        Head::Source => Sort::OBJECT,
        Head::Player | Head::Opponent => Sort::PLAYER,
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
    let mut options: Vec<Vec<Filter>> =
        terms.iter().map(|term| [&term.adjectives[..], &term.nouns[..]].concat()).collect();
    let mut shared = modifiers.filters.clone();
    // In "artifact, enchantment, or creature with flying" only the creature needs flying.
    let is_creature = |term: &&Term| term.nouns.iter().any(|noun| implied_types(noun).contains(CardType::Creature));
    if let (Some((last, others)), Some(option)) = (terms.split_last(), options.last_mut())
        && is_creature(last)
        && !others.iter().any(is_creature)
        && !others.is_empty()
    {
        option.extend(shared.extract_if(.., |filter| is_about_creatures(filter)));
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

/// "artifact, creature, or land", "instant and sorcery spells"
fn terms(p: &mut Parser, inclusive: bool) -> Option<Vec<Term>> {
    let start = p.mark();
    let mut terms = p.list("or|and/or|and", single_term)?;
    if terms.len() > 1 {
        let said = |word: &str| p.since(&start).iter().any(|said| said.lower == word);
        let last = terms.last()?;
        let shares_head =
            terms[0].head.is_none() && (last.head.is_some() || terms[0].shared_noun(last).is_some() && !said("and"));
        let agrees = terms[0].plural == last.plural || shares_head || terms[0].is_invariable() || last.is_invariable();
        let is_last_plural = last.plural || terms[0].plural && last.is_invariable();
        // "... and creatures you control get +1/+1" begins a clause.
        let is_clause = said("and") && terms[0].plural != is_last_plural && !shares_head && !terms[0].is_invariable();
        if is_clause || !agrees || said("and") && !inclusive && !is_last_plural {
            p.rewind(&start);
            terms = vec![single_term(p)?];
        }
    }
    distribute(&mut terms)?;
    Some(terms)
}

impl Term {
    /// The noun that it leaves to the last term: "Elf or Goblin creature", "artifact or creature token".
    fn shared_noun(&self, last: &Term) -> Option<Filter> {
        let is_subtype = |noun: &Filter| matches!(noun, Filter::Subtype(_));
        let ([own], [before, noun], None) = (&self.nouns[..], &last.nouns[..], self.head) else { return None };
        let is_its_type = is_subtype(own) && is_subtype(before) && implied_types(own).intersects(implied_types(noun));
        (*noun == Filter::Token || is_its_type).then(|| noun.clone())
    }

    /// "Equipment" and "Merfolk" are their own plurals.
    fn is_invariable(&self) -> bool {
        self.head.is_none() && matches!(self.nouns.last(), Some(Filter::Subtype(subtype)) if is_own_plural(*subtype))
    }
}

fn is_own_plural(subtype: Subtype) -> bool {
    const NAMES: &str = "Equipment Plains Merfolk Treefolk Moonfolk Kithkin Kor Myr Eldrazi Samurai Fish Jellyfish Elk \
                         Sheep Djinn Efreet Kavu Vedalken Spawn Spacecraft Aetherborn Squid Zubera Thalakos Astartes";
    NAMES.split(' ').any(|name| name == subtype.name())
}

/// Whether a description that looks singular may be plural.
pub fn may_be_plural(noun: &Mention) -> bool {
    noun.plural || matches!(noun.nouns.last(), Some(Filter::Subtype(subtype)) if is_own_plural(*subtype))
}

/// Gives each term the words that it shares with the first and the last: "basic Plains or Island card".
fn distribute(terms: &mut [Term]) -> Option<()> {
    let (first, last) = (terms.first()?.clone(), terms.last()?.clone());
    let is_subtype = |noun: &Filter| matches!(noun, Filter::Subtype(_));
    let is_basic_land =
        first.adjectives == [Filter::Supertype(Supertype::Basic)] && !first.nouns.iter().all(is_subtype);
    let is_qualified = |term: &Term| !term.adjectives.is_empty() || term.nouns.is_empty();
    // "enchanted creature or enchantment creature"
    let wears = first.adjectives.iter().any(|it| matches!(it, Filter::HasAttached(_)));
    let shares_adjectives = first.head.is_none() && !is_basic_land && !wears && !terms[1..].iter().any(is_qualified);
    let shared_head = last.head.filter(|head| matches!(head, Head::Card | Head::Spell) && !last.nouns.is_empty());
    for term in terms {
        if shares_adjectives {
            term.adjectives = first.adjectives.clone();
        }
        term.nouns.extend(term.shared_noun(&last));
        if term.head.is_none() && last.nouns.last() == Some(&Filter::PermanentType) {
            term.nouns.push(Filter::PermanentType);
        }
        term.head = term.head.or(shared_head);
        // An instant or sorcery is never a permanent: CR 109.2 leaves it to mean a spell.
        let is_spell_type = |noun: &Filter| matches!(noun, Filter::Type(CardType::Instant | CardType::Sorcery));
        require(term.head.is_some() || !term.nouns.iter().any(is_spell_type))?;
    }
    Some(())
}

fn single_term(p: &mut Parser) -> Option<Term> {
    let mut term = Term { adjectives: Vec::new(), nouns: Vec::new(), head: None, plural: false };
    if let Some(kind) = p.table(&[
        ("activated or triggered ability", vec![]),
        ("activated ability", vec![Filter::Activated]),
        ("triggered ability", vec![Filter::Activated.negated()]),
        ("ability", vec![]),
        ("activated and|or triggered abilities", vec![]),
    ]) {
        return Some(Term { adjectives: kind, head: Some(Head::Ability), ..term });
    }
    let zone = p.table(&[("exiled", false), ("suspended", true)]);
    while let Some(options) = p.list("or|and/or", term::adjective) {
        term.adjectives.push(one_or(options, Filter::AnyOf));
        if p.sees(|p| p.after(",", term::adjective).filter(|next| matches!(next, Filter::Not(_)))) {
            p.skip(1);
        }
    }
    if p.eat("kicked") {
        term.adjectives.push(Filter::PaidFor("kicker".into()));
    }
    while !term.plural
        && let Some((noun, plural)) = p.attempt(term::type_noun)
    {
        term.nouns.push(noun);
        term.plural = plural;
    }
    if !term.plural {
        head(p, &mut term);
    }
    require(term.head.is_some() || !term.nouns.is_empty())?;
    if let Some(suspended) = zone {
        require(term.head == Some(Head::Card))?;
        term.head = Some(Head::Exiled);
        let timed =
            Filter::HasValue(Value::Counters(Some(CounterKind::named("time"))), Comparison::AtLeast, Amount::ONE);
        term.adjectives.extend([Filter::HasExpanded("suspend".into()), timed].into_iter().filter(|_| suspended));
    }
    Some(term)
}

fn head(p: &mut Parser, term: &mut Term) {
    if p.at("permanent card|cards|spell|spells") {
        p.skip(1);
        term.nouns.push(Filter::PermanentType);
    }
    let plural = p.peek().ends_with('s');
    term.head = p.table(&[
        ("card|cards", Head::Card),
        ("spell|spells", Head::Spell),
        ("permanent|permanents", Head::Permanent),
        ("source|sources", Head::Source),
    ]);
    if term.head.is_none() && term.nouns.is_empty() && term.adjectives.is_empty() {
        term.head = p.table(&[("player|players", Head::Player), ("opponent|opponents", Head::Opponent)]);
    }
    term.plural = plural && term.head.is_some();
}

/// What "other" or "another" sets a noun against: the latest thing of its kind, or else this object or you.
pub fn contrast(p: &mut Parser, noun: &Mention) -> Option<Group> {
    let alike = |mention: &Mention| {
        let (these, those) = (noun.types(), mention.types());
        mention.sort.meets(noun.sort) && (these.is_empty() || those.is_empty() || these.intersects(those))
    };
    if p.source.says(" other tokens created with ") {
        let (made, _) = p.done("created")?;
        return Some(made.group);
    }
    let latest = p.recent().find(|(_, mention)| {
        alike(mention) && !matches!(mention.group, Group::Candidate | Group::You | Group::Union(_))
    });
    let Some((index, latest)) = latest else {
        return Some(if noun.sort == Sort::PLAYER { Group::You } else { Group::This });
    };
    if let Some((other, true)) = p.other_party(&latest.group) {
        p.uses(&other.group);
        return Some(other.group);
    }
    let this_may_be_meant = noun.sort != Sort::PLAYER && alike(&p.this());
    let is_clear = match latest.group {
        Group::This | Group::Attached | Group::Recipient | Group::Actor | Group::Member => true,
        // What has left the battlefield is no longer among the permanents.
        Group::Event(_) if this_may_be_meant && latest.sort == Sort::MOVABLE => return Some(Group::This),
        // The subject of the verb: "it deals 1 damage to each other creature".
        _ => !this_may_be_meant || index + 1 == p.mentions.len() && p.scope.inflected,
    };
    require(is_clear)?;
    let group = latest.group.clone();
    p.uses(&group);
    Some(group)
}

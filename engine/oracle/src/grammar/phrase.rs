//! Noun phrases: a determiner and a description, a target, or a reference.

use super::noun::{self, Description};
use super::prelude::*;
use super::{amount as amounts, reference};

/// How a phrase takes from its group.
#[derive(Clone, PartialEq)]
pub enum How {
    /// A reference or a target.
    Known,
    /// "each creature", "all creatures"
    Each,
    /// "creatures"
    Bare,
    /// "a creature", "up to two creatures"
    Some(Count),
    /// "one or more creatures"
    AtLeast(u8),
}

#[derive(Clone)]
pub struct Phrase {
    pub group: Group,
    pub how: How,
    pub mention: Mention,
    /// The earlier objects that it is taken from.
    pub pool: Option<Mention>,
    pub together: Option<ChoiceRestriction>,
}

impl Phrase {
    pub fn of(mention: Mention) -> Phrase {
        Phrase { group: mention.group.clone(), how: How::Known, mention, pool: None, together: None }
    }

    fn described(description: Description, how: How) -> Phrase {
        let Description { group, mention, pool, together } = description;
        Phrase { group, how, mention, pool, together }
    }

    pub fn is_one(&self) -> bool {
        self.how == How::Known && !self.mention.plural
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.how, How::Each | How::Bare)
    }

    pub fn is_many(&self) -> bool {
        self.mention.plural || self.is_whole() && !matches!(self.group, Group::Top(..))
    }

    /// As a whole group to act on.
    pub fn listed(self) -> Option<Group> {
        require((self.how == How::Known || self.is_whole()) && self.together.is_none())?;
        Some(self.group).filter(is_listable)
    }

    /// As a group of which any one member will do.
    pub fn matched(self) -> Option<Group> {
        let is_any = matches!(self.how, How::Known | How::Bare) || self.how == How::Some(Count::ONE);
        require(is_any && self.together.is_none()).map(|()| self.group)
    }

    pub fn selection(self) -> Option<Selection> {
        let How::Some(count) = self.how else { return self.listed().map(Selection::All) };
        let from = Some(self.group).filter(is_listable)?;
        Some(Choice { together: self.together, ..Choice::new(count, from) }.into())
    }

    /// As what a verb or a cost picks, which may be "two or more" and may be followed by "at random".
    pub fn picked(mut self, p: &mut Parser) -> Option<Selection> {
        if let How::AtLeast(least) = self.how {
            self.how = How::Some(Count::Between(least, u8::MAX));
        }
        let mut selection = self.selection()?;
        if let Selection::Some(choice) = &mut selection {
            choice.at_random = p.eat("at random");
        }
        Some(selection)
    }

    /// Places cards that were given no zone in one that the verb implies.
    pub fn in_zone(mut self, zone: Zone, owner: Option<Group>) -> Phrase {
        fn place(group: &mut Group, zone: Zone, owner: &Option<Group>) {
            match group {
                Group::Objects(filters) if filters.first() == Some(&Filter::Card) => {
                    let own = filters[1..].iter().cloned().chain(owner.clone().map(Filter::OwnedBy));
                    *group = Group::Cards(zone, own.collect());
                }
                Group::Union(parts) => parts.iter_mut().for_each(|part| place(part, zone, owner)),
                _ => {}
            }
        }
        place(&mut self.group, zone, &owner);
        self
    }
}

pub fn phrase(p: &mut Parser, want: Sort) -> Option<Phrase> {
    if want.meets(Sort::PLAYER)
        && (p.at("its") || p.at("the owner|controller") || p.ahead("'s controller|owner"))
        && let Some(player) = p.attempt(reference::controller_or_owner)
    {
        p.mentions.push(player.clone());
        return Some(Phrase::of(player));
    }
    p.attempt(|p| simple(p, want))
}

pub fn known(p: &mut Parser, want: Sort) -> Option<Group> {
    phrase(p, want).filter(|phrase| phrase.how == How::Known).map(|phrase| phrase.group)
}

pub fn listed(p: &mut Parser, want: Sort) -> Option<Group> {
    phrase(p, want)?.listed()
}

pub fn matched(p: &mut Parser, want: Sort) -> Option<Group> {
    phrase(p, want)?.matched()
}

/// A phrase that is not "its controller".
pub fn simple(p: &mut Parser, want: Sort) -> Option<Phrase> {
    if let Some(mention) = p.attempt(|p| reference::reference(p, want)) {
        p.mentions.push(mention.clone());
        return Some(Phrase::of(mention));
    }
    let phrase = p.excluding(None, |p| first!(p, target, library_top, part, special, determined, numbered))?;
    let sort = phrase.mention.sort;
    require(if phrase.pool.is_some() { sort.meets(want) } else { sort.within(want) }).map(|()| phrase)
}

/// "each creature and each player", "this or another Dragon", "you or a planeswalker you control"
pub fn phrases(p: &mut Parser, want: Sort, conjunction: &str) -> Option<Phrase> {
    let mut before: Option<Group> = None;
    let mut parts = p.list(conjunction, |p| {
        let part = match &before {
            Some(before) => p.opposite(before, |p| phrase(p, want))?,
            None => phrase(p, want)?,
        };
        // In "... and you gain 2 life" the phrase is the next clause's subject.
        require(
            before.replace(part.group.clone()).is_none()
                || (conjunction == "or|and/or" || p.at("becomes the target") || !at_verb(p)) && !p.at("'s"),
        )
        .map(|()| part)
    })?;
    if parts.len() == 1 {
        return parts.pop();
    }
    union(parts, conjunction.starts_with("and"))
}

/// Phrases joined by "and" or by "or".
pub fn objects(p: &mut Parser, want: Sort) -> Option<Phrase> {
    let start = p.mark();
    let all = p.attempt(|p| phrases(p, want, "and"));
    if all.is_some() && !p.at(",? or|and/or") {
        return all;
    }
    p.rewind(&start);
    phrases(p, want, "or")
}

/// Several phrases as one.
pub fn union(mut parts: Vec<Phrase>, all: bool) -> Option<Phrase> {
    // In "a Shaman or another Wizard you control", you control both.
    let yours = Filter::ControlledBy(Group::You);
    if let [first, last] = &mut parts[..]
        && let (Group::Permanents(bare), Group::Permanents(said), false) = (&mut first.group, &last.group, all)
        && said.contains(&yours)
        && matches!(bare[..], [Filter::Type(_) | Filter::Subtype(_)])
    {
        bare.push(yours);
    }
    let how = match parts.iter().find(|part| part.how != How::Known).map(|part| part.how.clone()) {
        None if all => How::Known,
        None => How::Some(Count::ONE),
        Some(How::Some(_)) if all => return None,
        // "All lands or all creatures" is a choice, not both.
        Some(How::Each) if !all => return None,
        Some(how) => how,
    };
    let agrees =
        |part: &Phrase| part.how == How::Known || part.how == how || part.is_whole() && !matches!(how, How::Some(_));
    require(parts.iter().all(|part| agrees(part) && part.together.is_none() && part.pool.is_none()))?;
    let group = Group::Union(parts.iter().map(|part| part.group.clone()).collect());
    let mention = Mention {
        group: group.clone(),
        sort: parts.iter().map(|part| part.mention.sort).reduce(Sort::or)?,
        plural: all || parts.iter().any(|part| part.mention.plural),
        nouns: parts.iter().flat_map(|part| part.mention.nouns.clone()).collect(),
    };
    Some(Phrase { group, how, mention, pool: None, together: None })
}

fn at_verb(p: &Parser) -> bool {
    p.at("gain|gains|lose|loses|draw|draws|get|gets|discard|discards|create|creates|sacrifice|sacrifices|mill|mills")
        || p.at(
            "deal|deals|may|can't|has|have|put|puts|scry|becomes|become|exile|exiles|return|returns|reveals|doesn't",
        )
}

/// "up to two", "any number of", "one or two", "three"
pub fn count(p: &mut Parser) -> Option<Count> {
    if let Some(most) = p.after("up to", number) {
        return Some(Count::UpTo(most));
    }
    let fixed = p.table(&[
        ("any number of", Count::AnyNumber),
        ("one or two", Count::Between(1, 2)),
        ("one , two , or three", Count::Between(1, 3)),
    ]);
    fixed.or_else(|| p.attempt(number).map(Count::Exactly))
}

pub fn is_plural(count: &Count) -> bool {
    !matches!(count, Count::Exactly(Amount::Is(1)) | Count::UpTo(Amount::Is(1)))
}

/// "target creature", "up to two other target creatures", "any target"
fn target(p: &mut Parser) -> Option<Phrase> {
    require(p.scope.may_target)?;
    let start = p.mark();
    p.eat("each of");
    let is_any = p.at("any other? target") && p.eat("any");
    let other = p.eat("a second|third");
    let count = if p.eat("one or more") { Count::Between(1, u8::MAX) } else { p.attempt(count).unwrap_or(Count::ONE) };
    let other = other || p.eat("other|another");
    let is_any = is_any || p.at("targets") || other && p.at("target ,|.|and");
    p.expect("target|targets")?;
    let mut things = if is_any {
        let mention = Mention::one(Group::Candidate, Sort::DAMAGEABLE);
        Description { group: Group::any_target(), mention, pool: None, together: None }
    } else {
        noun::plain_description(p, false)?
    };
    if is_any
        && let Some(filter) =
            first!(p, super::history::filter, |p| p.after("that isn't", super::filter::state).map(Filter::negated))
    {
        things.group = narrowed(things.group, vec![filter]);
    }
    require(is_listable(&things.group))?;
    if other {
        let sort = things.mention.sort;
        let is_earlier = |mention: &&Mention| matches!(mention.group, Group::Target(_)) && mention.sort.meets(sort);
        let mut earlier: Vec<Group> =
            p.recent().map(|(_, mention)| mention).filter(is_earlier).map(|mention| mention.group.clone()).collect();
        earlier.dedup();
        let others =
            if earlier.is_empty() { noun::contrast(p, &things.mention)? } else { one_or(earlier, Group::Union) };
        things.group = narrowed(things.group, vec![other_than(others)]);
    }
    // "from an opponent's graveyard" is from one of them.
    let names_one_owner =
        |words: &[crate::words::Word]| words.iter().map(|it| it.lower.as_str()).eq(["an", "opponent", "'s"]);
    if is_plural(&count) && things.together.is_none() && p.since(&start).windows(3).any(names_one_owner) {
        things.together = Some(ChoiceRestriction::Share(Characteristic::Player));
    }
    let chooser = p.after("of their choice", reference::they);
    // It must be known as the ability is put on the stack.
    require(chooser.iter().all(|who| matches!(who, Group::Event(_) | Group::ControllerOf(_) | Group::ActivePlayer)))?;
    let at_random = p.eat("chosen at random");
    if at_random && things.group == Group::Opponents {
        p.eat("from among your opponents");
    }
    // Targets are chosen before anything is done, so they can't depend on this clause's own instructions.
    let first_variable =
        p.known().find_map(|fact| if let Fact::ClauseBegins(variable) = fact { Some(*variable) } else { None })?;
    require(
        !p.facts_since(&start).iter().any(|fact| matches!(fact, Fact::Uses(variable) if *variable >= first_variable)),
    )?;
    let is_local = |fact: &Fact| match fact {
        Fact::Refers(index) => {
            p.mentions.get(*index).is_some_and(|it| matches!(it.group, Group::Actor | Group::Recipient))
        }
        Fact::Needs(link) => p.known().any(|fact| matches!(fact, Fact::Gives(given) if given == link)),
        Fact::Before(_) => true,
        _ => false,
    };
    require(!p.facts_since(&start).iter().any(is_local))?;
    if p.facts_since(&start).iter().any(|fact| matches!(fact, Fact::UsesX)) {
        p.facts.push(Fact::XInPlace);
    }
    let index = u8::try_from(p.targets.len() - p.scope.first_target).ok()?;
    let mention = Mention { plural: is_plural(&count), ..things.mention.by(Group::Target(index)) };
    p.targets.push(Target {
        choice: Choice { together: things.together, at_random, ..Choice::new(count, things.group) },
        divided: None,
        chooser,
    });
    // "target creature an opponent controls. That player ..."
    let is_theirs =
        |filter: &Filter| matches!(filter, Filter::ControlledBy(Group::Opponents) | Filter::OwnedBy(Group::Opponents));
    let is_first_player = !p.recent().any(|(_, it)| it.sort.meets(Sort::PLAYER) && it.group != Group::You);
    if !mention.plural && is_first_player && filters_of(&p.targets.last()?.choice.from).iter().any(is_theirs) {
        let holder = if mention.sort == Sort::CARD { owner_of } else { controller };
        p.mentions.push(Mention::player(holder(mention.group.clone())));
    }
    p.mentions.push(mention.clone());
    Some(Phrase::of(mention))
}

/// "the top three cards of your library"
fn library_top(p: &mut Parser) -> Option<Phrase> {
    if let Some(owner) = p.after("the top half of", |p| possessive(p).filter(|_| p.eat("library"))) {
        let count = amounts::rounded(p, Amount::count(cards_of(Zone::Library, owner.clone())))?;
        let mention = Mention { plural: true, ..Mention::one(Group::Candidate, Sort::CARD) };
        return Some(Phrase { group: top(owner, count), how: How::Each, mention, pool: None, together: None });
    }

    let count = first!(
        p,
        |p| p.expect("the top card of").map(|()| Amount::ONE),
        |p| p.after("the top", number).filter(|_| p.eat("cards of")),
        |p| quantity(p, "card|cards").filter(|_| p.eat("from the top of")),
    )?;
    let is_one = p.sees(possessive);
    let owner = reference::any_possessive(p).filter(|_| p.eat("library"))?;
    let mention = Mention { plural: count != Amount::ONE || !is_one, ..Mention::one(Group::Candidate, Sort::CARD) };
    Some(Phrase { group: top(owner, count), how: How::Each, mention, pool: None, together: None })
}

/// "one of them", "up to two of those cards", "each of those creatures"
fn part(p: &mut Parser) -> Option<Phrase> {
    let how = if p.eat("each|all") { How::Each } else { How::Some(count(p)?) };
    let pool = if how != How::Each && (p.at("onto|into|on") || p.at("face down") || p.at_stop()) {
        p.recall(|mention| mention.plural && mention.sort.meets(Sort::CARD))?
    } else {
        require(p.eat("of") || how == How::Some(Count::AnyNumber))?;
        reference::reference(p, Sort::OBJECT).filter(|pool| pool.plural)?
    };
    let plural = !matches!(&how, How::Some(count) if !is_plural(count));
    let whose = p.table(&[
        ("you control", Filter::ControlledBy(Group::You)),
        ("you don't control", Filter::ControlledBy(Group::You).negated()),
    ]);
    let mut among = pool.group.clone();
    if p.eat("from your graveyard") {
        among = Group::Cards(Zone::Graveyard, vec![Filter::Is(among)]);
    }
    Some(Phrase {
        group: narrowed(among, whose.into_iter().collect()),
        how,
        mention: Mention { plural, ..pool.clone() },
        pool: Some(pool),
        together: None,
    })
}

/// "your opponents", "your commander"
fn special(p: &mut Parser) -> Option<Phrase> {
    let commander = Group::Permanents(vec![Filter::Commander, Filter::OwnedBy(Group::You)]);
    let (group, how, sort) = p.table(&[
        ("your opponents", (Group::Opponents, How::Bare, Sort::PLAYER)),
        ("each of your opponents", (Group::Opponents, How::Each, Sort::PLAYER)),
        ("one of your opponents", (Group::Opponents, How::Some(Count::ONE), Sort::PLAYER)),
        ("your ring-bearer", (super::dungeon::ring_bearer(), How::Bare, Sort::PERMANENT)),
        ("one or more of your opponents", (Group::Opponents, How::AtLeast(1), Sort::PLAYER)),
        (
            "your commanders",
            (everywhere(vec![Filter::Commander, Filter::OwnedBy(Group::You)]), How::Bare, Sort::MOVABLE),
        ),
        ("your commander", (commander, How::Some(Count::ONE), Sort::PERMANENT)),
    ])?;
    let mention = Mention { plural: how == How::Bare, ..Mention::one(Group::Candidate, sort) };
    Some(Phrase { group, how, mention, pool: None, together: None })
}

/// CR 903.3e: what "your commander" is like can be seen in any zone.
pub fn to_be_read(group: Group) -> Group {
    match group {
        Group::Permanents(filters) if filters == [Filter::Commander, Filter::OwnedBy(Group::You)] => {
            everywhere(filters)
        }
        other => other,
    }
}

/// The cards with these qualities, whatever zone they are in.
fn everywhere(filters: Vec<Filter>) -> Group {
    let cards = [Zone::Command, Zone::Hand, Zone::Graveyard, Zone::Exile, Zone::Library]
        .map(|zone| Group::Cards(zone, filters.clone()));
    Group::Union([Group::Permanents(filters.clone()), Group::Spells(filters)].into_iter().chain(cards).collect())
}

/// "each creature", "another Elf", "two or more creatures", "creatures"
fn determined(p: &mut Parser) -> Option<Phrase> {
    let another = p.eat("another");
    let how = if another
        || p.eat("a|an")
        || p.at("any player|opponent|creature|artifact|land|nonland|enchantment|permanent|planeswalker|equipment")
            && p.eat("any")
    {
        How::Some(Count::ONE)
    } else if !p.at("each of") && p.eat("each|all the?") || p.sees(|p| p.after("the", noun_from_pool)) && p.eat("the") {
        How::Each
    } else if let Some(least) = first!(p, |p| amounts::small_count(p).filter(|_| p.eat("or more")), |p| p
        .after("at least", amounts::small_count))
    {
        How::AtLeast(least)
    } else if p.at("any card") && p.eat("any") {
        How::Some(Count::ONE)
    } else {
        p.eat("each of");
        p.eat("exactly");
        p.attempt(count).map_or(How::Bare, How::Some)
    };
    let is_x = p.follows("x");
    let start = p.mark();
    let mut things = noun::description(p, how == How::Each)?;
    // "A card from each opponent's graveyard" is a choice for each of them.
    let is_from_each = |words: &[crate::words::Word]| words[0].lower == "from" && words[1].lower == "each";
    require(!matches!(how, How::Some(_)) || !p.since(&start).windows(2).any(is_from_each))?;
    // CR 609.7a
    if how == How::Some(Count::ONE) && things.mention.sort == Sort::OBJECT && p.eat("of your choice") {
        let mut filters = filters_of(&things.group).to_vec();
        filters.extend(p.attempt(super::filter::chosen));
        let source = p.pick(Group::Union(vec![Group::Permanents(filters.clone()), Group::Spells(filters)]))?;
        p.mentions.push(things.mention.by(source.clone()));
        return Some(Phrase::of(things.mention.by(source)));
    }
    if another {
        let apart = noun::set_apart(p, &things)?;
        things.group = narrowed(things.group, vec![other_than(apart)]);
    }
    match &how {
        How::Bare => {
            require(noun::may_be_plural(&things.mention))?;
            things.mention.plural = true;
        }
        How::Some(count) => {
            require(is_plural(count) || is_x || !things.mention.plural)?;
            things.mention.plural = is_plural(count);
        }
        How::AtLeast(_) => {
            require(noun::may_be_plural(&things.mention))?;
            things.mention.plural = true;
        }
        How::Each | How::Known => {}
    }
    Some(Phrase::described(things, how))
}

/// "a number of Plains cards equal to the difference"
fn numbered(p: &mut Parser) -> Option<Phrase> {
    let things = p.after("a number of", |p| noun::description(p, false))?;
    Some(Phrase::described(things, How::Some(Count::Exactly(p.after("equal to", amount)?))))
}

/// After "the": "creatures sacrificed this way".
fn noun_from_pool(p: &mut Parser) -> Option<()> {
    let things = noun::description(p, false)?;
    require(
        things.pool.is_some()
            || things.mention.plural && matches!(things.group, Group::Cards(Zone::Hand | Zone::Graveyard, _)),
    )
}

/// The object of a verb that leaves it where it is. Later words can refer to it.
pub fn acted_on(p: &mut Parser, object: Phrase) -> Option<Selection> {
    if object.is_whole() {
        let noted = p.note(object.group.clone())?;
        p.facts.push(Fact::Produces(Mention { plural: object.is_many(), ..object.mention.by(noted) }));
        return object.selection();
    }
    affected(p, object)
}

/// The object of a verb that moves or picks it. Later words can refer to those that it did affect.
pub fn affected(p: &mut Parser, object: Phrase) -> Option<Selection> {
    let plural = object.is_many();
    let handle = match &object.group {
        _ if object.how != How::Known => p.result(),
        // "Exile that card from your graveyard. You may play it": by then it is no longer there.
        Group::Cards(_, filters) if matches!(filters[..], [Filter::Is(_)]) => object.mention.group.clone(),
        group => group.clone(),
    };
    p.facts.push(Fact::Produces(Mention { plural, ..object.mention.by(handle) }));
    if let Some(pool) = object.pool.clone() {
        p.facts.push(Fact::Took { pool, taken: p.result() });
    }
    let is_choice = matches!(object.how, How::Some(_));
    let mut selection = object.picked(p)?;
    if is_choice {
        p.eat("of their|your choice");
    }
    if let Selection::Some(choice) = &mut selection
        && let Count::Exactly(count) = &mut choice.count
    {
        *count = amounts::for_each(p, count.clone());
    }
    Some(selection)
}

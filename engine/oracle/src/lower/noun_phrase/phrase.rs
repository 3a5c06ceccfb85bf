//! Noun phrases: the group that each is of, and how it takes from it.

use super::noun::{self, Description};
use super::{reference, target};
use crate::lower::prelude::*;
use crate::lower::{amount as amounts, choosing, dungeon};
use crate::syntax::phrase::{Determiner, Ending, Form, NounPhrase, Part, Wanted};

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

    fn undescribed(group: Group, how: How, sort: Sort, plural: bool) -> Phrase {
        Phrase { group, how, ..Phrase::of(Mention { plural, ..Mention::one(Group::Candidate, sort) }) }
    }

    pub fn is_one(&self) -> bool {
        self.how == How::Known && !self.mention.plural
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.how, How::Each | How::Bare)
    }

    pub fn is_many(&self) -> bool {
        self.mention.plural || self.is_whole() && !matches!(self.group, Group::Top(..) | Group::Bottom(_))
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

    /// As what a verb or a cost picks, which may be "two or more".
    pub fn picked(mut self, at_random: bool) -> Option<Selection> {
        if let How::AtLeast(least) = self.how {
            self.how = How::Some(Count::Between(least, u8::MAX));
        }
        let mut selection = self.selection()?;
        if let Selection::Some(choice) = &mut selection {
            choice.at_random = at_random;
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

pub fn phrase(cx: &mut Context, tree: &NounPhrase) -> Option<Phrase> {
    cx.read(tree, wanted)
}

pub fn known(cx: &mut Context, tree: &NounPhrase) -> Option<Group> {
    cx.read(tree, |cx, tree| wanted(cx, tree).filter(|phrase| phrase.how == How::Known).map(|phrase| phrase.group))
}

pub fn listed(cx: &mut Context, tree: &NounPhrase) -> Option<Group> {
    cx.read(tree, |cx, tree| wanted(cx, tree)?.listed())
}

pub fn matched(cx: &mut Context, tree: &NounPhrase) -> Option<Group> {
    cx.read(tree, |cx, tree| wanted(cx, tree)?.matched())
}

fn wanted(cx: &mut Context, Wanted { want, form: tree }: &Wanted) -> Option<Phrase> {
    if matches!(**tree, Form::Reference(_) | Form::Holder(_) | Form::List { .. }) {
        return cx.read(tree, |cx, tree| form(cx, tree, *want));
    }
    // What a verb's object can't be, the things that describe it can.
    let phrase = cx.excluding(None, |cx| cx.read(tree, |cx, tree| form(cx, tree, *want)))?;
    let sort = phrase.mention.sort;
    require(if phrase.pool.is_some() { sort.meets(*want) } else { sort.within(*want) }).map(|()| phrase)
}

fn form(cx: &mut Context, tree: &Form, want: Sort) -> Option<Phrase> {
    let mentioned = |cx: &mut Context, mention: Mention| {
        cx.mentions.push(mention.clone());
        Phrase::of(mention)
    };
    let commander = || vec![Filter::Commander, Filter::OwnedBy(Group::You)];
    Some(match tree {
        Form::Reference(tree) => reference::reference(cx, tree, want).map(|mention| mentioned(cx, mention))?,
        Form::Holder(tree) => reference::holder(cx, tree).map(|player| mentioned(cx, Mention::player(player)))?,
        Form::Target(tree) => target::target(cx, tree).map(|mention| mentioned(cx, mention))?,
        Form::Top { count, owner, of_one } => {
            let count = amount(cx, count)?;
            let plural = count != Amount::ONE || !of_one;
            Phrase::undescribed(top(possessive(cx, owner)?, count), How::Each, Sort::CARD, plural)
        }
        Form::TopHalf(owner, rounding) => {
            let owner = possessive(cx, owner)?;
            let count = amounts::rounded(*rounding, Amount::count(cards_of(Zone::Library, owner.clone())));
            Phrase::undescribed(top(owner, count), How::Each, Sort::CARD, true)
        }
        Form::Part(tree) => part(cx, tree)?,
        Form::TopOfGraveyard(count, cards, owner) => {
            let how = How::Some(Count::Exactly(Amount::Is((*count).into())));
            let cards = Phrase::described(noun::description(cx, cards)?, how);
            let cards = cards.in_zone(Zone::Graveyard, Some(possessive(cx, owner)?));
            require(matches!(cards.group, Group::Cards(Zone::Graveyard, _)))?;
            Phrase { group: Group::TopOfGraveyard(Box::new(cards.group.clone()), *count), ..cards }
        }
        Form::Half(things, rounding) => {
            let things = noun::description(cx, things).filter(|things| is_listable(&things.group))?;
            let half = amounts::rounded(*rounding, Amount::count(things.group.clone()));
            Phrase::described(things, How::Some(Count::Exactly(half)))
        }
        Form::Choices(parts, conjunction) => super::coordination::choices(cx, parts, *conjunction)?,
        Form::YourTeam(tree) => {
            let how = determiner(cx, tree)?;
            let each = narrowed(everyone(), vec![Filter::Is(Group::YourTeam)]);
            let group = if how == How::Bare { Group::YourTeam } else { each };
            Phrase::undescribed(group, how.clone(), Sort::PLAYER, how == How::Bare)
        }
        Form::OpponentsOf(tree, whose) => {
            let opponents = Group::OpponentsOf(Box::new(possessive(cx, whose)?));
            Phrase::undescribed(opponents, determiner(cx, tree)?, Sort::PLAYER, false)
        }
        Form::YourOpponents(tree) => {
            let how = determiner(cx, tree)?;
            Phrase::undescribed(Group::Opponents, how.clone(), Sort::PLAYER, how == How::Bare)
        }
        Form::YourTeammates => {
            let teammates = Group::Players(vec![Filter::Is(Group::YourTeam), other_than(Group::You)]);
            Phrase::undescribed(teammates, How::Each, Sort::PLAYER, false)
        }
        Form::BottomOfLibrary(owner) => {
            Phrase::undescribed(Group::Bottom(Box::new(possessive(cx, owner)?)), How::Each, Sort::CARD, false)
        }
        Form::BottomOfGraveyard(owner) => {
            let is_lowest = Filter::Above(Group::Cards(Zone::Graveyard, Vec::new()), false).negated();
            let card = narrowed(cards_of(Zone::Graveyard, possessive(cx, owner)?), vec![is_lowest]);
            Phrase::undescribed(card, How::Each, Sort::CARD, false)
        }
        Form::YourRingBearer => Phrase::undescribed(dungeon::ring_bearer(), How::Bare, Sort::PERMANENT, true),
        Form::YourCommander => {
            Phrase::undescribed(Group::Permanents(commander()), How::Some(Count::ONE), Sort::PERMANENT, false)
        }
        Form::YourCommanders => Phrase::undescribed(everywhere(commander()), How::Bare, Sort::MOVABLE, true),
        Form::Described { determiner, another, things } => determined(cx, determiner, *another, things)?,
        // CR 609.7a
        Form::SourceOfYourChoice(things, chosen) => {
            let things = noun::description(cx, things)?;
            let mut filters = filters_of(&things.group).to_vec();
            filters.extend(cx.optional(chosen, |cx, tree| cx.read(tree, choosing::chosen))?.map(Filter::Chosen));
            let source = cx.pick(match things.group {
                Group::Permanents(_) => Group::Permanents(filters.clone()),
                _ => Group::Sources(filters.clone()),
            })?;
            // CR 609.7b: it must still have those qualities when it would deal the damage.
            mentioned(cx, things.mention.by(narrowed(source, filters)))
        }
        Form::NumberOf(things, count) => {
            Phrase::described(noun::description(cx, things)?, How::Some(Count::Exactly(amount(cx, count)?)))
        }
        Form::List { parts, all } => {
            let mut before: Option<Group> = None;
            let parts = cx.each(parts, |cx, tree| {
                let part = match &before {
                    Some(before) => cx.opposite(before, |cx| phrase(cx, tree))?,
                    None => phrase(cx, tree)?,
                };
                before = Some(part.group.clone());
                Some(part)
            })?;
            union(parts, *all)?
        }
    })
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

pub fn count(cx: &mut Context, tree: &syntax::phrase::Count) -> Option<Count> {
    Some(match tree {
        syntax::phrase::Count::Exactly(count) => Count::Exactly(amount(cx, count)?),
        syntax::phrase::Count::UpTo(most) => Count::UpTo(amount(cx, most)?),
        syntax::phrase::Count::AnyNumber => Count::AnyNumber,
        syntax::phrase::Count::Between(least, most) => Count::Between(*least, *most),
    })
}

pub fn is_plural(count: &Count) -> bool {
    !matches!(count, Count::Exactly(Amount::Is(1)) | Count::UpTo(Amount::Is(1)))
}

fn determiner(cx: &mut Context, tree: &Determiner) -> Option<How> {
    Some(match tree {
        Determiner::Each => How::Each,
        Determiner::Bare => How::Bare,
        Determiner::Some(tree) => How::Some(count(cx, tree)?),
        Determiner::AtLeast(least) => How::AtLeast(*least),
    })
}

fn part(cx: &mut Context, tree: &Part) -> Option<Phrase> {
    let how = determiner(cx, &tree.determiner)?;
    let pool = match &tree.of {
        Some(pool) => reference::reference(cx, pool, Sort::OBJECT).filter(|pool| pool.plural)?,
        None => cx.those_cards()?,
    };
    let plural = !matches!(&how, How::Some(count) if !is_plural(count));
    let yours = Filter::ControlledBy(Group::You);
    let whose = tree.you_control.map(|holds| if holds { yours } else { yours.negated() });
    let mut among = pool.group.clone();
    if let Some(quality) = &tree.with {
        among = narrowed(among, vec![super::having::with(cx, quality, &pool.member(Group::Candidate))?]);
    }
    if let Some(that) = &tree.that {
        let member = pool.member(Group::Candidate);
        among = narrowed(among, cx.read(that, |cx, that| super::filter::of_object(cx, that, &member))?);
    }
    // A card that was played is a new object (CR 400.7).
    if tree.unplayed {
        cx.done("exiled")?;
        among = Group::Cards(Zone::Exile, vec![Filter::Is(among)]);
    }
    if tree.from_your_graveyard {
        among = Group::Cards(Zone::Graveyard, vec![Filter::Is(among)]);
    }
    let (group, mention) = (narrowed(among, whose.into_iter().collect()), Mention { plural, ..pool.clone() });
    Some(Phrase { group, how, mention, pool: Some(pool), together: None })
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

/// The cards with these filters, whatever zone they are in.
fn everywhere(filters: Vec<Filter>) -> Group {
    let cards = [Zone::Command, Zone::Hand, Zone::Graveyard, Zone::Exile, Zone::Library]
        .map(|zone| Group::Cards(zone, filters.clone()));
    Group::Union([Group::Permanents(filters.clone()), Group::Spells(filters)].into_iter().chain(cards).collect())
}

fn determined(cx: &mut Context, how: &Determiner, another: bool, tree: &syntax::noun::Description) -> Option<Phrase> {
    let how = determiner(cx, how)?;
    let mut things = noun::description(cx, tree)?;
    if another {
        things = noun::others(cx, things, tree)?;
    }
    if let Some(ChoiceRestriction::OnePer { must, .. }) = &mut things.together {
        *must = how == How::Some(Count::ONE);
        require(*must || how == How::Some(Count::UpTo(Amount::ONE)))?;
        things.mention.plural = true;
        return Some(Phrase::described(things, How::Some(Count::AnyNumber)));
    }
    match &how {
        How::Bare | How::AtLeast(_) => things.mention.plural = true,
        How::Some(count) => things.mention.plural = is_plural(count),
        How::Each | How::Known => {}
    }
    Some(Phrase::described(things, how))
}

/// The object of a verb that leaves it where it is. Later words can refer to it.
pub fn acted_on(cx: &mut Context, object: Phrase, ending: &Ending) -> Option<Selection> {
    if object.is_whole() {
        let noted = cx.note(object.group.clone())?;
        cx.facts.push(Fact::Produces(Mention { plural: object.is_many(), ..object.mention.by(noted) }));
        return object.selection();
    }
    affected(cx, object, ending)
}

/// The object of a verb that moves or picks it. Later words can refer to those that it did affect.
pub fn affected(cx: &mut Context, object: Phrase, ending: &Ending) -> Option<Selection> {
    let plural = object.is_many() || ending.for_each.is_some();
    let handle = match &object.group {
        _ if object.how != How::Known => cx.result(),
        // "Exile that card from your graveyard. You may play it": by then it is no longer there.
        Group::Cards(_, filters) if matches!(filters[..], [Filter::Is(_)]) => object.mention.group.clone(),
        group => group.clone(),
    };
    cx.facts.push(Fact::Produces(Mention { plural, ..object.mention.by(handle) }));
    if let Some(pool) = object.pool.clone() {
        cx.facts.push(Fact::Took { pool, taken: cx.result() });
    }
    let mut selection = object.picked(ending.at_random)?;
    match &mut selection {
        Selection::Some(choice) => match &mut choice.count {
            Count::Exactly(count) => *count = amounts::for_each(cx, &ending.for_each, count.clone())?,
            _ => require(!ending.for_each.is_some())?,
        },
        Selection::All(_) => require(!ending.for_each.is_some() && !ending.at_random)?,
    }
    Some(selection)
}

//! The objects of verbs that move cards.

use crate::lower::prelude::*;
use crate::lower::{amount as amounts, filter, noun};
use crate::syntax::filter::Place;
use crate::syntax::movable::{HandCards, Movable, Moved, TopUntil};

pub fn movable(cx: &mut Context, movable: &Movable) -> Option<Phrase> {
    cx.read(&movable.0, |cx, moved| match moved {
        Moved::Zones(place) => {
            let place = filter::place(cx, place)?;
            let owner: Vec<Filter> = place.owner.map(Filter::OwnedBy).into_iter().collect();
            let zones = place.zones.into_iter().map(|zone| Group::Cards(zone, owner.clone()));
            Some(cards(How::Each, one_or(zones.collect(), Group::Union)))
        }
        Moved::ZonesAnd(place, permanents) => {
            let place = filter::place(cx, place)?;
            let owner = place.owner?;
            let zones = place.zones.into_iter().map(|zone| cards_of(zone, owner.clone()));
            Some(cards(How::Each, Group::Union(zones.chain([listed(cx, permanents)?]).collect())))
        }
        Moved::ThisCardAnd(objects) => {
            let before = cx.targets.len();
            let objects = phrase(cx, objects)?;
            // The target's zone is said of both.
            if let Some(Group::Cards(zone, _)) = cx.targets[before..].last().map(|it| &it.choice.from) {
                cx.facts.push(Fact::ThisIn(*zone));
            }
            Some(objects)
        }
        Moved::From(reference, place) => {
            let reference = phrase(cx, reference)?;
            taken_from(cx, reference, place)
        }
        Moved::Objects(objects) => phrase(cx, objects),
    })
}

fn cards(how: How, group: Group) -> Phrase {
    Phrase { how, ..Phrase::of(Mention { plural: true, ..Mention::one(group, Sort::CARD) }) }
}

/// A reference that has left the zone refers to nothing, so the zone only says where the ability works.
fn taken_from(cx: &mut Context, card: Phrase, place: &Place) -> Option<Phrase> {
    require(card.how == How::Known && card.mention.sort.meets(Sort::CARD))?;
    let [zone] = cx.aside(|cx| filter::place(cx, place))?.zones[..] else { return None };
    if card.group == Group::This && cx.known().all(|fact| !matches!(fact, Fact::ThisLeft)) {
        cx.facts.push(Fact::ThisIn(zone));
    } else if zone == Zone::Graveyard {
        // A replacement effect may have sent it elsewhere, and then it is not found.
        return Some(Phrase { group: Group::Cards(zone, vec![Filter::Is(card.group.clone())]), ..card });
    }
    Some(card)
}

pub fn hand_cards(cx: &mut Context, tree: &HandCards, who: &Group) -> Option<Phrase> {
    let hand = cards_of(Zone::Hand, who.clone());
    match tree {
        HandCards::Hand => Some(cards(How::Each, hand)),
        HandCards::Counted(count) => Some(cards(How::Some(Count::Exactly(amount(cx, count)?)), hand)),
        HandCards::Described(described) => Some(phrase(cx, described)?.in_zone(Zone::Hand, Some(who.clone()))),
    }
}

pub fn top_until(cx: &mut Context, tree: &TopUntil) -> Option<Selection> {
    let (owner, count) = (possessive(cx, &tree.owner)?, amount(cx, &tree.count)?);
    let wanted = cx.aside(|cx| noun::description(cx, &tree.wanted))?;
    let count = amounts::for_each(cx, &tree.for_each, count)?;
    let Group::Objects(filters) = wanted.group else { return None };

    let all = Mention { plural: true, ..Mention::one(cx.result(), Sort::CARD) };
    if let Some(ChoiceRestriction::TotalAtLeast(measure, least)) = wanted.together {
        require(filters == [Filter::Card] && count == Amount::ONE)?;
        cx.facts.push(Fact::Produces(all));
        let so_far = Group::TopUntil(Box::new(owner.clone()), vec![Filter::Is(Group::Candidate)]);
        let is_enough = such_that(Condition::Compare(Amount::of(measure, so_far), Comparison::AtLeast, least));
        return Some(Group::TopUntil(Box::new(owner), vec![is_enough]).into());
    }
    let found = wanted.mention.by(narrowed(cx.result(), filters.clone()));
    cx.facts.push(Fact::Took { pool: all.clone(), taken: found.group.clone() });
    // "Those cards" are all of them, unless the others are spoken of too.
    let is_meant = !found.plural || tree.others_follow;
    cx.facts.push(Fact::Produces(all));
    cx.facts.extend(is_meant.then_some(Fact::Produces(found)));
    if count == Amount::ONE {
        return Some(Group::TopUntil(Box::new(owner), filters).into());
    }

    // All but the last of them are passed over first.
    require(!matches!(owner, Group::Actor))?;
    let (variable, passed) = cx.used_variable()?;
    let down_to_next = Group::TopUntil(Box::new(owner), [&filters[..], &[other_than(passed)]].concat());
    let pass = remember(variable, Effect::Bind(narrowed(down_to_next.clone(), filters)));
    cx.beforehand(sequence([remember(variable, Effect::NOTHING), repeat(minus(count.clone(), Amount::ONE), pass)]))?;
    Some(narrowed(down_to_next, vec![such_that(at_least(count, 1))]).into())
}

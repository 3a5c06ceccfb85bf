//! The earlier objects that a description takes from.

use crate::lower::prelude::*;
use crate::syntax::pool::Pool;

/// `sort` is that of the things that are taken.
pub fn pool(cx: &mut Context, tree: &Pool, sort: Sort) -> Option<Mention> {
    let cards = |group| Mention::one(group, Sort::CARD);
    let pool = match tree {
        Pool::Among(tree) => {
            let whole = cx.aside(|cx| phrase(cx, tree)).filter(|whole| whole.mention.plural)?;
            whole.mention.by(whole.clone().listed()?)
        }
        Pool::It => cx.recall(|mention| mention.sort.meets(Sort::CARD)).filter(|hand| hand.plural)?,
        Pool::TopOfLibrary { yours } => cards(top(if *yours { Group::You } else { everyone() }, Amount::ONE)),
        Pool::TopOfYourGraveyard => cards(Group::TopOfGraveyard(Box::new(cards_of(Zone::Graveyard, Group::You)), 1)),
        Pool::ExiledWith(source) => {
            this(cx, source)?;
            cx.needs(Link::Exiled).map(|()| cards(Group::ExiledWithThis))?
        }
        Pool::Convoked(spell) => {
            Mention::one(Group::Convokers(Box::new(cx.aside(|cx| known(cx, spell))?)), Sort::PERMANENT)
        }
        Pool::UsedToCraft(crafted) => cx.aside(|cx| phrase(cx, crafted)).map(|_| cards(Group::ExiledWithThis))?,
        Pool::Animated => Mention { sort: Sort::PERMANENT, ..cx.done("changed")?.0 },
        Pool::PutIntoGraveyard { yours } => put_into_graveyard(cx, *yours, sort)?,
        Pool::PutIntoTheirGraveyard => {
            let (all, owner) = (put_into_graveyard(cx, false, sort)?, cx.they()?);
            all.by(narrowed(all.group.clone(), vec![Filter::OwnedBy(owner)]))
        }
        Pool::ExiledFrom(zone) => {
            let (all, owner) = (cx.done("exiled")?.0, cx.they()?);
            all.by(narrowed(all.group.clone(), vec![Filter::CameFrom(*zone), Filter::OwnedBy(owner)]))
        }
        Pool::Done(verb) => cx.done(verb)?.0,
        Pool::DoneBy { verb, yours: true } => {
            require(cx.known().all(|fact| !matches!(fact, Fact::SeveralActed)))?;
            cx.done(verb)?.0
        }
        Pool::DoneBy { verb, yours: false } => {
            let (all, player) = (cx.done(verb)?.0, cx.they()?);
            all.by(narrowed(all.group.clone(), vec![Filter::ControlledBy(player)]))
        }
        Pool::YouDid(verb) => {
            require(!cx.known().any(|fact| matches!(fact, Fact::SeveralActed)))?;
            cx.done_or_paid(verb)?
        }
        Pool::CameToHand { yours } => {
            let (all, arrived) = (cx.done("returned")?.0, crate::lower::result::came_to_hand(Group::Candidate));
            let owner = yours.then_some(Filter::OwnedBy(Group::You));
            all.by(narrowed(all.group.clone(), owner.into_iter().chain([such_that(arrived)]).collect()))
        }
        // CR 903.9b: a commander may have gone elsewhere.
        Pool::CameToLibrary => {
            let all = cx.done("put")?.0;
            let arrival = Trigger::Moves { what: Group::Candidate, from: None, to: Some(Zone::Library) };
            all.by(narrowed(all.group.clone(), vec![such_that(crate::lower::result::this_way(arrival))]))
        }
        Pool::TheyDid(verb) => {
            let (all, owner) = (cx.done(verb)?.0, cx.they()?);
            all.by(narrowed(all.group.clone(), vec![Filter::OwnedBy(owner)]))
        }
        Pool::ThisWay(verb) => cx
            .done_or_paid(verb)
            .or_else(|| require(*verb == "chosen").and_then(|()| cx.recall(|it| matches!(it.group, Group::Target(_)))))
            .or_else(|| cx.needs(Link::Paid(verb)).map(|()| Mention::one(Group::Paid, Sort::MOVABLE)))?,
    };
    Some(Mention { plural: true, ..pool })
}

fn put_into_graveyard(cx: &mut Context, yours: bool, sort: Sort) -> Option<Mention> {
    if let Some(Fact::EventBuried(cards)) = cx.known().find(|it| matches!(it, Fact::EventBuried(_) | Fact::Did { .. }))
    {
        return Some(Mention::one(cards.clone(), Sort::CARD));
    }
    let verb = cx.latest(|fact| match fact {
        Fact::Did { verb: verb @ ("destroyed" | "milled" | "buried" | "sacrificed" | "discarded"), .. } => Some(*verb),
        _ => None,
    })?;
    let gone = cx.done(verb)?.0;
    if sort == Sort::PERMANENT && !yours {
        return Some(gone.by(that_died(gone.group.clone())));
    }
    let filters = [Filter::Is(gone.group)].into_iter().chain(yours.then_some(Filter::OwnedBy(Group::You)));
    Some(Mention::one(Group::Cards(Zone::Graveyard, filters.collect()), Sort::CARD))
}

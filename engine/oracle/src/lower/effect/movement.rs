//! Verbs that move cards, or look through them.

use crate::lower::destination::agrees;
pub use crate::lower::destination::{destination, with_counters};
use crate::lower::movable::top_until;
pub use crate::lower::movable::{hand_cards, movable};
use crate::lower::phrase::{acted_on, affected};
use crate::lower::prelude::*;
use crate::lower::verb::leaving;
use crate::lower::{amount as amounts, change, search};
use crate::syntax::movement::{Arrival, Becomes, Exile, Move, Movement, PutSomewhere, Somewhere};
use crate::syntax::phrase::Ending;

pub fn verb(cx: &mut Context, verb: &Movement, who: &Group) -> Option<Effect> {
    let subject = || who.clone();
    cx.read(verb, |cx, verb| match verb {
        Move::Put(tree) => put_somewhere(cx, tree, who),
        Move::ReturnTo(to, what, arrival) => {
            let (to, object) = (destination(cx, to, who)?, movable(cx, what)?);
            moved(cx, who, object, to, arrival)
        }
        Move::Exile(what, how) => {
            cx.facts.push(Fact::Gives(Link::Exiled));
            let object = movable(cx, what)?;
            cx.read(how, |cx, how| exile(cx, how, object, who))
        }
        Move::ExileFromTop(cards) => {
            cx.facts.push(Fact::Gives(Link::Exiled));
            Some(Effect::Move { who: subject(), what: top_until(cx, cards)?, to: Destination::Exile })
        }
        Move::Sacrifice(object) => {
            // "It" is not a target that may be a player.
            let any_target = cx.recent().find(|(_, it)| it.sort == Sort::DAMAGEABLE).map(|(_, it)| it.group.clone());
            let permanents = cx.excluding(any_target, |cx| phrase(cx, &object.phrase))?;
            Some(Effect::Sacrifice { who: subject(), what: leaving(cx, permanents, &object.ending)? })
        }
        Move::Discard(cards, ending) => {
            let cards = hand_cards(cx, cards, &Group::Actor)?;
            Some(Effect::Discard { who: subject(), what: affected(cx, cards, ending)? })
        }
        Move::GiveUpChosen(is_discarded, what, chooser) => {
            require(matches!(who, Group::You | Group::Target(_) | Group::Event(_)))?;
            // The chooser must have been shown the hand.
            require(!is_discarded || cx.known().any(|fact| matches!(fact, Fact::Did { verb: "revealed", .. })))?;
            let mut own = phrase(cx, what)?.in_zone(Zone::Hand, Some(subject()));
            if !is_discarded {
                own.group = narrowed(own.group, vec![Filter::ControlledBy(subject())]);
            }
            let Selection::Some(choice) = own.selection()? else { return None };
            let chooser = match possessive(cx, chooser)? {
                Group::Opponents => cx.pick(Group::Opponents)?,
                Group::Players(_) => return None,
                one => one,
            };
            let (who, what) = (subject(), crate::lower::verb::chosen_beforehand(cx, &chooser, *choice)?.into());
            cx.facts.push(Fact::Produces(Mention::lost(Sort::OBJECT)));
            Some(if *is_discarded { Effect::Discard { who, what } } else { Effect::Sacrifice { who, what } })
        }
        Move::Mill(count) => amount(cx, count).map(|count| mill(cx, count, who)),
        Move::MillHalf(rounding) => {
            Some(mill(cx, amounts::rounded(*rounding, Amount::count(cards_of(Zone::Library, Group::Actor))), who))
        }
        Move::Reveal(cards, ending) => {
            let cards = movable(cx, cards).filter(|cards| cards.mention.sort.meets(Sort::CARD))?;
            Some(Effect::Reveal { who: subject(), what: affected(cx, cards, ending)? })
        }
        Move::RevealFromTop(cards) => Some(Effect::Reveal { who: subject(), what: top_until(cx, cards)? }),
        Move::LookAt(what, ending) => {
            let object = movable(cx, what).filter(|it| it.mention.sort == Sort::CARD || is_face_down(cx, &it.group))?;
            let Selection::All(at) = acted_on(cx, object, ending)? else { return None };
            Some(Effect::Look { who: subject(), at })
        }
        Move::Search(tree) => search::search(cx, tree, who),
        Move::ShuffleIn(what, arrival) => {
            let object = movable(cx, what)?;
            moved(cx, who, object, Destination::Library(LibraryPlace::Shuffled), arrival)
        }
        Move::ShufflePile => {
            let (pile, _) = cx.done("exiled").filter(|_| *who == Group::You)?;
            cx.facts.push(Fact::Produces(pile.by(cx.result())));
            Some(Effect::ShufflePile(pile.group))
        }
        Move::Shuffle(whose) => whose.is_none_or(|person| agrees(person, who)).then(|| Effect::Shuffle(subject())),
    })
}

/// Whether the group, or the target that it stands for, is described as face down.
fn is_face_down(cx: &Context, group: &Group) -> bool {
    let described = match group {
        Group::Target(index) => cx.targets.get(cx.scope.first_target + usize::from(*index)).map(|it| &it.choice.from),
        other => Some(other),
    };
    described.is_some_and(|group| filters_of(group).contains(&Filter::FaceDown))
}

fn mill(cx: &mut Context, amount: Amount, who: &Group) -> Effect {
    cx.facts.push(Fact::Produces(Mention { plural: amount != Amount::ONE, ..Mention::one(cx.result(), Sort::CARD) }));
    Effect::Mill { who: who.clone(), amount }
}

fn exile(cx: &mut Context, how: &Exile, object: Phrase, who: &Group) -> Option<Effect> {
    match how {
        Exile::UntilThisLeaves(name, ending) => {
            cx.aside(|cx| this(cx, name))?;
            exiled_for_now(cx, object, ending, who).map(Effect::ExileUntilThisLeaves)
        }
        Exile::UntilOpponentIsMonarch(ending) => {
            let event = does(Group::Opponents, KeywordAction::BecomeMonarch, None);
            Some(Effect::ExileUntil(exiled_for_now(cx, object, ending, who)?, Box::new(event)))
        }
        Exile::UntilLeaves(permanent, ending) => {
            let permanent = phrase(cx, permanent).filter(Phrase::is_one)?.group;
            let event = Trigger::Moves { what: permanent.clone(), from: Some(Zone::Battlefield), to: None };
            let exile = Effect::ExileUntil(exiled_for_now(cx, object, ending, who)?, Box::new(event));
            // CR 610.3b
            Some(only_if(is_in(Zone::Battlefield, permanent), exile))
        }
        Exile::Plain { face_down, counters, arrival } => {
            let to = if *face_down { Destination::ExileFaceDown } else { Destination::Exile };
            let Some(counters) = counters else { return moved(cx, who, object, to, arrival) };
            let counters = cx.about(object.mention.member(Group::Recipient), |cx| with_counters(cx, counters))?;
            let (variable, exiled) = cx.used_variable()?;
            let put = |(kind, amount)| Effect::PutCounters { kind, amount, on: exiled.clone().into() };
            let exile = remember(variable, moved(cx, who, object, to, arrival)?);
            Some(sequence([exile].into_iter().chain(counters.into_iter().map(put))))
        }
    }
}

/// What is exiled until some event. Any player but you chooses it beforehand.
fn exiled_for_now(cx: &mut Context, mut object: Phrase, ending: &Ending, who: &Group) -> Option<Selection> {
    object.mention.sort = object.mention.sort.or(Sort::CARD);
    match affected(cx, object, ending)? {
        what if *who == Group::You => Some(what),
        Selection::Some(choice) => crate::lower::verb::chosen_beforehand(cx, who, *choice).map(Selection::All),
        Selection::All(_) => None,
    }
}

pub fn put_somewhere(cx: &mut Context, tree: &PutSomewhere, who: &Group) -> Option<Effect> {
    let object = movable(cx, &tree.what)?;
    match &tree.to {
        Somewhere::OrBottom(place) => {
            let what: Selection = Some(object).filter(Phrase::is_one)?.group.into();
            let to = |place| Effect::Move { who: who.clone(), what: what.clone(), to: Destination::Library(place) };
            Some(Effect::OneOf { who: who.clone(), options: vec![to(*place), to(LibraryPlace::Bottom)] })
        }
        Somewhere::Either(first, second) => {
            require(object.is_one() && *who == Group::You)?;
            let places = [destination(cx, first, who)?, destination(cx, second, who)?];
            cx.facts.push(Fact::Produces(Mention::lost(Sort::OBJECT)));
            Some(Effect::OneOf { who: Group::You, options: places.map(|to| put(object.group.clone(), to)).to_vec() })
        }
        Somewhere::At(to, arrival) => {
            let to = destination(cx, to, who)?;
            let mut effect = moved(cx, who, object, to, arrival)?;
            if let Effect::Move { what: Selection::Some(choice), .. } = &mut effect {
                choice.at_random |= tree.at_random;
            }
            Some(effect)
        }
    }
}

/// What has been put somewhere is no longer "one of them".
fn not_yet_taken(cx: &mut Context, pool: &Mention) -> Vec<Filter> {
    let taken = cx.known().take_while(|fact| !matches!(fact, Fact::Alternative)).filter_map(|fact| match fact {
        Fact::Took { pool: from, taken: taken @ Group::Remembered(_) } if from.group == pool.group => {
            Some(taken.clone())
        }
        _ => None,
    });
    let taken: Vec<Group> = taken.collect();
    taken.iter().for_each(|group| cx.uses(group));
    taken.into_iter().rev().map(other_than).collect()
}

fn moved(cx: &mut Context, who: &Group, mut object: Phrase, mut to: Destination, arrival: &Arrival) -> Option<Effect> {
    if let (Some(pool), How::Some(_)) = (&object.pool, &object.how) {
        object.group = narrowed(object.group, not_yet_taken(cx, pool));
    }
    object.mention.sort = object.mention.sort.or(Sort::CARD);
    if let Destination::Battlefield(enters_with) = &mut to {
        object.mention.sort = Sort::MOVABLE;
        enter(cx, arrival, &object.mention, enters_with)?;
    } else if object.group == Group::This && cx.known().all(|fact| !matches!(fact, Fact::ThisIn(_))) {
        cx.facts.push(Fact::ThisLeft);
    }
    // "Return target permanent to its owner's hand. Then that player ..."
    if (to == Destination::Hand || matches!(&to, Destination::Battlefield(how) if how.under_owner))
        && object.is_one()
        && arrival.player_follows
        && !cx.recent().any(|(_, it)| it.sort.meets(Sort::PLAYER) && it.group != Group::You)
    {
        cx.mentions.push(Mention::player(owner_of(object.group.clone())));
    }
    // "Put them on top of their owners' libraries, then those players shuffle."
    if arrival.players_follow {
        let owners = cx.note(owner_of(object.clone().listed()?))?;
        cx.mentions.push(Mention { plural: true, ..Mention::player(owners) });
    }
    Some(Effect::Move { who: who.clone(), what: affected(cx, object, &arrival.ending)?, to })
}

/// Adds what the next sentences say of how a permanent enters.
fn enter(cx: &mut Context, arrival: &Arrival, permanent: &Mention, enters_with: &mut EntersWith) -> Option<()> {
    if let Some(tree) = &arrival.becomes {
        let changes = cx.read(tree, |cx, tree| becomes(cx, tree, permanent))?;
        match enters_with.face_down {
            Some(_) => enters_with.face_down = Some(face_down_as(changes)?),
            None => enters_with.changes = changes,
        }
    }
    if let Some(tree) = &arrival.this_way {
        cx.read(tree, |cx, tree| crate::lower::entering::this_way(cx, tree, enters_with))?;
    }
    if let Some((test, counters)) = &arrival.counters_if {
        let holds = cx.aside(|cx| condition(cx, test))?;
        let if_so = |count| Amount::If(Box::new(holds.clone()), Box::new(count), Box::new(Amount::Is(0)));
        let counters = with_counters(cx, counters)?;
        enters_with.counters.extend(counters.into_iter().map(|(kind, count)| (kind, if_so(count))));
    }
    Some(())
}

/// CR 708.2: what is listed for a face-down permanent is all that it has, and only while it is face down.
fn face_down_as(listed: Vec<Change>) -> Option<Arc<Face>> {
    let mut face = Face { name: FACE_DOWN.into(), ..Face::default() };
    for change in listed {
        match change {
            Change::SetTypes(types) | Change::AddTypes(types) => face.types.types = types,
            Change::SetSubtypes(subtypes) => face.types.subtypes.extend(subtypes),
            Change::SetPower(Amount::Is(power)) => face.power = Some(Stat::Is(power)),
            Change::SetToughness(Amount::Is(toughness)) => face.toughness = Some(Stat::Is(toughness)),
            Change::Gain(ability) => face.abilities.push(ability),
            _ => return None,
        }
    }
    (!face.types.types.is_empty()).then(|| Arc::new(face))
}

fn becomes(cx: &mut Context, tree: &Becomes, permanent: &Mention) -> Option<Vec<Change>> {
    let changes = cx.each(&tree.what, |cx, being| change::being(cx, being, permanent))?;
    require(!tree.loses_other_types || cx.known().any(|fact| matches!(fact, Fact::SetTypes)))?;
    Some(changes.concat())
}

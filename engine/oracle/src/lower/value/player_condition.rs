//! Conditions about a player: what they control, have, are or did.

use crate::lower::condition::{bound, not_if};
use crate::lower::noun::description;
use crate::lower::object_condition::cast_from;
use crate::lower::prelude::*;
use crate::lower::{history, time};
use crate::syntax::condition::HowMany;
use crate::syntax::phrase::NounPhrase;
use crate::syntax::player_condition::{
    self as tree, AboutPlayer, Controlled, Controls, Has, Holding, OfPlayer, Predicate, Stock,
};

pub fn about_player(cx: &mut Context, tree: &AboutPlayer) -> Option<Condition> {
    match tree {
        AboutPlayer::YouAre(role) => Some(has_role(&Group::You, *role)),
        AboutPlayer::YouAreAttacking(count, players) => {
            let attackers = narrowed(creatures_of(Group::You), vec![Filter::AttackingAnyOf(Group::Candidate)]);
            let attacked = narrowed(description(cx, players)?.group, vec![such_that(Condition::Exists(attackers))]);
            Some(bound(cx, count)?.on(Amount::count(attacked)))
        }
        AboutPlayer::NoOpponent(said) => Some(not(any_of(Group::Opponents, of_candidate(cx, said)?))),
        AboutPlayer::NoPlayer(said) => Some(not(any_of(everyone(), of_candidate(cx, said)?))),
        AboutPlayer::Both(subject, first, second) => {
            let who = known(cx, subject)?;
            Some(Condition::All(vec![of_player(cx, first, &who)?, of_player(cx, second, &who)?]))
        }
        AboutPlayer::Named(subject, said) => {
            let subject = phrase(cx, subject)?;
            let is_control = !said.is_denied && matches!(*said.predicate, Predicate::Controls(_));
            match subject.how {
                How::Known if subject.is_one() => of_player(cx, said, &subject.group),
                // "your opponents control eight or more lands" counts them together.
                How::Bare if is_control => of_player(cx, said, &subject.group),
                How::Each => Some(all_of(subject.group, of_candidate(cx, said)?)),
                How::Some(Count::Exactly(Amount::Is(1))) => Some(any_of(subject.group, of_candidate(cx, said)?)),
                _ => None,
            }
        }
    }
}

fn of_candidate(cx: &mut Context, said: &OfPlayer) -> Option<Condition> {
    cx.about(Mention::player(Group::Candidate), |cx| of_player(cx, said, &Group::Candidate))
}

fn any_of(players: Group, holds: Condition) -> Condition {
    Condition::Exists(narrowed(players, vec![such_that(holds)]))
}

fn all_of(players: Group, holds: Condition) -> Condition {
    not(any_of(players, not(holds)))
}

pub fn of_player(cx: &mut Context, tree: &OfPlayer, who: &Group) -> Option<Condition> {
    cx.read(&tree.predicate, |cx, said| predicate(cx, said, who)).map(|holds| not_if(tree.is_denied, holds))
}

fn predicate(cx: &mut Context, tree: &Predicate, who: &Group) -> Option<Condition> {
    match tree {
        Predicate::Controls(what) => cx.read(what, |cx, what| controls(cx, what, who)),
        Predicate::Has(what) => has(cx, what, who),
        Predicate::Is(role) => Some(has_role(who, *role)),
        Predicate::Controlled(object) => Some(is(known(cx, object)?, Filter::ControlledBy(who.clone()))),
        Predicate::OwnsAndControls(first, second) => {
            this(cx, first)?;
            owns_and_controls(cx, second, who)
        }
        Predicate::Owns(count, cards) => {
            let (bound, cards) = (bound(cx, count)?, cx.aside(|cx| description(cx, cards))?.group);
            require(is_listable(&cards))?;
            Some(bound.met_by(Amount::count(narrowed(cards, vec![Filter::OwnedBy(who.clone())]))))
        }
        // A card that has left exile in any other way can't be found either (CR 400.7).
        Predicate::Played(card) => {
            let card = known(cx, card).filter(|card| matches!(card, Group::Remembered(_)))?;
            Some(not(is_in(Zone::Exile, card)))
        }
        Predicate::Cast { spell, from, not_from_hand, when } => {
            let spell = known(cx, spell).filter(|_| *who == Group::You)?;
            // A card that has been cast is no longer the object that it was.
            let is_card = cx.mentions.last().is_some_and(|it| it.sort == Sort::CARD);
            if is_card && matches!(spell, Group::Remembered(_)) && from.is_none() && when.is_none() {
                return Some(happened(Trigger::Casts { who: Group::You, spell }));
            }
            let origin = if *not_from_hand {
                Some(crate::lower::filter::not_from_hand())
            } else {
                from.map(|it| cast_from(Some(it)))
            };
            let filters = origin.into_iter().chain([Filter::CastBy(Group::You)]).collect();
            Some(both(cx.optional(when, time::period)?, Condition::Is(spell, filters)))
        }
        Predicate::VotedAsYou(is_same) => Some(is(who.clone(), Filter::VotedAsYou(*is_same))),
        Predicate::HadInHand(count) => Some(bound(cx, count)?.on(Amount::of(Value::HandAsTurnBegan, who.clone()))),
        Predicate::Protects(battle) => Some(is(known(cx, battle)?, Filter::ProtectedBy(who.clone()))),
        Predicate::Completed(dungeon) => Some(at_least(Amount::of(Value::Tally(*dungeon), who.clone()), 1)),
        Predicate::StartingDeck(size) => Some(bound(cx, size)?.on(Amount::of(Value::StartingDeck, who.clone()))),
        Predicate::Did(deed) => history::player_did(cx, deed, who),
    }
}

fn has_role(who: &Group, role: tree::Role) -> Condition {
    let holder = match role {
        tree::Role::Monarch => Group::Monarch,
        tree::Role::Poisoned => {
            let poison = Value::Counters(Some(CounterKind::Poison));
            Group::Players(vec![Filter::HasValue(poison, Comparison::AtLeast, Amount::ONE)])
        }
        tree::Role::You => Group::You,
        tree::Role::Opponent => Group::Opponents,
        tree::Role::DefendingPlayer => Group::DefendingPlayer,
    };
    is(who.clone(), Filter::Is(holder))
}

/// This permanent and another, which "them" then means (CR 701.42).
fn owns_and_controls(cx: &mut Context, other: &NounPhrase, who: &Group) -> Option<Condition> {
    let theirs = vec![Filter::OwnedBy(who.clone()), Filter::ControlledBy(who.clone())];
    let other = narrowed(matched(cx, other)?, theirs.clone());
    let pair = Mention::one(Group::Union(vec![Group::This, other.clone()]), Sort::PERMANENT);
    cx.mentions.push(Mention { plural: true, ..pair });
    Some(Condition::All(vec![is_in(Zone::Battlefield, narrowed(Group::This, theirs)), Condition::Exists(other)]))
}

/// Compares what a player has with what another has, or each or any of several.
fn than(
    cx: &mut Context,
    who: &Group,
    comparison: Comparison,
    other: &NounPhrase,
    of: impl Fn(&Group) -> Option<Amount>,
) -> Option<Condition> {
    let other = cx.aside(|cx| phrase(cx, other))?;
    if other.is_one() {
        return Some(Condition::Compare(of(who)?, comparison, of(&other.group)?));
    }
    // "A player has more life than each other player": nobody has more, and nobody else as much.
    let is_each_other = other.how == How::Each && other.group == narrowed(everyone(), vec![other_than(Group::You)]);
    if *who == Group::Candidate && comparison == Comparison::Greater && is_each_other {
        let leads = is_unbeaten(of(who)?);
        let leaders = Amount::count(Group::Players(vec![such_that(leads.clone())]));
        return Some(Condition::All(vec![leads, Condition::Compare(leaders, Comparison::Equal, Amount::ONE)]));
    }
    require(*who != Group::Candidate)?;
    let holds = Condition::Compare(of(who)?, comparison, of(&Group::Candidate)?);
    Some(if other.how == How::Each { all_of(other.group, holds) } else { any_of(other.matched()?, holds) })
}

/// That no player has more of this than the candidate.
pub fn is_unbeaten(own: Amount) -> Condition {
    Condition::Compare(own.clone(), Comparison::AtLeast, Amount::Most(Box::new(everyone()), Box::new(own)))
}

fn controlled_by(things: Group, who: &Group) -> Option<Group> {
    require(matches!(things, Group::Permanents(_)))?;
    Some(narrowed(things, vec![Filter::ControlledBy(who.clone())]))
}

fn controls(cx: &mut Context, tree: &Controls, who: &Group) -> Option<Condition> {
    let count = |things: &Group, who: &Group| controlled_by(things.clone(), who).map(Amount::count);
    let each = |cx: &mut Context, node: &Node<Controlled>| cx.read(node, |cx, tree| controlled(cx, tree, who));
    match tree {
        Controls::Than(comparison, things, other) => {
            let things = description(cx, things)?.group;
            than(cx, who, *comparison, other, |who| count(&things, who))
        }
        Controls::Unbeaten(comparison, things) if *who == Group::Candidate => {
            require(*comparison == Comparison::Greater)?;
            let own = count(&description(cx, things)?.group, who)?;
            let most = Amount::Most(Box::new(everyone()), Box::new(own.clone()));
            Some(Condition::Compare(own, Comparison::AtLeast, most))
        }
        Controls::Lead(lead, things, other) => {
            let things = description(cx, things)?.group;
            Some(at_least(minus(count(&things, who)?, count(&things, &cx.aside(|cx| known(cx, other))?)?), *lead))
        }
        Controls::Unbeaten(comparison, things) => {
            let things = description(cx, things)?.group;
            let beats = Condition::Compare(count(&things, &Group::Candidate)?, *comparison, count(&things, who)?);
            Some(not(any_of(everyone(), beats)))
        }
        Controls::Greatest(things, measure) => {
            let things = description(cx, things)?.group;
            let greatest = Amount::Greatest(*measure, Box::new(things.clone()));
            let best = narrowed(things, vec![Filter::HasValue(*measure, Comparison::Equal, greatest)]);
            controlled_by(best, who).map(Condition::Exists)
        }
        Controls::ExactlyOne(things) => {
            let things = description(cx, things)?;
            let only = controlled_by(things.group, who)?;
            cx.mentions.push(things.mention.by(only.clone()));
            Some(Condition::Compare(Amount::count(only), Comparison::Equal, Amount::ONE))
        }
        Controls::Total(things) => {
            let things = description(cx, things)?;
            let Some(ChoiceRestriction::TotalAtLeast(measure, least)) = things.together else { return None };
            Some(Condition::Compare(Amount::of(measure, controlled_by(things.group, who)?), Comparison::AtLeast, least))
        }
        Controls::AnyOf(options) => cx.each(options, each).map(Condition::Any),
        Controls::AllOf(parts) => Some(one_or(cx.each(parts, each)?, Condition::All)),
    }
}

fn controlled(cx: &mut Context, tree: &Controlled, who: &Group) -> Option<Condition> {
    match tree {
        Controlled::Another(other) => controlled_by(cx.aside(|cx| matched(cx, other))?, who).map(Condition::Exists),
        Controlled::Neither => Some(not(is(cx.them(Sort::PERMANENT)?.group, Filter::ControlledBy(who.clone())))),
        Controlled::SoMany(count, things) => so_many(cx, count, things, who),
        Controlled::EachNamed(noun, names) => {
            let noun = crate::lower::term::type_noun(*noun);
            let named = |name: &Word| Group::Permanents(vec![noun.clone(), Filter::Named(*name)]);
            let each = names.iter().map(|name| controlled_by(named(name), who).map(Condition::Exists));
            each.collect::<Option<_>>().map(Condition::All)
        }
        Controlled::Named(object) => {
            let (object, control) = (phrase(cx, object)?, Filter::ControlledBy(who.clone()));
            if object.how == How::Each {
                return Some(not(Condition::Exists(narrowed(object.listed()?, vec![control.negated()]))));
            }
            if object.how == How::Known {
                return Some(is(object.group, control));
            }
            Some(Condition::Exists(narrowed(object.matched()?, vec![control])))
        }
    }
}

fn so_many(cx: &mut Context, count: &HowMany, things: &syntax::noun::Description, who: &Group) -> Option<Condition> {
    let bound = bound(cx, count)?;
    let things = cx.aside(|cx| description(cx, things))?;
    let group = controlled_by(things.group, who)?;
    match things.together {
        None => Some(bound.met_by(Amount::count(group))),
        // There are five colours, and five basic land types.
        Some(ChoiceRestriction::OnePer {
            each: each @ (Characteristic::Color | Characteristic::BasicLandType),
            ..
        }) => {
            require(bound.0 == Comparison::AtLeast && bound.1 == Amount::ONE)?;
            Some(at_least(Amount::Distinct(each, Box::new(group)), 5))
        }
        Some(ChoiceRestriction::Differ(what)) => Some(bound.on(Amount::Distinct(what, Box::new(group)))),
        Some(ChoiceRestriction::Share(what)) if bound.0 == Comparison::AtLeast => {
            Some(bound.on(Amount::Commonest(what, Box::new(group))))
        }
        Some(_) => None,
    }
}

pub fn has(cx: &mut Context, tree: &Has, who: &Group) -> Option<Condition> {
    cx.read(tree, |cx, tree| holding(cx, tree, who))
}

fn holding(cx: &mut Context, tree: &Holding, who: &Group) -> Option<Condition> {
    Some(match tree {
        Holding::Initiative => is(who.clone(), Filter::Is(Group::Initiative)),
        Holding::EnduringStory => is(who.clone(), designated(ENDURING_STORY)),
        Holding::MaxSpeed => at_least(crate::lower::amount::tally("speed", who.clone()), 4),
        Holding::SoMuchOr(first, second, what) => {
            Condition::Any(vec![bound(cx, first)?.on(stock(*what, who)), bound(cx, second)?.on(stock(*what, who))])
        }
        Holding::MostLife => {
            let most = Amount::Greatest(Value::Life, Box::new(everyone()));
            Condition::Compare(stock(Stock::Life, who), Comparison::AtLeast, most)
        }
        Holding::CitysBlessing => is(who.clone(), designated("city's blessing")),
        Holding::LeadInCards(lead, other) => {
            at_least(minus(stock(Stock::CardsInHand, who), stock(Stock::CardsInHand, &known(cx, other)?)), *lead)
        }
        Holding::FewerBy(lead, cards, other) => {
            let Group::Cards(zone, mut kind) = description(cx, cards)?.group else { return None };
            require(kind.pop() == Some(Filter::OwnedBy(who.clone())))?;
            let of = |owner| Amount::count(narrowed(Group::Cards(zone, kind.clone()), vec![Filter::OwnedBy(owner)]));
            at_least(minus(of(known(cx, other)?), of(who.clone())), *lead)
        }
        Holding::LessThanHalfStartingLife => {
            Condition::Compare(times(Amount::Is(2), stock(Stock::Life, who)), Comparison::Less, Amount::StartingLife)
        }
        Holding::AboveStartingLife((comparison, more)) => {
            let total = Amount::Sum(vec![Amount::StartingLife, amount(cx, more)?]);
            Condition::Compare(stock(Stock::Life, who), *comparison, total)
        }
        Holding::Than(comparison, what, other) => than(cx, who, *comparison, other, |who| Some(stock(*what, who)))?,
        Holding::SoMuch(count, what) => bound(cx, count)?.met_by(stock(*what, who)),
        Holding::Opponents(count) => {
            require(*who == Group::You)?;
            bound(cx, count)?.met_by(Amount::count(Group::Opponents))
        }
        Holding::Counters(count, kind) => bound(cx, count)?.on(Amount::of(Value::Counters(Some(*kind)), who.clone())),
        Holding::InHand(count, cards) => {
            let Group::Objects(filters) = description(cx, cards)?.group else { return None };
            let held = narrowed(cards_of(Zone::Hand, who.clone()), filters.into_iter().skip(1).collect());
            bound(cx, count)?.met_by(Amount::count(held))
        }
        Holding::Cards(count, cards) => {
            let (bound, cards) = (bound(cx, count)?, description(cx, cards)?.group);
            require(matches!(cards, Group::Cards(..)))?;
            bound.met_by(Amount::count(cards))
        }
    })
}

fn stock(what: Stock, who: &Group) -> Amount {
    match what {
        Stock::Life => Amount::of(Value::Life, who.clone()),
        Stock::CardsInHand => Amount::count(cards_of(Zone::Hand, who.clone())),
    }
}

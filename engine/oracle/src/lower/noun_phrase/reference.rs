//! References and possessives. Those that need binding are handed to `bind`.

use super::noun;
use crate::lower::prelude::*;
use crate::syntax::reference::{self as tree, Holder, ObjectPossessive, Owner, Pointer, Possessive, Possessor};

/// A reference to something of these sorts.
pub fn reference(cx: &mut Context, tree: &tree::Reference, want: Sort) -> Option<Mention> {
    cx.read(tree, |cx, tree| pointer(cx, tree, want)).filter(|mention| mention.sort.meets(want))
}

pub fn this(cx: &mut Context, tree: &tree::This) -> Option<()> {
    let mention = cx.read(tree, |cx, tree| reference(cx, tree, Sort::OBJECT).filter(|it| it.group == Group::This))?;
    cx.mentions.push(mention);
    Some(())
}

fn pointer(cx: &mut Context, tree: &Pointer, want: Sort) -> Option<Mention> {
    cx.facts.extend(tree.names_this().then_some(Fact::NamedThis));
    match tree {
        Pointer::You => Some(Mention::player(Group::You)),
        Pointer::It => cx.it_but(want, cx.scope.excluded.clone()),
        Pointer::Person => cx.person(),
        Pointer::They => cx.them(want),
        Pointer::Both => cx.attempt(|cx| cx.them(want)).or_else(|| cx.both()),
        Pointer::Host(kind) => {
            let host = Group::HostOf(Box::new(cx.it(Sort::PERMANENT)?.group));
            let nouns = kind.noun.map(super::term::type_noun).into_iter().collect();
            Some(Mention { nouns, ..Mention::one(host, Sort::PERMANENT) })
        }
        Pointer::This => Some(cx.this()),
        Pointer::ThisSpell => Some(Mention { sort: Sort::SPELL.or(cx.this().sort), ..cx.this() }),
        Pointer::ThisSupplementary => (!cx.scope.granted).then(|| cx.this()),
        Pointer::Name => cx.named(),
        Pointer::That(words) => cx.that(words),
        Pointer::BlockingCreature => cx.blocker(),
        Pointer::FirstCreature => cx.first_creature(),
        Pointer::Foremost(tree) => {
            let tied = foremost(cx, tree)?;
            Some(tied.by(cx.pick(tied.group.clone())?))
        }
        Pointer::The(kind) => cx.the(kind),
        Pointer::Earlier(verb, kind) => cx.earlier(verb, kind),
        Pointer::Attached(kind) => {
            let sort = if kind.sort == Sort::OBJECT { Sort::PERMANENT } else { kind.sort };
            let nouns = kind.noun.map(super::term::type_noun).into_iter().collect();
            Some(Mention { nouns, ..Mention::one(Group::Attached, sort) })
        }
        Pointer::Player(role) => Some(Mention::player(match *role {
            tree::Role::Monarch => Group::Monarch,
            tree::Role::Active => Group::ActivePlayer,
            tree::Role::Defending if cx.scope.tests_defender => Group::Candidate,
            tree::Role::Defending => Group::DefendingPlayer,
            tree::Role::Neighbor { left } => Group::Neighbor { left },
            tree::Role::NearestOpponent { left } => Group::Nearest { to: Box::new(Group::You), left, opponent: true },
        })),
        Pointer::ChosenPlayer => cx.chosen_player(),
        Pointer::Voter => cx.recall(|mention| mention.group == Group::Member && mention.sort == Sort::PLAYER),
        Pointer::Copy { plural } => match cx.done("copied")?.0 {
            spell if spell.sort == Sort::OBJECT => Some(Mention { sort: Sort::SPELL, plural: *plural, ..spell }),
            card => Some(card),
        },
        Pointer::Rest { plural } => cx.rest(*plural),
        Pointer::OtherCreature => cx.other_creature(),
        Pointer::LastSpell => Some(Mention::one(Group::Newest(Box::new(Group::SpellsCast)), Sort::SPELL)),
        Pointer::CreatureThatDied => cx.recall(|mention| mention.group == event_object()),
        Pointer::CreatureOf { you } => cx.target_controlled_by(if *you { Group::You } else { Group::Opponents }),
        Pointer::HighBidder => Some(cx.done("bid")?.0),
        Pointer::OtherCreatures => cx.recall(|it| it.group == event_object() && it.plural),
        Pointer::NotYours => cx.target_described(Filter::ControlledBy(Group::You).negated()),
        Pointer::PutByThis => {
            let put = narrowed(Group::creatures(), vec![Filter::PutBy(Group::This)]);
            Some(Mention { nouns: vec![Filter::Type(CardType::Creature)], ..Mention::one(put, Sort::PERMANENT) })
        }
        Pointer::AmassedArmy => {
            let army = cx.latest(|fact| if let Fact::Amassed(army) = fact { Some(army.clone()) } else { None })?;
            Some(Mention::one(army, Sort::PERMANENT))
        }
        Pointer::FromPool { last, thing } => {
            let thing = noun::description(cx, thing)?;
            let group = match (&thing.pool, &thing.group) {
                _ if *last => Group::Newest(Box::new(thing.group.clone())),
                // CR 700.7: "the creature tapped this way" is that permanent, whatever it has become.
                (Some(pool), Group::Among(_, filters))
                    if let [noun @ Filter::Type(_)] = &filters[..]
                        && thing.mention.sort.meets(Sort::PERMANENT)
                        && (pool.group == Group::Paid || pool.nouns.contains(noun)) =>
                {
                    pool.group.clone()
                }
                (_, group) => group.clone(),
            };
            Some(thing.mention.by(group))
        }
        Pointer::Materials(crafted) => {
            cx.optional(crafted, this)?;
            Some(Mention { plural: true, ..Mention::one(Group::ExiledWithThis, Sort::CARD) })
        }
        Pointer::Attacked(attacker) => {
            let attacker = match attacker {
                Some(tree) => reference(cx, tree, Sort::PERMANENT)?,
                None => cx.attacker()?,
            };
            Some(Mention::one(Group::AttackedBy(Box::new(attacker.group)), Sort::DAMAGEABLE))
        }
    }
}

/// All that are tied for it.
fn foremost(cx: &mut Context, tree: &tree::Foremost) -> Option<Mention> {
    let leads = match tree {
        tree::Foremost::Life { most } => {
            let extreme = if *most { Amount::Greatest } else { Amount::Least };
            Filter::HasValue(Value::Life, Comparison::Equal, extreme(Value::Life, Box::new(everyone())))
        }
        tree::Foremost::CardsInHand => such_that(crate::lower::player_condition::is_unbeaten(Amount::count(cards_of(
            Zone::Hand,
            Group::Candidate,
        )))),
        tree::Foremost::Controls(things) => {
            let theirs = narrowed(noun::description(cx, things)?.group, vec![Filter::ControlledBy(Group::Candidate)]);
            such_that(crate::lower::player_condition::is_unbeaten(Amount::count(theirs)))
        }
        tree::Foremost::Permanent(things) => {
            let things = noun::description(cx, things)?;
            let is_extreme = matches!(
                filters_of(&things.group).last(),
                Some(Filter::HasValue(_, _, Amount::Greatest(..) | Amount::Least(..)))
            );
            return is_extreme.then(|| things.mention.by(things.group));
        }
    };
    Some(Mention::player(Group::Players(vec![leads])))
}

pub fn holder(cx: &mut Context, tree: &Holder) -> Option<Group> {
    let (is_owner, object) = match tree {
        Holder::PlayerOrController => {
            let either = cx.recall(|mention| mention.sort == Sort::DAMAGEABLE).filter(|mention| !mention.plural)?;
            return Some(controller(either.group));
        }
        Holder::Of { is_owner, object } => {
            (is_owner, phrase(cx, object).filter(|it| it.is_one() || it.group == event_object())?.group)
        }
        Holder::Its { is_owner, object } => (is_owner, object_possessive(cx, object)?),
    };
    Some(if *is_owner { Group::OwnerOf(Box::new(object)) } else { Group::ControllerOf(Box::new(object)) })
}

pub fn object_possessive(cx: &mut Context, tree: &ObjectPossessive) -> Option<Group> {
    cx.read(tree, |cx, tree| match tree {
        Possessor::Its => Some(cx.it(Sort::OBJECT)?.group),
        Possessor::Person => {
            let is_planeswalker = |it: &Mention| it.types().contains(CardType::Planeswalker) && !it.plural;
            Some(cx.person().or_else(|| cx.recall(is_planeswalker))?.group)
        }
        Possessor::Object(object) => Some(phrase(cx, object).filter(Phrase::is_one)?.group),
    })
}

pub fn possessive(cx: &mut Context, tree: &Possessive) -> Option<Group> {
    cx.read(tree, |cx, tree| match tree {
        Owner::Your => Some(Group::You),
        Owner::YourOpponents => Some(Group::Opponents),
        Owner::Their => cx.they(),
        Owner::Player(player) => Some(phrase(cx, player).filter(Phrase::is_one)?.group),
        Owner::Players(players) if players.is_each() => listed(cx, players),
        Owner::Players(players) => matched(cx, players),
    })
}

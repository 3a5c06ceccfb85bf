//! Where a card is put, and how it enters the battlefield.

use crate::lower::action;
use crate::lower::prelude::*;
use crate::lower::verb::multiplied;
use crate::syntax::destination::{self as tree, Defender, Entry, Person, WithCounters};

pub fn destination(cx: &mut Context, to: &tree::Destination, who: &Group) -> Option<Destination> {
    Some(match to {
        tree::Destination::Battlefield(entries) => {
            let mut enters_with = EntersWith::default();
            cx.each(entries, |cx, it| entry(cx, it, &mut enters_with, who))?;
            Destination::Battlefield(Box::new(enters_with))
        }
        tree::Destination::Command => Destination::Command,
        tree::Destination::Hand => Destination::Hand,
        tree::Destination::Graveyard => Destination::Graveyard,
        tree::Destination::Library(place) => Destination::Library(*place),
    })
}

fn entry(cx: &mut Context, entry: &Entry, enters_with: &mut EntersWith, who: &Group) -> Option<()> {
    match entry {
        Entry::Tapped => enters_with.tapped = true,
        Entry::Attacking => enters_with.attacking = true,
        Entry::Blocking(attacker) => enters_with.blocking = Some(matched(cx, attacker)?),
        Entry::TappedAndAttacking(whom) => {
            (enters_with.tapped, enters_with.attacking) = (true, true);
            enters_with.attacks = cx.optional(whom, defender)?;
        }
        Entry::FaceDown => enters_with.face_down = Some(action::face_down(cx, false)?),
        Entry::FaceUp => enters_with.face_down = None,
        Entry::Flipped => enters_with.flipped = true,
        Entry::Transformed => enters_with.transformed = true,
        Entry::Under(None) => enters_with.under_owner = true,
        Entry::Under(Some(person)) if agrees(*person, who) => {}
        Entry::Under(Some(Person::Your)) => enters_with.under = Some(Group::You),
        Entry::Under(Some(Person::Their)) => enters_with.under = Some(cx.they()?),
        Entry::UnderPlayer(whose) => {
            enters_with.under = Some(match cx.aside(|cx| possessive(cx, whose))? {
                Group::Opponents if *who == Group::You => cx.pick(Group::Opponents)?,
                Group::Opponents | Group::OpponentsOf(_) | Group::Players(_) | Group::Among(..) => return None,
                player => player,
            });
        }
        Entry::With(counters) => enters_with.counters.extend(with_counters(cx, counters)?),
        Entry::WithFewer(fewer, kind) => {
            let had = Amount::of(Value::Counters(Some(*kind)), cx.it(Sort::PERMANENT)?.group);
            enters_with.counters.push((*kind, minus(had, Amount::Is(*fewer))));
        }
        Entry::AttachedTo(host) => {
            let host = cx.aside(|cx| phrase(cx, host))?;
            // With "attached to creatures you control", one of them is chosen for each.
            let is_choice = (host.how == How::Some(Count::ONE) || host.how == How::Bare)
                && matches!(host.group, Group::Permanents(_));
            require(host.is_one() || is_choice)?;
            enters_with.attached_to = Some(host.group);
        }
    }
    Some(())
}

/// Whether "your" or "their" can stand for this subject.
pub fn agrees(person: Person, who: &Group) -> bool {
    (person == Person::Your) == (*who == Group::You)
}

pub fn defender(cx: &mut Context, defender: &Defender) -> Option<Group> {
    let player = cx.aside(|cx| cx.opposite(&Group::ActivePlayer, |cx| known(cx, &defender.player)))?;
    let theirs = Group::Permanents(vec![Filter::Type(CardType::Planeswalker), Filter::ControlledBy(player.clone())]);
    Some(if defender.or_planeswalker { Group::Union(vec![player, theirs]) } else { player })
}

pub fn with_counters(cx: &mut Context, tree: &WithCounters) -> Option<Vec<(CounterKind, Amount)>> {
    let counters = cx.each(&tree.counters, |cx, (count, kind)| Some((*kind, amount(cx, count)?)))?;
    let factor = multiplied(cx, &tree.multiplier, Amount::ONE)?;
    Some(counters.into_iter().map(|(kind, count)| (kind, times(count, factor.clone()))).collect())
}

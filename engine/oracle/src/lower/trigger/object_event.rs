//! The events whose subject is an object: it enters, attacks, deals damage or becomes tapped.

use crate::lower::event::{Happening, matched_aside, object_of, only_when, party};
use crate::lower::prelude::*;
use crate::lower::{filter, keyword_action};
use crate::syntax::object_event::{Becomes, Location, Moves, ObjectVerb, ObjectVerbs, Origin, Verbs, ZoneChange};
use crate::syntax::phrase::NounPhrase;

const BATTLEFIELD: Option<Zone> = Some(Zone::Battlefield);

pub fn object_verbs(cx: &mut Context, verbs: &ObjectVerbs, subject: &Phrase) -> Option<Vec<Happening>> {
    cx.read(verbs, |cx, verbs| {
        let what = party(subject)?;
        match verbs {
            Verbs::BlocksOrBecomesBlockedBy(other) => {
                let mut events = blocks_or_becomes_blocked(cx, what, other)?;
                if let Some(blocks) = cx.scope.subject_blocks {
                    events.retain(|event| (event.role == Role::Object) == blocks);
                }
                Some(events)
            }
            Verbs::AnyOf(verbs) => {
                let mut events =
                    cx.each(verbs, |cx, verb| cx.read(verb, |cx, verb| object_verb(cx, verb, what.clone())))?;
                if let How::AtLeast(least) = subject.how {
                    require(events.iter().all(|event| event.at_least.is_none()))?;
                    events.iter_mut().for_each(|event| event.at_least = Some(least));
                }
                Some(events)
            }
        }
    })
}

fn object_verb(cx: &mut Context, verb: &ObjectVerb, what: Group) -> Option<Happening> {
    match verb {
        ObjectVerb::LeavesWithoutDying => {
            let leaves = |to| Trigger::Moves { what: what.clone(), from: BATTLEFIELD, to: Some(to) };
            Some(Trigger::Any([Zone::Hand, Zone::Library, Zone::Exile, Zone::Command].map(leaves).to_vec()).into())
        }
        ObjectVerb::Moves(said) => moves(cx, said, what).map(Happening::from),
        ObjectVerb::ComesUnderControl(whose) => {
            Some(comes_under_control(what, cx.aside(|cx| possessive(cx, whose))?).into())
        }
        ObjectVerb::AttacksAlone => Some(Trigger::AttacksAlone(what).into()),
        ObjectVerb::Attacks { whom, unblocked } => attacks(cx, what, whom, *unblocked),
        ObjectVerb::Blocks(attacker) => {
            blocking(cx, attacker, [Role::Object, Role::Other], |attacker| Trigger::Blocks { blocker: what, attacker })
        }
        ObjectVerb::BecomesBlocked { by } => {
            blocking(cx, by, [Role::Other, Role::Object], |blocker| Trigger::Blocks { blocker, attacker: what })
        }
        ObjectVerb::IsDealtDamage { combat, by } => is_dealt_damage(cx, what, *combat, by),
        ObjectVerb::DealsSoMuchDamage { comparison, bound, combat, to } => {
            let is_so_much = Condition::Compare(Amount::Event, *comparison, amount(cx, bound)?);
            let (object, to) = object_of(cx, to)?;
            let event = only_when(Trigger::Damages { source: what, to, combat: *combat }, is_so_much);
            Some(Happening::from(event).with(&object, Role::Other))
        }
        ObjectVerb::DealsInAll((comparison, bound), combat) => {
            let mut event = deals_damage(cx, what, *combat, &None)?;
            event.total = Some((*comparison, amount(cx, bound)?));
            Some(event)
        }
        ObjectVerb::IsDealtSoMuch(damage) => is_dealt_so_much(cx, what, damage),
        ObjectVerb::IsDealtExcessDamage(kind) => {
            let kinds = [true, false].into_iter().filter(|combat| kind.is_none_or(|kind| kind == *combat));
            let excess = |combat| does(everyone(), KeywordAction::TakeExcessDamage { combat }, Some(what.clone()));
            Some(one_or(kinds.map(excess).collect(), Trigger::Any).into())
        }
        ObjectVerb::DealsDamage { combat, to } => deals_damage(cx, what, *combat, to),
        ObjectVerb::Becomes(verb) => becomes(cx, verb, what),
        ObjectVerb::Action(action) => keyword_action::of_object(cx, action, what),
    }
}

/// "all creatures you control attack"
pub fn all_attack(verbs: &Verbs, attackers: &Group) -> Option<Trigger> {
    let Verbs::AnyOf(verbs) = verbs else { return None };
    require(matches!(&verbs[..], [only] if matches!(**only, ObjectVerb::Attacks { whom: None, unblocked: false })))?;
    let idle = narrowed(attackers.clone(), vec![Filter::Attacking.negated()]);
    let attack = together(1, None, Trigger::Attacks { attacker: attackers.clone(), whom: None });
    Some(only_when(attack, not(Condition::Exists(idle))))
}

pub fn comes_under_control(what: Group, who: Group) -> Trigger {
    let enters = Trigger::enters(narrowed(what.clone(), vec![Filter::ControlledBy(who.clone())]));
    Trigger::Any(vec![enters, does(who, KeywordAction::GainControl, Some(what))])
}

/// What the words of a zone change say of the object that moves.
#[derive(Default)]
struct Moved {
    filters: Vec<Filter>,
    /// Whose zone was named first.
    owner: Option<Group>,
}

impl Moved {
    /// The zones that it moves from and to. `None` is anywhere.
    fn zones(&mut self, cx: &mut Context, change: &ZoneChange, what: &Group) -> Option<(Option<Zone>, Option<Zone>)> {
        Some(match change {
            ZoneChange::Enters { from } => {
                let from = cx.optional(from, |cx, from| self.zone(cx, from))?;
                self.filters.extend(from.flatten().map(Filter::CameFrom));
                (None, BATTLEFIELD)
            }
            ZoneChange::ExiledFromBattlefield => (BATTLEFIELD, Some(Zone::Exile)),
            ZoneChange::Dies => (BATTLEFIELD, Some(Zone::Graveyard)),
            ZoneChange::ReturnedTo(to) => (BATTLEFIELD, self.zone(cx, to)?),
            ZoneChange::Leaves(from) => (Some(self.zone(cx, from)??), None),
            ZoneChange::PutInto(to, from) => {
                let to = self.zone(cx, to)?;
                let from = match from {
                    Some(from) => self.origin(cx, from)?,
                    None => implied_origin(what, to)?,
                };
                (from, to)
            }
        })
    }

    fn zone(&mut self, cx: &mut Context, location: &Location) -> Option<Option<Zone>> {
        match location {
            Location::Battlefield => Some(BATTLEFIELD),
            Location::Anywhere => Some(None),
            Location::Zone(place) => {
                let place = cx.aside(|cx| filter::place(cx, place))?;
                self.owner = self.owner.take().or(place.owner);
                Some(place.zones.first().copied())
            }
        }
    }

    fn origin(&mut self, cx: &mut Context, origin: &Origin) -> Option<Option<Zone>> {
        match origin {
            Origin::AnywhereButBattlefield => self.filters.push(Filter::CameFrom(Zone::Battlefield).negated()),
            Origin::YourLibraryOrGraveyard => self.filters.extend([
                Filter::OwnedBy(Group::You),
                Filter::AnyOf([Zone::Library, Zone::Graveyard].map(Filter::CameFrom).to_vec()),
            ]),
            Origin::Location(location) => return self.zone(cx, location),
            Origin::AnyOf(_) => return None,
        }
        Some(None)
    }
}

/// Where something is put from, if that isn't said. Only a permanent can be one, and a card is one anywhere.
fn implied_origin(what: &Group, to: Option<Zone>) -> Option<Option<Zone>> {
    match what {
        Group::Permanents(_) | Group::Attached | Group::Target(_) | Group::Remembered(_) => Some(BATTLEFIELD),
        Group::This if to == Some(Zone::Exile) => Some(BATTLEFIELD),
        Group::Objects(_) => Some(None),
        _ => None,
    }
}

fn moves(cx: &mut Context, said: &Moves, what: Group) -> Option<Trigger> {
    if let ZoneChange::PutInto(to, Some(Origin::AnyOf(origins))) = &said.change {
        let from_each = cx.each(origins, |cx, from| {
            let change = ZoneChange::PutInto(to.clone(), Some(Origin::Location(from.clone())));
            moves(cx, &Moves { change, ..said.clone() }, what.clone())
        });
        return from_each.map(Trigger::Any);
    }
    let mut moved = Moved::default();
    let (from, to) = moved.zones(cx, &said.change, &what)?;
    let Moved { mut filters, owner } = moved;
    filters.extend(owner.map(Filter::OwnedBy));
    filters.extend(cx.aside(|cx| cx.optional(&said.controller, possessive))?.map(Filter::ControlledBy));
    filters.extend(said.tapped.map(|tapped| if tapped { Filter::Tapped } else { Filter::Tapped.negated() }));
    filters.extend(said.attacking.then_some(Filter::Attacking));
    if said.transformed {
        // CR 701.27g
        let double_faced = [Layout::Transform, Layout::ModalDoubleFaced].map(Filter::Layout);
        filters.extend([Filter::Transformed, Filter::AnyOf(double_faced.to_vec())]);
    }
    filters.extend(said.face_down.then_some(Filter::FaceDown));
    // A permanent is only on the battlefield, and a card in a zone only there.
    require(match what {
        Group::Permanents(_) => from == BATTLEFIELD || to == BATTLEFIELD,
        Group::Cards(..) | Group::Spells(_) => false,
        _ => true,
    })?;
    filters.retain(|filter| what != Group::This || from == BATTLEFIELD || *filter != Filter::OwnedBy(Group::You));
    Some(Trigger::Moves { what: narrowed(what, filters), from, to })
}

fn attacks(cx: &mut Context, attacker: Group, whom: &Option<NounPhrase>, unblocked: bool) -> Option<Happening> {
    let (defender, whom) = cx.optional(whom, object_of)?.unzip();
    let event = if unblocked { Trigger::Unblocked { attacker, whom } } else { Trigger::Attacks { attacker, whom } };
    Some(match defender {
        Some(defender) => Happening::from(event).with(&defender, Role::Other),
        None => event.into(),
    })
}

/// A block, with the roles of the subject and of the other creature.
fn blocking(
    cx: &mut Context,
    other: &Option<NounPhrase>,
    [role, other_role]: [Role; 2],
    block_with: impl FnOnce(Group) -> Trigger,
) -> Option<Happening> {
    let (other, group) = cx.optional(other, object_of)?.unzip();
    let event = Happening::from(block_with(group.unwrap_or_else(Group::creatures))).by(role);
    // CR 509.3: with no object it triggers once, however many are blocked or blocking.
    match other {
        // CR 509.3e
        Some(Phrase { how: How::AtLeast(least), .. }) => {
            let mut event = event.once_per(role);
            event.at_least = Some(least);
            Some(event)
        }
        Some(other) => Some(event.with(&other, other_role)),
        None => Some(event.once_per(role)),
    }
}

fn blocks_or_becomes_blocked(cx: &mut Context, what: Group, other: &NounPhrase) -> Option<Vec<Happening>> {
    let (other, group) = object_of(cx, other)?;
    let blocks = Happening::from(Trigger::Blocks { blocker: what.clone(), attacker: group.clone() });
    let blocked = Happening::from(Trigger::Blocks { blocker: group, attacker: what }).by(Role::Other);
    if other.how == How::AtLeast(1) {
        let blocks = blocks.with(&other, Role::Other).however_many().once_per(Role::Object);
        return Some(vec![blocks, blocked.with(&other, Role::Object).however_many().once_per(Role::Other)]);
    }
    require(other.how == How::Some(Count::ONE))?;
    Some(vec![blocks.with(&other, Role::Other), blocked.with(&other, Role::Object)])
}

pub fn is_dealt_damage(
    cx: &mut Context,
    to: Group,
    combat: Option<bool>,
    by: &Option<NounPhrase>,
) -> Option<Happening> {
    let source = cx.optional(by, matched_aside)?.unwrap_or_else(anything);
    Some(Happening::from(Trigger::Damages { source, to, combat }).once_per(Role::Other).by(Role::Other))
}

pub fn is_dealt_so_much(cx: &mut Context, to: Group, said: &syntax::object_event::SoMuchDamage) -> Option<Happening> {
    let (comparison, bound) = (said.amount.0, amount(cx, &said.amount.1)?);
    let damage = Trigger::Damages { source: anything(), to, combat: said.combat };
    if said.by_a_single_source {
        let event = only_when(damage, Condition::Compare(Amount::Event, comparison, bound));
        return Some(Happening::from(event).by(Role::Other));
    }
    let mut event = Happening::from(damage).once_per(Role::Other).by(Role::Other);
    event.total = Some((comparison, bound));
    Some(event)
}

fn deals_damage(cx: &mut Context, source: Group, combat: Option<bool>, to: &Option<NounPhrase>) -> Option<Happening> {
    let Some((object, to)) = cx.optional(to, object_of)? else {
        let to = Group::Union(vec![everyone(), Group::Permanents(Vec::new())]);
        return Some(Happening::from(Trigger::Damages { source, to, combat }).once_per(Role::Object));
    };
    let event = Happening::from(Trigger::Damages { source, to, combat }).with(&object, Role::Other);
    match object.how {
        // Once for each source, or else, for "one or more" sources, once in all.
        How::AtLeast(1) => Some(event.however_many().once_per(Role::Object)),
        How::AtLeast(_) => None,
        _ => Some(event),
    }
}

pub fn becomes(cx: &mut Context, verb: &Becomes, what: Group) -> Option<Happening> {
    Some(match verb {
        Becomes::TargetOf(spell) => {
            let (spell, by) = object_of(cx, spell)?;
            let mut event = Happening::from(Trigger::Targeted { what, by }).with(&spell, Role::Other);
            event.others.retain(|other| other.sort != Sort::PLAYER);
            event.others.insert(0, Mention::player(Group::Event(Role::Player)));
            event
        }
        Becomes::TransformsInto(into) => {
            let into = matched(cx, into)?;
            Trigger::Transforms(if into == what { into } else { narrowed(what, vec![Filter::Is(into)]) }).into()
        }
        Becomes::Tapped => Trigger::BecomesTapped(what).into(),
        Becomes::Untapped => Trigger::BecomesUntapped(what).into(),
        Becomes::Fights => Trigger::Fights(what).into(),
        Becomes::Monstrous => Trigger::Designated(what, "monstrous".into()).into(),
    })
}

//! The events whose subject is an object: it enters, attacks, deals damage or becomes tapped.

use super::event::{Happening, object_of, party};
use super::filter;
use super::prelude::*;

/// "enters or attacks"
pub fn object_verbs(p: &mut Parser, subject: &Phrase) -> Option<Vec<Happening>> {
    let what = party(subject)?;
    // "blocks or becomes blocked by a creature" has one object for both verbs.
    if let Some((other, group)) = p.after("blocks or becomes blocked by", |p| object_of(p, Sort::PERMANENT)) {
        require(other.how == How::Some(Count::ONE))?;
        let blocks = Happening::from(Trigger::Blocks { blocker: what.clone(), attacker: group.clone() });
        let blocked = Happening::from(Trigger::Blocks { blocker: group, attacker: what }).by(Role::Other);
        return Some(vec![blocks.with(&other, Role::Other), blocked.with(&other, Role::Object)]);
    }
    p.eat("has|have");
    let mut events = p.list("or", |p| {
        first!(p, |p| moves(p, &what), |p| fights(p, &what), |p| damages(p, &what), |p| becomes(p, &what), |p| {
            super::keyword_action::of_object(p, &what)
        })
    })?;
    if let How::AtLeast(least) = subject.how {
        require(events.iter().all(|event| event.at_least.is_none()))?;
        events.iter_mut().for_each(|event| event.at_least = Some(least));
    }
    Some(events)
}

/// "enters", "dies", "is put into your graveyard from anywhere"
fn moves(p: &mut Parser, what: &Group) -> Option<Happening> {
    let field = Some(Zone::Battlefield);
    let mut owner = None;
    let mut place = |p: &mut Parser| {
        if let Some(zone) = p.table(&[("the battlefield", field), ("anywhere", None)]) {
            return Some(zone);
        }
        let place = p.aside(filter::place).filter(|place| place.zones.len() == 1 && !place.single)?;
        owner = owner.take().or(place.owner);
        Some(place.zones.first().copied())
    };
    let mut more = Vec::new();
    let (from, to) = if p.eat("enter|enters|entered") {
        p.eat("the battlefield");
        more.extend(p.after("from", &mut place).flatten().map(Filter::CameFrom));
        (None, field)
    } else if p.eat("is|are exiled from the battlefield")
        || matches!(what, Group::This | Group::Attached | Group::Permanents(_))
            && !p.at("is|are put into exile from")
            && p.eat("is|are put into exile")
    {
        (field, Some(Zone::Exile))
    } else if p.eat("die|dies|died") {
        (field, Some(Zone::Graveyard))
    } else if p.eat("leave|leaves the battlefield without dying") {
        let elsewhere = [Zone::Hand, Zone::Library, Zone::Exile, Zone::Command].map(|to| Trigger::Moves {
            what: what.clone(),
            from: field,
            to: Some(to),
        });
        return Some(Trigger::Any(elsewhere.to_vec()).into());
    } else if p.eat("is|are returned to") {
        let to = place(p)?;
        p.eat("from the battlefield");
        (field, to)
    } else if p.eat("leave|leaves|left") {
        (Some(place(p)??), None)
    } else {
        p.expect("is|are|was|were put into")?;
        let to = place(p)?;
        if p.eat("from anywhere other than the battlefield") {
            more.push(Filter::CameFrom(Zone::Battlefield).negated());
            (None, to)
        } else if p.eat("from your library and/or your? graveyard") {
            more.extend([
                Filter::OwnedBy(Group::You),
                Filter::AnyOf([Zone::Library, Zone::Graveyard].map(Filter::CameFrom).to_vec()),
            ]);
            (None, to)
        } else {
            // Only a permanent can be one, and a card is one anywhere.
            let unsaid =
                if matches!(what, Group::Permanents(_) | Group::Attached | Group::Target(_) | Group::Remembered(_)) {
                    Some(field)
                } else {
                    matches!(what, Group::Objects(_)).then_some(None)
                };
            (p.after("from", &mut place).or(unsaid)?, to)
        }
    };
    more.extend(owner.map(Filter::OwnedBy));
    more.extend(
        p.after("under", |p| p.aside(super::reference::any_possessive).filter(|_| p.eat("control")))
            .map(Filter::ControlledBy),
    );
    if to == field {
        more.extend(p.table(&[("tapped", Filter::Tapped), ("untapped", Filter::Tapped.negated())]));
    }
    // A permanent is only on the battlefield, and a card in a zone only there.
    let is_placed = match what {
        Group::Permanents(_) => from == field || to == field,
        Group::Cards(..) | Group::Spells(_) => false,
        _ => true,
    };
    require(is_placed)?;
    more.retain(|filter| *what != Group::This || from == field || *filter != Filter::OwnedBy(Group::You));
    Some(Trigger::Moves { what: narrowed(what.clone(), more), from, to }.into())
}

/// "attacks you", "blocks a creature", "becomes blocked"
fn fights(p: &mut Parser, what: &Group) -> Option<Happening> {
    let what = what.clone();
    if p.eat("attack|attacks|attacked") {
        if p.eat("alone") {
            return Some(Trigger::AttacksAlone(what).into());
        }
        let whom = p.attempt(|p| object_of(p, Sort::DAMAGEABLE));
        let group = whom.as_ref().map(|(_, group)| group.clone());
        let unblocked = p.eat("and isn't|aren't blocked");
        let event = if unblocked {
            Trigger::Unblocked { attacker: what, whom: group }
        } else {
            Trigger::Attacks { attacker: what, whom: group }
        };
        return Some(whom.iter().fold(event.into(), |event: Happening, (whom, _)| event.with(whom, Role::Other)));
    }
    let blocks = p.table(&[("block|blocks|blocked", true), ("become|becomes|was|were blocked", false)])?;
    let other = p.after(if blocks { "" } else { "by" }, |p| object_of(p, Sort::PERMANENT));
    let group = other.as_ref().map_or(Group::creatures(), |(_, group)| group.clone());
    let (event, role, other_role) = if blocks {
        (Trigger::Blocks { blocker: what, attacker: group }, Role::Object, Role::Other)
    } else {
        (Trigger::Blocks { blocker: group, attacker: what }, Role::Other, Role::Object)
    };
    let event = Happening::from(event).by(role);
    // CR 509.3: with no object it triggers once, however many are blocked or blocking.
    match other {
        Some((other, _)) => require(!matches!(other.how, How::AtLeast(_))).map(|()| event.with(&other, other_role)),
        None => Some(event.once_per(role)),
    }
}

/// "combat damage", "damage"
pub fn damage_kind(p: &mut Parser) -> Option<Option<bool>> {
    p.table(&[("combat damage", Some(true)), ("noncombat damage", Some(false)), ("damage", None)])
}

/// "deals combat damage to a player", "is dealt damage"
fn damages(p: &mut Parser, what: &Group) -> Option<Happening> {
    if p.eat("is|are|was|were dealt") || p.at("dealt damage by") && p.eat("dealt") {
        let combat = damage_kind(p)?;
        let source = p.after("by", |p| p.aside(|p| matched(p, Sort::OBJECT))).unwrap_or_else(anything);
        return Some(
            Happening::from(Trigger::Damages { source, to: what.clone(), combat })
                .once_per(Role::Other)
                .by(Role::Other),
        );
    }
    let bound = |p: &mut Parser| require(p.at("exactly") || p.ahead("or more")).and_then(|()| comparison(p));
    if let Some((comparison, bound)) = p.after("deal|deals|dealt", bound) {
        let combat = damage_kind(p)?;
        let (object, to) = p.after("to", |p| object_of(p, Sort::DAMAGEABLE))?;
        let hit = Trigger::Damages { source: what.clone(), to, combat };
        return Some(
            Happening::from(Trigger::Where(
                Box::new(hit),
                Box::new(Condition::Compare(Amount::Event, comparison, bound)),
            ))
            .with(&object, Role::Other),
        );
    }
    let combat = p.after("deal|deals|dealt", damage_kind)?;
    let Some((object, to)) = p.after("to", |p| object_of(p, Sort::DAMAGEABLE)) else {
        let to = Group::Union(vec![everyone(), Group::Permanents(Vec::new())]);
        return Some(Happening::from(Trigger::Damages { source: what.clone(), to, combat }).once_per(Role::Object));
    };
    let event = Happening::from(Trigger::Damages { source: what.clone(), to, combat });
    if object.how == How::AtLeast(1) {
        // Once for each source, or else, for "one or more" sources, once in all.
        return Some(event.with(&object, Role::Other).however_many().once_per(Role::Object));
    }
    require(!matches!(object.how, How::AtLeast(_)))?;
    Some(event.with(&object, Role::Other))
}

/// "becomes tapped", "becomes the target of a spell", "fights"
pub fn becomes(p: &mut Parser, what: &Group) -> Option<Happening> {
    if let Some((spell, by)) = p.after("become|becomes the target of", |p| object_of(p, Sort::STACK)) {
        let mut event = Happening::from(Trigger::Targeted { what: what.clone(), by }).with(&spell, Role::Other);
        event.others.retain(|other| other.sort != Sort::PLAYER);
        event.others.insert(0, Mention::player(Group::Event(Role::Player)));
        return Some(event);
    }
    if p.eat("transforms into") {
        let into = matched(p, Sort::PERMANENT)?;
        return Some(
            Trigger::Transforms(if into == *what { into } else { narrowed(what.clone(), vec![Filter::Is(into)]) })
                .into(),
        );
    }
    let rows: [(&str, Of<Trigger>); 4] = [
        ("become|becomes tapped", Trigger::BecomesTapped),
        ("become|becomes untapped", Trigger::BecomesUntapped),
        ("fight|fights", Trigger::Fights),
        ("becomes monstrous", |what| Trigger::Designated(what, "monstrous".into())),
    ];
    Some(p.table(&rows)?(what.clone()).into())
}

//! The events whose subject is an object: it enters, attacks, deals damage or becomes tapped.

use crate::syntax::amount::how_many;
use crate::syntax::condition::HowMany;
use crate::syntax::event::{defender, object_of};
use crate::syntax::filter::{self, Place};
use crate::syntax::keyword_action::{self, ObjectAction};
use crate::syntax::prelude::*;
use crate::syntax::reference;

pub type ObjectVerbs = Node<Verbs>;

#[derive(Clone, Debug)]
pub enum Verbs {
    /// One object for both verbs.
    BlocksOrBecomesBlockedBy(NounPhrase),
    AnyOf(Vec<Node<ObjectVerb>>),
}

#[derive(Clone, Debug)]
pub enum ObjectVerb {
    LeavesWithoutDying,
    Moves(Box<Moves>),
    /// By entering, or by a change of control.
    ComesUnderControl(Possessive),
    AttacksAlone,
    Attacks {
        whom: Option<NounPhrase>,
        unblocked: bool,
    },
    Blocks(Option<NounPhrase>),
    BecomesBlocked {
        by: Option<NounPhrase>,
    },
    IsDealtDamage {
        combat: Option<bool>,
        by: Option<NounPhrase>,
    },
    /// "deals 5 or more damage to a player"
    DealsSoMuchDamage {
        comparison: Comparison,
        bound: Amount,
        combat: Option<bool>,
        to: NounPhrase,
    },
    /// "deals 4 or more damage", to all recipients together.
    DealsInAll(HowMany, Option<bool>),
    IsDealtSoMuch(SoMuchDamage),
    /// CR 120.10
    IsDealtExcessDamage(Option<bool>),
    DealsDamage {
        combat: Option<bool>,
        to: Option<NounPhrase>,
    },
    Becomes(Becomes),
    Action(ObjectAction),
}

#[derive(Clone, Debug)]
pub struct Moves {
    pub change: ZoneChange,
    /// "under your control"
    pub controller: Option<Possessive>,
    /// "tapped" or "untapped"
    pub tapped: Option<bool>,
    pub attacking: bool,
    pub transformed: bool,
    pub face_down: bool,
}

/// "3 or more damage by a single source"
#[derive(Clone, Debug)]
pub struct SoMuchDamage {
    pub amount: HowMany,
    pub combat: Option<bool>,
    pub by_a_single_source: bool,
}

#[derive(Clone, Debug)]
pub enum ZoneChange {
    Enters { from: Option<Location> },
    ExiledFromBattlefield,
    Dies,
    ReturnedTo(Location),
    Leaves(Location),
    PutInto(Location, Option<Origin>),
}

#[derive(Clone, Debug)]
pub enum Location {
    Battlefield,
    Anywhere,
    /// One zone: "your graveyard".
    Zone(Place),
}

/// What follows "from".
#[derive(Clone, Debug)]
pub enum Origin {
    AnywhereButBattlefield,
    YourLibraryOrGraveyard,
    Location(Location),
    /// "your hand or library", "graveyards and/or the battlefield"
    AnyOf(Vec<Location>),
}

#[derive(Clone, Debug)]
pub enum Becomes {
    TargetOf(NounPhrase),
    TransformsInto(NounPhrase),
    Tapped,
    Untapped,
    Fights,
    Monstrous,
}

/// `enters or attacks`, `blocks or becomes blocked by a creature`, `has dealt damage`
pub fn object_verbs(p: &mut Parser) -> Option<ObjectVerbs> {
    p.node(|p| {
        if let Some(other) = p.after("blocks|blocked or becomes|was|were blocked by", |p| object_of(p, Sort::PERMANENT))
        {
            return Some(Verbs::BlocksOrBecomesBlockedBy(other));
        }
        p.eat("has|have");
        p.list("or", object_verb).map(Verbs::AnyOf)
    })
}

/// `leaves the battlefield without dying`, `becomes tapped`, `explores`
fn object_verb(p: &mut Parser) -> Option<Node<ObjectVerb>> {
    node!(
        p,
        |p| p.expect("leave|leaves the battlefield without dying").map(|()| ObjectVerb::LeavesWithoutDying),
        |p| Some(ObjectVerb::Moves(Box::new(moves(p)?))),
        |p| p
            .after("come|comes|came under", possessive)
            .filter(|_| p.eat("control"))
            .map(ObjectVerb::ComesUnderControl),
        attacks,
        blocks,
        is_dealt_damage,
        |p| is_dealt_so_much(p).map(ObjectVerb::IsDealtSoMuch),
        |p| p.after("is|are|was|were dealt excess", damage_kind).map(ObjectVerb::IsDealtExcessDamage),
        deals_so_much_damage,
        deals_damage,
        |p| becomes(p).map(ObjectVerb::Becomes),
        |p| keyword_action::of_object(p).map(ObjectVerb::Action),
    )
}

/// `dies`, `enters under an opponent's control`, `enters tapped`
fn moves(p: &mut Parser) -> Option<Moves> {
    let change = zone_change(p)?;
    let face_down = matches!(change, ZoneChange::Enters { .. }) && p.eat("face down");
    let controller = p.after("under", |p| reference::any_possessive(p).filter(|_| p.eat("control")));
    let enters = matches!(change, ZoneChange::Enters { .. } | ZoneChange::ReturnedTo(Location::Battlefield));
    let tapped = if enters { p.table(&[("tapped", true), ("untapped", false)]) } else { None };
    let transformed = enters && p.eat("transformed");
    Some(Moves { change, controller, tapped, transformed, face_down, attacking: enters && p.eat("attacking") })
}

/// A participle, after its noun.
/// `put into your graveyard from anywhere`
pub fn put_into(p: &mut Parser) -> Option<ObjectVerbs> {
    let verb = p.node(|p| {
        let change = ZoneChange::PutInto(p.after("put into", location)?, p.after("from", origin));
        Some(ObjectVerb::Moves(Box::new(Moves {
            change,
            controller: None,
            tapped: None,
            transformed: false,
            attacking: false,
            face_down: false,
        })))
    })?;
    p.node(|_| Some(Verbs::AnyOf(vec![verb])))
}

/// `is dealt 3 or more damage by a single source`
pub fn is_dealt_so_much(p: &mut Parser) -> Option<SoMuchDamage> {
    let amount = p.after("is|are|was|were dealt", how_many)?;
    Some(SoMuchDamage { amount, combat: damage_kind(p)?, by_a_single_source: p.eat("by a single source") })
}

/// `enters from a graveyard`, `is returned to your hand`, `leaves the battlefield`, `is put into exile`
/// `is put into your graveyard from anywhere`
fn zone_change(p: &mut Parser) -> Option<ZoneChange> {
    if p.eat("enter|enters|entered") {
        p.eat("the battlefield");
        return Some(ZoneChange::Enters { from: p.after("from", location) });
    }
    if p.at("was|were exiled under") {
        p.skip(2);
        return Some(ZoneChange::ExiledFromBattlefield);
    }
    if let Some(from @ Location::Zone(_)) =
        p.after("is|are exiled from", |p| require(!p.at("the")).and_then(|()| location(p)))
    {
        let exile = Location::Zone(Place { zones: vec![Zone::Exile], owner: None, single: false });
        return Some(ZoneChange::PutInto(exile, Some(Origin::Location(from))));
    }
    if let Some(to) = p.after("is|are returned to", location) {
        p.eat("from the battlefield");
        return Some(ZoneChange::ReturnedTo(to));
    }
    if let Some(to) = p.after("is|are|was|were put into", location) {
        return Some(ZoneChange::PutInto(to, p.after("from", origin)));
    }
    p.table(&[
        ("is|are exiled from the battlefield", ZoneChange::ExiledFromBattlefield),
        ("die|dies|died", ZoneChange::Dies),
    ])
    .or_else(|| p.after("leave|leaves|left", location).map(ZoneChange::Leaves))
}

/// `the battlefield`, `anywhere`, `your graveyard`
fn location(p: &mut Parser) -> Option<Location> {
    let anyones = |zone| Location::Zone(Place { zones: vec![zone], owner: None, single: false });
    let fixed = p.table(&[
        ("the battlefield", Location::Battlefield),
        ("anywhere", Location::Anywhere),
        ("a library", anyones(Zone::Library)),
        ("hand", anyones(Zone::Hand)),
        ("its|their owner|owners 's hand|hands", anyones(Zone::Hand)),
    ]);
    fixed.or_else(|| filter::place(p).filter(|place| place.zones.len() == 1 && !place.single).map(Location::Zone))
}

/// `anywhere other than the battlefield`, `your library`
fn origin(p: &mut Parser) -> Option<Origin> {
    p.table(&[
        ("anywhere other than the battlefield", Origin::AnywhereButBattlefield),
        ("your library and/or your? graveyard", Origin::YourLibraryOrGraveyard),
    ])
    .or_else(|| {
        let place = p.attempt(|p| filter::place(p).filter(|place| place.zones.len() > 1))?;
        let each = place.zones.iter().map(|zone| Location::Zone(Place { zones: vec![*zone], ..place.clone() }));
        Some(Origin::AnyOf(each.collect()))
    })
    .or_else(|| p.attempt(|p| p.list("or|and/or", location).filter(|all| all.len() > 1)).map(Origin::AnyOf))
    .or_else(|| location(p).map(Origin::Location))
}

/// `attacks alone`, `attacks you`, `attacks and isn't blocked`
fn attacks(p: &mut Parser) -> Option<ObjectVerb> {
    p.expect("attack|attacks|attacked")?;
    if p.eat("alone") {
        return Some(ObjectVerb::AttacksAlone);
    }
    let whom = defender(p);
    Some(ObjectVerb::Attacks { whom, unblocked: p.eat("and isn't|aren't blocked") })
}

/// `blocks a creature`, `becomes blocked`
fn blocks(p: &mut Parser) -> Option<ObjectVerb> {
    let other = |p: &mut Parser| object_of(p, Sort::PERMANENT);
    if p.eat("block|blocks|blocked") {
        return Some(ObjectVerb::Blocks(p.attempt(other)));
    }
    p.expect("become|becomes|was|were blocked")?;
    Some(ObjectVerb::BecomesBlocked { by: p.after("by", other) })
}

/// Whether the damage is combat damage, if that is said.
/// `combat damage`, `damage`
pub fn damage_kind(p: &mut Parser) -> Option<Option<bool>> {
    p.table(&[("combat damage", Some(true)), ("noncombat damage", Some(false)), ("damage", None)])
}

/// `is dealt damage`, `dealt damage by this creature`
fn is_dealt_damage(p: &mut Parser) -> Option<ObjectVerb> {
    require(p.eat("is|are|was|were|been dealt") || (p.at("dealt damage by") || p.follows("wasn't")) && p.eat("dealt"))?;
    let combat = damage_kind(p)?;
    Some(ObjectVerb::IsDealtDamage { combat, by: p.after("by", |p| matched(p, Sort::OBJECT)) })
}

/// `deals 5 or more damage to a player`, `deals exactly 1 damage to a creature`
fn deals_so_much_damage(p: &mut Parser) -> Option<ObjectVerb> {
    p.expect("deal|deals|dealt")?;
    require(p.at("exactly") || p.ahead("or more"))?;
    let (comparison, bound) = comparison(p)?;
    let combat = damage_kind(p)?;
    let Some(to) = p.after("to", |p| object_of(p, Sort::DAMAGEABLE)) else {
        return Some(ObjectVerb::DealsInAll((comparison, bound), combat));
    };
    Some(ObjectVerb::DealsSoMuchDamage { comparison, bound, combat, to })
}

/// `deals combat damage to a player`, `deals damage`
fn deals_damage(p: &mut Parser) -> Option<ObjectVerb> {
    let combat = p.after("deal|deals|dealt", damage_kind)?;
    Some(ObjectVerb::DealsDamage { combat, to: p.after("to", |p| object_of(p, Sort::DAMAGEABLE)) })
}

/// `becomes tapped`, `becomes the target of a spell`, `fights`
pub fn becomes(p: &mut Parser) -> Option<Becomes> {
    first!(
        p,
        |p| p.after("become|becomes the target of", |p| object_of(p, Sort::STACK)).map(Becomes::TargetOf),
        |p| p.after("transforms into", |p| matched(p, Sort::PERMANENT)).map(Becomes::TransformsInto),
        |p| require(!p.at("becomes tapped to pay")).and_then(|()| p.table(&[
            ("become|becomes tapped", Becomes::Tapped),
            ("become|becomes untapped", Becomes::Untapped),
            ("fight|fights|fought", Becomes::Fights),
            ("becomes monstrous", Becomes::Monstrous),
        ])),
    )
}

#[cfg(test)]
examples!("object_event.rs": object_verbs, object_verb, moves, put_into, is_dealt_so_much, zone_change, location, origin, attacks, blocks,
    damage_kind, is_dealt_damage, deals_so_much_damage, deals_damage, becomes);

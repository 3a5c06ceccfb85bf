//! Words that point at something: "this creature", "it", "that player", "its owner". `bind` says at what.

use super::noun::{self, Description};
use super::term::{self, TypeNoun};
use super::{filter, phrase};
use crate::syntax::prelude::*;
use crate::syntax::variant;

pub type Reference = Node<Pointer>;

#[derive(Clone, Debug)]
pub enum Pointer {
    You,
    It,
    /// "he", "she"
    Person,
    /// "they", "them"
    They,
    /// "both creatures"
    Both,
    /// "the creature it's attached to"
    Host(Kind),
    /// "this creature"
    This,
    ThisSpell,
    /// "this plane", "this scheme"
    ThisSupplementary,
    /// The card's own name.
    Name,
    That(Demonstrative),
    /// "the token"
    The(Kind),
    /// "the sacrificed creature"
    Earlier(&'static str, Kind),
    /// "enchanted creature"
    Attached(Kind),
    Player(Role),
    ChosenPlayer,
    Voter,
    /// "the copy"
    Copy {
        plural: bool,
    },
    /// "the rest", "the other"
    Rest {
        plural: bool,
    },
    OtherCreature,
    CreatureThatDied,
    BlockingCreature,
    /// "the first creature"; "the attacking creature", where the ability opens with its attack.
    FirstCreature,
    Foremost(Foremost),
    /// "the spell most recently cast this turn"
    LastSpell,
    /// "the creature you control", "the creature an opponent controls"
    CreatureOf {
        you: bool,
    },
    /// "the creature put onto the battlefield with this enchantment"
    PutByThis,
    /// "the permanent you don't control"
    NotYours,
    HighBidder,
    /// "the other creatures", of an event with several in it.
    OtherCreatures,
    AmassedArmy,
    /// "the card exiled with it", "the last card exiled with it"
    FromPool {
        last: bool,
        thing: Description,
    },
    /// "the exiled cards used to craft it"
    Materials(Option<This>),
    /// "the player or planeswalker it's attacking", or the one that this is attacking
    Attacked(Option<Reference>),
}

#[derive(Clone, Copy, Debug)]
pub enum Role {
    Monarch,
    Active,
    Defending,
    Neighbor { left: bool },
    NearestOpponent { left: bool },
}

/// The one with the most or the least of something, where the line says that there is no tie, or how it is broken.
#[derive(Clone, Debug)]
pub enum Foremost {
    Life { most: bool },
    Controls(Description),
    CardsInHand,
    Permanent(Description),
}

/// "that creature", "those cards", "that spell or ability"
#[derive(Clone, Debug)]
pub struct Demonstrative {
    pub plural: bool,
    pub kinds: Vec<Kind>,
    /// Whether it is itself in the possessive.
    pub possesses: bool,
    /// Whether it, or anything later in the sentence, is.
    pub before_possessive: bool,
}

/// A noun that picks among the things that were spoken of.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub sort: Sort,
    pub noun: Option<TypeNoun>,
    pub plural: bool,
}

impl Pointer {
    /// Words tell a player from an object, and no more: "that card" may have become a permanent.
    pub fn sort(&self) -> Sort {
        let of = |kind: &Kind| if kind.sort == Sort::PLAYER { Sort::PLAYER } else { Sort::OBJECT };
        match self {
            Pointer::You | Pointer::Player(_) | Pointer::ChosenPlayer | Pointer::Voter | Pointer::HighBidder => {
                Sort::PLAYER
            }
            Pointer::They => Sort::ANY,
            Pointer::Foremost(Foremost::Life { .. } | Foremost::Controls(_) | Foremost::CardsInHand) => Sort::PLAYER,
            Pointer::Attacked(_) => Sort::DAMAGEABLE,
            Pointer::That(that) => that.kinds.iter().map(of).reduce(Sort::or).unwrap_or(Sort::ANY),
            Pointer::The(kind) | Pointer::Earlier(_, kind) | Pointer::Attached(kind) => of(kind),
            _ => Sort::OBJECT,
        }
    }

    pub fn is_plural(&self) -> bool {
        match self {
            Pointer::They | Pointer::Both | Pointer::Materials(_) | Pointer::OtherCreatures => true,
            Pointer::That(Demonstrative { plural, .. }) | Pointer::Copy { plural } | Pointer::Rest { plural } => {
                *plural
            }
            Pointer::The(kind) | Pointer::Earlier(_, kind) => kind.plural,
            _ => false,
        }
    }

    pub fn names_this(&self) -> bool {
        matches!(self, Pointer::This | Pointer::ThisSpell | Pointer::ThisSupplementary | Pointer::Name)
    }
}

/// `you`, `it`, `them`, `that creature`, `equipped creature`, `Rook`, `the monarch`
pub fn reference(p: &mut Parser, want: Sort) -> Option<Reference> {
    let word = |pattern, pointer| move |p: &mut Parser| p.expect(pattern).map(|()| pointer);
    let reference = match p.peek() {
        "you" => p.node(word("you", Pointer::You)),
        "it" => p.node(word("it", Pointer::It)),
        "he" | "she" | "him" | "her" => p.node(word("he|she|him|her", Pointer::Person)),
        "they" | "them" => p.node(word("they|them", Pointer::They)),
        "both" => p.node(word("both creatures|cards", Pointer::Both)),
        "attacking" if p.at("attacking player") => p.node(word("attacking player", Pointer::Player(Role::Active))),
        "defending" => p.node(word("defending player", Pointer::Player(Role::Defending))),
        "that" | "those" => node!(p, |p| p.after("that|those", earlier), demonstrative, named_this),
        "enchanted" | "equipped" | "fortified" => p.node(attached),
        _ => p.node(named_this).or_else(|| p.after("the", definite)),
    };
    reference.filter(|reference| reference.sort().meets(want))
}

/// A reference that must mean the object that has the ability.
pub type This = Node<Reference>;

/// `this creature`, `Rook`, `it`, `she`
pub fn this(p: &mut Parser) -> Option<This> {
    let may_be_this = |it: &Reference| it.names_this() || matches!(**it, Pointer::It | Pointer::Person);
    p.node(|p| reference(p, Sort::OBJECT).filter(may_be_this))
}

/// `this spell`, `this Aura`, `Rook, the Example`
fn named_this(p: &mut Parser) -> Option<Pointer> {
    // CR 201.5
    if let Some(name) = p.scope.token_name.map(|name| crate::syntax::words::split(&name))
        && p.rest().starts_with(&name)
    {
        p.skip(name.len());
        return Some(Pointer::This);
    }
    if p.eat("this spell") {
        return Some(Pointer::ThisSpell);
    }
    if p.eat("this") {
        if variant::own_type(p) {
            return Some(Pointer::ThisSupplementary);
        }
        let is_named = p.eat("card|permanent|emblem") || term::type_noun(p).is_some_and(|(_, plural)| !plural);
        return is_named.then_some(Pointer::This);
    }
    let length = p.source.names.iter().find(|name| p.rest().starts_with(name))?.len();
    p.skip(length);
    // "Ugin planeswalker" is a type, and another capital goes on to some other name.
    let goes_on =
        p.at("planeswalker") || p.rest().first().is_some_and(|next| next.cased.starts_with(char::is_uppercase));
    let is_type = p.at("creature|creatures|card|cards|spell|spells|token|tokens");
    (!goes_on && !is_type).then_some(Pointer::Name)
}

/// `creature`, `cards`, `creature card`
fn kind(p: &mut Parser) -> Option<Kind> {
    let is_permanent_card = p.at("permanent card|cards") && p.eat("permanent");
    let noun = if is_permanent_card { Some((TypeNoun::Permanent, false)) } else { p.attempt(term::type_noun) };
    let plural = p.peek().ends_with('s');
    let head = p.table(&[
        ("card|cards", Sort::CARD),
        ("spell|spells", Sort::SPELL),
        ("ability", Sort::ABILITY),
        ("source", Sort::OBJECT),
        ("permanent|permanents", Sort::PERMANENT),
        ("player|players|opponent|opponents", Sort::PLAYER),
    ]);
    match (head, noun) {
        (Some(sort), noun) => Some(Kind { sort, noun: noun.map(|(noun, _)| noun), plural }),
        (None, Some((noun, plural))) => Some(Kind { sort: Sort::OBJECT, noun: Some(noun), plural }),
        (None, None) => None,
    }
}

/// `that creature`, `those cards`, `that spell or ability`, `that nonland permanent card`
fn demonstrative(p: &mut Parser) -> Option<Pointer> {
    let plural = p.table(&[("that", false), ("those", true)])?;
    if p.eat("attacking player") {
        return Some(Pointer::Player(Role::Active));
    }
    if p.at("blocking creature") {
        p.skip(1);
    }
    if p.at("nonland permanent") {
        p.skip(if p.at("nonland permanent card") { 2 } else { 1 });
    }
    let kinds = p.list("or|and/or", |p| {
        let kind = p.ambiguous(kind)?;
        // "that creature's or spell's controller"
        if p.at("'s or spell|ability|permanent 's") {
            p.skip(1);
        }
        Some(kind)
    })?;
    Some(Pointer::That(Demonstrative { plural, kinds, possesses: p.at("'s"), before_possessive: p.ahead("'s") }))
}

/// `enchanted creature`, `equipped creature`, `enchanted player`
fn attached(p: &mut Parser) -> Option<Pointer> {
    p.expect("enchanted|equipped|fortified")?;
    if p.at("artifact creature") {
        p.skip(1);
    }
    kind(p).filter(|kind| !kind.plural && kind.sort.meets(Sort::DAMAGEABLE.or(Sort::CARD))).map(Pointer::Attached)
}

/// After "the".
///
/// `monarch`, `sacrificed creature`, `rest`, `token`, `last card exiled with Rook`, `voter`
fn definite(p: &mut Parser) -> Option<Reference> {
    let is_first = p.at("first creature") && p.has_read("target creature")
        || p.at("attacking creature") && p.has_read("attacks and isn't blocked");
    if is_first && let Some(first) = p.node(|p| p.expect("first|attacking creature").map(|()| Pointer::FirstCreature)) {
        return Some(first).filter(|_| !p.at("card|spell"));
    }
    if p.at("last chosen card") {
        return p.node(|p| p.after("last", earlier));
    }
    if let Some(foremost) = p.node(|p| foremost(p).map(Pointer::Foremost)) {
        return Some(foremost);
    }
    if p.at("last? chosen player|opponent") {
        return p.node(|p| p.expect("last? chosen player|opponent").map(|()| Pointer::ChosenPlayer));
    }
    node!(
        p,
        role,
        related,
        host,
        either_kind,
        from_pool,
        materials,
        attacked,
        attached,
        the_rest,
        earlier,
        the_copy,
        the_kind
    )
}

/// `player with the most life [. If two or more players are tied for most life, you choose one of them.]`
fn foremost(p: &mut Parser) -> Option<Foremost> {
    require(p.ahead("the most|least|lowest|greatest"))?;
    require(p.has_read("than each other player") || p.comes("you choose one of them"))?;
    let things = |p: &mut Parser| noun::description(p, false);
    let life = p.table(&[("player with the most life", true), ("player with the lowest life total", false)]);
    life.map(|most| Foremost::Life { most })
        .or_else(|| p.eat("player who has the most cards in hand").then_some(Foremost::CardsInHand))
        .or_else(|| p.after("player who controls the most", things).map(Foremost::Controls))
        .or_else(|| things(p).filter(|it| it.sort() == Sort::PERMANENT && !it.is_plural()).map(Foremost::Permanent))
}

/// `monarch`, `player to your left`
fn role(p: &mut Parser) -> Option<Pointer> {
    let role = p.table(&[
        ("monarch", Role::Monarch),
        ("attacking|active player", Role::Active),
        ("player to your left", Role::Neighbor { left: true }),
        ("player to your right", Role::Neighbor { left: false }),
        ("opponent to your left", Role::NearestOpponent { left: true }),
        ("opponent to your right", Role::NearestOpponent { left: false }),
        ("defending player", Role::Defending),
    ]);
    role.map(Pointer::Player)
}

/// `creature that died`, `amassed Army`
fn related(p: &mut Parser) -> Option<Pointer> {
    p.table(&[
        ("creature that died", Pointer::CreatureThatDied),
        ("spell most recently cast this turn", Pointer::LastSpell),
        ("exiled cards not cast this way", Pointer::Rest { plural: true }),
        ("creature you control", Pointer::CreatureOf { you: true }),
        ("creature an opponent controls", Pointer::CreatureOf { you: false }),
        ("creature put onto the battlefield with this enchantment|artifact|creature|aura", Pointer::PutByThis),
        ("permanent|creature you don't control", Pointer::NotYours),
        ("high bidder", Pointer::HighBidder),
        ("other creatures", Pointer::OtherCreatures),
        ("amassed army", Pointer::AmassedArmy),
        ("voter", Pointer::Voter),
        ("other creature", Pointer::OtherCreature),
        ("blocking creature", Pointer::BlockingCreature),
    ])
}

/// `creature it's attached to`
fn host(p: &mut Parser) -> Option<Pointer> {
    kind(p).filter(|kind| !kind.plural && kind.sort != Sort::PLAYER && p.eat("it's attached to")).map(Pointer::Host)
}

/// `permanent or player`
fn either_kind(p: &mut Parser) -> Option<Pointer> {
    p.expect("permanent or player")?;
    let kinds = [Sort::PERMANENT, Sort::PLAYER].map(|sort| Kind { sort, noun: None, plural: false }).to_vec();
    Some(Pointer::That(Demonstrative { plural: false, kinds, possesses: false, before_possessive: false }))
}

/// `card revealed this way`, `last card exiled with this artifact`
fn from_pool(p: &mut Parser) -> Option<Pointer> {
    let last = p.eat("last");
    let thing = noun::description(p, false).filter(|thing| thing.has_pool() && !thing.is_plural())?;
    Some(Pointer::FromPool { last, thing })
}

/// `exiled cards used to craft it`
fn materials(p: &mut Parser) -> Option<Pointer> {
    p.expect("exiled card|cards used to craft")?;
    Some(Pointer::Materials(if p.eat("it") { None } else { Some(this(p)?) }))
}

/// `player or planeswalker it's attacking`, `player or planeswalker that creature is attacking`
fn attacked(p: &mut Parser) -> Option<Pointer> {
    p.expect("player or planeswalker")?;
    let attacker = if p.eat("it's") { None } else { Some(reference(p, Sort::PERMANENT).filter(|_| p.eat("is"))?) };
    p.expect("attacking").map(|()| Pointer::Attacked(attacker))
}

/// `rest`, `other`, `rest of the revealed cards`
fn the_rest(p: &mut Parser) -> Option<Pointer> {
    let plural = p.table(&[("rest", true), ("other", false)])?;
    if p.eat("of the|those revealed|exiled? cards") {
        p.eat("revealed|exiled this way");
    }
    require(!p.at("of") && !p.sees(kind)).map(|()| Pointer::Rest { plural })
}

/// `sacrificed creature`, `exiled cards`
fn earlier(p: &mut Parser) -> Option<Pointer> {
    Some(Pointer::Earlier(filter::participle(p)?, kind(p)?))
}

/// `copy`, `copies`
fn the_copy(p: &mut Parser) -> Option<Pointer> {
    p.table(&[("copy", false), ("copies", true)]).map(|plural| Pointer::Copy { plural })
}

/// `token`, `creature card`
fn the_kind(p: &mut Parser) -> Option<Pointer> {
    if p.at("nonland card") {
        p.skip(1);
    }
    let kind = kind(p)?;
    require(!p.at("with|that|who|you|of|in|from|to|put|it|they") && !p.sees(filter::participle))?;
    require(!p.at("this spell targets"))?;
    Some(Pointer::The(kind))
}

/// The player who has an object.
#[derive(Clone, Debug)]
pub enum Holder {
    /// "that player or that planeswalker's controller"
    PlayerOrController,
    /// "the owner of target permanent"
    Of { is_owner: bool, object: NounPhrase },
    /// "its controller"
    Its { is_owner: bool, object: ObjectPossessive },
}

/// `its controller`, `that creature's owner`, `the owner of target permanent`
pub fn holder(p: &mut Parser) -> Option<Holder> {
    let is_owner = |p: &mut Parser| p.table(&[("controller", false), ("owner", true)]);
    if p.eat("that player|opponent or by? that planeswalker|permanent 's controller")
        || p.eat("that permanent 's controller or that player")
    {
        return Some(Holder::PlayerOrController);
    }
    if let Some(is_owner) = p.after("the", |p| is_owner(p).filter(|_| p.eat("of"))) {
        return Some(Holder::Of { is_owner, object: phrase(p, Sort::OBJECT)? });
    }
    let object = object_possessive(p)?;
    Some(Holder::Its { is_owner: is_owner(p)?, object })
}

pub type ObjectPossessive = Node<Possessor>;

#[derive(Clone, Debug)]
pub enum Possessor {
    Its,
    /// "his", "her"
    Person,
    Object(NounPhrase),
}

/// `its`, `her`, `that creature's`
pub fn object_possessive(p: &mut Parser) -> Option<ObjectPossessive> {
    p.node(|p| {
        p.table(&[("its", Possessor::Its), ("his|her", Possessor::Person)]).or_else(|| {
            require(p.ahead("'s"))?;
            phrase::simple(p, Sort::OBJECT).filter(|owner| owner.is_known() && p.eat("'s")).map(Possessor::Object)
        })
    })
}

pub type Possessive = Node<Owner>;

#[derive(Clone, Debug)]
pub enum Owner {
    Your,
    YourOpponents,
    Their,
    /// "target player's"
    Player(NounPhrase),
    /// "an opponent's", "each player's"
    Players(NounPhrase),
}

impl Owner {
    pub fn is_your(&self) -> bool {
        matches!(self, Owner::Your)
    }
}

/// `your`, `their`, `target player's`
pub fn possessive(p: &mut Parser) -> Option<Possessive> {
    p.node(|p| owner(p, |player| (player.is_known() && !player.is_plural()).then_some(Owner::Player(player))))
}

/// `your`, `an opponent's`, `each player's`
pub fn any_possessive(p: &mut Parser) -> Option<Possessive> {
    p.node(|p| owner(p, |players| (players.is_each() || players.is_any()).then_some(Owner::Players(players))))
}

/// `your opponents'`, `that player's`
fn owner(p: &mut Parser, named: fn(NounPhrase) -> Option<Owner>) -> Option<Owner> {
    p.table(&[("your opponents 's", Owner::YourOpponents), ("your", Owner::Your), ("their", Owner::Their)]).or_else(
        || {
            require(p.ahead("'s"))?;
            named(phrase(p, Sort::PLAYER).filter(|_| p.eat("'s"))?)
        },
    )
}

#[cfg(test)]
examples!("reference.rs": foremost, host, either_kind, this, named_this, kind, demonstrative, attached, definite, role, related, from_pool, materials,
    attacked, the_rest, earlier, the_copy, the_kind, holder, object_possessive, possessive, any_possessive,
    reference = |p| reference(p, Sort::ANY),
    owner = |p| owner(p, |player| Some(Owner::Player(player))),
);

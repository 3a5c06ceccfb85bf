//! The words after a noun: "you control", "with flying", "in your graveyard", "that's attacking you".

use super::having::{self, With};
use super::noun::Things;
pub use super::player_filter::PlayerModifier;
use super::player_filter::of_player;
use super::pool::{Pool, pool};
use super::reference;
pub use super::relative::{Being, NthCast, Preposition, Relation, Relative, Shares, State, shares, state};
use super::relative::{relation, relative};
use super::term;
use crate::syntax::choosing::{Chosen, chosen};
use crate::syntax::condition::{self, OfPlayer};
use crate::syntax::history;
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum Modifier {
    OfPlayer(Node<PlayerModifier>),
    OfObject(Node<ObjectModifier>),
    /// "in your graveyard"
    In(Place),
    /// Of one card.
    FromEachGraveyard,
    NotOnTheBattlefield,
    /// "you exiled with cards named...", before a game that follows a draft.
    ExiledFromDraft(Word),
    /// Of a spell.
    NotFromHand,
    /// "from their graveyard", of spells whose caster is not named
    FromOwn(Zone),
    /// "from among them"
    From(Pool),
    Together(Together),
}

impl Modifier {
    pub fn zones(&self) -> &[Zone] {
        match self {
            Modifier::In(place) => &place.zones,
            Modifier::FromEachGraveyard => &[Zone::Graveyard],
            Modifier::ExiledFromDraft(_) => &[Zone::Exile],
            Modifier::NotOnTheBattlefield => &[Zone::Library, Zone::Hand, Zone::Graveyard, Zone::Exile, Zone::Command],
            _ => &[],
        }
    }
}

/// The next modifier of these things.
///
/// `you control`, `in your graveyard`, `that aren't on the battlefield`, `with different names`
pub fn modifier(p: &mut Parser, things: &Things) -> Option<Node<Modifier>> {
    require(!p.at_stop() && !p.at(",|and|or|to|until"))?;
    let (sort, has_zone) = (things.sort(), !things.zones().is_empty());
    if sort == Sort::PLAYER {
        return p.node(|p| p.ambiguous(of_player).map(Modifier::OfPlayer));
    }
    node!(
        p,
        |p| origin(p, sort).filter(|origin| !has_zone || origin.zones().is_empty()),
        |p| {
            // After a "may", it is unclear whether each graveyard is a choice of its own.
            require(sort == Sort::CARD && !has_zone && !things.is_plural() && !p.scope.optional)?;
            p.expect("from each graveyard").map(|()| Modifier::FromEachGraveyard)
        },
        |p| together(p).filter(|_| !things.has_restriction()).map(Modifier::Together),
        |p| p.ambiguous(|p| pool(p, sort).filter(|_| !things.has_pool())).map(Modifier::From),
        |p| p.ambiguous(|p| located(p, sort, things.is_plural()).filter(|_| !has_zone)).map(Modifier::In),
        |p| p.ambiguous(|p| of_object(p, sort)).map(Modifier::OfObject),
    )
}

/// `from anywhere other than your hand`, `from their graveyard`
fn origin(p: &mut Parser, sort: Sort) -> Option<Modifier> {
    if sort == Sort::CARD {
        if let Some(words) = p.attempt(crate::syntax::ability::draft::exiled_with) {
            p.eat("in|from exile");
            return Some(Modifier::ExiledFromDraft(words));
        }
        let is_elsewhere = p.eat("that aren't|isn't on the battlefield")
            || p.eat("in any zone other than the battlefield or the stack");
        return is_elsewhere.then_some(Modifier::NotOnTheBattlefield);
    }
    require(sort == Sort::SPELL)?;
    if p.eat("from anywhere other than your|their hand|hands") {
        return Some(Modifier::NotFromHand);
    }
    p.after("from their", zone).map(Modifier::FromOwn)
}

#[derive(Clone, Debug)]
pub struct Place {
    pub zones: Vec<Zone>,
    pub owner: Option<Possessive>,
    /// "a single graveyard"
    pub single: bool,
}

/// `in your graveyard`, `from exile`
fn located(p: &mut Parser, sort: Sort, plural: bool) -> Option<Place> {
    // "A card from each graveyard" is several choices.
    require(plural || !p.at("from each graveyard"))?;
    let is_placed = sort == Sort::CARD && (p.eat("in|from") || p.at("outside the game"));
    require(is_placed || sort == Sort::SPELL && p.eat("cast? from"))?;
    let mut first = place(p)?;
    // "Cards you own in exile and in your graveyard"
    if first.owner.is_none() && p.has_read("you own in|from") {
        first.zones.extend(p.after("and in|from your", zone));
    }
    Some(first)
}

/// `your graveyard`, `all graveyards`, `target player's hand`, `your hand or graveyard`
pub fn place(p: &mut Parser) -> Option<Place> {
    if let Some(zone) =
        p.table(&[("exile", Zone::Exile), ("the command zone", Zone::Command), ("outside the game", Zone::Outside)])
    {
        return Some(Place { zones: vec![zone], owner: None, single: false });
    }
    let single = p.eat("a single");
    let anyone = single || p.at("graveyards") || p.at("a|all|each|any graveyard|graveyards") && p.eat("a|all|each|any");
    let owner = if anyone { None } else { Some(reference::any_possessive(p)?) };
    let mut zones = p.list(if anyone { "or|and/or|and" } else { "or|and/or" }, zone)?;
    zones.extend(p.after("and", |p| zone(p).filter(|_| p.at_stop())));
    Some(Place { zones, owner, single })
}

/// `graveyard`
pub fn zone(p: &mut Parser) -> Option<Zone> {
    p.table(&[
        ("graveyard|graveyards", Zone::Graveyard),
        ("hand|hands", Zone::Hand),
        ("library|libraries", Zone::Library),
    ])
}

/// What an earlier instruction or a cost did to objects.
///
/// `destroyed`, `dealt damage`
pub fn participle(p: &mut Parser) -> Option<&'static str> {
    const VERBS: [&str; 13] = [
        "destroyed",
        "sacrificed",
        "discarded",
        "exiled",
        "milled",
        "revealed",
        "returned",
        "tapped",
        "untapped",
        "created",
        "drawn",
        "countered",
        "chosen",
    ];
    VERBS
        .into_iter()
        .chain(["manifested"])
        .find(|verb| p.eat(verb))
        .or_else(|| p.table(&[("dealt damage", "dealt"), ("blighted", "blighted")]))
}

/// What the things that are chosen must have to do with each other.
#[derive(Clone, Debug)]
pub enum Together {
    Share(Characteristic),
    Differ(Characteristic),
    /// "of each card type"
    OfEach(Characteristic),
    TotalAtLeast(Value, Amount),
    TotalAtMost(Value, Amount),
    DistinctAtLeast(Characteristic, u8),
}

/// `with different names`, `that share a land type`, `with total power 4 or less`
fn together(p: &mut Parser) -> Option<Together> {
    if let Some(shared) = p.after("that share a", term::characteristic) {
        return require(!p.at("with")).map(|()| Together::Share(shared));
    }
    if p.at("of each color|card|basic|permanent") {
        return p.after("of each", term::characteristic).filter(|_| !p.at("among")).map(Together::OfEach);
    }
    if p.at("with the same name :") && p.eat("with the same name") {
        return Some(Together::Share(Characteristic::Name));
    }
    let symbols = |p: &mut Parser| {
        let (least, color) = (count_word(p)?, p.after("or more", term::color)?);
        p.expect("mana symbols among their mana costs")?;
        Some(Together::TotalAtLeast(Value::Symbols(color), Amount::Is(least)))
    };
    if let Some(restriction) = p.after("with", symbols) {
        return Some(restriction);
    }
    let distinct = |p: &mut Parser| {
        let least = crate::syntax::amount::small_count(p).filter(|_| p.eat("or more"))?;
        term::characteristic(p).filter(|_| p.eat("among them")).map(|which| Together::DistinctAtLeast(which, least))
    };
    if let Some(restriction) = p.after("with", distinct) {
        return Some(restriction);
    }
    if let Some(measure) = p.after("with total", term::measure) {
        return match comparison(p)? {
            (Comparison::AtLeast, bound) => Some(Together::TotalAtLeast(measure, bound)),
            (Comparison::AtMost, bound) => Some(Together::TotalAtMost(measure, bound)),
            _ => None,
        };
    }
    p.table(&[
        ("with different names", Together::Differ(Characteristic::Name)),
        ("with different powers", Together::Differ(Characteristic::Power)),
        ("with equal toughness", Together::Share(Characteristic::Toughness)),
        ("that each? have a? different name|names", Together::Differ(Characteristic::Name)),
        ("that share no creature types", Together::Differ(Characteristic::CreatureType)),
        ("with the same name as one another", Together::Share(Characteristic::Name)),
        ("with different mana values", Together::Differ(Characteristic::ManaValue)),
        ("controlled by different players", Together::Differ(Characteristic::Player)),
        ("controlled by the same player", Together::Share(Characteristic::Player)),
    ])
}

#[derive(Clone, Debug)]
pub enum ObjectModifier {
    /// Of a spell: "that wasn't cast".
    NotCast,
    /// "that wasn't cast from its owner's hand"
    NotCastFromHand,
    /// "this Aura can enchant"
    EnchantableBy(NounPhrase),
    /// "that player protects"
    ProtectedBy(NounPhrase),
    /// "it targets"
    TargetedBy(NounPhrase),
    /// Of a spell: "you've cast", whoever controls it.
    CastByYou,
    /// Of a spell: "using teamwork".
    CastUsing(Word),
    /// "that's being cast", "that's being activated"
    BeingPlayed,
    /// Of a card: "that weren't cast this way".
    LeftUncast,
    /// Of a permanent: "you cast this turn".
    YouCastThisTurn,
    NotPutOntoTheBattlefield,
    NotChosen,
    /// "of each of the sacrificed creature's colors": of any of them.
    OfItsColors(reference::ObjectPossessive),
    /// "with mana value of the chosen quality"
    OfChosenParity,
    NotOfChosenParity,
    /// "put onto the battlefield with this enchantment"
    PutByThis,
    CreatedWith(This),
    /// "using mana produced by this land"
    PaidWith(NounPhrase),
    /// Of an ability: "from an artifact source".
    FromSource(NounPhrase),
    WhoseController(OfPlayer),
    NotedInDraft(Word),
    /// "they have controlled continuously since the beginning of the turn"
    HeldAllTurn(NounPhrase),
    OnTheBattlefield,
    /// "you own but don't control"
    Held {
        player: Option<NounPhrase>,
        verbs: Vec<Holding>,
    },
    /// "you own or control"; with `true`, "you neither own nor control".
    OwnedOrControlled(bool),
    With(With),
    Without(With),
    OfChosen(Chosen),
    That(Relative),
    Relation(Relation),
    Did(history::Filter),
}

#[derive(Clone, Copy, Debug)]
pub struct Holding {
    pub owns: bool,
    pub denied: bool,
}

/// `you control`, `with flying`, `that's tapped`, `blocking it`, `of the chosen type`, `that attacked this turn`
pub fn of_object(p: &mut Parser, sort: Sort) -> Option<Node<ObjectModifier>> {
    if p.at("each with") {
        p.skip(1);
    }
    if p.at("from|on the battlefield") {
        let fits =
            |p: &mut Parser| p.eat("on the battlefield") || p.eat("from the battlefield") && p.at("to|and|or|and/or");
        return p.node(|p| (sort == Sort::PERMANENT && fits(p)).then_some(ObjectModifier::OnTheBattlefield));
    }
    node!(
        p,
        |p| arrival(p, sort),
        |p| crate::syntax::ability::draft::noted_quality(p).map(ObjectModifier::NotedInDraft),
        |p| p.after("whose controller", condition::of_player).map(ObjectModifier::WhoseController),
        held_all_turn,
        |p| held(p, sort),
        |p| require(sort == Sort::PERMANENT).and_then(|()| object_of_verb(p)),
        |p| p.after("with", having::with).map(ObjectModifier::With),
        |p| p.after("without", having::without).map(ObjectModifier::Without),
        |p| p.after("of", chosen).map(ObjectModifier::OfChosen),
        |p| require(p.follows("cards"))
            .and_then(|()| p.after("of each of", reference::object_possessive))
            .filter(|_| p.eat("colors"))
            .map(ObjectModifier::OfItsColors),
        |p| relative(p, sort).map(ObjectModifier::That),
        |p| relation(p).map(ObjectModifier::Relation),
        |p| history::filter(p).map(ObjectModifier::Did),
    )
}

/// `this Aura can enchant`, `that player protects`
fn object_of_verb(p: &mut Parser) -> Option<ObjectModifier> {
    if p.at("it targets") || p.at("this|that spell targets") {
        return known(p, Sort::STACK).filter(|_| p.eat("targets") && p.at_stop()).map(ObjectModifier::TargetedBy);
    }
    if p.ahead("protect|protects") {
        return matched(p, Sort::PLAYER).filter(|_| p.eat("protect|protects")).map(ObjectModifier::ProtectedBy);
    }
    require(p.ahead("can enchant") && !p.at("it"))?;
    known(p, Sort::MOVABLE).filter(|_| p.eat("can enchant")).map(ObjectModifier::EnchantableBy)
}

/// How it came, or did not.
///
/// `that wasn't cast`, `not chosen this way`, `created with this creature`, `that mana from a Treasure was spent to cast`
fn arrival(p: &mut Parser, sort: Sort) -> Option<ObjectModifier> {
    use ObjectModifier::*;
    if sort == Sort::SPELL && p.eat("that wasn't|weren't cast from its|their owner|owners 's hand|hands") {
        return Some(NotCastFromHand);
    }
    if sort == Sort::SPELL && p.eat("that wasn't|weren't cast") {
        return Some(NotCast);
    }
    if sort == Sort::PERMANENT && p.eat("you cast this turn") {
        return Some(YouCastThisTurn);
    }
    if sort == Sort::SPELL && p.at("you've cast is") && p.eat("you've cast") {
        return Some(CastByYou);
    }
    if sort == Sort::SPELL && p.eat("using teamwork") {
        return Some(CastUsing("teamwork".into()));
    }
    if sort.within(Sort::STACK) && p.eat("that's being cast|activated") {
        return Some(BeingPlayed);
    }
    if p.eat("put onto the battlefield with this") {
        return (crate::syntax::variant::own_type(p) || term::type_noun(p).is_some()).then_some(PutByThis);
    }
    let fixed = p.table(&[
        ("that wasn't|weren't cast this? way?", LeftUncast),
        ("not cast this way", LeftUncast),
        ("that weren't put onto the battlefield this? way?", NotPutOntoTheBattlefield),
        ("that wasn't|weren't chosen this way", NotChosen),
        ("except creatures|permanents|those chosen this way", NotChosen),
        ("not chosen this way", NotChosen),
        ("with mana value of the chosen quality", OfChosenParity),
        ("with mana value of that quality", OfChosenParity),
        ("without mana value of the chosen quality", NotOfChosenParity),
    ]);
    fixed
        .or_else(|| p.after("created with", this).map(CreatedWith))
        .or_else(|| p.after("using mana produced by", |p| known(p, Sort::PERMANENT)).map(PaidWith))
        .or_else(|| {
            p.after("from|of", |p| require(sort == Sort::ABILITY).and_then(|()| matched(p, Sort::OBJECT)))
                .map(FromSource)
        })
        .or_else(|| {
            let source = p.after("that mana from", |p| matched(p, Sort::PERMANENT))?;
            p.expect("was spent to cast").map(|()| PaidWith(source))
        })
}

/// `the active player has controlled continuously since the beginning of the turn`
fn held_all_turn(p: &mut Parser) -> Option<ObjectModifier> {
    require(p.ahead("since the beginning of the turn"))?;
    if p.at("that they|you") {
        p.skip(1);
    }
    let player = known(p, Sort::PLAYER)?;
    p.expect("has|have? controlled continuously? since the beginning of the turn")?;
    Some(ObjectModifier::HeldAllTurn(player))
}

/// `you control`, `an opponent owns`, `they don't control`, `you own but don't control`
fn held(p: &mut Parser, sort: Sort) -> Option<ObjectModifier> {
    if let Some(denied) = p.table(&[("you own or control", false), ("you neither own nor control", true)]) {
        return Some(ObjectModifier::OwnedOrControlled(denied));
    }
    if p.at("that your opponents control") {
        p.skip(1);
    }
    // "A creature each opponent controls" would be a choice for each of them.
    let is_of_all = p.at("each opponent|player controls") && {
        p.step_back();
        let is_each = p.follows("each");
        p.skip(1);
        is_each
    };
    let player =
        if p.eat("they") { None } else { Some(phrase(p, Sort::PLAYER).filter(|it| is_of_all || it.is_any())?) };
    let verb = |p: &mut Parser| {
        let (denied, owns) = (p.eat("don't|doesn't"), p.eat("own|owns"));
        let is_read = owns
            || p.eat("control|controls")
            // These are said of an object as it was at an event, or as it last was.
            || (p.at("controlled that were")
                || p.at("controlled that? was destroyed|attached|put")
                || p.at("controlled was dealt excess")
                || p.at("controlled attached to")
                || p.at("controlled dealt")
                || p.at("controlled this turn")
                || p.at("controlled or a|an")
                || p.at("controlled that died")
                || p.at("controlled left the battlefield"))
                && p.eat("controlled")
            || sort == Sort::SPELL && p.eat("cast|casts");
        is_read.then_some(Holding { owns, denied })
    };
    p.eat("both|already");
    Some(ObjectModifier::Held { player, verbs: p.list("and|but", verb)? })
}

#[cfg(test)]
examples!("filter.rs": held_all_turn, object_of_verb, place, zone, participle, together,
    modifier = |p| {
        let cards = p.within(crate::syntax::words::split("cards"), |p| super::noun::description(p, false))?;
        modifier(p, &cards)
    },
    origin = |p| origin(p, Sort::SPELL),
    located = |p| located(p, Sort::CARD, false),
    of_object = |p| of_object(p, Sort::PERMANENT),
    arrival = |p| arrival(p, Sort::SPELL),
    held = |p| held(p, Sort::PERMANENT),
);

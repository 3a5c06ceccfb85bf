//! What players do. Verbs that move cards are in [`super::movement`], keyword actions in [`super::action`].

use crate::syntax::action::{self, Action};
use crate::syntax::amount::{self as amounts, ForEach};
use crate::syntax::attraction::{self, AttractionVerb};
use crate::syntax::choosing::{self, Choose};
use crate::syntax::counter_verb::{self, CounterVerb};
use crate::syntax::keywords::{self, Granted};
use crate::syntax::mana::{self, Add};
use crate::syntax::movement::{self, Movement};
use crate::syntax::permission::{self, CastNow};
use crate::syntax::phrase::{Ending, ending};
use crate::syntax::predicate::{self, Apply};
use crate::syntax::prelude::*;
use crate::syntax::reference::{ObjectPossessive, object_possessive};
use crate::syntax::shaping::{self, Shaping};
use crate::syntax::stack_verb::{self, CopyVerb, Countering};
use crate::syntax::sticker::{self, StickerVerb};
use crate::syntax::token::{self, Create};
use crate::syntax::variant::{self, VariantVerb};

pub type Verb = Node<VerbPhrase>;

/// A verb and all that follows it.
#[derive(Clone, Debug)]
pub enum VerbPhrase {
    Draw(Cards),
    DrawUpTo(Amount),
    Scry(Amount),
    Surveil(Amount),
    GainLife(Amount),
    GainControl(Object, Apply),
    LoseLife(Amount),
    LoseTheGame,
    LoseUnspentMana,
    WinTheGame,
    BecomeTheMonarch,
    TakeTheInitiative,
    TakeExtraTurn,
    TakeTwoExtraTurns,
    GetEmblem(Granted),
    Tap(Object),
    Untap(Object),
    TapOrUntap(Object),
    /// "simultaneously untap ... and tap ..."
    AtOnce(Vec<Verb>),
    RemoveFromCombat(Object),
    Copy(CopyVerb),
    Add(Add),
    Create(Create),
    Choose(Choose),
    ChooseSecretly(Choose),
    /// "put another counter of that kind on it", "give that player another counter of that kind"
    PutChosenCounter(NounPhrase),
    /// "reselect which player it is attacking", and whether it says no "or permanent".
    Reselect(NounPhrase, bool),
    /// "unlock a locked door of a Room you control"
    UnlockDoor(NounPhrase),
    /// "lock or unlock a door of target Room you control"
    LockOrUnlockDoor(NounPhrase),
    Cast(CastNow),
    Counters(CounterVerb),
    Movement(Movement),
    Own(OwnVerb),
    Shaping(Shaping),
    Action(Action),
    Sticker(StickerVerb),
    Attraction(AttractionVerb),
}

/// A verb that only the controller of the spell or ability carries out.
#[derive(Clone, Debug)]
pub enum OwnVerb {
    Destroy {
        what: Node<Destroyed>,
        can_regenerate: bool,
    },
    Counter(Countering),
    Regenerate(Object),
    Attach(Attach),
    SwitchPowerAndToughness(ObjectPossessive, Apply),
    /// "switch the power and toughness of ...", "switch each creature's power and toughness"
    SwitchEach(Object, Apply),
    Variant(VariantVerb),
}

#[derive(Clone, Debug)]
pub enum Destroyed {
    /// "all lands or all creatures"
    OneOf(Vec<NounPhrase>),
    Object(Object),
}

#[derive(Clone, Debug)]
pub struct Attach {
    pub what: NounPhrase,
    pub to: Object,
    /// Whether `to` is "it".
    pub to_it: bool,
    /// Whether `to` is "another" than what it is attached to.
    pub to_another: bool,
    /// Whether an "unattach it" follows.
    pub is_unattached_later: bool,
}

/// The object of a verb.
#[derive(Clone, Debug)]
pub struct Object {
    pub phrase: NounPhrase,
    pub ending: Ending,
}

impl Object {
    /// The phrase that has just been read, with the words that end it.
    pub fn ended(p: &mut Parser, phrase: NounPhrase) -> Object {
        Object { ending: ending(p, &phrase), phrase }
    }
}

/// A number of cards.
pub type Cards = Amount;

/// How many times over.
#[derive(Clone, Debug)]
pub enum Multiplier {
    /// "twice", "equal to its power"
    Stated(Amount),
    ForEach(ForEach),
}

/// The next word as a verb in its plain form, if it agrees with the subject.
/// `draw [a card]`
fn stem(p: &mut Parser) -> Option<String> {
    let inflected = p.scope.inflected;
    p.word(|word| match word.lower.as_str() {
        plain if !inflected => Some(plain.to_owned()),
        "scries" => Some("scry".to_owned()),
        "copies" => Some("copy".to_owned()),
        other if other.ends_with("ches") || other.ends_with("sses") => other.strip_suffix("es").map(str::to_owned),
        other => other.strip_suffix('s').map(str::to_owned),
    })
}

/// `draw two cards`, `also destroy target creature`, `put it into your hand`, `put a +1/+1 counter on it`
pub fn verb(p: &mut Parser) -> Option<Verb> {
    p.eat("also");
    if p.eat("simultaneously") {
        return p.node(|p| Some(VerbPhrase::AtOnce(vec![verb(p)?, p.after("and", verb)?])));
    }
    if p.eat("secretly choose") {
        return p.node(|p| choosing::choose(p).map(VerbPhrase::ChooseSecretly));
    }
    let stem = &stem(p)?;
    node!(
        p,
        |p| player_verb(p, stem),
        |p| counter_verb::verb(p, stem).map(VerbPhrase::Counters),
        |p| movement::verb(p, stem).map(VerbPhrase::Movement),
        |p| own_verb(p, stem).map(VerbPhrase::Own),
        |p| shaping::verb(p, stem).map(VerbPhrase::Shaping),
        |p| sticker::verb(p, stem).map(VerbPhrase::Sticker),
        |p| attraction::verb(p, stem).map(VerbPhrase::Attraction),
        |p| action::verb(p, stem).map(VerbPhrase::Action)
    )
}

/// After a verb that any player can be told to do, here "gain".
/// `3 life`, `control of target creature until end of turn`
fn player_verb(p: &mut Parser, stem: &str) -> Option<VerbPhrase> {
    let tapped = |p: &mut Parser| whole(p, Sort::PERMANENT);
    match stem {
        "draw" if p.eat("up to") => number(p).filter(|_| p.eat("cards")).map(VerbPhrase::DrawUpTo),
        "draw" => cards(p).map(VerbPhrase::Draw),
        "scry" => first!(p, |p| quantity(p, "card|cards"), number).map(VerbPhrase::Scry),
        "surveil" => number(p).map(VerbPhrase::Surveil),
        "gain" if p.eat("control of") => Some(VerbPhrase::GainControl(whole(p, Sort::PERMANENT)?, predicate::apply(p))),
        "gain" => quantity(p, "life").map(VerbPhrase::GainLife),
        "lose" if p.eat("all unspent mana") => Some(VerbPhrase::LoseUnspentMana),
        "lose" if p.eat("the game") => Some(VerbPhrase::LoseTheGame),
        "lose" => first!(p, |p| quantity(p, "life"), amounts::half).map(VerbPhrase::LoseLife),
        "win" if p.eat("the game") => Some(VerbPhrase::WinTheGame),
        "become" if p.eat("the monarch") => Some(VerbPhrase::BecomeTheMonarch),
        "take" => p.table(&[
            ("the initiative", VerbPhrase::TakeTheInitiative),
            ("an extra turn after this one", VerbPhrase::TakeExtraTurn),
            ("two extra turns after this one", VerbPhrase::TakeTwoExtraTurns),
        ]),
        "get" => p.after("an emblem with", keywords::granted).map(VerbPhrase::GetEmblem),
        "tap" if p.eat("or untap") => tapped(p).map(VerbPhrase::TapOrUntap),
        "tap" => tapped(p).map(VerbPhrase::Tap),
        "untap" => tapped(p).map(VerbPhrase::Untap),
        "remove" => whole(p, Sort::PERMANENT).filter(|_| p.eat("from combat")).map(VerbPhrase::RemoveFromCombat),
        "copy" => stack_verb::copy(p).map(VerbPhrase::Copy),
        "add" => mana::add(p).map(VerbPhrase::Add),
        "create" => token::create(p).map(VerbPhrase::Create),
        "choose" => choosing::choose(p).map(VerbPhrase::Choose),
        "put" if p.eat("a|an|another additional? counter of that kind on") => {
            listed(p, Sort::DAMAGEABLE).map(VerbPhrase::PutChosenCounter)
        }
        "give" if p.ahead("another counter of that kind") => known(p, Sort::DAMAGEABLE)
            .filter(|_| p.eat("another counter of that kind"))
            .map(VerbPhrase::PutChosenCounter),
        "reselect" => {
            let players_only = p.table(&[("which player or permanent", false), ("which player", true)])?;
            Some(VerbPhrase::Reselect(known(p, Sort::PERMANENT).filter(|_| p.eat("is attacking"))?, players_only))
        }
        "unlock" if p.eat("a locked door of") => matched(p, Sort::PERMANENT).map(VerbPhrase::UnlockDoor),
        "lock" if p.eat("or unlock a door of") => known(p, Sort::PERMANENT).map(VerbPhrase::LockOrUnlockDoor),
        // The player may always decline, so an order to cast is not read.
        "cast" if p.scope.optional || p.at("any number of") => permission::cast_now(p).map(VerbPhrase::Cast),
        _ => None,
    }
}

/// After a verb of the controller's own, here "switch".
/// `target creature's power and toughness until end of turn`
fn own_verb(p: &mut Parser, stem: &str) -> Option<OwnVerb> {
    match stem {
        "destroy" => destroy(p),
        "counter" => stack_verb::counter(p).map(OwnVerb::Counter),
        "planeswalk" | "roll" | "abandon" => variant::verb(p, stem).map(OwnVerb::Variant),
        "regenerate" => whole(p, Sort::PERMANENT).map(OwnVerb::Regenerate),
        "attach" => attach(p).map(OwnVerb::Attach),
        "switch" if p.at("the power") || p.at("each") => {
            let creatures = match p.after("the power and toughness of", |p| whole(p, Sort::PERMANENT)) {
                Some(creatures) => creatures,
                None => whole(p, Sort::PERMANENT).filter(|_| p.eat("'s power and toughness"))?,
            };
            Some(OwnVerb::SwitchEach(creatures, predicate::apply(p)))
        }
        "switch" => {
            let creature = object_possessive(p).filter(|_| p.eat("power and toughness"))?;
            Some(OwnVerb::SwitchPowerAndToughness(creature, predicate::apply(p)))
        }
        _ => None,
    }
}

/// `target creature`, `all artifacts and enchantments`
pub fn whole(p: &mut Parser, want: Sort) -> Option<Object> {
    let phrase = objects(p, want)?;
    Some(Object::ended(p, phrase))
}

/// `two cards`, `an additional card`, `another card`
pub fn cards(p: &mut Parser) -> Option<Cards> {
    // The card of the draw step has been drawn by the time that an ability says "additional".
    let another = |p: &mut Parser| p.expect("another card").map(|()| Amount::ONE);
    first!(p, |p| quantity(p, "card|cards"), |p| quantity(p, "additional card|cards"), another)
}

/// `twice`, `three times`, `for each creature you control`
pub fn how_often(p: &mut Parser) -> Multiplier {
    match p.attempt(amounts::repetitions) {
        Some(times) => Multiplier::Stated(amounts::for_each(p).of(times)),
        None => Multiplier::ForEach(amounts::for_each(p)),
    }
}

/// What ends a phrase that begins with "a number of", or else any "for each".
/// `equal to its power`
pub fn multiplier(p: &mut Parser, is_a_number_of: bool) -> Option<Multiplier> {
    if is_a_number_of {
        return p.after("equal to", amount).map(Multiplier::Stated);
    }
    Some(Multiplier::ForEach(amounts::for_each(p)))
}

/// `target creature. It can't be regenerated`, `all lands or all creatures`
fn destroy(p: &mut Parser) -> Option<OwnVerb> {
    let all = |p: &mut Parser| require(p.at("all")).and_then(|()| listed(p, Sort::PERMANENT));
    let one_of = |p: &mut Parser| p.list("or", all).filter(|options| options.len() > 1).map(Destroyed::OneOf);
    let what = node!(p, one_of, |p| whole(p, Sort::PERMANENT).map(Destroyed::Object))?;
    let forbids = p.eat(". it|they can't be regenerated")
        || p.eat(". a? creature|creatures|artifacts destroyed this way can't be regenerated")
        || p.eat("and it can't be regenerated")
        || p.eat(". that|those|the creature|creatures can't be regenerated");
    Some(OwnVerb::Destroy { what, can_regenerate: !forbids })
}

/// `this Equipment to it`, `target Aura to another creature`
fn attach(p: &mut Parser) -> Option<Attach> {
    let what = phrase(p, Sort::PERMANENT)?;
    let to_it = p.at("to it");
    let is_another = p.at("to another");
    let want = if is_another { Sort::DAMAGEABLE.or(Sort::CARD) } else { Sort::DAMAGEABLE };
    let to = p.after("to", |p| phrase(p, want))?;
    // Nothing else can be chosen (CR 608.2d).
    if to.is_choice() {
        p.eat("it can enchant");
    }
    let to_another = is_another && to.is_choice();
    Some(Attach { what, to: Object::ended(p, to), to_it, to_another, is_unattached_later: p.comes("unattach it") })
}

#[cfg(test)]
examples!("verb.rs": stem, verb, player_verb = |p| player_verb(p, "gain"), own_verb = |p| own_verb(p, "switch"),
    whole = |p| whole(p, Sort::PERMANENT), cards, how_often = |p| Some(how_often(p)),
    multiplier = |p| multiplier(p, true), destroy, attach);

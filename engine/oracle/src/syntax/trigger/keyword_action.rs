//! The rarer events: those of [`KeywordAction`], of mana, of counters and of abilities.

use rummage_model::{Defines, KeywordAction};

use crate::syntax::amount::small_count;
use crate::syntax::event::{self, Counters, Event, object_of};
use crate::syntax::indirect::{UpkeepCost, upkeep_cost};
use crate::syntax::new_words;
use crate::syntax::prelude::*;
use crate::syntax::{mana, object_event, term, words};

/// What a player does.
#[derive(Clone, Debug)]
pub enum PlayerAction {
    Plain(KeywordAction),
    Expends(u8),
    /// A keyword action that goes by its name, as one that the rulebook lacks does, and its object.
    New(Word, NounPhrase),
    RollsToVisit,
    SearchesOwnLibrary,
    UnlocksThisDoor,
    GetsEnergy,
    /// "waterbend, earthbend, firebend, or airbend"
    Bends,
    Rolls(Rolled),
    TapsForMana(NounPhrase, ManaMade),
    Exerts(NounPhrase),
    CastsOrCopies(NounPhrase),
    Copies(NounPhrase),
    CreatesOrSacrifices(NounPhrase),
    TurnsFaceUp(NounPhrase),
    /// "tap an untapped creature an opponent controls"
    Taps(NounPhrase),
    /// "untap one or more permanents during your untap step"
    UntapsInStep(NounPhrase),
    PutsCounters(Counters, NounPhrase),
    PutsSticker(Option<rummage_model::StickerKind>, Option<NounPhrase>),
    /// "activate a boast ability"
    ActivatesKeyword(Vec<Word>, Option<NounPhrase>),
    ChoosesRingBearer,
    SolvesCase,
    Kicks(NounPhrase),
    /// With `false`, "doesn't pay".
    Pays(UpkeepCost, bool),
    /// Any ability of it, mana abilities too, "without {T} in its activation cost".
    ActivatesWithoutTapping(NounPhrase),
    /// An ability that isn't a mana ability.
    Activates {
        source: Option<NounPhrase>,
        targets: Option<NounPhrase>,
    },
}

#[derive(Clone, Debug)]
pub enum Rolled {
    OneOrMoreDice,
    Die,
    OneOf(Vec<i32>),
    OrHigher(i32),
    /// Before any modifier (CR 706.2).
    Natural(i32),
    /// "your third die each turn"
    Nth(u8),
}

#[derive(Clone, Copy, Debug)]
pub enum ManaMade {
    Any,
    Of(ManaType),
}

/// What an object does, or has done to it.
#[derive(Clone, Debug)]
pub enum ObjectAction {
    Plain(KeywordAction),
    /// "exploits a creature"
    Transitive(KeywordAction, NounPhrase),
    /// "explores a land card"
    Explores(NounPhrase),
    TappedForChosenColor,
    TappedFor(ManaMade),
    BecomesLevel(i32),
    /// "becomes renowned"
    Designated(Word),
    Transforms,
    Milled,
    Sacrificed,
    Destroyed,
}

/// The events that have no subject of the usual kind.
#[derive(Clone, Debug)]
pub enum Impersonal {
    RingTemptsYou,
    PlayersFinishVoting,
    /// "a creature entering causes a triggered ability of that creature to trigger"
    CausesTrigger {
        cause: Cause,
        own: bool,
    },
    /// "the fourth spell of a turn is cast"
    NthSpellOfTurn(u8, crate::syntax::noun::Description),
    /// "day becomes night or night becomes day"
    DaytimeChanges,
    HauntedCreatureDies,
    FinalChapterResolves(NounPhrase),
    LastCounterRemoved(CounterKind, NounPhrase),
    NthCounterPut(u8, CounterKind, This),
    /// "a spell or ability an opponent controls causes you to discard"
    OpponentCausesDiscard(NounPhrase),
    /// "a spell or ability an opponent controls destroys"
    SpellOrAbility {
        is_yours: bool,
        does: KeywordAction,
        what: NounPhrase,
    },
    DamageIsDealt {
        combat: Option<bool>,
        to: NounPhrase,
    },
}

/// What causes an ability to trigger (CR 603.2d).
pub type Cause = Event;

fn named(name: &str) -> KeywordAction {
    KeywordAction::Named(name.into())
}

/// `expend 4`, `roll a die`, `put one or more +1/+1 counters on a creature`
pub fn of_player(p: &mut Parser) -> Option<PlayerAction> {
    first!(
        p,
        |p| p.after("expend", small_count).map(PlayerAction::Expends),
        |p| p.table(&[
            ("search|searches|searched your|their library", PlayerAction::SearchesOwnLibrary),
            ("unlock this door", PlayerAction::UnlocksThisDoor),
            ("choose a creature as your ring-bearer", PlayerAction::ChoosesRingBearer),
            ("solve a case", PlayerAction::SolvesCase),
            ("get one or more {e}", PlayerAction::GetsEnergy),
            ("roll to visit your attractions", PlayerAction::RollsToVisit),
            ("waterbend , earthbend , firebend , or airbend", PlayerAction::Bends),
        ]),
        |p| plain(p).map(PlayerAction::Plain),
        |p| p.after("roll|rolls|rolled", rolled).map(PlayerAction::Rolls),
        with_object,
        puts_counters,
        |p| crate::syntax::sticker::event(p).map(|(kind, on)| PlayerAction::PutsSticker(kind, on)),
        |p| crate::syntax::attraction::event(p).map(|(action, object)| PlayerAction::New(action, object)),
        |p| p.after("activate|activates", ability_of),
        |p| p.after("kick|kicks", |p| object_of(p, Sort::SPELL)).map(PlayerAction::Kicks),
        |p| {
            let is_paid = p.table(&[("pay|pays", true), ("don't|doesn't pay", false), ("fail|fails to pay", false)])?;
            Some(PlayerAction::Pays(upkeep_cost(p)?, is_paid))
        },
        |p| p.after("activate|activates|activated a|an", ability),
        |p| new_words::name(p, Defines::Action).map(|name| PlayerAction::Plain(named(&name))),
        |p| Some(PlayerAction::New(new_words::name(p, Defines::Transitive)?, object_of(p, Sort::MOVABLE)?)),
        |p| new_words::standing_for(p, Defines::Event, of_player),
    )
}

/// `proliferate`, `commits a crime`
fn plain(p: &mut Parser) -> Option<KeywordAction> {
    p.table(&[
        ("shuffle|shuffles your|their library", KeywordAction::Shuffle),
        ("proliferate", KeywordAction::Proliferate),
        ("roll a die 's highest natural result", KeywordAction::RollHighest),
        ("commit|commits|committed a crime", KeywordAction::CommitCrime),
        ("choose|chooses|chose|chosen one or more modes for a spell or ability", KeywordAction::ChooseModes),
        ("win|wins a coin flip", KeywordAction::WinFlip),
        ("lose|loses a coin flip", KeywordAction::LoseFlip),
        ("flip|flips one or more coins", KeywordAction::Flip),
        ("choose to put one or more cards on the bottom of your library while scrying", KeywordAction::ScryToBottom),
        ("discard|discards one or more cards at random", named(rummage_model::DISCARD_AT_RANDOM)),
        ("select|selects one or more targets at random", named(rummage_model::TARGET_AT_RANDOM)),
        ("choose|chooses one or more modes at random", named(rummage_model::CHOOSE_MODES_AT_RANDOM)),
        ("pay|pays life", KeywordAction::PayLife),
        ("venture into the dungeon", KeywordAction::Venture),
        ("complete a dungeon", KeywordAction::CompleteDungeon),
        ("become|becomes the monarch", KeywordAction::BecomeMonarch),
        ("take|takes the initiative", KeywordAction::TakeInitiative),
        ("lose|loses the game", KeywordAction::LoseGame),
        ("fully unlock a room", KeywordAction::FullyUnlock),
        ("investigate|investigates", named("investigate")),
        ("forage", named("forage")),
        ("win|wins a clash", named("win a clash")),
        ("clash and win", named("win a clash")),
        ("clash", named("clash")),
        ("discover", named("discover")),
        ("collect evidence", named("collect evidence")),
        ("manifest dread", named("manifest dread")),
        ("foretell a card", named("foretell")),
        ("give a gift", named("give a gift")),
    ])
}

/// After "roll".
/// `one or more dice`, `a 1 or 2`, `a 4 or higher`
fn rolled(p: &mut Parser) -> Option<Rolled> {
    first!(
        p,
        |p| p.table(&[("one or more dice", Rolled::OneOrMoreDice), ("a die", Rolled::Die)]),
        |p| p.after("a", count_word).filter(|_| p.eat("or higher")).map(Rolled::OrHigher),
        |p| p.after("your|their", term::ordinal).filter(|_| p.eat("die each turn")).map(Rolled::Nth),
        |p| p.after("a natural", count_word).map(Rolled::Natural),
        |p| p.after("a", |p| p.list("or", count_word)).map(Rolled::OneOf),
    )
}

/// `for mana`, `for {C}`
fn mana_made(p: &mut Parser) -> Option<ManaMade> {
    if p.eat("for mana") { Some(ManaMade::Any) } else { p.after("for", mana::mana_type).map(ManaMade::Of) }
}

/// `taps a land for mana`, `exert a creature`, `cast or copy a spell`, `turn a permanent face up`
fn with_object(p: &mut Parser) -> Option<PlayerAction> {
    let permanent = |p: &mut Parser| object_of(p, Sort::PERMANENT);
    let spell = |p: &mut Parser| object_of(p, Sort::SPELL);
    first!(
        p,
        |p| Some(PlayerAction::TapsForMana(p.after("tap|taps", permanent)?, mana_made(p)?)),
        |p| require(p.at("tap an|one or? more? untapped") && p.ahead("opponent|opponents"))
            .and_then(|()| p.after("tap", permanent))
            .map(PlayerAction::Taps),
        |p| p.after("exert", permanent).map(PlayerAction::Exerts),
        |p| p.after("untap", permanent).filter(|_| p.eat("during your untap step")).map(PlayerAction::UntapsInStep),
        |p| p.after("cast|casts or copy|copies", spell).map(PlayerAction::CastsOrCopies),
        |p| p.after("copy|copies", spell).map(PlayerAction::Copies),
        |p| p.after("create or sacrifice", permanent).map(PlayerAction::CreatesOrSacrifices),
        |p| p.after("turn|turned", permanent).filter(|_| p.eat("face up")).map(PlayerAction::TurnsFaceUp),
    )
}

/// `put one or more +1/+1 counters on a creature`
fn puts_counters(p: &mut Parser) -> Option<PlayerAction> {
    let counters = p.after("put|puts", event::counters)?;
    Some(PlayerAction::PutsCounters(counters, p.after("on", |p| object_of(p, Sort::DAMAGEABLE))?))
}

/// After "activate".
/// `this creature's outlast ability`, `an artifact's ability without {T} in its activation cost`
/// `an ability of enchanted artifact without {T} in its activation cost`
fn ability_of(p: &mut Parser) -> Option<PlayerAction> {
    let is_named_last = p.eat("an ability of");
    let source = matched(p, Sort::PERMANENT).filter(|_| is_named_last || p.eat("'s"))?;
    if p.eat("ability? without {t} in its activation cost") {
        return Some(PlayerAction::ActivatesWithoutTapping(source));
    }
    match ability(p)? {
        PlayerAction::ActivatesKeyword(keywords, None) => Some(PlayerAction::ActivatesKeyword(keywords, Some(source))),
        _ => None,
    }
}

/// After "activate an".
/// `exhaust ability`, `ability of an artifact that isn't a mana ability`, `ability that targets a creature`
fn ability(p: &mut Parser) -> Option<PlayerAction> {
    const KINDS: [&str; 9] =
        ["boast", "exhaust", "ninjutsu", "power-up", "equip", "loyalty", "embalm", "eternalize", "outlast"];
    let keywords = p.list("or", |p| KINDS.into_iter().find(|name| p.eat(name)).map(Word::from));
    p.expect("ability")?;
    let source = p.after("of", |p| object_of(p, Sort::MOVABLE));
    if let Some(keywords) = keywords {
        return Some(PlayerAction::ActivatesKeyword(keywords, source));
    }
    let targets = p.after("that targets", |p| object_of(p, Sort::DAMAGEABLE));
    // A mana ability has no target.
    require(targets.is_some() || p.eat("that isn't a mana ability"))?;
    Some(PlayerAction::Activates { source, targets })
}

/// `is tapped for mana`, `becomes level 2`, `explores a land card`, `phases in`
pub fn of_object(p: &mut Parser) -> Option<ObjectAction> {
    first!(
        p,
        |p| p.expect("is tapped for mana of the chosen color").map(|()| ObjectAction::TappedForChosenColor),
        |p| p.after("is tapped", mana_made).map(ObjectAction::TappedFor),
        |p| p.after("becomes level", count_word).map(ObjectAction::BecomesLevel),
        |p| new_words::name(p, Defines::Performance).map(|name| ObjectAction::Plain(named(&name))),
        |p| {
            require(p.eat("is|are destroyed") || p.follows("or") && p.eat("destroyed"))
                .map(|()| ObjectAction::Destroyed)
        },
        transitive,
        |p| p.after("explores", |p| object_of(p, Sort::CARD)).map(ObjectAction::Explores),
        intransitive,
    )
}

/// `exploits a creature`, `becomes attached to a creature`
fn transitive(p: &mut Parser) -> Option<ObjectAction> {
    let action = p.table(&[
        ("exploits", named("exploit")),
        ("mentors", named("mentor")),
        ("crews|crewed", named("crew")),
        ("saddles", named("ride")),
        ("becomes attached to", KeywordAction::Attach),
        ("becomes unattached from", KeywordAction::Unattach),
    ])?;
    Some(ObjectAction::Transitive(action, object_of(p, Sort::PERMANENT)?))
}

/// `is turned face up`, `becomes renowned`, `was sacrificed`
fn intransitive(p: &mut Parser) -> Option<ObjectAction> {
    use ObjectAction::*;
    p.table(&[
        ("is|are|was turned face up", Plain(KeywordAction::TurnFaceUp)),
        ("mutates", Plain(KeywordAction::Mutate)),
        ("is countered", Plain(KeywordAction::Counter)),
        ("becomes tapped to pay a teamwork cost", Plain(KeywordAction::TapToPay("teamwork".into()))),
        ("phase|phases in", Plain(KeywordAction::PhaseIn)),
        ("phase|phases out", Plain(KeywordAction::PhaseOut)),
        ("been exerted", Plain(KeywordAction::Exert)),
        ("explores", Plain(named("explore"))),
        ("regenerates|regenerated", Plain(named("regenerate"))),
        ("evolves", Plain(named("evolve"))),
        ("trains", Plain(named("train"))),
        ("enlists|enlisted a creature", Plain(named("enlist"))),
        ("connives", Plain(named("connive"))),
        ("becomes saddled", Plain(named("saddle"))),
        ("becomes crewed", Plain(named("become crewed"))),
        ("becomes plotted", Designated("plotted".into())),
        ("becomes renowned", Designated("renowned".into())),
        ("transforms", Transforms),
        ("is|are|was|were milled", Milled),
        ("is|are|was|were sacrificed", Sacrificed),
    ])
}

/// `the Ring tempts you`, `the final chapter ability of a Saga you control resolves`, `combat damage is dealt to you`
pub fn impersonal(p: &mut Parser) -> Option<Impersonal> {
    first!(
        p,
        |p| p.table(&[
            ("the ring tempts you", Impersonal::RingTemptsYou),
            ("players finish voting", Impersonal::PlayersFinishVoting),
            ("day becomes night or night becomes day", Impersonal::DaytimeChanges),
            ("the creature it|this card? haunts dies", Impersonal::HauntedCreatureDies),
        ]),
        |p| {
            let saga = p.after("the final chapter ability of", |p| object_of(p, Sort::PERMANENT))?;
            p.expect("resolves").map(|()| Impersonal::FinalChapterResolves(saga))
        },
        certain_counter,
        spell_or_ability,
        |p| {
            require(p.ahead("causes a triggered ability"))?;
            let cause = cause(p).filter(|_| p.eat("causes a triggered ability"))?;
            let own = p.eat("of that creature|permanent");
            p.expect("to trigger").map(|()| Impersonal::CausesTrigger { cause, own })
        },
        |p| {
            let (nth, spells) = (p.after("the", term::ordinal)?, crate::syntax::noun::description(p, false)?);
            p.expect("of a turn is cast").map(|()| Impersonal::NthSpellOfTurn(nth, spells))
        },
        |p| {
            let combat = object_event::damage_kind(p)?;
            Some(Impersonal::DamageIsDealt {
                combat,
                to: p.after("is dealt to", |p| phrases(p, Sort::DAMAGEABLE, "or"))?,
            })
        },
    )
}

/// `the last time counter is removed from this card`, `the fourth plan counter is put on this enchantment`
fn certain_counter(p: &mut Parser) -> Option<Impersonal> {
    if let Some(kind) = p.after("the last", term::counter) {
        return Some(Impersonal::LastCounterRemoved(kind, p.after("is removed from", |p| known(p, Sort::MOVABLE))?));
    }
    Some(Impersonal::NthCounterPut(p.after("the", term::ordinal)?, term::counter(p)?, p.after("is put on", this)?))
}

/// `a spell or ability an opponent controls causes you to discard a card`
/// `a spell or ability you control counters a spell`
fn spell_or_ability(p: &mut Parser) -> Option<Impersonal> {
    p.expect("a spell or ability")?;
    let is_yours = p.table(&[("an opponent controls", false), ("you control", true)])?;
    if !is_yours && p.eat("causes you to discard") {
        return matched(p, Sort::CARD).map(Impersonal::OpponentCausesDiscard);
    }
    let (does, sort) = p.table(&[
        ("destroys", (KeywordAction::Destroy, Sort::PERMANENT)),
        ("counters", (KeywordAction::Counter, Sort::SPELL)),
    ])?;
    Some(Impersonal::SpellOrAbility { is_yours, does, what: matched(p, sort)? })
}

/// `except the first one they draw in each of their draw steps`
pub fn beyond_first_draw(p: &mut Parser) -> Option<()> {
    p.expect("except the first one you|they draw in each of your|their draw steps")
}

/// `a creature entering [causes]`, `you casting or copying an instant spell [causes]`
pub fn cause(p: &mut Parser) -> Option<Cause> {
    let length = p.rest().iter().position(|word| ["causes", "don't"].contains(&word.lower.as_str()))?;
    let words = p.rest()[..length].iter().map(finite).collect();
    p.skip(length);
    p.within(words, event::event)
}

/// The verb of a gerund. Any other word stays as it is.
fn finite(word: &words::Word) -> words::Word {
    const VERBS: [(&str, &str); 13] = [
        ("gaining", "gain"),
        ("losing", "lose"),
        ("discarding", "discard"),
        ("sacrificing", "sacrifice"),
        ("being", "is"),
        ("drawing", "draws"),
        ("entering", "enters"),
        ("dying", "dies"),
        ("attacking", "attacks"),
        ("dealing", "deals"),
        ("casting", "cast"),
        ("copying", "copy"),
        ("leaving", "leaves"),
    ];
    let verb = VERBS.iter().find(|(gerund, _)| *gerund == word.lower);
    verb.map_or_else(|| word.clone(), |(_, verb)| words::Word::new(verb))
}

#[cfg(test)]
examples!("keyword_action.rs": of_player, plain, rolled, mana_made, with_object, puts_counters, ability_of, ability, of_object,
    transitive, intransitive, impersonal, certain_counter, spell_or_ability, beyond_first_draw, cause);

//! Casting and playing cards by an effect's permission.

use crate::syntax::amount::article_or_number;
pub use crate::syntax::casting_terms::{AboutTheSpell, about_the_spell};
use crate::syntax::casting_terms::{OwnCost, Terms, own_cost, terms};
use crate::syntax::movement::{self, Movable};
use crate::syntax::phrase::Ending;
use crate::syntax::predicate::{self, Applied, Apply};
use crate::syntax::prelude::*;
use crate::syntax::time::{self, Duration};

/// What follows "may" in an instruction.
#[derive(Clone, Debug)]
pub struct May(pub Node<Permitted>);

#[derive(Clone, Debug)]
pub enum Permitted {
    AsThoughFlash {
        spells: NounPhrase,
        duration: Option<Duration>,
        applied: Applied,
    },
    PlayLater {
        play: Play,
        until: Option<Until>,
        terms: Terms,
        applied: Applied,
    },
    AdditionalLands(Amount, Apply),
    LookWhileExiled(NounPhrase),
    LookAtTopCard(Apply),
    /// "look at face-down creatures you don't control any time"
    LookAnyTime(NounPhrase, Apply),
    Now {
        lands: bool,
        cast: CastNow,
    },
}

#[derive(Clone, Debug)]
pub enum Until {
    Duration(Duration),
    WhileExiled,
}

/// At once, during the resolution (CR 608.2g).
#[derive(Clone, Debug)]
pub struct CastNow {
    pub what: Node<Playable>,
    pub ending: Ending,
    pub terms: Terms,
}

/// What follows "may" in a static ability.
#[derive(Clone, Debug)]
pub struct Standing {
    /// It follows "Once each turn," or the like.
    pub once: bool,
    pub rule: Node<StandingRule>,
}

#[derive(Clone, Debug)]
pub enum StandingRule {
    AdditionalLands(Amount),
    AnyNumberOfLands,
    AsThoughFlash(NounPhrase),
    LookAtTopCard,
    LookAt(NounPhrase),
    LookAtTopCardAnd(NounPhrase),
    AssignAsUnblocked(NounPhrase),
    /// "activate equip abilities any time you could cast an instant"
    ActivateAsInstant(&'static str, Option<NounPhrase>),
    ActivateAsThoughHaste(Option<NounPhrase>),
    /// "cast Dragon spells without paying their mana costs"
    CastFor {
        spells: NounPhrase,
        terms: Terms,
        as_though_flash: bool,
    },
    /// "pay {0} rather than pay the mana cost for ..."
    PayInstead(OwnCost, NounPhrase),
    Play(Play, Terms),
}

#[derive(Clone, Debug)]
pub struct Play(pub Node<Played>);

#[derive(Clone, Debug)]
pub enum Played {
    /// "play Forests from your graveyard"
    FromYourGraveyard(NounPhrase),
    /// "play snow lands and cast snow spells from ...", "play a land or cast a spell from ..."
    LandsAndSpells {
        lands: NounPhrase,
        only_one: bool,
        spells: Cards,
    },
    Lands {
        only_one: bool,
        from: LandsFrom,
    },
    Cards {
        lands: bool,
        cards: Cards,
    },
}

#[derive(Clone, Debug)]
pub enum LandsFrom {
    /// "and cast spells from ...": the place is said of both.
    AndCast(Cards),
    Among(NounPhrase),
    YourGraveyard,
    TopOfYourLibrary,
}

#[derive(Clone, Debug)]
pub struct Cards {
    pub what: Node<Playable>,
    pub without_paying: bool,
}

#[derive(Clone, Debug)]
pub enum Playable {
    /// "that card [for as long as it remains exiled]"
    ThatExiledCard,
    Described {
        cards: Movable,
        or_top_of_library: bool,
        from_command_zone: bool,
        as_adventure: bool,
    },
}

/// `for as long as it remains exiled`, `for as long as those cards remain exiled`
pub fn while_exiled(p: &mut Parser) -> Option<()> {
    require(
        p.eat("for as long as it|they remain|remains exiled")
            || p.eat("for as long as that|those card|cards remain|remains exiled"),
    )
}

/// `play that card this turn`, `cast it without paying its mana cost`, `play an additional land this turn`
/// `look at that card for as long as it remains exiled`
pub fn may(p: &mut Parser) -> Option<May> {
    let look = |p: &mut Parser| {
        let cards = p.after("look at", |p| known(p, Sort::CARD))?;
        while_exiled(p).map(|()| Permitted::LookWhileExiled(cards))
    };
    let lands = |p: &mut Parser| Some(Permitted::AdditionalLands(additional_lands(p)?, predicate::apply(p)));
    let now = |p: &mut Parser| {
        Some(Permitted::Now { lands: p.table(&[("cast", false), ("play", true)])?, cast: cast_now(p)? })
    };
    let top = |p: &mut Parser| {
        p.expect("look at the top card of your library any time")
            .map(|()| Permitted::LookAtTopCard(predicate::apply(p)))
    };
    let any_time = |p: &mut Parser| {
        let permanents = p.after("look at", |p| listed(p, Sort::PERMANENT)).filter(|_| p.eat("any time"))?;
        Some(Permitted::LookAnyTime(permanents, predicate::apply(p)))
    };
    node!(p, as_though_flash, play_later, lands, look, now, top, any_time).map(May)
}

/// `cast creature spells this turn as though they had flash`
fn as_though_flash(p: &mut Parser) -> Option<Permitted> {
    let spells = p.after("cast", |p| matched(p, Sort::SPELL))?;
    let duration = p.attempt(time::duration);
    p.expect("as though they had flash")?;
    Some(Permitted::AsThoughFlash { spells, duration, applied: predicate::applied(p) })
}

/// `cast that card for as long as it remains exiled, and mana of any type can be spent to cast it`
fn play_later(p: &mut Parser) -> Option<Permitted> {
    let play = play(p)?;
    let until = p.attempt(time::duration).map(Until::Duration).or_else(|| while_exiled(p).map(|()| Until::WhileExiled));
    Some(Permitted::PlayLater { play, until, terms: terms(p), applied: predicate::applied(p) })
}

/// After "cast".
/// `an instant spell from your hand without paying its mana cost`
pub fn cast_now(p: &mut Parser) -> Option<CastNow> {
    let what = playable(p)?;
    let ending = match &*what {
        Playable::ThatExiledCard => Ending::default(),
        Playable::Described { cards, .. } => cards.ending(p),
    };
    Some(CastNow { what, ending, terms: terms(p) })
}

/// `Zombie spells from your graveyard`, `it as an Adventure`, `that card [for as long as it remains exiled]`
fn playable(p: &mut Parser) -> Option<Node<Playable>> {
    let exiled = |p: &mut Parser| {
        require(p.eat("that card") && p.at("for as long as it remains exiled")).map(|()| Playable::ThatExiledCard)
    };
    node!(p, exiled, |p| Some(Playable::Described {
        cards: movement::movable(p)?,
        or_top_of_library: p.eat("or the top of your library"),
        from_command_zone: p.eat("from the command zone"),
        as_adventure: p.eat("as an adventure"),
    }))
}

/// `play lands and cast spells from the top of your library`, `look at and play that card`
/// `play Forests from your graveyard`
fn play(p: &mut Parser) -> Option<Play> {
    p.eat("look at and");
    let from_graveyard = |p: &mut Parser| {
        let lands = p.after("play", |p| listed(p, Sort::PERMANENT)).filter(|lands| !lands.is_known())?;
        p.expect("from your graveyard").map(|()| Played::FromYourGraveyard(lands))
    };
    let others = |p: &mut Parser| match p.table(&[("play lands", false), ("play a land", true)]) {
        Some(only_one) => Some(Played::Lands { only_one, from: lands_from(p)? }),
        None => Some(Played::Cards { lands: p.table(&[("play", true), ("cast", false)])?, cards: cards(p)? }),
    };
    let both = |p: &mut Parser| {
        require(p.eat("play") && !p.at("lands"))?;
        let only_one = p.at("a|an");
        let lands = matched(p, Sort::PERMANENT)?;
        Some(Played::LandsAndSpells {
            lands,
            only_one,
            spells: p.after(if only_one { "or cast" } else { "and cast" }, cards)?,
        })
    };
    node!(p, from_graveyard, both, others).map(Play)
}

/// `and cast spells from your graveyard`, `from among those cards`, `from the top of your library`
fn lands_from(p: &mut Parser) -> Option<LandsFrom> {
    let places = [
        ("from your graveyard", LandsFrom::YourGraveyard),
        ("from the top of your library", LandsFrom::TopOfYourLibrary),
    ];
    first!(
        p,
        |p| p.after("and cast", cards).map(LandsFrom::AndCast),
        |p| p.after("from among", |p| known(p, Sort::CARD)).map(LandsFrom::Among),
        |p| p.table(&places),
    )
}

/// `those cards without paying their mana costs`
fn cards(p: &mut Parser) -> Option<Cards> {
    Some(Cards { what: playable(p)?, without_paying: p.eat("without paying its|their mana cost|costs") })
}

/// `play an additional land`, `play up to two additional lands`
fn additional_lands(p: &mut Parser) -> Option<Amount> {
    let count = p.after("play", |p| p.after("up to", number).or_else(|| article_or_number(p)))?;
    p.expect("additional land|lands").map(|()| count)
}

/// `cast this card from your graveyard`, `look at the top card of your library any time`
pub fn standing(p: &mut Parser, once: bool) -> Option<Standing> {
    let unlimited = if once { None } else { node!(p, each_turn, flash, look_at, assign, activate) };
    let rule =
        unlimited.or_else(|| node!(p, cast_for, pay_instead, |p| Some(StandingRule::Play(play(p)?, terms(p)))))?;
    Some(Standing { once, rule })
}

/// `play an additional land on each of your turns`, `play any number of lands on each of your turns`
fn each_turn(p: &mut Parser) -> Option<StandingRule> {
    if p.eat("play any number of lands on each of your turns") {
        return Some(StandingRule::AnyNumberOfLands);
    }
    additional_lands(p).filter(|_| p.eat("on|during each of your|their turns")).map(StandingRule::AdditionalLands)
}

/// `cast artifact spells as though they had flash`
fn flash(p: &mut Parser) -> Option<StandingRule> {
    let spells = p.after("cast", |p| phrases(p, Sort::SPELL, "and"))?;
    p.expect("as though it|they had flash").map(|()| StandingRule::AsThoughFlash(spells))
}

/// `look at face-down creatures you don't control any time`
fn look_at(p: &mut Parser) -> Option<StandingRule> {
    if p.eat("look at the top card of your library any time") {
        return Some(StandingRule::LookAtTopCard);
    }
    if let Some(others) = p.after("look at the top card of your library and at", |p| listed(p, Sort::MOVABLE)) {
        return p.expect("any time").map(|()| StandingRule::LookAtTopCardAnd(others));
    }
    let cards = p.after("look at", |p| listed(p, Sort::MOVABLE))?;
    p.eat("any time");
    Some(StandingRule::LookAt(cards))
}

/// `have this creature assign its combat damage as though it weren't blocked`
fn assign(p: &mut Parser) -> Option<StandingRule> {
    let creature = p.after("have", |p| known(p, Sort::PERMANENT))?;
    p.expect("assign its|his|her combat damage as though it|he|she weren't blocked")?;
    Some(StandingRule::AssignAsUnblocked(creature))
}

/// `activate equip abilities any time you could cast an instant`
/// `activate abilities of creatures you control as though those creatures had haste`
fn activate(p: &mut Parser) -> Option<StandingRule> {
    p.expect("activate")?;
    let keyword = ["equip", "foretell", "loyalty"].into_iter().find(|name| p.eat(name));
    p.expect("abilities")?;
    let source = p.after("of", |p| listed(p, Sort::PERMANENT));
    let Some(keyword) = keyword else {
        return p.expect("as though those creatures had haste").map(|()| StandingRule::ActivateAsThoughHaste(source));
    };
    p.eat("on any player 's turn");
    p.expect("any time you could cast an instant").map(|()| StandingRule::ActivateAsInstant(keyword, source))
}

/// `cast Dragon spells without paying their mana costs and as though they had flash`
fn cast_for(p: &mut Parser) -> Option<StandingRule> {
    let spells = p.after("cast", |p| matched(p, Sort::SPELL))?;
    let terms = Some(terms(p)).filter(Terms::replace_mana_cost)?;
    Some(StandingRule::CastFor { spells, terms, as_though_flash: p.eat("and as though they had flash") })
}

/// `pay {0} rather than pay the mana cost for Zombie spells you cast`
fn pay_instead(p: &mut Parser) -> Option<StandingRule> {
    let cost = own_cost(p).filter(|_| p.eat("rather than pay the mana cost for"))?;
    Some(StandingRule::PayInstead(cost, matched(p, Sort::SPELL)?))
}

#[cfg(test)]
examples!("permission.rs":
    while_exiled, may, as_though_flash, play_later, cast_now, playable, play, lands_from, cards, additional_lands,
    standing = |p| standing(p, false), each_turn, flash, look_at, assign, activate, cast_for, pay_instead,
);

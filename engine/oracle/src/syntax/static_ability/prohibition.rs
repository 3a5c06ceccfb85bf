//! What objects and players can't do, or are let do, beyond the common cases of combat.

use crate::syntax::amount::{self, ForEach, small_count};
use crate::syntax::noun::{self, Description};
use crate::syntax::prelude::*;
use crate::syntax::{mana, term};

#[derive(Clone, Debug)]
pub enum ObjectRule {
    CantUnlessPaid(CombatCost),
    Declaration(crate::syntax::declaration::Declaration),
    /// "assigns its combat damage", which goes on "as though it weren't blocked".
    AssignsAsUnblocked,
    TargetableDespiteShroud(NounPhrase),
    Restriction(crate::syntax::restriction::Restriction),
    /// The keywords for whose costs it counts as having another power.
    Crews(&'static [&'static str], CrewPower),
    CantHaveCounters(Option<CounterKind>),
    CantBeTargetOf(Targeter),
    TargetableDespiteHexproof {
        only_by_you: bool,
    },
    AttacksOrBlocks,
    CantAttackOrBlockAlone,
    CantAttackAlone,
    CantBlockAlone,
    BlocksAnAdditional,
    BlocksAnyNumber,
    AssignsNoCombatDamage,
    AssignsByToughness,
    CantBeSacrificed,
    CantPhaseOut,
    CantEnter,
    CantBeCast,
    CantBePlayed,
    CantBeCountered,
    CantBeRegenerated,
    DoesntUntap,
    DoesntUntapDuringYourStep,
    AbilitiesCantBeActivated {
        mana_too: bool,
    },
    IsGoaded,
    CantAttackBlockOrCrew,
    CantCrew,
    TapAbilitiesCantBeActivated,
}

/// CR 508.1h, 509.1d
#[derive(Clone, Debug)]
pub struct CombatCost {
    pub attacks: bool,
    pub blocks: bool,
    /// "unless you pay", not "unless its controller pays".
    pub you_pay: bool,
    pub mana: Amount,
    pub for_each: ForEach,
}

#[derive(Clone, Debug)]
pub enum CrewPower {
    Toughness,
    Greater(Amount),
}

#[derive(Clone, Debug)]
pub enum Targeter {
    SpellsOrAbilities,
    YourOpponents,
    Described { spells: Option<NounPhrase>, abilities_from: Option<NounPhrase> },
}

#[derive(Clone, Debug)]
pub enum PlayerRule {
    /// "can't pay life or sacrifice ... to cast spells or activate abilities"
    CantPayLife(Option<NounPhrase>),
    CantUntapMoreThan(u8, Description),
    KeepsUnspentMana(Option<Color>),
    SpendsAsAnyColor(Option<NounPhrase>),
    SpendsAnyTypeOnCreatures,
    CantAttackWith(NounPhrase),
    CantBlockWith(NounPhrase),
    BlocksWithAtMost(u8),
    /// "must attack you with at least one creature each combat if able"
    MustAttackWithOne(Option<NounPhrase>),
    SurvivesWithoutLife,
    CantDrawOrGainLife,
    CantBecomeMonarch,
    CantCycle,
    /// "have no maximum hand size and don't lose the game for having 0 or less life"
    Both(Box<[PlayerRule; 2]>),
    CantLoseOrWin,
    DrawsFromBottom,
    GainsFromRadiation,
    CantGetCounters(Option<CounterKind>),
    CantActivate(Activations),
    CantCast(Spells, Option<Activations>),
    Skips(Step),
    DrawsAtMost(u8),
    CantSearch,
    CantLoseLife,
    CantGainLife,
    CantLose,
    CantWin,
    CantPlayLands,
    /// "can't play nonbasic lands with ..."
    CantPlayThese(NounPhrase),
    /// "can't play lands or cast spells from your hand"
    CantPlayFrom(Zone),
    ActsOnlyOnOwnTurn,
    CastsOnlyOnOwnTurn,
    CastsOnlyAsSorcery,
    RevealsHand,
    RevealsTopCard,
    AdditionalVote,
    NoMaximumHandSize,
}

#[derive(Clone, Debug)]
pub enum Spells {
    Any(NounPhrase),
    MoreThanOneEachTurn(Description),
}

#[derive(Clone, Debug)]
pub struct Activations {
    pub of: Option<NounPhrase>,
    pub mana_too: bool,
}

const OBJECT_RULES: &[(&str, ObjectRule)] = &[
    ("attack|attacks or block|blocks each? combat?", ObjectRule::AttacksOrBlocks),
    ("can't attack or block alone", ObjectRule::CantAttackOrBlockAlone),
    ("can't attack alone", ObjectRule::CantAttackAlone),
    ("can't attack , block , or crew vehicles", ObjectRule::CantAttackBlockOrCrew),
    ("can't crew vehicles", ObjectRule::CantCrew),
    (
        "its|their activated abilities with {t} in their costs can't be activated",
        ObjectRule::TapAbilitiesCantBeActivated,
    ),
    ("their activated abilities can't be activated", ObjectRule::AbilitiesCantBeActivated { mana_too: true }),
    ("can't block alone", ObjectRule::CantBlockAlone),
    ("can block an additional creature each? combat?", ObjectRule::BlocksAnAdditional),
    ("can block any number of creatures", ObjectRule::BlocksAnyNumber),
    ("assign|assigns no combat damage", ObjectRule::AssignsNoCombatDamage),
    (
        "assign|assigns combat damage equal to its|their toughness rather than its|their power",
        ObjectRule::AssignsByToughness,
    ),
    ("assign|assigns its|their combat damage", ObjectRule::AssignsAsUnblocked),
    ("can't be sacrificed", ObjectRule::CantBeSacrificed),
    ("can't phase out", ObjectRule::CantPhaseOut),
    ("can't enter the battlefield", ObjectRule::CantEnter),
    ("can't be cast", ObjectRule::CantBeCast),
    ("can't be played", ObjectRule::CantBePlayed),
    ("can't be countered", ObjectRule::CantBeCountered),
    ("can't be regenerated", ObjectRule::CantBeRegenerated),
    ("doesn't|don't untap during its|their controller|controllers 's untap step|steps", ObjectRule::DoesntUntap),
    ("doesn't untap during your untap step", ObjectRule::DoesntUntapDuringYourStep),
    (
        "its activated abilities can't be activated unless they're mana abilities",
        ObjectRule::AbilitiesCantBeActivated { mana_too: false },
    ),
    ("its activated abilities can't be activated", ObjectRule::AbilitiesCantBeActivated { mana_too: true }),
    ("is|are goaded", ObjectRule::IsGoaded),
];

const PLAYER_RULES: &[(&str, PlayerRule)] = &[
    ("can't draw more than one card each turn", PlayerRule::DrawsAtMost(1)),
    ("don't|doesn't lose the game for having 0 or less life", PlayerRule::SurvivesWithoutLife),
    ("can't draw cards or gain life", PlayerRule::CantDrawOrGainLife),
    ("can't become the monarch", PlayerRule::CantBecomeMonarch),
    ("can't lose the game or win the game", PlayerRule::CantLoseOrWin),
    ("draw cards from the bottom of your|their library rather than the top", PlayerRule::DrawsFromBottom),
    ("gain life rather than lose life from radiation", PlayerRule::GainsFromRadiation),
    ("can't draw cards", PlayerRule::DrawsAtMost(0)),
    ("can't search libraries", PlayerRule::CantSearch),
    ("can't cycle cards", PlayerRule::CantCycle),
    ("can't lose life", PlayerRule::CantLoseLife),
    ("can't gain life", PlayerRule::CantGainLife),
    ("can't lose the game", PlayerRule::CantLose),
    ("can't win the game", PlayerRule::CantWin),
    ("can't play lands or cast spells from your|their hand|hands", PlayerRule::CantPlayFrom(Zone::Hand)),
    ("can't play cards from your|their hand|hands", PlayerRule::CantPlayFrom(Zone::Hand)),
    ("can't play lands or cast spells from your|their graveyard|graveyards", PlayerRule::CantPlayFrom(Zone::Graveyard)),
    ("can cast spells and activate abilities only during your|their own? turn|turns", PlayerRule::ActsOnlyOnOwnTurn),
    ("can't play lands", PlayerRule::CantPlayLands),
    ("can cast spells only during your|their own? turn|turns", PlayerRule::CastsOnlyOnOwnTurn),
    ("can cast spells only any time you|they could cast a sorcery", PlayerRule::CastsOnlyAsSorcery),
    ("play|plays with your|their hand|hands revealed", PlayerRule::RevealsHand),
    ("play with the top card of their libraries revealed", PlayerRule::RevealsTopCard),
    ("can|may spend mana of any type to cast creature spells", PlayerRule::SpendsAnyTypeOnCreatures),
    ("get an additional vote", PlayerRule::AdditionalVote),
    ("have|has no maximum hand size", PlayerRule::NoMaximumHandSize),
];

/// `can't attack alone`, `can't be the target of red spells`, `can't have counters put on it`, `can't be countered`
/// `can be the targets of spells and abilities you control as though they didn't have hexproof`
pub fn of_object(p: &mut Parser) -> Option<ObjectRule> {
    if let Some(restriction) = p.attempt(crate::syntax::restriction::restriction) {
        Some(ObjectRule::Restriction(restriction))
    } else if p.eat("can't have") {
        term::any_counter(p).filter(|_| p.eat("put on it|them")).map(ObjectRule::CantHaveCounters)
    } else if p.eat("can't be the target|targets of") {
        targeter(p).map(ObjectRule::CantBeTargetOf)
    } else if p.eat("can be the target|targets of spells and abilities") {
        if let Some(who) = p.after("controlled by", |p| listed(p, Sort::PLAYER)) {
            return p.expect("as though it|they didn't have shroud").map(|()| ObjectRule::TargetableDespiteShroud(who));
        }
        let only_by_you = p.eat("you control");
        p.expect("as though it|they didn't have hexproof")?;
        Some(ObjectRule::TargetableDespiteHexproof { only_by_you })
    } else {
        let declaration = |p: &mut Parser| crate::syntax::declaration::declaration(p).map(ObjectRule::Declaration);
        first!(p, combat_cost, declaration, crews, |p| p.table(OBJECT_RULES))
    }
}

/// `can't attack or block unless its controller pays {1} for each card in your hand`
fn combat_cost(p: &mut Parser) -> Option<ObjectRule> {
    let (attacks, blocks) = p.table(&[
        ("can't attack or block", (true, true)),
        ("can't attack", (true, false)),
        ("can't block", (false, true)),
    ])?;
    let you_pay = p.table(&[("unless its controller pays", false), ("unless you pay", true)])?;
    let (mana, for_each) = (mana::generic(p)?, amount::for_each(p));
    Some(ObjectRule::CantUnlessPaid(CombatCost { attacks, blocks, you_pay, mana, for_each }))
}

/// `crews Vehicles as though its power were 2 greater`
/// `saddles Mounts and crews Vehicles using its toughness rather than its power`
fn crews(p: &mut Parser) -> Option<ObjectRule> {
    let keywords = p.table::<&[&str]>(&[
        ("crews vehicles", &["crew"]),
        ("stations permanents", &["station"]),
        ("saddles mounts and crews vehicles", &["saddle", "crew"]),
    ])?;
    if p.eat("using its toughness rather than its power") {
        return Some(ObjectRule::Crews(keywords, CrewPower::Toughness));
    }
    let more = p.after("as though its power were", number).filter(|_| p.eat("greater"))?;
    Some(ObjectRule::Crews(keywords, CrewPower::Greater(more)))
}

/// `spells`, `red spells or abilities from red sources`, `spells or abilities your opponents control`
fn targeter(p: &mut Parser) -> Option<Targeter> {
    if p.at("spells or abilities .") && p.eat("spells or abilities") {
        return Some(Targeter::SpellsOrAbilities);
    }
    if p.eat("spells or abilities your opponents control") {
        return Some(Targeter::YourOpponents);
    }
    // The abilities are no part of the spells' description.
    let or = p.rest().windows(2).position(|pair| pair[0].lower == "or" && pair[1].lower == "abilities");
    let spells = match or.filter(|_| p.ahead("or abilities from")) {
        Some(length) => p.within(p.rest()[..length].to_vec(), |p| listed(p, Sort::SPELL)).inspect(|_| p.skip(length)),
        None => p.attempt(|p| listed(p, Sort::SPELL)),
    };
    let abilities_from = p.after("or? abilities from", |p| matched(p, Sort::OBJECT));
    require(spells.is_some() || abilities_from.is_some()).map(|()| Targeter::Described { spells, abilities_from })
}

/// After a player.
/// `can't search libraries`, `don't lose unspent red mana as steps and phases end`
pub fn of_player(p: &mut Parser) -> Option<PlayerRule> {
    if p.eat("must attack") {
        let whom = p.attempt(|p| p.ambiguous(|p| phrases(p, Sort::DAMAGEABLE, "or")));
        p.expect("with at least one creature each combat if able").map(|()| PlayerRule::MustAttackWithOne(whom))
    } else if p.eat("don't|doesn't lose unspent") {
        let color = term::color(p);
        p.expect("mana as steps and phases end").map(|()| PlayerRule::KeepsUnspentMana(color))
    } else if p.eat("can|may spend mana as though it were mana of any color") {
        Some(PlayerRule::SpendsAsAnyColor(p.after("to cast", |p| matched(p, Sort::SPELL))))
    } else if p.scope.is_static && p.eat("skip|skips their|your") {
        let step = p.table(&[("untap", Step::Untap), ("upkeep", Step::Upkeep), ("draw", Step::Draw)])?;
        p.expect("step|steps").map(|()| PlayerRule::Skips(step))
    } else {
        let rule = p.table(PLAYER_RULES).or_else(|| p.after("can't", cant))?;
        Some(match p.after("and", |p| p.table(PLAYER_RULES).filter(|_| p.scope.is_static)) {
            Some(second) => PlayerRule::Both(Box::new([rule, second])),
            None => rule,
        })
    }
}

/// After "can't".
/// `pay life to cast spells or activate abilities`, `untap more than one land during their untap steps`
/// `block with Walls`, `get poison counters`, `cast spells or activate abilities of artifacts`
fn cant(p: &mut Parser) -> Option<PlayerRule> {
    let permanents = |p: &mut Parser| matched(p, Sort::PERMANENT);
    if p.eat("pay life") {
        let sacrificed = p.after("or sacrifice", permanents);
        p.expect("to cast spells or to? activate abilities").map(|()| PlayerRule::CantPayLife(sacrificed))
    } else if p.eat("untap more than") {
        let (most, what) = (small_count(p)?, noun::description(p, false)?);
        p.expect("during your|their untap step|steps").map(|()| PlayerRule::CantUntapMoreThan(most, what))
    } else if p.eat("play") {
        permanents(p).map(PlayerRule::CantPlayThese)
    } else if p.eat("attack with") {
        permanents(p).map(PlayerRule::CantAttackWith)
    } else if let Some(most) = p.after("block with more than", small_count) {
        p.expect("creature|creatures").map(|()| PlayerRule::BlocksWithAtMost(most))
    } else if p.eat("block with") {
        permanents(p).map(PlayerRule::CantBlockWith)
    } else if p.eat("get") {
        term::any_counter(p).map(PlayerRule::CantGetCounters)
    } else if p.eat("cast") {
        Some(PlayerRule::CantCast(spells(p)?, p.after("or", activations)))
    } else {
        activations(p).map(PlayerRule::CantActivate)
    }
}

/// `creature spells`, `more than one spell each turn`, `additional spells [this turn]`
fn spells(p: &mut Parser) -> Option<Spells> {
    if p.at("additional spells this turn") {
        p.skip(1);
    }
    if !p.eat("more than one") {
        return matched(p, Sort::SPELL).map(Spells::Any);
    }
    let spells = noun::description(p, false).filter(|spells| spells.sort() == Sort::SPELL)?;
    p.expect("each turn").map(|()| Spells::MoreThanOneEachTurn(spells))
}

/// `activate abilities of artifacts`, `activate abilities that aren't mana abilities`
fn activations(p: &mut Parser) -> Option<Activations> {
    p.expect("activate abilities")?;
    let of = p.after("of", |p| matched(p, Sort::MOVABLE));
    Some(Activations { of, mana_too: !p.eat("that aren't mana abilities") })
}

#[cfg(test)]
examples!("prohibition.rs": of_object, combat_cost, crews, targeter, of_player, cant, spells, activations);

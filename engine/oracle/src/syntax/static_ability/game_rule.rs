//! Effects on the rules whose sentences have a shape of their own.

use crate::syntax::amount::small_count;
use crate::syntax::keyword_action::{self, Cause};
use crate::syntax::noun::{self, Description};
use crate::syntax::prelude::*;
use crate::syntax::{mana, reference};

#[derive(Clone, Debug)]
pub enum GameRule {
    CountersCantBePutOn(NounPhrase),
    SpellsCostAtLeastThree,
    MayAssignAsUnblocked(Description),
    LifeTotalCantChange,
    /// "... don't cause abilities of ... to trigger"
    DoesntTrigger(Cause, Option<NounPhrase>),
    /// CR 603.2d
    TriggersAgain(Option<Cause>, NounPhrase),
    HandSize(Possessive, HandSize),
    UntapDuringOthersSteps(NounPhrase),
    AttackersAtMost(u8),
    BlockersAtMost(u8),
    PayLifeFor(Color),
    AdditionalVote {
        is_optional: bool,
    },
    DamageCantBePrevented,
    /// "the damage can't be prevented", of this spell.
    ItsDamageCantBePrevented,
    DamageByCantBePrevented(NounPhrase),
    CombatDamageCantBePrevented(Option<NounPhrase>),
    /// "damage that would reduce your life total to less than 1 reduces it to 1 instead"
    DamageLeavesLife(i32),
    DamageLeavesLoyalty(NounPhrase),
    /// "... can't be dealt instead to another permanent or player", and perhaps not prevented either.
    DamageCantBeRedirected {
        source: Option<NounPhrase>,
        to: Option<NounPhrase>,
        or_prevented: bool,
    },
    RevealsDraws(NounPhrase),
    UnspentManaBecomes(ManaType),
    /// "If a land is tapped for two or more mana, it produces {C} instead of any other type and amount"
    ProducesInstead {
        what: NounPhrase,
        at_least: u8,
        mana: rummage_model::ManaTypes,
        just_one: bool,
    },
    NoLegendRule(Option<NounPhrase>),
    /// "If tapped for mana, Plains produce {R} and Islands produce {G} instead of any other type"
    EachProducesInstead(Vec<(NounPhrase, ManaType)>),
    LethalDamageByPower(NounPhrase),
    /// "if you tap ... for mana, it produces twice as much"
    ManaTimes(NounPhrase, u8),
}

/// CR 402.2
#[derive(Clone, Debug)]
pub enum HandSize {
    IncreasedBy(Amount),
    ReducedBy(Amount),
    Is(Amount),
}

/// `your life total can't change`, `damage can't be prevented`
pub fn game_rule(p: &mut Parser) -> Option<GameRule> {
    let fixed = [
        (
            "each spell that would cost less than three mana to cast costs three mana to cast",
            GameRule::SpellsCostAtLeastThree,
        ),
        ("your life total can't change", GameRule::LifeTotalCantChange),
        ("damage can't be prevented", GameRule::DamageCantBePrevented),
    ];
    first!(
        p,
        |p| p.table(&fixed),
        of_damage,
        unchanged_damage,
        |p| {
            require(p.ahead("each card they|you draw"))?;
            listed(p, Sort::PLAYER)
                .filter(|_| p.eat("reveal|reveals each card they|you draw"))
                .map(GameRule::RevealsDraws)
        },
        unspent_mana,
        produces_instead,
        for_each,
        doesnt_trigger,
        triggers_again,
        hand_size,
        at_most,
        standing,
        of_group
    )
}

/// `if a land is tapped for mana, it produces {B} instead of any other type`
fn produces_instead(p: &mut Parser) -> Option<GameRule> {
    use rummage_model::ManaTypes;
    require(p.ahead("instead of any other type"))?;
    if p.eat("if tapped for mana ,") {
        let one =
            |p: &mut Parser| Some((matched(p, Sort::PERMANENT)?, p.after("produce", crate::syntax::mana::mana_type)?));
        return p.list("and", one).filter(|_| p.eat("instead of any other type")).map(GameRule::EachProducesInstead);
    }
    let yours = |p: &mut Parser| {
        let length = p.rest().iter().position(|word| word.lower == "for")?;
        // Only its controller can tap it for mana.
        let yours = if p.ahead("you control for") { "" } else { "you control" };
        let words = [&p.rest()[..length], &crate::syntax::words::split(yours)[..]].concat();
        p.within(words, |p| matched(p, Sort::PERMANENT)).inspect(|_| p.skip(length + 1))
    };
    let what = p
        .after("if you tap", yours)
        .or_else(|| p.after("if a player taps", |p| matched(p, Sort::PERMANENT).filter(|_| p.eat("for"))))
        .or_else(|| p.after("if", |p| matched(p, Sort::PERMANENT)).filter(|_| p.eat("is tapped for")))?;
    let at_least = p.attempt(|p| crate::syntax::amount::small_count(p).filter(|_| p.eat("or more"))).unwrap_or(1);
    p.expect("mana , it produces")?;
    let worded = [
        ("colorless mana", ManaTypes::only(ManaType::Colorless)),
        ("one? mana of a color of your choice", ManaTypes::from(Colors::all())),
    ];
    let mana = p.table(&worded).or_else(|| crate::syntax::mana::mana_type(p).map(ManaTypes::only))?;
    p.expect("instead of any other type")?;
    Some(GameRule::ProducesInstead { what, at_least, mana, just_one: p.eat("and amount") })
}

/// `for each {B} in a cost, you may pay 2 life rather than pay that mana`
/// `for each creature you control, you may have that creature assign its combat damage as though it weren't blocked`
fn for_each(p: &mut Parser) -> Option<GameRule> {
    p.expect("for each")?;
    if let Some(mana) = mana::mana_type(p) {
        p.expect("in a cost , you may pay 2 life rather than pay that mana")?;
        return mana.color().map(GameRule::PayLifeFor);
    }
    let creatures = noun::description(p, false)?;
    p.expect(", you may have that creature assign its combat damage as though it weren't blocked")?;
    Some(GameRule::MayAssignAsUnblocked(creatures))
}

/// `combat damage that would be dealt by creatures you control can't be prevented`
/// `damage that would reduce your life total to less than 1 reduces it to 1 instead`
fn of_damage(p: &mut Parser) -> Option<GameRule> {
    if let Some(planeswalker) = p.after("if damage dealt to", |p| matched(p, Sort::PERMANENT)) {
        p.expect("would result in all loyalty counters on it being removed ,")?;
        p.expect("instead all but one of those counters are removed")?;
        return Some(GameRule::DamageLeavesLoyalty(planeswalker));
    }
    if p.eat("combat damage") {
        let sources = p.after("that would be dealt by", |p| listed(p, Sort::OBJECT));
        return p.expect("can't be prevented").map(|()| GameRule::CombatDamageCantBePrevented(sources));
    }
    let least = p.after("damage that would reduce your life total to less than", count_word)?;
    require(p.after("reduces it to", count_word)? == least && p.eat("instead"))
        .map(|()| GameRule::DamageLeavesLife(least))
}

/// `damage that would be dealt to creatures can't be prevented or dealt instead to another permanent or player`
/// `if Rook would deal damage to a creature, that damage can't be dealt instead to another permanent or player`
fn unchanged_damage(p: &mut Parser) -> Option<GameRule> {
    require(p.ahead("dealt instead to another"))?;
    let dealer = p.after("if", |p| matched(p, Sort::OBJECT).filter(|_| p.eat("would deal damage")));
    require(dealer.is_some() || p.eat("damage that would be dealt"))?;
    let to = p.after("to", |p| matched(p, Sort::DAMAGEABLE));
    require(dealer.is_none() || p.eat(", that damage"))?;
    let source = dealer.or_else(|| p.after("by", |p| matched(p, Sort::OBJECT)));
    let or_prevented = p.table(&[("can't be prevented or", true), ("can't be", false)])?;
    p.expect("dealt instead to another permanent or player")?;
    Some(GameRule::DamageCantBeRedirected { source, to, or_prevented })
}

/// `if you would lose unspent mana, that mana becomes red instead`
fn unspent_mana(p: &mut Parser) -> Option<GameRule> {
    p.expect("if you would lose unspent mana , that mana becomes")?;
    let kind = if p.eat("colorless") { ManaType::Colorless } else { crate::syntax::term::color(p)?.into() };
    p.expect("instead").map(|()| GameRule::UnspentManaBecomes(kind))
}

/// `creatures entering don't cause abilities to trigger`
fn doesnt_trigger(p: &mut Parser) -> Option<GameRule> {
    require(p.ahead("don't cause abilities"))?;
    let cause = keyword_action::cause(p).filter(|_| p.eat("don't cause abilities"))?;
    let source = p.after("of", |p| matched(p, Sort::PERMANENT));
    p.expect("to trigger").map(|()| GameRule::DoesntTrigger(cause, source))
}

/// `if a triggered ability of a Wizard you control triggers, that ability triggers an additional time`
fn triggers_again(p: &mut Parser) -> Option<GameRule> {
    p.expect("if")?;
    let cause = p.attempt(|p| keyword_action::cause(p).filter(|_| p.eat("causes")));
    let sources = p.after("a|an triggered? ability of", |p| phrases(p, Sort::PERMANENT, "or"))?;
    p.expect("to? trigger|triggers , that? it|ability triggers an additional time")?;
    Some(GameRule::TriggersAgain(cause, sources))
}

/// `your maximum hand size is eight`, `each opponent's maximum hand size is reduced by two`
fn hand_size(p: &mut Parser) -> Option<GameRule> {
    let whose = reference::any_possessive(p).filter(|_| p.eat("maximum hand size is"))?;
    let size = first!(
        p,
        |p| p.after("increased by", number).map(HandSize::IncreasedBy),
        |p| p.after("reduced by", number).map(HandSize::ReducedBy),
        |p| p.after("equal? to?", amount).map(HandSize::Is),
    )?;
    Some(GameRule::HandSize(whose, size))
}

/// `no more than one creature can attack each combat`
fn at_most(p: &mut Parser) -> Option<GameRule> {
    let most = p.after("no more than", small_count)?;
    p.table(&[
        ("creature|creatures can attack each combat", GameRule::AttackersAtMost(most)),
        ("creature|creatures can block each combat", GameRule::BlockersAtMost(most)),
    ])
}

/// Those that only a static ability states.
/// `while voting, you get an additional vote`
fn standing(p: &mut Parser) -> Option<GameRule> {
    require(p.scope.is_static)?;
    p.table(&[
        ("while voting , you get an additional vote", GameRule::AdditionalVote { is_optional: false }),
        ("while voting , you may vote an additional time", GameRule::AdditionalVote { is_optional: true }),
        ("the damage can't be prevented", GameRule::ItsDamageCantBePrevented),
    ])
}

/// `counters can't be put on creatures`, `the "legend rule" doesn't apply to tokens you control`
/// `if you tap a permanent for mana, it produces twice as much of that mana instead`
fn of_group(p: &mut Parser) -> Option<GameRule> {
    let permanents = |p: &mut Parser| listed(p, Sort::PERMANENT);
    if p.eat("counters can't be put on") {
        matched(p, Sort::PERMANENT).map(GameRule::CountersCantBePutOn)
    } else if p.eat("untap") {
        permanents(p).filter(|_| p.eat("during each other player 's untap step")).map(GameRule::UntapDuringOthersSteps)
    } else if p.eat("the \" legend rule \" doesn't apply") {
        Some(GameRule::NoLegendRule(p.after("to", permanents)))
    } else if p.eat("lethal damage dealt to") {
        let creatures = permanents(p).filter(|_| p.eat("is determined by their power rather than their toughness"));
        creatures.map(GameRule::LethalDamageByPower)
    } else if p.eat("damage that would be dealt by") {
        listed(p, Sort::OBJECT).filter(|_| p.eat("can't be prevented")).map(GameRule::DamageByCantBePrevented)
    } else {
        let tapped = p.after("if you tap", |p| matched(p, Sort::PERMANENT))?;
        let factor = p.after("for mana , it produces", |p| p.table(&[("twice", 2), ("three times", 3)]))?;
        p.expect("as much of that mana instead").map(|()| GameRule::ManaTimes(tapped, factor))
    }
}

#[cfg(test)]
examples!("game_rule.rs":
    game_rule, produces_instead, unchanged_damage, of_damage, unspent_mana, for_each, doesnt_trigger, triggers_again, hand_size, at_most,
    standing = |p| p.scoped(|scope| scope.is_static = true, standing), of_group,
);

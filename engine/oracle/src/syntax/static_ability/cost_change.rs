//! Effects that make spells and abilities cost more or less (CR 601.2f).

use crate::syntax::amount::{self, ForEach};
use crate::syntax::mana;
use crate::syntax::predicate::{self, NthSpell};
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum CostChange {
    NthSpell(NthSpell, CostModifier),
    Spells {
        spells: NounPhrase,
        during: Option<crate::syntax::time::Period>,
        modifier: CostModifier,
        cant_be_countered: bool,
    },
    /// "the first spell each player casts during each of their turns may be cast without paying its mana cost"
    NthOfEachPlayerIsFree(u8, crate::syntax::noun::Description),
    /// "dash costs you pay cost {2} less"
    AlternativeCost(&'static str, NounPhrase, CostModifier),
    Abilities {
        abilities: Abilities,
        modifier: CostModifier,
        unless_mana: bool,
    },
    KeywordAbilities(&'static str, CostModifier),
}

#[derive(Clone, Debug)]
pub enum Abilities {
    ActivatedOf(NounPhrase),
    LoyaltyOf(NounPhrase),
    All,
    YourOpponents,
    YourNonmana,
}

#[derive(Clone, Debug)]
pub enum CostModifier {
    AdditionalLife(Amount),
    /// "an additional "Sacrifice a land""
    Additional(crate::syntax::casting_terms::OwnCost),
    Mana(Mana, Direction, ForEach),
}

#[derive(Clone, Debug)]
pub enum Mana {
    X,
    Fixed(ManaCost),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    More,
    Less,
    /// "This effect can't reduce the mana in that cost to less than one mana."
    LessToOne,
    /// "This effect reduces only the amount of colored mana you pay."
    LessColored,
}

/// `cost {1} less to cast for each Elf you control`, `costs an additional 3 life to cast`, `cost {X} more to cast`
pub fn cost_modifier(p: &mut Parser, verb: &str) -> Option<CostModifier> {
    p.after("cost|costs", |p| difference(p, verb))
}

/// After "cost".
/// `{1} less to cast`, `3 life more to cast for each target`, `an additional "Sacrifice a land" to cast`
pub fn difference(p: &mut Parser, verb: &str) -> Option<CostModifier> {
    if let Some(cost) = p.after("an additional \"", crate::syntax::casting_terms::own_cost) {
        return require(p.eat("\" to") && p.eat(verb)).map(|()| CostModifier::Additional(cost));
    }
    if let Some(life) = p.attempt(|p| number(p).filter(|_| p.eat("life more to") && p.eat(verb))) {
        return Some(CostModifier::AdditionalLife(amount::for_each(p).of(life)));
    }
    if let Some(life) = p.after("an additional", number) {
        return require(p.eat("life to") && p.eat(verb)).map(|()| CostModifier::AdditionalLife(life));
    }
    let mana = if p.eat("{x}") { Mana::X } else { Mana::Fixed(fixed_mana(p)?) };
    let mut direction = p.table(&[("less to", Direction::Less), ("more to", Direction::More)])?;
    p.expect(verb)?;
    let for_each = amount::for_each(p);
    if direction == Direction::Less {
        let limits = [
            (". this effect can't reduce the mana in that cost to less than one mana", Direction::LessToOne),
            (
                ". this effect can't reduce the mana in that ability 's activation cost to less than one mana",
                Direction::LessToOne,
            ),
            (". this effect reduces only the amount of colored mana you pay", Direction::LessColored),
        ];
        direction = p.table(&limits).unwrap_or(direction);
    }
    Some(CostModifier::Mana(mana, direction, for_each))
}

/// `cost {1} less`, `cost {2} more`
pub fn bare_modifier(p: &mut Parser) -> Option<CostModifier> {
    let mana = Mana::Fixed(p.after("cost", fixed_mana)?);
    let direction = p.table(&[("less", Direction::Less), ("more", Direction::More)])?;
    Some(CostModifier::Mana(mana, direction, amount::for_each(p)))
}

/// `{1}{U}`
fn fixed_mana(p: &mut Parser) -> Option<ManaCost> {
    mana::mana_cost(p).filter(|mana| mana.x_count() == 0)
}

/// `Dragon spells you cast cost {1} less to cast`, `the first creature spell you cast each turn costs {2} less to cast`
pub fn spells_cost(p: &mut Parser) -> Option<CostChange> {
    if let Some(spell) = p.attempt(predicate::nth_spell) {
        return Some(CostChange::NthSpell(spell, cost_modifier(p, "cast")?));
    }
    if let Some(nth) = p.after("the", crate::syntax::term::ordinal) {
        let spells = crate::syntax::noun::description(p, false).filter(|it| it.sort() == Sort::SPELL)?;
        p.expect("each player casts during each of their turns may be cast without paying its mana cost")?;
        return Some(CostChange::NthOfEachPlayerIsFree(nth, spells));
    }
    let (spells, during) = (phrases(p, Sort::SPELL, "and")?, p.attempt(crate::syntax::time::period));
    let modifier = cost_modifier(p, "cast")?;
    Some(CostChange::Spells { spells, during, modifier, cant_be_countered: p.eat("and can't be countered") })
}

/// `activated abilities cost {2} more to activate unless they're mana abilities`, `dash costs you pay cost {2} less`
pub fn abilities_cost(p: &mut Parser) -> Option<CostChange> {
    if let Some(abilities) = abilities(p) {
        let modifier = cost_modifier(p, "activate")?;
        let has_kind = matches!(abilities, Abilities::LoyaltyOf(_) | Abilities::YourNonmana);
        let unless_mana = !has_kind && p.eat("unless they're mana abilities");
        return Some(CostChange::Abilities { abilities, modifier, unless_mana });
    }
    if let Some(name) = ["dash", "blitz", "flashback"].into_iter().find(|name| p.eat(name)) {
        let payers = p.after("costs", |p| listed(p, Sort::PLAYER)).filter(|_| p.eat("pay"))?;
        return Some(CostChange::AlternativeCost(name, payers, bare_modifier(p)?));
    }
    keyword_abilities_cost(p)
}

/// `activated abilities of creatures you control`, `abilities your opponents activate`
fn abilities(p: &mut Parser) -> Option<Abilities> {
    let fixed = [
        ("abilities your opponents activate", Abilities::YourOpponents),
        ("abilities you activate that aren't mana abilities", Abilities::YourNonmana),
    ];
    first!(
        p,
        |p| p.after("activated abilities of", |p| listed(p, Sort::MOVABLE)).map(Abilities::ActivatedOf),
        |p| p.after("loyalty abilities of", |p| listed(p, Sort::PERMANENT)).map(Abilities::LoyaltyOf),
        |p| require(p.eat("activated abilities") && p.at("cost")).map(|()| Abilities::All),
        |p| p.table(&fixed),
    )
}

/// `boast abilities you activate cost {1} less to activate`, `equip costs you pay cost {1} less`
fn keyword_abilities_cost(p: &mut Parser) -> Option<CostChange> {
    let keyword =
        ["boast", "equip", "cycling", "ninjutsu", "exhaust", "power-up"].into_iter().find(|name| p.eat(name))?;
    require(p.eat("abilities you activate") || p.eat("costs you pay"))?;
    let less = |p: &mut Parser| {
        let mana = p.after("cost", fixed_mana).filter(|_| p.eat("less"))?;
        Some(CostModifier::Mana(Mana::Fixed(mana), Direction::Less, ForEach::default()))
    };
    Some(CostChange::KeywordAbilities(keyword, first!(p, |p| cost_modifier(p, "activate"), less)?))
}

#[cfg(test)]
examples!("cost_change.rs": difference = |p| difference(p, "cast"),
    cost_modifier = |p| cost_modifier(p, "cast"), fixed_mana, spells_cost, abilities_cost, abilities,
    keyword_abilities_cost, bare_modifier,
);

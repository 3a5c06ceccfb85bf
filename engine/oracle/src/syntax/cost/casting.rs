//! Abilities that change how their own card is cast, or what decks it may be in.

use crate::syntax::ability::{When, leading_if, when};
use crate::syntax::amount::small_count;
use crate::syntax::instruction::{self, WhereX};
use crate::syntax::mana;
use crate::syntax::payment::{self, Cost};
use crate::syntax::prelude::*;
use crate::syntax::rule::CostModifier;
use crate::syntax::sentence::{self, WithX};
use crate::syntax::time::{self, Period};

#[derive(Clone, Debug)]
pub enum Casting {
    /// "X can't be 0"
    NonzeroX,
    AdditionalCost {
        optional: bool,
        cost: Cost,
    },
    /// "... any number of creatures. This spell costs {2} less to cast for each creature sacrificed this way"
    LessForEachPaid(Cost, ManaCost),
    /// "you may pay {1}{G} any number of times"
    PaidAnyNumberOfTimes(ManaCost),
    OnlyOnX(Colors),
    /// "as though it had flash by ... in addition to paying its other costs"
    FlashByPaying(Cost),
    Costs(Box<WithX<SpellCosts>>),
    AlternativeCost {
        way: Way,
        only_if: OnlyIf,
    },
    CantCastUnless(This, Condition),
    CantCastDuring(This, Period),
    CantCastIf(This, Condition),
    CastOnly(Vec<When>),
    /// "A deck can have up to seven cards named ...". With no number, it is "any number of".
    DeckCanHave(Option<u8>, This),
    CanBeCommander(This),
    WhileSearching,
    CantTarget(NounPhrase),
    /// "as though it had flash if you pay {2} more"
    FlashForMore(ManaCost),
    /// "X can't be greater than ..."
    XAtMost(Amount),
    /// "Spend only mana produced by ... to cast this spell"; with none, "You can't spend mana to cast this spell".
    OnlyManaFrom(Option<NounPhrase>),
    /// "You may discard this card any time you could cast an instant" (CR 116.2e)
    DiscardAnyTime,
}

/// "This spell costs {1} less to cast", with a condition before or after it.
#[derive(Clone, Debug)]
pub struct SpellCosts {
    pub before: Option<When>,
    /// It is left out of the "and {1} less to cast if ..." that follows another.
    pub this: Option<This>,
    pub modifier: CostModifier,
    pub after: Option<When>,
    pub where_x: WhereX,
}

/// Where the "if" of an alternative cost stands.
#[derive(Clone, Debug)]
pub enum OnlyIf {
    Always,
    Before(Condition),
    After(Condition),
}

/// What follows the "you may" of an alternative cost.
#[derive(Clone, Debug)]
pub enum Way {
    Cast {
        this: This,
        from_graveyard: bool,
        paying: Paying,
    },
    /// "... rather than pay this spell's mana cost"
    Pay(Cost),
}

#[derive(Clone, Debug)]
pub enum Paying {
    WithoutManaCost,
    InAddition(Cost),
    RatherThanManaCost(Cost),
}

/// `This spell costs {1} less to cast if you control an Elf. It also costs {1} less to cast if you control a Bear.`
pub fn castings(p: &mut Parser) -> Option<Vec<Node<Casting>>> {
    let mut all = vec![casting(p)?];
    while !p.at_end() {
        all.push(casting(p)?);
    }
    Some(all)
}

/// `X can't be 0.`, `While you're searching your library, you may cast this card from your library.`
/// `X can't be greater than your life total.`, `Spend only mana produced by creatures to cast this spell.`
fn casting(p: &mut Parser) -> Option<Node<Casting>> {
    let casting = node!(
        p,
        |p| p.table(&[
            ("x can't be 0", Casting::NonzeroX),
            ("you can't spend mana to cast this spell", Casting::OnlyManaFrom(None)),
            ("you may discard this card any time you could cast an instant", Casting::DiscardAnyTime),
            ("while you're searching your library , you may cast this card from your library", Casting::WhileSearching),
        ]),
        |p| {
            let what = p.after("you can't choose", |p| matched(p, Sort::ANY))?;
            p.expect("as this spell 's target as you cast it").map(|()| Casting::CantTarget(what))
        },
        less_for_each_paid,
        |p| mana::only_on_x(p).map(Casting::OnlyOnX),
        flash_by_paying,
        |p| {
            let cost = p.after("as an additional cost to cast this spell , you may pay", mana::mana_cost)?;
            p.expect("any number of times").map(|()| Casting::PaidAnyNumberOfTimes(cost))
        },
        additional_cost,
        |p| p
            .scoped(|scope| scope.is_static = true, |p| sentence::with_x(p, spell_costs))
            .map(Box::new)
            .map(Casting::Costs),
        alternative_cost,
        cant_cast,
        cast_only,
        deck_rule,
        flash_for_more,
        |p| p.after("x can't be greater than", amount).map(Casting::XAtMost),
        |p| {
            let sources = p.after("spend only mana produced by", |p| matched(p, Sort::PERMANENT))?;
            p.expect("to cast this spell").map(|()| Casting::OnlyManaFrom(Some(sources)))
        },
    )?;
    require(p.stop().is_some() || p.at("and") && matches!(*casting, Casting::Costs(_))).map(|()| casting)
}

/// `As an additional cost to cast this spell, sacrifice a creature`
fn additional_cost(p: &mut Parser) -> Option<Casting> {
    p.expect("as an additional cost to cast this spell ,")?;
    Some(Casting::AdditionalCost { optional: p.eat("you may"), cost: payment::cost(p)? })
}

/// `As an additional cost to cast this spell, you may sacrifice any number of creatures. This spell costs {2} less to cast for each creature sacrificed this way`
fn less_for_each_paid(p: &mut Parser) -> Option<Casting> {
    let start = p.mark();
    let cost = p.after("as an additional cost to cast this spell , you may", payment::cost)?;
    let less = p.after(". this spell costs", mana::mana_cost).filter(|_| p.eat("less to cast for each"))?;
    let verb = p.table(&[
        ("permanent|creature sacrificed this way", "sacrifice"),
        ("card exiled this way", "exile"),
        ("permanent|creature tapped this way", "tap"),
        ("counter removed this way", "remove"),
    ])?;
    p.said(&start, verb).then_some(Casting::LessForEachPaid(cost, less))
}

/// `You may cast this spell as though it had flash by discarding a card in addition to paying its other costs`
fn flash_by_paying(p: &mut Parser) -> Option<Casting> {
    if let Some(cost) = p.after("you may cast this spell as though it had flash if you", payment::cost) {
        return p.expect("as an additional cost to cast it").map(|()| Casting::FlashByPaying(cost));
    }
    let cost = p.after("you may cast this spell as though it had flash by", payment::cost)?;
    p.expect("in addition to paying its other costs").map(|()| Casting::FlashByPaying(cost))
}

/// `This spell costs {1} less to cast if you control a Wizard`, `During your turn, this spell costs {1} less to cast`
fn spell_costs(p: &mut Parser) -> Option<SpellCosts> {
    let before = p.attempt(|p| when(p).filter(|_| p.eat(",")));
    let this = if p.has_read("this spell costs") && p.eat("and") { None } else { Some(this(p)?) };
    require(this.is_none() || p.eat("also? costs"))?;
    let modifier = crate::syntax::cost_change::difference(p, "cast")?;
    let after = match before {
        Some(_) => None,
        None => p.after("as long as", condition).map(When::If).or_else(|| when(p)),
    };
    Some(SpellCosts { before, this, modifier, after, where_x: instruction::where_x(p)? })
}

/// `If you control a Plains, you may pay {W} rather than pay this spell's mana cost`
fn alternative_cost(p: &mut Parser) -> Option<Casting> {
    let before = leading_if(p).map(OnlyIf::Before);
    let fronted = p.after("rather than pay this spell 's mana cost , you may", payment::cost).map(Way::Pay);
    let way = fronted.or_else(|| p.after("you may", way))?;
    let only_if = before.or_else(|| p.after("if", condition).map(OnlyIf::After)).unwrap_or(OnlyIf::Always);
    Some(Casting::AlternativeCost { way, only_if })
}

/// `pay {W} rather than pay this spell's mana cost`, `cast this spell without paying its mana cost`
fn way(p: &mut Parser) -> Option<Way> {
    if let Some(this) = p.after("cast", this) {
        return Some(Way::Cast { this, from_graveyard: p.eat("from your graveyard"), paying: paying(p)? });
    }
    payment::cost(p).filter(|_| p.eat("rather than pay this spell 's mana cost")).map(Way::Pay)
}

/// `without paying its mana cost`, `by discarding a card in addition to paying its other costs`
fn paying(p: &mut Parser) -> Option<Paying> {
    if let Some(more) = p.after("if you pay", |p| mana::mana_cost(p).filter(|_| p.eat("more to cast it"))) {
        let part = p.node(|p| Some(payment::Part::Mana(more, crate::syntax::amount::for_each(p))))?;
        return Some(Paying::InAddition(Cost(vec![vec![part]])));
    }
    if p.eat("without paying its mana cost") {
        return Some(Paying::WithoutManaCost);
    }
    let cost = p.after("by", payment::cost)?;
    if p.eat("in addition to paying its other costs") {
        return Some(Paying::InAddition(cost));
    }
    p.expect("rather than paying its mana cost").map(|()| Paying::RatherThanManaCost(cost))
}

/// `You can't cast this spell unless you control a Wizard`, `You can't cast Rook during your turn`
fn cant_cast(p: &mut Parser) -> Option<Casting> {
    let this = p.after("you can't cast", this)?;
    if let Some(condition) = p.after("if", condition) {
        return Some(Casting::CantCastIf(this, condition));
    }
    match p.after("unless", condition) {
        Some(condition) => Some(Casting::CantCastUnless(this, condition)),
        None => Some(Casting::CantCastDuring(this, time::period(p)?)),
    }
}

/// `Cast this spell only during combat and only if you control a Wizard`
fn cast_only(p: &mut Parser) -> Option<Casting> {
    p.expect("cast this spell")?;
    p.list("and", |p| p.after("only", when)).map(Casting::CastOnly)
}

/// CR 113.6n
/// `A deck can have any number of cards named Rook`, `Rook can be your commander`
fn deck_rule(p: &mut Parser) -> Option<Casting> {
    if !p.eat("a deck can have") {
        return this(p).filter(|_| p.eat("can be your commander")).map(Casting::CanBeCommander);
    }
    let most = if p.eat("any number of") { None } else { Some(p.after("up to", small_count)?) };
    Some(Casting::DeckCanHave(most, p.after("cards named", this)?))
}

/// `You may cast this spell as though it had flash if you pay {2} more to cast it`
fn flash_for_more(p: &mut Parser) -> Option<Casting> {
    let more = p.after("you may cast this spell as though it had flash if you pay", mana::mana_cost)?;
    p.expect("more to cast it").map(|()| Casting::FlashForMore(more))
}

/// `You may cast this spell as though it had flash. If you cast it any time a sorcery couldn't have been cast, the controller of the permanent it becomes sacrifices it at the beginning of the next cleanup step.`
pub fn flash_until_cleanup(p: &mut Parser) -> Option<()> {
    p.expect("you may cast this spell as though it had flash .")?;
    p.expect("if you cast it any time a sorcery couldn't have been cast ,")?;
    p.expect("the controller of the permanent it becomes sacrifices it at the beginning of the next cleanup step .")
}

#[cfg(test)]
examples!("casting.rs": castings, casting, additional_cost, spell_costs, alternative_cost, way, paying, cant_cast, cast_only,
    deck_rule, flash_for_more, flash_until_cleanup, less_for_each_paid, flash_by_paying);

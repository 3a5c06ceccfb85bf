//! Effects on how abilities are activated (CR 602), and on what mana can pay for (CR 609.4b).

use rummage_model::{ActivatedKind, ManaTypes, Substitution};

use crate::syntax::amount::repetitions;
use crate::syntax::casting_terms::{OwnCost, own_cost};
use crate::syntax::cost_change::{CostModifier, bare_modifier, cost_modifier};
use crate::syntax::prelude::*;
use crate::syntax::reference::{ObjectPossessive, object_possessive};
use crate::syntax::term;
use crate::syntax::time::{self, Duration};

/// "the first equip ability you activate each turn"
#[derive(Clone, Debug)]
pub struct Abilities {
    pub first: bool,
    pub owner: Option<ObjectPossessive>,
    pub kind: ActivatedKind,
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Debug)]
pub enum Modifier {
    Of(NounPhrase),
    ActivatedBy(NounPhrase),
    Targeting(NounPhrase),
    Except(Vec<ActivatedKind>),
    EachTurn,
    DuringYourTurn,
}

#[derive(Clone, Debug)]
pub enum Activating {
    Costs(Abilities, CostModifier),
    /// "you may pay {0} rather than pay the equip cost of ..."
    OtherCost(OwnCost, Abilities),
    /// With no abilities and no spells, it is for any cost.
    Spends {
        mana: Substitution,
        spells: Option<NounPhrase>,
        abilities: Option<Abilities>,
    },
    Cant {
        who: NounPhrase,
        spells: Option<NounPhrase>,
        abilities: Abilities,
    },
    TimesEachTurn(Abilities, u8, Option<Duration>),
    AsInstant(Abilities),
    /// "... can be activated an additional time"
    OnceMore(Abilities),
}

impl Activating {
    /// `cost_change` reads the plainest of these.
    pub fn is_cost_change(&self) -> bool {
        matches!(self, Activating::Costs(..))
    }
}

const KEYWORDS: [&str; 10] =
    ["boast", "crew", "morph", "cycling", "equip", "exhaust", "foretell", "ninjutsu", "power-up", "unlock"];

/// `equip abilities you activate that target this creature cost {2} less to activate`
/// `you may activate the loyalty abilities of planeswalkers you control twice each turn rather than only once`
pub fn activating(p: &mut Parser) -> Option<Activating> {
    first!(
        p,
        |p| Some(Activating::Costs(abilities(p)?, cost_modifier(p, "activate")?)),
        |p| Some(Activating::Costs(costs(p)?, bare_modifier(p)?)),
        |p| p.after("you may", other_cost),
        spends,
        |p| p.after("you may activate", timing),
        |p| p
            .after("each?", abilities)
            .filter(|_| p.eat("can be activated an additional time"))
            .map(Activating::OnceMore),
        cant,
    )
}

/// `equip`, `loyalty`
pub fn kind(p: &mut Parser) -> Option<ActivatedKind> {
    let plain = [("activated", ActivatedKind::Any), ("mana", ActivatedKind::Mana), ("loyalty", ActivatedKind::Loyalty)];
    p.table(&plain)
        .or_else(|| KEYWORDS.into_iter().find(|name| p.eat(name)).map(|it| ActivatedKind::Keyword(it.into())))
}

/// `this Equipment's equip abilities`, `the first activated ability you activate during your turn`
fn abilities(p: &mut Parser) -> Option<Abilities> {
    require(p.ahead("ability|abilities"))?;
    let first = p.eat("the first");
    let owner = p.attempt(object_possessive);
    p.eat("the");
    let kind = kind(p).unwrap_or(ActivatedKind::Any);
    p.expect("ability|abilities")?;
    let modifiers: Vec<Modifier> = std::iter::from_fn(|| modifier(p, first)).collect();
    let has_period = modifiers.iter().any(|it| matches!(it, Modifier::EachTurn | Modifier::DuringYourTurn));
    require(first == has_period).map(|()| Abilities { first, owner, kind, modifiers })
}

/// `of other Equipment`, `you activate`, `that target enchanted creature`, `that aren't mana abilities`
fn modifier(p: &mut Parser, is_first: bool) -> Option<Modifier> {
    let periods = [
        ("each turn", Modifier::EachTurn),
        ("during each of your turns", Modifier::DuringYourTurn),
        ("during your turn", Modifier::DuringYourTurn),
    ];
    let of_kind = |p: &mut Parser| kind(p).filter(|_| p.eat("abilities"));
    first!(
        p,
        |p| p.after("of", |p| matched(p, Sort::OBJECT)).map(Modifier::Of),
        |p| p.after("that target|targets", |p| matched(p, Sort::ANY)).map(Modifier::Targeting),
        |p| p.after("that aren't", |p| p.list("or", of_kind)).map(Modifier::Except),
        |p| p.table(&periods).filter(|_| is_first),
        |p| listed(p, Sort::PLAYER).filter(|_| p.eat("activate|activates")).map(Modifier::ActivatedBy),
    )
}

/// `unlock costs you pay`, `cycling costs`
fn costs(p: &mut Parser) -> Option<Abilities> {
    p.eat("all");
    let kind = kind(p).filter(|kind| matches!(kind, ActivatedKind::Keyword(_)) && p.eat("costs"))?;
    let payer = p.attempt(|p| listed(p, Sort::PLAYER).filter(|_| p.eat("pay")));
    Some(Abilities {
        first: false,
        owner: None,
        kind,
        modifiers: payer.map(Modifier::ActivatedBy).into_iter().collect(),
    })
}

/// After "you may".
/// `pay {0} rather than pay cycling costs`, `pay {0} rather than pay the cycling cost of the first card you cycle each turn`
/// `pay {0} rather than pay the equip cost of the first equip ability you activate each turn`
fn other_cost(p: &mut Parser) -> Option<Activating> {
    let cost = own_cost(p).filter(|_| p.eat("rather than pay"))?;
    let of_one = |p: &mut Parser| {
        let kind = p.after("the", kind).filter(|_| p.eat("cost of"))?;
        if kind.name() == "cycling" && p.eat("the first card you cycle each turn") {
            return Some(Abilities { first: true, owner: None, kind, modifiers: Vec::new() });
        }
        abilities(p).filter(|abilities| abilities.kind == kind)
    };
    let own = |p: &mut Parser| {
        let owner = Some(object_possessive(p)?);
        Some(Abilities { first: false, owner, kind: kind(p).filter(|_| p.eat("cost"))?, modifiers: Vec::new() })
    };
    Some(Activating::OtherCost(cost, first!(p, costs, of_one, own)?))
}

/// `spend blue mana as though it were mana of any color`, `spend white mana as though it were red mana`
pub fn substitution(p: &mut Parser) -> Option<Substitution> {
    let one_type = |p: &mut Parser| {
        let kind = if p.eat("colorless") { ManaType::Colorless } else { term::color(p)?.into() };
        p.expect("mana").map(|()| ManaTypes::only(kind))
    };
    p.expect("spend")?;
    let snow = p.eat("mana from snow sources");
    let mana = if snow || p.eat("mana") { ManaTypes::all() } else { one_type(p)? };
    p.expect("as though it were")?;
    let any = [("mana of any color", ManaTypes::from(Colors::all())), ("mana of any type", ManaTypes::all())];
    Some(Substitution { mana, snow, pays: p.table(&any).or_else(|| one_type(p))?, only: false })
}

/// `you may spend mana as though it were mana of any color to activate abilities of creatures you control`
/// `mana of any type can be spent to activate this creature's abilities`
fn spends(p: &mut Parser) -> Option<Activating> {
    let mana = if p.eat("mana of any type can be spent") {
        Substitution::any_type()
    } else {
        p.after("you may", substitution)?
    };
    let spells = p.after("to cast", |p| matched(p, Sort::SPELL).filter(|_| p.eat("or")));
    let abilities = p.after("to activate", abilities).or_else(|| p.after("to pay the activation costs of", abilities));
    let is_for_any_cost = spells.is_none() && !p.at("to") && mana != Substitution::any_color();
    require(abilities.is_some() || is_for_any_cost).map(|()| Activating::Spends { mana, spells, abilities })
}

/// After "you may activate".
/// `loyalty abilities of this permanent twice this turn rather than only once`
/// `this permanent's loyalty abilities any time you could cast an instant`
fn timing(p: &mut Parser) -> Option<Activating> {
    let abilities = abilities(p)?;
    if p.eat("any time you could cast an instant") {
        return Some(Activating::AsInstant(abilities));
    }
    let most = u8::try_from(repetitions(p)?.fixed()?).ok()?;
    let duration = if p.eat("each turn") { None } else { Some(time::duration(p)?) };
    p.expect("rather than only? once").map(|()| Activating::TimesEachTurn(abilities, most, duration))
}

/// `enchanted player can't activate abilities that aren't mana abilities or loyalty abilities`
fn cant(p: &mut Parser) -> Option<Activating> {
    require(p.ahead("activate"))?;
    let who = listed(p, Sort::PLAYER).filter(|_| p.eat("can't"))?;
    let spells = p.after("cast", |p| matched(p, Sort::SPELL).filter(|_| p.eat("or")));
    let abilities = p.after("activate", abilities)?;
    // Without another kind, `prohibition` reads it.
    let excepts_several = |it: &Modifier| matches!(it, Modifier::Except(kinds) if kinds.len() > 1);
    require(abilities.kind != ActivatedKind::Any || abilities.modifiers.iter().any(excepts_several))?;
    Some(Activating::Cant { who, spells, abilities })
}

#[cfg(test)]
examples!("activation.rs":
    activating, kind, abilities, modifier = |p| modifier(p, false), costs, other_cost, substitution, spends, timing, cant,
);

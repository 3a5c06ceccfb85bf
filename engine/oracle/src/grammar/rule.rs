//! Effects on the rules, other than on attacking and blocking: costs, what players can't do, what they have.

use super::prelude::*;
use super::{amount as amounts, mana, permission, predicate, time};

/// Such an effect made by a resolution: "your opponents can't cast spells this turn".
pub fn lasting(p: &mut Parser) -> Option<Effect> {
    // A duration in the middle of the sentence is kept in the scope until the effect is made.
    p.scoped(
        |_| {},
        |p| {
            let effects = first!(p, rules, |p| {
                // "spells you cast this turn cost {1} less to cast"
                let spells = listed(p, Sort::SPELL)?;
                p.scope.duration = Some(time::duration(p)?.into());
                if p.eat("can't be countered") {
                    return Some(vec![Continuous::Rule(Rule::CantBeCountered(spells))]);
                }
                Some(vec![Continuous::Rule(Rule::SpellsCost(spells, cost_modifier(p, "cast")?))])
            })?;
            predicate::apply(p, effects)
        },
    )
}

pub fn rules(p: &mut Parser) -> Option<Vec<Continuous>> {
    first!(p, protected, |p| {
        let rules = first!(p, of_players, super::prohibition::others, |p| Some(vec![first!(
            p,
            spells_cost,
            abilities_cost,
            others
        )?]))?;
        Some(rules.into_iter().map(Continuous::Rule).collect())
    })
}

/// "you and permanents you control gain hexproof"
fn protected(p: &mut Parser) -> Option<Vec<Continuous>> {
    p.expect("you")?;
    let permanents = p.after("and|,", |p| {
        let first = listed(p, Sort::PERMANENT)?;
        Some(one_or(
            [first].into_iter().chain(p.after(", and", |p| listed(p, Sort::PERMANENT))).collect(),
            Group::Union,
        ))
    });
    p.expect(if p.scope.is_static { "have" } else { "gain" })?;
    let abilities = super::keyword::grantable(p)?;
    let own = |ability: &Ability| match &ability.kind {
        AbilityKind::Keyword(keyword @ (Keyword::Hexproof | Keyword::Shroud)) => {
            Some(Rule::PlayerHas(Group::You, *keyword))
        }
        AbilityKind::Protection(from) => Some(Rule::PlayerProtection(Group::You, from.to_vec())),
        AbilityKind::HexproofFrom(from) => Some(Rule::CantBeTargeted {
            what: Group::You,
            by: Group::Objects([&from[..], &[Filter::ControlledBy(Group::Opponents)]].concat()),
        }),
        _ => None,
    };
    let own: Vec<Rule> = abilities.iter().map(own).collect::<Option<_>>()?;
    let theirs = permanents.map(|group| Continuous::Modify(group, abilities.into_iter().map(Change::Gain).collect()));
    Some(own.into_iter().map(Continuous::Rule).chain(theirs).collect())
}

/// "your opponents can't gain life", "you have no maximum hand size", "you may play an additional land ..."
fn of_players(p: &mut Parser) -> Option<Vec<Rule>> {
    if p.scope.is_static && p.eat("play with the top card of your library revealed") {
        return Some(vec![Rule::RevealsTopCard(Group::You)]);
    }
    if p.scope.is_static && p.at("skip your") {
        return super::prohibition::of_player(p, &Group::You);
    }
    let who = if p.eat("any player") { everyone() } else { listed(p, Sort::PLAYER)? };
    if let Some(rules) = p.attempt(|p| {
        require(p.scope.is_static || !p.at("skip|skips")).and_then(|()| super::prohibition::of_player(p, &who))
    }) {
        return Some(rules);
    }
    if p.scope.is_static && p.eat("may") {
        if p.eat("choose not to untap") {
            return this(p)
                .filter(|()| p.eat("during your untap step"))
                .map(|()| vec![Rule::MayStayTapped(Group::This)]);
        }
        return permission::standing(p, &who, false);
    }
    if p.eat("can't cast") {
        let spells = cant_cast(p, who.clone())?;
        return Some(
            [spells].into_iter().chain(p.after("or", |p| super::prohibition::cant_activate(p, &who))).collect(),
        );
    }
    let rows: [(&str, Of<Rule>); 5] = [
        ("have|has no maximum hand size", Rule::NoMaximumHandSize),
        ("can't gain life", Rule::CantGainLife),
        ("can't lose the game", Rule::CantLose),
        ("can't win the game", Rule::CantWin),
        ("play with the top card of their libraries revealed", Rule::RevealsTopCard),
    ];
    Some(vec![p.table(&rows)?(who)])
}

/// "creature spells", "more than one spell each turn"
fn cant_cast(p: &mut Parser, who: Group) -> Option<Rule> {
    if p.at("additional spells this turn") {
        p.skip(1);
    }
    if !p.eat("more than one") {
        return Some(Rule::CantCast { who, spells: matched(p, Sort::SPELL)? });
    }
    let spells = super::noun::description(p, false).filter(|spells| spells.mention.sort == Sort::SPELL)?.group;
    p.expect("each turn")?;
    let has_cast = happened(Trigger::Casts { who: Group::Candidate, spell: spells.clone() });
    Some(Rule::CantCast { who: narrowed(who, vec![such_that(has_cast)]), spells })
}

/// "cost {1} less to cast for each ..."
pub fn cost_modifier(p: &mut Parser, verb: &str) -> Option<CostModifier> {
    p.expect("cost|costs")?;
    if let Some(life) = p.after("an additional", number) {
        return require(p.eat("life to") && p.eat(verb)).map(|()| CostModifier::Extra(vec![Cost::Life(life)]));
    }
    let (mana, count) = if p.eat("{x}") { (ManaCost::generic(1), p.x()?) } else { (mana::mana_cost(p)?, Amount::ONE) };
    let less = p.table(&[("less to", true), ("more to", false)])?;
    require(p.eat(verb) && mana.x_count() == 0)?;
    let count = amounts::for_each(p, count);
    if less && p.eat(". this effect can't reduce the mana in that cost to less than one mana") {
        return Some(CostModifier::LessToOne(mana, count));
    }

    if less && p.eat(". this effect reduces only the amount of colored mana you pay") {
        return Some(CostModifier::LessColored(mana, count));
    }
    Some(if less { CostModifier::Less(mana, count) } else { CostModifier::More(mana, count) })
}

/// "Dragon spells you cast cost {1} less to cast", "the first creature spell you cast each turn costs ..."
fn spells_cost(p: &mut Parser) -> Option<Rule> {
    if let Some(spells) = p.attempt(predicate::first_each_turn) {
        return Some(Rule::SpellsCost(spells.group, cost_modifier(p, "cast")?));
    }
    let mut spells = phrases(p, Sort::SPELL, "and").filter(Phrase::is_whole)?.group;
    // In "white spells and black spells you cast" the last words are said of both.
    if let Group::Union(parts) = &spells {
        let caster = parts.last().map(filters_of)?.iter().filter(|filter| matches!(filter, Filter::ControlledBy(_)));
        spells = narrowed(spells.clone(), caster.cloned().collect());
    }
    Some(Rule::SpellsCost(spells, cost_modifier(p, "cast")?))
}

/// "boast abilities you activate cost {1} less to activate"
fn abilities_cost(p: &mut Parser) -> Option<Rule> {
    let general = first!(
        p,
        |p| Some((everyone(), p.after("activated abilities of", |p| listed(p, Sort::MOVABLE))?, None)),
        |p| Some((
            everyone(),
            p.after("loyalty abilities of", |p| listed(p, Sort::PERMANENT))?,
            Some(rummage_model::ActivatedKind::Loyalty)
        )),
        |p| require(p.at("activated abilities cost")).and_then(|()| p.expect("activated abilities")).map(|()| (
            everyone(),
            anything(),
            None
        )),
        |p| p.expect("abilities your opponents activate").map(|()| (Group::Opponents, anything(), None)),
        |p| p.expect("abilities you activate that aren't mana abilities").map(|()| (
            Group::You,
            anything(),
            Some(rummage_model::ActivatedKind::Nonmana)
        ))
    );
    if let Some((who, source, keyword)) = general {
        let cost_modifier = cost_modifier(p, "activate")?;
        let keyword =
            keyword.or_else(|| p.eat("unless they're mana abilities").then_some(rummage_model::ActivatedKind::Nonmana));
        return Some(Rule::AbilitiesCost { who, source, keyword, cost_modifier });
    }
    if let Some(name) = p.attempt(|p| {
        ["dash", "blitz", "flashback"].into_iter().find(|name| p.eat(name)).filter(|_| p.eat("costs you pay cost"))
    }) {
        let mana = mana::mana_cost(p).filter(|_| p.eat("less"))?;
        let spells = Group::Spells(vec![Filter::ControlledBy(Group::You), Filter::PaidFor(name.into())]);
        return Some(Rule::SpellsCost(spells, CostModifier::Less(mana, amounts::for_each(p, Amount::ONE))));
    }
    let keyword =
        ["boast", "equip", "cycling", "ninjutsu", "exhaust", "power-up"].into_iter().find(|name| p.eat(name))?;
    require(p.eat("abilities you activate") || p.eat("costs you pay"))?;
    let cost_modifier = first!(p, |p| cost_modifier(p, "activate"), |p| {
        let mana = p.after("cost", mana::mana_cost).filter(|mana| mana.x_count() == 0)?;
        p.expect("less").map(|()| CostModifier::Less(mana, Amount::ONE))
    })?;
    Some(Rule::AbilitiesCost {
        who: Group::You,
        source: anything(),
        keyword: Some(rummage_model::ActivatedKind::Keyword(keyword.into())),
        cost_modifier,
    })
}

fn others(p: &mut Parser) -> Option<Rule> {
    if p.eat("damage can't be prevented") {
        return Some(Rule::DamageCantBePrevented);
    }
    if let Some(source) = p.after("activated abilities of", |p| matched(p, Sort::OBJECT)) {
        p.expect("can't be activated")?;
        return Some(Rule::CantActivate { source, mana_too: !p.eat("unless they're mana abilities") });
    }
    let source = p.attempt(super::reference::object_possessive);
    if let Some(source) = source {
        p.expect("activated abilities can't be activated")?;
        return Some(Rule::CantActivate { source, mana_too: !p.eat("unless they're mana abilities") });
    }
    let blocker = listed(p, Sort::PERMANENT)?;
    let attacker = p.after("able to block", |p| phrases(p, Sort::PERMANENT, "or"))?.matched()?;
    if let Some(duration) = p.attempt(time::duration) {
        p.scope.duration = Some(duration.into());
    }
    p.expect("do so").map(|()| Rule::MustBlock { blocker, attacker })
}

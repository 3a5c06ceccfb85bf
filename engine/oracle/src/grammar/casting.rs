//! Abilities that change how their own card is cast, or what decks it may be in.

use super::instruction::where_x;
use super::prelude::*;
use super::{amount as amounts, cost, rule, sentence, time};

pub fn casting(p: &mut Parser) -> Option<Ability> {
    require(!p.scope.granted || p.scope.defines)?;
    let ability = first!(
        p,
        |p| p.expect("x can't be 0").map(|()| casting_ability(Casting::Additional(vec![Cost::NonzeroX]))),
        additional,
        reduced,
        other_cost,
        only,
        deck_rule,
        while_searching,
        hastened
    )?;
    p.stop().map(|()| ability)
}

/// "As an additional cost to cast this spell, sacrifice a creature."
fn additional(p: &mut Parser) -> Option<Ability> {
    p.expect("as an additional cost to cast this spell ,")?;
    let optional = p.eat("you may");
    let cost = cost::cost(p)?;
    let links: Vec<Link> = p
        .known()
        .filter_map(|fact| match fact {
            Fact::Paid(verb, _) => Some(Link::Paid(verb)),
            Fact::CostsX => Some(Link::X),
            _ => None,
        })
        .collect();
    p.facts.extend(links.into_iter().map(Fact::Gives));
    let name = "additional".into();
    p.facts.extend(optional.then_some(Fact::Gives(Link::Cost(name))));
    Some(casting_ability(if optional {
        Casting::Optional { name, cost, repeats: false }
    } else {
        Casting::Additional(cost)
    }))
}

/// "This spell costs {1} less to cast if you control a Wizard."
fn reduced(p: &mut Parser) -> Option<Ability> {
    let (ability, _) = p.scoped(
        |scope| scope.is_static = true,
        |p| {
            sentence::with_x(p, |p| {
                let before = first!(p, |p| p.after("if", condition), time::period).filter(|_| p.eat(","));
                this(p)?;
                let cost_modifier = rule::cost_modifier(p, "cast")?;
                let condition = before.or_else(|| {
                    first!(p, |p| p.after("if", condition), |p| p.after("as long as", condition), time::period)
                });
                where_x(p)?;
                Some(static_ability(
                    condition,
                    vec![Continuous::Rule(Rule::SpellsCost(Group::This, cost_modifier))],
                    FunctionsIn::AsSpell,
                ))
            })
        },
    )?;
    Some(ability)
}

/// "You may pay {W} rather than pay this spell's mana cost.", "You may cast this card from your graveyard by ..."
fn other_cost(p: &mut Parser) -> Option<Ability> {
    let before = p.after("if", |p| condition(p).filter(|_| p.eat(",")));
    p.expect("you may")?;
    let mut way = alternative("alternative", Vec::new());
    if p.after("cast", this).is_some() {
        way.from = p.eat("from your graveyard").then_some(Zone::Graveyard);
        if !p.eat("without paying its mana cost") {
            way.cost = p.after("by", cost::cost)?;
            if p.eat("in addition to paying its other costs") {
                way.cost.insert(0, Cost::Mana(p.source.face.cost.clone()?));
            } else {
                p.expect("rather than paying its mana cost")?;
            }
        }
    } else {
        way.cost = cost::cost(p)?;
        p.expect("rather than pay this spell 's mana cost")?;
    }
    require(p.source.costs_x() || p.known().all(|fact| !matches!(fact, Fact::CostsX)))?;
    p.facts.push(Fact::Gives(Link::Cost(way.name)));
    way.condition = before.or_else(|| p.after("if", condition));
    Some(casting_ability(Casting::Alternative(Box::new(way))))
}

/// "Cast this spell only during combat."
fn only(p: &mut Parser) -> Option<Ability> {
    if p.after("you can't cast", this).is_some() {
        let allowed = first!(p, |p| p.after("unless", condition), |p| time::period(p).map(not))?;
        return Some(casting_ability(Casting::Only(allowed)));
    }
    p.expect("cast this spell")?;
    let conditions = p.list("and", |p| p.after("only", |p| first!(p, time::period, |p| p.after("if", condition))))?;
    Some(casting_ability(Casting::Only(one_or(conditions, Condition::All))))
}

/// "You may cast this spell as though it had flash if you pay {2} more to cast it."
fn hastened(p: &mut Parser) -> Option<Ability> {
    let more = p
        .after("you may cast this spell as though it had flash if you pay", super::mana::mana_cost)
        .filter(|_| p.eat("more to cast it"))?;
    let cost = vec![Cost::Mana(p.source.face.cost.clone()?), Cost::Mana(more)];
    Some(casting_ability(Casting::Alternative(Box::new(Alternative { flash: true, ..alternative("flash", cost) }))))
}

/// "You may cast this spell as though it had flash. If you cast it any time a sorcery couldn't have been cast, ..."
pub fn at_a_cost_modifier(p: &mut Parser) -> Option<Vec<Ability>> {
    p.expect(
        "you may cast this spell as though it had flash . if you cast it any time a sorcery couldn't have been cast ,",
    )?;
    p.expect("the controller of the permanent it becomes sacrifices it at the beginning of the next cleanup step .")?;
    let main = Condition::During([Step::FirstMain, Step::SecondMain].into_iter().collect());
    let others = Group::Union(vec![Group::Spells(vec![other_than(Group::This)]), Group::Abilities(Vec::new())]);
    let condition =
        Some(not(Condition::All(vec![Condition::TurnOf(Group::You), main, not(Condition::Exists(others))])));
    let way =
        Alternative { flash: true, condition, ..alternative("flash", vec![Cost::Mana(p.source.face.cost.clone()?)]) };
    let sacrifice = Effect::Sacrifice { who: controller(Group::This), what: Group::This.into() };
    let delay = only_if(was_paid("flash"), later(Trigger::Begins(Step::Cleanup, everyone()), sacrifice));
    Some(vec![casting_ability(Casting::Alternative(Box::new(way))), as_it_enters(delay)])
}

fn while_searching(p: &mut Parser) -> Option<Ability> {
    p.expect("while you're searching your library , you may cast this card from your library")
        .map(|()| casting_ability(Casting::WhileSearching))
}

/// CR 113.6n
fn deck_rule(p: &mut Parser) -> Option<Ability> {
    let rule = if p.eat("a deck can have") {
        let rule = if p.eat("any number of") {
            DeckRule::AnyNumber
        } else {
            DeckRule::UpTo(p.after("up to", amounts::small_count)?)
        };
        p.after("cards named", this).map(|()| rule)?
    } else {
        this(p).filter(|()| p.eat("can be your commander")).map(|()| DeckRule::CanBeCommander)?
    };
    Some(AbilityKind::Deck(rule).into())
}

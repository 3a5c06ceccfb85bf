//! Static abilities (CR 604).

use super::instruction::where_x;
use super::prelude::*;
use super::{change, permission, predicate, replacement, rule, sentence, time};

/// A line of static abilities, a sentence each.
pub fn statics(p: &mut Parser) -> Option<Vec<Ability>> {
    let mut abilities: Vec<Ability> = Vec::new();
    let mut last: Option<Condition> = None;
    while abilities.is_empty() || !p.at_end() {
        p.scope.is_static = false;
        if let Some(entry) = p.attempt(|p| replacement::own_entry(p).filter(|_| p.at_end())) {
            abilities.push(static_ability(None, entry, FunctionsIn::OnBattlefield));
            break;
        }
        p.scope.is_static = true;
        if let Some(others) =
            p.after("the same is true for", |p| phrases(p, Sort::OBJECT, "and")?.listed().filter(|_| p.eat(".")))
        {
            let AbilityKind::Static(before) = &abilities.last()?.kind else { return None };
            let [Continuous::Modify(_, changes)] = &before.effects[..] else { return None };
            let effects = vec![Continuous::Modify(others, changes.clone())];
            abilities.push(static_ability(before.condition.clone(), effects, before.works.clone()));
            continue;
        }
        let otherwise = if p.eat("otherwise ,") { Some(not(last.take()?)) } else { None };
        // A sentence that leans on a conditional one before it may or may not share its condition.
        require(last.is_none() || !p.at("it|it's|its|they|that|those"))?;
        let (mut ability, _) = sentence::with_x(p, |p| first!(p, defining, conditional))?;
        p.stop()?;
        if let Some(otherwise) = otherwise {
            ability.condition = Some(both(ability.condition, otherwise));
        }
        last = ability.condition.clone();
        abilities.push(AbilityKind::Static(Arc::new(ability)).into());
    }
    Some(abilities)
}

/// "This creature's power and toughness are each equal to ..." (CR 604.3)
fn defining(p: &mut Parser) -> Option<Static> {
    this(p).filter(|()| p.eat("'s"))?;
    let (power, toughness) = if p.eat("power and toughness are each equal to") {
        amount(p).map(|size| (Some(size.clone()), Some(size)))?
    } else if let Some(power) = p.after("power is equal to", amount) {
        let toughness = p.after("and its toughness is equal to", |p| {
            let more = p.after("that number plus", number);
            more.map(|more| Amount::Sum(vec![power.clone(), more])).or_else(|| amount(p))
        });
        (Some(power), toughness)
    } else {
        (None, Some(p.after("toughness is equal to", amount)?))
    };
    // One that a permanent gains only sets its size (CR 604.3a).
    let works = if p.scope.granted && !p.scope.defines { FunctionsIn::OnBattlefield } else { FunctionsIn::Everywhere };
    p.facts.extend(power.as_ref().map(|_| Fact::Gives(Link::Power)));
    p.facts.extend(toughness.as_ref().map(|_| Fact::Gives(Link::Toughness)));
    let changes = power.map(Change::SetPower).into_iter().chain(toughness.map(Change::SetToughness)).collect();
    Some(Static { condition: None, effects: vec![Continuous::Modify(Group::This, changes)], works })
}

/// "During your turn, as long as ..., <effects> as long as ..."
fn conditional(p: &mut Parser) -> Option<Static> {
    let start = p.mark();
    let mut conditions = Vec::new();
    let opening =
        |p: &mut Parser| first!(p, time::period, |p| p.after("as long as", condition), |p| p.after("if", condition));
    while let Some(condition) = p.attempt(|p| opening(p).filter(|_| p.eat(","))) {
        conditions.push(condition);
    }
    let once = p.table(&[("once during each of your turns , you may", true), ("once each turn , you may", false)]);
    let effects = if let Some(yours) = once {
        conditions.extend(yours.then_some(Condition::TurnOf(Group::You)));
        permission::standing(p, &Group::You, true)?.into_iter().map(Continuous::Rule).collect()
    } else {
        effects(p)?
    };
    // In "gets +2/+2 and can't be blocked unless ...", the condition is of the last part alone.
    require(!(p.at("unless") && matches!(effects[..], [Continuous::Modify(..), Continuous::Rule(_)])))?;
    let closing =
        first!(p, opening, |p| p.after("unless", condition).map(not), |p| p.after("except", time::period).map(not));
    conditions.extend(closing);
    where_x(p)?;
    let works = works(p, &start, &effects)?;
    let condition = Some(conditions).filter(|conditions| !conditions.is_empty()).map(|all| one_or(all, Condition::All));
    Some(Static { condition, effects, works })
}

/// CR 113.6
fn works(p: &Parser, start: &Mark, effects: &[Continuous]) -> Option<FunctionsIn> {
    let zone =
        p.facts_since(start).iter().find_map(|fact| if let Fact::ThisIn(zone) = fact { Some(*zone) } else { None });
    let said = crate::words::join(p.since(start));
    // CR 604.3, 113.6c
    let is_everywhere = !p.scope.granted
        && (said.contains("isn't on the battlefield,") || said.contains(" is every ") && !said.contains("s long as"));
    let of = |effect: &Continuous| match effect {
        Continuous::Modify(Group::This, _) if is_everywhere => FunctionsIn::Everywhere,
        Continuous::Rule(
            Rule::CantBeCountered(Group::This)
            | Rule::Flash { spells: Group::This, .. }
            | Rule::CantCast { spells: Group::This, .. },
        ) => FunctionsIn::AsSpell,
        Continuous::Rule(Rule::Unpreventable(Group::This)) if p.source.is_spell() => FunctionsIn::AsSpell,
        Continuous::Modify(Group::This, changes)
            if p.source.is_spell() && !p.scope.granted && matches!(changes[..], [Change::SetColors(_)]) =>
        {
            FunctionsIn::Everywhere
        }
        Continuous::Modify(Group::This, changes) if *changes == [Change::Gain(Keyword::Flash.into())] => {
            FunctionsIn::Everywhere
        }
        Continuous::Modify(Group::This, changes) if *changes == [Change::Gain(Keyword::SplitSecond.into())] => {
            FunctionsIn::AsSpell
        }
        Continuous::Rule(Rule::MayPlay(leave)) if leave.cards == Group::This => {
            FunctionsIn::In(zone.into_iter().collect())
        }
        Continuous::Replace(Replacement::Moves { what: Group::This, from: None | Some(Zone::Hand), .. }) => {
            FunctionsIn::Everywhere
        }
        _ => FunctionsIn::OnBattlefield,
    };
    let works = of(effects.first()?);
    require(effects.iter().all(|effect| of(effect) == works))?;
    if p.facts_since(start).iter().any(|fact| matches!(fact, Fact::AlsoInCommandZone)) {
        return Some(FunctionsIn::In(vec![Zone::Battlefield, Zone::Command]));
    }
    match zone {
        Some(Zone::Graveyard) => Some(FunctionsIn::InGraveyard),
        Some(zone) => Some(FunctionsIn::In(vec![zone])),
        None => {
            Some(works).filter(|works| *works != FunctionsIn::OnBattlefield || !p.source.is_spell() || p.scope.granted)
        }
    }
}

fn effects(p: &mut Parser) -> Option<Vec<Continuous>> {
    let mut effects = p.attempt(part)?;
    while let Some(more) = p.after(",? and", part) {
        effects.extend(more);
    }
    Some(predicate::merged(effects))
}

fn part(p: &mut Parser) -> Option<Vec<Continuous>> {
    first!(p, described, gifts, rule::rules, controlled, |p| Some(vec![replacement::others_entry(p)?]), |p| Some(
        replacement::replacements(p)?.0
    ))
}

/// "Creatures you control get +1/+1 and have haste"
fn described(p: &mut Parser) -> Option<Vec<Continuous>> {
    let (subject, mut effects) = if p.eat("it's|he's|she's") {
        let subject = super::reference::it(p, Sort::PERMANENT)?;
        let changes = if p.eat("not a creature") {
            vec![Change::RemoveTypes(CardTypes::only(CardType::Creature))]
        } else {
            change::being(p, &subject)?
        };
        (Phrase::of(subject.clone()), vec![Continuous::Modify(subject.group, changes)])
    } else {
        let subject = predicate::subject(p)?;
        let parts = predicate::predicates(p, &subject)?;
        (subject, parts.into_iter().flat_map(|(effects, _)| effects).collect())
    };
    while let Some(more) = p.after(",? and", |p| predicate::predicates(p, &subject)) {
        effects.extend(more.into_iter().flat_map(|(effects, _)| effects));
    }
    predicate::about_each(p, &subject, where_x)?;
    change::still(p, &Effect::Apply(effects.clone(), Duration::Forever));
    p.mentions.push(Mention { plural: !subject.is_one(), ..subject.mention.by(subject.group) });
    Some(effects)
}

/// "Creature spells you cast gain offspring {2} as you cast them" (CR 610.5)
fn gifts(p: &mut Parser) -> Option<Vec<Continuous>> {
    let spells = listed(p, Sort::SPELL).filter(|_| p.eat("gain"))?;
    let abilities = p.scoped(|scope| scope.gives_to_card = true, super::keyword::granted)?;
    p.expect("as you cast them")?;
    Some(vec![Continuous::Rule(Rule::SpellsGet(spells, abilities.into_iter().map(Change::Gain).collect()))])
}

/// "You control enchanted creature"
fn controlled(p: &mut Parser) -> Option<Vec<Continuous>> {
    let host = p.after("you control", |p| known(p, Sort::PERMANENT)).filter(|host| *host == Group::Attached)?;
    Some(vec![Continuous::Modify(host, vec![Change::Controller(Group::You)])])
}

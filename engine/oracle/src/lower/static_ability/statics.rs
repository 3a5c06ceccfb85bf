//! Static abilities (CR 604).

use crate::lower::instruction::where_x;
use crate::lower::prelude::*;
use crate::lower::{change, entering, instead, keywords, permission, predicate, rule, sentence, time};
use crate::syntax::statics::{
    Conditional, DefinedSize, Described, Effects, Opening, Part, Sentence, Statement, Statics, Toughness, When,
};

pub fn statics(cx: &mut Context, tree: &Statics) -> Option<Vec<Ability>> {
    let mut statics: Vec<Static> = Vec::new();
    let mut special = None;
    for next in &tree.sentences {
        cx.scope.is_static = true;
        if let Sentence::MayIgnore(who, cost) = next {
            special = Some(may_ignore(cx, who, cost, statics.last_mut()?)?);
            continue;
        }
        let ability = sentence(cx, next, statics.last())?;
        match (next, statics.last_mut()) {
            (Sentence::SameForAbilities(_), Some(last)) => *last = ability,
            (Sentence::GetsInstead(..), Some(last)) => {
                last.condition = ability.condition.clone().map(not);
                statics.push(ability);
            }
            _ => statics.push(ability),
        }
    }
    let mut abilities: Vec<Ability> = statics.into_iter().map(|it| AbilityKind::Static(Arc::new(it)).into()).collect();
    abilities.extend(special);
    if let Some(entry) = &tree.entry {
        cx.scope.is_static = false;
        abilities.push(static_ability(None, cx.read(entry, entering::own_entry)?, FunctionsIn::OnBattlefield));
    }
    Some(abilities)
}

/// The special action by which the enchanted permanent's controller ignores the effect (CR 116.2d).
fn may_ignore(
    cx: &mut Context,
    who: &syntax::phrase::NounPhrase,
    cost: &syntax::instruction::PassingCost,
    ignored: &mut Static,
) -> Option<Ability> {
    let who = known(cx, who).filter(|who| *who == controller(Group::Attached))?;
    let cost =
        cx.about(Mention::player(Group::Actor), |cx| crate::lower::instruction::passing_cost(cx, cost, false))?;
    let has_paid = happened(does(who.clone(), named_action("ignore"), Some(Group::This)));
    ignored.condition = Some(both(ignored.condition.take(), not(has_paid)));
    let action = Activated::new(cost, plain(announce(Group::You, "ignore", Some(Group::This))));
    Some(activated_ability(Activated { limits: vec![Limit::By(who)], special: true, ..action }))
}

fn sentence(cx: &mut Context, tree: &Sentence, before: Option<&Static>) -> Option<Static> {
    match tree {
        // That is no static ability.
        Sentence::MayIgnore(..) => None,
        Sentence::SameForAbilities(names) => same_for_abilities(before?, names),
        Sentence::DoesntRemove(attached) => {
            let [Continuous::Modify(host, changes)] = &before?.effects[..] else { return None };
            let Change::Gain(Ability { kind: AbilityKind::Protection(from), .. }) = changes.last()? else {
                return None;
            };
            let rule =
                Rule::ProtectionSpares { host: host.clone(), from: from.to_vec(), attached: listed(cx, attached)? };
            Some(Static { effects: vec![Continuous::Rule(rule)], ..before?.clone() })
        }
        Sentence::GetsInstead(boost, holds) => {
            let before = before.filter(|before| before.condition.is_none())?;
            let [Continuous::Modify(it @ (Group::This | Group::Attached), changes)] = &before.effects[..] else {
                return None;
            };
            require(matches!(changes[..], [Change::Boost(..)]))?;
            let (power, toughness) = crate::lower::amount::boost(cx, boost)?;
            let effects = vec![Continuous::Modify(it.clone(), vec![Change::Boost(power, toughness)])];
            Some(Static { condition: Some(condition(cx, holds)?), effects, ..before.clone() })
        }
        Sentence::AsItChanges { subject, transforms, sentences } => {
            this(cx, subject)?;
            let effects = vec![Continuous::Replace(entering::as_it_changes(cx, *transforms, sentences)?)];
            Some(Static { condition: None, effects, works: FunctionsIn::OnBattlefield })
        }
        Sentence::SameFor(others) => {
            let (others, before) = (cx.read(others, listed)?, before?);
            let [Continuous::Modify(_, changes)] = &before.effects[..] else { return None };
            Some(Static { effects: vec![Continuous::Modify(others, changes.clone())], ..before.clone() })
        }
        Sentence::States { otherwise, opens_with_pronoun, statement: stated } => {
            let earlier = before.and_then(|before| before.condition.clone());
            // A sentence that leans on a conditional one before it may or may not share its condition.
            require(*otherwise || earlier.is_none() || !opens_with_pronoun)?;
            let (mut ability, _) = sentence::with_x(cx, stated, |cx, node| cx.read(node, statement))?;
            if *otherwise {
                ability.condition = Some(both(ability.condition, not(earlier?)));
            }
            Some(ability)
        }
    }
}

/// "As long as one of these has flying, this has flying", for these abilities too. It gets each variant of one that they
/// have, such as each protection.
fn same_for_abilities(first: &Static, names: &[&'static str]) -> Option<Static> {
    let [Continuous::Modify(gainer, changes)] = &first.effects[..] else { return None };
    let [Change::Gain(Ability { kind: AbilityKind::Keyword(keyword), .. })] = &changes[..] else { return None };
    let Some(Condition::Exists(mut donors)) = first.condition.clone() else { return None };
    let (Group::Cards(_, filters) | Group::Among(_, filters)) = &mut donors else { return None };
    filters.remove(filters.iter().position(|it| *it == Filter::Has(*keyword))?);
    let names = [keyword.name()].iter().chain(names).map(|name| Word::from(name)).collect();
    let effects = vec![Continuous::Modify(gainer.clone(), vec![Change::GainNamedOf(donors, names)])];
    Some(Static { condition: None, effects, works: first.works.clone() })
}

/// In "Each land gets +2/+2 as long as it's a creature", the condition is on each of them.
fn narrow_subject(cx: &mut Context, effects: &mut [Continuous], tree: &When) -> Option<()> {
    let (filters, sort) = match effects {
        [Continuous::Modify(Group::Permanents(filters), _)] => (filters, Sort::PERMANENT),
        [Continuous::Rule(Rule::SpellsCost(Group::Spells(filters), _))] => (filters, Sort::SPELL),
        _ => return None,
    };
    match cx.about(Mention::one(Group::Candidate, sort), |cx| when(cx, tree))? {
        Condition::Is(Group::Candidate, more) => filters.extend(more),
        holds => filters.push(such_that(holds)),
    }
    Some(())
}

fn statement(cx: &mut Context, tree: &Statement) -> Option<Static> {
    match tree {
        Statement::Defines(subject, size) => this(cx, subject).and_then(|()| defining(cx, size)),
        Statement::Conditional(tree) => conditional(cx, tree),
        Statement::SizeWhile(time, whose, size) => {
            let condition = Some(when(cx, time)?);
            match whose {
                Some(whose) => this(cx, whose)?,
                None => require(cx.it(Sort::PERMANENT)?.group == Group::This)?,
            }
            let size = amount(cx, size)?;
            cx.facts.extend([Fact::Gives(Link::Power), Fact::Gives(Link::Toughness)]);
            let effects = vec![Continuous::Modify(Group::This, change::sized((size.clone(), size)).into())];
            Some(Static { condition, effects, works: FunctionsIn::OnBattlefield })
        }
        Statement::ForEvery(size, count, boost) => {
            let sets = Amount::Quotient(Box::new(amount(cx, count)?), Box::new(Amount::Is((*size).into())));
            let mut ability = conditional(cx, boost)?;
            let [Continuous::Modify(_, changes)] = &mut ability.effects[..] else { return None };
            let [Change::Boost(power, toughness)] = &mut changes[..] else { return None };
            (*power, *toughness) = (times(power.clone(), sets.clone()), times(toughness.clone(), sets));
            Some(ability)
        }
    }
}

/// CR 604.3
fn defining(cx: &mut Context, tree: &DefinedSize) -> Option<Static> {
    let (power, toughness) = match tree {
        DefinedSize::Both(size) => amount(cx, size).map(|size| (Some(size.clone()), Some(size)))?,
        DefinedSize::Power(power, rest) => {
            let power = amount(cx, power)?;
            let toughness = cx.optional(rest, |cx, node| cx.read(node, |cx, tree| toughness(cx, tree, &power)))?;
            (Some(power), toughness)
        }
        DefinedSize::Toughness(toughness) => (None, Some(amount(cx, toughness)?)),
    };
    // One that a permanent gains only sets its size (CR 604.3a).
    let is_gained = cx.scope.granted && !cx.scope.defines;
    let works = if is_gained { FunctionsIn::OnBattlefield } else { FunctionsIn::Everywhere };
    cx.facts.extend(power.as_ref().map(|_| Fact::Gives(Link::Power)));
    cx.facts.extend(toughness.as_ref().map(|_| Fact::Gives(Link::Toughness)));
    let changes = power.map(Change::SetPower).into_iter().chain(toughness.map(Change::SetToughness)).collect();
    Some(Static { condition: None, effects: vec![Continuous::Modify(Group::This, changes)], works })
}

fn toughness(cx: &mut Context, tree: &Toughness, power: &Amount) -> Option<Amount> {
    match tree {
        Toughness::ThatNumberPlus(more) => Some(Amount::Sum(vec![power.clone(), amount(cx, more)?])),
        Toughness::Is(toughness) => amount(cx, toughness),
        Toughness::LessThatNumber(whole) => Some(minus(amount(cx, whole)?, power.clone())),
        Toughness::TheirTotal(measure) => match power {
            Amount::Total(_, those) => Some(Amount::Total(*measure, those.clone())),
            _ => None,
        },
    }
}

fn conditional(cx: &mut Context, tree: &Conditional) -> Option<Static> {
    let start = cx.mark();
    let mut conditions = cx.each(&tree.opening, when)?;
    // CR 604.3, 113.6c
    let elsewhere = not(Condition::Exists(Group::Permanents(vec![Filter::Is(Group::This)])));
    let is_everywhere = !cx.scope.granted && (conditions.contains(&elsewhere) || tree.is_always_every_type());
    let mut effects: Vec<Continuous> = match &tree.effects {
        Effects::Once { on_your_turns, permission } => {
            conditions.extend(on_your_turns.then_some(Condition::TurnOf(Group::You)));
            permission::standing(cx, permission, &Group::You)?.into_iter().map(Continuous::Rule).collect()
        }
        Effects::Parts(parts) => predicate::merged(cx.each(parts, |cx, node| cx.read(node, part))?.concat()),
    };
    // In "gets +2/+2 and can't be blocked unless ...", the condition is of the last part alone.
    let is_unless = matches!(tree.closing, Some(When::Unless(_)));
    require(!(is_unless && matches!(effects[..], [Continuous::Modify(..), Continuous::Rule(_)])))?;
    if let Some(closing) = &tree.closing {
        match cx.attempt(|cx| when(cx, closing)) {
            Some(holds) => match (&holds, &mut effects[..]) {
                // In "costs {2} less to activate if it targets ...", "it" is the ability.
                (Condition::Is(Group::This, filters), [Continuous::Rule(Rule::Activating(which, _))])
                    if matches!(filters[..], [Filter::Targets(_)]) =>
                {
                    let [Filter::Targets(targets)] = &filters[..] else { return None };
                    require(which.targeting.replace(targets.clone()).is_none())?;
                }
                // CR 508.5: there is no defending player yet, so it is asked of each who might be attacked.
                (_, [Continuous::Rule(Rule::CantAttack { whom: whom @ None, .. })])
                    if speaks_of(&holds, &Group::DefendingPlayer) =>
                {
                    require(!speaks_of(&holds, &Group::Candidate))?;
                    let forbids = cx.scoped(|scope| scope.tests_defender = true, |cx| when(cx, closing))?;
                    *whom = Some(crate::lower::combat::defended_by(forbids));
                }
                _ => conditions.push(holds),
            },
            None => narrow_subject(cx, &mut effects, closing)?,
        }
    }
    where_x(cx, &tree.where_x)?;
    let works = works(cx, &start, &effects, is_everywhere)?;
    let condition = (!conditions.is_empty()).then(|| one_or(conditions, Condition::All));
    Some(Static { condition, effects, works })
}

fn speaks_of(holds: &Condition, group: &Group) -> bool {
    Effect::Bind(Group::Players(vec![such_that(holds.clone())])).mentions(group)
}

fn when(cx: &mut Context, tree: &When) -> Option<Condition> {
    match tree {
        When::During(period) => time::period(cx, period),
        When::ExceptDuring(period) => time::period(cx, period).map(not),
        When::AsLongAs(holds) | When::If(holds) => condition(cx, holds),
        When::Unless(holds) => condition(cx, holds).map(not),
    }
}

/// Where the ability works (CR 113.6). With `is_everywhere`, its changes to this object hold in every zone.
fn works(cx: &Context, start: &Mark, effects: &[Continuous], is_everywhere: bool) -> Option<FunctionsIn> {
    let facts = cx.facts_since(start);
    let zone = facts.iter().find_map(|fact| if let Fact::ThisIn(zone) = fact { Some(*zone) } else { None });
    let of = |effect: &Continuous| match effect {
        Continuous::Modify(Group::This, _) if is_everywhere => FunctionsIn::Everywhere,
        Continuous::Rule(Rule::MayPlay(permission)) if permission.cards == Group::This => {
            FunctionsIn::In(zone.into_iter().collect())
        }
        _ => implied_zones(cx, effect),
    };
    let works = of(effects.first()?);
    require(effects.iter().all(|effect| of(effect) == works))?;
    if facts.iter().any(|fact| matches!(fact, Fact::AlsoInCommandZone)) {
        return Some(FunctionsIn::In(vec![Zone::Battlefield, Zone::Command]));
    }
    match zone {
        Some(Zone::Graveyard) => Some(FunctionsIn::InGraveyard),
        Some(zone) => Some(FunctionsIn::In(vec![zone])),
        None => (works != FunctionsIn::OnBattlefield || !cx.source.is_spell() || cx.scope.granted).then_some(works),
    }
}

/// Where an effect must work to do anything at all.
fn implied_zones(cx: &Context, effect: &Continuous) -> FunctionsIn {
    match effect {
        Continuous::Rule(
            Rule::CantBeCountered(Group::This)
            | Rule::Flash { spells: Group::This, .. }
            | Rule::CantCast { spells: Group::This, .. },
        ) => FunctionsIn::AsSpell,
        Continuous::Rule(Rule::Unpreventable(Group::This)) if cx.source.is_spell() => FunctionsIn::AsSpell,
        Continuous::Rule(Rule::Cant(Group::This, Forbidden::BeCopied)) => FunctionsIn::AsSpell,
        Continuous::Rule(Rule::KeepsCounters(Group::This)) => FunctionsIn::Everywhere,
        Continuous::Modify(Group::This, changes) => match &changes[..] {
            [Change::SetColors(_)] if cx.source.is_spell() && !cx.scope.granted => FunctionsIn::Everywhere,
            [Change::Gain(ability)] if *ability == Keyword::Flash.into() => FunctionsIn::Everywhere,
            [Change::Gain(ability)] if *ability == Keyword::SplitSecond.into() => FunctionsIn::AsSpell,
            [Change::Gain(ability)] if ability.is_named("cascade".into()) => FunctionsIn::AsSpell,
            _ => FunctionsIn::OnBattlefield,
        },
        Continuous::Replace(Replacement::Moves { what: Group::This, from: None | Some(Zone::Hand), .. }) => {
            FunctionsIn::Everywhere
        }
        _ => FunctionsIn::OnBattlefield,
    }
}

fn part(cx: &mut Context, tree: &Part) -> Option<Vec<Continuous>> {
    match tree {
        Part::Described(tree) => described(cx, tree),
        Part::SpellsGain(spells, abilities) => {
            let spells = listed(cx, spells)?;
            let abilities = cx.scoped(|scope| scope.gives_to_card = true, |cx| keywords::granted(cx, abilities))?;
            Some(vec![Continuous::Rule(Rule::SpellsGet(spells, abilities.into_iter().map(Change::Gain).collect()))])
        }
        Part::Rules(rules) => rule::rules(cx, rules),
        Part::YouControl(host) => {
            let host = known(cx, host).filter(|host| *host == Group::Attached)?;
            Some(vec![Continuous::Modify(host, vec![Change::Controller(Group::You)])])
        }
        Part::OthersEnter(entry) => Some(vec![entering::others_entry(cx, entry)?]),
        Part::Replacements(replacements) => Some(instead::replacements(cx, replacements)?.0),
    }
}

fn described(cx: &mut Context, tree: &Described) -> Option<Vec<Continuous>> {
    let changed =
        |it: Mention, changes| (Phrase::of(it.clone()), vec![(vec![Continuous::Modify(it.group, changes)], None)]);
    let (subject, mut parts) = match &tree.opening {
        Opening::ItIsNotACreature => {
            changed(cx.it(Sort::PERMANENT)?, vec![Change::RemoveTypes(CardTypes::only(CardType::Creature))])
        }
        Opening::ItIs(being) => {
            let it = cx.it(Sort::PERMANENT)?;
            let changes = change::being(cx, being, &it)?;
            changed(it, changes)
        }
        Opening::Subject(subject, predicates) => {
            let subject = predicate::subject(cx, subject)?;
            let parts = predicate::predicates(cx, predicates, &subject)?;
            (subject, parts)
        }
    };
    for predicates in &tree.more {
        parts.extend(predicate::predicates(cx, predicates, &subject)?);
    }
    let effects: Vec<Continuous> = parts.into_iter().flat_map(|(effects, _)| effects).collect();
    predicate::about_each(cx, &subject, &tree.where_x, where_x)?;
    change::still(cx, &tree.still, &Effect::Apply(effects.clone(), Duration::Forever))?;
    cx.mentions.push(Mention { plural: !subject.is_one(), ..subject.mention.by(subject.group) });
    Some(effects)
}

//! The cost after a keyword, and the activated and triggered keyword abilities that have one (CR 702).

use super::keywords::meaning;
use crate::lower::prelude::*;
use crate::lower::{ability, noun, payment};
use crate::syntax::keyword_cost::{Craft, KeywordCost, WithCost};

pub fn keyword_cost(cx: &mut Context, cost: &KeywordCost) -> Option<Vec<Cost>> {
    match cost {
        KeywordCost::Mana(mana) => Some(vec![Cost::Mana(mana.tree.clone())]),
        KeywordCost::Long(cost) => cx.apart(cx.scope.granted, |cx| payment::cost(cx, &cost.tree)),
        KeywordCost::ItsManaCost { less, plus } => {
            let mut cost = vec![Cost::ManaCostOf(Group::This)];
            cost.extend(less.clone().map(|less| Cost::Less(less, Amount::ONE)));
            cost.extend(cx.apart(true, |cx| cx.optional(plus, payment::cost))?.into_iter().flatten());
            Some(cost)
        }
        KeywordCost::ItsManaValue => Some(vec![Cost::GenericMana(Amount::of(Value::ManaValue, Group::This))]),
    }
}

pub fn has_x(cost: &[Cost]) -> bool {
    cost.iter().any(|part| matches!(part, Cost::Mana(mana) if mana.x_count() > 0))
}

pub fn keyword(cx: &mut Context, name: &str, keyword: &WithCost) -> Option<Vec<Ability>> {
    match keyword {
        WithCost::Defined { definition, cost, discount, once_each_turn } => {
            let mut abilities = defined(cx, name, definition, cost)?;
            if discount.is_some() || *once_each_turn {
                let [Ability { kind: AbilityKind::Activated(activated), .. }] = &mut abilities[..] else { return None };
                let activated = Arc::make_mut(activated);
                activated.cost.extend(cx.optional(discount, ability::discount)?);
                activated.limits.extend(once_each_turn.then_some(Limit::EachTurn(1)));
            }
            Some(abilities)
        }
        // CR 702.29e
        WithCost::Typecycling { kind, cost } => {
            let definition = format!(
                "$, Discard this card: Search your library for a {kind} card, reveal it, put it into your hand, then shuffle."
            );
            defined(cx, name, &definition, cost)
        }
        // CR 702.6c
        WithCost::RestrictedEquip(wearer, cost) => {
            noun::description(cx, &wearer.tree)?;
            let definition = format!(
                "$: Attach this permanent to target {} you control that's a creature. Activate only as a sorcery.",
                wearer.said
            );
            defined(cx, name, &definition, cost)
        }
        WithCost::Craft(tree) => Some(vec![craft(cx, tree)?]),
        WithCost::CommanderNinjutsu(cost) => commander_ninjutsu(cx, cost),
        // CR 702.77a
        WithCost::Reinforce(count, cost) => {
            defined(cx, name, &format!("$, Discard this card: Put {count} +1/+1 counters on target creature."), cost)
        }
        WithCost::ReinforceX(cost) => {
            defined(cx, name, "$, Discard this card: Put X +1/+1 counters on target creature.", cost)
        }
        WithCost::UpkeepInstruction(tree) => {
            let clause = cx.apart(cx.scope.granted, |cx| crate::lower::sentence::one_sentence_clause(cx, tree))?;
            // Of other instructions the rules can't tell beforehand whether they can be followed so many times.
            require(matches!(clause.effect, Effect::Draw { .. } | Effect::AddMana { .. } | Effect::FlipCoin { .. }))?;
            clause.targets.is_empty().then(|| vec![cumulative_upkeep(vec![Cost::Do(Box::new(clause.effect))])])
        }
        WithCost::Echo(cost) => Some(vec![echo(keyword_cost(cx, cost)?)]),
        WithCost::CumulativeUpkeep(cost) => Some(vec![cumulative_upkeep(keyword_cost(cx, cost)?)]),
        WithCost::Encore(cost) => Some(vec![encore(keyword_cost(cx, cost)?)]),
    }
}

/// The abilities of a definition in which `$` is the cost.
fn defined(cx: &mut Context, name: &str, definition: &str, cost: &KeywordCost) -> Option<Vec<Ability>> {
    if has_x(&keyword_cost(cx, cost)?) && name == "cycling" {
        cx.facts.push(Fact::Gives(Link::CyclingX));
    }
    let said = match cost {
        KeywordCost::Mana(mana) => &mana.said,
        KeywordCost::Long(cost) => &cost.said,
        KeywordCost::ItsManaCost { less: None, plus: None } => "Pay this card's mana cost",
        KeywordCost::ItsManaCost { .. } | KeywordCost::ItsManaValue => return None,
    };
    // A cost in words has a verb of its own.
    let definition =
        if said.starts_with('{') { definition.to_owned() } else { definition.replace("may pay $", "may $") };
    meaning(cx, &definition.replace('$', said))
}

/// CR 702.167a
fn craft(cx: &mut Context, craft: &Craft) -> Option<Ability> {
    let count = if craft.or_more {
        Count::Between(craft.count, u8::MAX)
    } else {
        Count::Exactly(Amount::Is(craft.count.into()))
    };
    let kinds = cx.each(&craft.materials, noun::description)?;
    let (from, together) = match &kinds[..] {
        [] => (craft_materials(&Group::Permanents(Vec::new()))?, craft.shared.map(ChoiceRestriction::Share)),
        [only] => (craft_materials(&only.group)?, only.together.clone()),
        several => {
            let each: Vec<Group> = several.iter().map(|it| craft_materials(&it.group)).collect::<Option<_>>()?;
            (Group::Union(each.clone()), Some(ChoiceRestriction::OneOfEach(each)))
        }
    };
    let materials = Choice { together, ..Choice::new(count, from) };
    let cost = vec![
        Cost::Mana(craft.mana.clone()),
        Cost::Move(Group::This.into(), Destination::Exile),
        Cost::Move(materials.into(), Destination::Exile),
    ];
    let back = Destination::Battlefield(Box::new(EntersWith {
        transformed: true,
        under_owner: true,
        ..EntersWith::default()
    }));
    let activated = Activated { limits: vec![Limit::AsSorcery], ..Activated::new(cost, plain(put(Group::This, back))) };
    cx.facts.push(Fact::Gives(Link::Exiled));
    Some(activated_ability(activated))
}

/// CR 702.167b
fn craft_materials(described: &Group) -> Option<Group> {
    let buried = |kind: &[Filter]| narrowed(cards_of(Zone::Graveyard, Group::You), kind.to_vec());
    match described {
        Group::Permanents(kind) => {
            let yours = narrowed(described.clone(), vec![Filter::ControlledBy(Group::You), other_than(Group::This)]);
            Some(Group::Union(vec![yours, buried(kind)]))
        }
        Group::Objects(kind) => kind.strip_prefix(&[Filter::Card]).map(buried),
        _ => None,
    }
}

/// CR 702.49d
fn commander_ninjutsu(cx: &mut Context, cost: &KeywordCost) -> Option<Vec<Ability>> {
    let mut abilities = defined(cx, "ninjutsu", "Ninjutsu $", cost)?;
    let AbilityKind::Activated(from_hand) = abilities.first()?.kind.clone() else { return None };
    let cost = from_hand.cost.iter().filter(|part| !matches!(part, Cost::Reveal(_))).cloned().collect();
    abilities.push(activated_ability(Activated { cost, zone: Zone::Command, ..Activated::clone(&from_hand) }));
    Some(abilities)
}

/// CR 702.30a
fn echo(cost: Vec<Cost>) -> Ability {
    let sacrifice = Effect::Sacrifice { who: Group::You, what: Group::This.into() };
    let body = plain(if_done(Effect::Pay { who: Group::You, cost }, Effect::NOTHING, sacrifice));
    let condition = Some(is(Group::This, Filter::NewSinceUpkeep));
    trigger_ability(Triggered { condition, ..triggered(Trigger::Begins(Step::Upkeep, Group::You), body) })
}

/// CR 702.24a
fn cumulative_upkeep(cost: Vec<Cost>) -> Ability {
    let kind = CounterKind::named("age");
    let age = Amount::of(Value::Counters(Some(kind)), Group::This);
    let pay = Effect::Pay { who: Group::You, cost: vec![Cost::Times(age, cost)] };
    let effect = sequence([
        Effect::PutCounters { kind, amount: Amount::ONE, on: Group::This.into() },
        if_done(pay, Effect::NOTHING, Effect::Sacrifice { who: Group::You, what: Group::This.into() }),
    ]);
    let condition = Some(Condition::Exists(Group::Permanents(vec![Filter::Is(Group::This)])));
    trigger_ability(Triggered { condition, ..triggered(Trigger::Begins(Step::Upkeep, Group::You), plain(effect)) })
}

/// CR 702.141a
fn encore(mut cost: Vec<Cost>) -> Ability {
    let (token, opponent, all) = (Variable(0), Variable(1), Variable(2));
    let copy = Token::CopyOf(Group::This.into(), Vec::new());
    let attack = Rule::MustAttack { attacker: Group::Remembered(token), whom: Some(Group::Remembered(opponent)) };
    let each = sequence([
        remember(opponent, Effect::Bind(Group::Member)),
        remember(
            token,
            Effect::Create { who: Group::You, amount: Amount::ONE, token: copy, enters_with: Box::default() },
        ),
        Effect::Apply(vec![Continuous::Rule(attack)], Duration::EndOfTurn),
    ]);
    let tokens = narrowed(Group::Remembered(all), vec![Filter::Token]);
    let effect = sequence([
        remember(all, Effect::ForEach(Group::Opponents, Box::new(each))),
        Effect::Apply(
            vec![Continuous::Modify(tokens.clone(), vec![Change::Gain(Keyword::Haste.into())])],
            Duration::Forever,
        ),
        later(Trigger::Begins(Step::End, everyone()), Effect::Sacrifice { who: Group::You, what: tokens.into() }),
    ]);
    cost.push(Cost::Move(Group::This.into(), Destination::Exile));
    activated_ability(Activated {
        cost,
        body: plain(effect),
        zone: Zone::Graveyard,
        limits: vec![Limit::AsSorcery],
        special: false,
    })
}

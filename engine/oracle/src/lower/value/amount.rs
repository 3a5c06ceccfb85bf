//! Numbers and amounts.

use crate::lower::prelude::*;
use crate::lower::reference::object_possessive;
use crate::lower::{chance, choosing, counting, history};
use crate::syntax::amount::{self as tree, Boost, ForEach, Operator, Rounding, Size, Stat, Term};

pub fn amount(cx: &mut Context, tree: &tree::Amount) -> Option<Amount> {
    match tree {
        tree::Amount::Is(number) => Some(Amount::Is(*number)),
        tree::Amount::Times(left, right) => Some(times(amount(cx, left)?, amount(cx, right)?)),
        tree::Amount::Plus(base, extra) => Some(Amount::Sum(vec![amount(cx, base)?, Amount::Is(*extra)])),
        tree::Amount::Half(whole, rounding) => Some(rounded(*rounding, amount(cx, whole)?)),
        tree::Amount::Expression(left, right) => cx.aside(|cx| {
            let left = amount(cx, left)?;
            let Some((operator, right)) = right else { return Some(left) };
            Some(operate(left, *operator, amount(cx, right)?))
        }),
        tree::Amount::NumberOf(parts) => Some(one_or(cx.aside(|cx| cx.each(parts, counting::counted))?, Amount::Sum)),
        tree::Amount::Term(node) => cx.read(node, term),
        tree::Amount::BeyondTheFirst(all) => {
            Some(Amount::Max(vec![Amount::Is(0), minus(amount(cx, all)?, Amount::ONE)]))
        }
        tree::Amount::AsCast(inner) => {
            let inner = amount(cx, inner)?;
            as_cast(cx, inner)
        }
    }
}

/// What it was as this spell was cast.
pub fn as_cast(cx: &mut Context, amount: Amount) -> Option<Amount> {
    require(!cx.scope.granted)?;
    cx.facts.push(Fact::AsCast(amount.clone()));
    Some(Amount::AsCast(Box::new(amount)))
}

fn operate(left: Amount, operator: Operator, right: Amount) -> Amount {
    match operator {
        Operator::Plus => Amount::Sum(vec![left, right]),
        Operator::Minus => minus(left, right),
        Operator::InExcessOf => Amount::Max(vec![Amount::Is(0), minus(left, right)]),
        Operator::WhicheverIsGreater => Amount::Max(vec![left, right]),
    }
}

pub fn for_each(cx: &mut Context, tree: &ForEach, base: Amount) -> Option<Amount> {
    match &tree.0 {
        Some(count) => Some(times(base, amount(cx, count)?)),
        None => Some(base),
    }
}

pub fn rounded(rounding: Rounding, whole: Amount) -> Amount {
    match rounding {
        Rounding::Up => Amount::HalfRoundedUp(Box::new(whole)),
        Rounding::Down => Amount::HalfRoundedDown(Box::new(whole)),
    }
}

fn term(cx: &mut Context, tree: &Term) -> Option<Amount> {
    Some(match tree {
        Term::X => cx.x()?,
        Term::TwoToTheX => Amount::PowerOfTwo(Box::new(cx.x()?)),
        Term::GreatestHereOrInCommand(measure, things) => {
            let Group::Permanents(filters) = matched(cx, things)? else { return None };
            let both = vec![Group::Permanents(filters.clone()), Group::Cards(Zone::Command, filters)];
            Amount::Greatest(*measure, Box::new(Group::Union(both)))
        }
        Term::ThatMuch => that_much(cx).or_else(|| counted(cx))?,
        Term::ChosenNumber => cx.needs(Link::Number).map(|()| Amount::Chosen)?,
        Term::ThatNumber => cx.known().any(|fact| matches!(fact, Fact::CountedAsX)).then_some(Amount::X)?,
        Term::Result => chance::result(cx).or_else(|| that_much(cx))?,
        Term::Difference => difference(cx)?,
        Term::Between(first, second) => distance(amount(cx, first)?, amount(cx, second)?),
        Term::ThatExcess => match cx.done("dealt") {
            Some((_, damage)) => Amount::Excess(damage),
            None => counted(cx).or_else(|| event_amount(cx))?,
        },
        Term::EventDamage(source) => {
            require(cx.optional(source, known)?.is_none_or(|it| it == Group::This || it == event_object()))?;
            require(!cx.known().any(|fact| matches!(fact, Fact::Did { verb: "dealt", .. })))?;
            event_amount(cx)?
        }
        Term::OtherResult => {
            cx.latest(|fact| if let Fact::OtherResult(it) = fact { Some(it.clone()) } else { None })?
        }
        Term::Resolutions => Amount::Resolutions,
        Term::NotedInDraft(words) => cx.needs(Link::Draft).map(|()| Amount::FromDraft(*words))?,
        Term::LifePaidEntering(it) => {
            this(cx, it)?;
            cx.needs(Link::LifePaid).map(|()| tally(crate::lower::entering::LIFE_PAID, Group::This))?
        }
        Term::ModesChosen(spell) => Amount::of(Value::ModesChosen, known(cx, spell)?),
        Term::TotalOfPast(measure, past) => {
            let Amount::TimesThisTurn(event) = history::times(cx, past)? else { return None };
            History { measure: EventMeasure::TotalOf(*measure), event: *event, span: Span::ThisTurn }.into()
        }
        Term::StartingLife => Amount::StartingLife,
        Term::LifeAsTurnBegan(whose) => Amount::of(Value::LifeAsTurnBegan, possessive(cx, whose)?),
        Term::Speed => tally("speed", Group::You),
        Term::LifeTotal(whose) => Amount::of(Value::Life, possessive(cx, whose)?),
        Term::Its { owner, measure, is_card } => {
            let owner = object_possessive(cx, owner)?;
            Amount::of(*measure, as_card(cx, *is_card, owner))
        }
        Term::MeasureOf { measure, is_total, owner, is_card } => {
            let owner = phrase(cx, owner).filter(|owner| *is_total || owner.is_one())?.listed()?;
            Amount::of(*measure, as_card(cx, *is_card, owner))
        }
        Term::TheirTotal(measure) => {
            Amount::of(*measure, cx.recall(|it| it.plural && it.sort.meets(Sort::OBJECT))?.group)
        }
        Term::Greatest(measure, among) => Amount::Greatest(*measure, Box::new(listed(cx, among)?)),
        Term::Least(measure, among) => Amount::Least(*measure, Box::new(listed(cx, among)?)),
        Term::GreatestOfEither(measures, among) => {
            let among = listed(cx, among)?;
            Amount::Max(measures.map(|measure| Amount::Greatest(measure, Box::new(among.clone()))).to_vec())
        }
        Term::AsManyAs(verb) => {
            require(cx.known().all(|fact| !matches!(fact, Fact::SeveralActed)))?;
            Amount::Remembered(cx.done(verb)?.1)
        }
        Term::MostDiscarded => {
            most(everyone(), narrowed(cx.done("discarded")?.0.group, vec![Filter::OwnedBy(Group::Candidate)]))
        }
        Term::MostInCommon(things, shared) => Amount::Commonest(*shared, Box::new(listed(cx, things)?)),
        Term::MostControlled(things) => most_controlled(listed(cx, things)?)?,
        Term::Devotion(colors) => Amount::Devotion(*colors),
        Term::DevotionToChosen(color) => choosing::chosen(cx, color).map(|_| Amount::DevotionToChosenColor)?,
        Term::Spent(kind, spell) => Amount::of(Value::ManaSpent(*kind), known(cx, spell)?),
        Term::ExcessDamage(to) => excess_damage(cx, to)?,
        Term::ThisWay(verb) => Amount::Remembered(cx.done(verb)?.1),
        Term::DamagePrevented => event_amount(cx)?,
        Term::LifeChange(change) => history::life_change(cx, change)?,
        Term::DamageTaken(damage) => history::damage_taken(cx, damage)?,
    })
}

/// The latest amount that was not a fixed number, or else the latest life or damage.
pub fn that_much(cx: &mut Context) -> Option<Amount> {
    let is_number_chosen = cx.known().any(|fact| matches!(fact, Fact::Gives(Link::Number)));
    let open = cx.latest(|fact| match fact {
        Fact::Did { verb: "named", .. } if is_number_chosen => Some(Amount::Chosen),
        Fact::Rolled(result) => Some(result.clone()),
        Fact::Did { variable, open: true, .. } => Some(Amount::Remembered(*variable)),
        Fact::EventAmount => Some(Amount::Event),
        Fact::RemovedX => Some(Amount::X),
        _ => None,
    });
    if let Some(Amount::Remembered(variable)) = open {
        cx.facts.push(Fact::Uses(variable));
    }
    open.or_else(|| {
        if let Some(amount) = cx.latest(|fact| if let Fact::Replaces(it) = fact { Some(it.clone()) } else { None }) {
            return Some(amount);
        }
        // "Otherwise, ... that much life": what would have given the amount has not happened.
        let latest = cx.known().find(|fact| matches!(fact, Fact::Alternative | Fact::Did { .. }));
        require(!matches!(latest, Some(Fact::Alternative)))?;
        let (_, variable) = cx
            .done("lost")
            .or_else(|| cx.done("dealt"))
            .or_else(|| cx.done("returned").filter(|(cards, _)| cards.plural))?;
        Some(Amount::Remembered(variable))
    })
}

/// What the condition just before has counted: "if you control five or more Deserts, create that many tokens".
fn counted(cx: &Context) -> Option<Amount> {
    // Gaining life leaves nothing else to count.
    let mut facts = cx.known().filter(|fact| !matches!(fact, Fact::Did { verb: "gained", .. }));
    match facts.find(|fact| matches!(fact, Fact::Counted(_) | Fact::Alternative | Fact::Did { .. }))? {
        Fact::Counted(amount) => Some(amount.clone()),
        _ => None,
    }
}

fn distance(left: Amount, right: Amount) -> Amount {
    Amount::Max(vec![minus(left.clone(), right.clone()), minus(right, left)])
}

/// "That much", where only the event's own amount will do.
pub fn event_amount(cx: &mut Context) -> Option<Amount> {
    that_much(cx).filter(|amount| *amount == Amount::Event)
}

/// CR 120.4a
pub fn excess_damage(cx: &mut Context, to: &Option<syntax::phrase::NounPhrase>) -> Option<Amount> {
    cx.optional(to, known)?;
    Some(Amount::Excess(cx.done("dealt")?.1))
}

/// A count that the rules keep by name.
pub fn tally(name: &str, of: Group) -> Amount {
    Amount::of(Value::Tally(name.into()), of)
}

/// 1 if it holds, and else 0.
pub fn one_if(condition: Condition) -> Amount {
    Amount::If(Box::new(condition), Box::new(Amount::ONE), Box::new(Amount::Is(0)))
}

fn difference(cx: &Context) -> Option<Amount> {
    cx.latest(|fact| {
        let Fact::Compared(left, right) = fact else { return None };
        Some(distance(left.clone(), right.clone()))
    })
}

fn most(players: Group, things: Group) -> Amount {
    Amount::Most(Box::new(players), Box::new(Amount::count(things)))
}

/// The most of these that any one opponent controls.
fn most_controlled(mut things: Group) -> Option<Amount> {
    let Group::Permanents(filters) = &mut things else { return None };
    let whose = filters.iter_mut().find(|filter| **filter == Filter::ControlledBy(Group::Opponents))?;
    *whose = Filter::ControlledBy(Group::Candidate);
    Some(most(Group::Opponents, things))
}

/// "That card", where it may have been put onto the battlefield, is not the permanent that it became (CR 400.7).
fn as_card(cx: &Context, is_card: bool, group: Group) -> Group {
    let has_entered = cx
        .known()
        .any(|fact| matches!(fact, Fact::Did { verb: "returned", result, .. } if result.sort.meets(Sort::PERMANENT)));
    if is_card && has_entered { Group::AsCard(Box::new(group)) } else { group }
}

pub fn boost(cx: &mut Context, tree: &Boost) -> Option<(Amount, Amount)> {
    let mut signed = |(sign, size)| Some(times(Amount::Is(sign), not_negative(stat(cx, size)?)));
    Some((signed(tree.power)?, signed(tree.toughness)?))
}

pub fn size(cx: &mut Context, tree: &Size) -> Option<(Amount, Amount)> {
    Some((stat(cx, tree.power)?, stat(cx, tree.toughness)?))
}

fn stat(cx: &mut Context, stat: Stat) -> Option<Amount> {
    match stat {
        Stat::Is(number) => Some(Amount::Is(number)),
        Stat::X => cx.x(),
    }
}

/// CR 107.1b: an X that comes out negative is zero.
fn not_negative(amount: Amount) -> Amount {
    if may_be_negative(&amount) { Amount::Max(vec![Amount::Is(0), amount]) } else { amount }
}

fn may_be_negative(amount: &Amount) -> bool {
    match amount {
        Amount::Is(number) => *number < 0,
        Amount::Total(measure, _) | Amount::Greatest(measure, _) | Amount::Least(measure, _) => {
            matches!(measure, Value::Power | Value::Toughness | Value::Life)
        }
        Amount::Sum(parts) | Amount::Product(parts) => parts.iter().any(may_be_negative),
        Amount::HalfRoundedUp(whole) | Amount::HalfRoundedDown(whole) => may_be_negative(whole),
        _ => false,
    }
}

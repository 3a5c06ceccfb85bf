//! Clauses whose subject is one or more players: who acts together, and who in turn.

use crate::lower::clause::{chain, strung};
use crate::lower::instruction::{instruction, passing_cost, qualified, sealed, where_x};
use crate::lower::object_clause::object_clause;
use crate::lower::prelude::*;
use crate::lower::verb::verb;
use crate::lower::{action, movement, permission};
use crate::syntax::player_clause::{Action, Have, Number, Offer, Optional, PlayerClause, Predicate, Several, Verbs};

/// Each of them is asked in turn order, and it is done if any does it.
pub fn any_player_may(cx: &mut Context, tree: &Optional, who: Group) -> Option<Effect> {
    let effect = cx.about(Mention::player(Group::Actor), |cx| optional(cx, tree, &Group::Actor))?;
    cx.facts.push(Fact::OfferedToOpponents);
    match tidy(effect.clone(), &[]) {
        Effect::Pay { cost, .. } => Some(Effect::Pay { who, cost }),
        other => require(!other.any(&|part| matches!(part, Effect::Pay { .. }))).map(|()| may(who, effect)),
    }
}

/// Each player sees what those before them have done.
pub fn starting_with_you(cx: &mut Context, tree: &Predicate) -> Option<Effect> {
    sealed(cx, |cx| {
        let start = cx.mark();
        cx.facts.push(Fact::SeveralActed);
        cx.mentions.push(Mention::player(Group::Member));
        let effect = cx.scoped(|scope| scope.inflected = true, |cx| predicate(cx, tree, &Group::Member))?;
        require(cx.targets.len() == start.targets)?;
        Some(Effect::InTurn { who: everyone(), order: PlayerOrder::FromYou, effect: Box::new(effect) })
    })
}

pub fn player_clause(cx: &mut Context, tree: &PlayerClause) -> Option<Effect> {
    let mut subject = phrase(cx, &tree.subject)?;
    if subject.group == Group::Opponents && subject.how == How::Some(Count::ONE) {
        subject = Phrase::of(Mention::player(cx.pick(Group::Opponents)?));
        cx.mentions.push(subject.mention.clone());
    }
    let is_one = subject.is_one();
    let who = subject.listed()?;
    cx.scope.inflected = tree.inflected;
    let effect = cx.read(&tree.predicate, |cx, tree| match tree {
        Number::One(tree) => require(is_one).and_then(|()| predicate(cx, tree, &who)),
        Number::Several(tree) => require(!is_one).and_then(|()| sealed(cx, |cx| several(cx, tree, &who))),
    });
    cx.scope.inflected = false;
    effect
}

/// What several players do: all at once if that can be said, or else one after another.
fn several(cx: &mut Context, tree: &Several, who: &Group) -> Option<Effect> {
    cx.facts.push(Fact::SeveralActed);
    match tree {
        Several::InTurn(tree) => in_turn(cx, who, |cx| predicate(cx, tree, &Group::Member)),
        Several::May { optional: tree, has_who } => {
            cx.mentions.push(Mention::player(Group::Actor));
            let effect = optional(cx, tree, &Group::Actor)?;
            if !has_who {
                return Some(may(who.clone(), effect));
            }
            let (variable, takers) = cx.used_variable()?;
            cx.facts.push(Fact::Takers(narrowed(everyone(), vec![Filter::Is(takers)])));
            Some(remember(variable, may(who.clone(), sequence([effect, Effect::Bind(Group::Actor)]))))
        }
        Several::Verbs { verbs: tree, is_shared, sacrifices_the_rest } => {
            cx.attempt(|cx| at_once(cx, tree, who, *is_shared)).or_else(|| {
                // A paraphrase has them sacrifice together.
                require(!sacrifices_the_rest)?;
                in_turn(cx, who, |cx| verbs(cx, tree, &Group::Member))
            })
        }
    }
}

/// Unless it `is_shared`, what a later verb refers to is each player's own, which can't be said of all at once.
fn at_once(cx: &mut Context, tree: &Verbs, who: &Group, is_shared: bool) -> Option<Effect> {
    let start = cx.mark();
    cx.mentions.push(Mention::player(Group::Actor));
    let effect = verbs(cx, tree, who)?;
    // These have no subject in the model, so nobody is their `Actor`.
    let is_move = |part: &Effect| matches!(part, Effect::Keyword(_, inner) if matches!(**inner, Effect::Move { .. }));
    let lacks_actor = effect.any(&|part| {
        !is_move(part)
            && matches!(
                part,
                Effect::Untap(_)
                    | Effect::Tap(_)
                    | Effect::Apply(..)
                    | Effect::PutCounters { .. }
                    | Effect::Keyword(..)
            )
    });
    let is_poison = matches!(
        tidy(effect.clone(), &[]),
        Effect::PutCounters { kind: CounterKind::Poison, amount: Amount::Is(_), .. }
    );
    require((is_shared || !cx.uses_own_variable(&start)) && (is_poison || !lacks_actor)).map(|()| effect)
}

fn in_turn(cx: &mut Context, who: &Group, lower: impl FnOnce(&mut Context) -> Option<Effect>) -> Option<Effect> {
    let start = cx.mark();
    cx.mentions.push(Mention::player(Group::Member));
    let effect = lower(cx).filter(|_| cx.targets.len() == start.targets)?;
    // What enters from each player's graveyard or hand must enter together.
    let enters = effect.any(&|part| matches!(part, Effect::Move { to: Destination::Battlefield(_), .. }));
    require(!enters || effect.any(&|part| matches!(part, Effect::Search { .. })))?;
    Some(for_each_of(who.clone(), effect))
}

fn predicate(cx: &mut Context, tree: &Predicate, who: &Group) -> Option<Effect> {
    match tree {
        Predicate::VillainousChoice(options) => {
            let options = cx.each(options, |cx, option| cx.aside(|cx| chain(cx, option)))?;
            Some(Effect::VillainousChoice { who: who.clone(), options })
        }
        Predicate::May(offers) => strung(cx, offers, |cx, tree| qualified(cx, tree, |cx, tree| offer(cx, tree, who))),
        Predicate::Verbs(tree) => verbs(cx, tree, who),
    }
}

fn offer(cx: &mut Context, tree: &Node<Offer>, who: &Group) -> Option<Effect> {
    cx.read(tree, |cx, tree| match tree {
        Offer::PayAnyAmount(tree) => cx.scoped(|scope| scope.inflected = false, |cx| action(cx, tree, who)),
        Offer::Pay(cost, x) => {
            let cost = passing_cost(cx, cost, true)?;
            where_x(cx, x).map(|()| Effect::Pay { who: who.clone(), cost })
        }
        Offer::PayDiscarding(cost) => {
            let (cost, (variable, cards)) = (passing_cost(cx, cost, false)?, cx.used_variable()?);
            require(matches!(cost[..], [Cost::Mana(_) | Cost::Life(_), Cost::Discard(_)]))?;
            cx.facts.push(Fact::Paid("discarded", Mention::one(cards, Sort::CARD)));
            Some(remember(variable, Effect::Pay { who: who.clone(), cost }))
        }
        Offer::PayTimes(cost, most) => {
            let tree = syntax::instruction::Instruction { tree: cost, where_x: Default::default() };
            instruction(cx, &tree, |cx, cost| {
                Some(Effect::PayTimes { who: who.clone(), cost: passing_cost(cx, cost, false)?, most: *most })
            })
        }
        Offer::Permission(tree) => instruction(cx, tree, |cx, tree| permission::may(cx, tree, who)),
        Offer::Optional(tree) => offered(who, optional(cx, tree, who)?),
        Offer::Further(tree) => Some(may(who.clone(), optional(cx, tree, who)?)),
    })
}

/// "May choose creatures and pay for each", "may sacrifice it and pay {2}": it is done only if the payment is made.
fn offered(who: &Group, effect: Effect) -> Option<Effect> {
    let mut steps = match tidy(effect.clone(), &[]) {
        Effect::Sequence(steps) => steps,
        // CR 118.3, 118.12: it is a cost, which can't be paid in part.
        Effect::RemoveCounters {
            kind,
            amount: amount @ (Amount::Is(2..) | Amount::Total(Value::ManaValue, _)),
            from,
        } => {
            return Some(Effect::Pay { who: who.clone(), cost: vec![Cost::RemoveCounters(kind, amount, from)] });
        }
        _ => return Some(may(who.clone(), effect)),
    };
    let Some(Effect::Pay { mut cost, .. }) = steps.pop() else { return Some(may(who.clone(), effect)) };
    match &steps[..] {
        [Effect::Choose { choice, .. }] if choice.count == Count::AnyNumber => Some(effect),
        [Effect::Move { what: what @ Selection::All(Group::This), to: Destination::Exile, .. }] => {
            let exile = Cost::Move(what.clone(), Destination::Exile);
            // It can't be used twice (CR 118.10).
            if let [Cost::OneOf(ways)] = &mut cost[..]
                && let Some(Cost::Move(Selection::Some(choice), _)) = ways.first_mut().and_then(|way| way.first_mut())
            {
                choice.from = narrowed(choice.from.clone(), vec![other_than(Group::This)]);
            }
            Some(Effect::Pay { who: who.clone(), cost: [vec![exile], cost].concat() })
        }
        [Effect::Sacrifice { what, .. }] => {
            Some(Effect::Pay { who: who.clone(), cost: [vec![Cost::Sacrifice(what.clone())], cost].concat() })
        }
        _ => None,
    }
}

fn optional(cx: &mut Context, tree: &Optional, who: &Group) -> Option<Effect> {
    cx.scoped(
        |scope| scope.inflected = false,
        |cx| match tree {
            Optional::Do(tree) => verbs(cx, tree, who),
            Optional::Have(tree) => cx.read(tree, have),
            Optional::Prevent(tree) => instruction(cx, tree, crate::lower::instead::lasting),
        },
    )
}

pub fn have(cx: &mut Context, tree: &Have) -> Option<Effect> {
    match tree {
        Have::Player { who, verbs: tree, has_their } => {
            let who = listed(cx, who).filter(|who| {
                !(*has_their && matches!(who, Group::Opponents | Group::OpponentsOf(_) | Group::Players(_)))
            })?;
            verbs(cx, tree, &who)
        }
        Have::Rule(tree) => instruction(cx, tree, crate::lower::rule::lasting),
        // The actor of damage is its source, so the player who agrees to it is noted first.
        Have::Objects(tree) if cx.recent().any(|(_, it)| it.group == Group::Actor && it.sort == Sort::PLAYER) => {
            let variable = cx.new_variable()?;
            cx.mentions.push(Mention::player(Group::Remembered(variable)));
            Some(sequence([remember(variable, Effect::Bind(Group::Actor)), object_clause(cx, tree)?]))
        }
        Have::Objects(tree) => object_clause(cx, tree),
        Have::LifeTotal(tree) => instruction(cx, tree, action::impersonal),
    }
}

pub fn verbs(cx: &mut Context, tree: &Verbs, who: &Group) -> Option<Effect> {
    strung(cx, tree, |cx, tree| qualified(cx, tree, |cx, tree| action(cx, tree, who)))
}

fn action(cx: &mut Context, tree: &Action, who: &Group) -> Option<Effect> {
    let one = |cx: &mut Context, tree: &_| instruction(cx, tree, |cx, tree| verb(cx, tree, who));
    match tree {
        Action::Verb(tree) => one(cx, tree),
        Action::Either(first, second) => {
            let start = cx.mark();
            let first = one(cx, first)?;
            // What the first would bring about is not there for the second.
            let is_its =
                |it: &Mention| matches!(it.group, Group::Remembered(variable) if variable.0 >= start.scope.variables);
            cx.mentions.retain(|it| !is_its(it));
            let targets = cx.targets.len();
            let options = vec![first, cx.read(second, one)?];
            require(cx.targets.len() == targets && matches!(who, Group::You | Group::Actor | Group::Member))?;
            cx.mentions.push(Mention::lost(Sort::OBJECT));
            Some(Effect::OneOf { who: who.clone(), options })
        }
        Action::OrElse(first, second) => {
            let (first, targets) = (one(cx, first)?, cx.targets.len());
            let options = vec![first, object_clause(cx, second)?];
            require(cx.targets.len() == targets && *who == Group::You)?;
            Some(Effect::OneOf { who: Group::You, options })
        }
        Action::AlsoPut(tree) => {
            let before = cx.latest(|fact| if let Fact::Did { verb, .. } = fact { Some(*verb) } else { None })?;
            require(matches!(before, "returned" | "put" | "buried"))?;
            instruction(cx, tree, |cx, tree| movement::put_somewhere(cx, tree, who))
        }
    }
}

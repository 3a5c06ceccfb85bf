//! One sentence of instructions: its opening phrases, and the clauses that are strung after them.

use std::rc::Rc;

use crate::lower::instruction::{instruction, qualified, sealed};
use crate::lower::object_clause::object_clause;
use crate::lower::prelude::*;
use crate::lower::target_each::one_target_each;
use crate::lower::{action, chance, delayed, instead, noun, player_clause, rule, shaping, time};
use crate::syntax::clause::{Clause, Conditional, Form, Members, OtherClause, Statement};

pub fn statement(cx: &mut Context, tree: &Statement) -> Option<Effect> {
    cx.read(tree, |cx, form| match form {
        Form::If(tree) => conditional(cx, tree),
        Form::Lasting(duration, tree) => {
            let duration = time::duration(cx, duration)?;
            lasting(cx, duration, tree)
        }
        Form::DuringAnyTurn(holds, tree) => {
            let holds = cx.aside(|cx| condition(cx, holds))?;
            permitted_while(lasting(cx, Duration::Forever, tree)?, &holds)
        }
        Form::WhileExiled(tree) => lasting(cx, Duration::Forever, tree),
        // Nothing untaps in a turn but in its untap step.
        Form::DuringNextUntap(whose, tree) => {
            let duration = Duration::DuringNextTurnOf(possessive(cx, whose)?);
            lasting(cx, duration, tree)
        }
        Form::ForEachVote(option, tree) => {
            let (word, _) = chance::option(cx, option)?;
            let effect = sealed(cx, |cx| cx.about(Mention::player(Group::Member), |cx| statement(cx, tree)))?;
            Some(for_each_of(Group::Voters(word), effect))
        }
        Form::ForEach(members, tree) => for_each(cx, members, tree),
        Form::ManaOfColorOf(things) => {
            let colors = ManaTypeChoice::ColorsAmong(cx.aside(|cx| matched(cx, things)).filter(is_listable)?);
            cx.facts.push(Fact::AddsMana);
            Some(Effect::AddMana {
                who: Group::You,
                mana: Production::OneType(colors, Amount::ONE),
                terms: Arc::default(),
            })
        }
        Form::ManaOfEachColor(count) => {
            let Amount::Distinct(Characteristic::Color, among) = amount(cx, count)? else { return None };
            let mana = Production::EachOf(ManaTypeChoice::ColorsAmong(*among));
            Some(Effect::AddMana { who: Group::You, mana, terms: Arc::default() })
        }
        Form::SoOften { count, statement, has_that } => {
            // "That creature" would be one of the things counted.
            let count = amount(cx, count).filter(|count| !(*has_that && matches!(count, Amount::Count(_))))?;
            so_often(cx, count, statement)
        }
        Form::Delayed(tree) => delayed::opening(cx, tree),
        Form::Flip { win, lose } => Some(Effect::FlipCoin { win: flip_branch(cx, win)?, lose: flip_branch(cx, lose)? }),
        Form::ForEachKindOfCounter(holders, tree) => {
            let holders = listed(cx, holders)?;
            cx.facts.push(Fact::KindOfCounter);
            Some(Effect::ForEachKindOfCounter(holders, Box::new(sealed(cx, |cx| statement(cx, tree))?)))
        }
        Form::Unless(proviso, tree) => {
            let unless = crate::lower::instruction::proviso(cx, proviso)?;
            Some(unless.on(statement(cx, tree)?))
        }
        Form::IfPaid(payment, tree) => {
            let offer = cx.read(payment, crate::lower::instruction::payment)?;
            Some(if_done(offer, statement(cx, tree)?, Effect::NOTHING))
        }
        Form::ForEachQuality(which, only_those, tree) => {
            crate::lower::quality_each::one_of_each(cx, *which, *only_those, tree)
        }
        Form::FlipLater(tree) => cx.read(tree, |cx, tree| delayed::postponed(cx, tree, statement)),
        Form::ForEachCounterPut(kind, holders, tree) => {
            let holders = noun::description(cx, holders)?;
            let all = crate::lower::result::done_to_such(cx, "grown", &holders.group)?;
            let each_counter =
                Trigger::Each(Box::new(Trigger::GetsCounters { what: Group::Member, kind: Some(*kind) }));
            let count = Amount::TimesSince(Period::Resolution, Box::new(each_counter));
            for_each_member(cx, holders.mention.by(all), tree, |effect| Some(repeat(count, effect)))
        }
        Form::ForEachCardNotDrawn(most, tree) => {
            let drawn = Amount::TimesSince(Period::Resolution, Box::new(Trigger::Draws(Group::Member)));
            let count = Amount::Max(vec![Amount::Is(0), minus(Amount::Is(*most), drawn)]);
            // The life is gained at once.
            for_each_member(cx, Mention::player(everyone()), tree, |effect| match tidy(effect, &[]) {
                Effect::GainLife { who, amount } => Some(Effect::GainLife { who, amount: times(amount, count) }),
                _ => None,
            })
        }
        Form::Chain(clauses) => chain(cx, clauses),
    })
}

fn conditional(cx: &mut Context, tree: &Conditional) -> Option<Effect> {
    let condition = condition(cx, &tree.condition)?;
    cx.facts.push(Fact::Branch(cx.mentions.len()));
    let start = cx.mark();
    let effect = statement(cx, &tree.statement)?;
    if cx.source.is_spell() {
        only_if_paid(&mut cx.targets[start.targets..], &condition);
    }
    Some(only_if(condition, effect))
}

/// Leave to play cards, which can be used only while the condition holds.
fn permitted_while(effect: Effect, holds: &Condition) -> Option<Effect> {
    Some(match effect {
        Effect::Sequence(parts) => {
            sequence(parts.into_iter().map(|part| permitted_while(part, holds)).collect::<Option<Vec<_>>>()?)
        }
        Effect::Remember(variable, inner) => remember(variable, permitted_while(*inner, holds)?),
        Effect::Bind(_) => effect,
        Effect::Apply(mut effects, duration) => {
            for effect in &mut effects {
                let Continuous::Rule(Rule::MayPlay(permission)) = effect else { return None };
                permission.cards = narrowed(permission.cards.clone(), vec![such_that(holds.clone())]);
            }
            Effect::Apply(effects, duration)
        }
        _ => return None,
    })
}

/// Targets that a spell has only if a cost was paid (CR 601.2c).
pub fn only_if_paid(targets: &mut [Target], condition: &Condition) -> Option<()> {
    let paid = if let Condition::Not(inner) = condition { inner } else { condition };
    let is_cost = |filter: &Filter| match filter {
        Filter::AnyOf(parts) => parts.iter().all(|part| matches!(part, Filter::PaidFor(_))),
        other => matches!(other, Filter::PaidFor(_)),
    };
    require(matches!(paid, Condition::Is(Group::This, filters) if filters.iter().all(is_cost)))?;
    for target in targets {
        // CR 601.2d: each gets at least one of what is divided.
        if let (Count::AnyNumber, Some(total)) = (&target.choice.count, &target.divided) {
            target.choice.count = Count::UpTo(total.clone());
        }
        let (Count::Exactly(count) | Count::UpTo(count)) = &mut target.choice.count else { return None };
        *count = Amount::If(Box::new(condition.clone()), Box::new(count.clone()), Box::new(Amount::Is(0)));
    }
    Some(())
}

/// A statement in which something must last for the duration that opens it.
fn lasting(cx: &mut Context, duration: Duration, tree: &Statement) -> Option<Effect> {
    let start = cx.mark();
    let effect = cx.scoped(|scope| scope.duration = Some(Rc::new(duration)), |cx| statement(cx, tree))?;
    require(cx.facts_since(&start).iter().any(|fact| matches!(fact, Fact::UsesDuration))).map(|()| effect)
}

fn so_often(cx: &mut Context, count: Amount, tree: &Statement) -> Option<Effect> {
    let start = cx.mark();
    sealed(cx, |cx| {
        let mut effect = statement(cx, tree)?;
        let used = used_variables(cx.facts_since(&start).iter());
        let slot = Group::Target(u8::try_from(start.targets - cx.scope.first_target).ok()?);
        match &mut cx.targets[start.targets..] {
            [] => {}
            // The same player every time.
            [target] if [everyone(), Group::Opponents].map(Choice::one).contains(&target.choice) => {}
            [target] => return crate::lower::target_each::so_many_targets(target, slot, count, tidy(effect, &used)),
            _ => return None,
        }
        if let Effect::Remember(_, inner) = &mut effect
            && let Effect::Create { amount, .. }
            | Effect::PutCounters { amount, on: Selection::All(Group::This | Group::Target(_)), .. } = &mut **inner
        {
            *amount = times(amount.clone(), count);
            return Some(effect);
        }
        Some(repeat(count, effect))
    })
}

fn for_each(cx: &mut Context, members: &Members, tree: &Statement) -> Option<Effect> {
    let members = match members {
        Members::Of(them) => phrase(cx, them).filter(|them| them.how == How::Known)?.mention,
        Members::Described(all) => noun::description(cx, all).map(|all| all.mention.by(all.group))?,
    };
    require(is_listable(&members.group))?;
    let start = cx.mark();
    let mut speaks_of_players = true;
    let effect = sealed(cx, |cx| {
        cx.mentions.push(members.member(Group::Member));
        let effect = statement(cx, tree)?;
        let (earlier, own) = cx.mentions.split_at(start.mentions);
        let is_new = |it: &&Mention| it.group != Group::You && earlier.iter().all(|other| other.group != it.group);
        speaks_of_players = own.iter().filter(is_new).any(|it| it.sort.meets(Sort::PLAYER));
        let used = used_variables(cx.facts_since(&start).iter());
        let slot = Group::Target(u8::try_from(start.targets - cx.scope.first_target).ok()?);
        match &mut cx.targets[start.targets..] {
            [] => Some(for_each_of(members.group.clone(), effect)),
            [target] if members.sort == Sort::PLAYER => {
                one_target_each(target, &slot, &members.group, tidy(effect, &used))
            }
            _ => None,
        }
    })?;
    // "That player" is then still the one from before.
    if !speaks_of_players {
        let own = cx.mentions.split_off(start.mentions);
        cx.mentions.extend(own.into_iter().filter(|it| it.sort != Sort::PLAYER));
    }
    let targets: Vec<Mention> = cx.mentions[start.mentions..]
        .iter()
        .filter(|it| matches!(it.group, Group::Target(_)))
        .map(|it| Mention { plural: true, ..it.clone() })
        .collect();
    cx.mentions.extend(targets);
    Some(effect)
}

/// A statement with no target that is about each of these in turn, as `change` leaves it.
fn for_each_member(
    cx: &mut Context,
    members: Mention,
    tree: &Statement,
    change: impl FnOnce(Effect) -> Option<Effect>,
) -> Option<Effect> {
    let before = cx.targets.len();
    let effect = sealed(cx, |cx| {
        cx.mentions.push(members.member(Group::Member));
        change(statement(cx, tree).filter(|_| cx.targets.len() == before)?)
    })?;
    Some(for_each_of(members.group, effect))
}

fn flip_branch(cx: &mut Context, tree: &Option<Statement>) -> Option<Box<Effect>> {
    let effect = cx.aside(|cx| cx.optional(tree, statement))?;
    Some(Box::new(effect.unwrap_or(Effect::NOTHING)))
}

/// Items that are carried out in turn.
pub fn strung<T>(
    cx: &mut Context,
    items: &[Node<T>],
    lower: impl Fn(&mut Context, &T) -> Option<Effect>,
) -> Option<Effect> {
    cx.each(items, |cx, item| cx.read(item, |cx, tree| lower(cx, tree))).map(sequence)
}

pub fn chain(cx: &mut Context, clauses: &[Node<Clause>]) -> Option<Effect> {
    strung(cx, clauses, clause)
}

fn clause(cx: &mut Context, tree: &Clause) -> Option<Effect> {
    let start = cx.mark();
    let effect = match tree {
        Clause::Imperative(verbs) => {
            cx.scoped(|scope| scope.inflected = false, |cx| player_clause::verbs(cx, verbs, &Group::You))
        }
        Clause::AnyOpponentMay(tree) => player_clause::any_player_may(cx, tree, Group::Opponents),
        Clause::AnyPlayerMay(tree) => player_clause::any_player_may(cx, tree, everyone()),
        Clause::StartingWithYou(tree) => player_clause::starting_with_you(cx, tree),
        Clause::Players(tree) => player_clause::player_clause(cx, tree),
        Clause::Objects(tree) => object_clause(cx, tree),
        Clause::Other(tree) => qualified(cx, tree, |cx, tree| instruction(cx, tree, other_clause)),
        Clause::If(tree) => conditional(cx, tree),
    }?;
    // A choice that was part of the subject.
    Some(sequence(cx.take_notes(&start).into_iter().chain([effect])))
}

fn other_clause(cx: &mut Context, tree: &Node<OtherClause>) -> Option<Effect> {
    cx.read(tree, |cx, tree| match tree {
        OtherClause::Replacement(tree) => instead::lasting(cx, tree),
        OtherClause::ExileAsItResolves(tree) => crate::lower::amendment::exile_as_it_resolves(cx, tree),
        OtherClause::Rule(tree) => rule::lasting(cx, tree),
        OtherClause::Impersonal(tree) => action::impersonal(cx, tree),
        OtherClause::Bidding(tree) => {
            let who = cx.aside(|cx| listed(cx, &tree.bidders))?;
            cx.optional(&tree.prize, known)?;
            cx.facts.push(Fact::Produces(Mention::player(cx.result())));
            Some(Effect::Bid { who, opening: tree.opening })
        }
        OtherClause::CantAttack(who, whom, duration) => {
            let attacker = creatures_of(phrase(cx, who).filter(Phrase::is_one)?.group);
            let rule = Rule::CantAttack { attacker, whom: Some(cx.aside(|cx| matched(cx, whom))?) };
            Some(Effect::Apply(vec![Continuous::Rule(rule)], time::duration(cx, duration)?))
        }
        OtherClause::ReorderGraveyard(at_random) => Some(Effect::ReorderGraveyard(*at_random)),
        OtherClause::Vote(tree) => chance::vote(cx, tree),
        OtherClause::NextSpell(tree) => shaping::next_spell(cx, tree),
        OtherClause::JoinForces => Some(Effect::PayAny { who: everyone(), what: Resource::Mana }),
    })
}

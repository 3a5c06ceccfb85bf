//! Effects that prevent, change or redirect damage (CR 614.9, 615).

use super::instead::{untargeted, with_earlier_targets};
use crate::lower::amount::rounded;
use crate::lower::prelude::*;
use crate::lower::{clause, sentence, time};
use crate::syntax::prevention::{Afterword, Conditional, DamageReplacement, Outcome, Particular, Party, Scale, Share};

/// The damage that an effect applies to.
#[derive(Default)]
struct Damage {
    source: Option<Phrase>,
    to: Option<Phrase>,
    combat: Option<bool>,
    duration: Option<Duration>,
    /// What must be true of its amount.
    how_much: Option<Condition>,
    is_divided: bool,
}

type Timed = (Vec<Replacement>, Option<Duration>);

impl Damage {
    /// Lets later words refer to the source, the recipient and the amount.
    fn mention(&self, cx: &mut Context) {
        for (party, role) in [(&self.source, Role::Object), (&self.to, Role::Other)] {
            cx.mentions.extend(
                party
                    .iter()
                    .map(|it| if it.is_one() { it.mention.clone() } else { it.mention.member(Group::Event(role)) }),
            );
        }
        cx.facts.push(Fact::EventAmount);
    }

    /// One shield that wears down is for one recipient, or is shared by all.
    fn is_one_shield(&self, cx: &Context) -> bool {
        !cx.scope.is_static && self.to.as_ref().is_none_or(|to| to.is_one() || matches!(to.group, Group::Union(_)))
    }

    /// CR 615.11
    fn is_shield_for_each(&self, cx: &Context) -> bool {
        let is_each = |to: &Phrase| to.how == How::Each && matches!(to.group, Group::Permanents(_));
        !cx.scope.is_static && (self.is_divided || self.to.as_ref().is_some_and(is_each))
    }

    fn changed(self, change: DamageChange, then: Effect, once: bool) -> Timed {
        let source = self.source.map_or_else(anything, |source| source.group);
        let to = self.to.map_or_else(anyone, |to| to.group);
        let replacement = Replacement::Damage { source, to, combat: self.combat, change, then, once };
        let only_so_much = |replacement, how_much| Replacement::Where(Box::new(replacement), how_much);
        (vec![self.how_much.into_iter().fold(replacement, only_so_much)], self.duration)
    }
}

pub fn damage(cx: &mut Context, replacement: &DamageReplacement) -> Option<Timed> {
    match replacement {
        DamageReplacement::BothWays { combat, party, duration } => {
            let party = phrase(cx, party).filter(|it| it.how == How::Known || it.is_whole())?.group;
            let (combat, change) = (*combat, DamageChange::PreventAll);
            let prevent = |source, to| Replacement::Damage {
                source,
                to,
                combat,
                change: change.clone(),
                then: Effect::NOTHING,
                once: false,
            };
            let ways = vec![prevent(anything(), party.clone()), prevent(party, anyone())];
            Some((ways, cx.optional(duration, time::duration)?))
        }
        DamageReplacement::Prevent { next, instead, damage, afterword: tree } => {
            let (mut next, targets) = (cx.optional(next, amount)?, cx.targets.len());
            let damage = described_or_divided(cx, damage)?;
            if let Some((holds, more)) = instead.as_deref() {
                let (holds, more) = (condition(cx, holds)?, amount(cx, more)?);
                next = Some(Amount::If(Box::new(holds), Box::new(more), Box::new(next?)));
            }
            require(next.is_none() || damage.is_one_shield(cx) || damage.is_shield_for_each(cx))?;
            if damage.is_divided {
                require(cx.targets.len() == targets + 1)?;
                cx.facts.push(Fact::XInPlace);
                cx.targets.last_mut()?.divided = Some(next.replace(Amount::Share)?);
            }
            let then = afterword(cx, tree, &damage)?;
            Some(damage.changed(next.map_or(DamageChange::PreventAll, DamageChange::PreventNext), then, false))
        }
        DamageReplacement::Double(damage) => {
            let change = DamageChange::Becomes(times(Amount::Is(2), Amount::Event));
            Some(described(cx, damage)?.changed(change, Effect::NOTHING, false))
        }
        DamageReplacement::Redirect { next, damage, to } => {
            let next = cx.optional(next, amount)?;
            let damage = described(cx, damage).filter(|damage| next.is_none() || damage.is_one_shield(cx))?;
            let to = known(cx, to)?;
            let change = match next {
                Some(amount) => DamageChange::RedirectNext(amount, to),
                None => DamageChange::Redirect(to),
            };
            Some(damage.changed(change, Effect::NOTHING, false))
        }
        DamageReplacement::Conditional(tree) => cx.aside(|cx| conditional(cx, tree)),
    }
}

/// "each creature and each player", but not "you and/or permanents you control", who share one shield.
fn names_only_kinds(recipients: &Group) -> bool {
    match recipients {
        Group::Union(parts) => *recipients != anyone() && parts.iter().all(names_only_kinds),
        other => matches!(other, Group::Permanents(_) | Group::Players(_)),
    }
}

/// The same effect, with a shield of its own for each recipient if it is for each of several (CR 615.11).
pub fn shield_for_each(mut effect: Effect) -> Effect {
    if let Effect::Apply(effects, _) = &mut effect
        && let [Continuous::Replace(Replacement::Damage { to, change: DamageChange::PreventNext(next), .. })] =
            &mut effects[..]
        && (*next == Amount::Share || names_only_kinds(to))
    {
        let recipients = std::mem::replace(to, Group::Member);
        return for_each_of(recipients, effect);
    }
    effect
}

fn described(cx: &mut Context, tree: &syntax::prevention::Damage) -> Option<Damage> {
    described_or_divided(cx, tree).filter(|damage| !damage.is_divided)
}

fn described_or_divided(cx: &mut Context, tree: &syntax::prevention::Damage) -> Option<Damage> {
    let mut damage = Damage { combat: tree.combat, ..Damage::default() };
    for particular in &tree.particulars {
        match particular {
            Particular::By(source) => damage.source = Some(party(cx, source)?),
            Particular::To(recipient) => damage.to = Some(party(cx, recipient)?),
            Particular::During(duration) => damage.duration = Some(time::duration(cx, duration)?),
            Particular::HowMuch(comparison, limit) => {
                damage.how_much = Some(Condition::Compare(Amount::Event, *comparison, amount(cx, limit)?));
            }
            Particular::Divided => damage.is_divided = true,
        }
    }
    Some(damage)
}

fn party(cx: &mut Context, party: &Party) -> Option<Phrase> {
    cx.read(party, |cx, party| {
        let party = phrase(cx, party)?;
        let group = if party.how == How::Each { party.clone().listed() } else { party.clone().matched() }?;
        Some(Phrase { group, ..party })
    })
}

/// CR 615.5
fn afterword(cx: &mut Context, afterword: &Option<Node<Afterword>>, damage: &Damage) -> Option<Effect> {
    let Some(afterword) = afterword else { return Some(Effect::NOTHING) };
    cx.aside(|cx| {
        damage.mention(cx);
        cx.read(afterword, |cx, afterword| match afterword {
            Afterword::When(tree) => Some(Effect::Reflexive(Arc::new(sentence::one_sentence_clause(cx, tree)?))),
            // CR 615.13
            Afterword::WheneverFrom(from, tree) => {
                let from = phrase(cx, from)?;
                cx.mentions.push(from.mention.member(event_object()));
                let then = Effect::Reflexive(Arc::new(sentence::one_sentence_clause(cx, tree)?));
                Some(only_if(
                    is(event_object(), Filter::Is(from.matched()?)),
                    only_if(at_least(Amount::Event, 1), then),
                ))
            }
            Afterword::Statement(from, tree) => {
                let from = cx.aside(|cx| cx.optional(from, matched))?;
                let effect = cx.read(tree, |cx, tree| with_earlier_targets(cx, |cx| clause::statement(cx, tree)))?;
                Some(
                    from.into_iter().fold(effect, |effect, from| only_if(is(event_object(), Filter::Is(from)), effect)),
                )
            }
        })
    })
}

fn conditional(cx: &mut Context, conditional: &Conditional) -> Option<Timed> {
    let mut damage = described(cx, &conditional.damage)?;
    if let Some(during) = cx.optional(&conditional.during, condition)? {
        let to = damage.to.as_mut()?;
        to.group = narrowed(to.group.clone(), vec![such_that(during)]);
    }
    damage.mention(cx);
    let (mut change, then) = cx.read(&conditional.outcome, |cx, tree| outcome(cx, tree, &damage))?;
    if conditional.optional {
        change = DamageChange::Optional(Box::new(change));
    }
    let then = then.or_else(|| afterword(cx, &conditional.afterword, &damage))?;
    Some(damage.changed(change, then, conditional.once))
}

/// What becomes of the damage, and what else is done.
fn outcome(cx: &mut Context, outcome: &Outcome, damage: &Damage) -> Option<(DamageChange, Option<Effect>)> {
    Some(match outcome {
        Outcome::Prevent(share, also) => (prevented(cx, share)?, cx.optional(also, untargeted)?),
        Outcome::DealtTo(to) => (DamageChange::Redirect(known(cx, to)?), None),
        Outcome::Heals => (DamageChange::Heals, None),
        Outcome::DealtToItself => (DamageChange::Redirect(event_object()), None),
        Outcome::Becomes(scale, to) => {
            let change = DamageChange::Becomes(scaled(cx, scale)?);
            let named = cx.optional(to, known)?;
            require(named.is_none_or(|named| damage.to.as_ref().is_some_and(|to| to.group == named)))?;
            (change, None)
        }
        Outcome::Instead(statement) => {
            let effect = untargeted(cx, statement)?;
            require(!effect.any(&|part| matches!(part, Effect::May { .. } | Effect::Damage { .. })))?;
            (DamageChange::Replaced, Some(effect))
        }
    })
}

fn prevented(cx: &mut Context, share: &Share) -> Option<DamageChange> {
    Some(match share {
        Share::All => DamageChange::PreventAll,
        Share::Half(rounding) => DamageChange::Prevent(rounded(*rounding, Amount::Event)),
        Share::Part(part) => DamageChange::Prevent(amount(cx, part)?),
        Share::AllBut(part) => DamageChange::Prevent(minus(Amount::Event, amount(cx, part)?)),
    })
}

fn scaled(cx: &mut Context, scale: &Scale) -> Option<Amount> {
    Some(match scale {
        Scale::Times(factor) => times(Amount::Is(*factor), Amount::Event),
        Scale::Half(rounding) => rounded(*rounding, Amount::Event),
        Scale::Minus(less) => minus(Amount::Event, amount(cx, less)?),
        Scale::Exactly(much) => amount(cx, much)?,
        Scale::Plus(more) => Amount::Sum(vec![Amount::Event, amount(cx, more)?]),
    })
}

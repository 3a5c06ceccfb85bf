//! Effects that prevent, change or redirect damage (CR 614.9, 615).

use super::object_event::damage_kind;
use super::prelude::*;
use super::replacement::untargeted;
use super::{amount as amounts, clause, sentence, time};

/// The damage that an effect applies to.
struct Damage {
    source: Option<Phrase>,
    to: Option<Phrase>,
    combat: Option<bool>,
    duration: Option<Duration>,
}

fn party(p: &mut Parser, want: Sort) -> Option<Phrase> {
    let party =
        first!(p, |p| phrases(p, want, "and/or").filter(|it| matches!(it.group, Group::Union(_))), |p| objects(
            p, want
        ))?;
    let group = if party.how == How::Each { party.clone().listed() } else { party.clone().matched() }?;
    Some(Phrase { group, ..party })
}

impl Damage {
    fn of(source: Option<Phrase>, combat: Option<bool>) -> Damage {
        Damage { source, to: None, combat, duration: None }
    }

    /// "to you this turn by creatures", in any order.
    fn particulars(mut self, p: &mut Parser) -> Damage {
        for _ in 0..3 {
            self.duration = self.duration.or_else(|| p.attempt(time::duration));
            self.to = self.to.or_else(|| p.after("to", |p| party(p, Sort::DAMAGEABLE)));
            self.source = self.source.or_else(|| p.after("by", |p| party(p, Sort::OBJECT)));
        }
        self
    }

    /// "combat damage that would be dealt to you", "damage a source of your choice would deal this turn"
    fn described(p: &mut Parser) -> Option<Damage> {
        let combat = damage_kind(p)?;
        let source = if p.eat("that would be dealt") {
            None
        } else {
            Some(p.after("that?", |p| party(p, Sort::OBJECT)).filter(|_| p.eat("would deal"))?)
        };
        Some(Damage::of(source, combat).particulars(p))
    }

    /// Lets later words refer to the source, the recipient and the amount.
    fn mention(&self, p: &mut Parser) {
        for (party, role) in [(&self.source, Role::Object), (&self.to, Role::Other)] {
            p.mentions.extend(
                party
                    .iter()
                    .map(|it| if it.is_one() { it.mention.clone() } else { it.mention.member(Group::Event(role)) }),
            );
        }
        p.facts.push(Fact::EventAmount);
    }

    /// One shield that wears down is for one recipient, or is shared by all.
    fn is_one_shield(&self, p: &Parser) -> bool {
        !p.scope.is_static && self.to.as_ref().is_none_or(|to| to.is_one() || matches!(to.group, Group::Union(_)))
    }

    fn changed(&self, change: DamageChange, then: Effect, once: bool) -> Replacement {
        let group = |party: &Option<Phrase>| party.as_ref().map(|party| party.group.clone());
        let (source, to) = (group(&self.source).unwrap_or_else(anything), group(&self.to).unwrap_or_else(anyone));
        Replacement::Damage { source, to, combat: self.combat, change, then, once }
    }
}

pub fn damage(p: &mut Parser) -> Option<(Vec<Replacement>, Option<Duration>)> {
    first!(p, both_ways, |p| {
        let (replacement, duration) = first!(p, prevent, redirect, conditional)?;
        Some((vec![replacement], duration))
    })
}

/// "prevent all combat damage that would be dealt to and dealt by it this turn"
fn both_ways(p: &mut Parser) -> Option<(Vec<Replacement>, Option<Duration>)> {
    let combat = p.after("prevent all", damage_kind)?;
    let it = p
        .after("that would be dealt to and dealt by", |p| phrase(p, Sort::PERMANENT))
        .filter(|it| it.how == How::Known || it.is_whole())?;
    let ways = [Damage { to: Some(it.clone()), ..Damage::of(None, combat) }, Damage::of(Some(it), combat)];
    Some((
        ways.map(|way| way.changed(DamageChange::PreventAll, Effect::NOTHING, false)).to_vec(),
        p.attempt(time::duration),
    ))
}

/// A sentence about "the damage prevented this way", which is part of the prevention (CR 615.5).
fn afterword(p: &mut Parser, damage: &Damage) -> Effect {
    let sentence = |p: &mut Parser| {
        if p.eat("when damage is prevented this way ,") {
            damage.mention(p);
            return sentence::one_sentence_clause(p).map(|clause| Effect::Reflexive(Arc::new(clause)));
        }
        require(p.ahead("prevented this way") && !p.at("at|when"))?;
        p.eat("if damage is prevented this way ,");
        damage.mention(p);
        untargeted(p, clause::statement)
    };
    p.after(".", |p| p.aside(sentence)).unwrap_or(Effect::NOTHING)
}

type Timed = (Replacement, Option<Duration>);

/// "prevent all combat damage that would be dealt this turn", "prevent the next 3 damage ...", "double all damage ..."
fn prevent(p: &mut Parser) -> Option<Timed> {
    let whole = p.table(&[
        ("prevent all", DamageChange::PreventAll),
        ("double all", DamageChange::Becomes(times(Amount::Is(2), Amount::Event))),
    ]);
    let change = whole.or_else(|| p.after("prevent the next", number).map(DamageChange::PreventNext))?;
    let damage = Damage::described(p)?;
    require(!matches!(change, DamageChange::PreventNext(_)) || damage.is_one_shield(p))?;
    let then = afterword(p, &damage);
    Some((damage.changed(change, then, false), damage.duration))
}

/// "all damage that would be dealt to you is dealt to this creature instead"
fn redirect(p: &mut Parser) -> Option<Timed> {
    let next = p.after("the next", number);
    require(next.is_some() || p.eat("all"))?;
    let damage = Damage::described(p).filter(|damage| next.is_none() || damage.is_one_shield(p))?;
    let to = p.after("is dealt to", |p| known(p, Sort::DAMAGEABLE)).filter(|_| p.eat("instead"))?;
    let change = match next {
        Some(amount) => DamageChange::RedirectNext(amount, to),
        None => DamageChange::Redirect(to),
    };
    Some((damage.changed(change, Effect::NOTHING, false), damage.duration))
}

/// "If a source would deal damage to you, prevent 1 of that damage", "The next time ..."
fn conditional(p: &mut Parser) -> Option<Timed> {
    let once = p.table(&[("if", false), ("the next time", true)])?;
    let start = p.mark();
    let damage = first!(
        p,
        |p| damage_kind(p).filter(|_| p.eat("would be dealt")).map(|combat| Damage::of(None, combat)),
        |p| Some(Damage {
            to: Some(party(p, Sort::DAMAGEABLE)?),
            ..Damage::of(None, p.after("would be dealt", damage_kind)?)
        }),
        |p| Some(Damage::of(Some(party(p, Sort::OBJECT)?), p.after("would deal", damage_kind)?)),
    )?;
    let mut damage = damage.particulars(p);
    if let Some(condition) = p.after("while", condition) {
        let to = damage.to.as_mut()?;
        to.group = narrowed(to.group.clone(), vec![such_that(condition)]);
    }
    p.expect(",")?;
    damage.mention(p);
    let (change, mut then) = first!(p, prevented, |p| altered(p).map(|change| (change, Effect::NOTHING)), |p| {
        let leads = p.eat("instead");
        let effect = untargeted(p, clause::statement)
            .filter(|effect| !effect.any(&|part| matches!(part, Effect::May { .. } | Effect::Damage { .. })))?;
        require(leads || p.eat("instead")).map(|()| (DamageChange::Replaced, effect))
    })?;
    if then == Effect::NOTHING {
        then = afterword(p, &damage);
    }
    p.forget(&start);
    Some((damage.changed(change, then, once), damage.duration))
}

/// "prevent that damage and ...", "prevent half that damage, rounded up"
fn prevented(p: &mut Parser) -> Option<(DamageChange, Effect)> {
    p.expect("prevent")?;
    let change = if p.eat("that damage") {
        DamageChange::PreventAll
    } else if p.eat("half that damage") {
        DamageChange::Prevent(amounts::rounded(p, Amount::Event)?)
    } else {
        let spares = p.eat("all but");
        let part = number(p).filter(|_| p.eat("of that damage"))?;
        DamageChange::Prevent(if spares { minus(Amount::Event, part) } else { part })
    };
    let joint = if p.scope.is_static && !p.comes("prevented this way") { "and|,|." } else { "and" };
    Some((change, p.after(joint, |p| untargeted(p, clause::statement)).unwrap_or(Effect::NOTHING)))
}

/// "it deals double that damage instead", "that damage is dealt to you instead"
fn altered(p: &mut Parser) -> Option<DamageChange> {
    let leads = p.eat("instead");
    let change = if let Some(to) = p.after("that damage is dealt to", |p| known(p, Sort::DAMAGEABLE)) {
        DamageChange::Redirect(to)
    } else {
        require(p.eat("it deals") || p.eat("that source|creature|spell deals"))?;
        if let Some(to) = p.after("that damage to", |p| known(p, Sort::DAMAGEABLE)) {
            return require(leads || p.eat("instead")).map(|()| DamageChange::Redirect(to));
        }
        let factor = p.table(&[("double|twice that much? damage", 2), ("triple that damage", 3)]);
        let amount = match factor {
            Some(factor) => times(Amount::Is(factor), Amount::Event),
            None if p.eat("half that damage") => amounts::rounded(p, Amount::Event)?,
            None if p.eat("that much damage minus") => minus(Amount::Event, number(p)?),
            None => Amount::Sum(vec![Amount::Event, p.after("that much damage plus", number)?]),
        };
        p.after(",? to that player|permanent|creature|opponent", |p| Some(p.eat("or player|permanent")));
        DamageChange::Becomes(amount)
    };
    require(leads || p.eat("instead")).map(|()| change)
}

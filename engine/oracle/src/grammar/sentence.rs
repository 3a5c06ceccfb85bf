//! Sentences, and how each hangs on the one before: "If you do", "Otherwise", "instead", "where X is".

use std::mem::{discriminant, replace};
use std::ops::Range;
use std::rc::Rc;

use super::prelude::*;
use super::{clause, delayed};

/// Targets and instructions, for as long as `more` says that the next sentence belongs with them.
pub fn clause_while(p: &mut Parser, more: fn(&Parser) -> bool) -> Option<Clause> {
    framed(p, |p| sentences(p, more))
}

/// A single sentence, without its full stop.
pub fn one_sentence_clause(p: &mut Parser) -> Option<Clause> {
    framed(p, |p| sentence(p).filter(|_| p.at_stop()))
}

/// Gives the instructions that a rule reads their own targets and variables.
pub fn framed(p: &mut Parser, rule: impl FnOnce(&mut Parser) -> Option<Effect>) -> Option<Clause> {
    let start = p.mark();
    p.facts.push(Fact::ClauseBegins(Variable(p.scope.variables)));
    let effect = p.scoped(
        |scope| (scope.may_target, scope.is_static, scope.first_target) = (!scope.entering, false, start.targets),
        rule,
    )?;
    let facts = p.facts.split_off(start.facts);
    let effect = tidy(effect, &used_variables(facts.iter()));
    let outlasts =
        |fact: &Fact| matches!(fact, Fact::Uses(_) | Fact::Needs(_) | Fact::Gives(_) | Fact::ThisIn(_) | Fact::UsesX);
    p.facts.extend(facts.into_iter().filter(outlasts));
    p.mentions.truncate(start.mentions);
    x_of_target(Clause { targets: p.targets.split_off(start.targets), effect })
}

/// In "you may pay {X}. If you do, return target card with mana value X", the target is chosen first and settles X.
fn x_of_target(mut clause: Clause) -> Option<Clause> {
    let Effect::IfDone { attempt, .. } = &mut clause.effect else { return Some(clause) };
    let Effect::Pay { cost, .. } = &mut **attempt else { return Some(clause) };
    if !matches!(&cost[..], [Cost::Mana(mana)] if mana.symbols().eq([ManaSymbol::X])) {
        return Some(clause);
    }
    for (target, index) in clause.targets.iter_mut().zip(0..) {
        let (Group::Permanents(filters) | Group::Cards(_, filters)) = &mut target.choice.from else { continue };
        for filter in filters.extract_if(.., |it| matches!(it, Filter::HasValue(.., Amount::X))) {
            let Filter::HasValue(measure, Comparison::Equal, _) = filter else { return None };
            *cost = vec![Cost::GenericMana(Amount::of(measure, Group::Target(index)))];
        }
    }
    Some(clause)
}

/// The sentences read so far.
#[derive(Default)]
struct Steps {
    effects: Vec<Effect>,
    /// Where the last sentence began.
    last: Option<Mark>,
    /// Where the mentions of its conditional branch begin.
    branch: Option<usize>,
    /// The same for a branch of its own, if it stands within another.
    inner_branch: Option<usize>,
    began_if_it: bool,
    /// Whether it was "You may ... if ...".
    ended_with_if: bool,
    /// A "where X is" that holds from this step on.
    x: Option<(usize, Amount)>,
    /// The variables of instructions that an "instead" may have replaced, and the first fact after it.
    stale: Vec<(Range<u8>, usize)>,
}

pub fn sentences(p: &mut Parser, more: fn(&Parser) -> bool) -> Option<Effect> {
    read_sentences(p, more, true)
}

/// The sentences of one row of a table.
pub fn row(p: &mut Parser) -> Option<Effect> {
    read_sentences(p, |p| !p.at("•") && !p.at("activate only"), false)
}

/// After "repeat": "this process", which asks for another round of all that has been said.
pub fn again(p: &mut Parser) -> Option<Effect> {
    p.expect("this process").filter(|()| p.at_stop() && !p.source.says(" unless you pay "))?;
    let (variable, _) = p.used_variable()?;
    p.facts.push(Fact::Repeats(variable));
    Some(remember(variable, Effect::Bind(Group::You)))
}

/// Carries a process out for as long as it asks for another round.
fn rounds(asked: Variable, process: Effect) -> Effect {
    let round = sequence([remember(asked, Effect::NOTHING), process, Effect::Bind(Group::You)]);
    let each = only_if(Condition::Exists(Group::Remembered(asked)), round);
    sequence([remember(asked, Effect::Bind(Group::You)), Effect::RepeatWhileDone(Box::new(each))])
}

fn read_sentences(p: &mut Parser, more: fn(&Parser) -> bool, is_whole: bool) -> Option<Effect> {
    let mut steps = Steps::default();
    while steps.effects.is_empty() || !p.at_end() && more(p) {
        let start = p.mark();
        steps.read(p)?;
        p.stop()?;
        if !is_whole {
            continue;
        }
        steps.effects.extend(p.attempt(super::chance::table));
        if let Some(asked) = p
            .facts_since(&start)
            .iter()
            .find_map(|fact| if let Fact::Repeats(variable) = fact { Some(*variable) } else { None })
        {
            require(steps.x.is_none())?;
            (steps.effects, steps.branch) = (vec![rounds(asked, sequence(std::mem::take(&mut steps.effects)))], None);
        }
    }
    for (variables, from) in &steps.stale {
        require(used_variables(p.facts[*from..].iter()).iter().all(|variable| !variables.contains(&variable.0)))?;
    }
    if let Some((from, amount)) = steps.x {
        let within = sequence(steps.effects.split_off(from));
        steps.effects.push(Effect::WithX(amount, Box::new(within)));
    }
    Some(sequence(steps.effects))
}

impl Steps {
    fn read(&mut self, p: &mut Parser) -> Option<()> {
        let begins_if_it = p.at("if it|it's|that");
        let ends_with_if = p.at("you may") && p.ahead("if");
        // What one branch brought about is not there in the next.
        let is_other_branch = p.at("otherwise")
            || p.at("failing that")
            || p.sees(|p| outcome(p).filter(|done| !done))
            || begins_if_it && self.began_if_it;
        let inner_branch = self.inner_branch.take().filter(|_| p.at("otherwise"));
        if let (true, Some(branch)) = (is_other_branch, inner_branch.or(self.branch)) {
            p.mentions.truncate(branch);
            // Nor is what its condition found: "If you reveal a land card this way, ... Otherwise, ... that card".
            let before = self.last.as_ref()?.mentions;
            if p.mentions.len() > before && p.mentions.last().is_some_and(|it| matches!(it.group, Group::Among(..))) {
                p.mentions.pop();
            }
        }
        p.facts.extend((is_other_branch || p.ahead("instead")).then_some(Fact::Alternative));
        let start = p.mark();
        if p.eat("do this only once each turn") {
            let last = self.effects.pop()?;
            self.effects.push(Effect::OnceEachTurn(Box::new(last)));
        } else if p.eat("you may repeat this process any number of times") {
            let again = may(Group::You, sequence(self.effects.clone()));
            self.effects.push(Effect::RepeatWhileDone(Box::new(again)));
        } else if let Some(count) =
            p.attempt(|p| p.after("then? repeat this process", number).filter(|_| p.eat("more times")))
        {
            self.effects.push(repeat(count, sequence(self.effects.clone())));
        } else if p.eat("then? repeat this process once") {
            self.effects.push(sequence(self.effects.clone()));
        } else if let Some(count) = p.after("repeat the following process", super::amount::repetitions) {
            let process = p.after(".", |p| sentences(p, |_| true))?;
            self.effects.push(repeat(count, process));
        } else if inner_branch.is_some() && p.eat("otherwise ,") {
            *open_else(open_branch(self.effects.last_mut()?)?)? = sentence(p)?;
            p.mentions.push(Mention::lost(Sort::OBJECT));
        } else if p.eat("otherwise ,") {
            let (effect, last) = (sentence(p)?, self.effects.last_mut()?);
            // "If it's a land card, you may put it onto the battlefield. Otherwise, put it into your hand."
            if offered_card(last).is_some_and(|card| card_put(&effect).is_some_and(|put| put == card)) {
                depend(last, false, effect.clone())?;
            }
            *open_else(last)? = effect;
            self.branch = None;
            p.mentions.push(Mention::lost(Sort::OBJECT));
        } else if p.eat("failing that ,")
            || (self.ended_with_if || self.effects.last().and_then(offered_card).is_some()) && p.eat("if you don't ,")
        {
            // "If you don't put it onto the battlefield": also where that was never offered.
            self.branch = Some(p.mentions.len());
            let (effect, last) = (sentence(p)?, self.effects.last_mut()?);
            let was_conditional = matches!(innermost(last), Effect::If { .. });
            depend(last, false, effect.clone())?;
            if was_conditional {
                *open_else(last)? = effect;
            }
        } else if let Some(done) = p.attempt(outcome) {
            self.branch = Some(p.mentions.len());
            let effect = sentence(p)?;
            depend(self.effects.last_mut()?, done, effect)?;
        } else if let Some(done) = p.attempt(|p| {
            require(p.ahead("this way ,")).and_then(|()| p.after("when", condition)).filter(|_| p.eat(","))
        }) {
            // CR 603.12
            self.effects.push(only_if(done, delayed::reflexive(p)?));
            self.branch = None;
        } else if p.eat("when you do ,") {
            let reflexive = delayed::reflexive(p)?;
            depend(self.effects.last_mut()?, true, reflexive)?;
            self.branch = None;
        } else if p.ahead("instead") && !p.ahead("would") {
            self.instead(p)?;
        } else {
            self.plain(p)?;
        }
        (self.last, self.began_if_it, self.ended_with_if) = (Some(start), begins_if_it, ends_with_if);
        Some(())
    }

    fn plain(&mut self, p: &mut Parser) -> Option<()> {
        let start = p.mark();
        let (effect, x) = with_x(p, clause::statement)?;
        let nests = self.awaits_what_entered(p, &start, &effect) || self.belongs_in_branch(p, &start)?;
        let own_branch =
            p.facts_since(&start).iter().find_map(|fact| if let Fact::Branch(at) = fact { Some(*at) } else { None });
        let effect = match x {
            Some(amount) if x_comes_again(p) && !nests && self.x.is_none() => {
                self.x = Some((self.effects.len(), amount));
                p.scope.x = X::Bound;
                effect
            }
            Some(amount) => Effect::WithX(amount, Box::new(effect)),
            None => effect,
        };
        if nests {
            let branch = open_branch(self.effects.last_mut()?)?;
            self.inner_branch =
                matches!(innermost(&effect), Effect::If { .. }).then(|| own_branch.unwrap_or(start.mentions));
            *branch = sequence([replace(branch, Effect::NOTHING), effect]);
        } else {
            self.effects.push(effect);
            self.branch = own_branch;
        }
        Some(())
    }

    /// Whether a sentence is a later ability about what the branch before it put onto the battlefield: "If ..., return
    /// it to the battlefield. Sacrifice it at the beginning of your next end step."
    fn awaits_what_entered(&self, p: &Parser, start: &Mark, effect: &Effect) -> bool {
        let (Some(_), Some(last)) = (self.branch, &self.last) else { return false };
        let done_last = p.facts[last.facts..start.facts].iter().rfind(|fact| matches!(fact, Fact::Did { .. }));
        matches!(done_last, Some(Fact::Did { verb: "returned", .. }))
            && matches!(innermost(effect), Effect::Delayed { .. })
            && p.since(start).iter().any(|word| ["it", "them", "that", "those"].contains(&word.lower.as_str()))
    }

    /// Whether a sentence goes on with the branch before it, as "It gains haste" does. `None` if that is unclear.
    fn belongs_in_branch(&self, p: &Parser, start: &Mark) -> Option<bool> {
        let Some(branch) = self.branch else { return Some(false) };
        // "For each opponent who doesn't" goes with the offer that was made to them.
        let made_offer = p.facts_since(self.last.as_ref()?).iter().any(|fact| matches!(fact, Fact::Takers(_)));
        if made_offer && p.since(start).iter().any(|word| word.lower == "who") {
            return Some(true);
        }
        let referred: Vec<&Mention> = p
            .facts_since(start)
            .iter()
            .filter_map(|fact| match fact {
                Fact::Refers(index) if (branch..start.mentions).contains(index) => p.mentions.get(*index),
                _ => None,
            })
            .collect();
        let is_new = |mention: &&Mention| p.mentions[..branch].iter().all(|earlier| earlier.group != mention.group);
        if referred.iter().any(is_new) {
            return Some(true);
        }
        let first_word = p.since(start).first()?.lower.as_str();
        if referred.iter().all(|mention| mention.sort == Sort::PLAYER) || first_word == "if" {
            return Some(false);
        }
        match self.effects.last().map(innermost) {
            Some(Effect::IfDone { .. }) => Some(true),
            _ => require(first_word == "then").map(|()| false),
        }
    }

    /// "If you control a Wizard, draw two cards instead.", "It deals 4 damage instead if ..."
    fn instead(&mut self, p: &mut Parser) -> Option<()> {
        let (start, before) = (p.mark(), self.last.clone()?);
        let (mut notes, replaced) = match self.effects.pop()? {
            Effect::Sequence(mut parts) => {
                let rest = parts.split_off(parts.iter().take_while(|part| noted(part).is_some()).count());
                (parts, sequence(rest))
            }
            other => (Vec::new(), other),
        };
        let lasts =
            if let Effect::Apply(_, duration) = tidy(replaced.clone(), &[]) { Some(Rc::new(duration)) } else { None };
        let ((condition, effect, leads), x) = with_x(p, |p| {
            let before = p.after("if", |p| condition(p).filter(|_| p.eat(",")));
            let leads = p.eat("instead");
            // "It gets -4/-4 instead" lasts as long as what it replaces.
            let effect =
                p.scoped(|scope| scope.duration = scope.duration.take().or(lasts.clone()), clause::statement)?;
            require(leads || p.eat("instead"))?;
            super::instruction::where_x(p)?;
            Some((before.or_else(|| p.after("if", condition))?, effect, leads))
        })?;
        let hoisted: Vec<Variable> = notes.iter().filter_map(noted).collect();
        let is_replaced = |variable: &Variable| {
            (before.scope.variables..start.scope.variables).contains(&variable.0) && !hoisted.contains(variable)
        };
        require(x.is_none())?;
        let mut replaced = replaced;
        // Who declines "you may ... instead" is left with what it would have replaced.
        let is_offer = !leads && matches!(effect, Effect::May { .. });
        let in_place_of =
            |effect, old: &Effect| if is_offer { if_done(effect, Effect::NOTHING, old.clone()) } else { effect };
        if self.branch.is_some() {
            // "If you do, put a counter on it. If it's a Unicorn, put two on it instead."
            let branch = open_branch(&mut replaced)
                .filter(|branch| replaces_whole(&effect, branch) && p.targets.len() == start.targets)?;
            require(!p.facts_since(&start).iter().any(
                |fact| matches!(fact, Fact::Uses(variable) if variable.0 >= before.scope.variables && variable.0 < start.scope.variables),
            ))?;
            *branch = if_else(condition, in_place_of(effect, branch), branch.clone());
            self.effects.push(sequence(notes.into_iter().chain([replaced])));
            return Some(());
        }
        if p.targets.len() > start.targets {
            // Each wording has its own targets (CR 601.2c).
            let is_old = |index: &usize| {
                p.mentions.get(*index).is_some_and(|it| *index < start.mentions && matches!(it.group, Group::Target(_)))
            };
            require(
                p.source.is_spell()
                    && !p.facts_since(&start).iter().any(|fact| matches!(fact, Fact::Refers(index) if is_old(index))),
            )?;
            require(p.rest().len() <= 1 || p.at(". •"))?;
            clause::only_if_paid(&mut p.targets[before.targets..start.targets], &not(condition.clone()))?;
            clause::only_if_paid(&mut p.targets[start.targets..], &condition)?;
        }
        require(
            !used_variables(p.facts_since(&start).iter()).iter().any(is_replaced) && replaces_whole(&effect, &replaced),
        )?;
        notes.push(if_else(condition, in_place_of(effect, &replaced), replaced));
        self.effects.push(sequence(notes));
        self.stale.push((before.scope.variables..p.scope.variables, p.facts.len()));
        Some(())
    }
}

fn noted(effect: &Effect) -> Option<Variable> {
    match effect {
        Effect::Remember(variable, inner) if matches!(**inner, Effect::Bind(_)) => Some(*variable),
        _ => None,
    }
}

/// Whether an "instead" stands for the whole of a sentence, and not for one part of it.
fn replaces_whole(new: &Effect, old: &Effect) -> bool {
    let changes = |effect: &Effect| match effect {
        Effect::Apply(effects, _) => effects
            .iter()
            .flat_map(|effect| match effect {
                Continuous::Modify(_, changes) => changes.iter().map(|change| Some(discriminant(change))).collect(),
                _ => vec![None],
            })
            .collect(),
        _ => Vec::new(),
    };
    match (tidy(new.clone(), &[]), tidy(old.clone(), &[])) {
        (Effect::Sequence(new), Effect::Sequence(old)) => new.iter().map(discriminant).eq(old.iter().map(discriminant)),
        (Effect::May { effect: new, .. }, Effect::May { effect: old, .. }) => replaces_whole(&new, &old),
        (_, Effect::Sequence(_) | Effect::If { .. } | Effect::May { .. }) => false,
        (Effect::Damage { parts: new, .. }, Effect::Damage { parts: old, .. }) => new.len() >= old.len(),
        (new @ Effect::Apply(..), old) => changes(&old).iter().all(|change| changes(&new).contains(change)),
        _ => true,
    }
}

/// "If you do,", "If the player doesn't,": whether the instruction before is to have been done.
fn outcome(p: &mut Parser) -> Option<bool> {
    p.expect("if")?;
    require(
        p.eat("the|that player")
            || p.source.says("ny opponent may") && p.eat("they")
            || p.aside(|p| phrase(p, Sort::PLAYER).filter(Phrase::is_one)).is_some(),
    )?;
    p.table(&[("do|does|pay ,", true), ("don't|doesn't|can't ,", false)])
}

/// The last instruction of a sentence that is not a list.
fn innermost(effect: &Effect) -> &Effect {
    match effect {
        Effect::Sequence(parts) => parts.last().map_or(effect, innermost),
        Effect::WithX(_, inner) => innermost(inner),
        _ => effect,
    }
}

fn innermost_mut(effect: &mut Effect) -> Option<&mut Effect> {
    match effect {
        Effect::Sequence(parts) => innermost_mut(parts.last_mut()?),
        Effect::WithX(_, inner) => innermost_mut(inner),
        _ => Some(effect),
    }
}

/// The card that an instruction puts somewhere or casts.
fn card_put(effect: &Effect) -> Option<&Group> {
    match innermost(effect) {
        Effect::Remember(_, inner) | Effect::May { effect: inner, .. } => card_put(inner),
        Effect::Move { what: Selection::All(card), .. } | Effect::Cast { what: Selection::All(card), .. } => Some(card),
        _ => None,
    }
}

/// The card that a sentence lets a player put somewhere or cast, on a condition.
fn offered_card(sentence: &Effect) -> Option<&Group> {
    let Effect::If { then, otherwise, .. } = innermost(sentence) else { return None };
    let is_offer = matches!(tidy((**then).clone(), &[]), Effect::May { .. } | Effect::Cast { .. });
    card_put(then).filter(|_| is_offer && **otherwise == Effect::NOTHING)
}

/// Makes an effect depend on whether the last instruction was done.
fn depend(before: &mut Effect, done: bool, effect: Effect) -> Option<()> {
    match innermost_mut(before)? {
        Effect::IfDone { then, .. } if done && **then == Effect::NOTHING => **then = effect,
        Effect::IfDone { otherwise, .. } if !done && **otherwise == Effect::NOTHING => **otherwise = effect,
        // "Otherwise, you may pay {X}. When you do, ..."
        Effect::If { then, otherwise, .. }
            if matches!(**otherwise, Effect::Pay { .. })
                && !then.any(&|it| matches!(it, Effect::Pay { .. } | Effect::May { .. })) =>
        {
            depend(otherwise, done, effect)?;
        }
        Effect::If { then, otherwise, .. } | Effect::IfDone { then, otherwise, .. } => {
            require(**otherwise == Effect::NOTHING)?;
            depend(then, done, effect)?;
        }
        last => {
            require(!last.any(&|part| {
                matches!(
                    part,
                    Effect::ForEach(Group::Opponents | Group::Players(_) | Group::Among(..), _)
                        | Effect::Delayed { .. }
                        | Effect::Reflexive(_)
                )
            }))?;
            // Whether a permission is used is not known when it is given.
            let permits =
                |effects: &[Continuous]| effects.iter().any(|effect| !matches!(effect, Continuous::Modify(..)));
            require(!last.any(&|part| matches!(part, Effect::Apply(effects, _) if permits(effects))))?;
            let attempt = replace(last, Effect::NOTHING);
            *last = if done {
                if_done(attempt, effect, Effect::NOTHING)
            } else {
                if_done(attempt, Effect::NOTHING, effect)
            };
        }
    }
    Some(())
}

/// The branch that the last sentence ended in.
fn open_branch(effect: &mut Effect) -> Option<&mut Effect> {
    match innermost_mut(effect)? {
        Effect::If { then, otherwise, .. } | Effect::IfDone { then, otherwise, .. } => {
            Some(if **otherwise == Effect::NOTHING { then } else { otherwise })
        }
        _ => None,
    }
}

/// Where an "Otherwise" goes.
fn open_else(effect: &mut Effect) -> Option<&mut Effect> {
    match innermost_mut(effect)? {
        Effect::If { otherwise, .. } | Effect::IfDone { otherwise, .. } if **otherwise == Effect::NOTHING => {
            Some(otherwise)
        }
        _ => None,
    }
}

fn sentence(p: &mut Parser) -> Option<Effect> {
    let (effect, x) = with_x(p, clause::statement)?;
    Some(match x {
        Some(amount) => Effect::WithX(amount, Box::new(effect)),
        None => effect,
    })
}

fn x_comes_again(p: &Parser) -> bool {
    let is_x = |text: &str| text.split('/').any(|part| part.trim_matches(['+', '-', '{', '}']) == "x");
    p.rest().iter().take_while(|word| word.lower != "•").any(|word| is_x(&word.lower))
}

/// Reads a sentence that may define X. The definition stands in for X, unless it must be worked out once for several
/// instructions; then it is returned.
pub fn with_x<T>(p: &mut Parser, rule: impl Fn(&mut Parser) -> Option<T>) -> Option<(T, Option<Amount>)> {
    if !p.ahead("where x is") {
        return Some((rule(p)?, None));
    }
    let start = p.mark();
    p.scope.x = X::Bound;
    let value = rule(p)?;
    let facts = p.facts_since(&start);
    let (defined, amount) = facts
        .iter()
        .enumerate()
        .find_map(|(at, fact)| if let Fact::XIs(amount) = fact { Some((at, amount.clone())) } else { None })?;
    let first_use = facts.iter().position(|fact| matches!(fact, Fact::UsesX))?;
    let spans = facts[first_use.min(defined)..defined].iter().any(|fact| matches!(fact, Fact::Did { .. }));
    let in_place = p.scope.is_static
        || facts.iter().any(|fact| matches!(fact, Fact::XInPlace))
        || p.uses_own_variable(&start) && !x_comes_again(p);
    if !in_place && (spans || x_comes_again(p)) {
        p.scope.x = start.scope.x;
        return Some((value, Some(amount)));
    }
    p.rewind(&start);
    p.scope.x = X::Is(Rc::new(amount));
    let value = rule(p)?;
    p.scope.x = X::Unbound;
    Some((value, None))
}

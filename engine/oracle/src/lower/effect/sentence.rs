//! Sentences, and how each hangs on the one before: "If you do", "Otherwise", "where X is".

use std::mem::{replace, take};
use std::ops::Range;
use std::rc::Rc;

use crate::lower::alternative::instead;
use crate::lower::branch::{card_put, depend, innermost, offered_card, open_branch, open_else, puts_onto_battlefield};
use crate::lower::clause::statement;
use crate::lower::prelude::*;
use crate::lower::{amendment, chance, delayed};
use crate::syntax::sentence::{Again, Doer, Kind, Outcome, Sentence, SentenceStep, Sentences, WithX, Wording};

pub fn clause_while(cx: &mut Context, tree: &Sentences) -> Option<Clause> {
    framed(cx, |cx| sentences(cx, tree))
}

pub fn one_sentence_clause(cx: &mut Context, tree: &Sentence) -> Option<Clause> {
    framed(cx, |cx| sentence(cx, tree))
}

/// Gives some instructions their own targets and variables.
pub fn framed(cx: &mut Context, lower: impl FnOnce(&mut Context) -> Option<Effect>) -> Option<Clause> {
    let start = cx.mark();
    cx.facts.push(Fact::ClauseBegins(Variable(cx.scope.variables)));
    let effect = cx.scoped(
        |scope| (scope.may_target, scope.is_static, scope.first_target) = (!scope.entering, false, start.targets),
        lower,
    )?;
    let facts = cx.facts.split_off(start.facts);
    let effect = tidy(effect, &used_variables(facts.iter()));
    let outlasts = |fact: &Fact| {
        matches!(
            fact,
            Fact::Uses(_) | Fact::Needs(_) | Fact::Gives(_) | Fact::ThisIn(_) | Fact::UsesX | Fact::AsCast(_)
        )
    };
    cx.facts.extend(facts.into_iter().filter(outlasts));
    cx.mentions.truncate(start.mentions);
    x_of_target(Clause { targets: cx.targets.split_off(start.targets), effect }).filter(can_be_targeted_in_order)
}

/// Targets are chosen one after another, so their number can depend only on earlier ones.
fn can_be_targeted_in_order(clause: &Clause) -> bool {
    clause.targets.iter().zip(0_u8..).all(|(target, index)| {
        let (Count::Exactly(number) | Count::UpTo(number)) = &target.choice.count else { return true };
        (index..).take(clause.targets.len() - usize::from(index)).all(|later| !number.mentions(&Group::Target(later)))
    })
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

pub fn sentences(cx: &mut Context, tree: &Sentences) -> Option<Effect> {
    cx.read(&tree.steps, |cx, trees| {
        let mut steps = Steps::default();
        for step in trees {
            let start = cx.mark();
            steps.add(cx, step)?;
            steps.effects.extend(cx.optional(&step.table, chance::table)?);
            if !tree.is_row {
                steps.repeat_if_asked(cx, &start)?;
            }
        }
        steps.finish(cx)
    })
}

/// "Repeat this process" asks for another round of all that has been said.
pub fn again(cx: &mut Context, _: &Again) -> Option<Effect> {
    let (variable, _) = cx.used_variable()?;
    cx.facts.push(Fact::Repeats(variable));
    Some(remember(variable, Effect::Bind(Group::You)))
}

/// Carries a process out for as long as it asks for another round.
fn rounds(asked: Variable, process: Effect) -> Effect {
    let round = sequence([remember(asked, Effect::NOTHING), process, Effect::Bind(Group::You)]);
    let each = only_if(Condition::Exists(Group::Remembered(asked)), round);
    sequence([remember(asked, Effect::Bind(Group::You)), Effect::RepeatWhileDone(Box::new(each))])
}

/// The sentences so far.
#[derive(Default)]
struct Steps {
    effects: Vec<Effect>,
    /// Where the last sentence began, and how it was worded.
    last: Option<(Mark, Wording)>,
    /// Where the mentions of its conditional branch begin.
    branch: Option<usize>,
    /// The same for a branch of its own, if it stands within another.
    inner_branch: Option<usize>,
    /// A "where X is" that holds from this step on.
    x: Option<(usize, Amount)>,
    /// The variables of instructions that an "instead" may have replaced, and the first fact after it.
    stale: Vec<(Range<u8>, usize)>,
}

impl Steps {
    fn add(&mut self, cx: &mut Context, step: &SentenceStep) -> Option<()> {
        let inner_branch = self.inner_branch.take().filter(|_| matches!(step.kind, Kind::Otherwise(_)));
        let is_other_branch = self.is_other_branch(step);
        if is_other_branch && let Some(branch) = inner_branch.or(self.branch) {
            self.forget_branch(cx, branch)?;
        }
        cx.facts.extend((is_other_branch || step.wording.has_instead).then_some(Fact::Alternative));
        let start = cx.mark();
        match &step.kind {
            Kind::OnceEachTurn => {
                let last = self.effects.pop()?;
                self.effects.push(Effect::OnceEachTurn(Box::new(last)));
            }
            Kind::RepeatAtWill => self.effects.push(Effect::RepeatWhileDone(Box::new(may(Group::You, self.process())))),
            Kind::RepeatMore(count) => self.effects.push(repeat(amount(cx, count)?, self.process())),
            Kind::RepeatFollowing(count, process) => {
                self.effects.push(repeat(amount(cx, count)?, sentences(cx, process)?));
            }
            Kind::Otherwise(tree) => self.otherwise(cx, tree, inner_branch.is_some())?,
            Kind::FailingThat(tree) => self.failing_that(cx, tree)?,
            Kind::IfDone(outcome, tree) if outcome.is_you_dont && self.offered_on_a_condition() => {
                self.failing_that(cx, tree)?;
            }
            Kind::IfDone(outcome, tree) => {
                let done = cx.read(outcome, was_done)?;
                self.branch = Some(cx.mentions.len());
                depend(self.effects.last_mut()?, done, sentence(cx, tree)?)?;
            }
            // CR 603.12
            Kind::WhenThisWay(done, tree) => {
                let effect = only_if(condition(cx, done)?, delayed::reflexive(cx, tree)?);
                match self.branch_with_flip(cx, &start) {
                    Some(branch) => *branch = sequence([replace(branch, Effect::NOTHING), effect]),
                    None => self.effects.push(effect),
                }
                self.branch = None;
            }
            Kind::WhenYouDo(tree) => {
                depend(self.effects.last_mut()?, true, delayed::reflexive(cx, tree)?)?;
                self.branch = None;
            }
            Kind::WhenYouDoChoose(tree) => {
                depend(self.effects.last_mut()?, true, delayed::reflexive_modal(cx, tree)?)?;
                self.branch = None;
            }
            Kind::RepeatUntilNoOneDoes => {
                let process = sequence(take(&mut self.effects));
                require(matches!(tidy(process.clone(), &[]), Effect::InTurn { .. }))?;
                self.effects.push(Effect::RepeatWhileDone(Box::new(process)));
            }
            Kind::CounteredElsewhere(tree) => amendment::countered_elsewhere(cx, tree, &mut self.effects)?,
            Kind::SameIsTrueFor(names) => amendment::same_is_true_for(names, self.effects.last_mut()?)?,
            Kind::Count(count) => {
                require(self.x.is_none() && matches!(cx.scope.x, X::Unbound))?;
                (self.x, self.branch) = (Some((self.effects.len(), amount(cx, count)?)), None);
                cx.scope.x = X::Bound;
                cx.facts.push(Fact::CountedAsX);
            }
            Kind::IfDoneOr(other, tree) => {
                let (holds, effect, last) = (condition(cx, other)?, sentence(cx, tree)?, self.effects.last_mut()?);
                depend(last, true, effect.clone())?;
                depend(last, false, only_if(holds, effect))?;
                self.branch = None;
            }
            Kind::InsteadOfOne(holds, tree) => amendment::instead_of_one(cx, holds, tree, &mut self.effects)?,
            Kind::WhenItRegenerates(tree) => {
                let then = delayed::reflexive(cx, tree)?;
                amendment::upon_regenerating(cx, then, &mut self.effects)?;
            }
            Kind::IfItRegenerates(tree) => {
                let then = sentence(cx, tree)?;
                amendment::upon_regenerating(cx, then, &mut self.effects)?;
            }
            Kind::PreventsSome(prevented) => amendment::prevent_some(amount(cx, prevented)?, self.effects.last_mut()?)?,
            Kind::ExcessToController => amendment::excess_to_controller(&mut self.effects)?,
            Kind::YouBreakTie => amendment::you_break_tie(self.effects.last_mut()?)?,
            Kind::BeyondRegeneration => amendment::beyond_regeneration(&mut self.effects)?,
            Kind::Instead(tree) if self.puts_elsewhere(cx, tree) => {}
            Kind::Instead(tree) => {
                let (before, _) = self.last.as_ref()?;
                let effect = instead(cx, tree, self.effects.pop()?, before, self.branch.is_some())?;
                self.effects.push(effect);
                if self.branch.is_none() {
                    self.stale.push((before.scope.variables..cx.scope.variables, cx.facts.len()));
                }
            }
            Kind::Plain(tree) => self.plain(cx, tree, step.wording)?,
        }
        self.last = Some((start, step.wording));
        Some(())
    }

    /// The branch in which the coin is flipped that a sentence asks about: no flip is lost where none is made.
    fn branch_with_flip(&mut self, cx: &Context, start: &Mark) -> Option<&mut Effect> {
        require(cx.facts_since(start).iter().any(|fact| matches!(fact, Fact::AsksOfFlip)))?;
        open_branch(self.effects.last_mut()?).filter(|branch| branch.any(&|it| matches!(it, Effect::FlipCoin { .. })))
    }

    /// Reads the sentence as a change to where a search puts what it finds, if it is one.
    fn puts_elsewhere(&mut self, cx: &mut Context, tree: &WithX<syntax::sentence::Instead>) -> bool {
        self.effects.iter().any(|effect| effect.any(&|part| matches!(part, Effect::Search { .. })))
            && cx.attempt(|cx| amendment::put_elsewhere(cx, tree, &mut self.effects)).is_some()
    }

    fn process(&self) -> Effect {
        sequence(self.effects.clone())
    }

    /// Whether a sentence is for the case that the one before it is not for.
    fn is_other_branch(&self, step: &SentenceStep) -> bool {
        matches!(step.kind, Kind::Otherwise(_) | Kind::FailingThat(_))
            || matches!(&step.kind, Kind::IfDone(outcome, _) if !outcome.done)
            || step.wording.opens_if_it && self.last.as_ref().is_some_and(|(_, last)| last.opens_if_it)
    }

    /// What one branch brought about is not there in the next.
    fn forget_branch(&self, cx: &mut Context, branch: usize) -> Option<()> {
        // A player is targeted whichever branch is taken.
        let forgotten = cx.mentions.split_off(branch.min(cx.mentions.len()));
        let is_first_player = !cx.recent().any(|(_, it)| it.sort.meets(Sort::PLAYER) && it.group != Group::You);
        // So is an object, which is kept where there is nothing else to refer to.
        let is_alone = cx.recent().next().is_none();
        let is_kept = |it: &Mention| (it.sort == Sort::PLAYER || is_alone) && matches!(it.group, Group::Target(_));
        let targets: Vec<Mention> = forgotten.into_iter().filter(is_kept).collect();
        let player = targets.iter().find(|it| it.sort == Sort::PLAYER).or(targets.first()).cloned();
        // Nor is what its condition found: "If you reveal a land card this way, ... Otherwise, ... that card".
        let (before, _) = self.last.as_ref()?;
        if cx.mentions.len() > before.mentions {
            cx.mentions.pop_if(|found| matches!(found.group, Group::Among(..)));
        }
        cx.mentions.extend(player.filter(|_| is_first_player));
        Some(())
    }

    fn offered_on_a_condition(&self) -> bool {
        self.last.as_ref().is_some_and(|(_, last)| last.offers_if)
            || self.effects.last().and_then(offered_card).is_some()
    }

    fn otherwise(&mut self, cx: &mut Context, tree: &Sentence, is_inner: bool) -> Option<()> {
        // "Otherwise, you lose that much life": as much as the other branch states.
        let other = self.effects.last_mut().and_then(open_branch).map(|branch| tidy(branch.clone(), &[]));
        if let Some(Effect::GainLife { amount, .. } | Effect::LoseLife { amount, .. }) = other {
            cx.facts.push(Fact::Replaces(amount));
        }
        let (effect, last) = (sentence(cx, tree)?, self.effects.last_mut()?);
        cx.facts.retain(|fact| !matches!(fact, Fact::Replaces(_)));
        cx.mentions.push(Mention::lost(Sort::OBJECT));
        if is_inner {
            *open_else(open_branch(last)?)? = effect;
            return Some(());
        }
        // "You may cast that card if the spell's mana value is 3 or less. Otherwise, put it into your hand."
        let casts_if = last.any(&|it| matches!(it, Effect::Cast { terms, .. } if !terms.only_if.is_empty()));
        if casts_if && open_else(last).is_none() {
            self.branch = None;
            return depend(last, false, effect);
        }
        // "If it's a land card, you may put it onto the battlefield. Otherwise, put it into your hand."
        if offered_card(last).is_some_and(|card| card_put(&effect) == Some(card)) {
            depend(last, false, effect.clone())?;
        }
        *open_else(last)? = effect;
        self.branch = None;
        Some(())
    }

    /// "If you don't put it onto the battlefield": also where that was never offered.
    fn failing_that(&mut self, cx: &mut Context, tree: &Sentence) -> Option<()> {
        self.branch = Some(cx.mentions.len());
        let (effect, last) = (sentence(cx, tree)?, self.effects.last_mut()?);
        let was_conditional = matches!(innermost(last), Effect::If { .. });
        depend(last, false, effect.clone())?;
        if was_conditional {
            *open_else(last)? = effect;
        }
        Some(())
    }

    fn plain(&mut self, cx: &mut Context, tree: &Sentence, wording: Wording) -> Option<()> {
        let start = cx.mark();
        let (effect, x) = with_x(cx, tree, statement)?;
        let nests = wording.has_pronoun && self.awaits_what_entered(cx, &start, &effect)
            || self.branch_with_flip(cx, &start).is_some()
            || self.belongs_in_branch(cx, &start, wording)?;
        let own_branch =
            cx.facts_since(&start).iter().find_map(|fact| if let Fact::Branch(at) = fact { Some(*at) } else { None });
        let effect = match x {
            Some(amount) if tree.x_comes_again && !nests && self.x.is_none() => {
                self.x = Some((self.effects.len(), amount));
                cx.scope.x = X::Bound;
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
    fn awaits_what_entered(&self, cx: &Context, start: &Mark, effect: &Effect) -> bool {
        let (Some(_), Some((last, _))) = (self.branch, &self.last) else { return false };
        let done_last = cx.facts[last.facts..start.facts].iter().rfind(|fact| matches!(fact, Fact::Did { .. }));
        // "If ..., put it onto the battlefield. It gains haste." may have come between.
        let enters = |it: &Effect| matches!(it, Effect::Move { to: Destination::Battlefield(_), .. });
        let went_on = !self.last.as_ref().is_some_and(|(_, wording)| wording.opens_if)
            && matches!(self.effects.last().map(innermost), Some(Effect::If { then, .. }) if then.any(&enters));
        (went_on || matches!(done_last, Some(Fact::Did { verb: "returned", .. })))
            && matches!(innermost(effect), Effect::Delayed { .. })
    }

    /// Whether a sentence goes on with the branch before it, as "It gains haste" does. `None` if that is unclear.
    fn belongs_in_branch(&self, cx: &Context, start: &Mark, wording: Wording) -> Option<bool> {
        let Some(branch) = self.branch else { return Some(false) };
        // "For each opponent who doesn't" goes with the offer that was made to them.
        let (last, _) = self.last.as_ref()?;
        if wording.has_who && cx.facts_since(last).iter().any(|fact| matches!(fact, Fact::Takers(_))) {
            return Some(true);
        }
        // "If it comes up heads, ... If it comes up tails, ..." are side by side.
        let asks_of_flip = |facts: &[Fact]| facts.iter().any(|fact| matches!(fact, Fact::AsksOfFlip));
        if wording.opens_if && asks_of_flip(cx.facts_since(start)) && asks_of_flip(&cx.facts[last.facts..start.facts]) {
            return Some(false);
        }
        let referred: Vec<&Mention> = cx
            .facts_since(start)
            .iter()
            .filter_map(|fact| match fact {
                Fact::Refers(index) if (branch..start.mentions).contains(index) => cx.mentions.get(*index),
                _ => None,
            })
            .collect();
        let is_new = |mention: &&Mention| cx.mentions[..branch].iter().all(|earlier| earlier.group != mention.group);
        if referred.iter().any(is_new) {
            return Some(true);
        }
        if referred.iter().all(|mention| mention.sort == Sort::PLAYER) || wording.opens_if {
            return Some(false);
        }
        match self.effects.last().map(innermost) {
            Some(Effect::IfDone { .. }) => Some(true),
            // "If it's a creature card, put it onto the battlefield. That creature gains haste."
            Some(Effect::If { then, otherwise, .. })
                if !wording.opens_then
                    && **otherwise == Effect::NOTHING
                    && referred.iter().all(|it| puts_onto_battlefield(then, &it.group)) =>
            {
                Some(true)
            }
            _ => require(wording.opens_then).map(|()| false),
        }
    }

    /// Makes all that has been said one process, if the sentence that began at the mark may repeat it.
    fn repeat_if_asked(&mut self, cx: &Context, start: &Mark) -> Option<()> {
        let asks = |fact: &Fact| if let Fact::Repeats(variable) = fact { Some(*variable) } else { None };
        if let Some(asked) = cx.facts_since(start).iter().find_map(asks) {
            require(self.x.is_none())?;
            (self.effects, self.branch) = (vec![rounds(asked, sequence(take(&mut self.effects)))], None);
        }
        Some(())
    }

    fn finish(mut self, cx: &Context) -> Option<Effect> {
        for (variables, from) in &self.stale {
            let is_shared = |variable| cx.known().any(|fact| matches!(fact, Fact::Shared(it) if *it == variable));
            let used = used_variables(cx.facts[*from..].iter());
            require(used.into_iter().all(|variable| !variables.contains(&variable.0) || is_shared(variable)))?;
        }
        if let Some((from, amount)) = self.x {
            let within = sequence(self.effects.split_off(from));
            self.effects.push(Effect::WithX(amount, Box::new(within)));
        }
        Some(sequence(self.effects))
    }
}

/// Whether the instruction before is to have been done. It must be one player who did it or didn't.
fn was_done(cx: &mut Context, outcome: &Outcome) -> Option<bool> {
    match &outcome.who {
        Doer::ThePlayer => {}
        Doer::Anyone => require(cx.known().any(|fact| matches!(fact, Fact::OfferedToOpponents)))?,
        Doer::They(_) if cx.known().any(|fact| matches!(fact, Fact::OfferedToOpponents)) => {}
        Doer::They(who) | Doer::Named(who) => require(cx.aside(|cx| phrase(cx, who))?.is_one())?,
    }
    Some(outcome.done)
}

fn sentence(cx: &mut Context, tree: &Sentence) -> Option<Effect> {
    let (effect, x) = with_x(cx, tree, statement)?;
    Some(match x {
        Some(amount) => Effect::WithX(amount, Box::new(effect)),
        None => effect,
    })
}

/// Lowers a sentence that may define X. The definition stands in for X, unless it must be worked out once for several
/// instructions; then it is returned.
pub fn with_x<N, T>(
    cx: &mut Context,
    sentence: &WithX<N>,
    lower: impl Fn(&mut Context, &N) -> Option<T>,
) -> Option<(T, Option<Amount>)> {
    if !sentence.defines_x {
        return Some((lower(cx, &sentence.tree)?, None));
    }
    let start = cx.mark();
    cx.scope.x = X::Bound;
    let value = lower(cx, &sentence.tree)?;
    let facts = cx.facts_since(&start);
    // The definition was a keyword's own: "has soulshift X, where X is ...".
    if !facts.iter().any(|fact| matches!(fact, Fact::XIs(_) | Fact::UsesX)) {
        cx.scope.x = start.scope.x;
        return Some((value, None));
    }
    let (defined, amount) = facts
        .iter()
        .enumerate()
        .find_map(|(at, fact)| if let Fact::XIs(amount) = fact { Some((at, amount.clone())) } else { None })?;
    let first_use = facts.iter().position(|fact| matches!(fact, Fact::UsesX))?;
    let spans = facts[first_use.min(defined)..defined].iter().any(|fact| matches!(fact, Fact::Did { .. }));
    let in_place = cx.scope.is_static
        || facts.iter().any(|fact| matches!(fact, Fact::XInPlace))
        || cx.uses_own_variable(&start) && !sentence.x_comes_again;
    if !in_place && (spans || sentence.x_comes_again) {
        cx.scope.x = start.scope.x;
        return Some((value, Some(amount)));
    }
    cx.rewind(&start);
    cx.scope.x = X::Is(Rc::new(amount));
    let value = lower(cx, &sentence.tree)?;
    cx.scope.x = X::Unbound;
    Some((value, None))
}

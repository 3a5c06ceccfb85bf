//! Instructions that cards tell as a whole, where the model has several parts.

use std::sync::Arc;

use super::amount::counter_noun;
use super::flow::{Voice, bare, is_nothing};
use super::group::Determiner;
use super::reference::{Printer, Referent, is_reference};
use super::words::{capitalized, followed, list, sentence, spaced, when};
use crate::{
    Ability, AbilityKind, Amount, Change, Comparison, Condition, Continuous, Duration, Effect, Filter, Group, Limit,
    Rule, Selection, Trigger, Zone,
};

/// The amount of a remembered roll.
pub(super) const RESULT: &str = "the result";

/// What was done to a library that need not have been searched.
pub(super) const SEARCHED: &str = "searched";

fn level(word: &str) -> Option<&str> {
    word.strip_prefix("level ")
}

/// The level that an activated ability takes a Class to (CR 716.2a).
pub(super) fn level_gained(effect: &Effect) -> Option<&str> {
    if let Effect::Designate(Group::This, word) = effect { level(word) } else { None }
}

/// An ability of a Class less the level that it needs, which its place in the text box says.
pub(super) fn at_its_level(ability: &Ability) -> Ability {
    let is_level = |condition: &Condition| {
        matches!(condition, Condition::Is(Group::This, filters)
            if matches!(&filters[..], [Filter::Designated(word)] if level(word).is_some()))
    };
    let mut ability = ability.clone();
    match &mut ability.kind {
        AbilityKind::Triggered(it) if it.only_while.as_ref().is_some_and(is_level) => {
            Arc::make_mut(it).only_while = None
        }
        AbilityKind::Static(it) if it.condition.as_ref().is_some_and(is_level) => Arc::make_mut(it).condition = None,
        AbilityKind::Activated(it) => {
            Arc::make_mut(it).limits.retain(|limit| !matches!(limit, Limit::If(condition) if is_level(condition)))
        }
        _ => {}
    }
    ability
}

/// The creatures, the change of size and its duration, of an instruction that does only that.
fn boost(effect: &Effect) -> Option<((&Group, &Duration), String)> {
    let Effect::Apply(effects, duration) = effect else { return None };
    let [Continuous::Modify(what, changes)] = &effects[..] else { return None };
    let [Change::Boost(Amount::Is(power), Amount::Is(toughness))] = &changes[..] else { return None };
    Some(((what, duration), format!("{power:+}/{toughness:+}")))
}

impl Printer<'_> {
    pub fn template(&mut self, effect: &Effect) -> Option<String> {
        match effect {
            Effect::Simultaneous(parts) if parts.len() > 1 => {
                let mut each = Vec::new();
                for part in parts {
                    let Effect::PutCounters { kind, amount, on } = part else { return None };
                    each.push((*kind, amount, on));
                }
                let verb = self.order("put");
                let each: Vec<String> =
                    each.into_iter().map(|(kind, amount, on)| self.counters(kind, amount, "on", on)).collect();
                Some(format!("{verb} {}", list(each, "and")))
            }
            Effect::PutCounters { kind, amount, on: Selection::All(among) } => {
                let total = self.divided(amount, among)?;
                let (verb, counters) =
                    (self.order("distribute"), self.whole_quantity(&total, &counter_noun(Some(*kind))));
                Some(format!("{verb} {counters} among {}", self.all(among)))
            }
            Effect::Repeat(amount, copy) => {
                let Effect::CopySpell { what, new_targets: true, target: None, except } = &**copy else { return None };
                let copy =
                    Effect::CopySpell { what: what.clone(), new_targets: false, target: None, except: except.clone() };
                except
                    .is_empty()
                    .then(|| followed(&self.repeat(amount, &copy), "you may choose new targets for the copies"))
            }
            // "Search your library and/or graveyard": the other option is to look only at the graveyard.
            Effect::OneOf { who: Group::You, options }
                if let [Effect::Sequence(steps), other] = &options[..]
                    && let [search, Effect::Remember(searched, _)] = &steps[..]
                    && matches!((bare(search), bare(other)), (Effect::Search { .. }, Effect::Choose { .. })) =>
            {
                self.know(Group::Remembered(*searched), Referent { how: SEARCHED, ..Referent::player() });
                Some(self.effect(search))
            }
            Effect::OneOf { who: Group::You, options } => {
                let (shared, sizes): (Vec<_>, Vec<String>) = options.iter().map(boost).collect::<Option<_>>()?;
                let (what, duration) = *shared.first().filter(|first| shared.iter().all(|it| it == *first))?;
                let verb = self.subject(what, Determiner::BARE, "get");
                Some(spaced([&verb, &list(sizes, "or"), &self.duration(duration)]))
            }
            Effect::VillainousChoice { who, options } => {
                let lead = self.act(who, "face a villainous choice");
                let mut option = |option: &Effect| {
                    self.voice = Voice::Fresh;
                    self.tightly(option)
                };
                let options: Vec<String> = options.iter().map(&mut option).collect();
                Some(format!("{lead} — {}", capitalized(&options.join(", or "))))
            }
            Effect::If { condition, then, otherwise } => match (condition, &**then) {
                // CR 303.4i goes without saying.
                (Condition::Exists(Group::Permanents(host)), Effect::Create { enters_with, .. })
                    if is_nothing(otherwise)
                        && matches!(&host[..], [Filter::Is(host)] if enters_with.attached_to.as_ref() == Some(host)) =>
                {
                    Some(self.effect(then))
                }
                _ => self.results_table(effect),
            },
            Effect::Apply(effects, duration) => match &effects[..] {
                [Continuous::Rule(rule)] => self.rule_for_a_time(rule, duration),
                _ => None,
            },
            _ => None,
        }
    }

    /// "the next spell you cast this turn has convoke", "you may cast it for as long as it remains exiled"
    fn rule_for_a_time(&mut self, rule: &Rule, duration: &Duration) -> Option<String> {
        let is_next = |spells: &Group| {
            matches!(duration, Duration::UntilThisTurn(event)
                if matches!(&**event, Trigger::Casts { spell, .. } if spell == spells))
        };
        let next = Determiner::counting("the next", false);
        match rule {
            Rule::SpellsCost(spells, modifier) if is_next(spells) => {
                Some(format!("{} this turn costs {}", self.spells(spells, next), self.cost_modifier(modifier, "cast")))
            }
            Rule::SpellsGet(spells, changes) if is_next(spells) => {
                let gain = |change: &Change| if let Change::Gain(it) = change { Some(it.clone()) } else { None };
                let gains: Vec<Ability> = changes.iter().map(gain).collect::<Option<_>>()?;
                let has = format!("has {}", self.granted(&gains, "spell"));
                let has = has.replace("has \"This spell can't be countered\"", "can't be countered");
                Some(format!("{} this turn {has}", self.spells(spells, next)))
            }
            Rule::MayPlay(permission) if is_reference(&permission.cards) => {
                let cards = self.about(&permission.cards);
                let is_while_exiled = match duration {
                    Duration::Forever => cards.zone == Some(Zone::Exile),
                    Duration::While(Condition::Exists(Group::Cards(Zone::Exile, _))) => true,
                    _ => false,
                };
                let time = format!("for as long as {} exiled", if cards.plural { "they remain" } else { "it remains" });
                is_while_exiled.then(|| self.scoped(&Group::Actor, |printer| printer.permission(permission, &time)))
            }
            Rule::DoesntUntap(what) if *duration == Duration::DuringNextTurnOf(Group::You) => {
                Some(self.subject(what, Determiner::BARE, "don't untap during your next untap step"))
            }
            _ => None,
        }
    }

    /// "1—9", "15+", "20": the results of a roll that a condition asks for.
    fn results(&self, condition: &Condition) -> Option<String> {
        let bound = |condition: &Condition| match condition {
            Condition::Compare(Amount::Remembered(roll), comparison, Amount::Is(bound))
                if self.about(&Group::Remembered(*roll)).amount == Some(RESULT) =>
            {
                Some((*comparison, *bound))
            }
            _ => None,
        };
        let parts = if let Condition::All(all) = condition { &all[..] } else { std::slice::from_ref(condition) };
        match parts.iter().map(bound).collect::<Option<Vec<_>>>()?[..] {
            [(Comparison::AtLeast, least), (Comparison::AtMost, most)] => Some(format!("{least}—{most}")),
            [(comparison @ (Comparison::AtLeast | Comparison::Equal), result)] => {
                Some(format!("{result}{}", when(comparison == Comparison::AtLeast, "+")))
            }
            _ => None,
        }
    }

    /// CR 706.3
    fn results_table(&mut self, mut effect: &Effect) -> Option<String> {
        let mut rows = Vec::new();
        while let Effect::If { condition, then, otherwise } = effect {
            rows.push((self.results(condition)?, then));
            effect = otherwise;
        }
        if !is_nothing(effect) || !rows.iter().any(|(results, _)| results.contains('—')) {
            return None;
        }
        let mut table = String::new();
        for (results, then) in rows {
            let mut row = Printer { voice: Voice::Fresh, tight: false, ..self.clone() };
            table += &format!("\n{results} | {}", sentence(&row.effect(then)));
            self.announced.extend(self.named_by(&row));
        }
        Some(table)
    }
}

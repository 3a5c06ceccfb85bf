//! Replacement and prevention effects.

use super::amount::counter_noun;
use super::effect::ENTERING;
use super::flow::{Voice, bare, is_nothing};
use super::group::Determiner;
use super::happening::{damage_noun, is_anything};
use super::reference::{Printer, Referent, is_reference};
use super::words::{followed, plural, spaced, when};
use crate::{Amount, DamageChange, Effect, Group, Replacement, Role};

/// Whether it only says how something enters, with nothing to choose or do.
fn is_manner(effect: &Effect) -> bool {
    match bare(effect) {
        Effect::EnterTapped | Effect::EnterWithCounters(..) | Effect::EnterAsCopy { .. } => true,
        Effect::Sequence(_) | Effect::If { .. } | Effect::WithX(..) | Effect::May { .. } => {
            bare(effect).parts().into_iter().all(is_manner)
        }
        _ => false,
    }
}

impl Printer<'_> {
    /// `time` is "this turn", or empty.
    pub fn replacement(&mut self, replacement: &Replacement, time: &str) -> String {
        self.voice = Voice::Fresh;
        let text = match replacement {
            Replacement::Enters(what, effect) => self.enters(what, effect, time),
            Replacement::Moves { what, from, to, instead } => {
                let (subject, verb) = self.movement(what, *from, *to);
                let subject = self.group(&subject, Determiner::A);
                self.know(Group::Recipient, Referent { same_as: None, ..self.about(what) }.numbered(false));
                let it = Group::Recipient.into();
                let moved = spaced([self.move_verb(&it, instead), &self.moved(&it, instead)]);
                format!("if {}, {moved} instead", spaced([subject.as_subject(), "would", &verb, time]))
            }
            Replacement::Damage { source, to, combat, change, then, once } => {
                let text = self.damage_replaced(source, to, damage_noun(*combat), change, *once, time);
                self.voice = Voice::Fresh;
                followed(&text, &self.tightly(then))
            }
            Replacement::Draw(who, effect) => {
                let event = self.would(who, "draw a card", time);
                match self.tightly(effect).as_str() {
                    "" => format!("{event}, skip that draw instead"),
                    effect if effect.contains(". ") => format!("{event}, instead {effect}"),
                    effect => format!("{event}, {effect} instead"),
                }
            }
            Replacement::GainLife(who, amount) => {
                let (event, who) = (self.would(who, "gain life", time), self.all(&Group::Event(Role::Player)));
                format!("{event}, {} {} instead", who.does("gain"), self.changed(amount, "much", "life"))
            }
            Replacement::Counters { on, kind, amount } => {
                let (counters, on) = (plural(&counter_noun(*kind)), self.group(on, Determiner::A));
                let event = spaced(["if one or more", &counters, "would be put on", &on.text, time]);
                format!("{event}, {} are put on it instead", self.changed(amount, "many", &counters))
            }
            Replacement::Tokens(who, amount) => {
                let whose = self.group(who, Determiner::A).possessive();
                let event = spaced(["if one or more tokens would be created under", &whose, "control", time]);
                format!("{event}, {} are created instead", self.changed(amount, "many", "of those tokens"))
            }
        };
        self.echo = Voice::Fresh;
        text
    }

    fn would(&mut self, who: &Group, verb: &str, time: &str) -> String {
        let text = spaced(["if", self.group(who, Determiner::A).as_subject(), "would", verb, time]);
        self.bind(Group::Event(Role::Player), who, false);
        text
    }

    /// "twice that much life", "that many counters plus 1"
    fn changed(&mut self, amount: &Amount, much: &str, noun: &str) -> String {
        let text = self.amount(amount);
        if text.contains("that amount") {
            text.replacen("that amount", &format!("that {much} {noun}"), 1)
        } else if matches!(amount, Amount::Is(_) | Amount::X) {
            format!("{text} {noun}")
        } else {
            format!("{noun} equal to {text}")
        }
    }

    fn enters(&mut self, what: &Group, effect: &Effect, time: &str) -> String {
        self.bind(ENTERING, what, false);
        if is_manner(effect) && time.is_empty() {
            if !is_reference(what) {
                let counters = effect.any(&|part| matches!(part, Effect::EnterWithCounters(..)));
                let subject = self.group(what, if counters { Determiner::EACH } else { Determiner::BARE });
                let referent = Referent { debut: Some(subject.text), ..self.about(&ENTERING) };
                self.know(ENTERING, referent.numbered(subject.plural));
            }
            return match bare(effect) {
                Effect::If { condition: crate::Condition::Not(condition), then, otherwise }
                    if is_nothing(otherwise) =>
                {
                    self.conditional(condition, otherwise, then)
                }
                _ => self.tightly(effect),
            };
        }
        let subject = self.group(what, Determiner::A);
        self.topic = Some(self.resolve(&ENTERING));
        format!("as {}, {}", spaced([&subject.does("enter"), time]), self.effect(effect))
    }

    fn damage_replaced(
        &mut self,
        source: &Group,
        to: &Group,
        damage: &str,
        change: &DamageChange,
        once: bool,
        time: &str,
    ) -> String {
        let shield = match change {
            DamageChange::PreventAll if !once => Some(format!("prevent all {damage}")),
            DamageChange::PreventNext(amount) => {
                Some(format!("prevent the next {}", spaced([&self.mass(amount, damage), &self.quantity_tail(amount)])))
            }
            DamageChange::Redirect(_) if !once => Some(format!("all {damage}")),
            DamageChange::PreventAll
            | DamageChange::Prevent(_)
            | DamageChange::Becomes(_)
            | DamageChange::Redirect(_) => None,
        };
        let mut party = |word: &str, group: &Group, determiner, role| {
            let text =
                if is_anything(group) { String::new() } else { spaced([word, &self.group(group, determiner).text]) };
            self.bind(Group::Event(role), group, false);
            text
        };
        let event = if let Some(shield) = &shield {
            let (to, by) =
                (party("to", to, Determiner::BARE, Role::Other), party("by", source, Determiner::BARE, Role::Object));
            spaced([shield, "that would be dealt", &to, &by, time, when(once, "the next time")])
        } else {
            let source = party("", source, Determiner::A, Role::Object);
            let source = if source.is_empty() { "a source" } else { &source };
            let to = party("to", to, Determiner::A, Role::Other);
            spaced([if once { "the next time" } else { "if" }, source, "would deal", damage, &to, time])
        };
        match change {
            DamageChange::PreventAll if once => format!("{event}, prevent that damage"),
            DamageChange::PreventAll | DamageChange::PreventNext(_) => event,
            DamageChange::Prevent(amount) => {
                let (number, definition) = self.lettered(amount);
                format!("{event}, prevent {number} of that damage{definition}")
            }
            DamageChange::Becomes(amount) => {
                let damage = self.changed(amount, "much", "damage").replace("twice that much", "double that");
                format!("{event}, it deals {} instead", damage.replace("three times that much", "triple that"))
            }
            DamageChange::Redirect(to) => {
                format!("{event}{} is dealt to {} instead", when(once, ", that damage"), self.all(to))
            }
        }
    }
}

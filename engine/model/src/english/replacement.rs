//! Replacement and prevention effects.

use super::amount::counter_noun;
use super::effect::ENTERING;
use super::event_phrase::{damage_noun, is_anything};
use super::flow::{Voice, bare, is_nothing};
use super::group::Determiner;
use super::reference::{Printer, Referent, is_reference};
use super::words::{followed, plural, spaced, when};
use crate::{
    Amount, DamageChange, Effect, Group, KeywordAction, KeywordActionChange, ReplaceableEvent, Replacement, Role,
};
use crate::{Comparison, Condition};

/// Whether it only says how something enters, with nothing to choose or do.
fn is_manner(effect: &Effect) -> bool {
    match bare(effect) {
        Effect::EnterTapped | Effect::EnterWithCounters(..) | Effect::EnterAsCopy { .. } => true,
        Effect::EnterUntapped | Effect::EnterUnder(_) | Effect::Prepare(..) => true,
        Effect::Sequence(_) | Effect::If { .. } | Effect::WithX(..) | Effect::May { .. } => {
            bare(effect).parts().into_iter().all(is_manner)
        }
        _ => false,
    }
}

/// What follows "would", the verb alone, and what the action's number counts.
fn keyword_action_words(keyword_action: KeywordAction) -> (&'static str, &'static str, &'static str) {
    match keyword_action {
        KeywordAction::Scry => ("scry a number of cards", "scry", "cards"),
        KeywordAction::Surveil => ("surveil a number of cards", "surveil", "cards"),
        KeywordAction::Search => ("search a library", "search", "cards"),
        KeywordAction::CopySpell => ("copy a spell one or more times", "copy", "times"),
        KeywordAction::Flip => ("flip a coin", "flip", "coins"),
        KeywordAction::Roll => ("roll one or more dice", "roll", "dice"),
        KeywordAction::RollPlanarDie => ("roll one or more planar dice", "roll", "planar dice"),
        KeywordAction::Proliferate => ("proliferate", "proliferate", "times"),
        KeywordAction::DrawCards => ("draw one or more cards", "draw", "cards"),
        KeywordAction::FaceVillainousChoice => ("face a villainous choice", "face", "such choices"),
        KeywordAction::Counter => ("counter a spell", "counter", "spells"),
        KeywordAction::Planeswalk => ("planeswalk", "planeswalk", "times"),
        KeywordAction::RollBlank => ("roll a blank on the planar die", "roll", "blanks"),
        KeywordAction::SetInMotion => ("set a scheme in motion", "set", "schemes in motion"),
        KeywordAction::Named(verb) => (verb.as_str(), verb.as_str(), "times"),
        _ => ("do that", "do", "times"),
    }
}

impl Printer<'_> {
    /// `time` is "this turn", or empty.
    pub fn replacement(&mut self, replacement: &Replacement, time: &str) -> String {
        self.voice = Voice::Fresh;
        let text = match replacement {
            Replacement::Enters(what, effect) => self.enters(what, effect, time),
            Replacement::Transforms(what, effect) => {
                let event = self.group(what, Determiner::A).does("transform into this face");
                format!("as {event}, {}", self.effect(effect))
            }
            Replacement::BecomesAttached(what, effect) => {
                let event = self.group(what, Determiner::A).does("become attached to a creature");
                format!("as {event}, {}", self.effect(effect))
            }
            Replacement::TurnsFaceUp(what, effect) => {
                self.bind(ENTERING, what, false);
                let event = self.group(what, Determiner::A).does("be turned face up");
                format!("as {event}, {}", self.effect(effect).replace("enters with", "gets"))
            }
            Replacement::Moves { what, from, to, instead, discarded, optional, then } => {
                let (subject, verb) = self.movement(what, *from, *to);
                let verb = if *discarded { "be discarded".into() } else { verb };
                let subject = self.group(&subject, Determiner::A);
                self.know(Group::Recipient, Referent { same_as: None, ..self.about(what) }.numbered(false));
                let it = Group::Recipient.into();
                let moved = spaced([self.move_verb(&it, instead), &self.moved(&it, instead)]);
                let event = spaced([subject.as_subject(), "would", &verb, time]);
                let text = format!("if {event}, {}{moved} instead", when(*optional, "you may "));
                self.bind(ENTERING, what, false);
                self.topic = Some(self.resolve(&ENTERING));
                followed(&text, &then.as_ref().map(|then| self.tightly(then)).unwrap_or_default())
            }
            Replacement::Damage { source, to, combat, change, then, once } => {
                let text = self.damage_replaced(source, to, damage_noun(*combat), change, *once, time);
                self.voice = Voice::Fresh;
                // A prevention that goes on to do more is told event by event.
                if let Some(rest) = text.strip_prefix("prevent all ").filter(|_| !is_nothing(then) && time.is_empty()) {
                    let event = rest.replacen(" that would", " would", 1);
                    self.echo = Voice::Fresh;
                    return format!("if {event}, prevent that damage and {}", self.tightly(then));
                }
                followed(&text, &self.tightly(then))
            }
            Replacement::Instead { event, optional, effect } => self.instead(event, *optional, effect, time),
            Replacement::TokensUnderYou(who) => {
                let whose = self.group(who, Determiner::A).possessive();
                spaced([
                    "each token that would be created under",
                    &whose,
                    "control",
                    time,
                    "is created under your control instead",
                ])
            }
            Replacement::Where(replacement, condition) => {
                let text = self.replacement(replacement, time);
                self.only_where(&text, condition)
            }
            Replacement::NextTime(replacement) => {
                let text = self.replacement(replacement, time);
                format!("the next time {}", text.strip_prefix("if ").or(text.strip_prefix("as ")).unwrap_or(&text))
            }
            Replacement::LoseLife(who, amount) => {
                let (event, who) = (self.would(who, "lose life", time), self.all(&Group::Event(Role::Player)));
                format!("{event}, {} {} instead", who.does("lose"), self.changed(amount, "much", "life"))
            }
            Replacement::Mill(who, amount) => {
                let (event, who) =
                    (self.would(who, "mill one or more cards", time), self.all(&Group::Event(Role::Player)));
                format!("{event}, {} {} instead", who.does("mill"), self.changed(amount, "many", "cards"))
            }
            Replacement::Does { who, keyword_action, change } => {
                self.changed_keyword_action(who, *keyword_action, change, time)
            }
            Replacement::GainLife(who, amount) => {
                let (event, who) = (self.would(who, "gain life", time), self.all(&Group::Event(Role::Player)));
                format!("{event}, {} {} instead", who.does("gain"), self.changed(amount, "much", "life"))
            }
            Replacement::Counters { on, kind, amount, by, by_effect } => {
                let by = by.as_ref().map(|by| self.group(by, Determiner::A).text);
                let (counters, on) = (plural(&counter_noun(*kind)), self.group(on, Determiner::A));
                let event = match (by, by_effect) {
                    (None, false) => spaced(["if one or more", &counters, "would be put on", &on.text, time]),
                    (by, _) => {
                        let by = by.unwrap_or_else(|| "an effect".into());
                        spaced(["if", &by, "would put one or more", &counters, "on", &on.text, time])
                    }
                };
                format!("{event}, {} are put on it instead", self.changed(amount, "many", &counters))
            }
            Replacement::Tokens { who, what, amount, also } => {
                let what = [&what[..], &[crate::Filter::Token]].concat();
                let tokens = self.noun("permanent", &what, Determiner::counting("one or more", true));
                if let (Amount::Is(0), Some(Effect::May { effect, .. })) = (amount, also) {
                    let event =
                        spaced(["if", self.group(who, Determiner::A).as_subject(), "would create", &tokens.text, time]);
                    self.voice = Voice::Infinitive(Group::You);
                    return format!("{event}, you may instead {}", self.tightly(effect));
                }
                let whose = self.group(who, Determiner::A).possessive();
                let event = spaced(["if", &tokens.text, "would be created under", &whose, "control", time]);
                if let (Amount::Is(0), Some(others)) = (amount, also) {
                    return format!("{event}, instead {}", self.tightly(others));
                }
                let text = format!("{event}, {} are created instead", self.changed(amount, "many", "of those tokens"));
                followed(&text, &also.as_ref().map(|also| self.tightly(also)).unwrap_or_default())
            }
        };
        self.echo = Voice::Fresh;
        text
    }

    /// The words of a replacement effect, with a condition on its event.
    fn only_where(&mut self, text: &str, condition: &Condition) -> String {
        let Some((event, outcome)) = text.split_once(", ") else {
            return format!("{text} if {}", self.condition(condition));
        };
        let is_first_creation = |condition: &Condition| {
            matches!(condition, Condition::Not(earlier)
                if matches!(&**earlier, Condition::HappenedThisTurn(it) if matches!(**it, crate::Trigger::Creates { .. })))
        };
        let first_time = |when: &str| format!("{} {when}", event.replacen("if", "the first time", 1));
        let event = match condition {
            Condition::Compare(
                Amount::Event,
                comparison @ (Comparison::AtLeast | Comparison::AtMost),
                Amount::Is(limit),
            ) if event.contains("would deal") => {
                let bound = if *comparison == Comparison::AtLeast { "more" } else { "less" };
                event.replacen("would deal", &format!("would deal {limit} or {bound}"), 1)
            }
            Condition::Compare(Amount::Event, Comparison::AtLeast, Amount::Is(least))
                if event.contains("one or more") =>
            {
                event.replacen("one", &super::words::number(*least), 1)
            }
            _ if is_first_creation(condition) => first_time("each turn"),
            Condition::All(both) if matches!(&both[..], [Condition::TurnOf(Group::You), first] if is_first_creation(first)) => {
                first_time("during each of your turns")
            }
            Condition::All(both)
                if let [Condition::TurnOf(whose), Condition::During(steps)] = &both[..]
                    && *steps == crate::Steps::only(crate::Step::Untap) =>
            {
                format!("{event} during {} untap step", self.possessive(whose))
            }
            _ => format!("{event} and {}", self.condition(condition)),
        };
        format!("{event}, {outcome}")
    }

    fn instead(&mut self, event: &ReplaceableEvent, optional: bool, effect: &Effect, time: &str) -> String {
        let counters;
        let (who, verb, skipped) = match event {
            ReplaceableEvent::Draw(who) => (who, "draw a card", "skip that draw"),
            ReplaceableEvent::FirstDraw { who, beyond_draw_step: false } => {
                (who, "draw a card each turn", "skip that draw")
            }
            ReplaceableEvent::FirstDraw { who, beyond_draw_step: true } => (
                who,
                "draw a card each turn except the first card you draw during each of your draw steps",
                "skip that draw",
            ),
            ReplaceableEvent::BeDestroyed(what) => (what, "be destroyed", "do nothing"),
            ReplaceableEvent::Enter(what) => (what, "enter", "do nothing"),
            ReplaceableEvent::Untap(what) => (what, "untap", "do nothing"),
            ReplaceableEvent::GetCounters(who, kind) => {
                counters = format!("get one or more {}", plural(&counter_noun(Some(*kind))));
                (who, counters.as_str(), "do nothing")
            }
            ReplaceableEvent::GainLife(who) => (who, "gain life", "no life is gained"),
            ReplaceableEvent::LoseAllLife(who) => (who, "be reduced to 0 or less life", "no life is lost"),
            ReplaceableEvent::PayLife(who) => (who, "pay life", "no life is paid"),
            ReplaceableEvent::LoseGame(who) => (who, "lose the game", "do nothing"),
            ReplaceableEvent::BeginExtraTurn(who) => (who, "begin an extra turn", "skip that turn"),
            ReplaceableEvent::Do(who, keyword_action) => (who, keyword_action_words(*keyword_action).0, "do nothing"),
        };
        if let ReplaceableEvent::Do(_, KeywordAction::Counter) = event {
            self.know(ENTERING, Referent::object("spell", None));
        }
        let mut lead = self.would(who, verb, time);
        if let ReplaceableEvent::FirstDraw { .. } = event {
            lead = lead.replacen("if", "the first time", 1);
        }
        match (event, effect) {
            (ReplaceableEvent::BeDestroyed(_), Effect::Regenerate(_)) => return format!("{lead}, regenerate it"),
            (ReplaceableEvent::GainLife(_), _) if is_nothing(effect) => {
                return format!("{lead}, {} no life instead", self.all(&Group::Event(Role::Player)).does("gain"));
            }
            _ => {}
        }
        if optional {
            self.voice = Voice::Infinitive(Group::You);
        }
        let effect = self.tightly(effect);
        let effect = spaced([when(optional, "you may"), if effect.is_empty() { skipped } else { &effect }]);
        if effect.contains(". ") { format!("{lead}, instead {effect}") } else { format!("{lead}, {effect} instead") }
    }

    fn changed_keyword_action(
        &mut self,
        who: &Group,
        keyword_action: KeywordAction,
        change: &KeywordActionChange,
        time: &str,
    ) -> String {
        let (event, verb, noun) = keyword_action_words(keyword_action);
        let (event, who) = (self.would(who, event, time), self.all(&Group::Event(Role::Player)));
        let how = match change {
            KeywordActionChange::Amount(amount) if keyword_action == KeywordAction::CopySpell => {
                let text = format!("{event}, instead {} it {}", who.does(verb), self.changed(amount, "many", noun));
                return followed(&text, "you may choose new targets for the additional copy");
            }
            KeywordActionChange::Amount(amount) => self.changed(amount, "many", noun),
            KeywordActionChange::Ignoring(Amount::Event) => format!("two {noun} and ignore one"),
            KeywordActionChange::Ignoring(more) => {
                let more = self.amount(more);
                let ignored = if keyword_action == KeywordAction::Roll { "the lowest roll" } else { &more };
                format!("that many {noun} plus {more} and ignore {ignored}")
            }
            KeywordActionChange::IgnoringChosen(Group::You) => {
                format!("that many {noun} plus one and you choose one of those rolls to ignore")
            }
            KeywordActionChange::IgnoringChosen(_) => format!("that many {noun} plus one and ignore one"),
            KeywordActionChange::OnlyTop(cards) => format!("the top {} {noun} of that library", self.amount(cards)),
        };
        format!("{event}, instead {} {how}", who.does(verb))
    }

    fn would(&mut self, who: &Group, verb: &str, time: &str) -> String {
        let text = spaced(["if", self.group(who, Determiner::A).as_subject(), "would", verb, time]);
        let role = if self.about(who).player { Role::Player } else { Role::Object };
        self.bind(Group::Event(role), who, false);
        if role == Role::Object {
            self.topic = Some(self.resolve(&ENTERING));
        }
        text
    }

    /// "twice that much life", "that many counters plus 1"
    fn changed(&mut self, amount: &Amount, much: &str, noun: &str) -> String {
        let text = self.amount(amount);
        let step = ["plus", "minus"].into_iter().find(|step| text == format!("that amount {step} 1"));
        if let Some(step) = step.filter(|_| noun.ends_with("counters")) {
            format!("that many {step} one {noun}")
        } else if text.contains("that amount") {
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
                let referent = Referent { first_mention: Some(subject.text), ..self.about(&ENTERING) };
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
            DamageChange::RedirectNext(amount, _) => Some(format!("the next {}", self.mass(amount, damage))),
            DamageChange::Replaced
            | DamageChange::Heals
            | DamageChange::Optional(_)
            | DamageChange::PreventAll
            | DamageChange::Prevent(_)
            | DamageChange::Becomes(_)
            | DamageChange::Redirect(_) => None,
        };
        let mut participant = |word: &str, group: &Group, determiner, role| {
            let text =
                if is_anything(group) { String::new() } else { spaced([word, &self.group(group, determiner).text]) };
            self.bind(Group::Event(role), group, false);
            text
        };
        let event = if let Some(shield) = &shield {
            let (to, by) = (
                participant("to", to, Determiner::BARE, Role::Other),
                participant("by", source, Determiner::BARE, Role::Object),
            );
            spaced([shield, "that would be dealt", &to, &by, time, when(once, "the next time")])
        } else {
            let source = participant("", source, Determiner::A, Role::Object);
            let source = if source.is_empty() { "a source" } else { &source };
            let to = participant("to", to, Determiner::A, Role::Other);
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
            DamageChange::Replaced => format!("{event}, instead it deals none"),
            DamageChange::Heals => {
                format!("{event}, instead that damage is dealt, but all other damage already dealt to it is healed")
            }
            DamageChange::Optional(change) => match &**change {
                DamageChange::Prevent(amount) => {
                    let (number, definition) = self.lettered(amount);
                    format!("{event}, you may prevent {number} of that damage{definition}")
                }
                DamageChange::Redirect(to) => {
                    format!("{event}, you may have that damage dealt to {} instead", self.all(to))
                }
                _ => format!("{event}, you may prevent that damage"),
            },
            DamageChange::Redirect(to) | DamageChange::RedirectNext(_, to) => {
                format!("{event}{} is dealt to {} instead", when(once, ", that damage"), self.all(to))
            }
        }
    }
}

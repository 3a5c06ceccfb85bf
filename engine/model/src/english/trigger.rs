//! Events: as triggers, and as the history of a turn.

use super::event_phrase::{EventPhrase, damage_noun, is_anything};
use super::group::{Determiner, Place};
use super::reference::{Printer, Referent, is_reference};
use super::words::{Phrase, denied, list, number, ordinal, past, plural_if, roman, spaced, when};
use crate::{CardType, Filter, Group, KeywordAction, Role, Step, Trigger, Zone};

/// How a happening is told.
#[derive(Clone, Copy)]
struct TriggerWording<'a> {
    past: bool,
    holds: bool,
    /// How many of its participants there are.
    count: Determiner<'a>,
    /// The participant that is told one at a time.
    per: Option<Role>,
    amount: &'a str,
}

const PRESENT: TriggerWording =
    TriggerWording { past: false, holds: true, count: Determiner::A, per: None, amount: "" };
const PAST: TriggerWording = TriggerWording { past: true, ..PRESENT };

/// The chapters of a Saga that it is for: "I, II".
pub(super) fn chapters(trigger: &Trigger) -> Option<String> {
    match trigger {
        Trigger::Chapter(number) => Some(roman(*number)),
        Trigger::Any(any) => Some(any.iter().map(chapters).collect::<Option<Vec<_>>>()?.join(", ")),
        _ => None,
    }
}

/// Whether it happens at most once to an object, so that it takes "when".
fn happens_once(trigger: &Trigger) -> bool {
    match trigger {
        Trigger::Moves { what, .. } | Trigger::Designated(what, _) => is_reference(what),
        Trigger::Casts { spell: what, .. } | Trigger::Uses { source: what, .. } => *what == Group::This,
        Trigger::Sacrifices { what, .. } | Trigger::Discards { card: what, .. } => *what == Group::This,
        Trigger::Any(any) => any.iter().all(happens_once),
        Trigger::State(_)
        | Trigger::LosesCounters { last: true, .. }
        | Trigger::Does { keyword_action: KeywordAction::Unlock(_), .. } => true,
        Trigger::Does { keyword_action, what: Some(Group::This), .. } => {
            matches!(
                keyword_action,
                KeywordAction::TurnFaceUp
                    | KeywordAction::Planeswalk
                    | KeywordAction::PlaneswalkAway
                    | KeywordAction::SetInMotion
            )
        }
        _ => false,
    }
}

fn is_step(trigger: &Trigger) -> bool {
    matches!(trigger, Trigger::Begins(..))
}

impl Printer<'_> {
    /// "whenever a creature dies", "at the beginning of your upkeep". With `next`, it is for one time only.
    pub fn trigger(&mut self, trigger: &Trigger, next: bool) -> String {
        match trigger {
            Trigger::Begins(step, who) => self.beginning(*step, who, next),
            Trigger::NthThisTurn(1, event) if let Trigger::Begins(step, who) = &**event => {
                self.beginning(*step, who, next)
            }
            Trigger::Any(any) if any.iter().any(is_step) => {
                if let [Trigger::Begins(Step::FirstMain, who), Trigger::Begins(Step::SecondMain, same)] = &any[..]
                    && who == same
                {
                    let whose = self.possessive(who);
                    let phases =
                        if next { format!("{whose} next main phase") } else { format!("each of {whose} main phases") };
                    return format!("at the beginning of {phases}");
                }
                list(any.iter().map(|trigger| self.trigger(trigger, next)).collect::<Vec<_>>(), "and")
            }
            _ => {
                let word = if next || happens_once(trigger) { "when" } else { "whenever" };
                let event = self.tell(trigger, PRESENT);
                match event.strip_prefix("you ") {
                    Some(verb_phrase) if next => format!("when you next {verb_phrase}"),
                    _ => format!("{word} {event}"),
                }
            }
        }
    }

    fn beginning(&mut self, step: Step, who: &Group, next: bool) -> String {
        let everyone = *who == Group::Players(Vec::new());
        let whose = match (everyone, next) {
            (true, true) => "the next".into(),
            (true, false) => "each player's".into(),
            (false, true) => format!("{} next", self.group(who, Determiner::A).possessive()),
            (false, false) => self.possessive(who),
        };
        match who {
            _ if next => {}
            Group::You => self.bind(Group::Event(Role::Player), who, false),
            _ => self.know(Group::Event(Role::Player), Referent::player()),
        }
        match step {
            Step::BeginCombat if everyone && !next => "at the beginning of each combat".into(),
            Step::BeginCombat => format!("at the beginning of combat on {whose} turn"),
            Step::EndCombat if everyone => "at end of combat".into(),
            Step::EndCombat => format!("at end of combat on {whose} turn"),
            _ => format!("at the beginning of {whose} {}", step.name()),
        }
    }

    /// "a creature died this turn", "you didn't attack this turn"
    pub fn happened(&mut self, event: &Trigger, holds: bool) -> String {
        let yours = Group::Permanents(vec![Filter::Type(CardType::Creature), Filter::ControlledBy(Group::You)]);
        if *event == (Trigger::Attacks { attacker: yours, whom: None }) {
            return format!("you {} this turn", if holds { "attacked" } else { "didn't attack" });
        }
        self.in_history(|printer| printer.tell(event, TriggerWording { holds, ..PAST }))
    }

    /// "you cast two or more spells this turn"
    pub fn happened_often(&mut self, event: &Trigger, count: Determiner) -> String {
        self.in_history(|printer| printer.tell(event, TriggerWording { count, ..PAST }))
    }

    /// "you gained 3 or more life this turn"
    pub fn happened_in_all(&mut self, event: &Trigger, amount: &str) -> String {
        match self.event_phrase(event).is_some_and(|event_phrase| event_phrase.verb.contains('#')) {
            true => self.in_history(|printer| printer.tell(event, TriggerWording { amount, ..PAST })),
            false => self.happened_often(event, Determiner::counting(amount, true)),
        }
    }

    /// The participants in a past event are not those of the ability's own event.
    fn in_history(&mut self, tell: impl FnOnce(&mut Self) -> String) -> String {
        let [object, other, player] = [Role::Object, Role::Other, Role::Player].map(Group::Event);
        let told = self.scoped(&object, |printer| printer.scoped(&other, |printer| printer.scoped(&player, tell)));
        self.topic = self.topic.take().filter(|topic| !matches!(topic, Group::Event(_)));
        format!("{told} this turn")
    }

    /// "each creature that died this turn", "spells you cast this turn"
    pub fn occurrences(&mut self, event: &Trigger, determiner: Determiner) -> String {
        // The Attractions are counted, and not the visits.
        if let Trigger::FirstThisTurn(Role::Object, visit) = event
            && matches!(**visit, Trigger::Does { keyword_action: KeywordAction::Named(name), .. } if name == crate::VISIT)
        {
            return self.occurrences(visit, determiner);
        }
        match self.event_phrase(event) {
            Some(EventPhrase { subject: (who, Role::Player), verb, object: Some((what, _)), .. }) => {
                let what = self.placed(Place::Unsaid, |printer| printer.group(&what, determiner));
                let did = self.group(&who, Determiner::BARE).did(&verb);
                format!("{what} {} this turn", if did == "you drew" { "you've drawn" } else { &did })
            }
            Some(EventPhrase { subject: (what, _), verb, object: None, rest, .. })
                if !is_reference(&what) && !verb.contains('#') =>
            {
                let what = self.group(&what, determiner);
                spaced([&what.text, "that", &past(&verb, what.plural), &rest, "this turn"])
            }
            _ => {
                let times = determiner.before(false, &plural_if(determiner.plural, "time"));
                format!("{times} {}", self.happened(event, true))
            }
        }
    }

    /// "the amount of life you gained this turn"
    pub fn total_this_turn(&mut self, event: &Trigger) -> String {
        match event {
            Trigger::GainsLife(who) => format!("the amount of life {} this turn", self.all(who).did("gain")),
            Trigger::LosesLife(who) => format!("the amount of life {} this turn", self.all(who).did("lose")),
            Trigger::Damages { source, to, combat } => {
                let to =
                    if is_anything(to) { String::new() } else { format!("to {}", self.group(to, Determiner::BARE)) };
                let by = if is_anything(source) {
                    String::new()
                } else {
                    format!("by {}", self.group(source, Determiner::BARE))
                };
                spaced(["the", damage_noun(*combat), "dealt", &to, &by, "this turn"])
            }
            Trigger::Where(inner, by)
                if let Trigger::GetsCounters { what, kind } = &**inner
                    && **by == crate::Condition::Is(Group::Event(Role::Player), vec![Filter::Is(Group::You)]) =>
            {
                let on = self.group(what, Determiner::BARE);
                format!("the number of {}s you've put on {on} this turn", super::amount::counter_noun(*kind))
            }
            Trigger::Any(any)
                if let [
                    Trigger::Does { keyword_action: KeywordAction::TakeExcessDamage { .. }, what: Some(what), .. },
                    _,
                ] = &any[..] =>
            {
                format!("the excess damage dealt to {} this turn", self.group(what, Determiner::BARE))
            }
            _ => format!("the number of {}", self.occurrences(event, Determiner::BARE)),
        }
    }

    fn tell(&mut self, trigger: &Trigger, wording: TriggerWording) -> String {
        match trigger {
            Trigger::Any(any) => self.tell_any(any, wording),
            Trigger::State(condition) => self.condition(condition),
            Trigger::Does { keyword_action: KeywordAction::ChangeDaytime, .. } => {
                "day becomes night or night becomes day".into()
            }
            Trigger::Does { keyword_action: KeywordAction::Chaos, .. } => "chaos ensues".into(),
            Trigger::Does { keyword_action: KeywordAction::PreventDamage, other: Some(to), .. } => {
                format!("damage that would be dealt to {} is prevented", self.group(to, Determiner::A))
            }
            Trigger::FirstThisTurn(_, event) => format!("{} for the first time each turn", self.tell(event, wording)),
            Trigger::Each(event) => {
                let told = self.tell(event, wording).replacen("one or more", "a", 1);
                let told = told.replacen("counters put", "counter put", 1).replacen("counters are", "counter is", 1);
                told.replacen("counters removed", "counter removed", 1)
            }
            Trigger::Where(event, condition) => {
                format!("{}, provided {}", self.tell(event, wording), self.condition(condition))
            }
            Trigger::Together { at_least, per, event } => {
                let word = format!("{} or more", number(*at_least));
                let count = Determiner::counting(&word, true);
                match self.as_one(event, *at_least, *per) {
                    Some(event_phrase) if *at_least > 1 => {
                        self.relate(&event_phrase, TriggerWording { count, ..wording })
                    }
                    Some(event_phrase) => self.relate(&event_phrase, wording),
                    None => self.tell(event, TriggerWording { count, per: *per, ..wording }),
                }
            }
            Trigger::NthThisTurn(nth, event) => match self.event_phrase(event) {
                Some(event_phrase) if event_phrase.is_keyword_action() && event_phrase.object.is_some() => {
                    let whose = if event_phrase.subject.0 == Group::You { "your" } else { "their" };
                    let word = format!("{whose} {}", ordinal(*nth));
                    let told = self
                        .relate(&event_phrase, TriggerWording { count: Determiner::counting(&word, false), ..wording });
                    spaced([&told, when(!wording.past, "each turn")])
                }
                _ => format!("{} for the {} time each turn", self.tell(event, wording), ordinal(*nth)),
            },
            _ => self.event_phrase(trigger).map(|event_phrase| self.relate(&event_phrase, wording)).unwrap_or_default(),
        }
    }

    /// "this creature enters or attacks", "you cast or activate ..."
    fn tell_any(&mut self, any: &[Trigger], wording: TriggerWording) -> String {
        if let Some(Trigger::Moves { what, .. }) = any.first() {
            let leaves = |to| Trigger::Moves { what: what.clone(), from: Some(Zone::Battlefield), to };
            if *any == [Zone::Hand, Zone::Library, Zone::Exile, Zone::Command].map(|zone| leaves(Some(zone))) {
                return format!("{} without dying", self.tell(&leaves(None), wording));
            }
        }
        let mut clauses: Vec<String> = Vec::new();
        let (topic, mut first_subject) = (self.topic.clone(), None);
        for trigger in any {
            self.topic = topic.clone();
            let subject = match trigger {
                Trigger::Together { at_least, per, event } => self.as_one(event, *at_least, *per),
                _ => self.event_phrase(trigger),
            };
            let subject = subject.map(|event_phrase| self.clone().group(&event_phrase.subject.0, Determiner::A).text);
            let clause = self.tell(trigger, wording);
            let repeated = subject.as_ref().filter(|_| subject == first_subject);
            let predicate = repeated.and_then(|subject| clause.strip_prefix(&format!("{subject} ")));
            clauses.push(predicate.unwrap_or(&clause).into());
            first_subject = first_subject.or(subject);
        }
        list(clauses, if wording.holds { "or" } else { "and" })
    }

    fn relate(&mut self, event_phrase: &EventPhrase, wording: TriggerWording) -> String {
        let EventPhrase { subject: (subject, role), verb, object, rest, how } = event_phrase;
        let none = Determiner { word: "no", ..Determiner::ANY };
        let subject_counts = !event_phrase.is_keyword_action() && !is_reference(subject) && wording.per != Some(*role);
        let subject_denied = !wording.holds && !is_reference(subject);
        let determiner = match (subject_denied, subject_counts) {
            (true, _) => none,
            (false, true) => wording.count,
            (false, false) => Determiner::A,
        };
        let phrase = self.participant(subject, *role, determiner, event_phrase.how);
        let topic = self.topic.clone();
        let verb = verb.replace("# ", &format!("{}{}", wording.amount, when(!wording.amount.is_empty(), " ")));
        let verb = if wording.holds || subject_denied { verb } else { denied(&verb) };
        let mut told = if wording.past { phrase.did(&verb) } else { phrase.does(&verb) };
        // "one or more +1/+1 counters are put on it"
        for passive in ["put on", "removed from"] {
            let counters = verb.strip_prefix("have ").and_then(|rest| rest.strip_suffix(&format!(" {passive} it")));
            if let Some(counters) = counters.filter(|_| !wording.past) {
                told = format!("{counters} {} {passive} {phrase}", if counters.ends_with('s') { "are" } else { "is" });
            }
        }
        let mut counted = subject_counts;
        if let Some((object, role)) = object {
            let counts =
                wording.per != Some(*role) && (!subject_counts || wording.per.is_none()) && !is_reference(object);
            counted |= counts;
            let place = if event_phrase.is_keyword_action() { Place::Unsaid } else { Place::In };
            let determiner = if counts { wording.count } else { Determiner::A };
            let outer = std::mem::replace(&mut self.casting, verb.ends_with("cast"));
            let object = self.placed(place, |printer| printer.participant(object, *role, determiner, how));
            self.casting = outer;
            told = spaced([&told, &object.text]);
        }
        if !event_phrase.is_keyword_action() {
            self.topic = topic;
        }
        // The player of an attack is the attacker's controller, and not the one who is attacked.
        if verb.contains("attack") && !event_phrase.is_keyword_action() {
            self.know(Group::Event(Role::Player), Referent::player());
        }
        let times = !counted && wording.count != Determiner::A && wording.count.word != "one or more";
        spaced([&told, rest, &if times { format!("{} times", wording.count.word) } else { String::new() }])
    }

    /// Names a participant, and keeps it to refer to.
    fn participant(&mut self, group: &Group, role: Role, determiner: Determiner, how: &'static str) -> Phrase {
        let phrase = self.group(group, determiner);
        let name = Group::Event(role);
        let mut referent = self.about(group);
        if self.place == Place::Unsaid && referent.noun == "source" {
            referent.noun = "card".into();
        }
        let same_as = Some(self.resolve(group)).filter(|group| is_reference(group) && *group != name);
        referent = Referent { plural: determiner.plural && same_as.is_none(), same_as, ..referent };
        if referent.player {
            let same_as = referent.same_as.clone().or(Some(name.clone())).filter(|_| role != Role::Player);
            self.know(Group::Event(Role::Player), Referent { same_as, ..referent.clone() });
        } else {
            referent.how = if role == Role::Object { how } else { "" };
            self.topic = Some(referent.same_as.clone().unwrap_or_else(|| name.clone()));
        }
        self.know(name, referent);
        phrase
    }
}

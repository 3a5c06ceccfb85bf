//! Events: as triggers, and as the history of a turn.

use super::group::{Determiner, Place};
use super::happening::{Happening, damage_noun, is_anything};
use super::reference::{Printer, Referent, is_reference};
use super::words::{Phrase, denied, list, number, ordinal, past, plural_if, roman, spaced, when};
use crate::{CardType, Deed, Group, Quality, Role, Step, Trigger};

/// How a happening is told.
#[derive(Clone, Copy)]
struct Telling<'a> {
    past: bool,
    holds: bool,
    /// How many of its parties there are.
    count: Determiner<'a>,
    /// The party that is told one at a time.
    per: Option<Role>,
    amount: &'a str,
}

const PRESENT: Telling = Telling { past: false, holds: true, count: Determiner::A, per: None, amount: "" };
const PAST: Telling = Telling { past: true, ..PRESENT };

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
        Trigger::State(_) | Trigger::LosesCounters { last: true, .. } | Trigger::Does { deed: Deed::Unlock(_), .. } => {
            true
        }
        Trigger::Does { deed, what: Some(Group::This), .. } => {
            matches!(deed, Deed::TurnFaceUp | Deed::Planeswalk | Deed::PlaneswalkAway | Deed::SetInMotion)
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
                    Some(deed) if next => format!("when you next {deed}"),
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
        if !next {
            self.bind(Group::Event(Role::Player), who, false);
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
        let yours = Group::Permanents(vec![Quality::Type(CardType::Creature), Quality::ControlledBy(Group::You)]);
        if *event == (Trigger::Attacks { attacker: yours, whom: None }) {
            return format!("you {} this turn", if holds { "attacked" } else { "didn't attack" });
        }
        self.in_history(|printer| printer.tell(event, Telling { holds, ..PAST }))
    }

    /// "you cast two or more spells this turn"
    pub fn happened_often(&mut self, event: &Trigger, count: Determiner) -> String {
        self.in_history(|printer| printer.tell(event, Telling { count, ..PAST }))
    }

    /// "you gained 3 or more life this turn"
    pub fn happened_in_all(&mut self, event: &Trigger, amount: &str) -> String {
        match self.happening(event).is_some_and(|happening| happening.verb.contains('#')) {
            true => self.in_history(|printer| printer.tell(event, Telling { amount, ..PAST })),
            false => self.happened_often(event, Determiner::counting(amount, true)),
        }
    }

    /// The parties to a past event are not those of the ability's own event.
    fn in_history(&mut self, tell: impl FnOnce(&mut Self) -> String) -> String {
        let [object, other, player] = [Role::Object, Role::Other, Role::Player].map(Group::Event);
        let told = self.scoped(&object, |printer| printer.scoped(&other, |printer| printer.scoped(&player, tell)));
        self.topic = self.topic.take().filter(|topic| !matches!(topic, Group::Event(_)));
        format!("{told} this turn")
    }

    /// "each creature that died this turn", "spells you cast this turn"
    pub fn occurrences(&mut self, event: &Trigger, determiner: Determiner) -> String {
        match self.happening(event) {
            Some(Happening { subject: (who, Role::Player), verb, object: Some((what, _)), .. }) => {
                let what = self.placed(Place::Unsaid, |printer| printer.group(&what, determiner));
                format!("{what} {} this turn", self.group(&who, Determiner::BARE).did(&verb))
            }
            Some(Happening { subject: (what, _), verb, object: None, rest, .. })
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
            _ => format!("the number of {}", self.occurrences(event, Determiner::BARE)),
        }
    }

    fn tell(&mut self, trigger: &Trigger, telling: Telling) -> String {
        match trigger {
            Trigger::Any(any) => self.tell_any(any, telling),
            Trigger::State(condition) => self.condition(condition),
            Trigger::Does { deed: Deed::ChangeDaytime, .. } => "day becomes night or night becomes day".into(),
            Trigger::Does { deed: Deed::Chaos, .. } => "chaos ensues".into(),
            Trigger::FirstThisTurn(_, event) => format!("{} for the first time each turn", self.tell(event, telling)),
            Trigger::Each(event) => {
                self.tell(event, telling).replacen("one or more", "a", 1).replacen("counters are", "counter is", 1)
            }
            Trigger::Where(event, condition) => {
                format!("{}, provided {}", self.tell(event, telling), self.condition(condition))
            }
            Trigger::Together { at_least, per, event } => {
                let word = format!("{} or more", number(*at_least));
                let count = Determiner::counting(&word, true);
                match self.as_one(event, *at_least, *per) {
                    Some(happening) if *at_least > 1 => self.relate(&happening, Telling { count, ..telling }),
                    Some(happening) => self.relate(&happening, telling),
                    None => self.tell(event, Telling { count, per: *per, ..telling }),
                }
            }
            Trigger::NthThisTurn(nth, event) => match self.happening(event) {
                Some(happening) if happening.is_deed() && happening.object.is_some() => {
                    let whose = if happening.subject.0 == Group::You { "your" } else { "their" };
                    let word = format!("{whose} {}", ordinal(*nth));
                    let told =
                        self.relate(&happening, Telling { count: Determiner::counting(&word, false), ..telling });
                    spaced([&told, when(!telling.past, "each turn")])
                }
                _ => format!("{} for the {} time each turn", self.tell(event, telling), ordinal(*nth)),
            },
            _ => self.happening(trigger).map(|happening| self.relate(&happening, telling)).unwrap_or_default(),
        }
    }

    /// "this creature enters or attacks", "you cast or activate ..."
    fn tell_any(&mut self, any: &[Trigger], telling: Telling) -> String {
        let mut clauses: Vec<String> = Vec::new();
        let (topic, mut first_subject) = (self.topic.clone(), None);
        for trigger in any {
            self.topic = topic.clone();
            let subject = match trigger {
                Trigger::Together { at_least, per, event } => self.as_one(event, *at_least, *per),
                _ => self.happening(trigger),
            };
            let subject = subject.map(|happening| self.clone().group(&happening.subject.0, Determiner::A).text);
            let clause = self.tell(trigger, telling);
            let repeated = subject.as_ref().filter(|_| subject == first_subject);
            let predicate = repeated.and_then(|subject| clause.strip_prefix(&format!("{subject} ")));
            clauses.push(predicate.unwrap_or(&clause).into());
            first_subject = first_subject.or(subject);
        }
        list(clauses, if telling.holds { "or" } else { "and" })
    }

    fn relate(&mut self, happening: &Happening, telling: Telling) -> String {
        let Happening { subject: (subject, role), verb, object, rest, how } = happening;
        let none = Determiner { word: "no", ..Determiner::ANY };
        let subject_counts = !happening.is_deed() && !is_reference(subject) && telling.per != Some(*role);
        let subject_denied = !telling.holds && !is_reference(subject);
        let determiner = match (subject_denied, subject_counts) {
            (true, _) => none,
            (false, true) => telling.count,
            (false, false) => Determiner::A,
        };
        let phrase = self.party(subject, *role, determiner, happening.how);
        let topic = self.topic.clone();
        let verb = verb.replace("# ", &format!("{}{}", telling.amount, when(!telling.amount.is_empty(), " ")));
        let verb = if telling.holds || subject_denied { verb } else { denied(&verb) };
        let mut told = if telling.past { phrase.did(&verb) } else { phrase.does(&verb) };
        let mut counted = subject_counts;
        if let Some((object, role)) = object {
            let counts =
                telling.per != Some(*role) && (!subject_counts || telling.per.is_none()) && !is_reference(object);
            counted |= counts;
            let place = if happening.is_deed() { Place::Unsaid } else { Place::In };
            let determiner = if counts { telling.count } else { Determiner::A };
            let object = self.placed(place, |printer| printer.party(object, *role, determiner, how));
            told = spaced([&told, &object.text]);
        }
        if !happening.is_deed() {
            self.topic = topic;
        }
        // The player of an attack is the attacker's controller, and not the one who is attacked.
        if verb.contains("attack") && !happening.is_deed() {
            self.know(Group::Event(Role::Player), Referent::player());
        }
        let times = !counted && telling.count != Determiner::A && telling.count.word != "one or more";
        spaced([&told, rest, &if times { format!("{} times", telling.count.word) } else { String::new() }])
    }

    /// Names a party, and keeps it to refer to.
    fn party(&mut self, group: &Group, role: Role, determiner: Determiner, how: &'static str) -> Phrase {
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

//! Conditions, as clauses that can follow "if".

use super::amount::{how_many, rate};
use super::group::{Determiner, Place, split_owner};
use super::reference::{Printer, is_reference};
use super::words::{agreeing, denied, it, list, past, spaced};
use crate::{Amount, Comparison, Condition, Filter, Group, Step, Steps, Value, Zone};

/// The controller that the qualities name, and the group without it.
fn split_controller(group: &Group) -> Option<(&Group, Group)> {
    let Group::Permanents(filters) = group else { return None };
    filters.iter().find_map(|filter| {
        let Filter::ControlledBy(who) = filter else { return None };
        Some((who, Group::Permanents(filters.iter().filter(|other| *other != filter).cloned().collect())))
    })
}

fn opposite(comparison: Comparison) -> Option<Comparison> {
    match comparison {
        Comparison::Less => Some(Comparison::AtLeast),
        Comparison::AtMost => Some(Comparison::Greater),
        Comparison::Equal => None,
        Comparison::AtLeast => Some(Comparison::Less),
        Comparison::Greater => Some(Comparison::AtMost),
    }
}

fn before(limit: Step) -> String {
    during(Step::ALL.into_iter().filter(|step| *step < limit).collect())
}

/// "during combat", "before blockers are declared"
fn during(steps: Steps) -> String {
    let span = |keep: &dyn Fn(Step) -> bool| Step::ALL.into_iter().filter(|step| keep(*step)).collect::<Steps>();
    let before = |limit: Step| span(&|step| step < limit);
    let combat = span(&Step::is_combat);
    let idioms = [
        (combat, "during combat"),
        (span(&Step::is_main), "during a main phase"),
        (before(Step::DeclareAttackers), "before attackers are declared"),
        (before(Step::DeclareBlockers), "before blockers are declared"),
        (before(Step::FirstStrikeDamage), "before the combat damage step"),
        (combat.intersection(before(Step::DeclareBlockers)), "during combat before blockers are declared"),
        (combat.difference(before(Step::DeclareBlockers)), "during combat after blockers are declared"),
        (span(&|step| step >= Step::DeclareBlockers), "after blockers are declared"),
    ];
    match idioms.into_iter().find(|(idiom, _)| *idiom == steps) {
        Some((_, words)) => words.into(),
        None => format!("during the {}", list(steps.iter().map(Step::name), "or")),
    }
}

impl Printer<'_> {
    pub fn condition(&mut self, condition: &Condition) -> String {
        self.stating(condition, true)
    }

    /// "during your turn", where it is only a time.
    pub fn timing(&mut self, condition: &Condition) -> Option<String> {
        match condition {
            Condition::TurnOf(who) => Some(format!("during {} turn", self.group(who, Determiner::A).possessive())),
            Condition::Not(inner) if **inner == Condition::TurnOf(Group::You) => {
                Some("during turns other than yours".into())
            }
            Condition::During(steps) => Some(during(*steps)),
            Condition::Before(step) => Some(before(*step)),
            Condition::All(all) => match &all[..] {
                [Condition::TurnOf(who), Condition::Before(step)] => {
                    Some(format!("during {} turn, {}", self.group(who, Determiner::A).possessive(), before(*step)))
                }
                [Condition::TurnOf(who), Condition::During(steps)]
                | [Condition::During(steps), Condition::TurnOf(who)] => {
                    let (whose, when) = (self.group(who, Determiner::A).possessive(), during(*steps));
                    Some(match when.strip_prefix("during the ").or(when.strip_prefix("during a ")) {
                        Some(step) => format!("during {whose} {step}"),
                        None => format!("during {whose} turn, {when}"),
                    })
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// "during your turn", "if you control a Swamp", or both.
    pub fn provided(&mut self, conjunction: &str, condition: &Condition) -> String {
        if let Some(timing) = self.timing(condition) {
            return timing;
        }
        if let Condition::All(all) = condition
            && let [first, rest @ ..] = &all[..]
            && !rest.is_empty()
            && let Some(timing) = self.timing(first)
        {
            return format!("{timing}, {conjunction} {}", self.condition(&Condition::All(rest.to_vec())));
        }
        format!("{conjunction} {}", self.condition(condition))
    }

    fn stating(&mut self, condition: &Condition, holds: bool) -> String {
        if let Some(idiom) = self.idiomatic_condition(condition, holds) {
            return idiom;
        }
        let not = if holds { "" } else { "not" };
        match condition {
            Condition::Not(inner) => self.stating(inner, !holds),
            Condition::All(all) => self.coordinated(all, holds, if holds { "and" } else { "or" }),
            Condition::Any(any) => self.coordinated(any, holds, if holds { "or" } else { "and" }),
            Condition::Exists(Group::Permanents(filters)) if matches!(filters[..], [Filter::Is(_)]) => {
                let [Filter::Is(what)] = &filters[..] else { return String::new() };
                self.group(what, Determiner::A).does(if holds {
                    "be on the battlefield"
                } else {
                    "aren't on the battlefield"
                })
            }
            Condition::Exists(Group::Cards(zone, filters)) if filters[..] == [Filter::Is(Group::This)] => {
                self.home = None;
                spaced([&self.this.clone(), "is", not, "in", &self.zone(*zone, Some(&Group::You), false)])
            }
            Condition::Exists(group) if holds => self.there_are(group, Determiner::A),
            Condition::Exists(group) => self.there_are(group, Determiner { word: "no", ..Determiner::ANY }),
            Condition::Is(group, filters) => self.being(group, filters, holds),
            Condition::Compare(left, comparison, right) => match (holds, opposite(*comparison)) {
                (true, _) => self.comparing(left, *comparison, right),
                (false, Some(comparison)) => self.comparing(left, comparison, right),
                (false, None) => format!("{} isn't {}", self.amount(left), self.amount(right)),
            },
            Condition::HappenedThisTurn(event) => self.happened(event, holds),
            Condition::TurnOf(who) => spaced(["it's", not, &self.group(who, Determiner::A).possessive(), "turn"]),
            Condition::During(steps) => spaced(["it's", not, during(*steps).trim_start_matches("during ")]),
            Condition::Before(step) => spaced(["it's", not, &before(*step)]),
            Condition::FromDraft(words) if holds => words.to_string(),
            Condition::FromDraft(words) => format!("it's not so that {words}"),
            Condition::ExtraTurn => spaced(["it's", not, "an extra turn"]),
            Condition::StickerIs(kind) => {
                spaced(["it's", not, &super::words::a(&super::sticker::sticker_noun(Some(*kind)))])
            }
            Condition::Day(day) => spaced(["it's", not, if *day { "day" } else { "night" }]),
            Condition::IdentityHas(color) => spaced([color.name(), "is", not, "in your commander's color identity"]),
            Condition::Prime(amount) => spaced([&self.amount(amount), "is", not, "a prime number"]),
            Condition::Chose(who, word) => {
                let verb = if not.is_empty() { "chose" } else { "didn't choose" };
                format!("{} {verb} {word}", self.group(who, super::group::Determiner::A).as_subject())
            }
            Condition::ChosenWord(word) => spaced([word, "was", not, "chosen"]),
            Condition::ChosenColor(color) => spaced([color.name(), "is", not, "the chosen color"]),
        }
    }

    /// "you control a Swamp or a Forest": what the clauses begin with is said once.
    fn coordinated(&mut self, conditions: &[Condition], holds: bool, conjunction: &str) -> String {
        let mut clauses: Vec<String> = conditions.iter().map(|condition| self.stating(condition, holds)).collect();
        if clauses.iter().all(|clause| clause.starts_with("you control ")) {
            clauses.iter_mut().skip(1).for_each(|clause| *clause = clause.replacen("you control ", "", 1));
        }
        list(clauses, conjunction)
    }

    fn there_are(&mut self, group: &Group, determiner: Determiner) -> String {
        if let Some((who, rest)) = split_controller(group) {
            let who = self.group(who, if determiner.word == "a" { Determiner::A } else { Determiner::BARE });
            return spaced([&who.does("control"), &self.group(&rest, determiner).text]);
        }
        if let Group::Cards(Zone::Hand, filters) = group
            && let (Some(who), rest) = split_owner(filters)
        {
            let who = self.group(who, Determiner::A);
            return format!("{} {} in hand", who.does("have"), self.noun("card", &rest, determiner));
        }
        let whole = if let Group::Among(whole, _) = group { whole } else { group };
        let how = self.about(whole).how;
        if !how.is_empty() {
            self.topic = None;
        }
        let members = self.some(group, determiner);
        if let Some(members_only) = members.text.strip_suffix(&format!(" {how} this way")) {
            return format!("{members_only} {} {how} this way", agreeing("be", members.plural));
        }
        match (group, members.text.split_once(" who ")) {
            (Group::Players(_), Some((player, predicate))) => format!("{player} {predicate}"),
            (Group::Players(_), None) if members.text.contains(" with ") => {
                members.text.replacen(" with ", &format!(" {} ", agreeing("have", members.plural)), 1)
            }
            (Group::Permanents(_), _) => members.does("be on the battlefield"),
            _ => format!("there {} {members}", agreeing("be", members.plural)),
        }
    }

    fn being(&mut self, group: &Group, filters: &[Filter], holds: bool) -> String {
        let referent = self.about(group);
        if let [Filter::ControlledBy(who)] = filters {
            let who = self.group(who, Determiner::A);
            let verb = if holds { "control".into() } else { denied("control") };
            return spaced([&who.does(&verb), &self.group(group, Determiner::A).text]);
        }
        let subject = self.group(group, Determiner::A);
        let topic = self.topic.clone();
        let base =
            if matches!(referent.noun.as_str(), "card" | "spell" | "player") { &referent.noun } else { "permanent" };
        let predicate = self.scoped(&Group::Candidate, |printer| {
            printer.bind(Group::Candidate, group, false);
            printer.predicate(filters, base, subject.plural)
        });
        self.topic = topic;
        let predicate = if holds { predicate } else { denied(&predicate) };
        // What has left its zone is spoken of as it was.
        let gone = matches!(referent.how, "died" | "destroyed" | "sacrificed" | "countered");
        if gone {
            format!("{} {}", subject.as_subject(), past(&predicate, subject.plural))
        } else {
            subject.does(&predicate)
        }
    }

    fn comparing(&mut self, left: &Amount, comparison: Comparison, right: &Amount) -> String {
        match (left, right) {
            (Amount::Count(group), Amount::Is(n)) => {
                let (word, many) = how_many(comparison, *n);
                self.there_are(group, Determiner::counting(&word, many))
            }
            (Amount::Total(Value::ManaSpent(kind), spell), Amount::Is(n)) => {
                let mana = match (kind, how_many(comparison, *n).0) {
                    (Some(kind), word) if word == "no" => format!("no {kind}"),
                    (Some(kind), _) if comparison == Comparison::AtLeast && (1..3).contains(n) => {
                        kind.to_string().repeat(n.unsigned_abs() as usize)
                    }
                    (_, word) => {
                        let color = kind.map_or("", |kind| kind.color().map_or("colorless", |color| color.name()));
                        spaced([if word == "a" { "" } else { &word }, color, "mana"])
                    }
                };
                format!("{mana} was spent to cast {}", self.all(spell))
            }
            (Amount::TimesSince(crate::Period::Resolution, event), Amount::Is(1))
                if matches!(comparison, Comparison::AtLeast | Comparison::Less) =>
            {
                self.happened(event, comparison == Comparison::AtLeast).replace("this turn", "this way")
            }
            (Amount::History(history), Amount::Is(n)) => self.history_compared(history, comparison, *n),
            (Amount::TimesThisTurn(event), Amount::Is(n)) => {
                let (word, many) = how_many(comparison, *n);
                self.happened_often(event, Determiner::counting(&word, many))
            }
            (Amount::TotalThisTurn(event), Amount::Is(n)) if comparison == Comparison::AtLeast => {
                self.happened_in_all(event, &format!("{n} or more"))
            }
            (Amount::Total(Value::Counters(_), holder), Amount::Is(n)) if !self.about(holder).player => {
                let (word, many) = how_many(comparison, *n);
                format!("there {} {}", agreeing("be", many), self.units(left, Determiner::counting(&word, many)))
            }
            (Amount::Total(value_kind @ (Value::Life | Value::Counters(_)), group), _)
                if is_reference(group) && (*value_kind == Value::Life || matches!(right, Amount::Is(_))) =>
            {
                let holder = self.group(group, Determiner::BARE);
                let on = if self.about(group).player { String::new() } else { format!("on {}", it(holder.plural)) };
                spaced([&holder.does("have"), &self.measured(*value_kind, comparison, right), &on])
            }
            (_, Amount::Is(n)) if rate(left).is_some_and(|(rate, _)| rate == 1) => {
                let (word, many) = how_many(comparison, *n);
                format!("there {} {}", agreeing("be", many), self.units(left, Determiner::counting(&word, many)))
            }
            _ => self
                .outnumbering(left, comparison, right)
                .unwrap_or_else(|| format!("{} is {}", self.amount(left), self.compared(comparison, right))),
        }
    }

    /// "an opponent controls more lands than you"
    fn outnumbering(&mut self, left: &Amount, comparison: Comparison, right: &Amount) -> Option<String> {
        let (Amount::Count(left), Amount::Count(right)) = (left, right) else { return None };
        let word =
            [(Comparison::Greater, "more"), (Comparison::Less, "fewer")].into_iter().find(|it| it.0 == comparison)?.1;
        let split = |group: &Group| match group {
            Group::Cards(Zone::Hand, filters) => {
                let (who, rest) = split_owner(filters);
                Some((who?.clone(), Group::Cards(Zone::Hand, rest)))
            }
            _ => split_controller(group).map(|(who, rest)| (who.clone(), rest)),
        };
        let ((who, what), (rival, same)) = (split(left)?, split(right)?);
        (what == same).then(|| {
            let (verb, place) = if matches!(what, Group::Cards(..)) { ("have", "in hand") } else { ("control", "") };
            let who = self.group(&who, Determiner::BARE).does(verb);
            let what = self.placed(Place::Unsaid, |printer| printer.group(&what, Determiner::counting(word, true)));
            spaced([&who, &what.text, place, "than", &self.group(&rival, Determiner::BARE).text])
        })
    }
}

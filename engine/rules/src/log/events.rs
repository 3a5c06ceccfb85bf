//! Events in plain words. Simultaneous events that are alike make one sentence.

use std::collections::BTreeSet;

use rummage_model::{Cost, Effect, KeywordAction, Zone, english};

use super::line::LIFE_TOTAL;
use super::{Happening, LogKind, Sentence};
use crate::referee::Referee;
use crate::state::{Context, Event, EventKind, Kind};
use crate::{Entity, ObjectId, Outcome, PlayerId};

/// What events must have in common to share a sentence.
#[derive(Clone, Copy, PartialEq)]
enum Topic {
    /// A player does this to the objects.
    KeywordAction(PlayerId, &'static str),
    /// This happens to the objects: the words for one, and for several.
    Fate(&'static str, &'static str),
    /// Likewise, to permanents of this player's that leave the battlefield.
    Leaving(PlayerId, &'static str, &'static str),
    /// The objects enter, and not from the stack.
    Entering,
    Attack(PlayerId, Entity),
    Block(Entity),
    /// The objects deal damage to one recipient.
    DamageTo(Entity),
    /// One source deals the same damage to each of the objects.
    DamageFrom(ObjectId, i32),
    Counters(EventKind, i32),
    /// A gain or a loss, and whether the player was dealt damage.
    Life(PlayerId, EventKind, bool),
    Alone(Event),
}

impl Referee<'_> {
    pub fn log_events(&mut self, events: &[Event]) {
        if !self.is_logging() {
            return;
        }
        let mut topics: Vec<(Topic, Vec<Entity>, i32)> = Vec::new();
        let harm = |event: &Event| match event.kind {
            EventKind::Did(KeywordAction::Destroy) => event.object.map(Entity::from),
            EventKind::Damaged { .. } => event.other.filter(|to| to.player().is_some()),
            _ => None,
        };
        let harmed: BTreeSet<Entity> = events.iter().filter_map(harm).collect();
        for (place, event) in events.iter().enumerate() {
            let Some((topic, subject)) = self.topic(event, events.get(place + 1), &harmed) else { continue };
            match topics.iter_mut().find(|(other, ..)| *other == topic && !matches!(topic, Topic::Alone(_))) {
                Some((_, subjects, total)) => {
                    subjects.push(subject);
                    *total = total.saturating_add(event.amount);
                }
                None => topics.push((topic, vec![subject], event.amount)),
            }
        }
        for (topic, subjects, total) in topics {
            self.log_topic(topic, &subjects, total);
        }
        // A mulligan's shuffle goes without saying.
        let has_begun = self.turn.number > 0;
        for event in events.iter().filter(|event| has_begun && event.kind == EventKind::Did(KeywordAction::Shuffle)) {
            self.say(LogKind::Plain, |line| line.shuffling(event.player).player(event.player).text(" shuffles"));
        }
    }

    /// `next` is the following event, which for a move says why it happened. `harmed` has the permanents that are
    /// destroyed, and the players who are dealt damage.
    fn topic(&self, event: &Event, next: Option<&Event>, harmed: &BTreeSet<Entity>) -> Option<(Topic, Entity)> {
        use EventKind as E;
        let subject = event.object.map(Entity::from).or(event.other).unwrap_or(event.player.into());
        let keyword_action = |verb| Topic::KeywordAction(event.player, verb);
        let topic = match event.kind {
            E::Moved { from: Some((from, old)), to: Some((to, new)) } => {
                let has_cause =
                    next.is_some_and(|it| it.object.is_some_and(|id| id == old || id == new) && is_cause(it.kind));
                // CR 708.9: what was face down is revealed as it leaves.
                let shown =
                    if from.is_hidden() || to == Zone::Battlefield || self.object(old).face_down { new } else { old };
                let (one, several) = self.words_for_move(old, from, to).filter(|_| !has_cause)?;
                let leaving = |one, several| Topic::Leaving(self.object(old).controller(), one, several);
                let topic = match (from, to) {
                    (Zone::Battlefield, Zone::Graveyard) if harmed.contains(&Entity::Object(old)) => {
                        leaving(" is destroyed", " are destroyed")
                    }
                    (Zone::Battlefield, _) => leaving(one, several),
                    (_, Zone::Battlefield) if from != Zone::Stack => Topic::Entering,
                    _ => Topic::Fate(one, several),
                };
                return Some((topic, shown.into()));
            }
            E::PlayedLand => keyword_action(" plays "),
            E::Discarded => keyword_action(" discards "),
            E::Milled => keyword_action(" mills "),
            E::Sacrificed => keyword_action(" sacrifices "),
            E::Created => keyword_action(" creates "),
            E::Attacked { .. } => Topic::Attack(event.player, event.other?),
            E::Blocked => Topic::Block(event.object.and(event.other)?),
            E::Damaged { combat: true } => Topic::DamageTo(event.other?),
            E::Damaged { combat: false } => {
                return Some((Topic::DamageFrom(event.object?, event.amount), event.other?));
            }
            E::GotCounters { kind, .. } => Topic::Counters(E::GotCounters { kind, total: 0 }, event.amount),
            E::LostCounters { kind, .. } => Topic::Counters(E::LostCounters { kind, left: 0 }, event.amount),
            E::GainedLife | E::LostLife => {
                Topic::Life(event.player, event.kind, harmed.contains(&Entity::Player(event.player)))
            }
            E::Did(KeywordAction::TurnFaceUp) => Topic::Fate(" is turned face up", " are turned face up"),
            E::Did(KeywordAction::PhaseIn) => Topic::Fate(" phases in", " phase in"),
            E::Did(KeywordAction::PhaseOut) => Topic::Fate(" phases out", " phase out"),
            E::Did(KeywordAction::BecomeMonarch) => {
                return Some((Topic::Fate(" becomes the monarch", " become the monarch"), event.player.into()));
            }
            E::Did(KeywordAction::TakeInitiative) => Topic::Fate(" takes the initiative", " take the initiative"),
            E::Did(KeywordAction::Exert) => keyword_action(" exerts "),
            E::Did(KeywordAction::CompleteDungeon) => keyword_action(" completes "),
            E::Did(KeywordAction::Unattach) if next.is_some_and(|it| it.kind == E::Did(KeywordAction::Attach)) => {
                return None;
            }
            E::Did(KeywordAction::Unattach)
                if next.is_some_and(
                    |it| matches!(it.kind, E::Moved { from: Some((_, id)), .. } if Some(id) == event.object),
                ) =>
            {
                return None;
            }
            E::Transformed => Topic::Fate(" transforms", " transform"),
            E::Cast { .. }
            | E::Activated { .. }
            | E::Did(KeywordAction::Attach | KeywordAction::Unattach | KeywordAction::Unlock(_))
            | E::Did(KeywordAction::GainControl)
            | E::Designated(_) => Topic::Alone(*event),
            E::Began(_) | E::Moved { .. } | E::Unblocked | E::Targeted(_) | E::Drew | E::Tapped | E::Untapped => {
                return None;
            }
            E::Fought | E::TappedForMana(_) | E::AddedMana(_) | E::Did(_) | E::BeganExtraTurn => return None,
        };
        Some((topic, subject))
    }

    fn words_for_move(&self, old: ObjectId, from: Zone, to: Zone) -> Option<(&'static str, &'static str)> {
        Some(match (from, to) {
            (_, Zone::Stack | Zone::Outside) | (Zone::Stack, Zone::Graveyard) => return None,
            (Zone::Stack, _) if self.object(old).kind == Kind::Copy && to != Zone::Battlefield => return None,
            (Zone::Battlefield, Zone::Graveyard) if self.object(old).is_creature() => (" dies", " die"),
            (_, Zone::Graveyard) => (" goes to the graveyard", " go to the graveyard"),
            (_, Zone::Battlefield) => (" enters", " enter"),
            (_, Zone::Exile) => (" is exiled", " are exiled"),
            (_, Zone::Hand) => (" goes to its owner's hand", " go to their owners' hands"),
            (_, Zone::Library) => (" goes into its owner's library", " go into their owners' libraries"),
            (_, Zone::Command) => (" goes to the command zone", " go to the command zone"),
        })
    }

    fn log_topic(&mut self, topic: Topic, subjects: &[Entity], total: i32) {
        let number = |one, several| if subjects.len() == 1 { one } else { several };
        let first = subjects.first().map(|subject| self.controller_of(*subject)).unwrap_or_default();
        match topic {
            Topic::KeywordAction(player, verb) => {
                let kind = if verb == " plays " { LogKind::Play } else { LogKind::Plain };
                self.say(kind, |line| {
                    let line = line.player(player).text(verb).entities(subjects).freely_by(player);
                    match (verb, subjects) {
                        (" plays ", [Entity::Object(land)]) => line.playing(Happening::Land, *land).by(player),
                        (" creates ", _) => line.telling(Happening::Tokens).by(player),
                        (" sacrifices ", _) => line.telling(Happening::Removal).touching(&[player.into()]),
                        _ => line.touching(&[player.into()]),
                    }
                });
            }
            Topic::Fate(one, several) => {
                self.say(LogKind::Plain, |line| line.entities(subjects).text(number(one, several)))
            }
            Topic::Leaving(player, one, several) => self.say(LogKind::Plain, |line| {
                let line = line.telling(Happening::Removal).touching(&[player.into()]);
                line.player(player).text("'s ").entities(subjects).text(number(one, several))
            }),
            Topic::Entering => self.say(LogKind::Plain, |line| {
                line.telling(Happening::Entering).entities(subjects).text(number(" enters", " enter"))
            }),
            Topic::Attack(player, whom) => self.say(LogKind::Combat, |line| {
                let line = line.telling(Happening::Attack).by(player).touching(&[whom]);
                line.player(player).text(" attacks ").possessions(&[whom]).text(" with ").entities(subjects)
            }),
            Topic::Block(attacker) => self.say(LogKind::Combat, |line| {
                let line = line.telling(Happening::Block).by(first).touching(&[attacker]);
                line.entities(subjects).text(number(" blocks ", " block ")).possessions(&[attacker])
            }),
            Topic::DamageTo(to) => self.say(LogKind::Harm, |line| {
                let line = line.by(first).touching(&[to]).entities(subjects);
                line.text(format!(" {} {total} damage to ", number("deals", "deal"))).possessions(&[to])
            }),
            Topic::DamageFrom(source, amount) => self.say(LogKind::Harm, |line| {
                line.touching(subjects).card(source).text(format!(" deals {amount} damage to ")).possessions(subjects)
            }),
            Topic::Counters(EventKind::GotCounters { kind, .. }, count) => self.say(LogKind::Plain, |line| {
                let line = line.freely_by(first).touching(subjects);
                line.entities(subjects).text(number(" gets ", " each get ")).text(counters(count, kind))
            }),
            Topic::Counters(EventKind::LostCounters { kind, .. }, count) => self.say(LogKind::Plain, |line| {
                line.entities(subjects).text(number(" loses ", " each lose ")).text(counters(count, kind))
            }),
            Topic::Counters(..) => {}
            Topic::Life(player, change, is_damaged) => {
                let (kind, verb) =
                    if change == EventKind::GainedLife { (LogKind::Plain, "gains") } else { (LogKind::Harm, "loses") };
                let life = self.life(player);
                // Damage has a line of its own.
                let touched = (kind == LogKind::Harm && !is_damaged).then_some(Entity::Player(player));
                self.say(kind, |line| {
                    let line = touched.into_iter().fold(line, |line, it| line.freely_by(player).touching(&[it]));
                    line.player(player).text(format!(" {verb} {total}{LIFE_TOTAL}{life}"))
                });
            }
            Topic::Alone(event) => self.log_alone(event),
        }
    }

    fn log_alone(&mut self, event: Event) {
        let (player, object) = (event.player, event.object.unwrap_or_default());
        match event.kind {
            EventKind::Cast { .. } => {
                let record = self.object(object).cast.clone().unwrap_or_default();
                let x = (record.x > 0).then(|| format!("X = {}", record.x));
                let mut details: Vec<String> = record.paid.iter().map(|name| name.to_string()).chain(x).collect();
                details.dedup();
                let details = if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
                self.say(LogKind::Play, |line| {
                    let line = line.playing(Happening::Cast, object);
                    line.player(player).text(" casts ").card(object).text(details).targeting(object)
                });
            }
            EventKind::Activated { keyword } => {
                let ability = event.other.and_then(Entity::object).unwrap_or_default();
                let keyword = keyword.map(|keyword| format!(" ({keyword})")).unwrap_or_default();
                self.say(LogKind::Play, |line| {
                    let line = line.playing(Happening::Activation, ability).by(player);
                    line.player(player).text(" activates ").card(ability).text(keyword).targeting(ability)
                });
            }
            EventKind::Did(KeywordAction::GainControl) => self.say(LogKind::Plain, |line| {
                let line = line.telling(Happening::Removal).by(player).touching(event.other.as_slice());
                let line = line.player(player).text(" gains control of ").card(object);
                line.text(" from ").entities(event.other.as_slice())
            }),
            EventKind::Did(KeywordAction::Attach) => self.say(LogKind::Plain, |line| {
                line.card(object).text(" is attached to ").entities(event.other.as_slice())
            }),
            EventKind::Did(KeywordAction::Unattach) => {
                self.say(LogKind::Plain, |line| line.card(object).text(" becomes unattached"))
            }
            EventKind::Did(KeywordAction::Unlock(door)) => {
                self.say(LogKind::Plain, |line| line.player(player).text(format!(" unlocks {door}")))
            }
            EventKind::Designated(name) => {
                self.say(LogKind::Plain, |line| line.card(object).text(format!(" becomes {name}")))
            }
            _ => {}
        }
    }

    pub fn log_outcome(&mut self, outcome: &Outcome) {
        self.quiet = false;
        self.say(LogKind::Harm, |line: Sentence| match outcome {
            Outcome::Win(winners) => {
                let winners: Vec<Entity> = winners.iter().copied().map(Entity::from).collect();
                line.entities(&winners).text(if winners.len() == 1 { " wins the game" } else { " win the game" })
            }
            Outcome::Draw => line.text("The game is a draw"),
            Outcome::EndlessLoop => line.text("The game is a draw: it is in an endless loop"),
            Outcome::TurnLimit => line.text("The game has reached its turn limit"),
        });
    }

    pub fn log_choice(&mut self, player: PlayerId, chosen: &[Entity]) {
        self.say(LogKind::Plain, |line| line.player(player).text(" chooses ").entities(chosen));
    }

    /// What the actor has decided to do, if anything, for those who decide after them (CR 101.4b).
    pub fn log_option(&mut self, option: Option<&Effect>, cx: &Context) {
        if self.is_logging() {
            let words = match option {
                Some(effect) => {
                    format!(" chooses \"{}\"", english::instruction(effect, &self.object(cx.source).now.face))
                }
                None => " declines".to_owned(),
            };
            self.say(LogKind::Plain, |line| line.player(cx.chooser()).text(words).text(" for ").card(cx.source));
        }
    }

    pub fn log_payment(&mut self, player: PlayerId, cost: &[Cost], source: ObjectId) {
        if self.is_logging() {
            let cost = english::cost(cost, &self.object(source).now.face);
            self.say(LogKind::Plain, |line| {
                line.player(player).text(" pays for ").card(source).text(format!(": {cost}"))
            });
        }
    }
}

fn is_cause(kind: EventKind) -> bool {
    use EventKind::*;
    matches!(kind, Drew | Discarded | Milled | Sacrificed | PlayedLand)
}

fn counters(count: i32, kind: rummage_model::CounterKind) -> String {
    format!("{count} {kind} counter{}", if count == 1 { "" } else { "s" })
}

//! Whether a check holds, and if not, what is so instead.

use std::fmt::Display;

use rummage_model::{CardType, Color, CounterKind, Keyword, Subtype, Supertype, Zone, english};
use rummage_rules::{Inspected, ObjectId, Outcome, PlayerId};

use crate::board::goes_by;
use crate::{Board, Check, Facts, Failure, Thing};

fn same<T: PartialEq + Display>(what: impl Display, found: T, wanted: T) -> Result<(), Failure> {
    if found == wanted { Ok(()) } else { Err(format!("{what} is {found}, not {wanted}")) }
}

impl Board<'_> {
    pub fn check(self, check: &Check) -> Result<(), Failure> {
        let seen = self.game.seen_by(None, None);
        let seat = |name: &str| self.names.seat(name);
        let any_seat = |name: &Option<String>| name.as_deref().map(seat).transpose();
        let is_seat = |what: &str, found: Option<PlayerId>, wanted: &Option<String>| {
            same(what, found.map_or("nobody", |it| self.names.seat_name(it)), wanted.as_deref().unwrap_or("nobody"))
        };
        match check {
            Check::Count { zone, what, tapped, player, is } => {
                let found = self.count(*zone, what.as_ref(), *tapped, any_seat(player)?);
                let state = tapped.map_or("", |tapped| if tapped { "tapped " } else { "untapped " });
                let what = what.as_ref().map_or("objects".to_owned(), Thing::to_string);
                let whose = player.as_ref().map_or("the".to_owned(), |seat| format!("{seat}'s"));
                same(format_args!("the count of {state}{what} in {whose} {}", zone.name()), found, *is)
            }
            Check::Permanent { what, player, has, lacks } => self.check_permanent(what, any_seat(player)?, has, lacks),
            Check::Life { player, is } => same(format_args!("{player}'s life"), seen.life(seat(player)?), *is),
            Check::PlayerCounters { player, kind, is } => {
                let found = seen.counters(seat(player)?, CounterKind::named(kind));
                same(format_args!("the count of {player}'s {kind} counters"), found, *is)
            }
            Check::CommanderDamage { player, from, is } => {
                let view = seen.view();
                let is_from = |front: &str| {
                    front == from || self.names.cards.values().any(|it| goes_by(it, from) && it.front.name == front)
                };
                let taken = view.players[seat(player)?.index()].commander_damage.iter();
                let taken = taken.filter(|(id, _)| is_from(&view.commanders[usize::from(id.0)].face.name));
                let found = taken.map(|(_, damage)| *damage).max().unwrap_or(0);
                same(format_args!("{player}'s commander damage from {from}"), found, *is)
            }
            Check::Offered { player, action, is } => {
                let found = self.is_offered(seat(player)?, action);
                same(format_args!("\"{player} can {action}\""), found, *is)
            }
            Check::Won { player, is } => {
                let winner = seat(player)?;
                let found = matches!(self.game.outcome(), Some(Outcome::Win(team)) if team.contains(&winner));
                same(format_args!("\"{player} has won\""), found, *is)
            }
            Check::Lost { player, is } => {
                let loser = seat(player)?;
                let is_beaten = matches!(self.game.outcome(), Some(Outcome::Win(team)) if !team.contains(&loser));
                same(format_args!("\"{player} has lost\""), is_beaten || seen.players().all(|it| it != loser), *is)
            }
            Check::Monarch { is } => is_seat("the monarch", seen.view().monarch, is),
            Check::Active { is } => is_seat("the active player", Some(seen.active()), is),
        }
    }

    fn count(self, zone: Zone, what: Option<&Thing>, tapped: Option<bool>, player: Option<PlayerId>) -> usize {
        let found = match what {
            Some(what) => self.find(zone, what),
            None if zone == Zone::Battlefield => {
                [&self.game.inspect_zone(zone), self.game.inspect_phased_out()].concat()
            }
            None => self.game.inspect_zone(zone),
        };
        let counts = |id: &ObjectId| {
            let it = self.game.inspect(*id);
            let holder = if zone == Zone::Battlefield { it.controller() } else { it.owner() };
            tapped.is_none_or(|tapped| tapped == it.is_tapped()) && player.is_none_or(|player| player == holder)
        };
        found.into_iter().filter(counts).count()
    }

    fn check_permanent(
        self,
        what: &Thing,
        player: Option<PlayerId>,
        has: &Facts,
        lacks: &Facts,
    ) -> Result<(), Failure> {
        let mut why = format!("there is no {what} on the battlefield");
        why.extend(player.map(|player| format!(" under {}'s control", self.names.seat_name(player))));
        let fitting = self.find(Zone::Battlefield, what).into_iter().map(|id| self.game.inspect(id));
        for it in fitting.filter(|it| player.is_none_or(|player| player == it.controller())) {
            let missing = self.facts(it, has).into_iter().filter(|(holds, _)| !holds);
            let present = self.facts(it, lacks).into_iter().filter(|(holds, _)| *holds);
            let mut wrong =
                missing.map(|(_, fact)| format!("lacks {fact}")).chain(present.map(|(_, fact)| format!("has {fact}")));
            match wrong.next() {
                Some(wrong) => why = format!("{what} {wrong}"),
                None => return Ok(()),
            }
        }
        Err(why)
    }

    /// Whether each fact holds, with the fact in words.
    fn facts(self, it: Inspected, facts: &Facts) -> Vec<(bool, String)> {
        fn value<T: PartialEq + Display>(name: &str, found: T, wanted: Option<T>) -> Option<(bool, String)> {
            wanted.map(|wanted| (found == wanted, format!("{name} {wanted} (it is {found})")))
        }
        let word = |word: &Option<String>, holds: fn(Inspected, &str) -> bool| {
            word.as_ref().map(|word| (holds(it, word), word.clone()))
        };
        let has_color =
            |letter| Color::from_letter(letter).map_or(it.colors().is_empty(), |color| it.colors().contains(color));
        let plain = [
            value("power", it.power(), facts.power),
            value("toughness", it.toughness(), facts.toughness),
            value("damage", it.damage(), facts.damage),
            value("tapped", it.is_tapped(), facts.tapped),
            value("attacking", it.attacking().is_some(), facts.attacking),
            word(&facts.keyword, has_keyword),
            word(&facts.card_type, has_type),
            word(&facts.subtype, |it, name| it.has_subtype(Subtype::new(name))),
            facts.color.map(|letter| (has_color(letter), format!("the colour {letter}"))),
            facts
                .attached_to
                .as_ref()
                .map(|host| (it.attached_to().is_some_and(self.fitter(host)), format!("the host {host}"))),
        ];
        let counters = facts.counters.iter().map(|(kind, count)| {
            value(&format!("a {kind} counter count of"), it.counters(CounterKind::named(kind)), Some(*count))
        });
        plain.into_iter().chain(counters).flatten().collect()
    }
}

fn has_type(it: Inspected, name: &str) -> bool {
    let names = it.types().types.iter().map(CardType::name).chain(it.types().supertypes.iter().map(Supertype::name));
    names.into_iter().any(|own| own.eq_ignore_ascii_case(name))
}

fn has_keyword(it: Inspected, name: &str) -> bool {
    if let Some(keyword) = Keyword::named(name) {
        return it.has(keyword);
    }
    let name = name.to_lowercase();
    it.abilities().any(|ability| {
        let said = english::ability(ability, it.face()).to_lowercase();
        let rest = said.strip_prefix(&name);
        ability.keyword.is_some_and(|keyword| keyword == name)
            || rest.is_some_and(|rest| !rest.starts_with(char::is_alphabetic) && !rest.ends_with('.'))
    })
}

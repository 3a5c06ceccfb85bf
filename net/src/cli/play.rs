//! A seat with no window, from the room to the result.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rummage_cli::Options;
use rummage_cli::output::{Failure, Outcome, Verdict, json, say};
use rummage_engine::bot::Level;
use rummage_engine::catalog::{Deck, find_deck};
use rummage_engine::rules::{self, View};

use super::Terminal;
use crate::chat::Channel;
use crate::{Autopilot, Client, Connection, Ending, Pod, PodState, Reveal, ShuffleCheck, Stage, text};

/// How long a host or a relay stays after the game, for a guest who has not heard the end.
const LAST_CALL: Duration = Duration::from_secs(10);

#[derive(Debug, clap::Args)]
pub struct Seat {
    /// A decklist, or a starter deck's name
    #[arg(long, value_name = "FILE", default_value = "First Flight")]
    deck: PathBuf,
    /// How well the seat is played
    #[arg(long, value_name = "LEVEL", default_value = "normal", value_parser = rummage_cli::level)]
    pub bot: Level,
    /// Your name, from now on
    #[arg(long)]
    name: Option<String>,
    /// The pod's password
    #[arg(long)]
    pub password: Option<String>,
    /// How long each play should stay up, for the people at the table
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 0)]
    pace: u64,
    /// Give up when the pod has been out of reach for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 300)]
    patience: u64,
    /// Before the result, print this seat's route, traffic and check of the shuffle
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    pub access: super::access::AccessOptions,
}

/// On standard error.
pub(super) fn remark(line: impl Display) {
    _ = writeln!(io::stderr(), "{}", text::plain(&line.to_string()));
}

impl Seat {
    /// Reads the deck and sets the name.
    pub(super) fn prepare(&self, client: &Client) -> Result<Deck, Failure> {
        let deck = find_deck(&self.deck, &client.catalog).map_err(|cause| Failure::in_file(&self.deck, cause))?;
        if let Some(name) = &self.name {
            client.player.edit(|details| details.profile.name = name.clone()).map_err(Failure::new)?;
        }
        Ok(deck)
    }

    pub(super) fn play(&self, options: &Options, terminal: &Terminal, pod: Pod, deck: &Deck, sits: bool) -> Outcome {
        pod.choose_deck(deck, Reveal::Commander);
        let mut pilot = Autopilot::new(pod, self.bot, Duration::from_millis(self.pace));
        pilot.wants_a_seat = sits;
        let outcome = self.follow(options, terminal, &mut pilot);
        pilot.pod.close();
        outcome
    }

    fn follow(&self, options: &Options, terminal: &Terminal, pilot: &mut Autopilot) -> Outcome {
        let (mut in_touch, mut was_connected, mut told) = (Instant::now(), true, None);
        let mut differences = std::collections::BTreeSet::new();
        let ended = terminal.wait_for(|| {
            let PodState { connection, room, waiting, .. } = pilot.pod.state();
            if waiting != told {
                waiting.iter().for_each(remark);
                told = waiting;
            }
            if let Err(cause) = pilot.step() {
                return Ok(Some(Err(format!("the game broke: {cause}"))));
            }
            if !options.json {
                print_chat(&pilot.pod)?;
            }
            if let Some(view) = pilot.finished() {
                return Ok(Some(Ok(view.clone())));
            }
            for difference in room.iter().flat_map(|room| &room.differences) {
                if differences.insert(difference.clone()) {
                    remark(format_args!("warning: {difference}"));
                }
            }
            let is_gathering = room.map_or(!pilot.pod.is_resumed(), |room| room.stage == Stage::Gathering);
            while let Some(notice) = pilot.pod.take_notice() {
                if is_gathering {
                    return Err(Failure::new(notice));
                }
                remark(format_args!("warning: {notice}"));
            }
            let lost = |why: Ending| {
                let cause = pilot.pod.state().explain(why);
                if is_gathering { Err(Failure::new(cause)) } else { Ok(Some(Err(cause))) }
            };
            match connection {
                Connection::Ended(why) => return lost(why),
                Connection::Reconnecting(why) if in_touch.elapsed().as_secs() >= self.patience => return lost(why),
                Connection::Reconnecting(_) if std::mem::take(&mut was_connected) => {
                    remark("The connection is lost. Trying again…")
                }
                Connection::Connected => (in_touch, was_connected) = (Instant::now(), true),
                Connection::Connecting | Connection::Reconnecting(_) => {}
            }
            Ok(None)
        })?;
        let view = match ended {
            Ok(view) => view,
            Err(cause) => {
                remark(format_args!("error: {cause}"));
                return Ok(Verdict::No);
            }
        };
        let verdict = self.report(options, &view, &pilot.pod.state())?;
        let (began, me) = (Instant::now(), pilot.pod.me());
        terminal.wait_for(|| {
            let room = pilot.pod.state().room.filter(|room| !room.run_by_server && room.owner == me);
            let is_awaited = |member: &crate::Member| member.key != me && member.bot.is_none() && !member.has_left;
            let is_needed = room.is_some_and(|room| room.members.iter().any(is_awaited))
                || pilot.pod.state().reach.is_some_and(|reach| reach.relaying > 0);
            Ok((began.elapsed() > LAST_CALL || !is_needed).then_some(()))
        })?;
        Ok(verdict)
    }

    fn report(&self, options: &Options, view: &View, state: &PodState) -> Outcome {
        let (winners, end, words) = match view.outcome.as_ref() {
            Some(rules::Outcome::Win(team)) => (team.iter().map(|seat| seat.index()).collect(), "win", "won"),
            Some(rules::Outcome::Draw | rules::Outcome::EndlessLoop) => (Vec::new(), "draw", "The game was drawn"),
            Some(rules::Outcome::TurnLimit) => (Vec::new(), "turn_limit", "The game was stopped"),
            _ => (Vec::new(), "error", "The game passed a size limit"),
        };
        let PodState { route, traffic, shuffle, .. } = state;
        if options.json {
            if self.stats {
                json(&serde_json::json!({ "seat": view.seat, "route": route, "bytes": traffic, "shuffle": shuffle }))?;
            }
            json(
                &serde_json::json!({ "winner": winners.first(), "winners": winners, "end": end, "turns": view.turn }),
            )?;
        } else {
            if let Some(route) = route.filter(|_| self.stats) {
                say(format_args!("{route:?} connection, {} KB.", traffic / 1000))?;
            }
            shuffle.iter().try_for_each(say)?;
            let names: Vec<&str> =
                winners.iter().filter_map(|seat| Some(view.players.get(*seat)?.name.as_str())).collect();
            say(format!("{} {words} after {} turns.", names.join(" and "), view.turn).trim_start())?;
        }
        let is_unfair = *shuffle == Some(ShuffleCheck::Unfair);
        if is_unfair {
            remark(format_args!("error: {}", ShuffleCheck::Unfair));
        }
        Ok(if end == "error" || is_unfair { Verdict::No } else { Verdict::Done })
    }
}

fn print_chat(pod: &Pod) -> Result<(), Failure> {
    let mut chat = pod.chat();
    chat.entries().try_for_each(|entry| say(&entry.line))?;
    chat.channels().into_iter().for_each(|channel: Channel| chat.clear(channel));
    Ok(())
}

//! What `sim` says of a game, and of a run.

use std::io::{self, Write};

use rummage_bot::{Playout, catch_panic};
use rummage_rules::{LogKind, LogLine, Outcome, PlayerId};
use serde::Serialize;

use crate::Options;
use crate::output::{Failure, json, say};

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum End {
    Win,
    Draw,
    TurnLimit,
    Error,
}

#[derive(Serialize)]
pub(super) struct Row<'a> {
    seed: u64,
    variant: String,
    winner: Option<usize>,
    winners: Vec<usize>,
    end: End,
    turns: u32,
    decisions: u64,
    spells: u64,
    seconds: f64,
    slowest_ms: f64,
    hash: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<Vec<String>>,
    #[serde(skip)]
    lines: &'a [LogLine],
    #[serde(skip)]
    fault: Option<&'a str>,
    #[serde(skip)]
    bot_fault: Option<&'a str>,
}

impl<'a> Row<'a> {
    /// With `logged`, the players' names, it holds the log.
    pub fn new(
        seed: u64,
        variant: rummage_engine::Variant,
        playout: &'a Playout,
        logged: Option<&[String]>,
    ) -> Row<'a> {
        let Playout { game, fault, bot_fault, decisions, time, slowest, log } = playout;
        let (end, winners) = match game.outcome().filter(|_| fault.is_none()) {
            Some(Outcome::Win(team)) => (End::Win, team.iter().map(|player| player.index()).collect()),
            Some(Outcome::Draw | Outcome::EndlessLoop) => (End::Draw, Vec::new()),
            Some(Outcome::TurnLimit) => (End::TurnLimit, Vec::new()),
            None => (End::Error, Vec::new()),
        };
        let worded = |names: &[String]| {
            let name = |player: PlayerId| names.get(player.index()).cloned().unwrap_or_default();
            log.iter().map(|line| line.to_text(name)).collect()
        };
        Row {
            seed,
            variant: variant.key(),
            winner: winners.first().copied(),
            winners,
            end,
            turns: game.turns(),
            decisions: *decisions,
            spells: game.spells_cast(),
            seconds: time.as_secs_f64(),
            slowest_ms: slowest.as_secs_f64() * 1e3,
            // A game that broke may be in no state to be read.
            hash: format!("{:016x}", catch_panic(|| game.state_hash()).unwrap_or(0)),
            log: logged.map(worded),
            lines: log,
            fault: fault.as_deref(),
            bot_fault: bot_fault.as_deref(),
        }
    }

    pub fn print(&self, options: &Options, names: &[String]) -> Result<(), Failure> {
        if let Some(fault) = self.bot_fault {
            let _ = writeln!(io::stderr(), "warning: seed {}: {fault}", self.seed);
        }
        if let Some(fault) = self.fault {
            let _ = writeln!(io::stderr(), "error: seed {}, turn {}: {fault}", self.seed, self.turns);
        }
        if options.json { json(self) } else { say(self.describe(names)) }
    }

    fn describe(&self, names: &[String]) -> String {
        let mut text = String::new();
        for (words, line) in self.log.iter().flatten().zip(self.lines) {
            text += &format!("{}{words}\n", if line.kind == LogKind::Turn { "" } else { "  " });
        }
        let winners: Vec<&str> = self.winners.iter().filter_map(|seat| Some(names.get(*seat)?.as_str())).collect();
        let end = match self.end {
            End::Win => format!("{} won", winners.join(" and ")),
            End::Draw => "a draw".to_owned(),
            End::TurnLimit => "stopped at the turn limit".to_owned(),
            End::Error => "broke off".to_owned(),
        };
        let Row { seed, turns, spells, seconds, .. } = self;
        text + &format!("Seed {seed}: {end} after {turns} turns and {spells} spells ({seconds:.2} s)")
    }
}

pub(super) struct Tally {
    games: u64,
    turns: u64,
    undecided: u64,
    /// By seat.
    wins: Vec<u64>,
}

impl Tally {
    pub fn new(seats: usize) -> Tally {
        Tally { games: 0, turns: 0, undecided: 0, wins: vec![0; seats] }
    }

    pub fn add(&mut self, row: &Row) {
        self.games += 1;
        self.turns += u64::from(row.turns);
        self.undecided += u64::from(row.end != End::Win);
        row.winners.iter().for_each(|seat| self.wins[*seat] += 1);
    }

    pub fn describe(&self, names: &[String]) -> String {
        let per_game = |total: u64| total as f64 / self.games as f64;
        let mut text = format!("\n{} games, of {:.0} turns on average", self.games, per_game(self.turns));
        let names = names.iter().map(String::as_str);
        let undecided = (self.undecided > 0).then_some(("No winner", self.undecided));
        for (name, games) in names.zip(self.wins.iter().copied()).chain(undecided) {
            let [low, high] = confidence_interval(games, self.games).map(|rate| 100.0 * rate);
            text +=
                &format!("\n  {name}: {games} ({:.1}%, 95% interval {low:.1} to {high:.1}%)", 100.0 * per_game(games));
        }
        text
    }
}

/// Wilson's score interval at 95%, which also holds for few games and for rates near 0 or 1.
fn confidence_interval(wins: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.959_964;
    let (wins, games) = (wins as f64, games as f64);
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|side| ((wins + Z * Z / 2.0 + side) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[test]
fn the_confidence_interval_is_wilsons() {
    let percent = |wins, games| confidence_interval(wins, games).map(|rate| (rate * 1000.0).round() / 10.0);
    assert_eq!([percent(50, 100), percent(0, 10), percent(10, 10)], [[40.4, 59.6], [0.0, 27.8], [72.2, 100.0]]);
}

//! Prints the effects that come up in games.

use std::collections::BTreeSet;
use std::path::Path;

use rummage_engine::bot::{Bot, Level, STACK_BYTES};
use rummage_engine::catalog::{Catalog, find_deck};
use rummage_engine::rules::{Answer, Entrant, Game, Host, LogEntry, Prompt, Stop};
use rummage_engine::HouseRules;

struct Reader(Vec<Bot>, BTreeSet<String>, bool, usize);

impl Host for Reader {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        self.3 += 1;
        if self.3 > 2500 {
            return Err(Stop);
        }
        if std::mem::take(&mut self.2) {
            let view = game.seen_by(None, None).view();
            assert!(view == game.inspect_redealt(None, &[], 1).seen_by(None, None).view());
            for it in &view.effects {
                let on = format!("{}{}", if it.objects.is_empty() { "" } else { "O" }, if it.players.iter().count() > 0 { "P" } else { "" });
                self.1.insert(format!("{} [{on} {}] {} ({})", it.source, it.label.as_deref().unwrap_or(""), it.text, it.until));
            }
        }
        Ok(self.0[prompt.player.index()].decide(game.seen_by(Some(prompt.player), Some(prompt)), prompt))
    }

    fn reversed(&mut self, player: rummage_engine::rules::PlayerId, _: &str) {
        self.0[player.index()].reversed();
    }

    fn keeps_log(&self) -> bool {
        true
    }

    fn log(&mut self, entry: LogEntry) {
        let text = entry.read_by(None).to_text(|player| format!("P{}", player.0));
        self.2 |= text.ends_with("resolves.");
        if ["prevents", "no legal target left", "can't be countered", "gains control"].iter().any(|it| text.contains(it)) {
            self.1.insert(format!("LOG {text}"));
        }
    }
}

#[test]
#[ignore = "prints"]
fn print_effects() {
    let run = || {
        let catalog = Catalog::open(Path::new(&std::env::var("SAMPLE_HOME").unwrap())).unwrap();
        let mut all = BTreeSet::new();
        let decks: Vec<String> = std::env::var("SAMPLE_DECKS").unwrap().lines().map(str::to_owned).collect();
        for (seed, decks) in decks.chunks(4).enumerate() {
            let entrant = |(seat, file): (usize, &String)| {
                let cards = find_deck(Path::new(file), &catalog).unwrap().for_game(&catalog).unwrap();
                Entrant { name: format!("P{seat}"), commanders: cards.commanders, library: cards.library, ..Entrant::default() }
            };
            let rules = HouseRules { max_turns: Some(36), ..HouseRules::default() };
            let mut game = Game::new(rules.settings(4), decks.iter().enumerate().map(entrant).collect(), seed as u64).unwrap();
            let mut host = Reader(game.seat_ids().map(|seat| Bot::new(Level::Random, seed as u64, seat)).collect(), all, false, 0);
            while game.outcome().is_none() && game.advance(&mut host).is_ok() {}
            all = host.1;
        }
        std::fs::write(std::env::var("SAMPLE_OUT").unwrap(), Vec::from_iter(all).join("\n")).unwrap();
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).unwrap().join().unwrap();
}

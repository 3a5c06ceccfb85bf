//! Every automatic card is put into a small game, and all that it offers is done.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rummage_model::{Card, CardType, CounterKind, Step, Zone};
use rummage_rules::{
    Action, Answer, Game, Host, LogEntry, ObjectId, Offer, PlayerId, Prompt, Purpose, Refusal, Settings, Shape, Stop,
    Tool,
};

use crate::harness::cards;
use crate::shared;

const OWNER: PlayerId = PlayerId(0);
const RIVAL: PlayerId = PlayerId(1);
/// A game of two turns that takes more checkpoints than this is taken to be endless.
const CHECKPOINT_LIMIT: usize = 50_000;

/// Something for most cards to target, find and pay with.
static TABLE: LazyLock<Game> = LazyLock::new(|| {
    let made = |text: &str| cards::compile(&cards::stock(text).unwrap_or_else(|| cards::printed(text)), true);
    let well = made("Well | Snow Land — Plains Island Swamp Mountain Forest | {T}: Add {C}{C}{C}.");
    let golem = made("Golem | {W}{U}{B}{R}{G} | Legendary Artifact Creature — Golem | 4/4 | Flying");
    let others = ["Forest", "Bear", "Relic", "Shrine", "Walker"].map(made);
    let spells = ["Heal", "Study"].map(made);
    let mut game = Game::staged(Settings { table_tools: true, ..Settings::commander() }, &["A", "B"], 0).unwrap();
    for seat in [OWNER, RIVAL] {
        let mut put = |card: &Arc<Card>, zone| game.stage_card(&mut Trial::new(None), card.clone(), seat, zone, false);
        for zone in [Zone::Library, Zone::Library, Zone::Hand, Zone::Graveyard, Zone::Battlefield] {
            let spells = spells.iter().filter(|_| zone != Zone::Battlefield);
            others.iter().chain([&golem]).chain(spells).for_each(|card| _ = put(card, zone).unwrap());
        }
        (0..if seat == OWNER { 8 } else { 1 }).for_each(|_| _ = put(&well, Zone::Battlefield).unwrap());
    }
    game
});

/// The card's owner takes each of its actions once, and the rival casts two spells. All else is answered at random.
struct Trial {
    card: Option<Arc<Card>>,
    rng: ChaCha8Rng,
    tried: HashSet<Action>,
    /// An action of the card has been taken, and no other will be until the game is put back.
    is_aside: bool,
    /// A planeswalker that is to get the loyalty for any ability.
    to_charge: Option<ObjectId>,
    rival_spells: Vec<&'static str>,
    fault: Option<String>,
}

impl Trial {
    fn new(card: Option<Arc<Card>>) -> Trial {
        let (rng, rival_spells) = (ChaCha8Rng::seed_from_u64(0), vec!["Bear", "Heal"]);
        Trial { card, rng, tried: HashSet::new(), is_aside: false, to_charge: None, rival_spells, fault: None }
    }

    fn use_priority(&mut self, game: &Game, player: PlayerId, offers: &[Offer]) -> Answer {
        let mut actions = offers.iter().map(|offer| offer.action);
        if self.is_aside {
            return Answer::Pass;
        } else if let Some(id) = self.to_charge.take() {
            return Answer::Tool(Tool::Counters { on: id.into(), kind: CounterKind::Loyalty, change: 20 });
        } else if player == RIVAL {
            let next = actions.find(|action| self.rival_spells.last() == Some(&game.inspect(action.object()).name()));
            return next.inspect(|_| _ = self.rival_spells.pop()).map_or(Answer::Pass, Answer::Act);
        }
        let is_ours = |action: &Action| {
            game.inspect(action.object()).card().map(|it| it.name) == self.card.as_ref().map(|it| it.name)
        };
        let next = actions.filter(is_ours).find(|action| self.tried.insert(*action));
        self.is_aside = next.is_some();
        next.map_or(Answer::Pass, Answer::Act)
    }

    fn play(&mut self, card: &Arc<Card>) -> Result<(), String> {
        let mut game = TABLE.clone();
        for zone in [Zone::Hand, Zone::Graveyard, Zone::Battlefield] {
            if zone != Zone::Battlefield || card.front.types.is_permanent() {
                let id = game.stage_card(self, card.clone(), OWNER, zone, false).map_err(|Stop| self.why())?;
                self.to_charge =
                    id.filter(|_| zone == Zone::Battlefield && card.front.types.is(CardType::Planeswalker));
            }
        }
        let mut before = game.clone();
        for _ in 0..CHECKPOINT_LIMIT {
            let (turn, step) = (game.turns(), game.seen_by(None, None).step());
            if self.is_aside && (game.outcome().is_some() || step == Step::Cleanup || turn > before.turns()) {
                game.broken_invariant().map_or(Ok(()), Err)?;
                (game, self.is_aside) = (before.clone(), false);
            } else if game.outcome().is_some() || turn > 2 {
                return game.broken_invariant().map_or(Ok(()), Err);
            } else if !self.is_aside && !game.is_before_step() && !game.is_after_step() {
                before.clone_from(&game);
            }
            game.advance(self).map_err(|Stop| self.why())?;
        }
        Err("the game does not go on".into())
    }

    fn why(&mut self) -> String {
        self.fault.take().unwrap_or_default()
    }
}

impl Host for Trial {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        if let (Shape::Action { offers, .. }, Purpose::Priority) = (&prompt.shape, &prompt.purpose) {
            return Ok(self.use_priority(game, prompt.player, offers));
        }
        prompt.check(&prompt.default_answer()).or_else(|refusal| self.refused(prompt, refusal))?;
        if game.seen_by(Some(prompt.player), Some(prompt)).wording(prompt).question.is_empty() {
            self.fault = Some(format!("a prompt has no words: {:?}", prompt.purpose));
            return Err(Stop);
        }
        Ok(prompt.random_answer(&mut self.rng))
    }

    fn refused(&mut self, prompt: &Prompt, refusal: Refusal) -> Result<(), Stop> {
        self.fault = Some(format!("an answer that the prompt gave was refused: {refusal} {:?}", prompt.purpose));
        Err(Stop)
    }

    fn keeps_log(&self) -> bool {
        true
    }

    fn log(&mut self, _: LogEntry) {}
}

/// It takes every twentieth card, or each with `RUMMAGE_FULL` set.
#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn every_automatic_card_is_played_and_its_abilities_are_used() {
    let catalog = shared::catalog();
    let (mut cards, mut played, mut activations, mut faults) = (0, 0, 0, Vec::new());
    let stride = if std::env::var_os("RUMMAGE_FULL").is_some() { 1 } else { 20 };
    for card in catalog.entries().iter().step_by(stride).map(|entry| entry.card()).filter(|card| card.is_automatic()) {
        let mut trial = Trial::new(Some(card.clone()));
        let result = catch_unwind(AssertUnwindSafe(|| trial.play(card))).unwrap_or(Err("the engine panicked".into()));
        faults.extend(result.err().map(|why| format!("{}: {why}", card.name)));
        let is_play = |action: &&Action| matches!(action, Action::Cast { .. } | Action::PlayLand { .. });
        let plays = trial.tried.iter().filter(is_play).count();
        (cards, played, activations) = (cards + 1, played + plays.min(1), activations + trial.tried.len() - plays);
    }
    eprintln!("{played} of {cards} cards were cast or played, and {activations} abilities activated");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    // The rest need something that this table lacks, such as a target of a rare kind.
    assert!(played * 100 > cards * 97 && activations * 5 > cards);
}

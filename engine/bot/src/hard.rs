//! The `hard` level: it plays a few of `normal`'s ideas forward, in games made up from what it knows.

use rand::{Rng, RngExt};
use rummage_model::{Step, Zone};
use rummage_rules::{Action, Answer, Attackers, Game, Host, Outcome, PlayerId, Prompt, Seen, Stop};

use crate::evaluator::{Evaluator, is_land, life_loss};
use crate::normal::{self, Intent};
use crate::{Bot, Level, Stance, catch_panic, combat};

/// The answers that may be given in all the made-up games of one decision.
const STEPS: u32 = 4_000;
/// The same for all the decisions of a turn.
pub(crate) const STEPS_PER_TURN: u32 = 3 * STEPS;
/// On a wider board each step is too dear, and the bot plays as `normal`.
const WIDEST_BOARD: usize = 150;
/// The most plays that are tried besides `normal`'s own.
const OTHER_PLAYS: usize = 2;
/// A lead of this much worth makes a win e times as likely.
const LEAD: f32 = 25.0;

/// An answer, with what the bot has settled about the choices that follow.
pub(crate) type Idea = (Answer, Intent);

/// What else it could do with priority.
pub(crate) fn plays(seen: Seen, me: PlayerId, actions: &[Action], stance: &Stance, usual: &Answer) -> Vec<Idea> {
    let is_land_drop = matches!(usual, Answer::Act(Action::PlayLand { .. }));
    if is_land_drop || !seen.is_active(me) || !seen.step().is_main() || seen.stack().next().is_some() {
        return Vec::new();
    }
    // What is not played before combat is thought of again after it.
    if *usual == Answer::Pass && seen.step() == Step::FirstMain {
        return Vec::new();
    }
    let others = normal::ranked_plays(&Evaluator::with_stance(seen, me, stance), actions);
    let others = others.into_iter().map(|(action, intent)| (Answer::Act(action), intent));
    others.filter(|(answer, _)| answer != usual).take(OTHER_PLAYS).collect()
}

/// The attacks that `normal` would make in other moods.
pub(crate) fn attacks(seen: Seen, me: PlayerId, prompt: &Attackers, stance: &Stance) -> Vec<Idea> {
    let opponents = seen.players().filter(|player| seen.may_attack(me, *player));
    let moods = [Stance { wariness: 3.0, ..*stance }, Stance { boldness: 4.0, wariness: 0.0, ..*stance }];
    let moods = moods.into_iter().chain(opponents.map(|opponent| stance.against(opponent)));
    let attacks = moods.map(|mood| combat::attack(&Evaluator::with_stance(seen, me, &mood), prompt));
    let attacks = std::iter::once(prompt.mend(Vec::new())).chain(attacks);
    attacks.map(|attacks| (Answer::Attack(attacks), Intent::default())).collect()
}

fn is_same(a: &Answer, b: &Answer) -> bool {
    match (a, b) {
        (Answer::Attack(a), Answer::Attack(b)) => a.len() == b.len() && a.iter().all(|attack| b.contains(attack)),
        _ => a == b,
    }
}

/// An idea, and how much better than the usual one it did in each made-up game.
struct Trial {
    idea: Idea,
    gains: Vec<f32>,
}

impl Trial {
    /// The mean gain, moved by so many standard errors.
    fn gain(&self, errors: f32) -> f32 {
        let count = self.gains.len().max(1) as f32;
        let mean = self.gains.iter().sum::<f32>() / count;
        let squares: f32 = self.gains.iter().map(|gain| (gain - mean).powi(2)).sum();
        mean + errors * (squares / (count * (count - 1.0).max(1.0))).sqrt()
    }
}

/// Plays every idea in the same made-up games, and gives one that does better than `usual`, if one does.
/// `spent` counts the steps of this turn.
pub(crate) fn better(
    seen: Seen,
    prompt: &Prompt,
    usual: &Idea,
    ideas: Vec<Idea>,
    spent: &mut u32,
    rng: &mut impl Rng,
) -> Option<Idea> {
    let mut trials: Vec<Trial> = Vec::new();
    for idea in ideas {
        if !is_same(&idea.0, &usual.0) && trials.iter().all(|trial| !is_same(&trial.idea.0, &idea.0)) {
            trials.push(Trial { idea, gains: Vec::new() });
        }
    }
    if trials.is_empty() || seen.battlefield().count() > WIDEST_BOARD {
        return None;
    }
    let last = (*spent + STEPS).min(STEPS_PER_TURN);
    'samples: while !trials.is_empty() {
        let game = seen.sample(rng.random());
        let mut play = |idea: &Idea| look_ahead(game.clone(), prompt, idea, spent, last);
        let Some(base) = play(usual) else { break };
        for trial in &mut trials {
            let Some(chance) = play(&trial.idea) else { break 'samples };
            trial.gains.push(chance - base);
        }
        trials.retain(|trial| trial.gains.len() < 2 || trial.gain(1.0) > 0.003);
    }
    let proven = trials.into_iter().filter(|trial| trial.gains.len() >= 2 && trial.gain(-0.5) > 0.002);
    proven.max_by(|a, b| a.gain(-0.5).total_cmp(&b.gain(-0.5))).map(|trial| trial.idea)
}

/// `normal` bots in every seat, but for the first answer.
struct Daydream<'a> {
    bots: Vec<Bot>,
    first: Option<(&'a Prompt, &'a Idea)>,
    spent: &'a mut u32,
    last: u32,
}

impl Host for Daydream<'_> {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        if *self.spent >= self.last {
            return Err(Stop);
        }
        *self.spent += 1;
        let bot = &mut self.bots[prompt.player.index()];
        let is_it = |asked: &Prompt| asked.player == prompt.player && asked.purpose == prompt.purpose;
        match self.first.take() {
            Some((asked, (answer, intent))) if is_it(asked) => {
                bot.intent = intent.clone();
                Ok(answer.clone())
            }
            Some(_) => Err(Stop),
            None => Ok(bot.decide(game.seen_by(Some(prompt.player), Some(prompt)), prompt)),
        }
    }

    fn reversed(&mut self, player: PlayerId, _reason: &str) {
        self.bots[player.index()].reversed();
    }
}

/// The chance of winning after the bot's next attack but this turn's. `None` if the steps run out first.
fn look_ahead(mut game: Game, prompt: &Prompt, idea: &Idea, spent: &mut u32, last: u32) -> Option<f32> {
    let (me, turn) = (prompt.player, game.turns());
    let bots = game.seat_ids().map(|seat| Bot::new(Level::Normal, 0, seat)).collect();
    let mut host = Daydream { bots, first: Some((prompt, idea)), spent, last };
    // A fault in a game that never was must not end the real one.
    let played = catch_panic(|| {
        loop {
            let seen = game.seen_by(Some(me), None);
            let is_there = seen.turn() > turn && seen.is_active(me) && seen.step() >= Step::SecondMain;
            if is_there || game.outcome().is_some() || seen.players().all(|player| player != me) {
                return Some(chance(&game, me));
            }
            game.advance(&mut host).ok()?;
        }
    });
    played.ok().flatten()
}

/// A guess, from each player's permanents, cards and life.
fn chance(game: &Game, me: PlayerId) -> f32 {
    let seen = game.seen_by(Some(me), None);
    match game.outcome() {
        Some(Outcome::Win(winners)) => return f32::from(winners.contains(&me)),
        _ if seen.players().all(|player| player != me) => return 0.0,
        _ => {}
    }
    let evaluator = Evaluator::new(seen, me);
    let strength = |player: PlayerId| {
        let board: f32 =
            evaluator.permanents_of(player).map(|it| if is_land(it) { 1.5 } else { evaluator.worth(it) }).sum();
        let life = seen.life(player).clamp(1, 80);
        board + 2.0 * seen.count(Zone::Hand, player).min(7) as f32 + 1.5 * life_loss(life, life - 1)
    };
    // Each team counts once, by its first player.
    let team = |player: PlayerId| seen.players().filter(move |other| seen.are_teammates(player, *other));
    let of_team = |player: PlayerId| team(player).map(strength).sum::<f32>();
    let (mine, rivals) = (of_team(me), evaluator.opponents().filter(|player| team(*player).next() == Some(*player)));
    1.0 / (1.0 + rivals.map(|player| ((of_team(player) - mine) / LEAD).min(20.0).exp()).sum::<f32>())
}

//! The speed of the rules. `docs/performance.md` has the figures.

use std::sync::Arc;

use divan::Bencher;
use divan::counter::ItemsCount;
use rummage_engine::bot::{Bot, Level, Playout, Watch};
use rummage_engine::model::{Card, PrintedCard, PrintedFace, Step, Zone};
use rummage_engine::rules::{Action, Answer, Entrant, Game, Host, PlayerId, Prompt, Settings, Shape, StagedCard, Stop};
use rummage_tests::{on_a_deep_stack, pick, precons_or_starters};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    on_a_deep_stack(divan::main);
}

fn decks() -> &'static [Entrant] {
    precons_or_starters()
}

fn deal(seed: u64) -> Game {
    let settings = Settings { max_turns: Some(1_000), ..Settings::commander() };
    Game::new(settings, pick(decks(), 4, seed), seed).unwrap()
}

/// An item is a player's turn.
#[divan::bench(args = [Level::Random, Level::Normal], sample_count = 1)]
fn forty_games(bencher: Bencher, level: Level) {
    let play =
        || (0..40).map(|seed| Playout::play(deal(seed), &[level; 4], seed, Watch::default()).game.turns()).sum::<u32>();
    bencher.counter(ItemsCount::new(play())).bench_local(play);
}

struct Bots(Vec<Bot>);

impl Host for Bots {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        Ok(self.0[prompt.player.index()].decide(game.seen_by(Some(prompt.player), Some(prompt)), prompt))
    }

    fn reversed(&mut self, player: PlayerId, _: &str) {
        self.0[player.index()].reversed();
    }
}

fn game_in_turn_forty() -> Game {
    let mut game = deal(0);
    let mut bots = Bots(game.seat_ids().map(|seat| Bot::new(Level::Random, 0, seat)).collect());
    while game.turns() < 40 {
        assert!(game.outcome().is_none());
        game.advance(&mut bots).unwrap();
    }
    game
}

#[divan::bench]
fn clone_and_drop(bencher: Bencher) {
    let game = game_in_turn_forty();
    bencher.bench_local(|| drop(divan::black_box(game.clone())));
}

fn card(name: &str, type_line: &str, text: &str) -> Arc<Card> {
    let size = type_line.contains("Creature").then(|| "1".to_owned());
    let face = PrintedFace {
        name: name.into(),
        mana_cost: if type_line.contains("Land") { "" } else { "{0}" }.into(),
        type_line: type_line.into(),
        text: text.into(),
        power: size.clone(),
        toughness: size,
        ..PrintedFace::default()
    };
    let card = rummage_oracle::compile(&PrintedCard { name: name.into(), faces: vec![face], ..PrintedCard::default() });
    assert!(card.is_automatic(), "{name}");
    Arc::new(card)
}

/// It casts the named spell, and attacks the next seat with everything. Nobody blocks.
struct Script(Option<&'static str>);

impl Host for Script {
    fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        Ok(match &prompt.shape {
            Shape::Action { offers, .. } => {
                let is_it = |action: &Action| self.0 == Some(game.inspect(action.object()).name());
                offers.iter().map(|offer| offer.action).find(is_it).map_or(Answer::Pass, Answer::Act)
            }
            Shape::Attackers(attackers) => {
                Answer::Attack(attackers.options.iter().map(|it| (it.creature, it.defenders[0].0)).collect())
            }
            _ => prompt.default_answer(),
        })
    }
}

/// Plays until this step of this turn is about to begin.
fn play_to(mut game: Game, turn: u32, step: Step, spell: Option<&'static str>) -> Game {
    while (game.turns(), game.seen_by(None, None).step()) < (turn, step) {
        assert!(game.outcome().is_none());
        game.advance(&mut Script(spell)).unwrap();
    }
    game
}

/// Four seats, each of which has the permanents that `board` gives it.
fn table(board: impl Fn(PlayerId) -> Vec<Arc<Card>>) -> Game {
    let mut game = Game::staged(Settings::commander(), &["A", "B", "C", "D"], 0).unwrap();
    let forest = card("Forest", "Basic Land — Forest", "");
    for owner in game.seat_ids() {
        game.stage_life(owner, 1_000_000);
        game.stage_card(&mut Script(None), forest.clone(), owner, Zone::Library, false).unwrap();
        let staged = |card| StagedCard { card, owner, is_commander: false, back_up: false, tapped: false };
        game.stage_permanents(&mut Script(None), &Vec::from_iter(board(owner).into_iter().map(staged))).unwrap();
    }
    game
}

/// Two anthems, two abilities that each token triggers by entering, and two that it triggers by dying.
fn banners() -> Vec<Arc<Card>> {
    let texts = [
        "Creatures you control get +1/+1.",
        "Creature tokens you control get +1/+1 and have haste.",
        "Whenever a creature enters, you gain 1 life.",
        "Whenever a creature you control enters, put a +1/+1 counter on it.",
        "Whenever a creature dies, target player loses 1 life and you gain 1 life.",
        "Whenever a creature you control dies, each opponent loses 1 life.",
    ];
    (1..).zip(texts).map(|(number, text)| card(&format!("Banner {number}"), "Enchantment", text)).collect()
}

const WIDTHS: [usize; 2] = [250, 2_500];

fn before_the_tokens(width: usize) -> Game {
    let mut game = table(|seat| if seat == PlayerId(0) { banners() } else { Vec::new() });
    let muster = card("Muster", "Sorcery", &format!("Create {width} 1/1 white Soldier creature tokens."));
    for spell in [muster, card("Wrath", "Sorcery", "Destroy all creatures.")] {
        game.stage_card(&mut Script(None), spell, PlayerId(0), Zone::Hand, false).unwrap();
    }
    play_to(game, 1, Step::FirstMain, None)
}

fn make_tokens(game: Game) -> Game {
    play_to(game, 1, Step::BeginCombat, Some("Muster"))
}

fn attack(game: Game) -> Game {
    play_to(game, 1, Step::SecondMain, None)
}

fn wrath(game: Game) -> Game {
    play_to(game, 1, Step::End, Some("Wrath"))
}

fn life(game: &Game, seat: u8) -> i32 {
    game.seen_by(None, None).life(PlayerId(seat)) - 1_000_000
}

#[divan::bench(args = WIDTHS, sample_count = 20)]
fn wide_tokens(bencher: Bencher, width: usize) {
    assert_eq!(life(&make_tokens(before_the_tokens(width)), 0), width as i32);
    bencher.with_inputs(|| before_the_tokens(width)).bench_local_values(make_tokens);
}

#[divan::bench(args = WIDTHS, sample_count = 20)]
fn wide_attack(bencher: Bencher, width: usize) {
    let before = || make_tokens(before_the_tokens(width));
    assert_eq!(life(&attack(before()), 1), -4 * width as i32);
    bencher.with_inputs(before).bench_local_values(attack);
}

#[divan::bench(args = WIDTHS, sample_count = 20)]
fn wide_wrath(bencher: Bencher, width: usize) {
    let before = || attack(make_tokens(before_the_tokens(width)));
    assert_eq!(life(&wrath(before()), 3), -(width as i32));
    bencher.with_inputs(before).bench_local_values(wrath);
}

/// Each seat has the six banners, 30 lands and 64 creatures, which all attack.
#[divan::bench(sample_count = 20)]
fn round_with_100_permanents_a_player(bencher: Bencher) {
    let (forest, bear) = (card("Forest", "Basic Land — Forest", ""), card("Bear", "Creature — Bear", ""));
    let game = table(|_| [banners(), vec![forest.clone(); 30], vec![bear.clone(); 64]].concat());
    let round = |game| play_to(game, 5, Step::Untap, None);
    assert_eq!(life(&round(game.clone()), 0), -128);
    bencher.with_inputs(|| game.clone()).bench_local_values(round);
}

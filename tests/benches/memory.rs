//! What a game holds, cards aside.

use divan::{AllocProfiler, Bencher};
use rummage_engine::bot::{Level, Playout, Watch};
use rummage_engine::rules::{Game, Settings};
use rummage_tests::{on_a_deep_stack, pick, precons_or_starters};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    on_a_deep_stack(divan::main);
}

/// Its "max alloc" is the most that the game, its bots and the rules' work held at once.
#[divan::bench(args = [0, 1, 2, 3, 4], sample_count = 1)]
fn whole_game(bencher: Bencher, seed: u64) {
    let decks = precons_or_starters();
    bencher.bench_local(|| {
        let game = Game::new(Settings::commander(), pick(decks, 4, seed), seed).unwrap();
        Playout::play(game, &[Level::Normal; 4], seed, Watch::default())
    });
}

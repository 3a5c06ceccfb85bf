//! Times searches of all the real cards: `cargo bench -p rummage-catalog`. It needs `../shared`.

use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use divan::Bencher;
use rummage_catalog::{Allowance, Catalog, Deck, DeckCard, Index, Order, Progress, Search};

const CARDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/cards/oracle-cards.json.gz");

static INDEX: LazyLock<Arc<Index>> = LazyLock::new(|| {
    let catalog = Catalog::from_file(Path::new(CARDS), &Progress::default()).expect("the cards should load");
    let start = Instant::now();
    let index = Arc::new(Index::new(catalog));
    let built = start.elapsed();
    let first = index.find_so_far(&Search { automatic: true, ..Search::default() }).map(|found| found.places.len());
    eprintln!("The first {} automatic cards took {:.2?}.", first.unwrap_or(0), start.elapsed() - built);
    Index::warm(&Arc::downgrade(&index));
    eprintln!("The index took {built:.2?}, and finding the automatic cards {:.2?}.", start.elapsed() - built);
    index
});

fn main() {
    if Path::new(CARDS).exists() {
        LazyLock::force(&INDEX);
        divan::main();
    } else {
        eprintln!("skipped: ../shared/cards/oracle-cards.json.gz is not there");
    }
}

fn time(bencher: Bencher, search: Search) {
    let start = Instant::now();
    assert!(INDEX.find(&search).is_ok_and(|found| !found.is_empty()));
    eprintln!("(the first search took {:.1?})", start.elapsed());
    bencher.bench(|| INDEX.find(&search));
}

#[divan::bench(args = [
    "",
    "s",
    "sol ring",
    "o:\"draw a card\"",
    "is:commander id:rg",
    "is:automatic t:creature pow>=4 mv<=4",
    "(o:sacrifice or o:\"dies\" or o:graveyard) -t:land -c:w",
])]
fn typed(bencher: Bencher, typed: &str) {
    time(bencher, Search { typed: typed.into(), ..Search::default() });
}

#[divan::bench]
fn all_sorted_by_type(bencher: Bencher) {
    time(bencher, Search { order: Order::Type, ..Search::default() });
}

#[divan::bench]
fn like_an_assisted_card(bencher: Bencher) {
    time(bencher, Search { like: Some("Teferi's Protection".into()), ..Search::default() });
}

/// The second lets in Angels of any colour.
#[divan::bench(args = ["Atarka, World Render", "Seluma, Light of Aysen"])]
fn led_by(bencher: Bencher, commander: &str) {
    let deck = Deck { commanders: vec![DeckCard::new(1, commander)], ..Deck::default() };
    time(bencher, Search { within: Allowance::of(&deck, &INDEX.catalog), ..Search::default() });
}

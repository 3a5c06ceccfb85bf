//! Each way to play, from its set-up to a saved game's end.

use std::collections::BTreeSet;
use std::time::Instant;

use rummage_engine::bot::{Level, Playout, Watch};
use rummage_engine::catalog::{Catalog, DeckFormat, starter_decks};
use rummage_engine::model::{Step, Zone};
use rummage_engine::rules::{Answer, Game, Host, Outcome, PlayerId, Prompt, Purpose, Stop};
use rummage_engine::{HouseRules, Save, Seat, Setup, Table, Variant};
use rummage_tests::{all_cards, on_a_deep_stack};

/// Planes and schemes come from the shared cards.
fn setup(variant: Variant, seats: usize, seed: u64) -> Setup {
    let starter = Catalog::starter();
    let seat = |number: usize| {
        let deck = starter_decks()[(number + seed as usize) % 5].in_format(variant.format());
        Seat::new(format!("Seat {number}"), deck.for_game(&starter).unwrap(), None)
    };
    let rules = HouseRules { variant, max_turns: Some(1_000), ..HouseRules::default() };
    let mut setup = Setup { seats: (0..seats).map(seat).collect(), rules, seed: seed.into() };
    let catalog = if variant.supplement().is_some() { all_cards() } else { &starter };
    setup.deal_supplements(variant.stock(catalog)).unwrap();
    setup
}

fn game(variant: Variant, seats: usize, seed: u64) -> Game {
    setup(variant, seats, seed).game().unwrap()
}

#[test]
fn bots_finish_each_variant_and_a_saved_game_ends_the_same_way() {
    finish_and_resume(|variant| variant.supplement().is_none());
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn bots_finish_each_variant_with_planes_or_schemes_and_a_saved_game_ends_the_same_way() {
    finish_and_resume(|variant| variant.supplement().is_some());
}

fn finish_and_resume(is_wanted: fn(Variant) -> bool) {
    for (variant, seed) in Variant::ALL.into_iter().zip(0..).filter(|(variant, _)| is_wanted(*variant)) {
        let seats = 5.clamp(*variant.seats().start(), *variant.seats().end());
        let setup = setup(variant, seats, seed);
        let levels: Vec<Level> = [Level::Normal, Level::Random].into_iter().cycle().take(seats).collect();
        on_a_deep_stack(|| {
            let straight = Playout::play(setup.game().unwrap(), &levels, seed, crate::CHECKED);
            assert_eq!(straight.fault, None, "{variant:?}");
            assert!(matches!(straight.game.outcome(), Some(Outcome::Win(_))), "{variant:?}");

            let mut table = Table::of_bots(setup.game().unwrap(), setup.rules.clone(), &levels, seed, Instant::now());
            table.play_until(straight.decisions / 2);
            let table = Table::resume(Save::read(&table.save("Test").unwrap()[..]).unwrap(), Instant::now()).unwrap();
            assert_eq!(table.rules().variant, variant);
            assert_eq!(table.play_out(Watch::default()).game.state_hash(), straight.game.state_hash(), "{variant:?}");
        });
    }
}

#[test]
fn each_variant_has_its_life_and_its_commander_damage() {
    let terms = |variant, seats| {
        let view = game(variant, seats, 0).seen_by(None, None).view();
        (view.players[0].life, view.lethal_commander_damage, view.commanders.len())
    };
    assert_eq!(terms(Variant::TwoHeadedGiant, 4), (60, Some(21), 4));
    assert_eq!([terms(Variant::Brawl, 2), terms(Variant::Brawl, 3)], [(25, None, 2), (30, None, 3)]);
    assert_eq!(terms(Variant::Duel(DeckFormat::Modern), 2), (20, None, 0));
}

/// The seats that go first, over many seeds.
fn firsts(variant: Variant, seats: usize) -> Vec<u8> {
    let games = (0..20).map(|seed| game(variant, seats, seed));
    games.map(|game| game.seen_by(None, None).active().0).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn the_first_player_is_a_teams_middle() {
    assert_eq!(firsts(Variant::Teams(2), 6), [1, 4]);
    assert_eq!(firsts(Variant::Teams(2), 4), [1, 3]);
    assert_eq!(firsts(Variant::TwoHeadedGiant, 4), [0, 2]);
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn the_archenemy_goes_first() {
    assert_eq!(firsts(Variant::Archenemy(PlayerId(2)), 4), [2]);
}

/// Everyone takes one mulligan, and does nothing else.
struct OneMulligan(BTreeSet<PlayerId>);

impl Host for OneMulligan {
    fn decide(&mut self, _: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        Ok(match prompt.purpose {
            Purpose::KeepHand { .. } => Answer::YesNo(!self.0.insert(prompt.player)),
            _ => prompt.default_answer(),
        })
    }
}

#[test]
fn the_free_mulligan_and_the_first_draw_follow_the_variant() {
    let first_hand = |variant, seats| {
        let (mut game, mut host) = (game(variant, seats, 0), OneMulligan(BTreeSet::new()));
        while game.turns() == 0 || game.seen_by(None, None).step() != Step::FirstMain {
            game.advance(&mut host).unwrap();
        }
        let seen = game.seen_by(None, None);
        seen.count(Zone::Hand, seen.active())
    };
    assert_eq!(first_hand(Variant::Duel(DeckFormat::Pauper), 2), 6);
    assert_eq!(first_hand(Variant::Brawl, 2), 7);
    assert_eq!(first_hand(Variant::TwoHeadedGiant, 4), 7);
    assert_eq!(first_hand(Variant::Teams(2), 4), 8);
}

#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn dealt_planar_decks_share_no_card_and_only_the_archenemy_has_schemes() {
    let decks = |variant| setup(variant, 4, 0).seats.into_iter().map(|seat| seat.entrant.supplementary);
    let (planar, schemes) = (decks(Variant::Planechase), decks(Variant::Archenemy(PlayerId(1))));
    let planes: BTreeSet<_> = planar.flatten().filter(|card| card.is_automatic()).map(|card| card.name).collect();
    assert_eq!(planes.len(), 40);
    assert_eq!(schemes.map(|deck| deck.len()).collect::<Vec<_>>(), [0, 10, 0, 0]);
}

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rummage_model::{ManaCost, ManaTypes};

use super::*;
use crate::mana::can_meet;
use crate::mana::matching::settle;

fn mana_due(cost: &str) -> ManaDue {
    let mut mana_due = ManaDue::default();
    mana_due.add(&cost.parse().unwrap(), 1, 0);
    mana_due
}

fn slot(place: usize) -> Consumable {
    Consumable::Untapped(ObjectId(place as u32))
}

fn supply<'a>(yields: &'a [Vec<Yield>], demands: &'a [Need]) -> Supply<'a> {
    let source = |(place, options): (usize, &'a Vec<Yield>)| {
        let usable = options.iter().enumerate().map(|(number, mana)| Usable { number, mana, restricted: 0 });
        let mut options: SmallVec<[Usable; 2]> = usable.collect();
        options.sort_by_key(|option| std::cmp::Reverse(option.mana.gain()));
        Source { slot: Some(slot(place)), waits: false, options }
    };
    Supply { pool: Vec::new(), sources: yields.iter().enumerate().map(source).collect(), demands }
}

/// "{1}>{W}{U}" takes {1} and gives {W}{U}; "|" parts the ways of one source.
fn can_pay(sources: &[&str], cost: &str) -> bool {
    let option = |text: &str| {
        let (takes, gives) = text.split_once('>').unwrap_or(("", text));
        let (mut takes, generic) = mana_due(takes).readings().next().unwrap();
        takes.extend(std::iter::repeat_n(Pip::Any, generic as usize));
        let gives = gives.parse::<ManaCost>().unwrap().symbols().map(|it| Unit::of(it.types())).collect();
        Yield { takes: takes.into_iter().collect(), cost: 2, gives, ..Yield::default() }
    };
    let yields: Vec<Vec<Yield>> = sources.iter().map(|source| source.split('|').map(option).collect()).collect();
    supply(&yields, &[]).can_pay(&mana_due(cost))
}

/// Tries every way of every source.
fn can_pay_by_trying(yields: &[Vec<Yield>], units: &[Unit], needs: &[Need], mana_due: &ManaDue) -> bool {
    let Some((last, rest)) = yields.split_last() else { return can_meet(needs) && settle(units, mana_due).is_some() };
    can_pay_by_trying(rest, units, needs, mana_due)
        || last.iter().any(|option| {
            let needs = [needs, &option.needs, &[Need::whole(slot(rest.len()))]].concat();
            can_pay_by_trying(rest, &[units, &option.gives].concat(), &needs, mana_due)
        })
}

#[test]
fn the_search_agrees_with_trying_everything() {
    fn need(rng: &mut ChaCha8Rng) -> Need {
        match rng.random_range(0..3) {
            0 => Need::Amount { of: Consumable::Life, amount: rng.random_range(1..3), held: 3 },
            _ => {
                let among = (0..8).filter(|_| rng.random_bool(0.6)).map(slot).collect();
                Need::Choice { among, count: rng.random_range(1..3) }
            }
        }
    }
    let mut payable = 0;
    for seed in 0..2_000 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let option = |rng: &mut ChaCha8Rng, place: usize| {
            let types = ManaTypes::only(ManaType::ALL[rng.random_range(0..2)]);
            let gives = [Unit { count: rng.random_range(1..3), ..Unit::of(types) }].into_iter().collect();
            // As in a game, a way that is listed can be paid for by itself.
            let own = Need::whole(slot(place));
            let needs = rng.random_bool(0.2).then(|| need(rng)).filter(|it| can_meet(&[it.clone(), own]));
            Yield { gives, needs: needs.into_iter().collect(), ..Yield::default() }
        };
        let yields: Vec<Vec<Yield>> =
            (0..6).map(|place| (0..rng.random_range(1..3)).map(|_| option(rng, place)).collect()).collect();
        let demands: Vec<Need> = rng.random_bool(0.5).then(|| need(rng)).into_iter().collect();
        let [white, blue] = ["{W}", "{U}"].map(|pip| pip.repeat(rng.random_range(0..4)));
        let mana_due = mana_due(&format!("{{{}}}{white}{blue}", rng.random_range(4..9)));
        let expected = can_pay_by_trying(&yields, &[], &demands, &mana_due);
        assert_eq!(can_meet(&demands) && supply(&yields, &demands).can_pay(&mana_due), expected, "seed {seed}");
        payable += usize::from(expected);
    }
    assert!((500..1_500).contains(&payable), "{payable} could be paid");
}

#[test]
fn dual_lands_are_matched_to_the_pips_that_need_them() {
    assert!(can_pay(&["{W/U}", "{W}"], "{W}{U}"));
    assert!(!can_pay(&["{W/U}", "{G}"], "{W}{U}"));
}

#[test]
fn signets_cannot_pay_for_each_other() {
    assert!(!can_pay(&["{1}>{W}{U}", "{1}>{B}{R}"], "{1}"));
}

#[test]
fn signets_are_chained_in_the_order_that_leaves_the_right_colors() {
    let sources = ["{G}", "{1}>{W}{U}", "{1}>{B}{R}"];
    assert!(can_pay(&sources, "{W}{U}{B}"));
    assert!(can_pay(&sources, "{B}{R}{W}"));
    assert!(!can_pay(&sources, "{W}{U}{G}{B}"));
}

#[test]
fn filter_land_needs_one_of_its_colors_to_start() {
    let filter = "{C}|{W/U}>{W/U}{W/U}";
    assert!(can_pay(&[filter, "{W}"], "{U}{U}"));
    assert!(!can_pay(&[filter, "{G}"], "{U}"));
    assert!(can_pay(&["{1}>{W}{B}", filter], "{W}{B}"));
}

#[test]
fn three_mana_of_one_color_is_not_split() {
    let lotus = "{W}{W}{W}|{U}{U}{U}";
    assert!(can_pay(&[lotus], "{1}{U}{U}"));
    assert!(!can_pay(&[lotus], "{W}{U}"));
}

#[test]
fn two_or_white_is_paid_either_way() {
    assert!(can_pay(&["{W}", "{G}", "{G}"], "{2/W}{2/W}"));
    assert!(!can_pay(&["{W}", "{G}"], "{2/W}{2/W}"));
}

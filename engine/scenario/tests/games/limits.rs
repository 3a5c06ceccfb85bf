//! Long chains, loops and wide boards: no limit decides a game.

use std::sync::Arc;

use rummage_model::{Card, Zone};
use rummage_rules::{Answer, Game, Host, LogEntry, OBJECT_LIMIT, Outcome, PlayerId, Prompt, Shape, Stop};
use rummage_scenario::{Scenario, Verdict};

use crate::harness::cards::printed;

const A: PlayerId = PlayerId(0);

/// Takes the first action that it is offered, then passes, and says yes to everything.
#[derive(Default)]
struct Eager {
    has_acted: bool,
    log: Vec<String>,
}

impl Host for Eager {
    fn decide(&mut self, _: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        Ok(match &prompt.shape {
            Shape::Action { offers, .. } if !std::mem::replace(&mut self.has_acted, true) => {
                Answer::Act(offers[0].action)
            }
            Shape::YesNo { .. } => Answer::YesNo(true),
            _ => prompt.default_answer(),
        })
    }

    fn keeps_log(&self) -> bool {
        true
    }

    fn log(&mut self, entry: LogEntry) {
        self.log.push(entry.read_by(None).to_text(|player| player.0.to_string()));
    }
}

/// A casts the one card in their hand, and the step is played out. Gives the game and its log.
fn played_out(set_up: &str) -> (Game, Vec<String>) {
    let (mut game, mut host) = (crate::harness::play(set_up).unwrap(), Eager::default());
    let step = game.seen_by(None, None).step();
    while game.outcome().is_none() && game.seen_by(None, None).step() == step {
        game.advance(&mut host).unwrap();
    }
    (game, host.log)
}

fn life(game: &Game, player: PlayerId) -> i32 {
    game.seen_by(None, None).life(player)
}

const DRAIN: &str = "
    card Bond | Enchantment | Whenever you gain life, each opponent loses 1 life. | Whenever an opponent loses life, you gain 1 life.
    A hand: Heal
    A battlefield: Bond";

const ECHO: &str = "
    card Echo | Enchantment | Whenever you gain life, you gain 1 life.
    A hand: Heal";

#[test]
fn a_chain_that_wins_is_no_loop_however_long() {
    let (game, _) = played_out(&format!("{DRAIN}\nB life: 5000"));
    assert_eq!(game.outcome(), Some(&Outcome::Win(vec![A])));
}

#[test]
fn a_drain_of_a_player_who_cant_lose_is_a_draw() {
    let angel = "card Angel | Artifact | You can't lose the game.\nB battlefield: Angel";
    assert_eq!(played_out(&format!("{DRAIN}\n{angel}")).0.outcome(), Some(&Outcome::EndlessLoop));
}

#[test]
fn a_chain_that_uses_up_counters_runs_to_its_end() {
    let (game, _) = played_out(
        "card Well | Artifact | ~ enters with 4500 charge counters on it. | Whenever you gain life, remove a charge counter from ~. If you do, you gain 1 life.
        A hand: Heal
        A battlefield: Well",
    );
    assert_eq!((game.outcome(), life(&game, A)), (None, 4523));
}

#[test]
fn a_chain_may_grow_to_what_a_state_trigger_waits_for() {
    let goal = "card Goal | Enchantment | When an opponent has 5000 or more life, you win the game.";
    let (game, _) = played_out(&format!("{ECHO}\n{goal}\nA battlefield: Echo\nB battlefield: Goal"));
    assert_eq!(game.outcome(), Some(&Outcome::Win(vec![PlayerId(1)])));
}

#[test]
fn an_optional_loop_that_its_player_never_ends_is_ended_and_is_no_draw() {
    let (game, log) = played_out(
        "card Echo | Enchantment | Whenever you gain life, you may gain 1 life.
        A hand: Heal
        A battlefield: Echo",
    );
    assert!(game.outcome().is_none() && life(&game, A) > 64_000);
    assert!(log.iter().any(|line| line.starts_with("The loop has to end")));
}

#[test]
fn a_loop_that_no_choice_ends_is_a_draw() {
    let (game, _) = played_out(
        "card Echo | Enchantment | Whenever a player gains life, target player gains 1 life.
        A hand: Heal
        A battlefield: Echo",
    );
    assert_eq!(game.outcome(), Some(&Outcome::EndlessLoop));
}

#[test]
fn with_a_limited_range_a_loop_is_a_draw_only_for_those_near_it() {
    let (game, _) = played_out(&format!("seats 5\nrange 1\n{ECHO}\nA battlefield: Echo"));
    assert_eq!(game.outcome(), None);
    assert_eq!(Vec::from_iter(game.seen_by(None, None).players()), [PlayerId(2), PlayerId(3)]);
    assert_eq!(game.inspect_zone(Zone::Stack), []);
}

#[test]
fn past_the_limit_of_objects_no_token_is_made_and_play_goes_on() {
    let (game, log) = played_out(
        "card Swarm | Instant | Create X 1/1 green Insect creature tokens, where X is your life total.
        A life: 20005
        A hand: Swarm
        A battlefield: Bear",
    );
    assert_eq!((game.outcome(), game.inspect_zone(Zone::Battlefield).len()), (None, OBJECT_LIMIT));
    assert!(log.contains(&"The limit is 20000 permanents. Tokens not made: 6.".to_owned()));
}

#[test]
fn at_the_limit_of_objects_no_token_is_planned() {
    let (game, log) = played_out(
        "card Swarm | Instant | Create X 1/1 green Insect creature tokens, where X is your life total. For each token you control that entered this turn, create a token that's a copy of it.
        A life: 20000
        A hand: Swarm",
    );
    assert_eq!(game.inspect_zone(Zone::Battlefield).len(), OBJECT_LIMIT);
    assert_eq!(log.iter().filter(|line| line.starts_with("The limit is 20000 permanents.")).count(), 1);
}

#[test]
fn replacements_nest_only_so_deep() {
    let set_up = "card Twice | Enchantment | If you would draw a card, draw two cards instead.
        A hand: Study
        A battlefield: 150 Twice
        A library: 200 Elf";
    let thread = std::thread::Builder::new().stack_size(rummage_bot::STACK_BYTES).spawn(|| played_out(set_up));
    let (_, log) = thread.unwrap().join().unwrap();
    assert_eq!(log.iter().filter(|line| line.starts_with("The limit is 100 replacements")).count(), 1);
}

#[test]
fn a_card_that_nests_deeply_is_unread_or_is_played() {
    let texts = |depth: usize| {
        [
            format!("{}you gain 1 life.", "If you control a land, ".repeat(depth)),
            format!("You gain life equal to {}your life total.", "twice ".repeat(depth)),
            format!("You gain 1 life for each land{}.", " that shares a name with a land".repeat(depth)),
            format!("You gain 1 life.{}", " You may pay 1 life. If you do, you gain 1 life.".repeat(depth)),
        ]
    };
    let cards = [1, 10, 100, 1_000].into_iter().flat_map(texts).map(|text| format!("Tower | Instant | {text}"));
    let read: Vec<Card> =
        cards.map(|card| rummage_oracle::compile(&printed(&card))).filter(Card::is_automatic).collect();
    assert!(read.len() >= 3, "only {} were read", read.len());
    let scenario = r#"{"id": "tower", "starting_life": 20, "first_draw": false,
        "players": [{"seat": "A", "hand": [{"card": "Tower"}]}, {"seat": "B"}],
        "script": [{"turn": 1, "step": "main1", "player": "A", "do": "cast", "card": "Tower"}],
        "stop": {"turn": 1, "step": "end"}, "expect": [{"check": "life", "player": "B", "is": 20}]}"#;
    for card in read.into_iter().map(Arc::new) {
        let play = move || {
            let report = Scenario::parse(scenario).unwrap().play(|_| Some(card.clone()));
            assert!(report.verdict == Verdict::Pass, "{}", report.why);
            // What is stored is read back, or else refused for its depth.
            let error = serde_json::from_slice::<Card>(&serde_json::to_vec(&card).unwrap()).err();
            assert!(error.is_none_or(|error| error.to_string().starts_with("recursion limit exceeded")));
        };
        std::thread::Builder::new().stack_size(rummage_bot::STACK_BYTES).spawn(play).unwrap().join().unwrap();
    }
}

games! {
    a_creature_that_was_phased_out_as_its_turn_began_can_attack: "
        card Vanish | {0} | Instant | Target creature phases out.
        card Cub | {0} | Creature — Bear | 2/2
        A hand: Cub; Vanish
        A casts Cub
        A casts Vanish > Cub
        at 3 main1
        A attacks Cub
        at main2
        ? B: life 18";

    dependency_holds_among_any_number_of_effects: "
        card Bog | - | Land | Each land is a Swamp in addition to its other land types.
        card Moon | {0} | Enchantment | Nonbasic lands are Mountains.
        card Relic | {0} | Enchantment | Creatures you control are artifacts in addition to their other types.
        A battlefield: Bog; Forest; 40 Relic; Moon
        ? Forest: !Swamp";

    creatures_that_count_one_another_are_told_apart: "
        card Coat | {0} | Artifact | Each creature gets +1/+1 for each other creature on the battlefield that shares at least one creature type with it.
        card Cub | {0} | Creature — Bear | 2/2
        card Rat | {0} | Creature — Rat | 1/1 | ~ gets +1/+0 for each other Rat you control.
        A battlefield: Coat; 10 Cub; 8 Rat
        B battlefield: 3 Rat
        ? Cub: 11/11
        ? A's Rat: 18/11
        ? B's Rat: 13/11";

    two_abilities_that_end_the_turn_do_not_trouble_a_bot: "
        card Dial | {0} | Artifact | {0}: End the turn.
        A battlefield: Dial
        B battlefield: Dial
        A activates Dial: {0}
        + A activates Dial: {0}
        ? stack: 0";

    a_long_history_is_read_for_each_permanent: "
        card Swarm | Instant | Create X 1/1 green Insect creature tokens, where X is your life total.
        card Again | Instant | For each token you control that entered this turn, create a token that's a copy of it.
        card Mourn | Instant | You gain 1 life for each creature that died this turn.
        A life: 70
        A hand: 2 Swarm; Again; Slay; Mourn
        A casts Swarm
        at 2 upkeep
        A casts Swarm
        A casts Slay > Insect token#100
        A casts Again
        A casts Mourn
        ? A: battlefield 208 Insect token; life 71";

    each_of_many_like_replacements_applies_once: "
        card Boon | Enchantment | If you would gain life, you gain that much life plus 1 instead.
        A battlefield: 300 Boon
        A hand: Heal
        A casts Heal
        ? A: life 323";

    two_altars_pay_with_two_thousand_creatures: "
        card Altar | Artifact | Sacrifice a creature: Add {C}{C}.
        card Font | Artifact | Sacrifice a creature: Add one mana of any color.
        card Titan | {4}{W}{U}{B}{R}{G} | Enchantment
        A battlefield: Altar; Font; 2000 Elf
        A hand: Titan
        A casts Titan
        ? A: battlefield Titan; graveyard 7 Elf";

    tokens_that_leave_one_by_one_leave_the_rest_as_they_are: "
        card Lord | Creature — Elf | 1/1 | Other creatures you control get +1/+1.
        card Imp | Creature — Imp | 1/1 | Sacrifice ~: You gain 1 life.
        card Horde | Creature — Ooze | */* | ~'s power and toughness are each equal to the number of creatures you control.
        A battlefield: Lord; 4 Imp
        A hand: Horde
        A activates Imp: Sacrifice
        ? Imp: 2/2
        A casts Horde
        A activates Imp: Sacrifice
        ? Horde: 5/5";

    a_copy_of_a_spell_with_devoid_is_colorless_until_an_effect_says_otherwise: "
        card Drone | {0} | Creature — Eldrazi | 1/1 | Devoid | When you cast this spell, copy it.
        card Lens | Artifact | Colorless creatures you control get +2/+2.
        card Dye | Instant | Target creature becomes red until end of turn.
        A battlefield: Lens
        A hand: Drone; Dye
        A casts Drone
        A casts Dye > Drone#1
        ? Drone#1: 1/1; red
        ? Drone#2: 3/3";

    counts_follow_the_permanents_that_come_and_go_on_a_wide_board: "
        card Horde | Creature — Ooze | */* | ~'s power and toughness are each equal to the number of creatures you control.
        card Chief | Creature — Orc | 1/1 | ~ gets +2/+0 for each Elf you control.
        card Flag | Artifact | As long as you control twenty or more creatures, creatures you control have flying.
        card Call | Instant | Create a 1/1 green Elf creature token.
        card Frog | Instant | Target creature has base power and toughness 1/1 until end of turn.
        A battlefield: Horde; Chief; Flag; 16 Elf
        A hand: 3 Call; Slay; Grow; Frog
        A casts Grow > Horde
        A casts Call
        ? Horde: 22/22; !flying
        ? Chief: 35/1
        A casts Call
        ? Horde: 23/23; flying
        A casts Slay > Elf
        ? Horde: 22/22; !flying
        A casts Frog > Horde
        A casts Call
        ? Horde: 4/4";

    a_wide_board_is_searched_by_what_its_permanents_are_now: "
        card Tree | Creature — Treefolk | */* | ~'s power and toughness are each equal to the number of Forests you control.
        card Wake | Instant | Target land becomes a 2/2 creature that's still a land until end of turn.
        card Count | Instant | You gain 1 life for each creature you control.
        A battlefield: Tree; 3 Forest; 70 Elf
        A hand: Forest; Slay; Wake; Count
        A plays Forest
        ? Tree: 4/4
        A casts Slay > Forest
        ? Tree: 3/3
        A casts Wake > Forest
        A casts Count
        ? A: life 92";
}

//! Who chooses first, and what a player may put in order.

use rummage_rules::{Answer, Game, Host, PlayerId, Prompt, Purpose, Shape, Stop};

/// Takes the first action that it is offered, and notes who is asked anything but priority.
#[derive(Default)]
struct Listener {
    has_acted: bool,
    asked: Vec<(PlayerId, Purpose)>,
}

impl Host for Listener {
    fn decide(&mut self, _: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
        match &prompt.shape {
            Shape::Action { offers, .. } if !std::mem::replace(&mut self.has_acted, true) => {
                return Ok(Answer::Act(offers[0].action));
            }
            Shape::Action { .. } => {}
            _ => self.asked.push((prompt.player, prompt.purpose.clone())),
        }
        Ok(prompt.default_answer())
    }
}

/// The seats that are asked for this purpose, in order, once A has taken their one action.
fn seats_asked(set_up: &str, is_it: fn(&Purpose) -> bool) -> Vec<u8> {
    let (mut game, mut host) = (crate::harness::play(set_up).unwrap(), Listener::default());
    let step = game.seen_by(None, None).step();
    while game.seen_by(None, None).step() == step {
        game.advance(&mut host).unwrap();
    }
    host.asked.into_iter().filter(|(_, purpose)| is_it(purpose)).map(|(player, _)| player.0).collect()
}

#[test]
fn replacement_effects_of_one_batch_are_chosen_in_apnap_order() {
    let set_up = "seats 3
        card Quake | Sorcery | ~ deals 1 damage to each creature and each player.
        card Furnace | Enchantment | If a source would deal damage to a permanent or player, it deals double that damage to that permanent or player instead.
        card Torch | Enchantment | If a source would deal damage to a permanent or player, it deals that much damage plus 1 to that permanent or player instead.
        A hand: Quake
        A battlefield: Furnace; Torch; Giant
        B battlefield: Giant
        C battlefield: Giant";
    assert_eq!(seats_asked(set_up, |it| *it == Purpose::Replacement), [0, 0, 1, 1, 2, 2]);
}

#[test]
fn commanders_that_are_returned_at_once_go_home_in_apnap_order() {
    let set_up = "card Flood | Instant | Return all creatures to their owners' hands.
        A hand: Hero (commander); Flood
        B battlefield: Hero (commander)
        A casts Hero";
    assert_eq!(seats_asked(set_up, |it| matches!(it, Purpose::CommandZone(_))), [0, 1]);
}

#[test]
fn the_order_of_a_cost_is_asked_only_where_it_matters() {
    let asked = |ability: &str| {
        let set_up = format!(
            "card Urn | Artifact | {ability} | {{T}}, Sacrifice ~, Pay 1 life: Draw a card.\nA battlefield: Urn"
        );
        seats_asked(&set_up, |it| *it == Purpose::CostOrder).len()
    };
    let abilities = ["Whenever you lose life, scry 1.", "Whenever a creature enters, scry 1."];
    assert_eq!(abilities.map(asked), [1, 0]);
}

/// Plays on from the set-up, and pays the parts of a cost in this order.
fn hand_after_paying(order: Vec<usize>) -> usize {
    struct Payer(Listener, Vec<usize>);
    impl Host for Payer {
        fn decide(&mut self, game: &Game, prompt: &Prompt) -> Result<Answer, Stop> {
            if prompt.purpose == Purpose::CostOrder {
                Ok(Answer::Order(self.1.clone()))
            } else {
                self.0.decide(game, prompt)
            }
        }
    }
    let set_up =
        "card Urn | Artifact | Whenever you lose life, draw a card. | Sacrifice ~, Pay 1 life: You gain 1 life.
        A battlefield: Urn";
    let (mut game, mut host) = (crate::harness::play(set_up).unwrap(), Payer(Listener::default(), order));
    let step = game.seen_by(None, None).step();
    while game.seen_by(None, None).step() == step {
        game.advance(&mut host).unwrap();
    }
    game.seen_by(None, None).count(rummage_model::Zone::Hand, PlayerId(0))
}

#[test]
fn a_permanent_that_is_sacrificed_last_sees_the_rest_of_the_cost_paid() {
    assert_eq!([vec![0, 1], vec![1, 0]].map(hand_after_paying), [0, 1]);
}

games! {
    two_tramplers_share_lethal_damage_and_both_get_through: "
        card Rhino | Creature | 3/3 | Trample | Whenever ~ deals combat damage to a player, draw a card.
        card Guard | Creature | 0/4 | ~ can block an additional creature each combat.
        A battlefield: 2 Rhino
        B battlefield: Guard
        A attacks Rhino; Rhino
        B blocks Guard on Rhino#1; Guard on Rhino#2
        at main2 > 2; 2; 1; 0; 1
        ? A: hand 2
        ? B: life 18; graveyard Guard";

    each_replicate_triggers_for_its_own_payments: "
        card Hive | {1} | Enchantment | Each instant spell you cast has replicate {1}.
        card Mend | {0} | Instant | Replicate {1} | You gain 1 life.
        card Stifle | Instant | Counter target triggered ability.
        A battlefield: Hive; 4 Forest
        A hand: Mend
        B hand: Stifle
        A casts Mend > 2; 2
        + ? stack: 3
        + B casts Stifle
        ? A: life 23";

    only_the_casualty_that_was_paid_triggers: "
        card Boss | Enchantment | Each instant spell you cast has casualty 1.
        card Mend | Instant | Casualty 1 | You gain 1 life.
        A battlefield: Boss; Bear
        A hand: Mend
        A casts Mend > no; yes
        + ? stack: 2
        ? A: life 22";

    the_controller_chooses_which_defending_player_is_meant: "
        seats 3
        card Jeer | Instant | Defending player loses 5 life.
        A battlefield: Bear; Ogre
        A hand: Jeer
        A attacks Bear at B; Ogre at C
        A casts Jeer > C
        ? B: life 20
        ? C: life 15";
}

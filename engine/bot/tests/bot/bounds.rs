use rummage_bot::{ACTIONS_PER_STEP, ACTIONS_PER_TURN, Bot, CHOICES_PER_TURN, Level, Stance};
use rummage_rules::{Action, Answer, ObjectId, Offer, PlayerId, Prompt, Purpose, Shape};

use crate::position::*;

fn prompt(purpose: Purpose, shape: Shape) -> Prompt {
    Prompt {
        player: PlayerId(0),
        on_behalf_of: None,
        source: None,
        purpose,
        shape,
        cancellable: false,
        shown: Vec::new(),
    }
}

/// A priority with many free abilities, so that passing by chance is rare.
fn priority(abilities: u16) -> Prompt {
    let offer =
        |ability| Offer { action: Action::Activate { source: ObjectId(0), ability }, mana: false, assisted: false };
    prompt(Purpose::Priority, Shape::Action { offers: (0..abilities).map(offer).collect(), tools: true })
}

fn answers(bot: &mut Bot, prompt: &Prompt, times: usize, mut after: impl FnMut(&mut Bot)) -> Vec<Answer> {
    let game = Position::new(&[40, 40]).game;
    let mut ask = |_| {
        let answer = bot.decide(game.seen_by(Some(prompt.player), Some(prompt)), prompt);
        after(bot);
        answer
    };
    (0..times).map(&mut ask).collect()
}

fn random() -> Bot {
    Bot::new(Level::Random, 1, PlayerId(0))
}

#[test]
fn a_bot_begins_only_so_many_actions_in_a_step() {
    let answers = answers(&mut random(), &priority(100), 500, |_| {});
    assert_eq!(answers.iter().filter(|answer| **answer != Answer::Pass).count(), ACTIONS_PER_STEP);
}

#[test]
fn a_reversed_action_is_not_tried_again_in_that_step() {
    let answers = answers(&mut random(), &priority(3), 100, Bot::reversed);
    assert_eq!(answers.iter().filter(|answer| **answer != Answer::Pass).count(), 3);
}

#[test]
fn an_optional_loop_is_broken_off() {
    let again = prompt(Purpose::NewTargets, Shape::YesNo { default: true });
    let answers = answers(&mut Bot::new(Level::Normal, 1, PlayerId(0)), &again, CHOICES_PER_TURN as usize + 1, |_| {});
    assert_eq!((answers.first(), answers.last()), (Some(&Answer::YesNo(true)), Some(&Answer::YesNo(false))));
}

#[test]
fn a_free_ability_that_is_always_good_does_not_hang_the_turn() {
    let played = Position::new(&[40, 40]).board(0, &["Font|{1}|Artifact||{0}: You gain 20 life."]).play();
    assert!((1..=ACTIONS_PER_TURN as usize).contains(&played.actions));
}

#[test]
fn a_bot_that_is_saved_and_read_back_plays_on_the_same() {
    let mut bot = random();
    answers(&mut bot, &priority(100), 5, |_| {});
    let mut copy: Bot = serde_json::from_str(&serde_json::to_string(&bot).unwrap()).unwrap();
    assert_eq!(answers(&mut copy, &priority(100), 60, |_| {}), answers(&mut bot, &priority(100), 60, |_| {}));
}

#[test]
fn a_normal_bot_keeps_three_lands_and_not_none_or_seven() {
    let keeps = |lands: usize| {
        let game = Position::new(&[40, 40]).hand(0, &vec![FOREST; lands]).hand(0, &vec![GIANT; 7 - lands]).game;
        let ask = prompt(Purpose::KeepHand { to_bottom: 0 }, Shape::YesNo { default: true });
        Bot::new(Level::Normal, 0, ask.player).decide(game.seen_by(Some(ask.player), Some(&ask)), &ask)
    };
    assert_eq!([0, 1, 3, 7].map(keeps), [false, false, true, false].map(Answer::YesNo));
}

#[test]
fn a_panic_in_a_bot_costs_one_default_answer() {
    let (game, mut bot) = (Position::new(&[40, 40]).game, Bot::new(Level::Normal, 1, PlayerId(0)));
    let ask = prompt(Purpose::NewTargets, Shape::YesNo { default: false });
    let seen = game.seen_by(Some(ask.player), Some(&ask));
    let (answer, fault) = bot.answer(seen, &ask, || panic!("no stance"));
    assert_eq!(answer, Answer::YesNo(false));
    assert!(fault.unwrap().contains("no stance"));
    assert_eq!(bot.answer(seen, &ask, Stance::default), (Answer::YesNo(true), None));
}

#[test]
fn an_illegal_answer_of_a_bot_costs_one_default_answer() {
    let game = Position::new(&[40, 40]).game;
    let ask = prompt(Purpose::KeepHand { to_bottom: 0 }, Shape::Number { min: 1, max: 3, default: 2 });
    let (answer, fault) = random().answer(game.seen_by(Some(ask.player), Some(&ask)), &ask, Stance::default);
    assert_eq!(answer, Answer::Number(2));
    assert!(fault.unwrap().contains("refused"));
}

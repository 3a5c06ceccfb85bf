//! The ways in which a slip of the hand could cost a player something, and what keeps each from doing so.

use egui::{Event, Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use rummage::table::{Screen, WindowRequest};
use rummage::ui::theme;
use rummage_engine::model::Step;
use rummage_engine::rules::*;
use rummage_engine::{Question, Request};

use super::sample::*;
use super::seat::Seat;

/// In seconds.
const FRAME: f32 = 0.03;

impl Seat {
    /// With frames as short as a real window's.
    fn quick(sample: &Sample, question: Question) -> Seat {
        let builder = Harness::builder().with_size(theme::size::WINDOW).with_step_dt(FRAME).with_max_steps(100);
        let draw = |ui: &mut egui::Ui, (screen, _): &mut (Screen, Option<WindowRequest>)| _ = screen.ui(ui, &mut ());
        let mut seat =
            Seat { harness: builder.with_context_setup(theme::install).build_ui_state(draw, Default::default()) };
        seat.show(sample, question);
        seat
    }

    /// The question has just come.
    fn ask(&mut self, sample: &Sample, number: u64, question: Question) {
        self.harness.state_mut().0.receive(sample.update(Some(Question { number, ..question })));
        self.harness.step();
    }

    fn pause(&mut self) {
        self.harness.run_steps((theme::time::NEW_QUESTION as f32 / FRAME) as usize + 1);
    }

    /// As a keyboard tells it: the key, its text, and its release.
    fn strike(&mut self, key: Key, text: &str) {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        let text = (!text.is_empty()).then(|| Event::Text(text.into()));
        self.harness.input_mut().events.extend([event(true)].into_iter().chain(text).chain([event(false)]));
        self.harness.step();
    }

    fn space(&mut self) {
        self.strike(Key::Space, " ");
    }

    fn type_keys(&mut self, text: &str) {
        for letter in text.chars().map(String::from) {
            self.strike(Key::from_name(&letter).unwrap(), &letter);
        }
    }

    fn click_at(&mut self, pos: egui::Pos2) {
        let button = |pressed| Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        for event in [Event::PointerMoved(pos), button(true), button(false)] {
            self.harness.input_mut().events.push(event);
            self.harness.step();
        }
    }
}

fn may(source: ObjectId) -> Question {
    let mut question = question(Purpose::KeepWinningFlip, Shape::YesNo { default: false });
    question.prompt.source = Some(source);
    question
}

fn search(sample: &mut Sample, names: &[&str]) -> Question {
    sample.view.shown = names.iter().map(|name| sample.object(0, &creature(name))).collect();
    let cards: Vec<ObjectId> = sample.view.shown.iter().map(|card| card.id).collect();
    let mut question = pick(Verb::Search, &cards, 0, 1);
    question.prompt.shown = cards;
    question
}

fn on_stack(sample: &mut Sample, seat: u8, name: &str) {
    let object = sample.object(seat, &creature(name));
    sample.view.stack.push(StackView { object, ..StackView::default() });
}

#[test]
fn a_search_takes_the_typing_and_no_hotkey_acts() {
    let mut sample = Sample::new(2);
    let asked = search(&mut sample, &["Moss Bear", "Doubling Fox", "Doubling Season"]);
    let mut seat = Seat::quick(&sample, asked);
    seat.type_keys("doubling season");
    assert_eq!(seat.requests(), []);
    assert!(seat.shows("Doubling Season") && !seat.shows("Moss Bear") && !seat.shows("Doubling Fox"));
    seat.strike(Key::Enter, "");
    seat.harness.step();
    seat.strike(Key::Enter, "");
    assert_eq!(seat.answers(), [Answer::Pick(vec![2])]);
}

#[test]
fn only_its_button_gives_a_search_up() {
    let mut sample = Sample::new(2);
    let asked = search(&mut sample, &["Moss Bear"]);
    let mut seat = Seat::at(&sample, asked);
    [Key::Space, Key::N, Key::Enter].into_iter().for_each(|key| seat.press(key));
    assert_eq!(seat.requests(), []);
    seat.click("Find nothing");
    assert_eq!(seat.answers(), [Answer::Pick(Vec::new())]);
}

#[test]
fn no_hotkey_acts_behind_a_dialog_or_a_zones_browser() {
    let mut sample = Sample::new(2);
    let play = Action::PlayLand { card: sample.hold(&forest()), back: false };
    sample.bury(0, &creature("Moss Bear"));
    let mut seat = Seat::at(&sample, pick_words(&["Draw.".into(), "Mill.".into()], 1, 1, PickRule::Free));
    seat.type_keys("ufhzpst1");
    assert_eq!(seat.requests(), []);
    assert!(!seat.shows("Save this game") && !seat.shows("Table tools"));

    let mut seat = Seat::at(&sample, priority(&[(play, "Play Forest")]));
    seat.click("our graveyard");
    seat.space();
    seat.type_keys("1 uz");
    assert_eq!(seat.requests(), []);
    seat.expect("Nothing matches.");
}

#[test]
fn enter_completes_half_a_name_before_it_gives_it() {
    let suggestions = vec!["Grey Moss Bear".into(), "Moss Bear".into()];
    let mut seat = Seat::quick(&Sample::new(2), question(Purpose::Vote, Shape::Name { suggestions }));
    seat.type_keys("moss");
    seat.strike(Key::Enter, "");
    seat.harness.step();
    assert_eq!(seat.requests(), []);
    seat.strike(Key::Enter, "");
    assert_eq!(seat.answers(), [Answer::Name("Moss Bear".into())]);
}

#[test]
fn held_priority_outlasts_a_spell_and_ends_with_passing_the_turn() {
    let mut sample = Sample::new(2);
    on_stack(&mut sample, 0, "Moss Bear");
    let mut seat = Seat::at(&sample, priority(&[]));
    seat.press(Key::H);
    seat.press(Key::Space);
    let requests = seat.requests();
    let [Request::Prefer(held), Request::Answer { .. }] = &requests[..] else { panic!("{requests:?}") };
    assert!(held.full_control);

    sample.view.stack.clear();
    seat.show(&sample, Question { number: 2, ..priority(&[]) });
    seat.press(Key::U);
    let requests = seat.requests();
    let [Request::Prefer(after), Request::PassUntilMyTurn(true)] = &requests[..] else { panic!("{requests:?}") };
    assert!(!after.full_control);
}

#[test]
fn a_name_is_typed_without_a_click() {
    let mut seat = Seat::at(&Sample::new(2), question(Purpose::Vote, Shape::Name { suggestions: Vec::new() }));
    seat.type_keys("sun up");
    seat.strike(Key::Enter, "");
    assert_eq!(seat.requests(), [Request::Answer { question: 1, answer: Answer::Name("sun up".into()) }]);
}

#[test]
fn digits_type_x() {
    let mut sample = Sample::new(2);
    sample.hold(&forest());
    let mut seat = Seat::at(&sample, question(Purpose::X, Shape::Number { min: 2, max: 15, default: 2 }));
    for (digits, x) in [("1", 2), ("2", 12), ("7", 15), ("9", 9)] {
        seat.type_keys(digits);
        seat.harness.step();
        seat.control(&format!("=X = {x}"));
    }
    seat.strike(Key::Backspace, "");
    seat.type_keys("13");
    seat.strike(Key::Enter, "");
    assert_eq!(seat.answers(), [Answer::Number(13)]);
}

#[test]
fn drumming_on_space_does_not_answer_a_new_question() {
    let mut sample = Sample::new(2);
    let bear = sample.put(0, &creature("Moss Bear"), |_| {});
    let mut seat = Seat::quick(&sample, priority(&[]));
    seat.space();
    seat.ask(&sample, 2, may(bear));
    for _ in 0..5 {
        seat.harness.run_steps(6);
        seat.space();
    }
    assert_eq!(seat.answers(), [Answer::Pass]);
    seat.pause();
    seat.expect("That press came too soon");
    seat.space();
    assert_eq!(seat.answers(), [Answer::YesNo(true)]);
    // Nor does a second press of that yes pass.
    seat.ask(&sample, 3, priority(&[]));
    seat.space();
    assert_eq!(seat.answers(), []);
}

#[test]
fn passing_is_as_quick_as_the_presses_until_another_player_does_something_new() {
    let mut sample = Sample::new(2);
    (0..3).for_each(|_| on_stack(&mut sample, 1, "Moss Bear"));
    let mut seat = Seat::quick(&sample, priority(&[]));
    for number in 2..7 {
        seat.space();
        sample.view.stack.pop();
        seat.ask(&sample, number, priority(&[]));
    }
    seat.space();
    assert_eq!(seat.answers(), vec![Answer::Pass; 6]);
    on_stack(&mut sample, 1, "Wrath Bear");
    seat.ask(&sample, 7, priority(&[]));
    seat.space();
    seat.strike(Key::U, "u");
    assert_eq!(seat.requests(), []);
}

#[test]
fn a_double_click_plays_one_card_and_a_quick_click_elsewhere_plays_another() {
    let mut sample = Sample::new(2);
    let cards = ["Ash Bear", "Elm Bear", "Oak Bear"].map(|name| sample.hold(&creature(name)));
    let [first, second, third] = cards.map(|card| Action::Cast { card, back: false });
    let mut seat = Seat::quick(&sample, priority(&[(first, "Cast")]));
    let (here, there) = (seat.place("Elm Bear"), seat.place("Oak Bear"));
    seat.show(&sample, priority(&[(second, "Cast")]));
    seat.ask(&sample, 2, priority(&[(second, "Cast")]));
    seat.click_at(here);
    seat.ask(&sample, 3, priority(&[(second, "Cast"), (third, "Cast")]));
    seat.click_at(here);
    assert_eq!(seat.answers(), [Answer::Act(second)]);
    seat.click_at(there);
    assert_eq!(seat.answers(), [Answer::Act(third)]);
}

#[test]
fn passing_with_mana_unspent_asks_once() {
    let (mut sample, mut asked) = (Sample::new(2), priority(&[]));
    asked.wording.unspent_mana = "{G}{G}".into();
    let mut seat = Seat::quick(&sample, asked.clone());
    seat.space();
    seat.space();
    seat.pause();
    seat.expect("unspent");
    assert_eq!(seat.answers(), []);
    seat.control("Pass anyway");
    seat.space();
    assert_eq!(seat.answers(), [Answer::Pass]);

    // While a spell resolves, the mana stays.
    on_stack(&mut sample, 0, "Moss Bear");
    let mut seat = Seat::at(&sample, asked);
    seat.space();
    assert_eq!(seat.answers(), [Answer::Pass]);
}

#[test]
fn passing_the_last_chance_to_play_a_land_asks_once() {
    let mut sample = Sample::new(2);
    let asked = priority(&[(Action::PlayLand { card: sample.hold(&forest()), back: false }, "Play Forest")]);
    let mut seat = Seat::at(&sample, asked.clone());
    seat.press(Key::Space);
    assert_eq!(seat.answers(), [Answer::Pass], "the second main phase is still to come");
    sample.view.step = Step::SecondMain;
    seat.show(&sample, Question { number: 2, ..asked.clone() });
    seat.press(Key::Space);
    seat.expect("You can still play a land.");
    seat.press(Key::Escape);
    assert_eq!(seat.requests(), []);
    seat.control("=End turn");
    seat.press(Key::Space);
    assert_eq!(seat.answers(), [Answer::Pass]);

    (sample.view.turn, sample.view.step) = (7, Step::FirstMain);
    seat.show(&sample, Question { number: 3, ..asked });
    seat.press(Key::U);
    assert_eq!(seat.requests(), []);
    seat.click("Pass anyway");
    assert_eq!(seat.requests(), [Request::PassUntilMyTurn(true)]);
}

#[test]
fn nothing_in_a_dialog_moves_as_it_is_used() {
    let mut sample = Sample::new(2);
    let names: Vec<String> = (0..14).map(|number| format!("Bear {}", char::from(b'A' + number))).collect();
    let asked = search(&mut sample, &names.iter().map(String::as_str).collect::<Vec<_>>());
    let mut seat = Seat::at(&sample, asked);
    let places =
        |seat: &Seat| [seat.control("Find nothing").rect(), seat.harness.get_by_label("Search the choices").rect()];
    let (before, card) = (places(&seat), seat.control("Bear B").rect());
    seat.click("Bear B");
    assert_eq!((places(&seat), seat.control("Bear B").rect()), (before, card));
    seat.type_keys("none such");
    seat.harness.run();
    assert_eq!(places(&seat), before);

    let words = ["Red", "Green", "Blue", "Black", "White"].map(String::from);
    let mut seat = Seat::at(&sample, pick_words(&words, 2, 2, PickRule::Free));
    let before = seat.control("White").rect();
    seat.click("Red");
    assert!(seat.control("White").rect().min.distance(before.min) < 1.0);
}

#[test]
fn a_browsers_tabs_stay_under_the_pointer() {
    let mut sample = Sample::new(2);
    (0..9).for_each(|_| _ = sample.bury(1, &creature("Moss Bear")));
    let mut seat = Seat::at(&sample, None);
    seat.click("Ash's exile");
    let before = [seat.control("Graveyard 9").rect(), seat.control("=Close").rect()];
    seat.click("Graveyard 9");
    assert_eq!([seat.control("Graveyard 9").rect(), seat.control("=Close").rect()], before);
}

#[test]
fn the_main_button_is_in_one_place_for_every_question() {
    let mut sample = Sample::new(2);
    let mut asked = may(sample.put(0, &creature("Moss Bear"), |_| {}));
    asked.wording.alike_to_come = 3;
    let mut seat = Seat::at(&sample, priority(&[]));
    let before = seat.control("To combat").rect();
    seat.show(&sample, Question { number: 2, ..asked });
    assert_eq!(seat.control("=Yes").rect(), before);
}

#[test]
fn a_run_of_like_triggers_is_counted_and_answered_at_once() {
    let mut sample = Sample::new(2);
    let artist = sample.put(0, &creature("Artist"), |_| {});
    let asked = |place: u64| {
        let mut question = may(artist);
        (question.number, question.wording.alike_to_come) = (place, 14 - place as usize);
        question
    };
    let mut seat = Seat::quick(&sample, asked(1));
    // The same question again takes the same press at once.
    for place in 2..=7 {
        seat.space();
        seat.ask(&sample, place, asked(place));
    }
    assert_eq!(seat.answers().len(), 6);
    seat.expect("Artist · 7 of 14");
    seat.press(Key::D);
    assert_eq!(seat.control("The same for the other 7").accesskit_node().toggled(), Some(true.into()));
    seat.press(Key::N);
    assert_eq!(seat.requests(), [Request::AnswerAlike { question: 7, answer: Answer::YesNo(false) }]);
}

#[test]
fn an_ability_is_activated_several_times_from_its_menu() {
    let mut sample = Sample::new(2);
    let action = Action::Activate { source: sample.put(0, &creature("Moss Bear"), |_| {}), ability: 0 };
    let mut seat = Seat::at(&sample, priority(&[(action, "Sacrifice a creature: Scry 1.")]));
    ["Moss Bear", "Raise the times", "Raise the times", "Scry 1"].into_iter().for_each(|name| seat.click(name));
    assert_eq!(seat.requests(), [Request::ActivateTimes { question: 1, action, times: 3 }]);
}

#[test]
fn the_tools_offer_to_pay_the_mana_that_an_unread_line_names() {
    let by_hand = Purpose::ByHand("{T}, {2}{G}: Whistle a tune.".into());
    let mut seat = Seat::at(&Sample::new(2), question(by_hand, Shape::Action { offers: vec![], tools: true }));
    seat.click("Pay 2 green");
    assert_eq!(seat.answers(), [Answer::Tool(Tool::PayMana("{2}{G}".parse().unwrap()))]);
}

#[test]
fn the_mulligans_dialog_has_its_note() {
    let mut sample = Sample::new(4);
    sample.hold(&forest());
    let mut asked = question(Purpose::KeepHand { to_bottom: 0 }, Shape::YesNo { default: true });
    asked.wording.note = "You go third of four. A mulligan is free.".into();
    Seat::at(&sample, asked).expect("You go third of four. A mulligan is free.");
}

#[test]
fn the_escape_that_leaves_a_field_cancels_nothing() {
    let mut sample = Sample::new(2);
    let mut asked = may(sample.put(0, &creature("Moss Bear"), |_| {}));
    asked.prompt.cancellable = true;
    let mut seat = Seat::at(&sample, asked);
    seat.press(Key::G);
    seat.press(Key::Escape);
    assert_eq!(seat.requests(), []);
    seat.press(Key::Escape);
    assert_eq!(seat.answers(), [Answer::Cancel]);
}

#[test]
fn the_click_that_closes_a_menu_does_nothing_else() {
    let mut sample = Sample::new(2);
    let bear = sample.put(0, &creature("Moss Bear"), |_| {});
    sample.hold(&forest());
    let mut seat = Seat::at(&sample, attack(&[bear], 1..2));
    seat.right_click("Forest");
    seat.click("Moss Bear");
    assert!(!seat.shows("Attack with 1"));
    seat.click("Moss Bear");
    seat.expect("Attack with 1");
}

#[test]
fn a_players_own_turn_is_not_passed_while_something_else_is_asked() {
    let mut sample = Sample::new(2);
    let bear = sample.put(0, &creature("Moss Bear"), |_| {});
    let mut seat = Seat::at(&sample, may(bear));
    seat.press(Key::U);
    assert_eq!(seat.requests(), []);
    seat.expect("Answer this before you pass");
    sample.view.active = PlayerId(1);
    seat.show(&sample, Question { number: 2, ..may(bear) });
    seat.press(Key::U);
    assert_eq!(seat.requests(), [Request::PassUntilMyTurn(true)]);
}

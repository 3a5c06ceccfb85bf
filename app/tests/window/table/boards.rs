//! What the table shows.

use egui::{Key, Rect, vec2};
use egui_kittest::kittest::Queryable;
use rummage::table::WindowRequest;
use rummage_engine::model::{CounterKind, Keyword, Step};
use rummage_engine::rules::*;
use rummage_engine::{Request, Update};

use super::sample::*;
use super::seat::{Seat, controls};

#[test]
fn permanents_that_are_alike_pile_up_and_others_do_not() {
    let mut sample = Sample::new(2);
    let lands = sample.put_many(0, &forest(), 5);
    sample.put(0, &forest(), |land| land.tapped = true);
    sample.put(0, &face("Moss Charm", "{G}", "Enchantment — Aura", None, ""), |aura| {
        aura.attached_to = Some(lands[0].into())
    });
    let seat = Seat::at(&sample, None);
    seat.control("Forest, pile of 4, on your battlefield");
    seat.control("Forest, tapped, on your battlefield");
    let (host, aura) = (seat.control("=Forest, on your battlefield"), seat.control("Moss Charm, attached to Forest"));
    assert!(host.rect().expand(2.0).intersects(aura.rect()));
}

#[test]
fn a_card_tells_its_state() {
    let mut sample = Sample::new(2);
    sample.put(1, &creature("Moss Bear"), |bear| {
        (bear.size, bear.damage, bear.summoning_sick, bear.token) = (Some((4, 4)), 1, true, true);
        bear.counters = vec![(CounterKind::PLUS_ONE, 2)];
        bear.keywords.insert(Keyword::Flying);
    });
    let state =
        "=Moss Bear, 4/4, token, summoning sick, gained flying, 2 +1/+1 counters, 1 damage, on Ash's battlefield";
    Seat::at(&sample, None).control(state);
}

#[test]
fn commander_damage_warns_from_fifteen() {
    let mut sample = Sample::new(3);
    sample.commander(1, &creature("Odo"), 4);
    sample.view.players[0].commander_damage = vec![(CommanderId(0), 15)];
    sample.view.players[2].commander_damage = vec![(CommanderId(0), 14)];
    let seat = Seat::at(&sample, None);
    seat.expect("Warning: 15 commander damage from Odo to Me");
    seat.expect("14 commander damage from Odo to Birch");
    assert!(!seat.shows("Warning: 14"));
    seat.expect("Commander Odo, tax 4");
}

#[test]
fn every_seat_fits_the_window_and_overlaps_no_other() {
    for (seats, size) in
        [(2, vec2(800.0, 600.0)), (6, vec2(1280.0, 720.0)), (13, vec2(800.0, 600.0)), (13, vec2(3840.0, 2160.0))]
    {
        let seat = Seat::sized(&Sample::new(seats), priority(&[]), size);
        let mut rects: Vec<Rect> = controls(&seat.harness, &["Opponent: "]).iter().map(|board| board.rect()).collect();
        assert_eq!(rects.len(), usize::from(seats) - 1);
        rects.extend([seat.control("Your seat").rect(), seat.control("To combat").rect()]);
        for (place, rect) in rects.iter().enumerate() {
            assert!(Rect::from_min_size(egui::Pos2::ZERO, size).contains_rect(*rect), "{seats} seats: {rect}");
            assert!(rects[..place].iter().all(|other| !other.intersects(*rect)), "{seats} seats: {rect}");
        }
    }
}

#[test]
fn any_of_two_hundred_permanents_can_be_picked_in_a_small_window() {
    let mut sample = Sample::new(6);
    let bears: Vec<_> = (0..200).map(|number| sample.put(3, &creature(&format!("Bear {number}")), |_| {})).collect();
    let mut seat = Seat::sized(&sample, pick(Verb::Destroy, &bears, 3, 3), vec2(800.0, 600.0));
    let small = seat.control("Opponent: Cedar").rect();
    seat.click("Enlarge Cedar's board");
    assert!(seat.control("Opponent: Cedar").rect().area() > 2.0 * small.area());
    for name in ["Bear 0,", "Bear 99,", "Bear 199,"] {
        seat.control(name).scroll_to_me();
        seat.harness.run();
        seat.click(name);
    }
    seat.click("Destroy 3");
    assert_eq!(seat.answers(), [Answer::Pick(vec![0, 99, 199])]);
}

#[test]
fn a_graveyard_is_searched_and_cast_from() {
    let mut sample = Sample::new(2);
    sample.bury(0, &creature("Moss Bear"));
    let card = sample.bury(0, &face("Second Thought", "{U}", "Instant", None, "Flashback {2}{U}"));
    let cast = Action::Cast { card, back: false };
    let mut seat = Seat::at(&sample, priority(&[(cast, "Cast")]));
    seat.click("Your graveyard: 2");
    seat.type_in("Search this zone", "flashback inst");
    assert!(!seat.shows("Moss Bear"));
    seat.click("Second Thought|can be cast");
    assert_eq!(seat.answers(), [Answer::Act(cast)]);
}

#[test]
fn a_name_in_the_log_shows_its_card() {
    let mut sample = Sample::new(2);
    sample.log =
        vec![LogLine::new(LogKind::Plain, vec![Span::Card(creature("Moss Bear")), Span::Text(" dies.".into())])];
    let mut seat = Seat::at(&sample, None);
    assert!(!seat.shows("Preview: Moss Bear"));
    let line = seat.harness.get_by_label("Log: Moss Bear dies.").rect();
    seat.harness.hover_at(line.left_center() + vec2(10.0, 0.0));
    seat.harness.run();
    seat.expect("Preview: Moss Bear");
}

#[test]
fn a_click_on_a_step_sets_a_stop() {
    let mut seat = Seat::at(&Sample::new(2), None);
    seat.click("Step: upkeep");
    seat.right_click("Step: draw step");
    let Some(Request::Prefer(preferences)) = seat.requests().pop() else { panic!("no preferences") };
    assert!(preferences.stops_on_my_turn.contains(Step::Upkeep) && !preferences.stops_on_my_turn.contains(Step::Draw));
    assert_eq!(preferences.stops_on_other_turns, [Step::Draw, Step::End].into_iter().collect());
}

#[test]
fn conceding_asks_first_and_then_the_player_can_watch_to_the_end() {
    let mut sample = Sample::new(3);
    let mut seat = Seat::at(&sample, priority(&[]));
    seat.click("Game menu");
    seat.click("=Concede");
    seat.press(Key::Space);
    seat.click("Play on");
    assert!(seat.requests().is_empty());
    seat.click("Game menu");
    seat.click("=Concede");
    seat.click("Concede the game");
    assert!(matches!(seat.requests()[..], [Request::Concede]));

    sample.view.players[0].lost = Some(Loss::Concession);
    seat.show(&sample, None);
    seat.click("Watch on");
    assert!(!seat.shows("Me: conceded"));
    sample.view.players[1].lost = Some(Loss::CommanderDamage);
    sample.view.outcome = Some(Outcome::Win(vec![PlayerId(2)]));
    seat.show(&sample, None);
    seat.expect("Birch wins");
    seat.expect("Ash: took lethal commander damage");
    seat.click("Play again");
    assert_eq!(seat.harness.state().1, Some(WindowRequest::PlayAgain));
}

#[test]
fn a_broken_game_says_why_and_can_be_left() {
    let mut seat = Seat::at(&Sample::new(2), None);
    seat.harness.state_mut().0.receive(Update::Broke("The rules failed.".into()));
    seat.harness.run();
    seat.expect("The rules failed.");
    seat.click("Leave the table");
    assert_eq!(seat.harness.state().1, Some(WindowRequest::Leave));
}

#[test]
fn rarer_states_are_named() {
    let mut sample = Sample::new(2);
    sample.put(0, &creature(""), |it| (it.face_down, it.other_face) = (true, Some(creature("Wolf"))));
    sample.put(1, &creature("Elk"), |it| it.phased_out = true);
    (sample.view.day, sample.view.initiative) = (Some(false), Some(PlayerId(1)));
    sample.view.players[0].notes.push("City's blessing".into());
    let seat = Seat::at(&sample, None);
    for words in
        ["face down, in truth Wolf", "Elk, 2/2, phased out", ", night", "The initiative: Ash", "Me: City's blessing"]
    {
        seat.expect(words);
    }
}

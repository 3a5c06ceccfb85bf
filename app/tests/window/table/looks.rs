//! The room that boards and the hand get, groups, icons and animations.

use egui::{Key, Rect, Shape, pos2, vec2};
use egui_kittest::kittest::Queryable;
use rummage::ui::options::Options;
use rummage_engine::model::Keyword;
use rummage_engine::rules::*;
use rummage_engine::{Snapshot, Update};

use super::sample::*;
use super::seat::Seat;

impl Seat {
    /// The words that are painted within a rectangle.
    fn painted_in(&self, rect: Rect) -> Vec<String> {
        let texts = self.harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) if rect.contains_rect(text.visual_bounding_rect()) => Some(&text.galley),
            _ => None,
        });
        texts.map(|galley| galley.rows.iter().map(|row| row.text()).collect()).collect()
    }

    /// Whether the table still moves when any card's flight is over.
    fn is_animated_by(&mut self, update: Update) -> bool {
        self.harness.state_mut().0.receive(update);
        self.harness.run() > 2
    }
}

#[test]
fn keywords_are_icons_and_no_words() {
    let mut sample = Sample::new(2);
    sample.put(0, &creature("Elk"), |_| {});
    let mut seat = Seat::at(&sample, None);
    let plain = seat.harness.output().shapes.len();
    sample.view.battlefield[0].keywords = [Keyword::Indestructible, Keyword::Deathtouch].into_iter().collect();
    seat.show(&sample, None);
    let elk = seat.control("Elk|gained deathtouch, gained indestructible").rect();
    assert_eq!(seat.painted_in(elk.expand(4.0)), ["Elk", "2/2"]);
    assert_eq!(seat.harness.output().shapes.len(), plain + 4, "a plate and a sign for each");
}

#[test]
fn a_hand_of_eleven_keeps_its_rules_text() {
    let mut sample = Sample::new(4);
    let text = "Destroy target artifact or enchantment. You gain 3 life.";
    (0..11).for_each(|number| _ = sample.hold(&face(&format!("Spell {number}"), "{1}{G}", "Instant", None, text)));
    let seat = Seat::at(&sample, None);
    for number in 0..11 {
        let painted = seat.painted_in(seat.control(&format!("Spell {number},")).rect());
        assert!(painted.contains(&text.to_owned()), "{painted:?}");
    }
}

#[test]
fn boards_share_their_room_by_need_but_not_under_the_pointer() {
    let mut sample = Sample::new(4);
    let mut seat = Seat::at(&sample, None);
    let boards = |seat: &Seat| ["Ash", "Birch", "Cedar"].map(|name| seat.control(&format!("Opponent: {name}")).rect());
    let even = boards(&seat);
    seat.harness.hover_at(even[1].center());
    seat.harness.run();
    sample.crowd(1, 30, 30);
    sample.view.players[3].lost = Some(Loss::Concession);
    seat.show(&sample, None);
    assert_eq!(boards(&seat), even);

    seat.harness.hover_at(pos2(1200.0, 700.0));
    seat.harness.run();
    let [crowded, empty, out] = boards(&seat);
    assert!(crowded.width() > 1.4 * empty.width() && empty.width() > even[1].width(), "{crowded} {empty}");
    assert!(out.height() < even[2].height() / 5.0 && !out.intersects(crowded), "{out}");
    assert!(seat.painted_in(out).contains(&"Out: conceded".to_owned()));

    // One who is out and watches may leave the pointer anywhere.
    seat.harness.hover_at(empty.center());
    seat.harness.run();
    sample.view.players[0].lost = Some(Loss::Concession);
    seat.show(&sample, None);
    assert_eq!(boards(&seat)[1], empty);
    seat.harness.run_steps(24);
    assert!(boards(&seat)[1].height() > 1.4 * empty.height());
}

#[test]
fn permanents_are_dragged_into_a_group_and_out_of_it_and_nothing_is_played() {
    let mut sample = Sample::new(2);
    let [elk, _] = ["Elk", "Wolf"].map(|name| sample.put(0, &creature(name), |_| {}));
    sample.put_many(0, &forest(), 2);
    let mut seat = Seat::at(&sample, attack(&[elk], 1..2));
    seat.drag(seat.place("Forest"), seat.place("Elk"));
    let (lands, elk) = (seat.place("Forest, pile of 2, in group 1"), seat.place("Elk|in group 1"));
    assert!((lands.y - elk.y).abs() < 1.0 && seat.place("Wolf").x < elk.x && elk.x < lands.x);
    seat.drag(lands, seat.place("Opponent: Ash"));
    seat.drag(lands, lands + vec2(250.0, 0.0));
    assert!(seat.place("=Forest, pile of 2, on your battlefield").y > elk.y);
    assert!(seat.requests().is_empty() && !seat.shows("chosen"));
}

#[test]
fn a_group_is_made_from_the_keyboard() {
    let mut sample = Sample::new(2);
    ["Elk", "Wolf"].into_iter().for_each(|name| _ = sample.put(0, &creature(name), |_| {}));
    let mut seat = Seat::at(&sample, None);
    for (card, entry) in [("Elk", "New group"), ("Wolf", "Group 1"), ("Elk", "Group 1")] {
        seat.control(card).focus();
        seat.harness.run();
        seat.press(Key::M);
        seat.control(entry).focus();
        seat.harness.run();
        seat.press(Key::Enter);
    }
    seat.control("Wolf|in group 1");
    seat.control("=Elk, 2/2, on your battlefield");
}

#[test]
fn damage_turning_over_and_shuffles_are_animated_unless_motion_is_reduced() {
    for reduced_motion in [false, true] {
        let mut sample = Sample::new(2);
        sample.put(1, &creature("Elk"), |_| {});
        let mut seat = Seat::at(&sample, None);
        Options { reduced_motion, ..Options::default() }.apply(&seat.harness.ctx);
        seat.harness.run();
        assert!(!seat.is_animated_by(sample.update(None)));
        let changes: [fn(&mut ObjectView); 3] =
            [|it| it.damage = 1, |it| it.face_down = true, |it| (it.back_up, it.face) = (true, creature("Wolf"))];
        for change in changes {
            change(&mut sample.view.battlefield[0]);
            assert_eq!(seat.is_animated_by(sample.update(None)), !reduced_motion);
        }
        let mut line = LogLine::new(LogKind::Plain, Vec::new());
        line.about.shuffled = Some(PlayerId(1));
        let shuffle = Snapshot { view: sample.view.clone(), log_start: 1, log: vec![line], ..Snapshot::default() };
        assert_eq!(seat.is_animated_by(Update::Snapshot(Box::new(shuffle))), !reduced_motion);
    }
}

#[test]
fn the_life_chart_has_the_turns_before_the_game_was_resumed() {
    let mut sample = Sample::new(2);
    for (turn, lives) in [(1, [40, 40]), (2, [55, 31])] {
        sample.log.push(LogLine::new(LogKind::Turn, vec![Span::Text(format!("Turn {turn}"))]));
        sample.log[turn as usize - 1].about.lives = Some((turn, lives.into()));
    }
    sample.view.outcome = Some(Outcome::Win(vec![ME]));
    let seat = Seat::at(&sample, None);
    let painted = seat.painted_in(seat.harness.get_by_label("Chart of life totals to turn 5").rect());
    assert!(["Start", "55"].iter().all(|words| painted.contains(&words.to_string())), "{painted:?}");
}

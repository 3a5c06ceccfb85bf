//! The log, the recap, plays, shown cards, what is in force, and the totals of an attack.

use egui::{Key, OutputCommand, vec2};
use egui_kittest::kittest::Queryable;
use rummage_engine::model::{ManaType, Step};
use rummage_engine::rules::{About, EffectView, Happening, LogKind, LogLine, ObjectId, PlayerId, PlayerSet, Span};
use rummage_engine::{Snapshot, Update};

use super::sample::{ME, Sample, attack, creature};
use super::seat::{Seat, texts};

const ASH: PlayerId = PlayerId(1);
const SPELL: ObjectId = ObjectId(900);

/// Between bars, a digit is a seat and a word after `#` a card.
fn line(kind: LogKind, words: &str, about: About) -> LogLine {
    let span = |part: &str| match (part.parse(), part.strip_prefix('#')) {
        (Ok(seat), _) => Span::Player(PlayerId(seat)),
        (_, Some(name)) => Span::Card(creature(name)),
        _ => Span::Text(part.to_owned()),
    };
    LogLine { about, ..LogLine::new(kind, words.split('|').map(span).collect()) }
}

fn plain(words: &str) -> LogLine {
    line(LogKind::Plain, words, About::default())
}

fn turn(number: u32, seat: u8) -> LogLine {
    line(LogKind::Turn, &format!("Turn {number} · |{seat}"), About::default())
}

fn by(player: PlayerId, happening: Happening) -> About {
    About { happening, by: Some(player), ..About::default() }
}

fn ash_destroys_my_idol() -> Vec<LogLine> {
    let (touches, cause) = (PlayerSet::only(ME), Some(SPELL));
    vec![
        line(
            LogKind::Play,
            "1| casts |#Rust| targeting |0|'s |#Idol|.",
            About { played: cause, touches, ..by(ASH, Happening::Cast) },
        ),
        line(LogKind::Plain, "#Rust| resolves.", About { cause, ..by(ASH, Happening::Resolution) }),
        line(LogKind::Plain, "0|'s |#Idol| is destroyed.", About { cause, touches, ..by(ASH, Happening::Removal) }),
    ]
}

/// Sends these lines after those of the sample.
fn add(seat: &mut Seat, sample: &mut Sample, log: Vec<LogLine>) {
    let log_start = sample.log.len();
    sample.log.extend(log.iter().cloned());
    let snapshot = Snapshot { view: sample.view.clone(), log_start, log, ..Snapshot::default() };
    seat.harness.state_mut().0.receive(Update::Snapshot(Box::new(snapshot)));
    seat.harness.run();
}

fn logged(seat: &Seat) -> Vec<String> {
    texts(&seat.harness).iter().filter_map(|text| text.strip_prefix("Log: ")).map(str::to_owned).collect()
}

#[test]
fn the_recap_tells_who_did_what_until_the_player_plays() {
    let (mut sample, birch, touches) = (Sample::new(4), PlayerId(2), PlayerSet::only(ME));
    let tokens = line(LogKind::Plain, "2| creates |#Elf| ×3.", by(birch, Happening::Tokens));
    sample.log = [
        vec![turn(1, 0), line(LogKind::Play, "1| casts |#Old News|.", by(ASH, Happening::Cast)), turn(2, 1)],
        ash_destroys_my_idol(),
        vec![line(LogKind::Tool, "1|, by hand: draw 2.", About::default())],
        vec![turn(3, 2), tokens.clone(), tokens],
        vec![
            line(LogKind::Combat, "2| attacks |0| with |#Wolf|.", About { touches, ..by(birch, Happening::Attack) }),
            line(
                LogKind::Harm,
                "#Wolf| deals 2 damage to |0|'s |#Bear|.",
                About { touches, ..by(birch, Happening::Other) },
            ),
            line(
                LogKind::Plain,
                "0|'s |#Bear| dies.",
                About { touches, happening: Happening::Removal, ..About::default() },
            ),
        ],
        vec![turn(4, 3), plain("3| draws a card."), turn(5, 0)],
    ]
    .concat();
    let mut seat = Seat::at(&sample, None);
    seat.expect(
        "Since your last turn. To you: Your Idol is destroyed (Ash's Rust). Wolf deals 2 damage to your Bear (combat with Birch). \
         Your Bear dies (combat with Birch). Ash: Cast Rust targeting your Idol. Ash, by hand: draw 2. Birch: Created Elf ×6. Attacked you with Wolf. \
         Cedar: Played nothing.",
    );
    add(&mut seat, &mut sample, vec![line(LogKind::Play, "0| plays |#Forest|.", by(ME, Happening::Land))]);
    assert!(!seat.shows("Since your last turn"));
    seat.press(Key::R);
    seat.expect("Ash: Cast Rust");
    seat.click("Close the recap");
    assert!(!seat.shows("Since your last turn"));
}

#[test]
fn a_loop_of_100_000_lines_is_a_few_rows_which_can_be_copied() {
    let mut sample = Sample::new(2);
    let (trigger, token) = (plain("#Idol| triggers."), plain("1| creates |#Elf|."));
    let round = |life| [trigger.clone(), token.clone(), token.clone(), plain(&format!("0| gains 1 life, to {life}."))];
    sample.log = std::iter::once(turn(5, 1))
        .chain((41..25_041).flat_map(round))
        .chain([plain("0| gains 7 life, to 25047.")])
        .collect();
    let mut seat = Seat::at(&sample, None);
    let rows = [
        "Turn 5 · Ash",
        "25,000 times:",
        "Idol triggers.",
        "Ash creates Elf (2 times).",
        "You gain 1 life, to 25040.",
        "You gain 7 life, to 25047.",
    ];
    assert_eq!(logged(&seat), rows);
    seat.control("Copy the log").click();
    let copied = (0..4).find_map(|_| {
        seat.harness.step();
        let commands = &seat.harness.output().platform_output.commands;
        commands.iter().find_map(|it| if let OutputCommand::CopyText(text) = it { Some(text.clone()) } else { None })
    });
    assert_eq!(Vec::from_iter(copied.unwrap().lines().map(str::trim)), rows);
}

#[test]
fn the_log_groups_by_turn_and_spell_and_is_searched_and_filtered() {
    let mut sample = Sample::new(2);
    sample.log =
        [vec![turn(1, 1)], ash_destroys_my_idol(), vec![turn(2, 0), turn(3, 1), turn(4, 1), plain("1| draws a card.")]]
            .concat();
    let mut seat = Seat::at(&sample, None);
    let spell = ["Turn 1 · Ash", "Ash casts Rust targeting your Idol.", "Your Idol is destroyed."];
    assert_eq!(logged(&seat)[..2], ["Turn 1 · Ash", "Turn 2 · You"]);
    seat.click("Log: Turn 1");
    assert_eq!(logged(&seat)[..3], spell);
    seat.click("Filter the log");
    seat.click("=Plays");
    assert_eq!(logged(&seat), spell[..2]);
    seat.click("Filter the log");
    seat.click("=All");
    seat.press(Key::G);
    seat.harness.get_by_label("Search the log").type_text("your destroyed");
    seat.harness.run();
    assert_eq!(logged(&seat), [spell[0], spell[2]]);
    seat.press(Key::Escape);
    seat.expect("Log: Ash draws a card.");
}

#[test]
fn a_long_recap_leaves_the_logs_search_its_typing() {
    let mut sample = Sample::new(4);
    sample.log = vec![turn(1, 0)];
    for seat in 1..4 {
        let deed =
            |length| line(LogKind::Tool, &format!("{seat}|, by hand: {}.", "x".repeat(length)), About::default());
        sample.log.extend(std::iter::once(turn(u32::from(seat) + 1, seat)).chain((1..=12).map(deed)));
    }
    sample.log.push(turn(5, 0));
    let mut seat = Seat::sized(&sample, None, vec2(1280.0, 720.0));
    seat.expect("Since your last turn");
    seat.press(Key::G);
    seat.press(Key::U);
    assert_eq!(seat.requests(), []);
}

#[test]
fn a_log_that_is_read_back_stands_still() {
    let mut sample = Sample::new(2);
    sample.log =
        std::iter::once(turn(5, 1)).chain((1..300).map(|count| plain(&format!("1| draws {count} cards.")))).collect();
    let mut seat = Seat::at(&sample, None);
    seat.harness.get_by_label("Log: Ash draws 299 cards.").hover();
    seat.harness.run();
    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    seat.harness.event(egui::Event::MouseWheel {
        unit,
        delta: vec2(0.0, 600.0),
        phase,
        source: egui::MouseWheelSource::Wheel,
        modifiers: Default::default(),
    });
    seat.harness.run_steps(10);
    let read = logged(&seat);
    add(&mut seat, &mut sample, vec![plain("1| shuffles.")]);
    assert!(logged(&seat) == read && !seat.shows("Log: Ash draws 299"), "{read:?}");
    seat.click("To the log's latest lines");
    seat.expect("Log: Ash shuffles.");
}

#[test]
fn a_play_lies_on_its_players_board_and_revealed_cards_are_shown() {
    let mut sample = Sample::new(4);
    sample.log = vec![turn(5, 1)];
    let mut seat = Seat::at(&sample, None);
    add(&mut seat, &mut sample, ash_destroys_my_idol());
    let play =
        seat.harness.get_by_label("Latest play: Ash casts Rust targeting your Idol. Your Idol is destroyed.").rect();
    assert!(seat.control("Ash, 40 life").rect().contains(play.min));
    add(
        &mut seat,
        &mut sample,
        vec![line(LogKind::Plain, "1| reveals |#Elk| and |#Owl|.", by(ASH, Happening::Showing))],
    );
    seat.expect("Shown: Elk");
    seat.expect("Shown: Owl");
    seat.click("Put the cards away");
    assert!(!seat.shows("Shown: Elk"));
}

#[test]
fn what_is_in_force_or_known_is_marked_and_explained() {
    let mut sample = Sample::new(2);
    let stolen = sample.put(0, &creature("Moss Bear"), |it| {
        (it.owner, it.size, it.labels) = (ASH, Some((3, 3)), vec!["goaded".into()])
    });
    let effect = |source: &str, text: &str| EffectView {
        source: source.into(),
        text: text.into(),
        times: 1,
        ..EffectView::default()
    };
    let (label, until) = (Some("protection".to_owned()), "until Ash's next turn".to_owned());
    sample.view.effects = vec![
        EffectView { objects: vec![stolen], ..effect("Anthem", "Creatures you control get +1/+1.") },
        EffectView {
            controller: ASH,
            players: PlayerSet::only(ASH),
            label,
            until,
            ..effect("Ring", "You have protection.")
        },
    ];
    sample.hold(&creature("Elk"));
    sample.view.players[0].hand[0].known_to = vec![ASH];
    sample.view.players[0].mana = vec![(ManaType::Green, 2)];
    let (owl, fox) = (sample.object(1, &creature("Owl")), sample.object(1, &creature("Fox")));
    (sample.view.players[1].hand, sample.view.players[1].library) = (vec![owl], vec![(0, fox)]);
    let mut seat = Seat::sized(&sample, None, vec2(1600.0, 900.0));
    seat.control("Ash, 40 life, protection");
    seat.expect("In force for Ash. Ash's Ring, until Ash's next turn: You have protection.");
    seat.expect("Known in Ash's hand, in hand: Owl");
    seat.expect("Known in Ash's library, top: Fox");
    seat.control("Elk|known to Ash");
    assert!(seat.harness.get_by_label("Mana pool: green green").rect().height() > 30.0);
    seat.control("Moss Bear|owned by Ash|goaded").hover();
    seat.harness.run();
    seat.expect("Printed 2/2: Now 3/3. Your Anthem: Creatures you control get +1/+1. Owned by Ash: Controlled by you.");
}

#[test]
fn a_planned_attack_shows_its_total_and_whether_it_is_lethal() {
    let mut sample = Sample::new(2);
    let bears = sample.put_many(0, &creature("Moss Bear"), 2);
    (sample.view.step, sample.view.players[1].life) = (Step::DeclareAttackers, 4);
    let mut seat = Seat::at(&sample, attack(&bears, 1..2));
    seat.click("Moss Bear");
    seat.expect("Attacked: 2 damage to Ash.");
    seat.click("All attack");
    seat.expect("Attacked: 4 damage to Ash: lethal.");
}

#[test]
fn the_recap_tells_of_life_that_was_gained() {
    let mut sample = Sample::new(2);
    sample.log = vec![turn(3, 0), turn(4, 1), plain("1| gains 6 life, to 46."), turn(5, 0)];
    Seat::at(&sample, None).expect("Since your last turn. Ash: Ash gains 6 life, to 46.");
}

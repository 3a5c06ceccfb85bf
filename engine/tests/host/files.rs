//! Saves, autosaves, bug reports and replays.

use std::fs;
use std::io::Read;
use std::time::Instant;

use rummage_engine::rules::{Answer, PlayerId, Purpose};
use rummage_engine::{Autosaver, Cause, GameFolders, Kind, Order, Recorder, Replay, Request, Save, Table, Viewer};
use serde_json::{Value, json};

use crate::support::*;

fn resume(bytes: &[u8]) -> Pod {
    let mut pod = Pod::around(Table::resume(Save::read(bytes).unwrap(), Instant::now()).unwrap(), None);
    pod.wait(0);
    pod
}

/// The file unpacked, with its lines changed.
fn edited(bytes: &[u8], change: impl FnOnce(&mut [Value])) -> Vec<u8> {
    let mut text = String::new();
    flate2::read::MultiGzDecoder::new(bytes).read_to_string(&mut text).unwrap();
    let mut lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    change(&mut lines);
    lines.iter().flat_map(|line| format!("{line}\r\n").into_bytes()).collect()
}

fn assert_same(a: &Pod, b: &Pod) {
    assert_eq!((a.view(ME), a.question().prompt, a.log()), (b.view(ME), b.question().prompt, b.log()));
}

#[test]
fn a_game_saved_in_mid_resolution_comes_back_to_the_same_prompt() {
    let mut pod = Pod::new(setup(3, 2, "When Tala enters, draw two cards, then discard a card."));
    pod.develop();
    assert!(matches!(pod.question().prompt.purpose, Purpose::Select(..)));
    let mut resumed = resume(&pod.table.save("").unwrap());
    assert_same(&pod, &resumed);
    for pod in [&mut pod, &mut resumed] {
        pod.pass_until(|pod| pod.view(ME).turn >= 7);
    }
    assert_same(&pod, &resumed);
    assert_eq!(resumed.told(ME), "");
}

#[test]
fn a_named_save_is_listed_and_its_name_is_only_text() {
    let home = tempfile::tempdir().unwrap();
    let (autosaver, mut pod) = (Autosaver::new(home.path()), Pod::new(setup(2, 1, "")));
    pod.table.set_caller_data(json!("the pod's secret"));
    for _ in 0..2 {
        autosaver.obey(&mut pod.table, Viewer::Seat(ME), Order::Save("../Friday: ½".into()), pod.now);
    }
    let folders = GameFolders::new(home.path());
    let saves = folders.saves();
    let summary = saves[1].summary.as_ref().unwrap();
    assert_eq!((&summary.name[..], summary.players.concat(), summary.turn), ("../Friday: ½", "Seat 0Seat 1".into(), 1));
    assert!(summary.date > 0 && Save::open(&saves[0].path).unwrap().caller_data().is_null());
    folders.delete(&saves[0].path).unwrap();
    assert_eq!(folders.saves().len(), 1);
}

#[test]
fn the_autosave_is_never_behind_and_goes_when_the_game_is_over() {
    let home = tempfile::tempdir().unwrap();
    let folders = GameFolders::new(home.path());
    let mut pod = Pod::keeping(setup(3, 2, ""), Some(Autosaver::new(home.path())));
    pod.table.set_caller_data(json!({"invite": 7}));
    for round in 0..25 {
        match round {
            4 => pod.send(ME, Request::Undo),
            5 => pod.send(YOU, Request::Agree(true)),
            9 => pod.send(YOU, Request::PassUntilMyTurn(true)),
            12 => pod.send(YOU, Request::Concede),
            _ => pod.answer(first_play(&pod.question()).unwrap_or(pod.question().prompt.default_answer())),
        }
        let file = &folders.autosaves()[0].path;
        assert_same(&pod, &resume(&fs::read(file).unwrap()));
        assert_eq!(Save::open(file).unwrap().caller_data()["invite"], 7);
    }
    pod.send(ME, Request::Concede);
    assert_eq!((folders.autosaves().len(), folders.replays().len()), (0, 1));
}

#[test]
fn an_autosave_that_a_crash_cut_short_opens_at_its_last_whole_part() {
    let home = tempfile::tempdir().unwrap();
    let mut pod = Pod::keeping(setup(2, 1, ""), Some(Autosaver::new(home.path())));
    let read = || fs::read(&GameFolders::new(home.path()).autosaves()[0].path).unwrap();
    pod.play();
    let before = read().len();
    pod.play();
    let bytes = read();
    assert!(bytes.len() > before);
    for length in (before..bytes.len()).step_by(9) {
        let resumed = resume(&bytes[..length]);
        assert_eq!((resumed.count("Forest"), resumed.count("Tala"), resumed.told(ME)), (1, 0, ""));
    }
}

#[test]
fn a_folder_that_cant_be_written_is_reported_once_and_tried_again() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("autosaves"), "in the way").unwrap();
    let (mut autosaver, mut pod) = (Autosaver::new(home.path()), Pod::new(setup(2, 1, "")));
    assert!(autosaver.keep(&mut pod.table).unwrap_err().to_string().contains("autosaves"));
    pod.play();
    assert_eq!(autosaver.keep(&mut pod.table), Ok(()));
    fs::remove_file(home.path().join("autosaves")).unwrap();
    pod.play();
    autosaver.keep(&mut pod.table).unwrap();
    assert_same(&pod, &resume(&fs::read(&GameFolders::new(home.path()).autosaves()[0].path).unwrap()));
}

#[test]
fn a_decision_whose_prompt_has_changed_sends_the_game_back_a_little() {
    let home = tempfile::tempdir().unwrap();
    let mut pod = Pod::keeping(setup(2, 1, ""), Some(Autosaver::new(home.path())));
    pod.develop();
    let bytes = fs::read(&GameFolders::new(home.path()).autosaves()[0].path).unwrap();
    let casts = |line: &&mut Value| line["Decision"][1]["Act"].get("Cast").is_some();
    let resumed = resume(&edited(&bytes, |lines| lines.iter_mut().find(casts).unwrap()["Decision"][0] = json!(1)));
    assert_eq!((resumed.count("Forest"), resumed.count("Tala")), (1, 0));
    assert!(resumed.told(ME).contains("went back a little"));
}

#[test]
fn a_save_whose_rules_state_cant_be_read_is_set_up_again_as_its_turn_began() {
    let text =
        "When Tala enters, you become the monarch and create a Treasure token.\n{0}: Put a +1/+1 counter on Tala.";
    let mut pod = Pod::new(setup(3, 1, text));
    pod.develop();
    pod.act("counter");
    pod.pass_until(|pod| pod.view(ME).turn == 7 && pod.view(ME).step.is_main());
    let outline = |pod: &Pod| {
        let view = pod.view(ME);
        let objects =
            view.objects().map(|it| (it.face.clone(), it.controller, it.size, it.tapped, it.token, it.commander));
        let players = view.players.iter().map(|it| (it.life, it.library_size, it.commander_damage.clone()));
        format!("{:?}", (Vec::from_iter(objects), Vec::from_iter(players), view.monarch, &view.commanders, view.turn))
    };
    let before = outline(&pod);
    pod.play();
    let mut resumed = resume(&edited(&pod.table.save("").unwrap(), |lines| lines[3] = json!({"another": "notation"})));
    resumed.pass_until(|pod| pod.view(ME).step.is_main());
    assert_eq!(outline(&resumed), before);
    assert!(resumed.told(ME).contains("set up again") && resumed.table.game().broken_invariant().is_none());
}

#[test]
fn a_game_that_is_set_up_again_keeps_a_face_down_card_secret_and_a_companion_at_hand() {
    let mut setup = setup(2, 2, "When Tala enters, manifest the top card of your library.");
    setup.seats[0].companion = Some(card("Pal", "{G}", "Legendary Creature — Cat", ""));
    let mut pod = Pod::new(setup);
    pod.develop();
    pod.pass_until(|pod| pod.view(ME).turn == 3);
    let mut pod = resume(&edited(&pod.table.save("").unwrap(), |lines| lines[3] = json!(null)));
    let under = |seat| {
        let card = pod.view(seat).battlefield.iter().find(|it| it.face_down && it.size == Some((2, 2))).unwrap();
        card.other_face.as_ref().map(|face| face.name.as_str())
    };
    assert_eq!([under(ME), under(YOU)], [Some("Forest 0"), None]);
    for turn in [5, 0] {
        pod.pass_until(|pod| pod.view(ME).step.is_main());
        pod.act("Forest");
        pod.pass_until(|pod| pod.view(ME).turn >= turn);
    }
    assert!(
        pod.question()
            .wording
            .offers
            .iter()
            .any(|(action, _)| pod.view(ME).object(action.object()).unwrap().face.name == "Pal")
    );
}

#[test]
fn a_file_that_cant_be_used_says_why() {
    let bytes = Pod::new(setup(2, 1, "")).table.save("").unwrap();
    let refusal = |bytes: &[u8]| Save::read(bytes).and_then(|save| Table::resume(save, Instant::now())).err().unwrap();
    let mut flipped = bytes.clone();
    flipped[bytes.len() - 6] ^= 1;
    assert_eq!(refusal(&flipped).to_string(), "the file is damaged: its checksum is wrong");
    assert_eq!(refusal(&bytes[..bytes.len() / 2]).to_string(), "the file is damaged: it is cut short");
    assert_eq!(refusal(&edited(&bytes, |lines| lines[0]["rummage_save"] = json!(999))), Cause::Newer(Kind::Save));
    assert!(matches!(refusal(&edited(&bytes, |lines| lines[1]["seat_states"] = json!([]))), Cause::Damaged(_)));
    assert_eq!([refusal(b""), refusal(b"1 Sol Ring")], [Cause::Foreign, Cause::Foreign]);
    assert_eq!(Replay::read(&bytes[..]).err(), Some(Cause::Other(Kind::Save, Kind::Replay)));
}

#[test]
fn a_save_that_nests_deeply_is_refused_or_opens_without_that_part() {
    let plain = edited(&Pod::new(setup(2, 1, "")).table.save("").unwrap(), |_| ());
    let plain = String::from_utf8(plain).unwrap();
    let deep = format!("{}0{}", r#"{"record":["#.repeat(100_000), "]}".repeat(100_000));
    let opens_with_deep_line = |place: usize| {
        let mut lines: Vec<&str> = plain.lines().collect();
        lines[place] = &deep;
        Save::read(lines.join("\n").as_bytes()).and_then(|save| Table::resume(save, Instant::now())).is_ok()
    };
    assert_eq!([0, 1, 2, 3, 4].map(opens_with_deep_line), [false, false, false, true, true]);
}

#[test]
fn after_a_panic_the_card_at_fault_is_played_by_hand_and_a_report_reproduces_it() {
    let mut pod = Pod::new(setup(2, 1, "{0}: Flip a coin. If you win the flip, you gain 1 life."));
    pod.develop();
    // With no generators, the rules panic at a coin flip.
    let broken =
        edited(&pod.table.save("").unwrap(), |lines| lines[3]["record"]["checkpoint"]["chance"]["streams"] = json!([]));
    let mut pod = resume(&broken);
    pod.act("coin");
    let fault = pod.status().fault.clone().unwrap();
    assert_eq!((fault.card.as_deref(), pod.view(ME).stack.len()), (Some("Tala"), 1));

    pod.send(ME, Request::PlayOn { assisted: true });
    assert!(matches!(pod.question().prompt.purpose, Purpose::ByHand(_)));
    pod.answer(Answer::Pass);
    pod.pass_until(|pod| pod.view(ME).turn == 3);
    assert_eq!(resume(&pod.table.report().unwrap()).status().fault, Some(fault));
}

#[test]
fn a_replay_shows_each_moment_through_each_seats_eyes_and_outlives_a_crash() {
    let home = tempfile::tempdir().unwrap();
    let folders = GameFolders::new(home.path());
    let mut pod = Pod::keeping(setup(2, 1, ""), Some(Autosaver::new(home.path())));
    pod.play();
    let early = pod.client(ME).seen.clone();
    pod.pass_until(|pod| pod.view(ME).turn == 5);
    std::mem::forget(pod.autosaver.take());

    let file = &folders.autosaves()[0].path;
    let table = Table::resume(Save::open(file).unwrap(), Instant::now()).unwrap();
    let mut pod = Pod::around(table, Some(Autosaver::resuming(home.path(), file)));
    pod.pass_until(|pod| pod.view(ME).outcome.is_some());

    let [listed] = &folders.replays()[..] else { panic!() };
    let (replay, end) = (Replay::open(&listed.path).unwrap(), &pod.client(ME).seen);
    assert_eq!((replay.eyes(), replay.summary().turn), (vec![None, Some(ME), Some(YOU)], end.view.turn));
    assert!(replay.turns().iter().map(|start| start.turn).eq(1..=end.view.turn));
    let frames: Vec<_> = (0..replay.frames()).rev().map(|position| replay.seek(position, Some(ME)).unwrap()).collect();
    assert_eq!((&frames[0].view, &frames[0].log), (&end.view, &end.log));
    assert!(frames.iter().any(|frame| (&frame.view, &frame.log) == (&early.view, &early.log)));
    let hands = |eyes: Option<PlayerId>| {
        let view = replay.seek(replay.turns()[0].position, eyes).unwrap().view;
        Vec::from_iter(view.players.iter().map(|player| !player.hand.is_empty()))
    };
    assert_eq!([hands(None), hands(Some(YOU))], [[false, false], [false, true]]);
}

#[test]
fn a_guests_replay_holds_only_their_own_eyes() {
    let home = tempfile::tempdir().unwrap();
    let (mut recorder, mut pod) = (Recorder::new(home.path()), Pod::new(setup(2, 2, "")));
    for _ in 0..2 {
        pod.play();
        recorder.record(&pod.client(YOU).seen).unwrap();
    }
    let file = recorder.path().to_owned();
    drop(recorder);
    let replay = Replay::open(&file).unwrap();
    assert_eq!((replay.eyes(), replay.frames()), (vec![Some(YOU)], 2));
    assert_eq!(&replay.seek(9, Some(ME)).unwrap().view, pod.view(YOU));
}

/// The same file as version 1 would have written it, if only the fingerprints had differed.
fn with_old_fingerprints(lines: &mut [Value]) {
    lines[0]["rummage_save"] = json!(1);
    lines[3]["record"]["answers"].as_array_mut().unwrap().iter_mut().for_each(|answer| answer[0] = json!(1));
    lines.iter_mut().filter_map(|line| line.get_mut("Decision")).for_each(|decision| decision[0] = json!(1));
}

#[test]
fn an_old_saves_answers_are_kept_while_they_fit_and_else_go_back_to_the_last_priority() {
    let home = tempfile::tempdir().unwrap();
    let setup = setup(3, 2, "When Tala enters, draw two cards, then discard a card.");
    let mut pod = Pod::keeping(setup, Some(Autosaver::new(home.path())));
    pod.develop();
    let autosave = fs::read(&GameFolders::new(home.path()).autosaves()[0].path).unwrap();
    for bytes in [&pod.table.save("").unwrap(), &autosave] {
        let resumed = resume(&edited(bytes, with_old_fingerprints));
        assert_same(&pod, &resumed);
        assert_eq!(resumed.told(ME), "");
    }
    let misfit = edited(&autosave, |lines| {
        with_old_fingerprints(lines);
        let casts = |line: &&mut Value| line["Decision"][1]["Act"].get("Cast").is_some();
        lines.iter_mut().find(casts).unwrap()["Decision"][1] = json!({"YesNo": true});
    });
    let resumed = resume(&misfit);
    assert_eq!((resumed.count("Forest"), resumed.count("Tala")), (1, 0));
    assert!(resumed.told(ME).contains("went back a little"));
    assert_eq!(Save::read(&misfit[..]).unwrap().last_checkpoint().unwrap().1, ["the last decisions"]);
}

#[test]
fn the_log_of_a_resumed_game_has_each_turns_life_totals_and_the_shuffles() {
    let mut pod = Pod::new(setup(2, 2, "{0}: You gain 5 life. Shuffle your library."));
    pod.pass_until(|pod| pod.view(ME).step == rummage_engine::model::Step::FirstMain);
    pod.develop();
    pod.resolve();
    pod.act("gain 5 life");
    pod.resolve();
    pod.pass_until(|pod| pod.view(ME).turn == 2);
    let resumed = resume(&pod.table.save("").unwrap());
    let told = || resumed.client(YOU).seen.log.iter().map(|line| line.about.clone());
    assert_eq!(Vec::from_iter(told().filter_map(|about| about.lives)), [(1, vec![40, 40]), (2, vec![45, 40])]);
    assert_eq!(Vec::from_iter(told().filter_map(|about| about.shuffled)), [ME]);
}

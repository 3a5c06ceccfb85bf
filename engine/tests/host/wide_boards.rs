//! What a long run of triggers costs beside the rules.

use rummage_engine::{Autosaver, GameFolders, Preferences, Replay, Request};

use crate::support::*;

const SWARM: &str = "Whenever another creature you control enters, you gain 1 life.\n\
    {0}: Create X 1/1 green Squirrel creature tokens, where X is your life total.";

#[test]
fn hundreds_of_like_triggers_take_a_few_views_a_few_frames_and_no_pause_each() {
    let (home, mut setup) = (tempfile::tempdir().unwrap(), setup(2, 1, SWARM));
    setup.rules.life = Some(400);
    let mut pod = Pod::keeping(setup, Some(Autosaver::new(home.path())));
    pod.develop();
    pod.resolve();
    pod.send(ME, Request::Prefer(Preferences::default()));
    let frames = || Replay::open(&GameFolders::new(home.path()).replays()[0].path).unwrap().frames();
    let (views_before, frames_before) = (pod.client(ME).snapshots, frames());

    pod.act("Create");
    (0..3).for_each(|_| pod.wait(5));

    assert_eq!((pod.view(ME).players[0].life, pod.view(ME).stack.len()), (800, 0));
    let (views, frames) = (pod.client(ME).snapshots - views_before, frames() - frames_before);
    assert!(views <= 18 && frames <= 5, "{views} views and {frames} frames");
}

#[test]
fn each_entry_of_a_stack_of_two_kinds_has_its_own_text() {
    let text = format!("Whenever another creature you control enters, scry 1.\n{SWARM}");
    let mut setup = setup(2, 1, &text);
    setup.rules.life = Some(3);
    let mut pod = Pod::new(setup);
    pod.develop();
    pod.resolve();
    pod.send(ME, Request::Prefer(Preferences { full_control: true, ..brisk() }));
    pod.act("Create");
    pod.pass_until(|pod| pod.view(ME).stack.len() == 6);
    let count = |words| pod.view(ME).stack.iter().filter(|entry| entry.text.contains(words)).count();
    assert_eq!((count("scry 1"), count("gain 1 life")), (3, 3));
}

#[test]
fn a_reason_is_sent_once_for_all_the_tokens_that_it_is_true_of() {
    let text = "Squirrels you control have \"{T}: You gain 1 life.\"\n\
        {0}: Create X 1/1 green Squirrel creature tokens, where X is your life total.";
    let mut setup = setup(2, 1, text);
    setup.rules.life = Some(2_000);
    let mut pod = Pod::new(setup);
    pod.develop();
    pod.resolve();
    pod.act("Create");
    pod.resolve();
    let reasons = pod.question().wording.why_not.0;
    let sick: Vec<usize> =
        reasons.iter().filter(|it| it.words == "It is summoning sick.").map(|it| it.subjects.len()).collect();
    assert_eq!(sick, [2_000]);
}

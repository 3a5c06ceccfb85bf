//! What a seat is told: the log, the effects in force, known cards, the totals of an attack, and the pace.

use std::time::Duration;

use rummage_engine::model::Step;
use rummage_engine::rules::{Answer, Entity, Lethal, LogKind, LogLine, ObjectView, PlayerId, Purpose, Shape, Span};
use rummage_engine::{Preferences, Request};

use crate::support::{ME, Pod, YOU, brisk, card, setup};

/// My third turn's main phase. I have the 5/5 Tala and you the 5/5 Orm, with these texts.
fn duel(mine: &str, yours: &str) -> Pod {
    let mut setup = setup(2, 2, mine);
    setup.seats[1].entrant.commanders = vec![card("Orm", "{G}", "Legendary Creature — Elf", yours)];
    let mut pod = Pod::new(setup);
    for turn in 1..=3 {
        pod.pass_until(|pod| (pod.view(ME).turn, pod.view(ME).step) == (turn, Step::FirstMain));
        if turn < 3 {
            pod.develop();
            pod.resolve();
        }
    }
    pod
}

fn aim(pod: &mut Pod, words: &str, target: &str) {
    pod.act(words);
    let question = pod.question();
    if let Shape::Pick(_) = question.prompt.shape {
        pod.answer(Answer::Pick(vec![question.wording.items.iter().position(|it| it == target).unwrap()]));
    }
}

fn use_ability(pod: &mut Pod, words: &str, target: &str) {
    aim(pod, words, target);
    pod.resolve();
}

fn permanent<'a>(pod: &'a Pod, name: &str) -> &'a ObjectView {
    pod.view(ME).battlefield.iter().find(|it| it.face.name == name).unwrap()
}

#[track_caller]
fn line<'a>(pod: &'a Pod, reader: PlayerId, words: &str) -> &'a LogLine {
    let told = |line: &LogLine| line.told_to(Some(reader), |player| format!("Seat {}", player.0));
    let log = &pod.client(reader).seen.log;
    log.iter().find(|line| told(line) == words).unwrap_or_else(|| panic!("{:#?}", Vec::from_iter(log.iter().map(told))))
}

/// Each as "source: text (until)".
fn effects(pod: &Pod, on: impl Into<Entity> + Copy) -> Vec<String> {
    let effects = pod.view(ME).effects.iter().filter(|effect| effect.applies_to(on.into()));
    effects.map(|it| format!("{}: {} ({})", it.source, it.text, it.until)).collect()
}

fn attack_total(pod: &mut Pod) -> (u32, u32, Option<Lethal>) {
    pod.pass_until(|pod| pod.question().prompt.purpose == Purpose::Attack);
    let totals = pod.view(ME).attack_totals(&[(permanent(pod, "Tala").id, YOU.into())], &[]);
    (totals[0].damage, totals[0].poison, totals[0].lethal)
}

#[test]
fn the_reader_is_you_and_the_verb_agrees() {
    let told = |after: &str| {
        let line = LogLine::new(LogKind::Plain, vec![Span::Player(ME), Span::Text(after.into())]);
        line.told_to(Some(ME), |_| "Ada".to_owned())
    };
    for (third, second) in [
        (" scries 2, keeping 1 on top.", "You scry 2, keeping 1 on top."),
        (" searches and finds a card.", "You search and find a card."),
        (" has no life left and is out.", "You have no life left and are out."),
        (" goes first.", "You go first."),
        (" shuffles.", "You shuffle."),
        (" takes their seat back", "You take your seat back"),
        (" will take an extra turn.", "You will take an extra turn."),
        (" chooses \"each player sacrifices their land\"", "You choose \"each player sacrifices their land\""),
        ("'s loop ends", "Your loop ends"),
    ] {
        assert_eq!(told(third), second);
    }
}

#[test]
fn the_log_says_who_destroyed_whose_permanent() {
    let mut pod = duel("{0}: Destroy target creature.", "");
    use_ability(&mut pod, "Destroy", "Orm");
    let played = &line(&pod, YOU, "Seat 0 activates Tala targeting your Orm.").about;
    let destroyed = &line(&pod, YOU, "Your Orm is destroyed.").about;
    assert!(played.befalls(YOU) && destroyed.befalls(YOU) && !destroyed.befalls(ME));
    assert_eq!((destroyed.by, destroyed.cause), (Some(ME), played.played));
    line(&pod, ME, "You activate Tala targeting Seat 1's Orm.");
}

#[test]
fn the_log_says_why_a_target_is_no_longer_legal() {
    let mut pod = duel("{0}: Destroy target creature.", "{0}: Orm gains hexproof until end of turn.");
    aim(&mut pod, "Destroy", "Orm");
    pod.pass_until(|pod| pod.question().prompt.player == YOU);
    use_ability(&mut pod, "hexproof", "");
    line(&pod, ME, "Tala's ability has no legal target left: Orm has hexproof.");
}

#[test]
fn the_log_says_what_prevented_damage() {
    let mut pod = duel(
        "{0}: Tala deals 3 damage to each creature.\nPrevent all damage that would be dealt to Tala.",
        "Protection from creatures",
    );
    use_ability(&mut pod, "deals 3", "");
    line(&pod, ME, "Tala prevents 3 damage to Tala.");
    line(&pod, ME, "Protection prevents 3 damage to Orm.");
}

#[test]
fn a_players_protection_and_a_debt_are_in_view() {
    let text = "{0}: You gain protection from everything until your next turn.\n\
        {0}: At the beginning of your next upkeep, pay {3}. If you don't, you lose the game.";
    let mut pod = duel(text, "");
    use_ability(&mut pod, "protection", "");
    use_ability(&mut pod, "upkeep", "");
    let seen_by_you = pod.view(YOU).effects.iter().filter(|effect| effect.players.contains(ME));
    let labels: Vec<_> = seen_by_you.map(|it| (it.label.as_deref().unwrap(), it.until.as_str())).collect();
    assert_eq!(labels, [("pay or lose", ""), ("protection", "until Seat 0's next turn")]);
    assert!(
        effects(&pod, ME).contains(&"Tala: You have protection from everything. (until your next turn)".to_owned()),
        "{:?}",
        effects(&pod, ME)
    );
    assert_eq!(effects(&pod, YOU), [""; 0]);
}

#[test]
fn a_permanent_shows_what_applies_to_it_and_from_where() {
    let text = "{0}: Goad target creature.\nOther creatures get +1/+1.\n\
        {0}: Gain control of target creature until end of turn. Sacrifice it at the beginning of the next end step.";
    let mut pod = duel(text, "");
    use_ability(&mut pod, "Goad", "Orm");
    use_ability(&mut pod, "control", "Orm");
    let orm = permanent(&pod, "Orm");
    assert_eq!(
        effects(&pod, orm.id),
        [
            "Tala: Is controlled by Seat 0. (until end of turn)",
            "Tala: Orm is goaded. (until your next turn)",
            "Tala: Other creatures get +1/+1. ()",
            "Tala: Sacrifice Orm at the beginning of the next end step. ()",
        ]
    );
    assert_eq!(orm.labels, ["goaded", "to sacrifice"]);
    assert_eq!(effects(&pod, permanent(&pod, "Tala").id), [""; 0]);
    line(&pod, YOU, "Seat 0 gains control of Orm from you.");
}

#[test]
fn a_wide_board_shares_one_explanation() {
    let mut pod = duel("{0}: Create 300 1/1 green Elf creature tokens.\nOther Elves you control get +1/+1.", "");
    use_ability(&mut pod, "Create", "");
    let effects = &pod.view(ME).effects;
    assert_eq!((effects.len(), effects[0].objects.len()), (1, 300));
    assert!(pod.view(ME).battlefield.iter().all(|it| it.labels.is_empty()));
}

#[test]
fn a_hand_that_was_looked_at_is_marked_for_its_owner() {
    let mut pod = duel("{0}: Look at target player's hand.", "");
    assert!(pod.view(YOU).players[1].hand.iter().all(|card| card.known_to.is_empty()));
    use_ability(&mut pod, "Look", "Seat 1");
    let hand = &pod.view(YOU).players[1].hand;
    assert!(!hand.is_empty() && hand.iter().all(|card| card.known_to == [ME]));
    let looked = pod.client(ME).seen.log.last().unwrap();
    assert_eq!(looked.cards().map(|(_, count)| count).sum::<usize>(), hand.len());
}

#[test]
fn an_attacks_total_follows_the_rules() {
    let doubling =
        "If a source you control would deal damage to a permanent or player, it deals double that damage instead.";
    for (mine, yours, total) in [
        ("", "", (5, 0, None)),
        ("Double strike, infect", "", (0, 10, Some(Lethal::Poison))),
        ("Double strike, toxic 2", "", (10, 4, None)),
        (doubling, "", (10, 0, None)),
        ("", "Prevent all combat damage that would be dealt to you.", (0, 0, None)),
        ("Tala gets +16/+0.", "", (21, 0, Some(Lethal::CommanderDamage))),
        ("Tala gets +35/+0.", "", (40, 0, Some(Lethal::Damage))),
        ("Tala gets +35/+0.", "You can't lose the game.", (40, 0, None)),
    ] {
        assert_eq!(attack_total(&mut duel(mine, yours)), total, "{mine} {yours}");
    }
}

#[test]
fn a_planned_block_leaves_what_tramples_over_it() {
    let mut pod = duel("Trample, double strike", "");
    attack_total(&mut pod);
    let (tala, orm) = (permanent(&pod, "Tala").id, permanent(&pod, "Orm").id);
    pod.answer(Answer::Attack(vec![(tala, YOU.into())]));
    pod.pass_until(|pod| pod.question().prompt.purpose == Purpose::Block);
    let damage = |blocks: &[_]| pod.view(YOU).attack_totals(&[], blocks)[0].damage;
    assert_eq!((damage(&[]), damage(&[(orm, tala)])), (10, 5));
}

#[test]
fn the_table_slows_down_for_what_is_done_to_a_person() {
    let (mut pod, pace) = (duel("{0}: You gain 1 life.\n{0}: Destroy target creature.", ""), Duration::from_secs(1));
    [ME, YOU].into_iter().for_each(|seat| pod.send(seat, Request::Prefer(Preferences { pace, ..brisk() })));
    let stays_up = |pod: &Pod| pod.table.next_wakeup().unwrap() - pod.now;
    pod.act("gain");
    assert_eq!(stays_up(&pod), pace);
    pod.wait(1);
    pod.resolve();
    aim(&mut pod, "Destroy", "Orm");
    assert_eq!(stays_up(&pod), 3 * pace);
}

#[test]
fn people_have_their_names_and_bots_their_own() {
    let mut setup = setup(3, 1, "");
    setup.name_seats("Ada");
    let pod = Pod::new(setup);
    let seats = pod.view(ME).players.iter().map(|player| (player.name.as_str(), player.deck.as_str()));
    assert_eq!(Vec::from_iter(seats), [("Ada", "Seat 0"), ("Bruno", "Seat 1"), ("Cleo", "Seat 2")]);
}

#[test]
fn a_shield_is_taken_off_an_attacks_total_once() {
    let mut pod =
        duel("Double strike\n{0}: Prevent the next 3 damage that would be dealt to any target this turn.", "");
    use_ability(&mut pod, "{0}", "Seat 1");
    assert_eq!(attack_total(&mut pod), (7, 0, None));
}

use super::*;
use crate::chat::{Channel, Piece, Unread};

/// Two players and two spectators, with the notices of their coming cleared.
pub async fn company(world: &World) -> [Pod; 4] {
    let ana = world.host(&world.machine("Ana"), settings(2)).await;
    let bo = world.join(&world.machine("Bo"), &ana).await;
    let cy = world.watch(&world.machine("Cy"), &ana).await.unwrap();
    let di = world.watch(&world.machine("Di Vine"), &ana).await.unwrap();
    world.pause(1).await;
    let pods = [ana, bo, cy, di];
    pods.iter().for_each(|pod| pod.say(Channel::Table, "/clear"));
    pods
}

#[test]
fn each_channel_reaches_only_its_readers() {
    simulate(0, async |world| {
        let pods = company(world).await;
        let said = [
            (0, Channel::Table, "/me waves"),
            (1, Channel::Table, "/msg di vine psst"),
            (2, Channel::Spectators, "<b>hm</b>"),
            (0, Channel::Spectators, "hi"),
            (1, Channel::Team, "plan"),
        ];
        for (speaker, channel, text) in said {
            pods[speaker].say(channel, text);
            world.pause(1).await;
        }
        assert_eq!(lines(&pods[0]), ["* Ana waves", "- That channel is for spectators."]);
        assert_eq!(lines(&pods[1]), ["* Ana waves", "<Bo> psst", "<Bo> plan"]);
        assert_eq!(lines(&pods[2]), ["* Ana waves", "<Cy> <b>hm</b>"]);
        assert_eq!(lines(&pods[3]), ["* Ana waves", "<Bo> psst", "<Cy> <b>hm</b>"]);
        assert_eq!(pods[3].chat().unread(Channel::Whisper(pods[1].me())), Unread { lines: 1, mentions: 1 });
    });
}

#[test]
fn lines_have_mentions_links_and_emotes_and_can_be_searched_muted_filtered_and_saved() {
    simulate(0, async |world| {
        let [ana, bo, ..] = company(world).await;
        ana.say(Channel::Table, "@bo [[Sol Ring]] :fire:\u{1b}");
        world.pause(1).await;
        let pieces = bo.chat().search("sol ana").next().unwrap().pieces.clone();
        let text = |text: &str| Piece::Text(text.into());
        assert_eq!(
            pieces,
            [Piece::Mention(bo.me(), "@Bo".into()), text(" "), Piece::Card("Sol Ring".into()), text(" 🔥")]
        );
        assert_eq!(bo.chat().unread(Channel::Table), Unread { lines: 1, mentions: 1 });
        let file = world.folder.path().join("chat.txt");
        bo.chat().save(&file, 0).unwrap();
        assert!(std::fs::read_to_string(file).unwrap().contains(" [table] <Ana> @bo [[Sol Ring]] :fire:\n"));
        bo.say(Channel::Table, "/mute Ana");
        assert_eq!(bo.chat().search("sol").count(), 0);

        let eve = world.machine("Eve");
        eve.client.player.edit(|details| details.word_filter = true).unwrap();
        ana.say(Channel::Table, "Shit, an Assassin");
        let eve = world.watch(&eve, &ana).await.unwrap();
        world.until(|| lines(&eve).contains(&"<Ana> ****, an Assassin".to_owned())).await;
    });
}

#[test]
fn the_host_rolls_the_dice_and_keeps_the_timers() {
    simulate(0, async |world| {
        let [ana, bo, _cy, _di] = company(world).await;
        ["/roll 3d2", "/timer 90s", "/roll 0", "/dance"].iter().for_each(|typed| bo.say(Channel::Table, typed));
        world.pause(89).await;
        assert!(
            matches!(&lines(&ana)[..], [roll, timer] if roll.starts_with("= Bo rolls 3d2: ") && timer == "= Bo starts a timer for 1:30")
        );
        assert_eq!(
            lines(&bo).iter().filter(|line| line.contains("no /dance") || line.contains("Roll 1 to 100 dice")).count(),
            2
        );
        world.pause(2).await;
        assert_eq!(lines(&ana)[2], "= Bo set a timer for 1:30: time is up");
    });
}

#[test]
fn chat_takes_two_kilobytes_and_five_lines_a_second() {
    simulate(0, async |world| {
        let [ana, bo, _cy, _di] = company(world).await;
        bo.say(Channel::Table, &"x".repeat(2049));
        (0..8).for_each(|_| bo.say(Channel::Table, &"x".repeat(2048)));
        world.pause(1).await;
        assert_eq!(lines(&ana).len(), 5);
        assert_eq!(lines(&bo).iter().filter(|line| line.starts_with("- That was not sent")).count(), 4);
    });
}

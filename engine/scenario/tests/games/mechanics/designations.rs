//! Dungeons, the initiative, day and night, speed, radiation and the city's blessing.

games! {
    a_dungeon_is_completed_after_its_last_room: "
        card Map | Artifact | {0}: Venture into the dungeon.
        card Veteran | Creature — Knight | 1/1 | ~ gets +2/+2 as long as you've completed a dungeon.
        A battlefield: Map; Veteran
        A activates Map: {0} > 'Lost Mine of Phandelver'
        A activates Map: {0}
        A activates Map: {0}
        ? Veteran: !3/3
        ? log: !completes
        A activates Map: {0}
        ? log: completes
        ? A: hand 1";
    combat_damage_takes_the_initiative: "
        card Lead | Sorcery | You take the initiative.
        A hand: Lead
        A library: Forest
        B battlefield: Bear
        B library: Wastes; Island
        A casts Lead > Forest
        ? A: hand Forest
        at 2 main1
        B attacks Bear > Island
        at main2
        ? B: hand Island";
    day_and_night_follow_the_spells_cast: "
        card Villager | Creature — Werewolf | 1/1 | Daybound
        back Transform Howler | - | Creature — Werewolf | 4/4 | Nightbound
        A hand: Villager; 2 Heal
        A casts Villager
        at 2 main1
        ? Villager: 1/1
        at 3 main1
        ? Howler: 4/4
        A casts Heal
        A casts Heal
        at 4 upkeep
        ? Villager: 1/1";
    speed_rises_once_in_each_of_your_turns: "
        card Racer | Creature — Pilot | 1/1 | Start your engines! | Max speed — ~ gets +3/+3.
        card Needle | Artifact | {0}: Each opponent loses 1 life.
        A battlefield: Racer; Needle
        A activates Needle: {0}
        A activates Needle: {0}
        at 2 main1
        A activates Needle: {0}
        at 3 main1
        A activates Needle: {0}
        ? Racer: 1/1
        at 5 main1
        A activates Needle: {0}
        ? Racer: 4/4";
    radiation_mills_and_hurts_for_each_nonland: "
        card Fallout | Sorcery | Target player gets two rad counters.
        A hand: Fallout
        B library: Elf; Bear; Forest
        A casts Fallout > B
        at 2 main2
        ? B: life 19; 1 rad; graveyard 2";
    the_citys_blessing_outlasts_the_permanents: "
        card Herald | Creature — Cat | 1/1 | Ascend | ~ gets +2/+2 as long as you have the city's blessing.
        A battlefield: 8 Wastes; Herald
        A hand: Relic; Slay
        ? Herald: 1/1
        A casts Relic
        A casts Slay > Relic
        ? Herald: 3/3";
    a_pair_is_broken_when_one_leaves: "
        card Bonded | Creature — Spirit | 1/1 | Soulbond | As long as ~ is paired with another creature, each of those creatures gets +1/+1.
        A battlefield: Bear
        A hand: Bonded; Slay
        A casts Bonded > yes
        ? Bear: 3/3
        A casts Slay > Bear
        ? Bonded: 1/1";
    targeting_an_opponent_is_a_crime: "
        card Fence | Enchantment | Whenever you commit a crime, you gain 1 life.
        A battlefield: Fence; Ogre
        A hand: 2 Zap
        A casts Zap > Ogre
        ? A: life 20
        A casts Zap > B
        ? A: life 21";
}

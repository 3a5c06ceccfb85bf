//! Coins, dice and random choices (CR 705, 706).

games! {
    chance_encounter_wins_on_ten_won_flips: "
        card Toss | Artifact | {0}: Flip a coin.
        coins tails; heads; heads; heads; heads; heads; heads; heads; heads; heads; heads
        card Spin | Instant | Flip a coin until you lose a flip.
        A battlefield: Chance Encounter; Toss
        A hand: Spin
        A activates Toss
        ? Chance Encounter: 0 luck
        A casts Spin
        ? Chance Encounter: !0 luck
        at 2 main1
        ? game: !over
        at 3 draw
        ? A: won";
    chaotic_strike_waits_for_blockers_and_draws_either_way: "
        coins heads; tails
        A battlefield: Bear; 4 Mountain
        A hand: 2 Chaotic Strike
        A can't cast Chaotic Strike
        A attacks Bear
        A can't cast Chaotic Strike
        at declare_blockers
        A casts Chaotic Strike > Bear
        A casts Chaotic Strike > Bear
        ? Bear: 3/3
        ? A: hand 2 Wastes";
    delina_makes_another_attacking_copy_for_a_high_roll: "
        dice 15; 14
        A battlefield: Delina, Wild Mage; Hero
        A attacks Delina, Wild Mage > Hero; yes
        ? A: battlefield 3 Hero
        ? copy of Hero: attacking; tapped; !legendary
        at main2
        ? B: life 11
        ? A: battlefield 1 Hero";
    farideh_draws_only_for_ten_or_more: "
        card Die | Artifact | {0}: Roll a d20. You gain life equal to the result.
        dice 9; 10
        A battlefield: Farideh, Devil's Chosen; Die
        A activates Die
        ? Farideh, Devil's Chosen: flying; menace
        ? A: hand 0
        A activates Die
        ? A: hand 1";
    farideh_triggers_once_for_several_dice_and_does_not_add_them: "
        card Dice | Artifact | {0}: Roll two d20.
        dice 9; 9; 10; 12
        A battlefield: Farideh, Devil's Chosen; Dice
        A activates Dice
        ? A: hand 0
        A activates Dice
        ? A: hand 1";
    frenetic_efreet_phases_out_from_under_removal: "
        coins heads; tails
        A battlefield: Frenetic Efreet
        B hand: Slay
        B casts Slay > Frenetic Efreet
        + A activates Frenetic Efreet
        ? A: battlefield 0 Frenetic Efreet; graveyard 0
        at 3 upkeep
        A activates Frenetic Efreet
        ? A: graveyard Frenetic Efreet";
    goblin_archaeologist_goes_on_until_it_loses: "
        coins heads; tails
        A battlefield: Goblin Archaeologist; 2 Mountain
        B battlefield: 2 Relic
        A activates Goblin Archaeologist > Relic
        ? Goblin Archaeologist: untapped
        A activates Goblin Archaeologist > Relic
        ? A: graveyard Goblin Archaeologist
        ? B: battlefield 1 Relic; graveyard 1 Relic";
    goblin_lore_discards_three_of_the_whole_hand: "
        A battlefield: 2 Mountain
        A hand: Goblin Lore; Bear
        A casts Goblin Lore
        ? A: hand 2; graveyard 4; library 16";
    hypnotic_specter_makes_its_victim_discard: "
        A battlefield: Hypnotic Specter
        B hand: 3 Bear
        A attacks Hypnotic Specter
        at main2
        ? B: life 18; hand 2; graveyard Bear";
    krarks_thumb_keeps_one_of_two_flips: "
        coins tails; heads; tails; tails
        A battlefield: Krark's Thumb; Mana Crypt; Chance Encounter
        at 1 main1
        ? A: life 20
        ? Chance Encounter: 1 luck
        at 3 main1
        ? A: life 17";
    mana_crypt_hurts_on_a_lost_flip_and_makes_two_mana: "
        coins tails; heads
        A battlefield: Mana Crypt
        A taps for C
        ? A: life 17; pool 2
        at 3 main1
        ? A: life 17";
    okaun_doubles_for_each_won_flip: "
        coins heads; heads; tails
        A battlefield: Okaun, Eye of Chaos
        at declare_attackers
        at main2
        ? Okaun, Eye of Chaos: 12/12
        at 2 upkeep
        ? Okaun, Eye of Chaos: 3/3";
    zndrsplt_draws_for_any_players_won_flip: "
        coins heads; tails; heads; heads; tails
        A battlefield: Zndrsplt, Eye of Wisdom
        B battlefield: Okaun, Eye of Chaos
        at 1 main2
        ? A: hand 1
        ? Okaun, Eye of Chaos: 6/6
        at 2 main2
        ? A: hand 3";
    pixie_guide_ignores_the_lowest_roll: "
        card Die | Artifact | {0}: Roll a d20. You gain life equal to the result.
        dice 3; 17; 5
        A battlefield: Pixie Guide; Die
        A activates Die
        ? A: life 37";
    stitch_in_time_gives_a_turn_for_a_won_flip_only: "
        coins tails; heads
        A battlefield: 6 Rainbow
        A hand: 2 Stitch in Time
        A casts Stitch in Time
        A casts Stitch in Time
        at 2 main1
        ? A: active
        at 3 main1
        ? B: active";
    tavern_scoundrel_cannot_sacrifice_itself: "
        coins heads
        A battlefield: Tavern Scoundrel; Mountain; Relic
        A activates Tavern Scoundrel > Relic; !Tavern Scoundrel
        ? A: graveyard Relic; battlefield 2 Treasure token";
    yusri_draws_for_wins_and_hurts_for_losses: "
        coins heads; tails; heads
        A battlefield: Yusri, Fortune's Flame
        A hand: Divination
        A attacks Yusri, Fortune's Flame > 3
        at main2
        ? A: hand 3; life 18
        A can't cast Divination";
    yusri_makes_spells_free_after_five_wins: "
        coins heads; heads; heads; heads; heads
        A battlefield: Yusri, Fortune's Flame
        A hand: 2 Divination
        A attacks Yusri, Fortune's Flame > 5
        at main2
        A casts Divination
        ? A: hand 8; life 20
        at 3 main1
        A can't cast Divination";
}

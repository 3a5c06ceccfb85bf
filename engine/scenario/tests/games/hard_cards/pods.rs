//! Cards for several players, and cards that take over the game.

games! {
    adriana_gives_melee_for_each_opponent_attacked: "
        seats 4
        A battlefield: Adriana, Captain of the Guard; Bear; Elf; Ogre
        A attacks Adriana, Captain of the Guard at B; Bear at C; Elf at C
        ? Adriana, Captain of the Guard: 6/6
        ? Bear: 4/4
        ? Ogre: 3/3";
    capital_punishment_counts_every_vote: "
        seats 3
        A battlefield: 6 Swamp; Bear
        A hand: Capital Punishment; Zap
        B battlefield: 3 Elf
        B hand: 2 Study
        C battlefield: Ogre
        A casts Capital Punishment > 'death'; 'taxes'; 'death'; Elf; Elf; Study
        ? A: battlefield Bear; hand 1
        ? B: battlefield 1; hand 1
        ? C: graveyard Ogre";
    confusion_in_the_ranks_lets_the_newcomers_controller_choose: "
        A battlefield: Confusion in the Ranks; Giant; Ogre; Relic
        B hand: Elf
        at 2 main1
        B casts Elf > Giant; !Relic; !Elf; forced
        ? A: battlefield Elf
        ? B: battlefield Giant";
    councils_judgment_exiles_all_that_are_tied_and_does_not_target: "
        seats 3
        card Scout | Creature — Scout | 1/1 | Hexproof
        A battlefield: 3 Plains; Elf
        A hand: Council's Judgment
        B battlefield: Scout; Bear; Forest
        C battlefield: Ogre; Giant
        A casts Council's Judgment > Scout; Ogre; Bear; !Elf; !Forest
        ? B: exile 2
        ? C: exile Ogre; battlefield Giant";
    court_of_grace_makes_an_angel_only_for_the_monarch: "
        A battlefield: 4 Plains
        A hand: Court of Grace
        B battlefield: Bear
        A casts Court of Grace
        ? A: monarch
        at 3 main1
        ? A: battlefield 1 Angel token; battlefield 0 Spirit token
        at 4 main1
        B attacks Bear
        at 5 main1
        ? B: monarch
        ? A: battlefield 1 Angel token; battlefield 1 Spirit token";
    expropriate_takes_turns_and_permanents: "
        seats 3
        A battlefield: 9 Island
        A hand: Expropriate
        B battlefield: Giant; Bear
        C battlefield: Ogre
        A casts Expropriate > 'time'; 'money'; 'time'; Giant; !Ogre
        ? A: battlefield Giant; exile Expropriate
        at 3 main1
        ? A: active
        at 4 main1
        ? B: active";
    karn_restarts_the_game_with_what_he_exiled: "
        card Charge | Instant | Put twenty loyalty counters on target planeswalker.
        A battlefield: Karn Liberated
        A hand: Charge
        A life: 5
        B battlefield: Giant; Bear
        B hand: Ogre
        A activates Karn Liberated: -3 > Giant
        A casts Charge > Karn Liberated
        at 3 main1
        A activates Karn Liberated: +4 > B; Ogre
        at 5 main1
        A activates Karn Liberated: -14
        ? A: battlefield 2; battlefield Giant; battlefield Ogre; hand 7; active; !life 5
        ? B: battlefield 0; hand 7";
    knowledge_pool_trades_a_spell_from_the_hand_for_another: "
        A battlefield: 6 Wastes
        A hand: Knowledge Pool; Heal
        B library: Panglacial Wurm
        B hand: Zap
        A casts Knowledge Pool
        ? B: exile 3
        A casts Heal > Panglacial Wurm; !Heal
        ? A: life 20; exile Heal; battlefield Panglacial Wurm
        B casts Zap > A; Heal; !Zap
        ? A: life 20; graveyard Heal
        ? B: life 23; exile Zap";
    minds_aglow_draws_the_total_for_everyone: "
        seats 3
        A battlefield: 3 Island
        A hand: Minds Aglow
        B battlefield: 2 Forest
        A casts Minds Aglow > 2; 1
        ? A: hand 3
        ? B: hand 3; battlefield 1 tapped Forest
        ? C: hand 3";
    mindslaver_shows_the_hand_for_that_players_next_turn_only: "
        A battlefield: Mindslaver; 4 Wastes
        B hand: Zap; Giant
        A activates Mindslaver > B
        ? A: !sees Giant; graveyard Mindslaver
        at 2 main1
        ? A: sees Giant
        B casts Zap > B
        ? B: life 18";
    possibility_storm_casts_the_next_card_of_that_type: "
        A battlefield: Possibility Storm
        B hand: Zap
        B library: Bear; Forest; Heal; Ogre
        B casts Zap > A; yes
        ? A: life 20
        ? B: life 23; graveyard 1; exile 0; top Ogre; library 24";
    seasoned_dungeoneer_takes_the_initiative_and_explores: "
        A battlefield: 4 Plains
        A hand: Seasoned Dungeoneer
        A library: Forest
        B battlefield: Giant
        A casts Seasoned Dungeoneer > Forest
        ? A: hand Forest
        at 3 main1 > Forge; Seasoned Dungeoneer
        ? Seasoned Dungeoneer: 5/6
        A attacks Seasoned Dungeoneer
        B can't block Giant on Seasoned Dungeoneer
        at main2
        ? B: life 15";
    selvala_makes_mana_for_each_nonland_card_without_the_stack: "
        seats 3
        A battlefield: Selvala, Explorer Returned
        A library: Bear
        C library: Zap
        A activates Selvala, Explorer Returned
        ? A: pool 2; life 22; hand Bear
        ? B: hand Wastes
        ? C: hand Zap";
    shahrazad_halves_the_life_of_the_subgames_loser: "
        A battlefield: 2 Plains
        A hand: Shahrazad
        B life: 15
        A casts Shahrazad
        at 2 upkeep
        ? A: hand 7; battlefield 0
        B concedes
        ? A: life 20; graveyard Shahrazad; library 20
        ? B: life 7; library 20";
    tempt_with_discovery_searches_again_for_each_who_accepts: "
        seats 3
        A battlefield: 4 Forest
        A hand: Tempt with Discovery
        A casts Tempt with Discovery > Wastes; yes; no; Wastes; Wastes
        ? A: battlefield 2 Wastes
        ? B: battlefield 1
        ? C: battlefield 0";
    time_stop_exiles_the_stack_and_ends_the_turn: "
        A battlefield: Bear
        A hand: Grow; Zap; 8 Forest
        B battlefield: 6 Island
        B hand: Time Stop
        A casts Grow > Bear
        A casts Zap > B
        + B casts Time Stop > Forest
        ? game: turn 2
        ? A: exile Zap; hand 7
        ? B: exile Time Stop; life 20
        ? Bear: 2/2";
}

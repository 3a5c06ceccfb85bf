//! Teams, Star, attacking one way and ranges of influence (CR 801-810, 904.13).

mod two_headed_giant {
    games! {
        both_heads_untap_draw_play_a_land_and_cast_in_one_turn: "
            seats 4
            sides TwoHeadedGiant
            C battlefield: Relic (tapped)
            D battlefield: Forest (tapped)
            C hand: Island
            D hand: Swamp; Mountain; Bear
            at 2 main1
            ? C: hand 2; battlefield 0 tapped
            ? D: hand 4; battlefield 0 tapped
            ? B: hand 0
            C plays Island
            D plays Swamp
            ? D can't play Mountain
            D casts Bear
            at 3 main1
            ? A: active; hand 1
            ? B: hand 1";
        a_team_has_one_life_total_and_each_head_is_hit: "
            seats 4
            sides TwoHeadedGiant
            card Drain | Sorcery | Each opponent loses 3 life. You gain 2 life.
            A hand: Drain
            A casts Drain
            ? C: life 14
            ? D: life 14
            ? B: life 22";
        setting_each_life_total_sets_a_teams_once: "
            seats 4
            sides TwoHeadedGiant
            card Level | Sorcery | Each player's life total becomes 12.
            A hand: Level
            A casts Level
            ? B: life 12
            ? C: life 12";
        if_one_head_cannot_gain_life_neither_can: "
            seats 4
            sides TwoHeadedGiant
            card Curse | Enchantment | You can't gain life.
            card Balm | Instant | You gain 5 life.
            B battlefield: Curse
            A hand: Balm
            A casts Balm
            ? A: life 20";
        the_heads_attack_together_and_either_may_block: "
            seats 4
            sides TwoHeadedGiant
            A battlefield: Bear
            B battlefield: Ogre
            D battlefield: Wall
            A can't attack Bear at B
            A attacks Bear at C
            B attacks Ogre at C
            D blocks Wall on Ogre
            at main2
            ? D: life 18";
        two_heads_with_one_attacker_each_do_not_attack_alone: "
            seats 4
            sides TwoHeadedGiant
            card Loner | Creature | 1/1 | Whenever ~ attacks alone, you gain 5 life.
            A battlefield: Loner
            B battlefield: Bear
            A attacks Loner at C
            B attacks Bear at D
            at main2
            ? A: life 20
            ? C: life 17";
        the_second_head_may_join_a_block_of_menace: "
            seats 4
            sides TwoHeadedGiant
            card Brute | Creature | 1/4 | Menace
            A battlefield: Brute
            C battlefield: Elf; Wall
            D battlefield: Ogre
            A attacks Brute at C
            C blocks Elf; Wall
            D blocks Ogre
            at main2 > 1
            ? A: graveyard Brute";
        poison_is_shared_and_fifteen_lose: "
            seats 4
            sides TwoHeadedGiant
            card Venom | Instant | Each opponent gets seven poison counters.
            card Spread | Instant | Proliferate.
            A hand: Venom; Spread
            A casts Venom
            ? C: !lost; 14 poison
            A casts Spread > C; D
            ? D: lost; 15 poison
            ? B: won";
        a_team_loses_with_either_head: "
            seats 4
            sides TwoHeadedGiant
            D concedes
            ? C: lost
            ? A: won
            ? B: won";
        if_one_head_cannot_lose_neither_can: "
            seats 4
            sides TwoHeadedGiant
            card Angel | Artifact | You can't lose the game and your opponents can't win the game.
            card Doom | Sorcery | Target player loses 30 life.
            D battlefield: Angel
            A hand: Doom
            A casts Doom > C
            ? C: !lost; life -10";
        a_step_triggers_once_unless_it_names_that_player: "
            seats 4
            sides TwoHeadedGiant
            card Well | Artifact | At the beginning of each upkeep, you gain 1 life.
            card Rack | Artifact | At the beginning of each opponent's upkeep, that player mills a card and you gain 10 life.
            card Shrine | Artifact | At the beginning of your upkeep, mill three cards.
            A battlefield: Well; Rack
            D battlefield: Shrine
            at 2 main1
            ? A: life 42
            ? C: graveyard 1
            ? D: graveyard 4";
        an_extra_turn_is_the_teams: "
            seats 4
            sides TwoHeadedGiant
            card Warp | Sorcery | Take an extra turn after this one.
            B hand: Warp
            B casts Warp
            at 2 main1
            ? A: active; hand 1
            ? B: hand 1
            at 3 main1
            ? C: active";
    }
}

mod teams {
    games! {
        teammates_see_each_others_hands_and_have_their_own_life_and_turns: "
            seats 4
            sides Teams(2)
            card Drain | Sorcery | Each opponent loses 3 life. You gain 2 life.
            A hand: Drain
            B hand: Ogre
            ? A: sees Ogre
            ? C: !sees Ogre
            ? B can't cast Ogre
            A casts Drain
            ? B: life 20
            ? C: life 17
            at 2 main1
            ? B: active";
        a_team_plays_on_and_wins_with_those_who_are_out: "
            seats 4
            sides Teams(2)
            B concedes
            C concedes
            ? game: !over
            D concedes
            ? A: won
            ? B: won";
    }
}

mod star {
    games! {
        only_the_two_across_are_opponents: "
            seats 5
            sides Star
            card Drain | Sorcery | Each opponent loses 3 life.
            A battlefield: Bear
            A hand: Drain
            A casts Drain
            A can't attack Bear at B
            A can't attack Bear at E
            A attacks Bear at D
            at main2
            ? B: life 20
            ? C: life 17
            ? D: life 15
            ? E: life 20";
        a_player_wins_when_both_are_out: "
            seats 5
            sides Star
            C concedes
            ? game: !over
            D concedes
            ? A: won
            ? B: !won
            ? E: !won";
        two_players_can_win_at_once: "
            seats 5
            sides Star
            B concedes
            D concedes
            ? game: !over
            C concedes
            ? A: won
            ? E: won";
    }
}

mod one_way {
    games! {
        only_the_player_to_the_left_is_attacked_and_then_the_next: "
            seats 4
            attack Left
            A battlefield: Bear
            A can't attack Bear at C
            A can't attack Bear at D
            A attacks Bear at B
            B concedes
            at 4 main1
            A can't attack Bear at D
            A attacks Bear at C
            at main2
            ? C: life 18";
        only_the_player_to_the_right_is_attacked: "
            seats 4
            attack Right
            card Walker | Planeswalker | 4
            A battlefield: Bear
            B battlefield: Walker
            A can't attack Bear at B
            A can't attack Bear at Walker
            A attacks Bear at D
            at main2
            ? D: life 18";
    }
}

mod range {
    games! {
        attacks_targets_and_effects_stop_at_the_range: "
            seats 5
            range 1
            card Quake | Sorcery | ~ deals 2 damage to each creature and each player.
            card Slay | Instant | Destroy target creature.
            A battlefield: Giant
            A hand: Quake; Slay
            B battlefield: Ogre
            C battlefield: Bear
            A casts Slay > Ogre; !Bear
            A casts Quake
            ? C: life 20; battlefield Bear
            ? E: life 18
            A can't attack Giant at D
            A attacks Giant at E";
        triggers_static_abilities_and_counts_see_no_further: "
            seats 5
            range 1
            card Warden | Enchantment | Whenever a creature enters, you gain 1 life.
            card Gloom | Enchantment | Creatures get -1/-0.
            card Census | Sorcery | You gain 1 life for each creature on the battlefield.
            B battlefield: Warden
            C battlefield: Warden; Gloom; Ogre
            A hand: Bear; Census
            A casts Bear
            ? B: life 21
            ? C: life 20
            ? Bear: 2/2
            A casts Census
            ? A: life 21";
        a_range_closes_up_only_as_a_turn_begins: "
            seats 5
            range 1
            card Drain | Instant | Each opponent loses 3 life.
            A hand: 2 Drain
            B concedes
            A casts Drain
            ? C: life 20
            at 2 main1
            A casts Drain
            ? C: life 17
            ? D: life 20";
        winning_puts_out_only_the_opponents_in_range: "
            seats 5
            range 1
            card Triumph | Sorcery | You win the game.
            A hand: Triumph
            A casts Triumph
            ? B: lost
            ? E: lost
            ? game: !over";
    }
}

mod archenemy {
    games! {
        the_team_shares_its_turn_and_life_but_not_its_poison: "
            seats 4
            sides Archenemy((0))
            card Venom | Instant | Each opponent gets nine poison counters and loses 2 life.
            A hand: Venom
            A casts Venom
            ? C: !lost; 9 poison; life 14
            at 2 main1
            ? B: hand 1
            ? D: hand 1
            at 3 main1
            ? A: active";
        the_team_may_sit_on_both_sides_of_the_archenemy: "
            seats 4
            sides Archenemy((1))
            at 1 main1
            ? C: active
            at 2 main1
            ? B: active
            at 3 main1
            ? A: hand 1";
    }
}

//! What is judged as a whole in combat: a team's declarations (CR 805.10), requirements, and lethal damage.

games! {
    one_creature_of_each_head_blocks_menace: "
        seats 4
        sides TwoHeadedGiant
        card Brute | Creature | 1/4 | Menace
        A battlefield: Brute
        C battlefield: Elf
        D battlefield: Ogre
        A attacks Brute at C
        C blocks Elf
        D blocks Ogre
        at main2 > 1
        ? A: graveyard Brute";
    a_block_of_menace_that_the_teammate_does_not_join_is_not_made: "
        seats 4
        sides TwoHeadedGiant
        card Brute | Creature | 1/4 | Menace
        A battlefield: Brute
        C battlefield: Elf
        D battlefield: Ogre
        A attacks Brute at C
        C blocks Elf
        at main2
        ? C: life 19; battlefield Elf";
    a_teammates_creature_is_company_for_one_that_cannot_attack_alone: "
        seats 4
        sides TwoHeadedGiant
        card Flunky | Creature | 3/3 | ~ can't attack alone.
        A battlefield: Flunky
        B battlefield: Bear
        A attacks Flunky at C
        B attacks Bear at C
        at main2
        ? C: life 15";
    without_that_company_it_stays_home: "
        seats 4
        sides TwoHeadedGiant
        card Flunky | Creature | 3/3 | ~ can't attack alone.
        A battlefield: Flunky
        B battlefield: Bear
        A attacks Flunky at C
        at main2
        ? C: life 20
        ? Flunky: !tapped";
    either_head_may_be_the_one_to_block_what_must_be_blocked: "
        seats 4
        sides TwoHeadedGiant
        card Bait | Creature | 1/1 | ~ must be blocked if able.
        A battlefield: Bait
        C battlefield: Elf
        D battlefield: Ogre
        A attacks Bait at C
        C blocks nothing
        D blocks Ogre
        at main2
        ? C: battlefield Elf
        ? A: graveyard Bait";
    a_team_puts_its_triggers_in_any_order: "
        seats 4
        sides TwoHeadedGiant
        card Doubler | Enchantment | Whenever a creature enters, double your life total.
        card Healer | Enchantment | Whenever a creature enters, you gain 1 life.
        A battlefield: Doubler
        B battlefield: Healer
        A hand: 2 Bear
        A casts Bear > @Healer
        ? A: life 41
        A casts Bear > @Doubler
        ? A: life 84";
    a_creature_that_can_block_several_blocks_all_that_it_must: "
        card Bait | Creature | 1/1 | All creatures able to block ~ do so.
        card Guard | Creature | 0/9 | ~ can block an additional creature each combat.
        A battlefield: 2 Bait
        B battlefield: Guard
        A attacks Bait; Bait
        B can't block Guard on Bait
        at main2
        ? B: life 20";
    trample_counts_what_other_attackers_assign: "
        card Rhino | Creature | 4/4 | Trample
        card Guard | Creature | 0/3 | ~ can block an additional creature each combat.
        A battlefield: Rhino; Bear
        B battlefield: Guard
        A attacks Rhino; Bear
        B blocks Guard on Rhino; Guard on Bear
        at main2 > 1; 3
        ? B: life 17; graveyard Guard";
    prevention_for_a_recipient_in_range_stops_a_source_out_of_range: "
        seats 5
        range 1
        card Shield | Enchantment | Prevent all damage that would be dealt to creatures.
        A hand: Zap
        B battlefield: Bear
        C battlefield: Shield
        A casts Zap > Bear
        ? B: battlefield Bear";
    a_team_chooses_whose_life_total_is_set: "
        seats 4
        sides TwoHeadedGiant
        card Reset | Sorcery | Each player's life total becomes 25.
        card Mate | Creature | 1/1 | Whenever you gain life, put a +1/+1 counter on ~.
        A hand: Reset
        B battlefield: Mate
        A casts Reset > B; C
        ? Mate: 2/2
        ? A: life 25";
    a_spell_may_mean_any_of_several_defending_players: "
        seats 3
        card Ambush | Instant | Destroy target creature defending player controls.
        A battlefield: Bear; Ogre
        A hand: Ambush
        B battlefield: Elf
        C battlefield: Wall
        A attacks Bear at B; Ogre at C
        A casts Ambush > Wall; !Bear
        ? C: graveyard Wall";
}

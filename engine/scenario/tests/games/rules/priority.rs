//! Priority, the stack and the course of a turn (CR 117, 405, 500).

games! {
    the_last_spell_cast_resolves_first: "
        A hand: Zap
        B battlefield: Bear
        B hand: Grow
        A casts Zap > Bear
        + B casts Grow > Bear
        + ? stack: 2
        resolve
        + ? Bear: 5/5; 0 damage
        ? Bear: 2 damage
        at 2 upkeep
        ? Bear: 2/2; 0 damage";
    a_spell_whose_only_target_is_gone_does_nothing: "
        card Drain | Instant | Destroy target creature. You gain 5 life.
        A hand: Drain
        B battlefield: Bear
        B hand: Bounce
        A casts Drain > Bear
        + B casts Bounce > Bear
        ? A: life 20; graveyard Drain
        ? B: hand Bear";
    a_spell_with_one_legal_target_left_does_what_it_can: "
        card Twin | Instant | Destroy two target creatures. You gain 5 life.
        A hand: Twin; Bounce
        B battlefield: Bear; Ogre
        A casts Twin > Bear; Ogre
        + A casts Bounce > Bear
        ? A: life 25
        ? B: hand Bear; graveyard Ogre";
    sorceries_creatures_and_lands_wait_for_an_empty_stack_in_their_players_main_phase: "
        A hand: Study; Bear; Forest; 2 Heal
        at 1 upkeep
        A can't cast Study
        A can't cast Bear
        A can't play Forest
        A can cast Heal
        at main1
        A can cast Study
        A casts Heal
        + A can't cast Bear
        + A can't play Forest
        A can play Forest
        at 2 main1
        A can't cast Study
        A can't play Forest";
    one_land_is_played_each_turn: "
        A hand: Forest; Island
        A plays Forest
        A can't play Island
        at 3 main2
        A plays Island
        ? A: battlefield 2";
    the_first_player_of_two_skips_the_first_draw: "
        ? A: hand 0
        at 2 main1
        ? B: hand 1";
    only_the_active_player_untaps: "
        A battlefield: Forest
        A taps for G
        at 2 main1
        ? Forest: tapped
        at 3 upkeep
        ? Forest: untapped";
    mana_empties_as_a_step_ends: "
        A battlefield: Forest
        A taps for G
        ? A: pool 1
        at begin_combat
        ? A: pool 0";
    the_active_player_discards_down_to_seven: "
        A hand: 7 Forest; Bear; Ogre
        B hand: 9 Forest
        at 2 upkeep > Bear; Ogre
        ? A: hand 7; graveyard Bear; graveyard Ogre
        ? B: hand 9";
    the_active_players_triggers_resolve_last: "
        card Bell | Enchantment | At the beginning of each end step, you gain 1 life.
        A battlefield: Bell
        B battlefield: Bell
        at end
        resolve
        + ? B: life 21
        + ? A: life 20";
    a_player_orders_their_own_triggers: "
        card Bell | Enchantment | At the beginning of your end step, you gain 1 life.
        card Gong | Enchantment | At the beginning of your end step, your life total becomes 5.
        A battlefield: Bell; Gong
        at end > @Bell
        ? A: life 6
        at 3 end > @Gong
        ? A: life 5";
    a_trigger_in_the_cleanup_step_gives_priority_and_another_cleanup: "
        card Well | Enchantment | Whenever you discard a card, target creature gets +3/+3 until end of turn.
        A battlefield: Well; Bear
        A hand: 8 Forest
        at cleanup
        ? Bear: 5/5
        at 2 upkeep
        ? Bear: 2/2";
    an_ability_resolves_without_its_source: "
        card Mage | Creature — Wizard | 2/1 | {T}: This creature deals damage equal to its power to any target.
        A battlefield: Mage
        B hand: Slay
        A activates Mage > B
        + B casts Slay > Mage
        ? B: life 18";
    a_loyalty_ability_is_used_once_a_turn_as_a_sorcery: "
        A battlefield: Walker
        at 1 upkeep
        A can't activate Walker
        at main1
        A activates Walker: -2
        ? Walker: 1 loyalty
        ? A: hand 1
        A can't activate Walker
        at 3 main1
        A can't activate Walker: -2
        A activates Walker: +1
        ? Walker: 2 loyalty";
    a_mandatory_loop_is_a_draw: "
        card Echo | Enchantment | Whenever you gain life, you gain 1 life.
        A battlefield: Echo
        A hand: Heal
        A casts Heal
        ? game: drawn";
}

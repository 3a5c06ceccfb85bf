//! Skipped, added and ended turns and steps (CR 500, 614.10, 724).

games! {
    a_skipped_turn_is_not_taken: "
        card Nap | Sorcery | Target player skips their next turn.
        A hand: Nap
        A casts Nap > B
        at 2 main1
        ? A: active
        at 3 main1
        ? B: active";
    a_skipped_combat_phase_triggers_nothing: "
        card Truce | Sorcery | Target player skips their next combat phase.
        card Drum | Enchantment | At the beginning of combat on your turn, you gain 1 life.
        A battlefield: Drum
        A hand: Truce
        A casts Truce > A
        at 3 main2
        ? A: life 21";
    ending_the_turn_exiles_the_stack_and_skips_the_end_step: "
        card Halt | Instant | End the turn.
        card Bell | Enchantment | At the beginning of your end step, you gain 1 life.
        A battlefield: Bell
        A hand: Zap; Halt
        A casts Zap > B
        + A casts Halt
        at 2 main1
        ? A: life 20; exile Zap; exile Halt
        ? B: life 20";
    only_so_many_lands_untap: "
        card Orb | Artifact | Players can't untap more than one land during their untap steps.
        A battlefield: Orb
        B battlefield: Forest (tapped); Island (tapped); Bear (tapped)
        at 2 main1 > Island
        ? Forest: tapped
        ? Island: !tapped
        ? Bear: !tapped";
    some_permanents_untap_in_every_untap_step: "
        card Muse | Creature — Spirit | 2/4 | Untap all permanents you control during each other player's untap step.
        A battlefield: Muse; Forest
        A taps for G
        at 2 upkeep
        ? Forest: !tapped";
    a_changed_hand_size_is_discarded_to: "
        card Clamp | Enchantment | Your maximum hand size is two.
        A battlefield: Clamp
        A hand: 4 Bear
        at 2 upkeep
        ? A: hand 2";
    exchanged_life_totals_are_gained_and_lost: "
        card Swap | Sorcery | You may have two target players exchange life totals.
        A life: 5
        A hand: Swap
        A casts Swap > A; B; yes
        ? A: life 20
        ? B: life 5";
}

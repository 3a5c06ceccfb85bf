//! A cast is judged on the spell: its face, its X and its targets (CR 601.2e, 601.3).

games! {
    cascade_does_not_cast_a_dearer_back_face: "
        card Raider | {2} | Creature — Elf | 3/2 | Cascade
        card Seed | {1} | Sorcery | Destroy target planeswalker.
        back ModalDoubleFaced Bridge | {5} | Enchantment
        A battlefield: 2 Wastes
        A hand: Raider
        A library: Seed
        A casts Raider
        ? A: battlefield Raider; !battlefield Bridge; exile 0";
    cascade_passes_a_dear_card_with_a_cheap_adventure: "
        card Raider | {2} | Creature — Elf | 3/2 | Cascade
        card Titan | {7} | Creature — Giant | 7/7
        back Adventure Stroll | {1} | Sorcery — Adventure | You gain 5 life.
        A battlefield: 2 Wastes
        A hand: Raider
        A library: Titan; Bear
        A casts Raider > yes
        ? A: battlefield Bear; life 20";
    a_free_cast_goes_by_the_face_that_is_cast: "
        card Lesson | Sorcery | You may cast a spell with mana value 2 or less from your hand without paying its mana cost.
        card Titan | {7} | Creature — Giant | 7/7
        back Adventure Stroll | {1} | Sorcery — Adventure | You gain 5 life.
        card Boulder | {3} | Artifact
        A hand: Lesson; Titan; Boulder
        A casts Lesson > Titan; !Boulder
        ? A: life 25; exile Titan";
    a_permission_counts_x_toward_the_mana_value: "
        card Den | Enchantment | You may cast creature spells with mana value 2 or less from your graveyard.
        card Hydra | {X} | Creature — Hydra | 0/0 | ~ enters with X +1/+1 counters on it.
        A battlefield: Den; 5 Wastes
        A graveyard: Hydra
        A casts Hydra
        ? Hydra: 2/2";
    x_can_bring_a_spell_up_to_a_permission: "
        card Den | Enchantment | You may cast creature spells with mana value 4 or greater from your graveyard.
        card Hydra | {X} | Creature — Hydra | 0/0 | ~ enters with X +1/+1 counters on it.
        A battlefield: Den; 3 Wastes
        A hand: Wastes
        A graveyard: Hydra
        A can't cast Hydra
        A plays Wastes
        A casts Hydra
        ? Hydra: 4/4";
    x_can_escape_a_prohibition_and_cannot_run_into_one: "
        card Void | Enchantment | Your opponents can't cast spells with even mana values.
        card Feast | {X} | Sorcery | You gain X life.
        A battlefield: 4 Wastes
        A hand: Feast
        B battlefield: Void
        A casts Feast
        ? A: life 23";
    a_spell_with_a_forbidden_x_is_taken_back: "
        card Void | Enchantment | Your opponents can't cast spells with even mana values.
        card Feast | {X} | Sorcery | You gain X life.
        A battlefield: 4 Wastes
        A hand: Feast
        B battlefield: Void
        A casts Feast > 2
        ? reversed: with that X
        ? A: life 20; hand Feast; battlefield 0 tapped";
    x_reaches_a_large_mana_value: "
        card Colossus | {25} | Artifact
        card Unmake | {X} | Sorcery | Destroy target artifact with mana value X.
        A battlefield: 30 Wastes
        A hand: Unmake
        B battlefield: Colossus
        A casts Unmake > Colossus
        ? A: battlefield 25 tapped Wastes
        ? B: graveyard Colossus";
    flash_that_goes_by_the_target_allows_only_such_a_target: "
        card Ward | Enchantment — Aura | As long as this spell targets a commander, you may cast it as though it had flash. | Enchant creature
        A battlefield: Bear; Hero (commander)
        A hand: Ward
        at 1 upkeep
        A casts Ward > Hero; !Bear
        ? Ward: on Hero";
    a_discount_for_some_targets_is_offered_with_those_targets: "
        card Duelist | Enchantment | Spells you cast that target a creature cost {2} less to cast.
        card Doom | {2} | Instant | Destroy target permanent.
        A battlefield: Duelist
        A hand: Doom; Bear
        A can't cast Doom
        A casts Bear
        A casts Doom > Bear; !Duelist
        ? A: graveyard Bear";
    a_spell_is_not_offered_if_every_target_makes_it_too_dear: "
        card Warden | Creature — Merfolk | 2/2 | Spells your opponents cast that target a Merfolk you control cost {2} more to cast.
        A hand: Grow
        B battlefield: Warden
        A can't cast Grow";
    harmonize_counts_the_creature_that_it_taps: "
        card Song | {9} | Sorcery | You gain 1 life. | Harmonize {3}
        A battlefield: Ogre; Elf
        A graveyard: Song
        A casts Song by harmonize > Ogre; !Elf
        ? A: life 21";
    life_in_place_of_the_mana_cost_goes_by_the_face: "
        card Titan | {7} | Creature — Giant | 7/7
        back Adventure Stroll | {2} | Sorcery — Adventure | You gain 5 life.
        card Citadel | Artifact | You may play lands and cast spells from the top of your library. If you cast a spell this way, pay life equal to its mana value rather than pay its mana cost. | You may look at the top card of your library any time.
        A life: 3
        A battlefield: Citadel
        A library: Titan
        A can't cast Titan
        A casts Stroll
        ? A: life 6";
    your_commander_is_seen_in_any_zone: "
        card Path | Land | {T}: Add {G}. When that mana is spent to cast a creature spell that shares a creature type with your commander, you gain 1 life.
        card Chief | {G} | Legendary Creature — Elf | 1/1
        card Scout | {G} | Creature — Elf | 1/1
        A battlefield: 2 Path
        A hand: Scout
        A command: Chief
        A casts Scout
        A casts Chief
        ? A: life 22";
}

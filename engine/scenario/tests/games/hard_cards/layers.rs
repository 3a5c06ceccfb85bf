//! Continuous and replacement effects (CR 613, 614).

games! {
    berserkers_onslaught_is_for_attackers_only: "
        A battlefield: Berserkers' Onslaught; Bear; Elf
        A attacks Bear
        ? Elf: !double strike
        at main2
        ? B: life 16
        ? Bear: !double strike";
    blood_moon_turns_urborg_off_whichever_came_first: "
        A battlefield: Blood Moon; Forest
        A hand: Urborg, Tomb of Yawgmoth
        A plays Urborg, Tomb of Yawgmoth
        ? Urborg, Tomb of Yawgmoth: Mountain; !Swamp; legendary
        ? Forest: !Swamp; !Mountain";
    blood_moon_lets_a_tapped_land_enter_untapped_and_with_no_trigger: "
        card Refuge | Land | This land enters tapped. | When this land enters, you gain 1 life. | {T}: Add {G}.
        A battlefield: Blood Moon
        A hand: Refuge
        A plays Refuge
        ? Refuge: untapped
        ? A: life 20
        A can't tap for G
        A can tap for R";
    urborg_makes_every_land_a_swamp_as_well: "
        A battlefield: Urborg, Tomb of Yawgmoth
        B battlefield: Forest
        ? Forest: Swamp; Forest
        A taps for B
        ? A: pool 1";
    conspiracy_changes_creatures_in_every_zone: "
        A battlefield: 5 Swamp; Bear; Gisa and Geralf
        A hand: Conspiracy
        A graveyard: Ogre
        B battlefield: Elf
        A can't cast Ogre
        A casts Conspiracy > 'Zombie'
        ? Bear: Zombie; !Bear
        ? Elf: !Zombie
        A casts Ogre
        ? Ogre: Zombie";
    darksteel_mutation_keeps_boosts_and_the_legendary_supertype: "
        A battlefield: 2 Plains
        A hand: Darksteel Mutation; Slay
        B battlefield: Atraxa, Praetors' Voice; Glorious Anthem
        A casts Darksteel Mutation > Atraxa, Praetors' Voice
        A casts Slay > Atraxa, Praetors' Voice
        ? Atraxa, Praetors' Voice: 1/2; artifact; creature; legendary; Insect; !Angel; indestructible; !flying";
    elvish_champion_helps_every_other_elf: "
        A battlefield: Elvish Champion; Elf
        B battlefield: Llanowar Elves; Forest
        ? Elvish Champion: 2/2
        ? Llanowar Elves: 2/2
        A attacks Elf
        B can't block Llanowar Elves on Elf
        at main2
        ? B: life 18";
    emerald_medallion_takes_off_generic_mana_only: "
        A battlefield: Emerald Medallion; Forest; Bear
        A hand: Tarmogoyf; Giant Growth; Mind Stone
        A can't cast Mind Stone
        A casts Tarmogoyf
        A can't cast Giant Growth
        ? A: battlefield Tarmogoyf";
    glorious_anthem_is_for_its_controllers_creatures_while_it_stays: "
        A battlefield: Glorious Anthem; Bear
        B battlefield: Elf
        B hand: Zap; Slay
        ? Elf: 1/1
        B casts Zap > Bear
        ? Bear: 3/3
        B casts Slay > Glorious Anthem
        ? A: graveyard Bear";
    humility_comes_before_boosts_and_after_characteristic_defining_abilities: "
        A battlefield: Humility; Tarmogoyf; Birds of Paradise; Elvish Champion; Elf
        A hand: Grow
        A casts Grow > Birds of Paradise
        ? Tarmogoyf: 1/1
        ? Elf: 1/1
        ? Birds of Paradise: 4/4; !flying
        A can't tap for G";
    opalescence_after_humility_makes_it_a_4_4: "
        A battlefield: Humility; Opalescence; Bear
        ? Humility: creature; 4/4
        ? Opalescence: !creature
        ? Bear: 1/1";
    opalescence_before_humility_makes_it_a_1_1: "
        A battlefield: Opalescence; Humility; Glorious Anthem; Bear
        ? Humility: 1/1
        ? Glorious Anthem: 1/1
        ? Bear: 1/1";
    painters_servant_colors_permanents_and_the_cards_in_a_hand: "
        A battlefield: 2 Wastes; Emerald Medallion; Wastes
        A hand: Painter's Servant; Mind Stone
        B battlefield: Goblin Guide; Island
        A casts Painter's Servant > green
        ? Goblin Guide: green; red
        ? Island: green
        A casts Mind Stone
        ? Mind Stone: green";
    rest_in_peace_exiles_all_and_nothing_dies: "
        A battlefield: 2 Plains; Elenda, the Dusk Rose
        A hand: Rest in Peace; 2 Slay
        B battlefield: Bear
        B graveyard: Elf
        A casts Rest in Peace
        A casts Slay > Bear
        ? B: graveyard 0; exile 2
        ? Elenda, the Dusk Rose: 1/1
        A casts Slay > Rest in Peace
        ? A: exile Rest in Peace; exile 1 Slay; graveyard 1 Slay";
    scute_swarm_makes_copies_from_the_sixth_land_on: "
        A battlefield: Scute Swarm; 4 Forest
        A hand: 3 Island
        A plays Island
        ? A: battlefield 1 Insect token; battlefield 1 Scute Swarm
        at 3 main1
        A plays Island
        at 5 main1
        A plays Island
        ? A: battlefield 1 Insect token; battlefield 4 Scute Swarm";
    tarmogoyf_counts_the_spell_that_would_have_killed_it: "
        A battlefield: Tarmogoyf
        A graveyard: Forest
        B hand: Zap
        ? Tarmogoyf: 1/2
        B casts Zap > Tarmogoyf
        ? Tarmogoyf: 2/3; 2 damage";
}

//! Commanders, and the cards that care about them (CR 903).

games! {
    akiri_counts_only_her_controllers_artifacts: "
        A battlefield: Akiri, Line-Slinger; 2 Relic
        B battlefield: Relic; Bear
        A attacks Akiri, Line-Slinger
        B blocks Bear on Akiri, Line-Slinger
        at main2
        ? Akiri, Line-Slinger: 2/3; untapped; 0 damage
        ? B: graveyard Bear";
    atraxa_proliferates_what_her_controller_chooses: "
        A battlefield: Atraxa, Praetors' Voice; Walker
        B battlefield: Jace Beleren
        A attacks Atraxa, Praetors' Voice
        at 2 upkeep > Walker; none
        ? A: life 24
        ? Walker: 4 loyalty
        ? Jace Beleren: 3 loyalty";
    brallin_fetches_his_partner_and_burns_for_each_discard: "
        card Purge | Instant | Discard two cards.
        A battlefield: 5 Rainbow
        A hand: Brallin, Skyshark Rider; Purge; Bear
        A library: Shabraz, the Skyshark
        A casts Brallin, Skyshark Rider > A; yes; Shabraz, the Skyshark
        ? A: hand Shabraz, the Skyshark
        A casts Purge
        ? Brallin, Skyshark Rider: 5/5
        ? B: life 18";
    shabraz_grows_for_each_card_drawn: "
        A battlefield: Shabraz, the Skyshark; Hero; Bear; 4 Island
        A hand: Divination
        A casts Divination
        A activates Shabraz, the Skyshark > Hero
        ? Shabraz, the Skyshark: 5/5
        ? Hero: flying
        ? A: life 22";
    command_beacon_gets_round_the_tax: "
        A battlefield: Command Beacon
        A command: Hero
        A hand: Slay
        A casts Hero
        A casts Slay > Hero; yes
        A activates Command Beacon: {T}, Sacrifice > no
        ? A: hand Hero; graveyard Command Beacon
        A casts Hero
        ? A: battlefield Hero";
    commanders_plate_protects_from_the_colors_outside_the_identity: "
        A battlefield: Commander's Plate; Akiri, Line-Slinger (commander); Bear; Elf; 3 Wastes
        B battlefield: 3 Rainbow
        B hand: Doom Blade; Lightning Bolt
        A uses equip of Commander's Plate > Akiri, Line-Slinger
        ? Akiri, Line-Slinger: 4/6
        B casts Doom Blade > Bear; !Akiri, Line-Slinger
        B casts Lightning Bolt > Akiri, Line-Slinger
        ? Akiri, Line-Slinger: 3 damage";
    commanders_plate_gives_no_protection_without_a_commander: "
        A battlefield: Commander's Plate; Bear; 5 Wastes
        B battlefield: 2 Swamp
        B hand: Doom Blade
        A uses equip of Commander's Plate > Bear
        ? Bear: 5/5
        B casts Doom Blade > Bear
        ? A: graveyard Bear";
    elenda_leaves_tokens_for_her_last_power_on_her_way_to_the_command_zone: "
        A battlefield: Elenda, the Dusk Rose (commander); Bear
        B battlefield: Elf
        A hand: Slay; Sweep
        A casts Slay > Elf
        A casts Sweep > yes
        ? A: command Elenda, the Dusk Rose; battlefield 2 Vampire token";
    garth_makes_each_card_once: "
        card Rouse | Instant | Untap target creature.
        A battlefield: Garth One-Eye; 6 Mountain
        A hand: Rouse
        A activates Garth One-Eye > 'Black Lotus'; yes
        ? A: battlefield Black Lotus token
        A casts Rouse > Garth One-Eye
        A activates Garth One-Eye > 'Shivan Dragon'; yes
        ? Shivan Dragon: 5/5; flying
        ? A: battlefield 1 Black Lotus";
    gisa_and_geralf_cast_one_zombie_in_each_of_their_turns: "
        card Ghoul | Creature — Zombie | 2/2 | Flash
        A battlefield: 4 Rainbow
        A hand: Gisa and Geralf
        A library: 3 Ghoul; Bear
        A casts Gisa and Geralf
        A can't cast Bear
        A casts Ghoul
        A can't cast Ghoul
        at 2 main1
        A can't cast Ghoul
        at 3 main1
        A casts Ghoul
        ? A: battlefield 2 Ghoul; graveyard 2";
    gisela_doubles_one_way_and_halves_the_other: "
        A battlefield: Gisela, Blade of Goldnight; Mountain
        A hand: Lightning Bolt
        B battlefield: Mountain
        B hand: Lightning Bolt; Zap
        A casts Lightning Bolt > B
        B casts Lightning Bolt > A
        B casts Zap > B
        ? A: life 19
        ? B: life 10";
    leadership_vacuum_sends_home_every_commander_that_the_player_controls: "
        A battlefield: 3 Island; Akiri, Line-Slinger (commander); Thrasios, Triton Hero (commander)
        A hand: Leadership Vacuum
        B battlefield: Hero (commander); Bear
        B hand: Seize
        B casts Seize > Akiri, Line-Slinger
        at main2
        A casts Leadership Vacuum > B
        ? A: command Akiri, Line-Slinger; battlefield Thrasios, Triton Hero; hand 1
        ? B: command Hero; battlefield 1";
    muldrotha_plays_one_card_of_each_permanent_type: "
        card Robot | Artifact Creature — Robot | 1/1
        A battlefield: Muldrotha, the Gravetide
        A graveyard: Forest; Bear; Elf; 2 Robot; Shrine; Study
        A plays Forest
        A casts Bear
        A can't cast Elf
        A casts Robot
        A can't cast Robot
        A casts Shrine
        A can't cast Study
        at 3 main1
        A can cast Elf";
    sakashima_copies_a_legend_and_both_stay_until_it_leaves: "
        A battlefield: Hero; Bear; 4 Island
        A hand: Sakashima of a Thousand Faces
        B battlefield: Giant
        A casts Sakashima of a Thousand Faces > yes; Hero; !Giant
        ? A: battlefield 2 Hero; graveyard 0
        ? Hero#2: 3/3; legendary";
    silas_renn_lets_the_artifact_be_cast_that_turn_only: "
        A battlefield: Silas Renn, Seeker Adept
        A graveyard: Relic; Mana Crypt; Bear
        A attacks Silas Renn, Seeker Adept
        at end_combat > Relic; !Bear
        A can't cast Relic
        at main2
        A can't cast Mana Crypt
        A can cast Relic
        at 3 main1
        A can't cast Relic";
    the_ur_dragon_makes_other_dragons_cheaper_from_the_command_zone: "
        card Whelp | {1}{R} | Creature — Dragon | 2/2
        A command: The Ur-Dragon
        A battlefield: 8 Rainbow
        A hand: Whelp
        A can't cast The Ur-Dragon
        A casts Whelp
        ? A: battlefield 1 tapped Rainbow";
    the_ur_dragon_draws_for_each_attacking_dragon: "
        card Whelp | Creature — Dragon | 2/2
        A battlefield: The Ur-Dragon; Whelp; Bear
        A hand: Giant; Zap
        A attacks The Ur-Dragon; Whelp; Bear > yes; Giant; !Zap
        ? A: hand 2 Wastes; battlefield Giant";
    thrasios_puts_a_land_in_tapped_and_draws_anything_else: "
        A battlefield: Thrasios, Triton Hero; 8 Wastes
        A library: Forest; Bear
        A activates Thrasios, Triton Hero
        ? Forest: tapped
        ? A: hand 0
        A activates Thrasios, Triton Hero
        ? A: hand Bear";
    thunderfoot_baloth_needs_its_controllers_own_commander: "
        A battlefield: Thunderfoot Baloth; Bear
        A command: Hero
        B hand: Seize
        ? Bear: 2/2; !trample
        A casts Hero
        ? Bear: 4/4; trample
        ? Thunderfoot Baloth: 7/7
        B casts Seize > Hero
        ? Thunderfoot Baloth: 5/5";
    tymna_counts_an_opponent_who_has_died_of_the_damage: "
        seats 4
        C life: 2
        A battlefield: Tymna the Weaver; Bear; Elf
        A attacks Tymna the Weaver at B; Elf at B; Bear at C
        at end > yes
        ? A: hand 2; life 20
        ? C: lost";
    yuriko_comes_from_the_command_zone_with_no_tax_and_drains_everyone: "
        seats 3
        A command: Yuriko, the Tiger's Shadow
        A battlefield: Elf; 2 Rainbow
        A library: Panglacial Wurm
        A attacks Elf at C
        at declare_blockers
        A uses ninjutsu of Yuriko, the Tiger's Shadow
        at main2
        ? A: hand Elf; hand Panglacial Wurm
        ? B: life 13
        ? C: life 12; 1 from Yuriko, the Tiger's Shadow";
}

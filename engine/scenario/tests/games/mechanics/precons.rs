//! Wordings from the preconstructed decks, on their real cards.

games! {
    duplicant_takes_after_the_exiled_card: "
        A battlefield: 6 Rainbow
        A hand: Duplicant
        B battlefield: Giant
        A casts Duplicant > Giant; yes
        ? Duplicant: 5/5; Giant; Shapeshifter";
    an_embalmed_vizier_is_a_white_zombie_copy: "
        A battlefield: 5 Rainbow
        A graveyard: Vizier of Many Faces
        B battlefield: Giant
        A uses embalm of Vizier of Many Faces > yes; Giant
        ? A's Giant: 5/5; white; Zombie";
    the_throne_pays_only_with_the_chosen_color: "
        A battlefield: 5 Wastes; 3 Island
        A hand: Throne of Eldraine
        A casts Throne of Eldraine > red
        at 3 main1
        A can't activate Throne of Eldraine: {3}";
    the_throne_takes_mana_of_the_chosen_color: "
        A battlefield: 5 Wastes; 3 Island
        A hand: Throne of Eldraine
        A casts Throne of Eldraine > blue
        at 3 main1
        A activates Throne of Eldraine: {3}
        ? A: battlefield 3 tapped Island; hand 3";
    wayta_is_cheaper_between_its_own_and_doubles_enrage: "
        card Raptor | Creature — Dinosaur | 1/4 | Whenever ~ is dealt damage, you gain 1 life.
        A battlefield: Wayta, Trainer Prodigy; Raptor; Elf; Forest
        A activates Wayta, Trainer Prodigy > Elf; Raptor
        ? A: life 22";
    ashnod_copies_only_what_a_sacrifice_paid_for: "
        card Altar | Artifact | Sacrifice a land: You gain 1 life. | {T}: You gain 5 life.
        A battlefield: Ashnod the Uncaring; Altar; Forest
        A activates Altar: {T}
        ? A: life 25
        A activates Altar: Sacrifice > Forest; yes
        ? A: life 27";
    encore_can_cost_the_mana_value: "
        card Small | {1}{G} | Creature — Sliver | 1/1
        card Large | {2}{G} | Creature — Sliver | 3/3
        A battlefield: Sliver Gravemother; 2 Wastes
        A graveyard: Small; Large
        A can't use encore of Large
        A uses encore of Small
        ? A: battlefield Small; exile Small";
    a_keyword_that_cant_be_had_is_not_gained_later: "
        card Lift | Instant | Target creature gains flying until end of turn.
        A battlefield: Archetype of Imagination
        B battlefield: Bird
        B hand: Lift
        B casts Lift > Bird
        ? Bird: !flying";
    the_lighthouse_opens_hexproof_creatures: "
        card Scout | Creature — Scout | 1/1 | Hexproof
        A battlefield: Arcane Lighthouse; Wastes
        A hand: Zap
        B battlefield: Scout
        A activates Arcane Lighthouse: {1}
        A casts Zap > Scout
        ? B: graveyard Scout";
    comeuppance_answers_each_source: "
        A battlefield: Bear; Ogre
        A hand: Zap
        B battlefield: 4 Rainbow
        B hand: Comeuppance
        B casts Comeuppance
        A casts Zap > B
        ? A: life 18
        A attacks Bear; Ogre
        at main2
        ? A: graveyard Bear; graveyard Ogre; life 18
        ? B: life 20";
    the_black_rose_punishes_who_takes_the_crown: "
        A battlefield: 5 Rainbow
        A hand: Knights of the Black Rose
        B battlefield: Bird
        A casts Knights of the Black Rose
        at 2 main1
        B attacks Bird
        at main2
        ? B: monarch; life 18
        ? A: life 21";
    haakon_is_cast_only_from_the_graveyard: "
        A battlefield: 3 Rainbow
        A hand: Haakon, Stromgald Scourge
        B battlefield: 3 Rainbow
        B graveyard: Haakon, Stromgald Scourge
        A can't cast Haakon, Stromgald Scourge
        at 2 main1
        B can cast Haakon, Stromgald Scourge";
    a_party_has_one_of_each_class: "
        card Priest | Creature — Cleric | 1/1
        card Thief | Creature — Rogue | 1/1
        A battlefield: 5 Rainbow; 2 Priest; Thief; Bear
        A hand: Stick Together
        A casts Stick Together > Priest; Thief
        ? A: battlefield 1 Priest; battlefield Thief; graveyard Bear";
    those_who_convoked_are_remembered: "
        A battlefield: 4 Plains; Bear; Ogre (tapped)
        A hand: Venerated Loxodon
        A casts Venerated Loxodon > Bear
        ? Bear: 3/3
        ? Ogre: 3/3";
    hildibrand_comes_back_only_as_an_adventure: "
        A battlefield: Hildibrand Manderville; 3 Swamp
        A hand: Slay
        A casts Slay > Hildibrand Manderville
        A can't cast Hildibrand Manderville
        A casts Gentleman's Rise
        ? A: battlefield Zombie; exile Hildibrand Manderville";
    mana_from_a_desert_is_counted: "
        card Dune | Land — Desert | {T}: Add {R}.
        A battlefield: 2 Dune; Mountain
        A hand: Cataclysmic Prospecting
        A casts Cataclysmic Prospecting > 1
        ? A: battlefield 2 tapped Treasure";
    the_jailers_captive_waits_for_a_new_monarch: "
        A battlefield: 4 Rainbow
        A hand: Palace Jailer; Slay
        B battlefield: Giant; Bird
        A casts Palace Jailer > Giant
        A casts Slay > Palace Jailer
        ? B: exile Giant
        at 2 main1
        B attacks Bird
        at main2
        ? B: monarch; battlefield Giant";
    calix_exiles_until_another_permanent_leaves: "
        A battlefield: Calix, Destiny's Hand; Shrine
        A hand: Slay
        B battlefield: Giant
        A activates Calix, Destiny's Hand: −3 > Giant; Shrine
        ? B: exile Giant
        A casts Slay > Shrine
        ? B: battlefield Giant";
    narci_drains_when_the_last_chapter_resolves: "
        card Tale | {2} | Enchantment — Saga | I, II — Scry 0.
        A battlefield: Narci, Fable Singer; 2 Wastes
        A hand: Tale
        A casts Tale
        ? B: life 20
        at 3 main2
        ? B: life 18
        ? A: life 22; graveyard Tale";
    semesters_end_gives_each_its_kind_of_counter: "
        A battlefield: 4 Rainbow; Bear; Walker
        A hand: Semester's End
        A casts Semester's End > Bear; Walker
        at 2 upkeep
        ? Bear: 3/3; 0 loyalty
        ? Walker: 4 loyalty; 0 +1/+1";
    retether_enchants_only_creatures: "
        card Vine | Enchantment — Aura | Enchant permanent
        card Root | Enchantment — Aura | Enchant land
        A battlefield: 4 Rainbow; Bear
        A graveyard: Vine; Root
        A hand: Retether
        A casts Retether
        ? Vine: on Bear
        ? A: graveyard Root";
    the_portal_costs_the_exiled_cards_mana_value: "
        card Urn | {2} | Artifact
        A battlefield: 7 Wastes
        A hand: Prototype Portal; Urn
        A casts Prototype Portal > yes; Urn
        A activates Prototype Portal
        ? A: battlefield Urn; battlefield 6 tapped Wastes";
    zinnia_gives_offspring: "
        A battlefield: Zinnia, Valley's Voice; 2 Wastes
        A hand: Ogre
        A casts Ogre > yes
        ? Ogre token: 1/1";
    becoming_crewed_triggers: "
        card Cart | Artifact — Vehicle | 2/2 | Crew 9
        A battlefield: Mobilizer Mech; Cart; Ogre
        A uses crew of Mobilizer Mech > Ogre; Cart
        ? Cart: creature";
    living_death_swaps_the_living_and_the_dead: "
        A battlefield: 5 Rainbow; Bear
        A graveyard: Ogre
        A hand: Living Death
        B battlefield: Elf
        B graveyard: Giant
        A casts Living Death
        ? A: battlefield Ogre; graveyard Bear
        ? B: battlefield Giant; graveyard Elf";
    two_targets_exchange_life_totals: "
        seats 3
        A battlefield: Soul Conduit; 6 Wastes
        B life: 5
        A activates Soul Conduit > B; C
        ? B: life 20
        ? C: life 5";
    a_countered_spell_is_exiled_and_cast: "
        A hand: Heal
        B battlefield: 6 Rainbow
        B hand: Transcendent Dragon
        A casts Heal
        + B casts Transcendent Dragon > Heal; yes
        ? A: life 20
        ? B: life 23";
    the_wastewaker_counts_lands_of_both_players: "
        A battlefield: Eumidian Wastewaker
        A hand: Forest
        B hand: Island
        A attacks Eumidian Wastewaker
        ? A: hand 2
        ? B: graveyard Island";
    the_gambit_sends_the_attackers_elsewhere: "
        seats 3
        A battlefield: Bear
        B battlefield: 4 Rainbow
        B hand: Illusionist's Gambit
        A attacks Bear at B
        at declare_blockers
        B casts Illusionist's Gambit
        A can't attack Bear at B
        A can't attack nothing
        A attacks Bear at C
        at main2
        ? B: life 20
        ? C: life 18";
    an_overloaded_march_copies_each: "
        card Myr | Artifact Creature — Myr | 1/1
        A battlefield: 7 Rainbow; 2 Myr
        A hand: March of Progress
        A casts March of Progress by overload
        ? A: battlefield 4 Myr";
}

//! Face-down spells, permanents and cards (CR 708, 406.3), and phasing (CR 702.26).

games! {
    a_morph_is_a_secret_until_it_is_turned_up: "
        card Lurker | {5}{G} | Creature — Beast | 4/4 | Morph {G} | When ~ is turned face up, you gain 2 life.
        A battlefield: 4 Forest
        A hand: Lurker
        A casts Lurker by morph
        ? face-down: 2/2; !green; !Beast
        ? log: !Lurker
        A turns up
        ? Lurker: 4/4; green
        ? A: life 22
        A can't turn up";
    megamorph_adds_a_counter: "
        card Lurker | {5}{G} | Creature — Beast | 4/4 | Megamorph {G}
        A battlefield: 4 Forest
        A hand: Lurker
        A casts Lurker by megamorph
        A turns up
        ? Lurker: 5/5";
    a_morph_that_loses_its_abilities_stays_down: "
        card Lurker | {5}{G} | Creature — Beast | 4/4 | Morph {G}
        card Hush | Instant | Target creature loses all abilities until end of turn.
        A battlefield: 4 Forest
        A hand: Lurker; Hush
        A casts Lurker by morph
        A casts Hush > face-down
        A can't turn up";
    a_face_down_permanent_is_revealed_as_it_leaves: "
        card Lurker | {5}{G} | Creature — Beast | 4/4 | Morph {G} | When ~ dies, you gain 2 life.
        A battlefield: 3 Forest
        A hand: Lurker; Zap
        A casts Lurker by morph
        A casts Zap > face-down
        ? A: graveyard Lurker; life 20
        ? log: Lurker";
    a_manifested_creature_card_turns_up_for_its_cost: "
        card Summon | Sorcery | Manifest the top card of your library.
        A hand: Summon
        A library: Giant
        A casts Summon
        ? face-down: 2/2
        A turns up
        ? Giant: 5/5";
    a_manifested_instant_stays_down: "
        card Summon | Sorcery | Manifest the top card of your library.
        A hand: Summon
        A library: Zap
        A casts Summon
        ? face-down: 2/2
        A can't turn up";
    a_foretold_card_is_hidden_and_cast_on_a_later_turn: "
        card Omen | {4}{U} | Instant | You gain 5 life. | Foretell {U}
        A battlefield: 3 Island
        A hand: Omen
        A uses foretell of Omen
        ? B: !sees Omen
        ? log: !Omen
        A can't cast Omen
        at 2 upkeep
        A casts Omen
        ? A: life 25; graveyard Omen";
    a_permanent_with_phasing_comes_and_goes_with_its_aura: "
        card Ghost | Creature — Spirit | 1/1 | Phasing
        card Might | Enchantment — Aura | Enchant creature | Enchanted creature gets +2/+2.
        A hand: Ghost; Might
        A casts Ghost
        A casts Might > Ghost
        at 3 upkeep
        ? A: !battlefield Ghost; !battlefield Might; !graveyard Might
        at 5 upkeep
        ? Ghost: 3/3";
    what_is_phased_out_survives_a_wrath_and_does_not_enter_again: "
        card Fade | Instant | Target creature phases out.
        card Healer | Creature — Cleric | 1/1 | When ~ enters, you gain 2 life.
        A battlefield: Healer
        A hand: Fade; Sweep
        A casts Fade > Healer
        A casts Sweep
        at 2 main1
        ? A: !battlefield Healer
        at 3 main1
        ? A: battlefield Healer; life 20";
}

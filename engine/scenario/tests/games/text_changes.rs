//! Text-changing effects (CR 612).

games! {
    a_color_word_changes_in_abilities_but_the_color_stays: "
        card Hack | Instant | Change the text of target spell or permanent by replacing all instances of one color word with another or one basic land type with another.
        card Lord | {G} | Creature — Elf | 1/1 | Other green creatures get +1/+1.
        card Cub | {G} | Creature — Bear | 2/2
        card Imp | {B} | Creature — Imp | 2/2
        A battlefield: Lord; Cub; Imp
        A hand: Hack
        A casts Hack > Lord; green; black
        ? Cub: 2/2
        ? Imp: 3/3
        ? Lord: green";

    a_basic_land_type_changes_in_the_type_line_and_so_does_the_mana: "
        card Hack | Instant | Change the text of target spell or permanent by replacing all instances of one color word with another or one basic land type with another.
        A battlefield: Forest
        A hand: Hack
        A casts Hack > Forest; 'Forest'; 'Island'
        ? Forest: Island; !Forest
        A taps for U
        ? A: pool 1";

    landwalk_changes_until_end_of_turn: "
        card Whim | Instant | Change the text of target permanent by replacing all instances of one basic land type with another until end of turn.
        card Wraith | Creature — Wraith | 3/3 | Swampwalk
        A battlefield: Wraith
        A hand: Whim
        B battlefield: Island; Wall
        A casts Whim > Wraith; 'Swamp'; 'Island'
        A attacks Wraith
        B can't block Wall on Wraith
        at 3 main1
        A attacks Wraith
        B blocks Wall on Wraith
        at main2
        ? B: life 17";

    a_spell_resolves_with_its_changed_text_and_names_its_tokens_by_it: "
        card Evolve | Instant | Change the text of target spell or permanent by replacing all instances of one creature type with another. The new creature type can't be Wall.
        card Call | Sorcery | Create a 1/1 green Elf creature token.
        A hand: Call; Evolve
        A casts Call
        + A casts Evolve > Call; 'Elf'; 'Goblin'
        ? A: battlefield 1 Goblin token
        ? Goblin token: Goblin; !Elf; green";

    a_spell_whose_target_no_longer_fits_its_text_does_not_resolve: "
        card Hack | Instant | Change the text of target spell or permanent by replacing all instances of one color word with another or one basic land type with another.
        card Purge | Instant | Destroy target green creature.
        card Cub | {G} | Creature — Bear | 2/2
        A hand: Purge
        B hand: Hack
        B battlefield: Cub
        A casts Purge > Cub
        + B casts Hack > Purge; green; red
        ? B: battlefield Cub";

    a_permanent_spell_keeps_its_changed_text: "
        card Evolve | Instant | Change the text of target spell or permanent by replacing all instances of one creature type with another. The new creature type can't be Wall.
        A hand: Bear; Evolve
        A casts Bear
        + A casts Evolve > Bear; 'Bear'; 'Goblin'
        ? Bear: Goblin; !Bear";

    a_copy_has_the_text_as_printed: "
        card Evolve | Instant | Change the text of target spell or permanent by replacing all instances of one creature type with another. The new creature type can't be Wall.
        card Twin | Sorcery | Create a token that's a copy of target creature.
        A battlefield: Bear
        A hand: Evolve; Twin
        A casts Evolve > Bear; 'Bear'; 'Goblin'
        A casts Twin > Bear
        ? Bear token: Bear; !Goblin";

    a_granted_ability_is_not_changed: "
        card Hack | Instant | Change the text of target spell or permanent by replacing all instances of one color word with another or one basic land type with another.
        card Gift | Enchantment | Creatures you control have protection from red.
        card Burn | {R} | Instant | ~ deals 2 damage to any target.
        A battlefield: Gift; Bear; Mountain
        A hand: Hack; Burn
        A casts Hack > Bear; red; blue
        A casts Burn > B; !Bear
        ? B: life 18";

    a_word_that_only_a_keywords_rules_have_is_not_changed: "
        card Evolve | Instant | Change the text of target spell or permanent by replacing all instances of one creature type with another. The new creature type can't be Wall.
        card Priest | Creature — Cleric | 1/1 | Afterlife 1
        A battlefield: Priest
        A hand: Evolve; Slay
        A casts Evolve > Priest; 'Spirit'; 'Goblin'
        A casts Slay > Priest
        ? A: battlefield 1 Spirit token";

    new_targets_are_chosen_by_the_changed_text: "
        card Hack | Instant | Change the text of target spell or permanent by replacing all instances of one color word with another or one basic land type with another.
        card Purge | Instant | Destroy target green creature.
        card Turn | Instant | You may choose new targets for target spell.
        card Cub | {G} | Creature — Bear | 2/2
        card Fawn | {G} | Creature — Elk | 1/1
        card Imp | {R} | Creature — Imp | 2/2
        A hand: Purge
        A battlefield: Imp; Fawn
        B hand: Hack; Turn
        B battlefield: Cub
        A casts Purge > Cub
        + B casts Turn > Purge
        + B casts Hack > Purge; green; red; yes; Imp
        ? A: graveyard Imp; battlefield Fawn
        ? B: battlefield Cub";
}

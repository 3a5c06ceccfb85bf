//! Keyword actions are replaced like any other event (CR 614, 701).

games! {
    a_scry_can_be_made_deeper: "
        card Priest | Enchantment | If you would scry a number of cards, scry that many cards plus one instead.
        card Peek | Instant | Scry 1.
        A battlefield: 2 Priest
        A library: Bear; Elf; Ogre; Giant
        A hand: Peek
        A casts Peek > Bear; Elf; Ogre
        ? A: top Giant";
    a_scry_that_is_replaced_triggers_nothing: "
        card Augur | Enchantment | If you would scry a number of cards, draw that many cards instead.
        card Seer | Enchantment | Whenever you scry, you gain 1 life.
        card Peek | Instant | Scry 2.
        A battlefield: Augur; Seer
        A hand: Peek
        A casts Peek
        ? A: hand 2; life 20";
    a_search_can_be_held_to_the_top_cards: "
        card Censor | Enchantment | If an opponent would search a library, that player searches the top four cards of that library instead.
        card Tutor | Sorcery | Search your library for a creature card, put it into your hand, then shuffle.
        A library: Forest; Forest; Forest; Elf; Giant
        A hand: Tutor
        B battlefield: Censor
        A casts Tutor > Elf; !Giant
        ? A: hand Elf";
    two_effects_that_double_proliferating_make_it_four_times: "
        card Dominus | Enchantment | If you would proliferate, proliferate twice instead.
        card Spread | Instant | Put a +1/+1 counter on target creature. Proliferate.
        A battlefield: 2 Dominus; Bear
        A hand: Spread
        A casts Spread > Bear; Bear; Bear; Bear; Bear
        ? Bear: 7/7";
    only_the_creatures_that_an_effect_names_explore_twice: "
        card Tracker | Enchantment | If a creature you control would explore, instead it explores, then it explores again.
        card Scouting | Instant | Target creature explores.
        A battlefield: Tracker; Bear
        A hand: 2 Scouting
        B battlefield: Elf
        A casts Scouting > Bear
        ? A: hand 3
        A casts Scouting > Elf
        ? B: hand 1";
    several_copies_of_a_spell_get_one_more_in_all: "
        card Staff | Artifact | If you would copy a spell one or more times, instead copy it that many times plus an additional time. You may choose new targets for the additional copy.
        card Shower | Sorcery | You gain 1 life. | Storm
        A battlefield: Staff
        A hand: 3 Shower
        A casts Shower
        ? A: life 21
        A casts Shower
        ? A: life 24
        A casts Shower
        ? A: life 28";
}

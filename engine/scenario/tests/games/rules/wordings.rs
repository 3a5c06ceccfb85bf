//! The pieces of the model that only a few wordings use.

games! {
    the_greatest_number_is_taken_over_all_players: "
        card Gust | {0} | Sorcery | Each player discards their hand, then draws cards equal to the greatest number of cards a player discarded this way.
        A hand: Gust; Bear
        B hand: 3 Bear
        A casts Gust
        ? A: hand 3
        ? B: hand 3";

    a_type_in_common_counts_the_largest_tribe: "
        card Scout | {G} | Creature — Elf Scout | 1/1
        card Tally | {0} | Sorcery | You gain X life, where X is the greatest number of creatures you control that have a creature type in common.
        A battlefield: 2 Scout; Bear
        A hand: Tally
        A casts Tally
        ? A: life 22";

    the_highest_of_several_rolls_is_not_their_sum: "
        card Seer | {1} | Enchantment | Whenever you roll one or more dice, if any of those results was 10 or higher, you gain 1 life.
        card Toss | {0} | Sorcery | Roll two d20.
        dice 6; 7; 2; 10
        A battlefield: Seer
        A hand: 2 Toss
        A casts Toss
        ? A: life 20
        A casts Toss
        ? A: life 21";

    each_row_of_a_table_stands_alone: "
        dice 15
        A battlefield: 4 Island
        A hand: Contact Other Plane
        A casts Contact Other Plane
        ? A: hand 2";

    a_colour_can_be_ruled_out_of_a_choice: "
        card Isle | - | Land | As this land enters, choose a color other than blue. | {T}: Add one mana of the chosen color.
        A hand: Isle
        A plays Isle > red
        A taps for R
        ? A: pool 1";

    devotion_can_be_to_the_chosen_colour: "
        card Shrine | - | Land | {T}: Choose a color. Add an amount of mana of that color equal to your devotion to that color.
        card Titan | {G}{G}{G} | Creature — Giant | 4/4
        A battlefield: Shrine; Titan
        A activates Shrine: {T} > green
        ? A: pool 3";

    mana_of_any_colour_does_not_pay_for_colourless: "
        card Lens | {1} | Artifact | You may spend mana as though it were mana of any color.
        card Blue | {U} | Instant | You gain 1 life.
        card Void | {C} | Instant | You gain 1 life.
        A battlefield: Lens; Forest
        A hand: Blue; Void
        A can cast Blue
        A can't cast Void";

    an_x_that_cant_be_0_must_be_paid_for: "
        card Bloom | {X} | Sorcery | X can't be 0. | You gain X life.
        A hand: Bloom; Forest
        A can't cast Bloom
        A plays Forest
        A can cast Bloom";

    a_counter_being_put_on_triggers_for_each_counter: "
        card Mage | {1} | Creature — Wizard | 1/1 | Whenever a +1/+1 counter is put on this creature, you gain 1 life.
        card Grow | {0} | Instant | Put three +1/+1 counters on target creature.
        A battlefield: Mage
        A hand: Grow
        A casts Grow > Mage
        ? A: life 23";

    a_pilot_crews_with_more_than_its_power: "
        card Pilot | {1} | Creature — Pilot | 1/1 | This creature crews Vehicles as though its power were 2 greater.
        card Cart | {1} | Artifact — Vehicle | 4/4 | Crew 3
        A battlefield: Pilot; Cart
        A uses crew of Cart
        ? Cart: creature
        ? Pilot: tapped; 1/1";

    a_reduction_of_coloured_mana_leaves_generic_mana: "
        card Walker | {1} | Enchantment | Instant spells you cast cost {W}{B} less to cast. This effect reduces only the amount of colored mana you pay.
        card White | {W} | Instant | You gain 1 life.
        card Dear | {1}{W} | Instant | You gain 1 life.
        A battlefield: Walker
        A hand: White; Dear
        A can cast White
        A can't cast Dear";

    a_counter_of_any_kind_is_a_cost_only_if_there_is_one: "
        card Pump | {1} | Artifact | Remove a counter from a creature you control: You gain 1 life.
        card Grow | {0} | Instant | Put a +1/+1 counter on target creature.
        A battlefield: Pump; Bear
        A hand: Grow
        A can't activate Pump: Remove
        A casts Grow > Bear
        A activates Pump: Remove
        ? Bear: 2/2
        ? A: life 21";

    revealing_goes_on_until_enough_are_found: "
        card Dig | {0} | Sorcery | Reveal cards from the top of your library until you reveal two creature cards. Put those cards onto the battlefield and the rest into your graveyard.
        A library: Forest; Bear; Island; Bear; Bear
        A hand: Dig
        A casts Dig
        ? A: battlefield 2 Bear; graveyard Forest; graveyard Island; top Bear";

    a_process_is_repeated_for_as_long_as_it_asks: "
        card Burrow | {0} | Sorcery | Mill a card. If a land card was milled this way, you gain 1 life and repeat this process.
        A library: Forest; Island; Bear; Forest
        A hand: Burrow
        A casts Burrow
        ? A: life 22; graveyard Bear; top Forest";
    a_size_that_counts_this_turns_draws_follows_each_draw_at_once: "
        card Scholar | Creature — Human | 1/1 | ~ gets +X/+X, where X is the number of cards you've drawn this turn.
        card Notes | Artifact | {0}: Draw a card. You gain life equal to the greatest power among creatures you control.
        A battlefield: Scholar; Notes
        A activates Notes: {0}
        ? A: life 22";
}

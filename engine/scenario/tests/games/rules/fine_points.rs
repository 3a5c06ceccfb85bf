//! Rules that a single line of the Comprehensive Rules decides.

games! {
    a_legendary_sorcery_needs_a_legend: "
        card Ruin | Legendary Sorcery | You gain 1 life.
        A battlefield: Bear
        A hand: Ruin; Hero
        B battlefield: Walker
        A can't cast Ruin
        A casts Hero
        A can cast Ruin";
    the_first_turn_has_no_last_turn: "
        card Moon | Enchantment | At the beginning of each upkeep, if no spells were cast last turn, you gain 1 life.
        A battlefield: Moon
        ? A: life 20
        at 2 main1
        ? A: life 21";
    a_creature_blocked_by_an_effect_becomes_blocked_but_by_no_creature: "
        card Boar | Creature — Boar | 1/1 | Whenever this creature becomes blocked, you gain 1 life. | Whenever this creature becomes blocked by a creature, you gain 5 life.
        card Snare | Instant | Target unblocked attacking creature becomes blocked.
        A battlefield: Boar
        B hand: Snare
        A attacks Boar
        at declare_blockers
        B casts Snare > Boar
        at main2
        ? A: life 21
        ? B: life 20";
    a_bargain_that_lowers_the_cost_makes_a_spell_castable: "
        card Glutton | {2} | Creature — Giant | 6/6 | Bargain | This spell costs {2} less to cast if it's bargained.
        A hand: Glutton; Relic
        A can't cast Glutton
        A casts Relic
        A casts Glutton > Relic
        ? A: battlefield Glutton; graveyard Relic";
    only_the_first_spell_of_a_turn_is_offered_at_the_discount: "
        card Patron | Enchantment | The first creature spell you cast each turn costs {1} less to cast.
        card Cub | {1} | Creature — Bear | 1/1
        A battlefield: Patron
        A hand: 2 Cub
        A casts Cub
        A can't cast Cub";
    a_ward_cost_is_paid_from_the_payers_graveyard: "
        card Beast | Creature — Beast | 4/4 | Ward—Collect evidence 1.
        card Scrap | {1} | Artifact
        A hand: Slay
        A graveyard: Scrap
        B battlefield: Beast
        A casts Slay > Beast; yes; Scrap
        ? A: exile Scrap
        ? B: graveyard Beast";
    equipment_that_is_destroyed_becomes_unattached: "
        card Graft | Artifact — Equipment | Whenever this Equipment becomes unattached from a permanent, sacrifice that permanent. | Equip {0}
        A battlefield: Graft; Bear
        A hand: Slay
        A uses equip > Bear
        A casts Slay > Graft
        ? A: graveyard Bear";
    a_later_instruction_still_knows_the_first_events_object: "
        card Veil | Enchantment | Whenever a creature you control attacks, it phases out at end of combat.
        A battlefield: Veil; Bear
        A attacks Bear
        at main2
        ? A: battlefield 0 Bear
        at 3 main1
        ? A: battlefield Bear";
    two_chapters_of_one_line_trigger_apart: "
        card Tale | Enchantment — Saga | I, II — You gain 1 life. | III — Draw a card.
        card Echo | Enchantment | If an effect would put one or more counters on a permanent you control, it puts twice that many of those counters on that permanent instead.
        A battlefield: Echo
        A hand: Tale
        A casts Tale
        ? A: life 22";
}

games! {
    a_card_in_a_library_has_the_size_that_its_text_defines: "
        card Maro | Creature | */* | ~'s power and toughness are each equal to the number of cards in your hand.
        card Seek | Instant | Search your library for a creature card with power 2 or less, reveal it, put it into your hand, then shuffle.
        A hand: 2 Seek; 2 Forest
        A library: Maro; Elf
        A casts Seek > Elf; !Maro
        A plays Forest
        A casts Seek > Maro
        ? A: hand Maro";
    what_a_pairing_gives_ends_as_soon_as_the_partner_is_gone: "
        card Paladin | Creature | 2/2 | Soulbond | As long as ~ is paired with another creature, both creatures have double strike.
        card Altar | Artifact | Sacrifice a creature: Add {C}.
        A battlefield: Bear; Altar
        A hand: Paladin
        A casts Paladin > yes
        ? Paladin: double strike
        A activates Altar > Bear
        ? Paladin: !double strike";
    mana_of_any_color_makes_a_spell_castable: "
        card Orrery | Artifact | You may spend mana as though it were mana of any color.
        card Zip | {R} | Instant | You gain 1 life.
        A battlefield: Orrery; Forest
        A hand: Zip
        A casts Zip
        ? A: life 21";
    tokens_of_several_kinds_enter_together: "
        card Menace | Sorcery | Create a 1/1 green Snake creature token, a 2/2 green Wolf creature token, and a Clue token.
        card Host | Enchantment | Whenever one or more tokens you control enter, you gain 1 life.
        A battlefield: Host
        A hand: Menace
        A casts Menace
        ? A: life 21; battlefield Snake token; battlefield Wolf token; battlefield Clue token";
    one_more_token_comes_with_all_the_kinds_together: "
        card Menace | Sorcery | Create a Treasure token and a Clue token.
        card Took | Enchantment | If one or more tokens would be created under your control, those tokens plus an additional Food token are created instead.
        A battlefield: Took
        A hand: Menace
        A casts Menace
        ? A: battlefield 1 Food token";
    the_tokens_of_myriad_see_each_other_enter: "
        seats 4
        card Warden | Creature — Human | 1/1 | Myriad | Whenever another creature enters, you gain 1 life.
        A battlefield: Warden
        A attacks Warden at B > yes; yes
        at declare_blockers
        ? A: life 24";
    tokens_made_in_place_of_others_enter_as_those_would: "
        card Visitation | Enchantment | If one or more creature tokens would be created under your control, that many 4/4 white Angel creature tokens with flying are created instead.
        card Captain | Creature — Human | 1/1 | Whenever this creature attacks, create a 1/1 white Soldier creature token that's tapped and attacking.
        A battlefield: Visitation; Captain
        A attacks Captain
        at main2
        ? B: life 15";
    more_mana_of_the_chosen_color_comes_at_once: "
        card Gauntlet | Artifact | As this artifact enters, choose a color. | Whenever a basic land is tapped for mana of the chosen color, its controller adds an additional one mana of that color.
        card Cat | {1}{R} | Creature — Cat | 2/2
        A battlefield: Mountain
        A hand: Gauntlet; Cat
        A casts Gauntlet > red
        A casts Cat
        ? A: battlefield Cat";
    a_discount_on_one_way_to_cast_makes_it_castable: "
        card Bringer | Enchantment | Dash costs you pay cost {2} less.
        card Scout | {4} | Creature — Orc | 2/2 | Dash {2}
        A battlefield: Bringer
        A hand: Scout
        A casts Scout
        ? Scout: haste";
    a_spell_is_odd_or_even_as_it_would_be_cast: "
        card Winnower | Enchantment | Your opponents can't cast spells with even mana values.
        card Engine | {2} | Artifact Creature — Dragon | 5/5 | Prototype {1} — 1/3
        A battlefield: 2 Wastes
        A hand: Engine
        B battlefield: Winnower
        A casts Engine
        ? Engine: 1/3";
}

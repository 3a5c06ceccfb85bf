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
}

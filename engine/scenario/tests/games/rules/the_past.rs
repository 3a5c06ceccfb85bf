//! The past is what it was (CR 608.2h-i).

games! {
    a_creature_entered_under_whoever_controlled_it_then: "
        card Feast | Instant | You gain 1 life for each creature you had enter the battlefield under your control this turn.
        card Lurker | Creature — Rat | 1/1 | Flash
        A hand: Seize; Feast
        B hand: Lurker; Feast
        B casts Lurker
        A casts Seize > Lurker
        A casts Feast
        B casts Feast
        ? A: life 20
        ? B: life 21";
    a_land_that_is_animated_later_did_not_enter_as_a_creature: "
        card Feast | Instant | You gain 1 life for each creature you had enter the battlefield under your control this turn.
        card Wake | Instant | Target land becomes a 2/2 creature until end of turn. It's still a land.
        A hand: Forest; Wake; Feast
        A plays Forest
        A casts Wake > Forest
        A casts Feast
        ? A: life 20";
    a_creature_that_attacks_twice_is_one_creature: "
        card Tower | Artifact | {0}: Draw a card. Activate only if you attacked with two or more creatures this turn.
        card Guard | Creature — Knight | 1/1 | Vigilance
        card Again | Instant | After this phase, there is an additional combat phase.
        A battlefield: Tower; Guard
        A hand: Again
        A attacks Guard
        A casts Again
        at end_combat
        A attacks Guard
        at main2
        ? B: life 18
        A can't activate Tower";
    what_was_attached_to_a_creature_that_died_is_counted: "
        card Martyr | Creature — Human | 1/1 | When this creature dies, you gain 1 life for each permanent attached to it.
        card Halo | Enchantment — Aura | Enchant creature
        card Club | Artifact — Equipment | Equip {0}
        A battlefield: Martyr; Club
        A hand: Halo; Slay
        A casts Halo > Martyr
        A uses equip of Club > Martyr
        A casts Slay > Martyr
        ? A: life 22";
    a_creature_that_died_was_enchanted: "
        card Martyr | Creature — Human | 1/1 | When this creature dies, if it was enchanted, you gain 1 life.
        card Halo | Enchantment — Aura | Enchant creature
        A battlefield: Martyr
        A hand: Halo; Slay
        A casts Halo > Martyr
        A casts Slay > Martyr
        ? A: life 21";
    that_card_is_not_the_copy_that_it_entered_as: "
        card Raise | Sorcery | Return target creature card from your graveyard to the battlefield. You gain life equal to that card's power.
        card Lift | Sorcery | Return target creature card from your graveyard to the battlefield. You gain life equal to that creature's power.
        card Mimic | Creature — Shapeshifter | 1/1 | You may have this creature enter as a copy of any creature on the battlefield.
        A graveyard: 2 Mimic
        A hand: Raise; Lift
        B battlefield: Giant
        A casts Raise > Mimic; yes
        ? A: life 21
        A casts Lift > Mimic; yes; B's Giant
        ? A: life 26";
    a_madness_card_that_was_not_cast_was_still_discarded: "
        card Temper | {5} | Instant | You gain 1 life. | Madness {5} | Mayhem {0}
        card Toss | Instant | Discard a card.
        A hand: Toss; Temper
        A casts Toss
        A casts Temper by mayhem
        ? A: life 21";
}

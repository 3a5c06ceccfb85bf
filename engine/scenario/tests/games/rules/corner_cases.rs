//! Libraries, copies, granted abilities and choices, where the rules have an exception.

games! {
    a_card_put_back_on_top_is_not_among_the_rest: "
        card Peek | {0} | Sorcery | Look at the top three cards of your library. Put one of them on top of your library and the rest into your graveyard.
        A library: Elf; Bear; Ogre
        A hand: Peek
        A casts Peek > Bear
        ? A: top Bear; graveyard 3";

    tokens_shuffled_into_a_library_are_not_drawn: "
        card Muster | {0} | Sorcery | Create twenty 1/1 green Elf creature tokens.
        card Dawn | {0} | Sorcery | Shuffle all permanents you own into your library, then draw that many cards.
        A hand: Muster; Dawn
        A casts Muster
        A casts Dawn
        ? A: hand 20";

    a_library_is_shuffled_though_nothing_goes_into_it: "
        card Watch | {1} | Enchantment | Whenever an opponent shuffles their library, you gain 1 life.
        card Warp | {0} | Instant | The owner of target permanent shuffles it into their library.
        card Renew | {0} | Instant | Target player shuffles their graveyard into their library.
        A battlefield: Watch
        A hand: Warp; Renew
        B battlefield: Hero (commander)
        A casts Warp > Hero; yes
        ? A: life 21
        A casts Renew > B
        ? A: life 22";

    a_card_that_cant_enter_is_not_offered: "
        card Cage | {1} | Artifact | Creature cards in graveyards and libraries can't enter the battlefield.
        card Dig | {0} | Sorcery | Reveal the top card of your library. You may put that card onto the battlefield. If you don't, put that card into your hand.
        A battlefield: Cage
        A library: Bear
        A hand: Dig
        A casts Dig
        ? A: hand Bear";

    the_player_chooses_how_many_cards_are_discarded_at_random: "
        card Rite | {0} | Instant | Discard any number of cards at random.
        A hand: Rite; 3 Bear
        A casts Rite > 1
        ? A: hand 2";

    a_villainous_choice_may_be_an_impossible_one: "
        card Plot | {0} | Sorcery | Each opponent faces a villainous choice — That player discards a card, or you gain 5 life.
        A hand: Plot
        A casts Plot > mode 1
        ? A: life 20";

    a_spell_does_not_target_a_creature_that_has_gone: "
        card Siren | {1} | Creature — Siren | 1/1 | Sacrifice this creature: Counter target spell that targets a creature you control.
        card Reap | {0} | Instant | Destroy two target creatures.
        A battlefield: Bear
        A hand: Reap
        B battlefield: Siren
        A casts Reap > Bear; Siren
        + B activates Siren: Sacrifice
        ? A: graveyard Bear";

    another_spell_is_not_the_one_that_the_permanent_was: "
        card Thief | {0} | Creature — Faerie | 1/1 | When this creature enters, you gain 1 life if you've cast another spell this turn.
        card Hothead | {0} | Creature — Giant | 4/4 | This creature enters with two -1/-1 counters on it unless you've cast another Giant spell this turn.
        A hand: 2 Thief; Hothead
        A casts Thief
        ? A: life 20
        A casts Thief
        ? A: life 21
        A casts Hothead
        ? Hothead: 2/2";

    your_commander_is_the_granters: "
        card Mage | {U} | Legendary Creature — Wizard | 1/1
        card Chief | {R} | Legendary Creature — Goblin | 1/1
        card Spark | {R} | Instant | ~ deals 1 damage to target creature.
        card Ward | {0} | Enchantment | Bears have protection from each color that's not in your commander's color identity.
        A command: Mage
        A battlefield: Ward; Elf; Ogre
        B command: Chief
        B battlefield: Bear; Mountain
        B hand: Spark
        B casts Spark > Elf; !Bear
        ? A: graveyard Elf";

    a_copy_with_its_own_creature_types_has_no_changeling: "
        card Shifter | {1} | Creature — Shapeshifter | 1/1 | Changeling
        card Raise | {0} | Sorcery | Exile target creature card from a graveyard. Create a token that's a copy of it, except it's a 4/4 black Zombie.
        A graveyard: Shifter
        A hand: Raise
        A casts Raise
        ? Shifter token: Zombie; !Elf";

    a_copy_of_a_room_has_both_doors_locked: "
        card Hall | {0} | Enchantment — Room | Creatures you control get +1/+0.
        back Split Vault | {0} | Enchantment — Room | Creatures you control get +0/+1.
        card Echo | {0} | Enchantment | You may have this enchantment enter as a copy of any enchantment on the battlefield.
        card Twin | {0} | Sorcery | Create a token that's a copy of target enchantment.
        A battlefield: Bear
        A hand: Hall; Echo; Twin
        A casts Hall
        A casts Twin
        A casts Echo > yes; Hall
        ? Bear: 3/2";

    a_token_pays_the_price_of_entering_and_enters: "
        card Gem | {0} | Artifact | If this artifact would enter, you may discard a land card instead. If you do, put this artifact onto the battlefield. If you don't, put it into its owner's graveyard.
        card Twin | {0} | Sorcery | Create a token that's a copy of target artifact.
        A hand: 2 Gem; Twin; 2 Forest
        A casts Gem > yes
        A casts Twin > yes
        A casts Gem
        ? A: battlefield 2 Gem; graveyard Gem";

    rebound_is_checked_as_the_spell_finishes: "
        card Hourglass | {1} | Enchantment | Instant and sorcery spells you control have rebound.
        card Monk | {1} | Creature — Monk | 1/1 | Whenever you cast a sorcery spell, that spell gains rebound.
        A battlefield: Hourglass; Monk
        A hand: Slay; Study
        A casts Slay > Hourglass
        ? A: graveyard Slay
        A casts Study
        ? A: exile Study";

    each_payment_for_either_replicate_makes_one_copy: "
        card Hive | {1} | Enchantment | Each instant spell you cast has replicate {1}.
        card Mend | {0} | Instant | Replicate {1} | You gain 1 life.
        A battlefield: Hive; 3 Forest
        A hand: Mend
        A casts Mend > 1; 2
        ? A: life 24";

    a_creature_that_loses_its_abilities_loses_what_is_encoded_on_it: "
        card Code | {0} | Sorcery | You gain 1 life. | Cipher
        card Dull | {0} | Instant | Target creature loses all abilities until end of turn.
        A battlefield: Bear
        A hand: Code; Dull
        A casts Code > yes
        A attacks Bear
        at main2
        ? A: life 22
        at 3 main1
        A casts Dull
        A attacks Bear
        at 3 main2
        ? A: life 22";

    either_of_two_kickers_makes_a_kicked_spell: "
        card Mage | {0} | Creature — Wizard | 1/1 | Kicker {G} and/or {R} | When ~ enters, if it was kicked with its {R} kicker, draw a card.
        card Fan | Enchantment | Whenever you cast a kicked spell, you gain 1 life.
        A battlefield: Fan; Forest
        A hand: Mage
        A casts Mage > yes
        ? A: life 21; hand 0";

    protection_from_your_opponents_stays_from_the_givers_opponents: "
        card Shield | Instant | Target creature gains protection from each of your opponents until end of turn.
        card Gift | Instant | Target opponent gains control of target creature you control.
        A battlefield: Bear
        A hand: Shield; Gift; Zap
        B hand: Grow
        A casts Shield > Bear
        A casts Gift > B; Bear
        A casts Zap > Bear
        + B can't cast Grow
        ? A: graveyard Bear";

    a_permanent_that_becomes_a_copy_of_a_room_has_both_doors_locked: "
        card Hall | {1} | Enchantment — Room | Creatures you control get +1/+1.
        back Split Vault | {0} | Enchantment — Room | Creatures you control get +0/+2.
        card Mimic | Artifact | {0}: ~ becomes a copy of target enchantment until end of turn.
        A battlefield: Mimic; Bear; Wastes
        A hand: Hall
        A casts Hall
        A activates Mimic: {0} > Hall
        ? Bear: 3/3
        A uses unlock
        A uses unlock
        ? Bear: 3/7
        at 2 upkeep
        ? Mimic: artifact";
}

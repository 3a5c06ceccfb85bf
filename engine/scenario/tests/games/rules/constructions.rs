//! Sentences that can be taken in two ways, and the way that is meant.

games! {
    you_control_is_said_of_every_type_in_a_list: "
        card Fence | {1} | Enchantment | Whenever one or more Elf or Bear creatures you control deal combat damage to a player, you gain 1 life.
        card Host | {1} | Enchantment | Whenever an Elf or another Bear you control dies, you gain 1 life.
        A battlefield: Elf
        A hand: Slay
        B battlefield: Fence; Host
        A attacks Elf
        at main2
        A casts Slay > Elf
        ? B: life 19";

    other_is_said_of_a_type_that_is_its_own_plural: "
        card Elder | {1} | Creature — Treefolk | 1/1 | Other Elves and Treefolk you control get +2/+0.
        A battlefield: Elder; Bear
        B battlefield: Elf
        ? Elder: 1/1
        ? Elf: 1/1";

    another_permanent_is_any_but_the_target: "
        card Mimic | {1} | Artifact | {T}: Put a +1/+1 counter on target creature you control that doesn't have the same name as another permanent you control.
        A battlefield: Mimic; Elf; Ogre; 2 Bear
        A activates Mimic: {T} > Elf; !Bear
        ? Elf: 2/2";

    a_card_that_was_put_somewhere_is_no_longer_one_of_them: "
        card Sort | {0} | Sorcery | Look at the top three cards of your library. Put one of them into your hand, one into your graveyard, and one on the bottom of your library.
        A library: Elf; Bear; Ogre
        A hand: Sort
        A casts Sort > Elf
        ? A: hand Elf; graveyard 2; top Wastes";

    declining_a_may_instead_leaves_the_first_instruction: "
        card Shoo | {0} | Instant | Return target creature to its owner's hand. If that creature is an Elf, you may put it on top of its owner's library instead.
        A hand: Shoo
        B battlefield: Elf
        A casts Shoo > Elf; no
        ? B: hand Elf";

    otherwise_takes_a_card_that_was_offered_and_declined: "
        card Dig | {0} | Sorcery | Reveal the top card of your library. You may put that card onto the battlefield if it's a creature card. Otherwise, put that card into your hand.
        A library: Bear
        A hand: Dig
        A casts Dig > no
        ? A: hand Bear";

    if_you_dont_takes_in_a_card_that_was_never_offered: "
        card Fish | {0} | Sorcery | Exile the top card of your library. If it's a creature card, you may put it onto the battlefield. If you don't, you gain 2 life.
        A hand: Fish
        A casts Fish
        ? A: life 22";

    otherwise_forgets_what_the_condition_looked_for: "
        card Seek | {0} | Sorcery | Search your library for a creature card and reveal it. If you reveal a card named Ogre this way, put it onto the battlefield. Otherwise, put that card into your hand. Then shuffle.
        A library: Bear
        A hand: Seek
        A casts Seek > Bear
        ? A: hand Bear";

    a_token_that_does_not_return_has_not_entered: "
        card Muster | {0} | Sorcery | Create a 1/1 green Elf creature token.
        card Blink | {0} | Instant | Exile target creature, then return it to the battlefield under its owner's control. If it entered under your control, you gain 1 life.
        A battlefield: Bear
        A hand: Muster; 2 Blink
        A casts Muster
        A casts Blink > Elf token
        ? A: life 20
        A casts Blink > Bear
        ? A: life 21";

    only_what_was_returned_is_sacrificed_later: "
        card Rock | {1} | Creature — Golem | 1/1 | Indestructible
        card Twist | {0} | Sorcery | Destroy target creature. If a creature card is put into a graveyard this way, return it to the battlefield under your control. Sacrifice it at the beginning of your next end step.
        A battlefield: Rock; Bear
        A hand: 2 Twist
        A casts Twist > Rock
        A casts Twist > Bear
        at 2 upkeep
        ? A: battlefield Rock; graveyard Bear";

    where_a_spell_is_cast_from_is_said_of_the_land_too: "
        card Lurker | {1} | Enchantment | Whenever you play a land or cast a spell from anywhere other than your hand, you gain 1 life.
        A battlefield: Lurker
        A hand: Forest
        A plays Forest
        ? A: life 20";

    a_target_settles_the_x_that_is_paid_for_it: "
        card Ghoul | {0} | Creature — Zombie | 1/1 | When this creature enters, you may pay {X}. If you do, return target creature card with mana value X from your graveyard to the battlefield.
        card Corpse | {2} | Creature — Zombie | 2/2
        A battlefield: 3 Swamp
        A graveyard: Corpse
        A hand: Ghoul
        A casts Ghoul > yes
        ? A: battlefield Corpse; battlefield 2 tapped Swamp";

    those_cards_are_all_that_were_revealed_unless_there_is_a_rest: "
        card Grind | {0} | Sorcery | Reveal cards from the top of your library until you reveal two land cards, then put those cards into your graveyard.
        A library: Bear; Forest; Elf
        A hand: Grind
        A casts Grind
        ? A: graveyard 5";

    any_opponent_may_asks_each_of_them: "
        seats 3
        card Dare | {0} | Sorcery | Any opponent may sacrifice a creature. If they do, you gain 1 life.
        A hand: Dare
        B battlefield: Elf
        C battlefield: Bear
        A casts Dare > no; yes
        ? C: graveyard Bear
        ? A: life 21";

    a_spell_from_each_graveyard_is_one_from_each: "
        seats 3
        card Loot | {0} | Sorcery | Each opponent mills a card, then you may cast a spell from each opponent's graveyard without paying its mana cost.
        A hand: Loot
        B library: Elf
        C library: Bear
        A casts Loot
        ? A: battlefield Elf; battlefield Bear";

    that_many_is_the_cards_just_drawn: "
        card Stand | {0} | Sorcery | Each opponent loses 5 life. Draw a card for each Island you control, then discard that many cards.
        A battlefield: Island
        A hand: Stand; 3 Bear
        A casts Stand
        ? A: hand 3";

    a_single_graveyard_is_not_all_of_them_together: "
        card Lurker | {1} | Creature — Fish | 1/1 | This creature gets +3/+0 as long as there are two or more cards in a single graveyard.
        A battlefield: Lurker
        A hand: 2 Heal
        B graveyard: Bear
        A casts Heal
        ? Lurker: 1/1
        A casts Heal
        ? Lurker: 4/1";

    the_greatest_is_taken_among_those_described: "
        card Cull | {0} | Sorcery | Each opponent sacrifices a creature they control with the greatest power.
        A battlefield: Giant
        A hand: Cull
        B battlefield: Elf; Bear
        A casts Cull
        ? B: graveyard Bear";

    while_belongs_to_the_last_of_two_events: "
        card Steed | {0} | Creature — Horse | 1/1 | When this creature enters and whenever it attacks while you control a Wall, you gain 1 life.
        card Drift | {0} | Enchantment | Whenever you cycle this card or cycle another card while this enchantment is on the battlefield, you gain 2 life. | Cycling {0}
        A hand: Steed; Drift
        A casts Steed
        A uses cycling of Drift
        ? A: life 23";

    this_card_and_a_target_come_from_the_same_graveyard: "
        card Dune | {1} | Creature — Elemental | 1/1 | {0}: Return this card and target land card from your graveyard to the battlefield.
        A graveyard: Dune; Forest
        A activates Dune: {0}
        ? A: battlefield Dune; battlefield Forest";

    what_is_unattached_is_the_equipment: "
        card Blade | {1} | Artifact — Equipment | Equipped creature gets +2/+0.
        card Lend | {0} | Sorcery | Untap target creature. You may attach an Equipment you control to that creature. If you do, unattach it at the beginning of the next end step.
        A battlefield: Blade; Bear
        A hand: Lend
        A casts Lend > yes
        ? Bear: 4/2
        at 2 upkeep
        ? Bear: 2/2";

    a_negative_x_is_zero: "
        card Fail | {0} | Instant | Target creature gets -X/-X until end of turn, where X is 1 minus the number of cards in your hand.
        A battlefield: Bear
        A hand: Fail; 3 Elf
        A casts Fail
        ? Bear: 2/2";

    all_of_one_kind_or_all_of_another_is_a_choice: "
        card Ruin | {0} | Sorcery | Destroy all lands or all creatures.
        A battlefield: Forest; Bear
        A hand: Ruin
        A casts Ruin > mode 2
        ? A: battlefield Forest; graveyard Bear";

    choosing_and_paying_is_not_done_without_the_payment: "
        card Wake | {0} | Sorcery | Tap all creatures. You may choose any number of tapped creatures you control and pay {2} for each creature chosen this way. If you do, untap those creatures.
        A battlefield: Bear
        A hand: Wake
        A casts Wake > Bear
        ? Bear: tapped";

    the_tokens_among_those_destroyed_are_no_cards: "
        card Muster | {0} | Sorcery | Create a 1/1 green Elf creature token.
        card Purge | {0} | Sorcery | Exile all creatures. You gain 1 life for each creature card exiled this way.
        A battlefield: Bear
        A hand: Muster; Purge
        A casts Muster
        A casts Purge
        ? A: life 21";
}

//! What "it", "that player" and "other" mean.

games! {
    a_card_that_could_not_be_put_onto_the_battlefield_was_not: "
        card Peek | Sorcery | Look at the top card of your library. If it's a land card, you may put it onto the battlefield. If you don't put the card onto the battlefield, put it into your hand.
        A hand: 2 Peek
        A library: Bear; Forest
        A casts Peek
        ? A: hand Bear
        A casts Peek > yes
        ? A: battlefield Forest; hand 1";
    that_player_is_the_owner_of_the_graveyard: "
        card Rob | Sorcery | Put target creature card from an opponent's graveyard onto the battlefield under your control. Then that player mills two cards.
        A hand: Rob
        B graveyard: Bear
        A casts Rob > Bear
        ? B: graveyard 2";
    the_other_exiled_cards_are_the_older_ones: "
        card Vat | Artifact | Whenever a creature dies, you may exile that card. If you do, return each other card exiled with ~ to its owner's graveyard.
        A battlefield: Vat; Bear; Elf
        A hand: 2 Slay
        A casts Slay > Bear; yes
        A casts Slay > Elf; yes
        ? A: exile Elf; graveyard Bear";
    that_creature_is_not_the_one_that_deals_the_damage: "
        card Roost | Enchantment | Whenever a creature attacks you, each Bear you control deals 1 damage to that creature.
        A battlefield: Giant
        B battlefield: Roost; 2 Bear
        A attacks Giant
        ? Giant: 2 damage";
    leave_to_cast_lasts_while_the_card_is_exiled: "
        card Gust | Instant | Exile target nonland permanent. For as long as that card remains exiled, its owner may cast it without paying its mana cost.
        A battlefield: Bear
        A hand: Gust
        A casts Gust > Bear
        A casts Bear
        ? A: battlefield Bear";
}

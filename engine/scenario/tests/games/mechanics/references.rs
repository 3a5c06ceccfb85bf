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
    what_a_creature_must_block_is_not_itself: "
        card Tusker | Creature — Beast | 4/4 | Whenever this creature attacks, target creature defending player controls blocks it this combat if able.
        A battlefield: Tusker
        B battlefield: Elf
        A attacks Tusker > Elf
        B can't block nothing
        B blocks Elf on Tusker
        at main2
        ? B: graveyard Elf";
    a_creature_becomes_a_copy_of_another: "
        card Mime | Creature — Human | 1/1 | Whenever an Ogre you control enters, you may have this creature become a copy of it until end of turn.
        A battlefield: Mime
        A hand: Ogre
        A casts Ogre > yes
        ? A: battlefield 2 Ogre";
    a_copy_lasts_while_the_equipment_is_on_it: "
        card Blade | Artifact — Equipment | Whenever this Equipment becomes attached to a creature, you may have that creature become a copy of another target creature you control for as long as this Equipment remains attached to it. | Equip {0}
        A battlefield: Blade; Elf; Giant
        A hand: Slay
        A uses equip > Elf; Giant; yes
        ? A: battlefield 2 Giant
        A casts Slay > Blade
        ? Elf: 1/1";
    each_attacker_names_its_own_defender: "
        seats 3
        card Rider | Creature — Devil | 4/3 | Whenever a creature you control attacks, this creature deals 1 damage to the player or planeswalker it's attacking.
        A battlefield: Rider; Bear
        A attacks Bear at C
        at main2
        ? C: life 17";
    a_card_exiled_from_the_graveyard_is_played_from_exile: "
        card Construct | Artifact | Whenever you discard a card, you may exile that card from your graveyard. If you do, you may play that card this turn. | {0}: Discard a card.
        A battlefield: Construct
        A hand: Forest
        A activates Construct > yes
        A plays Forest
        ? A: battlefield Forest";
    what_is_sacrificed_is_not_the_damaged_target: "
        card Burn | Sorcery | Target creature you control deals damage equal to its power to any other target. Then sacrifice it.
        A battlefield: Bear
        A hand: Burn
        A casts Burn > Bear; B
        ? A: graveyard Bear";
    nobody_refuses_an_offer_that_was_not_made: "
        card Nightmare | Sorcery | You may sacrifice an artifact. If you do, each opponent may sacrifice a creature of their choice. For each opponent who doesn't, that player loses 2 life and you draw a card.
        A battlefield: Relic
        A hand: 2 Nightmare
        A casts Nightmare > no
        ? B: life 20
        A casts Nightmare > yes
        ? B: life 18";
    otherwise_goes_with_the_nearest_if: "
        card Drill | Sorcery | You may pay 1 life. If you do, reveal the top card of your library. If it's a land card, put it onto the battlefield. Otherwise, put it into your graveyard.
        A hand: Drill
        A library: Bear
        A casts Drill > yes
        ? A: graveyard Bear";
    a_condition_after_a_later_time_is_tested_then: "
        card Keeper | Creature — Spirit | 2/2 | Whenever another creature dies, return that card to the battlefield at the beginning of the next end step if this creature is still on the battlefield.
        A battlefield: Keeper; Elf
        A hand: 2 Slay
        A casts Slay > Elf
        A casts Slay > Keeper
        at 2 upkeep
        ? A: graveyard Elf";
    each_added_combat_has_its_own_untapping: "
        card Fury | Enchantment | Whenever an artifact you control enters, if it's your main phase, there's an additional combat phase after this phase. At the beginning of that combat, untap all creatures you control.
        A battlefield: Fury; Bear
        A hand: 2 Relic
        A casts Relic
        A casts Relic
        A attacks Bear
        A attacks Bear
        at end
        ? B: life 16";
    each_attacker_has_its_own_defending_player: "
        seats 3
        card Downfall | Instant | Each attacking creature gets +1/+0 until end of turn for each artifact defending player controls.
        A battlefield: Bear; Elf
        A hand: Downfall
        C battlefield: 2 Relic
        A attacks Bear at B; Elf at C
        at declare_blockers
        A casts Downfall
        ? Bear: 2/2
        ? Elf: 3/1";
    a_larger_boost_instead_lasts_as_long: "
        card Hex | Instant | Target creature gets -1/-1 until end of turn. That creature gets -4/-4 instead if you control an Elf.
        A battlefield: Elf; Giant
        A hand: Hex
        A casts Hex > Giant
        ? Giant: 1/1
        at 2 upkeep
        ? Giant: 5/5";
}

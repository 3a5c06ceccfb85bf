//! Words that could point at either of two things.

games! {
    that_creature_is_not_the_equipped_one: "
        card Blade | Artifact — Equipment | Whenever equipped creature deals damage to a creature, exile that creature. | Equip {0}
        A battlefield: Bear; Blade
        B battlefield: Wall
        A uses equip of Blade > Bear
        A attacks Bear
        B blocks Wall on Bear
        at main2
        ? A: battlefield Bear
        ? B: exile Wall";
    that_creature_is_the_one_that_was_called_a_creature: "
        card Chief | Enchantment | Whenever a Bear you control deals combat damage to a creature, destroy that creature at end of combat.
        A battlefield: Bear; Chief
        B battlefield: Wall
        A attacks Bear
        B blocks Wall on Bear
        at main2
        ? A: battlefield Bear
        ? B: graveyard Wall";
    a_blocker_of_the_equipped_creature_is_that_creature: "
        card Stake | Artifact — Equipment | Whenever equipped creature blocks or becomes blocked by a Wall, destroy that creature. | Equip {0}
        A battlefield: Bear; Stake
        B battlefield: Wall
        A uses equip of Stake > Bear
        A attacks Bear
        B blocks Wall on Bear
        at main2
        ? A: battlefield Bear
        ? B: graveyard Wall";
    damage_already_dealt_to_it_is_the_targets: "
        card Whip | Creature — Dwarf | 1/1 | {T}: ~ deals damage to target creature equal to the damage already dealt to it this turn.
        A battlefield: Whip
        A hand: Zap
        B battlefield: Giant
        A casts Zap > Giant
        A activates Whip > Giant
        ? Giant: 4 damage";
    enchanted_is_not_said_of_the_second_noun: "
        card Feast | Instant | Destroy target enchanted creature or enchantment creature.
        card Nymph | Enchantment Creature — Nymph | 1/1
        A hand: Feast
        B battlefield: Nymph
        A casts Feast > Nymph
        ? B: graveyard Nymph";
    a_card_from_a_graveyard_gets_its_counter_in_exile: "
        card Recall | Instant | Exile target creature card from a graveyard with a memory counter on it.
        card Count | Instant | You gain 1 life for each exiled card you own with a memory counter on it.
        A hand: Recall; Count
        A graveyard: Bear
        A casts Recall > Bear
        A casts Count
        ? A: exile Bear; life 21";
    what_was_never_offered_was_not_done: "
        card Peek | Sorcery | Look at the top card of your library. You may put it onto the battlefield if it's a creature card. If you don't, put it into your hand.
        A hand: Peek
        A library: Relic
        A casts Peek
        ? A: hand Relic";
    your_next_untap_step_is_not_the_next_controllers: "
        card Hollow | Land | {T}: Add {G}. This land doesn't untap during your next untap step.
        card Cub | {G} | Creature — Bear | 1/1
        A battlefield: 2 Hollow
        A hand: 2 Cub
        B hand: Seize
        A casts Cub
        A casts Cub
        B casts Seize > Hollow
        at 2 main1
        ? B: battlefield 1 untapped Hollow
        at 3 main1
        ? A: battlefield 1 tapped Hollow
        at 5 main1
        ? A: battlefield 1 untapped Hollow";
    all_choose_before_the_rest_are_sacrificed_together: "
        card Purge | Sorcery | Each player chooses a creature they control, then sacrifices the rest.
        card Artist | Creature — Vampire | 0/1 | Whenever another creature dies, you gain 1 life.
        A battlefield: Artist; Bear
        A hand: Purge
        B battlefield: Elf; Ogre
        A casts Purge > Bear; Ogre
        ? A: graveyard Artist; battlefield Bear; life 21
        ? B: graveyard Elf; battlefield Ogre";
}

//! Attacking, blocking and combat damage (CR 506-511, 802).

games! {
    an_unblocked_attacker_taps_and_damages_the_player: "
        A battlefield: Bear
        A attacks Bear
        ? Bear: tapped; attacking
        at main2
        ? B: life 18
        ? Bear: !attacking";
    a_new_tapped_or_noncreature_permanent_cannot_attack: "
        card Trip | Instant | Tap target creature.
        A battlefield: Elf; Ogre; Relic
        A hand: Bear; Trip
        A casts Bear
        A casts Trip > Ogre
        A can't attack Bear
        A can't attack Ogre
        A can't attack Relic
        A can't attack Elf at Relic
        A attacks Elf
        at 3 main1
        A attacks Bear; Ogre
        at main2
        ? B: life 14";
    a_blocker_and_its_attacker_damage_each_other: "
        A battlefield: Ogre
        B battlefield: Bear
        A attacks Ogre
        B blocks Bear
        at main2
        ? Ogre: 2 damage
        ? B: life 20; graveyard Bear";
    a_tapped_creature_cannot_block: "
        A battlefield: Ogre
        B battlefield: Bear (tapped); Elf
        A attacks Ogre
        B can't block Bear
        B blocks Elf
        at main2
        ? B: graveyard Elf";
    a_creature_blocks_only_one_attacker: "
        A battlefield: Ogre; Elf
        B battlefield: Wall
        A attacks Ogre; Elf
        B can't block Wall on Ogre; Wall on Elf
        B blocks Wall on Ogre
        at main2
        ? B: life 19";
    the_attacker_divides_its_damage_among_blockers: "
        A battlefield: Giant
        B battlefield: Ogre; Bear
        A attacks Giant
        B blocks Ogre; Bear
        at main2 > 1; 4
        ? Ogre: 1 damage
        ? B: graveyard Bear
        ? A: graveyard Giant";
    an_attacker_stays_blocked_when_its_blocker_is_gone: "
        A battlefield: Ogre
        A hand: Slay
        B battlefield: Bear
        A attacks Ogre
        B blocks Bear
        A casts Slay > Bear
        at main2
        ? B: life 20";
    each_player_blocks_only_what_attacks_them: "
        seats 4
        A battlefield: Ogre; Bear; Elf
        B battlefield: Wall
        C battlefield: Giant
        D battlefield: Walker
        A attacks Ogre at B; Bear at C; Elf at Walker
        B can't block Wall on Bear
        B blocks Wall on Ogre
        C can't block Giant on Elf
        at main2
        ? B: life 20
        ? C: life 18
        ? D: life 20
        ? Walker: 2 loyalty";
    a_player_cannot_attack_their_own_planeswalker: "
        A battlefield: Bear; Walker
        A can't attack Bear at Walker";
    an_attacker_whose_planeswalker_is_gone_deals_no_damage: "
        A battlefield: Bear
        A hand: Slay
        B battlefield: Walker
        A attacks Bear at Walker
        A casts Slay > Walker
        at main2
        ? B: life 20";
    a_change_of_control_removes_from_combat: "
        A battlefield: Bear
        B hand: Seize
        A attacks Bear
        B casts Seize > Bear
        ? Bear: !attacking
        at main2
        ? B: life 20";
    a_creature_that_changes_hands_is_summoning_sick: "
        A battlefield: Elf
        A hand: Seize
        B battlefield: Bear
        A casts Seize > Bear
        A can't attack Bear";
    the_defending_player_is_the_one_that_this_creature_attacks: "
        seats 3
        card Raider | Creature — Rogue | 1/1 | Whenever this creature attacks, defending player loses 3 life.
        A battlefield: Raider; Bear
        A attacks Bear at B; Raider at C
        ? B: life 20
        ? C: life 17";
}

//! Banding, and limits and costs on attacking and blocking.

games! {
    a_band_is_blocked_as_one_and_its_controller_divides_the_damage: "
        card Captain | Creature — Soldier | 1/1 | Banding
        A battlefield: Captain; Bird; Giant
        B battlefield: Bear
        A attacks Captain; Giant > Giant
        B blocks Bear on Captain
        at main2 > Giant; 2
        ? B: life 20; graveyard Bear
        ? A: battlefield Captain
        ? Giant: 2 damage";
    a_creature_that_cannot_attack_alone_needs_company: "
        card Flunky | Creature — Goblin | 3/3 | ~ can't attack or block alone.
        A battlefield: Flunky; Elf
        A can't attack Flunky
        A attacks Flunky; Elf
        at main2
        ? B: life 16";
    a_limit_on_attackers_holds_even_against_requirements: "
        card Arbiter | Enchantment | No more than one creature can attack each combat.
        card Berserker | Creature — Berserker | 2/2 | ~ attacks each combat if able.
        A battlefield: Arbiter; Berserker; Ogre
        A can't attack Berserker; Ogre
        A can't attack Ogre
        A attacks Berserker
        at main2
        ? B: life 18";
    a_creature_can_block_an_additional_attacker: "
        card Guard | Creature — Soldier | 0/9 | ~ can block an additional creature each combat.
        A battlefield: Elf; Bear; Ogre
        B battlefield: Guard
        A attacks Elf; Bear; Ogre
        B can't block Guard on Elf; Guard on Bear; Guard on Ogre
        B blocks Guard on Bear; Guard on Ogre
        at main2
        ? B: life 19
        ? Guard: 5 damage";
    an_exerted_creature_misses_one_untap_step: "
        card Runner | Creature — Warrior | 2/2 | You may exert ~ as it attacks. When you do, it gets +2/+0 until end of turn.
        A battlefield: Runner
        A attacks Runner > yes
        at 3 main1
        ? B: life 16
        ? Runner: tapped
        at 5 main1
        ? Runner: !tapped";
    damage_can_be_assigned_as_though_unblocked: "
        card Rhino | Creature — Rhino | 3/5 | You may have ~ assign its combat damage as though it weren't blocked.
        A battlefield: Rhino
        B battlefield: Wall
        A attacks Rhino
        B blocks Wall
        at main2 > yes
        ? B: life 17";
    a_ninja_attacks_whom_the_returned_creature_did: "
        card Shade | {9} | Creature — Ninja | 4/4 | Ninjutsu {0}
        seats 3
        A battlefield: Elf
        A hand: Shade
        A attacks Elf at C
        at declare_blockers
        A uses ninjutsu of Shade > Elf
        at main2
        ? C: life 16
        ? A: hand Elf";
}

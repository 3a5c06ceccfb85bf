//! What a player is told of each thing that is not on offer.

games! {
    a_spell_says_which_mana_is_missing: "
        card Wrath | {2}{W}{W} | Sorcery | Draw a card.
        card Titan | {4}{G}{G} | Creature — Giant | 6/6
        card Charm | {U} | Instant | Draw a card.
        card Pact | {W}{B} | Instant | Draw a card.
        card Dual | Land — Plains Swamp
        A battlefield: Dual; 3 Forest
        A hand: Wrath; Titan; Charm; Pact
        ? told: Wrath: It needs {W}{W}, and you can make only one.; Charm: It needs {U}, and you can make none.
        ? told: Titan: It costs {4}{G}{G}, and you can make only four mana.
        ? told: Pact: It costs {W}{B}, and you can't make those colors together.";
    what_forbids_or_taxes_a_spell_is_named: "
        card Magistrate | Creature — Human | 1/3 | Your opponents can't cast spells from anywhere other than their hands.
        card Guardian | Creature — Human | 2/1 | Noncreature spells cost {1} more to cast.
        card Spark | {R} | Instant | Draw a card.
        A command: Hero (commander)
        A battlefield: Mountain
        A hand: Spark
        B battlefield: Magistrate; Guardian
        ? told: Hero: Magistrate stops you from casting it.
        ? told: Spark: With Guardian it costs {1}{R}, and you can make only one mana.";
    timing_targets_and_other_costs_are_told_apart: "
        card Rite | Instant | As an additional cost to cast this spell, sacrifice a creature. | Draw a card.
        card Ambush | Instant | Cast this spell only during combat. | Draw a card.
        card Drifter | {4} | Creature — Elemental | 2/2 | Evoke {2}
        A hand: Grow; Rite; Ambush; Drifter; Heal; Study
        B hand: Bear
        ? told: Grow: It has no legal target.; Rite: You would have to sacrifice a creature, and can't.
        ? told: Ambush: It can be cast only during combat.
        ? told: Drifter: Evoke: It costs {2}, and you can make no mana for it.; !Study: It has to wait for an empty stack.
        A casts Heal
        ? told: Study: It has to wait for an empty stack.; Bear: It has to wait for your turn.";
    a_land_says_why_it_must_wait: "
        A hand: Forest; Island
        A plays Forest
        ? told: Island: You have played your land for this turn.";
    split_second_is_named: "
        card Snap | Instant | Split second | You gain 1 life.
        A hand: Snap
        B hand: Zap
        A casts Snap
        ? told: Zap: Snap has split second.";
    an_ability_says_what_is_in_its_way: "
        card Sage | Creature — Elf | 1/1 | {T}: Draw a card.
        card Idol | Artifact | {0}: You gain 1 life.
        card Rod | Enchantment | Activated abilities of artifacts can't be activated.
        card Shade | Creature — Shade | 1/1 | Pay 30 life: Draw a card. | {0}: You gain 1 life. Activate only once each turn.
        card Druid | Creature — Elf | 1/1 | {0}: You gain 1 life. Activate only if you control a Swamp.
        A battlefield: Forest; Idol; Rod; Shade; Druid; Walker
        A taps for G
        A hand: Sage
        A casts Sage
        A activates Shade: {0}
        A activates Walker: +1
        ? told: Sage: It is summoning sick.; Forest: It is tapped.; Idol: Rod stops you from activating it.
        ? told: Shade: Pay 30 life: It costs 30 life, and you have 22.; Shade: {0}: It can't be activated again this turn.
        ? told: Druid: It can be used only if you control a Swamp.
        ? told: Walker: One of its loyalty abilities has been activated this turn.";
    what_cannot_be_targeted_says_which_word_or_ability_is_the_cause: "
        card Cull | {B} | Instant | Destroy target nonartifact creature an opponent controls with power 3 or less.
        card Robot | Artifact Creature — Robot | 1/1
        card Scout | Creature — Scout | 1/1 | Hexproof
        card Knight | Creature — Knight | 2/2 | Protection from black
        A battlefield: Elf; Swamp
        A hand: Cull
        B battlefield: Bear; Giant; Robot; Scout; Knight
        A casts Cull > Bear
        ? told: Elf: Not a permanent an opponent controls.; Giant: Not a permanent with power 3 or less.
        ? told: Robot: Not a nonartifact permanent.; Scout: It has hexproof.; Knight: It has protection from Cull.";
    what_shields_a_player_is_named: "
        card Mask | Enchantment | You have hexproof.
        A hand: Zap
        B battlefield: Mask; Bear
        A casts Zap > Bear
        ? told: B: Mask keeps that player from being targeted.; Mask: Not a creature, planeswalker, or battle.";
    a_creature_says_why_it_cannot_attack: "
        card Bonds | Enchantment | Creatures with power 5 or greater can't attack.
        card Ogre | Creature — Ogre | 3/3 | {T}: You gain 1 life.
        A battlefield: Bear; Wall; Giant; Ogre
        A activates Ogre
        A hand: Elf
        B battlefield: Bonds
        A casts Elf
        A attacks Bear
        ? told: Wall: It has defender.; Elf: It is summoning sick.; Ogre: It is tapped.
        ? told: Giant: Bonds stops it from attacking.";
    a_creature_says_why_it_cannot_attack_one_player: "
        seats 3
        card Moat | Enchantment | Creatures can't attack you.
        A battlefield: Bear
        B battlefield: Moat
        A attacks Bear at C
        ? told: Bear against B: Moat stops it from attacking them.";
    a_creature_says_why_it_cannot_block: "
        card Coward | Creature — Human | 1/1 | This creature can't block.
        card Blade | Creature — Snake | 1/1 | This creature can't be blocked.
        A battlefield: Bird; Bear; Blade
        B battlefield: Ogre; Coward; Elf (tapped)
        A attacks Bird; Bear; Blade
        B blocks Ogre on Bear
        ? told: Ogre against Bird: It can't block a creature with flying.; Elf: It is tapped.
        ? told: Ogre against Blade: Blade can't be blocked by it.; Coward: Its own text stops it from blocking.";
}

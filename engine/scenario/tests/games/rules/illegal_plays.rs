//! What must not be offered: targets, plays, and refusals of what is not optional.

games! {
    only_what_fits_the_words_can_be_targeted: "
        card Cull | Instant | Destroy target nonartifact creature an opponent controls with power 3 or less.
        card Robot | Artifact Creature — Robot | 1/1
        A battlefield: Elf
        A hand: Cull
        B battlefield: Bear; Ogre; Giant; Robot; Shrine
        B graveyard: Bird
        A casts Cull > Ogre; !Elf; !Giant; !Robot; !Shrine; !Bird; !B
        ? B: graveyard Ogre";
    any_target_is_no_land_or_artifact: "
        A hand: Zap
        B battlefield: Forest; Relic; Walker
        A casts Zap > Walker; !Forest; !Relic
        ? Walker: 1 loyalty";
    a_spell_with_no_legal_target_cannot_be_cast: "
        A hand: Grow; Deny; Slay
        A can't cast Grow
        A can't cast Deny
        A can't cast Slay";
    a_spell_with_too_few_legal_targets_cannot_be_cast: "
        card Twin | Instant | Destroy two target creatures.
        A hand: Twin; Ogre
        B battlefield: Bear
        A can't cast Twin
        A casts Ogre
        A can cast Twin";
    hexproof_stops_opponents_and_shroud_stops_everyone: "
        card Scout | Creature — Scout | 1/1 | Hexproof
        card Shade | Creature — Shade | 1/1 | Shroud
        A battlefield: Scout; Shade; Bear; Elf
        A hand: Grow
        B hand: Zap
        A casts Grow > Scout; !Shade
        B casts Zap > Bear; !Scout; !Shade
        ? Scout: 4/4";
    a_player_with_hexproof_cannot_be_targeted_by_an_opponent: "
        card Mask | Enchantment | You have hexproof.
        A battlefield: Bear
        A hand: Zap
        B battlefield: Mask
        A casts Zap > A; !B
        ? A: life 18";
    protection_stops_targeting_by_that_quality_alone: "
        card Knight | Creature — Knight | 2/2 | Protection from red
        card Burn | {R} | Instant | ~ deals 2 damage to any target.
        A battlefield: Mountain
        A hand: Burn; Zap
        B battlefield: Knight
        A casts Burn > B; !Knight
        A casts Zap > Knight
        ? B: life 18; graveyard Knight";
    a_spell_cannot_target_itself: "
        A hand: Heal; Study; Deny
        A casts Study
        + A casts Heal
        + A casts Deny > Heal; !Deny
        ? A: life 20";
    another_target_is_not_the_source: "
        card Coach | Creature — Human | 1/1 | When this creature enters, put a +1/+1 counter on another target creature.
        A battlefield: Bear; Elf
        A hand: Coach
        A casts Coach > Elf; !Coach
        ? Elf: 2/2";
    an_aura_targets_only_what_it_can_enchant: "
        card Halo | Enchantment — Aura | Enchant creature you control | Enchanted creature gets +1/+1.
        A battlefield: Bear; Elf; Relic
        A hand: Halo
        B battlefield: Ogre
        A casts Halo > Bear; !Ogre; !Relic
        ? Bear: 3/3";
    equip_targets_only_your_creatures_and_only_as_a_sorcery: "
        card Sword | Artifact — Equipment | Equipped creature gets +1/+0. | Equip {0}
        A battlefield: Sword; Bear; Elf
        B battlefield: Ogre
        A uses equip > Bear; !Ogre; !Sword
        ? Bear: 3/2
        at end
        A can't use equip";
    a_cost_that_cannot_be_paid_is_not_offered: "
        card Blue | {U} | Instant | You gain 1 life.
        card Dear | {2} | Instant | You gain 1 life.
        card Rite | Instant | As an additional cost to cast this spell, sacrifice a creature. | You gain 1 life.
        card Altar | Artifact | Pay 21 life: Draw a card.
        card Loom | Artifact | Discard a land card: Draw a card.
        card Void | - | Sorcery | You gain 1 life.
        A battlefield: Forest; Altar; Loom
        A hand: Blue; Dear; Rite; Void
        B battlefield: Bear; Island
        A can't cast Blue
        A can't cast Dear
        A can't cast Rite
        A can't cast Void
        A can't activate Altar
        A can't activate Loom";
    only_your_own_permanents_pay_your_costs: "
        card Altar | Artifact | Sacrifice a creature: You gain 1 life.
        A battlefield: Altar; Bear; Elf
        B battlefield: Ogre
        B can't activate Altar
        A activates Altar > Elf; !Ogre; !Altar
        ? A: life 21; graveyard Elf";
    a_new_creature_cannot_pay_with_the_tap_symbol: "
        card Druid | Creature — Druid | 1/1 | {T}: Add {G}.
        card Sprout | {G} | Instant | You gain 1 life.
        A hand: Druid; Sprout
        A casts Druid
        A can't tap for G
        A can't cast Sprout
        at 2 upkeep
        A can't cast Sprout
        at 3 upkeep
        A can cast Sprout";
    cards_are_not_played_from_other_zones_or_other_hands: "
        A graveyard: Heal; Forest
        A exile: Bear
        A library: Elf
        B hand: Study
        A can't cast Heal
        A can't play Forest
        A can't cast Bear
        A can't cast Elf
        A can't cast Study";
    a_sacrifice_cannot_be_refused: "
        card Edict | Instant | Target player sacrifices a creature.
        A hand: Edict
        B battlefield: Bear; Ogre; Relic
        A casts Edict > B; forced; Ogre; !Relic
        ? B: graveyard Ogre";
    a_discard_cannot_be_refused: "
        card Rot | Sorcery | Each opponent discards two cards.
        A hand: Rot
        B hand: Bear; Ogre; Elf
        A casts Rot > forced; Bear; Elf
        ? B: hand 1";
    a_trigger_cannot_be_refused_by_taking_no_target: "
        card Brute | Creature — Ogre | 3/3 | When this creature enters, destroy target creature.
        A battlefield: Bear
        A hand: Brute
        A casts Brute > forced; Bear
        ? A: graveyard Bear";
    a_search_for_any_card_must_find_one: "
        card Tutor | Sorcery | Search your library for a card, put that card into your hand, then shuffle.
        A hand: Tutor
        A library: Bear
        A casts Tutor > forced; Bear
        ? A: hand Bear";
    the_legend_rule_cannot_be_refused: "
        A battlefield: Hero
        A hand: Hero
        A casts Hero > forced; Hero
        ? A: graveyard Hero";
    a_tax_that_cannot_be_paid_is_not_asked: "
        card Leak | Instant | Counter target spell unless its controller pays {3}.
        A battlefield: 2 Forest
        A hand: Heal
        B hand: Leak
        A casts Heal > forced
        + B casts Leak > Heal
        ? A: life 20";
}

//! The mana planner: every mana ability counts, nothing pays twice, and auto-tap spends with care (CR 601.2g-h, 605).

games! {
    an_altar_pays_for_a_spell_with_the_creature_that_the_player_picks: "
        card Altar | Artifact | Sacrifice a creature: Add {C}{C}.
        card Rock | {2} | Artifact
        card Boulder | {5} | Artifact
        A battlefield: Altar; Elf; Giant
        A hand: Rock; Boulder
        A can't cast Boulder
        A casts Rock > Giant
        ? A: battlefield Rock; battlefield Elf; graveyard Giant";
    a_creature_is_tapped_for_mana_and_then_sacrificed_for_more: "
        card Altar | Artifact | Sacrifice a creature: Add {C}{C}.
        card Druid | Creature — Elf | 1/1 | {T}: Add {G}.
        card Tree | {2}{G} | Enchantment
        A battlefield: Altar; Druid
        A hand: Tree
        A casts Tree
        ? A: battlefield Tree; graveyard Druid";
    two_altars_share_their_creatures: "
        card Altar | Artifact | Sacrifice a creature: Add {C}{C}.
        card Font | Artifact | Sacrifice a creature: Add one mana of any color.
        card Cheap | {4}{W} | Enchantment
        card Dear | {5}{W} | Enchantment
        A battlefield: Altar; Font; 3 Bear
        A hand: Cheap; Dear
        A can't cast Dear
        A casts Cheap
        ? A: battlefield Cheap; graveyard 3 Bear";
    an_outlet_is_sacrificed_last_and_a_signet_after_it_is_used: "
        card Works | Artifact | Sacrifice an artifact: Add {C}{C}.
        card Signet | Artifact | {1}, {T}: Add {W}{U}.
        card Dear | {5}{W}{U} | Enchantment
        card Dearer | {6}{W}{U} | Enchantment
        A battlefield: Works; Signet; Relic
        A hand: Dear; Dearer
        A can't cast Dearer
        A casts Dear
        ? A: battlefield Dear; graveyard 3";
    a_signet_cannot_be_sacrificed_to_pay_for_itself: "
        card Smith | Creature — Human | 1/1 | Sacrifice an artifact: Add {C}{C}.
        card Signet | Artifact | {1}, {T}: Add {W}{U}.
        card Light | {W} | Enchantment
        A battlefield: Smith; Signet
        A hand: Light
        A can't cast Light";
    a_drum_and_a_mana_creature_cannot_both_tap_it: "
        card Drum | Artifact | {T}, Tap an untapped creature you control: Add one mana of any color.
        card Druid | Creature — Elf | 1/1 | {T}: Add {G}.
        card Light | {W} | Enchantment
        card Rock | {2} | Artifact
        A battlefield: Drum; Druid
        A hand: Light; Rock
        A can't cast Rock
        A casts Light
        ? Druid: tapped";
    petals_are_kept_for_their_color_where_other_abilities_want_them: "
        card Smith | Creature — Human | 1/4 | Tap an untapped artifact you control: Add {U}.
        card Works | Artifact | Sacrifice an artifact: Add {C}{C}.
        card Petal | Artifact | {T}, Sacrifice ~: Add one mana of any color.
        card Tree | {G}{G}{G}{G}{G} | Enchantment
        A battlefield: Smith; 12 Petal; 10 Relic; Works
        A hand: Tree
        A casts Tree
        ? A: battlefield Tree; graveyard 5";
    an_ability_that_taps_three_is_repeated: "
        card Elder | Creature — Elf | 1/1 | Tap three untapped Elves you control: Add {G}{G}{G}.
        card Six | {6} | Enchantment
        card Seven | {7} | Enchantment
        A battlefield: Elder; 7 Elf
        A hand: Six; Seven
        A can't cast Seven
        A casts Six
        ? A: battlefield Six";
    mana_comes_from_the_hand_and_the_graveyard_but_not_from_the_spell_itself: "
        card Guide | {R} | Creature — Ape | 2/2 | Exile this card from your hand: Add {R}.
        card Lantern | Artifact | {1}, Exile this card from your graveyard: Add one mana of any color.
        card Light | {W} | Enchantment
        A hand: Guide; Light
        A graveyard: Lantern
        A can't cast Guide
        A casts Light
        ? A: battlefield Light; exile Guide; exile Lantern";
    the_mana_may_depend_on_what_is_given_up: "
        card Chain | Enchantment | Exile a creature you control: Add X mana of any one color, where X is 1 plus the exiled creature's mana value. Spend this mana only to cast creature spells.
        card Ox | {3} | Creature — Ox | 2/2
        card Wurm | {3}{G} | Creature — Wurm | 4/4
        card Rock | {1} | Artifact
        A battlefield: Chain; Elf; Ox
        A hand: Wurm; Rock
        A can't cast Rock
        A casts Wurm
        ? A: battlefield Wurm; battlefield Elf; exile Ox";
    an_ability_for_once_each_turn_counts_once: "
        card Roots | Creature — Wall | 0/5 | Put a -0/-1 counter on ~: Add {G}. Activate only once each turn.
        card Leaf | {G} | Enchantment
        card Rock | {2} | Artifact
        A battlefield: Roots
        A hand: 2 Leaf; Rock
        A can't cast Rock
        A casts Leaf
        ? Roots: 0/4
        A can't cast Leaf";
    only_as_many_stored_counters_are_spent_as_it_takes: "
        card Store | Land | ~ enters with five storage counters on it. | {T}, Remove X storage counters from ~: Add X mana in any combination of {W} and/or {U}.
        card Rock | {1}{W}{U} | Artifact
        A battlefield: Store
        A hand: Rock
        A casts Rock
        ? Store: 2 storage";
    an_x_of_zero_may_give_mana: "
        card Battery | Artifact | {T}, Remove X charge counters from ~: Add {B}. Add X {B}.
        card Shade | {B} | Enchantment
        A battlefield: Battery
        A hand: Shade
        A casts Shade
        ? A: battlefield Shade";
    a_filter_without_tapping_is_used_for_each_symbol: "
        card Prism | Artifact | {2}: Add one mana of any color.
        card Pair | {W}{U} | Enchantment
        card Triple | {W}{U}{B} | Enchantment
        A battlefield: Prism; 5 Wastes
        A hand: Pair; Triple
        A can't cast Triple
        A casts Pair
        ? A: battlefield 4 tapped Wastes";
    mana_and_the_rest_of_the_cost_share_one_life_total: "
        card Vein | Artifact | Pay 3 life: Add {R}.
        card Pact | {2} | Sorcery | As an additional cost to cast this spell, pay 2 life. | Draw a card.
        card Rock | {2} | Artifact
        A life: 7
        A battlefield: Vein
        A hand: Pact; Rock
        A can't cast Pact
        A casts Rock
        ? A: life 1";
    one_petal_is_not_both_mana_and_sacrifice: "
        card Petal | Artifact | {T}, Sacrifice ~: Add one mana of any color.
        card Dispute | {1} | Instant | As an additional cost to cast this spell, sacrifice an artifact. | Draw a card.
        A battlefield: Petal
        A hand: Dispute; Relic
        A can't cast Dispute
        A casts Relic
        A casts Dispute > Relic; !Petal
        ? A: graveyard Petal; graveyard Relic";
    a_source_that_must_tap_is_not_sacrificed_for_its_own_mana: "
        card Altar | Artifact | Sacrifice a creature: Add {C}{C}.
        card Sage | Creature — Human | 1/1 | {2}, {T}: Draw a card.
        A battlefield: Altar; Sage
        A can't activate Sage: {2}";
    restricted_mana_pays_for_a_filter_that_it_may_be_spent_on: "
        card Forge | Land | {T}: Add {C}. Spend this mana only to activate abilities of artifacts.
        card Signet | Artifact | {1}, {T}: Add {W}{U}.
        card Pair | {W}{U} | Enchantment
        card Triple | {1}{W}{U} | Enchantment
        A battlefield: 2 Forge; Signet
        A hand: Pair; Triple
        A can't cast Triple
        A casts Pair
        ? A: battlefield Pair; battlefield 1 tapped Forge";
    an_altar_raises_the_most_x: "
        card Altar | Artifact | Sacrifice a creature: Add {C}{C}.
        card Blast | {X} | Sorcery | ~ deals X damage to any target.
        A battlefield: Altar; 2 Elf; Wastes
        A hand: Blast
        A casts Blast > 5; B
        ? B: life 15";
    an_altar_pays_a_tax: "
        card Altar | Artifact | Sacrifice a creature: Add {C}{C}.
        card Leak | Instant | Counter target spell unless its controller pays {2}.
        A battlefield: Altar; Elf
        A hand: Heal
        B hand: Leak
        A casts Heal
        + B casts Leak > Heal; yes
        ? A: life 23; graveyard Elf";
    an_altar_pays_for_an_attack_with_a_creature_that_stays_home: "
        card Altar | Artifact | Sacrifice a creature: Add {C}{C}.
        card Prison | Enchantment | Creatures can't attack you unless their controller pays {2} for each creature they control that's attacking you.
        A battlefield: Altar; Elf; Giant
        B battlefield: Prison
        A attacks Elf
        at main2
        ? A: graveyard Giant
        ? B: life 19";
    a_creature_that_convokes_is_not_also_sacrificed: "
        card Altar | Artifact | Sacrifice a creature: Add {C}{C}.
        card Chorus | {3} | Sorcery | Convoke | Draw a card.
        A battlefield: Altar; Elf
        A hand: Chorus
        A can't cast Chorus";
    delved_cards_leave_together: "
        card Cruise | {3} | Sorcery | Delve | Draw a card.
        card Watcher | Enchantment | Whenever one or more cards leave your graveyard, you gain 1 life.
        A battlefield: Watcher
        A graveyard: 3 Bear
        A hand: Cruise
        A casts Cruise > Bear
        ? A: life 21; exile 3 Bear";
    what_one_cost_sacrifices_leaves_together: "
        card Feast | Enchantment | Sacrifice a creature, Sacrifice an artifact: Draw a card.
        card Watcher | Enchantment | Whenever you sacrifice one or more permanents, you gain 1 life.
        A battlefield: Watcher; Bear; Relic; Feast
        A activates Feast: Sacrifice
        ? A: life 21; graveyard Bear; graveyard Relic";
    auto_tap_keeps_the_colors_of_the_hand_and_the_commander: "
        card Rock | {2} | Artifact
        card Spark | {R} | Instant | You gain 1 life.
        card Chief | {G} | Legendary Creature — Elf | 1/1
        A battlefield: Mountain; Forest; 2 Island
        A hand: Rock; Spark
        A command: Chief
        A casts Rock
        ? A: battlefield 2 tapped Island";
    auto_tap_sacrifices_nothing_to_keep_a_color: "
        card Petal | Artifact | {T}, Sacrifice ~: Add {C}.
        card Altar | Artifact | Sacrifice a creature: Add {C}{C}.
        card Rock | {1} | Artifact
        card Spark | {R} | Instant | You gain 1 life.
        A battlefield: Altar; Elf; Petal; Mountain
        A hand: 2 Rock; Spark
        A casts Rock
        ? A: graveyard 0
        A casts Rock
        ? A: graveyard Petal; battlefield Elf";
    x_is_as_large_as_can_be_paid: "
        card Bloom | Enchantment | If you tap a permanent for mana, it produces three times as much of that mana instead.
        card Blast | {X} | Sorcery | You gain X life.
        A battlefield: 10 Bloom; Wastes
        A hand: Blast
        A casts Blast > 59049
        ? A: life 59069";
    a_land_could_produce_only_what_it_would_add_now: "
        card Mirror | Land | {T}: Add one mana of any type that a land you control could produce.
        card Cradle | Land | {T}: Add {G} for each creature you control.
        card Leaf | {G}{G} | Enchantment
        card Sprout | {G} | Enchantment
        A battlefield: 12 Mirror; Cradle
        A hand: Sprout; Leaf; Elf
        A can't cast Sprout
        A casts Elf
        A can cast Leaf";
    a_triggered_ability_counts_for_what_a_land_could_produce: "
        card Mirror | Land | {T}: Add one mana of any type that a land you control could produce.
        card Vestige | Land | When ~ enters, add {U}.
        card Drop | {U} | Enchantment
        A battlefield: Mirror; Vestige
        A hand: Drop
        A can cast Drop";
}

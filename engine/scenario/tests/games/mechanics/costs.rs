//! Costs and mana beyond the plain ones (CR 106, 118, 601.2).

games! {
    spree_offers_only_modes_that_can_be_paid_for: "
        card Spree Day | Sorcery | Spree | + {1} — You gain 1 life. | + {2} — You gain 2 life. | + {9} — You gain 9 life.
        A battlefield: 3 Wastes
        A hand: 2 Spree Day
        A casts Spree Day > mode 1; mode 2
        ? A: life 23; battlefield 3 tapped Wastes
        A can't cast Spree Day";
    escalate_charges_for_each_mode_after_the_first: "
        card Rise | Sorcery | Escalate {2} | Choose one or more — | • You gain 1 life. | • You gain 2 life. | • You gain 4 life.
        A battlefield: 3 Wastes
        A hand: Rise
        A casts Rise > mode 1; mode 3
        ? A: life 25; battlefield 2 tapped Wastes";
    a_spliced_card_adds_its_text_and_stays_in_hand: "
        card Chant | Instant — Arcane | You gain 1 life.
        card Ray | {5} | Instant — Arcane | ~ deals 2 damage to any target. | Splice onto Arcane {1}
        A battlefield: Wastes
        A hand: Chant; Ray
        A casts Chant > yes; B
        ? A: life 21; hand Ray; battlefield 1 tapped Wastes
        ? B: life 18; sees Ray";
    emerge_needs_a_sacrifice_that_is_large_enough: "
        card Horror | {9} | Creature — Eldrazi | 5/5 | Emerge {4}
        card Ox | {3} | Creature — Ox | 2/2
        A battlefield: Wastes; Ox; Elf
        A hand: Horror
        A casts Horror by emerge > Ox; !Elf
        ? A: battlefield Horror; graveyard Ox; battlefield 1 tapped Wastes";
    another_player_can_assist_with_the_generic_mana: "
        card Feast | {2}{G} | Sorcery | Assist | You gain 5 life.
        A battlefield: Forest
        A hand: Feast
        B battlefield: 2 Island
        A casts Feast > B; 2
        ? A: life 25
        ? B: battlefield 2 tapped Island";
    waterbending_taps_permanents_for_mana: "
        card Bender | Creature — Monk | 1/1 | Waterbend {3}: You gain 1 life.
        A battlefield: Bender; Relic; Wastes
        A activates Bender: Waterbend > Bender; Relic
        ? A: life 21
        ? Relic: tapped";
    cumulative_upkeep_grows: "
        card Glacier | Enchantment | Cumulative upkeep—Pay 2 life.
        A hand: Glacier
        A casts Glacier
        at 3 draw > yes
        at 5 draw > yes
        ? A: life 14";
    auto_tap_counts_on_triggered_mana: "
        card Growth | Enchantment — Aura | Enchant land | Whenever enchanted land is tapped for mana, its controller adds an additional {G}.
        card Beast | {G}{U} | Creature — Beast | 3/3
        A battlefield: Island
        A hand: Growth; Beast
        A can't cast Beast
        A casts Growth > Island
        A casts Beast
        ? A: battlefield Beast";
    doubled_mana_is_all_of_one_type: "
        card Echo | Enchantment | If you tap a permanent for mana, it produces twice as much of that mana instead.
        card Grove | Land | {T}: Add {G} or {U}.
        card Beast | {G}{U} | Creature — Beast | 3/3
        card Troll | {G}{G} | Creature — Troll | 3/3
        A battlefield: Echo; Grove
        A hand: Beast; Troll
        A can't cast Beast
        A casts Troll
        ? A: battlefield Troll; pool 0";
    kept_mana_outlasts_the_step: "
        card Well | Enchantment | You don't lose unspent green mana as steps and phases end.
        A battlefield: Well; Forest; Island
        A taps for G
        A taps for U
        at main2
        ? A: pool 1";
    a_floor_on_costs_applies_last: "
        A battlefield: Trinisphere; 2 Wastes
        A hand: Bear
        A can't cast Bear";
    a_miracle_is_revealed_as_the_first_card_drawn: "
        card Wonder | {9} | Sorcery | You gain 5 life. | Miracle {0}
        A hand: Study
        A library: Wonder
        A casts Study > yes; yes
        ? A: life 25";
    a_miracle_that_is_not_revealed_stays_secret: "
        card Wonder | {9} | Sorcery | You gain 5 life. | Miracle {0}
        A hand: Study
        A library: Wonder
        A casts Study > no
        ? B: !sees Wonder
        ? log: !Wonder";
    any_player_may_activate_an_ability_that_says_so: "
        card Fountain | Artifact | {0}: You gain 1 life. Any player may activate this ability.
        A battlefield: Fountain
        B activates Fountain: {0}
        ? B: life 21
        ? A: life 20";
    a_granted_flashback_casts_and_exiles_the_card: "
        card Recall | Instant | Target instant or sorcery card in your graveyard gains flashback until end of turn. The flashback cost is equal to its mana cost.
        A hand: Recall
        A graveyard: Heal
        A casts Recall > Heal
        A casts Heal by flashback
        ? A: life 23; exile Heal";
    a_named_card_cannot_be_cast: "
        card Decree | Enchantment | As ~ enters, choose a nonland card name. | Spells with the chosen name can't be cast.
        A hand: Decree; Zap; Heal
        A casts Decree > 'Zap'
        A can't cast Zap
        A can cast Heal";
    a_changed_target_must_be_another_legal_one: "
        card Swerve | Instant | Change the target of target spell with a single target.
        A hand: Zap
        B hand: Swerve
        A casts Zap > B
        + B casts Swerve > Zap
        ? A: life 18
        ? B: life 20";
}

//! Cards with several faces, and permanents of several cards (CR 709-722, 730).

games! {
    a_fused_spell_does_both_halves: "
        A battlefield: 2 Mountain; Plains
        A hand: Wear // Tear
        B battlefield: Relic; Shrine
        A casts Wear by fuse > Relic; Shrine
        ? B: graveyard Relic; graveyard Shrine";
    an_aftermath_half_is_cast_only_from_the_graveyard: "
        A battlefield: 2 Mountain; 4 Swamp
        A hand: Cut // Ribbons
        B battlefield: Bear
        A can't cast Ribbons
        A casts Cut > Bear
        A can't cast Cut
        A casts Ribbons > 1
        ? B: life 19
        ? A: exile 1";
    a_room_has_only_its_unlocked_doors: "
        card Hall | {0} | Enchantment — Room | When you unlock this door, you gain 1 life.
        back Split Vault | {1} | Enchantment — Room | Creatures you control get +1/+1.
        A battlefield: Wastes; Bear
        A hand: Hall
        A casts Hall
        ? A: life 21
        ? Bear: 2/2
        A uses unlock
        ? Bear: 3/3
        ? A: life 21";
    a_prepared_creature_lends_its_spell_once: "
        card Scribe | Creature — Wizard | 1/1 | This creature enters prepared.
        back Prepare Mend | Sorcery | You gain 2 life.
        A hand: Scribe
        A can't cast Mend
        A casts Scribe
        A casts Mend
        ? A: life 22; exile 0; graveyard 0
        A can't cast Mend";
    a_prepare_spell_goes_with_its_creature: "
        card Scribe | Creature — Wizard | 1/1 | This creature enters prepared.
        back Prepare Mend | Sorcery | You gain 2 life.
        A hand: Scribe; Slay
        A casts Scribe
        A casts Slay > Scribe
        A can't cast Mend
        ? A: exile 0";
    a_flip_card_keeps_its_color: "
        A battlefield: 2 Swamp; Nezumi Graverobber
        B graveyard: Bear
        A activates Nezumi Graverobber: {1}{B} > Bear
        ? Nighteyes the Desecrator: 4/2; black";
    a_melded_permanent_is_two_cards_again_when_it_dies: "
        A battlefield: Gisela, the Broken Blade; Bruna, the Fading Light
        A hand: Slay
        at 2 upkeep
        ? Brisela, Voice of Nightmares: 9/10
        A casts Slay > Brisela, Voice of Nightmares
        ? A: graveyard Gisela, the Broken Blade; graveyard Bruna, the Fading Light";
    a_mutated_creature_has_the_top_card_and_all_abilities: "
        card Shifter | {5} | Creature — Beast | 4/4 | Mutate {0} | Whenever this creature mutates, you gain 2 life.
        A battlefield: Bird; Hero
        A hand: Shifter; Bounce
        A casts Shifter by mutate > Bird; !Hero; yes
        ? Shifter: 4/4; flying
        ? A: life 22; !battlefield Bird
        A casts Bounce > Shifter
        ? A: hand Shifter; hand Bird";
    a_mutating_spell_whose_target_is_gone_enters_alone: "
        card Shifter | {5} | Creature — Beast | 4/4 | Mutate {0}
        A battlefield: Bird
        A hand: Shifter; Zap
        A casts Shifter by mutate > Bird
        + A casts Zap > Bird
        ? Shifter: 4/4; !flying";
    a_bestowed_aura_is_a_creature_again_when_its_host_dies: "
        card Nymph | {5} | Enchantment Creature — Nymph | 1/1 | Bestow {0} | Enchanted creature gets +1/+1.
        A battlefield: Bear
        A hand: Nymph; Slay
        A casts Nymph by bestow > Bear
        ? Bear: 3/3
        ? Nymph: !creature; on Bear
        A casts Slay > Bear
        ? Nymph: creature; 1/1";
    a_prototype_is_small_and_colored_only_until_it_leaves: "
        card Engine | {9} | Artifact Creature — Construct | 7/7 | Prototype {R} — 1/2
        A battlefield: Mountain
        A hand: Engine
        A casts Engine by prototype
        ? Engine: 1/2; red";
    a_siege_is_attacked_by_its_controller_and_cast_when_defeated: "
        card Raid | Battle — Siege | 3
        back Transform Victor | - | Creature — Knight | 4/4
        A battlefield: Ogre
        A hand: Raid
        A casts Raid
        ? Raid: 3 defense
        A attacks Ogre at Raid
        at main2 > yes
        ? Victor: 4/4
        ? B: life 20";
    a_sieges_protector_blocks_for_it_and_cannot_attack_it: "
        card Raid | Battle — Siege | 3
        back Transform Victor | - | Creature — Knight | 4/4
        A battlefield: Ogre
        A hand: Raid
        B battlefield: Giant
        A casts Raid
        A attacks Ogre at Raid
        B blocks Giant
        at 2 main1
        ? Raid: 3 defense
        B can't attack Giant at Raid";
    a_token_copy_of_a_double_faced_permanent_can_transform: "
        card Pupa | Creature — Insect | 1/1 | {0}: Transform ~.
        back Transform Moth | - | Creature — Insect | 3/3
        card Mirror | Sorcery | Create a token that's a copy of target creature.
        A battlefield: Pupa
        A hand: Mirror; Slay
        A casts Mirror > Pupa
        A casts Slay > Pupa#1
        A activates Pupa: {0}
        ? Moth: 3/3";
    read_ahead_skips_the_earlier_chapters: "
        card Tale | Enchantment — Saga | Read ahead | I — You gain 1 life. | II — You gain 2 life. | III — You gain 4 life.
        A hand: Tale
        A casts Tale > 2
        ? A: life 22
        at 3 main2
        ? A: life 26; graveyard Tale";
}

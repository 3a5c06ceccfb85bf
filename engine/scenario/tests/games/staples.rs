//! Much-played cards whose text is put together from several parts of the model.

games! {
    animate_dead_brings_a_creature_back_and_takes_it_along: "
        A battlefield: 2 Swamp
        A hand: Animate Dead; Slay
        B graveyard: Giant
        A casts Animate Dead > Giant
        ? A: battlefield Giant
        ? Giant: 4/5
        A casts Slay > Animate Dead
        ? B: graveyard Giant";
    cursed_mirror_is_a_copy_for_one_turn: "
        A battlefield: 3 Mountain
        A hand: Cursed Mirror
        B battlefield: Giant
        A casts Cursed Mirror > yes
        A attacks A's Giant
        at 2 main1
        ? B: life 15
        ? Cursed Mirror: !creature";
    scrap_trawler_compares_with_the_artifact_that_died: "
        card Cog | {1} | Artifact
        card Engine | {5} | Artifact
        card Golem | {4} | Artifact
        A battlefield: Scrap Trawler; Engine
        A graveyard: Golem; Cog
        A hand: Slay
        A casts Slay > Engine; Golem
        ? A: hand Golem";
    isochron_scepter_casts_a_copy_and_keeps_the_card: "
        A battlefield: 4 Wastes
        A hand: Isochron Scepter; Heal
        A casts Isochron Scepter > yes
        A activates Isochron Scepter: {2} > yes; yes
        ? A: life 23; exile 1";
    sylvan_library_asks_about_two_cards_drawn_this_turn: "
        A battlefield: Sylvan Library
        A hand: Giant
        A library: Elf; Bear; Ogre
        at 3 main1 > yes; Elf; Bear; !Giant; yes; no
        ? A: life 16; hand 3";
    bolass_citadel_takes_life_for_the_top_card: "
        card Titan | {6} | Creature — Giant | 6/6
        A battlefield: Bolas's Citadel
        A library: Titan; Forest
        A casts Titan
        A plays Forest
        ? A: life 14; battlefield Titan";
    underworld_breach_exiles_three_other_cards: "
        A battlefield: Underworld Breach
        A graveyard: Heal; 3 Bear
        A casts Heal by escape
        ? A: life 23; exile 3; graveyard Heal
        A can't cast Heal by escape";
    opal_palace_counts_the_casts_of_the_commander: "
        card Chief | {G} | Legendary Creature — Elf | 1/1
        A battlefield: Opal Palace; Wastes
        A command: Chief
        A casts Chief
        ? Chief: 2/2";
    delighted_halflings_spell_cannot_be_countered: "
        card Chief | {G} | Legendary Creature — Elf | 1/1
        A battlefield: Delighted Halfling
        A hand: Chief
        B hand: Deny
        A casts Chief
        + B casts Deny > Chief
        ? A: battlefield Chief";
    braids_punishes_only_those_who_do_not_sacrifice: "
        seats 3
        A battlefield: Braids, Arisen Nightmare; Relic
        B battlefield: Relic
        C battlefield: Bear
        at 2 upkeep > yes; A's Relic; yes
        ? A: hand 1
        ? B: life 20; graveyard Relic
        ? C: life 18";
    orcish_bowmasters_spare_the_first_draw_of_a_draw_step: "
        A battlefield: Orcish Bowmasters
        B hand: Study
        at 2 main1
        ? B: life 20
        B casts Study > B
        ? B: life 19";
    a_destroyed_token_is_put_into_a_graveyard_too: "
        card Wreck | Sorcery | Destroy all creatures. For each creature put into a graveyard this way, you gain 1 life.
        card Muster | Sorcery | Create a 1/1 white Soldier creature token.
        A battlefield: Bear
        A hand: Muster; Wreck
        A casts Muster
        A casts Wreck
        ? A: life 22";

}

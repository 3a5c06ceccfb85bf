//! Much-played cards whose wording is easy to misread.

games! {
    braids_punishes_each_opponent_who_keeps_their_permanent: "
        seats 4
        A battlefield: Braids, Arisen Nightmare; Relic
        B battlefield: 2 Relic
        C battlefield: Relic
        D battlefield: Bear
        at 2 upkeep > yes; A's Relic; yes; B's Relic; no
        ? A: hand 2
        ? B: life 20; graveyard Relic
        ? C: life 18
        ? D: life 18";
    plaguecrafter_takes_a_card_from_whoever_has_no_creature: "
        seats 3
        A battlefield: 3 Swamp
        A hand: Plaguecrafter; Zap
        B battlefield: Bear
        B hand: Zap
        C hand: Zap
        A casts Plaguecrafter
        ? A: hand Zap; graveyard Plaguecrafter
        ? B: hand Zap; graveyard Bear
        ? C: graveyard Zap";
    krosan_verge_fetches_both_lands: "
        A battlefield: Krosan Verge; 2 Wastes
        A library: Forest; Plains
        at 3 upkeep
        A activates Krosan Verge: {2} > Forest; Plains
        ? A: battlefield 1 tapped Forest; battlefield 1 tapped Plains";
    tergrid_takes_a_sacrificed_permanent_from_the_graveyard: "
        A battlefield: Tergrid, God of Fright
        B battlefield: Mogg Fanatic
        B activates Mogg Fanatic > A; yes
        ? A: battlefield Mogg Fanatic";
    tergrid_does_not_find_a_card_that_was_exiled_instead: "
        A battlefield: Tergrid, God of Fright; Rest in Peace
        B battlefield: Mogg Fanatic
        B activates Mogg Fanatic > A
        ? B: exile Mogg Fanatic";
    necropotence_exiles_what_is_discarded: "
        card Purge | Instant | Discard a card.
        A battlefield: Necropotence
        A hand: Purge; Bear
        A casts Purge
        ? A: exile Bear; graveyard 1";
    orcish_bowmasters_spares_only_the_first_draw_of_the_draw_step: "
        A battlefield: Orcish Bowmasters
        B hand: Study
        at 2 main1
        ? B: life 20
        B casts Study > B
        ? B: life 19
        ? A: battlefield 2";
    cut_a_deal_draws_for_each_opponent: "
        seats 4
        A battlefield: 3 Plains
        A hand: Cut a Deal
        A casts Cut a Deal
        ? A: hand 3
        ? C: hand 1";
    drannith_magistrate_allows_only_spells_from_the_hand: "
        A battlefield: Drannith Magistrate
        B command: Hero
        B hand: Bear
        at 2 main1
        B can't cast Hero
        B casts Bear
        ? B: battlefield Bear";
    torment_of_hailfire_repeats_for_every_opponent: "
        seats 3
        A battlefield: 4 Swamp
        A hand: Torment of Hailfire
        B hand: Zap
        A casts Torment of Hailfire > 2; yes
        ? B: life 17; graveyard Zap
        ? C: life 14";
    risen_reef_puts_a_nonland_card_into_the_hand: "
        A battlefield: 3 Rainbow
        A hand: Risen Reef
        A library: Bear
        A casts Risen Reef
        ? A: hand Bear";
    kwain_gives_life_only_to_those_who_draw: "
        seats 3
        A battlefield: Kwain, Itinerant Meddler
        A activates Kwain, Itinerant Meddler > yes; no; yes
        ? A: life 21; hand 1
        ? B: life 20; hand 0
        ? C: life 21";
    hanweir_battlements_melds_with_one_garrison: "
        A battlefield: Hanweir Battlements; 2 Hanweir Garrison; 5 Mountain
        A activates Hanweir Battlements: {3}
        ? A: battlefield Hanweir, the Writhing Township; battlefield 1 Hanweir Garrison";
    mox_diamond_goes_to_the_graveyard_without_a_land: "
        A hand: 2 Mox Diamond; Forest
        A casts Mox Diamond > yes
        A casts Mox Diamond
        ? A: battlefield 1 Mox Diamond; graveyard Forest; graveyard 1 Mox Diamond";
    chain_of_vapor_is_copied_by_its_victim: "
        A battlefield: Island; Bear
        A hand: Chain of Vapor
        B battlefield: Ogre; Forest
        A casts Chain of Vapor > Ogre; yes; yes; yes; Bear; no
        ? A: hand Bear; battlefield Island
        ? B: hand Ogre; graveyard Forest";
}

//! Plain spells and creatures, and some that are not so plain.

games! {
    benalish_hero_lets_the_blocking_player_divide_the_attackers_damage: "
        A battlefield: Ogre
        B battlefield: Benalish Hero; Bear
        A attacks Ogre
        B blocks Benalish Hero on Ogre; Bear on Ogre
        at main2 > Benalish Hero; 3
        ? B: graveyard Benalish Hero; battlefield Bear
        ? A: graveyard Ogre";
    birds_of_paradise_waits_a_turn_and_then_makes_any_color: "
        A battlefield: Forest
        A hand: Birds of Paradise; Dark Ritual
        A casts Birds of Paradise
        A can't cast Dark Ritual
        at 3 main1
        A casts Dark Ritual
        ? Birds of Paradise: tapped; flying
        ? A: pool 3
        at main2
        ? A: pool 0";
    chaos_warp_gives_the_owner_the_top_permanent: "
        A battlefield: 3 Mountain
        A hand: Chaos Warp; Seize
        B battlefield: Island
        A casts Seize > Island
        A casts Chaos Warp > Island
        ? A: battlefield 3
        ? B: battlefield 1; library 20";
    chaos_warp_does_nothing_if_its_target_is_gone: "
        A battlefield: 3 Mountain
        A hand: Chaos Warp
        B battlefield: Bear
        B hand: Bounce
        A casts Chaos Warp > Bear
        + B casts Bounce > Bear
        ? B: battlefield 0; library 20";
    counterspell_counters_a_spell_but_no_ability: "
        A battlefield: Mogg Fanatic
        A hand: Zap
        B battlefield: 2 Island
        B hand: Counterspell
        A activates Mogg Fanatic > B
        + B can't cast Counterspell
        ? B: life 19
        A casts Zap > B
        + B casts Counterspell > Zap
        ? B: life 19
        ? A: graveyard Zap; graveyard Mogg Fanatic";
    divination_draws_two: "
        A battlefield: 3 Island
        A hand: Divination
        A casts Divination
        ? A: hand 2; library 18";
    doom_blade_spares_black_creatures: "
        A battlefield: 2 Swamp
        A hand: Doom Blade
        B battlefield: Hypnotic Specter; Atraxa, Praetors' Voice; Bear; Elf
        A casts Doom Blade > Bear; !Hypnotic Specter; !Atraxa, Praetors' Voice
        ? B: graveyard Bear";
    electrolyze_keeps_its_division_when_a_target_goes: "
        A battlefield: 3 Rainbow
        A hand: Electrolyze
        B battlefield: Elf; Bear
        B hand: Bounce
        A casts Electrolyze > Elf; Bear
        + B casts Bounce > Elf
        ? Bear: 1 damage
        ? A: hand 1";
    giant_growth_lasts_the_turn: "
        A battlefield: Forest; Bear
        A hand: Giant Growth
        A casts Giant Growth > Bear
        ? Bear: 5/5
        at 2 upkeep
        ? Bear: 2/2";
    goblin_guide_gives_away_lands_only: "
        A battlefield: 2 Mountain
        A hand: 2 Goblin Guide
        B library: Forest; Bear
        A casts Goblin Guide
        A casts Goblin Guide
        A attacks Goblin Guide; Goblin Guide
        at main2
        ? B: hand 1; hand Forest; top Bear; life 16
        ? log: Bear";
    light_of_hope_does_one_of_its_three_things: "
        A battlefield: 3 Plains; Bear
        A hand: 3 Light of Hope
        B battlefield: Shrine
        A casts Light of Hope > mode 2; Shrine
        A casts Light of Hope > mode 3; Bear
        ? A: life 20
        A casts Light of Hope > mode 1
        ? A: life 24
        ? B: graveyard Shrine
        ? Bear: 3/3";
    nevermore_stops_the_named_card_in_every_zone: "
        A battlefield: 3 Plains
        A hand: Nevermore
        B command: Hero
        B hand: Hero; Bear
        A casts Nevermore > Hero
        at 2 main1
        B can't cast Hero
        B can cast Bear";
    ninja_of_the_deep_hours_takes_an_unblocked_attackers_place: "
        A battlefield: Elf; Bear; 2 Island
        A hand: Ninja of the Deep Hours
        B battlefield: Wall
        A attacks Elf; Bear
        A can't use ninjutsu of Ninja of the Deep Hours
        B blocks Wall on Bear
        A uses ninjutsu of Ninja of the Deep Hours > Elf; !Bear
        ? Ninja of the Deep Hours: tapped; attacking
        at main2 > yes
        ? A: hand Elf; hand Wastes
        ? B: life 18";
    panglacial_wurm_is_cast_in_the_middle_of_a_search: "
        A battlefield: 7 Forest; Evolving Wilds
        A library: Panglacial Wurm; Island
        A can't cast Panglacial Wurm
        A activates Evolving Wilds > yes; Panglacial Wurm; Island
        ? A: battlefield Panglacial Wurm; battlefield Island; battlefield 7 tapped Forest";
}

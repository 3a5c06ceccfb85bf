//! Schemes (CR 904).

games! {
    a_scheme_is_set_in_motion_in_each_of_its_owners_first_main_phases: "
        card Feast | Scheme | When you set this scheme in motion, you gain 1 life.
        card Famine | Scheme | When you set this scheme in motion, each opponent loses 2 life.
        A schemes: Feast; Famine
        at 1 upkeep
        ? A: life 20; !sees Feast
        at main1
        + ? A: command Feast
        ? A: life 21; !command Feast
        at 2 main2
        ? B: life 20
        at 3 main2
        ? B: life 18
        at 5 main2
        ? A: life 22
        ? log: A sets Famine in motion";
    an_ongoing_scheme_stays_until_it_is_abandoned: "
        card Reign | Ongoing Scheme | Creatures you control get +2/+2. | When a creature you control dies, abandon this scheme.
        card Feast | Scheme | When you set this scheme in motion, you gain 1 life.
        A schemes: Reign; Feast
        A battlefield: 2 Bear
        at 3 main2
        ? Bear#1: 4/4
        A tool Sacrifice([<Bear>])
        ? Bear: 2/2
        ? log: A abandons Reign
        at 7 main2
        ? Bear: 4/4";
    a_scheme_waits_for_the_abilities_of_other_schemes: "
        card Reign | Ongoing Scheme | Whenever you gain life, draw a card.
        card Feast | Scheme | When you set this scheme in motion, you gain 1 life.
        A schemes: Reign; Feast
        at 3 main1
        resolve
        + ? A: command Feast; life 21
        ? A: !command Feast; command Reign";
    a_scheme_leaves_with_its_owner: "
        seats 3
        card Gloom | Ongoing Scheme | Creatures get -1/-1.
        A schemes: Gloom
        B battlefield: Bear
        ? Bear: 1/1
        A concedes
        ? Bear: 2/2";
    an_assisted_scheme_is_abandoned_by_hand: "
        assisted Riddle | Ongoing Scheme | Opponents must rhyme.
        card Feast | Scheme | When you set this scheme in motion, you gain 1 life.
        A schemes: Riddle; Feast
        A tool Abandon(<Riddle>)
        A tool SetInMotion
        ? A: life 21; !command Riddle
        B tool SetInMotion
        ? reversed: no scheme deck";
    the_opponent_chooses_self_or_others: "
        seats 3
        A schemes: The Fate of the Flammable
        at 1 main1 > B; 'others'
        ? B: life 20
        ? C: life 17
        at 4 main1 > B; 'self'
        ? B: life 14
        ? C: life 17";
    each_token_must_attack_its_own_opponent: "
        seats 3
        card Feast | Scheme | When you set this scheme in motion, you gain 1 life.
        A schemes: Rotted Ones, Lay Siege; Feast
        at 4 main1
        A can't attack nothing
        A can't attack Zombie token#1 at B; Zombie token#2 at B
        A attacks Zombie token#1 at B; Zombie token#2 at C
        at main2
        ? C: life 18";
}

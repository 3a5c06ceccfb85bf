//! All choose, then it happens (CR 101.4, 608.2e-f).

games! {
    what_each_player_may_put_onto_the_battlefield_enters_at_once: "
        card Parade | Sorcery | Each player may put a creature card from their hand onto the battlefield.
        card Greeter | Creature — Human | 1/1 | Whenever another creature enters, you gain 1 life.
        A hand: Parade; Bear
        B hand: Greeter
        A casts Parade > yes; yes
        ? B: life 21
        ? log: chooses a card";
    players_who_sacrifice_and_do_more_sacrifice_at_once: "
        seats 3
        card Fall | Sorcery | Each opponent sacrifices a creature of their choice and gets a poison counter.
        card Mourner | Creature — Human | 1/1 | Whenever this creature or another creature dies, you gain 1 life.
        A hand: Fall
        B battlefield: Mourner
        C battlefield: Bear
        A casts Fall
        ? B: life 22; 1 poison
        ? C: 1 poison; graveyard Bear";
    a_player_is_told_what_those_before_have_chosen: "
        seats 3
        card Toll | Sorcery | Each opponent may sacrifice a creature of their choice.
        A hand: Toll
        B battlefield: Bear; Elf
        C battlefield: Ogre
        A casts Toll > yes; Elf; no
        ? log: B chooses Elf
        ? log: C declines
        ? B: graveyard Elf";
    each_player_keeps_their_own_count_through_the_clauses: "
        card Churn | Sorcery | Each player discards all the cards in their hand, then draws that many cards.
        A hand: Churn; Bear
        B hand: Elf; Ogre; Giant
        A casts Churn
        ? A: hand 1
        ? B: hand 3; graveyard 3";
    lands_that_each_player_finds_enter_at_once: "
        card Survey | Sorcery | Each player searches their library for a land card, puts it onto the battlefield, then shuffles.
        card Lookout | Land | Whenever another land enters, you gain 1 life.
        A hand: Survey
        A library: Forest
        B library: Lookout
        A casts Survey > Forest; Lookout
        ? B: life 21";
    creatures_that_are_not_paid_for_are_sacrificed_at_once: "
        card Wave | Sorcery | For each creature, its controller sacrifices it unless they pay 15 life.
        card Mourner | Creature — Human | 1/1 | Whenever this creature or another creature dies, you gain 1 life.
        A hand: Wave
        B battlefield: Mourner; Bear; Elf; Ogre
        A casts Wave > no; no; yes
        ? B: life 8; battlefield 1";
    what_each_opponent_gives_up_instead_goes_at_once: "
        seats 3
        card Torment | Sorcery | Each opponent loses 3 life unless that player sacrifices a creature of their choice.
        card Mourner | Creature — Human | 1/1 | Whenever this creature or another creature dies, you gain 1 life.
        A hand: Torment
        B battlefield: Mourner
        C battlefield: Bear
        A casts Torment > yes; Mourner; yes; Bear
        ? B: life 22
        ? C: life 20; graveyard Bear";
    life_gained_for_each_of_several_things_is_one_gain: "
        card Spoils | Sorcery | For each creature card in your graveyard, add {C} and you gain 1 life.
        card Pride | Creature — Cat | 1/1 | Whenever you gain life, put a +1/+1 counter on this creature.
        A battlefield: Pride
        A graveyard: Bear; Elf; Ogre
        A hand: Spoils
        A casts Spoils
        ? A: life 23
        ? Pride: 2/2";
    cards_that_are_exiled_until_one_fits_go_one_at_a_time: "
        card Dig | Sorcery | Exile cards from the top of your library until you exile a creature card.
        card Blade | Creature — Spirit | 1/1 | Whenever one or more cards are put into exile from your library, put a +1/+1 counter on this creature.
        A battlefield: Blade
        A library: Forest; Zap; Bear
        A hand: Dig
        A casts Dig
        ? Blade: 4/4";
    a_library_searched_for_two_cards_is_searched_once: "
        card Verge | Sorcery | Search your library for a Forest card and a Plains card, put them onto the battlefield, then shuffle.
        card Spy | Creature — Human | 1/1 | Whenever an opponent searches their library, you gain 1 life.
        A hand: 2 Verge
        A library: Forest; Plains; Forest; Plains
        B battlefield: Spy
        A casts Verge > Forest; Plains
        ? B: life 21
        A casts Verge > Forest; Plains
        ? B: life 22";
    the_controller_chooses_which_creature_explores_first: "
        card Scouting | Sorcery | Each creature you control explores.
        A battlefield: Bear; Elf
        A library: Forest; Zap
        A hand: Scouting
        A casts Scouting > Elf; no
        ? Bear: 3/3
        ? Elf: 1/1";
    the_affected_player_chooses_between_effects_that_read_alike: "
        seats 3
        card Traitor | Creature — Vampire | 3/4 | If a creature an opponent controls would die, instead exile that card and create a 2/2 black Zombie creature token.
        card Turncoat | Creature — Vampire | 3/4 | If a creature an opponent controls would die, instead exile that card and create a 2/2 black Zombie creature token.
        A battlefield: Traitor
        A hand: Slay
        B battlefield: Bear
        C battlefield: Turncoat
        A casts Slay > Bear; @Turncoat
        ? C: battlefield 2
        ? A: battlefield 1";
    draws_that_are_forbidden_cannot_be_chosen: "
        card Veil | Enchantment | Each opponent can't draw more than one card each turn.
        card Bargain | Instant | You may draw two cards. If you do, you lose 4 life.
        A hand: Bargain
        B battlefield: Veil
        A casts Bargain
        ? A: life 20; hand 0
        ? A: graveyard Bargain";
}

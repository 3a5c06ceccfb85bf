//! Coins, dice, votes and piles (CR 700.3, 701.38, 705, 706).

games! {
    flipping_goes_on_until_a_flip_is_lost: "
        card Gamble | Sorcery | Flip a coin until you lose a flip.
        card Charm | Enchantment | Whenever you win a coin flip, you gain 1 life.
        coins heads; heads; tails; heads
        A battlefield: Charm
        A hand: Gamble
        A casts Gamble
        ? A: life 22
        ? log: loses a coin flip";
    an_ignored_roll_triggers_nothing: "
        card Toss | Sorcery | Roll a d6. You gain life equal to the result.
        card Guide | Enchantment | If you would roll one or more dice, instead roll that many dice plus one and ignore the lowest roll.
        card Watch | Enchantment | Whenever you roll a die, each opponent loses 1 life.
        dice 2; 5
        A battlefield: Guide; Watch
        A hand: Toss
        A casts Toss
        ? A: life 25
        ? B: life 19";
    an_extra_vote_breaks_a_tie: "
        card Council | Sorcery | Starting with you, each player votes for war or peace. If war gets more votes, each opponent loses 3 life. If peace gets more votes or the vote is tied, you gain 3 life.
        card Broker | Enchantment | While voting, you get an additional vote.
        A battlefield: Broker
        A hand: Council
        A casts Council > 'war'; 'war'; 'peace'
        ? B: life 17
        ? log: votes for peace";
    one_player_separates_the_piles_and_the_other_chooses: "
        A battlefield: 4 Island
        A hand: Fact or Fiction
        A library: Elf; Bear; Ogre; Giant; Wall
        A casts Fact or Fiction > Elf; Bear; none
        ? A: hand 2; hand Elf; graveyard Giant";
    joined_forces_add_up: "
        A battlefield: 3 Island
        A hand: Minds Aglow
        B battlefield: Forest
        A casts Minds Aglow > 2; 1
        ? A: hand 3
        ? B: hand 3; battlefield 1 tapped Forest";
}

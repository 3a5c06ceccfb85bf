//! A prompt speaks to its player as "you", and names what it is about.

games! {
    the_player_who_is_asked_is_you: "
        card Chain | Instant | Return target nonland permanent to its owner's hand. Then that permanent's controller may sacrifice a land of their choice.
        A hand: Chain
        B battlefield: Bear; Forest
        A casts Chain > Bear; no
        ? told: Sacrifice a land?";
    targets_and_other_players_go_by_their_names: "
        card Sage | Creature — Elf | 1/1 | When this creature enters, you may destroy target artifact.
        card Imp | Creature — Imp | 1/1 | When this creature enters, you may have target player lose 2 life.
        A hand: Sage; Imp
        B battlefield: Relic
        A casts Sage > no
        A casts Imp > B; no
        ? told: Destroy Relic?; Have B lose 2 life?";
    a_cost_is_asked_as_what_one_does_with_what_follows_otherwise: "
        card Grave | Land | As this land enters, you may pay 2 life. If you don't, it enters tapped.
        card Sentinel | Creature — Soldier | 2/2 | Whenever an opponent casts a spell, draw a card unless that player pays {X}, where X is this creature's power.
        A battlefield: 2 Forest
        A hand: Grave; Heal
        B battlefield: Sentinel
        A plays Grave > no
        A casts Heal > no
        ? told: Pay {2}? If you don't, B draws a card.
        ? told: Pay 2 life? If you don't, it enters tapped.";
    ones_own_card_goes_to_your_hand: "
        card Witness | Creature — Elf | 1/1 | When this creature enters, you may return target artifact to its owner's hand.
        A hand: 2 Witness
        A battlefield: Relic
        B battlefield: Relic
        A casts Witness > A's Relic; no
        A casts Witness > B's Relic; no
        ? told: Return Relic to your hand?; Return Relic to its owner's hand?";
    an_optional_cost_has_its_name: "
        card Surge | Instant | Kicker {1} | You gain 1 life.
        A battlefield: Forest
        A hand: Surge
        A casts Surge > no
        ? told: Kicker: pay {1}?";
    a_payment_says_what_it_does_besides_tapping_for_mana: "
        card Call | {2} | Instant | Convoke | You gain 1 life.
        card Petal | Artifact | {T}, Sacrifice this artifact: Add {G}.
        A battlefield: Bear; Petal
        A hand: Call
        A casts Call
        ? told: This taps Bear to help and uses up Petal.";
    a_pick_says_how_many_and_of_what_kind: "
        card Purge | Sorcery | Sacrifice a creature for each land you control.
        card Dig | Sorcery | Reveal the top three cards of your library. Put a land card from among them into your hand and the rest into your graveyard.
        A battlefield: 2 Forest; Bear; Elf; Ogre
        A hand: Purge; Dig
        A casts Purge > Bear; Elf
        A casts Dig
        ? told: Sacrifice two creatures.; Put a land card into your hand.";
}

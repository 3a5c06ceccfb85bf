//! What counts as one event, and as part of an instruction's result.

games! {
    damage_from_several_sources_is_one_loss_of_life: "
        card Scribe | Enchantment | Whenever an opponent loses life, you gain 1 life.
        A battlefield: Scribe; Bear; Ogre
        A attacks Bear; Ogre
        at main2
        ? A: life 21";
    an_added_token_is_created_this_way_too: "
        card Chef | Enchantment | If one or more tokens would be created under your control, those tokens plus that many 1/1 green Squirrel creature tokens are created instead.
        card Muster | Sorcery | Create a 1/1 white Soldier creature token. It gains haste.
        A battlefield: Chef
        A hand: Muster
        A casts Muster
        ? Squirrel token: haste";
    a_card_exiled_until_something_leaves_goes_back_where_it_was: "
        card Urn | Artifact | When ~ enters, exile all creature cards from your graveyard until ~ leaves the battlefield.
        A hand: Urn; Slay
        A graveyard: Bear
        A casts Urn
        ? A: exile Bear
        A casts Slay > Urn
        ? A: graveyard Bear";
    a_permanent_changes_the_counters_that_it_enters_with: "
        card Hound | Creature — Dog | 1/1 | ~ enters with a +1/+1 counter on it. | If one or more +1/+1 counters would be put on ~, that many plus one +1/+1 counters are put on it instead.
        A hand: Hound
        A casts Hound
        ? Hound: 3/3";
    auto_tap_chooses_the_color_of_a_source_that_asks: "
        card Horn | Artifact | {T}: Choose a color. Add one mana of that color for each creature you control.
        card Troll | {G}{G} | Creature — Troll | 3/3
        A battlefield: Horn; Elf; Bear
        A hand: Troll
        A casts Troll
        ? A: battlefield Troll";
    x_can_be_the_mana_value_of_what_is_sacrificed: "
        card Offer | Sorcery | As an additional cost to cast this spell, sacrifice a creature with mana value X. | You gain X life.
        card Ox | {3} | Creature — Ox | 2/2
        A battlefield: Ox
        A hand: Offer
        A casts Offer > Ox
        ? A: life 23";
}

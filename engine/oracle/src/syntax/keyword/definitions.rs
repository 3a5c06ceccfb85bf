//! The keywords that are short for plain rules English (CR 702), each with its definition, an ability a line.

/// Those with no cost. `#` is the keyword's number.
pub const WITHOUT_COST: &[(&str, &str)] = &[
    ("absorb #", "If a source would deal damage to this creature, prevent # of that damage."),
    (
        "amplify #",
        "As this permanent enters, reveal any number of other cards from your hand that share a creature type with this permanent. This permanent enters with # +1/+1 counters on it for each card revealed this way.",
    ),
    (
        "bloodthirst x",
        "This permanent enters with X +1/+1 counters on it, where X is the damage dealt to your opponents this turn.",
    ),
    (
        "devour artifact #",
        "As this permanent enters, you may sacrifice any number of other artifacts. This permanent enters with # +1/+1 counters on it for each permanent sacrificed this way.",
    ),
    (
        "devour land #",
        "As this permanent enters, you may sacrifice any number of other lands. This permanent enters with # +1/+1 counters on it for each permanent sacrificed this way.",
    ),
    (
        "devour food #",
        "As this permanent enters, you may sacrifice any number of other Foods. This permanent enters with # +1/+1 counters on it for each permanent sacrificed this way.",
    ),
    ("frenzy #", "Whenever this creature attacks and isn't blocked, it gets +#/+0 until end of turn."),
    (
        "hideaway #",
        "When this permanent enters, look at the top # cards of your library. Exile one of them face down, then put the rest on the bottom of your library in a random order.",
    ),
    (
        "myriad",
        "Whenever this creature attacks, for each opponent other than defending player, you may create a token that's a copy of this creature that's tapped and attacking that player or a planeswalker they control. If one or more tokens are created this way, exile the tokens created this way at end of combat.",
    ),
    ("vanishing #", "This permanent enters with # time counters on it.\nVanishing"),
    (
        "vanishing",
        "At the beginning of your upkeep, if this permanent has a time counter on it, remove a time counter from it.\nWhen the last time counter is removed from this permanent, sacrifice it.",
    ),
    ("afflict #", "Whenever this creature becomes blocked, defending player loses # life."),
    ("afterlife #", "When this permanent dies, create # 1/1 white and black Spirit creature tokens with flying."),
    ("annihilator #", "Whenever this creature attacks, defending player sacrifices X permanents, where X is #."),
    ("battle cry", "Whenever this creature attacks, each other attacking creature gets +1/+0 until end of turn."),
    ("bloodthirst #", "If an opponent was dealt damage this turn, this permanent enters with # +1/+1 counters on it."),
    ("bushido #", "Whenever this creature blocks or becomes blocked, it gets +#/+# until end of turn."),
    ("decayed", "This creature can't block.\nWhen this creature attacks, sacrifice it at end of combat."),
    (
        "dethrone",
        "Whenever this creature attacks a player with the most life or tied for most life, put a +1/+1 counter on this creature.",
    ),
    (
        "devour #",
        "As this permanent enters, you may sacrifice any number of other creatures. This permanent devours the permanents sacrificed this way. This permanent enters with # +1/+1 counters on it for each creature sacrificed this way.",
    ),
    (
        "evolve",
        "Whenever a creature you control enters, if that creature's power is greater than this creature's power or that creature's toughness is greater than this creature's toughness, put a +1/+1 counter on this creature.",
    ),
    ("exalted", "Whenever a creature you control attacks alone, that creature gets +1/+1 until end of turn."),
    (
        "extort",
        "Whenever you cast a spell, you may pay {W/B}. If you do, each opponent loses 1 life and you gain life equal to the life lost this way.",
    ),
    (
        "fabricate #",
        "When this permanent enters, you may put # +1/+1 counters on it. If you don't, create # 1/1 colorless Servo artifact creature tokens.",
    ),
    (
        "fading #",
        "This permanent enters with # fade counters on it.\nAt the beginning of your upkeep, remove a fade counter from this permanent. If you can't, sacrifice this permanent.",
    ),
    (
        "flanking",
        "Whenever this creature becomes blocked by a creature without flanking, that creature gets -1/-1 until end of turn.",
    ),
    (
        "for mirrodin!",
        "When this Equipment enters, create a 2/2 red Rebel creature token, then attach this Equipment to it.",
    ),
    (
        "graft #",
        "This permanent enters with # +1/+1 counters on it.\nWhenever another creature enters, if this permanent has a +1/+1 counter on it, you may remove a +1/+1 counter from this permanent and put a +1/+1 counter on that creature.",
    ),
    (
        "increment",
        "Whenever you cast a spell, if the amount of mana spent to cast that spell is greater than this creature's power or the amount of mana spent to cast that spell is greater than this creature's toughness, put a +1/+1 counter on this creature.",
    ),
    (
        "ingest",
        "Whenever this creature deals combat damage to a player, that player exiles the top card of their library.",
    ),
    (
        "job select",
        "When this Equipment enters, create a 1/1 colorless Hero creature token, then attach this Equipment to it.",
    ),
    ("living metal", "During your turn, this permanent is an artifact creature in addition to its other types."),
    (
        "living weapon",
        "When this Equipment enters, create a 0/0 black Phyrexian Germ creature token, then attach this Equipment to it.",
    ),
    (
        "mentor",
        "Whenever this creature attacks, put a +1/+1 counter on target attacking creature with power less than this creature's power.",
    ),
    (
        "mobilize #",
        "Whenever this creature attacks, create # tapped and attacking 1/1 red Warrior creature tokens. Sacrifice each token created this way at the beginning of the next end step.",
    ),
    (
        "modular #",
        "This permanent enters with # +1/+1 counters on it.\nWhen this permanent dies, you may put a +1/+1 counter on target artifact creature for each +1/+1 counter on this permanent.",
    ),
    (
        "persist",
        "When this permanent dies, if it had no -1/-1 counters on it, return it to the battlefield under its owner's control with a -1/-1 counter on it.",
    ),
    ("poisonous #", "Whenever this creature deals combat damage to a player, that player gets # poison counters."),
    ("prowess", "Whenever you cast a noncreature spell, this creature gets +1/+1 until end of turn."),
    (
        "rampage #",
        "Whenever this creature becomes blocked, it gets +X/+X until end of turn, where X is # times the number of creatures blocking it minus #.",
    ),
    (
        "ravenous",
        "This permanent enters with X +1/+1 counters on it.\nWhen this permanent enters, if X is 5 or more, draw a card.",
    ),
    (
        "soulshift #",
        "When this permanent dies, you may return target Spirit card with mana value # or less from your graveyard to your hand.",
    ),
    (
        "station",
        "Tap another untapped creature you control: Put X charge counters on this permanent, where X is the tapped creature's power. Activate only as a sorcery.",
    ),
    ("undaunted", "This spell costs {1} less to cast for each opponent you have."),
    (
        "undying",
        "When this permanent dies, if it had no +1/+1 counters on it, return it to the battlefield under its owner's control with a +1/+1 counter on it.",
    ),
    (
        "unleash",
        "You may have this permanent enter with an additional +1/+1 counter on it.\nThis permanent can't block as long as it has a +1/+1 counter on it.",
    ),
];

/// Those with a cost, which is `$`.
pub const WITH_COST: &[(&str, &str)] = &[
    ("cycling", "$, Discard this card: Draw a card."),
    ("equip", "$: Attach this permanent to target creature you control. Activate only as a sorcery."),
    (
        "embalm",
        "$, Exile this card from your graveyard: Create a token that's a copy of this card, except it's white, it has no mana cost, and it's a Zombie in addition to its other types. Activate only as a sorcery.",
    ),
    (
        "eternalize",
        "$, Exile this card from your graveyard: Create a token that's a copy of this card, except it's black, it's 4/4, it has no mana cost, and it's a Zombie in addition to its other types. Activate only as a sorcery.",
    ),
    ("fortify", "$: Attach this permanent to target land you control. Activate only as a sorcery."),
    (
        "reconfigure",
        "$: Attach this permanent to another target creature you control. Activate only as a sorcery.\n$: Unattach this permanent. Activate only if this permanent is attached to a creature and only as a sorcery.\nAs long as this permanent is attached to a permanent, this permanent isn't a creature.",
    ),
    (
        "recover",
        "When a creature is put into your graveyard from the battlefield, you may pay $. If you do, return this card from your graveyard to your hand. Otherwise, exile this card.",
    ),
    (
        "transfigure",
        "$, Sacrifice this permanent: Search your library for a creature card with the same mana value as this permanent, put that card onto the battlefield, then shuffle. Activate only as a sorcery.",
    ),
    ("level up", "$: Put a level counter on this permanent. Activate only as a sorcery."),
    ("outlast", "$, {T}: Put a +1/+1 counter on this creature. Activate only as a sorcery."),
    (
        "ninjutsu",
        "$, Reveal this card from your hand, Return an unblocked attacking creature you control to its owner's hand: Put this card onto the battlefield tapped and attacking.",
    ),
    (
        "scavenge",
        "$, Exile this card from your graveyard: Put X +1/+1 counters on target creature, where X is this card's power. Activate only as a sorcery.",
    ),
    (
        "transmute",
        "$, Discard this card: Search your library for a card with the same mana value as this card, reveal that card, put it into your hand, then shuffle. Activate only as a sorcery.",
    ),
    (
        "unearth",
        "$: Return this card from your graveyard to the battlefield. It gains haste. Exile it at the beginning of the next end step. If it would leave the battlefield, exile it instead of putting it anywhere else. Activate only as a sorcery.",
    ),
    (
        "ward",
        "Whenever this permanent becomes the target of a spell or ability an opponent controls, counter that spell or ability unless that player $.",
    ),
];

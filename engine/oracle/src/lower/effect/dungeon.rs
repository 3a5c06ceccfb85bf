//! The dungeons (CR 309) and the Ring (CR 701.54), which effects bring into the game.

use crate::lower::prelude::*;
use crate::lower::{ability, keywords, sentence};

/// Each room's name, what it does, and the rooms that it leads to.
type Map = (&'static str, &'static [(&'static str, &'static str, &'static [u8])]);

const TREASURE: &str = "Create a Treasure token.";

const ORDINARY: [Map; 3] = [
    (
        "Lost Mine of Phandelver",
        &[
            ("Cave Entrance", "Scry 1.", &[1, 2]),
            ("Goblin Lair", "Create a 1/1 red Goblin creature token.", &[3, 4]),
            ("Mine Tunnels", TREASURE, &[4, 5]),
            ("Storeroom", "Put a +1/+1 counter on target creature.", &[6]),
            ("Dark Pool", "Each opponent loses 1 life. You gain 1 life.", &[6]),
            ("Fungi Cavern", "Until your next turn, target creature gets -4/-0.", &[6]),
            ("Temple of Dumathoin", "Draw a card.", &[]),
        ],
    ),
    (
        "Dungeon of the Mad Mage",
        &[
            ("Yawning Portal", "You gain 1 life.", &[1]),
            ("Dungeon Level", "Scry 1.", &[2, 3]),
            ("Goblin Bazaar", TREASURE, &[4]),
            ("Twisted Caverns", "Until your next turn, target creature can't attack.", &[4]),
            ("Lost Level", "Scry 2.", &[5, 6]),
            (
                "Runestone Caverns",
                "Exile the top two cards of your library. You may play them for as long as they remain exiled.",
                &[7],
            ),
            ("Muiral's Graveyard", "Create two 1/1 black Skeleton creature tokens.", &[7]),
            ("Deep Mines", "Scry 3.", &[8]),
            (
                "Mad Wizard's Lair",
                "Draw three cards. Reveal each card drawn this way. You may cast one of them without paying its mana cost.",
                &[],
            ),
        ],
    ),
    (
        "Tomb of Annihilation",
        &[
            ("Trapped Entry", "Each player loses 1 life.", &[1, 3]),
            ("Veils of Fear", "Each player loses 2 life unless that player discards a card.", &[2]),
            (
                "Sandfall Cell",
                "Each player loses 2 life unless that player sacrifices an artifact, creature, or land.",
                &[4],
            ),
            ("Oubliette", "Discard a card. Sacrifice an artifact. Sacrifice a creature. Sacrifice a land.", &[4]),
            (
                "Cradle of the Death God",
                "Create a legendary 4/4 black God Horror creature token named The Atropal with deathtouch.",
                &[],
            ),
        ],
    ),
];

const UNDERCITY: Map = (
    "Undercity",
    &[
        (
            "Secret Entrance",
            "Search your library for a basic land card. Reveal it and put it into your hand. Shuffle.",
            &[1, 2],
        ),
        ("Forge", "Put two +1/+1 counters on target creature.", &[3, 4]),
        ("Lost Well", "Scry 2.", &[4, 5]),
        ("Trap!", "Target player loses 5 life.", &[6]),
        ("Arena", "Goad target creature.", &[6, 7]),
        ("Stash", TREASURE, &[7]),
        ("Archives", "Draw a card.", &[8]),
        ("Catacombs", "Create a 4/1 black Skeleton creature token with menace.", &[8]),
        (
            "Throne of the Dead Three",
            "Reveal the top ten cards of your library. Put a creature card from among them onto the battlefield with three +1/+1 counters on it. Until your next turn, it gains hexproof. Shuffle.",
            &[],
        ),
    ],
);

fn dungeon(cx: &mut Context, (name, rooms): Map) -> Option<Arc<Dungeon>> {
    let room = |(name, text, next): &(&str, &str, &[u8])| {
        let clause = cx.apart(true, |cx| {
            cx.expand(text, |p| syntax::sentence::clause_while(p, |_| true), sentence::clause_while)
        })?;
        Some(Room { name: (*name).into(), body: Body::Plain(Arc::new(clause)), next: next.to_vec() })
    };
    Some(Arc::new(Dungeon { name: name.into(), rooms: rooms.iter().map(room).collect::<Option<_>>()? }))
}

pub fn names() -> impl Iterator<Item = &'static str> {
    ORDINARY.into_iter().chain([UNDERCITY]).map(|(name, _)| name)
}

/// CR 701.49
pub fn venture(cx: &mut Context) -> Option<Effect> {
    ORDINARY.into_iter().map(|map| dungeon(cx, map)).collect::<Option<_>>().map(Effect::Venture)
}

/// CR 726
pub fn take_initiative(cx: &mut Context, who: &Group) -> Option<Effect> {
    Some(Effect::TakeInitiative(who.clone(), dungeon(cx, UNDERCITY)?))
}

pub const TEMPTED: &str = "face the Ring's temptation";

pub fn ring_bearer() -> Group {
    Group::Permanents(vec![designated(RING_BEARER), Filter::ControlledBy(Group::You)])
}

/// "The Ring tempts you"
pub fn tempt(cx: &mut Context) -> Option<Effect> {
    const LEVELS: [&str; 4] = [
        "Each Ring-bearer you control is legendary.",
        "Whenever your Ring-bearer attacks, draw a card, then discard a card.",
        "Whenever your Ring-bearer becomes blocked by a creature, that blocking creature's controller sacrifices it at end of combat.",
        "Whenever your Ring-bearer deals combat damage to a player, each opponent loses 3 life.",
    ];
    let count = Word::from("temptations");
    let tempted = |least| at_least(Amount::of(Value::Tally(count), Group::You), least);
    let stronger = Filter::HasValue(Value::Power, Comparison::Greater, Amount::of(Value::Power, Group::Recipient));
    let evades = Rule::CantBlock { blocker: narrowed(Group::creatures(), vec![stronger]), attacker: ring_bearer() };
    let mut abilities = vec![static_ability(None, vec![Continuous::Rule(evades)], FunctionsIn::OnBattlefield)];
    for (level, text) in (1..).zip(LEVELS) {
        let own = cx.scoped(|scope| scope.granted = true, |cx| keywords::meaning(cx, text))?;
        abilities
            .extend(own.into_iter().map(|it| if level == 1 { it } else { ability::only_while(&tempted(level), it) }));
    }
    let (variable, chosen) = cx.used_variable()?;
    let steps = [
        only_if(not(tempted(1)), Effect::Emblem { who: Group::You, name: Some("The Ring".into()), abilities }),
        Effect::Tally(Group::You, count, Amount::ONE),
        remember(
            variable,
            Effect::Choose {
                who: Group::You,
                choice: Choice { end: Some("as your Ring-bearer".into()), ..Choice::one(creatures_of(Group::You)) },
            },
        ),
        Effect::Undesignate(narrowed(ring_bearer(), vec![other_than(chosen.clone())]), RING_BEARER.into()),
        Effect::Designate(chosen, RING_BEARER.into()),
        announce(Group::You, TEMPTED, None),
    ];
    Some(Effect::Keyword("the Ring tempts you".into(), Box::new(sequence(steps))))
}

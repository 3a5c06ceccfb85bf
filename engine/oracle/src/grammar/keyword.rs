//! Keyword abilities (CR 702). Those that the rules don't implement are expanded, mostly from rules English.

use super::prelude::*;
use super::{ability, amount as amounts, keyword_cost, noun, term};
use crate::words;

/// What each keyword means, an ability a line. `#` is its number.
const MEANINGS: &[(&str, &str)] = &[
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
        "As this permanent enters, you may sacrifice any number of other creatures. This permanent enters with # +1/+1 counters on it for each creature sacrificed this way.",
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

/// "Flying, ward {2}"
pub fn line(p: &mut Parser) -> Option<Vec<Ability>> {
    let mut abilities = keyword(p)?;
    while p.eat(",|;") {
        abilities.extend(keyword(p)?);
    }
    // The full stop of a quotation.
    p.after(".", |p| require(p.scope.granted));
    Some(abilities)
}

/// Abilities given to another object: "flying, haste, and "{T}: Add {G}."".
pub fn granted(p: &mut Parser) -> Option<Vec<Ability>> {
    given(p, true)
}

/// Abilities that this object gives itself, in which its name still means it.
pub fn own(p: &mut Parser) -> Option<Vec<Ability>> {
    given(p, p.scope.granted)
}

fn given(p: &mut Parser, granted: bool) -> Option<Vec<Ability>> {
    let mut one =
        |p: &mut Parser| require(!p.after_quoted_stop()).and_then(|()| first!(p, grantable, |p| quoted(p, granted)));
    let mut abilities = p.list("and", &mut one)?.concat();
    abilities.extend(p.after(",? and", one).into_iter().flatten());
    Some(abilities)
}

/// A keyword that means something on a permanent.
pub fn grantable(p: &mut Parser) -> Option<Vec<Ability>> {
    p.scoped(|scope| scope.granted = true, keyword).filter(|abilities| can_be_given(p, abilities))
}

fn can_be_given(p: &Parser, abilities: &[Ability]) -> bool {
    // These keywords' meanings are put together from the rest of their own card.
    let is_own = |ability: &Ability| {
        ability.keyword.is_some_and(|name| ["backup", "entwine", "overload", "cleave"].contains(&name.as_str()))
    };
    abilities.iter().all(|ability| !is_own(ability) && (p.scope.gives_to_card || works_on_battlefield(p, ability)))
}

fn works_on_battlefield(p: &Parser, ability: &Ability) -> bool {
    match &ability.kind {
        AbilityKind::Spell(_) | AbilityKind::Casting(_) | AbilityKind::Deck(_) => false,
        AbilityKind::Activated(activated) => activated.zone == Zone::Battlefield,
        AbilityKind::Triggered(triggered) => triggered.zone == Zone::Battlefield,
        // Only a static ability can give it anything before it enters (CR 614.12).
        AbilityKind::Static(inner) => {
            let is_own_entry =
                |effect: &Continuous| matches!(effect, Continuous::Replace(Replacement::Enters(Group::This, _)));
            inner.works == FunctionsIn::OnBattlefield && (p.scope.is_static || !inner.effects.iter().any(is_own_entry))
        }
        _ => true,
    }
}

fn quoted(p: &mut Parser, granted: bool) -> Option<Vec<Ability>> {
    p.expect("\"")?;
    let length = p.rest().iter().position(|word| word.lower == "\"")?;
    let inner = words::unnested(&p.rest()[..length]);
    let abilities = p.apart(granted, |p| p.within(inner, ability::line))?;
    p.skip(length + 1);
    Some(abilities).filter(|abilities| can_be_given(p, abilities))
}

/// Abilities from a template, a line each.
pub fn meaning(p: &mut Parser, text: &str) -> Option<Vec<Ability>> {
    let lines = text.lines().map(|line| p.apart(p.scope.granted, |p| p.expand(line, ability::line)));
    Some(lines.collect::<Option<Vec<_>>>()?.concat())
}

fn keyword(p: &mut Parser) -> Option<Vec<Ability>> {
    if let Some(kinds) = first!(p, protection, built_in) {
        return Some(kinds.into_iter().map(Ability::from).collect());
    }
    let start = p.mark();
    let (name, mut abilities) = first!(
        p,
        from_table,
        with_filter,
        super::keyword_built::keyword,
        keyword_cost::keyword,
        super::keyword_zone::keyword
    )?;
    let said = words::join(p.since(&start));
    let mut letters = said.chars();
    let shorthand: String = letters.next()?.to_uppercase().chain(letters).collect();
    for (index, ability) in abilities.iter_mut().enumerate() {
        ability.keyword = Some(name.into());
        ability.shorthand = (index == 0).then(|| shorthand.as_str().into());
    }
    Some(abilities)
}

fn built_in(p: &mut Parser) -> Option<Vec<AbilityKind>> {
    let kind = if let Some(keyword) = term::simple_keyword(p) {
        AbilityKind::Keyword(keyword)
    } else if let Some(count) = p.after("toxic", amounts::small_count) {
        AbilityKind::Toxic(count)
    } else if let Some(host) = p.after("enchant", |p| noun::description(p, false)) {
        require(is_listable(&host.group) && p.at_end())?;
        AbilityKind::Enchant(Arc::new(host.group))
    } else if p.eat("companion —") {
        let condition = words::join(p.rest());
        p.skip(p.rest().len());
        AbilityKind::Deck(DeckRule::Companion(condition.as_str().into()))
    } else if p.eat("partner —") {
        let group = words::join(p.rest());
        p.skip(p.rest().len());
        AbilityKind::Deck(DeckRule::PartnerGroup(group.as_str().into()))
    } else {
        require(!p.at("partner with"))?;
        AbilityKind::Deck(p.table(&[
            ("partner", DeckRule::Partner),
            ("choose a background", DeckRule::ChooseABackground),
            ("doctor 's companion", DeckRule::DoctorsCompanion),
        ])?)
    };
    Some(vec![kind])
}

/// "protection from black and from red", "hexproof from artifacts" (CR 702.16, 702.11d)
fn protection(p: &mut Parser) -> Option<Vec<AbilityKind>> {
    let kind = p.table::<fn(Arc<Vec<Filter>>) -> AbilityKind>(&[
        ("protection", AbilityKind::Protection),
        ("hexproof", AbilityKind::HexproofFrom),
    ])?;
    let sources = p.list("and", |p| {
        p.expect("from")?;
        if p.eat("everything") {
            return Some(Vec::new());
        }
        let filter = first!(
            p,
            |p| {
                p.expect("each color that's not in your commander 's color identity")?;
                let outside =
                    |color| Filter::AllOf(vec![Filter::Color(color), such_that(not(Condition::IdentityHas(color)))]);
                Some(Filter::AnyOf(Color::ALL.map(outside).to_vec()))
            },
            |p| p.expect("each|all color|colors").map(|()| Filter::Colorless.negated()),
            |p| p.scoped(|scope| scope.granted = false, super::choosing::chosen).map(Filter::Chosen),
            |p| {
                // Only the permanent that made the choice knows of it.
                require(
                    p.eat("the chosen player")
                        && p.source.says("has protection from the chosen player")
                        && !p.source.says("ed creature"),
                )?;
                p.facts.push(Fact::Needs(Link::Player));
                Some(Filter::ControlledBy(Group::ChosenPlayer))
            },
            |p| require(p.at("mana value"))
                .and_then(|()| super::having::with(p, &Mention::one(Group::Candidate, Sort::OBJECT))),
            |p| p.expect("each? of? your opponents").map(|()| Filter::ControlledBy(Group::Opponents)),
            |p| {
                let things = noun::description(p, false)?;
                match things.group {
                    Group::Permanents(filters) if filters.iter().any(|it| matches!(it, Filter::Chosen(_))) => {
                        Some(Filter::AllOf(filters))
                    }
                    Group::Permanents(filters) if things.mention.nouns.is_empty() && p.follows("turn") => {
                        Some(Filter::Is(Group::Permanents(filters)))
                    }
                    group => require(things.mention.sort == Sort::SPELL).map(|()| Filter::Is(group)),
                }
            },
            |p| {
                let adjective = term::adjective(p);
                let noun = term::type_noun(p).map(|(noun, _)| noun);
                Some(adjective.into_iter().chain(noun).collect::<Vec<_>>())
                    .filter(|all| !all.is_empty())
                    .map(|all| one_or(all, Filter::AllOf))
            },
        )?;
        Some(vec![filter])
    })?;
    Some(sources.into_iter().map(|filters| kind(Arc::new(filters))).collect())
}

pub type Expansion = (&'static str, Vec<Ability>);

fn from_table(p: &mut Parser) -> Option<Expansion> {
    MEANINGS.iter().find_map(|(pattern, text)| {
        if let Some(abilities) = p.attempt(|p| with_defined_x(p, pattern, text)) {
            return Some((pattern.trim_end_matches(" #"), abilities));
        }
        let number =
            p.after(pattern.trim_end_matches(" #"), |p| if pattern.ends_with('#') { count_word(p) } else { Some(0) })?;
        let name = ["devour", "bloodthirst"].into_iter().find(|name| pattern.starts_with(name));
        Some((name.unwrap_or(pattern.trim_end_matches(" #")), meaning(p, &text.replace('#', &number.to_string()))?))
    })
}

/// "annihilator X, where X is ...", for a keyword whose meaning is one sentence.
fn with_defined_x(p: &mut Parser, pattern: &str, text: &str) -> Option<Vec<Ability>> {
    require(p.eat(pattern.strip_suffix(" #")?) && p.eat("x , where x is"))?;
    let start = p.mark();
    p.about(p.this(), amount)?;

    let amount = words::join(p.since(&start)).replace(" on it", " on this permanent");
    let text = text.strip_suffix('.').filter(|text| !text.contains('.'))?;
    let text = match text.strip_suffix(", where X is #") {
        Some(text) => text.to_owned(),
        None => text.replace('#', "X"),
    };
    meaning(p, &format!("{text}, where X is {amount}."))
}

/// "islandwalk", "affinity for artifacts", "partner with ..."
fn with_filter(p: &mut Parser) -> Option<Expansion> {
    if p.eat("affinity for") {
        // CR 702.41a
        let start = p.mark();
        p.aside(|p| noun::description(p, false))?;
        let text =
            format!("This spell costs {{1}} less to cast for each {} you control.", words::join(p.since(&start)));
        return Some(("affinity", meaning(p, &text)?));
    }
    if p.eat("partner with") {
        // CR 702.124j
        let name = Word::from(&words::join(p.rest()));
        p.skip(p.rest().len());
        let wanted = Group::Cards(Zone::Library, vec![Filter::Named(name), Filter::OwnedBy(Group::Target(0))]);
        let (who, found) = (|| Group::Target(0), || Group::Remembered(Variable(0)).into());
        let fetch = sequence([
            remember(Variable(0), Effect::Search { who: who(), choice: Choice::one(wanted) }),
            Effect::Reveal { who: who(), what: found() },
            Effect::Move { who: who(), what: found(), to: Destination::Hand },
            Effect::Shuffle(who()),
        ]);
        let clause = Clause { targets: vec![Choice::one(everyone()).into()], effect: may(who(), fetch) };
        let search = trigger_ability(triggered(Trigger::enters(Group::This), Body::Plain(Arc::new(clause))));
        return Some(("partner with", vec![AbilityKind::Deck(DeckRule::PartnerWith(name)).into(), search]));
    }
    // CR 702.14c
    let adjective = p.attempt(term::adjective);
    let land = p.word(|word| {
        let name = word.lower.strip_suffix("walk")?;
        let listed = SubtypeKind::Land.listed().iter().find(|listed| listed.eq_ignore_ascii_case(name));
        listed
            .map(|listed| Filter::Subtype(Subtype::new(listed)))
            .or((name == "land" && adjective.is_some()).then_some(Filter::Type(CardType::Land)))
    })?;
    let theirs = Filter::ControlledBy(Group::DefendingPlayer);
    let lands = Group::Permanents(adjective.into_iter().chain([land, theirs]).collect());
    let rule = Rule::CantBlock {
        blocker: narrowed(Group::creatures(), vec![such_that(Condition::Exists(lands))]),
        attacker: Group::This,
    };
    Some(("landwalk", vec![static_ability(None, vec![Continuous::Rule(rule)], FunctionsIn::OnBattlefield)]))
}

/// "When you cast this spell, ..."
pub fn on_cast(condition: Option<Condition>, effect: Effect) -> Ability {
    let cast = Trigger::Casts { who: Group::You, spell: Group::This };
    trigger_ability(Triggered { zone: Zone::Stack, condition, ..triggered(cast, plain(effect)) })
}

pub fn copies(count: Amount) -> Effect {
    Effect::Repeat(count, Box::new(copy_spell(Group::This)))
}

/// Instructions with no targets, from a template.
pub fn instructions(p: &mut Parser, text: &str) -> Option<Effect> {
    let clause = p.apart(p.scope.granted, |p| p.expand(text, |p| super::sentence::clause_while(p, |_| true)))?;
    Some(clause.effect).filter(|_| clause.targets.is_empty())
}

//! Keyword abilities that have a cost (CR 702).

use super::keyword::{Expansion, copies, meaning, on_cast};
use super::prelude::*;
use super::{cost, mana, noun};
use crate::words;

/// What each keyword means, an ability a line. `$` is its cost.
const MEANINGS: &[(&str, &str)] = &[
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

/// A keyword's cost, and its words: "{2}", "—Pay 3 life."
pub fn keyword_cost(p: &mut Parser) -> Option<(Vec<Cost>, String)> {
    if p.eat("for its mana cost") {
        let mut cost = vec![Cost::ManaCostOf(Group::This)];
        cost.extend(p.after("reduced by", mana::mana_cost).map(|less| Cost::Less(less, Amount::ONE)));
        cost.extend(p.after("plus", |p| p.apart(true, cost::cost)).into_iter().flatten());
        let text = if cost.len() == 1 { "Pay this card's mana cost" } else { "" };
        return Some((cost, text.to_owned()));
    }
    if p.eat("for its mana value") {
        return Some((vec![Cost::GenericMana(Amount::of(Value::ManaValue, Group::This))], String::new()));
    }
    let is_long = p.eat("—");
    let start = p.mark();
    let cost = if is_long { p.apart(p.scope.granted, cost::cost)? } else { vec![Cost::Mana(mana::mana_cost(p)?)] };
    let text = words::join(p.since(&start));
    if is_long {
        p.stop()?;
    }
    Some((cost, text))
}

pub fn keyword(p: &mut Parser) -> Option<Expansion> {
    first!(
        p,
        from_table,
        typecycling,
        restricted_equip,
        optional,
        other_way,
        own_cost,
        with_number,
        other_form,
        craft,
        others
    )
}

fn from_table(p: &mut Parser) -> Option<Expansion> {
    let (name, text) = MEANINGS.iter().find(|(name, _)| p.eat(name))?;
    let (_, cost) = keyword_cost(p)?;
    let mut abilities = meaning(p, &text.replace('$', &cost))?;
    if let [Ability { kind: AbilityKind::Activated(activated), .. }] = &mut abilities[..] {
        let activated = Arc::make_mut(activated);
        activated.cost.extend(p.after(".", |p| super::ability::discount(p).filter(|_| p.eat("."))));
        activated.limits.extend(p.eat(".? activate only once each turn .").then_some(Limit::EachTurn(1)));
    }
    Some((name, abilities))
}

/// "Basic landcycling {2}", "Forestcycling {1}" (CR 702.29e)
fn typecycling(p: &mut Parser) -> Option<Expansion> {
    let before = p.table(&[("basic", "basic "), ("artifact", "artifact ")]).unwrap_or_default();
    let kind = p.word(|word| {
        let (first, rest) = word.lower.strip_suffix("cycling")?.split_at_checked(1)?;
        Some(format!("{}{rest}", first.to_uppercase()))
    })?;
    let (_, cost) = keyword_cost(p)?;
    let text = format!(
        "{cost}, Discard this card: Search your library for a {before}{kind} card, reveal it, put it into your hand, then shuffle."
    );
    Some(("cycling", meaning(p, &text)?))
}

/// "Equip legendary creature {3}" (CR 702.6c)
fn restricted_equip(p: &mut Parser) -> Option<Expansion> {
    p.expect("equip")?;
    let start = p.mark();
    require(!p.at("planeswalker"))?;
    noun::description(p, false)?;
    let wearer = words::join(p.since(&start));
    let (_, cost) = keyword_cost(p)?;
    let text = format!(
        "{cost}: Attach this permanent to target {wearer} you control that's a creature. Activate only as a sorcery."
    );
    Some(("equip", meaning(p, &text)?))
}

/// Optional additional costs: kicker and its kin.
fn optional(p: &mut Parser) -> Option<Expansion> {
    const NAMES: [&str; 11] = [
        "teamwork",
        "kicker",
        "multikicker",
        "entwine",
        "buyback",
        "offspring",
        "squad",
        "replicate",
        "bargain",
        "casualty",
        "conspire",
    ];
    let keyword = NAMES.into_iter().find(|name| p.eat(name))?;
    let mut cost = match keyword {
        "bargain" => p.expand("sacrifice an artifact, enchantment, or token", cost::cost)?,
        "casualty" => count_word(p)
            .and_then(|power| p.expand(&format!("sacrifice a creature with power {power} or greater"), cost::cost))?,
        "teamwork" => count_word(p).and_then(|power| {
            p.expand(
                &format!("tap any number of untapped creatures you control with total power {power} or greater"),
                cost::cost,
            )
        })?,
        "conspire" => {
            p.expand("tap two untapped creatures you control that share a color with this spell", cost::cost)?
        }
        _ => keyword_cost(p)?.0,
    };
    // An X here would have to be told from the X of the mana cost.
    let has_x = cost.iter().any(|part| matches!(part, Cost::Mana(mana) if mana.x_count() > 0));
    require(!has_x || keyword == "kicker" && !p.source.costs_x())?;
    p.facts.extend(has_x.then_some(Fact::Gives(Link::X)));

    cost.extend(p.eat(". x can't be 0 .").then_some(Cost::NonzeroX));
    // CR 702.33f: each of two kickers is also known by its cost.
    if let Some(second) = p.after("and/or", mana::mana_cost).filter(|_| keyword == "kicker") {
        let [Cost::Mana(first)] = &cost[..] else { return None };
        p.facts.push(Fact::Gives(Link::Cost(keyword.into())));
        let kicker = |mana: &ManaCost| {
            casting_ability(Casting::Optional {
                name: format!("kicker {mana}").as_str().into(),
                cost: vec![Cost::Mana(mana.clone())],
                repeats: false,
            })
        };
        return Some((keyword, vec![kicker(first), kicker(&second)]));
    }
    let name = match keyword {
        "multikicker" => "kicker",
        // Each instance is paid for and triggers by itself (CR 702.175b).
        "offspring" if p.scope.granted => "given offspring",
        _ => keyword,
    };
    let repeats = matches!(keyword, "multikicker" | "squad" | "replicate");
    p.facts.push(Fact::Gives(Link::Cost(name.into())));
    let mut abilities = vec![casting_ability(Casting::Optional { name: name.into(), cost, repeats })];
    let paid = Amount::TimesPaid(name.into());
    match keyword {
        "buyback" => abilities
            .push(AbilityKind::Spell(plain(only_if(was_paid(name), put(Group::This, Destination::Hand)))).into()),
        "offspring" => {
            let create =
                super::keyword::instructions(p, "Create a token that's a copy of this permanent, except it's 1/1.")?;
            let enters = triggered(Trigger::enters(Group::This), plain(create));
            abilities.push(trigger_ability(Triggered { condition: Some(was_paid(name)), ..enters }));
        }
        "squad" => {
            let token = Token::CopyOf(Group::This.into(), Vec::new());
            let create = Effect::Create { who: Group::You, amount: paid, token, enters_with: Box::default() };
            let enters =
                Triggered { condition: Some(was_paid(name)), ..triggered(Trigger::enters(Group::This), plain(create)) };
            abilities.push(trigger_ability(enters));
        }
        "replicate" | "casualty" | "conspire" => abilities.push(on_cast(Some(was_paid(name)), copies(paid))),
        _ => {}
    }
    Some((if keyword == "offspring" { keyword } else { name }, abilities))
}

/// Alternative costs: flashback and its kin.
fn other_way(p: &mut Parser) -> Option<Expansion> {
    const NAMES: [&str; 20] = [
        "bestow",
        "mutate",
        "disturb",
        "more than meets the eye",
        "cleave",
        "emerge",
        "harmonize",
        "prowl",
        "sneak",
        "web-slinging",
        "flashback",
        "escape",
        "evoke",
        "overload",
        "dash",
        "blitz",
        "spectacle",
        "surge",
        "freerunning",
        "mayhem",
    ];
    let name = NAMES.into_iter().find(|name| p.eat(name))?;
    let mut way = alternative(name, keyword_cost(p)?.0);
    p.facts.push(Fact::Gives(Link::Cost(name.into())));
    let has_x = way.cost.iter().any(|part| matches!(part, Cost::Mana(mana) if mana.x_count() > 0));
    require(!has_x || p.source.costs_x())?;
    let mut when = |text| p.apart(false, |p| p.expand(text, condition));
    let mut more = Vec::new();
    match name {
        "flashback" => (way.from, way.exile_after) = (Some(Zone::Graveyard), true),
        "escape" => way.from = Some(Zone::Graveyard),
        "bestow" => way.form = Form::Bestowed,
        "mutate" => way.form = Form::Mutating,
        "disturb" => (way.from, way.form) = (Some(Zone::Graveyard), Form::Transformed),
        "more than meets the eye" => way.form = Form::Transformed,
        "prowl" => {
            way.condition = Some(when(
                "a source you control that shares a creature type with this spell dealt combat damage to a player this turn",
            )?)
        }
        "emerge" => {
            way.cost.push(Cost::Sacrifice(Choice::one(creatures_of(Group::You)).into()));
            way.cost.push(Cost::Less(ManaCost::generic(1), Amount::of(Value::ManaValue, Group::Paid)));
        }
        "harmonize" => {
            let untapped = narrowed(creatures_of(Group::You), vec![Filter::Tapped.negated()]);
            way.cost.push(Cost::TapUntapped(Choice::new(Count::UpTo(Amount::ONE), untapped).into()));
            way.cost.push(Cost::Less(ManaCost::generic(1), Amount::of(Value::Power, Group::Paid)));
            (way.from, way.exile_after) = (Some(Zone::Graveyard), true);
        }
        "sneak" | "web-slinging" => {
            let state = if name == "sneak" { Filter::Unblocked } else { Filter::Tapped };
            way.cost.push(Cost::Move(
                Choice::one(narrowed(creatures_of(Group::You), vec![state])).into(),
                Destination::Hand,
            ));
            way.flash = name == "sneak";
            way.form = if way.flash { Form::Sneaking } else { Form::AsPrinted };
            way.condition = way.flash.then(|| Condition::During(Steps::only(Step::DeclareBlockers)));
        }
        "spectacle" => way.condition = Some(when("an opponent lost life this turn")?),
        "surge" => way.condition = Some(when("you've cast a spell this turn")?),
        "freerunning" => {
            way.condition =
                Some(when("an Assassin or commander you control dealt combat damage to a player this turn")?)
        }
        "mayhem" => {
            (way.from, way.condition) = (Some(Zone::Graveyard), Some(when("you discarded this card this turn")?))
        }
        "evoke" => {
            more = meaning(p, "When this permanent enters, if its evoke cost was paid, its controller sacrifices it.")?
        }
        "dash" => more = hasty(p, name, "haste", put(Group::This, Destination::Hand))?,
        "blitz" => {
            let sacrifice = Effect::Sacrifice { who: Group::You, what: Group::This.into() };
            more = hasty(p, name, "haste and \"When this permanent dies, draw a card.\"", sacrifice)?;
        }
        // Overload's other text is filled in with the rest of the face.
        _ => {}
    }
    Some((name, [vec![casting_ability(Casting::Alternative(Box::new(way)))], more].concat()))
}

/// Dash and blitz: what the permanent has, and what becomes of it at the next end step.
fn hasty(p: &mut Parser, name: &str, has: &str, end: Effect) -> Option<Vec<Ability>> {
    let mut abilities = meaning(p, &format!("As long as this permanent's {name} cost was paid, it has {has}"))?;
    let delay = only_if(was_paid(name), later(Trigger::Begins(Step::End, everyone()), end));
    abilities.push(as_it_enters(delay));
    Some(abilities)
}

/// Cast from the graveyard for its mana cost and a card (CR 702.81a, 702.133a).
fn own_cost(p: &mut Parser) -> Option<Expansion> {
    let (name, text) =
        p.table(&[("retrace", ("retrace", "discard a land card")), ("jump-start", ("jump-start", "discard a card"))])?;
    let own = if p.scope.granted { Cost::ManaCostOf(Group::This) } else { Cost::Mana(p.source.face.cost.clone()?) };
    let cost = [vec![own], p.apart(false, |p| p.expand(text, cost::cost))?].concat();
    let way = Alternative { from: Some(Zone::Graveyard), exile_after: name == "jump-start", ..alternative(name, cost) };
    Some((name, vec![casting_ability(Casting::Alternative(Box::new(way)))]))
}

/// "Awaken 3—{4}{U}", "Impending 4—{1}{G}{G}" (CR 702.113a, 702.176a)
fn with_number(p: &mut Parser) -> Option<Expansion> {
    let name = ["awaken", "impending"].into_iter().find(|name| p.eat(name))?;
    let count = count_word(p)?;
    let way = alternative(name, vec![Cost::Mana(p.after("—", mana::mana_cost)?)]);
    p.facts.push(Fact::Gives(Link::Cost(name.into())));
    let more = if name == "awaken" {
        let text = format!(
            "If this spell's awaken cost was paid, put {count} +1/+1 counters on target land you control and that land becomes a 0/0 Elemental creature with haste that's still a land."
        );
        vec![p.apart(false, |p| p.expand(&text, |p| super::ability::spell(p, false)))?]
    } else {
        let waits = "this permanent's impending cost was paid and this permanent has a time counter on it";
        meaning(
            p,
            &format!(
                "If this permanent's impending cost was paid, it enters with {count} time counters on it.\nAs long as {waits}, it isn't a creature.\nAt the beginning of your end step, if {waits}, remove a time counter from it."
            ),
        )?
    };
    Some((name, [vec![casting_ability(Casting::Alternative(Box::new(way)))], more].concat()))
}

/// Prototype, offering, escalate and splice (CR 702.160a, 702.48a, 702.120a, 702.47a).
fn other_form(p: &mut Parser) -> Option<Expansion> {
    let (name, casting) = if let Some(cost) = p.after("prototype", mana::mana_cost) {
        let (Amount::Is(power), Amount::Is(toughness)) = p.after("—", super::amount::size)? else { return None };
        let way =
            Alternative { form: Form::Prototype { cost, power, toughness }, ..alternative("prototype", Vec::new()) };
        ("prototype", Casting::Alternative(Box::new(way)))
    } else if let Some((cost, _)) = p.after("escalate", keyword_cost) {
        ("escalate", Casting::Additional(vec![Cost::Times(minus(Amount::Modes, Amount::ONE), cost)]))
    } else if let Some(kinds) = p.after("splice onto", |p| p.list("or", super::term::type_noun)) {
        let onto = Group::Spells(vec![one_or(kinds.into_iter().map(|(kind, _)| kind).collect(), Filter::AnyOf)]);
        ("splice", Casting::Splice { onto, cost: keyword_cost(p)?.0 })
    } else {
        let (kind, _) = super::term::type_noun(p).filter(|_| p.eat("offering"))?;
        let offered = Cost::Sacrifice(Choice::one(Group::Permanents(vec![kind])).into());
        let cost = vec![Cost::Mana(p.source.face.cost.clone()?), offered, Cost::LessManaCostOf(Group::Paid)];
        ("offering", Casting::Alternative(Box::new(Alternative { flash: true, ..alternative("offering", cost) })))
    };
    Some((name, vec![casting_ability(casting)]))
}

/// "Craft with two artifacts {3}{W}" (CR 702.167)
fn craft(p: &mut Parser) -> Option<Expansion> {
    p.expect("craft with")?;
    let count = match p.attempt(super::amount::small_count) {
        Some(least) if p.eat("or more") => Count::Between(least, u8::MAX),
        Some(count) => Count::Exactly(Amount::Is(count.into())),
        None => Count::ONE,
    };
    let (kind, together) = match p.attempt(|p| noun::description(p, false)) {
        Some(noun::Description { group: Group::Permanents(kind), together, .. }) => (kind, together),
        Some(_) => return None,
        None => (Vec::new(), None),
    };
    let yours =
        narrowed(Group::Permanents(kind.clone()), vec![Filter::ControlledBy(Group::You), other_than(Group::This)]);
    let from = Group::Union(vec![yours, narrowed(cards_of(Zone::Graveyard, Group::You), kind)]);
    let materials = Choice { together, ..Choice::new(count, from) };
    let cost = vec![
        Cost::Mana(mana::mana_cost(p)?),
        Cost::Move(Group::This.into(), Destination::Exile),
        Cost::Move(materials.into(), Destination::Exile),
    ];
    let back = Destination::Battlefield(Box::new(EntersWith {
        transformed: true,
        under_owner: true,
        ..EntersWith::default()
    }));
    let craft = Activated { limits: vec![Limit::AsSorcery], ..Activated::new(cost, plain(put(Group::This, back))) };
    p.facts.push(Fact::Gives(Link::Exiled));
    Some(("craft", vec![activated_ability(craft)]))
}

fn others(p: &mut Parser) -> Option<Expansion> {
    if p.eat("commander ninjutsu") {
        // CR 702.49d
        let (_, cost) = keyword_cost(p)?;
        let mut abilities = meaning(p, &format!("Ninjutsu {cost}"))?;
        let AbilityKind::Activated(from_hand) = abilities.first()?.kind.clone() else { return None };
        let cost = from_hand.cost.iter().filter(|part| !matches!(part, Cost::Reveal(_))).cloned().collect();
        abilities.push(activated_ability(Activated { cost, zone: Zone::Command, ..Activated::clone(&from_hand) }));
        return Some(("ninjutsu", abilities));
    }
    if let Some(count) = p.after("reinforce", count_word) {
        // CR 702.77a
        let (_, cost) = keyword_cost(p)?;
        return Some((
            "reinforce",
            meaning(p, &format!("{cost}, Discard this card: Put {count} +1/+1 counters on target creature."))?,
        ));
    }
    if let Some((cost, _)) = p.after("echo", keyword_cost) {
        // CR 702.30a
        let sacrifice = Effect::Sacrifice { who: Group::You, what: Group::This.into() };
        let body = plain(if_done(Effect::Pay { who: Group::You, cost }, Effect::NOTHING, sacrifice));
        let condition = Some(is(Group::This, Filter::NewSinceUpkeep));
        return Some((
            "echo",
            vec![trigger_ability(Triggered {
                condition,
                ..triggered(Trigger::Begins(Step::Upkeep, Group::You), body)
            })],
        ));
    }
    if p.eat("cumulative upkeep") {
        return Some(("cumulative upkeep", vec![cumulative_upkeep(keyword_cost(p)?.0)]));
    }
    p.expect("encore")?;
    let (mut cost, _) = keyword_cost(p)?;
    cost.push(Cost::Move(Group::This.into(), Destination::Exile));
    let activated = Activated {
        cost,
        body: plain(encore()),
        zone: Zone::Graveyard,
        limits: vec![Limit::AsSorcery],
        special: false,
    };
    Some(("encore", vec![AbilityKind::Activated(Arc::new(activated)).into()]))
}

/// CR 702.24a
fn cumulative_upkeep(cost: Vec<Cost>) -> Ability {
    let kind = CounterKind::named("age");
    let age = Amount::of(Value::Counters(Some(kind)), Group::This);
    let pay = Effect::Pay { who: Group::You, cost: vec![Cost::Times(age, cost)] };
    let effect = sequence([
        Effect::PutCounters { kind, amount: Amount::ONE, on: Group::This.into() },
        if_done(pay, Effect::NOTHING, Effect::Sacrifice { who: Group::You, what: Group::This.into() }),
    ]);
    let condition = Some(Condition::Exists(Group::Permanents(vec![Filter::Is(Group::This)])));
    trigger_ability(Triggered { condition, ..triggered(Trigger::Begins(Step::Upkeep, Group::You), plain(effect)) })
}

/// CR 702.141a
fn encore() -> Effect {
    let (token, opponent, all) = (Variable(0), Variable(1), Variable(2));
    let copy = Token::CopyOf(Group::This.into(), Vec::new());
    let attack = Rule::MustAttack { attacker: Group::Remembered(token), whom: Some(Group::Remembered(opponent)) };
    let each = sequence([
        remember(opponent, Effect::Bind(Group::Member)),
        remember(
            token,
            Effect::Create { who: Group::You, amount: Amount::ONE, token: copy, enters_with: Box::default() },
        ),
        Effect::Apply(vec![Continuous::Rule(attack)], Duration::EndOfTurn),
    ]);
    let tokens = narrowed(Group::Remembered(all), vec![Filter::Token]);
    sequence([
        remember(all, Effect::ForEach(Group::Opponents, Box::new(each))),
        Effect::Apply(
            vec![Continuous::Modify(tokens.clone(), vec![Change::Gain(Keyword::Haste.into())])],
            Duration::Forever,
        ),
        later(Trigger::Begins(Step::End, everyone()), Effect::Sacrifice { who: Group::You, what: tokens.into() }),
    ])
}

//! Keyword abilities that have a cost (CR 702).

use super::keyword::{Expansion, copies, meaning, on_cast};
use super::prelude::*;
use super::{cost, mana, noun};
use crate::words;

/// What each keyword means, an ability a line. `$` is its cost.
const MEANINGS: &[(&str, &str)] = &[
    ("cycling", "$, Discard this card: Draw a card."),
    ("equip", "$: Attach this permanent to target creature you control. Activate only as a sorcery."),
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
fn keyword_cost(p: &mut Parser) -> Option<(Vec<Cost>, String)> {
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
    first!(p, from_table, typecycling, restricted_equip, optional, other_way, own_cost, others)
}

fn from_table(p: &mut Parser) -> Option<Expansion> {
    let (name, text) = MEANINGS.iter().find(|(name, _)| p.eat(name))?;
    let (_, cost) = keyword_cost(p)?;
    Some((name, meaning(p, &text.replace('$', &cost))?))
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
    const NAMES: [&str; 10] = [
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
    let cost = match keyword {
        "bargain" => p.expand("sacrifice an artifact, enchantment, or token", cost::cost)?,
        "casualty" => count_word(p)
            .and_then(|power| p.expand(&format!("sacrifice a creature with power {power} or greater"), cost::cost))?,
        "conspire" => {
            p.expand("tap two untapped creatures you control that share a color with this spell", cost::cost)?
        }
        _ => keyword_cost(p)?.0,
    };
    // An X here would have to be told from the X of the mana cost.
    require(!cost.iter().any(|part| matches!(part, Cost::Mana(mana) if mana.x_count() > 0)))?;
    let name = if keyword == "multikicker" { "kicker" } else { keyword };
    let repeats = matches!(keyword, "multikicker" | "squad" | "replicate");
    p.facts.push(Fact::Gives(Link::Cost(name.into())));
    let mut abilities = vec![casting_ability(Casting::Optional { name: name.into(), cost, repeats })];
    let paid = Amount::TimesPaid(name.into());
    match keyword {
        "buyback" => abilities.push(AbilityKind::Spell(plain(only_if(was_paid(name), put(Group::This, Destination::Hand)))).into()),
        "offspring" => abilities.extend(meaning(p, "When this permanent enters, if its offspring cost was paid, create a token that's a copy of it, except it's 1/1.")?),
        "squad" => {
            let token = Token::CopyOf(Group::This.into(), Vec::new());
            let create = Effect::Create { who: Group::You, amount: paid, token, arrival: Box::default() };
            let enters = Triggered { condition: Some(was_paid(name)), ..triggered(Trigger::enters(Group::This), plain(create)) };
            abilities.push(super::keyword::trigger_ability(enters));
        }
        "replicate" | "casualty" | "conspire" => abilities.push(on_cast(Some(was_paid(name)), copies(paid))),
        _ => {}
    }
    Some((name, abilities))
}

/// Alternative costs: flashback and its kin.
fn other_way(p: &mut Parser) -> Option<Expansion> {
    const NAMES: [&str; 10] =
        ["flashback", "escape", "evoke", "overload", "dash", "blitz", "spectacle", "surge", "freerunning", "mayhem"];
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
    abilities.push(static_ability(
        None,
        vec![Continuous::Replace(Replacement::Enters(Group::This, delay))],
        Works::OnBattlefield,
    ));
    Some(abilities)
}

/// Cast from the graveyard for its mana cost and a card (CR 702.81a, 702.133a).
fn own_cost(p: &mut Parser) -> Option<Expansion> {
    let (name, text) =
        p.table(&[("retrace", ("retrace", "discard a land card")), ("jump-start", ("jump-start", "discard a card"))])?;
    let cost =
        [vec![Cost::Mana(p.source.face.cost.clone()?)], p.apart(false, |p| p.expand(text, cost::cost))?].concat();
    let way = Alternative { from: Some(Zone::Graveyard), exile_after: name == "jump-start", ..alternative(name, cost) };
    Some((name, vec![casting_ability(Casting::Alternative(Box::new(way)))]))
}

fn others(p: &mut Parser) -> Option<Expansion> {
    if let Some(count) = p.after("reinforce", count_word) {
        // CR 702.77a
        let (_, cost) = keyword_cost(p)?;
        return Some((
            "reinforce",
            meaning(p, &format!("{cost}, Discard this card: Put {count} +1/+1 counters on target creature."))?,
        ));
    }
    if p.eat("cumulative upkeep") {
        return Some(("cumulative upkeep", vec![cumulative_upkeep(keyword_cost(p)?.0)?]));
    }
    p.expect("encore")?;
    let (mut cost, _) = keyword_cost(p)?;
    cost.push(Cost::Move(Group::This.into(), Destination::Exile));
    let activated = Activated { cost, body: plain(encore()), zone: Zone::Graveyard, limits: vec![Limit::AsSorcery] };
    Some(("encore", vec![AbilityKind::Activated(Arc::new(activated)).into()]))
}

/// CR 702.24a, for the costs that can be multiplied.
fn cumulative_upkeep(cost: Vec<Cost>) -> Option<Ability> {
    let kind = CounterKind::named("age");
    let age = || Amount::of(Measure::Counters(Some(kind)), Group::This);
    let multiplied = cost.into_iter().map(|part| match part {
        Cost::Life(each) => Some(Cost::Life(times(each, age()))),
        Cost::Mana(mana) => match mana.0[..] {
            [ManaSymbol::Generic(each)] => Some(Cost::GenericMana(times(Amount::Is(i32::try_from(each).ok()?), age()))),
            _ => None,
        },
        _ => None,
    });
    let pay = Effect::Pay { who: Group::You, cost: multiplied.collect::<Option<_>>()? };
    let effect = sequence([
        Effect::PutCounters { kind, amount: Amount::ONE, on: Group::This.into() },
        if_done(pay, Effect::NOTHING, Effect::Sacrifice { who: Group::You, what: Group::This.into() }),
    ]);
    let condition = Some(Condition::Exists(Group::Permanents(vec![Quality::Is(Group::This)])));
    Some(super::keyword::trigger_ability(Triggered {
        condition,
        ..triggered(Trigger::Begins(Step::Upkeep, Group::You), plain(effect))
    }))
}

/// CR 702.141a
fn encore() -> Effect {
    let (token, opponent, all) = (Memo(0), Memo(1), Memo(2));
    let copy = Token::CopyOf(Group::This.into(), Vec::new());
    let attack = Rule::MustAttack { attacker: Group::Remembered(token), whom: Some(Group::Remembered(opponent)) };
    let each = sequence([
        remember(opponent, Effect::Note(Group::Member)),
        remember(token, Effect::Create { who: Group::You, amount: Amount::ONE, token: copy, arrival: Box::default() }),
        Effect::Apply(vec![Continuous::Rule(attack)], Duration::EndOfTurn),
    ]);
    let tokens = narrowed(Group::Remembered(all), vec![Quality::Token]);
    sequence([
        remember(all, Effect::ForEach(Group::Opponents, Box::new(each))),
        Effect::Apply(
            vec![Continuous::Modify(tokens.clone(), vec![Change::Gain(Keyword::Haste.into())])],
            Duration::Forever,
        ),
        later(Trigger::Begins(Step::End, everyone()), Effect::Sacrifice { who: Group::You, what: tokens.into() }),
    ])
}

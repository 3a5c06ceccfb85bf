//! Keyword actions (CR 701), each as what it stands for, and the things that objects do.

use super::prelude::*;
use super::{predicate, sentence, term, verb};
use crate::words;

/// A keyword action from a template in rules English, in which X is `x`.
fn expanded(p: &mut Parser, said: String, text: &str, x: Option<Amount>) -> Option<Effect> {
    let start = p.mark();
    let effect = p.scoped(
        |scope| {
            scope.x = x.map_or(X::Unbound, |x| X::Is(x.into()));
            (scope.duration, scope.first_mention) = (None, start.mentions);
        },
        |p| p.expand(text, |p| sentence::sentences(p, |_| true)),
    )?;
    p.forget(&start);
    let mut facts = p.facts.split_off(start.facts);
    facts.retain(|fact| matches!(fact, Fact::Uses(_) | Fact::XInPlace));
    p.facts.extend(facts);
    Some(Effect::Keyword(said, Box::new(effect)))
}

/// The keyword actions that you take.
pub fn verb(p: &mut Parser, stem: &str, who: &Group) -> Option<Effect> {
    let start = p.mark();
    if stem == "investigate" {
        let count = first!(p, |p| p.expect("twice").map(|()| Amount::Is(2)), |p| number(p).filter(|_| p.eat("times")));
        let count = count.unwrap_or_else(|| super::amount::for_each(p, Amount::ONE));
        let clue = p.expand("a Clue token", |p| super::token::create(p, who))?;
        let once = Effect::Keyword(stem.to_owned(), Box::new(clue));
        return Some(if count == Amount::ONE { once } else { Effect::Repeat(count, Box::new(once)) });
    }
    require(*who == Group::You)?;
    match stem {
        "proliferate" => return Some(Effect::Proliferate),
        "goad" | "detain" => return restrain(p, stem),
        _ => {}
    }
    let army = if stem == "amass" { Some(term::subtype(p)?.0.name()) } else { None };
    let x = if matches!(stem, "populate" | "forage") { None } else { Some(number(p)?) };
    let text = match (stem, army) {
        (_, Some(army)) => &format!(
            "If you don't control an Army creature, create a 0/0 black {army} Army creature token. Choose an Army creature \
             you control. Put X +1/+1 counters on it. If it isn't a {army}, it becomes a {army} in addition to its other types."
        ),
        ("populate", _) => "Choose a creature token you control. Create a token that's a copy of it.",
        ("forage", _) => "Exile three cards from your graveyard or sacrifice a Food.",
        ("bolster", _) => {
            "Choose a creature you control with the least toughness among creatures you control. Put X +1/+1 counters on it."
        }
        ("support", _) if p.source.is_spell() => "Put a +1/+1 counter on each of up to X target creatures.",
        ("support", _) => "Put a +1/+1 counter on each of up to X other target creatures.",
        ("adapt", _) => "If this permanent has no +1/+1 counters on it, put X +1/+1 counters on it.",
        ("blight", _) => "Put X -1/-1 counters on a creature you control.",
        ("earthbend", _) => {
            "Target land you control becomes a 0/0 land creature with haste in addition to its other types. Put X +1/+1 \
             counters on it. When that land dies or is put into exile from the battlefield, return it to the battlefield \
             tapped under your control."
        }
        ("monstrosity", _) => {
            return Some(Effect::Keyword(said(p, stem, &start), Box::new(grow_once(x?, "monstrous"))));
        }
        ("discover", _) => return Some(Effect::Keyword(said(p, stem, &start), Box::new(discover(p, x?)?))),
        _ => return None,
    };
    let said = said(p, stem, &start);
    // The number is worked out first, unless it is one of targets.
    let (x, first) = match x {
        Some(Amount::Is(_) | Amount::X) | None => (x, None),
        Some(_) if stem == "support" => return None,
        Some(amount) => (Some(Amount::X), Some(amount)),
    };
    let mut effect = expanded(p, said, text, x)?;
    if let Some(amount) = first {
        effect = Effect::WithX(amount, Box::new(effect));
    }
    p.facts.push(Fact::Produces(Mention::lost(Sort::PERMANENT)));
    Some(effect)
}

fn said(p: &Parser, stem: &str, start: &Mark) -> String {
    format!("{stem} {}", words::join(p.since(start))).trim_end().to_owned()
}

/// CR 701.37a, 702.112a
pub fn grow_once(amount: Amount, designation: &str) -> Effect {
    let is_already = Condition::Is(Group::This, vec![Quality::Designated(designation.into())]);
    let counters = Effect::PutCounters { kind: CounterKind::PLUS_ONE, amount, on: Group::This.into() };
    only_if(not(is_already), sequence([counters, Effect::Designate(Group::This, designation.into())]))
}

/// CR 701.57a
fn discover(p: &mut Parser, most: Amount) -> Option<Effect> {
    let fits = Quality::Measures(Measure::ManaValue, Comparison::AtMost, Amount::X);
    Some(Effect::WithX(most, Box::new(cast_from_top(p, fits, true)?)))
}

/// Exiles down to a nonland card that fits, which may be cast for free; the others go on the bottom (CR 702.85a).
pub fn cast_from_top(p: &mut Parser, fits: Quality, else_to_hand: bool) -> Option<Effect> {
    let memo = p.new_memo()?;
    p.facts.push(Fact::Uses(memo));
    let wanted = vec![Quality::Type(CardType::Land).negated(), fits];
    let still_exiled = Group::Cards(Zone::Exile, vec![Quality::Is(Group::Remembered(memo))]);
    let found = narrowed(still_exiled.clone(), wanted.clone());
    let mut steps = vec![
        remember(memo, put(Group::TopUntil(Box::new(Group::You), wanted), Destination::Exile)),
        Effect::Cast { who: Group::You, what: found.clone().into(), free: true, exile_after: false },
    ];
    steps.extend(else_to_hand.then(|| put(found, Destination::Hand)));
    steps.push(put(still_exiled, Destination::Library(LibraryPlace::BottomAtRandom)));
    Some(sequence(steps))
}

/// "goad target creature" (CR 701.15), "detain target creature" (CR 701.35)
fn restrain(p: &mut Parser, stem: &str) -> Option<Effect> {
    let start = p.mark();
    let group = verb::whole(p, Sort::PERMANENT)?;
    // It is those creatures that are affected, not whichever fit the description later.
    let them = p.note(group)?;
    p.uses(&them);
    let effects = match stem {
        "goad" => predicate::goaded(&them),
        _ => [
            Rule::CantAttack { attacker: them.clone(), whom: None },
            Rule::CantBlock { blocker: them.clone(), attacker: Group::creatures() },
            Rule::CantActivate { source: them, mana_too: true },
        ]
        .map(Continuous::Rule)
        .to_vec(),
    };
    Some(Effect::Keyword(said(p, stem, &start), Box::new(Effect::Apply(effects, Duration::UntilYourNextTurn))))
}

/// "fights target creature", "explores", "doesn't untap during its controller's next untap step"
pub fn of_object(p: &mut Parser, subject: &Phrase) -> Option<Effect> {
    require(subject.mention.sort.meets(Sort::PERMANENT))?;
    let group = subject.clone().listed()?;
    if p.eat("doesn't|don't untap during its|their controller|controllers 's next untap step|steps")
        || group == Group::This && p.eat("doesn't untap during your next untap step")
    {
        return Some(Effect::SkipNextUntap(group));
    }
    require(subject.is_one())?;
    if let Some(other) = p.after("fight|fights", |p| phrase(p, Sort::PERMANENT)) {
        p.facts.push(Fact::Produces(Mention::lost(Sort::PERMANENT)));
        return Some(Effect::Fight(group, Some(other).filter(Phrase::is_one)?.group));
    }
    let stem = p.table(&[("explore|explores", "explore"), ("connive|connives", "connive"), ("endures", "endure")])?;
    let start = p.mark();
    let who = controller(group.clone());
    let grow = |amount| Effect::PutCounters { kind: CounterKind::PLUS_ONE, amount, on: group.clone().into() };
    let memo = p.new_memo()?;
    let (card, land) = (Group::Remembered(memo), Quality::Type(CardType::Land));
    p.uses(&card);
    let moved = |to| Effect::Move { who: who.clone(), what: card.clone().into(), to };
    let effect = match stem {
        // CR 701.44a
        "explore" => sequence([
            remember(memo, Effect::Reveal { who: who.clone(), what: top(who.clone(), Amount::ONE).into() }),
            if_else(
                Condition::Is(card.clone(), vec![land]),
                moved(Destination::Hand),
                sequence([grow(Amount::ONE), may(who.clone(), moved(Destination::Graveyard))]),
            ),
        ]),
        // CR 701.50a
        "connive" => sequence([
            Effect::Draw { who: who.clone(), amount: Amount::ONE },
            remember(
                memo,
                Effect::Discard { who: who.clone(), what: Choice::one(cards_of(Zone::Hand, Group::Actor)).into() },
            ),
            only_if(Condition::Is(card.clone(), vec![land.negated()]), grow(Amount::ONE)),
        ]),
        // CR 701.63a
        _ => {
            let count = count_word(p)?;
            let spirit = p.aside(|p| {
                p.expand(&format!("a {count}/{count} white Spirit creature token"), |p| super::token::create(p, &who))
            })?;
            p.facts.push(Fact::Produces(Mention::lost(Sort::PERMANENT)));
            if_done(may(who.clone(), grow(Amount::Is(count))), Effect::NOTHING, spirit)
        }
    };
    Some(Effect::Keyword(said(p, stem, &start), Box::new(effect)))
}

/// Instructions with no player or object for a subject.
pub fn impersonal(p: &mut Parser) -> Option<Effect> {
    if p.eat("after this main? phase , there is an additional combat phase")
        || p.eat("there is an additional combat phase after this phase")
    {
        return Some(Effect::ExtraCombat { then_main: p.eat("followed by an additional main phase") });
    }
    let who = possessive(p)?;
    p.expect("life total becomes")?;
    Some(Effect::SetLife { who, amount: amount(p)? })
}

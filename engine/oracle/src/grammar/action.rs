//! Keyword actions (CR 701), each as what it stands for.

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
    let chosen = p.done("chosen").filter(|_| said.starts_with("amass")).map(|(army, _)| Fact::Amassed(army.group));
    p.forget(&start);
    let mut facts = p.facts.split_off(start.facts);
    p.facts.extend(chosen);
    facts.retain(|fact| matches!(fact, Fact::Uses(_) | Fact::XInPlace));
    p.facts.extend(facts);
    Some(Effect::Keyword(said, Box::new(effect)))
}

/// The keyword actions that you take.
pub fn verb(p: &mut Parser, stem: &str, who: &Group) -> Option<Effect> {
    let start = p.mark();
    let effect = match stem {
        "investigate" => {
            let count =
                p.attempt(super::amount::repetitions).unwrap_or_else(|| super::amount::for_each(p, Amount::ONE));
            p.eat("an additional time");
            let clue = p.expand("a Clue token", |p| super::token::create(p, who))?;
            let once = sequence([clue, announce(who.clone(), stem, None)]);
            return Some(repeat(count, Effect::Keyword(stem.to_owned(), Box::new(once))));
        }
        "manifest" | "cloak" => manifest(p, stem, who)?,
        "incubate" => super::token::incubate(p, who)?,
        "blight" if *who != Group::You => {
            let on = Choice::one(creatures_of(Group::Member));
            let (variable, chosen) = p.used_variable()?;
            let choose = remember(variable, Effect::Choose { who: Group::Member, choice: on });
            let wither = Effect::PutCounters { kind: CounterKind::MINUS_ONE, amount: number(p)?, on: chosen.into() };
            // The player who blights is the one who puts the counters on.
            let wither = Effect::OneOf { who: Group::Member, options: vec![wither] };
            for_each_of(who.clone(), sequence([choose, wither]))
        }
        _ if *who != Group::You => return None,
        "proliferate" => {
            return Some(repeat(p.attempt(super::amount::repetitions).unwrap_or(Amount::ONE), Effect::Proliferate));
        }
        "goad" | "detain" => return restrain(p, stem),
        "venture" => return p.after("into the dungeon", super::dungeon::venture),
        "exert" => return verb::whole(p, Sort::PERMANENT).map(Effect::Exert),
        "harness" => this(p).map(|()| Effect::Designate(Group::This, "harnessed".into()))?,
        "suspect" => suspect(p)?,
        "airbend" => airbend(p)?,
        "clash" => p.after("with an opponent", clash)?,
        "time" => p.after("travel", time_travel)?,
        "collect" | "behold" | "waterbend" => {
            p.step_back();
            return Some(Effect::Pay { who: Group::You, cost: super::instruction::passing_cost(p, false)? });
        }
        _ => return from_template(p, stem),
    };
    Some(Effect::Keyword(said(p, stem, &start), Box::new(effect)))
}

/// Face down as a 2/2 creature; `warded` for disguise and cloak.
pub fn face_down(p: &mut Parser, warded: bool) -> Option<Arc<Face>> {
    let abilities = if warded { p.expand("ward {2}", super::keyword::grantable)? } else { Vec::new() };
    Some(Arc::new(Face::face_down(abilities)))
}

/// CR 701.40, 701.58, 701.62
fn manifest(p: &mut Parser, stem: &str, who: &Group) -> Option<Effect> {
    let enters_with =
        EntersWith { face_down: Some(face_down(p, stem == "cloak")?), manifested: true, ..EntersWith::default() };
    let moved = |what, to| Effect::Move { who: who.clone(), what, to };
    let to = Destination::Battlefield(Box::new(enters_with));
    let creature = |p: &Parser, plural| Mention {
        plural,
        nouns: vec![Filter::Type(CardType::Creature)],
        ..Mention::one(p.result(), Sort::PERMANENT)
    };
    if !p.eat("dread") {
        let cards = super::movement::movable(p)?;
        let plural = cards.is_many();
        let what = super::phrase::affected(p, cards)?;
        p.facts.push(Fact::Produces(creature(p, plural)));
        return Some(moved(what, to));
    }
    let count = p.attempt(super::amount::repetitions).unwrap_or(Amount::ONE);
    let ((seen, cards), (kept, manifested)) = (p.used_variable()?, p.used_variable()?);
    p.facts.push(Fact::Produces(if count == Amount::ONE {
        creature(p, false).by(manifested.clone())
    } else {
        Mention::lost(Sort::PERMANENT)
    }));
    let steps = [
        remember(seen, Effect::Look { who: who.clone(), at: top(who.clone(), Amount::Is(2)) }),
        remember(kept, moved(Choice::one(cards.clone()).into(), to)),
        moved(narrowed(cards, vec![other_than(manifested)]).into(), Destination::Graveyard),
        announce(who.clone(), "manifest dread", None),
    ];
    Some(repeat(count, sequence(steps)))
}

/// CR 701.60
fn suspect(p: &mut Parser) -> Option<Effect> {
    let group = verb::whole(p, Sort::PERMANENT)?;
    let (variable, it) = p.used_variable()?;
    let effects = vec![
        Continuous::Modify(it.clone(), vec![Change::Gain(Keyword::Menace.into())]),
        Continuous::Rule(Rule::CantBlock { blocker: it.clone(), attacker: Group::creatures() }),
    ];
    let steps = [
        remember(variable, Effect::Bind(Group::Member)),
        Effect::Designate(it.clone(), "suspected".into()),
        Effect::Apply(effects, Duration::While(is(it, designated("suspected")))),
    ];
    Some(for_each_of(narrowed(group, vec![designated("suspected").negated()]), sequence(steps)))
}

/// CR 701.65
fn airbend(p: &mut Parser) -> Option<Effect> {
    let group = verb::whole(p, Sort::PERMANENT.or(Sort::SPELL))?;
    let ((all, exiled), (each, card)) = (p.used_variable()?, p.used_variable()?);
    let terms = CastingTerms {
        name: Some("airbend".into()),
        cost: Some(vec![Cost::Mana(ManaCost::generic(2))]),
        ..CastingTerms::default()
    };
    let leave = Permission { terms, ..permission(owner_of(card.clone()), card, false, true) };
    let allow = Effect::Apply(vec![Continuous::Rule(Rule::MayPlay(Box::new(leave)))], Duration::Forever);
    let then = [
        for_each_of(exiled, sequence([remember(each, Effect::Bind(Group::Member)), allow])),
        announce(Group::You, "airbend", None),
    ];
    Some(if_done(remember(all, put(group, Destination::Exile)), sequence(then), Effect::NOTHING))
}

/// CR 701.30. Whether you won is [`won_clash`].
fn clash(p: &mut Parser) -> Option<Effect> {
    let ((opponent, them), (revealed, cards)) = (p.used_variable()?, p.used_variable()?);
    let both = Group::Union(vec![Group::You, them.clone()]);
    let own = narrowed(cards.clone(), vec![Filter::OwnedBy(Group::Actor)]);
    let value = |who: &Group| Amount::of(Value::ManaValue, narrowed(cards.clone(), vec![Filter::OwnedBy(who.clone())]));
    let beats = |winner: &Group, loser: &Group| Condition::Compare(value(winner), Comparison::Greater, value(loser));
    p.facts.push(Fact::Clashed(beats(&Group::You, &them)));
    Some(sequence([
        remember(opponent, Effect::Choose { who: Group::You, choice: Choice::one(Group::Opponents) }),
        remember(revealed, Effect::Reveal { who: both.clone(), what: top(Group::Actor, Amount::ONE).into() }),
        may(
            both.clone(),
            Effect::Move { who: Group::Actor, what: own.into(), to: Destination::Library(LibraryPlace::Bottom) },
        ),
        announce(both, "clash", None),
    ]))
}

/// "you win", after a clash.
pub fn won_clash(p: &mut Parser) -> Option<Condition> {
    p.expect("you win")?;
    p.known().find_map(|fact| if let Fact::Clashed(won) = fact { Some(won.clone()) } else { None })
}

/// CR 701.56
fn time_travel(p: &mut Parser) -> Option<Effect> {
    let kind = CounterKind::named("time");
    let timed = Filter::HasValue(Value::Counters(Some(kind)), Comparison::AtLeast, Amount::ONE);
    let permanents = Group::Permanents(vec![Filter::ControlledBy(Group::You), timed.clone()]);
    let cards =
        Group::Cards(Zone::Exile, vec![Filter::OwnedBy(Group::You), Filter::HasExpanded("suspend".into()), timed]);
    let options = vec![
        Effect::PutCounters { kind, amount: Amount::ONE, on: Group::Member.into() },
        Effect::RemoveCounters { kind, amount: Amount::ONE, from: Group::Member.into() },
    ];
    let (variable, chosen) = p.used_variable()?;
    let choose = Effect::Choose {
        who: Group::You,
        choice: Choice::new(Count::AnyNumber, Group::Union(vec![permanents, cards])),
    };
    let once = sequence([remember(variable, choose), for_each_of(chosen, Effect::OneOf { who: Group::You, options })]);
    Some(repeat(p.attempt(super::amount::repetitions).unwrap_or(Amount::ONE), once))
}

fn from_template(p: &mut Parser, stem: &str) -> Option<Effect> {
    let start = p.mark();
    let army = if stem == "amass" { Some(term::subtype(p)?.0.name()) } else { None };
    let x = if matches!(stem, "populate" | "forage" | "learn" | "recruit") { None } else { Some(number(p)?) };
    let text = match (stem, army) {
        (_, Some(army)) => &format!(
            "If you don't control an Army creature, create a 0/0 black {army} Army creature token. Choose an Army creature \
             you control. Put X +1/+1 counters on it. If it isn't a {army}, it becomes a {army} in addition to its other types."
        ),
        ("populate", _) => "Choose a creature token you control. Create a token that's a copy of it.",
        ("forage", _) => "Exile three cards from your graveyard or sacrifice a Food.",
        // CR 903.11: no Lesson can be brought into a Commander game.
        ("learn", _) => "You may discard a card. If you do, draw a card.",
        ("recruit", _) => {
            "Draw a card, then discard a card. If a nonland card is discarded this way, create a 1/1 white Human Soldier creature token."
        }
        ("fateseal", _) => {
            "Choose an opponent. Look at the top X cards of that player's library. Put any number of them on the bottom of that library in any order and the rest on top of that library in any order."
        }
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
    if matches!(stem, "forage" | "earthbend") {
        effect = if_done(effect, announce(Group::You, stem, None), Effect::NOTHING);
    }
    p.facts.push(Fact::Produces(Mention::lost(Sort::PERMANENT)));
    Some(effect)
}

pub fn said(p: &Parser, stem: &str, start: &Mark) -> String {
    format!("{stem} {}", words::join(p.since(start))).trim_end().to_owned()
}

/// CR 701.37a, 702.112a
pub fn grow_once(amount: Amount, designation: &str) -> Effect {
    let is_already = Condition::Is(Group::This, vec![Filter::Designated(designation.into())]);
    let counters = Effect::PutCounters { kind: CounterKind::PLUS_ONE, amount, on: Group::This.into() };
    only_if(not(is_already), sequence([counters, Effect::Designate(Group::This, designation.into())]))
}

/// CR 701.57a
fn discover(p: &mut Parser, most: Amount) -> Option<Effect> {
    let fits = Filter::HasValue(Value::ManaValue, Comparison::AtMost, Amount::X);
    Some(Effect::WithX(
        most,
        Box::new(sequence([cast_from_top(p, fits, true)?, announce(Group::You, "discover", None)])),
    ))
}

/// Exiles down to a nonland card that fits, which may be cast for free; the others go on the bottom (CR 702.85a).
pub fn cast_from_top(p: &mut Parser, fits: Filter, else_to_hand: bool) -> Option<Effect> {
    let variable = p.new_variable()?;
    p.facts.push(Fact::Uses(variable));
    let wanted = vec![Filter::Type(CardType::Land).negated(), fits];
    let still_exiled = Group::Cards(Zone::Exile, vec![Filter::Is(Group::Remembered(variable))]);
    let found = narrowed(still_exiled.clone(), wanted.clone());
    let mut steps = vec![
        remember(variable, put(Group::TopUntil(Box::new(Group::You), wanted), Destination::Exile)),
        cast(Group::You, found.clone(), CastingTerms::free()),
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

/// Instructions with no player or object for a subject.
pub fn impersonal(p: &mut Parser) -> Option<Effect> {
    if p.eat("the ring tempts you") {
        return super::dungeon::tempt(p);
    }
    let fixed = p.table(&[
        ("chaos ensues", Effect::Chaos),
        ("it becomes day", Effect::BecomeDay(true)),
        ("it becomes night", Effect::BecomeDay(false)),
        (
            "there is an additional beginning phase after this phase",
            Effect::ExtraSteps(vec![Step::Untap, Step::Upkeep, Step::Draw]),
        ),
    ]);
    if fixed.is_some() {
        return fixed;
    }
    if p.eat("after this main|combat? phase , there is an additional combat phase")
        || p.eat("after this main|combat? phase , there's an additional combat phase")
        || p.eat("there|there's is? an additional combat phase after this phase")
    {
        return Some(Effect::ExtraCombat { then_main: p.eat(",? followed by an additional main phase") });
    }
    let who = super::reference::any_possessive(p)
        .filter(|_| p.eat(if p.scope.optional { "life total become" } else { "life total becomes" }))?;
    let player = if matches!(who, Group::Players(_) | Group::Opponents) { Group::Actor } else { who.clone() };
    Some(Effect::SetLife { who, amount: p.about(Mention::player(player), amount)? })
}

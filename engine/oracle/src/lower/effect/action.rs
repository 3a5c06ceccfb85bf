//! Keyword actions (CR 701), each as what it stands for, and instructions that have no subject.

use crate::lower::action_template::{
    ADAPT, BLIGHT, BOLSTER, EARTHBEND, FATESEAL, FORAGE, LEARN, POPULATE, RECRUIT, amass, expanded, numbered, support,
};
use crate::lower::instruction::passing_cost;
use crate::lower::movable::movable;
use crate::lower::phrase::affected;
use crate::lower::prelude::*;
use crate::lower::verb::{multiplied, whole};
use crate::lower::{dungeon, keywords, predefined, predicate, token};
use crate::syntax::action::{Action, ActionKind, Impersonal, OwnAction};
use crate::syntax::verb::Object;

pub fn verb(cx: &mut Context, action: &Action, who: &Group) -> Option<Effect> {
    let said = action.said.as_str();
    let effect = match &action.kind {
        ActionKind::Investigate(times) => {
            let count = multiplied(cx, times, Amount::ONE)?;
            let clue = token::create_described(cx, "a Clue token", who)?;
            let once = sequence([clue, announce(who.clone(), "investigate", None)]);
            return Some(repeat(count, labelled("investigate", once)));
        }
        ActionKind::Manifest { cloaked, cards, ending } => {
            let to = manifested(cx, *cloaked)?;
            let cards = movable(cx, cards)?;
            let plural = cards.is_many();
            let what = affected(cx, cards, ending)?;
            cx.facts.push(Fact::Produces(Mention { plural, ..creature(cx.result()) }));
            Effect::Move { who: who.clone(), what, to }
        }
        ActionKind::ManifestDread(times) => repetitions(cx, times).and_then(|count| manifest_dread(cx, count, who))?,
        ActionKind::Incubate(size, times) => {
            let (size, count) = (amount(cx, size)?, repetitions(cx, times)?);
            repeat(count, incubate(cx, size, who)?)
        }
        ActionKind::Blight(count) if *who == Group::You => return numbered(cx, said, BLIGHT, count),
        ActionKind::Blight(count) => blight(cx, count, who)?,
        ActionKind::BlightNamed(count) => {
            let blighted = cx.pick(creatures_of(Group::You)).filter(|_| *who == Group::You)?;
            cx.facts.push(Fact::Paid("blighted", creature(blighted.clone())));
            let amount = amount(cx, count)?;
            return Some(Effect::PutCounters { kind: CounterKind::MINUS_ONE, amount, on: blighted.into() });
        }
        // Reminder text speaks to you.
        ActionKind::New(..) if *who != Group::You => return None,
        ActionKind::New(word, None) => return crate::lower::new_words::action(cx, word, said),
        ActionKind::New(word, Some(object)) => return crate::lower::new_words::transitive(cx, word, object, said),
        ActionKind::Own(OwnAction::Amass(army, count)) if *who != Group::You => {
            return crate::lower::action_template::amass_by(cx, said, *army, count, who);
        }
        ActionKind::Own(action) => return require(*who == Group::You).and_then(|()| own_action(cx, action, said)),
    };
    Some(labelled(said, effect))
}

fn own_action(cx: &mut Context, action: &OwnAction, said: &str) -> Option<Effect> {
    let label = |effect| labelled(said, effect);
    let announced = |effect, verb: &str| if_done(effect, announce(Group::You, verb, None), Effect::NOTHING);
    match action {
        OwnAction::Proliferate(times) => Some(repeat(repetitions(cx, times)?, Effect::Proliferate)),
        OwnAction::Goad(what) => restrain(cx, what, predicate::goaded).map(label),
        OwnAction::Detain(what) => restrain(cx, what, detained).map(label),
        OwnAction::Venture => dungeon::venture(cx),
        OwnAction::Exert(what) => whole(cx, what).map(Effect::Exert),
        OwnAction::Harness(name) => this(cx, name).map(|()| label(Effect::Designate(Group::This, "harnessed".into()))),
        // CR 701.60d
        OwnAction::Suspect(what) if what.phrase.is_choice() => {
            let mut creatures = phrase(cx, &what.phrase)?;
            creatures.group = narrowed(creatures.group, vec![designated("suspected").negated()]);
            let Selection::Some(choice) = affected(cx, creatures, &what.ending)? else { return None };
            let chosen = crate::lower::verb::chosen_beforehand(cx, &Group::You, *choice)?;
            suspect(cx, chosen).map(label)
        }
        OwnAction::Suspect(what) => {
            crate::lower::verb::chosen_by(cx, what, &Group::You).and_then(|group| suspect(cx, group)).map(label)
        }
        OwnAction::Airbend(what) => whole(cx, what).and_then(|group| airbend(cx, group)).map(label),
        OwnAction::Clash => clash(cx, Group::Opponents).map(label),
        OwnAction::ClashWith(player) => known(cx, player).and_then(|player| clash(cx, player)).map(label),
        OwnAction::TimeTravel(times) => {
            let once = time_travel(cx)?;
            Some(label(repeat(repetitions(cx, times)?, once)))
        }
        OwnAction::Pay(cost) => Some(Effect::Pay { who: Group::You, cost: passing_cost(cx, cost, false)? }),
        OwnAction::Amass(army, count) => amass(cx, said, army.name(), count),
        OwnAction::Populate => {
            let effect = expanded(cx, said, POPULATE, X::Unbound)?;
            // For "the token created this way".
            if let Effect::Keyword(_, expansion) = &effect
                && let Effect::Remember(variable, _) = crate::lower::branch::innermost(expansion)
            {
                let token = Mention::one(Group::Remembered(*variable), Sort::PERMANENT);
                let result = Mention { nouns: vec![Filter::Token], ..token };
                cx.facts.push(Fact::Did { verb: "created", result, variable: *variable, open: false });
            }
            Some(effect)
        }
        OwnAction::Forage => {
            let effect = expanded(cx, said, FORAGE, X::Unbound)?;
            // It leaves no permanent that a later "it" could mean.
            cx.facts.pop_if(|fact| matches!(fact, Fact::Produces(_)));
            Some(announced(effect, "forage"))
        }
        OwnAction::DiscoverAgain => discover(cx, Amount::Event).map(label),
        OwnAction::Learn => {
            let Effect::Keyword(words, process) = expanded(cx, said, LEARN, X::Unbound)? else { return None };
            let learn = Effect::Perform { keyword_action: named_action("learn"), what: Group::You, process };
            Some(Effect::Keyword(words, Box::new(learn)))
        }
        OwnAction::Recruit => expanded(cx, said, RECRUIT, X::Unbound),
        OwnAction::Fateseal(count) if count.fixed() == Some(1) => {
            expanded(cx, said, crate::lower::action_template::FATESEAL_ONE, X::Unbound)
        }
        OwnAction::Fateseal(count) => numbered(cx, said, FATESEAL, count),
        OwnAction::Bolster(count) => numbered(cx, said, BOLSTER, count),
        OwnAction::Support(count) => support(cx, said, count),
        OwnAction::Adapt(count) => numbered(cx, said, ADAPT, count),
        OwnAction::Earthbend(count) => Some(announced(numbered(cx, said, EARTHBEND, count)?, "earthbend")),
        OwnAction::Monstrosity(count) => Some(label(monstrosity(amount(cx, count)?))),
        OwnAction::Discover(most) => amount(cx, most).and_then(|most| discover(cx, most)).map(label),
    }
}

pub fn labelled(said: &str, effect: Effect) -> Effect {
    Effect::Keyword(said.to_owned(), Box::new(effect))
}

fn repetitions(cx: &mut Context, times: &Option<syntax::amount::Amount>) -> Option<Amount> {
    Some(cx.optional(times, amount)?.unwrap_or(Amount::ONE))
}

/// Another player's blight.
fn blight(cx: &mut Context, count: &syntax::amount::Amount, who: &Group) -> Option<Effect> {
    let (variable, chosen) = cx.used_variable()?;
    let choose = Effect::Choose { who: Group::Member, choice: Choice::one(creatures_of(Group::Member)) };
    let counters = Effect::PutCounters { kind: CounterKind::MINUS_ONE, amount: amount(cx, count)?, on: chosen.into() };
    // The player who blights is the one who puts the counters on.
    let counters = Effect::OneOf { who: Group::Member, options: vec![counters] };
    Some(for_each_of(who.clone(), sequence([remember(variable, choose), counters])))
}

/// CR 701.53
fn incubate(cx: &mut Context, size: Amount, who: &Group) -> Option<Effect> {
    let token = Token::Card(Arc::new(predefined::incubator()?));
    let enters_with = Box::new(EntersWith { counters: vec![(CounterKind::PLUS_ONE, size)], ..EntersWith::default() });
    cx.facts.push(Fact::Produces(Mention::lost(Sort::PERMANENT)));
    Some(Effect::Create { who: who.clone(), amount: Amount::ONE, token, enters_with })
}

/// Face down as a 2/2 creature; `warded` for disguise and cloak.
pub fn face_down(cx: &mut Context, warded: bool) -> Option<Arc<Face>> {
    let ward = |cx: &mut Context| cx.expand("ward {2}", syntax::keywords::grantable, keywords::grantable);
    Some(Arc::new(Face::face_down(if warded { ward(cx)? } else { Vec::new() })))
}

/// CR 701.40, 701.58
fn manifested(cx: &mut Context, cloaked: bool) -> Option<Destination> {
    let face_down = Some(face_down(cx, cloaked)?);
    Some(Destination::Battlefield(Box::new(EntersWith { face_down, manifested: true, ..EntersWith::default() })))
}

fn creature(group: Group) -> Mention {
    Mention { nouns: vec![Filter::Type(CardType::Creature)], ..Mention::one(group, Sort::PERMANENT) }
}

/// CR 701.62
fn manifest_dread(cx: &mut Context, count: Amount, who: &Group) -> Option<Effect> {
    let moved = |what, to| Effect::Move { who: who.clone(), what, to };
    let ((seen, cards), (kept, permanent)) = (cx.used_variable()?, cx.used_variable()?);
    let rounds = if count == Amount::ONE { None } else { Some(cx.used_variable()?) };
    let made = match &rounds {
        Some((_, all)) => Mention { plural: true, ..creature(Group::Permanents(vec![Filter::Is(all.clone())])) },
        None => creature(permanent.clone()),
    };
    cx.facts.push(Fact::Produces(made));
    let other = narrowed(cards.clone(), vec![other_than(permanent)]);
    let steps = [
        remember(seen, Effect::Look { who: who.clone(), at: top(who.clone(), Amount::Is(2)) }),
        remember(kept, moved(Choice::one(cards).into(), manifested(cx, false)?)),
        moved(other.clone().into(), Destination::Graveyard),
        Effect::Announce {
            who: who.clone(),
            keyword_action: named_action("manifest dread"),
            what: None,
            other: Some(other),
        },
    ];
    let effect = repeat(count, sequence(steps));
    Some(if let Some((variable, _)) = rounds { remember(variable, effect) } else { effect })
}

/// CR 701.60
fn suspect(cx: &mut Context, group: Group) -> Option<Effect> {
    let (variable, it) = cx.used_variable()?;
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
fn airbend(cx: &mut Context, group: Group) -> Option<Effect> {
    let ((all, exiled), (each, card)) = (cx.used_variable()?, cx.used_variable()?);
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
fn clash(cx: &mut Context, with_one_of: Group) -> Option<Effect> {
    let ((opponent, them), (revealed, cards)) = (cx.used_variable()?, cx.used_variable()?);
    let both = Group::Union(vec![Group::You, them.clone()]);
    let own = narrowed(cards.clone(), vec![Filter::OwnedBy(Group::Actor)]);
    let value = |who: &Group| Amount::of(Value::ManaValue, narrowed(cards.clone(), vec![Filter::OwnedBy(who.clone())]));
    let beats = |winner: &Group, loser: &Group| Condition::Compare(value(winner), Comparison::Greater, value(loser));
    let if_it_beats = |one: &Group, other: &Group| narrowed(one.clone(), vec![such_that(beats(one, other))]);
    let winner = Group::Union(vec![if_it_beats(&Group::You, &them), if_it_beats(&them, &Group::You)]);
    cx.facts.push(Fact::Clashed(beats(&Group::You, &them)));
    cx.facts.push(Fact::InPassing(Mention::player(them.clone())));
    Some(sequence([
        remember(opponent, Effect::Choose { who: Group::You, choice: Choice::one(with_one_of) }),
        remember(revealed, Effect::Reveal { who: both.clone(), what: top(Group::Actor, Amount::ONE).into() }),
        may(
            both.clone(),
            Effect::Move { who: Group::Actor, what: own.into(), to: Destination::Library(LibraryPlace::Bottom) },
        ),
        Effect::Announce { who: both, keyword_action: named_action("clash"), what: None, other: Some(winner) },
        only_if(beats(&Group::You, &them), announce(Group::You, "win a clash", None)),
        only_if(beats(&them, &Group::You), announce(them.clone(), "win a clash", None)),
    ]))
}

/// "you win", after a clash.
pub fn won_clash(cx: &Context) -> Option<Condition> {
    cx.latest(|fact| if let Fact::Clashed(won) = fact { Some(won.clone()) } else { None })
}

/// CR 701.56
fn time_travel(cx: &mut Context) -> Option<Effect> {
    let kind = CounterKind::named("time");
    let timed = Filter::HasValue(Value::Counters(Some(kind)), Comparison::AtLeast, Amount::ONE);
    let permanents = Group::Permanents(vec![Filter::ControlledBy(Group::You), timed.clone()]);
    let cards =
        Group::Cards(Zone::Exile, vec![Filter::OwnedBy(Group::You), Filter::HasExpanded("suspend".into()), timed]);
    let options = vec![
        Effect::PutCounters { kind, amount: Amount::ONE, on: Group::Member.into() },
        Effect::RemoveCounters { kind, amount: Amount::ONE, from: Group::Member.into() },
    ];
    let (variable, chosen) = cx.used_variable()?;
    let choose = Effect::Choose {
        who: Group::You,
        choice: Choice::new(Count::AnyNumber, Group::Union(vec![permanents, cards])),
    };
    Some(sequence([remember(variable, choose), for_each_of(chosen, Effect::OneOf { who: Group::You, options })]))
}

/// The tally that keeps the X of "monstrosity X" (CR 701.37c).
pub const MONSTROSITY: &str = "monstrosity";

fn monstrosity(count: Amount) -> Effect {
    let note = (count == Amount::X).then(|| {
        only_if(
            not(is(Group::This, designated("monstrous"))),
            Effect::Tally(Group::This, MONSTROSITY.into(), Amount::X),
        )
    });
    sequence(note.into_iter().chain([grow_once(count, "monstrous")]))
}

/// CR 701.37a, 702.112a
pub fn grow_once(amount: Amount, designation: &str) -> Effect {
    let is_already = Condition::Is(Group::This, vec![Filter::Designated(designation.into())]);
    let counters = Effect::PutCounters { kind: CounterKind::PLUS_ONE, amount, on: Group::This.into() };
    only_if(not(is_already), sequence([counters, Effect::Designate(Group::This, designation.into())]))
}

/// CR 701.57a
fn discover(cx: &mut Context, most: Amount) -> Option<Effect> {
    let fits = Filter::HasValue(Value::ManaValue, Comparison::AtMost, Amount::X);
    Some(Effect::WithX(
        most,
        Box::new(sequence([cast_from_top(cx, fits, true)?, announce(Group::You, "discover", None)])),
    ))
}

/// Exiles down to a nonland card that fits, which may be cast for free; the others go on the bottom (CR 702.85a).
pub fn cast_from_top(cx: &mut Context, fits: Filter, else_to_hand: bool) -> Option<Effect> {
    let (variable, exiled) = cx.used_variable()?;
    let wanted = vec![Filter::Type(CardType::Land).negated(), fits];
    let still_exiled = Group::Cards(Zone::Exile, vec![Filter::Is(exiled)]);
    let found = narrowed(still_exiled.clone(), wanted.clone());
    let mut steps = vec![
        remember(variable, put(Group::TopUntil(Box::new(Group::You), wanted), Destination::Exile)),
        cast(Group::You, found.clone(), CastingTerms::free()),
    ];
    steps.extend(else_to_hand.then(|| put(found, Destination::Hand)));
    steps.push(put(still_exiled, Destination::Library(LibraryPlace::BottomAtRandom)));
    Some(sequence(steps))
}

/// Goad (CR 701.15) and detain (CR 701.35).
fn restrain(cx: &mut Context, what: &Object, restraint: fn(&Group) -> Vec<Continuous>) -> Option<Effect> {
    let group = whole(cx, what)?;
    // It is those creatures that are affected, not whichever fit the description later.
    Some(Effect::Apply(restraint(&cx.keep(group)?), Duration::UntilYourNextTurn))
}

fn detained(them: &Group) -> Vec<Continuous> {
    let rules = [
        Rule::CantAttack { attacker: them.clone(), whom: None },
        Rule::CantBlock { blocker: them.clone(), attacker: Group::creatures() },
        Rule::CantActivate { source: them.clone(), mana_too: true },
    ];
    rules.map(Continuous::Rule).to_vec()
}

pub fn impersonal(cx: &mut Context, instruction: &Impersonal) -> Option<Effect> {
    match instruction {
        Impersonal::RingTempts => dungeon::tempt(cx),
        Impersonal::ChaosEnsues => Some(Effect::Chaos),
        Impersonal::BecomesDay => Some(Effect::BecomeDay(true)),
        Impersonal::BecomesNight => Some(Effect::BecomeDay(false)),
        Impersonal::AdditionalBeginningPhase => Some(Effect::ExtraSteps(vec![Step::Untap, Step::Upkeep, Step::Draw])),
        Impersonal::AdditionalStep(step) => Some(Effect::ExtraStep(*step)),
        Impersonal::AdditionalCombats(count) => {
            let combats = repeat(amount(cx, count)?, Effect::ExtraCombat { then_main: false });
            Some(only_if(crate::lower::time::during(Step::is_main), combats))
        }
        Impersonal::AdditionalCombat { then_main } => Some(Effect::ExtraCombat { then_main: *then_main }),
        Impersonal::LifeTotalBecomes(whose, total) => {
            let who = possessive(cx, whose)?;
            let player = if matches!(who, Group::Players(_) | Group::Opponents) { Group::Actor } else { who.clone() };
            Some(Effect::SetLife { who, amount: cx.about(Mention::player(player), |cx| amount(cx, total))? })
        }
    }
}

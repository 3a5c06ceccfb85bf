//! The keyword abilities with no cost whose meaning is not plain rules English (CR 702).

use super::keyword::{Expansion, copies, instructions, meaning, on_cast};
use super::prelude::*;
use super::{action, noun};
use crate::words;

type Builder = fn(&mut Parser) -> Option<Vec<Ability>>;

const BUILDERS: &[(&str, Builder)] = &[
    ("backup", backup),
    ("cascade", cascade),
    ("champion", champion),
    ("cipher", cipher),
    ("crew", crew),
    ("demonstrate", demonstrate),
    ("devoid", devoid),
    ("dredge", dredge),
    ("enlist", enlist),
    ("exploit", exploit),
    ("firebending", firebending),
    ("gift", gift),
    ("gravestorm", gravestorm),
    ("haunt", haunt),
    ("melee", melee),
    ("provoke", provoke),
    ("rebound", rebound),
    ("renown", renown),
    ("riot", riot),
    ("ripple", ripple),
    ("saddle", saddle),
    ("soulbond", soulbond),
    ("storm", storm),
    ("sunburst", sunburst),
    ("training", training),
    ("tribute", tribute),
    ("umbra armor", umbra_armor),
];

const FIRST: Group = Group::Remembered(Variable(0));

pub fn keyword(p: &mut Parser) -> Option<Expansion> {
    let (name, build) = BUILDERS.iter().find(|(name, _)| p.eat(name))?;
    Some((name, build(p)?))
}

fn when(trigger: Trigger, effect: Effect) -> Option<Vec<Ability>> {
    Some(vec![trigger_ability(triggered(trigger, plain(effect)))])
}

fn attacks() -> Trigger {
    Trigger::Attacks { attacker: Group::This, whom: None }
}

fn targeting(from: Group, effect: Effect) -> Body {
    Body::Plain(Arc::new(Clause { targets: vec![Choice::one(from).into()], effect }))
}

/// CR 702.165a. What it grants is filled in with the rest of the face.
fn backup(p: &mut Parser) -> Option<Vec<Ability>> {
    let count = count_word(p)?;
    p.facts.push(Fact::Gives(Link::Cost("backup".into())));
    meaning(p, &format!("When this creature enters, put {count} +1/+1 counters on target creature."))
}

/// CR 702.85a
fn cascade(p: &mut Parser) -> Option<Vec<Ability>> {
    let cheaper = Filter::HasValue(Value::ManaValue, Comparison::Less, Amount::of(Value::ManaValue, Group::This));
    Some(vec![on_cast(None, p.apart(false, |p| action::cast_from_top(p, cheaper, false))?)])
}

/// CR 702.72a
fn champion(p: &mut Parser) -> Option<Vec<Ability>> {
    let kind = p.after("a|an", |p| noun::description(p, false))?.group;
    let others = narrowed(kind, vec![Filter::ControlledBy(Group::You), other_than(Group::This)]);
    let exile = may(Group::You, put(Choice::one(others), Destination::Exile));
    let sacrifice = Effect::Sacrifice { who: Group::You, what: Group::This.into() };
    let back = Destination::Battlefield(Box::new(EntersWith { under_owner: true, ..EntersWith::default() }));
    let leaves = Trigger::Moves { what: Group::This, from: Some(Zone::Battlefield), to: None };
    Some(
        [
            when(Trigger::enters(Group::This), if_done(exile, Effect::NOTHING, sacrifice))?,
            when(leaves, put(Group::ExiledWithThis, back))?,
        ]
        .concat(),
    )
}

/// CR 702.99a
fn cipher(p: &mut Parser) -> Option<Vec<Ability>> {
    let choose =
        remember(Variable(0), Effect::Choose { who: Group::You, choice: Choice::one(creatures_of(Group::You)) });
    let encode = [
        remember(Variable(1), put(Group::This, Destination::Exile)),
        Effect::Link { what: Group::Remembered(Variable(1)), to: FIRST },
    ];
    let encode = if_done(may(Group::You, choose), sequence(encode), Effect::NOTHING);
    // Encoded cards of one name are alike, so any one of them will do.
    let encoded = Group::Cards(Zone::Exile, vec![Filter::Named(p.source.face.name), Filter::AttachedTo(Group::This)]);
    let hits = Trigger::Damages { source: Group::This, to: everyone(), combat: Some(true) };
    let copy = remember(Variable(0), Effect::CopyCard(Group::Newest(Box::new(encoded))));
    let again =
        trigger_ability(triggered(hits, plain(sequence([copy, cast(Group::You, FIRST, CastingTerms::free())]))));
    Some(vec![
        AbilityKind::Spell(plain(only_if(is(Group::This, Filter::Card), encode))).into(),
        static_ability(
            None,
            vec![Continuous::Modify(Group::Attached, vec![Change::Gain(again)])],
            FunctionsIn::In(vec![Zone::Exile]),
        ),
    ])
}

/// The cost of crewing or saddling, which is reported for those that are tapped (CR 702.122b, 702.171c).
fn riders(p: &mut Parser, keyword: &str, verb: &str) -> Option<Vec<Cost>> {
    let together = Some(ChoiceRestriction::TotalAtLeast(Value::PowerFor(keyword.into()), Amount::Is(count_word(p)?)));
    let others = narrowed(creatures_of(Group::You), vec![Filter::Tapped.negated(), other_than(Group::This)]);
    let mut cost = vec![Cost::TapUntapped(Choice { together, ..Choice::new(Count::AnyNumber, others) }.into())];
    cost.push(Cost::Do(Box::new(Effect::Announce {
        who: Group::You,
        keyword_action: named_action(verb),
        what: Some(Group::Paid),
        other: Some(Group::This),
    })));
    Some(cost)
}

/// CR 702.122a
fn crew(p: &mut Parser) -> Option<Vec<Ability>> {
    let cost = riders(p, "crew", "crew")?;
    let animate = instructions(p, "This permanent becomes an artifact creature until end of turn.")?;
    // CR 702.122e
    let animate = sequence([animate, announce(Group::You, "become crewed", Some(Group::This))]);
    let limits = p.eat(". activate only once each turn .").then_some(Limit::EachTurn(1)).into_iter().collect();
    Some(vec![activated_ability(Activated { limits, ..Activated::new(cost, plain(animate)) })])
}

/// CR 702.171a
fn saddle(p: &mut Parser) -> Option<Vec<Ability>> {
    let body = plain(announce(Group::You, "saddle", Some(Group::This)));
    Some(vec![activated_ability(Activated {
        limits: vec![Limit::AsSorcery],
        ..Activated::new(riders(p, "saddle", "ride")?, body)
    })])
}

/// CR 702.144a
fn demonstrate(_: &mut Parser) -> Option<Vec<Ability>> {
    let opponent = remember(Variable(0), Effect::Choose { who: Group::You, choice: Choice::one(Group::Opponents) });
    let theirs = Effect::CopySpell {
        what: Group::This,
        new_targets: true,
        target: None,
        except: vec![Change::Controller(FIRST)],
    };
    Some(vec![on_cast(
        None,
        if_done(may(Group::You, copy_spell(Group::This)), sequence([opponent, theirs]), Effect::NOTHING),
    )])
}

/// CR 702.114a
fn devoid(_: &mut Parser) -> Option<Vec<Ability>> {
    Some(vec![static_ability(
        None,
        vec![Continuous::Modify(Group::This, vec![Change::SetColors(Colors::NONE)])],
        FunctionsIn::Everywhere,
    )])
}

/// CR 702.52a
fn dredge(p: &mut Parser) -> Option<Vec<Ability>> {
    let count = count_word(p)?;
    let effect =
        sequence([Effect::Mill { who: Group::You, amount: Amount::Is(count) }, put(Group::This, Destination::Hand)]);
    let instead = Replacement::Instead { event: ReplaceableEvent::Draw(Group::You), optional: true, effect };
    let enough = at_least(Amount::count(cards_of(Zone::Library, Group::You)), count);
    Some(vec![static_ability(Some(enough), vec![Continuous::Replace(instead)], FunctionsIn::InGraveyard)])
}

/// CR 702.154a
fn enlist(_: &mut Parser) -> Option<Vec<Ability>> {
    let ready = Filter::AnyOf(vec![Filter::Has(Keyword::Haste), Filter::NewlyControlled.negated()]);
    let helpers =
        narrowed(creatures_of(Group::You), vec![Filter::Tapped.negated(), Filter::Attacking.negated(), ready]);
    let tap = may(Group::You, remember(Variable(0), Effect::Tap(Choice::one(helpers).into())));
    let boost =
        modify(Group::This, vec![Change::Boost(Amount::of(Value::Power, FIRST), Amount::Is(0))], Duration::EndOfTurn);
    let then = sequence([reflexive(boost), announce(Group::You, "enlist", Some(Group::This))]);
    Some(vec![AbilityKind::AsAttacks(Arc::new(if_done(tap, then, Effect::NOTHING))).into()])
}

/// CR 702.110. It is reported first, since the creature may exploit itself.
fn exploit(_: &mut Parser) -> Option<Vec<Ability>> {
    let choose =
        remember(Variable(0), Effect::Choose { who: Group::You, choice: Choice::one(creatures_of(Group::You)) });
    let exploiter = Group::Permanents(vec![Filter::Is(Group::This)]);
    let report = Effect::Announce {
        who: Group::You,
        keyword_action: named_action("exploit"),
        what: Some(exploiter),
        other: Some(FIRST),
    };
    let then = sequence([report, Effect::Sacrifice { who: Group::You, what: FIRST.into() }]);
    when(Trigger::enters(Group::This), if_done(may(Group::You, choose), then, Effect::NOTHING))
}

/// CR 702.189a
fn firebending(p: &mut Parser) -> Option<Vec<Ability>> {
    let count = p.apart(p.scope.granted, |p| {
        first!(p, |p| p.after("x , where x is", amount).filter(|_| p.stop().is_some()), number)
    })?;
    let terms = Arc::new(ManaTerms { lasts_the_combat: true, ..ManaTerms::default() });
    let add = Effect::AddMana { who: Group::You, mana: Production::Exactly(vec![ManaType::Red], count), terms };
    when(attacks(), sequence([add, announce(Group::You, "firebend", None)]))
}

/// CR 702.174
fn gift(p: &mut Parser) -> Option<Vec<Ability>> {
    let start = p.mark();
    p.skip(p.rest().len());
    let present = match words::join(p.since(&start)).as_str() {
        "a card" => "draws a card",
        "a Food" => "creates a Food token",
        "a Treasure" => "creates a Treasure token",
        "a tapped Fish" => "creates a tapped 1/1 blue Fish creature token",
        "an Octopus" => "creates an 8/8 blue Octopus creature token",
        "an extra turn" => "takes an extra turn after this one",
        _ => return None,
    };
    p.facts.extend([Fact::Gives(Link::Cost("gift".into())), Fact::Gives(Link::Player)]);
    let give = sequence([
        instructions(p, &format!("The chosen player {present}."))?,
        announce(Group::You, "give a gift", None),
    ]);
    let promise = Cost::Do(Box::new(Effect::Name { who: Group::You, naming: NamedChoice::Player(Group::Opponents) }));
    let given = if p.source.is_spell() {
        AbilityKind::Spell(plain(only_if(was_paid("gift"), give))).into()
    } else {
        trigger_ability(Triggered {
            condition: Some(was_paid("gift")),
            ..triggered(Trigger::enters(Group::This), plain(give))
        })
    };
    Some(vec![casting_ability(Casting::Optional { name: "gift".into(), cost: vec![promise], repeats: false }), given])
}

/// CR 702.69a
fn gravestorm(_: &mut Parser) -> Option<Vec<Ability>> {
    Some(vec![on_cast(None, copies(Amount::TimesThisTurn(Box::new(Trigger::dies(Group::Permanents(Vec::new()))))))])
}

/// CR 702.55a
fn haunt(p: &mut Parser) -> Option<Vec<Ability>> {
    let gone = if p.source.is_spell() {
        let moves = Trigger::Moves { what: Group::This, from: Some(Zone::Stack), to: Some(Zone::Graveyard) };
        let by_own_resolution = is(Group::Resolving, Filter::Shares(Characteristic::Name, Group::This));
        Trigger::Where(Box::new(moves), Box::new(by_own_resolution))
    } else {
        Trigger::dies(Group::This)
    };
    let steps = [
        remember(Variable(0), put(Group::This, Destination::Exile)),
        Effect::Link { what: FIRST, to: Group::Target(0) },
    ];
    Some(vec![trigger_ability(triggered(gone, targeting(Group::creatures(), sequence(steps))))])
}

/// CR 702.121a
fn melee(_: &mut Parser) -> Option<Vec<Ability>> {
    let attack = Trigger::Attacks { attacker: creatures_of(Group::You), whom: Some(Group::Candidate) };
    let attacked = such_that(at_least(Amount::TimesSince(Period::Combat, Box::new(attack)), 1));
    let count = Amount::count(narrowed(Group::Opponents, vec![attacked]));
    when(attacks(), modify(Group::This, vec![Change::Boost(count.clone(), count)], Duration::EndOfTurn))
}

/// CR 702.39a
fn provoke(_: &mut Parser) -> Option<Vec<Ability>> {
    let block = Continuous::Rule(Rule::MustBlock { blocker: Group::Target(0), attacker: Group::This });
    let steps = [Effect::Apply(vec![block], Duration::EndOfCombat), Effect::Untap(Group::Target(0).into())];
    let body = targeting(creatures_of(Group::DefendingPlayer), may(Group::You, sequence(steps)));
    Some(vec![trigger_ability(triggered(attacks(), body))])
}

/// CR 702.88a
fn rebound(_: &mut Parser) -> Option<Vec<Ability>> {
    let again = later(Trigger::Begins(Step::Upkeep, Group::You), cast(Group::You, FIRST, CastingTerms::free()));
    let steps = [remember(Variable(0), put(Group::This, Destination::Exile)), again];
    let from_hand = Condition::Is(Group::This, vec![Filter::WasCast(Some(Zone::Hand)), Filter::OwnedBy(Group::You)]);
    Some(vec![AbilityKind::Spell(plain(only_if(from_hand, sequence(steps)))).into()])
}

/// CR 702.112a
fn renown(p: &mut Parser) -> Option<Vec<Ability>> {
    let Effect::If { condition, then, .. } = action::grow_once(Amount::Is(count_word(p)?), "renowned") else {
        return None;
    };
    let hits = Trigger::Damages { source: Group::This, to: everyone(), combat: Some(true) };
    Some(vec![trigger_ability(Triggered { condition: Some(condition), ..triggered(hits, plain(*then)) })])
}

/// CR 702.136a
fn riot(_: &mut Parser) -> Option<Vec<Ability>> {
    let counter = may(Group::You, Effect::EnterWithCounters(CounterKind::PLUS_ONE, Amount::ONE));
    let haste = Effect::EnterChanged(vec![Change::Gain(Keyword::Haste.into())], Some(Duration::Forever));
    Some(vec![as_it_enters(if_done(counter, Effect::NOTHING, haste))])
}

/// CR 702.60a
fn ripple(p: &mut Parser) -> Option<Vec<Ability>> {
    let reveal = remember(
        Variable(0),
        Effect::Reveal { who: Group::You, what: top(Group::You, Amount::Is(count_word(p)?)).into() },
    );
    let left = Group::Cards(Zone::Library, vec![Filter::Is(FIRST)]);
    let alike = narrowed(left.clone(), vec![Filter::Shares(Characteristic::Name, Group::This)]);
    let steps =
        [reveal, cast(Group::You, alike, CastingTerms::free()), put(left, Destination::Library(LibraryPlace::Bottom))];
    Some(vec![on_cast(None, may(Group::You, sequence(steps)))])
}

/// CR 702.95a
fn soulbond(_: &mut Parser) -> Option<Vec<Ability>> {
    let single = such_that(not(Condition::Exists(Group::PairedWith(Box::new(Group::Candidate)))));
    let free = narrowed(creatures_of(Group::You), vec![single]);
    let others = narrowed(free.clone(), vec![other_than(Group::This)]);
    let is_free = |group| Condition::Exists(narrowed(free.clone(), vec![Filter::Is(group)]));
    let choose = remember(Variable(0), Effect::Choose { who: Group::You, choice: Choice::one(others.clone()) });
    let pairing = |enters, partner, effect| {
        let condition = Some(both(Some(is_free(Group::This)), is_free(partner)));
        trigger_ability(Triggered { condition, ..triggered(Trigger::enters(enters), plain(may(Group::You, effect))) })
    };
    Some(vec![
        pairing(Group::This, others, sequence([choose, Effect::Pair(Group::This, FIRST)])),
        pairing(
            narrowed(creatures_of(Group::You), vec![other_than(Group::This)]),
            event_object(),
            Effect::Pair(Group::This, event_object()),
        ),
    ])
}

/// CR 702.40a
fn storm(_: &mut Parser) -> Option<Vec<Ability>> {
    let earlier = Trigger::Casts { who: everyone(), spell: Group::Spells(vec![Filter::Older(Group::This)]) };
    Some(vec![on_cast(None, copies(Amount::TimesThisTurn(Box::new(earlier))))])
}

/// CR 702.44a
fn sunburst(p: &mut Parser) -> Option<Vec<Ability>> {
    require(!p.scope.granted)?;
    let kind =
        if p.source.types().is(CardType::Creature) { CounterKind::PLUS_ONE } else { CounterKind::named("charge") };
    Some(vec![as_it_enters(Effect::EnterWithCounters(kind, Amount::ColorsSpent))])
}

/// CR 702.149a
fn training(p: &mut Parser) -> Option<Vec<Ability>> {
    meaning(
        p,
        "Whenever this creature attacks while you control an attacking creature with power greater than this creature's power, put a +1/+1 counter on this creature.",
    )
}

pub const TRIBUTE: &str = "Pay tribute";

/// CR 702.104a
fn tribute(p: &mut Parser) -> Option<Vec<Ability>> {
    let counters = Effect::EnterWithCounters(CounterKind::PLUS_ONE, Amount::Is(count_word(p)?));
    p.facts.push(Fact::Gives(Link::Cost("tribute".into())));
    Some(vec![as_it_enters(sequence([
        Effect::Name { who: Group::You, naming: NamedChoice::Player(Group::Opponents) },
        Effect::Name {
            who: Group::ChosenPlayer,
            naming: NamedChoice::Word(vec![TRIBUTE.into(), "Refuse tribute".into()]),
        },
        only_if(Condition::ChosenWord(TRIBUTE.into()), counters),
    ]))])
}

/// CR 702.89a
fn umbra_armor(_: &mut Parser) -> Option<Vec<Ability>> {
    let effect = sequence([
        Effect::RemoveDamage(Group::Attached),
        Effect::Destroy { what: Group::This.into(), can_regenerate: true },
    ]);
    let instead =
        Replacement::Instead { event: ReplaceableEvent::BeDestroyed(Group::Attached), optional: false, effect };
    Some(vec![replacement_ability(instead, FunctionsIn::OnBattlefield)])
}

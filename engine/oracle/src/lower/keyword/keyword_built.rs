//! The keyword abilities with no cost whose meaning is not plain rules English (CR 702).

use super::keywords::{copies, instructions, meaning, on_cast};
use crate::lower::prelude::*;
use crate::lower::{action, noun};
use crate::syntax::keyword_built::{Built, Gift};
use crate::syntax::noun::Description;

const FIRST: Group = Group::Remembered(Variable(0));

pub fn keyword(cx: &mut Context, keyword: &Built) -> Option<Vec<Ability>> {
    Some(match keyword {
        Built::Backup(count) => backup(cx, *count)?,
        Built::Cascade => cascade(cx)?,
        Built::Champion(kind) => champion(cx, kind)?,
        Built::Cipher => cipher(cx.source.face.name),
        Built::Crew { power, once_each_turn } => crew(cx, *power, *once_each_turn)?,
        Built::Demonstrate => demonstrate(),
        Built::Devoid => devoid(),
        Built::Dredge(count) => dredge(*count),
        Built::Enlist => enlist(),
        Built::Epic => require(!cx.scope.granted).map(|()| epic())?,
        Built::Paradigm => require(!cx.scope.granted).map(|()| paradigm(cx.source.face.name))?,
        Built::Exploit => exploit(),
        Built::Firebending(count) => firebending(cx, count)?,
        Built::Gift(present) => gift(cx, *present)?,
        Built::Gravestorm => gravestorm(),
        Built::Haunt => haunt(cx),
        Built::Melee => melee(),
        Built::Provoke => provoke(),
        Built::Rebound => rebound(),
        Built::Renown(count) => renown(*count)?,
        Built::Riot => riot(),
        Built::Ripple(count) => ripple(*count),
        Built::Saddle(power) => saddle(*power),
        Built::Soulbond => soulbond(),
        Built::Storm => storm(),
        Built::Sunburst => sunburst(cx)?,
        Built::Training => training(cx)?,
        Built::Tribute(count) => tribute(cx, *count),
        Built::UmbraArmor => umbra_armor(),
    })
}

fn when(trigger: Trigger, effect: Effect) -> Vec<Ability> {
    vec![trigger_ability(triggered(trigger, plain(effect)))]
}

fn attacks() -> Trigger {
    Trigger::Attacks { attacker: Group::This, whom: None }
}

fn targeting(from: Group, effect: Effect) -> Body {
    Body::Plain(Arc::new(Clause { targets: vec![Choice::one(from).into()], effect }))
}

/// CR 702.165a. What it grants is filled in with the rest of the face.
fn backup(cx: &mut Context, count: i32) -> Option<Vec<Ability>> {
    cx.facts.push(Fact::Gives(Link::Cost("backup".into())));
    meaning(cx, &format!("When this creature enters, put {count} +1/+1 counters on target creature."))
}

/// CR 702.85a
fn cascade(cx: &mut Context) -> Option<Vec<Ability>> {
    let cheaper = Filter::HasValue(Value::ManaValue, Comparison::Less, Amount::of(Value::ManaValue, Group::This));
    Some(vec![on_cast(None, cx.apart(false, |cx| action::cast_from_top(cx, cheaper, false))?)])
}

/// CR 702.72a
fn champion(cx: &mut Context, kind: &Description) -> Option<Vec<Ability>> {
    let kind = noun::description(cx, kind)?.group;
    let others = narrowed(kind, vec![Filter::ControlledBy(Group::You), other_than(Group::This)]);
    let exile = may(Group::You, put(Choice::one(others), Destination::Exile));
    let sacrifice = Effect::Sacrifice { who: Group::You, what: Group::This.into() };
    let back = Destination::Battlefield(Box::new(EntersWith { under_owner: true, ..EntersWith::default() }));
    let leaves = Trigger::Moves { what: Group::This, from: Some(Zone::Battlefield), to: None };
    Some(
        [
            when(Trigger::enters(Group::This), if_done(exile, Effect::NOTHING, sacrifice)),
            when(leaves, put(Group::ExiledWithThis, back)),
        ]
        .concat(),
    )
}

/// CR 702.99a
fn cipher(name: Word) -> Vec<Ability> {
    let choose =
        remember(Variable(0), Effect::Choose { who: Group::You, choice: Choice::one(creatures_of(Group::You)) });
    let encode = [
        remember(Variable(1), put(Group::This, Destination::Exile)),
        Effect::Link { what: Group::Remembered(Variable(1)), to: FIRST },
    ];
    let encode = if_done(may(Group::You, choose), sequence(encode), Effect::NOTHING);
    // Encoded cards of one name are alike, so any one of them will do.
    let encoded = Group::Cards(Zone::Exile, vec![Filter::Named(name), Filter::AttachedTo(Group::This)]);
    let hits = Trigger::Damages { source: Group::This, to: everyone(), combat: Some(true) };
    let copy = remember(Variable(0), Effect::CopyCard(Group::Newest(Box::new(encoded))));
    let again =
        trigger_ability(triggered(hits, plain(sequence([copy, cast(Group::You, FIRST, CastingTerms::free())]))));
    vec![
        AbilityKind::Spell(plain(only_if(is(Group::This, Filter::Card), encode))).into(),
        static_ability(
            None,
            vec![Continuous::Modify(Group::Attached, vec![Change::Gain(again)])],
            FunctionsIn::In(vec![Zone::Exile]),
        ),
    ]
}

/// The cost of crewing or saddling, which is reported for those that are tapped (CR 702.122b, 702.171c).
fn riders(keyword: &str, verb: &str, power: i32) -> Vec<Cost> {
    let together = Some(ChoiceRestriction::TotalAtLeast(Value::PowerFor(keyword.into()), Amount::Is(power)));
    let others = narrowed(creatures_of(Group::You), vec![Filter::Tapped.negated(), other_than(Group::This)]);
    let mut cost = vec![Cost::TapUntapped(Choice { together, ..Choice::new(Count::AnyNumber, others) }.into())];
    cost.push(Cost::Do(Box::new(Effect::Announce {
        who: Group::You,
        keyword_action: named_action(verb),
        what: Some(Group::Paid),
        other: Some(Group::This),
    })));
    cost
}

/// CR 702.122a
fn crew(cx: &mut Context, power: i32, once_each_turn: bool) -> Option<Vec<Ability>> {
    let cost = riders("crew", "crew", power);
    let animate = instructions(cx, "This permanent becomes an artifact creature until end of turn.")?;
    // CR 702.122e
    let animate = sequence([animate, announce(Group::You, "become crewed", Some(Group::This))]);
    let limits = once_each_turn.then_some(Limit::EachTurn(1)).into_iter().collect();
    Some(vec![activated_ability(Activated { limits, ..Activated::new(cost, plain(animate)) })])
}

/// CR 702.171a
fn saddle(power: i32) -> Vec<Ability> {
    let body = plain(announce(Group::You, "saddle", Some(Group::This)));
    vec![activated_ability(Activated {
        limits: vec![Limit::AsSorcery],
        ..Activated::new(riders("saddle", "ride", power), body)
    })]
}

/// CR 702.144a
fn demonstrate() -> Vec<Ability> {
    let opponent = remember(Variable(0), Effect::Choose { who: Group::You, choice: Choice::one(Group::Opponents) });
    let theirs = Effect::CopySpell {
        what: Group::This,
        new_targets: true,
        target: None,
        except: vec![Change::Controller(FIRST)],
    };
    vec![on_cast(
        None,
        if_done(may(Group::You, copy_spell(Group::This)), sequence([opponent, theirs]), Effect::NOTHING),
    )]
}

/// CR 702.114a
fn devoid() -> Vec<Ability> {
    vec![static_ability(
        None,
        vec![Continuous::Modify(Group::This, vec![Change::SetColors(Colors::NONE)])],
        FunctionsIn::Everywhere,
    )]
}

/// CR 702.52a
fn dredge(count: i32) -> Vec<Ability> {
    let effect =
        sequence([Effect::Mill { who: Group::You, amount: Amount::Is(count) }, put(Group::This, Destination::Hand)]);
    let instead = Replacement::Instead { event: ReplaceableEvent::Draw(Group::You), optional: true, effect };
    let enough = at_least(Amount::count(cards_of(Zone::Library, Group::You)), count);
    vec![static_ability(Some(enough), vec![Continuous::Replace(instead)], FunctionsIn::InGraveyard)]
}

/// At the beginning of each such step of yours, for the rest of the game.
fn in_each_step(step: Step, effect: Effect) -> Effect {
    let ability = Arc::new(triggered(Trigger::Begins(step, Group::You), plain(effect)));
    Effect::Delayed { ability, repeats: true, duration: Duration::Forever }
}

/// CR 702.50a
fn epic() -> Vec<Ability> {
    let cant_cast = Continuous::Rule(Rule::CantCast { who: Group::You, spells: Group::Spells(Vec::new()) });
    let except = vec![Change::LoseExpanded("epic".into())];
    let copy = Effect::CopySpell { what: FIRST, new_targets: true, target: None, except };
    let steps = [
        Effect::Apply(vec![cant_cast], Duration::Forever),
        remember(Variable(0), Effect::Bind(Group::This)),
        in_each_step(Step::Upkeep, copy),
    ];
    vec![
        AbilityKind::Spell(plain(only_if(is(Group::This, Filter::HasExpanded("epic".into())), sequence(steps)))).into(),
    ]
}

/// CR 702.192a
fn paradigm(name: Word) -> Vec<Ability> {
    let resolved = Word::from(&format!("following the paradigm of {name}"));
    let copy = remember(Variable(0), Effect::CopyCard(Group::This));
    let again = in_each_step(Step::FirstMain, sequence([copy, cast(Group::You, FIRST, CastingTerms::free())]));
    let first = only_if(
        not(is(Group::You, Filter::Designated(resolved))),
        sequence([Effect::Designate(Group::You, resolved), again]),
    );
    vec![AbilityKind::Spell(plain(sequence([first, put(Group::This, Destination::Exile)]))).into()]
}

/// CR 702.154a
fn enlist() -> Vec<Ability> {
    let ready = Filter::AnyOf(vec![Filter::Has(Keyword::Haste), Filter::NewlyControlled.negated()]);
    let helpers =
        narrowed(creatures_of(Group::You), vec![Filter::Tapped.negated(), Filter::Attacking.negated(), ready]);
    let tap = may(Group::You, remember(Variable(0), Effect::Tap(Choice::one(helpers).into())));
    let boost =
        modify(Group::This, vec![Change::Boost(Amount::of(Value::Power, FIRST), Amount::Is(0))], Duration::EndOfTurn);
    let then = sequence([reflexive(boost), announce(Group::You, "enlist", Some(Group::This))]);
    vec![AbilityKind::AsAttacks(Arc::new(if_done(tap, then, Effect::NOTHING))).into()]
}

/// CR 702.110. It is reported first, since the creature may exploit itself.
fn exploit() -> Vec<Ability> {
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
fn firebending(cx: &mut Context, count: &syntax::amount::Amount) -> Option<Vec<Ability>> {
    let count = cx.apart(cx.scope.granted, |cx| amount(cx, count))?;
    let terms = Arc::new(ManaTerms { lasts_the_combat: true, ..ManaTerms::default() });
    let add = Effect::AddMana { who: Group::You, mana: Production::Exactly(vec![ManaType::Red], count), terms };
    Some(when(attacks(), sequence([add, announce(Group::You, "firebend", None)])))
}

/// CR 702.174
fn gift(cx: &mut Context, gift: Gift) -> Option<Vec<Ability>> {
    let present = match gift {
        Gift::Card => "draws a card",
        Gift::Food => "creates a Food token",
        Gift::Treasure => "creates a Treasure token",
        Gift::TappedFish => "creates a tapped 1/1 blue Fish creature token",
        Gift::Octopus => "creates an 8/8 blue Octopus creature token",
        Gift::ExtraTurn => "takes an extra turn after this one",
    };
    cx.facts.extend([Fact::Gives(Link::Cost("gift".into())), Fact::Gives(Link::Player)]);
    let give = sequence([
        instructions(cx, &format!("The chosen player {present}."))?,
        announce(Group::You, "give a gift", None),
    ]);
    let promise = Cost::Do(Box::new(Effect::Name { who: Group::You, naming: NamedChoice::Player(Group::Opponents) }));
    let given = if cx.source.is_spell() {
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
fn gravestorm() -> Vec<Ability> {
    vec![on_cast(None, copies(Amount::TimesThisTurn(Box::new(Trigger::dies(Group::Permanents(Vec::new()))))))]
}

/// CR 702.55a
fn haunt(cx: &mut Context) -> Vec<Ability> {
    cx.facts.push(Fact::Gives(Link::Haunt));
    let gone = if cx.source.is_spell() {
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
    vec![trigger_ability(triggered(gone, targeting(Group::creatures(), sequence(steps))))]
}

/// CR 702.121a
fn melee() -> Vec<Ability> {
    let attack = Trigger::Attacks { attacker: creatures_of(Group::You), whom: Some(Group::Candidate) };
    let attacked = such_that(at_least(Amount::TimesSince(Period::Combat, Box::new(attack)), 1));
    let count = Amount::count(narrowed(Group::Opponents, vec![attacked]));
    when(attacks(), modify(Group::This, vec![Change::Boost(count.clone(), count)], Duration::EndOfTurn))
}

/// CR 702.39a
fn provoke() -> Vec<Ability> {
    let block = Continuous::Rule(Rule::MustBlock { blocker: Group::Target(0), attacker: Group::This });
    let steps = [Effect::Apply(vec![block], Duration::EndOfCombat), Effect::Untap(Group::Target(0).into())];
    let body = targeting(creatures_of(Group::DefendingPlayer), may(Group::You, sequence(steps)));
    vec![trigger_ability(triggered(attacks(), body))]
}

/// CR 702.88a
fn rebound() -> Vec<Ability> {
    let again = later(Trigger::Begins(Step::Upkeep, Group::You), cast(Group::You, FIRST, CastingTerms::free()));
    let exiled = Group::Cards(Zone::Exile, vec![Filter::Is(event_object())]);
    let then = sequence([remember(Variable(0), Effect::Bind(exiled)), again]);
    let from_hand = vec![Filter::WasCast(Some(Zone::Hand)), Filter::OwnedBy(Group::You)];
    vec![as_it_resolves(from_hand, Destination::Exile, Some(then))]
}

/// CR 702.112a
fn renown(count: i32) -> Option<Vec<Ability>> {
    let Effect::If { condition, then, .. } = action::grow_once(Amount::Is(count), "renowned") else {
        return None;
    };
    let hits = Trigger::Damages { source: Group::This, to: everyone(), combat: Some(true) };
    Some(vec![trigger_ability(Triggered { condition: Some(condition), ..triggered(hits, plain(*then)) })])
}

/// CR 702.136a
fn riot() -> Vec<Ability> {
    let counter = may(Group::You, Effect::EnterWithCounters(CounterKind::PLUS_ONE, Amount::ONE));
    let haste = Effect::EnterChanged(vec![Change::Gain(Keyword::Haste.into())], Some(Duration::Forever));
    vec![as_it_enters(if_done(counter, Effect::NOTHING, haste))]
}

/// CR 702.60a
fn ripple(count: i32) -> Vec<Ability> {
    let reveal =
        remember(Variable(0), Effect::Reveal { who: Group::You, what: top(Group::You, Amount::Is(count)).into() });
    let left = Group::Cards(Zone::Library, vec![Filter::Is(FIRST)]);
    let alike = narrowed(left.clone(), vec![Filter::Shares(Characteristic::Name, Group::This)]);
    let steps =
        [reveal, cast(Group::You, alike, CastingTerms::free()), put(left, Destination::Library(LibraryPlace::Bottom))];
    vec![on_cast(None, may(Group::You, sequence(steps)))]
}

/// CR 702.95a
fn soulbond() -> Vec<Ability> {
    let single = such_that(not(Condition::Exists(Group::PairedWith(Box::new(Group::Candidate)))));
    let free = narrowed(creatures_of(Group::You), vec![single]);
    let others = narrowed(free.clone(), vec![other_than(Group::This)]);
    let is_free = |group| Condition::Exists(narrowed(free.clone(), vec![Filter::Is(group)]));
    let choose = remember(Variable(0), Effect::Choose { who: Group::You, choice: Choice::one(others.clone()) });
    let pairing = |enters, partner, effect| {
        let condition = Some(both(Some(is_free(Group::This)), is_free(partner)));
        trigger_ability(Triggered { condition, ..triggered(Trigger::enters(enters), plain(may(Group::You, effect))) })
    };
    vec![
        pairing(Group::This, others, sequence([choose, Effect::Pair(Group::This, FIRST)])),
        pairing(
            narrowed(creatures_of(Group::You), vec![other_than(Group::This)]),
            event_object(),
            Effect::Pair(Group::This, event_object()),
        ),
    ]
}

/// CR 702.40a
fn storm() -> Vec<Ability> {
    let earlier = Trigger::Casts { who: everyone(), spell: Group::Spells(vec![Filter::Older(Group::This)]) };
    vec![on_cast(None, copies(Amount::TimesThisTurn(Box::new(earlier))))]
}

/// CR 702.44a
fn sunburst(cx: &mut Context) -> Option<Vec<Ability>> {
    require(!cx.scope.granted)?;
    let kind =
        if cx.source.types().is(CardType::Creature) { CounterKind::PLUS_ONE } else { CounterKind::named("charge") };
    Some(vec![as_it_enters(Effect::EnterWithCounters(kind, Amount::ColorsSpent))])
}

/// CR 702.149a
fn training(cx: &mut Context) -> Option<Vec<Ability>> {
    meaning(
        cx,
        "Whenever this creature attacks while you control an attacking creature with power greater than this creature's power, put a +1/+1 counter on this creature.",
    )
}

pub const TRIBUTE: &str = "Pay tribute";

/// CR 702.104a
fn tribute(cx: &mut Context, count: i32) -> Vec<Ability> {
    let counters = Effect::EnterWithCounters(CounterKind::PLUS_ONE, Amount::Is(count));
    cx.facts.push(Fact::Gives(Link::Cost("tribute".into())));
    vec![as_it_enters(sequence([
        Effect::Name { who: Group::You, naming: NamedChoice::Player(Group::Opponents) },
        Effect::Name {
            who: Group::ChosenPlayer,
            naming: NamedChoice::Word(vec![TRIBUTE.into(), "Refuse tribute".into()]),
        },
        only_if(Condition::ChosenWord(TRIBUTE.into()), counters),
    ]))]
}

/// CR 702.89a
fn umbra_armor() -> Vec<Ability> {
    let effect = sequence([
        Effect::RemoveDamage(Group::Attached),
        Effect::Destroy { what: Group::This.into(), can_regenerate: true },
    ]);
    let instead =
        Replacement::Instead { event: ReplaceableEvent::BeDestroyed(Group::Attached), optional: false, effect };
    vec![replacement_ability(instead, FunctionsIn::OnBattlefield)]
}

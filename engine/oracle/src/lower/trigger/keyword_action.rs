//! The rarer events: those of [`KeywordAction`], of mana, of counters and of abilities.

use crate::lower::dungeon;
use crate::lower::event::{self, Happening, matched_aside, object_of, only_when, per_counter};
use crate::lower::prelude::*;
use crate::syntax::keyword_action::{Cause, Impersonal, ManaMade, ObjectAction, PlayerAction, Rolled};
use crate::syntax::phrase::NounPhrase;

/// What a player does.
pub fn of_player(cx: &mut Context, action: &PlayerAction, who: Group) -> Option<Happening> {
    Some(match action {
        PlayerAction::Plain(action) if *action == named_action("manifest dread") => {
            let card = Group::Cards(Zone::Graveyard, vec![Filter::Is(Group::Event(Role::Other))]);
            cx.facts.push(Fact::EventBuried(card));
            does(who, *action, None).into()
        }
        PlayerAction::Plain(action) if *action == named_action("clash") => {
            cx.facts.push(Fact::Clashed(is(Group::Event(Role::Other), Filter::Is(Group::You))));
            does(who, *action, None).into()
        }
        PlayerAction::Plain(action) => does(who, *action, None).into(),
        PlayerAction::Expends(mana) => does(who, KeywordAction::Expend(*mana), None).into(),
        PlayerAction::New(name, object) => done_to(cx, object, |what| does(who, named_action(name), Some(what)))?,
        PlayerAction::SearchesOwnLibrary => {
            let is_own = is(Group::Event(Role::Other), Filter::Is(Group::Event(Role::Player)));
            only_when(does(who, KeywordAction::Search, None), is_own).into()
        }
        PlayerAction::UnlocksThisDoor => {
            does(who, KeywordAction::Unlock(cx.source.face.name), Some(Group::This)).into()
        }
        PlayerAction::GetsEnergy => Trigger::GetsCounters { what: who, kind: Some(CounterKind::Energy) }.into(),
        PlayerAction::Bends => {
            let bends = |verb| does(who.clone(), named_action(verb), None);
            Trigger::Any(["waterbend", "earthbend", "firebend", "airbend"].map(bends).to_vec()).into()
        }
        PlayerAction::Rolls(rolled) => rolls(who, rolled),
        PlayerAction::RollsToVisit => {
            cx.facts.push(Fact::Rolled(Amount::Event));
            does(who, KeywordAction::RollToVisit, None).into()
        }
        PlayerAction::TapsForMana(object, mana) => {
            done_to(cx, object, |what| Trigger::TapsForMana { who, what, mana: mana_made(*mana) })?
        }
        PlayerAction::Exerts(object) => done_to(cx, object, |what| does(who, KeywordAction::Exert, Some(what)))?,
        PlayerAction::CastsOrCopies(object) => done_to(cx, object, |spell| {
            let casts = Trigger::Casts { who: who.clone(), spell: spell.clone() };
            Trigger::Any(vec![casts, does(who, KeywordAction::CopySpell, Some(spell))])
        })?,
        PlayerAction::Copies(object) => done_to(cx, object, |spell| does(who, KeywordAction::CopySpell, Some(spell)))?,
        PlayerAction::CreatesOrSacrifices(object) => done_to(cx, object, |what| {
            let creates = Trigger::Creates { who: who.clone(), token: what.clone() };
            Trigger::Any(vec![creates, Trigger::Sacrifices { who, what }])
        })?,
        // Only what was untapped is reported, and by then it is tapped.
        PlayerAction::Taps(object) => done_to(cx, object, |mut what| {
            if let Group::Permanents(filters) = &mut what {
                filters.retain(|filter| *filter != Filter::Tapped.negated());
            }
            does(who, named_action("tap"), Some(what))
        })?,
        // CR 502.3: in that step each player untaps their own.
        PlayerAction::UntapsInStep(object) => done_to(cx, object, |what| {
            let in_step = both(Some(Condition::TurnOf(Group::You)), Condition::During(Steps::only(Step::Untap)));
            only_when(Trigger::BecomesUntapped(narrowed(what, vec![Filter::ControlledBy(who)])), in_step)
        })?,
        PlayerAction::TurnsFaceUp(object) => {
            done_to(cx, object, |what| does(who, KeywordAction::TurnFaceUp, Some(what)))?
        }
        PlayerAction::PutsCounters(counters, object) => {
            let (object, what) = object_of(cx, object)?;
            let by_them = is(Group::Event(Role::Player), Filter::Is(who));
            let event = only_when(Trigger::GetsCounters { what, kind: counters.kind }, by_them);
            per_counter(*counters, event).with(&object, Role::Object)
        }
        PlayerAction::PutsSticker(kind, object) => {
            cx.facts.push(Fact::EventSticker);
            let puts = |what| does(who, KeywordAction::PutSticker(*kind), what);
            match object {
                Some(object) => done_to(cx, object, |what| puts(Some(what)))?,
                None => puts(None).into(),
            }
        }
        PlayerAction::ActivatesKeyword(keywords, source) => {
            let source = cx.optional(source, matched_aside)?.unwrap_or_else(anything);
            let uses = |keyword: &Word| Trigger::Uses { who: who.clone(), keyword: *keyword, source: source.clone() };
            with_ability(one_or(keywords.iter().map(uses).collect(), Trigger::Any).into())
        }
        // CR 701.54a: each time the Ring tempts you, you choose one if you can.
        PlayerAction::ChoosesRingBearer => {
            require(who == Group::You)?;
            only_when(does(who, named_action(dungeon::TEMPTED), None), Condition::Exists(dungeon::ring_bearer())).into()
        }
        PlayerAction::Kicks(spell) => done_to(cx, spell, |spell| does(who, KeywordAction::Kick, Some(spell)))?,
        PlayerAction::Pays(cost, is_paid) => super::indirect::payment(cx, cost, who, *is_paid)?.into(),
        PlayerAction::ActivatesWithoutTapping(source) => done_to(cx, source, |source| {
            let for_mana = does(who.clone(), KeywordAction::ActivateManaAbility, Some(source.clone()));
            let lacks_tap = is(Group::Event(Role::Other), Filter::HasActivated(ActivatedKind::Tap).negated());
            only_when(Trigger::Any(vec![Trigger::Activates { who, source }, for_mana]), lacks_tap)
        })?,
        PlayerAction::SolvesCase => {
            let case = Group::Permanents(vec![Filter::Subtype(Subtype::new("Case")), Filter::ControlledBy(who)]);
            Trigger::Designated(case, "solved".into()).into()
        }
        PlayerAction::Activates { source, targets } => with_ability(activates(cx, who, source, targets)?),
    })
}

/// The event of a verb that has this object.
fn done_to(cx: &mut Context, object: &NounPhrase, event: impl FnOnce(Group) -> Trigger) -> Option<Happening> {
    let (object, what) = object_of(cx, object)?;
    Some(Happening::from(event(what)).with(&object, Role::Object))
}

fn rolls(who: Group, rolled: &Rolled) -> Happening {
    let roll = does(who.clone(), KeywordAction::Roll, None);
    match rolled {
        Rolled::OneOrMoreDice => Happening::from(roll).once_per(Role::Player),
        Rolled::Die => roll.into(),
        Rolled::Natural(result) => does(who, named_action(&format!("roll a natural {result}")), None).into(),
        Rolled::Nth(nth) => Trigger::NthThisTurn(*nth, Box::new(roll)).into(),
        Rolled::OneOf(results) => {
            let result_is = |result: &i32| Condition::Compare(Amount::Event, Comparison::Equal, Amount::Is(*result));
            only_when(roll, one_or(results.iter().map(result_is).collect(), Condition::Any)).into()
        }
        Rolled::OrHigher(least) => only_when(roll, at_least(Amount::Event, *least)).into(),
    }
}

fn mana_made(mana: ManaMade) -> ManaTypes {
    match mana {
        ManaMade::Any => ManaTypes::all(),
        ManaMade::Of(mana_type) => ManaTypes::only(mana_type),
    }
}

fn activates(
    cx: &mut Context,
    who: Group,
    source: &Option<NounPhrase>,
    targets: &Option<NounPhrase>,
) -> Option<Happening> {
    let (object, source) = cx.optional(source, object_of)?.unzip();
    let mut event = Trigger::Activates { who, source: source.unwrap_or_else(anything) };
    if let Some((_, targets)) = cx.optional(targets, object_of)? {
        event = only_when(event, is(Group::Event(Role::Other), Filter::Targets(targets)));
    }
    Some(match object {
        Some(object) => Happening::from(event).with(&object, Role::Object),
        None => event.into(),
    })
}

/// Lets later words refer to the ability that was activated.
fn with_ability(event: Happening) -> Happening {
    let ability = Phrase { how: How::Bare, ..Phrase::of(Mention::one(Group::Abilities(Vec::new()), Sort::ABILITY)) };
    event.with(&ability, Role::Other)
}

/// What an object does, or has done to it.
pub fn of_object(cx: &mut Context, action: &ObjectAction, what: Group) -> Option<Happening> {
    let who = everyone();
    let event = match action {
        ObjectAction::Plain(action) => does(who, *action, Some(what)),
        ObjectAction::Transitive(action, object) => {
            let (object, other) = object_of(cx, object)?;
            let event = Trigger::Does { who, keyword_action: *action, what: Some(what), other: Some(other) };
            return Some(Happening::from(event).with(&object, Role::Other));
        }
        ObjectAction::Explores(card) => {
            let (_, card) = object_of(cx, card)?;
            Trigger::Does { who, keyword_action: named_action("explore"), what: Some(what), other: Some(card) }
        }
        ObjectAction::TappedForChosenColor => {
            cx.needs(Link::Color)?;
            let tapped_for = |color: Color| {
                let mana = ManaTypes::only(color.into());
                let event = Trigger::TapsForMana { who: who.clone(), what: what.clone(), mana };
                only_when(event, Condition::ChosenColor(color))
            };
            Trigger::Any(Color::ALL.map(tapped_for).to_vec())
        }
        ObjectAction::TappedFor(mana) => Trigger::TapsForMana { who, what, mana: mana_made(*mana) },
        ObjectAction::BecomesLevel(level) => Trigger::Designated(what, format!("level {level}").as_str().into()),
        ObjectAction::Designated(designation) => Trigger::Designated(what, *designation),
        ObjectAction::Transforms => Trigger::Transforms(what),
        ObjectAction::Milled => Trigger::Mills { who, card: what },
        ObjectAction::Sacrificed => Trigger::Sacrifices { who, what },
        // What damage destroys is not reported, and only a creature is destroyed so (CR 704.5g).
        ObjectAction::Destroyed => {
            require(filters_of(&what).contains(&Filter::Type(CardType::Creature).negated()))?;
            does(who, KeywordAction::Destroy, Some(what))
        }
    };
    Some(event.into())
}

/// The events that have no subject of the usual kind.
pub fn impersonal(cx: &mut Context, event: &Impersonal) -> Option<Trigger> {
    Some(match event {
        Impersonal::RingTemptsYou => does(Group::You, named_action(dungeon::TEMPTED), None),
        Impersonal::PlayersFinishVoting => does(everyone(), KeywordAction::FinishVoting, None),
        Impersonal::NthSpellOfTurn(nth, spells) => {
            let spells = crate::lower::noun::description(cx, spells).filter(|it| it.mention.sort == Sort::SPELL)?;
            cx.mentions.push(spells.mention.by(event_object()));
            let casts = Trigger::Casts { who: everyone(), spell: spells.group };
            let so_far = Amount::TimesThisTurn(Box::new(casts.clone()));
            only_when(casts, Condition::Compare(so_far, Comparison::Equal, Amount::Is(i32::from(*nth))))
        }
        Impersonal::CausesTrigger { cause: event, own } => {
            let cause = Box::new(cause(cx, event)?);
            cx.mentions.push(Mention::one(Group::Event(Role::Other), Sort::ABILITY));
            Trigger::CausesTrigger { cause, own: *own }
        }
        Impersonal::DaytimeChanges => does(everyone(), KeywordAction::ChangeDaytime, None),
        Impersonal::HauntedCreatureDies => Trigger::dies(Group::Attached),
        Impersonal::FinalChapterResolves(saga) => {
            let (saga, what) = object_of(cx, saga)?;
            cx.mentions.push(saga.mention.by(event_object()));
            does(everyone(), KeywordAction::FinishSaga, Some(what))
        }
        Impersonal::LastCounterRemoved(kind, from) => {
            Trigger::LosesCounters { what: known(cx, from)?, kind: Some(*kind), last: true }
        }
        Impersonal::NthCounterPut(nth, kind, on) => this(cx, on).map(|()| nth_counter_put(i32::from(*nth), *kind))?,
        Impersonal::OpponentCausesDiscard(cards) if cards.is_plural() => {
            let cards = phrase(cx, cards)?;
            cx.mentions.extend([Mention::lost(Sort::PLAYER), cards.mention.by(event_object())]);
            let discards = Trigger::Discards { who: Group::You, card: cards.matched()? };
            together(1, None, only_when(discards, caused_by_opponent()))
        }
        Impersonal::OpponentCausesDiscard(card) => {
            let card = matched(cx, card)?;
            cx.mentions.push(Mention::lost(Sort::PLAYER));
            only_when(Trigger::Discards { who: Group::You, card }, caused_by_opponent())
        }
        Impersonal::SpellOrAbility { is_yours, does: action, what } => {
            let what = matched_aside(cx, what)?;
            cx.mentions.extend((!is_yours).then(|| Mention::player(Group::Event(Role::Player))));
            does(if *is_yours { Group::You } else { Group::Opponents }, *action, Some(what))
        }
        Impersonal::DamageIsDealt { combat, to } => {
            let to = matched_aside(cx, to)?;
            cx.facts.push(Fact::EventAmount);
            together(1, Some(Role::Other), Trigger::Damages { source: anything(), to, combat: *combat })
        }
    })
}

/// CR 122.7
fn nth_counter_put(nth: i32, kind: CounterKind) -> Trigger {
    let total = Amount::of(Value::Counters(Some(kind)), Group::This);
    let had_fewer = Condition::Compare(minus(total.clone(), Amount::Event), Comparison::Less, Amount::Is(nth));
    only_when(
        Trigger::GetsCounters { what: Group::This, kind: Some(kind) },
        both(Some(had_fewer), at_least(total, nth)),
    )
}

pub fn caused_by_opponent() -> Condition {
    is(Group::Resolving, Filter::ControlledBy(Group::Opponents))
}

/// "except the first one they draw in each of their draw steps", of a player who has drawn so many in this step.
pub fn beyond_first_draw(who: Group, drawn: i32) -> Condition {
    let draws = Amount::TimesSince(Period::Step, Box::new(Trigger::Draws(who.clone())));
    let so_far = Condition::Compare(draws, Comparison::Equal, Amount::Is(drawn));
    not(Condition::All(vec![Condition::TurnOf(who), Condition::During(Steps::only(Step::Draw)), so_far]))
}

/// What causes an ability to trigger (CR 603.2d).
pub fn cause(cx: &mut Context, cause: &Cause) -> Option<Trigger> {
    cx.aside(|cx| event::event(cx, cause))
}

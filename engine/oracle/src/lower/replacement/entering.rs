//! Effects that change how a permanent enters (CR 614.1c, 614.1d).

use super::instead::without_targets;
use crate::lower::prelude::*;
use crate::lower::{change, destination, instruction, keywords, movement, noun, predicate, sentence};
use crate::syntax::change::Being;
use crate::syntax::entering::{AsThisEnters, Entering, Entry, EntryVerb, Manner, OthersEntry, OwnEntry, ThisWay};
use crate::syntax::movement::WithCounters;

/// What is said of this object as it enters, or of a spell before it does.
pub fn entering(cx: &mut Context, entering: &Entering, subject: &Phrase) -> Option<Effect> {
    let is_entering = cx.scope.entering && subject.group == Group::This;
    cx.read(entering, |cx, verb| match verb {
        EntryVerb::Enters { entry, .. } if is_entering => enters(cx, entry),
        EntryVerb::Enters { entry, .. } if subject.is_whole() && subject.mention.sort == Sort::PERMANENT => {
            for_a_time(cx, subject, entry)
        }
        EntryVerb::Enters { entry, is_statement } => require(*is_statement).and_then(|()| of_spell(cx, subject, entry)),
        EntryVerb::BecomesOneOf(options) => require(is_entering).and_then(|()| becomes(cx, options)),
    })
}

/// "This turn, each creature you control enters with ..."
fn for_a_time(cx: &mut Context, subject: &Phrase, entry: &Entry) -> Option<Effect> {
    let duration = Duration::clone(cx.scope.duration.as_deref()?);
    cx.facts.push(Fact::UsesDuration);
    let effect = cx.about(subject.mention.member(event_object()), |cx| enters(cx, entry))?;
    Some(Effect::Apply(vec![Continuous::Replace(Replacement::Enters(subject.group.clone(), effect))], duration))
}

/// Adds what a later sentence says of how the permanents of an instruction enter.
pub fn this_way(cx: &mut Context, tree: &ThisWay, enters_with: &mut EntersWith) -> Option<()> {
    let (kind, entry) = match tree {
        ThisWay::TappedAndAttacking(whom) => {
            (enters_with.tapped, enters_with.attacking) = (true, true);
            enters_with.attacks = cx.optional(whom, destination::defender)?;
            return Some(());
        }
        ThisWay::Enter(kind, entry) => (kind, entry),
    };
    let kind = cx.aside(|cx| cx.optional(kind, noun::description))?;
    let effect = cx.about(Mention::one(event_object(), Sort::PERMANENT), |cx| enters(cx, entry))?;
    require(!effect.any(&|it| matches!(it, Effect::EnterAsCopy { .. } | Effect::EnterUnder(_))))?;
    match (kind, effect) {
        (None, Effect::EnterTapped) => enters_with.tapped = true,
        (None, Effect::EnterWithCounters(kind, count @ (Amount::Is(_) | Amount::X))) => {
            enters_with.counters.push((kind, count))
        }
        (None, effect) => enters_with.as_it_enters = Some(effect),
        (Some(kind), effect) => {
            let Group::Permanents(filters) = kind.group else { return None };
            enters_with.as_it_enters = Some(only_if(Condition::Is(event_object(), filters), effect));
        }
    }
    Some(())
}

/// What is set up for a spell holds for the permanent that it becomes.
fn of_spell(cx: &mut Context, subject: &Phrase, entry: &Entry) -> Option<Effect> {
    require(subject.is_one() && subject.mention.sort == Sort::SPELL)?;
    let spell = cx.keep(subject.group.clone())?;
    let set_up =
        |effect| Effect::Apply(vec![Continuous::Replace(Replacement::Enters(spell, effect))], Duration::Forever);
    Some(match enters(cx, entry)? {
        // CR 608.2h: the number is worked out now.
        Effect::EnterWithCounters(kind, amount) if !matches!(amount, Amount::Is(_) | Amount::X) => {
            Effect::WithX(amount, Box::new(set_up(Effect::EnterWithCounters(kind, Amount::X))))
        }
        effect => set_up(effect),
    })
}

/// CR 707.2
fn becomes(cx: &mut Context, options: &[Being]) -> Option<Effect> {
    let this = cx.this();
    let options = cx.each(options, |cx, being| Some(Effect::EnterChanged(change::being(cx, being, &this)?, None)))?;
    cx.facts.extend([Fact::Gives(Link::Power), Fact::Gives(Link::Toughness)]);
    Some(Effect::OneOf { who: Group::You, options })
}

fn enters(cx: &mut Context, entry: &Entry) -> Option<Effect> {
    Some(match entry {
        Entry::EscapesWith(counters) => only_if(was_paid("escape"), with_counters(cx, counters)?),
        Entry::EscapesWithOneOf(kinds) => only_if(was_paid("escape"), manner(cx, &Manner::WithOneOf(kinds.clone()))?),
        Entry::UnderOpponent => sequence([
            Effect::Name { who: Group::You, naming: NamedChoice::Player(Group::Opponents) },
            Effect::EnterUnder(Group::ChosenPlayer),
        ]),
        Entry::In(manners) => sequence(cx.each(manners, manner)?),
    })
}

fn manner(cx: &mut Context, manner: &Manner) -> Option<Effect> {
    Some(match manner {
        Manner::Tapped => Effect::EnterTapped,
        Manner::Untapped => Effect::EnterUntapped,
        Manner::Prepared => Effect::Prepare(event_object(), true),
        Manner::WithOneOf(kinds) => Effect::OneOf {
            who: Group::You,
            options: kinds.iter().map(|kind| Effect::EnterWithCounters(*kind, Amount::ONE)).collect(),
        },
        Manner::WithTwoOf(keywords) => {
            let with = |keyword: &Keyword| Effect::EnterWithCounters(CounterKind::Keyword(*keyword), Amount::ONE);
            let mut options = Vec::new();
            for (place, first) in keywords.iter().enumerate() {
                options.extend(keywords[place + 1..].iter().map(|second| sequence([with(first), with(second)])));
            }
            Effect::OneOf { who: Group::You, options }
        }
        Manner::With(counters) => with_counters(cx, counters)?,
        Manner::WithAbilities(abilities) => {
            let gains = keywords::granted(cx, abilities)?.into_iter().map(Change::Gain).collect();
            Effect::EnterChanged(gains, Some(Duration::Forever))
        }
        Manner::AsCopy(original, except) => Effect::EnterAsCopy {
            of: phrase(cx, original)?.selection()?,
            except: cx.optional(except, change::exceptions)?.unwrap_or_default(),
        },
        Manner::As(being) => {
            let changes = change::being(cx, being, &Mention::one(Group::Candidate, Sort::PERMANENT))?;
            Effect::EnterChanged(changes, Some(Duration::Forever))
        }
    })
}

fn with_counters(cx: &mut Context, counters: &WithCounters) -> Option<Effect> {
    let counters = movement::with_counters(cx, counters)?;
    Some(sequence(counters.into_iter().map(|(kind, amount)| Effect::EnterWithCounters(kind, amount))))
}

pub fn own_entry(cx: &mut Context, entry: &OwnEntry) -> Option<Vec<Continuous>> {
    cx.read(entry, |cx, AsThisEnters { named, on_entering, on_turning_up, sentences }| {
        cx.optional(named, this)?;
        cx.mentions.push(cx.this());
        let has_x = cx.source.costs_x() || cx.given().any(|link| link == Link::KickerX);
        let x = if has_x && !cx.scope.granted { X::Bound } else { X::Unbound };
        let effect = cx.scoped(
            |scope| (scope.entering, scope.x) = (true, x),
            |cx| without_targets(cx, |cx| sentence::sentences(cx, sentences)),
        )?;
        require(named.is_some() || is_about_entry(&effect))?;
        require(!on_entering || !effect.any(&needs_permanent))?;
        let effect = kept(cx, effect)?;
        let entering = on_entering.then(|| Replacement::Enters(Group::This, effect.clone()));
        let turning_up = on_turning_up.then_some(Replacement::TurnsFaceUp(Group::This, effect));
        Some(entering.into_iter().chain(turning_up).map(Continuous::Replace).collect())
    })
}

/// What happens as this permanent transforms, or else as it becomes attached.
pub fn as_it_changes(
    cx: &mut Context,
    transforms: bool,
    sentences: &syntax::sentence::Sentences,
) -> Option<Replacement> {
    let effect =
        cx.scoped(|scope| scope.is_static = false, |cx| without_targets(cx, |cx| sentence::sentences(cx, sentences)))?;
    Some(if transforms { Replacement::Transforms } else { Replacement::BecomesAttached }(
        Group::This,
        kept(cx, effect)?,
    ))
}

/// The tally of the life that was paid as a permanent entered.
pub const LIFE_PAID: &str = "life paid";

/// A choice or a payment with nothing after it is kept for linked abilities (CR 607.2d, 607.2g).
fn kept(cx: &mut Context, effect: Effect) -> Option<Effect> {
    let link = match &effect {
        Effect::Choose { who: Group::You, choice } if choice.count == Count::ONE => Link::ChosenObject,
        Effect::PayAny { who: Group::You, what: Resource::Life } => Link::LifePaid,
        _ => return Some(effect),
    };
    let (variable, result) = cx.used_variable()?;
    cx.facts.push(Fact::Gives(link));
    let keep = match link {
        Link::LifePaid => Effect::Tally(Group::This, LIFE_PAID.into(), Amount::Remembered(variable)),
        _ => Effect::KeepChoice(result),
    };
    Some(sequence([remember(variable, effect), keep]))
}

/// Whether a statement with no "as this enters" is a replacement effect all the same.
fn is_about_entry(effect: &Effect) -> bool {
    let is_offer = matches!(effect, Effect::IfDone { attempt, .. } if attempt.any(&changes_entry));
    is_offer || effect.any(&changes_entry) && !effect.any(&|part| !changes_entry(part) && !is_frame(part))
}

fn changes_entry(part: &Effect) -> bool {
    matches!(
        part,
        Effect::EnterTapped
            | Effect::EnterWithCounters(..)
            | Effect::EnterAsCopy { .. }
            | Effect::EnterChanged(_, Some(_))
            | Effect::Prepare(..)
            | Effect::EnterUnder(_)
    )
}

/// Whether it only holds other effects, or makes a choice for them.
fn is_frame(part: &Effect) -> bool {
    matches!(
        part,
        Effect::Sequence(_)
            | Effect::If { .. }
            | Effect::May { .. }
            | Effect::WithX(..)
            | Effect::Name { .. }
            | Effect::OneOf { .. }
    )
}

/// What enters is not a permanent yet, so none of this can be done to it.
fn needs_permanent(part: &Effect) -> bool {
    matches!(
        part,
        Effect::Apply(..)
            | Effect::PutCounters { on: Selection::All(Group::This), .. }
            | Effect::Attach { .. }
            | Effect::Sacrifice { what: Selection::All(Group::This), .. }
    )
}

pub fn others_entry(cx: &mut Context, entry: &OthersEntry) -> Option<Continuous> {
    cx.read(entry, |cx, others| {
        let subject = predicate::subject(cx, &others.subject)?;
        require(subject.is_whole() && subject.mention.sort == Sort::PERMANENT)?;
        let effect = cx.about(subject.mention.member(Group::Event(Role::Object)), |cx| {
            enters(cx, &others.entry).filter(|_| instruction::where_x(cx, &others.where_x).is_some())
        })?;
        // CR 614.12: it does not apply to its own source as that enters.
        let not_this = Some(other_than(Group::This)).filter(|it| !filters_of(&subject.group).contains(it));
        Some(Continuous::Replace(Replacement::Enters(narrowed(subject.group, Vec::from_iter(not_this)), effect)))
    })
}

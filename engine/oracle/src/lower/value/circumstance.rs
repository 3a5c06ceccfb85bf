//! Conditions about the game as a whole, about how a spell was cast, and about what an ability has done so far.

use crate::lower::amount::{excess_damage, one_if, tally};
use crate::lower::condition::{bound, not_if};
use crate::lower::history::how_often;
use crate::lower::noun::description;
use crate::lower::prelude::*;
use crate::lower::time::{during, on_your_turn};
use crate::lower::{action, chance, filter, keyword_built};
use crate::syntax::circumstance::{Circumstance, DidThisWay, Doer, Game, TookPart};
use crate::syntax::phrase::NounPhrase;

pub fn circumstance(cx: &mut Context, tree: &Circumstance) -> Option<Condition> {
    Some(match tree {
        Circumstance::Game(tree) => game(*tree),
        Circumstance::TurnOf { whose, is_denied } => not_if(*is_denied, Condition::TurnOf(possessive(cx, whose)?)),
        Circumstance::Tempted(count) => at_least(tally("temptations", Group::You), *count),
        Circumstance::Activated(count) => at_least(activations(cx)?, *count),
        Circumstance::SacrificedFor(ability) => {
            happened(Trigger::Sacrifices { who: everyone(), what: Group::SpentOn(Box::new(known(cx, ability)?)) })
        }
        Circumstance::Chooses(who, word) => {
            known(cx, who)?;
            require(cx.known().any(|fact| matches!(fact, Fact::Gives(Link::Word(given)) if given == word)))?;
            Condition::ChosenWord(*word)
        }
        Circumstance::NthTime { comparison, nth, is_short } => {
            require(!is_short || cx.known().any(|fact| matches!(fact, Fact::Compared(Amount::Resolutions, _))))?;
            Condition::Compare(Amount::Resolutions, *comparison, Amount::Is(i32::from(*nth)))
        }
        Circumstance::Paid { name, is_denied } => {
            cx.needs(Link::Cost((*name).into()))?;
            not_if(*is_denied, was_paid(name))
        }
        Circumstance::TributeUnpaid => {
            cx.needs(Link::Cost("tribute".into()))?;
            not(Condition::ChosenWord(keyword_built::TRIBUTE.into()))
        }
        Circumstance::Searched => {
            cx.latest(|fact| if let Fact::SearchedLibrary(searched) = fact { Some(searched.clone()) } else { None })?
        }
        Circumstance::ControlledContinuously(it) => {
            Condition::Is(known(cx, it)?, vec![Filter::ControlledBy(Group::You), Filter::NewlyControlled.negated()])
        }
        // With one target, what was dealt excess damage is what was dealt any.
        Circumstance::ExcessDamage(Some(kind)) if !kind.is_known() => {
            require(matches!(&cx.targets[..], [only] if only.choice.count == Count::ONE))?;
            let is_such = is(Group::Target(0), Filter::Is(cx.aside(|cx| matched(cx, kind))?));
            both(Some(at_least(excess_damage(cx, &None)?, 1)), is_such)
        }
        Circumstance::ExcessDamage(to) => at_least(excess_damage(cx, to)?, 1),
        Circumstance::SoMuch(count, verb) => bound(cx, count)?.on(Amount::Remembered(cx.done(verb)?.1)),
        Circumstance::PlayerDid(tree) => player_did(cx, tree)?,
        Circumstance::Died(subject) => Condition::Exists(that_died(done_to(cx, subject, "destroyed")?)),
        Circumstance::WasDone(subject, verb) => Condition::Exists(done_to(cx, subject, verb)?),
        Circumstance::Outcome(tree) => chance::outcome(cx, tree)?,
        Circumstance::WonClash => action::won_clash(cx)?,
        Circumstance::TopOfGraveyard(owner, state) => {
            let card = Group::TopOfGraveyard(Box::new(cards_of(Zone::Graveyard, possessive(cx, owner)?)), 1);
            let filter = filter::state(cx, state)?;
            cx.mentions.push(Mention::one(card.clone(), Sort::CARD));
            is(card, filter)
        }
        Circumstance::TopCard(owner, state) => {
            let card = top(possessive(cx, owner)?, Amount::ONE);
            let filter = filter::state(cx, state)?;
            cx.mentions.push(Mention::one(card.clone(), Sort::CARD));
            is(card, filter)
        }
    })
}

fn game(tree: Game) -> Condition {
    let main_phase = || during(|step| matches!(step, Step::FirstMain | Step::SecondMain));
    let cast_last_turn = || Amount::Greatest(Value::SpellsLastTurn, Box::new(everyone()));
    match tree {
        Game::YourTurn => Condition::TurnOf(Group::You),
        Game::NotYourTurn => not(Condition::TurnOf(Group::You)),
        Game::OpponentsTurn => Condition::TurnOf(Group::Opponents),
        Game::MainPhase => main_phase(),
        Game::YourMainPhase => on_your_turn(main_phase()),
        Game::NotYourMainPhase => not(on_your_turn(main_phase())),
        Game::YourFirstCombatPhase => on_your_turn(game(Game::FirstCombatPhase)),
        Game::FirstEndStep => not(at_least(how_often(Trigger::Begins(Step::End, everyone())), 2)),
        Game::YourCombatPhase => on_your_turn(during(Step::is_combat)),
        Game::FirstCombatPhase => not(at_least(how_often(Trigger::Begins(Step::BeginCombat, everyone())), 2)),
        Game::YourFirstThreeTurns => {
            on_your_turn(Condition::Compare(Amount::of(Value::Turns, Group::You), Comparison::AtMost, Amount::Is(3)))
        }
        // The first turn has no last turn.
        Game::NoSpellsLastTurn => {
            Condition::All(vec![not(at_least(cast_last_turn(), 1)), at_least(Amount::of(Value::Turns, everyone()), 2)])
        }
        Game::TwoSpellsLastTurn => at_least(cast_last_turn(), 2),
        Game::Day => Condition::Day(true),
        Game::Night => Condition::Day(false),
        Game::NeitherDayNorNight => not(Condition::Any(vec![Condition::Day(true), Condition::Day(false)])),
        Game::CompletedDungeon => at_least(tally("dungeons", Group::You), 1),
        Game::FullParty => at_least(Amount::Party, 4),
        Game::MaxSpeed => at_least(tally("speed", Group::You), 4),
        Game::NoMonarch => not(Condition::Exists(Group::Monarch)),
        Game::MonarchAsTurnBegan => was_monarch(),
        Game::SpellWarped => {
            happened(Trigger::Casts { who: everyone(), spell: Group::Spells(vec![Filter::PaidFor("warp".into())]) })
        }
        Game::AttackedThisStep => {
            let attack = Trigger::Attacks { attacker: Group::creatures(), whom: Some(Group::You) };
            at_least(Amount::TimesSince(Period::Step, Box::new(attack)), 1)
        }
    }
}

/// You were if you have stopped being the monarch more often than you have become it, with being it now counted as a stop.
fn was_monarch() -> Condition {
    let becomes =
        |who, other| how_often(Trigger::Does { who, keyword_action: KeywordAction::BecomeMonarch, what: None, other });
    let is_now = one_if(is(Group::You, Filter::Is(Group::Monarch)));
    let stops = Amount::Sum(vec![becomes(everyone(), Some(Group::You)), is_now]);
    Condition::Compare(stops, Comparison::Greater, becomes(Group::You, None))
}

/// All of an object's activations are counted together, and those of mana abilities are not counted.
fn activations(cx: &Context) -> Option<Amount> {
    require(cx.given().all(|link| link != Link::Activated) && !cx.known().any(|fact| matches!(fact, Fact::AddsMana)))?;
    Some(how_often(Trigger::Activates { who: everyone(), source: Group::This }))
}

fn player_did(cx: &mut Context, tree: &DidThisWay) -> Option<Condition> {
    // Where several players acted, the result holds what all of them did.
    let is_one_of_several = cx.known().any(|fact| matches!(fact, Fact::SeveralActed));
    require(tree.who != Doer::ThatPlayer || !is_one_of_several)?;
    let bound = bound(cx, &tree.count)?;
    let things = cx.aside(|cx| description(cx, &tree.things))?;
    let mut filters: Vec<Filter> = filters_of(&things.group).to_vec();
    filters.retain(|filter| *filter != Filter::Card);
    let is_of_own = matches!(tree.verb, "sacrificed" | "discarded" | "milled" | "drawn");
    if tree.who == Doer::You && is_one_of_several && is_of_own {
        filters.push(Filter::ControlledBy(Group::You));
    }
    let those = narrowed(cx.done(tree.verb)?.0.group, filters);
    if !tree.is_denied && bound.1 == Amount::ONE {
        cx.mentions.push(things.mention.by(those.clone()));
    }
    Some(not_if(tree.is_denied, bound.on(Amount::count(those))))
}

/// Those of the subject that an earlier instruction did this to.
fn done_to(cx: &mut Context, subject: &NounPhrase, verb: &str) -> Option<Group> {
    let subject = cx.aside(|cx| matched(cx, subject))?;
    Some(narrowed(cx.done(verb)?.0.group, vec![Filter::Is(subject)]))
}

pub fn took_part(cx: &mut Context, node: &TookPart) -> Option<Filter> {
    cx.read(node, |cx, part| {
        let doers = doers(cx)?;
        cx.uses(&doers);
        let also_you = part.is_search
            && cx.known().any(|fact| matches!(fact, Fact::Did { verb: "searched", result, .. } if !result.plural));
        let did = Filter::Is(if also_you { Group::Union(vec![Group::You, doers]) } else { doers });
        Some(if part.is_denied { did.negated() } else { did })
    })
}

/// Those who took up an offer, or else those whose objects an instruction moved.
fn doers(cx: &Context) -> Option<Group> {
    cx.latest(|fact| if let Fact::Takers(takers) = fact { Some(takers.clone()) } else { None }).or_else(|| {
        cx.latest(|fact| match fact {
            Fact::Did { verb: "sacrificed", result, .. } => Some(controller(result.group.clone())),
            Fact::Did { verb: "discarded" | "drawn" | "milled", result, .. } => Some(owner_of(result.group.clone())),
            _ => None,
        })
    })
}

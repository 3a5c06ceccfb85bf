//! What follows "for each" or "the number of".

use crate::lower::amount::{event_amount, one_if, tally};
use crate::lower::noun::{Description, description};
use crate::lower::prelude::*;
use crate::lower::{chance, history};
use crate::syntax::counting::{Counted, Holder};

pub fn counted(cx: &mut Context, node: &Node<Counted>) -> Option<Amount> {
    cx.read(node, count)
}

fn count(cx: &mut Context, tree: &Counted) -> Option<Amount> {
    Some(match tree {
        Counted::Things(things) => count_of(description(cx, things)?)?,
        Counted::OpponentsWho(opponents) => Amount::count(description(cx, opponents)?.group),
        Counted::Counters(kind, Holder::Named(holder)) => match listed(cx, holder)? {
            // A static ability uses no last known information (CR 608.2h).
            creator @ Group::Granter(..) if cx.scope.is_static && cx.scope.defines => {
                Amount::of(Value::Counters(*kind), Group::Permanents(vec![Filter::Is(creator)]))
            }
            holder => Amount::of(Value::Counters(*kind), holder),
        },
        Counted::Counters(kind, Holder::It) => Amount::of(Value::Counters(*kind), cx.it(Sort::PERMANENT)?.group),
        Counted::CountersRemoved if cx.known().any(|fact| matches!(fact, Fact::RemovedX)) => Amount::X,
        Counted::CountersRemoved => Amount::Remembered(cx.done("removed")?.1),
        Counted::Distinct(what, things) => Amount::Distinct(*what, Box::new(listed(cx, things)?)),
        Counted::ItsColors(owner) => {
            Amount::Distinct(Characteristic::Color, Box::new(crate::lower::reference::object_possessive(cx, owner)?))
        }
        Counted::BeyondTheFirst(things) => {
            Amount::Max(vec![Amount::Is(0), minus(count_of(description(cx, things)?)?, Amount::ONE)])
        }
        Counted::Bushido(creature) => Amount::of(Value::Bushido, known(cx, creature)?),
        Counted::DistinctAmongPast(what, past) => {
            let Amount::TimesThisTurn(event) = history::times(cx, past)? else { return None };
            History { measure: EventMeasure::Among(*what), event: *event, span: Span::ThisTurn }.into()
        }
        Counted::OfThose(those) => Amount::count(known(cx, those)?),
        Counted::Graveyards(size) => Amount::count(crate::lower::condition::with_graveyard(cx, size)?),
        Counted::BeingAttacked(players) => {
            let attackers = narrowed(Group::creatures(), vec![Filter::AttackingAnyOf(Group::Candidate)]);
            Amount::count(narrowed(description(cx, players)?.group, vec![such_that(Condition::Exists(attackers))]))
        }
        Counted::DamageTaken(damage) => history::damage_taken(cx, damage)?,
        Counted::TimesKicked(it) => {
            this(cx, it)?;
            cx.needs(Link::Cost("kicker".into()))?;
            Amount::TimesPaid("kicker".into())
        }
        Counted::TimesThatWasKicked(spell) => Amount::of(Value::TimesKicked, known(cx, spell)?),
        Counted::Sets(size, things) => {
            Amount::Fraction { whole: Box::new(counted(cx, things)?), parts: *size, rounded_up: false }
        }
        Counted::CardsShortOf(most, owner) => {
            let held = Amount::count(cards_of(Zone::Hand, possessive(cx, owner)?));
            Amount::Max(vec![Amount::Is(0), minus(Amount::Is(*most), held)])
        }
        // CR 702.82b. It is looked up among the turn's events.
        Counted::Devoured(things, it) => {
            require(cx.known().any(|fact| matches!(fact, Fact::TriggersOnEntering)))?;
            cx.about(cx.this(), |cx| this(cx, it))?;
            let (what, other) = (Some(Group::This), Some(description(cx, things)?.group));
            history::how_often(Trigger::Does { who: everyone(), keyword_action: named_action("devour"), what, other })
        }
        Counted::DifferentDungeons => {
            let once = |name| Amount::Min(vec![Amount::ONE, tally(name, Group::You)]);
            Amount::Sum(crate::lower::dungeon::names().map(once).collect())
        }
        Counted::AdditionalPaid(cost) => {
            let name = crate::lower::casting::repeatable_name(cost);
            cx.needs(Link::Cost(name)).map(|()| Amount::TimesPaid(name))?
        }
        Counted::Measured(value, holders) => Amount::of(*value, listed(cx, holders)?),
        Counted::TimesRegenerated(it) => {
            history::how_often(does(everyone(), named_action("regenerate"), Some(known(cx, it)?)))
        }
        Counted::ColorsSpent(it) => this(cx, it).map(|()| Amount::ColorsSpent)?,
        Counted::ColorsSpentOn(spell) => Amount::of(Value::ColorsSpent, known(cx, spell)?),
        Counted::ControlledAsCast(things) => {
            let yours = narrowed(description(cx, things)?.group, vec![Filter::ControlledBy(Group::You)]);
            crate::lower::amount::as_cast(cx, Amount::count(yours))?
        }
        Counted::Targets => Amount::of(Value::DifferentTargets, cx.recall(|it| it.sort.meets(Sort::SPELL))?.group),
        Counted::ManaSpent(spell) => Amount::of(Value::ManaSpent(None), known(cx, spell)?),
        Counted::SnowSpent(spell) => snow_spent(known(cx, spell)?),
        Counted::SymbolsSpent(kind, size, spell) => {
            let spent = Amount::of(Value::ManaSpent(Some(*kind)), known(cx, spell)?);
            match *size {
                1 => spent,
                2 => Amount::HalfRoundedDown(Box::new(spent)),
                _ => return None,
            }
        }
        Counted::UnspentMana(color, player) => {
            Amount::of(Value::UnspentMana(color.map(Into::into)), known(cx, player)?)
        }
        Counted::Symbols(color, objects) => Amount::of(Value::Symbols(*color), listed(cx, objects)?),
        Counted::SymbolsInIts(color, owner) => {
            Amount::of(Value::Symbols(*color), crate::lower::reference::object_possessive(cx, owner)?)
        }
        Counted::ManaFrom { source, spell } => {
            Amount::ManaFrom { source: Box::new(matched(cx, source)?), spell: Box::new(known(cx, spell)?) }
        }
        Counted::ThisWay(verb) => Amount::Remembered(cx.done(verb)?.1),
        Counted::OfTheEvent => event_amount(cx)?,
        Counted::LifeChange(change) => history::life_change(cx, change)?,
        Counted::TimesMutated(it) => tally("mutations", known(cx, it)?),
        Counted::TimesAttacked(it) => history::how_often(Trigger::Attacks { attacker: known(cx, it)?, whom: None }),
        Counted::ItsCommandZoneCasts => Amount::of(Value::CommandZoneCasts, cx.it(Sort::OBJECT)?.group),
        Counted::YourCommanderCasts => Amount::CommanderCasts,
        Counted::Opponents => Amount::count(Group::Opponents),
        Counted::AttackedOpponents => {
            let attackers = narrowed(creatures_of(Group::You), vec![Filter::AttackingAnyOf(Group::Candidate)]);
            Amount::count(narrowed(Group::Opponents, vec![such_that(Condition::Exists(attackers))]))
        }
        Counted::Players => Amount::count(everyone()),
        Counted::Party => Amount::Party,
        Counted::TargetsBeyondTheFirst => {
            Amount::Max(vec![Amount::Is(0), minus(Amount::of(Value::Targets, Group::This), Amount::ONE)])
        }
        Counted::CommanderColors => Amount::Sum(Color::ALL.map(|color| one_if(Condition::IdentityHas(color))).to_vec()),
        Counted::PlanarDieRolls => history::how_often(does(Group::You, KeywordAction::RollPlanarDie, None)),
        Counted::Chance(tree) => chance::counted(cx, tree)?,
        Counted::Stickers(tree) => crate::lower::sticker::counted(cx, tree)?,
        Counted::GenericMana(owner) => {
            Amount::of(Value::GenericMana, crate::lower::reference::object_possessive(cx, owner)?)
        }
        Counted::ThisTurn(tree) => history::times(cx, tree)?,
    })
}

/// CR 107.4h
pub fn snow_spent(spell: Group) -> Amount {
    let source = Box::new(Group::Objects(vec![Filter::Supertype(Supertype::Snow)]));
    Amount::ManaFrom { source, spell: Box::new(spell) }
}

fn count_of(things: Description) -> Option<Amount> {
    let group = Box::new(Some(things.group).filter(is_listable)?);
    match things.together {
        None => Some(Amount::Count(group)),
        Some(ChoiceRestriction::Share(shared)) => Some(Amount::Commonest(shared, group)),
        Some(ChoiceRestriction::Differ(differing)) => Some(Amount::Distinct(differing, group)),
        Some(_) => None,
    }
}

//! Guesses at amounts and conditions.

use rummage_model::{Amount, Condition, Count, CounterKind, Filter, Group, Stat, Value, Zone};

use super::{Evaluator, Scope, Thing};

/// No guess goes past this, so that sums of them never overflow.
const MOST: i32 = 100_000;

impl<'a> Evaluator<'a> {
    pub fn amount(&self, amount: &Amount, scope: &Scope<'a>) -> i32 {
        let measures = |value_kind: Value, group| {
            self.members(group, scope).into_iter().map(move |thing| self.value_of(value_kind, thing, scope))
        };
        let guess = match amount {
            Amount::Is(number) => *number,
            Amount::X => scope.x,
            // A library has more cards than those that stand in for them.
            Amount::Count(group)
                if let Group::Cards(Zone::Library, filters) = &**group
                    && let [Filter::OwnedBy(whose)] = &filters[..] =>
            {
                self.players(whose, scope).into_iter().map(|owner| self.seen.count(Zone::Library, owner) as i32).sum()
            }
            Amount::Count(group) => self.members(group, scope).len() as i32,
            Amount::Total(value_kind, group) => measures(*value_kind, group).fold(0, i32::saturating_add),
            Amount::Greatest(value_kind, group) => measures(*value_kind, group).max().unwrap_or(0),
            Amount::Least(value_kind, group) => measures(*value_kind, group).min().unwrap_or(0),
            Amount::Distinct(_, group) => self.members(group, scope).len().min(3) as i32,
            Amount::Remembered(variable) => scope.variables.get(variable).map_or(1, |done| done.amount),
            Amount::Share => scope.share,
            Amount::TimesPaid(_) | Amount::TimesThisTurn(_) | Amount::TotalThisTurn(_) | Amount::CommanderCasts => 1,
            Amount::Event | Amount::ColorsSpent => 2,
            Amount::ManaFrom { .. } => 0,
            Amount::UpTo(most) => self.amount(most, scope),
            Amount::Results(_) => 1,
            Amount::AsCast(amount) => self.amount(amount, scope),
            Amount::TimesSince(..) | Amount::Excess(_) | Amount::Modes | Amount::Resolutions => 1,
            Amount::Votes(word) => scope.word.map_or(1, |mine| 1 + i32::from(mine == *word)),
            Amount::Chosen => scope.number.unwrap_or(2),
            Amount::HighestNumber(_) => scope.number.unwrap_or(0).max(4),
            Amount::LowestNumber(_) => scope.number.unwrap_or(1).min(1),
            Amount::Party => self.creatures_of(scope.you).count().min(2) as i32,
            Amount::If(condition, then, otherwise) => {
                self.amount(if self.holds(condition, scope) == Some(true) { then } else { otherwise }, scope)
            }
            Amount::Min(terms) => terms.iter().map(|term| self.amount(term, scope)).min().unwrap_or(0),
            Amount::Max(terms) => terms.iter().map(|term| self.amount(term, scope)).max().unwrap_or(0),
            Amount::Devotion(_) | Amount::DevotionToChosenColor => 4,
            Amount::Most(group, each) => {
                let outer = scope.candidate.get();
                let of = |member: Thing<'a>| {
                    scope.candidate.set(Some(member));
                    self.amount(each, scope)
                };
                let most = self.members(group, scope).into_iter().map(of).max();
                scope.candidate.set(outer);
                most.unwrap_or(0)
            }
            Amount::Commonest(_, group) => self.members(group, scope).len().div_ceil(2) as i32,
            Amount::GreatestEvent => 10,
            Amount::History(_) => 1,
            Amount::PowerOfTwo(exponent) => 1 << self.amount(exponent, scope).clamp(0, 10),
            Amount::Quotient(whole, parts) => self.amount(whole, scope) / self.amount(parts, scope).max(1),
            Amount::OddResults(_) => (scope.x + 1) / 2,
            Amount::DifferentResults => 2,
            Amount::StartingLife => 40,
            Amount::PlayersWhoLost | Amount::FromDraft(_) => 0,
            Amount::Sum(terms) => terms.iter().map(|term| self.amount(term, scope)).fold(0, i32::saturating_add),
            Amount::Product(terms) => terms.iter().map(|term| self.amount(term, scope)).fold(1, i32::saturating_mul),
            Amount::Fraction { whole, parts, rounded_up } => {
                self.amount(whole, scope) / i32::from(*parts).max(1) + i32::from(*rounded_up)
            }
            Amount::HalfRoundedUp(whole) => (self.amount(whole, scope) + 1) / 2,
            Amount::HalfRoundedDown(whole) => self.amount(whole, scope) / 2,
        };
        guess.clamp(-MOST, MOST)
    }

    pub fn value_of(&self, value_kind: Value, thing: Thing<'a>, scope: &Scope<'a>) -> i32 {
        match (value_kind, thing) {
            (Value::Life, Thing::Player(player)) => self.seen.life(player),
            (Value::Counters(Some(kind)), Thing::Player(player)) => self.seen.counters(player, kind) as i32,
            (Value::Power | Value::PowerFor(_), Thing::Object(object)) => scope.size_of(object).0,
            (Value::Toughness, Thing::Object(object)) => scope.size_of(object).1,
            (Value::ManaValue | Value::ManaSpent(_), Thing::Object(object)) => object.mana_value(),
            (Value::Counters(kind), Thing::Object(object)) => {
                object.counters(kind.unwrap_or(CounterKind::PLUS_ONE)) as i32
            }
            (Value::BasePower | Value::PrintedPower, Thing::Object(object)) => {
                object.face().power.map_or(0, Stat::base)
            }
            (Value::BaseToughness | Value::PrintedToughness, Thing::Object(object)) => {
                object.face().toughness.map_or(0, Stat::base)
            }
            (Value::Damage, Thing::Object(object)) => object.damage(),
            (Value::LethalDamage, Thing::Object(object)) => scope.size_of(object).1.saturating_sub(object.damage()),
            (Value::X, Thing::Object(object)) => object.x().unwrap_or(scope.x),
            (Value::Targets, Thing::Object(object)) => object.targets().count() as i32,
            (Value::Symbols(color), Thing::Object(object)) => object.colors().contains(color).into(),
            (Value::Types | Value::UnlockedDoors | Value::UntappedLandsAsTurnBegan, _) => 2,
            (Value::Toxic | Value::HandAsTurnBegan, _) => 1,
            (Value::ManaSpentOnX(_), _) => scope.x,
            (Value::Turns, _) => self.seen.turn() as i32 / self.seen.players().count().max(1) as i32,
            (Value::CommandZoneCasts | Value::SpellsLastTurn | Value::Tally(_), _) => 1,
            (Value::ModesChosen | Value::ActivatedAbilities | Value::MostSpentOfAColor, _) => 1,
            (Value::LifeAsTurnBegan, Thing::Player(player)) => self.seen.life(player),
            (Value::DifferentTargets, Thing::Object(object)) => object.targets().count() as i32,
            (Value::ColoredSymbols | Value::ColorsSpent, Thing::Object(object)) => object.colors().len() as i32,
            (Value::Stickers(measure), Thing::Object(object)) => {
                object.stickers().map(|sticker| measure.of(sticker, scope.word)).fold(0, i32::saturating_add)
            }
            (Value::GenericMana, Thing::Object(object)) => object.mana_value() / 2,
            (_, Thing::Unseen { .. }) => 3,
            _ => 0,
        }
    }

    /// The fewest and the most that may be chosen.
    pub fn bounds(&self, count: &Count, scope: &Scope<'a>) -> (usize, usize) {
        let number = |amount| self.amount(amount, scope).max(0) as usize;
        match count {
            Count::Exactly(amount) => (number(amount), number(amount)),
            Count::UpTo(amount) => (0, number(amount)),
            Count::Between(least, most) => ((*least).into(), (*most).into()),
            Count::AnyNumber => (0, usize::MAX),
        }
    }

    /// `None` where the seat can't tell.
    pub fn holds(&self, condition: &Condition, scope: &Scope<'a>) -> Option<bool> {
        // One part with the deciding truth settles it, whatever is unknown of the others.
        let settle = |parts: &[Condition], deciding: bool| {
            let truths: Vec<_> = parts.iter().map(|part| self.holds(part, scope)).collect();
            if truths.contains(&Some(deciding)) {
                Some(deciding)
            } else {
                (!truths.contains(&None)).then_some(!deciding)
            }
        };
        Some(match condition {
            Condition::Not(condition) => !self.holds(condition, scope)?,
            Condition::All(parts) => settle(parts, false)?,
            Condition::Any(parts) => settle(parts, true)?,
            Condition::Exists(group) => !self.members(group, scope).is_empty(),
            Condition::Is(group, filters) => {
                let members = self.members(group, scope);
                if members.iter().any(|thing| matches!(thing, Thing::Unseen { .. })) {
                    return None;
                }
                members.into_iter().any(|thing| self.fits(thing, filters, scope))
            }
            Condition::Compare(left, comparison, right) => {
                comparison.holds(self.amount(left, scope), self.amount(right, scope))
            }
            Condition::TurnOf(who) => self.players(who, scope).into_iter().any(|player| self.seen.is_active(player)),
            Condition::During(steps) => steps.contains(self.seen.step()),
            Condition::Before(step) => self.seen.step() < *step,
            Condition::FromDraft(_) => false,
            Condition::ChosenWord(word) | Condition::Chose(_, word) => scope.word? == *word,
            Condition::HappenedThisTurn(_)
            | Condition::Day(_)
            | Condition::ExtraTurn
            | Condition::StickerIs(_)
            | Condition::IdentityHas(_)
            | Condition::Prime(_)
            | Condition::ChosenColor(_) => return None,
        })
    }
}

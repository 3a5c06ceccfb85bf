//! How much an amount is, and whether a condition holds. Arithmetic saturates.

use std::collections::BTreeSet;

use rummage_model::{
    Amount, CardType, Colors, Condition, CounterKind, Filter, Group, ManaCost, Period, Subtype, Value,
};

use super::ObjectOrPlayer;
use crate::Entity;
use crate::Game;
use crate::state::{Counters, Object, Scope, Vote};

fn number(count: impl TryInto<i32>) -> i32 {
    count.try_into().unwrap_or(i32::MAX)
}

fn sum(numbers: impl Iterator<Item = i32>) -> i32 {
    numbers.fold(0, i32::saturating_add)
}

impl Game {
    /// For an effect that can't use a negative number (CR 107.1b).
    pub(crate) fn quantity(&self, amount: &Amount, scope: Scope) -> u32 {
        self.amount(amount, scope).max(0).unsigned_abs()
    }

    /// CR 601.3e: a card that might be cast is read as the spell that it would be.
    fn members_as_read<'a>(
        &'a self,
        group: &Group,
        scope: Scope<'a>,
    ) -> impl Iterator<Item = ObjectOrPlayer<'a>> + use<'a> {
        let tested = scope.tested.filter(|_| matches!(group, Group::Candidate));
        self.members(group, scope).into_iter().map(move |member| {
            let given = tested.into_iter().chain(scope.spell).find(|it| member == Entity::from(it.id));
            given.map_or_else(|| self.object_or_player(member), ObjectOrPlayer::Object)
        })
    }

    pub(crate) fn amount(&self, amount: &Amount, scope: Scope) -> i32 {
        let context = scope.context;
        let cast = || self.object(scope.source).cast.as_deref();
        let measures = |value_kind: Value, group: &Group| {
            // CR 406.3a: a face-down card in exile has no characteristics.
            let is_of_exile = matches!(group, Group::Cards(rummage_model::Zone::Exile, _))
                && !matches!(value_kind, Value::Counters(_));
            self.members_as_read(group, scope).map(move |member| match member {
                ObjectOrPlayer::Object(card) if is_of_exile && card.face_down => 0,
                _ => self.value_of(value_kind, member),
            })
        };
        match amount {
            Amount::Is(number) => *number,
            Amount::X => context.x.unwrap_or_else(|| cast().map_or(0, |cast| number(cast.x))),
            Amount::Count(group) if let Group::Permanents(filters) = &**group => {
                number(self.permanents_with(filters, scope).count())
            }
            Amount::Count(group) => number(self.members(group, scope).len() + self.departed_among(group, scope)),
            Amount::Total(Value::Stickers(measure), group) => {
                let bearers = self.members(group, scope).into_iter().filter_map(Entity::object);
                sum(bearers.map(|id| self.object(id).measure_stickers(*measure, self.chosen(scope).word)))
            }
            Amount::Total(size @ (Value::Power | Value::Toughness), group)
                if let Some(cards) = self.as_last_in_graveyard(group, scope) =>
            {
                sum(cards.into_iter().map(|card| self.value_of(*size, self.object_or_player(card))))
            }
            Amount::Total(value_kind, group) => sum(measures(*value_kind, group)),
            Amount::Greatest(value_kind, group) => measures(*value_kind, group).max().unwrap_or(0),
            Amount::Least(value_kind, group) => measures(*value_kind, group).min().unwrap_or(0),
            Amount::Distinct(which, group) => {
                let values = self.members_as_read(group, scope).flat_map(|it| self.characteristic_values(*which, it));
                number(values.collect::<BTreeSet<_>>().len())
            }
            Amount::Event => context.event.amount,
            Amount::GreatestEvent => context.event.greatest,
            Amount::Most(group, amount) => {
                let of = |member| self.amount(amount, Scope { candidate: Some(member), ..scope });
                self.members(group, scope).into_iter().map(of).max().unwrap_or(0)
            }
            Amount::Commonest(which, group) => {
                let mut values: Vec<_> = self
                    .members(group, scope)
                    .into_iter()
                    .flat_map(|it| self.characteristic_values(*which, self.object_or_player(it)))
                    .collect();
                values.sort_unstable();
                number(values.chunk_by(PartialEq::eq).map(<[_]>::len).max().unwrap_or(0))
            }
            Amount::Remembered(variable) => context.variable(*variable).map_or(0, |done| done.amount),
            Amount::Share => {
                context.shares.iter().find(|(to, _)| Some(*to) == scope.recipient).map_or(0, |(_, part)| number(*part))
            }
            Amount::TimesThisTurn(trigger) => number(self.occurrences_this_turn(trigger, scope).len()),
            Amount::TotalThisTurn(trigger) => {
                sum(self.occurrences_this_turn(trigger, scope).iter().map(|event_roles| event_roles.amount))
            }
            Amount::TimesSince(span, trigger) => {
                let start = match span {
                    Period::Step => self.turn.step_began,
                    Period::Combat => self.turn.combat_began,
                    Period::Resolution => self.turn.resolution_began,
                };
                number(self.occurrences(trigger, self.events_since(start), scope, None).len())
            }
            Amount::Excess(variable) => context.variable(*variable).map_or(0, |done| done.excess),
            Amount::History(history) => self.look_back(history, scope),
            Amount::PowerOfTwo(exponent) => 2_i32.saturating_pow(self.quantity(exponent, scope)),
            Amount::Quotient(whole, parts) => {
                number(self.quantity(whole, scope).checked_div(self.quantity(parts, scope)).unwrap_or(0))
            }
            Amount::OddResults(is_odd) => {
                number(context.rolls.iter().filter(|roll| (*roll % 2 == 1) == *is_odd).count())
            }
            Amount::DifferentResults => number(context.rolls.iter().collect::<BTreeSet<_>>().len()),
            Amount::Modes => number(context.modes),
            Amount::Resolutions => {
                let this = self.turn.resolved.last();
                number(self.turn.resolved.iter().filter(|other| Some(*other) == this).count())
            }
            Amount::Votes(word) => number(context.votes.iter().filter(|(_, vote)| *vote == Vote::Word(*word)).count()),
            Amount::Chosen => self.chosen(scope).number.unwrap_or(0),
            Amount::HighestNumber(who) => self.choices_of(who, scope).filter_map(|it| it.number).max().unwrap_or(0),
            Amount::LowestNumber(who) => self.choices_of(who, scope).filter_map(|it| it.number).min().unwrap_or(0),
            Amount::Party => self.party_size(scope),
            Amount::If(condition, then, otherwise) => {
                self.amount(if self.holds(condition, scope) { then } else { otherwise }, scope)
            }
            Amount::Min(parts) => parts.iter().map(|part| self.amount(part, scope)).min().unwrap_or(0),
            Amount::Max(parts) => parts.iter().map(|part| self.amount(part, scope)).max().unwrap_or(0),
            Amount::Devotion(colors) => self.devotion(*colors, scope),
            Amount::DevotionToChosenColor => self.devotion(self.chosen(scope).color.into_iter().collect(), scope),
            Amount::CommanderCasts => {
                let own = self.commanders.iter().filter(|commander| commander.owner == scope.you);
                sum(own.map(|commander| number(commander.times_cast)))
            }
            Amount::TimesPaid(name) => number(self.object(scope.source).times_paid(*name)),
            Amount::ColorsSpent => {
                cast().map_or(0, |cast| number(cast.mana_spent[..5].iter().filter(|n| **n > 0).count()))
            }
            Amount::ManaFrom { source, spell } => {
                let spells = self.members(spell, scope).into_iter().filter_map(Entity::object);
                let sources = spells.flat_map(|spell| &self.object(spell).cast).flat_map(|cast| &cast.paid_with);
                number(sources.filter(|id| self.includes(source, **id, scope)).count())
            }
            Amount::Results(wanted) => number(context.rolls.iter().filter(|it| **it == i32::from(*wanted)).count()),
            Amount::AsCast(amount) => {
                use rummage_model::Zone;
                let source = self.object(scope.source);
                if source.being_played || !matches!(source.zone, Zone::Stack | Zone::Battlefield) {
                    return self.amount(amount, scope);
                }
                cast().and_then(|cast| cast.noted.iter().find(|(noted, _)| *noted == **amount)).map_or(0, |it| it.1)
            }
            Amount::UpTo(most) => self.amount(most, scope),
            Amount::StartingLife => self.settings.starting_life,
            Amount::FromDraft(_) => 0,
            Amount::PlayersWhoLost => number(self.players.iter().filter(|player| player.lost.is_some()).count()),
            Amount::Sum(parts) => sum(parts.iter().map(|part| self.amount(part, scope))),
            Amount::Product(parts) => parts.iter().map(|part| self.amount(part, scope)).fold(1, i32::saturating_mul),
            Amount::Fraction { whole, parts, rounded_up } => {
                let parts = i32::from(*parts).max(1);
                self.amount(whole, scope).saturating_add(if *rounded_up { parts - 1 } else { 0 }).div_euclid(parts)
            }
            Amount::HalfRoundedUp(whole) => self.amount(whole, scope).saturating_add(1).div_euclid(2),
            Amount::HalfRoundedDown(whole) => self.amount(whole, scope).div_euclid(2),
        }
    }

    fn choices_of(&self, who: &Group, scope: Scope) -> impl Iterator<Item = crate::state::Chosen> {
        let players = self.players_in(who, scope).into_iter();
        players.map(|player| scope.context.chosen_by(player)).collect::<Vec<_>>().into_iter()
    }

    /// CR 700.8. By Hall's theorem, the roles left unfilled are the most by which some roles outnumber their takers.
    fn party_size(&self, scope: Scope) -> i32 {
        let roles = ["Cleric", "Rogue", "Warrior", "Wizard"].map(Subtype::new);
        let shortfall = |subset: u32| {
            let wanted = || roles.iter().zip(0..).filter(move |(_, bit)| subset >> bit & 1 == 1).map(|(role, _)| *role);
            let creatures = self.permanents_of(scope.you).filter(|it| it.is_creature());
            wanted()
                .count()
                .saturating_sub(creatures.filter(|it| wanted().any(|role| it.now.has_subtype(role))).count())
        };
        number(roles.len() - (1..1 << roles.len()).map(shortfall).max().unwrap_or(0))
    }

    /// CR 120.4a: the least for any of its card types.
    fn damage_before_excess(&self, permanent: &Object) -> i32 {
        let counters = [(CardType::Planeswalker, CounterKind::Loyalty), (CardType::Battle, CounterKind::Defense)];
        let counters = counters.into_iter().filter(|(card_type, _)| permanent.now.is(*card_type));
        let lethal = counters.map(|(_, kind)| permanent.counters.count(kind));
        number(lethal.fold(self.lethal_damage(permanent.id.into()), u32::min))
    }

    /// CR 700.5
    fn devotion(&self, colors: Colors, scope: Scope) -> i32 {
        let costs = self.permanents_of(scope.you).flat_map(|permanent| &permanent.now.face.cost);
        // CR 700.5a: this comes before any ability is gained or lost.
        let abilities = self.permanents_of(scope.you).flat_map(|permanent| &permanent.now.face.abilities);
        let effects = abilities.flat_map(|ability| match &ability.kind {
            rummage_model::AbilityKind::Static(ability) => &ability.effects[..],
            _ => &[],
        });
        let more = effects.map(|effect| match effect {
            rummage_model::Continuous::Rule(rummage_model::Rule::MoreDevotion(more)) => usize::from(*more),
            _ => 0,
        });
        let symbols = costs.flat_map(ManaCost::symbols).filter(|symbol| symbol.colors().intersects(colors));
        number(symbols.count() + more.sum::<usize>())
    }

    pub(crate) fn counters_on<'a>(&'a self, object_or_player: ObjectOrPlayer<'a>) -> &'a Counters {
        match object_or_player {
            ObjectOrPlayer::Player(player) => &self.player(player).counters,
            ObjectOrPlayer::Object(object) => &object.counters,
        }
    }

    pub(crate) fn value_of(&self, value_kind: Value, object_or_player: ObjectOrPlayer) -> i32 {
        match (value_kind, object_or_player) {
            (Value::Counters(Some(kind)), _) => number(self.counters_on(object_or_player).count(kind)),
            (Value::Counters(None), _) => {
                sum(self.counters_on(object_or_player).iter().map(|(_, count)| number(count)))
            }
            (Value::Types, ObjectOrPlayer::Object(object)) => {
                let types = &object.now.types;
                let creature_types =
                    self.characteristic_values(rummage_model::Characteristic::CreatureType, object_or_player);
                let others = types.subtypes.iter().filter(|it| it.kind() != rummage_model::SubtypeKind::Creature);
                number(
                    types.supertypes.iter().count()
                        + types.types.iter().count()
                        + creature_types.len()
                        + others.count(),
                )
            }
            (Value::Toxic, ObjectOrPlayer::Object(object)) => sum(object.now.abilities().map(|it| match it.kind {
                rummage_model::AbilityKind::Toxic(value) => i32::from(value),
                _ => 0,
            })),
            (Value::UnlockedDoors, ObjectOrPlayer::Object(object)) => {
                number(object.unlocked.iter().filter(|is_unlocked| **is_unlocked).count())
            }
            (Value::ManaSpentOnX(kind), ObjectOrPlayer::Object(object)) => object.cast.as_ref().map_or(0, |cast| {
                let demanded = cast.demanded.iter().filter(|it| **it == kind).count();
                (number(cast.mana_spent[kind as usize]) - number(demanded)).clamp(0, number(cast.x))
            }),
            (Value::HandAsTurnBegan, ObjectOrPlayer::Player(player)) => {
                self.turn.start.hand_sizes.get(player.index()).map_or(0, |count| number(*count))
            }
            (Value::UntappedLandsAsTurnBegan, ObjectOrPlayer::Player(player)) => {
                self.turn.start.untapped_lands.get(player.index()).map_or(0, |count| number(*count))
            }
            (
                Value::Types | Value::Toxic | Value::UnlockedDoors | Value::ManaSpentOnX(_),
                ObjectOrPlayer::Player(_),
            )
            | (Value::HandAsTurnBegan | Value::UntappedLandsAsTurnBegan, ObjectOrPlayer::Object(_)) => 0,
            (Value::Stickers(measure), ObjectOrPlayer::Object(object)) => object.measure_stickers(measure, None),
            (Value::GenericMana, ObjectOrPlayer::Object(object)) => {
                use rummage_model::{ManaSymbol, Zone};
                // CR 107.3a
                let x = object.cast.as_ref().filter(|_| object.zone == Zone::Stack).map_or(0, |cast| cast.x);
                sum(object.now.face.cost.iter().flat_map(ManaCost::symbols).map(|symbol| match symbol {
                    ManaSymbol::Generic(amount) => number(amount),
                    ManaSymbol::X => number(x),
                    _ => 0,
                }))
            }
            (Value::Stickers(_) | Value::GenericMana, ObjectOrPlayer::Player(_)) => 0,
            (Value::Life, ObjectOrPlayer::Player(player)) => self.life(player),
            (Value::Power, ObjectOrPlayer::Object(object)) => self.size_of(object).0,
            (Value::Toughness, ObjectOrPlayer::Object(object)) => self.size_of(object).1,
            (Value::PowerFor(keyword), ObjectOrPlayer::Object(object)) => {
                let rules = self.rules(&[], |rule, scope| {
        matches!(rule, rummage_model::Rule::PowerFor(what, own, _) if *own == keyword && self.describes(what, object, scope))
    });
                // Using its toughness twice over is using it once.
                let is_repeated = |place: usize, more: &Amount| {
                    let is_same = |rule: &rummage_model::Rule| matches!(rule, rummage_model::Rule::PowerFor(_, _, earlier) if earlier == more);
                    !matches!(more, Amount::Is(_)) && rules[..place].iter().any(|rule| is_same(rule.effect))
                };
                let more = rules.iter().enumerate().map(|(place, rule)| match rule.effect {
                    rummage_model::Rule::PowerFor(_, _, more) if is_repeated(place, more) => 0,
                    rummage_model::Rule::PowerFor(_, _, more) => self.amount(more, rule.scope.receiving(object.id)),
                    _ => 0,
                });
                object.now.power.saturating_add(sum(more))
            }
            (Value::PowerFor(_), ObjectOrPlayer::Player(_)) => 0,
            (Value::CommandZoneCasts, ObjectOrPlayer::Player(player)) => {
                sum(self.commanders.iter().filter(|it| it.owner == player).map(|it| number(it.times_cast)))
            }
            (Value::LifePaid, ObjectOrPlayer::Object(object)) => {
                object.cast.as_ref().and_then(|cast| cast.life_paid).map_or(0, number)
            }
            (Value::UnspentMana(kind), ObjectOrPlayer::Player(player)) => {
                number(self.player(player).pool.iter().filter(|it| kind.is_none_or(|kind| kind == it.kind)).count())
            }
            (Value::LifePaid, ObjectOrPlayer::Player(_)) | (Value::UnspentMana(_), ObjectOrPlayer::Object(_)) => 0,
            (Value::ColorsSpent, ObjectOrPlayer::Object(object)) => {
                number(object.cast.iter().flat_map(|cast| &cast.mana_spent[..5]).filter(|spent| **spent > 0).count())
            }
            (Value::MostSpentOfAColor, ObjectOrPlayer::Object(object)) => {
                object.cast.iter().flat_map(|cast| &cast.mana_spent[..5]).max().map_or(0, |most| number(*most))
            }
            (Value::DifferentTargets, ObjectOrPlayer::Object(object)) => {
                number(object.stacked.iter().flat_map(|it| it.targets()).collect::<BTreeSet<_>>().len())
            }
            (Value::ActivatedAbilities, ObjectOrPlayer::Object(object)) => {
                number(object.now.activated_abilities().filter(|(.., it)| !it.special).count())
            }
            (
                Value::ColorsSpent | Value::MostSpentOfAColor | Value::DifferentTargets | Value::ActivatedAbilities,
                ObjectOrPlayer::Player(_),
            ) => 0,
            (Value::ManaValue, ObjectOrPlayer::Object(object)) => object.mana_value(),
            (Value::ManaSpent(kind), ObjectOrPlayer::Object(object)) => {
                object.cast.as_ref().map_or(0, |cast| match kind {
                    Some(kind) => number(cast.mana_spent[kind as usize]),
                    None => sum(cast.mana_spent.iter().map(|spent| number(*spent))),
                })
            }
            (Value::BasePower, ObjectOrPlayer::Object(card)) if card.zone == rummage_model::Zone::Library => {
                self.size_of(card).0
            }
            (Value::BaseToughness, ObjectOrPlayer::Object(card)) if card.zone == rummage_model::Zone::Library => {
                self.size_of(card).1
            }
            (Value::BasePower, ObjectOrPlayer::Object(object)) => object.now.base.0,
            (Value::BaseToughness, ObjectOrPlayer::Object(object)) => object.now.base.1,
            (Value::Damage, ObjectOrPlayer::Object(object)) => object.damage,
            (Value::LethalDamage, ObjectOrPlayer::Object(object)) => self.damage_before_excess(object),
            (Value::X, ObjectOrPlayer::Object(object)) => {
                let of_ability = object.stacked.as_ref().and_then(|stacked| stacked.context.x);
                object.cast.as_ref().map(|cast| number(cast.x)).or(of_ability).unwrap_or(0)
            }
            (Value::Targets, ObjectOrPlayer::Object(object)) => {
                number(object.stacked.iter().flat_map(|it| it.targets()).count())
            }
            (Value::ColoredSymbols, ObjectOrPlayer::Object(object)) => {
                let symbols = object.now.face.cost.iter().flat_map(ManaCost::symbols);
                number(symbols.filter(|it| !it.colors().is_empty()).count())
            }
            (Value::ColoredSymbols, ObjectOrPlayer::Player(_)) => 0,
            (Value::ModesChosen, ObjectOrPlayer::Object(object)) => {
                object.stacked.as_ref().map_or(0, |stacked| number(stacked.context.modes))
            }
            (Value::PrintedPower, ObjectOrPlayer::Object(object)) => self.printed_size(object).0,
            (Value::PrintedToughness, ObjectOrPlayer::Object(object)) => self.printed_size(object).1,
            (Value::ModesChosen | Value::PrintedPower | Value::PrintedToughness, ObjectOrPlayer::Player(_)) => 0,
            (Value::Bushido, ObjectOrPlayer::Object(object)) => self.points_of_bushido(object),
            (Value::TimesKicked, ObjectOrPlayer::Object(object)) => number(object.times_paid("kicker".into())),
            (Value::TimesKicked, ObjectOrPlayer::Player(_)) => 0,
            (Value::StartingDeck, ObjectOrPlayer::Player(player)) => number(self.player(player).starting_deck),
            (Value::Bushido, ObjectOrPlayer::Player(_)) | (Value::StartingDeck, ObjectOrPlayer::Object(_)) => 0,
            (Value::Symbols(color), ObjectOrPlayer::Object(object)) => number(
                object
                    .now
                    .face
                    .cost
                    .iter()
                    .flat_map(ManaCost::symbols)
                    .filter(|it| it.colors().contains(color))
                    .count(),
            ),
            (Value::CommandZoneCasts, ObjectOrPlayer::Object(object)) => {
                object.commander.map_or(0, |id| number(self.commanders[usize::from(id.0)].times_cast))
            }
            (Value::Tally(name), ObjectOrPlayer::Object(object)) => object.tallies.get(name),
            (Value::Tally(name), ObjectOrPlayer::Player(player)) => self.player(player).tallies.get(name),
            (Value::LifeAsTurnBegan, ObjectOrPlayer::Player(player)) => {
                let own = self.turn.history.iter().filter(|event| self.heads(player).contains(event.player));
                own.fold(self.life(player), |life, event| match event.kind {
                    crate::state::EventKind::GainedLife => life.saturating_sub(event.amount),
                    crate::state::EventKind::LostLife => life.saturating_add(event.amount),
                    _ => life,
                })
            }
            (Value::LifeAsTurnBegan, ObjectOrPlayer::Object(_)) => 0,
            (Value::Turns, ObjectOrPlayer::Player(player)) => number(self.player(player).turns),
            (Value::SpellsLastTurn, ObjectOrPlayer::Player(player)) => number(self.player(player).spells_last_turn),
            (Value::Life | Value::Turns | Value::SpellsLastTurn, ObjectOrPlayer::Object(_))
            | (
                Value::Power
                | Value::Toughness
                | Value::BasePower
                | Value::BaseToughness
                | Value::Damage
                | Value::LethalDamage,
                ObjectOrPlayer::Player(_),
            )
            | (
                Value::ManaValue | Value::ManaSpent(_) | Value::X | Value::Targets | Value::Symbols(_),
                ObjectOrPlayer::Player(_),
            ) => 0,
        }
    }

    /// A count of the opponents to whom something has happened this turn takes in those who have left (CR 800.4i).
    fn departed_among(&self, group: &Group, scope: Scope) -> usize {
        let Group::Among(players, filters) = group else { return 0 };
        let is_history =
            |it: &Filter| matches!(it, Filter::Where(it) if matches!(**it, Condition::HappenedThisTurn(_)));
        if **players != Group::Opponents || !filters.iter().any(is_history) {
            return 0;
        }
        let departed = self.seats().filter(|seat| !self.is_playing(*seat) && self.are_opponents(*seat, scope.you));
        departed.filter(|seat| self.has_all(filters, ObjectOrPlayer::Player(*seat), scope)).count()
    }

    /// No condition always holds.
    pub(crate) fn allows(&self, condition: &Option<Condition>, scope: Scope) -> bool {
        condition.as_ref().is_none_or(|condition| self.holds(condition, scope))
    }

    pub(crate) fn holds(&self, condition: &Condition, scope: Scope) -> bool {
        match condition {
            // With no commander the identity is undefined, and no colour is outside it either (CR 903.4f).
            Condition::Not(condition) if matches!(**condition, Condition::IdentityHas(_)) => {
                self.commanders.iter().any(|it| it.owner == scope.you) && !self.holds(condition, scope)
            }
            Condition::Not(condition) => !self.holds(condition, scope),
            Condition::All(conditions) => conditions.iter().all(|condition| self.holds(condition, scope)),
            Condition::Any(conditions) => conditions.iter().any(|condition| self.holds(condition, scope)),
            Condition::Exists(Group::Permanents(filters)) => self.permanents_with(filters, scope).next().is_some(),
            Condition::Exists(group) => !self.members(group, scope).is_empty(),
            Condition::Is(Group::This, filters) if let Some(spell) = scope.spell.filter(|it| it.id == scope.source) => {
                self.has_all(filters, ObjectOrPlayer::Object(spell), scope)
            }
            Condition::Is(group, filters) => {
                self.members_as_read(group, scope).any(|member| self.has_all(filters, member, scope))
            }
            Condition::Compare(left, comparison, right) => {
                comparison.holds(self.amount(left, scope), self.amount(right, scope))
            }
            Condition::HappenedThisTurn(trigger) => self.happened_this_turn(trigger, scope),
            Condition::TurnOf(who) => {
                self.turn_order().any(|player| self.is_active(player) && self.includes(who, player, scope))
            }
            Condition::Day(day) => self.day == Some(*day),
            Condition::ExtraTurn => self.turn.is_extra,
            Condition::StickerIs(kind) => scope.context.event.amount == *kind as i32,
            Condition::Prime(amount) => {
                let number = self.quantity(amount, scope);
                number > 1 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
            }
            Condition::IdentityHas(color) => {
                self.commanders.iter().any(|it| it.owner == scope.you && it.identity().contains(*color))
            }
            Condition::ChosenColor(color) => self.chosen(scope).colors().contains(*color),
            Condition::During(steps) => steps.contains(self.turn.step),
            Condition::Before(step) => {
                let ended = crate::state::EventKind::Began(rummage_model::Step::EndCombat);
                self.turn.step < *step && self.turn.history.iter().all(|event| event.kind != ended)
            }
            Condition::FromDraft(_) => false,
            Condition::ChosenWord(word) => self.chosen(scope).word == Some(*word),
            Condition::Chose(who, word) => {
                self.choices_of(who, scope).flat_map(|it| it.words()).any(|it| it.eq_ignore_ascii_case(word))
            }
        }
    }
}

//! What can change the result of a continuous effect, and so when it must be worked out again.

use std::ops::BitOr;

use rummage_model::{
    Amount, Change, Characteristic, Condition, CounterKind, Filter, Group, KeywordAction, Value, Zone,
};

use crate::state::{Event, EventKind};

/// A set of the things that an effect's words read. Wording that is not listed here may read anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reads(u16);

impl BitOr for Reads {
    type Output = Reads;

    fn bitor(self, other: Reads) -> Reads {
        Reads(self.0 | other.0)
    }
}

fn union<T>(parts: &[T], reads: impl Fn(&T) -> Reads) -> Reads {
    parts.iter().map(reads).fold(Reads::NONE, Reads::bitor)
}

impl Reads {
    /// Who controls what. A change to that has the layers run anyway, as does a change to the next four.
    pub const NONE: Reads = Reads(0);
    /// Types and colours.
    pub const KINDS: Reads = Reads(1);
    pub const ABILITIES: Reads = Reads(2);
    /// Which other permanents there are, and what they are like.
    pub const BOARD: Reads = Reads(1 << 14);
    /// What is attached to what, and how it was cast.
    const TIES: Reads = Reads(1 << 15);
    const LIFE: Reads = Reads(4);
    /// Counters, designations, combat, whose turn it is and what was chosen.
    pub const MARKS: Reads = Reads(8);
    /// Power and toughness, and the counters that change them.
    pub const SIZE: Reads = Reads(1 << 13);
    /// The step, what is tapped, what has happened, and all else.
    pub const REST: Reads = Reads(16);
    /// The mana in the players' pools.
    pub const POOLS: Reads = Reads(1 << 12);
    /// But for the pools, which change too often.
    const ANYTHING: Reads = Reads(!Reads::POOLS.0);
    /// What can change with no notice to the layers.
    pub const UNSTEADY: Reads = Reads(!(Reads::KINDS.0 | Reads::ABILITIES.0 | Reads::BOARD.0 | Reads::TIES.0));

    /// What is in a zone other than the battlefield.
    pub fn of_zone(zone: Zone) -> Reads {
        Reads(32 << zone as u16)
    }

    pub fn meets(self, other: Reads) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether the words could tell apart two permanents that [`super::alike::are_alike`].
    pub(super) fn tells_alike_apart(self) -> bool {
        self.meets(Reads::MARKS | Reads::SIZE | Reads::REST | Reads::TIES)
    }

    /// What these events may have changed.
    pub fn changed_by(events: &[Event]) -> Reads {
        // What changes with no event tells the layers itself: see `Game::note_change`.
        use EventKind::*;
        let changed = union(events, |event| match event.kind {
            Began(_) | Tapped | Untapped | TappedForMana(_) | Cast { .. } | Activated { .. } | Targeted(_) => {
                Reads::REST
            }
            Moved { from, to } => {
                from.into_iter().chain(to).fold(Reads::NONE, |reads, (zone, _)| reads | Reads::of_zone(zone))
            }
            Did(KeywordAction::CopySpell) => Reads::of_zone(Zone::Stack),
            // Each comes with its move.
            Drew | Discarded | Milled | PlayedLand | Sacrificed | Created => Reads::NONE,
            GainedLife | LostLife => Reads::LIFE,
            GotCounters { kind: CounterKind::Boost(..), .. } | LostCounters { kind: CounterKind::Boost(..), .. } => {
                Reads::SIZE
            }
            _ => Reads::MARKS,
        });
        changed | Reads::REST
    }

    pub(super) fn of_change(change: &Change) -> Reads {
        match change {
            Change::Boost(power, toughness) => Reads::of_amount(power) | Reads::of_amount(toughness),
            Change::SetPower(amount) | Change::SetToughness(amount) => Reads::of_amount(amount),
            Change::Controller(Group::You) => Reads::NONE,
            Change::FullTextOf(..) => Reads::ANYTHING,
            Change::Gain(ability) if super::gained::varies(ability) => Reads::ANYTHING,
            Change::GainActivatedOf(group) => Reads::of_group(group) | Reads::ABILITIES,
            Change::GainOfStickersOn(_) => Reads::ANYTHING,
            Change::GainNamedOf(group, _) => Reads::of_group(group) | Reads::ABILITIES,
            Change::Controller(_) | Change::CopyOf(..) | Change::CreatureTypesOf(_) | Change::GainThisAbility => {
                Reads::ANYTHING
            }
            _ => Reads::NONE,
        }
    }

    pub(super) fn of_group(group: &Group) -> Reads {
        match group {
            Group::This | Group::You | Group::Opponents | Group::Recipient | Group::Candidate => Reads::NONE,
            Group::YourTeam => Reads::NONE,
            Group::Attached => Reads::TIES,
            Group::Permanents(filters) => Reads::of_filters(filters) | Reads::BOARD,
            Group::Players(filters) => union(filters, Reads::of_filter),
            Group::Cards(zone, filters) => union(filters, Reads::of_filter) | Reads::of_zone(*zone),
            Group::Spells(filters) => union(filters, Reads::of_filter) | Reads::of_zone(Zone::Stack),
            Group::Among(group, filters) => union(filters, Reads::of_filter) | Reads::of_group(group),
            Group::Union(groups) => union(groups, Reads::of_group),
            Group::ControllerOf(group) | Group::OwnerOf(group) => Reads::of_group(group),
            Group::ExiledWithThis => Reads::of_zone(Zone::Exile) | Reads::MARKS,
            _ => Reads::ANYTHING,
        }
    }

    pub(super) fn of_filters(filters: &[Filter]) -> Reads {
        union(filters, Reads::of_filter)
    }

    fn of_characteristic(which: Characteristic) -> Reads {
        match which {
            Characteristic::ManaValue | Characteristic::ManaCost => Reads::KINDS | Reads::MARKS,
            Characteristic::Power | Characteristic::Toughness | Characteristic::CounterKind => {
                Reads::KINDS | Reads::MARKS | Reads::SIZE
            }
            _ => Reads::KINDS,
        }
    }

    fn of_filter(filter: &Filter) -> Reads {
        use Filter::*;
        match filter {
            Not(filter) => Reads::of_filter(filter),
            AnyOf(filters) | AllOf(filters) => union(filters, Reads::of_filter),
            Is(group) | ControlledBy(group) | OwnedBy(group) => Reads::of_group(group),
            AttachedTo(group) | HasAttached(group) => Reads::of_group(group) | Reads::TIES,
            Named(_) | Token | Card | Commander => Reads::NONE,
            PaidFor(_) => Reads::TIES,
            Type(_) | Supertype(_) | PermanentType | Color(_) | Colorless | Monocolored | Multicolored => Reads::KINDS,
            Subtype(_) => Reads::KINDS,
            Chosen(which) => Reads::of_characteristic(*which),
            Has(_) => Reads::ABILITIES,
            Attacking | Blocking | Designated(_) | FaceDown => Reads::MARKS,
            Shares(which, group) => Reads::of_group(group) | Reads::of_characteristic(*which) | Reads::BOARD,
            HasValue(value_kind, _, Amount::Is(_)) => Reads::of_value_kind(*value_kind),
            HasValue(value_kind, _, amount) => {
                Reads::of_value_kind(*value_kind) | Reads::of_amount(amount) | Reads::BOARD
            }
            _ => Reads::ANYTHING,
        }
    }

    fn of_value_kind(value_kind: Value) -> Reads {
        use Value::*;
        match value_kind {
            Life => Reads::LIFE,
            UnspentMana(_) => Reads::POOLS,
            Power | Toughness | Counters(None | Some(CounterKind::Boost(..))) => Reads::MARKS | Reads::SIZE,
            ManaValue | Counters(_) | Tally(_) => Reads::MARKS,
            _ => Reads::ANYTHING,
        }
    }

    fn of_amount(amount: &Amount) -> Reads {
        use Amount::*;
        match amount {
            Is(_) | StartingLife => Reads::NONE,
            Devotion(_) => Reads::BOARD,
            Party => Reads::KINDS | Reads::BOARD,
            Count(group) => Reads::of_group(group),
            Distinct(which, group) => Reads::of_group(group) | Reads::of_characteristic(*which),
            Total(value_kind, group) | Greatest(value_kind, group) | Least(value_kind, group) => {
                Reads::of_value_kind(*value_kind) | Reads::of_group(group)
            }
            Sum(parts) | Product(parts) | Min(parts) | Max(parts) => union(parts, Reads::of_amount),
            HalfRoundedUp(whole) | HalfRoundedDown(whole) => Reads::of_amount(whole),
            _ => Reads::ANYTHING,
        }
    }

    pub(super) fn of_condition(condition: &Condition) -> Reads {
        use Condition::*;
        match condition {
            Not(condition) => Reads::of_condition(condition),
            All(conditions) | Any(conditions) => union(conditions, Reads::of_condition),
            Exists(group) => Reads::of_group(group),
            Is(group, filters) => union(filters, Reads::of_filter) | Reads::of_group(group),
            Compare(left, _, right) => Reads::of_amount(left) | Reads::of_amount(right),
            TurnOf(Group::You | Group::Opponents) | ChosenWord(_) | ChosenColor(_) | Day(_) => Reads::MARKS,
            _ => Reads::ANYTHING,
        }
    }
}

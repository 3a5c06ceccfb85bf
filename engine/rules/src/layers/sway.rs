//! What can change the result of a continuous effect, and so when it must be worked out again.

use std::ops::BitOr;

use rummage_model::{Amount, Change, Characteristic, Condition, Filter, Group, Value, Zone};

use crate::state::{Event, EventKind};

/// A set of the things that an effect's words read. Wording that is not listed here may read anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sway(u16);

impl BitOr for Sway {
    type Output = Sway;

    fn bitor(self, other: Sway) -> Sway {
        Sway(self.0 | other.0)
    }
}

fn union<T>(parts: &[T], sway: impl Fn(&T) -> Sway) -> Sway {
    parts.iter().map(sway).fold(Sway::NONE, Sway::bitor)
}

impl Sway {
    /// Who controls what. A change to that has the layers run anyway, as does a change to the next four.
    pub const NONE: Sway = Sway(0);
    /// Types and colours.
    pub const KINDS: Sway = Sway(1);
    pub const ABILITIES: Sway = Sway(2);
    /// Which other permanents there are, and what they are like.
    pub const BOARD: Sway = Sway(1 << 14);
    /// What is attached to what, and how it was cast.
    const TIES: Sway = Sway(1 << 15);
    const LIFE: Sway = Sway(4);
    /// Counters, size, designations, combat, whose turn it is and what was chosen.
    pub const MARKS: Sway = Sway(8);
    /// The step, what is tapped, what has happened, and all else.
    pub const REST: Sway = Sway(16);
    const ANYTHING: Sway = Sway(u16::MAX);
    /// What can change with no notice to the layers.
    pub const UNSTEADY: Sway = Sway(!(Sway::KINDS.0 | Sway::ABILITIES.0 | Sway::BOARD.0 | Sway::TIES.0));

    /// What is in a zone other than the battlefield.
    pub fn of_zone(zone: Zone) -> Sway {
        Sway(32 << zone as u16)
    }

    pub fn meets(self, other: Sway) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether the words could tell apart two permanents that [`super::alike::are_alike`].
    pub(super) fn tells_alike_apart(self) -> bool {
        self.meets(Sway::MARKS | Sway::REST | Sway::TIES)
    }

    /// What these events may have changed.
    pub fn stirred_by(events: &[Event]) -> Sway {
        // What changes with no event tells the layers itself: see `Game::note_change`.
        use EventKind::*;
        let stirred = union(events, |event| match event.kind {
            Began(_) | Tapped | Untapped | TappedForMana(_) | Cast { .. } | Activated { .. } | Targeted(_) => {
                Sway::REST
            }
            Moved { from, to } => {
                from.into_iter().chain(to).fold(Sway::NONE, |sway, (zone, _)| sway | Sway::of_zone(zone))
            }
            // Each comes with its move.
            Drew | Discarded | Milled | PlayedLand | Sacrificed | Created => Sway::NONE,
            GainedLife | LostLife => Sway::LIFE,
            _ => Sway::MARKS,
        });
        stirred | Sway::REST
    }

    pub(super) fn of_change(change: &Change) -> Sway {
        match change {
            Change::Boost(power, toughness) => Sway::of_amount(power) | Sway::of_amount(toughness),
            Change::SetPower(amount) | Change::SetToughness(amount) => Sway::of_amount(amount),
            Change::Controller(Group::You) => Sway::NONE,
            Change::GainActivatedOf(group) => Sway::of_group(group) | Sway::ABILITIES,
            Change::Controller(_) | Change::CopyOf(..) | Change::CreatureTypesOf(_) | Change::GainThisAbility => {
                Sway::ANYTHING
            }
            _ => Sway::NONE,
        }
    }

    pub(super) fn of_group(group: &Group) -> Sway {
        match group {
            Group::This | Group::You | Group::Opponents | Group::Recipient | Group::Candidate => Sway::NONE,
            Group::Attached => Sway::TIES,
            Group::Permanents(filters) => Sway::of_filters(filters) | Sway::BOARD,
            Group::Players(filters) => union(filters, Sway::of_filter),
            Group::Cards(zone, filters) => union(filters, Sway::of_filter) | Sway::of_zone(*zone),
            Group::Spells(filters) => union(filters, Sway::of_filter) | Sway::of_zone(Zone::Stack),
            Group::Among(group, filters) => union(filters, Sway::of_filter) | Sway::of_group(group),
            Group::Union(groups) => union(groups, Sway::of_group),
            Group::ControllerOf(group) | Group::OwnerOf(group) => Sway::of_group(group),
            Group::ExiledWithThis => Sway::of_zone(Zone::Exile) | Sway::MARKS,
            _ => Sway::ANYTHING,
        }
    }

    pub(super) fn of_filters(filters: &[Filter]) -> Sway {
        union(filters, Sway::of_filter)
    }

    fn of_characteristic(which: Characteristic) -> Sway {
        match which {
            Characteristic::ManaValue | Characteristic::Power | Characteristic::CounterKind => {
                Sway::KINDS | Sway::MARKS
            }
            _ => Sway::KINDS,
        }
    }

    fn of_filter(filter: &Filter) -> Sway {
        use Filter::*;
        match filter {
            Not(filter) => Sway::of_filter(filter),
            AnyOf(filters) | AllOf(filters) => union(filters, Sway::of_filter),
            Is(group) | ControlledBy(group) | OwnedBy(group) => Sway::of_group(group),
            AttachedTo(group) | HasAttached(group) => Sway::of_group(group) | Sway::TIES,
            Named(_) | Token | Card | Commander => Sway::NONE,
            PaidFor(_) => Sway::TIES,
            Type(_) | Supertype(_) | PermanentType | Color(_) | Colorless | Monocolored | Multicolored => Sway::KINDS,
            Subtype(_) => Sway::KINDS,
            Chosen(which) => Sway::of_characteristic(*which),
            Has(_) => Sway::ABILITIES,
            Attacking | Blocking | Designated(_) | FaceDown => Sway::MARKS,
            Shares(which, group) => Sway::of_group(group) | Sway::of_characteristic(*which) | Sway::BOARD,
            HasValue(value_kind, _, Amount::Is(_)) => Sway::of_value_kind(*value_kind),
            HasValue(value_kind, _, amount) => Sway::of_value_kind(*value_kind) | Sway::of_amount(amount) | Sway::BOARD,
            _ => Sway::ANYTHING,
        }
    }

    fn of_value_kind(value_kind: Value) -> Sway {
        use Value::*;
        match value_kind {
            Life => Sway::LIFE,
            Power | Toughness | ManaValue | Counters(_) | Tally(_) => Sway::MARKS,
            _ => Sway::ANYTHING,
        }
    }

    fn of_amount(amount: &Amount) -> Sway {
        use Amount::*;
        match amount {
            Is(_) | StartingLife => Sway::NONE,
            Devotion(_) => Sway::BOARD,
            Party => Sway::KINDS | Sway::BOARD,
            Count(group) => Sway::of_group(group),
            Distinct(which, group) => Sway::of_group(group) | Sway::of_characteristic(*which),
            Total(value_kind, group) | Greatest(value_kind, group) | Least(value_kind, group) => {
                Sway::of_value_kind(*value_kind) | Sway::of_group(group)
            }
            Sum(parts) | Product(parts) | Min(parts) | Max(parts) => union(parts, Sway::of_amount),
            HalfRoundedUp(whole) | HalfRoundedDown(whole) => Sway::of_amount(whole),
            _ => Sway::ANYTHING,
        }
    }

    pub(super) fn of_condition(condition: &Condition) -> Sway {
        use Condition::*;
        match condition {
            Not(condition) => Sway::of_condition(condition),
            All(conditions) | Any(conditions) => union(conditions, Sway::of_condition),
            Exists(group) => Sway::of_group(group),
            Is(group, filters) => union(filters, Sway::of_filter) | Sway::of_group(group),
            Compare(left, _, right) => Sway::of_amount(left) | Sway::of_amount(right),
            TurnOf(Group::You | Group::Opponents) | ChosenWord(_) | ChosenColor(_) | Day(_) => Sway::MARKS,
            _ => Sway::ANYTHING,
        }
    }
}

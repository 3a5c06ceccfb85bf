//! What can change the result of a continuous effect, and so when it must be worked out again.

use rummage_model::{Amount, Change, Condition, Group, Measure, Quality};

use crate::state::{Event, EventKind};

/// From the least easily changed to the most. Any wording that is not listed here is restless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sway {
    /// It reads only what permanents are and who controls them. A change to that has the layers run anyway.
    #[default]
    Steady,
    /// It reads more, but neither the step nor what is tapped.
    Calm,
    Restless,
}

fn most<T>(parts: &[T], sway: impl Fn(&T) -> Sway) -> Sway {
    parts.iter().map(sway).max().unwrap_or_default()
}

impl Sway {
    /// The least sway that an effect must have to be changed by these events.
    pub fn stirred_by(events: &[Event]) -> Sway {
        use EventKind::*;
        let is_routine = |event: &Event| matches!(event.kind, Began(_) | Tapped | Untapped | TappedForMana(_));
        if !events.is_empty() && events.iter().all(is_routine) { Sway::Restless } else { Sway::Calm }
    }

    pub(super) fn of_change(change: &Change) -> Sway {
        match change {
            Change::Boost(power, toughness) => Sway::of_amount(power).max(Sway::of_amount(toughness)),
            Change::SetPower(amount) | Change::SetToughness(amount) => Sway::of_amount(amount),
            Change::Controller(Group::You) => Sway::Steady,
            Change::GainActivatedOf(group) => Sway::of_group(group).max(Sway::Calm),
            Change::Controller(_) | Change::CopyOf(..) | Change::GainThisAbility => Sway::Restless,
            _ => Sway::Steady,
        }
    }

    pub(super) fn of_group(group: &Group) -> Sway {
        match group {
            Group::This | Group::Attached | Group::You | Group::Opponents => Sway::Steady,
            Group::Permanents(qualities) => most(qualities, Sway::of_quality),
            Group::Players(qualities) | Group::Cards(_, qualities) | Group::Spells(qualities) => {
                most(qualities, Sway::of_quality).max(Sway::Calm)
            }
            Group::Among(group, qualities) => most(qualities, Sway::of_quality).max(Sway::of_group(group)),
            Group::Union(groups) => most(groups, Sway::of_group),
            Group::ControllerOf(group) | Group::OwnerOf(group) => Sway::of_group(group),
            Group::Recipient | Group::Candidate | Group::ExiledWithThis | Group::ChosenPlayer => Sway::Calm,
            _ => Sway::Restless,
        }
    }

    fn of_quality(quality: &Quality) -> Sway {
        use Quality::*;
        match quality {
            Not(quality) => Sway::of_quality(quality),
            AnyOf(qualities) | AllOf(qualities) => most(qualities, Sway::of_quality),
            Is(group) | ControlledBy(group) | OwnedBy(group) | AttachedTo(group) | Wearing(group) => {
                Sway::of_group(group)
            }
            Type(_) | Supertype(_) | Subtype(_) | PermanentType | Named(_) | Has(_) | Chosen(_) => Sway::Steady,
            Color(_) | Colorless | Monocolored | Multicolored | Token | Card | Commander => Sway::Steady,
            Attacking | Blocking | Designated(_) | FaceDown | PaidFor(_) => Sway::Calm,
            Shares(_, group) => Sway::of_group(group).max(Sway::Calm),
            Measures(measure, _, amount) => Sway::of_measure(*measure).max(Sway::of_amount(amount)),
            _ => Sway::Restless,
        }
    }

    fn of_measure(measure: Measure) -> Sway {
        use Measure::*;
        match measure {
            Power | Toughness | ManaValue | Life | Counters(_) | Tally(_) => Sway::Calm,
            _ => Sway::Restless,
        }
    }

    fn of_amount(amount: &Amount) -> Sway {
        use Amount::*;
        match amount {
            Is(_) | StartingLife | Devotion(_) | Party => Sway::Steady,
            Count(group) => Sway::of_group(group),
            Distinct(_, group) => Sway::of_group(group).max(Sway::Calm),
            Total(measure, group) | Greatest(measure, group) | Least(measure, group) => {
                Sway::of_measure(*measure).max(Sway::of_group(group))
            }
            Sum(parts) | Product(parts) | Min(parts) | Max(parts) => most(parts, Sway::of_amount),
            HalfRoundedUp(whole) | HalfRoundedDown(whole) => Sway::of_amount(whole),
            _ => Sway::Restless,
        }
    }

    pub(super) fn of_condition(condition: &Condition) -> Sway {
        use Condition::*;
        match condition {
            Not(condition) => Sway::of_condition(condition),
            All(conditions) | Any(conditions) => most(conditions, Sway::of_condition),
            Exists(group) => Sway::of_group(group),
            Is(group, qualities) => most(qualities, Sway::of_quality).max(Sway::of_group(group)),
            Compare(left, _, right) => Sway::of_amount(left).max(Sway::of_amount(right)),
            // A new turn stirs every effect.
            TurnOf(Group::You | Group::Opponents) | ChosenWord(_) | ChosenColor(_) | Day(_) => Sway::Calm,
            _ => Sway::Restless,
        }
    }
}

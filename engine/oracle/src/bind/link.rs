//! Linked abilities (CR 607).

use rummage_model::Word as Name;

/// What one line needs of another line of the same face, or gives to it (CR 607).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    Color,
    CreatureType,
    LandType,
    CardType,
    Name,
    Number,
    Player,
    Word(Name),
    Exiled,
    /// An object that was chosen for it.
    ChosenObject,
    /// The life that was paid as it entered.
    LifePaid,
    /// What was noted in a draft.
    Draft,
    /// An optional or alternative cost, by name.
    Cost(Name),
    /// Objects used to pay an additional cost, by what was done to them: "sacrificed".
    Paid(&'static str),
    /// An additional cost with an X in it.
    X,
    /// "Kicker {X}"
    KickerX,
    /// The costs of "Kicker A and/or B".
    Kickers([Name; 2]),
    /// "Cycling {X}{2}"
    CyclingX,
    Haunt,
    /// An activated ability, once it is whole.
    Activated,
    Power,
    Toughness,
}

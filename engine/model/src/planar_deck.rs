//! What instructions do with the top of a planar deck (CR 901.4).

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlanarCards {
    Top(u8),
    /// From the top down to and including so many plane cards.
    UntilPlanes(u8),
}

/// The cards are revealed, and what is left of them goes on the bottom in any order, unless a variant says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlanarSorting {
    /// They are only looked at, and one goes back on top.
    OneOnTop,
    /// One plane card goes back on top, and the rest on the bottom in a random order.
    PlaneOnTop,
    /// You may leave them on top.
    MayBottom,
    /// Chaos ensues on each plane card.
    Chaos,
    /// You planeswalk to all the plane cards at once, and perhaps not `away` from any.
    Planeswalk { away: bool },
}

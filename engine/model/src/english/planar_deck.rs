//! Instructions about the planar deck.

use super::words::number;
use crate::{PlanarCards, PlanarSorting};

/// In the imperative.
pub(super) fn sorting(cards: PlanarCards, sorting: PlanarSorting) -> String {
    let verb = if sorting == PlanarSorting::OneOnTop { "look at" } else { "reveal" };
    let until = "cards from the top of your planar deck until you reveal";
    let (cards, them) = match cards {
        PlanarCards::Top(1) => ("the top card of your planar deck".into(), "it"),
        PlanarCards::Top(count) => (format!("the top {} cards of your planar deck", number(count)), "them"),
        PlanarCards::UntilPlanes(1) => (format!("{until} a plane card"), "it"),
        PlanarCards::UntilPlanes(count) => (format!("{until} {} plane cards", number(count)), "them"),
    };
    let bottom = "on the bottom of your planar deck";
    let then = match sorting {
        PlanarSorting::OneOnTop => format!("Put one on top and the rest {bottom}"),
        PlanarSorting::PlaneOnTop => {
            format!("Put a plane card from among them on top and the rest {bottom} in a random order")
        }
        PlanarSorting::MayBottom => format!("You may put {them} {bottom}"),
        PlanarSorting::Chaos => {
            format!("Chaos ensues on each revealed plane. Put the revealed cards {bottom} in any order")
        }
        PlanarSorting::Planeswalk { away } => {
            let except = if away { "" } else { ", except don't planeswalk away from any plane" };
            format!("Planeswalk to {them}{except}. Put the rest {bottom} in any order")
        }
    };
    format!("{verb} {cards}. {then}")
}

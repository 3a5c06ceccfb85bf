//! Attractions (CR 717).

use crate::{AbilityKind, Face, Group, KeywordAction, Trigger};

/// What the line of an Attraction's lit numbers begins with. It is no Oracle text: it is made from the card data.
pub const LIGHTS: &str = "Lights: ";
/// The names of three keyword actions, whose `Object` is the Attraction (CR 701.51c, 701.52a, 702.159b).
pub const OPEN: &str = "open";
pub const VISIT: &str = "visit";
pub const CLAIM_PRIZE: &str = "claim the prize of";

/// "Lights: 2, 6"
pub fn lights_line(numbers: &[u8]) -> String {
    format!("{LIGHTS}{}", numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(", "))
}

impl Trigger {
    /// That of a visit ability (CR 702.159a).
    pub fn visit() -> Trigger {
        let keyword_action = KeywordAction::Named(VISIT.into());
        Trigger::Does { who: Group::You, keyword_action, what: Some(Group::This), other: None }
    }
}

impl Face {
    pub fn is_attraction(&self) -> bool {
        self.types.has_subtype("Attraction")
    }

    /// The numbers that are lit up on it, if the card data tells them (CR 717.1).
    pub fn lights(&self) -> Option<&[u8]> {
        self.abilities.iter().find_map(|ability| match &ability.kind {
            AbilityKind::Lights(numbers) => Some(numbers.as_slice()),
            _ => None,
        })
    }
}

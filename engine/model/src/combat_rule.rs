//! Effects on the declarations of attackers and blockers as a whole (CR 508.1, 509.1).

use derive_generic_visitor::DriveMut;
use serde::{Deserialize, Serialize};

use crate::{Amount, Cost, Group, Keyword, Word};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, DriveMut)]
pub enum CombatRule {
    /// "No more than two creatures can attack you each combat."
    AttackersAtMostOn(Group, u8),
    /// "can only attack alone"
    OnlyAttacksAlone(Group),
    /// Each of these players "must attack you with at least one creature each combat if able".
    MustAttackWithOne { who: Group, whom: Option<Group> },
    /// "can attack ... as though it had haste", or "as though it didn't have defender". In `whom`, the attacker is
    /// [`Group::Actor`].
    AttacksAsThough { attacker: Group, whom: Option<Group>, keyword: Keyword },
    /// Each of these players "can't block with more than one creature".
    BlocksWithAtMost(Group, u8),
    /// "must be blocked by a Dalek if able", "by exactly one creature": by so many of `blocker`. No most is `u8::MAX`.
    MustBeBlockedBy { attacker: Group, blocker: Group, least: u8, most: u8 },
    /// "can't be blocked unless all creatures defending player controls block it"
    BlockedOnlyByAll { attacker: Group, blocker: Group },
    /// "can block as though they were untapped"
    BlocksTapped(Group),
    /// "can block Dragons as though it had reach"
    BlocksAsThoughWith { blocker: Group, attacker: Group, keyword: Keyword },
    /// "can be blocked as though they didn't have islandwalk". See [`crate::Ability::is_named`].
    BlockedAsThoughWithout { blocker: Group, attacker: Group, ability: Word },
    /// This player chooses which creatures attack. Their controller still chooses whom.
    ChoosesAttackers(Group),
    /// "Attacking doesn't cause these creatures to tap."
    AttacksWithoutTapping(Group),
    /// `who` chooses which of these players' creatures block, and how.
    ChoosesBlockers { who: Group, of: Group },
    /// "can't attack unless a creature with greater power also attacks": so many of `others`, in which the attacker is
    /// [`Group::Actor`].
    AttacksOnlyWith { attacker: Group, others: Group, least: u8 },
    /// The same for blocking.
    BlocksOnlyWith { blocker: Group, others: Group, least: u8 },
    /// "If a creature you control attacks, this creature also attacks if able." In `attacker`, the one of `first` that
    /// attacks is [`Group::Actor`].
    AttacksIfOneDoes { first: Group, attacker: Group },
    /// "can't attack unless you sacrifice a land": its controller pays, for each of them (CR 508.1h).
    AttackCost { attacker: Group, cost: Vec<Cost> },
    /// The same, to block one of `attacker` (CR 509.1d).
    BlockCost { blocker: Group, attacker: Group, cost: Vec<Cost> },
    /// "can block an additional creature each combat for each ..."
    BlocksMoreFor(Group, Amount),
    /// CR 702.22c
    BandsWithOther { creature: Group, others: Group },
    /// "assign their combat damage as though they weren't blocked", with no choice.
    DamagesAsUnblocked(Group),
    /// What "trample over planeswalkers" adds to trample (CR 702.19c).
    TramplesOverPlaneswalkers(Group),
}

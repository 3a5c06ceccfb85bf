//! The steps of a turn (CR 500).

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Step {
    #[default]
    Untap,
    Upkeep,
    Draw,
    FirstMain,
    BeginCombat,
    DeclareAttackers,
    DeclareBlockers,
    FirstStrikeDamage,
    CombatDamage,
    EndCombat,
    /// Every main phase after the first (CR 505.1a).
    SecondMain,
    End,
    Cleanup,
}

crate::set::small_set!(Steps, Step, u16);

impl Step {
    pub const ALL: [Step; 13] = {
        use Step::*;
        [
            Untap,
            Upkeep,
            Draw,
            FirstMain,
            BeginCombat,
            DeclareAttackers,
            DeclareBlockers,
            FirstStrikeDamage,
            CombatDamage,
            EndCombat,
            SecondMain,
            End,
            Cleanup,
        ]
    };

    pub fn is_main(self) -> bool {
        matches!(self, Step::FirstMain | Step::SecondMain)
    }

    pub fn is_combat(self) -> bool {
        (Step::BeginCombat..=Step::EndCombat).contains(&self)
    }

    pub fn name(self) -> &'static str {
        match self {
            Step::Untap => "untap step",
            Step::Upkeep => "upkeep",
            Step::Draw => "draw step",
            Step::FirstMain => "first main phase",
            Step::BeginCombat => "beginning of combat step",
            Step::DeclareAttackers => "declare attackers step",
            Step::DeclareBlockers => "declare blockers step",
            Step::FirstStrikeDamage => "first-strike damage step",
            Step::CombatDamage => "combat damage step",
            Step::EndCombat => "end of combat step",
            Step::SecondMain => "second main phase",
            Step::End => "end step",
            Step::Cleanup => "cleanup step",
        }
    }
}

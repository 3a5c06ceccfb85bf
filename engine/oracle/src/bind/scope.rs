//! What holds for a part of a line because of where it stands.

use std::rc::Rc;

use rummage_model::{Amount, Duration, Group};

#[derive(Clone, Default)]
pub enum X {
    #[default]
    Unbound,
    /// By a cost, or by a "where X is" around it.
    Bound,
    /// It stands for this amount.
    Is(Rc<Amount>),
}

#[derive(Clone, Default)]
pub struct Scope {
    pub x: X,
    /// From an "Until end of turn," at the head of the sentence.
    pub duration: Option<Rc<Duration>>,
    /// Whether continuous effects are being stated by a static ability, not made by a resolution.
    pub is_static: bool,
    /// Whether the subject's verbs end in -s.
    pub inflected: bool,
    /// Whether the word "target" may be used.
    pub may_target: bool,
    /// Whether this is an ability given to another object, in which the card's name does not mean `This`.
    pub granted: bool,
    /// Whether such an ability can refer to the object that gives it (CR 201.5a).
    pub has_granter: bool,
    /// Whether abilities are being given to a card or a spell.
    pub gives_to_card: bool,
    /// Whether this is such an ability, or a token's own.
    pub defines: bool,
    /// Whether this object is entering: "As this enters, ...".
    pub entering: bool,
    /// Whether "defending player" is the candidate: each player who might be attacked (CR 508.5).
    pub tests_defender: bool,
    /// Which half of "blocks or becomes blocked" is being read, if not both.
    pub subject_blocks: Option<bool>,
    /// What "it" and "that creature" can't mean here, such as the subject of the verb whose object is being read.
    pub excluded: Option<Group>,
    pub variables: u8,
    /// The variable of the instruction being read.
    pub variable: u8,
    /// Where the innermost clause's targets begin, and the innermost ability's mentions and facts.
    pub first_target: usize,
    pub first_mention: usize,
    pub first_fact: usize,
}

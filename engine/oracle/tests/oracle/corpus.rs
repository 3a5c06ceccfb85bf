//! Tests over every real card.

use crate::shared;

/// English says "itself" for that, so such a card has a pronoun that was read wrongly.
#[test]
#[cfg_attr(not(shared), ignore = "needs ../shared")]
fn nothing_blocks_fights_or_copies_itself() {
    const SHAPES: [&str; 7] = [
        "MustBlock { blocker: #, attacker: # }",
        "Fight(#, #)",
        "Modify(#, [CopyOf(#,",
        "Is(#, [AttachedTo(#)",
        "Is(#, [Shares(Color, #)",
        "Damages { source: #, to: #,",
        "Union([#, #])",
    ];
    let handles = ["This", "Attached", "Target(0)", "Target(1)", "Event(Object)", "Event(Other)", "ControllerOf(This)"];
    let absurd: Vec<String> = SHAPES.iter().flat_map(|shape| handles.map(|it| shape.replace('#', it))).collect();
    for card in shared::cards().iter().map(rummage_oracle::compile) {
        let abilities = format!("{:?}", card.faces().map(|face| &face.abilities).collect::<Vec<_>>());
        assert_eq!(absurd.iter().find(|shape| abilities.contains(*shape)), None, "in {}", card.name);
    }
}

//! The words of Planechase and Archenemy (CR 901, 904).

use super::prelude::*;

/// "this plane", "this scheme"
pub fn own_type(p: &mut Parser) -> bool {
    let mut types = p.source.types().types.iter().filter(|it| is_supplementary(*it));
    types.any(|it| !p.scope.granted && p.eat(&it.name().to_lowercase()))
}

pub fn is_supplementary(card_type: CardType) -> bool {
    matches!(card_type, CardType::Plane | CardType::Phenomenon | CardType::Scheme)
}

/// The plane that has the ability: "here", or its name.
fn here(p: &mut Parser) -> Option<()> {
    require(p.source.types().types.iter().any(is_supplementary))?;
    if p.eat("here") {
        p.mentions.push(p.this());
        return Some(());
    }
    this(p)
}

/// "chaos ensues", "you planeswalk to Aretopolis", "you set this scheme in motion"
pub fn event(p: &mut Parser) -> Option<Trigger> {
    let fixed = p.table(&[
        ("chaos ensues", does(everyone(), KeywordAction::Chaos, None)),
        ("you roll the planar die", does(Group::You, KeywordAction::RollPlanarDie, None)),
        ("you roll a blank on the planar die", does(Group::You, KeywordAction::RollBlank, None)),
        ("a player planeswalks", planeswalking()),
    ]);
    if fixed.is_some() {
        return fixed;
    }
    let keyword_action = first!(
        p,
        |p| p.after("you planeswalk away from", here).map(|()| KeywordAction::PlaneswalkAway),
        |p| p.after("you planeswalk to?", here).map(|()| KeywordAction::Planeswalk),
        |p| p.after("you encounter", here).map(|()| KeywordAction::Planeswalk),
        |p| p.after("you set", here).filter(|()| p.eat("in motion")).map(|()| KeywordAction::SetInMotion),
    )?;
    Some(does(Group::You, keyword_action, Some(Group::This)))
}

/// CR 901.11
pub fn planeswalking() -> Trigger {
    does(everyone(), KeywordAction::Planeswalk, None)
}

/// "planeswalk", "abandon this scheme", "roll the planar die"
pub fn verb(p: &mut Parser, stem: &str) -> Option<Effect> {
    match stem {
        "planeswalk" => Some(Effect::Planeswalk),
        "roll" => p.expect("the planar die").map(|()| Effect::RollPlanarDie),
        "abandon" => here(p).map(|()| Effect::Abandon(Group::This)),
        _ => None,
    }
}

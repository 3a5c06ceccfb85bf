//! Keyword actions (CR 701), and instructions that have no subject.

use crate::syntax::instruction::{PassingCost, passing_cost};
use crate::syntax::movable::{Movable, movable};
use crate::syntax::new_words::{self, NewWord};
use crate::syntax::phrase::Ending;
use crate::syntax::prelude::*;
use crate::syntax::reference::any_possessive;
use crate::syntax::verb::{Multiplier, Object, how_often, whole};
use crate::syntax::{Mark, amount as amounts, term, words};

#[derive(Clone, Debug)]
pub struct Action {
    /// What it is shown as: "amass Orcs 2".
    pub said: String,
    pub kind: ActionKind,
}

/// An `Option<Amount>` is how many times it is done, where that is said.
#[derive(Clone, Debug)]
pub enum ActionKind {
    Investigate(Multiplier),
    Manifest {
        cloaked: bool,
        cards: Movable,
        ending: Ending,
    },
    ManifestDread(Option<Amount>),
    Incubate(Amount, Option<Amount>),
    Blight(Amount),
    /// The same, where "the blighted creature" follows.
    BlightNamed(Amount),
    Own(OwnAction),
    /// One that the rulebook lacks, and its object.
    New(NewWord, Option<Object>),
}

/// A keyword action that only the controller of the spell or ability takes.
#[derive(Clone, Debug)]
pub enum OwnAction {
    Proliferate(Option<Amount>),
    Goad(Object),
    Detain(Object),
    Venture,
    Exert(Object),
    Harness(This),
    Suspect(Object),
    Airbend(Object),
    Clash,
    ClashWith(NounPhrase),
    TimeTravel(Option<Amount>),
    /// Collect evidence, behold or waterbend.
    Pay(PassingCost),
    Amass(Subtype, Amount),
    Populate,
    Forage,
    Learn,
    Recruit,
    Fateseal(Amount),
    Bolster(Amount),
    Support(Amount),
    Adapt(Amount),
    Earthbend(Amount),
    Monstrosity(Amount),
    Discover(Amount),
    /// "discover again for the same value"
    DiscoverAgain,
}

#[derive(Clone, Debug)]
pub enum Impersonal {
    RingTempts,
    ChaosEnsues,
    BecomesDay,
    BecomesNight,
    AdditionalBeginningPhase,
    AdditionalCombat {
        then_main: bool,
    },
    AdditionalStep(Step),
    /// "after this main phase, there are two additional combat phases"
    AdditionalCombats(Amount),
    LifeTotalBecomes(Possessive, Amount),
}

/// After a keyword action's verb, here "manifest".
/// `the top card of your library`, `dread twice`
pub fn verb(p: &mut Parser, stem: &str) -> Option<Action> {
    let start = p.mark();
    let kind = match stem {
        "investigate" => {
            let times = how_often(p);
            p.eat("an additional time");
            ActionKind::Investigate(times)
        }
        "manifest" if p.eat("dread") => ActionKind::ManifestDread(p.attempt(amounts::repetitions)),
        "manifest" | "cloak" => {
            let cards = movable(p)?;
            ActionKind::Manifest { cloaked: stem == "cloak", ending: cards.ending(p), cards }
        }
        "incubate" => ActionKind::Incubate(number(p)?, p.attempt(amounts::repetitions)),
        "blight" if p.comes("the blighted") => ActionKind::BlightNamed(number(p)?),
        "blight" => ActionKind::Blight(number(p)?),
        _ => first!(
            p,
            |p| own_action(p, stem).map(ActionKind::Own),
            |p| new_words::transitive(p, stem).map(|(word, object)| ActionKind::New(word, Some(object))),
            |p| new_words::action(p, stem).map(|word| ActionKind::New(word, None)),
        )?,
    };
    Some(Action { said: said(p, stem, &start), kind })
}

/// After the verb of one of the controller's own, here "amass".
/// `Orcs 2`, `Zombies X`
fn own_action(p: &mut Parser, stem: &str) -> Option<OwnAction> {
    let permanent = |p: &mut Parser| whole(p, Sort::PERMANENT);
    Some(match stem {
        "proliferate" => OwnAction::Proliferate(p.attempt(amounts::repetitions)),
        "goad" => OwnAction::Goad(permanent(p)?),
        "detain" => OwnAction::Detain(permanent(p)?),
        "venture" if p.eat("into the dungeon") => OwnAction::Venture,
        "exert" => OwnAction::Exert(permanent(p)?),
        "harness" => OwnAction::Harness(this(p)?),
        "suspect" => OwnAction::Suspect(permanent(p)?),
        "airbend" => OwnAction::Airbend(whole(p, Sort::PERMANENT.or(Sort::SPELL))?),
        "clash" if p.eat("with an opponent") => OwnAction::Clash,
        "clash" => OwnAction::ClashWith(p.after("with", |p| known(p, Sort::PLAYER))?),
        "time" if p.eat("travel") => OwnAction::TimeTravel(p.attempt(amounts::repetitions)),
        "collect" | "behold" | "waterbend" => {
            p.step_back();
            OwnAction::Pay(passing_cost(p)?)
        }
        "amass" => OwnAction::Amass(term::subtype(p)?.0, number(p)?),
        "populate" => OwnAction::Populate,
        "forage" => OwnAction::Forage,
        "learn" => OwnAction::Learn,
        "recruit" => OwnAction::Recruit,
        "fateseal" => OwnAction::Fateseal(number(p)?),
        "bolster" => OwnAction::Bolster(number(p)?),
        "support" => OwnAction::Support(number(p)?),
        "adapt" => OwnAction::Adapt(number(p)?),
        "earthbend" => OwnAction::Earthbend(number(p)?),
        "monstrosity" => OwnAction::Monstrosity(number(p)?),
        "discover" if p.has_read("whenever you discover") && p.eat("again for the same value") => {
            OwnAction::DiscoverAgain
        }
        "discover" => OwnAction::Discover(number(p)?),
        _ => return None,
    })
}

/// What a keyword action is shown as: its verb and the words since the mark.
pub fn said(p: &Parser, stem: &str, start: &Mark) -> String {
    format!("{stem} {}", words::join(p.since(start))).trim_end().to_owned()
}

/// `the Ring tempts you`, `it becomes night`, `your life total becomes 10`
/// `after this phase, there is an additional combat phase followed by an additional main phase`
pub fn impersonal(p: &mut Parser) -> Option<Impersonal> {
    if let Some(fixed) = p.table(&[
        ("the ring tempts you", Impersonal::RingTempts),
        ("chaos ensues", Impersonal::ChaosEnsues),
        ("there is an additional end step after this step", Impersonal::AdditionalStep(Step::End)),
        ("there is an additional upkeep step after this step", Impersonal::AdditionalStep(Step::Upkeep)),
        ("it becomes day", Impersonal::BecomesDay),
        ("it becomes night", Impersonal::BecomesNight),
        ("there is an additional beginning phase after this phase", Impersonal::AdditionalBeginningPhase),
    ]) {
        return Some(fixed);
    }
    if p.eat("after this main|combat? phase , there|there's is? an additional combat phase")
        || p.eat("there|there's is? an additional combat phase after this phase")
    {
        return Some(Impersonal::AdditionalCombat { then_main: p.eat(",? followed by an additional main phase") });
    }
    if let Some(count) = p.after("after this main phase , there are", number) {
        return p.expect("additional combat phases").map(|()| Impersonal::AdditionalCombats(count));
    }
    let whose = any_possessive(p)?;
    let becomes = if p.scope.optional { "life total become" } else { "life total becomes" };
    Some(Impersonal::LifeTotalBecomes(whose, p.after(becomes, |p| p.after("equal? to?", amount))?))
}

#[cfg(test)]
examples!("action.rs": verb = |p| verb(p, "manifest"), own_action = |p| own_action(p, "amass"), impersonal);

//! The earlier objects that a description takes from: "from among them", "destroyed this way".

use super::{filter, term};
use crate::syntax::circumstance::past_verb;
use crate::syntax::prelude::*;

#[derive(Clone, Debug)]
pub enum Pool {
    Among(NounPhrase),
    /// "from it", of a hand
    It,
    /// "from the top of your library", or else of any player's
    TopOfLibrary {
        yours: bool,
    },
    TopOfYourGraveyard,
    ExiledWith(This),
    Convoked(NounPhrase),
    UsedToCraft(NounPhrase),
    /// "that became a creature this way"
    Animated,
    /// "put into a graveyard this way"
    PutIntoGraveyard {
        yours: bool,
    },
    /// An earlier instruction's objects, by what it did: "put onto the battlefield this way".
    Done(&'static str),
    /// "put into their graveyard this way"
    PutIntoTheirGraveyard,
    /// "exiled from their hand this way"
    ExiledFrom(Zone),
    /// "they discarded this way"
    TheyDid(&'static str),
    /// "you revealed this way"
    YouDid(&'static str),
    /// "returned to your hand this way"
    CameToHand {
        yours: bool,
    },
    /// "shuffled into your library this way"
    CameToLibrary,
    /// "you exiled", "they sacrificed"
    DoneBy {
        verb: &'static str,
        yours: bool,
    },
    /// "sacrificed this way", which a cost may have done
    ThisWay(&'static str),
}

/// `from among them`, `destroyed this way`, `exiled with this artifact`, `that had a +1/+1 counter put on it this way`
pub fn pool(p: &mut Parser, sort: Sort) -> Option<Pool> {
    if p.eat("from? among") {
        return listed(p, Sort::MOVABLE).map(Pool::Among);
    }
    if sort == Sort::CARD && p.eat("from|in it") {
        return Some(Pool::It);
    }
    if let Some(yours) =
        p.table(&[("from the top of your library", true), ("from the top of any player 's library", false)])
    {
        return (!sort.meets(Sort::CARD)).then_some(Pool::TopOfLibrary { yours });
    }
    if sort == Sort::SPELL && p.eat("from the top of your graveyard") {
        return Some(Pool::TopOfYourGraveyard);
    }
    if sort == Sort::PERMANENT && p.eat("that died this way") {
        return Some(Pool::PutIntoGraveyard { yours: false });
    }
    let fixed = p.table(&[
        ("that became a creature this way", Pool::Animated),
        ("returned to your hand this way", Pool::CameToHand { yours: true }),
        ("returned to its|their owner|owners? 's? hand|hands this way", Pool::CameToHand { yours: false }),
        ("that was|were put into a graveyard this way", Pool::PutIntoGraveyard { yours: false }),
        ("you? put into your graveyard this way", Pool::PutIntoGraveyard { yours: true }),
        ("put into a? graveyard|graveyards this way", Pool::PutIntoGraveyard { yours: false }),
        ("put onto the battlefield this way", Pool::Done("returned")),
        ("put into their graveyard this way", Pool::PutIntoTheirGraveyard),
        ("exiled from their hand this way", Pool::ExiledFrom(Zone::Hand)),
        ("put into exile this way", Pool::Done("exiled")),
        ("shuffled into your library this way", Pool::CameToLibrary),
        ("tapped to pay this spell 's additional cost", Pool::ThisWay("tapped")),
        ("that had counters put on it|them this way", Pool::Done("grown")),
        ("with the most votes or tied for most votes", Pool::Done("voted")),
    ]);
    fixed.or_else(|| {
        first!(
            p,
            |p| p.after("that? was|were? exiled with", this).map(Pool::ExiledWith),
            |p| p.after("that convoked", |p| known(p, Sort::OBJECT)).map(Pool::Convoked),
            |p| p.after("used to craft", |p| phrase(p, Sort::PERMANENT)).map(Pool::UsedToCraft),
            |p| {
                p.after("that had a", term::any_counter)?;
                p.expect("put on it|them this way").map(|()| Pool::Done("grown"))
            },
            |p| p.after("you", past_verb).filter(|_| p.eat("this way")).map(Pool::YouDid),
            |p| p.after("they", past_verb).filter(|_| p.eat("this way")).map(Pool::TheyDid),
            |p| {
                let yours = p.table(&[("you", true), ("they", false)])?;
                filter::participle(p).filter(|_| !p.at("this")).map(|verb| Pool::DoneBy { verb, yours })
            },
            |p| {
                p.eat("that was|were");
                filter::participle(p).filter(|_| p.eat("this way")).map(Pool::ThisWay)
            },
        )
    })
}

#[cfg(test)]
examples!("pool.rs": pool = |p| pool(p, Sort::CARD));

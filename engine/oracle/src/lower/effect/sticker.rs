//! Putting stickers on objects, and counting them (CR 123).

use crate::lower::prelude::*;
use crate::lower::verb::yours_to_choose;
use crate::syntax::sticker::{StickerVerb, StickersCounted};

/// Only the controller of the spell or ability does these.
pub fn verb(cx: &mut Context, verb: &StickerVerb) -> Option<Effect> {
    let stickering = match verb {
        StickerVerb::Put { up_to, kind, on, free_up_to } => {
            let (free_up_to, object) = (cx.optional(free_up_to, amount)?, phrase(cx, &on.phrase)?);
            let on = yours_to_choose(cx, object, &on.ending, &Group::You)?;
            // Several stickers go on one object, and that can't be chosen anew for each.
            require(up_to.is_none() || matches!(on, Selection::All(_)))?;
            Stickering { kind: *kind, on, up_to: *up_to, free_up_to }
        }
        StickerVerb::Distribute { up_to, kind, among } => {
            let is_as_many = |it: &Phrase| it.how == How::Some(Count::Between(1, *up_to)) && it.together.is_none();
            let among = Some(phrase(cx, among).filter(is_as_many)?.group).filter(is_listable)?;
            cx.facts.push(Fact::Produces(Mention::lost(Sort::MOVABLE)));
            Stickering { kind: *kind, on: Choice::one(among).into(), up_to: Some(*up_to), free_up_to: None }
        }
        StickerVerb::ChooseLetter => return Some(Effect::Name { who: Group::You, naming: NamedChoice::letter() }),
    };
    Some(Effect::PutSticker(Box::new(stickering)))
}

pub fn counted(cx: &mut Context, tree: &StickersCounted) -> Option<Amount> {
    match tree {
        StickersCounted::UniqueVowels => Some(Amount::Remembered(cx.done("stickered")?.1)),
        StickersCounted::On(measure, bearers) => {
            let has_chosen = cx.known().any(|fact| matches!(fact, Fact::Did { verb: "named", .. }));
            require(has_chosen || *measure != StickerMeasure::NamesWithChosenInitial)?;
            Some(Amount::of(Value::Stickers(*measure), listed(cx, bearers)?))
        }
    }
}

/// "with a name sticker on it"
pub fn stickered(kind: Option<StickerKind>) -> Filter {
    Filter::HasValue(Value::Stickers(StickerMeasure::Number(kind)), Comparison::AtLeast, Amount::ONE)
}

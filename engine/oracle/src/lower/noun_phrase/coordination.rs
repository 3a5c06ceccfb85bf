//! Several choices that are one object of a verb.

use crate::lower::prelude::*;
use crate::syntax::coordination::Conjunction;
use crate::syntax::phrase::NounPhrase;

pub fn choices(cx: &mut Context, tree: &[NounPhrase], conjunction: Conjunction) -> Option<Phrase> {
    let parts = cx.each(tree, phrase)?;
    let (first, most) = (parts.first()?, u8::try_from(parts.len()).ok()?);
    let pool_of = |part: &Phrase| part.pool.as_ref().map(|pool| pool.group.clone());
    let pool = first.pool.clone().filter(|_| parts.iter().all(|part| pool_of(part) == pool_of(first)));
    let has_one_pool = pool.is_some() || parts.iter().all(|part| part.pool.is_none());
    let agrees = |part: &Phrase| part.how == first.how && (has_one_pool || conjunction == Conjunction::Or);
    require(parts.iter().all(|part| agrees(part) && part.together.is_none() && is_listable(&part.group)))?;
    let count = match (&first.how, conjunction) {
        (How::Some(Count::Exactly(Amount::Is(1))), Conjunction::Or) => Count::ONE,
        (How::Some(Count::Exactly(Amount::Is(1))), Conjunction::And) => Count::Exactly(Amount::Is(most.into())),
        (How::Some(Count::Exactly(Amount::Is(1))), Conjunction::AndOr) => Count::Between(1, most),
        (How::Some(Count::UpTo(Amount::Is(1))), Conjunction::And | Conjunction::AndOr) => {
            Count::UpTo(Amount::Is(most.into()))
        }
        _ => return None,
    };
    let kinds: Vec<Group> = parts.iter().map(|part| part.group.clone()).collect();
    let (group, plural) = (Group::Union(kinds.clone()), conjunction != Conjunction::Or);
    let mention = Mention {
        group: Group::Candidate,
        sort: parts.iter().map(|part| part.mention.sort).reduce(Sort::or)?,
        plural,
        nouns: parts.iter().flat_map(|part| part.mention.nouns.clone()).collect(),
    };
    let together = plural.then_some(ChoiceRestriction::OneOfEach(kinds));
    Some(Phrase { group, how: How::Some(count), mention, pool, together })
}

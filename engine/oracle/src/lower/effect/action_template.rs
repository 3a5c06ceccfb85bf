//! Keyword actions that are spelled out in rules English. In a template, X is the keyword action's number.

use crate::lower::action::labelled;
use crate::lower::prelude::*;
use crate::lower::sentence;

pub const POPULATE: &str = "Choose a creature token you control. Create a token that's a copy of it.";
pub const FORAGE: &str = "Exile three cards from your graveyard or sacrifice a Food.";
/// CR 701.48a
pub const LEARN: &str = "You may discard a card. If you do, draw a card. If you don't, you may reveal a Lesson card you \
    own from outside the game and put it into your hand.";
pub const RECRUIT: &str = "Draw a card, then discard a card. If a nonland card is discarded this way, create a 1/1 white \
    Human Soldier creature token.";
pub const FATESEAL: &str = "Choose an opponent. Look at the top X cards of that player's library. Put any number of them \
    on the bottom of that library in any order and the rest on top of that library in any order.";
pub const FATESEAL_ONE: &str = "Choose an opponent. Look at the top card of that player's library. You may put that \
    card on the bottom of that library.";
pub const BOLSTER: &str =
    "Choose a creature you control with the least toughness among creatures you control. Put X +1/+1 counters on it.";
pub const ADAPT: &str = "If this permanent has no +1/+1 counters on it, put X +1/+1 counters on it.";
pub const BLIGHT: &str = "Put X -1/-1 counters on a creature you control.";
pub const EARTHBEND: &str = "Target land you control becomes a 0/0 land creature with haste in addition to its other \
    types. Put X +1/+1 counters on it. When that land dies or is put into exile from the battlefield, return it to the \
    battlefield tapped under your control.";

/// A keyword action from a template in rules English. Later words can't refer to what is in it.
pub fn expanded(cx: &mut Context, said: &str, text: &str, x: X) -> Option<Effect> {
    let start = cx.mark();
    let effect = cx.scoped(
        |scope| (scope.x, scope.duration, scope.first_mention) = (x, None, start.mentions),
        |cx| cx.expand(text, |p| syntax::sentence::sentences(p, |_| true), sentence::sentences),
    )?;
    // CR 701.47c
    let is_army = |(chosen, _): &(Mention, Variable)| chosen.nouns.contains(&Filter::Subtype(Subtype::new("Army")));
    let army = cx.done("chosen").filter(is_army).map(|(army, _)| Fact::Amassed(army.group));
    cx.forget(&start);
    let mut facts = cx.facts.split_off(start.facts);
    facts.retain(|fact| matches!(fact, Fact::Uses(_) | Fact::XInPlace));
    cx.facts.extend(army.into_iter().chain(facts));
    cx.facts.push(Fact::Produces(Mention::lost(Sort::PERMANENT)));
    Some(labelled(said, effect))
}

/// The same with a number, which is worked out first.
pub fn numbered(cx: &mut Context, said: &str, text: &str, number: &syntax::amount::Amount) -> Option<Effect> {
    match amount(cx, number)? {
        fixed @ (Amount::Is(_) | Amount::X) => expanded(cx, said, text, X::Is(fixed.into())),
        other => Some(Effect::WithX(other, Box::new(expanded(cx, said, text, X::Is(Amount::X.into()))?))),
    }
}

/// CR 701.47a
pub fn amass(cx: &mut Context, said: &str, army: &str, count: &syntax::amount::Amount) -> Option<Effect> {
    let text = format!(
        "If you don't control an Army creature, create a 0/0 black {army} Army creature token. Choose an Army creature \
         you control. Put X +1/+1 counters on it. If it isn't a {army}, it becomes a {army} in addition to its other types."
    );
    numbered(cx, said, &text, count)
}

/// Another player's amassing (CR 701.47a).
pub fn amass_by(
    cx: &mut Context,
    said: &str,
    army: Subtype,
    count: &syntax::amount::Amount,
    who: &Group,
) -> Option<Effect> {
    require(matches!(who, Group::ControllerOf(_) | Group::OwnerOf(_) | Group::Target(_) | Group::Event(_)))?;
    let (count, start) = (amount(cx, count)?, cx.mark());
    let words = format!("a 0/0 black {} Army creature token", army.name());
    let token = crate::lower::token::create_described(cx, &words, &Group::Member)?;
    cx.rewind(&start);
    let armies = narrowed(creatures_of(Group::Member), vec![Filter::Subtype(Subtype::new("Army"))]);
    let (variable, chosen) = cx.used_variable()?;
    let joins = modify(chosen.clone(), vec![Change::AddSubtypes(vec![army])], Duration::Forever);
    let steps = [
        only_if(not(Condition::Exists(armies.clone())), token),
        remember(variable, Effect::Choose { who: Group::Member, choice: Choice::one(armies) }),
        Effect::PutCounters { kind: CounterKind::PLUS_ONE, amount: Amount::X, on: chosen.clone().into() },
        only_if(not(is(chosen, Filter::Subtype(army))), joins),
    ];
    let effect = Box::new(labelled(said, sequence(steps)));
    Some(Effect::WithX(
        count,
        Box::new(Effect::InTurn { who: who.clone(), order: PlayerOrder::FromActivePlayer, effect }),
    ))
}

/// CR 701.41a
pub fn support(cx: &mut Context, said: &str, count: &syntax::amount::Amount) -> Option<Effect> {
    // A number of targets can't be worked out on resolution.
    let count = amount(cx, count).filter(|count| matches!(count, Amount::Is(_) | Amount::X))?;
    let other = if cx.source.is_spell() { "" } else { "other " };
    let text = format!("Put a +1/+1 counter on each of up to X {other}target creatures.");
    expanded(cx, said, &text, X::Is(count.into()))
}

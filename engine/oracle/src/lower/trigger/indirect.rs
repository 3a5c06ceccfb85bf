//! Events that are told by what causes them, or by what happens along with them.

use crate::lower::event::{self, matched_aside, object_of, only_when};
use crate::lower::prelude::*;
use crate::syntax::indirect::{Indirect, UpkeepCost};
use crate::syntax::phrase::NounPhrase;

pub fn event(cx: &mut Context, tree: &Indirect) -> Option<Trigger> {
    Some(match tree {
        Indirect::Causes(cause, caused) => {
            let (cause, caused) = (matched_aside(cx, cause)?, event::event(cx, caused)?);
            let is_any = cause == Group::Union(vec![Group::Spells(Vec::new()), Group::Abilities(Vec::new())]);
            match caused {
                // Nothing else causes that during a game, and a static ability does so without resolving.
                Trigger::Does { keyword_action: KeywordAction::Shuffle, .. } if is_any => caused,
                Trigger::GainsLife(_) | Trigger::LosesLife(_) | Trigger::Moves { .. } | Trigger::Together { .. }
                    if !is_any =>
                {
                    only_when(caused, is(Group::Resolving, Filter::Is(cause)))
                }
                _ => return None,
            }
        }
        Indirect::Championed(what, champion) => {
            let what = narrowed(matched_aside(cx, what)?, vec![other_than(Group::This)]);
            this(cx, champion)?;
            let is_own = is(Group::SourceOf(Box::new(Group::Resolving)), Filter::Is(Group::This));
            only_when(
                Trigger::Moves { what, from: Some(Zone::Battlefield), to: Some(Zone::Exile) },
                both(Some(is(Group::Resolving, Filter::OfKeyword("champion".into()))), is_own),
            )
        }
        Indirect::Puts(who, what) => {
            let (who, (permanent, what)) = (matched_aside(cx, who)?, object_of(cx, what)?);
            let putter = Group::Players(vec![Filter::PutOntoBattlefield(event_object())]);
            cx.mentions.extend([permanent.mention.by(event_object()), Mention::player(putter.clone())]);
            let enters = Trigger::enters(what);
            if who == everyone() { enters } else { only_when(enters, is(putter, Filter::Is(who))) }
        }
        Indirect::CostIsPaid(cost) => payment(cx, cost, everyone(), true)?,
        Indirect::AttackTogether { first, others, different_players } => {
            this(cx, first)?;
            attack_together(cx, others, *different_players)?
        }
        Indirect::FinalChapterTriggers(saga) => {
            let (saga, what) = object_of(cx, saga)?;
            cx.mentions.push(saga.mention.by(event_object()));
            Trigger::FinalChapterTriggers(what)
        }
    })
}

pub fn payment(cx: &mut Context, cost: &UpkeepCost, who: Group, is_paid: bool) -> Option<Trigger> {
    this(cx, &cost.of)?;
    let action = if is_paid { KeywordAction::PayFor(cost.keyword) } else { KeywordAction::FailToPay(cost.keyword) };
    Some(does(who, action, Some(Group::This)))
}

fn attack_together(cx: &mut Context, others: &NounPhrase, different_players: bool) -> Option<Trigger> {
    let (others, mut group) = object_of(cx, others)?;
    if !filters_of(&group).contains(&other_than(Group::This)) {
        group = narrowed(group, vec![other_than(Group::This)]);
    }
    let (whom, attacking) = match different_players {
        true => {
            let another = Group::Players(vec![other_than(Group::Event(Role::Other))]);
            (Some(everyone()), Filter::AttackingAnyOf(another))
        }
        false => (None, Filter::Attacking),
    };
    let least = if let How::AtLeast(least) = others.how { least.into() } else { 1 };
    let are_enough = at_least(Amount::count(narrowed(group, vec![attacking])), least);
    Some(only_when(Trigger::Attacks { attacker: Group::This, whom }, are_enough))
}

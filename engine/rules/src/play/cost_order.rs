//! The order in which the parts of a cost are paid (CR 601.2h).

use rummage_model::{Cost, KeywordAction, Selection, Trigger, Zone};

use super::costs::selection_of;
use crate::gate::{Proposal, ReplacementSort};
use crate::layers::TriggeredAbility;
use crate::query::is_about_itself;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Entities, Object, Scope};
use crate::{Game, Item, ObjectId, PlayerId, Purpose};

/// Parts of a cost that are paid at once, each with what was selected for it.
pub(super) type CostAction<'c> = Vec<(&'c Cost, Entities)>;

pub(super) fn is_random(cost: &Cost) -> bool {
    matches!(selection_of(cost), Some((Selection::Some(choice), _)) if choice.at_random)
}

/// What involves chance or the library.
fn comes_last(cost: &Cost) -> bool {
    is_random(cost) || matches!(cost, Cost::Mill(_))
}

/// Whether paying the part could be an event of this pattern.
fn may_trigger(trigger: &Trigger, cost: &Cost, proposals: &[Proposal], game: &Game) -> bool {
    use Trigger::*;
    let any = |test: &dyn Fn(&Proposal) -> bool| proposals.iter().any(test);
    match trigger {
        Moves { from, to, .. } => any(&|it| {
            matches!(it, Proposal::Move(moving) if from.is_none_or(|zone| zone == game.object(moving.object).zone)
                && to.is_none_or(|zone| zone == moving.to.zone()))
        }),
        Discards { .. } => matches!(cost, Cost::Discard(_)),
        Sacrifices { .. } => matches!(cost, Cost::Sacrifice(_)),
        LosesLife(_) | Does { keyword_action: KeywordAction::PayLife, .. } => matches!(cost, Cost::Life(_)),
        BecomesTapped(_) => any(&|it| matches!(it, Proposal::Tap(_))),
        BecomesUntapped(_) => any(&|it| matches!(it, Proposal::Untap(_))),
        GetsCounters { .. } => any(&|it| matches!(it, Proposal::Counters { .. })),
        LosesCounters { .. } => any(&|it| matches!(it, Proposal::RemoveCounters { .. })),
        Any(triggers) => triggers.iter().any(|trigger| may_trigger(trigger, cost, proposals, game)),
        Together { event, .. } | NthThisTurn(_, event) | FirstThisTurn(_, event) | Where(event, _) | Each(event) => {
            may_trigger(event, cost, proposals, game)
        }
        _ => false,
    }
}

impl Game {
    /// The permanents that leave the battlefield.
    fn removed_by<'a>(&'a self, action: &'a CostAction) -> impl Iterator<Item = &'a Object> {
        let parts = action.iter().filter(|(cost, _)| matches!(cost, Cost::Sacrifice(_) | Cost::Move(..)));
        let objects = parts.flat_map(|(_, selected)| selected).filter_map(|it| it.object());
        objects.map(|id| self.object(id)).filter(|it| it.zone == Zone::Battlefield)
    }

    /// Whether the permanent could trigger on the action, or replace it, if it is still there.
    fn reacts_to(&self, permanent: &Object, action: &CostAction, player: PlayerId, scope: Scope) -> bool {
        action.iter().any(|(cost, selected)| {
            let mut proposals = self.proposals_for(cost, selected, player, scope);
            let triggers = TriggeredAbility::all_of(permanent).any(|ability| {
                ability.trigger().is_some_and(|it| !is_about_itself(it) && may_trigger(it, cost, &proposals, self))
            });
            if let [Proposal::PayLife(player, life)] = proposals[..] {
                proposals.push(Proposal::LoseLife(player, life));
            }
            let replaces = |proposal: &Proposal| {
                let found = self.replacements(ReplacementSort::of_proposal(proposal), &[], |_, replacement, scope| {
                    scope.source == permanent.id && self.applies(replacement, proposal, scope)
                });
                !found.is_empty()
            };
            triggers || proposals.iter().any(replaces)
        })
    }

    /// Whether the action needs a permanent that another action removes, and so must come before that.
    fn needs_what_leaves(&self, action: &CostAction, all: &[CostAction], source: ObjectId) -> bool {
        let is_removed = |id: ObjectId| all.iter().any(|other| self.removed_by(other).any(|it| it.id == id));
        action.iter().any(|(cost, selected)| match cost {
            Cost::Sacrifice(_) | Cost::Move(..) => false,
            Cost::Tap | Cost::Untap | Cost::AddLoyalty(_) | Cost::RemoveLoyalty(_) => is_removed(source),
            _ => selected.iter().filter_map(|it| it.object()).any(is_removed),
        })
    }
}

impl Referee<'_> {
    /// Neighbouring parts that do the same thing, as in "Sacrifice a creature and a land", are one action. The actions
    /// go as printed, unless one removes a permanent that would react to another: then the payer orders them.
    pub(super) fn order_parts<'c>(
        &mut self,
        mut parts: CostAction<'c>,
        player: PlayerId,
        scope: Scope,
    ) -> Flow<Vec<CostAction<'c>>> {
        parts.sort_by_key(|(cost, _)| comes_last(cost));
        let verb = |cost: &Cost| selection_of(cost).filter(|_| !is_random(cost)).map(|(_, verb)| verb);
        let mut all: Vec<CostAction> =
            parts.chunk_by(|a, b| verb(a.0).is_some() && verb(a.0) == verb(b.0)).map(<[_]>::to_vec).collect();
        // An instruction may refer to what was paid before it.
        if parts.iter().any(|(cost, _)| matches!(cost, Cost::Do(_)))
            || all.iter().all(|action| self.removed_by(action).next().is_none())
        {
            return Ok(all);
        }
        let last = all.split_off(all.partition_point(|action| !comes_last(action[0].0)));
        let is_free = |action: &CostAction| {
            !self.needs_what_leaves(action, &all, scope.source)
                && action.iter().any(|(cost, selected)| !self.proposals_for(cost, selected, player, scope).is_empty())
        };
        let (free, first): (Vec<CostAction>, Vec<CostAction>) = all.iter().cloned().partition(is_free);
        let matters = free.iter().enumerate().any(|(place, removal)| {
            let others = || free.iter().enumerate().filter(move |(other, _)| *other != place);
            self.removed_by(removal).any(|it| others().any(|(_, other)| self.reacts_to(it, other, player, scope)))
        });
        if !matters {
            return Ok([all, last].concat());
        }
        let item = |action: &CostAction| Item::Cost(None, action.iter().map(|(cost, _)| Cost::clone(cost)).collect());
        let asking = Asking::new(player, scope.source, Purpose::CostOrder);
        let ordered = self.cancellably(false, |referee| referee.ask_order(asking, free, item))?;
        Ok([first, ordered, last].concat())
    }
}

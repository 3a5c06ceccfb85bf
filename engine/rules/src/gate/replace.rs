//! Replacement effects (CR 614, 616).

use std::collections::BTreeSet;
use std::sync::Arc;

use rummage_model::{
    Amount, CounterKind, DamageChange, Destination, Effect, Group, KeywordActionChange, Replacement, Role, Zone,
};

use super::batch::FollowUp;
use super::enter::is_copying;
use super::{Batch, Entering, Move, Proposal, ReplacementSort};
use crate::query::InForce;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, Key};
use crate::{Entity, Game, Purpose};

/// A replacement effect that would apply.
pub(super) struct Applicable {
    pub key: Key,
    pub effect: Replacement,
    pub context: Context,
}

impl Applicable {
    fn is_optional(&self) -> bool {
        matches!(self.effect, Replacement::Moves { optional: true, .. } | Replacement::Instead { optional: true, .. })
    }

    /// Then it changes nothing that decides which others apply.
    fn changes_only_amount(&self) -> bool {
        use Replacement::*;
        matches!(self.effect, GainLife(..) | LoseLife(..) | Mill(..) | Counters { .. } | Tokens { also: None, .. })
    }

    /// Whether it makes no difference which of the two is applied first. Effects that read alike can still differ in
    /// who gets what, or in which is used up.
    fn is_as_good_as(&self, other: &Applicable, game: &Game) -> bool {
        let is_impersonal = || match &self.effect {
            Replacement::Moves { then, optional, .. } => {
                // A card is exiled with just one of the sources (CR 607.2b).
                let is_linked =
                    |it: &Applicable| game.object(it.context.source).now.face.mentions(&Group::ExiledWithThis);
                let are_instances = matches!((self.key, other.key),
                    (Key::Ability { source: first, .. }, Key::Ability { source: second, .. }) if first == second);
                !optional && (are_instances || then.is_none() && !is_linked(self) && !is_linked(other))
            }
            Replacement::Damage { change, then, once, .. } => {
                matches!(change, DamageChange::PreventAll | DamageChange::Prevent(_) | DamageChange::Becomes(_))
                    && *then == Effect::NOTHING
                    && !once
            }
            Replacement::Instead { effect, .. } => *effect == Effect::NOTHING || self.context.you == other.context.you,
            Replacement::NextTime(_) | Replacement::TokensUnderYou(_) => self.context.source == other.context.source,
            _ => true,
        };
        self.key == other.key || (self.effect == other.effect && is_impersonal())
    }
}

/// An entering permanent is a new object at each try, so its own effects go by the card that it comes from.
fn continuous_effect_key(key: Key, proposal: &Proposal) -> Key {
    match (key, proposal) {
        (Key::Ability { source, ability, effect }, Proposal::Enter { from: Some(card), permanent, .. })
            if source == *permanent =>
        {
            Key::Ability { source: *card, ability, effect }
        }
        _ => key,
    }
}

impl Referee<'_> {
    /// Applies replacement effects one at a time until none is left. `None` if nothing is left of the proposal, or it
    /// has gone back into the batch.
    pub(super) fn replace(
        &mut self,
        mut proposal: Proposal,
        mut applied: Vec<Key>,
        batch: &mut Batch,
    ) -> Flow<Option<Proposal>> {
        loop {
            if !self.is_possible(&proposal) {
                return Ok(None);
            }
            if let Proposal::Damage(damage) = &proposal
                && self.is_protected_from(*damage)
            {
                batch.note_prevented(None, damage.to, damage.amount);
                return Ok(None);
            }
            let (mut options, matters) = self.applicable_replacements(&proposal, &applied);
            let redirections = self.rival_redirections(&proposal, &options);
            let shields = self.shields_against(&proposal);
            match shields[..] {
                [] if options.is_empty() && redirections.is_empty() => break,
                [only] if options.is_empty() => {
                    self.game.use_shield(only, batch);
                    return Ok(None);
                }
                _ => {}
            }
            let matters = matters || !redirections.is_empty() || !shields.is_empty();
            let may_ask = matters || options[0].is_optional();
            if may_ask && self.affected_by(&proposal).is_some_and(|it| self.has_earlier_player(it, batch)) {
                self.let_earlier_players_choose(proposal, applied, batch);
                return Ok(None);
            }
            if matters {
                let by_rules = redirections.iter().map(|it| it.words).chain(shields.iter().map(|it| it.words()));
                let place = self.choose_replacement_to_apply(&proposal, &options, &by_rules.collect::<Vec<_>>())?;
                if let Some(shield) = place.checked_sub(options.len()).and_then(|place| shields.get(place)) {
                    self.game.use_shield(*shield, batch);
                    return Ok(None);
                }
                if let (Proposal::Move(moving), Some(place)) = (&mut proposal, place.checked_sub(options.len())) {
                    moving.to = redirections[place].to.clone();
                    continue;
                }
                options = vec![options.swap_remove(place)];
            } else if !options[0].changes_only_amount() {
                options.truncate(1);
            }
            // Several that change only the amount all apply, with no new search for each.
            for mut next in options {
                let Some((_, event)) = self.roles_in(&proposal).filter(|_| self.is_possible(&proposal)) else { break };
                next.context.event = event;
                applied.push(next.key);
                match self.apply_replacement(next, proposal, &applied, batch)? {
                    Some(changed) => proposal = changed,
                    None => return Ok(None),
                }
            }
        }
        if let Proposal::Move(moving) = &proposal
            && self.may_go_to_command_zone(moving)
            && self.affected_by(&proposal).is_some_and(|it| self.has_earlier_player(it, batch))
        {
            self.let_earlier_players_choose(proposal, applied, batch);
            return Ok(None);
        }
        self.apply_rules_of_replacement(proposal, batch)
    }

    /// Those that could be applied next, and whether it matters which is. Their contexts lack the event.
    fn applicable_replacements(&self, proposal: &Proposal, applied: &[Key]) -> (Vec<Applicable>, bool) {
        let own = match proposal {
            _ if self.nesting.is_too_deep => return (Vec::new(), false),
            Proposal::Move(Move { object, .. })
            | Proposal::Enter { permanent: object, .. }
            | Proposal::Counters { on: Entity::Object(object), .. }
            | Proposal::TurnFaceUp(object) => Some(self.object(*object)),
            Proposal::Announce(_) | Proposal::Tap(_) => return (Vec::new(), false),
            _ => None,
        };
        let applied: BTreeSet<&Key> = applied.iter().collect();
        let found =
            self.replacements(ReplacementSort::of_proposal(proposal), own.as_slice(), |key, replacement, scope| {
                !applied.contains(&key)
                    && !self.replacing.contains(&continuous_effect_key(key, proposal))
                    && self.applies(replacement, proposal, scope)
            });
        let describe = |it: &InForce<Replacement>| Applicable {
            key: it.key,
            effect: if let Replacement::Where(effect, _) = it.effect { (**effect).clone() } else { it.effect.clone() },
            context: it.scope.to_context(),
        };
        let mut options: Vec<Applicable> = found.iter().map(describe).collect();
        // CR 616.1b
        if options.iter().any(|it| matches!(it.effect, Replacement::TokensUnderYou(_))) {
            options.retain(|it| matches!(it.effect, Replacement::TokensUnderYou(_)));
        }
        let mut matters = !options.iter().all(|option| option.is_as_good_as(&options[0], self));
        if let Proposal::Enter { .. } = proposal {
            // CR 616.1b-c: control first, then becoming a copy. Of the rest, only tapped against untapped needs an order.
            let has = |it: &Applicable, test: fn(&Effect) -> bool| matches!(&it.effect, Replacement::Enters(_, effect) if effect.any(&test));
            let rank = |it: &Applicable| {
                (
                    !has(it, |it| matches!(it, Effect::EnterUnder(_))),
                    !has(it, is_copying),
                    !matches!(it.effect, Replacement::Instead { .. }),
                )
            };
            let first = options.iter().map(rank).min();
            options.retain(|it| Some(rank(it)) == first);
            matters &= first != Some((true, true, true))
                || options.iter().any(|it| has(it, |it| *it == Effect::EnterUntapped));
        }
        (options, matters)
    }

    fn apply_replacement(
        &mut self,
        replacement: Applicable,
        mut proposal: Proposal,
        applied: &[Key],
        batch: &mut Batch,
    ) -> Flow<Option<Proposal>> {
        let Applicable { key, effect, mut context } = replacement;
        match effect {
            Replacement::GainLife(_, amount)
            | Replacement::LoseLife(_, amount)
            | Replacement::Mill(_, amount)
            | Replacement::Counters { amount, .. } => {
                if let Proposal::GainLife(_, count)
                | Proposal::LoseLife(_, count)
                | Proposal::Mill(_, count)
                | Proposal::Counters { count, .. } = &mut proposal
                {
                    *count = self.quantity(&amount, context.scope());
                }
                // CR 614.16: a replacement effect is an effect too.
                if let Proposal::Counters { by_effect, .. } = &mut proposal {
                    *by_effect = true;
                }
            }
            Replacement::Does { change, .. } => {
                if let Proposal::Perform(it) = &mut proposal {
                    let quantity = |amount| self.quantity(amount, context.scope());
                    match &change {
                        KeywordActionChange::Amount(amount) => it.amount = quantity(amount),
                        KeywordActionChange::Ignoring(more) => it.ignored = it.ignored.saturating_add(quantity(more)),
                        KeywordActionChange::IgnoringChosen(who) => {
                            let chooser = self.players_in(who, context.scope()).first().copied().unwrap_or(it.player);
                            if let Some(count) = it.ignored_by.get_mut(chooser.index()) {
                                *count = count.saturating_add(1);
                            }
                        }
                        KeywordActionChange::OnlyTop(cards) => {
                            it.only_top = Some(quantity(cards).min(it.only_top.unwrap_or(u32::MAX)))
                        }
                    }
                }
            }
            Replacement::Where(effect, _) => {
                return self.apply_replacement(Applicable { key, effect: *effect, context }, proposal, applied, batch);
            }
            Replacement::NextTime(effect) => {
                batch.spent.push(key);
                return self.apply_replacement(Applicable { key, effect: *effect, context }, proposal, applied, batch);
            }
            Replacement::TokensUnderYou(_) => {
                if let Proposal::Tokens { entering, .. } = &mut proposal {
                    entering.controller = context.you;
                }
            }
            Replacement::Tokens { amount, also: Some(Effect::May { effect, .. }), .. } => {
                let Proposal::Tokens { count, entering, .. } = &mut proposal else { return Ok(Some(proposal)) };
                let offer = self.offer_other_tokens(&effect, (key, entering.controller), context, batch)?;
                if let Some((create, mut context)) = offer {
                    *count = self.quantity(&amount, context.scope());
                    self.add_tokens(&create, entering, &mut context, applied, batch)?;
                }
            }
            Replacement::Tokens { amount, also, .. } => {
                let Proposal::Tokens { count, entering, .. } = &mut proposal else { return Ok(Some(proposal)) };
                *count = self.quantity(&amount, context.scope());
                match also {
                    Some(also) if also.only_creates() => {
                        self.add_tokens(&also, entering, &mut context, applied, batch)?
                    }
                    Some(also) => batch.follow_with(also, context, applied.to_vec()),
                    None => {}
                }
            }
            Replacement::Transforms(_, effect) | Replacement::BecomesAttached(_, effect) => {
                self.run(&effect, &mut context)?;
            }
            Replacement::Enters(_, effect) | Replacement::TurnsFaceUp(_, effect) => {
                let id = context.event.object.iter().find_map(|it| it.object()).unwrap_or_default();
                let (face, counters) = (self.object(id).face.clone(), self.object(id).counters.clone());
                // CR 614.13
                let moves =
                    |it: &Effect| matches!(it, Effect::Move { .. } | Effect::Discard { .. } | Effect::Mill { .. });
                let outer = self.about_to_enter.len();
                if effect.any(&moves) {
                    self.game.about_to_enter.extend(batch.entering_cards().chain(proposal.entering_card()));
                }
                let text = self.object(id).now.face.clone();
                let result = self.run(&effect, &mut context);
                self.game.about_to_enter.truncate(outer);
                result?;
                let has_new_text = !Arc::ptr_eq(&text, &self.object(id).now.face)
                    && effect.any(&|it| matches!(it, Effect::ExchangeText(..)));
                let has_copied = !Arc::ptr_eq(&face, &self.object(id).face) && effect.any(&is_copying);
                if has_copied {
                    self.game.keep_exceptions_of_latest_copy(id, &effect, &counters, batch);
                }
                // A copy's own abilities are new ones, whatever places they take (CR 707.5).
                if has_new_text || has_copied || self.object(id).face.name != face.name {
                    // One that copies another such may choose again, without end.
                    self.count_generation(context.you)?;
                    let is_own = |key: &Key| matches!(key, Key::Ability { source, .. } if *source == id);
                    batch.propose_first(proposal, applied.iter().copied().filter(|key| !is_own(key)).collect());
                    return Ok(None);
                }
            }
            Replacement::Moves { instead, optional, then, .. } => {
                let Proposal::Move(moving) = &mut proposal else { return Ok(Some(proposal)) };
                let as_effect =
                    || Effect::Move { who: Group::You, what: Group::Event(Role::Object).into(), to: instead.clone() };
                if !optional || self.accepts_instead(&context, as_effect())? {
                    moving.to = self.destination(&instead, moving.object, context.you, context.scope());
                    context.followed.insert(moving.object);
                    batch.sent_to_library.extend((instead.zone() == Zone::Library).then_some(moving.object));
                    if let Some(then) = then {
                        batch.follow_with(then, context, Vec::new());
                    }
                }
            }
            // "..., pay this instead. If you do, put it onto the battlefield": it goes on entering as it was going to.
            Replacement::Instead { effect: Effect::IfDone { attempt, then, otherwise }, optional: false, .. }
                if let Proposal::Enter { from, .. } = proposal
                    && matches!(&*then, Effect::Move { to: Destination::Battlefield(_), .. }) =>
            {
                if !self.run(&attempt, &mut context)?.done {
                    context.event.object = from.into_iter().map(Entity::from).collect();
                    batch.follow_with(*otherwise, context, Vec::new());
                    return Ok(None);
                }
            }
            // "When it regenerates this way, ..."
            Replacement::Instead { effect: Effect::IfDone { attempt, then, .. }, .. }
                if matches!(*attempt, Effect::Regenerate(_))
                    && let Proposal::Destroy(id, how) = proposal =>
            {
                if self.can_regenerate(id, how) {
                    self.game.regenerate(id, batch);
                    batch.follow_with(*then, context, Vec::new());
                    return Ok(None);
                }
            }
            // Whether any life is left is known only once the gains of the same event are settled.
            Replacement::Instead { event: rummage_model::ReplaceableEvent::LoseAllLife(_), effect, .. }
                if let Proposal::LoseLife(player, life) = proposal =>
            {
                if batch.proposed.iter().any(|(it, ..)| matches!(it, Proposal::GainLife(..))) {
                    batch.propose_last(proposal, applied.iter().copied().filter(|it| *it != key).collect());
                    return Ok(None);
                }
                if i64::from(self.life(player)) + self.net_life_change(player, batch) <= i64::from(life) {
                    batch.follow_with(effect, context, applied.to_vec());
                    return Ok(None);
                }
            }
            // CR 701.19b
            Replacement::Instead { effect: Effect::Regenerate(_), .. } if let Proposal::Destroy(id, how) = proposal => {
                if self.can_regenerate(id, how) {
                    self.game.regenerate(id, batch);
                    return Ok(None);
                }
            }
            Replacement::Instead { optional, effect, .. } => {
                if !optional || self.accepts_instead(&context, effect.clone())? {
                    if let Proposal::Draw(player) = proposal {
                        batch.replaced_draws.push(self.replaced_draw(player));
                    }
                    if let Proposal::Enter { from: Some(card), permanent, .. } = &proposal {
                        context.event.object = [(*card).into()].into_iter().collect();
                        context.source = if context.source == *permanent { *card } else { context.source };
                    }
                    batch.follow_with(
                        effect,
                        context,
                        applied.iter().map(|key| continuous_effect_key(*key, &proposal)).collect(),
                    );
                    return Ok(None);
                }
            }
            Replacement::Damage { change, then, once, .. } => {
                if let Proposal::Damage(damage) = &mut proposal
                    && self.accepts_change(&change, damage, &context)?
                {
                    context.event.amount = self.game.change_damage(damage, &change, (key, applied), &context, batch);
                    batch.spent.extend(once.then_some(key));
                    if then != Effect::NOTHING {
                        batch.add_to_afterwards(then, context, key);
                    }
                }
            }
        }
        Ok(Some(proposal))
    }

    /// Tokens in place of or besides others enter with them, and as they would: tapped, or attacking.
    fn add_tokens(
        &mut self,
        effect: &Effect,
        like: &Entering,
        context: &mut Context,
        applied: &[Key],
        batch: &mut Batch,
    ) -> Flow {
        // "An additional Food" is one for the whole event, however many kinds it has.
        let is_fixed = effect.any(&|it| matches!(it, Effect::Create { amount: Amount::Is(_), .. }));
        let addition = (applied.last().copied(), like.controller);
        if is_fixed && batch.additions.contains(&addition) {
            return Ok(());
        }
        batch.additions.push(addition);
        let mut plans = Vec::new();
        self.planning(false, |referee| referee.plan_action(effect, context, &mut plans))?;
        for mut proposal in plans.into_iter().flat_map(|plan| plan.proposals) {
            if let Proposal::Tokens { entering, .. } = &mut proposal {
                **entering =
                    Entering { tapped: like.tapped || entering.tapped, back_up: entering.back_up, ..like.clone() };
            }
            batch.propose_last(proposal, applied.to_vec());
        }
        Ok(())
    }

    fn accepts_instead(&mut self, context: &Context, effect: Effect) -> Flow<bool> {
        let asking = Asking::new(context.you, context.source, Purpose::Instead(Box::new(effect)));
        let asking = self.within(context.scope(), asking);
        self.ask_yes_no(asking, false)
    }

    /// The replacements that the rules themselves make, once no effect is left to apply.
    fn apply_rules_of_replacement(&mut self, mut proposal: Proposal, batch: &mut Batch) -> Flow<Option<Proposal>> {
        match &mut proposal {
            Proposal::Move(moving) => self.redirect_move(moving)?,
            Proposal::Untap(permanent)
                if self.object(*permanent).counters.count(CounterKind::Stun) > 0
                    && !self.can_lose_counters((*permanent).into(), CounterKind::Stun) =>
            {
                return Ok(None);
            }
            // CR 122.1d
            Proposal::Untap(permanent) if self.object(*permanent).counters.count(CounterKind::Stun) > 0 => {
                proposal = Proposal::RemoveCounters { from: (*permanent).into(), kind: CounterKind::Stun, count: 1 };
            }
            Proposal::Damage(damage) if self.use_shield_counter(*damage, batch) => {
                batch.note_prevented(None, damage.to, damage.amount);
                return Ok(None);
            }
            _ => {}
        }
        Ok(Some(proposal))
    }
}

fn is_about_source(group: &Group) -> bool {
    match group {
        Group::ControllerOf(inner) => is_about_source(inner),
        _ => *group == Group::Event(Role::Object),
    }
}

impl Batch {
    /// What follows one effect's preventing several sources' damage to one recipient happens once, for the total.
    fn add_to_afterwards(&mut self, effect: Effect, context: Context, key: Key) {
        // Damage that is dealt back goes to each source by itself.
        let answers = effect
            .any(&|it| matches!(it, Effect::Damage { parts, .. } if parts.iter().any(|(_, to)| is_about_source(to))));
        // So does what depends on the source.
        let answers = answers
            || matches!(&effect, Effect::If { condition: rummage_model::Condition::Is(it, _), .. } if is_about_source(it));
        let same = |earlier: &&mut FollowUp| {
            earlier.applied[..] == [key] && earlier.context.event.other == context.event.other && !answers
        };
        match self.afterwards.iter_mut().find(same) {
            Some(FollowUp { context: earlier, .. }) => {
                earlier.event.amount = earlier.event.amount.saturating_add(context.event.amount);
                earlier.event.object.extend(context.event.object);
            }
            None => self.follow_with(effect, context, vec![key]),
        }
    }
}

//! State-based actions (CR 704).

use std::collections::BTreeMap;

use rummage_model::{CITYS_BLESSING, CardType, CounterKind, Keyword, Rule, Supertype, Word};

use crate::effects::SPEED;
use crate::gate::{Cause, Destruction, Proposal, To};
use crate::query::subject;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Object, Venture};
use crate::{Game, Loss, ObjectId, PlayerId, Purpose, Verb};

/// Further rounds of state-based actions and triggers in a row count as generations of a chain.
const PLAIN_ROUNDS: u32 = 10;

impl Game {
    fn loss_of(&self, id: PlayerId) -> Option<Loss> {
        let player = self.player(id);
        let lethal = |(_, damage): &(_, i32)| self.settings.commander_damage.is_some_and(|lethal| *damage >= lethal);
        let losses = [
            (player.commander_damage.iter().any(lethal), Loss::CommanderDamage),
            (
                self.life(id) <= 0
                    && !self.heads(id).iter().any(|head| self.cant(head, &rummage_model::Forbidden::LoseForNoLife)),
                Loss::Life,
            ),
            (player.drew_from_empty_library, Loss::EmptyLibrary),
            (player.counters.count(CounterKind::Poison) >= self.settings.sides.lethal_poison(), Loss::Poison),
        ];
        let loss = losses.into_iter().find_map(|(holds, loss)| holds.then_some(loss));
        if player.conceded {
            Some(Loss::Concession)
        } else {
            loss.filter(|_| !self.is_team_bound(id, subject!(Rule::CantLose)))
        }
    }

    pub(super) fn propose_for(&self, permanent: &Object, proposals: &mut Vec<Proposal>) {
        let action = self.action_for(permanent);
        // What is leaving keeps its counters, for its last known information (CR 704.8).
        let stays = !matches!(action, Some(Proposal::Move(_) | Proposal::Destroy(..)));
        proposals.extend(action);
        if stays && !permanent.counters.is_empty() {
            proposals.extend(Game::cancelling_counters(permanent));
            proposals.extend(Game::surplus_counters(permanent));
        }
    }

    /// What must happen to one permanent, looked at alone.
    fn action_for(&self, it: &Object) -> Option<Proposal> {
        let to_graveyard = Some(Proposal::to_graveyard(it.id, Cause::Effect));
        let is_misplaced = it.attached_to.is_some_and(|host| !self.can_attach(it, host));
        if !self.is_playing(it.controller()) {
            // CR 800.4a, 800.4c
            Some(Proposal::moving(it.id, To::EXILE))
        } else if (it.is_creature() && it.now.toughness <= 0)
            || (it.now.is(CardType::Planeswalker) && it.counters.count(CounterKind::Loyalty) == 0)
        {
            // CR 704.5f, 704.5i
            to_graveyard
        } else if it.is_creature()
            && (it.deathtouched || (it.damage > 0 && it.damage >= self.damage_that_kills(it)))
            && !it.now.has(Keyword::Indestructible)
        {
            // CR 704.5g-h
            Some(Proposal::Destroy(it.id, Destruction::ByDamage))
        } else if self.is_defeated_battle(it) {
            to_graveyard
        } else if it.bestowed && (is_misplaced || it.attached_to.is_none()) {
            // CR 702.103f
            Some(Proposal::Attach(it.id, None))
        } else if it.now.is_aura() && (is_misplaced || (it.attached_to.is_none() && !waits_to_be_attached(it))) {
            // CR 704.5m
            to_graveyard
        } else if is_misplaced {
            // CR 704.5n, 704.5p
            Some(Proposal::Attach(it.id, None))
        } else {
            self.is_finished_saga(it).then(|| Proposal::to_graveyard(it.id, Cause::Sacrifice))
        }
    }

    /// Whether it is the source of an ability that has triggered, and has not yet left the stack.
    pub(crate) fn awaits_trigger(&self, source: ObjectId) -> bool {
        self.sources_of_triggers().any(|it| it == source)
    }

    pub(crate) fn sources_of_triggers(&self) -> impl Iterator<Item = ObjectId> {
        let stacked =
            self.stack.iter().filter_map(|id| self.object(*id).stacked.as_ref()).filter(|it| it.activated.is_none());
        stacked
            .map(|it| &it.context)
            .chain(self.pending.iter().map(|pending| &pending.context))
            .map(|context| context.source)
    }

    /// CR 704.5s
    fn is_finished_saga(&self, it: &Object) -> bool {
        let lore = it.counters.count(CounterKind::Lore);
        lore > 0 && self.final_chapter(it).is_some_and(|last| lore >= last) && !self.awaits_trigger(it.id)
    }

    /// CR 704.5v-w
    fn is_defeated_battle(&self, it: &Object) -> bool {
        it.now.is(CardType::Battle)
            && it.counters.count(CounterKind::Defense) == 0
            && !(it.now.types.has_subtype("Siege") && self.awaits_trigger(it.id))
    }

    /// CR 704.5x-y
    fn needs_protector(&self, it: &Object) -> bool {
        it.now.is(CardType::Battle)
            && it.chosen.player.is_none_or(|player| !self.possible_protectors(it).contains(&player))
            && self.permanents().all(|attacker| attacker.combat.attacking != Some(it.id.into()))
    }

    /// CR 702.131
    pub(crate) fn blessing_for(&self, player: PlayerId) -> Option<Proposal> {
        let earned = !self.has_citys_blessing(player) && self.permanents_of(player).nth(9).is_some();
        earned.then(|| Proposal::Designate(player.into(), CITYS_BLESSING.into()))
    }

    /// CR 702.195a
    fn enduring_story_for(&self, player: PlayerId) -> Option<Proposal> {
        let counts = |it: &&Object| {
            let types = &it.now.types;
            types.is(CardType::Artifact) || types.has_subtype("Saga") || types.supertypes.contains(Supertype::Legendary)
        };
        let earned = self.player(player).designations.iter().all(|name| *name != rummage_model::ENDURING_STORY)
            && self.permanents_of(player).filter(counts).nth(2).is_some();
        earned.then(|| Proposal::Designate(player.into(), rummage_model::ENDURING_STORY.into()))
    }

    /// CR 704.5r
    fn surplus_counters(it: &Object) -> Option<Proposal> {
        use rummage_model::{AbilityKind, Continuous, Forbidden, Group, Rule};
        let mut effects = it.now.abilities().flat_map(|ability| match &ability.kind {
            AbilityKind::Static(ability) => &ability.effects[..],
            _ => &[],
        });
        effects.find_map(|effect| {
            let Continuous::Rule(Rule::Cant(Group::This, Forbidden::HaveMoreCounters(kind, most))) = effect else {
                return None;
            };
            let count = it.counters.count(*kind).saturating_sub(u32::from(*most));
            (count > 0).then(|| Proposal::RemoveCounters { from: it.id.into(), kind: *kind, count })
        })
    }
    /// CR 704.5q
    fn cancelling_counters(it: &Object) -> impl Iterator<Item = Proposal> {
        let kinds = [CounterKind::PLUS_ONE, CounterKind::MINUS_ONE];
        let count = it.counters.count(kinds[0]).min(it.counters.count(kinds[1]));
        kinds.into_iter().filter(move |_| count > 0).map(move |kind| Proposal::RemoveCounters {
            from: it.id.into(),
            kind,
            count,
        })
    }

    /// The world rule, and the rule for Roles: only the newest stays (CR 704.5k, 704.5z).
    fn superseded(&self) -> Vec<ObjectId> {
        let place = |it: &Object| match it.now.types.supertypes.contains(Supertype::World) {
            true => Some(None),
            false => {
                it.attached_to.filter(|_| it.now.types.has_subtype("Role")).map(|host| Some((host, it.controller())))
            }
        };
        let conflicts: Vec<_> = self.watched().filter_map(|it| Some((place(it)?, it))).collect();
        let is_older = |(place, it): &&(_, &Object)| {
            // CR 801.12
            let mut near = conflicts.iter().filter(|(_, other)| self.is_in_range(it.controller(), other.controller()));
            near.any(|(its_place, other)| its_place == place && other.timestamp > it.timestamp)
        };
        conflicts.iter().filter(is_older).map(|(_, it)| it.id).collect()
    }
}

/// An Aura whose enchant line is unread enters on its own, and its controller attaches it by hand.
fn waits_to_be_attached(aura: &Object) -> bool {
    aura.now.enchants().next().is_none() && !aura.now.face.unread.is_empty()
}

impl Referee<'_> {
    /// CR 117.5: state-based actions, then triggers, until neither is left. Says whether there were any.
    pub(super) fn settle_game(&mut self) -> Flow<bool> {
        let mut rounds: u32 = 0;
        loop {
            if !self.perform_state_based_actions()? {
                if self.pending.is_empty() {
                    self.game.needs_state_based_check = false;
                    return Ok(rounds > 0);
                }
                self.stack_triggers()?;
            }
            rounds = rounds.saturating_add(1);
            if rounds > PLAIN_ROUNDS {
                // The loop is about whatever changed last.
                let cause = self.turn.history.last().map(|event| event.player).filter(|it| self.is_playing(*it));
                let cause = cause.or(self.turn_order().next()).unwrap_or_default();
                self.count_generation(cause)?;
            }
        }
    }

    /// CR 704.3: all at once.
    pub(super) fn perform_state_based_actions(&mut self) -> Flow<bool> {
        self.announce_control_changes()?;
        self.keep_daytime()?;
        let has_turned = self.keep_supplements()?;
        self.keep_designations()?;
        let losses: Vec<_> = self.turn_order().filter_map(|player| Some((player, self.loss_of(player)?))).collect();
        self.game.players.iter_mut().for_each(|player| player.drew_from_empty_library = false);
        let mut proposals = self.game.actions_for_permanents();
        let doomed = [self.superseded(), self.apply_legend_rule()?].concat();
        proposals.extend(doomed.into_iter().map(|id| Proposal::to_graveyard(id, Cause::Effect)));
        proposals.extend(self.check_other_zones()?);

        let any = !proposals.is_empty() || !losses.is_empty();
        if any {
            self.happen(proposals)?;
            self.remove_players(&losses)?;
        }
        Ok(any || has_turned)
    }

    /// CR 702.131b, 702.195a: at any time, even in the middle of a resolution.
    pub fn check_ascend(&mut self) -> Flow {
        let ascending = self.watched().filter(|it| it.now.has(Keyword::Ascend));
        let storied = self.watched().filter(|it| it.now.has(Keyword::Storied));
        let blessings = ascending.filter_map(|it| self.blessing_for(it.controller()));
        let stories = storied.filter_map(|it| self.enduring_story_for(it.controller()));
        self.happen(blessings.chain(stories).collect::<Vec<_>>()).map(drop)
    }

    /// The city's blessing, speed, protectors, finished dungeons and prepare spells.
    fn keep_designations(&mut self) -> Flow {
        self.check_ascend()?;
        let has_a_say = |it: &&Object| it.now.has(Keyword::StartYourEngines) || self.needs_protector(it);
        for (id, player) in self.watched().filter(has_a_say).map(|it| (it.id, it.controller())).collect::<Vec<_>>() {
            if self.object(id).now.has(Keyword::StartYourEngines) && self.player(player).tallies.get(SPEED.into()) == 0
            {
                self.game.start_engines(player);
            }
            if self.needs_protector(self.object(id)) {
                self.choose_protector(id)?;
            }
        }
        // CR 704.5t
        let is_through = |venture: &Venture| venture.options_on().is_empty() && !self.awaits_trigger(venture.object);
        for player in self
            .turn_order()
            .filter(|player| self.player(*player).venture.as_ref().is_some_and(is_through))
            .collect::<Vec<_>>()
        {
            self.complete_dungeon(player)?;
        }
        self.game.copy_prepare_spells();
        Ok(())
    }

    /// CR 704.5j. Gives those that are not kept.
    fn apply_legend_rule(&mut self) -> Flow<Vec<ObjectId>> {
        let mut namesakes: BTreeMap<(PlayerId, Word), Vec<ObjectId>> = BTreeMap::new();
        for legend in self.watched().filter(|it| it.now.types.supertypes.contains(Supertype::Legendary)) {
            namesakes.entry((legend.controller(), legend.name())).or_default().push(legend.id);
        }
        for legends in namesakes.values_mut().filter(|legends| legends.len() > 1) {
            legends.retain(|id| {
                !self.object(*id).face_down && !self.is_ruled(self.object(*id), subject!(Rule::IgnoresLegendRule))
            });
        }
        let mut doomed = Vec::new();
        for ((player, _), legends) in namesakes.into_iter().filter(|(_, legends)| legends.len() > 1) {
            let kept =
                self.pick_objects(Asking::new(player, None, Purpose::Select(Verb::Keep, None)), &legends, 1, 1)?;
            doomed.extend(legends.into_iter().filter(|legend| !kept.contains(legend)));
        }
        Ok(doomed)
    }

    /// Tokens and copies cease to exist (CR 704.5d-e), and a commander may go home (CR 903.9a).
    fn check_other_zones(&mut self) -> Flow<Vec<Proposal>> {
        let mut proposals = Vec::new();
        for id in std::mem::take(&mut self.game.in_other_zones_to_check) {
            let misplaced = self.object(id);
            let asking = Asking::new(misplaced.owner, id, Purpose::CommandZone(misplaced.zone));
            if misplaced.present && self.preparer_of(misplaced).is_some() {
                self.game.in_other_zones_to_check.push(id);
            } else if misplaced.present && misplaced.commander.is_none() {
                proposals.push(Proposal::Cease(id));
            } else if misplaced.present && self.ask_yes_no(asking, true)? {
                proposals.push(Proposal::moving(id, To::Command));
            }
        }
        Ok(proposals)
    }
}

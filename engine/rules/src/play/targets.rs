//! Targets (CR 115, 601.2c-d).

use std::sync::Arc;

use rummage_model::{
    AbilityKind, Amount, Characteristic, ChoiceRestriction, Clause, Keyword, KeywordAction, NamedChoice, Rule, Target,
    Zone,
};

use crate::query::ObjectOrPlayer;
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{Context, Entities, Event, EventKind, Object, Part, Scope};
use crate::{Answer, Divide, Entity, Game, Item, ObjectId, Pick, PlayerId, Purpose, Shape, Share};

pub(super) const NO_TARGET: Unwind = Unwind::Reverse(Some("There is no legal target."));

/// What is targeting: a spell, or an ability with its source.
#[derive(Clone, Copy)]
pub(super) struct TargetingSource<'a> {
    pub source: &'a Object,
    /// It can't target itself (CR 115.5).
    pub itself: Option<ObjectId>,
}

/// Whether a spell could be completed with this as its only target.
pub(super) type TargetCheck<'a> = &'a dyn Fn(&Game, &Arc<Clause>, Entity) -> bool;

impl Part {
    /// The player that this target of a slot must stay with: "for each opponent, target creature that player controls".
    pub(super) fn player_for(&self, slot: usize, target: Entity) -> Option<PlayerId> {
        let noted = self.chosen_for.iter().find(|(it, _)| *it == target);
        noted.filter(|_| self.clause.targets.get(slot).is_some_and(is_for_each_player)).map(|(_, player)| *player)
    }
}

fn is_for_each_player(target: &Target) -> bool {
    matches!(target.choice.together, Some(ChoiceRestriction::OnePer { each: Characteristic::Player, .. }))
}

impl Game {
    /// Notes the player for whom each new target was chosen.
    pub(super) fn note_players(&self, part: &mut Part) {
        let slots = part.clause.targets.iter().zip(&part.targets).enumerate();
        let slots = slots.filter(|(_, (target, _))| is_for_each_player(target));
        let targets = slots.flat_map(|(slot, (_, chosen))| chosen.iter().map(move |it| (slot, *it)));
        let noted =
            targets.map(|(slot, it)| (it, part.player_for(slot, it).unwrap_or(self.controller_of(it)))).collect();
        part.chosen_for = noted;
    }

    /// Whether what the targets of a slot must have to do with each other still holds (CR 608.2b).
    pub(super) fn go_together(&self, target: &Target, chosen: &[Entity], scope: Scope) -> bool {
        use ChoiceRestriction::{Differ, Share, TotalAtMost};
        if !matches!(target.choice.together, Some(Share(_) | Differ(_) | TotalAtMost(..))) {
            return true;
        }
        let pick = Pick { min: 0, max: chosen.len(), ..self.pick_among(&target.choice, chosen, scope) };
        pick.check(&(0..chosen.len()).collect::<Vec<_>>()).is_ok()
    }

    /// Whether the spell is being cast, and says that it can't be given this target then.
    fn cant_be_chosen_for(&self, spell: &crate::state::Object, target: Entity) -> bool {
        let bars = |it: &rummage_model::Casting| matches!(it, rummage_model::Casting::CantTarget(what) if self.includes(what, target, Scope::of(spell)));
        spell.is_spell() && (spell.being_played || spell.stacked.is_none()) && super::casting_abilities(spell).any(bars)
    }

    /// Shroud, hexproof and protection (CR 702.11, 702.16b, 702.18).
    pub(super) fn is_shielded(&self, target: Entity, aim: TargetingSource, player: PlayerId) -> bool {
        if self.cant_be_chosen_for(aim.source, target) {
            return true;
        }
        let own = target.object().map(|id| self.object(id));
        let rules = self.rules(own.as_slice(), |rule, scope| match rule {
            // "Spells or abilities your opponents control" asks who controls the ability, and not its source.
            Rule::CantBeTargeted { what, by: rummage_model::Group::Objects(by) }
                if let [rummage_model::Filter::ControlledBy(who)] = &by[..] =>
            {
                self.includes(what, target, scope) && self.includes(who, player, scope)
            }
            Rule::CantBeTargeted { what, by } => {
                self.includes(what, target, scope) && self.describes(by, aim.source, scope)
            }
            Rule::Cant(what, rummage_model::Forbidden::BeTargetedByAbilitiesOf(who)) => {
                !aim.itself.map_or(aim.source, |id| self.object(id)).is_spell()
                    && self.includes(who, player, scope)
                    && self.includes(what, target, scope)
            }
            Rule::IgnoresHexproof { who, what } => {
                self.includes(who, player, scope) && self.includes(what, target, scope)
            }
            _ => false,
        });
        let hostile = rules.is_empty() && self.are_opponents(player, self.controller_of(target));
        let ignores_shroud = || {
            self.any_rule(&[], |rule, scope| {
                matches!(rule, Rule::IgnoresShroud { who, what }
                    if self.includes(who, player, scope) && self.includes(what, target, scope))
            })
        };
        let stops =
            |keyword| (keyword == Keyword::Shroud && !ignores_shroud()) || (keyword == Keyword::Hexproof && hostile);
        match self.object_or_player(target) {
    _ if rules.iter().any(|rule| matches!(rule.effect, Rule::CantBeTargeted { .. } | Rule::Cant(..))) => true,
    ObjectOrPlayer::Player(target) => {
        self.has_protection_from(ObjectOrPlayer::Player(target), aim.source) || self.any_rule(&[], |rule, scope| {
            matches!(rule, Rule::PlayerHas(who, keyword) if stops(*keyword) && self.includes(who, target, scope))
        })
    }
    ObjectOrPlayer::Object(it) if it.zone == Zone::Battlefield => {
                let is_hexproof_from = |kind: &AbilityKind| {
                    // "Hexproof from abilities" asks what targets, and not what its source is.
                    if matches!(kind, AbilityKind::HexproofFrom(from) if matches!(from[..], [rummage_model::Filter::Is(rummage_model::Group::Abilities(_))])) {
                        let is_ability = |id| self.object(id).kind == crate::state::Kind::Ability;
                        return !aim.source.is_spell() || aim.itself.is_some_and(is_ability);
                    }
                    matches!(kind, AbilityKind::HexproofFrom(from) if self.has_all(from, ObjectOrPlayer::Object(aim.source), Scope::of(it)))
                };
                [Keyword::Shroud, Keyword::Hexproof].into_iter().any(|keyword| it.now.has(keyword) && stops(keyword))
                    || self.has_protection_from(ObjectOrPlayer::Object(it), aim.source)
                    || (hostile && it.now.abilities().any(|ability| is_hexproof_from(&ability.kind)))
            }
            ObjectOrPlayer::Object(it) => aim.itself == Some(it.id),
        }
    }

    /// CR 608.2b
    pub(super) fn is_legal_target(&self, target: &Target, entity: Entity, aim: TargetingSource, scope: Scope) -> bool {
        self.is_present(entity)
            && self.includes(&target.choice.from, entity, scope)
            && !self.is_shielded(entity, aim, scope.you)
    }

    fn scope_of_target<'a>(&self, target: &Target, aim: TargetingSource<'a>, cx: &'a Context) -> Scope<'a> {
        let anyone = || self.members(target.chooser.as_ref()?, cx.scope()).first().copied();
        Scope { actor: cx.actor.or_else(anyone), ..cx.scope() }.casting(aim.source)
    }

    /// The choice for the next entry, given those already in the context.
    pub(super) fn target_pick(&self, target: &Target, aim: TargetingSource, cx: &Context) -> (Entities, Pick) {
        let scope = self.scope_of_target(target, aim, cx);
        let mut among = self.reachable(&target.choice.from, scope);
        among.retain(|entity| !self.is_shielded(*entity, aim, cx.you));
        let mut pick = self.pick_among(&target.choice, &among, scope);
        if let Some(total) = &target.divided {
            // CR 601.2d: each gets at least one.
            pick.max = pick.max.min(self.quantity(total, scope) as usize);
            pick.min = pick.min.min(self.quantity(total, scope) as usize);
        }
        (among, pick)
    }

    /// Whether the entries after those already in the context can all be chosen.
    fn can_finish_targets(&self, clause: &Clause, aim: TargetingSource, cx: &mut Context) -> bool {
        let Some(target) = clause.targets.get(cx.targets.len()) else { return true };
        // For the last entry it is enough that there are so many.
        if cx.targets.len() + 1 == clause.targets.len() && target.choice.together.is_none() && target.divided.is_none()
        {
            let scope = self.scope_of_target(target, aim, cx);
            let least = self.bounds(&target.choice.count, scope).0;
            return self.has_enough(&target.choice.from, scope, least, &|it| !self.is_shielded(it, aim, cx.you));
        }
        let (among, pick) = self.target_pick(target, aim, cx);
        let mut works = |chosen: Entities| self.leaves_targets(clause, chosen, aim, cx);
        match pick.solve() {
            Some(_) if pick.min == 1 => among.iter().any(|entity| works([*entity].into_iter().collect())),
            Some(places) => works(places.into_iter().map(|place| among[place]).collect()),
            None => false,
        }
    }

    fn leaves_targets(&self, clause: &Clause, chosen: Entities, aim: TargetingSource, cx: &mut Context) -> bool {
        cx.targets.push(chosen);
        let possible = self.can_finish_targets(clause, aim, cx);
        cx.targets.pop();
        possible
    }

    pub(super) fn has_targets_for(&self, clause: &Clause, aim: TargetingSource, cx: &Context) -> bool {
        clause.targets.is_empty()
            || self.can_finish_targets(clause, aim, &mut Context { targets: Vec::new(), ..cx.clone() })
    }

    /// Whether the spell or ability could have this as each of its targets.
    pub(crate) fn could_target(&self, id: ObjectId, entity: Entity) -> bool {
        let Some(stacked) = self.object(id).stacked.as_ref().filter(|it| it.targets().next().is_some()) else {
            return false;
        };
        let stacked = self.with_changed_text(id, stacked.clone());
        let aim = TargetingSource { source: self.object(stacked.context.source), itself: Some(id) };
        let mut slots = stacked.parts.iter().flat_map(|part| part.clause.targets.iter().zip(&part.targets));
        slots.all(|(target, chosen)| {
            chosen.is_empty() || self.is_legal_target(target, entity, aim, stacked.context.scope())
        })
    }

    /// Each becomes a target once, however often it is named (CR 115.9).
    fn targeting_events(&self, id: ObjectId, mut targets: Entities) -> Vec<Event> {
        targets.sort_unstable();
        targets.dedup();
        let player = self.object(id).controller();
        targets.into_iter().map(|target| Event::new(EventKind::Targeted(target), player).and(id)).collect()
    }

    /// For a spell or ability that has just been played or has triggered, which may be a crime (CR 700.13).
    pub(super) fn first_targeting_events(&self, id: ObjectId) -> Vec<Event> {
        let (player, targets): (_, Entities) =
            (self.object(id).controller(), self.object(id).stacked.iter().flat_map(|it| it.targets()).collect());
        let is_victim = |it: &Entity| {
            self.are_opponents(player, self.controller_of(*it))
                && it.object().is_none_or(|id| self.object(id).zone != Zone::Exile)
        };
        let crime = targets.iter().any(is_victim).then(|| Event::did(KeywordAction::CommitCrime, player, None));
        self.targeting_events(id, targets).into_iter().chain(crime).chain(self.arrival_on_stack(id)).collect()
    }

    /// See [`KeywordAction::PutOntoStack`].
    pub(crate) fn arrival_on_stack(&self, id: ObjectId) -> Option<Event> {
        let object = self.object(id);
        let has_target = object.stacked.iter().any(|stacked| stacked.targets().next().is_some());
        (has_target && self.index().has_trigger_for(crate::state::EventFamily::KeywordAction))
            .then(|| Event::did(KeywordAction::PutOntoStack, object.controller(), id))
    }
}

impl Referee<'_> {
    pub(super) fn choose_targets(
        &mut self,
        clause: Arc<Clause>,
        aim: TargetingSource,
        admits: Option<TargetCheck>,
        cx: &Context,
    ) -> Flow<Part> {
        let (mut shares, mut choosers) = (Vec::new(), Vec::new());
        if clause.targets.is_empty() {
            return Ok(Part { clause, targets: Vec::new(), shares, choosers, chosen_for: Vec::new() });
        }
        let mut cx = Context { targets: Vec::new(), ..cx.clone() };
        for (target, slot) in clause.targets.iter().zip(0..u8::MAX) {
            let other = target.chooser.as_ref().map(|who| self.choose_player(who, cx.you, &cx)).transpose()?.flatten();
            choosers.extend(other.map(|player| (usize::from(slot), player)));
            cx.actor = other.map(Entity::from);
            let (mut among, mut pick) = self.target_pick(target, aim, &cx);
            cx.actor = None;
            if pick.max == 1 && (admits.is_some() || usize::from(slot) + 1 < clause.targets.len()) {
                among.retain(|entity| {
                    self.leaves_targets(&clause, [*entity].into_iter().collect(), aim, &mut cx)
                        && admits.is_none_or(|admits| admits(self.game, &clause, *entity))
                });
                pick.candidates.retain(|it| matches!(it.item, Item::Entity(entity) if among.contains(&entity)));
            }
            let forced = pick.solve().ok_or(NO_TARGET)?;
            let asker = aim.itself.unwrap_or(cx.source);
            let places = if target.choice.at_random {
                self.pick_at_random(&pick, cx.you)
            } else if among.is_empty() || pick.max == 0 || (pick.min == among.len() && !self.cancellable) {
                forced
            } else {
                let asking =
                    Asking::new(other.unwrap_or(cx.you), asker, Purpose::Target { clause: clause.clone(), slot });
                let asking = self.within(Scope { actor: other.map(Entity::from), ..cx.scope() }, asking);
                self.cancellably(self.cancellable && other.is_none(), |referee| referee.ask_pick(asking, pick))?
            };
            let chosen: Entities = places.into_iter().map(|place| among[place]).collect();
            if let Some(total) = &target.divided {
                let asking = Asking::new(
                    other.unwrap_or(cx.you),
                    asker,
                    Purpose::DivideAmongTargets { clause: clause.clone(), slot },
                );
                let total = self.total_to_divide(total, chosen.len(), asker, &cx)?;
                shares.extend(chosen.iter().copied().zip(self.divide_among(asking, total, &chosen)?));
            }
            cx.targets.push(chosen);
        }
        if clause.targets.iter().zip(&cx.targets).any(|(target, chosen)| target.choice.at_random && !chosen.is_empty())
        {
            self.report_random_targets(cx.you)?;
        }
        let mut part = Part { clause, targets: cx.targets, shares, choosers, chosen_for: Vec::new() };
        self.note_players(&mut part);
        Ok(part)
    }

    /// Each target must get some of it (CR 601.2d).
    fn total_to_divide(&mut self, total: &Amount, targets: usize, asker: ObjectId, cx: &Context) -> Flow<u32> {
        let (least, most) = (targets as u32, self.quantity(total, cx.scope()));
        if !matches!(total, Amount::UpTo(_)) || least == 0 || least >= most {
            return Ok(most);
        }
        let naming = NamedChoice::Number(Amount::Is(least as i32), Amount::Is(most as i32));
        self.ask_number(Asking::new(cx.you, asker, Purpose::Name(naming)), least, most)
    }
    fn divide_among(&mut self, asking: Asking, total: u32, targets: &[Entity]) -> Flow<Vec<u32>> {
        let share = |to: &Entity| Share { to: *to, lethal: self.lethal_damage(*to) };
        let divide = Divide { total, least: 1, shares: targets.iter().map(share).collect(), trample: false };
        self.ask_division(asking, divide)
    }

    /// Asks nothing when there is only one way.
    pub fn ask_division(&mut self, asking: Asking, divide: Divide) -> Flow<Vec<u32>> {
        let default = divide.default_parts();
        if divide.shares.len() < 2 || divide.spare() == 0 {
            return Ok(default);
        }
        Ok(if let Answer::Divide(parts) = self.ask(asking, Shape::Divide(divide))? { parts } else { default })
    }

    pub fn announce_targets(&mut self, id: ObjectId, targets: Entities) -> Flow {
        self.announce(self.targeting_events(id, targets))
    }
}

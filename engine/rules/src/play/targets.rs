//! Modes and targets (CR 115, 601.2b-d, 700.2).

use std::sync::Arc;

use rummage_model::{AbilityKind, Body, Clause, Keyword, Modal, Rule, Target, Zone};

use crate::query::Party;
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{Context, Entities, Event, EventKind, Object, Part, Scope};
use crate::{Answer, Divide, Entity, Game, Item, ObjectId, Pick, PickRule, PlayerId, Purpose, Shape, Share};

pub(super) const NO_TARGET: Unwind = Unwind::Reverse(Some("There is no legal target."));

/// What is targeting: a spell, or an ability with its source.
#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    pub source: &'a Object,
    /// It can't target itself (CR 115.5).
    pub itself: Option<ObjectId>,
}

impl Game {
    /// Shroud, hexproof and protection (CR 702.11, 702.16b, 702.18).
    fn is_shielded(&self, target: Entity, aim: Aim, player: PlayerId) -> bool {
        let hostile = self.are_opponents(player, self.controller_of(target));
        let stops = |keyword| keyword == Keyword::Shroud || (keyword == Keyword::Hexproof && hostile);
        match self.party(target) {
            Party::Player(target) => self.any_rule(&[], |rule, scope| {
                matches!(rule, Rule::PlayerHas(who, keyword) if stops(*keyword) && self.includes(who, target, scope))
            }),
            Party::Object(it) if it.zone == Zone::Battlefield => {
                let is_hexproof_from = |kind: &AbilityKind| {
                    matches!(kind, AbilityKind::HexproofFrom(from) if self.has_all(from, Party::Object(aim.source), Scope::of(it)))
                };
                [Keyword::Shroud, Keyword::Hexproof].into_iter().any(|keyword| it.now.has(keyword) && stops(keyword))
                    || self.has_protection_from(it, aim.source)
                    || (hostile && it.now.abilities().any(|ability| is_hexproof_from(&ability.kind)))
            }
            Party::Object(it) => aim.itself == Some(it.id),
        }
    }

    /// CR 608.2b
    pub(super) fn is_legal_target(&self, target: &Target, entity: Entity, aim: Aim, scope: Scope) -> bool {
        self.is_present(entity)
            && self.includes(&target.choice.from, entity, scope)
            && !self.is_shielded(entity, aim, scope.you)
    }

    /// The choice for the next entry, given those already in the context.
    fn target_pick(&self, target: &Target, aim: Aim, cx: &Context) -> (Entities, Pick) {
        let scope = cx.scope();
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
    fn can_finish_targets(&self, clause: &Clause, aim: Aim, cx: &mut Context) -> bool {
        let Some(target) = clause.targets.get(cx.targets.len()) else { return true };
        let (among, pick) = self.target_pick(target, aim, cx);
        let mut works = |chosen: Entities| self.leaves_targets(clause, chosen, aim, cx);
        match pick.solve() {
            Some(_) if pick.min == 1 => among.iter().any(|entity| works([*entity].into_iter().collect())),
            Some(places) => works(places.into_iter().map(|place| among[place]).collect()),
            None => false,
        }
    }

    fn leaves_targets(&self, clause: &Clause, chosen: Entities, aim: Aim, cx: &mut Context) -> bool {
        cx.targets.push(chosen);
        let possible = self.can_finish_targets(clause, aim, cx);
        cx.targets.pop();
        possible
    }

    fn has_targets_for(&self, clause: &Clause, aim: Aim, cx: &Context) -> bool {
        clause.targets.is_empty()
            || self.can_finish_targets(clause, aim, &mut Context { targets: Vec::new(), ..cx.clone() })
    }

    /// The modes that have targets (CR 700.2a), and the choice among them.
    fn mode_pick<'m>(&self, modal: &'m Modal, aim: Aim, cx: &Context) -> (Vec<&'m Arc<Clause>>, Pick) {
        let modes: Vec<_> = modal.modes.iter().filter(|mode| self.has_targets_for(mode, aim, cx)).collect();
        let other_count = modal.count_if.as_ref().filter(|(condition, _)| self.holds(condition, cx.scope()));
        let (min, max) = self.bounds(other_count.map_or(&modal.count, |(_, count)| count), cx.scope());
        let max = max.min(if modal.repeats && !modes.is_empty() { usize::from(u8::MAX) } else { modes.len() });
        let mut pick = Pick::new(modes.iter().map(|mode| Item::Mode((*mode).clone())), min, max);
        pick.rule = if modal.repeats { PickRule::Repeats } else { PickRule::Free };
        (modes, pick)
    }

    pub(super) fn can_choose_for(&self, body: &Body, aim: Aim, cx: &Context) -> bool {
        match body {
            Body::Plain(clause) => self.has_targets_for(clause, aim, cx),
            Body::Modal(modal) => self.mode_pick(modal, aim, cx).1.solve().is_some(),
        }
    }
}

impl Referee<'_> {
    /// The clauses that it will carry out, in their printed order.
    pub(super) fn choose_modes(&mut self, body: &Body, aim: Aim, cx: &Context) -> Flow<Vec<Arc<Clause>>> {
        let Body::Modal(modal) = body else { return Ok(body.clauses().to_vec()) };
        let (modes, pick) = self.mode_pick(modal, aim, cx);
        pick.solve().ok_or(NO_TARGET)?;
        let asking = Asking::new(cx.you, aim.itself.unwrap_or(cx.source), Purpose::Modes);
        let mut places = if pick.max == 0 { Vec::new() } else { self.ask_pick(asking, pick)? };
        places.sort_unstable();
        Ok(places.into_iter().map(|place| modes[place].clone()).collect())
    }

    pub(super) fn choose_targets(&mut self, clause: Arc<Clause>, aim: Aim, cx: &Context) -> Flow<Part> {
        let mut shares = Vec::new();
        if clause.targets.is_empty() {
            return Ok(Part { clause, targets: Vec::new(), shares });
        }
        let mut cx = Context { targets: Vec::new(), ..cx.clone() };
        for (target, slot) in clause.targets.iter().zip(0..u8::MAX) {
            let (mut among, mut pick) = self.target_pick(target, aim, &cx);
            if pick.max == 1 && usize::from(slot) + 1 < clause.targets.len() {
                among.retain(|entity| self.leaves_targets(&clause, [*entity].into_iter().collect(), aim, &mut cx));
                pick.candidates.retain(|it| matches!(it.item, Item::Entity(entity) if among.contains(&entity)));
            }
            let forced = pick.solve().ok_or(NO_TARGET)?;
            let asker = aim.itself.unwrap_or(cx.source);
            let places = if target.choice.at_random {
                self.pick_at_random(&pick, cx.you)
            } else if among.is_empty() || pick.max == 0 || (pick.min == among.len() && !self.cancellable) {
                forced
            } else {
                self.ask_pick(Asking::new(cx.you, asker, Purpose::Target { clause: clause.clone(), slot }), pick)?
            };
            let chosen: Entities = places.into_iter().map(|place| among[place]).collect();
            if let Some(total) = &target.divided {
                let asking = Asking::new(cx.you, asker, Purpose::DivideAmongTargets { clause: clause.clone(), slot });
                let total = self.quantity(total, cx.scope());
                shares.extend(chosen.iter().copied().zip(self.divide_among(asking, total, &chosen)?));
            }
            cx.targets.push(chosen);
        }
        Ok(Part { clause, targets: cx.targets, shares })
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

    /// CR 115.7d: any target may stay, even an illegal one. Gives those that are new.
    pub fn offer_new_targets(&mut self, player: PlayerId, id: ObjectId) -> Flow<Entities> {
        let Some(mut stacked) = self.object(id).stacked.as_deref().cloned() else { return Ok(Entities::new()) };
        let old: Entities = stacked.targets().collect();
        if old.is_empty() || !self.ask_yes_no(Asking::new(player, id, Purpose::NewTargets), false)? {
            return Ok(Entities::new());
        }
        let source = self.object(stacked.context.source).clone();
        let aim = Aim { source: &source, itself: Some(id) };
        for part in &mut stacked.parts {
            let mut cx = Context { targets: Vec::new(), ..stacked.context.clone() };
            for ((target, current), slot) in part.clause.targets.iter().zip(&part.targets).zip(0..u8::MAX) {
                let (legal, _) = self.target_pick(target, aim, &cx);
                let among: Entities =
                    current.iter().chain(legal.iter().filter(|it| !current.contains(it))).copied().collect();
                let pick = Pick {
                    min: current.len(),
                    max: current.len(),
                    ..self.pick_among(&target.choice, &among, cx.scope())
                };
                let mut chosen = current.clone();
                if among.len() > current.len() && !current.is_empty() && pick.solve().is_some() {
                    let asking = Asking::new(player, id, Purpose::Target { clause: part.clause.clone(), slot });
                    chosen = self.ask_pick(asking, pick)?.into_iter().map(|place| among[place]).collect();
                }
                // CR 115.7f: the division stays as it was.
                let mut newcomers = chosen.iter().filter(|it| !current.contains(it));
                for (to, _) in part.shares.iter_mut().filter(|(to, _)| current.contains(to) && !chosen.contains(to)) {
                    *to = newcomers.next().copied().unwrap_or(*to);
                }
                cx.targets.push(chosen);
            }
            part.targets = cx.targets;
        }
        let new: Entities = stacked.targets().filter(|target| !old.contains(target)).collect();
        self.game.edit(id, |object| object.stacked = Some(Arc::new(stacked)));
        self.say(crate::LogKind::Play, |line| line.stack_object(id).text(" is now").targeting(id));
        Ok(new)
    }

    /// Each becomes a target once, however often it is named (CR 115.9).
    pub fn targeting_events(&self, id: ObjectId, mut targets: Entities) -> Vec<Event> {
        targets.sort_unstable();
        targets.dedup();
        let player = self.object(id).controller();
        targets.into_iter().map(|target| Event::new(EventKind::Targeted(target), player).and(id)).collect()
    }

    pub fn announce_targets(&mut self, id: ObjectId, targets: Entities) -> Flow {
        self.announce(self.targeting_events(id, targets))
    }
}

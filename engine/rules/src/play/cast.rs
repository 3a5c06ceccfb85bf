//! Casting a spell (CR 601.2).

use std::sync::Arc;

use rummage_model::{Casting, Clause, Cost, Effect, Group, KeywordAction, PREPARED, Value, Word, Zone};

use super::costs::repeated;
use super::legality::aimed_at;
use super::modes::mode_costs;
use super::options::{CastingOption, bodies, casting_abilities, spell_bodies};
use super::paying::CANT_PAY;
use super::targets::{TargetCheck, TargetingSource};
use super::x::{Cast, largest};
use crate::layers::Reads;
use crate::mana::{MANA_LIMIT, ManaSources};
use crate::query::ObjectOrPlayer;
use crate::referee::{Asking, Flow, Referee, Unwind};
use crate::state::{
    CastRecord, Context, ContinuousEffectKind, Event, EventFamily, EventKind, Key, Mana, Object, Scope, StackContents,
    Until,
};
use crate::{Entity, Game, Item, ObjectId, PlayerId, Purpose};

const ILLEGAL: Unwind = Unwind::Reverse(Some("The spell can't be cast with that X or those targets."));

impl Referee<'_> {
    /// Casts one face in one of its ways, and says whether that was completed.
    pub fn cast(&mut self, player: PlayerId, card: ObjectId, mut options: Vec<(bool, CastingOption)>) -> Flow<bool> {
        let may_cancel = options.iter().all(|(_, option)| !option.must);
        let cast = |referee: &mut Self| {
            let several_faces = options.iter().any(|(back, _)| *back != options[0].0);
            let item = |(back, option): &(bool, CastingOption)| {
                let face = several_faces
                    .then(|| referee.prospective(player, referee.object(card), *back, &option.form).name());
                let giver = option.uses.iter().find_map(|key| {
                    if let Key::Ability { source, .. } = key { Some(referee.object(*source).name()) } else { None }
                });
                Item::Cost(option.names.last().copied().or(face).or(giver), option.cost.clone())
            };
            let items: Vec<Item> = options.iter().map(item).collect();
            let place = referee.ask_which(Asking::new(player, card, Purpose::WayToPay), items)?;
            let (back, option) = (place < options.len()).then(|| options.swap_remove(place)).ok_or(CANT_PAY)?;
            referee.cast_with_option(player, card, back, &option)
        };
        Ok(self.attempt(player, |referee| referee.cancellably(may_cancel, cast))?.is_some())
    }

    fn cast_with_option(&mut self, player: PlayerId, card: ObjectId, back: bool, option: &CastingOption) -> Flow {
        // CR 601.2a
        let from = self.object(card).zone;
        let mut spell =
            Object { being_played: true, ..self.prospective(player, self.object(card), back, &option.form) };
        let gifts = self.grants_to(&spell);
        spell.reset();
        let preparer = self.preparer_of(self.object(card)).map(|permanent| permanent.id);
        let spell = self.game.register(spell);
        if !gifts.is_empty() {
            self.game.add_continuous_effect(
                ContinuousEffectKind::Modify(vec![spell], gifts),
                Until::Forever,
                Arc::new(Context::new(spell, player)),
            );
        }
        let depth = self.game.take_from_zone(card, Some(spell));
        self.game.place(spell, 0);
        self.game.invalidate(Reads::of_zone(from) | Reads::of_zone(Zone::Stack) | Reads::REST);
        self.game.refresh();

        let record = CastRecord {
            from: Some(from),
            caster: Some(player),
            paid: option.names.clone(),
            exile: option.exile,
            form: option.form.clone(),
            ..CastRecord::default()
        };
        let spent = self.propose_and_pay(spell, Cast { card, option, optional: &[] }, record);
        if matches!(spent, Err(Unwind::Reverse(_))) {
            self.game.take_from_zone(spell, None);
            self.game.put_back(card, depth);
            self.game.note_change();
            self.game.refresh();
        }
        let spent = spent?;

        // CR 601.2i
        self.game.edit(spell, |spell| spell.being_played = false);
        option.uses.iter().for_each(|key| self.game.use_permission(*key));
        // CR 722.3c
        preparer.inspect(|id| self.game.edit(*id, |permanent| permanent.designations.retain(|name| *name != PREPARED)));
        self.game.spells_cast += 1;
        if let Some(commander) = self.object(spell).commander.filter(|_| from == Zone::Command) {
            self.game.commanders[usize::from(commander.0)].times_cast += 1;
        }
        let moved = EventKind::Moved { from: Some((from, card)), to: Some((Zone::Stack, spell)) };
        let mut events = vec![Event::new(moved, player), Event::about(EventKind::Cast { card }, player, spell)];
        events.extend(self.first_targeting_events(spell).into_iter().chain(self.expenditure(spell)));
        let kicks = self.object(spell).times_paid("kicker".into());
        events.extend(std::iter::repeat_n(Event::did(KeywordAction::Kick, player, spell), kicks));
        let mut riders: Vec<_> =
            option.then.iter().map(|(effect, context)| (effect, Context::clone(context))).collect();
        for mana in &spent {
            let context = Context::new(mana.source, player);
            let applies = |(spells, _): &&(Group, Effect)| self.includes(spells, spell, context.scope());
            let rider = mana.terms.if_spent.as_ref().filter(applies);
            riders.extend(rider.map(|(_, effect)| (effect, context)));
        }
        for (effect, context) in riders {
            self.cancellably(false, |referee| referee.run(effect, &mut context.about(spell)))?;
        }
        self.announce(events)
    }

    /// CR 700.14
    fn expenditure(&self, spell: ObjectId) -> Vec<Event> {
        let player = self.object(spell).controller();
        let spent = |spell| self.value_of(Value::ManaSpent(None), ObjectOrPlayer::Object(self.object(spell)));
        let earlier = self
            .turn
            .events_of(EventFamily::Play)
            .filter(|it| matches!(it.kind, EventKind::Cast { .. }) && it.player == player);
        let before: i32 = earlier.filter_map(|it| it.object).map(spent).sum();
        let reached = (before + 1..=before + spent(spell)).map_while(|total| u8::try_from(total).ok());
        reached
            .filter(|_| self.index().has_trigger_for(EventFamily::KeywordAction))
            .map(|total| Event::did(KeywordAction::Expend(total), player, None))
            .collect()
    }

    /// CR 601.2b-h. Gives the mana that was spent.
    fn propose_and_pay(&mut self, id: ObjectId, cast: Cast, mut record: CastRecord) -> Flow<Vec<Mana>> {
        let (player, option) = (self.object(id).controller(), cast.option);
        let mut cx = Context::new(id, player);
        let mut optional = self.choose_optional_costs(id, cast, &mut record)?;
        let spell = self.record_on(id, &record);
        let spliced = self.choose_splices(&spell, cast, &mut optional)?;
        let mut bodies = bodies(&spell, option);
        bodies.extend(spliced.iter().flat_map(|card| spell_bodies(self.object(*card))));
        record.paid.extend(spliced.first().map(|_| Word::from("splice")));

        let (cast, mana_sources) = (Cast { optional: &optional, ..cast }, ManaSources::new(player));
        let do_targets_matter = self.do_targets_matter(&spell);
        let has_x = self.total_cost_for(&spell, option, &optional).has_x();
        if has_x {
            let range =
                |spell: &Object| self.attempt_to_cast(spell, cast, &bodies, &mana_sources, |it| self.range_of_x(it));
            let widest = |a: (u32, u32), b: (u32, u32)| (a.0.min(b.0), a.1.max(b.1));
            let range = match do_targets_matter {
                true => self.with_each_target(&spell, &bodies).filter_map(|spell| range(&spell)).reduce(widest),
                false => range(&spell),
            };
            let (least, most) = range.ok_or(CANT_PAY)?;
            record.x = self.ask_number(Asking::new(player, id, Purpose::X), least, most)?;
        }
        let spell = if has_x { self.record_on(id, &record) } else { spell };
        // CR 107.3b: cast for nothing, its X is 0.
        cx.x = (has_x || spell.has_x_in_mana_cost()).then_some(record.x as i32);
        let x = has_x.then_some(record.x);
        let admits = |game: &Game, clause: &Arc<Clause>, target: Entity| {
            let spell = spell.with_part(Some(aimed_at(clause, target)));
            game.attempt_to_cast(&spell, cast, &bodies, &mana_sources, |it| {
                game.is_allowed_with_x(it, x) && game.can_pay_with_x(it, x)
            })
        };
        let has_targets = |body: &&rummage_model::Body| body.clauses().iter().any(|it| !it.targets.is_empty());
        let admits =
            (do_targets_matter && bodies.iter().filter(has_targets).count() == 1).then_some(&admits as TargetCheck);
        let (total_cost, aim) =
            (self.total_cost_for(&spell, option, &optional), TargetingSource { source: &spell, itself: Some(id) });
        let mut parts = Vec::new();
        for body in &bodies {
            parts.extend(self.choose_parts(body, Some(&total_cost), aim, admits, &mut cx)?);
        }
        // The cost may depend on the targets, so it is worked out again.
        cx.targets =
            parts.iter().map(|part| part.targets.clone()).find(|targets| !targets.is_empty()).unwrap_or_default();
        self.game.edit(id, |it| {
            it.stacked = Some(Arc::new(StackContents { by_hand: unread_text(&spell), ..StackContents::default() }))
        });
        self.game.record_choices(id, parts.clone(), &cx);
        let spell = self.object(id).clone();
        // CR 601.2e
        if (has_x || do_targets_matter) && !self.is_legal_spell(&Object { id: cast.card, ..spell.clone() }, option) {
            return Err(ILLEGAL);
        }
        optional.extend(mode_costs(&bodies, &parts));
        let paid_costs = self.pay(self.total_cost_for(&spell, option, &optional), &mut cx)?;
        paid_costs.write_to(&mut record);
        let in_exile = |id| self.object(id).became.filter(|it| self.object(*it).zone == Zone::Exile).unwrap_or(id);
        record.paid_objects = cx.paid.iter().filter_map(|it| it.object()).map(in_exile).collect();
        for casting in casting_abilities(&spell) {
            if let Casting::Notes(amount) = casting {
                record.noted.push((amount.clone(), self.amount(amount, cx.scope())));
            }
        }
        self.reveal(player, &spliced);
        let convoked_by = self.object(id).cast.iter().flat_map(|cast| cast.convoked_by.clone()).collect();
        self.record_on(id, &CastRecord { convoked_by, ..record });
        self.game.record_choices(id, parts, &cx);
        Ok(paid_costs.mana)
    }

    /// CR 702.47. Adds their costs to `optional`.
    fn choose_splices(&mut self, spell: &Object, cast: Cast, optional: &mut Vec<Cost>) -> Flow<Vec<ObjectId>> {
        let (player, mut spliced) = (spell.controller(), Vec::new());
        let (aim, cx) = (TargetingSource { source: spell, itself: Some(spell.id) }, Context::new(spell.id, player));
        for id in self.player(player).hand.clone() {
            let card = self.object(id);
            let cost = casting_abilities(card).find_map(|casting| match casting {
                Casting::Splice { onto, cost }
                    if !card.is_assisted() && self.describes(onto, spell, Scope::of(card)) =>
                {
                    Some(cost.clone())
                }
                _ => None,
            });
            let Some(cost) = cost else { continue };
            let possible = spell_bodies(card).all(|body| self.can_choose_for(&body, aim, &cx))
                && self.can_complete(
                    spell,
                    Cast { optional: &[&optional[..], &cost].concat(), ..cast },
                    &ManaSources::new(player),
                );
            if possible && self.ask_yes_no(Asking::new(player, id, Purpose::Splice(cost.clone())), false)? {
                optional.extend(cost);
                spliced.push(id);
            }
        }
        self.ask_order(Asking::new(player, spell.id, Purpose::SpliceOrder), spliced, |card| {
            Item::Entity((*card).into())
        })
    }

    /// Writes the choices so far onto the spell, and gives it as it now is.
    fn record_on(&mut self, spell: ObjectId, record: &CastRecord) -> Object {
        self.game.edit(spell, |spell| spell.cast = Some(Arc::new(record.clone())));
        self.object(spell).clone()
    }

    /// Kicker and the like, offered as often as they can be paid.
    fn choose_optional_costs(&mut self, id: ObjectId, cast: Cast, record: &mut CastRecord) -> Flow<Vec<Cost>> {
        let spell = self.object(id).clone();
        let mut chosen: Vec<Cost> = Vec::new();
        for casting in casting_abilities(&spell) {
            let Casting::Optional { name, cost, repeats } = casting else { continue };
            let mana_sources = ManaSources::new(spell.controller());
            let with = |times: u32| {
                chosen.iter().cloned().chain(cost.iter().flat_map(|part| repeated(part, times))).collect::<Vec<_>>()
            };
            let (promised, limit) = (spell.with_paid(*name), if *repeats { MANA_LIMIT } else { 1 });
            let affordable = |times| {
                times <= limit && self.can_complete(&promised, Cast { optional: &with(times), ..cast }, &mana_sources)
            };
            // Where each payment lowers the total, the first few may not be enough.
            let lowers = *repeats && cost.iter().any(crate::state::may_lower);
            let enough = || (0..=self.most_reductions(&spell, cast, cost)).find(|times| affordable(*times));
            let least = lowers.then(enough).flatten().unwrap_or(0);
            let needs_the_rest = || {
                let later = casting_abilities(&spell).skip_while(|it| !std::ptr::eq(*it, casting)).skip(1);
                let rest =
                    later.filter_map(|it| if let Casting::Optional { cost, .. } = it { Some(cost) } else { None });
                let rest = rest.filter(|cost| cost.iter().any(crate::state::may_lower)).flatten().cloned();
                let all: Vec<Cost> = with(1).into_iter().chain(rest).collect();
                all.len() > with(1).len()
                    && self.can_complete(&promised, Cast { optional: &all, ..cast }, &mana_sources)
            };
            let most = largest(|times| times <= least || affordable(times)).unwrap_or(0);
            let most = if most == 0 { u32::from(needs_the_rest()) } else { most };
            let asking = Asking::new(spell.controller(), id, Purpose::OptionalCost(cost.clone()));
            let is_alone = casting_abilities(&spell).filter(|it| matches!(it, Casting::Optional { .. })).count() == 1;
            let times = match most {
                1 if is_alone && !self.can_complete(&spell, cast, &mana_sources) => 1,
                1 => u32::from(self.ask_yes_no(asking, false)?),
                _ => self.ask_number(asking, least, most)?,
            };
            chosen = with(times);
            record.paid.extend(std::iter::repeat_n(*name, times as usize));
            let is_namesake = |it: &&Casting| matches!(it, Casting::Optional { name: other, .. } if other == name);
            record.instances.extend(casting_abilities(&spell).filter(is_namesake).nth(1).map(|_| (*name, times)));
        }
        Ok(chosen)
    }
}

/// An instant or sorcery with an unread line resolves wholly by hand.
fn unread_text(spell: &Object) -> Option<String> {
    let face = &spell.now.face;
    let lines = || face.unread.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
    (!face.types.is_permanent() && !face.unread.is_empty()).then(lines)
}

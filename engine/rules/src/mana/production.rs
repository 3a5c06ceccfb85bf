//! Adding mana (CR 106).

use std::sync::Arc;

use rummage_model::{Group, ManaTerms, ManaType, ManaTypeChoice, ManaTypes, Production, Supertype};

use super::MANA_LIMIT;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Mana, Scope};
use crate::{Entity, Game, Item, LogKind, Pick, PickRule, PlayerId, Purpose};

/// More mana of one type than this is written as a number.
const LISTED: usize = 20;

impl Game {
    pub(crate) fn type_choice(&self, type_choice: &ManaTypeChoice, scope: Scope) -> ManaTypes {
        let objects =
            |group| self.members(group, scope).into_iter().filter_map(Entity::object).map(|id| self.object(id));
        match type_choice {
            ManaTypeChoice::These(types) => *types,
            ManaTypeChoice::CommanderIdentity => {
                let own = self.commanders.iter().filter(|commander| commander.owner == scope.you);
                own.fold(ManaTypes::NONE, |types, commander| types.union(commander.identity().into()))
            }
            ManaTypeChoice::ChosenColor => self.chosen(scope).color.into_iter().map(ManaType::from).collect(),
            ManaTypeChoice::ColorsAmong(group) => {
                objects(group).flat_map(|it| it.now.colors.iter()).map(ManaType::from).collect()
            }
            ManaTypeChoice::ColorsProducedBy(group) => self.could_produce(group, true, scope),
            ManaTypeChoice::TypesProducedBy(group) => self.could_produce(group, false, scope),
            ManaTypeChoice::Produced => scope.context.event.produced,
        }
    }

    /// An effect may count unspent mana.
    pub(crate) fn note_pool_change(&mut self) {
        if self.index().reads.meets(crate::layers::Reads::POOLS) {
            self.invalidate(crate::layers::Reads::POOLS);
            self.refresh();
        }
    }

    /// Each thing that it could add, as the types that each mana of it could be.
    pub(super) fn outputs(&self, production: &Production, scope: Scope) -> Vec<Vec<ManaTypes>> {
        let times = |amount| self.quantity(amount, scope).min(MANA_LIMIT + 1) as usize;
        let exactly = |mana: &[ManaType]| mana.iter().copied().map(ManaTypes::only).collect::<Vec<_>>();
        match production {
            Production::Exactly(mana, amount) => vec![exactly(mana).repeat(times(amount))],
            Production::OneOf(options) => options.iter().map(|mana| exactly(mana)).collect(),
            Production::EachOf(type_choice) => {
                vec![self.type_choice(type_choice, scope).iter().map(ManaTypes::only).collect()]
            }
            Production::OneType(type_choice, amount) | Production::Combination(type_choice, amount) => {
                let (types, count) = (self.type_choice(type_choice, scope), times(amount));
                match production {
                    // CR 106.5
                    _ if types.is_empty() => vec![Vec::new()],
                    Production::OneType(..) if count > 1 => {
                        types.iter().map(|mana| vec![ManaTypes::only(mana); count]).collect()
                    }
                    _ => vec![vec![types; count]],
                }
            }
        }
    }
}

impl Referee<'_> {
    pub fn add_mana(
        &mut self,
        who: &Group,
        production: &Production,
        terms: &Arc<ManaTerms>,
        cx: &mut Context,
    ) -> Flow<EffectOutcome> {
        let mut amount = 0;
        for player in self.players_in(who, cx.scope()) {
            let mut outputs = self.outputs(production, cx.scope().acting(player));
            let most = outputs.iter().map(Vec::len).max().filter(|_| cx.produced.is_some());
            if let Some((types, count)) =
                most.and_then(|most| self.produced_instead(self.object(cx.source), most as u32))
            {
                outputs = types.iter().map(|kind| vec![ManaTypes::only(kind); count as usize]).collect();
            }
            let mut mana = self.choose_mana(player, outputs, cx)?;
            if let Some(produced) = &mut cx.produced {
                *produced = produced.union(mana.iter().copied().collect());
                let chosen = mana.len();
                let times = self.mana_multiplier(self.object(cx.source)) as usize;
                mana = mana.repeat(times.min(MANA_LIMIT as usize / chosen.max(1) + 1));
                cx.mana_wanted.drain(..mana.len().saturating_sub(chosen).min(cx.mana_wanted.len()));
            }
            let room = (MANA_LIMIT as usize).saturating_sub(self.player(player).pool.len());
            if mana.len() > room {
                mana.truncate(room);
                // This is said even while paying.
                let quiet = std::mem::take(&mut self.quiet);
                self.say(LogKind::Plain, |line| {
                    line.player(player).text(format!(" can hold no more than {MANA_LIMIT} mana"))
                });
                self.quiet = quiet;
            }
            let snow = self.object(cx.source).now.types.supertypes.contains(Supertype::Snow);
            if !mana.is_empty() {
                let run = |run: &[ManaType]| match run.len() {
                    ..=LISTED => run[0].to_string().repeat(run.len()),
                    count => format!("{count} × {}", run[0]),
                };
                let symbols = || mana.chunk_by(PartialEq::eq).map(run).collect::<String>();
                self.say(LogKind::Plain, |line| line.player(player).text(" adds ").text(symbols()));
            }
            amount += mana.len() as i32;
            let made: ManaTypes = mana.iter().copied().collect();
            let pool = &mut self.game.player_mut(player).pool;
            pool.extend(mana.into_iter().map(|kind| Mana { kind, source: cx.source, snow, terms: terms.clone() }));
            // Tapping is reported once its ability has resolved, and mana that mana triggers sets off no more.
            if cx.produced.is_none() && cx.event.produced.is_empty() && !made.is_empty() {
                self.report_added_mana(player, cx.source, made)?;
            }
        }
        self.game.note_pool_change();
        Ok(EffectOutcome { amount, ..EffectOutcome::simply() })
    }

    /// CR 106.4
    pub fn lose_unspent_mana(&mut self, who: &Group, cx: &Context) -> Flow<EffectOutcome> {
        let mut lost = 0;
        for player in self.players_in(who, cx.scope()) {
            let before = self.player(player).pool.len();
            self.lose_mana(player, |_| false)?;
            lost += before.saturating_sub(self.player(player).pool.len());
        }
        Ok(EffectOutcome { amount: lost as i32, ..EffectOutcome::simply() })
    }

    /// What the planner counted on if it did; otherwise the player's choice.
    fn choose_mana(&mut self, player: PlayerId, outputs: Vec<Vec<ManaTypes>>, cx: &mut Context) -> Flow<Vec<ManaType>> {
        let is_wanted = |output: &&Vec<ManaTypes>| {
            output.len() <= cx.mana_wanted.len()
                && output.iter().zip(&cx.mana_wanted).all(|(types, mana)| types.contains(*mana))
        };
        if let Some(count) = outputs.iter().find(is_wanted).map(Vec::len) {
            return Ok(cx.mana_wanted.drain(..count).collect());
        }
        let asking = || Asking::new(player, cx.source, Purpose::ManaToAdd);
        let first_types =
            |output: &[ManaTypes]| output.iter().filter_map(|types| types.iter().next()).collect::<Vec<_>>();
        let place = self.ask_which(asking(), outputs.iter().map(|output| Item::Mana(first_types(output))))?;
        let output = outputs.get(place).map_or(&[][..], Vec::as_slice);
        let Some(types) = output.first().filter(|types| types.len() > 1) else { return Ok(first_types(output)) };
        let types: Vec<ManaType> = types.iter().collect();
        let mut pick = Pick::new(types.iter().map(|mana| Item::Mana(vec![*mana])), output.len(), output.len());
        pick.rule = if output.len() > 1 { PickRule::Repeats } else { PickRule::Free };
        Ok(self.ask_pick(asking(), pick)?.into_iter().map(|place| types[place]).collect())
    }
}

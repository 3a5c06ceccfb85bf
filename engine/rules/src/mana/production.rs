//! Adding mana (CR 106).

use std::cell::Cell;
use std::sync::Arc;

use rummage_model::{Effect, Group, ManaTerms, ManaType, ManaTypes, Palette, Production, Supertype};

use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, Done, Mana, Object, Scope};
use crate::{Entity, Game, Item, LogKind, OBJECT_LIMIT, Pick, PickRule, PlayerId, Purpose};

impl Game {
    pub(super) fn palette(&self, palette: &Palette, scope: Scope) -> ManaTypes {
        self.palette_ignoring(palette, scope, &[])
    }

    /// `asked` holds the permanents whose own "could produce" is being worked out (CR 106.7).
    fn palette_ignoring(&self, palette: &Palette, scope: Scope, asked: &[crate::ObjectId]) -> ManaTypes {
        let objects =
            |group| self.members(group, scope).into_iter().filter_map(Entity::object).map(|id| self.object(id));
        let produced = |group| {
            let asked = [asked, &[scope.source]].concat();
            let others = objects(group).filter(|object| !asked.contains(&object.id));
            others.fold(ManaTypes::NONE, |types, object| types.union(self.could_produce(object, &asked)))
        };
        match palette {
            Palette::These(types) => *types,
            Palette::CommanderIdentity => {
                let own = self.commanders.iter().filter(|commander| commander.owner == scope.you);
                own.fold(ManaTypes::NONE, |types, commander| types.union(commander.card.identity.into()))
            }
            Palette::ChosenColor => self.chosen(scope).color.into_iter().map(ManaType::from).collect(),
            Palette::ColorsAmong(group) => {
                objects(group).flat_map(|it| it.now.colors.iter()).map(ManaType::from).collect()
            }
            Palette::ColorsProducedBy(group) => produced(group).difference(ManaTypes::only(ManaType::Colorless)),
            Palette::TypesProducedBy(group) => produced(group),
            Palette::Produced => scope.context.event.produced,
        }
    }

    fn could_produce(&self, permanent: &Object, asked: &[crate::ObjectId]) -> ManaTypes {
        /// Lands that ask about one another say nothing new after this many steps.
        const DEPTH: usize = 4;
        let types = Cell::new(ManaTypes::NONE);
        let note = |effect: &Effect| {
            let Effect::AddMana { mana, .. } = effect else { return false };
            types.set(types.get().union(match mana {
                Production::Exactly(mana, _) => mana.iter().copied().collect(),
                Production::OneOf(options) => options.iter().flatten().copied().collect(),
                Production::OneType(palette, _) | Production::Combination(palette, _) | Production::EachOf(palette)
                    if asked.len() <= DEPTH =>
                {
                    self.palette_ignoring(palette, Scope::of(permanent), asked)
                }
                Production::OneType(..) | Production::Combination(..) | Production::EachOf(_) => ManaTypes::NONE,
            }));
            false
        };
        for (.., ability) in permanent.now.activated_abilities() {
            ability.body.clauses().iter().for_each(|clause| _ = clause.effect.any(&note));
        }
        types.get()
    }

    /// Each thing that it could add, as the types that each mana of it could be.
    pub(super) fn outputs(&self, production: &Production, scope: Scope) -> Vec<Vec<ManaTypes>> {
        let times = |amount| (self.quantity(amount, scope) as usize).min(OBJECT_LIMIT);
        let exactly = |mana: &[ManaType]| mana.iter().copied().map(ManaTypes::only).collect::<Vec<_>>();
        match production {
            Production::Exactly(mana, amount) => vec![exactly(mana).repeat(times(amount))],
            Production::OneOf(options) => options.iter().map(|mana| exactly(mana)).collect(),
            Production::EachOf(palette) => vec![self.palette(palette, scope).iter().map(ManaTypes::only).collect()],
            Production::OneType(palette, amount) | Production::Combination(palette, amount) => {
                let (types, count) = (self.palette(palette, scope), times(amount));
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
    ) -> Flow<Done> {
        let mut amount = 0;
        for player in self.players_in(who, cx.scope()) {
            let outputs = self.outputs(production, cx.scope().acting(player));
            let mut mana = self.choose_mana(player, outputs, cx)?;
            if let Some(produced) = &mut cx.produced {
                *produced = produced.union(mana.iter().copied().collect());
                let chosen = mana.len();
                mana = mana.repeat(self.mana_multiplier(self.object(cx.source)));
                cx.mana_wanted.drain(..mana.len().saturating_sub(chosen).min(cx.mana_wanted.len()));
            }
            let snow = self.object(cx.source).now.types.supertypes.contains(Supertype::Snow);
            if !mana.is_empty() {
                let symbols = || mana.iter().map(ManaType::to_string).collect::<String>();
                self.say(LogKind::Plain, |line| line.player(player).text(" adds ").text(symbols()));
            }
            amount += mana.len() as i32;
            let pool = &mut self.game.player_mut(player).pool;
            pool.extend(mana.into_iter().map(|kind| Mana { kind, source: cx.source, snow, terms: terms.clone() }));
            pool.truncate(OBJECT_LIMIT);
        }
        Ok(Done { amount, ..Done::simply() })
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

//! Effects on players: life, chance, naming, emblems, the monarch, winning and losing.

use std::sync::{Arc, LazyLock};

use rummage_model::{
    Ability, AbilityKind, Amount, Body, Clause, Color, Effect, Face, Group, Naming, Role, Rule, Step, Subtype,
    SubtypeKind, Trigger, Triggered, Word, Zone,
};

use crate::gate::Proposal;
use crate::query::subject;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Chosen, Context, Done, Entities, EventKind, Kind, Object};
use crate::{Entity, Game, Item, LogKind, Loss, ObjectId, Outcome, PlayerId, Purpose};

/// CR 725.2
static CROWN: LazyLock<Arc<Face>> = LazyLock::new(|| {
    let whenever = |trigger, effect| {
        let body = Body::Plain(Arc::new(Clause { targets: Vec::new(), effect }));
        let zone = Zone::Command;
        let ability = Triggered { trigger, only_while: None, condition: None, body, zone, once_each_turn: false };
        Ability::from(AbilityKind::Triggered(Arc::new(ability)))
    };
    let draw = whenever(Trigger::Begins(Step::End, Group::You), Effect::Draw { who: Group::You, amount: Amount::ONE });
    let usurp = whenever(
        Trigger::Damages { source: Group::creatures(), to: Group::You, combat: Some(true) },
        Effect::BecomeMonarch(Group::ControllerOf(Box::new(Group::Event(Role::Object)))),
    );
    Arc::new(Face { name: "The Monarch".into(), abilities: vec![draw, usurp], ..Face::default() })
});

impl Game {
    /// CR 114.2
    fn add_emblem(&mut self, player: PlayerId, face: Arc<Face>) -> ObjectId {
        let emblem = self.register(Object::new(Kind::Emblem, face, player, Zone::Command));
        self.place(emblem, 0);
        self.unsettled = true;
        self.refresh();
        emblem
    }
}

impl Referee<'_> {
    /// `change` gets a player's life total and the amount, and gives the gain or loss.
    pub(super) fn change_life(
        &mut self,
        who: &Group,
        amount: &Amount,
        cx: &Context,
        change: fn(i32, i32) -> i32,
    ) -> Flow<Done> {
        let proposal = |player| match change(self.life(player), self.amount(amount, cx.scope().acting(player))) {
            gain @ 0.. => Proposal::GainLife(player, gain.unsigned_abs()),
            loss => Proposal::LoseLife(player, loss.unsigned_abs()),
        };
        let proposals: Vec<Proposal> = self.players_in(who, cx.scope()).into_iter().map(proposal).collect();
        let mut events = self.happen(proposals)?;
        events.retain(|event| matches!(event.kind, EventKind::GainedLife | EventKind::LostLife));
        let amount = events.iter().fold(0, |total: i32, event| total.saturating_add(event.amount));
        Ok(Done { amount, ..Done::to(events.iter().map(|event| event.player)) })
    }

    pub(super) fn flip_coin(&mut self, player: PlayerId) -> bool {
        let won = self.game.chance.flip(player);
        self.say(LogKind::Plain, |line| {
            line.player(player).text(if won { " wins a coin flip" } else { " loses a coin flip" })
        });
        won
    }

    pub(super) fn roll_die(&mut self, player: PlayerId, sides: u8) -> Done {
        let roll = self.game.chance.roll(player, sides);
        self.say(LogKind::Plain, |line| line.player(player).text(format!(" rolls {roll} on a d{sides}")));
        Done { amount: roll, ..Done::simply() }
    }

    pub(super) fn name(&mut self, who: &Group, naming: &Naming, cx: &mut Context) -> Flow<Done> {
        let mut named = Entities::new();
        for player in self.players_in(who, cx.scope()) {
            let options = self.things_to_name(naming, player, cx);
            let asking = Asking::new(player, cx.source, Purpose::Name(naming.clone()));
            let place = self.ask_which(asking, options.iter().map(|(item, _)| item.clone()))?;
            let Some((item, chosen)) = options.into_iter().nth(place) else { continue };
            cx.chosen = chosen.or(cx.chosen);
            self.game.edit(cx.source, |source| source.chosen = chosen.or(source.chosen));
            named.extend(chosen.player.map(Entity::from));
            self.say(LogKind::Plain, |line| {
                let line = line.player(player).text(" chooses ");
                let line = if let Item::Word(word) = item { line.text(word.as_str()) } else { line.entities(&named) };
                line.text(" for ").card(cx.source)
            });
        }
        self.game.index = None;
        self.game.refresh();
        Ok(Done { done: true, ..Done::to(named) })
    }

    fn things_to_name(&self, naming: &Naming, player: PlayerId, cx: &Context) -> Vec<(Item, Chosen)> {
        let none = Chosen::default();
        let subtypes = |kind: SubtypeKind| kind.listed().iter().map(|name| Subtype::new(name));
        let subtype = |subtype: Subtype| (Item::Word(subtype.into()), Chosen { subtype: Some(subtype), ..none });
        match naming {
            Naming::Color => Color::ALL
                .map(|color| (Item::Word(Word::from(color.name())), Chosen { color: Some(color), ..none }))
                .to_vec(),
            Naming::CreatureType => subtypes(SubtypeKind::Creature).map(subtype).collect(),
            Naming::BasicLandType => {
                subtypes(SubtypeKind::Land).filter(|it| it.basic_land_color().is_some()).map(subtype).collect()
            }
            Naming::Player(among) => {
                let players = self.players_in(among, cx.scope().acting(player)).into_iter();
                players.map(|it| (Item::Entity(it.into()), Chosen { player: Some(it), ..none })).collect()
            }
            Naming::Word(words) => {
                words.iter().map(|word| (Item::Word(*word), Chosen { word: Some(*word), ..none })).collect()
            }
        }
    }

    pub(super) fn give_emblems(&mut self, who: &Group, abilities: &[Ability], cx: &Context) -> Done {
        let name = format!("{} Emblem", self.object(cx.source).name()).into();
        let face = Arc::new(Face { name, abilities: abilities.to_vec(), ..Face::default() });
        for player in self.players_in(who, cx.scope()) {
            let emblem = self.game.add_emblem(player, face.clone());
            self.say(LogKind::Plain, |line| line.player(player).text(" gets ").card(emblem));
        }
        Done::simply()
    }

    /// CR 725.3
    pub fn crown(&mut self, player: PlayerId) {
        match self.monarch {
            Some((monarch, _)) if monarch == player => return,
            Some((_, crown)) if self.object(crown).present => drop(self.game.lift(crown, None)),
            _ => {}
        }
        self.game.monarch = Some((player, self.game.add_emblem(player, CROWN.clone())));
        self.game.note_change();
        self.game.refresh();
        self.say(LogKind::Plain, |line| line.player(player).text(" becomes the monarch"));
    }

    /// CR 500.7
    pub(super) fn grant_extra_turns(&mut self, who: &Group, cx: &Context) -> Done {
        let players = self.players_in(who, cx.scope());
        for player in &players {
            self.game.extra_turns.push(*player);
            self.say(LogKind::Plain, |line| line.player(*player).text(" will take an extra turn"));
        }
        Done::to(players)
    }

    /// CR 104.2b
    pub(super) fn win(&mut self, who: &Group, cx: &Context) -> Flow<Done> {
        let mut winners = self.players_in(who, cx.scope());
        winners.retain(|player| !self.is_bound(*player, subject!(Rule::CantWin)));
        match winners.first() {
            Some(winner) => self.end_game(Outcome::Win(self.team_of(*winner))),
            None => Ok(Done::default()),
        }
    }

    /// CR 104.3e
    pub(super) fn lose(&mut self, who: &Group, cx: &Context) -> Flow<Done> {
        let mut losers = self.players_in(who, cx.scope());
        losers.retain(|player| !self.is_bound(*player, subject!(Rule::CantLose)));
        self.remove_players(&losers.iter().map(|player| (*player, Loss::Effect)).collect::<Vec<_>>())?;
        Ok(Done::to(losers))
    }
}

//! Emblems, and the rules' own abilities that are kept as emblems: the monarch's, the initiative's and speed's.

use std::sync::Arc;

use rummage_model::{
    Ability, AbilityKind, Amount, Body, CardType, Clause, Comparison, Condition, CounterKind, Dungeon, Effect, Face,
    Filter, Group, KeywordAction, Role, Step, Trigger, Triggered, Value, Variable, Word, Zone,
};

use crate::referee::{Flow, Referee};
use crate::state::{Context, EffectOutcome, Event, Kind, Object, PendingTrigger, Triggering};
use crate::{Game, LogKind, ObjectId, PlayerId};

/// The name of the tally that a player's speed is.
pub(crate) const SPEED: &str = "speed";

pub(super) fn whenever(trigger: Trigger, condition: Option<Condition>, effect: Effect) -> Triggered {
    let body = Body::Plain(Arc::new(Clause { targets: Vec::new(), effect }));
    Triggered {
        trigger,
        only_while: None,
        condition,
        body,
        zone: Zone::Command,
        once_each_turn: false,
        only_once: false,
    }
}

fn face_with(name: &str, abilities: impl IntoIterator<Item = Triggered>) -> Arc<Face> {
    let abilities = abilities.into_iter().map(|it| AbilityKind::Triggered(Arc::new(it)).into()).collect();
    Arc::new(Face { name: name.into(), abilities, ..Face::default() })
}

fn combat_damage_to_you() -> Trigger {
    Trigger::Damages { source: Group::creatures(), to: Group::You, combat: Some(true) }
}

fn its_controller() -> Group {
    Group::ControllerOf(Box::new(Group::Event(Role::Object)))
}

/// CR 725.2
fn monarch() -> Arc<Face> {
    let draw =
        whenever(Trigger::Begins(Step::End, Group::You), None, Effect::Draw { who: Group::You, amount: Amount::ONE });
    face_with("The Monarch", [draw, whenever(combat_damage_to_you(), None, Effect::BecomeMonarch(its_controller()))])
}

/// CR 726.2
fn initiative(dungeon: &Arc<Dungeon>) -> Arc<Face> {
    let taken =
        Trigger::Does { who: Group::You, keyword_action: KeywordAction::TakeInitiative, what: None, other: None };
    let venture = |trigger| whenever(trigger, None, Effect::Venture(vec![dungeon.clone()]));
    let hit = Trigger::Together { at_least: 1, per: None, event: Box::new(combat_damage_to_you()) };
    let seize = whenever(hit, None, Effect::TakeInitiative(its_controller(), dungeon.clone()));
    face_with("The Initiative", [venture(taken), venture(Trigger::Begins(Step::Upkeep, Group::You)), seize])
}

/// CR 702.179d
fn speed() -> Arc<Face> {
    let hurt = Trigger::Together { at_least: 1, per: None, event: Box::new(Trigger::LosesLife(Group::Opponents)) };
    let below_max =
        Condition::Compare(Amount::of(Value::Tally(SPEED.into()), Group::You), Comparison::Less, Amount::Is(4));
    let faster = whenever(hurt, Some(below_max), Effect::Tally(Group::You, SPEED.into(), Amount::ONE));
    face_with("Speed", [Triggered { only_while: Some(Condition::TurnOf(Group::You)), once_each_turn: true, ..faster }])
}

const RADIATION: &str = "Radiation";

/// CR 728.1
fn radiation() -> Triggered {
    let rads = Amount::of(Value::Counters(Some(CounterKind::Rad)), Group::You);
    let mill = Effect::Remember(Variable(0), Box::new(Effect::Mill { who: Group::You, amount: rads.clone() }));
    let nonlands = Group::Among(Box::new(Group::Remembered(Variable(0))), vec![Filter::Type(CardType::Land).negated()]);
    let amount = Amount::count(nonlands);
    let hurt = Effect::LoseLife { who: Group::You, amount: amount.clone() };
    let recover = Effect::RemoveCounters { kind: CounterKind::Rad, amount, from: Group::You.into() };
    let has_rads = Condition::Compare(rads, Comparison::AtLeast, Amount::ONE);
    whenever(Trigger::Begins(Step::FirstMain, Group::You), Some(has_rads), Effect::Sequence(vec![mill, hurt, recover]))
}

impl Game {
    /// CR 114.2
    pub(super) fn add_emblem(&mut self, player: PlayerId, face: Arc<Face>) -> ObjectId {
        let emblem = self.register(Object::new(Kind::Emblem, face, player, Zone::Command));
        self.place(emblem, 0);
        self.note_change();
        self.refresh();
        emblem
    }

    /// Takes an emblem that only one player can have from its holder, if there is one.
    fn move_designation(
        &mut self,
        held: Option<(PlayerId, ObjectId)>,
        player: PlayerId,
        face: Arc<Face>,
    ) -> Option<(PlayerId, ObjectId)> {
        if let Some((_, emblem)) = held.filter(|(_, emblem)| self.object(*emblem).present) {
            self.take_from_zone(emblem, None);
        }
        Some((player, self.add_emblem(player, face)))
    }

    /// CR 702.179a
    pub(crate) fn start_engines(&mut self, player: PlayerId) {
        self.player_mut(player).tallies.add(SPEED.into(), 1);
        self.note_change();
        self.refresh();
        self.add_emblem(player, speed());
    }

    /// Whether this is the ability of CR 728.1, and its player gains life from it.
    pub(super) fn radiation_gives_life(&self, cx: &Context) -> bool {
        let source = self.object(cx.source);
        source.kind == Kind::Emblem
            && source.name() == RADIATION
            && self.is_bound(cx.you, crate::query::subject!(rummage_model::Rule::GainsFromRadiation))
    }

    /// As the player's first main phase begins.
    pub(crate) fn give_rad_ability(&mut self, player: PlayerId) {
        if self.player(player).counters.count(CounterKind::Rad) > 0 {
            let source = self.register(Object::new(Kind::Emblem, face_with(RADIATION, []), player, Zone::Command));
            self.departed.push(source);
            self.pending.push(PendingTrigger {
                what: Triggering::Ability(Arc::new(radiation())),
                context: Context::new(source, player),
            });
        }
    }
}

impl Referee<'_> {
    pub(super) fn give_emblems(
        &mut self,
        who: &Group,
        name: Option<Word>,
        abilities: &[Ability],
        cx: &Context,
    ) -> EffectOutcome {
        let name = name.unwrap_or_else(|| format!("{} Emblem", self.object(cx.source).name()).into());
        let face = Arc::new(Face { name, abilities: abilities.to_vec(), ..Face::default() });
        for player in self.players_in(who, cx.scope()) {
            let emblem = self.game.add_emblem(player, face.clone());
            self.game.edit(emblem, |emblem| emblem.put_by = Some(cx.source));
            self.say(LogKind::Plain, |line| line.player(player).text(" gets ").card(emblem));
        }
        EffectOutcome::simply()
    }

    /// CR 725.3
    pub fn become_monarch(&mut self, player: PlayerId) -> Flow {
        if self.monarch.is_some_and(|(monarch, _)| monarch == player)
            || self.cant(player, &rummage_model::Forbidden::BecomeMonarch)
        {
            return Ok(());
        }
        let other = self.monarch.map(|(before, _)| before.into());
        self.game.monarch = self.game.move_designation(self.monarch, player, monarch());
        self.announce([Event { other, ..Event::did(KeywordAction::BecomeMonarch, player, None) }])
    }

    pub(super) fn give_initiative(&mut self, who: &Group, dungeon: &Arc<Dungeon>, cx: &Context) -> Flow<EffectOutcome> {
        let taker = self.players_in(who, cx.scope()).first().copied();
        taker.iter().try_for_each(|taker| self.take_initiative(*taker, initiative(dungeon)))?;
        Ok(EffectOutcome::to(taker))
    }

    /// CR 726.3, 726.5
    pub fn take_initiative(&mut self, player: PlayerId, face: Arc<Face>) -> Flow {
        self.game.initiative = self.game.move_designation(self.initiative, player, face);
        self.announce([Event::did(KeywordAction::TakeInitiative, player, None)])
    }
}

/// The designation of what holds a special action that an effect allows.
const UNTIL_END_OF_TURN: &str = "until end of turn";

impl Game {
    /// CR 116.2c. The action is held as an emblem's ability is, so that it can be offered.
    pub(super) fn allow_action(&mut self, action: &Arc<rummage_model::Activated>, cx: &Context) -> EffectOutcome {
        let abilities = vec![rummage_model::AbilityKind::Activated(action.clone()).into()];
        let face = Face { name: self.object(cx.source).name(), abilities, ..Face::default() };
        let holder = self.add_emblem(cx.you, Arc::new(face));
        self.edit(holder, |holder| holder.designations.push(UNTIL_END_OF_TURN.into()));
        EffectOutcome::simply()
    }

    pub(crate) fn holds_allowed_action(&self, id: crate::ObjectId) -> bool {
        self.object(id).designations.iter().any(|name| *name == UNTIL_END_OF_TURN)
    }

    /// CR 514.2
    pub(crate) fn end_allowed_actions(&mut self) {
        for holder in self.command.iter().copied().filter(|id| self.holds_allowed_action(*id)).collect::<Vec<_>>() {
            self.take_from_zone(holder, None);
            self.note_change();
        }
    }
}

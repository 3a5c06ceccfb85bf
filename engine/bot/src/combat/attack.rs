//! Attacking: for the kill if it is there, else with what can be spared, where it does most good.

use std::collections::BTreeSet;

use rummage_model::{CounterKind, Keyword};
use rummage_rules::{Attackers, Entity, ObjectId, PlayerId, SeenObject};

use super::block::Defence;
use super::{Fighter, clash};
use crate::evaluator::{Evaluator, best_first};

/// Sizes of attack and of home guard are tried in about this many steps.
const STEPS: usize = 8;

struct Muster<'j, 'a> {
    evaluator: &'j Evaluator<'a>,
    prompt: &'j Attackers,
    /// Those that have not been sent yet.
    ready: Vec<Fighter<'a>>,
    /// The opponents whom the attacks so far will not finish.
    opponents: Vec<PlayerId>,
    budget: u32,
    attacks: Vec<(ObjectId, Entity)>,
}

pub(crate) fn attack(evaluator: &Evaluator, prompt: &Attackers) -> Vec<(ObjectId, Entity)> {
    let objects = prompt.options.iter().filter_map(|option| evaluator.seen.object(option.creature));
    let mut opponents: Vec<PlayerId> = evaluator.opponents().collect();
    opponents.sort_by(|a, b| evaluator.side(*a).total_cmp(&evaluator.side(*b)));
    let mut muster = Muster {
        evaluator,
        prompt,
        ready: objects.map(|object| Fighter::new(evaluator, object)).filter(|fighter| fighter.power > 0).collect(),
        opponents: opponents.clone(),
        budget: prompt.budget,
        attacks: Vec::new(),
    };
    opponents.into_iter().for_each(|opponent| muster.finish_off(opponent));
    muster.keep_guard();
    muster.harry_planeswalkers();
    muster.besiege();
    while muster.raid() {}
    muster.send_those_that_must();
    prompt.mend(muster.attacks)
}

impl<'a> Muster<'_, 'a> {
    fn cost(&self, attacker: ObjectId, whom: Entity) -> Option<u32> {
        if self.is_spared(whom) {
            return None;
        }
        self.prompt.option(attacker)?.defenders.iter().find(|(defender, _)| *defender == whom).map(|(_, cost)| *cost)
    }

    fn is_spared(&self, whom: Entity) -> bool {
        self.evaluator.seen.defender_of(whom).is_some_and(|defender| self.evaluator.stance.spared.contains(defender))
    }

    fn blockers_of(&self, player: PlayerId) -> Vec<Fighter<'a>> {
        let heads = self.evaluator.seen.players().filter(|head| self.evaluator.seen.act_as_one(player, *head));
        let untapped =
            heads.flat_map(|head| self.evaluator.creatures_of(head)).filter(|creature| !creature.is_tapped());
        untapped.map(|creature| Fighter::new(self.evaluator, creature)).collect()
    }

    fn can_block(&self) -> impl Fn(&Fighter, &Fighter) -> bool + use<'a> {
        let seen = self.evaluator.seen;
        move |blocker, attacker| seen.could_block(blocker.object, attacker.object)
    }

    /// What the attacker stands to lose to the worst single block. 0 if it is safe, and below if it can't be blocked.
    fn risk(&self, attacker: &Fighter, blockers: &[Fighter]) -> f32 {
        let can_block = self.can_block();
        let loss = |blocker: &Fighter| {
            let clash = clash(attacker, &[blocker]);
            if clash.attacker_dies { (attacker.worth - clash.blockers_lost).max(0.1) } else { 0.0 }
        };
        blockers.iter().filter(|blocker| can_block(blocker, attacker)).map(loss).reduce(f32::max).unwrap_or(-1.0)
    }

    /// Those that can attack it within the budget, the safest first.
    fn column(&self, whom: Entity, blockers: &[Fighter]) -> Vec<Fighter<'a>> {
        let ranked = self.ready.iter().map(|it| (*it, 0.01 * it.damage().min(20) as f32 - self.risk(it, blockers)));
        let mut left = self.budget;
        let mut affords = |attacker: &Fighter| {
            let rest = self.cost(attacker.id(), whom).and_then(|cost| left.checked_sub(cost));
            rest.inspect(|rest| left = *rest).is_some()
        };
        best_first(ranked).into_iter().map(|(attacker, _)| attacker).filter(|it| affords(it)).collect()
    }

    fn send(&mut self, attackers: &[Fighter], whom: Entity) {
        for attacker in attackers {
            self.budget -= self.cost(attacker.id(), whom).unwrap_or(0);
            self.attacks.push((attacker.id(), whom));
        }
        self.take_from_ready(attackers);
    }

    fn take_from_ready(&mut self, fighters: &[Fighter]) {
        let taken: BTreeSet<ObjectId> = fighters.iter().map(Fighter::id).collect();
        self.ready.retain(|ready| !taken.contains(&ready.id()));
    }

    fn sent(&self) -> BTreeSet<ObjectId> {
        self.attacks.iter().map(|(attacker, _)| *attacker).collect()
    }

    /// Sends enough to kill through the best blocks, if there is enough: everything, if that wins the game.
    fn finish_off(&mut self, opponent: PlayerId) {
        let blockers = self.blockers_of(opponent);
        let column = self.column(opponent.into(), &blockers);
        let kills = |size: &usize| {
            let defence = Defence::best(self.evaluator, opponent, &column[..*size], &blockers, &self.can_block());
            defence.wounds.are_lethal(self.evaluator, opponent)
        };
        if !kills(&column.len()) {
            return;
        }
        let enough = sizes(column.len())
            .filter(|_| self.opponents.iter().any(|other| !self.evaluator.seen.act_as_one(opponent, *other)))
            .find(kills)
            .unwrap_or(column.len());
        self.send(&column[..enough], opponent.into());
        self.opponents.retain(|other| !self.evaluator.seen.act_as_one(opponent, *other));
    }

    /// Keeps home the fewest good blockers that bring the coming attacks down to what I can bear.
    fn keep_guard(&mut self) {
        let evaluator = self.evaluator;
        let mut may_attack = self.sent();
        may_attack.extend(self.ready.iter().map(Fighter::id));
        let stays = |it: &Fighter| it.has(Keyword::Vigilance) || !may_attack.contains(&it.id());
        let home: Vec<Fighter> = self.blockers_of(evaluator.me).into_iter().filter(stays).collect();
        let may_stay = self
            .ready
            .iter()
            .filter(|it| !it.has(Keyword::Vigilance) && self.prompt.option(it.id()).is_some_and(|option| !option.must));
        let guards = best_first(may_stay.map(|it| (*it, it.toughness as f32 - 0.5 * it.worth)));
        let guards: Vec<Fighter> = guards.into_iter().map(|(guard, _)| guard).collect();
        let danger = |size: usize| evaluator.stance.wariness * self.danger(&[&home, &guards[..size]].concat());
        let bearable = 0.7 * evaluator.seen.life(evaluator.me) as f32;
        if danger(0) < bearable {
            return;
        }
        let bearable = bearable.max(danger(guards.len()) + 0.5);
        let size = std::iter::once(0).chain(sizes(guards.len())).find(|size| danger(*size) < bearable);
        self.take_from_ready(&guards[..size.unwrap_or(0)]);
    }

    /// The damage to expect before my next turn: all that the strongest opponent has, and a little from the rest.
    fn danger(&self, home: &[Fighter<'a>]) -> f32 {
        let (evaluator, can_block) = (self.evaluator, self.can_block());
        let life = evaluator.seen.life(evaluator.me);
        let from = |opponent: &PlayerId| {
            let army = evaluator.creatures_of(*opponent).filter(|creature| !creature.has(Keyword::Defender));
            let mut army: Vec<Fighter> = army.map(|creature| Fighter::new(evaluator, creature)).collect();
            army.sort_by_key(|attacker| -attacker.damage());
            let mut free: Vec<&Fighter> = home.iter().collect();
            let mut through = |attacker: &Fighter| {
                let blocker =
                    free.iter().position(|blocker| can_block(blocker, attacker)).map(|at| free.swap_remove(at));
                let damage = clash(attacker, blocker.as_slice()).through;
                let wounds = super::Wounds::default().with(evaluator, evaluator.me, attacker, damage, 1);
                if wounds.are_lethal(evaluator, evaluator.me) { damage.max(life) } else { damage }
            };
            army.iter().map(|attacker| through(attacker) as f32).sum::<f32>()
        };
        let threats: Vec<f32> =
            self.opponents.iter().filter(|it| evaluator.seen.may_attack(**it, evaluator.me)).map(from).collect();
        // A team attacks all at once.
        if evaluator.seen.sides().act_as_one() {
            return threats.iter().sum();
        }
        let worst = threats.iter().copied().fold(0.0, f32::max);
        worst + 0.6 * (threats.iter().sum::<f32>() - worst) / self.opponents.len().max(2) as f32
    }

    fn harry_planeswalkers(&mut self) {
        for opponent in self.opponents.clone() {
            let blockers = self.blockers_of(opponent);
            for walker in self.evaluator.permanents_of(opponent) {
                self.wear_down(walker, CounterKind::Loyalty, &blockers);
            }
        }
    }

    /// A Siege is its controller's to defeat (CR 310.11).
    fn besiege(&mut self) {
        let evaluator = self.evaluator;
        for battle in evaluator.permanents_of(evaluator.me).filter(|it| it.counters(CounterKind::Defense) > 0) {
            let Some(protector) = evaluator.seen.defender_of(battle.id().into()) else { continue };
            self.wear_down(battle, CounterKind::Defense, &self.blockers_of(protector));
        }
    }

    /// With attackers that are safe, and no more of them than it takes.
    fn wear_down(&mut self, permanent: SeenObject, kind: CounterKind, blockers: &[Fighter]) {
        let mut left = permanent.counters(kind) as i32;
        if left == 0 {
            return;
        }
        let mut column = self.column(permanent.id().into(), blockers);
        column.retain(|attacker| self.risk(attacker, blockers) <= 0.0);
        column.retain(|attacker| {
            let needed = left > 0;
            left -= attacker.damage();
            needed
        });
        self.send(&column, permanent.id().into());
    }

    /// Makes the best attack on one more opponent, if any is worth making.
    fn raid(&mut self) -> bool {
        let evaluator = self.evaluator;
        // Patience wears out, so that a stalled board still ends.
        let rounds = evaluator.seen.turn() as f32 / evaluator.seen.players().count().max(2) as f32;
        let boldness = 1.3 * evaluator.stance.boldness + 0.15 * (rounds - 10.0).max(0.0);
        let mut raids = Vec::new();
        for opponent in self.opponents.iter().copied() {
            let blockers = self.blockers_of(opponent);
            let column = self.column(opponent.into(), &blockers);
            for size in sizes(column.len()) {
                let defence = Defence::best(evaluator, opponent, &column[..size], &blockers, &self.can_block());
                let harm = boldness * defence.wounds.harm(evaluator, opponent) + defence.blockers_lost;
                // An attack that no block punishes is worth making even if it is all stopped.
                let gain = -evaluator.side(opponent) / evaluator.rivalry * 0.9 * harm - defence.attackers_lost
                    + 0.01 * size as f32;
                let futile = harm == 0.0;
                raids.push(((opponent, column[..size].to_vec()), if futile { -1.0 } else { gain }));
            }
        }
        let Some(((opponent, attackers), _)) = best_first(raids).into_iter().find(|(_, gain)| *gain > 0.0) else {
            return false;
        };
        self.send(&attackers, opponent.into());
        self.opponents.retain(|other| !evaluator.seen.act_as_one(opponent, *other));
        true
    }

    fn send_those_that_must(&mut self) {
        let (evaluator, sent) = (self.evaluator, self.sent());
        for option in self.prompt.options.iter().filter(|option| option.must && !sent.contains(&option.creature)) {
            let Some(object) = evaluator.seen.object(option.creature) else { continue };
            let attacker = Fighter::new(evaluator, object);
            let safety = |whom: Entity| {
                evaluator
                    .seen
                    .defender_of(whom)
                    .map_or(0.0, |defender| -self.risk(&attacker, &self.blockers_of(defender)))
            };
            let free = option.defenders.iter().filter(|(_, cost)| *cost == 0);
            let free = free.map(|(whom, _)| (*whom, if self.is_spared(*whom) { f32::MIN } else { safety(*whom) }));
            let safest = best_first(free).first().map(|(whom, _)| (option.creature, *whom));
            self.attacks.extend(safest);
        }
    }
}

/// From few to all.
fn sizes(all: usize) -> impl Iterator<Item = usize> {
    (1..all).step_by(all.div_ceil(STEPS).max(1)).chain((all > 0).then_some(all))
}

//! The one attack, and the one block, of a team that shares its turn (CR 805.10b, 805.10d).
//!
//! Its players declare their own creatures in turn. Each sees what came before, and may count on those still to come.
//! If the whole is not legal they have not agreed, and the primary player declares for all (CR 805.2).

use crate::referee::{Asking, Flow, Referee};
use crate::state::CombatRole;
use crate::{Answer, Attacker, Attackers, Blockers, Entity, Game, ObjectId, PlayerId, Purpose, Shape};

pub(super) type Attacks = Vec<(ObjectId, Entity)>;
pub(super) type Blocks = Vec<(ObjectId, ObjectId)>;

impl Game {
    /// The part of the first of these players, who have yet to declare. `None` if they have none.
    fn part_of_attack(&self, joint: &Attackers, players: &[PlayerId], declared: &Attacks) -> Option<Attackers> {
        let is_of = |creature: ObjectId, players: &[PlayerId]| players.contains(&self.object(creature).controller());
        let has_company = !declared.is_empty() || joint.options.iter().any(|it| is_of(it.creature, &players[1..]));
        let mut options = joint.options.clone();
        options.retain(|it| is_of(it.creature, &players[..1]));
        options.iter_mut().for_each(|option| option.not_alone &= !has_company);
        let budget = if joint.budget > 0 { self.budget_of(&players[..1]).min(joint.budget) } else { 0 };
        let at_most = joint.at_most.map(|most| most.saturating_sub(declared.len()));
        // What is required of the whole attack is checked once all have declared.
        let limits = joint.limits.as_ref().map(|limits| {
            let (at_most_on, only_alone) = (limits.at_most_on.clone(), limits.only_alone.clone());
            Box::new(crate::AttackLimits { at_most_on, only_alone, ..Default::default() })
        });
        Some(Attackers { options, budget, at_most, limits }).filter(super::attack::can_attack)
    }

    /// Likewise.
    fn part_of_block(&self, joint: &Blockers, players: &[PlayerId], declared: &Blocks) -> Option<Blockers> {
        let is_of = |creature: ObjectId, players: &[PlayerId]| players.contains(&self.object(creature).controller());
        let later: Vec<_> = joint.options.iter().filter(|it| is_of(it.creature, &players[1..])).collect();
        let mut options = joint.options.clone();
        options.retain(|it| is_of(it.creature, &players[..1]));
        options.first()?;
        options.iter_mut().for_each(|option| option.not_alone &= declared.is_empty() && later.is_empty());
        let limits = |it: &Attacker| {
            let already = declared.iter().filter(|(_, attacker)| *attacker == it.creature).count() as u32;
            let could_join = later.iter().filter(|option| option.attackers.iter().any(|(id, _)| *id == it.creature));
            let others = already + could_join.count() as u32;
            Attacker {
                creature: it.creature,
                min_blockers: it.min_blockers.saturating_sub(others).max(1),
                max_blockers: it.max_blockers.saturating_sub(already),
                must_be_blocked: if others > 0 { 0 } else { it.must_be_blocked },
            }
        };
        let blocking = joint.options.iter().filter(|it| declared.iter().any(|(blocker, _)| *blocker == it.creature));
        let mut part = Blockers {
            options,
            attackers: joint.attackers.iter().map(limits).collect(),
            default: Vec::new(),
            budget: if joint.budget > 0 { self.budget_of(&players[..1]).min(joint.budget) } else { 0 },
            at_most: joint.at_most.map(|most| most.saturating_sub(blocking.count())),
            limits: Vec::new(),
        };
        part.default = super::requirements::most_obedient(&part);
        Some(part)
    }
}

impl Referee<'_> {
    fn ask_for_attacks(&mut self, player: PlayerId, attackers: Attackers) -> Flow<Attacks> {
        let answer = self.ask(Asking::new(player, None, Purpose::Attack), Shape::Attackers(attackers))?;
        Ok(if let Answer::Attack(attacks) = answer { attacks } else { Vec::new() })
    }

    fn ask_for_blocks(&mut self, player: PlayerId, blockers: Blockers) -> Flow<Blocks> {
        let answer = self.ask(Asking::new(player, None, Purpose::Block), Shape::Blockers(blockers))?;
        Ok(if let Answer::Block(blocks) = answer { blocks } else { Vec::new() })
    }

    /// Another player chooses the creatures, and the team whom they attack. If it won't pay for one, they choose again.
    fn choose_attacks_for(&mut self, chooser: PlayerId, team: &[PlayerId], mut joint: Attackers) -> Flow<Attacks> {
        while super::attack::can_attack(&joint) {
            let chosen = self.ask_for_attacks(chooser, joint.clone())?;
            let rest = joint.with_chosen(&chosen);
            if rest.options.iter().all(|option| matches!(option.defenders[..], [(_, 0)])) {
                return Ok(chosen);
            }
            let attacks = self.ask_for_attacks(self.speaker_of(team), rest)?;
            if attacks.len() == chosen.len() {
                return Ok(attacks);
            }
            let has = |attacks: &Attacks, creature| attacks.iter().any(|(it, _)| *it == creature);
            joint.options.retain(|option| !has(&chosen, option.creature) || has(&attacks, option.creature));
            if let Some(limits) = joint.limits.take() {
                joint.limit(*limits);
            }
        }
        Ok(Attacks::new())
    }

    pub(super) fn choose_attacks(&mut self, team: &[PlayerId], joint: &Attackers) -> Flow<Attacks> {
        if let Some(chooser) = self.chooser_of_attackers(team) {
            return self.choose_attacks_for(chooser, team, joint.clone());
        }
        if team.len() > 1 {
            let (mut attacks, attack_made) = (Attacks::new(), self.turn.attack_made);
            for place in 0..team.len() {
                let Some(part) = self.part_of_attack(joint, &team[place..], &attacks) else { continue };
                let own = self.ask_for_attacks(team[place], part)?;
                own.iter().for_each(|(creature, whom)| self.game.set_attacking(*creature, *whom));
                attacks.extend(own);
            }
            attacks.iter().for_each(|(creature, _)| self.game.edit(*creature, |it| it.combat = CombatRole::default()));
            self.game.turn.attack_made = attack_made;
            if joint.check(&attacks).is_ok() {
                return Ok(attacks);
            }
        }
        self.ask_for_attacks(self.speaker_of(team), joint.clone())
    }

    pub(super) fn choose_blocks(&mut self, team: &[PlayerId], joint: &Blockers) -> Flow<Blocks> {
        let mut joint = joint.clone();
        if let Some(chooser) = self.chooser_of_blockers(team) {
            return self.ask_for_blocks(chooser, joint);
        }
        if team.len() > 1 {
            let mut blocks = Blocks::new();
            for place in 0..team.len() {
                let Some(part) = self.part_of_block(&joint, &team[place..], &blocks) else { continue };
                let own = self.ask_for_blocks(team[place], part)?;
                own.iter()
                    .for_each(|(blocker, attacker)| self.game.edit(*blocker, |it| it.combat.blocking.push(*attacker)));
                blocks.extend(own);
            }
            blocks.iter().for_each(|(blocker, _)| self.game.edit(*blocker, |it| it.combat.blocking.clear()));
            if joint.check(&blocks).is_ok() {
                return Ok(blocks);
            }
            // The blocks that can stand are where the primary player starts from.
            joint.default = Some(joint.mend(&blocks)).filter(|it| joint.cost(it) == 0).unwrap_or(joint.default);
        }
        self.ask_for_blocks(self.speaker_of(team), joint)
    }
}

impl Game {
    /// CR 805.2. If the primary player has left the game, it is the next.
    pub(crate) fn speaker_of(&self, team: &[PlayerId]) -> PlayerId {
        Some(self.primary_player(team[0])).filter(|it| team.contains(it)).unwrap_or(team[0])
    }

    /// All players in turn order, with those who share their turn together.
    pub(crate) fn teams_in_turn_order(&self) -> Vec<Vec<PlayerId>> {
        let mut teams: Vec<Vec<PlayerId>> = Vec::new();
        for player in self.turn_order() {
            match teams.iter_mut().find(|team| self.act_as_one(team[0], player)) {
                Some(team) => team.push(player),
                None => teams.push(vec![player]),
            }
        }
        teams
    }
}

//! Blocking: mine, and what others are expected to do.

use rummage_rules::{Blockers, Entity, ObjectId, PlayerId};

use super::{Clash, Fighter, Wounds, clash};
use crate::evaluator::{Evaluator, best_first};

/// For one attacker, only this many different blockers are tried alone, and only this many together.
const TRIED_ALONE: usize = 16;
const TRIED_TOGETHER: usize = 3;

/// One player's blocks against some attackers.
pub(super) struct Defence<'j, 'a> {
    evaluator: &'j Evaluator<'a>,
    player: PlayerId,
    attackers: &'j [Fighter<'a>],
    /// The cheapest first.
    free: Vec<&'j Fighter<'a>>,
    /// By attacker.
    blocks: Vec<Vec<&'j Fighter<'a>>>,
    pub wounds: Wounds,
    pub attackers_lost: f32,
    pub blockers_lost: f32,
}

impl<'j, 'a> Defence<'j, 'a> {
    /// Blocks for value, or with all it has if that is the only way to live.
    pub fn best(
        evaluator: &'j Evaluator<'a>,
        player: PlayerId,
        attackers: &'j [Fighter<'a>],
        blockers: &'j [Fighter<'a>],
        can_block: &impl Fn(&Fighter, &Fighter) -> bool,
    ) -> Defence<'j, 'a> {
        let plan = |desperate: bool| {
            let mut defence = Defence::none(evaluator, player, attackers, blockers);
            defence.block_all(can_block, desperate);
            defence
        };
        let for_value = plan(false);
        if !for_value.wounds.are_lethal(evaluator, player) {
            return for_value;
        }
        plan(true)
    }

    fn none(
        evaluator: &'j Evaluator<'a>,
        player: PlayerId,
        attackers: &'j [Fighter<'a>],
        blockers: &'j [Fighter<'a>],
    ) -> Self {
        let free = best_first(blockers.iter().map(|blocker| (blocker, -blocker.worth)));
        let mut defence = Defence {
            evaluator,
            player,
            attackers,
            free: free.into_iter().map(|(blocker, _)| blocker).collect(),
            blocks: vec![Vec::new(); attackers.len()],
            wounds: Wounds::default(),
            attackers_lost: 0.0,
            blockers_lost: 0.0,
        };
        defence.wounds = attackers.iter().fold(defence.wounds, |wounds, it| defence.hit(wounds, it, it.damage(), 1));
        defence
    }

    fn hit(&self, wounds: Wounds, attacker: &Fighter, damage: i32, sign: i32) -> Wounds {
        match attacker.object.attacking() {
            Some(Entity::Object(_)) => wounds,
            _ => wounds.with(self.evaluator, self.player, attacker, damage, sign),
        }
    }

    fn wounds_after(&self, attacker: &Fighter, clash: Clash) -> Wounds {
        self.hit(self.hit(self.wounds, attacker, attacker.damage(), -1), attacker, clash.through, 1)
    }

    /// The most dangerous attacker is seen to first.
    fn block_all(&mut self, can_block: &impl Fn(&Fighter, &Fighter) -> bool, desperate: bool) {
        let danger = |attacker: &Fighter| {
            let alone = self.hit(Wounds::default(), attacker, attacker.damage(), 1);
            alone.harm(self.evaluator, self.player) + 0.01 * attacker.worth
        };
        for (place, _) in best_first(self.attackers.iter().map(danger).enumerate()) {
            let attacker = &self.attackers[place];
            let mut able: Vec<&Fighter> = self.free.iter().copied().filter(|it| can_block(it, attacker)).collect();
            if able.len() > TRIED_ALONE {
                able.drain(TRIED_ALONE / 2..able.len() - TRIED_ALONE / 2);
            }
            let groups = groups(&able, attacker.min_blockers).into_iter();
            let valued = groups.map(|group| (self.gain(attacker, &group, desperate), group));
            if let Some((_, group)) =
                valued.filter(|(gain, _)| *gain > 0.0).reduce(|a, b| if b.0 > a.0 { b } else { a })
            {
                self.commit(place, group);
            }
        }
    }

    fn gain(&self, attacker: &Fighter, group: &[&Fighter], desperate: bool) -> f32 {
        let clash = clash(attacker, group);
        let saved = (attacker.damage() - clash.through) as f32;
        let lethal = self.wounds.are_lethal(self.evaluator, self.player);
        let spared = match attacker.object.attacking() {
            Some(Entity::Object(_)) => 0.6 * saved,
            _ => {
                self.wounds.harm(self.evaluator, self.player)
                    - self.wounds_after(attacker, clash).harm(self.evaluator, self.player)
            }
        };
        let spared = if desperate && lethal { 50.0 * spared } else { spared };
        let killed = if clash.attacker_dies { 0.9 * attacker.worth } else { 0.0 };
        // Each further blocker is one less for the other attackers.
        let further = group.len().saturating_sub(attacker.min_blockers) as f32;
        spared + killed - clash.blockers_lost - further * if desperate && lethal { 200.0 } else { 0.5 }
    }

    fn commit(&mut self, place: usize, group: Vec<&'j Fighter<'a>>) {
        let attacker = &self.attackers[place];
        let clash = clash(attacker, &group);
        self.wounds = self.wounds_after(attacker, clash);
        self.attackers_lost += if clash.attacker_dies { attacker.worth } else { 0.0 };
        self.blockers_lost += clash.blockers_lost;
        self.free.retain(|free| group.iter().all(|used| used.id() != free.id()));
        self.blocks[place] = group;
    }
}

/// The sets of blockers that are worth trying: each alone, the cheapest together, and the strongest together.
fn groups<'j, 'a>(able: &[&'j Fighter<'a>], least: usize) -> Vec<Vec<&'j Fighter<'a>>> {
    let mut strongest = able.to_vec();
    strongest.sort_by_key(|blocker| -blocker.power);
    let alone = able.iter().filter(|_| least <= 1).map(|blocker| vec![*blocker]);
    let sizes = least.max(2)..=least.max(TRIED_TOGETHER).min(able.len());
    alone.chain(sizes.flat_map(|size| [able[..size].to_vec(), strongest[..size].to_vec()])).collect()
}

pub(crate) fn block(evaluator: &Evaluator, prompt: &Blockers) -> Vec<(ObjectId, ObjectId)> {
    let fighter = |id| evaluator.seen.object(id).map(|object| Fighter::new(evaluator, object));
    // What a teammate has blocked is seen to.
    let blocked: Vec<ObjectId> = evaluator.seen.battlefield().filter_map(|blocker| blocker.blocking()).collect();
    let attackers =
        prompt.attackers.iter().filter(|attacker| !blocked.contains(&attacker.creature)).filter_map(|attacker| {
            Some(Fighter { min_blockers: attacker.min_blockers as usize, ..fighter(attacker.creature)? })
        });
    let attackers: Vec<Fighter> = attackers.collect();
    let blockers: Vec<Fighter> = prompt.options.iter().filter_map(|option| fighter(option.creature)).collect();
    let can_block = |blocker: &Fighter, attacker: &Fighter| {
        let option = prompt.option(blocker.id());
        option.is_some_and(|option| option.attackers.binary_search_by_key(&attacker.id(), |(id, _)| *id).is_ok())
    };
    let defence = Defence::best(evaluator, evaluator.me, &attackers, &blockers, &can_block);
    let mut wanted = Vec::new();
    for (attacker, group) in attackers.iter().zip(&defence.blocks) {
        let most = prompt.attacker(attacker.id()).map_or(0, |limits| limits.max_blockers as usize);
        wanted.extend(group.iter().take(most).map(|blocker| (blocker.id(), attacker.id())));
    }
    prompt.mend(&wanted)
}

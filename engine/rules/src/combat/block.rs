//! Declaring blockers (CR 509).

use rummage_model::{CardType, Color, Keyword, Rule};

use crate::mana::{Bill, Spend};
use crate::query::{Party, subject};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Done, Event, EventKind, Object, Scope};
use crate::{Answer, Attacker, BlockOption, Blockers, Game, ObjectId, PlayerId, Purpose, Shape};

/// The most declarations that are tried in looking for the one that obeys the most requirements.
const SEARCH_LIMIT: u32 = 5_000;

impl Game {
    /// Evasion and other restrictions on one creature blocking another (CR 509.1b).
    pub(crate) fn can_block(&self, blocker: &Object, attacker: &Object) -> bool {
        let (own, theirs) = (&blocker.now, &attacker.now);
        let artifact = own.is(CardType::Artifact);
        let evades = (theirs.has(Keyword::Flying) && !own.has(Keyword::Flying) && !own.has(Keyword::Reach))
            || (theirs.has(Keyword::Fear) && !artifact && !own.colors.contains(Color::Black))
            || (theirs.has(Keyword::Intimidate) && !artifact && !own.colors.intersects(theirs.colors))
            || theirs.has(Keyword::Shadow) != own.has(Keyword::Shadow)
            || (theirs.has(Keyword::Horsemanship) && !own.has(Keyword::Horsemanship))
            || (theirs.has(Keyword::Skulk) && own.power > theirs.power);
        !evades
            && !self.has_protection_from(Party::Object(attacker), blocker)
            && !self.any_rule(&[blocker, attacker], |rule, scope| {
                matches!(rule, Rule::CantBlock { .. }) && self.covers_pair(rule, blocker, attacker, scope)
            })
    }

    fn covers_pair(&self, rule: &Rule, blocker: &Object, attacker: &Object, scope: Scope) -> bool {
        let (Rule::CantBlock { blocker: blockers, attacker: attackers }
        | Rule::MustBlock { blocker: blockers, attacker: attackers }) = rule
        else {
            return false;
        };
        let scope = scope.acting(blocker.id).receiving(attacker.id);
        self.describes(blockers, blocker, scope) && self.describes(attackers, attacker, scope)
    }

    fn block_option(&self, blocker: &Object, attackers: &[&Object]) -> Option<BlockOption> {
        let mut option =
            BlockOption { creature: blocker.id, attackers: Vec::new(), extra: 0, not_alone: false, cost: 0 };
        let rules = self.rules(&[blocker], |rule, scope| match rule {
            Rule::BlocksMore(it, _) | Rule::CantBlockAlone(it) | Rule::BlockCosts { blocker: it, .. } => {
                self.describes(it, blocker, scope)
            }
            _ => false,
        });
        for rule in rules {
            match rule.effect {
                Rule::BlocksMore(_, u8::MAX) => option.extra = u32::MAX,
                Rule::BlocksMore(_, more) => option.extra = option.extra.saturating_add(u32::from(*more)),
                Rule::BlockCosts { mana, .. } => {
                    option.cost = option.cost.saturating_add(self.quantity(mana, rule.scope.acting(blocker.id)))
                }
                _ => option.not_alone = true,
            }
        }
        let with_requirements = |attacker: &&Object| {
            let requirements = self.rules(&[blocker, attacker], |rule, scope| {
                matches!(rule, Rule::MustBlock { .. }) && self.covers_pair(rule, blocker, attacker, scope)
            });
            // CR 509.1c: nobody has to pay a cost to obey a requirement.
            (attacker.id, if option.cost > 0 { 0 } else { requirements.len() as u32 })
        };
        let attackers: Vec<_> =
            attackers.iter().filter(|it| self.can_block(blocker, it)).map(with_requirements).collect();
        (!attackers.is_empty()).then_some(BlockOption { attackers, ..option })
    }

    /// `declared` are the blockers of teammates, which count toward the limits.
    fn limits_on_blocking(&self, creature: &Object, declared: &[&Object]) -> Attacker {
        let min_blockers = if creature.now.has(Keyword::Menace) { 2 } else { 1 };
        let mut limits = Attacker { creature: creature.id, min_blockers, max_blockers: u32::MAX, must_be_blocked: 0 };
        let rules = self.rules(&[creature], |rule, scope| match rule {
            Rule::BlockedByAtLeast(it, _) | Rule::BlockedByAtMost(it, _) | Rule::MustBeBlocked(it) => {
                self.describes(it, creature, scope)
            }
            _ => false,
        });
        for rule in rules {
            match rule.effect {
                Rule::BlockedByAtLeast(_, least) => limits.min_blockers = limits.min_blockers.max(u32::from(*least)),
                Rule::BlockedByAtMost(_, most) => limits.max_blockers = limits.max_blockers.min(u32::from(*most)),
                _ => limits.must_be_blocked += 1,
            }
        }
        match declared.iter().filter(|blocker| blocker.combat.blocking.contains(&creature.id)).count() as u32 {
            0 => limits,
            count => Attacker {
                min_blockers: 1,
                max_blockers: limits.max_blockers.saturating_sub(count),
                must_be_blocked: 0,
                ..limits
            },
        }
    }

    /// CR 802.4a, 805.10d: only what attacks the player, or a team that they share their turn with. `None` if nothing
    /// can block.
    fn blockers_of(&self, player: PlayerId) -> Option<Blockers> {
        let attacks_them = |it: &&Object| {
            it.combat.attacking.is_some()
                && it.combat.defending_player.is_some_and(|other| self.act_as_one(player, other))
        };
        let mut attackers: Vec<&Object> = self.permanents().filter(attacks_them).collect();
        attackers.first()?;
        attackers.sort_by_key(|attacker| attacker.id);
        let declared: Vec<&Object> = self
            .permanents()
            .filter(|it| !it.combat.blocking.is_empty() && self.act_as_one(player, it.controller()))
            .collect();
        let untapped =
            self.permanents_of(player).filter(|it| it.is_creature() && !it.tapped && !it.now.is(CardType::Battle));
        let mut options: Vec<_> = untapped.filter_map(|blocker| self.block_option(blocker, &attackers)).collect();
        options.sort_by_key(|option| option.creature);
        options.first()?;
        let attackers = attackers.into_iter().map(|attacker| self.limits_on_blocking(attacker, &declared)).collect();
        options.iter_mut().for_each(|option| option.not_alone &= declared.is_empty());
        let at_most =
            self.combat_limit(player, subject!(Rule::BlockersAtMost)).map(|most| most.saturating_sub(declared.len()));
        let mut blockers = Blockers { options, attackers, default: Vec::new(), budget: 0, at_most };
        blockers.default = most_obedient(&blockers);
        if blockers.options.iter().any(|option| option.cost > 0) {
            blockers.budget = self.most_mana(player);
        }
        Some(blockers)
    }

    /// The attacker, with the rest of its band (CR 702.22h-i).
    fn band_of(&self, attacker: ObjectId) -> Vec<ObjectId> {
        match self.object(attacker).combat.band {
            Some(band) => self.permanents().filter(|it| it.combat.band == Some(band)).map(|it| it.id).collect(),
            None => vec![attacker],
        }
    }

    fn become_blocked(&mut self, mut attackers: Vec<ObjectId>) -> Done {
        attackers.retain(|id| self.object(*id).combat.attacking.is_some());
        for member in attackers.iter().flat_map(|attacker| self.band_of(*attacker)).collect::<Vec<_>>() {
            self.edit(member, |member| member.combat.blocked = Some(true));
        }
        Done::to(attackers)
    }
}

/// Blocks that obey as many requirements as can be without breaking a restriction (CR 509.1c).
fn most_obedient(blockers: &Blockers) -> Vec<(ObjectId, ObjectId)> {
    let is_wanted = |attacker: &Attacker| {
        let compels =
            |option: &BlockOption| option.attackers.iter().any(|(it, count)| *it == attacker.creature && *count > 0);
        attacker.must_be_blocked > 0 || (attacker.min_blockers > 1 && blockers.options.iter().any(compels))
    };
    let wanted: Vec<ObjectId> = blockers.attackers.iter().filter(|it| is_wanted(it)).map(|it| it.creature).collect();
    let mut search =
        Obedience { blockers, choices: Vec::new(), blocks: Vec::new(), best: (0, Vec::new()), ceiling: 0, tried: 0 };
    search.ceiling = blockers.attackers.iter().map(|attacker| attacker.must_be_blocked).sum();
    for option in &blockers.options {
        // Blocking where it is required comes first, then staying home, then making up another's numbers.
        let useful = option.attackers.iter().filter(|(attacker, count)| *count > 0 || wanted.contains(attacker));
        let mut choices: Vec<(Option<ObjectId>, u32)> =
            [(None, 0)].into_iter().chain(useful.map(|(it, count)| (Some(*it), *count))).collect();
        choices.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        if choices.len() > 1 {
            search.ceiling += choices[0].1;
            search.choices.push((option.creature, choices.into_iter().map(|(attacker, _)| attacker).collect()));
        }
    }
    search.visit(0);
    search.best.1
}

struct Obedience<'a> {
    blockers: &'a Blockers,
    choices: Vec<(ObjectId, Vec<Option<ObjectId>>)>,
    blocks: Vec<(ObjectId, ObjectId)>,
    best: (u32, Vec<(ObjectId, ObjectId)>),
    /// No declaration obeys more than this.
    ceiling: u32,
    tried: u32,
}

impl Obedience<'_> {
    fn visit(&mut self, depth: usize) {
        let Some((blocker, choices)) = self.choices.get(depth).cloned() else {
            self.tried += 1;
            let obeyed = self.blockers.requirements_obeyed(&self.blocks).unwrap_or(0);
            if obeyed > self.best.0 {
                self.best = (obeyed, self.blocks.clone());
            }
            return;
        };
        for choice in choices {
            let is_full = |attacker: ObjectId| {
                let most = self.blockers.attacker(attacker).map_or(0, |it| it.max_blockers as usize);
                most <= self.blocks.len() && self.blocks.iter().filter(|(_, other)| *other == attacker).count() >= most
            };
            if self.best.0 == self.ceiling || self.tried >= SEARCH_LIMIT || choice.is_some_and(is_full) {
                continue;
            }
            let before = self.blocks.len();
            self.blocks.extend(choice.map(|attacker| (blocker, attacker)));
            self.visit(depth + 1);
            self.blocks.truncate(before);
        }
    }
}

impl Referee<'_> {
    /// CR 509.3c: by an effect, and so by no creature.
    pub fn block_by_effect(&mut self, mut attackers: Vec<ObjectId>) -> Flow<Done> {
        attackers.retain(|id| self.object(*id).combat.blocked != Some(true));
        let done = self.game.become_blocked(attackers);
        let blocked =
            |attacker: &crate::Entity| Event::new(EventKind::Blocked, self.controller_of(*attacker)).and(*attacker);
        self.announce(done.entities.iter().map(blocked).collect::<Vec<_>>())?;
        Ok(done)
    }

    /// CR 802.4: each defending player in turn.
    pub fn declare_blockers(&mut self) -> Flow {
        let mut events = Vec::new();
        for player in self.turn_order().filter(|player| !self.is_active(*player)).collect::<Vec<_>>() {
            let Some(blockers) = self.blockers_of(player) else { continue };
            for (blocker, attacker) in self.choose_and_pay_for_blocks(player, blockers)? {
                self.game.become_blocked(vec![attacker]);
                for attacker in self.band_of(attacker) {
                    if self.object(blocker).present && !self.object(blocker).combat.blocking.contains(&attacker) {
                        self.game.edit(blocker, |blocker| blocker.combat.blocking.push(attacker));
                        events.push(Event::about(EventKind::Blocked, player, blocker).and(attacker));
                    }
                }
            }
        }
        // CR 509.1h
        let unblocked = self.permanents().filter(|it| it.combat.blocked.is_none());
        for (attacker, whom) in unblocked.filter_map(|it| Some((it.id, it.combat.attacking?))).collect::<Vec<_>>() {
            self.game.edit(attacker, |attacker| attacker.combat.blocked = Some(false));
            events.push(Event::about(EventKind::Unblocked, self.object(attacker).controller(), attacker).and(whom));
        }
        self.announce(events)
    }

    /// CR 509.1d-f
    fn choose_and_pay_for_blocks(
        &mut self,
        player: PlayerId,
        mut blockers: Blockers,
    ) -> Flow<Vec<(ObjectId, ObjectId)>> {
        let mut given_up = 0;
        loop {
            let Answer::Block(blocks) =
                self.ask(Asking::new(player, None, Purpose::Block), Shape::Blockers(blockers.clone()))?
            else {
                return Ok(Vec::new());
            };
            let mut bill = Bill::default();
            bill.add_generic(blockers.cost(&blocks));
            if self
                .attempt(player, |referee| referee.pay_mana((player, None), &bill, Spend::Other, &[], |_| true))?
                .is_some()
            {
                return Ok(blocks);
            }
            given_up += 1;
            if given_up >= super::TRIES {
                // The default blocks cost nothing (CR 509.1c).
                blockers.budget = blockers.cost(&blocks).saturating_sub(1);
            }
        }
    }
}

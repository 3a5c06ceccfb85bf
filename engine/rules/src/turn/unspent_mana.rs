//! Losing unspent mana (CR 106.4, 500.5).

use rummage_model::{ManaType, ManaTypes, Rule, Step};

use crate::referee::{Asking, Flow, Referee};
use crate::state::Mana;
use crate::{Game, Item, PlayerId, Purpose};

impl Game {
    /// Which of their mana the player keeps as this step ends.
    fn keeps_mana(&self, player: PlayerId) -> impl Fn(&Mana) -> bool + use<> {
        let step = self.turn.step;
        let rules =
            self.rules(&[], |rule, scope| matches!(rule, Rule::KeepsMana(who, _) if self.includes(who, player, scope)));
        let kept: ManaTypes = rules
            .iter()
            .flat_map(|rule| if let Rule::KeepsMana(_, types) = rule.effect { *types } else { ManaTypes::NONE }.iter())
            .collect();
        move |mana: &Mana| {
            kept.contains(mana.kind)
                || (mana.terms.lasts_the_turn && step != Step::Cleanup)
                || (mana.terms.lasts_the_combat && step.is_combat() && step != Step::EndCombat)
        }
    }

    /// What the player would lose if this step ended now.
    pub(crate) fn mana_to_lose(&self, player: PlayerId) -> Vec<ManaType> {
        let pool = &self.player(player).pool;
        let changes_instead = || {
            self.any_rule(
                &[],
                |rule, scope| matches!(rule, Rule::UnspentManaBecomes(who, _) if self.includes(who, player, scope)),
            )
        };
        if pool.is_empty() || changes_instead() {
            return Vec::new();
        }
        let is_kept = self.keeps_mana(player);
        pool.iter().filter(|mana| !is_kept(mana)).map(|mana| mana.kind).collect()
    }
}

impl Referee<'_> {
    /// CR 500.5
    pub(super) fn empty_pools(&mut self) -> Flow {
        let step = self.turn.step;
        for player in self.seats().filter(|player| !self.player(*player).pool.is_empty()).collect::<Vec<_>>() {
            let is_kept = self.keeps_mana(player);
            self.lose_mana(player, is_kept)?;
            if step == Step::Cleanup {
                for mana in self.game.player_mut(player).pool.iter_mut().filter(|mana| mana.terms.triggers_this_turn) {
                    std::sync::Arc::make_mut(&mut mana.terms).when_spent = None;
                }
            }
        }
        Ok(())
    }

    /// The player loses all that is not kept, unless it becomes another type instead.
    pub(crate) fn lose_mana(&mut self, player: PlayerId, is_kept: impl Fn(&Mana) -> bool) -> Flow {
        if self.player(player).pool.iter().all(&is_kept) {
            return Ok(());
        }
        let rules = self.rules(
            &[],
            |rule, scope| matches!(rule, Rule::UnspentManaBecomes(who, _) if self.includes(who, player, scope)),
        );
        let types: ManaTypes = rules
            .iter()
            .filter_map(|rule| if let Rule::UnspentManaBecomes(_, kind) = rule.effect { Some(*kind) } else { None })
            .collect();
        let types: Vec<ManaType> = types.iter().collect();
        // CR 616.1
        let items = types.iter().map(|kind| Item::Mana(vec![*kind]));
        let place = self.ask_which(Asking::new(player, None, Purpose::OneOf), items)?;
        let pool = &mut self.game.player_mut(player).pool;
        let before = pool.len();
        match types.get(place) {
            Some(kind) => pool.iter_mut().filter(|mana| !is_kept(mana)).for_each(|mana| mana.kind = *kind),
            None => pool.retain(is_kept),
        }
        self.game.note_change();
        self.game.refresh();
        let lost = (before - self.player(player).pool.len()) as u32;
        let burns = self.rules(
            &[],
            |rule, scope| matches!(rule, Rule::LosesLifeWithMana(who) if lost > 0 && self.includes(who, player, scope)),
        );
        for _ in 0..burns.len() {
            self.happen([crate::gate::Proposal::LoseLife(player, lost)])?;
        }
        Ok(())
    }
}

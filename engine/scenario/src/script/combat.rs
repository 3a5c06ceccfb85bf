//! The lines that declare attackers and blockers.

use rummage_model::{Step, Zone};
use rummage_rules::{Answer, Entity, ObjectId, PlayerId, Prompt};

use super::lines::Deed;
use super::table::Table;
use crate::{Board, Failure, Thing};

impl Table {
    /// Whether the next line's declaration is still to come. One that must be refused is done if it was never asked.
    pub(super) fn await_declaration(&mut self, board: Board) -> Result<bool, Failure> {
        let (now, next) = (board.moment(), &mut self.lines[0]);
        let (Deed::Attack(it) | Deed::Block(it)) = &next.deed else { return Ok(false) };
        let (player, is_legal, attacks) = (it.player, it.is_legal, matches!(next.deed, Deed::Attack(_)));
        let step = if attacks { Step::DeclareAttackers } else { Step::DeclareBlockers };
        let is_their_step = now.step == step && (!attacks || board.game.seen_by(None, None).is_active(player));
        // The line may first be looked at in such a step, after an earlier declaration.
        let is_fresh = *next.waiting_since.get_or_insert((now, 0)) != (now, 0);
        if !is_their_step {
            next.waiting_since = Some(Default::default());
        }
        if !is_their_step || !(is_fresh || self.current_refused_unasked()) {
            return Ok(true);
        }
        self.begin_line()?;
        if is_legal { Err("that player is not asked to declare".into()) } else { Ok(false) }
    }

    fn current_refused_unasked(&self) -> bool {
        let same = std::mem::discriminant(&self.current.deed) == std::mem::discriminant(&self.lines[0].deed);
        same && matches!(&self.current.deed, Deed::Attack(it) | Deed::Block(it) if !it.is_legal)
    }

    /// Tries the lines that must be refused, and makes the first that must not. With none, it does the least it can.
    pub(super) fn declare(&mut self, board: Board, player: PlayerId, prompt: &Prompt) -> Result<Answer, Failure> {
        let attacks = matches!(prompt.default_answer(), Answer::Attack(_));
        while !matches!(self.current.deed, Deed::Wait { .. }) {
            let declared = match self.lines.front().map(|line| &line.deed) {
                Some(Deed::Attack(it)) if attacks && it.player == player => it.clone(),
                Some(Deed::Block(it)) if !attacks && it.player == player => it.clone(),
                _ => break,
            };
            self.begin_line()?;
            let mut pairs: Vec<(ObjectId, Entity)> = Vec::new();
            for (creature, foe) in &declared.pairs {
                let own = board.find(Zone::Battlefield, creature).into_iter();
                // A player may be made to declare for another.
                let (own, others): (Vec<_>, Vec<_>) =
                    own.partition(|id| board.game.inspect(*id).controller() == player);
                let mut own = if own.is_empty() { others } else { own }.into_iter().peekable();
                let first = own.peek().copied().ok_or_else(|| format!("they control no {creature}"))?;
                let creature = own.find(|id| pairs.iter().all(|(used, _)| used != id)).unwrap_or(first);
                pairs.push((creature, Table::foe(board, player, foe.as_ref(), attacks)?));
            }
            let blocks = || pairs.iter().filter_map(|(blocker, foe)| Some((*blocker, foe.object()?))).collect();
            let answer = if attacks { Answer::Attack(pairs.clone()) } else { Answer::Block(blocks()) };
            match declared.is_legal {
                true => return Ok(answer),
                false if prompt.check(&answer).is_ok() => return Err("that is allowed".into()),
                false => {}
            }
        }
        Ok(prompt.default_answer())
    }

    /// With none named, the next player, or the first attacker.
    fn foe(board: Board, player: PlayerId, named: Option<&Thing>, attacks: bool) -> Result<Entity, Failure> {
        let players = board.game.seen_by(None, None).players().map(Entity::from);
        let permanents = board.game.inspect_zone(Zone::Battlefield).into_iter();
        let permanents = permanents.filter(|id| attacks || board.game.inspect(*id).attacking().is_some());
        let mut foes = players.filter(|it| attacks && *it != player.into()).chain(permanents.map(Entity::from));
        foes.find(|foe| named.is_none_or(|named| board.fitter(named)(*foe)))
            .ok_or_else(|| "there is no such foe".into())
    }
}

//! Day and night (CR 731, 702.145).

use rummage_model::{Keyword, KeywordAction};

use crate::LogKind;
use crate::gate::Proposal;
use crate::referee::{Flow, Referee};
use crate::state::Event;

impl Referee<'_> {
    pub fn set_daytime(&mut self, day: bool) -> Flow {
        let was = self.game.day.replace(day);
        if was != Some(day) {
            self.say(LogKind::Plain, |line| line.text(if day { "It becomes day" } else { "It becomes night" }));
            self.game.derive_again();
            let changed =
                was.map(|_| Proposal::Announce(Event::did(KeywordAction::ChangeDaytime, self.turn.active, None)));
            self.happen(self.to_transform_by_daytime().into_iter().chain(changed))?;
        }
        Ok(())
    }

    /// CR 702.145c, 702.145f
    fn to_transform_by_daytime(&self) -> Vec<Proposal> {
        let Some(day) = self.day else { return Vec::new() };
        let keyword = if day { Keyword::Nightbound } else { Keyword::Daybound };
        let wrong = self.watched().filter(|it| it.now.has(keyword) && it.back_up == day && it.is_double_faced());
        wrong.map(|it| Proposal::Transform(it.id)).collect()
    }

    /// CR 702.145c-g
    pub(super) fn keep_daytime(&mut self) -> Flow {
        let anyone_has = |keyword| self.watched().any(|it| it.now.has(keyword));
        match self.day {
            Some(_) => self.happen(self.to_transform_by_daytime()).map(drop),
            None if anyone_has(Keyword::Daybound) => self.set_daytime(true),
            None if anyone_has(Keyword::Nightbound) => self.set_daytime(false),
            None => Ok(()),
        }
    }

    /// CR 731.2
    pub(super) fn check_daytime(&mut self) -> Flow {
        // CR 502.2a
        let previous = self.turn.previous.into_iter().flat_map(|player| self.heads(player).iter());
        match (self.day, previous.map(|player| self.player(player).spells_last_turn).max()) {
            (Some(true), Some(0)) => self.set_daytime(false),
            (Some(false), Some(2..)) => self.set_daytime(true),
            _ => Ok(()),
        }
    }
}

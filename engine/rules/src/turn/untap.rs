//! The untap step (CR 502).

use rummage_model::{Keyword, Rule};

use crate::gate::Proposal;
use crate::query::subject;
use crate::referee::{Asking, Flow, Referee};
use crate::state::Object;
use crate::{ObjectId, PlayerId, Purpose, Verb};

impl Referee<'_> {
    pub(super) fn untap_step(&mut self, player: PlayerId) -> Flow {
        // CR 502.1
        let leaving = self.permanents_of(player).filter(|it| it.now.has(Keyword::Phasing)).map(|it| it.id).collect();
        let mut returning = self.phased_out.clone();
        returning.retain(|id| self.object(*id).phases_in_for == Some(player));
        self.phase(leaving, returning)?;
        self.check_daytime()?;

        let is_held = |it: &Object| {
            it.skips_untap || it.exerted_by == Some(player) || self.is_ruled(it, subject!(Rule::DoesntUntap))
        };
        let mut untapping: Vec<ObjectId> =
            self.permanents_of(player).filter(|it| it.tapped && !is_held(it)).map(|it| it.id).collect();
        self.choose_types_to_untap(player, &mut untapping)?;
        let mut optional = untapping.clone();
        optional.retain(|id| self.is_ruled(self.object(*id), subject!(Rule::MayStayTapped)));
        let asking = Asking::new(player, None, Purpose::Select(Verb::StayTapped, None));
        let staying = self.pick_objects(asking, &optional, 0, usize::MAX)?;
        untapping.retain(|id| !staying.contains(id));
        self.obey_untap_limits(player, &mut untapping)?;
        for rule in
            self.rules(&[], |rule, scope| !self.is_active(scope.you) && matches!(rule, Rule::UntapsWithOthers(_)))
        {
            let Rule::UntapsWithOthers(what) = rule.effect else { continue };
            untapping.extend(self.permanents_in(what, rule.scope));
        }
        self.game.edit_permanents(|it| it.skips_untap && it.controller() == player, |it| it.skips_untap = false);
        for rule in self.rules(&[], |rule, _| matches!(rule, Rule::UntapsWithEveryone(_))) {
            let Rule::UntapsWithEveryone(what) = rule.effect else { continue };
            let all = self.permanents_in(what, rule.scope).into_iter();
            untapping.extend(all.filter(|id| !self.is_active(self.object(*id).controller())));
        }
        self.game.edit_permanents(|it| it.exerted_by == Some(player), |it| it.exerted_by = None);
        let returning: Vec<ObjectId> =
            self.permanents().filter(|it| it.returns_as_untaps == Some(player)).map(|it| it.id).collect();
        self.game.edit_permanents(|it| it.returns_as_untaps == Some(player), |it| it.returns_as_untaps = None);
        untapping.retain(|id| !returning.contains(id));
        let returns = returning.into_iter().map(|id| Proposal::moving(id, crate::gate::To::Hand));
        self.happen(untapping.into_iter().map(Proposal::Untap).chain(returns)).map(drop)
    }

    fn choose_types_to_untap(&mut self, player: PlayerId, untapping: &mut Vec<ObjectId>) -> Flow {
        let rules = self
            .rules(&[], |rule, scope| matches!(rule, Rule::UntapsOneType(who, _) if self.includes(who, player, scope)));
        let choices = rules.iter().filter_map(|rule| match rule.effect {
            Rule::UntapsOneType(_, types) => Some((rule.scope.source, types.clone())),
            _ => None,
        });
        for (source, types) in choices.collect::<Vec<_>>() {
            let words: Vec<rummage_model::Word> = types.iter().map(|it| it.name().into()).collect();
            let asking = Asking::new(player, source, Purpose::Name(rummage_model::NamedChoice::Word(words.clone())));
            let place = self.ask_which(asking, words.into_iter().map(crate::Item::Word))?;
            untapping.retain(|id| types.get(place).is_some_and(|chosen| self.object(*id).now.is(*chosen)));
        }
        Ok(())
    }

    fn obey_untap_limits(&mut self, player: PlayerId, untapping: &mut Vec<ObjectId>) -> Flow {
        let rules = self.rules(
            &[],
            |rule, scope| matches!(rule, Rule::UntapsAtMost { who, .. } if self.includes(who, player, scope)),
        );
        let limits = rules.iter().filter_map(|rule| match rule.effect {
            Rule::UntapsAtMost { what, most, .. } => {
                Some((rule.scope.source, self.permanents_in(what, rule.scope), usize::from(*most)))
            }
            _ => None,
        });
        for (source, mut limited, most) in limits.collect::<Vec<_>>() {
            limited.retain(|id| untapping.contains(id));
            if limited.len() > most {
                let chosen = self.pick_objects(
                    Asking::new(player, source, Purpose::Select(Verb::Untap, None)),
                    &limited,
                    most,
                    most,
                )?;
                untapping.retain(|id| chosen.contains(id) || !limited.contains(id));
            }
        }
        Ok(())
    }
}

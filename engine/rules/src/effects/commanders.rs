//! Effects on what is a commander, and on the commander tax (CR 903.3, 903.8).

use rummage_model::Group;

use crate::state::{Commander, Context, EffectOutcome, Kind};
use crate::{CommanderId, Game};

impl Game {
    pub(super) fn make_commanders(&mut self, what: &Group, cx: &Context) -> EffectOutcome {
        let mut made = self.objects_in(what, cx.scope());
        made.retain(|id| self.object(*id).kind == Kind::Card);
        for id in &made {
            let object = self.object(*id);
            let (Some(card), None, Ok(place)) =
                (object.card.clone(), object.commander, u8::try_from(self.commanders.len()))
            else {
                continue;
            };
            let owner = object.owner;
            self.commanders.push(Commander { owner, card, times_cast: 0, color: None });
            self.edit(*id, |object| {
                object.commander = Some(CommanderId(place));
                if let Some(top) = object.merged.first_mut() {
                    top.commander = Some(CommanderId(place));
                }
            });
        }
        self.derive_again();
        EffectOutcome::to(made)
    }

    pub(super) fn reset_commander_casts(&mut self) -> EffectOutcome {
        self.commanders.iter_mut().for_each(|commander| commander.times_cast = 0);
        self.derive_again();
        EffectOutcome::simply()
    }
}

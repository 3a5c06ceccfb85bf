//! Effects that go by the keywords of other objects: keyword counters, and "as you cascade".

use std::collections::BTreeSet;

use rummage_model::{AbilityKind, Amount, CounterKind, Effect, Group, Keyword, Rule, Selection};

use crate::referee::{Flow, Referee};
use crate::state::{Context, EffectOutcome};

impl Referee<'_> {
    pub(super) fn put_keyword_counters(
        &mut self,
        keywords: &[Keyword],
        of: &Group,
        on: &Selection,
        cx: &mut Context,
    ) -> Flow<EffectOutcome> {
        let mut done = EffectOutcome::default();
        for keyword in keywords {
            let mut kinds = BTreeSet::new();
            for it in self.objects_in(of, cx.scope()).into_iter().map(|id| &self.object(id).now) {
                kinds.extend(it.has(*keyword).then_some(CounterKind::Keyword(*keyword)));
                for ability in it.abilities().filter(|_| *keyword == Keyword::Hexproof) {
                    if let AbilityKind::HexproofFrom(from) = &ability.kind {
                        kinds.extend(CounterKind::hexproof_from(from));
                    }
                }
            }
            for kind in kinds {
                done.absorb(self.run(&Effect::PutCounters { kind, amount: Amount::ONE, on: on.clone() }, cx)?);
            }
        }
        Ok(done)
    }

    /// CR 702.85b. Cascade remembers the cards that it exiles, and nothing else.
    pub(super) fn act_on_cascade(&mut self, cx: &Context) -> Flow {
        let rules = self.rules(&[], |rule, scope| matches!(rule, Rule::AsYouCascade(_)) && scope.you == cx.you);
        let actions: Vec<_> = rules.iter().map(|rule| (rule.effect.clone(), rule.scope.to_context())).collect();
        let keyword = actions.first().and(self.resolving).and_then(|id| self.keyword_of_ability(self.object(id)));
        let Some((variable, _)) = cx.variables.first().filter(|_| keyword.is_some_and(|it| it == "cascade")) else {
            return Ok(());
        };
        for (rule, mut own) in actions {
            let Rule::AsYouCascade(effect) = rule else { continue };
            own.event.object = self.reachable(&Group::Remembered(*variable), cx.scope());
            self.run(&effect, &mut own)?;
        }
        Ok(())
    }
}

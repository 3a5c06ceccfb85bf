//! The types of mana that a permanent could produce (CR 106.7).

use std::collections::BTreeSet;

use rummage_model::{AbilityKind, Color, Effect, Group, ManaType, ManaTypeChoice, ManaTypes, NamedChoice, Production};

use crate::state::{Chosen, Context, Object, Scope};
use crate::{Entity, Game, ObjectId};

/// Permanents whose abilities ask about one another's are followed with a list, so each is read once or twice.
struct CouldProduce<'a> {
    game: &'a Game,
    /// Each permanent, with whether only its colours count.
    waiting: Vec<(ObjectId, bool)>,
    seen: BTreeSet<(ObjectId, bool)>,
    found: ManaTypes,
}

impl Game {
    pub(crate) fn could_produce(&self, group: &Group, only_colors: bool, scope: Scope) -> ManaTypes {
        let mut inquiry =
            CouldProduce { game: self, waiting: Vec::new(), seen: BTreeSet::new(), found: ManaTypes::NONE };
        inquiry.ask_about(group, only_colors, scope);
        while let Some((id, only_colors)) = inquiry.waiting.pop() {
            inquiry.read(self.object(id), only_colors);
        }
        inquiry.found
    }
}

impl CouldProduce<'_> {
    fn ask_about(&mut self, group: &Group, only_colors: bool, scope: Scope) {
        let members = self.game.members(group, scope).into_iter().filter_map(Entity::object);
        self.waiting.extend(members.map(|id| (id, only_colors)).filter(|it| self.seen.insert(*it)));
    }

    /// Any of its abilities counts, as it would resolve now, whether or not its cost could be paid.
    fn read(&mut self, permanent: &Object, only_colors: bool) {
        for ability in permanent.now.abilities() {
            let (body, x) = match &ability.kind {
                AbilityKind::Activated(it) => (&it.body, it.cost.iter().any(crate::play::has_x).then_some(1)),
                AbilityKind::Triggered(it) => (&it.body, None),
                _ => continue,
            };
            let context = Context { x, ..Context::new(permanent.id, permanent.controller()) };
            body.clauses().iter().for_each(|clause| self.resolve(&clause.effect, only_colors, context.scope()));
        }
    }

    fn resolve(&mut self, effect: &Effect, only_colors: bool, scope: Scope) {
        let game = self.game;
        match effect {
            Effect::AddMana { mana, .. } => self.add(mana, only_colors, scope.acting(scope.you)),
            Effect::If { condition, then, otherwise } => {
                self.resolve(if game.holds(condition, scope) { then } else { otherwise }, only_colors, scope)
            }
            Effect::WithX(x, effect) => {
                let context = Context { x: Some(game.amount(x, scope)), ..scope.to_context() };
                self.resolve(effect, only_colors, context.scope());
            }
            Effect::Sequence(parts)
                if let [Effect::Name { naming: NamedChoice::Color, .. }, rest @ ..] = &parts[..] =>
            {
                for color in Color::ALL {
                    let chosen = Chosen { color: Some(color), ..Chosen::default() };
                    let context = Context { chosen, ..scope.to_context() };
                    rest.iter().for_each(|part| self.resolve(part, only_colors, context.scope()));
                }
            }
            other => other.parts().into_iter().for_each(|part| self.resolve(part, only_colors, scope)),
        }
    }

    fn add(&mut self, mana: &Production, only_colors: bool, scope: Scope) {
        let mut types: ManaTypes = match mana {
            Production::Exactly(_, amount) | Production::OneType(_, amount) | Production::Combination(_, amount)
                if self.game.quantity(amount, scope) == 0 =>
            {
                return;
            }
            Production::Exactly(mana, _) => mana.iter().copied().collect(),
            Production::OneOf(options) => options.iter().flatten().copied().collect(),
            Production::OneType(type_choice, _)
            | Production::Combination(type_choice, _)
            | Production::EachOf(type_choice) => match type_choice {
                ManaTypeChoice::ColorsProducedBy(group) => return self.ask_about(group, true, scope),
                ManaTypeChoice::TypesProducedBy(group) => return self.ask_about(group, only_colors, scope),
                other => self.game.type_choice(other, scope),
            },
        };
        if only_colors {
            types.remove(ManaType::Colorless);
        }
        self.found = self.found.union(types);
    }
}

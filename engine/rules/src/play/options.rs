//! The ways in which a card may be cast: from where, as what, and for what (CR 601.3, 118.9).

use std::sync::Arc;

use rummage_model::{
    Ability, AbilityKind, Alternative, Body, CardType, Casting, CastingTerms, Choice, Clause, Cost, Effect, Filter,
    Form, Group, Keyword, Layout, ManaCost, Permission, Rule, Selection, Subtype, Timing, Word, Zone,
};

use rummage_model::{Continuous, Substitution};
use smallvec::SmallVec;

use super::legality::ManaValueLimit;
use super::offers::location;
use super::targets::TargetingSource;
use super::total_cost::TotalCost;
use super::x::{Attempt, Cast};
use crate::mana::{ManaSources, Spend};
use crate::query::{InForce, subject};
use crate::state::{CastRecord, Characteristics, Context, ContinuousEffectKind, ExileAfter, Key, Object, Scope};
use crate::{Game, ObjectId, PlayerId};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct CastingOption {
    /// What it counts as paid for: "foretell", "flashback". The last is the one that it goes by.
    pub names: Vec<Word>,
    pub cost: Vec<Cost>,
    pub body: Option<Body>,
    pub form: Form,
    pub timing: Timing,
    /// It is being cast at a time when a sorcery could not be.
    pub needs_flash: bool,
    pub limits: Vec<ManaValueLimit>,
    pub exile: ExileAfter,
    pub substitutions: Vec<Substitution>,
    /// The player can't decline it.
    pub must: bool,
    /// The permissions that this uses up for the turn.
    pub uses: Vec<Key>,
    /// What is done as it becomes cast.
    pub then: Vec<(Effect, Arc<Context>)>,
    /// A table tool set the cost, so nothing is added to it.
    pub by_hand: bool,
}

impl CastingOption {
    /// The same way as though the spell had flash, for an additional cost (CR 601.3c).
    fn with_flash_for(&self, price: &[Cost]) -> CastingOption {
        let names = [Word::from(rummage_model::FLASH)].into_iter().chain(self.names.iter().copied()).collect();
        CastingOption { names, cost: [&self.cost, price].concat(), timing: Timing::AsInstant, ..self.clone() }
    }
}

/// Permission to cast a card, whatever gives it.
#[derive(Clone, Default)]
pub(crate) struct CastingPermission {
    /// What every way under it has.
    base: CastingOption,
    /// In place of the mana cost.
    cost: Option<Vec<Cost>>,
    transformed: bool,
    /// The only alternative cost that it allows.
    using: Option<Word>,
    face_down: bool,
    /// What the face that is cast must be.
    faces: Vec<(Group, Arc<Context>)>,
}

/// A permission that covers one face of a card where it is.
pub(super) struct Covering<'a> {
    pub permission: &'a Permission,
    pub scope: Scope<'a>,
    /// Its key, if it can be used only once a turn.
    pub uses: Option<Key>,
    limit: Option<ManaValueLimit>,
}

impl CastingPermission {
    /// By an effect, with the cards to look among. Where the player chooses, only the face that is cast has to fit
    /// (CR 601.3e). Where the effect has found the card, the spell must fit what it says of mana value as well
    /// (CR 702.85a).
    pub fn given(what: &Selection, terms: &CastingTerms, scope: Scope) -> (CastingPermission, Group) {
        let mut casting_permission = CastingPermission::default().and(terms, scope, None);
        let (rest, limit) = ManaValueLimit::split_from(what.group(), scope);
        casting_permission.base.limits.extend(limit);
        match what {
            Selection::All(cards) => (casting_permission, cards.clone()),
            Selection::Some(choice) => {
                casting_permission.faces.push((rest, Arc::new(Context { actor: scope.actor, ..scope.to_context() })));
                (casting_permission, location(&choice.from))
            }
        }
    }

    /// Whether the spell that the card would be is one that it is for (CR 601.3e).
    fn allows(&self, game: &Game, card: &Object, spell: &Object) -> bool {
        self.faces.iter().all(|(faces, cx)| game.describes(faces, &card.showing(spell), cx.scope()))
    }

    fn by(covering: Covering) -> CastingPermission {
        let mut casting_permission =
            CastingPermission::default().and(&covering.permission.terms, covering.scope, covering.uses);
        casting_permission.base.limits.extend(covering.limit);
        casting_permission
    }

    fn and(mut self, terms: &CastingTerms, scope: Scope, uses: Option<Key>) -> CastingPermission {
        let base = &mut self.base;
        base.names.extend(terms.name);
        base.cost.extend(terms.extra.iter().cloned());
        base.uses.extend(uses);
        base.then.extend(terms.then.iter().map(|then| (then.clone(), Arc::new(scope.to_context()))));
        base.substitutions.extend(terms.any_mana.then(Substitution::any_type));
        base.substitutions.extend(terms.any_color.then(Substitution::any_color).into_iter().chain(terms.spends));
        base.must |= terms.must;
        if !terms.only_if.is_empty() {
            let (rest, limit) = ManaValueLimit::split_from(&Group::Objects(terms.only_if.clone()), scope);
            base.limits.extend(limit);
            self.faces.push((rest, Arc::new(scope.to_context())));
        }
        if terms.exile_after {
            base.exile = ExileAfter::InsteadOfGraveyard;
        }
        if terms.timing != Timing::Usual {
            base.timing = terms.timing;
        }
        self.face_down = terms.face_down;
        CastingPermission { cost: terms.cost.clone(), transformed: terms.transformed, using: terms.using, ..self }
    }

    fn option(&self, cost: &[Cost], form: &Form) -> CastingOption {
        let mut option =
            CastingOption { cost: [cost, &self.base.cost].concat(), form: form.clone(), ..self.base.clone() };
        match form {
            _ if self.face_down => option.form = Form::FaceDown(rummage_model::Face::face_down(Vec::new()).into()),
            Form::AsPrinted if self.transformed => option.form = Form::Transformed,
            Form::Prototype { .. } => option.names.push("prototype".into()),
            Form::Fused => option.names.push("fuse".into()),
            _ => {}
        }
        option
    }

    fn option_by(&self, alternative: &Alternative, form: &Form) -> CastingOption {
        let mut option = CastingOption { body: alternative.body.clone(), ..self.option(&alternative.cost, form) };
        option.names.push(alternative.name);
        if alternative.exile_after {
            option.exile = ExileAfter::Always;
        }
        if alternative.flash {
            option.timing = Timing::AsInstant;
        }
        option
    }
}

pub(crate) fn casting_abilities(spell: &Object) -> impl Iterator<Item = &Casting> {
    let count = if spell.now.may_have(crate::state::AbilityCategory::Casting) { usize::MAX } else { 0 };
    spell.now.abilities().take(count).filter_map(|ability| match &ability.kind {
        AbilityKind::Casting(casting) => Some(&**casting),
        _ => None,
    })
}

pub(super) fn alternatives(spell: &Object) -> impl Iterator<Item = &Alternative> {
    casting_abilities(spell).filter_map(|casting| match casting {
        Casting::Alternative(alternative) => Some(&**alternative),
        _ => None,
    })
}

/// What suspending the card costs, or what casting it by the permission that this keyword gives does.
fn keyword_cost(spell: &Object, keyword: Word) -> Option<Vec<Cost>> {
    let own = spell.now.abilities().find(|ability| ability.keyword == Some(keyword))?;
    let AbilityKind::Activated(action) = &own.kind else { return None };
    let steps = action.body.clauses().iter().flat_map(|clause| clause.effect.parts());
    let mut permitted = steps.filter_map(|step| match step {
        Effect::Apply(effects, _) if let [Continuous::Rule(Rule::MayPlay(it))] = &effects[..] => it.terms.cost.as_ref(),
        _ => None,
    });
    Some(permitted.next().unwrap_or(&action.cost).clone())
}

/// Whether the form is no alternative cost, so that it goes with any.
fn is_plain(form: &Form) -> bool {
    matches!(form, Form::AsPrinted | Form::Prototype { .. } | Form::Fused)
}

pub(super) fn spell_bodies(spell: &Object) -> impl Iterator<Item = Body> {
    spell.now.face.abilities.iter().filter_map(|ability| match &ability.kind {
        AbilityKind::Spell(body) => Some(body.clone()),
        _ => None,
    })
}

/// What the spell will do. An Aura or a mutating spell only targets (CR 303.4a, 702.140a).
pub(super) fn bodies(spell: &Object, option: &CastingOption) -> Vec<Body> {
    if let Some(body) = &option.body {
        return vec![body.clone()];
    }
    let host = match option.form {
        Form::Mutating => Some(Group::Permanents(vec![
            Filter::Subtype(Subtype::new("Human")).negated(),
            Filter::Type(CardType::Creature),
            Filter::OwnedBy(if spell.owner == spell.controller() {
                Group::You
            } else {
                Group::OwnerOf(Box::new(Group::This))
            }),
        ])),
        _ => spell.now.enchants().next().filter(|_| spell.now.is_aura()).cloned(),
    };
    let aiming = host
        .map(|host| Body::Plain(Arc::new(Clause { targets: vec![Choice::one(host).into()], effect: Effect::NOTHING })));
    aiming.into_iter().chain(spell_bodies(spell)).collect()
}

/// Which faces of the card can be played: the front, and perhaps the back.
pub(super) fn playable_faces(card: &Object) -> &'static [bool] {
    let two = matches!(card.layout(), Layout::Split | Layout::Adventure | Layout::ModalDoubleFaced);
    // CR 715.3d
    if two && card.on_adventure.is_none() { &[false, true] } else { &[false] }
}

impl Game {
    /// One face of the card, as the spell that it would be. It keeps the card's id.
    pub(super) fn prospective(&self, player: PlayerId, card: &Object, back: bool, form: &Form) -> Object {
        let mut spell = Object { id: card.id, ..card.successor(Zone::Stack) };
        if back || card.layout() == Layout::Split {
            spell.show_face(back);
        }
        spell.take_form(form);
        // CR 702.143c
        spell.designations.extend(card.designations.iter().filter(|name| **name == rummage_model::FORETOLD));
        spell.set_controller(player);
        spell.cast = Some(Arc::new(CastRecord { from: Some(card.zone), form: form.clone(), ..CastRecord::default() }));
        // CR 400.7g: what lets the card be cast goes on applying to the spell.
        let (granted, has_flash) = self.granted_in_place(card, &spell, form);
        spell.now.granted.extend(granted.into_iter().filter(|it| matches!(it.kind, AbilityKind::Casting(_))));
        if has_flash {
            spell.now.keywords.insert(Keyword::Flash);
        }
        self.preview(&mut spell);
        self.grants_to(&spell).iter().for_each(|gift| gift.apply(&mut spell.now));
        spell
    }

    /// The abilities that the card would have been given where it is, if it were only this face (CR 601.3e), and
    /// whether it would have flash there (CR 702.8a).
    fn granted_in_place(&self, card: &Object, face: &Object, form: &Form) -> (Vec<Ability>, bool) {
        if playable_faces(card).len() == 1 && (*form == Form::AsPrinted || Arc::ptr_eq(&card.face, &face.face)) {
            return (card.now.granted.clone(), card.now.has(Keyword::Flash));
        }
        let mut in_place = Object { now: Characteristics::of(face.face.clone(), card.owner), ..card.clone() };
        self.preview(&mut in_place);
        for continuous_effect in &self.continuous_effects {
            if let ContinuousEffectKind::Modify(objects, changes) = &continuous_effect.effect
                && objects.contains(&card.id)
            {
                changes.iter().for_each(|change| change.apply(&mut in_place.now));
            }
        }
        let has_flash = in_place.now.has(Keyword::Flash);
        (in_place.now.granted, has_flash)
    }

    /// The permissions to play cards from elsewhere that the player has and has not used up.
    pub(super) fn permissions(&self, player: PlayerId) -> Vec<InForce<'_, Rule>> {
        let mut found =
            self.rules(&[], |rule, scope| matches!(rule, Rule::MayPlay(it) if self.includes(&it.who, player, scope)));
        found.retain(|rule| !self.turn.used.contains(&rule.key));
        found.iter_mut().for_each(|rule| rule.scope = rule.scope.acting(player));
        found
    }

    /// Uses a permission: for this turn, or one of the times that it has in all.
    pub(super) fn use_permission(&mut self, key: Key) {
        let is_it = |timestamp| key == Key::ContinuousEffect(timestamp);
        let Some(place) = self.continuous_effects.iter().position(|it| is_it(it.timestamp)) else {
            return self.turn.used.push(key);
        };
        let effect = &mut Arc::make_mut(&mut self.continuous_effects[place]).effect;
        let ContinuousEffectKind::Rule(Rule::MayPlay(permission)) = effect else { return self.turn.used.push(key) };
        match permission.terms.at_most {
            None => return self.turn.used.push(key),
            Some(left @ 2..) => permission.terms.at_most = Some(left - 1),
            Some(_) => _ = self.continuous_effects.remove(place),
        }
        self.index = None;
        self.refresh();
    }

    /// Those that cover this face of a card where it is.
    pub(super) fn permissions_for<'a>(
        &self,
        card: &Object,
        face: &Object,
        permissions: &[InForce<'a, Rule>],
    ) -> Vec<Covering<'a>> {
        if permissions.is_empty() {
            return Vec::new();
        }
        let in_place = card.showing(face);
        let covering = permissions.iter().filter_map(|rule| {
            let Rule::MayPlay(permission) = rule.effect else { return None };
            let split = face.has_x_in_mana_cost().then(|| ManaValueLimit::split_from(&permission.cards, rule.scope));
            let covers = self.describes(split.as_ref().map_or(&permission.cards, |it| &it.0), &in_place, rule.scope);
            let uses = (permission.once_each_turn || permission.terms.at_most.is_some()).then_some(rule.key);
            covers.then(|| Covering { permission, scope: rule.scope, uses, limit: split.and_then(|it| it.1) })
        });
        covering.collect()
    }

    /// Whether the rules themselves let the player play the card from where it is.
    pub(super) fn is_at_hand(&self, player: PlayerId, card: &Object) -> bool {
        match card.zone {
            Zone::Hand => card.owner == player,
            // CR 903.8
            Zone::Command => card.owner == player && card.commander.is_some(),
            // CR 715.3d, 722.3c
            Zone::Exile => card.on_adventure.or_else(|| self.preparer_of(card).map(Object::controller)) == Some(player),
            Zone::Library | Zone::Battlefield | Zone::Graveyard | Zone::Stack | Zone::Outside => false,
        }
    }

    /// The face as each spell that it could be cast as; as printed first.
    fn forms_of(&self, player: PlayerId, card: &Object, back: bool) -> SmallVec<[(Form, Object); 1]> {
        let printed = self.prospective(player, card, back, &Form::AsPrinted);
        let mut forms: Vec<Form> =
            alternatives(&printed).map(|it| it.form.clone()).filter(|it| *it != Form::AsPrinted).collect();
        // CR 702.102a
        forms.extend((!back && card.zone == Zone::Hand && card.now.has(Keyword::Fuse)).then_some(Form::Fused));
        let mut spells = SmallVec::from_buf([(Form::AsPrinted, printed)]);
        for form in forms {
            spells.push((form.clone(), self.prospective(player, card, back, &form)));
        }
        spells
    }

    /// Every way that something allows at priority, with the spell that it would be, whether or not it can be paid for.
    pub(super) fn each_option(
        &self,
        player: PlayerId,
        card: &Object,
        back: bool,
        permissions: &[InForce<Rule>],
        mut visit: impl FnMut(&CastingOption, &Object),
    ) {
        let forms = self.forms_of(player, card, back);
        let printed = &forms[0].1;
        for (form, spell) in &forms {
            let mut leaves: SmallVec<[CastingPermission; 1]> = SmallVec::new();
            if self.is_at_hand(player, card) {
                leaves.push(CastingPermission::default());
            } else if card.zone == Zone::Graveyard && card.owner == player && spell.now.has(Keyword::Aftermath) {
                leaves.push(CastingPermission {
                    base: CastingOption { exile: ExileAfter::Always, ..CastingOption::default() },
                    ..CastingPermission::default()
                });
            }
            let permitted =
                self.permissions_for(card, spell, permissions).into_iter().filter(|it| it.permission.spells);
            leaves.extend(permitted.map(CastingPermission::by).filter(|it| it.allows(self, card, spell)));
            let mut options: Vec<CastingOption> = leaves
                .iter()
                .flat_map(|casting_permission| self.options_under(casting_permission, printed, form, spell))
                .collect();
            if card.owner == player {
                options.extend(self.alternative_options(&CastingPermission::default(), printed, form, Some(card.zone)));
            }
            options.iter_mut().for_each(|option| option.needs_flash = !self.is_sorcery_time(player));
            for casting in casting_abilities(spell) {
                let Casting::FlashFor(price) = casting else { continue };
                let is_slow = |it: &&CastingOption| {
                    it.needs_flash && it.timing == Timing::Usual && !self.has_flash(spell, it.timing)
                };
                let faster: Vec<_> = options.iter().filter(is_slow).map(|it| it.with_flash_for(price)).collect();
                options.extend(faster);
            }
            options.sort_by_key(|option| option.uses.len());
            // A way that uses nothing up makes the same one that does pointless.
            let is_needless = |place: usize| {
                options[..place].iter().any(|other| {
                    (other.uses.is_empty() || other.uses == options[place].uses)
                        && CastingOption { uses: other.uses.clone(), ..options[place].clone() } == *other
                })
            };
            (0..options.len()).filter(|place| !is_needless(*place)).for_each(|place| visit(&options[place], spell));
        }
    }

    /// The ways that follow from being allowed to cast it. Only one alternative cost applies (CR 118.9a).
    fn options_under(
        &self,
        casting_permission: &CastingPermission,
        printed: &Object,
        form: &Form,
        spell: &Object,
    ) -> Vec<CastingOption> {
        if let Some(cost) = &casting_permission.cost {
            return is_plain(form).then(|| casting_permission.option(cost, form)).into_iter().collect();
        }
        let mut options = Vec::new();
        if is_plain(form) {
            // CR 118.6: no mana cost can't be paid.
            options.extend(
                spell.now.face.cost.iter().map(|cost| casting_permission.option(&[Cost::Mana(cost.clone())], form)),
            );
            let covers = |it: &Permission, scope: Scope| {
                self.includes(&it.who, spell.controller(), scope) && self.describes(&it.cards, spell, scope)
            };
            for rule in self.rules(&[], |rule, scope| matches!(rule, Rule::OtherCost(it) if covers(it, scope))) {
                let Rule::OtherCost(it) = rule.effect else { continue };
                if let Some(cost) = it.terms.cost.as_ref().filter(|_| !self.turn.used.contains(&rule.key)) {
                    options.push(
                        casting_permission
                            .clone()
                            .and(&it.terms, rule.scope, it.once_each_turn.then_some(rule.key))
                            .option(cost, form),
                    );
                }
            }
        }
        options.extend(self.alternative_options(casting_permission, printed, form, None));
        options.retain(|option| casting_permission.using.is_none_or(|name| option.names.contains(&name)));
        options
    }

    fn alternative_options(
        &self,
        casting_permission: &CastingPermission,
        printed: &Object,
        form: &Form,
        from: Option<Zone>,
    ) -> Vec<CastingOption> {
        let fits = |it: &&Alternative| {
            // Leave to cast it "using its warp ability" sets aside the zone that warp names.
            (it.from == from || casting_permission.using == Some(it.name))
                && it.form == *if is_plain(form) { &Form::AsPrinted } else { form }
                && self.allows(&it.condition, Scope::of(printed))
        };
        alternatives(printed).filter(fits).map(|it| casting_permission.option_by(it, form)).collect()
    }

    /// CR 601.2f, with the optional costs already chosen.
    pub(super) fn total_cost_for<'a>(
        &self,
        spell: &'a Object,
        option: &CastingOption,
        optional: &[Cost],
    ) -> TotalCost<'a> {
        let mut total_cost = TotalCost::new(spell.controller(), [&option.cost, optional].concat(), Spend::Cast(spell));
        total_cost.substitutions.clone_from(&option.substitutions);
        if let Some(Cost::OfKeyword(keyword)) = total_cost.costs.first()
            && let Some(cost) = keyword_cost(spell, *keyword)
        {
            total_cost = total_cost.with_option(0, &cost);
        }
        // "Equal to its mana cost" has that cost's X.
        for cost in total_cost.costs.iter_mut().filter(|cost| **cost == Cost::ManaCostOf(Group::This)) {
            if let Some(mana) = &spell.now.face.cost {
                *cost = Cost::Mana(mana.clone());
            }
        }
        if option.by_hand {
            return total_cost;
        }
        for casting in casting_abilities(spell) {
            if let Casting::Additional(cost) = casting {
                total_cost.costs.extend(cost.iter().cloned());
            }
        }
        // CR 903.8
        if let Some(commander) = spell.commander.filter(|_| spell.came_from == Some(Zone::Command)) {
            let tax = self.commanders[usize::from(commander.0)].tax();
            total_cost.costs.push(match tax > 0 && self.is_ruled(spell, crate::query::subject!(Rule::TaxInLife)) {
                true => Cost::Life(rummage_model::Amount::Is(i32::try_from(tax).unwrap_or(i32::MAX))),
                false => Cost::Mana(ManaCost::generic(tax)),
            });
        }
        self.with_rules(
            total_cost,
            |rule, scope| matches!(rule, Rule::SpellsCost(it, _) if self.describes(it, spell, scope)),
        )
    }

    /// An optional cost may lower the total or allow other targets: bargain, gift.
    pub(super) fn can_complete_somehow(
        &self,
        spell: &Object,
        option: &CastingOption,
        mana_sources: &ManaSources,
    ) -> bool {
        // So may the way itself: "Dash costs you pay cost {2} less."
        let named = option.names.last().map(|name| spell.with_paid(*name));
        let spell = named.as_ref().unwrap_or(spell);
        self.can_complete(spell, Cast { card: spell.id, option, optional: &[] }, mana_sources)
            || casting_abilities(spell).any(|it| {
                let Casting::Optional { name, cost, repeats } = it else { return false };
                let (promised, cast) = (spell.with_paid(*name), Cast { card: spell.id, option, optional: &[] });
                let most = if *repeats { self.most_reductions(spell, cast, cost) } else { 1 };
                (1..=most).any(|times| {
                    let optional: Vec<Cost> = cost.iter().flat_map(|it| super::costs::repeated(it, times)).collect();
                    self.can_complete(&promised, Cast { optional: &optional, ..cast }, mana_sources)
                })
            })
            || self.can_complete_with_every_reduction(spell, option, mana_sources)
    }

    /// Several optional costs may each lower the total.
    fn can_complete_with_every_reduction(
        &self,
        spell: &Object,
        option: &CastingOption,
        mana_sources: &ManaSources,
    ) -> bool {
        let reductions = casting_abilities(spell).filter_map(|it| match it {
            Casting::Optional { cost, .. } if cost.iter().any(crate::state::may_lower) => Some(&cost[..]),
            _ => None,
        });
        let all: Vec<&[Cost]> = reductions.collect();
        all.len() > 1
            && self.can_complete(spell, Cast { card: spell.id, option, optional: &all.concat() }, mana_sources)
    }

    /// Paying an optional cost more often than this makes the spell no easier to cast.
    pub(super) fn most_reductions(&self, spell: &Object, cast: Cast, cost: &[Cost]) -> u32 {
        if !cost.iter().any(crate::state::may_lower) {
            return 1;
        }
        let total_cost = self.total_cost_for(spell, cast.option, cast.optional);
        self.mana_due(&total_cost, Scope::of(spell).casting(spell)).generic().max(1)
    }

    pub(super) fn can_complete(&self, spell: &Object, cast: Cast, mana_sources: &ManaSources) -> bool {
        let do_targets_matter = self.do_targets_matter(spell);
        let is_settled = !do_targets_matter && !spell.has_x_in_mana_cost() && spell.id == cast.card;
        if is_settled && !self.is_legal_spell(spell, cast.option) {
            return false;
        }
        let bodies = bodies(spell, cast.option);
        let works = |spell: &Object| {
            self.attempt_to_cast(spell, cast, &bodies, mana_sources, |attempt| {
                self.least_x(Attempt { cast: attempt.cast.filter(|_| !is_settled), ..attempt }).is_some()
            })
        };
        if do_targets_matter { self.with_each_target(spell, &bodies).any(|spell| works(&spell)) } else { works(spell) }
    }

    /// Puts a question about casting the spell.
    pub(super) fn attempt_to_cast<T>(
        &self,
        spell: &Object,
        cast: Cast,
        bodies: &[Body],
        mana_sources: &ManaSources,
        question: impl FnOnce(Attempt) -> T,
    ) -> T {
        let (aim, cx) =
            (TargetingSource { source: spell, itself: Some(spell.id) }, &Context::new(spell.id, spell.controller()));
        let total_cost = &self.total_cost_for(spell, cast.option, cast.optional);
        question(Attempt { total_cost, bodies, aim, cx, mana_sources, cast: Some(cast) })
    }

    /// The faces and ways in which an effect lets the player cast the card at once, whatever its timing (CR 608.2g).
    pub(crate) fn faces_to_cast_now(
        &self,
        player: PlayerId,
        card: ObjectId,
        casting_permission: &CastingPermission,
    ) -> Vec<(bool, CastingOption)> {
        let (card, mana_sources) = (self.object(card), ManaSources::new(player));
        let cant_have = self.is_split_second() || self.is_bound(player, subject!(Rule::CastsOnlyAsSorcery));
        // CR 712.11a
        if cant_have
            || !card.present
            || matches!(card.zone, Zone::Battlefield | Zone::Stack)
            || (casting_permission.transformed && !card.is_double_faced())
        {
            return Vec::new();
        }
        let mut found = Vec::new();
        for back in playable_faces(card) {
            let forms = self.forms_of(player, card, *back);
            for (form, spell) in &forms {
                for option in self.options_under(casting_permission, &forms[0].1, form, spell) {
                    let spell = self.prospective(player, card, *back, &option.form);
                    if casting_permission.allows(self, card, &spell)
                        && self.can_complete_somehow(&spell, &option, &mana_sources)
                    {
                        let total_cost = || self.total_cost_for(&spell, &option, &[]);
                        let must = option.must && self.mana_due(&total_cost(), Scope::of(&spell)).is_free();
                        found.push((*back, CastingOption { must, ..option }));
                    }
                }
            }
        }
        found
    }
}

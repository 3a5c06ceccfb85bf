//! Picking from a list: targets, modes, cards and names.

use rummage_model::{
    AbilityKind, Casting, Clause, Color, Count, CounterKind, Effect, Group, ManaType, ManaTypes, NamedChoice, Word,
    Zone,
};
use rummage_rules::{Entity, Item, ObjectId, Pick, PickRule, Prompt, Purpose, SeenObject, Verb};

use super::{Intent, asking_scope};
use crate::evaluator::{CARD, Evaluator, Scope, Thing, bears_repeating, best_first, makes_mana};

pub(super) fn thing<'a>(evaluator: &Evaluator<'a>, item: &Item) -> Option<Thing<'a>> {
    if let Item::Entity(entity) = item { evaluator.thing(*entity) } else { None }
}

/// Takes every candidate that is worth having, the best first, within the prompt's bounds.
pub(super) fn pick(evaluator: &Evaluator, prompt: &Prompt, pick: &Pick, intent: &mut Intent) -> Vec<usize> {
    let mut scope = asking_scope(evaluator, prompt);
    scope.x = scope.x.max(intent.x);
    let items = || pick.candidates.iter().map(|candidate| &candidate.item);
    let values: Vec<f32> = match &prompt.purpose {
        Purpose::Target { clause, slot } => return targets(evaluator, clause, usize::from(*slot), pick, scope, intent),
        Purpose::Bottom => return bottom(evaluator, pick),
        Purpose::Select(Verb::Choose, _) if is_separating(evaluator) => return first_pile(evaluator, pick),
        // The evaluator supposes that my side is chosen. If that does me good, it is; if harm, the others are.
        Purpose::Select(Verb::Choose, Some(choice))
            if choice.count == Count::AnyNumber && matches!(choice.from, Group::Players(_)) =>
        {
            let gain = supposing(evaluator, |_| ()).signum();
            let side = |item| thing(evaluator, item).map_or(0.0, |it| evaluator.side(it.controller()));
            items().map(|item| gain * side(item)).collect()
        }
        _ => items().map(|item| value(evaluator, prompt, item, &scope, intent)).collect(),
    };
    take(pick, values, usize::MAX)
}

fn take(pick: &Pick, values: Vec<f32>, most: usize) -> Vec<usize> {
    let wanted = values.iter().filter(|value| **value > 0.0).count().min(most);
    let order: Vec<usize> = best_first(values.into_iter().enumerate()).into_iter().map(|(place, _)| place).collect();
    match pick.rule {
        PickRule::Repeats => {
            // Each of the best once, down to the first that can be had again and again.
            let repeats =
                |place: &usize| !matches!(&pick.candidates[*place].item, Item::Mode(mode) if !bears_repeating(mode));
            let last = order.iter().position(repeats).unwrap_or(0);
            let mut picks: Vec<usize> = order.iter().take(last).copied().collect();
            picks.extend(order.get(last).into_iter().cycle().take(pick.max));
            picks.truncate(if wanted > 0 { pick.max } else { pick.min });
            if pick.check(&picks).is_ok() { picks } else { pick.take(&order, 0) }
        }
        PickRule::RepeatsUpTo(_) => pick.take(&order[..wanted], pick.max),
        _ => pick.take(&order, wanted),
    }
}

fn targets<'a>(
    evaluator: &Evaluator<'a>,
    clause: &Clause,
    slot: usize,
    pick: &Pick,
    mut scope: Scope<'a>,
    intent: &mut Intent,
) -> Vec<usize> {
    intent.targets.resize(slot, Vec::new());
    scope.targets = intent.targets.iter().map(|targets| evaluator.things(targets)).collect();
    let things: Vec<Option<Thing>> =
        pick.candidates.iter().map(|candidate| thing(evaluator, &candidate.item)).collect();
    let tried = evaluator.short_list(things.iter().flatten().copied().collect());
    let aura = scope
        .this
        .filter(|this| this.is_spell() && this.abilities().any(|it| matches!(it.kind, AbilityKind::Enchant(_))));
    let gains = match aura {
        Some(aura) => tried.iter().map(|wearer| evaluator.attaching(aura, *wearer)).collect(),
        None => evaluator.gains_by_targeting(clause, slot, &tried, &scope),
    };
    // What the stack will remove anyway is no use as a target, for good or ill.
    let warned = Evaluator::with_stance(evaluator.seen, evaluator.me, &evaluator.stance);
    let value = |thing: &Option<Thing>| {
        let place = tried.iter().position(|other| other.entity() == thing.and_then(Thing::entity))?;
        let wasted =
            tried[place].object().is_some_and(|it| warned.is_doomed(it) && evaluator.is_opponent(it.controller()));
        let rescued =
            tried[place].object().is_some_and(|it| warned.is_doomed(it) && !evaluator.is_opponent(it.controller()));
        Some(match (wasted, rescued) {
            (true, _) => gains[place].min(0.001),
            (_, true) => warned.gains_by_targeting(clause, slot, &tried[place..=place], &scope)[0],
            _ => gains[place],
        })
    };
    let divided = clause.targets.get(slot).is_some_and(|target| target.divided.is_some());
    let picked =
        take(pick, things.iter().map(|it| value(it).unwrap_or(-1e3)).collect(), if divided { 1 } else { usize::MAX });
    intent.targets.push(picked.iter().filter_map(|place| things[*place]?.entity()).collect::<Vec<Entity>>());
    picked
}

fn is_separating(evaluator: &Evaluator) -> bool {
    let has_piles = |effect: &Effect| matches!(effect, Effect::ChoosePile { .. });
    evaluator.seen.stack().next_back().is_some_and(|top| top.clauses().any(|clause| clause.effect.any(&has_piles)))
}

/// Someone else will choose between the piles, so they are made about even (CR 700.3).
fn first_pile(evaluator: &Evaluator, pick: &Pick) -> Vec<usize> {
    let worth = |item| match thing(evaluator, item).and_then(Thing::object) {
        Some(object) if object.zone() == Zone::Battlefield => evaluator.worth(object),
        Some(card) => evaluator.card_worth(card),
        None => CARD,
    };
    let (mut first, mut lead) = (Vec::new(), 0.0);
    for (place, worth) in best_first(pick.candidates.iter().map(|candidate| worth(&candidate.item)).enumerate()) {
        first.extend((lead <= 0.0).then_some(place));
        lead += if lead <= 0.0 { worth } else { -worth };
    }
    pick.take(&first, first.len())
}

/// After a mulligan: lands beyond three, then the dearest spells.
fn bottom(evaluator: &Evaluator, pick: &Pick) -> Vec<usize> {
    let mut spare_lands = evaluator.supply.lands_in_hand - 3;
    let mut badness = |item| match thing(evaluator, item).and_then(Thing::object) {
        Some(card) if crate::evaluator::is_land(card) => {
            spare_lands -= 1;
            if spare_lands >= 0 { 5.5 + spare_lands as f32 } else { 0.0 }
        }
        Some(card) => card.mana_value() as f32 + if card.is_assisted() { 10.0 } else { 0.5 },
        None => 0.0,
    };
    take(pick, pick.candidates.iter().map(|candidate| badness(&candidate.item)).collect(), 0)
}

fn value<'a>(evaluator: &Evaluator<'a>, prompt: &Prompt, item: &Item, scope: &Scope<'a>, intent: &Intent) -> f32 {
    match (item, &prompt.purpose) {
        (Item::Mode(clause), _) => evaluator.clause(clause, scope).unwrap_or(-1.0),
        (Item::Effect(effect), _) => evaluator.value(effect, scope),
        (Item::Cost(name, cost), _) => {
            let planned = if intent.action.is_some() && *name == planned_way(scope, intent) { 50.0 } else { 0.0 };
            planned + evaluator.paying(cost, &mut scope.clone()) - 0.6 * evaluator.mana_in(cost, scope) as f32
        }
        (Item::Mana(types), _) => types.iter().map(|kind| 1.0 + evaluator.supply.need(*kind) as f32).sum(),
        (Item::Room(_, body), _) => evaluator.body(body, scope).unwrap_or(0.0),
        (Item::Sticker(sticker), Purpose::Sticker(on)) => {
            evaluator.seen.object(*on).map_or(0.0, |on| evaluator.picking_sticker(sticker, on))
        }
        (Item::Pile(pile), _) => {
            let worth = |id: &ObjectId| evaluator.seen.object(*id).map_or(CARD, |it| evaluator.card_worth(it));
            // The pile that is chosen goes to the ability's controller.
            evaluator.side(scope.you) * pile.iter().map(worth).sum::<f32>()
        }
        (Item::Entity(_), Purpose::Vote) => thing(evaluator, item).map_or(0.0, |thing| choosing(evaluator, thing)),
        (Item::Entity(_), Purpose::Band | Purpose::Assistant) => -1.0,
        (Item::Entity(from), Purpose::LifeTotalFor(player)) => {
            evaluator.side(*player) * from.player().map_or(0.0, |from| evaluator.seen.life(from) as f32)
        }
        (Item::Word(word), Purpose::Name(NamedChoice::Word(_)) | Purpose::Vote) => {
            supposing(evaluator, |scope| scope.word = Some(*word))
        }
        (Item::Word(word), Purpose::Name(NamedChoice::Result)) => {
            supposing(evaluator, |scope| scope.number = word.parse().ok())
        }
        (Item::Word(word), Purpose::Name(naming)) => name_value(evaluator, naming, *word),
        (Item::Entity(_), Purpose::Select(verb, _)) => match thing(evaluator, item) {
            Some(thing) => selecting(evaluator, *verb, thing, scope),
            None => 0.0,
        },
        // A named player is taken to be a victim.
        (Item::Entity(Entity::Player(player)), _) => -evaluator.side(*player),
        _ => 0.0,
    }
}

fn planned_way(scope: &Scope, intent: &Intent) -> Option<Word> {
    let AbilityKind::Casting(casting) = &scope.this?.face().abilities.get(intent.alternative?)?.kind else {
        return None;
    };
    if let Casting::Alternative(alternative) = &**casting { Some(alternative.name) } else { None }
}

fn name_value(evaluator: &Evaluator, naming: &NamedChoice, word: Word) -> f32 {
    let color = match naming {
        NamedChoice::CreatureType | NamedChoice::CreatureTypeBut(_) => {
            return f32::from(evaluator.tribe(evaluator.me).is_some_and(|tribe| word == tribe.name()));
        }
        NamedChoice::Color | NamedChoice::ColorBut(_) | NamedChoice::SecondColor => {
            Color::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(&word))
        }
        NamedChoice::BasicLandType => rummage_model::Subtype::new(&word).basic_land_color(),
        _ => None,
    };
    let Some(color) = color else { return 0.0 };
    let cards = evaluator.permanents_of(evaluator.me).chain(evaluator.playable_cards());
    let alike = cards.filter(|card| card.colors().contains(color)).count();
    alike as f32 + evaluator.supply.color_worth(ManaTypes::only(ManaType::from(color)))
}

/// A named card is taken to be a victim: the best that an opponent has shown, and their commander above all.
pub(super) fn card_name(evaluator: &Evaluator, suggestions: &[Word]) -> Option<Word> {
    let zones = [Zone::Command, Zone::Hand, Zone::Battlefield, Zone::Graveyard];
    let cards = evaluator
        .opponents()
        .flat_map(|owner| zones.into_iter().flat_map(move |zone| evaluator.seen.cards(zone, owner)));
    let named = cards.filter(|card| suggestions.contains(&card.face().name));
    let worth = |card: SeenObject| evaluator.worth(card) + if card.commander().is_some() { 10.0 } else { 0.0 };
    best_first(named.map(|card| (card.face().name, worth(card)))).first().map(|(name, _)| *name)
}

/// What it is worth that the verb is done to this.
fn selecting<'a>(evaluator: &Evaluator<'a>, verb: Verb, thing: Thing<'a>, scope: &Scope<'a>) -> f32 {
    let scope = &mut scope.clone();
    let side = evaluator.side(thing.controller());
    let card = |worth: &dyn Fn(SeenObject<'a>) -> f32| thing.object().map_or(0.0, worth);
    match verb {
        Verb::Choose => choosing(evaluator, thing),
        Verb::Search => card(&|card| {
            let colors = evaluator.supply.color_worth(makes_mana(card.abilities(), card.types()));
            evaluator.card_worth(card) + if thing.is_land() { colors } else { 0.1 * evaluator.worth(card) }
        }),
        Verb::Sacrifice | Verb::Discard => evaluator.moving(thing, Zone::Graveyard, thing.owner(), scope),
        Verb::Destroy => evaluator.destroying(thing, scope),
        Verb::Move(zone) => {
            // Where the move makes no difference to what a card is worth, the worst card goes.
            evaluator.moving(thing, zone, evaluator.me, scope) - 0.001 * side * card(&|card| evaluator.card_worth(card))
        }
        Verb::Reveal => 1.0 + 0.01 * card(&|card| evaluator.card_worth(card)),
        Verb::Tap => evaluator.tapping(thing, true) - 0.001 * side * card(&|card| evaluator.worth(card)),
        Verb::Untap => evaluator.tapping(thing, false),
        Verb::StayTapped => -1.0,
        Verb::PutCounters(kind) => evaluator.adding_counters(thing, kind, 1, scope),
        Verb::RemoveCounters(kind) => evaluator.adding_counters(thing, kind, -1, scope),
        Verb::Proliferate => {
            let harmful = [CounterKind::MINUS_ONE, CounterKind::Poison, CounterKind::Stun];
            let harmed = |kind| evaluator.value_of(rummage_model::Value::Counters(Some(kind)), thing, scope) > 0;
            if harmful.into_iter().any(harmed) { -side } else { side }
        }
        Verb::AttachTo => scope.this.map_or(0.0, |this| evaluator.attaching(this, thing)) + 0.01 * side,
        Verb::Copy => card(&|card| evaluator.face_worth(card.face())),
        Verb::Keep | Verb::Next => card(&|card| evaluator.worth(card)),
        Verb::Cast => card(&|card| if card.is_assisted() { -1.0 } else { casting_now(evaluator, card) }),
        Verb::Scry | Verb::Surveil => card(&|card| side * (0.8 * CARD - evaluator.card_worth(card))),
        Verb::Attack => thing.player().map_or(0.0, |player| evaluator.losing_life(player, 2)),
    }
}

pub(super) fn casting_now(evaluator: &Evaluator, card: SeenObject) -> f32 {
    let action = rummage_rules::Action::Cast { card: card.id(), back: false };
    let mana = card.mana_value().max(0) as u32;
    super::plays::best_play(evaluator, action, mana).map_or(-1.0, |play| play.gain)
}

/// A bare "choose": what the rest of the resolving ability would make of it.
fn choosing<'a>(evaluator: &Evaluator<'a>, thing: Thing<'a>) -> f32 {
    let worth = thing.object().map_or(0.0, |object| evaluator.worth(object));
    supposing(evaluator, |scope| scope.chosen = Some(thing)) + 0.001 * evaluator.side(thing.controller()) * worth
}

/// What the resolving spell or ability is worth, given one of my choices.
pub(super) fn supposing<'a>(evaluator: &Evaluator<'a>, suppose: impl Fn(&mut Scope<'a>)) -> f32 {
    let parts = evaluator.seen.stack().next_back().map(|top| evaluator.parts(top)).unwrap_or_default();
    let value = |(clause, mut scope): (&std::sync::Arc<Clause>, Scope<'a>)| {
        suppose(&mut scope);
        evaluator.value(&clause.effect, &scope)
    };
    parts.into_iter().map(value).sum()
}

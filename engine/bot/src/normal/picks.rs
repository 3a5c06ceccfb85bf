//! Picking from a list: targets, modes, cards and names.

use rummage_model::{
    AbilityKind, Casting, Clause, Color, CounterKind, Effect, ManaType, ManaTypes, NamedChoice, Word, Zone,
};
use rummage_rules::{Entity, Item, ObjectId, Pick, PickRule, Prompt, Purpose, SeenObject, Verb};

use super::{Intent, asking_scope};
use crate::judge::{CARD, Judge, Scope, Thing, bears_repeating, best_first, makes_mana};

pub(super) fn thing<'a>(judge: &Judge<'a>, item: &Item) -> Option<Thing<'a>> {
    if let Item::Entity(entity) = item { judge.thing(*entity) } else { None }
}

/// Takes every candidate that is worth having, the best first, within the prompt's bounds.
pub(super) fn pick(judge: &Judge, prompt: &Prompt, pick: &Pick, intent: &mut Intent) -> Vec<usize> {
    let mut scope = asking_scope(judge, prompt);
    scope.x = scope.x.max(intent.x);
    let items = || pick.candidates.iter().map(|candidate| &candidate.item);
    let values: Vec<f32> = match &prompt.purpose {
        Purpose::Target { clause, slot } => return targets(judge, clause, usize::from(*slot), pick, scope, intent),
        Purpose::Bottom => return bottom(judge, pick),
        Purpose::Select(Verb::Choose, _) if is_separating(judge) => return first_pile(judge, pick),
        _ => items().map(|item| value(judge, prompt, item, &scope, intent)).collect(),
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
        _ => pick.take(&order, wanted),
    }
}

fn targets<'a>(
    judge: &Judge<'a>,
    clause: &Clause,
    slot: usize,
    pick: &Pick,
    mut scope: Scope<'a>,
    intent: &mut Intent,
) -> Vec<usize> {
    intent.targets.resize(slot, Vec::new());
    scope.targets = intent.targets.iter().map(|targets| judge.things(targets)).collect();
    let things: Vec<Option<Thing>> = pick.candidates.iter().map(|candidate| thing(judge, &candidate.item)).collect();
    let tried = judge.short_list(things.iter().flatten().copied().collect());
    let aura = scope
        .this
        .filter(|this| this.is_spell() && this.abilities().any(|it| matches!(it.kind, AbilityKind::Enchant(_))));
    let gains = match aura {
        Some(aura) => tried.iter().map(|wearer| judge.attaching(aura, *wearer)).collect(),
        None => judge.gains_by_targeting(clause, slot, &tried, &scope),
    };
    // What the stack will remove anyway is no use as a target, for good or ill.
    let warned = Judge::with_stance(judge.seen, judge.me, &judge.stance);
    let value = |thing: &Option<Thing>| {
        let place = tried.iter().position(|other| other.entity() == thing.and_then(Thing::entity))?;
        let wasted = tried[place].object().is_some_and(|it| warned.is_doomed(it) && judge.is_opponent(it.controller()));
        let rescued =
            tried[place].object().is_some_and(|it| warned.is_doomed(it) && !judge.is_opponent(it.controller()));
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

fn is_separating(judge: &Judge) -> bool {
    let has_piles = |effect: &Effect| matches!(effect, Effect::ChoosePile { .. });
    judge.seen.stack().next_back().is_some_and(|top| top.clauses().any(|clause| clause.effect.any(&has_piles)))
}

/// Someone else will choose between the piles, so they are made about even (CR 700.3).
fn first_pile(judge: &Judge, pick: &Pick) -> Vec<usize> {
    let worth = |item| match thing(judge, item).and_then(Thing::object) {
        Some(object) if object.zone() == Zone::Battlefield => judge.worth(object),
        Some(card) => judge.card_worth(card),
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
fn bottom(judge: &Judge, pick: &Pick) -> Vec<usize> {
    let mut spare_lands = judge.supply.lands_in_hand - 3;
    let mut badness = |item| match thing(judge, item).and_then(Thing::object) {
        Some(card) if crate::judge::is_land(card) => {
            spare_lands -= 1;
            if spare_lands >= 0 { 5.5 + spare_lands as f32 } else { 0.0 }
        }
        Some(card) => card.mana_value() as f32 + if card.is_assisted() { 10.0 } else { 0.5 },
        None => 0.0,
    };
    take(pick, pick.candidates.iter().map(|candidate| badness(&candidate.item)).collect(), 0)
}

fn value<'a>(judge: &Judge<'a>, prompt: &Prompt, item: &Item, scope: &Scope<'a>, intent: &Intent) -> f32 {
    match (item, &prompt.purpose) {
        (Item::Mode(clause), _) => judge.clause(clause, scope).unwrap_or(-1.0),
        (Item::Effect(effect), _) => judge.value(effect, scope),
        (Item::Cost(name, cost), _) => {
            let planned = if intent.action.is_some() && *name == planned_way(scope, intent) { 50.0 } else { 0.0 };
            planned + judge.paying(cost, &mut scope.clone()) - 0.6 * judge.mana_in(cost, scope) as f32
        }
        (Item::Mana(types), _) => types.iter().map(|kind| 1.0 + judge.supply.need(*kind) as f32).sum(),
        (Item::Room(_, body), _) => judge.body(body, scope).unwrap_or(0.0),
        (Item::Pile(pile), _) => {
            let worth = |id: &ObjectId| judge.seen.object(*id).map_or(CARD, |it| judge.card_worth(it));
            // The pile that is chosen goes to the ability's controller.
            judge.side(scope.you) * pile.iter().map(worth).sum::<f32>()
        }
        (Item::Entity(_), Purpose::Vote) => thing(judge, item).map_or(0.0, |thing| choosing(judge, thing)),
        (Item::Entity(_), Purpose::Band | Purpose::Assistant) => -1.0,
        (Item::Word(word), Purpose::Name(NamedChoice::Word(_)) | Purpose::Vote) => {
            supposing(judge, |scope| scope.word = Some(*word))
        }
        (Item::Word(word), Purpose::Name(naming)) => name_value(judge, naming, *word),
        (Item::Entity(_), Purpose::Select(verb, _)) => match thing(judge, item) {
            Some(thing) => selecting(judge, *verb, thing, scope),
            None => 0.0,
        },
        // A named player is taken to be a victim.
        (Item::Entity(Entity::Player(player)), _) => -judge.side(*player),
        _ => 0.0,
    }
}

fn planned_way(scope: &Scope, intent: &Intent) -> Option<Word> {
    let AbilityKind::Casting(casting) = &scope.this?.face().abilities.get(intent.alternative?)?.kind else {
        return None;
    };
    if let Casting::Alternative(alternative) = &**casting { Some(alternative.name) } else { None }
}

fn name_value(judge: &Judge, naming: &NamedChoice, word: Word) -> f32 {
    let color = match naming {
        NamedChoice::CreatureType => return f32::from(judge.tribe(judge.me).is_some_and(|tribe| word == tribe.name())),
        NamedChoice::Color | NamedChoice::ColorBut(_) => {
            Color::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(&word))
        }
        NamedChoice::BasicLandType => rummage_model::Subtype::new(&word).basic_land_color(),
        _ => None,
    };
    let Some(color) = color else { return 0.0 };
    let cards = judge.permanents_of(judge.me).chain(judge.playable_cards());
    let alike = cards.filter(|card| card.colors().contains(color)).count();
    alike as f32 + judge.supply.color_worth(ManaTypes::only(ManaType::from(color)))
}

/// A named card is taken to be a victim: the best that an opponent has shown, and their commander above all.
pub(super) fn card_name(judge: &Judge, suggestions: &[Word]) -> Option<Word> {
    let zones = [Zone::Command, Zone::Hand, Zone::Battlefield, Zone::Graveyard];
    let cards =
        judge.opponents().flat_map(|owner| zones.into_iter().flat_map(move |zone| judge.seen.cards(zone, owner)));
    let named = cards.filter(|card| suggestions.contains(&card.face().name));
    let worth = |card: SeenObject| judge.worth(card) + if card.commander().is_some() { 10.0 } else { 0.0 };
    best_first(named.map(|card| (card.face().name, worth(card)))).first().map(|(name, _)| *name)
}

/// What it is worth that the verb is done to this.
fn selecting<'a>(judge: &Judge<'a>, verb: Verb, thing: Thing<'a>, scope: &Scope<'a>) -> f32 {
    let scope = &mut scope.clone();
    let side = judge.side(thing.controller());
    let card = |worth: &dyn Fn(SeenObject<'a>) -> f32| thing.object().map_or(0.0, worth);
    match verb {
        Verb::Choose => choosing(judge, thing),
        Verb::Search => card(&|card| {
            let colors = judge.supply.color_worth(makes_mana(card.abilities(), card.types()));
            judge.card_worth(card) + if thing.is_land() { colors } else { 0.1 * judge.worth(card) }
        }),
        Verb::Sacrifice | Verb::Discard => judge.moving(thing, Zone::Graveyard, thing.owner(), scope),
        Verb::Destroy => judge.destroying(thing, scope),
        Verb::Move(zone) => {
            // Where the move makes no difference to what a card is worth, the worst card goes.
            judge.moving(thing, zone, judge.me, scope) - 0.001 * side * card(&|card| judge.card_worth(card))
        }
        Verb::Reveal => 1.0 + 0.01 * card(&|card| judge.card_worth(card)),
        Verb::Tap => judge.tapping(thing, true) - 0.001 * side * card(&|card| judge.worth(card)),
        Verb::Untap => judge.tapping(thing, false),
        Verb::StayTapped => -1.0,
        Verb::PutCounters(kind) => judge.adding_counters(thing, kind, 1, scope),
        Verb::RemoveCounters(kind) => judge.adding_counters(thing, kind, -1, scope),
        Verb::Proliferate => {
            let harmful = [CounterKind::MINUS_ONE, CounterKind::Poison, CounterKind::Stun];
            let harmed = |kind| judge.value_of(rummage_model::Value::Counters(Some(kind)), thing, scope) > 0;
            if harmful.into_iter().any(harmed) { -side } else { side }
        }
        Verb::AttachTo => scope.this.map_or(0.0, |this| judge.attaching(this, thing)) + 0.01 * side,
        Verb::Copy => card(&|card| judge.face_worth(card.face())),
        Verb::Keep | Verb::Next => card(&|card| judge.worth(card)),
        Verb::Cast => card(&|card| if card.is_assisted() { -1.0 } else { casting_now(judge, card) }),
        Verb::Scry | Verb::Surveil => card(&|card| side * (0.8 * CARD - judge.card_worth(card))),
        Verb::Attack => thing.player().map_or(0.0, |player| judge.losing_life(player, 2)),
    }
}

pub(super) fn casting_now(judge: &Judge, card: SeenObject) -> f32 {
    let action = rummage_rules::Action::Cast { card: card.id(), back: false };
    let mana = card.mana_value().max(0) as u32;
    super::plays::best_play(judge, action, mana).map_or(-1.0, |play| play.gain)
}

/// A bare "choose": what the rest of the resolving ability would make of it.
fn choosing<'a>(judge: &Judge<'a>, thing: Thing<'a>) -> f32 {
    let worth = thing.object().map_or(0.0, |object| judge.worth(object));
    supposing(judge, |scope| scope.chosen = Some(thing)) + 0.001 * judge.side(thing.controller()) * worth
}

/// What the resolving spell or ability is worth, given one of my choices.
pub(super) fn supposing<'a>(judge: &Judge<'a>, suppose: impl Fn(&mut Scope<'a>)) -> f32 {
    let parts = judge.seen.stack().next_back().map(|top| judge.parts(top)).unwrap_or_default();
    let value = |(clause, mut scope): (&std::sync::Arc<Clause>, Scope<'a>)| {
        suppose(&mut scope);
        judge.value(&clause.effect, &scope)
    };
    parts.into_iter().map(value).sum()
}

//! Using a table tool. Most are ordinary effects, with the named objects as their first variable.

use std::sync::Arc;

use rummage_model::{
    Amount, CardType, Change, Choice, Continuous, Cost, Count, Destination, Duration, Effect, EntersWith, Face, Filter,
    Group, LibraryPlace, Production, Stat, Token, TypeLine, Variable, Zone,
};

use super::{Place, TOOL_LIMIT, TokenDefinition, Tool};
use crate::gate::{Cause, Proposal};
use crate::play::CastingOption;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, EffectOutcome, Kind, Object, StackContents};
use crate::{Answer, Entity, Game, LogKind, ObjectId, PlayerId, Purpose, Shape};

/// The longest name or type line of a token.
const TEXT_LIMIT: usize = 100;

const OBJECTS: Group = Group::Remembered(Variable(0));
const OTHER: Group = Group::Remembered(Variable(1));

impl Game {
    fn check_tool(&self, player: PlayerId, tool: &Tool) -> Result<(), String> {
        let (objects, other) = tool.entities();
        let is_in_view = |it: &Object| it.zone == Zone::Exile || self.can_see(Some(player), it);
        let in_view = |entity: Entity| entity.object().is_none_or(|id| is_in_view(self.object(id)));
        if !objects.into_iter().map(Entity::from).chain(other).all(|entity| self.is_present(entity) && in_view(entity))
        {
            return Err("That is no longer there.".to_owned());
        }
        if tool.size() > TOOL_LIMIT {
            return Err(format!("A tool takes numbers up to {TOOL_LIMIT}."));
        }
        let problem = match tool {
            Tool::UseUnread { source: card, .. } | Tool::Cast { card, .. } | Tool::Copy(card)
                if !self.can_see(Some(player), self.object(*card)) =>
            {
                "It is face down."
            }
            Tool::UseUnread { source, line } if self.object(*source).now.face.unread.len() <= *line => {
                "It has no such line."
            }
            Tool::UseUnread { source, .. } if self.object(*source).controller() != player => {
                "Only its controller can use it."
            }
            Tool::Cast { card, back, .. } if !self.is_castable_by_hand(*card, *back) => "That can't be cast.",
            Tool::CommanderDamage { from, .. } if self.commanders.len() <= usize::from(from.0) => {
                "There is no such commander."
            }
            Tool::Attach { object, to } if !self.can_attach(self.object(*object), *to) => {
                "It can't be attached to that."
            }
            Tool::Planeswalk | Tool::Chaos if !self.may_planeswalk(player) => "Only the planar controller can do that.",
            Tool::SetInMotion
                if !self
                    .supplements
                    .face_down
                    .iter()
                    .any(|(owner, it)| *owner == player && crate::state::is_scheme(&it.front)) =>
            {
                "You have no scheme deck."
            }
            Tool::Abandon(scheme) if !self.is_ongoing_scheme(*scheme) => "That is no ongoing scheme.",
            Tool::PayMana(cost) => return self.why_not_pay_mana(player, cost).map_or(Ok(()), Err),
            Tool::Token { token, .. } => return token.face().map(drop).map_err(str::to_owned),
            _ => return Ok(()),
        };
        Err(problem.to_owned())
    }

    fn is_castable_by_hand(&self, card: ObjectId, back: bool) -> bool {
        let card = self.object(card);
        let face = card.card.iter().flat_map(|card| card.faces()).nth(back.into());
        card.kind == Kind::Card
            && !matches!(card.zone, Zone::Battlefield | Zone::Stack)
            && face.is_some_and(|face| !face.types.is(CardType::Land))
    }
}

impl Referee<'_> {
    /// Lets the player use tools until they say that they are done.
    pub fn resolve_by_hand(&mut self, player: PlayerId, source: ObjectId, text: String) -> Flow {
        while self.settings.table_tools {
            let asking = Asking::new(player, source, Purpose::ByHand(text.clone()));
            let Answer::Tool(tool) = self.ask(asking, Shape::Action { offers: Vec::new(), tools: true })? else {
                break;
            };
            let stacked = self.object(source).stacked.as_ref();
            self.use_tool(player, Some(stacked.map_or(source, |stacked| stacked.context.source)), tool)?;
        }
        Ok(())
    }

    /// `source` is the card being carried out by hand, if any. Says whether the tool was used.
    pub fn use_tool(&mut self, player: PlayerId, source: Option<ObjectId>, tool: Tool) -> Flow<bool> {
        if let Err(problem) = self.check_tool(player, &tool) {
            self.host.reversed(player, &problem);
            return Ok(false);
        }
        // A payment that is called off is not told of.
        if let Tool::PayMana(cost) = &tool
            && !self.pay_by_hand(player, source, cost)?
        {
            return Ok(false);
        }
        self.game.chain = Default::default();
        let (objects, other) = tool.entities();
        self.say(LogKind::Tool, |line| {
            let named: Vec<Entity> = objects.iter().copied().map(Entity::from).chain(other).collect();
            let line = line.player(player).text(format!(", by hand: {}", tool.words()));
            if named.is_empty() { line } else { line.text(" (").entities(&named).text(")") }
        });
        let mut cx = Context::new(source.unwrap_or_default(), player);
        cx.remember(Variable(0), EffectOutcome::to(objects));
        cx.remember(Variable(1), EffectOutcome::to(other));
        match tool {
            Tool::UseUnread { source, line } => {
                let by_hand = Some(self.object(source).now.face.unread[line].text.clone());
                self.reveal_if_hidden(player, source);
                self.game.stack_ability(
                    source,
                    player,
                    StackContents { context: Context::new(source, player), by_hand, ..StackContents::default() },
                );
            }
            Tool::Cast { card, back, cost } => {
                return self.cast(
                    player,
                    card,
                    vec![(
                        back,
                        CastingOption { cost: vec![Cost::Mana(cost)], by_hand: true, ..CastingOption::default() },
                    )],
                );
            }
            Tool::Sacrifice(objects) => {
                let permanents = objects.into_iter().filter(|id| self.object(*id).is_permanent());
                self.happen(permanents.map(|id| Proposal::to_graveyard(id, Cause::Sacrifice)).collect::<Vec<_>>())?;
            }
            Tool::Move { objects, to: Place::Graveyard } => {
                let cause = |id| if self.object(id).zone == Zone::Hand { Cause::Discard } else { Cause::Effect };
                self.happen(objects.into_iter().map(|id| Proposal::to_graveyard(id, cause(id))).collect::<Vec<_>>())?;
            }
            Tool::Damage { source, to, amount } => {
                drop(self.happen([Proposal::damage(source.unwrap_or(cx.source), to, amount)])?)
            }
            Tool::CommanderDamage { player, from, change } => {
                self.game.player_mut(player).add_commander_damage(from, change);
                self.game.needs_state_based_check = true;
            }
            Tool::Copy(id) if self.object(id).zone == Zone::Stack => {
                let copy = Effect::CopySpell { what: OBJECTS, new_targets: true, target: None, except: Vec::new() };
                drop(self.run(&copy, &mut cx)?)
            }
            other => drop(self.run(&other.effect(), &mut cx)?),
        }
        Ok(true)
    }

    /// Says whether it was paid.
    fn pay_by_hand(
        &mut self,
        player: PlayerId,
        source: Option<ObjectId>,
        cost: &rummage_model::ManaCost,
    ) -> Flow<bool> {
        let (cost, mut cx) = ([Cost::Mana(cost.clone())], Context::new(source.unwrap_or_default(), player));
        Ok(self.attempt(player, |referee| referee.pay_alone(&cost, &mut cx))?.is_some())
    }

    fn reveal_if_hidden(&mut self, player: PlayerId, card: ObjectId) {
        if !self.can_see(None, self.object(card)) {
            self.reveal(player, &[card]);
        }
    }
}

impl Place {
    fn destination(self) -> Destination {
        let arriving = |tapped| Destination::Battlefield(Box::new(EntersWith { tapped, ..EntersWith::default() }));
        match self {
            Place::Battlefield => arriving(false),
            Place::BattlefieldTapped => arriving(true),
            Place::Hand => Destination::Hand,
            Place::Graveyard => Destination::Graveyard,
            Place::Exile => Destination::Exile,
            Place::LibraryTop => Destination::Library(LibraryPlace::Top),
            Place::LibraryBottom => Destination::Library(LibraryPlace::Bottom),
            Place::Command => Destination::Command,
        }
    }
}

impl TokenDefinition {
    fn face(&self) -> Result<Arc<Face>, &'static str> {
        let face = match self {
            TokenDefinition::Compiled(face) => face.clone(),
            TokenDefinition::Custom { name, type_line, .. } if name.len().max(type_line.len()) > TEXT_LIMIT => {
                return Err("A token's name and type line take up to 100 characters each.");
            }
            TokenDefinition::Custom { name, type_line, colors, power, toughness, keywords } => {
                let types = TypeLine::parse(&type_line.replace(" - ", " — "));
                let size = |number: i32| types.is(CardType::Creature).then_some(Stat::Is(number));
                // CR 111.4
                let subtypes = types.subtypes.iter().map(|subtype| subtype.name()).collect::<Vec<_>>().join(" ");
                let name = [name.trim(), &subtypes].into_iter().find(|name| !name.is_empty()).unwrap_or("Token").into();
                let (power, toughness) = (size(*power), size(*toughness));
                let abilities = keywords.iter().map(Into::into).collect();
                Arc::new(Face { name, colors: *colors, types, power, toughness, abilities, ..Face::default() })
            }
        };
        face.types.is_permanent().then_some(face).ok_or("A token's type line needs a permanent type, such as Creature.")
    }
}

impl Tool {
    /// The objects that it acts on, and whoever or whatever else it names.
    fn entities(&self) -> (Vec<ObjectId>, Option<Entity>) {
        use Tool::*;
        match self {
            Move { objects, .. }
            | Tap { objects, .. }
            | Sacrifice(objects)
            | Destroy(objects)
            | Reveal(objects)
            | Boost { objects, .. }
            | Keyword { objects, .. } => {
                let mut seen = std::collections::BTreeSet::new();
                (objects.iter().copied().filter(|id| seen.insert(*id)).collect(), None)
            }
            UseUnread { source: it, .. }
            | Cast { card: it, .. }
            | Counter(it)
            | Copy(it)
            | Transform(it)
            | Abandon(it) => (vec![*it], None),
            Attach { object, to } => (vec![*object], Some(*to)),
            Control { object, player, .. } => (vec![*object], Some((*player).into())),
            Counters { on, .. } => (Vec::new(), Some(*on)),
            Damage { source, to, .. } => (source.iter().copied().collect(), Some(*to)),
            Life { player, .. }
            | CommanderDamage { player, .. }
            | Draw { player, .. }
            | Mill { player, .. }
            | Search { player, .. }
            | LookAtTop { player, .. }
            | LookAtHand(player)
            | Shuffle(player)
            | Token { player, .. }
            | Monarch(player) => (Vec::new(), Some((*player).into())),
            Scry(_) | Mana { .. } | PayMana(_) | Planeswalk | Chaos | SetInMotion => (Vec::new(), None),
        }
    }

    /// The largest number in it.
    fn size(&self) -> u32 {
        use Tool::*;
        match self {
            Boost { power, toughness, .. } => power.unsigned_abs().max(toughness.unsigned_abs()),
            Counters { change, .. } | Life { change, .. } | CommanderDamage { change, .. } => change.unsigned_abs(),
            Damage { amount: count, .. }
            | Draw { count, .. }
            | Mill { count, .. }
            | Scry(count)
            | LookAtTop { count, .. }
            | Token { count, .. }
            | Mana { count, .. } => *count,
            Cast { cost, .. } | PayMana(cost) => cost.mana_value(),
            _ => 0,
        }
    }

    fn words(&self) -> String {
        let until = |this_turn: &bool| if *this_turn { " this turn" } else { "" };
        match self {
            Tool::UseUnread { .. } => "use an unread line".to_owned(),
            Tool::Cast { cost, .. } if cost.mana_value() == 0 && cost.x_count() == 0 => "cast for free".to_owned(),
            Tool::Cast { cost, .. } => format!("cast for {cost}"),
            Tool::Move { to, .. } => format!("move to {}", to.zone().name()),
            Tool::Tap { tapped, .. } => if *tapped { "tap" } else { "untap" }.to_owned(),
            Tool::Sacrifice(_) => "sacrifice".to_owned(),
            Tool::Destroy(_) => "destroy".to_owned(),
            Tool::Counter(_) => "counter".to_owned(),
            Tool::Copy(_) => "copy".to_owned(),
            Tool::Reveal(_) => "reveal".to_owned(),
            Tool::Transform(_) => "transform".to_owned(),
            Tool::Attach { .. } => "attach".to_owned(),
            Tool::Control { this_turn, .. } => format!("change control{}", until(this_turn)),
            Tool::Boost { power, toughness, this_turn, .. } => format!("{power:+}/{toughness:+}{}", until(this_turn)),
            Tool::Keyword { keyword, gain, this_turn, .. } => {
                format!("{} {}{}", if *gain { "gain" } else { "lose" }, keyword.name(), until(this_turn))
            }
            Tool::Counters { kind, change, .. } => {
                format!("{} {kind} counters", if *change < 0 { "remove" } else { "add" })
            }
            Tool::Life { change, .. } => format!("{change:+} life"),
            Tool::Damage { amount, .. } => format!("{amount} damage"),
            Tool::CommanderDamage { change, .. } => format!("{change:+} commander damage"),
            Tool::Draw { count, .. } => format!("draw {count}"),
            Tool::Mill { count, .. } => format!("mill {count}"),
            Tool::Scry(count) => format!("scry {count}"),
            Tool::Search { .. } => "search a library".to_owned(),
            Tool::LookAtTop { count, .. } => format!("look at the top {count} of a library"),
            Tool::LookAtHand(_) => "look at a hand".to_owned(),
            Tool::Shuffle(_) => "shuffle".to_owned(),
            Tool::Token { .. } => "create tokens".to_owned(),
            Tool::Mana { .. } => "add mana".to_owned(),
            Tool::PayMana(cost) => format!("pay {cost}"),
            Tool::Monarch(_) => "make the monarch".to_owned(),
            Tool::Planeswalk => "planeswalk".to_owned(),
            Tool::Chaos => "chaos ensues".to_owned(),
            Tool::SetInMotion => "set a scheme in motion".to_owned(),
            Tool::Abandon(_) => "abandon".to_owned(),
        }
    }

    fn effect(self) -> Effect {
        let number = |count: u32| Amount::Is(count as i32);
        let modify = |change, this_turn| {
            let duration = if this_turn { Duration::EndOfTurn } else { Duration::Forever };
            Effect::Apply(vec![Continuous::Modify(OBJECTS, vec![change])], duration)
        };
        let create = |who, amount, token| Effect::Create { who, amount, token, enters_with: Box::default() };
        let you = Group::You;
        match self {
            Tool::Move { to, .. } => Effect::Move { who: you, what: OBJECTS.into(), to: to.destination() },
            Tool::Tap { tapped: true, .. } => Effect::Tap(OBJECTS.into()),
            Tool::Tap { tapped: false, .. } => Effect::Untap(OBJECTS.into()),
            Tool::Destroy(_) => Effect::Destroy { what: OBJECTS.into(), can_regenerate: true },
            Tool::Counter(_) => Effect::Counter { what: OBJECTS, to: Destination::Graveyard },
            Tool::Copy(_) => create(you, Amount::ONE, Token::CopyOf(OBJECTS.into(), Vec::new())),
            Tool::Reveal(_) => Effect::Reveal { who: you, what: OBJECTS.into() },
            Tool::Transform(_) => Effect::Transform(OBJECTS),
            Tool::Attach { .. } => Effect::Attach { what: OBJECTS, to: OTHER.into() },
            Tool::Control { this_turn, .. } => modify(Change::Controller(OTHER), this_turn),
            Tool::Boost { power, toughness, this_turn, .. } => {
                modify(Change::Boost(Amount::Is(power), Amount::Is(toughness)), this_turn)
            }
            Tool::Keyword { keyword, gain: true, this_turn, .. } => modify(Change::Gain(keyword.into()), this_turn),
            Tool::Keyword { keyword, gain: false, this_turn, .. } => modify(Change::Lose(keyword), this_turn),
            Tool::Counters { kind, change: change @ 0.., .. } => {
                Effect::PutCounters { kind, amount: Amount::Is(change), on: OTHER.into() }
            }
            Tool::Counters { kind, change, .. } => {
                Effect::RemoveCounters { kind, amount: Amount::Is(-change), from: OTHER.into() }
            }
            Tool::Life { change: change @ 0.., .. } => Effect::GainLife { who: OTHER, amount: Amount::Is(change) },
            Tool::Life { change, .. } => Effect::LoseLife { who: OTHER, amount: Amount::Is(-change) },
            Tool::Draw { count, .. } => Effect::Draw { who: OTHER, amount: number(count) },
            Tool::Mill { count, .. } => Effect::Mill { who: OTHER, amount: number(count) },
            Tool::Scry(count) => Effect::Scry { who: you, amount: number(count) },
            Tool::Search { to, .. } => {
                let choice = Choice::new(Count::AnyNumber, Group::Cards(Zone::Library, vec![Filter::OwnedBy(OTHER)]));
                Effect::Sequence(vec![
                    Effect::Remember(Variable(0), Box::new(Effect::Search { who: Group::You, choice })),
                    Effect::Shuffle(OTHER),
                    Effect::Look { who: Group::You, at: OBJECTS },
                    Effect::Move { who: you, what: OBJECTS.into(), to: to.destination() },
                ])
            }
            Tool::LookAtTop { count, .. } => {
                Effect::Look { who: you, at: Group::Top(Box::new(OTHER), Box::new(number(count))) }
            }
            Tool::LookAtHand(_) => {
                Effect::Look { who: you, at: Group::Cards(Zone::Hand, vec![Filter::OwnedBy(OTHER)]) }
            }
            Tool::Shuffle(_) => Effect::Shuffle(OTHER),
            Tool::Token { token, count, .. } => {
                token.face().map_or(Effect::NOTHING, |face| create(OTHER, number(count), Token::Described(face)))
            }
            Tool::Mana { mana, count } => Effect::AddMana {
                who: you,
                mana: Production::Exactly(vec![mana], number(count)),
                terms: Arc::default(),
            },
            Tool::Monarch(_) => Effect::BecomeMonarch(OTHER),
            Tool::Planeswalk => Effect::Planeswalk,
            Tool::Chaos => Effect::Chaos,
            Tool::SetInMotion => Effect::SetInMotion,
            Tool::Abandon(_) => Effect::Abandon(OBJECTS),
            // `use_tool` does these itself.
            Tool::UseUnread { .. }
            | Tool::Cast { .. }
            | Tool::Sacrifice(_)
            | Tool::Damage { .. }
            | Tool::PayMana(_)
            | Tool::CommanderDamage { .. } => Effect::NOTHING,
        }
    }
}

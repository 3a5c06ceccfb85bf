//! When the table passes priority for the player.

use rummage_model::{AbilityKind, Amount, Body, Change, Clause, Continuous, Effect, Group, Selection, Step};
use rummage_rules::{Action, Entity, Offer, PlayerId, Seen};

use crate::Preferences;

/// All that decides whether the player is asked when they get priority.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Situation {
    pub step: Step,
    pub my_turn: bool,
    pub my_turn_is_next: bool,
    pub top: Top,
    /// A creature is attacking what the player defends.
    pub attacked: bool,
    pub response: Response,
    /// The player controls a permanent with unread lines, and may use the table tools.
    pub unread: bool,
    /// The player is in the middle of something: they have just made mana, used a tool or taken an action back.
    pub acted: bool,
    pub until_my_turn: bool,
}

/// The top of the stack. It `threatens` if it targets the player or something of theirs, or sweeps the board.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Top {
    #[default]
    Empty,
    Mine,
    Spell {
        threatens: bool,
    },
    Ability {
        threatens: bool,
    },
}

/// The most pressing thing that the player could do. Mana abilities don't count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Response {
    #[default]
    Nothing,
    /// One that is there at every priority, and so is no reason to stop at each.
    Ability,
    /// A spell or a land.
    Card,
    /// A spell or ability that targets something on the stack.
    Counter,
}

impl Situation {
    /// Whether the player is asked.
    pub fn stops(self, preferences: &Preferences) -> bool {
        if self.until_my_turn {
            return false;
        }
        if preferences.full_control {
            return true;
        }
        match self.top {
            Top::Mine => false,
            _ if self.acted => true,
            Top::Spell { .. } if preferences.every_spell => true,
            Top::Spell { threatens: true } | Top::Ability { threatens: true } => self.response >= Response::Ability,
            Top::Spell { threatens: false } => self.response >= Response::Card,
            Top::Ability { threatens: false } => self.response >= Response::Counter,
            Top::Empty if self.my_turn => self.stops_on_my_turn(preferences),
            Top::Empty => self.stops_on_another_turn(preferences),
        }
    }

    fn stops_on_my_turn(self, preferences: &Preferences) -> bool {
        let chosen = preferences.stops_on_my_turn.contains(self.step);
        self.step == Step::FirstMain
            || (self.unread && (chosen || self.step.is_main()))
            || (chosen && self.response >= Response::Ability)
    }

    fn stops_on_another_turn(self, preferences: &Preferences) -> bool {
        let under_attack = self.attacked && matches!(self.step, Step::DeclareAttackers | Step::DeclareBlockers);
        // An ability can wait for the last end step before the player untaps.
        let needed = if self.step == Step::End && !self.my_turn_is_next { Response::Card } else { Response::Ability };
        (under_attack || preferences.stops_on_other_turns.contains(self.step)) && self.response >= needed
    }

    /// As far as the game tells it.
    pub fn of(seen: Seen, me: PlayerId, offers: &[Offer], tools: bool) -> Situation {
        let is_mine = |entity: Entity| match entity {
            Entity::Player(player) => player == me,
            Entity::Object(id) => seen.object(id).is_some_and(|object| object.controller() == me),
        };
        let top = seen.stack().next_back().map_or(Top::Empty, |top| {
            let threatens = top.targets().any(is_mine) || top.clauses().any(|clause| clause.effect.any(&sweeps));
            match (top.controller() == me, top.is_spell()) {
                (true, _) => Top::Mine,
                (false, true) => Top::Spell { threatens },
                (false, false) => Top::Ability { threatens },
            }
        });
        let plays = offers.iter().filter(|offer| !offer.mana);
        Situation {
            step: seen.step(),
            my_turn: seen.is_active(me),
            my_turn_is_next: seen.is_next(me),
            top,
            // These two take a look at the whole board, and matter only with an empty stack.
            attacked: top == Top::Empty && seen.is_attacked(me),
            response: plays.map(|offer| response(seen, offer.action)).max().unwrap_or_default(),
            unread: top == Top::Empty && tools && controls_unread(seen, me),
            acted: false,
            until_my_turn: false,
        }
    }
}

/// Whether the player could do anything but make mana, if only by hand.
pub(crate) fn can_act(seen: Seen, me: PlayerId, offers: &[Offer], tools: bool) -> bool {
    offers.iter().any(|offer| !offer.mana) || (tools && controls_unread(seen, me))
}

fn controls_unread(seen: Seen, me: PlayerId) -> bool {
    seen.battlefield().any(|permanent| permanent.controller() == me && !permanent.face().unread.is_empty())
}

fn response(seen: Seen, action: Action) -> Response {
    let counters = |body: &Body| body.clauses().iter().any(|clause| targets_the_stack(clause));
    let Some(object) = seen.object(action.object()) else { return Response::Card };
    match action {
        Action::Activate { ability, .. } => match object.activated(ability) {
            Some(ability) if counters(&ability.body) => Response::Counter,
            _ => Response::Ability,
        },
        _ if object.abilities().any(|ability| matches!(&ability.kind, AbilityKind::Spell(body) if counters(body))) => {
            Response::Counter
        }
        _ => Response::Card,
    }
}

fn targets_the_stack(clause: &Clause) -> bool {
    let on_stack = |group: &Group| matches!(group, Group::Spells(_) | Group::Abilities(_));
    clause.targets.iter().any(|target| reaches(&target.choice.from, &on_stack))
}

fn sweeps(effect: &Effect) -> bool {
    let permanents = |group: &Group| reaches(group, &|group| matches!(group, Group::Permanents(_)));
    match effect {
        Effect::Destroy { what, .. } => permanents(what.group()),
        Effect::Move { what: Selection::All(group), .. } => permanents(group),
        Effect::Sacrifice { who, .. } => *who != Group::You,
        Effect::Damage { parts, .. } => parts.iter().any(|(_, to)| permanents(to)),
        Effect::Apply(effects, _) => effects.iter().any(|effect| match effect {
            Continuous::Modify(group, changes) => permanents(group) && changes.iter().any(shrinks),
            Continuous::Rule(_) | Continuous::Replace(_) => false,
        }),
        _ => false,
    }
}

fn shrinks(change: &Change) -> bool {
    let negative = |amount: &Amount| matches!(amount, Amount::Is(..0));
    match change {
        Change::Boost(_, Amount::Product(factors)) => factors.iter().any(negative),
        Change::Boost(_, toughness) => negative(toughness),
        _ => false,
    }
}

fn reaches(group: &Group, test: &impl Fn(&Group) -> bool) -> bool {
    match group {
        Group::Union(groups) => groups.iter().any(|group| reaches(group, test)),
        Group::Among(group, _) => reaches(group, test),
        _ => test(group),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stops(situation: Situation) -> bool {
        situation.stops(&Preferences::default())
    }

    fn mine(step: Step, response: Response) -> Situation {
        Situation { step, response, my_turn: true, ..Situation::default() }
    }

    fn theirs(step: Step, response: Response) -> Situation {
        Situation { step, response, ..Situation::default() }
    }

    fn facing(top: Top, response: Response) -> Situation {
        Situation { top, ..theirs(Step::FirstMain, response) }
    }

    #[test]
    fn a_player_who_can_do_nothing_stops_only_in_their_first_main_phase() {
        for step in Step::ALL {
            assert_eq!(stops(mine(step, Response::Nothing)), step == Step::FirstMain);
            assert!(!stops(Situation { attacked: true, ..theirs(step, Response::Nothing) }));
        }
        assert!(!stops(facing(Top::Spell { threatens: true }, Response::Nothing)));
    }

    #[test]
    fn the_first_main_phase_is_a_stop_even_if_not_chosen() {
        let preferences = Preferences { stops_on_my_turn: Default::default(), ..Preferences::default() };
        assert!(mine(Step::FirstMain, Response::Card).stops(&preferences));
        assert!(!mine(Step::SecondMain, Response::Card).stops(&preferences));
        assert!(Situation { unread: true, ..mine(Step::SecondMain, Response::Nothing) }.stops(&preferences));
    }

    #[test]
    fn the_players_own_spell_resolves_unless_they_are_in_full_control() {
        let cast = Situation { top: Top::Mine, acted: true, ..mine(Step::FirstMain, Response::Counter) };
        assert!(!stops(cast));
        assert!(cast.stops(&Preferences { full_control: true, ..Preferences::default() }));
    }

    #[test]
    fn an_instant_stops_for_every_spell_but_not_for_every_trigger() {
        assert!(stops(facing(Top::Spell { threatens: false }, Response::Card)));
        assert!(!stops(facing(Top::Ability { threatens: false }, Response::Card)));
        assert!(stops(facing(Top::Ability { threatens: true }, Response::Card)));
        assert!(stops(facing(Top::Ability { threatens: false }, Response::Counter)));
    }

    #[test]
    fn an_ability_stops_only_for_threats_and_the_last_end_step() {
        assert!(!stops(facing(Top::Spell { threatens: false }, Response::Ability)));
        assert!(stops(facing(Top::Spell { threatens: true }, Response::Ability)));
        assert!(Step::ALL.into_iter().all(|step| !stops(theirs(step, Response::Ability))));
        assert!(stops(Situation { my_turn_is_next: true, ..theirs(Step::End, Response::Ability) }));
        assert!(stops(theirs(Step::End, Response::Card)));
    }

    #[test]
    fn a_player_with_a_response_stops_when_they_are_attacked() {
        for step in [Step::DeclareAttackers, Step::DeclareBlockers] {
            assert!(stops(Situation { attacked: true, ..theirs(step, Response::Ability) }));
            assert!(!stops(theirs(step, Response::Card)));
        }
    }

    #[test]
    fn a_player_who_has_made_mana_or_used_a_tool_is_asked_again() {
        assert!(stops(Situation { acted: true, ..theirs(Step::Upkeep, Response::Nothing) }));
    }

    #[test]
    fn a_player_can_stop_at_every_spell_with_nothing_to_do() {
        let preferences = Preferences { every_spell: true, ..Preferences::default() };
        assert!(facing(Top::Spell { threatens: false }, Response::Nothing).stops(&preferences));
        assert!(!facing(Top::Ability { threatens: false }, Response::Nothing).stops(&preferences));
    }

    #[test]
    fn until_my_turn_passes_everything() {
        let situation = Situation { until_my_turn: true, ..facing(Top::Spell { threatens: true }, Response::Counter) };
        assert!(!situation.stops(&Preferences { full_control: true, ..Preferences::default() }));
    }
}

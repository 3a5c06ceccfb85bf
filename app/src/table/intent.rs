//! What the player can do at the table, and what comes of it.

use egui::Pos2;
use rummage_engine::model::Zone;
use rummage_engine::rules::{Action, Answer, Entity, PlayerId};
use rummage_engine::{Preferences, Request};

use super::draft::{Clicked, Work};
use super::game_menu::Modal;
use super::menu::Menu;
use super::{Screen, WindowRequest};

pub enum Intent {
    Answer(Answer),
    ActivateTimes(Action, u32),
    /// Whether the next answer goes to the like abilities that are still to ask, too.
    SameForRest(bool),
    /// Typed for a number. `None` is Backspace.
    Digit(Option<u32>),
    /// On a player, or on objects that are alike.
    Click {
        pile: Vec<Entity>,
        all: bool,
        at: Pos2,
    },
    Menu(Vec<Entity>, Pos2),
    /// This many of a pile.
    Choose(Vec<Entity>, usize),
    /// On the candidate at this place.
    ClickPlace(usize),
    Rework(Work),
    /// Undoes the latest thing that can be undone.
    Back,
    Browse(Option<(PlayerId, Zone)>),
    Enlarge(Option<PlayerId>),
    Group(Vec<Entity>, super::board::groups::Regroup),
    Tuck(bool),
    OpenTools(bool),
    Prefer(Preferences),
    UntilMyTurn(bool),
    Hold(bool),
    /// Gives this answer now, and on each such occasion.
    Always(Answer),
    ForgetHabits,
    Zoom(f32),
    Chat(bool),
    Open(Option<Modal>),
    Request(Request),
    Deal(rummage_engine::Dealing),
    WindowRequest(WindowRequest),
}

impl Screen {
    pub(super) fn carry_out(&mut self, intent: Intent) -> Option<WindowRequest> {
        self.controls.notice = None;
        if matches!(intent, Intent::Choose(..) | Intent::Rework(_) | Intent::Digit(_) | Intent::SameForRest(_)) {
            self.press_guard.lift();
        }
        match intent {
            Intent::Answer(answer) => self.answer(answer),
            Intent::ActivateTimes(action, times) => self.activate_times(action, times),
            Intent::SameForRest(on) => self.draft.as_mut()?.is_for_the_rest = on,
            Intent::Digit(digit) => self.draft.as_mut()?.type_digit(digit),
            Intent::Click { pile, all, at } => match self.click(&pile, all) {
                Some(Clicked::Changed) => {
                    self.press_guard.lift();
                    self.tell_why_unpaired(&pile);
                }
                Some(Clicked::Answer(answer)) => self.answer(answer),
                Some(Clicked::Menu) => self.open_menu(pile, at),
                Some(Clicked::Nothing) | None => self.idle_click(pile, at),
            },
            Intent::Menu(pile, at) => self.open_menu(pile, at),
            Intent::Choose(pile, count) => self.draft.as_mut()?.choose(&pile, count),
            Intent::ClickPlace(place) => match self.draft.as_mut()?.click_place(place) {
                Clicked::Answer(answer) => self.answer(answer),
                _ => self.press_guard.lift(),
            },
            Intent::Rework(work) => {
                self.menu = None;
                let draft = self.draft.as_mut()?;
                (draft.work, draft.typed) = (work, 0);
            }
            Intent::Back => self.back(),
            Intent::Browse(zone) => {
                self.controls.browsing = zone;
                self.zone_search.clear();
            }
            Intent::Enlarge(player) => self.controls.enlarged = player,
            Intent::Group(pile, to) => {
                self.controls.groups.regroup(&self.seen, pile, to);
                self.menu = None;
            }
            Intent::Tuck(tucked) => (self.controls.tucked, self.controls.browsing) = (tucked, None),
            Intent::OpenTools(open) => self.controls.tools_open = open,
            Intent::Prefer(preferences) => {
                self.controls.preferences = preferences;
                self.carry_out(Intent::Hold(self.controls.holding));
            }
            Intent::Hold(hold) => {
                self.controls.holding = hold;
                let preferences = self.controls.preferences.clone();
                self.requests.push(Request::Prefer(Preferences {
                    full_control: hold || preferences.full_control,
                    ..preferences
                }));
            }
            Intent::Always(answer) => self.answer_always(answer),
            Intent::ForgetHabits => self.controls.standing_answers = Default::default(),
            Intent::Zoom(factor) => self.cameras.iter_mut().for_each(|camera| camera.zoom_by_key(factor)),
            Intent::UntilMyTurn(pass) => self.pass_until_my_turn(pass),
            Intent::Chat(open) => {
                (self.controls.chatting, self.controls.tools_open) = (open, false);
                self.controls.wants_to_type.set(open);
            }
            Intent::Open(modal) => {
                self.controls.modal = modal;
                self.save_name.clear();
            }
            Intent::Request(request) => {
                // A habit would at once do again what was taken back.
                self.went_back |= matches!(request, Request::Undo | Request::Rewind(_));
                self.controls.modal = None;
                self.requests.push(request);
            }
            Intent::Deal(dealing) => self.requests.push(Request::Deal(dealing)),
            Intent::WindowRequest(window_request) => {
                self.controls.modal = None;
                return Some(window_request);
            }
        }
        None
    }

    fn click(&mut self, pile: &[Entity], all: bool) -> Option<Clicked> {
        let draft = self.draft.as_mut()?;
        // The whole of a board stands for its player as a defender, cards and all.
        if let (Work::Attack(_), None) = (&draft.work, draft.mark(pile).can)
            && let Some(object) = pile.first()?.object().and_then(|id| self.seen.object(id))
        {
            return Some(draft.click(&[object.controller.into()], all));
        }
        Some(draft.click(pile, all))
    }

    fn open_menu(&mut self, pile: Vec<Entity>, at: Pos2) {
        self.menus_opened += 1;
        self.menu = Some(Menu::new(pile, at, self.menus_opened));
    }

    /// A click on something that the question has no use for.
    fn idle_click(&mut self, pile: Vec<Entity>, at: Pos2) {
        let Some(&first) = pile.first() else { return };
        let name = self.seen.name(first);
        let object = first.object().and_then(|id| self.seen.object(id));
        let mine = object.filter(|object| self.seen.is_me(object.controller));
        let why = self.draft.as_ref().and_then(|draft| draft.why_not(first));
        let is_in_hand =
            mine.is_some_and(|object| matches!(self.seen.zone(object.id), Some(Zone::Hand | Zone::Command)));
        let notice = match (&self.draft, why) {
            (Some(draft), _) if draft.allows_tools() && mine.is_some_and(|object| object.assisted) => {
                return self.open_menu(pile, at);
            }
            (_, Some(why)) => format!("{name}: {why}"),
            (Some(draft), None) if matches!(draft.work, Work::Pick(_)) => format!("{name} is not one of the options."),
            (Some(_), None) if is_in_hand => format!("{name} can't be played until you have answered."),
            (None, _) if is_in_hand => format!("{name} can't be played until you have priority."),
            _ => return,
        };
        self.controls.notice = Some(notice);
    }

    /// After a click in an attack or a block: on a creature that can't fight, or on whom a selected one can't.
    fn tell_why_unpaired(&mut self, pile: &[Entity]) {
        let Some((draft, &first)) = self.draft.as_ref().filter(|it| it.pairing().is_some()).zip(pile.first()) else {
            return;
        };
        let owner = first.object().and_then(|id| self.seen.object(id)).map(|it| Entity::from(it.controller));
        let board = owner.filter(|_| matches!(draft.work, Work::Attack(_)));
        let why_not = &draft.question.wording.why_not;
        let unpaired = draft.pairing().into_iter().flat_map(|pairing| pairing.waiting()).find_map(|creature| {
            let why = [first].into_iter().chain(board).find_map(|whom| why_not.against(creature.into(), whom))?;
            Some(format!("{}: {why}", self.seen.name(creature)))
        });
        self.controls.notice =
            unpaired.or_else(|| Some(format!("{}: {}", self.seen.name(first), draft.why_not(first)?)));
    }

    fn back(&mut self) {
        if self.controls.before_passing.held.take().is_some() {
            return;
        }
        if self.controls.browsing.take().is_some() || self.draft.as_mut().is_some_and(|draft| draft.let_go()) {
            return;
        }
        if self.draft.as_ref().is_some_and(|draft| draft.question.prompt.cancellable) {
            self.answer(Answer::Cancel);
        } else if self.controls.until_my_turn {
            self.carry_out(Intent::UntilMyTurn(false));
        } else {
            self.controls.tools_open = false;
            self.controls.enlarged = None;
            self.cameras = Default::default();
        }
    }
}

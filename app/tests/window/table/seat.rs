//! A player at a table that has no host: the test gives the snapshots and reads the requests.

use egui::{Key, Role, Vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use rummage::table::{Screen, WindowRequest};
use rummage::ui::theme;
use rummage_engine::rules::Answer;
use rummage_engine::{Question, Request};

use super::sample::Sample;

pub struct Seat {
    pub harness: Harness<'static, (Screen, Option<WindowRequest>)>,
}

/// Every control whose name has all these parts.
pub fn controls<'a, State>(harness: &'a Harness<State>, parts: &[&str]) -> Vec<Node<'a>> {
    let named = |node: &Node| {
        let node = node.accesskit_node();
        matches!(node.role(), Role::Button | Role::MenuItem)
            && node.label().is_some_and(|name| match parts {
                [whole] if whole.starts_with('=') => name == whole[1..],
                _ => parts.iter().all(|part| name.contains(part)),
            })
    };
    harness.root().children_recursive().filter(named).collect()
}

pub fn texts<State>(harness: &Harness<State>) -> Vec<String> {
    let nodes = harness.root().children_recursive().map(|node| node.accesskit_node());
    nodes.filter(|node| node.role() != Role::TextRun).flat_map(|node| node.label().or(node.value())).collect()
}

impl Seat {
    pub fn at(sample: &Sample, question: impl Into<Option<Question>>) -> Seat {
        Seat::sized(sample, question, theme::size::WINDOW.into())
    }

    pub fn sized(sample: &Sample, question: impl Into<Option<Question>>, size: Vec2) -> Seat {
        let builder = Harness::builder().with_size(size).with_max_steps(20).with_context_setup(theme::install);
        let draw = |ui: &mut egui::Ui, (screen, exit): &mut (Screen, Option<WindowRequest>)| {
            *exit = screen.ui(ui, &mut ()).or(exit.take())
        };
        let mut seat = Seat { harness: builder.build_ui_state(draw, Default::default()) };
        seat.show(sample, question);
        seat
    }

    /// With time to read it. Fails if the table goes on repainting.
    pub fn show(&mut self, sample: &Sample, question: impl Into<Option<Question>>) {
        self.harness.state_mut().0.receive(sample.update(question.into()));
        self.harness.step();
        self.harness.run();
    }

    /// The one control whose name has the parts between bars, or after `=` is just that.
    #[track_caller]
    pub fn control(&self, name: &str) -> Node<'_> {
        let mut found = controls(&self.harness, &name.split('|').collect::<Vec<_>>());
        assert_eq!(found.len(), 1, "\"{name}\" among {:#?}", texts(&self.harness));
        found.remove(0)
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.control(name).click();
        self.harness.run();
    }

    #[track_caller]
    pub fn right_click(&mut self, name: &str) {
        self.control(name).click_secondary();
        self.harness.run();
    }

    pub fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.harness.run();
    }

    pub fn type_in(&mut self, field: &str, text: &str) {
        self.harness.get_by_label(field).focus();
        self.harness.run();
        self.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
        self.harness.get_by_label(field).type_text(text);
        self.harness.run();
    }

    pub fn shows(&self, words: &str) -> bool {
        texts(&self.harness).iter().any(|text| text.contains(words))
    }

    #[track_caller]
    pub fn expect(&self, words: &str) {
        assert!(self.shows(words), "no \"{words}\" among {:#?}", texts(&self.harness));
    }

    pub fn requests(&mut self) -> Vec<Request> {
        self.harness.state_mut().0.take_requests()
    }

    pub fn answers(&mut self) -> Vec<Answer> {
        let answer = |request| if let Request::Answer { answer, .. } = request { Some(answer) } else { None };
        self.requests().into_iter().filter_map(answer).collect()
    }
}

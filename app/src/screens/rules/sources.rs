//! Where the rules and the rulings come from: a download, or a file.

use egui::Ui;

use crate::screens::file_chooser::FileChooser;
use crate::store::files::FilePicker;
use crate::store::reference::{Installed, Reference};
use crate::ui::look_up::{self, Subject};
use crate::ui::theme;
use crate::ui::widgets::{self, Button};
use crate::ui::words::counted;

const RULES: &str = "Wizards of the Coast publishes the rules, about 1 MB, and Rummage comes without them.";
const RULINGS: &str = "Scryfall has the official rulings on every card, about 5 MB. Right-click a card to read them.";

#[derive(Default)]
pub(super) struct Sources {
    rules: FileChooser,
    rulings: FileChooser,
}

impl Sources {
    pub fn is_busy(&self) -> bool {
        self.rules.is_busy() || self.rulings.is_busy()
    }

    pub fn rules(&mut self, ui: &mut Ui, reference: &mut Reference, pick: &FilePicker) {
        widgets::panel(ui, |ui| {
            let installed = reference.rules.content.as_ref().map(|book| counted(book.count(), "rule"));
            widgets::strong(ui, &title("The Comprehensive Rules", installed));
            widgets::weak(ui, RULES);
            if is_idle(ui, &reference.rules) {
                let download = Button::main("Download the rules").show(ui).clicked();
                widgets::weak(ui, "Or save them as text (TXT) from magic.wizards.com/en/rules, and open that file.");
                let file = self.rules.ui(ui, Button::secondary("Choose the rules…"), "Choose the rules", pick);
                if download || file.is_some() {
                    reference.install_rules(ui.ctx(), file);
                }
            }
        });
    }

    pub fn rulings(&mut self, ui: &mut Ui, reference: &mut Reference, pick: &FilePicker) {
        widgets::panel(ui, |ui| {
            let installed = reference.rulings.content.as_ref().map(|rulings| counted(rulings.count(), "ruling"));
            widgets::strong(ui, &title("Rulings on cards", installed));
            widgets::weak(ui, RULINGS);
            if is_idle(ui, &reference.rulings) {
                let download = Button::main("Download the rulings").show(ui).clicked();
                widgets::weak(ui, "Or open Scryfall's bulk file of rulings, gzipped or not.");
                let file = self.rulings.ui(ui, Button::secondary("Choose the rulings…"), "Choose the rulings", pick);
                if download || file.is_some() {
                    reference.install_rulings(ui.ctx(), file);
                }
            }
        });
    }
}

fn title(name: &str, installed: Option<String>) -> String {
    installed.map_or_else(|| name.to_owned(), |count| format!("{name}: {count} installed"))
}

pub(super) fn offer_rules(ui: &mut Ui, reference: &mut Reference) {
    if offer(ui, &reference.rules, RULES, "the rules") {
        reference.install_rules(ui.ctx(), None);
    }
}

pub fn offer_rulings(ui: &mut Ui, reference: &mut Reference) {
    if offer(ui, &reference.rulings, RULINGS, "the rulings") {
        reference.install_rulings(ui.ctx(), None);
    }
}

/// Tells whether the download is asked for.
fn offer<T: Send + 'static>(ui: &mut Ui, installed: &Installed<T>, words: &str, what: &str) -> bool {
    widgets::weak(ui, words);
    let buttons = |ui: &mut Ui| {
        let download = Button::secondary(&format!("Download {what}")).show(ui).clicked();
        if Button::quiet("From a file…").name(&format!("Install {what} from a file")).show(ui).clicked() {
            look_up::open(ui.ctx(), Subject::Sources);
        }
        download
    };
    is_idle(ui, installed) && widgets::form::wrapped(ui, buttons)
}

/// Shows the work that is going on, with Cancel, or how the last one ended.
fn is_idle<T: Send + 'static>(ui: &mut Ui, installed: &Installed<T>) -> bool {
    if let Some((tone, outcome)) = &installed.outcome {
        widgets::notice(ui, *tone, outcome);
    }
    if let Some(progress) = installed.installing() {
        ui.ctx().request_repaint_after_secs(theme::time::PROGRESS);
        widgets::progress(ui, "Installing", progress.fraction());
        if Button::secondary("Cancel").enabled(!progress.is_cancelled()).show(ui).clicked() {
            progress.cancel();
        }
    } else if installed.is_reading() {
        widgets::weak(ui, "Looking for what is installed…");
    }
    installed.installing().is_none() && !installed.is_reading()
}

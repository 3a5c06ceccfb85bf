//! The three ways to name a file: the dialog, a typed path, and dropping it on the window.

use std::path::PathBuf;

use egui::{Align2, Context, Id, Key, LayerId, Order, Stroke, StrokeKind, Ui};

use crate::store::files::FilePicker;
use crate::ui::task::Task;
use crate::ui::theme::{self, size};
use crate::ui::widgets::{self, Button};

#[derive(Default)]
pub struct FileChooser {
    dialog: Task<Option<PathBuf>>,
    typed: String,
    /// Whether the dialog gave nothing. That is Cancel, or a desktop with no dialog: rfd does not say which.
    came_back_empty: bool,
}

impl FileChooser {
    pub fn is_busy(&self) -> bool {
        self.dialog.is_running()
    }

    /// `choose` is the dialog's button.
    pub fn ui(&mut self, ui: &mut Ui, choose: Button, title: &'static str, picker: &FilePicker) -> Option<PathBuf> {
        let mut chosen = None;
        if let Some(picked) = self.dialog.finished() {
            chosen = picked.ok().flatten();
            self.came_back_empty = chosen.is_none();
        }
        ui.horizontal(|ui| {
            if choose.enabled(!self.is_busy()).show(ui).clicked() {
                let picker = picker.clone();
                self.dialog.start(ui.ctx(), move || Ok(picker(title)));
            }
            super::page::buttons(ui, |ui| {
                let has_path = !self.typed.trim().is_empty();
                let open = Button::secondary("Open").enabled(has_path).show(ui).clicked();
                let field =
                    widgets::text_field(ui, &mut self.typed, "Path of the file", "or type its path", f32::INFINITY);
                if open || has_path && field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                    chosen = Some(typed_path(&self.typed));
                }
            });
        });
        if self.came_back_empty {
            widgets::weak(
                ui,
                "No file was chosen. If no dialog opened, type the path, or drop the file on this window.",
            );
        }
        chosen
    }
}

/// A path as people copy it: perhaps in quotes, or from `~`.
fn typed_path(typed: &str) -> PathBuf {
    let path = typed.trim().trim_matches(['"', '\'']);
    let from_home = path.strip_prefix("~/").zip(std::env::home_dir());
    from_home.map_or_else(|| path.into(), |(rest, home)| home.join(rest))
}

/// The file that was dropped on the window. While one hovers, `invitation` covers the window.
pub fn dropped(ctx: &Context, invitation: &str) -> Option<PathBuf> {
    if ctx.input(|input| !input.raw.hovered_files.is_empty()) {
        let (palette, rect) = (theme::of(ctx), ctx.content_rect().shrink(size::GAP_LARGE));
        let painter = ctx.layer_painter(LayerId::new(Order::Foreground, Id::unique("drop")));
        let (fill, edge) =
            (palette.tinted(palette.accent).gamma_multiply(0.94), Stroke::new(size::OUTLINE, palette.accent));
        painter.rect(rect, size::RADIUS_PANEL, fill, edge, StrokeKind::Inside);
        painter.text(rect.center(), Align2::CENTER_CENTER, invitation, theme::serif_bold(size::HEADING), palette.text);
    }
    ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()))
}

//! Full screen. The window itself knows whether it is on.

use egui::{Context, Key, Modifiers, ViewportCommand};

pub const KEY: Key = Key::F11;

pub fn is_on(ctx: &Context) -> bool {
    ctx.input(|input| input.viewport().fullscreen == Some(true))
}

pub fn toggle(ctx: &Context) {
    ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!is_on(ctx)));
}

/// The key works on every screen, unless the settings give it to a command.
pub fn listen(ctx: &Context) {
    if !super::options::of(ctx).keys.is_chosen(KEY) && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, KEY)) {
        toggle(ctx);
    }
}

//! Invites as links: telling the desktop that Rummage opens them, and passing one to a window that is open already.
//!
//! A second window on the same data folder would be a second player, which nobody who clicks a link wants.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use egui::Context;
use rummage_net::Invite;

/// Held by the first window on a data folder.
const LOCK: &str = "window.lock";
const LINK: &str = "link.txt";
const LOOK_EVERY: Duration = Duration::from_millis(500);
const DESKTOP_ENTRY: &str = "rummage-invite.desktop";

/// On macOS only an application bundle can claim a kind of link.
pub(crate) const CAN_REGISTER: bool = !cfg!(target_os = "macos");

/// Tells whether an open window will take it.
pub fn pass_on(home: &Path, invite: &Invite) -> bool {
    let is_open =
        File::open(home.join(LOCK)).is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)));
    let draft = home.join(LINK).with_extension("new");
    is_open && fs::write(&draft, invite.to_string()).and_then(|()| fs::rename(&draft, home.join(LINK))).is_ok()
}

/// The links that are passed to this window.
pub(crate) struct Links {
    latest: Arc<Mutex<Option<Invite>>>,
    _lock: File,
}

impl Links {
    /// `None` if another window takes them.
    pub fn listen(ctx: &Context, home: &Path) -> Option<Links> {
        let lock = File::create(home.join(LOCK)).ok().filter(|lock| lock.try_lock().is_ok())?;
        let links = Links { latest: Arc::default(), _lock: lock };
        let (ctx, file, latest) = (ctx.clone(), home.join(LINK), Arc::downgrade(&links.latest));
        let watch = move || {
            while latest.strong_count() > 0 {
                if let Ok(text) = fs::read_to_string(&file)
                    && fs::remove_file(&file).is_ok()
                    && let Some(latest) = latest.upgrade()
                    && let Ok(mut latest) = latest.lock()
                {
                    *latest = text.parse().ok();
                    ctx.request_repaint();
                }
                std::thread::sleep(LOOK_EVERY);
            }
        };
        std::thread::Builder::new().name("links".to_owned()).spawn(watch).ok().map(|_| links)
    }

    pub fn take(&self) -> Option<Invite> {
        self.latest.lock().ok()?.take()
    }
}

/// Has this program open `rummage:` links, for this user.
pub(crate) fn register() -> io::Result<()> {
    let program = std::env::current_exe()?.display().to_string();
    if cfg!(windows) {
        let (key, command) = (r"HKCU\Software\Classes\rummage", format!(r#""{program}" --link -- "%1""#));
        run("reg", &["add", key, "/v", "URL Protocol", "/d", "", "/f"])?;
        return run("reg", &["add", &format!(r"{key}\shell\open\command"), "/ve", "/d", &command, "/f"]);
    }
    let data = std::env::var_os("XDG_DATA_HOME").filter(|folder| !folder.is_empty()).map(Into::into);
    let data = data.or_else(|| Some(std::env::home_dir()?.join(".local/share"))).ok_or(io::ErrorKind::NotFound)?;
    fs::create_dir_all(data.join("applications"))?;
    fs::write(data.join("applications").join(DESKTOP_ENTRY), desktop_entry(&program))?;
    run("xdg-mime", &["default", DESKTOP_ENTRY, "x-scheme-handler/rummage"])
}

/// The Desktop Entry Specification, "The Exec key": an odd path is quoted, and then escaped once more as a string.
fn desktop_entry(program: &str) -> String {
    let is_plain = program.chars().all(|letter| letter.is_alphanumeric() || "/._-".contains(letter));
    let escaped =
        ["\\", "\"", "`", "$"].iter().fold(program.to_owned(), |text, sign| text.replace(sign, &format!("\\{sign}")));
    let quoted = format!("\"{}\"", escaped.replace('\\', "\\\\").replace('%', "%%"));
    let exec = format!("Exec={} ", if is_plain { program } else { &quoted });
    include_str!("../../../assets/rummage-invite.desktop").replace("Exec=rummage ", &exec)
}

fn run(program: &str, arguments: &[&str]) -> io::Result<()> {
    let output = Command::new(program).args(arguments).output();
    let output = output.map_err(|cause| io::Error::other(format!("{program} can't be run: {cause}")))?;
    let complaint = || io::Error::other(format!("{program}: {}", String::from_utf8_lossy(&output.stderr).trim()));
    output.status.success().then_some(()).ok_or_else(complaint)
}

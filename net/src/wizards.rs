//! Downloads and installs the Comprehensive Rules. They have no fixed address: a page links to the dated file.

use std::path::Path;
use std::time::Duration;

use rummage_engine::catalog::{Progress, Rulebook, RulebookError};
use ureq::http::Uri;

use crate::DownloadError;
use crate::fetch::{self, from_io};

const REAL_PAGE: &str = "https://magic.wizards.com/en/rules";
const MAX_PAGE_BYTES: u64 = 8 << 20;

#[derive(Clone, Debug)]
pub struct Wizards {
    page: String,
    /// How long the server may stay silent.
    pub patience: Duration,
}

/// After any of these the installed rules are as they were.
#[derive(Debug, thiserror::Error)]
pub enum RulesDownloadError {
    #[error("cancelled")]
    Cancelled,
    #[error("Wizards' site can't be reached ({0}); check the connection, or import the rules from a file")]
    Unreachable(String),
    #[error("Wizards' site answered with error {0}; try again later, or import the rules from a file")]
    Status(u16),
    #[error("Wizards' site stopped answering; check the connection and try again")]
    Stalled,
    #[error("the download was cut off before its end; try again")]
    CutOff,
    #[error("{0} has no link to the rules as text; save them (TXT) with a browser, and import that file")]
    NoLink(String),
    #[error("the download can't be installed: {0}")]
    Install(RulebookError),
}

impl From<DownloadError> for RulesDownloadError {
    fn from(error: DownloadError) -> RulesDownloadError {
        match error {
            DownloadError::Cancelled => RulesDownloadError::Cancelled,
            DownloadError::Unreachable(cause) => RulesDownloadError::Unreachable(cause),
            DownloadError::TooManyRequests => RulesDownloadError::Status(429),
            DownloadError::ServerTrouble(status) | DownloadError::Refused(status) => RulesDownloadError::Status(status),
            DownloadError::Stalled => RulesDownloadError::Stalled,
            _ => RulesDownloadError::CutOff,
        }
    }
}

impl Wizards {
    /// The real page, or the one in `RUMMAGE_RULES_URL`.
    pub fn from_env() -> Wizards {
        Wizards::at(&std::env::var("RUMMAGE_RULES_URL").unwrap_or_else(|_| REAL_PAGE.into()))
    }

    pub fn at(page: &str) -> Wizards {
        Wizards { page: page.to_owned(), patience: Duration::from_secs(30) }
    }

    /// Installs the rules in the data folder `home`. It blocks.
    pub fn update_rules(&self, home: &Path, progress: &Progress) -> Result<Rulebook, RulesDownloadError> {
        let html = fetch::bytes(&self.page, MAX_PAGE_BYTES, self.patience, progress)?;
        let link = link(&self.page, &String::from_utf8_lossy(&html));
        let link = link.ok_or_else(|| RulesDownloadError::NoLink(self.page.clone()))?;
        let mut body = fetch::get(&link, self.patience, progress)?;
        progress.set_total(body.length.unwrap_or(0));
        Rulebook::install(home, &mut body, progress).map_err(|error| match error {
            RulebookError::Io(cause) => from_io(cause).into(),
            other => RulesDownloadError::Install(other),
        })
    }
}

/// The newest text file of the rules that the page names, in a link or in a script, on its own site.
fn link(page: &str, html: &str) -> Option<String> {
    let page: Uri = page.parse().ok()?;
    let origin = format!("{}://{}", page.scheme_str()?, page.authority()?);
    // "magic.wizards.com" links to "media.wizards.com".
    let site = page.host()?.split_once('.').map(|(_, site)| format!(".{site}"));
    let is_on_site = |link: &Uri| {
        link.authority() == page.authority()
            || link.host().zip(site.as_ref()).is_some_and(|(it, site)| it.ends_with(site))
    };
    let html = html.replace("\\u002F", "/").replace("\\/", "/");
    let quoted = html.split(['"', '\'']).map(|text| text.trim().trim_end_matches('\\').replace(' ', "%20"));
    let links = quoted.map(|text| if text.starts_with('/') { format!("{origin}{text}") } else { text });
    let dated = links.filter_map(|link| {
        let address = link.parse::<Uri>().ok().filter(is_on_site)?;
        let file = address.path().rsplit('/').next()?.to_lowercase().replace("%20", "");
        let date = file.strip_suffix(".txt")?.split_once("comprules")?.1.replace(['_', '-'], "");
        Some((date, link))
    });
    dated.max().map(|(_, link)| link)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_link_is_the_newest_text_file_on_the_pages_own_site() {
        let link = |html| link("https://magic.site.example/en/rules", html);
        let newest = Some("https://media.site.example/2031/MagicCompRules%2020310303.txt".to_owned());
        let anchors = r#"<a href="https://media.site.example/2031/MagicCompRules 20310404.pdf">PDF</a>
            <a href='https://media.site.example/2031/MagicCompRules 20310303.txt'>TXT</a>
            <a href="/2030/MagicCompRules_20300101.txt">Older</a> <a href="/robots.txt">"#;
        assert_eq!(link(anchors), newest);
        assert_eq!(
            link(r#"{url:\"https:\u002F\u002Fmedia.site.example\/2031\/MagicCompRules%2020310303.txt\"}"#),
            newest
        );
        assert_eq!(link(r#"<a href="https://other-site.example/MagicCompRules.txt">"#), None);
    }
}

//! From a file's text to a puzzle of some kind, and from that to answers.

use std::ops::ControlFlow;

use crate::answer::Answer;
use crate::budget::Budget;
use crate::edit::{self, Edit};
use crate::error::{Error, Result};
use crate::file::{Table, Text, plain_lines, tidy_toml};
use crate::keys::KeyMap;
use crate::kind::{COMMON_KEYS, Explain, Kind, KindInfo, Options};
use crate::play::Play;
use crate::scene::{Figure, Scene};
use crate::words::listed;

const FORMAT: i64 = 1;
pub const MOST_BYTES: usize = 1 << 20;

pub type Kinds = &'static [&'static KindInfo];

/// A puzzle whose description has been understood.
pub struct Parsed {
    kinds: Kinds,
    info: &'static KindInfo,
    title: Option<String>,
    keys: KeyMap,
    /// Tidied; every span points into this.
    text: String,
    kind: Box<dyn Kind>,
}

impl Parsed {
    /// Reads a file as one of `kinds`. Pasted text goes to the first that recognises it.
    pub fn parse(text: &str, kinds: Kinds) -> Result<Self> {
        if text.len() > MOST_BYTES {
            return Err(Error::invalid("A puzzle file may have at most 1 MB."));
        }
        let text = plain_lines(text);
        if !text.lines().any(names_kind) {
            return Self::pasted(&text, kinds).map_err(|error| error.located(&text));
        }
        let text = Self::tidy(&text, kinds)?;
        Self::read(&text, kinds).map_err(|error| error.located(&text))
    }

    fn read(text: &str, kinds: Kinds) -> Result<Self> {
        let file = Table::parse(text)?;
        if let Some(format) = file.get("format")
            && format.integer()? != FORMAT
        {
            let reason =
                format!("This file is in format {}, but this Unstuck reads format {FORMAT}.", format.integer()?);
            return Err(format.error(reason).and("A newer Unstuck may open it."));
        }
        let named: Vec<(&str, &KindInfo)> = kinds.iter().map(|&info| (info.name, info)).collect();
        let info = file.require("kind", "\"lock\"")?.word(&named)?;
        file.only(&info.keys.iter().chain(COMMON_KEYS).map(|key| key.name).collect::<Vec<_>>())?;
        let title = file.get("title").map(|title| title.text().map(|title| title.trim().to_owned())).transpose()?;
        let keys = file.get("keys").map(KeyMap::read).transpose()?.unwrap_or_default();
        Ok(Self { kinds, info, title, keys, text: text.to_owned(), kind: (info.read)(&file)? })
    }

    fn pasted(text: &str, kinds: Kinds) -> Result<Self> {
        if let Some((info, kind)) = read_pasted(text, kinds) {
            return Ok(Self { kinds, info, title: None, keys: KeyMap::default(), text: text.to_owned(), kind: kind? });
        }
        let names = listed(kinds.iter().map(|info| info.name), "or");
        let what = if text.trim().is_empty() { "The file is empty" } else { "The file does not say what puzzle it is" };
        let error =
            Error::invalid(format!("{what}. Begin it with a line such as `kind = \"lock\"`; the kind is {names}."));
        Err(error.and("Only equations, a logic puzzle and a quiz with numbered questions need no such line."))
    }

    /// The file's `kind`, such as `"lock"`.
    pub fn kind(&self) -> &str {
        self.info.name
    }

    /// The file's `title`.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Finds the best answer that the budget allows, or the reason that there is none.
    pub fn solve(&self, budget: &Budget) -> Result<Answer> {
        self.solve_with(Options { explain: Explain::All, count: false }, budget)
    }

    /// A typed puzzle file as well-formed TOML, where it can be that.
    pub fn tidy(text: &str, kinds: Kinds) -> Result<String> {
        let keys = kinds.iter().flat_map(|info| info.keys).chain(COMMON_KEYS);
        tidy_toml(&plain_lines(text), &keys.map(|key| key.name).collect::<Vec<_>>())
    }

    /// Whether the text is no puzzle file, so that only its words can tell its kind.
    pub fn is_pasted(text: &str) -> bool {
        !plain_lines(text).lines().any(names_kind)
    }

    /// The text as a file that takes edits. A pasted puzzle becomes the `text` of a file of its kind, if that has one.
    pub fn editable(text: &str, kinds: Kinds) -> Result<String> {
        let lines = plain_lines(text);
        if Self::is_pasted(text)
            && let Some((info, _)) = read_pasted(&lines, kinds)
            && info.keys.iter().any(|key| key.name == "text")
        {
            return edit::apply("", &[Edit::set(&["kind"], info.name), Edit::set(&["text"], lines)]);
        }
        Ok(edit::with_title_kept(text, &Self::tidy(text, kinds)?))
    }

    pub fn solve_with(&self, options: Options, budget: &Budget) -> Result<Answer> {
        if options.count {
            self.require_countable()?;
        }
        self.kind.solve(options, budget).map_err(|error| self.locate(error))
    }

    /// Gives `each` every solution as it is found. Finding none is an error, as it is for [`Self::solve`].
    pub fn all(&self, budget: &Budget, each: &mut dyn FnMut(Answer) -> ControlFlow<()>) -> Result<()> {
        self.require_countable()?;
        self.kind.all(budget, each).map_err(|error| self.locate(error))
    }

    fn require_countable(&self) -> Result<()> {
        if self.info.countable {
            return Ok(());
        }
        let kinds = listed(self.kinds.iter().filter(|info| info.countable).map(|info| info.name), "and");
        Err(Error::invalid(format!("Solutions are counted and listed for {kinds}, not for {}.", self.info.name)))
    }

    pub fn scene(&self) -> Scene {
        self.kind.scene()
    }

    /// One figure that shows what sort of puzzle this is. An arrangement begins empty, so it is shown part solved.
    pub fn thumbnail(&self, budget: &Budget) -> Result<Option<Figure>> {
        let scene = if self.info.countable {
            let answer = self.solve(budget)?;
            answer.scene((2 * answer.steps().len()).div_ceil(3))
        } else {
            self.scene()
        };
        Ok(scene.panels.into_iter().next().map(|panel| panel.figure))
    }

    /// Errors from hand play still need [`Self::locate`].
    pub fn play(&self) -> Option<Box<dyn Play>> {
        self.kind.play()
    }

    pub fn locate(&self, error: Error) -> Error {
        error.located(&self.text)
    }

    pub fn info(&self) -> &'static KindInfo {
        self.info
    }

    pub fn keys(&self) -> &KeyMap {
        &self.keys
    }

    /// The puzzle as its kind's own type.
    pub fn downcast<K: Kind>(&self) -> Option<&K> {
        (self.kind.as_ref() as &dyn std::any::Any).downcast_ref()
    }
}

impl std::fmt::Debug for Parsed {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Puzzle").field("kind", &self.info.name).field("title", &self.title).finish_non_exhaustive()
    }
}

/// The kind that takes this text for one of its own, and what it makes of it.
fn read_pasted(text: &str, kinds: Kinds) -> Option<(&'static KindInfo, Result<Box<dyn Kind>>)> {
    // The likeliest cause is a puzzle file without its first line, which must not be taken for equations.
    let file = Parsed::tidy(text, kinds).and_then(|text| Table::parse(&text)).unwrap_or_default();
    let has_keys = |info: &&KindInfo| info.keys.iter().any(|key| file.get(key.name).is_some());
    let holds_structure = file.entries().iter().any(|(_, value)| value.integer().is_err());
    if holds_structure && kinds.iter().any(has_keys) {
        return None;
    }
    let whole = Text::verbatim(text, 0);
    kinds.iter().find_map(|&info| Some((info, info.pasted?(&whole)?)))
}

fn names_kind(line: &str) -> bool {
    let is_kind = |key: &str| key.trim().trim_matches(['"', '\'']).eq_ignore_ascii_case("kind");
    line.split_once('=').is_some_and(|(key, _)| is_kind(key))
}

//! Any puzzle file as a form, and the blank file of a kind or an entry.

use unstuck_base::edit;
use unstuck_base::error::{Error, Result};
use unstuck_base::field::{Field, Form, Missing, blank_edits};
use unstuck_base::file::Table;
use unstuck_base::kind::KindInfo;
use unstuck_base::parsed::{MOST_BYTES, Parsed, kind_of};

use crate::kinds::KINDS;

/// A file's form, with what heads it.
pub struct FileForm {
    pub kind: &'static KindInfo,
    /// The name of the entry that the file names.
    pub puzzle: Option<&'static str>,
    /// Whether the fields are an entry's or the file's own, and not the kind's.
    pub is_own: bool,
    pub title: String,
    pub about: String,
    pub form: Form,
    /// What is still to be entered, in the file's words.
    pub missing: Vec<Missing>,
}

impl FileForm {
    /// The file may be half entered or wrong, as long as it is TOML and says what puzzle it is.
    pub fn open(typed: &str) -> Result<Self> {
        if typed.len() > MOST_BYTES {
            return Err(Error::invalid("A puzzle file may have at most 1 MB."));
        }
        #[cfg(feature = "catalogue")]
        if let Some(opened) = unstuck_catalogue::Opened::find(typed, KINDS)?
            && (opened.named.is_some() || !opened.fields.is_empty())
        {
            let (rules, missing) = (opened.rules(), opened.missing());
            return Ok(Self {
                kind: kind_of(rules, KINDS).map_err(|error| error.located(&opened.text))?,
                puzzle: opened.named.map(|named| named.name),
                is_own: true,
                title: text_at(rules, &["title"]),
                about: text_at(rules, &["entry", "about"]),
                form: Form::new(opened.fields, opened.text, opened.file),
                missing,
            });
        }
        let text = Parsed::editable(typed, KINDS)?;
        Self::of_kind(&text).map_err(|error| error.located(&text))
    }

    fn of_kind(text: &str) -> Result<Self> {
        let file = Table::parse(text)?;
        let kind = kind_of(&file, KINDS)?;
        let own: Option<Vec<Field>> = kind.own_fields.map_or(Ok(None), |own_fields| own_fields(&file))?;
        let (is_own, title) = (own.is_some(), text_at(&file, &["title"]));
        let form = Form::new(own.unwrap_or_else(|| kind.fields.clone()), text.to_owned(), file);
        Ok(Self { kind, puzzle: None, is_own, title, about: kind.about.to_owned(), missing: form.missing(), form })
    }
}

fn text_at(file: &Table, path: &[&str]) -> String {
    file.at(path).and_then(|value| value.text().ok()).map(|text| text.trim().to_owned()).unwrap_or_default()
}

/// The file that a kind's or an entry's form starts from. An example starts from itself.
pub fn blank(name: &str) -> Result<String> {
    if let Some(kind) = KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(name)) {
        return edit::apply(&format!("kind = \"{}\"\n", kind.name), &blank_edits(&kind.fields));
    }
    #[cfg(feature = "catalogue")]
    return crate::catalogue::built_in(name).map(|known| if known.is_entry { known.blank() } else { known.example() });
    #[cfg(not(feature = "catalogue"))]
    Err(Error::invalid("This build has no such kind."))
}

//! An address of puzz.link or pzv.jp: `https://puzz.link/p?TYPE/WIDTH/HEIGHT/CLUES`.

use serde_json::Value as Json;
use unstuck_base::edit::Edit;
use unstuck_base::error::{Error, Result};
use unstuck_base::words::{listed, quoted};

use super::entries_with;
use super::packing::Clues;

const MOST_SIDE: usize = 200;

/// What follows the `?`, where a word is such an address.
fn query(word: &str) -> Option<&str> {
    let (page, query) = word.trim_matches(['<', '>', '"', '\'', '(', ')']).split_once('?')?;
    let page = page.to_ascii_lowercase();
    (page.contains('.') && (page.ends_with("/p") || page.ends_with("/p.html")))
        .then(|| query.split(['&', '#']).next())?
}

/// `None` where the text has no such address.
pub fn file_for(text: &str) -> Option<Result<String>> {
    let mut queries = text.split_whitespace().filter_map(query);
    let first = queries.next()?;
    if queries.any(|other| other != first) {
        return Some(Err(Error::invalid("This holds several puzzles' addresses. Paste one at a time.")));
    }
    Some(read(first))
}

fn types_of(link: &Json) -> impl Iterator<Item = &str> {
    link["types"].as_array().into_iter().flatten().filter_map(Json::as_str)
}

fn read(query: &str) -> Result<String> {
    let query = query.replace("%2F", "/").replace("%2f", "/");
    let mut parts = query.splitn(4, '/');
    let typed = parts.next().unwrap_or_default().to_ascii_lowercase();
    let genre = typed.trim_end_matches("_edit").trim_end_matches("_play");
    let found = entries_with(&format!("\"{genre}\""))
        .map(|known| (known, known.about()["link"].clone()))
        .find(|(_, link)| types_of(link).any(|it| it == genre));
    let Some((known, link)) = found else {
        let known =
            entries_with("\nlink.types").filter_map(|known| Some(types_of(&known.about()["link"]).next()?.to_owned()));
        let reason = format!("This is an address of a {} puzzle, which Unstuck does not have.", quoted(genre));
        return Err(
            Error::invalid(reason).and(format!("It reads those of {}.", listed(known.collect::<Vec<_>>(), "and")))
        );
    };
    let mut side = || {
        let side = parts.next().filter(|side| !side.is_empty()).ok_or_else(super::packing::cut_short)?;
        if !side.bytes().all(|byte| byte.is_ascii_digit()) {
            let reason =
                format!("This address is of a variant ({}) whose rules differ from the usual ones.", quoted(side));
            return Err(Error::invalid(reason).and("Unstuck reads only the usual puzzle."));
        }
        let too_large = || Error::invalid(format!("An address's width and height go from 1 to {MOST_SIDE}."));
        side.parse().ok().filter(|side| (1..=MOST_SIDE).contains(side)).ok_or_else(too_large)
    };
    let (width, height) = (side()?, side()?);
    let mut clues = Clues::new(parts.next().unwrap_or_default(), width, height);
    let mut edits = Vec::new();
    for part in link["parts"].as_array().into_iter().flatten() {
        edits.extend(clues.unpack(part)?.into_iter().map(|(key, value)| Edit::set(&[&key], value)));
    }
    clues.finish()?;
    edits.extend(link["set"].as_object().into_iter().flatten().map(|(key, value)| Edit::set(&[key], value.clone())));
    Ok(known.players_file(&edits))
}

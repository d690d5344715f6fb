//! Finds puzzles by their games, names and descriptions.

use crate::built_in::Listing;

/// A shorter word with a slip in it would be like too many others.
const SHORTEST_MISTYPED: usize = 5;
const LONGEST_QUERY: usize = 200;

/// Those that have every word of the query, the best first. Slips are forgiven where nothing fits without one.
pub fn search(listings: &[Listing], query: &str) -> Vec<Listing> {
    let query = words(&query.chars().take(LONGEST_QUERY).collect::<String>());
    for slips in [0, 1] {
        let mut found: Vec<(usize, &Listing)> =
            listings.iter().filter_map(|listing| Some((rank(listing, &query, slips)?, listing))).collect();
        found.sort_by_key(|&(rank, listing)| (rank, !listing.entry && !query.is_empty()));
        if !found.is_empty() {
            return found.into_iter().map(|(_, listing)| listing.clone()).collect();
        }
    }
    Vec::new()
}

fn words(text: &str) -> Vec<String> {
    let plain = text.to_lowercase().replace(['\'', '’'], "").replace('é', "e");
    plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// Lower where the words stand in its names, and higher where they stand only in its description.
fn rank(listing: &Listing, query: &[String], slips: usize) -> Option<usize> {
    let Listing { name, title, games, about, words: more, kind, .. } = listing;
    let texts = [format!("{name} {title} {}", games.join(" ")), format!("{more} {kind}"), about.clone()];
    let texts = texts.map(|text| words(&text));
    query.iter().map(|typed| texts.iter().position(|text| has(text, typed, slips))).sum()
}

fn has(text: &[String], typed: &str, slips: usize) -> bool {
    let singular = typed.strip_suffix('s').filter(|rest| rest.len() > 2).unwrap_or(typed);
    (0..text.len()).any(|at| {
        // Joined, so that "rushhour" finds "Rush Hour".
        let joined = text[at..text.len().min(at + 3)].concat();
        joined.starts_with(singular)
            || typed.len() >= SHORTEST_MISTYPED && strsim::osa_distance(typed, &text[at]) <= slips
    })
}

//! The table of a quiz's options, with what is known of each question.

use unstuck_base::scene::{Entry, Figure, Mark, Scene, Table};
use unstuck_engines::arrangements::{Shown, SlotView};

use super::{Quiz, letter};

/// Options are cut to this many characters, so that the table stays narrow.
const WIDEST_OPTION: usize = 14;
/// The question's number and its answer stand before its options.
const FIRST_OPTION: usize = 2;

/// The options of each question.
pub struct Form(Vec<Vec<String>>);

pub fn id(question: usize) -> String {
    format!("question {}", question + 1)
}

impl Form {
    pub fn of(quiz: &Quiz) -> Self {
        let short = |option: &String| match option.char_indices().nth(WIDEST_OPTION - 1) {
            Some((end, _)) if option.chars().count() > WIDEST_OPTION => format!("{}…", option[..end].trim_end()),
            _ => option.clone(),
        };
        Self(quiz.questions.iter().map(|question| question.options.iter().map(short).collect()).collect())
    }

    /// `answers` and `views` go by question, and are empty for a blank form.
    pub fn scene(&self, answers: &[usize], views: &[SlotView]) -> Scene {
        let letters = self.0.iter().map(Vec::len).max().unwrap_or_default();
        let mut rows: Vec<Vec<Entry>> = Vec::new();
        for (options, number) in self.0.iter().zip(1..) {
            let mut row = vec![Entry { id: id(number - 1), ..Entry::plain(number.to_string()) }, Entry::plain("")];
            let ids = (1..).map(|place| format!("{number}{}", letter(place)));
            row.extend(options.iter().zip(ids).map(|(option, id)| Entry { id, ..Entry::plain(option) }));
            row.resize(FIRST_OPTION + letters, Entry::default());
            rows.push(row);
        }
        for ((row, view), &answer) in rows.iter_mut().zip(views).zip(answers) {
            row[0].mark = view.is_new.then_some(Mark::Active);
            match view.shown {
                Shown::Hidden => {}
                Shown::Known => row[1].text = letter(answer).into(),
                Shown::Differs => (row[1].text, row[1].mark) = (format!("{}?", letter(answer)), Some(Mark::Faint)),
            }
            for (entry, place) in row[FIRST_OPTION..].iter_mut().zip(1..) {
                let is_out = view.ruled_out.contains(&place) || view.shown == Shown::Known && place != answer;
                entry.mark = is_out.then_some(Mark::Faint);
            }
        }
        let headings = ["", "Answer"].map(String::from).into_iter().chain((1..=letters).map(|it| letter(it).into()));
        Scene::of(Figure::Table(Table { headings: headings.collect(), rows }))
    }
}

//! A file's board, constants, unknowns, rules and drawing, parsed but not yet worked out.

use unstuck_base::error::{Error, Result};
use unstuck_base::file::{Table, Text, Value};
use unstuck_base::picture::{Cell, Picture};
use unstuck_base::scene::declared::{NOOKS, SYMBOLS};
use unstuck_base::scene::{Nook, TokenSymbol};
use unstuck_base::words::quoted;
use unstuck_lang::compile::Source;
use unstuck_lang::syntax::{Clause, Expr, Form};
use unstuck_lang::template::Template;

use crate::board::Board;
use crate::look::Look;

pub const MOST_SIDE: usize = 200;
const MOST_DECLARED: usize = 200;

pub type Code = Source<Expr>;

pub struct Genre {
    pub board: Board,
    /// An optional picture that is absent is `None`.
    pub pictures: Vec<(String, Option<Picture>)>,
    pub pairs: Vec<(String, Vec<Pair>)>,
    pub constants: Vec<(String, Value)>,
    pub lets: Vec<Let>,
    pub unknowns: Vec<Unknown>,
    pub rules: Vec<Rule>,
    pub shows: Vec<Show>,
    pub gives_up: bool,
    pub entered: Option<Picture>,
    pub drawn: Vec<Pair>,
}

pub type Pair = (Cell, Cell);

/// The clauses of a `for` key. Without any, what it belongs to stands once.
#[derive(Default)]
pub struct Each(pub Option<Source<Vec<Clause>>>);

pub struct Let {
    pub name: String,
    pub parameters: Vec<String>,
    pub code: Code,
}

pub struct Unknown {
    pub name: String,
    pub each: Each,
    /// Without them it is true or false.
    pub values: Option<Code>,
    pub is_hidden: bool,
    pub tone: Option<Code>,
    pub fails: Option<Template>,
    /// The label, in the answer's grid, of the cells that it is not on.
    pub elsewhere: String,
    /// By the value as text.
    pub looks: Vec<(String, Look)>,
}

pub struct Rule {
    pub each: Each,
    pub that: Code,
    pub says: Template,
    pub fails: Option<Template>,
    pub marks: Option<Code>,
    /// Whether it says what the board shows, so that a slip may be in it.
    pub is_clue: bool,
    pub is_given: bool,
    pub is_guess: bool,
    /// The field that is mistyped where it fails, for a rule about the clues alone.
    pub checked: Option<String>,
}

pub struct Show {
    pub each: Each,
    pub at: Option<Code>,
    pub tone: Option<Code>,
    pub text: Option<Template>,
    pub token: Option<TokenSymbol>,
    pub nook: Option<Nook>,
    pub fill: Option<Code>,
    pub border: Option<Code>,
    pub hole: bool,
}

impl Genre {
    pub fn read(file: &Table) -> Result<Self> {
        let pictures = named(file, "pictures", |_, value| optional_picture(value))?;
        let entered = file.get("entered").map(optional_picture).transpose()?.flatten();
        let board = read_board(file, &pictures, entered.as_ref())?;
        let lets = named(file, "let", read_let)?;
        Ok(Self {
            board,
            pictures,
            pairs: named(file, "pairs", |_, value| read_pairs(value, board.rows, board.columns))?,
            constants: named(file, "constants", |_, value| Ok(value.clone()))?,
            lets: lets.into_iter().map(|(_, it)| it).collect(),
            unknowns: named(file, "unknowns", Unknown::read)?.into_iter().map(|(_, it)| it).collect(),
            rules: listed(file, "rule", Rule::read)?,
            shows: listed(file, "show", Show::read)?,
            gives_up: file.flag("give_up")?,
            entered,
            drawn: file.get("drawn").map_or(Ok(Vec::new()), |it| read_pairs(it, board.rows + 1, board.columns + 1))?,
        })
    }
}

fn too_many(extra: &Value, key: &str) -> Error {
    extra.error(format!("`{key}` may have at most {MOST_DECLARED} entries."))
}

fn named<T>(file: &Table, key: &str, read: impl Fn(&Text, &Value) -> Result<T>) -> Result<Vec<(String, T)>> {
    let entries = file.get(key).map_or(Ok(&[][..]), |table| table.table().map(Table::entries))?;
    if let Some((_, extra)) = entries.get(MOST_DECLARED) {
        return Err(too_many(extra, key));
    }
    entries.iter().map(|(name, value)| Ok((name.as_str().to_owned(), read(name, value)?))).collect()
}

fn listed<T>(file: &Table, key: &str, read: impl Fn(&Table) -> Result<T>) -> Result<Vec<T>> {
    let items = file.get(key).map_or(Ok(&[][..]), Value::list)?;
    if let Some(extra) = items.get(MOST_DECLARED) {
        return Err(too_many(extra, key));
    }
    items.iter().map(|item| read(item.table()?)).collect()
}

fn optional_picture(value: &Value) -> Result<Option<Picture>> {
    if value.list().is_ok_and(<[Value]>::is_empty) { Ok(None) } else { value.picture().map(Some) }
}

fn read_board(file: &Table, pictures: &[(String, Option<Picture>)], entered: Option<&Picture>) -> Result<Board> {
    let mut given = pictures.iter().filter_map(|(name, picture)| Some((name.as_str(), picture.as_ref()?)));
    let (place, rows, columns) = if let Some(size) = file.get("size") {
        let text =
            size.integer().map(|side| format!("{side}x{side}")).or_else(|_| size.text().map(|it| it.to_lowercase()))?;
        let sides =
            text.split_once(['x', '×']).and_then(|(w, h)| Some((h.trim().parse().ok()?, w.trim().parse().ok()?)));
        let (rows, columns) = sides.ok_or_else(|| size.expected("a size such as \"9x6\""))?;
        (size.span.clone(), rows, columns)
    } else {
        let lacking = || Error::invalid("The board has no size. Give a picture under [pictures], or `size = \"9x9\"`.");
        let (_, first) = given.next().ok_or_else(lacking)?;
        (first.span(Cell::new(0, 0)), first.rows, first.columns)
    };
    let wraps = file.flag("wrap")?;
    let least = if wraps { 3 } else { 1 };
    if ![rows, columns].iter().all(|side| (least..=MOST_SIDE).contains(side)) {
        let board = if wraps { "A board that wraps" } else { "A board" };
        return Err(Error::invalid(format!("{board} has {least} to {MOST_SIDE} cells each way.")).at(place));
    }
    for (name, picture) in given.chain(entered.map(|picture| ("entered", picture))) {
        if (picture.rows, picture.columns) != (rows, columns) {
            let reason = format!("`{name}` is {}, but the board is {columns}×{rows}.", picture.size_in_words());
            return Err(picture.error(Cell::new(0, 0), reason));
        }
    }
    Ok(Board { rows, columns, wraps })
}

fn read_pairs(value: &Value, rows: usize, columns: usize) -> Result<Vec<Pair>> {
    let read = |item: &Value| {
        let pair = Cell::pair_named(item.text()?).ok_or_else(|| item.expected("two cells, such as \"r1c1 r1c2\","))?;
        match [pair.0, pair.1].iter().find(|cell| cell.row >= rows || cell.column >= columns) {
            Some(outside) => Err(item.error(format!("{outside} is not on the board."))),
            None => Ok(pair),
        }
    };
    value.list()?.iter().map(read).collect()
}

fn read_let(key: &Text, value: &Value) -> Result<Let> {
    let bad = || key.error(format!("{} is no name. Write `n`, or `\"lit(c)\"` for a function.", quoted(key)));
    let name_of = |expr: &Expr| if let Form::Name(name) = &expr.form { Ok(name.clone()) } else { Err(bad()) };
    let head = Source::expression(key.clone()).map_err(|_| bad())?.tree;
    let (name, parameters) = match &head.form {
        Form::Call(name, parameters) => (name.text.clone(), parameters.iter().map(name_of).collect::<Result<_>>()?),
        _ => (name_of(&head)?, Vec::new()),
    };
    Ok(Let { name, parameters, code: Source::expression(value.text()?.clone())? })
}

fn code(table: &Table, key: &str) -> Result<Option<Code>> {
    table.get(key).map(|value| Source::expression(value.text()?.clone())).transpose()
}

fn template(table: &Table, key: &str) -> Result<Option<Template>> {
    table.get(key).map(|value| Template::read(value.text()?)).transpose()
}

impl Each {
    pub fn first_name(&self) -> Option<&str> {
        let Clause::For { target, .. } = self.0.as_ref()?.tree.first()? else { return None };
        target.path().map(|(name, _)| name)
    }

    fn read(table: &Table) -> Result<Self> {
        let Some(value) = table.get("for") else { return Ok(Self::default()) };
        let text = value.text()?;
        let Source { text, tree } = Source::expression(text.respelled([(0, "[0 for "), (0, text), (text.len(), "]")]))?;
        let Form::Generator { clauses, .. } = tree.form else {
            return Err(value.expected("\"c in cells\" or the like"));
        };
        Ok(Self(Some(Source { text, tree: clauses })))
    }
}

impl Unknown {
    fn read(name: &Text, value: &Value) -> Result<Self> {
        let table = value.table()?;
        table.only(&["for", "values", "hidden", "tone", "fails", "elsewhere", "as"])?;
        table.require("for", "\"c in cells\"")?;
        Ok(Self {
            name: name.as_str().to_owned(),
            each: Each::read(table)?,
            values: code(table, "values")?,
            is_hidden: table.flag("hidden")?,
            tone: code(table, "tone")?,
            fails: template(table, "fails")?,
            elsewhere: table.get("elsewhere").map_or(Ok("."), |it| it.text().map(Text::as_str))?.to_owned(),
            looks: named(table, "as", |_, look| Look::read(look.table()?))?,
        })
    }
}

impl Rule {
    fn read(table: &Table) -> Result<Self> {
        table.only(&["for", "that", "says", "fails", "marks", "clue", "given", "guess", "invalid"])?;
        Ok(Self {
            each: Each::read(table)?,
            that: Source::expression(table.require("that", "\"any(lamp[c] for c in line)\"")?.text()?.clone())?,
            says: Template::read(table.require("says", "\"{line} has a lamp\"")?.text()?)?,
            fails: template(table, "fails")?,
            marks: code(table, "marks")?,
            is_clue: table.flag("clue")? || table.flag("given")?,
            is_given: table.flag("given")?,
            checked: table.get("invalid").map(|key| key.text().map(|key| key.to_string())).transpose()?,
            is_guess: table.flag("guess")?,
        })
    }
}

impl Show {
    fn read(table: &Table) -> Result<Self> {
        table.only(&["for", "at", "tone", "text", "token", "corner", "fill", "border", "hole"])?;
        Ok(Self {
            each: Each::read(table)?,
            at: code(table, "at")?,
            tone: code(table, "tone")?,
            text: template(table, "text")?,
            token: table.get("token").map(|token| token.word(&SYMBOLS)).transpose()?,
            nook: table.get("corner").map(|nook| nook.word(&NOOKS)).transpose()?,
            fill: code(table, "fill")?,
            border: code(table, "border")?,
            hole: table.flag("hole")?,
        })
    }
}

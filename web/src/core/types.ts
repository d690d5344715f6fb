// Written from the Rust types by `UPDATE_TYPES=1 cargo test -p unstuck-wasm`.

export type Cell = { row: number, column: number, };

export type Choice = { name: string, caption: string, 
/**
 * The scene ids or cells on which a tap may mean this move.
 */
targets: Array<string>, };

export type Description = { kind: string, scene: Scene, playable: boolean, 
/**
 * Whether the answer is a sequence to follow, and not an arrangement to look at.
 */
byMoves: boolean, };

export type Dial = { id: string, positions: number, 
/**
 * The positions' names, or nothing where they are plain numbers.
 */
names: Array<string>, at: number, goal: number | null, mark: Mark | null, };

export type Edit = { path: Array<string>, value: JsonValue, };

export type Entry = { 
/**
 * Empty where nothing refers to the entry.
 */
id: string, text: string, mark: Mark | null, };

export type Fault = { status: "unsolvable" | "invalid" | "stopped", reason: string, place: { line: number, column: number, length: number } | null, mends: Array<Mend>, readings: JsonValue | null, categories: JsonValue | null, 
/**
 * The puzzle, with what the reason speaks of marked.
 */
scene: Scene | null, };

export type Field = { 
/**
 * For an edit: the table and the name.
 */
path: Array<string>, label: string, 
/**
 * A picture is a list of rows here.
 */
value: JsonValue, picture: boolean, 
/**
 * What each string in it may be. Empty where it holds none, or any may do.
 */
choices: Array<Swatch>, };

export type Figure = { "figure": "grid" } & Grid | { "figure": "plates", holes: number, plates: Array<Plate>, } | { "figure": "dials", dials: Array<Dial>, } | { "figure": "table" } & Table;

export type Form = { rows: number, columns: number, holes: Array<Cell>, 
/**
 * How many cells the board has.
 */
cells: number, 
/**
 * How many the pieces have together, unless one is unlimited.
 */
squares: number | null, 
/**
 * The pieces to choose from, also those of which there is no copy yet.
 */
pieces: Array<PieceCount>, 
/**
 * The pieces already put down, as the list under `placed` gives them.
 */
placed: Array<string>, };

export type Frame = { 
/**
 * The pieces that are about to clear are marked active.
 */
scene: Scene, 
/**
 * What they earn.
 */
points: number, 
/**
 * The board as a puzzle file.
 */
file: string, };

export type Grade = { 
/**
 * From 1; swaps of equal worth share a rank.
 */
rank: number, 
/**
 * How many swaps there were to choose from.
 */
of: number, 
/**
 * The points that the swap is expected to cost in the long run.
 */
behind: number, best: Cell, caption: string, };

export type Graded = { grade: Grade, turn: Turn, };

export type Grid = { rows: number, columns: number, holes: Array<Cell>, groups: Array<Group>, 
/**
 * Cells to highlight, whatever stands on them.
 */
marked: Array<[Cell, Mark]>, 
/**
 * Rows under water, from the bottom.
 */
water: number, 
/**
 * The groups lie loose, as on a tray: there are no walls to draw, and no cells to number.
 */
loose: boolean, };

export type Group = { id: string, label: string, tone: Tone, cells: Array<Cell>, mark: Mark | null, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type Mark = "active" | "fault" | "faint";

export type Mend = { caption: string, edits: Array<Edit>, };

export type News = { "news": "working", task: string, done: number, total: number | null, } | { "news": "better" } & Solution;

export type Panel = { 
/**
 * Empty where the figure needs no heading.
 */
title: string, figure: Figure, };

export type PieceCount = { name: string, tone: Tone, cells: Array<Cell>, 
/**
 * `None` is any number.
 */
count: number | null, };

export type Plate = { id: string, pin: number, goal: number, 
/**
 * What moves with this plate, in words.
 */
links: string, mark: Mark | null, };

export type Position = { scene: Scene, choices: Array<Choice>, solved: boolean, };

export type Review = { clean: boolean, verdict: string, details: string, };

export type Scene = { panels: Array<Panel>, };

export type Screenshot = { text: string, rows: Array<string>, left: number, top: number, pitch: number, };

export type Solution = { summary: string, steps: Array<Step>, notes: Array<string>, shortest: boolean, 
/**
 * Whether there are or may be other solutions, or this one rests on an assumption.
 */
unsure: boolean, 
/**
 * How many solutions there are, in words that spoil nothing.
 */
standing: string | null, assumptions: Array<string>, 
/**
 * How many of the steps may be given as hints.
 */
hints: number, review: Review | null, readings: JsonValue | null, categories: JsonValue | null, };

export type Standing = { frame: Frame, points: number, };

export type Step = { name: string, caption: string, because: Array<string>, };

export type Swatch = { value: string, name: string, tone: Tone, };

export type Table = { 
/**
 * Empty where the columns need no headings.
 */
headings: Array<string>, rows: Array<Array<Entry>>, };

export type Tone = "red" | "blue" | "green" | "yellow" | "violet" | "orange" | "teal" | "pink" | "lime" | "sky" | "brown" | "navy" | "grey" | "black" | "white" | "plain";

export type Turn = { points: number, 
/**
 * One for each stage of the cascade, and then the settled board.
 */
frames: Array<Frame>, };

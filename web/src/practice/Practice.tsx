// Bilge to practise on. The solver grades every swap.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Build } from "../core/api.ts";
import { useCore } from "../core/load.ts";
import type { Cell, Grid } from "../core/types.ts";
import { amend } from "../kept/visit.ts";
import { linkTo } from "../route.ts";
import { GridFigure } from "../scene/GridFigure.tsx";
import { Choices, Toggle } from "../ui/controls.tsx";
import { ARROWS } from "../ui/keys.ts";
import { Loading } from "../ui/lazy.tsx";
import { counted } from "../ui/words.ts";
import { type Setup, useGame } from "./game.ts";
import "../styles/practice.css";

const anySeed = (): number => Math.floor(Math.random() * 1e6);

const addressOf = ({ seed, colours, water, creatures }: Setup): string =>
  `#practice&seed=${seed}&colours=${colours}&water=${water}&creatures=${Number(creatures)}`;

function Board(props: { grid: Grid; hint?: Cell; onSwap(cell: Cell): void }): JSX.Element {
  const { rows, columns } = props.grid;
  const [cursor, setCursor] = useState<Cell>({ row: 0, column: 0 });
  const within = (row: number, column: number): Cell => ({
    row: Math.max(0, Math.min(rows - 1, row)),
    column: Math.max(0, Math.min(columns - 2, column)),
  });
  // As in the game, the pointer takes the pair whose shared border is nearest.
  const pairAt = (event: MouseEvent): Cell => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const [x, y] = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    return within(Math.floor(y * rows), Math.round(x * columns) - 1);
  };
  const press = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    setCursor(within(cursor.row + arrow.row, cursor.column + arrow.column));
  };
  const over = ({ row, column }: Cell): Record<string, number> => ({ "--row": row, "--column": column });
  return (
    <div class="board">
      <GridFigure grid={props.grid} />
      <button
        type="button"
        aria-label={`Swap row ${cursor.row + 1}, columns ${cursor.column + 1} and ${cursor.column + 2}. The arrow keys choose another pair.`}
        onKeyDown={press}
        onPointerMove={(event) => setCursor(pairAt(event))}
        onClick={(event) => props.onSwap(event.detail === 0 ? cursor : pairAt(event))}
      >
        <span class="pair cursor" style={over(cursor)} />
        {props.hint && <span class="pair hint" style={over(props.hint)} />}
      </button>
    </div>
  );
}

function Table({ build, setup }: { build: Build; setup: Setup }): JSX.Element {
  const game = useGame(build, setup);
  const { frame, moves, points, grade, hint } = game;
  useEffect(() => {
    document.title = `Bilge practice: ${counted(moves, "move")}, ${counted(points, "point")}`;
  }, [moves, points]);
  const figure = frame?.scene.panels[0]?.figure;
  const [asked, setAsked] = useState<Partial<Setup>>();
  const deal = (changes: Partial<Setup>): void => location.assign(addressOf({ ...setup, seed: anySeed(), ...changes }));
  const change = moves > 0 ? setAsked : deal;
  const wanted = { ...setup, ...asked };
  const advice = hint && `Swap row ${hint.row + 1}, columns ${hint.column + 1} and ${hint.column + 2}.`;
  return (
    <div class="practice" data-moves={moves} data-points={points} data-file={frame?.file}>
      <div class="tank">{figure?.figure === "grid" && <Board grid={figure} hint={hint} onSwap={game.swap} />}</div>
      <div class="stack">
        <h1>Bilge practice</h1>
        <dl class="score">
          <div>
            <dt>Moves</dt>
            <dd id="moves">{moves}</dd>
          </div>
          <div>
            <dt>Points</dt>
            <dd id="points">{points}</dd>
          </div>
          <div>
            <dt>A move</dt>
            <dd>{(points / (moves || 1)).toFixed(1)}</dd>
          </div>
          <div>
            <dt>Best swaps</dt>
            <dd>{game.best}</dd>
          </div>
        </dl>
        <p class={grade?.rank === 1 && !advice ? "grade best" : "grade"} role="status">
          {game.problem ?? advice ?? grade?.caption ?? "Tap between two neighbours to swap them. Lines of three clear."}
        </p>
        <div class="row">
          <button type="button" class="primary" onClick={game.advise}>
            Show the best swap
          </button>
          <button type="button" onClick={() => change({})}>
            New game
          </button>
          {frame && (
            <a class="button" href={linkTo(frame.file)}>
              Study this board
            </a>
          )}
        </div>
        <Choices
          label="Colours"
          value={wanted.colours}
          options={[
            [5, "5"],
            [6, "6"],
            [7, "7"],
          ]}
          onChange={(colours) => change({ ...asked, colours })}
        />
        <Toggle
          label="Crabs, pufferfish and jellyfish"
          value={wanted.creatures}
          onChange={(creatures) => change({ ...asked, creatures })}
        />
        {asked && (
          <div class="notice toast" role="alert">
            End this game, and deal a new one?
            <button type="button" class="primary" onClick={() => deal(asked)}>
              End it
            </button>
            <button type="button" onClick={() => setAsked(undefined)}>
              Play on
            </button>
          </div>
        )}
      </div>
    </div>
  );
}

export function Practice({ options }: { options: URLSearchParams }): JSX.Element {
  const core = useCore("bilge");
  const [setup] = useState<Setup>(() => ({
    seed: Number(options.get("seed") ?? anySeed()) >>> 0,
    colours: Number(options.get("colours") ?? 6),
    water: Number(options.get("water") ?? 3),
    creatures: options.get("creatures") === "1",
  }));
  useEffect(() => amend({}, addressOf(setup)), [setup]);
  useEffect(() => void scrollTo(0, 0), []);
  return typeof core === "object" ? <Table build={core.build} setup={setup} /> : <Loading failed={core === "failed"} />;
}

// Dials in a row, and what each move does to them. A start that is a picture gets the form for lights.

import type { JSX } from "preact";
import { kindNamed, LIGHTS } from "../kinds.ts";
import { DialFace } from "../scene/DialFace.tsx";
import { Choices, IconButton, More, Part, Stepper, TextField, Toggle } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { upTo } from "../ui/words.ts";
import { commaList, entriesIn, type FormProps, freshName, listIn, renamed, resized, unfit, wholeIn } from "./form.ts";
import { LightsForm } from "./LightsForm.tsx";
import { MoveCard } from "./MoveCard.tsx";

const MOST_DIALS = 24;
const MOST_MOVES = 48;
const MOST_POSITIONS = 360;

/** `null` is a dial that may end anywhere. */
type Spot = number | null;

function Row(props: {
  what: string;
  spots: Spot[];
  sizes: number[];
  names: string[];
  mayBeFree?: boolean;
  onChange(spots: Spot[]): void;
}): JSX.Element {
  return (
    <div class="dial-row">
      {props.spots.map((at, dial) => {
        const positions = props.sizes[dial] ?? 1;
        const stops = positions + Number(props.mayBeFree ?? false);
        const turn = (by: number): void => {
          const to = ((at ?? positions) + by + stops) % stops;
          props.onChange(props.spots.with(dial, to === positions ? null : to));
        };
        const label = `${props.what} of dial ${dial + 1}`;
        return (
          <div key={dial}>
            <span class="help">Dial {dial + 1}</span>
            {at === null ? (
              <div class="dial free">Any</div>
            ) : (
              <DialFace dial={{ positions, names: props.names, at, goal: null, mark: null }} />
            )}
            <div class="stepper">
              <IconButton icon="minus" label={`${label}: back`} onClick={() => turn(-1)} />
              <IconButton icon="plus" label={`${label}: on`} onClick={() => turn(1)} />
            </div>
          </div>
        );
      })}
    </div>
  );
}

function Moves({
  moves,
  dials,
  set,
}: {
  moves: [string, number[]][];
  dials: number;
  set: FormProps["set"];
}): JSX.Element {
  const write = (entries: [string, number[]][]): void => set({ moves: Object.fromEntries(entries) });
  const add = (): void =>
    write([
      ...moves,
      [
        freshName(
          "turn",
          moves.map(([name]) => name),
        ),
        resized([], dials, 0),
      ],
    ]);
  return (
    <>
      {moves.map(([name, amounts], index) => (
        <MoveCard
          key={index}
          {...{ index, name }}
          onRename={(typed) => set({ moves: renamed(moves, index, typed) })}
          onRemove={() => write(moves.toSpliced(index, 1))}
        >
          <div class="row">
            {amounts.map((amount, dial) => (
              <Stepper
                key={dial}
                label={`Dial ${dial + 1}`}
                value={amount}
                onChange={(by) => write(moves.with(index, [name, amounts.with(dial, by)]))}
              />
            ))}
          </div>
        </MoveCard>
      ))}
      <button type="button" disabled={moves.length >= MOST_MOVES} onClick={add}>
        <Icon name="plus" />
        Add a move
      </button>
    </>
  );
}

function RingsForm({ values, set }: FormProps): JSX.Element {
  const given = Array.isArray(values.positions) ? listIn(values.positions, MOST_POSITIONS) : undefined;
  const names = typeof given?.[0] === "string" ? given.map(String) : [];
  const spotIn = (value: unknown): Spot => {
    if (value === "?") return null;
    return wholeIn(
      names.length > 0 ? names.findIndex((name) => name.toLowerCase() === String(value).toLowerCase()) : value,
      0,
    );
  };
  const start = listIn(values.start, MOST_DIALS).map(spotIn);
  const dials = start.length;
  const sizes = upTo(dials).map((dial) =>
    wholeIn(names.length || (given ? given[dial] : values.positions), 1, MOST_POSITIONS),
  );
  const isSame = String(values.goal).toLowerCase() === "same";
  const goal = Array.isArray(values.goal)
    ? values.goal.map(spotIn)
    : resized([], dials, isSame ? 0 : spotIn(values.goal ?? 0));
  const moves = entriesIn(values.moves, MOST_MOVES).map(([name, amounts]): [string, number[]] => [
    name,
    listIn(amounts, dials).map((by) => wholeIn(by)),
  ]);
  if (goal.length !== dials || moves.some(([, amounts]) => amounts.length !== dials)) unfit();

  const words = (spots: Spot[], within = sizes, called = names): unknown[] =>
    within.map((size, dial) =>
      spots[dial] === null ? "?" : (called[(spots[dial] ?? 0) % size] ?? (spots[dial] ?? 0) % size),
    );
  const reshape = (within: number[], called = names): void =>
    set({
      positions: called.length > 0 ? called : new Set(within).size > 1 ? within : within[0],
      start: words(start, within, called),
      goal: isSame ? "same" : words(goal, within, called),
      moves: Object.fromEntries(moves.map(([name, amounts]) => [name, resized(amounts, within.length, 0)])),
    });
  const rename = (called: string[]): void =>
    reshape(
      sizes.map((size) => called.length || size),
      called,
    );
  return (
    <>
      <Part title="How do the dials stand?" help="Call any one direction 0, and count on from it clockwise.">
        <div class="row">
          <Stepper
            label="Dials"
            value={dials}
            least={1}
            most={MOST_DIALS}
            onChange={(count) => reshape(resized(sizes, count, sizes[0] ?? 4))}
          />
          <Stepper
            label="Positions"
            value={sizes[0] ?? 4}
            least={2}
            most={MOST_POSITIONS}
            onChange={(count) =>
              reshape(
                sizes.map(() => count),
                [],
              )
            }
          />
        </div>
        <Row what="Start" spots={start} {...{ sizes, names }} onChange={(spots) => set({ start: words(spots) })} />
      </Part>
      <Part title="Where must they end?">
        <Toggle
          label="Anywhere, as long as they are all alike"
          value={isSame}
          onChange={(same) => set({ goal: same ? "same" : words(goal) })}
        />
        {!isSame && (
          <Row
            what="Goal"
            spots={goal}
            mayBeFree
            {...{ sizes, names }}
            onChange={(spots) => set({ goal: words(spots) })}
          />
        )}
      </Part>
      <Part
        title="What does each move do?"
        help="Work one lever in the game, and enter how far each dial turns: 1 is one position clockwise."
      >
        <Moves {...{ moves, dials, set }} />
        <Toggle
          label="Moves can also be made backwards"
          value={values.reversible === true}
          onChange={(on) => set({ reversible: on || null })}
        />
      </Part>
      <More title="Named positions, or dials of different sizes">
        <TextField
          label="Names of the positions, in order"
          placeholder="eagle, snake, whale"
          value={names.join(", ")}
          onChange={(typed) => rename(commaList(typed))}
        />
        <div class="row">
          {sizes.map((size, dial) => (
            <Stepper
              key={dial}
              label={`Positions of dial ${dial + 1}`}
              value={size}
              least={2}
              most={MOST_POSITIONS}
              onChange={(count) => reshape(sizes.with(dial, count), [])}
            />
          ))}
        </div>
      </More>
    </>
  );
}

export function DialsForm(props: FormProps): JSX.Element {
  const layout = typeof props.values.start === "string" ? "lights" : "dials";
  const start = (chosen: string): void =>
    props.replace(chosen === "lights" ? LIGHTS : (kindNamed("dials")?.blank ?? ""));
  return (
    <>
      <Choices
        label="Layout"
        bare
        value={layout}
        onChange={start}
        options={[
          ["dials", "Dials or rings"],
          ["lights", "A grid of lights"],
        ]}
      />
      {layout === "lights" ? <LightsForm {...props} /> : <RingsForm {...props} />}
    </>
  );
}

// A lock, in the order that a player learns it: the plates, their pins, and then what each plate drags.

import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { showAnswer } from "../answer/Status.tsx";
import { isBlankFile } from "../catalogue.ts";
import type { Values } from "../core/api.ts";
import { Choices, More, Part, Stepper } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { upTo } from "../ui/words.ts";
import { entriesIn, type FormProps, listIn, resized, unfit, wholeIn } from "./form.ts";

const MOST_PLATES = 20;
const MOST_HOLES = 15;
const USUAL_PLATES = [4, 5, 6, 7];
const WAYS = [
  [1, "Same way"],
  [-1, "Opposite"],
] as const;

/** For each plate, the numbers of those that it drags; negative for the opposite way. */
function linksIn({ matrix, links }: Values, plates: number): number[][] {
  const numbers = (list: unknown): number[] => listIn(list, plates).map((item) => wholeIn(item, -plates, plates));
  if (matrix === undefined) {
    const given = new Map(entriesIn(links, plates).map(([plate, list]) => [wholeIn(Number(plate), 1, plates), list]));
    return upTo(plates).map((plate) => numbers(given.get(plate + 1)));
  }
  if (links !== undefined) unfit();
  return resized(listIn(matrix, plates), plates, []).map((row, plate) =>
    numbers(row).flatMap((way, other) => (way === 0 || other === plate ? [] : [wholeIn(way, -1, 1) * (other + 1)])),
  );
}

function linkKeys(links: number[][]): Values {
  const entries = links.map((list, plate) => [plate + 1, list] as const).filter(([, list]) => list.length > 0);
  return { matrix: null, links: entries.length > 0 ? Object.fromEntries(entries) : null };
}

/** The digit of a key press, if it is one from 1 to `most`. */
function digitOf(event: KeyboardEvent, most: number): number | undefined {
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
  if (!isPlain || !/^[1-9]$/.test(event.key) || Number(event.key) > most) return undefined;
  event.preventDefault();
  return Number(event.key);
}

function Links(props: { links: number[][]; onChange(links: number[][]): void }): JSX.Element {
  const { links } = props;
  const [chosen, choose] = useState(1);
  const moved = Math.min(chosen, links.length);
  const dragged = links[moved - 1] ?? [];
  const wayOf = (other: number): number => Math.sign(dragged.find((link) => Math.abs(link) === other) ?? 0);
  const link = (other: number, way: number): void => {
    const list = [...dragged.filter((known) => Math.abs(known) !== other), ...(way ? [way * other] : [])];
    props.onChange(
      links.with(
        moved - 1,
        list.sort((a, b) => Math.abs(a) - Math.abs(b)),
      ),
    );
  };
  const press = (event: KeyboardEvent): void => {
    const other = digitOf(event, links.length);
    if (other && other !== moved) link(other, [0, 1, -1][wayOf(other) + 1] ?? 0);
  };
  const isLast = moved === links.length;
  const next = (): void => (isLast ? showAnswer() : choose(moved + 1));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: digits are short cuts for the buttons inside
    <div class="stack links" onKeyDown={press}>
      <Choices<number>
        label="The plate that you move"
        value={moved}
        onChange={choose}
        options={links.map((_, plate) => [plate + 1, String(plate + 1)])}
      />
      <div class="plate-rows">
        {links.map((_, index) => {
          const plate = index + 1;
          return (
            <fieldset
              key={plate}
              class={plate === moved ? "plate-row moved" : "plate-row"}
              aria-label={`Plate ${plate} moves`}
            >
              <b>{plate}</b>
              {plate === moved ? (
                <span>You move this plate</span>
              ) : (
                WAYS.map(([way, words]) => (
                  <button
                    key={way}
                    type="button"
                    aria-pressed={wayOf(plate) === way}
                    onClick={() => link(plate, wayOf(plate) === way ? 0 : way)}
                  >
                    <Icon name={way > 0 ? "along" : "against"} />
                    {words}
                  </button>
                ))
              )}
            </fieldset>
          );
        })}
      </div>
      <button type="button" class="primary onward" onClick={next}>
        {isLast ? "To the answer" : "Next plate"}
        <Icon name="next" />
      </button>
      <ul class="help link-list" aria-label="Links so far">
        {links.map(
          (list, plate) =>
            list.length > 0 && (
              <li key={plate}>
                <b>{plate + 1}</b> moves {list.map((link) => (link > 0 ? link : `${-link} opposite`)).join(", ")}
              </li>
            ),
        )}
      </ul>
      <p class="help keys">
        By keyboard: a plate's number marks it, twice for opposite, and <kbd translate={false}>Enter</kbd> goes on.
      </p>
    </div>
  );
}

export function LockForm({ text, values, set }: FormProps): JSX.Element {
  const holes = wholeIn(values.holes ?? 7, 1, MOST_HOLES);
  const middle = Math.ceil(holes / 2);
  const pins = listIn(values.start, MOST_PLATES).map((pin) => wholeIn(pin));
  const goals = Array.isArray(values.goal) ? values.goal.map((goal) => wholeIn(goal)) : undefined;
  const goal = goals ? middle : wholeIn(values.goal ?? middle);
  const links = linksIn(values, pins.length);
  const [form, group] = [useRef<HTMLDivElement>(null), useId()];
  const focus = (selector: string): void => form.current?.querySelector<HTMLElement>(selector)?.focus();
  useLayoutEffect(() => void (isBlankFile(text) && focus(":checked")), []);

  const setPlates = (plates: number): void => {
    const kept = resized(links, plates, []).map((list) => list.filter((link) => Math.abs(link) <= plates));
    set({
      start: resized(pins, plates, goal),
      ...(goals && { goal: resized(goals, plates, goal) }),
      ...linkKeys(kept),
    });
  };
  const typePlates = (event: KeyboardEvent): void => {
    const plates = digitOf(event, 9);
    if (!plates) return;
    setPlates(plates);
    focus(".pins input");
  };
  const typePin = (event: KeyboardEvent, plate: number): void => {
    const hole = digitOf(event, holes);
    if (!hole) return;
    set({ start: pins.with(plate, hole) });
    focus(plate + 1 < pins.length ? `.pins > :nth-child(${plate + 2}) input` : ".onward");
  };
  const counts = [...new Set([...USUAL_PLATES, pins.length])].sort((a, b) => a - b);
  return (
    <div class="stack" ref={form}>
      <Part title="How many plates?">
        {/* biome-ignore lint/a11y/noStaticElementInteractions: digits are short cuts for the choices inside */}
        <div onKeyDown={typePlates}>
          <Choices
            label="Plates"
            bare
            value={pins.length}
            onChange={setPlates}
            options={counts.map((count) => [count, String(count)])}
          />
        </div>
      </Part>
      <Part
        title="Which hole is each pin in?"
        help="Plate 1 is the one that the game starts on. Holes count from the left."
      >
        <div class="plate-rows pins">
          {pins.map((pin, plate) => (
            <fieldset
              key={plate}
              class="plate-row"
              aria-label={`Pin of plate ${plate + 1}`}
              onKeyDown={(event) => typePin(event, plate)}
            >
              <b>{plate + 1}</b>
              <div class="holes">
                {upTo(holes).map((index) => (
                  <label key={index} class={index + 1 === (goals?.[plate] ?? goal) ? "goal" : undefined}>
                    <input
                      type="radio"
                      name={`${group}-${plate}`}
                      aria-label={`Hole ${index + 1}`}
                      checked={pin === index + 1}
                      onChange={() => set({ start: pins.with(plate, index + 1) })}
                    />
                    <span>{index + 1}</span>
                  </label>
                ))}
              </div>
            </fieldset>
          ))}
        </div>
        <p class="help keys">By keyboard: type the number of plates, and then each pin's hole.</p>
      </Part>
      {pins.length > 1 && (
        <Part
          title="What moves with each plate?"
          help="Nudge one plate in the game, and mark the others that move too."
        >
          <Links links={links} onChange={(changed) => set(linkKeys(changed))} />
        </Part>
      )}
      <More title="Another size of lock">
        <div class="row">
          <Stepper label="Number of plates" value={pins.length} least={1} most={MOST_PLATES} onChange={setPlates} />
          <Stepper
            label="Holes"
            value={holes}
            least={2}
            most={MOST_HOLES}
            onChange={(count) => set({ holes: count, start: pins.map((pin) => Math.min(pin, count)) })}
          />
          {!goals && (
            <Stepper label="Goal hole" value={goal} least={1} most={holes} onChange={(hole) => set({ goal: hole })} />
          )}
        </div>
      </More>
    </div>
  );
}

import type { JSX } from "preact";

/** A message from the core, which quotes the player's own words between backticks. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <span key={text}>
      {text.split(/`([^`]*)`/).map((part, at) =>
        at % 2 ? (
          <code key={at} translate={false}>
            {part}
          </code>
        ) : (
          part
        ),
      )}
    </span>
  );
}

/** Keys to press, pieces' letters and cells' names. */
const CODES = /\b((?:[A-Z]+\d*|r\d+c\d+)(?: (?:[A-Z]+\d*|r\d+c\d+))*)\b/;

/** Words about an answer. A translator may change their order, so other words get another element. */
export function Coded({ text }: { text: string }): JSX.Element {
  const kept = (code: string, at: number): JSX.Element => (
    <span key={at} translate={false}>
      {code}
    </span>
  );
  return <span key={text}>{text.split(CODES).map((part, at) => (at % 2 ? kept(part, at) : part))}</span>;
}

import type { JSX } from "preact";

/** A message from the core, which quotes the player's own words between backticks. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <span>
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

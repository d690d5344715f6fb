// One of a file's `[moves]`, with its name and a button that removes it.

import type { ComponentChildren, JSX } from "preact";
import { IconButton, Synced } from "../ui/controls.tsx";

export function MoveCard(props: {
  index: number;
  name: string;
  onRename(name: string): void;
  onRemove(): void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <fieldset class="card" aria-label={`Move ${props.index + 1}`}>
      <div class="row tight">
        <Synced label="Name of the move" value={props.name} onCommit={(input) => props.onRename(input.value.trim())} />
        <IconButton icon="close" label="Remove the move" onClick={props.onRemove} />
      </div>
      {props.children}
    </fieldset>
  );
}

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { openFile } from "../opening.ts";
import { linkTo, shortLinkTo } from "../route.ts";
import { FileButton, IconButton } from "../ui/controls.tsx";
import { download } from "../ui/files.ts";
import { Icon } from "../ui/Icon.tsx";
import type { Draft } from "./draft.ts";

export function Toolbar({ draft, title }: { draft: Draft; title: string }): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  // Made ahead, since Safari lets a page copy only in the very tap.
  const [short, setShort] = useState<{ text: string; link: string }>();
  useEffect(() => {
    setCopied(false);
    void shortLinkTo(draft.text).then((link) => setShort({ text: draft.text, link }));
  }, [draft.text]);
  const share = async (): Promise<void> => {
    const link = new URL(short?.text === draft.text ? short.link : linkTo(draft.text), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      prompt("Copy this link:", link);
    }
  };
  return (
    <div class="toolbar">
      <button type="button" aria-disabled={!draft.canUndo} onClick={draft.undo}>
        <Icon name="undo" />
        Undo
      </button>
      <IconButton icon="redo" label="Redo" disabled={!draft.canRedo} onClick={draft.redo} />
      <button type="button" aria-live="polite" onClick={share}>
        <Icon name={isCopied ? "solved" : "link"} />
        {isCopied ? "Copied" : "Copy link"}
      </button>
      <FileButton onFile={openFile}>Open</FileButton>
      <IconButton icon="download" label="Download" onClick={() => download(draft.text, title)} />
    </div>
  );
}

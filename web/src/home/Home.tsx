// The first screen: a picture for each kind, and a search by game.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { EXAMPLES } from "../examples.ts";
import { glance, KINDS, type Kind, kindNamed } from "../kinds.ts";
import { linkTo } from "../route.ts";
import { drafts } from "../storage.ts";
import { FileButton } from "../ui/controls.tsx";
import { textOf } from "../ui/files.ts";
import { Icon } from "../ui/Icon.tsx";
import { Thumbnail } from "./Thumbnail.tsx";

const BROKEN_LINK = "That link is damaged, perhaps cut short. Ask for it again, or enter the puzzle here.";
/** Browsers refuse a longer address. */
const LONGEST_LINK = 1_000_000;

const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|['’]/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Those that match the most words of the query, so that "gothic remake chest" still finds the lock. */
function best<T>(query: string, items: T[], textOf: (item: T) => string): T[] {
  const wanted = wordsOf(query).filter((word) => !["the", "of", "a", "puzzle"].includes(word));
  const scores = items.map((item) => {
    const words = wordsOf(textOf(item));
    const found = wanted.filter((word) => words.some((known) => known.startsWith(word)));
    return found.some((word) => word.length > 1 || wanted.length === 1) ? found.length : 0;
  });
  const top = Math.max(...scores);
  return wanted.length === 0 ? items : items.filter((_, index) => top > 0 && scores[index] === top);
}

function Files({ title, files }: { title: string; files: { kind: string; text: string }[] }): JSX.Element | null {
  if (files.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul class="files">
        {files.map(({ kind, text }) => (
          <li key={text}>
            <a href={linkTo(text)}>
              <Thumbnail name={kind} />
              <span>{glance(text, "title") || kindNamed(kind)?.label || "Your puzzle"}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Kinds({ kinds }: { kinds: Kind[] }): JSX.Element {
  return (
    <ul class="kinds">
      {kinds.map((kind) => (
        <li key={kind.name}>
          <a href={linkTo(kind.blank)}>
            <Thumbnail name={kind.name} />
            <strong>{kind.label}</strong>
            <span>{kind.about}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}

function Found({ query }: { query: string }): JSX.Element {
  const named = best(query, EXAMPLES, (example) => example.title);
  const matching = best(query, KINDS, (kind) => `${kind.name} ${kind.label} ${kind.words}`);
  const kinds = KINDS.filter((kind) => matching.includes(kind) || named.some((example) => example.kind === kind.name));
  const alike = EXAMPLES.filter((example) => kinds.some((kind) => kind.name === example.kind));
  return (
    <>
      <Files title="Ready examples" files={named.length > 0 ? named : alike} />
      <section>
        <h2>{kinds.length > 0 ? "Or enter your own" : "Nothing by that name. Which of these looks like it?"}</h2>
        <Kinds kinds={kinds.length > 0 ? kinds : KINDS} />
      </section>
    </>
  );
}

export function Home({ brokenLink }: { brokenLink: boolean }): JSX.Element {
  const [query, setQuery] = useState("");
  useEffect(() => {
    document.title = "Unstuck";
  }, []);
  const [problem, setProblem] = useState(brokenLink ? BROKEN_LINK : "");
  const open = async (file: File): Promise<void> => {
    const link = linkTo(await textOf(file));
    if (link.length <= LONGEST_LINK) return location.assign(link);
    setProblem("That file is too large to be a puzzle file. For a screenshot, choose Bilge first.");
    scrollTo(0, 0);
  };
  const openFirst = (): void => document.querySelector<HTMLElement>(".home li a")?.click();
  return (
    <div class="home">
      {problem && (
        <p class="notice" role="status">
          {problem}
        </p>
      )}
      <div class="hero">
        <h1>What are you stuck on?</h1>
        <p>Tap in the puzzle from your game. Get the whole answer, or just a hint.</p>
        <label class="search">
          <Icon name="search" />
          <input
            type="search"
            aria-label="Search by game"
            placeholder="Search by game: Gothic, Talos, Blue Prince…"
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && query.trim() && openFirst()}
          />
        </label>
      </div>
      {query.trim() ? (
        <Found query={query} />
      ) : (
        <>
          <Files title="Carry on" files={drafts().slice(0, 3)} />
          <Kinds kinds={KINDS} />
        </>
      )}
      <div class="row">
        <FileButton onFile={open}>Open a puzzle file</FileButton>
        <a class="button" href="#practice">
          <Icon name="play" />
          Practise Bilge
        </a>
      </div>
      {!query.trim() && <Files title="Ready examples" files={EXAMPLES} />}
      <footer>
        <p class="help">Everything is solved on this device. No account, no tracking, and it works offline.</p>
      </footer>
    </div>
  );
}

// The first screen: a picture for each kind, the catalogue, and a search by game.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { KINDS, type Kind, LISTED, type Listed } from "../catalogue.ts";
import { useKeptScroll } from "../kept/scroll.ts";
import { keep, recall } from "../kept/storage.ts";
import { visit } from "../kept/visit.ts";
import { openFile } from "../opening.ts";
import { linkTo } from "../route.ts";
import { FileButton } from "../ui/controls.tsx";
import { Icon } from "../ui/Icon.tsx";
import { Own } from "./Own.tsx";
import { best } from "./search.ts";
import { Thumbnail } from "./Thumbnail.tsx";

const BROKEN_LINK = "That link is damaged, perhaps cut short. Ask for it again, or enter the puzzle here.";

interface Link {
  /** Whose thumbnail it has. */
  name: string;
  title: string;
  games?: string[];
  text: string;
}

function Files({ title, files }: { title: string; files: Link[] }): JSX.Element | null {
  if (files.length === 0) return null;
  return (
    <section>
      <h2>{title}</h2>
      <ul class="files">
        {files.map(({ name, title, games = [], text }) => (
          <li key={text}>
            <a href={linkTo(text)}>
              <Thumbnail name={name} />
              <span>
                {title}
                <small>{games.filter((game) => !title.includes(game)).join(", ")}</small>
              </span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}

const blanksOf = (listed: Listed[]): Link[] =>
  listed.flatMap(({ blank, ...rest }) => (blank === null ? [] : [{ ...rest, text: blank }]));

const examplesOf = (listed: Listed[]): Link[] =>
  listed.filter(({ entry }) => !entry).map((known) => ({ ...known, text: known.example }));

function Kinds({ kinds }: { kinds: Kind[] }): JSX.Element {
  return (
    <ul class="kinds">
      {kinds.map((kind) => (
        <li key={kind.name}>
          <a href={linkTo(kind.blank)}>
            <Thumbnail name={kind.name} />
            <strong>{kind.title}</strong>
            <span>{kind.about}</span>
          </a>
        </li>
      ))}
    </ul>
  );
}

function Found({ query }: { query: string }): JSX.Element {
  const named = best(query, LISTED, ({ name, title, games, words }) => [name, title, ...games, words].join(" "));
  const matching = best(query, KINDS, ({ name, title, words }) => [name, title, words].join(" "));
  const kinds = KINDS.filter((kind) => matching.includes(kind) || named.some((known) => known.kind === kind.name));
  const shown = named.length > 0 ? named : LISTED.filter((known) => kinds.some((kind) => kind.name === known.kind));
  return (
    <>
      <Files title="Tap in your own" files={blanksOf(shown)} />
      <Files title="Ready examples" files={examplesOf(shown)} />
      <section>
        <h2>{kinds.length > 0 ? "Or start from its kind" : "Nothing by that name. Which of these looks like it?"}</h2>
        <Kinds kinds={kinds.length > 0 ? kinds : KINDS} />
      </section>
    </>
  );
}

export function Home({ brokenLink }: { brokenLink: boolean }): JSX.Element {
  const [name] = useState(`home ${visit().id}`);
  const [query, setQuery] = useState(recall<string>("sessionStorage", `${name} search`) ?? "");
  const search = (typed: string): void => {
    keep("sessionStorage", `${name} search`, typed);
    setQuery(typed);
  };
  useKeptScroll(recall("sessionStorage", `${name} scroll`) ?? 0, (top) =>
    keep("sessionStorage", `${name} scroll`, top),
  );
  useEffect(() => {
    document.title = "Unstuck";
  }, []);
  const openFirst = (): void => document.querySelector<HTMLElement>(".home li a")?.click();
  return (
    <div class="home">
      {brokenLink && (
        <p class="notice" role="status">
          {BROKEN_LINK}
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
            onInput={(event) => search(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && query.trim() && openFirst()}
          />
        </label>
      </div>
      <Own query={query.trim()} />
      {query.trim() ? <Found query={query} /> : <Kinds kinds={KINDS} />}
      <div class="row">
        <FileButton onFile={openFile}>Open a puzzle file or picture</FileButton>
        <a class="button" href="#practice">
          <Icon name="play" />
          Practise Bilge
        </a>
      </div>
      {!query.trim() && <Files title="By name" files={blanksOf(LISTED)} />}
      {!query.trim() && <Files title="Ready examples" files={examplesOf(LISTED)} />}
      <footer>
        <p class="help">Everything is solved on this device. No account, no tracking, and it works offline.</p>
      </footer>
    </div>
  );
}

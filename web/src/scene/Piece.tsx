// The art called gems: pieces, each on a unit square. Every colour has its own outline and pattern.

import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { Label } from "./Label.tsx";

function polygon(corners: number, turn: number, radius: number): string {
  const points = Array.from({ length: corners }, (_, corner) => {
    const angle = ((corner + turn) / corners) * 2 * Math.PI;
    return `${(Math.sin(angle) * radius).toFixed(1)} ${(-Math.cos(angle) * radius).toFixed(1)}`;
  });
  return `M${points.join("L")}z`;
}

const disc = (radius: number, x = 0, y = 0): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

interface Look {
  name: string;
  /** Filled shapes, each with its colour, from the back. */
  shapes: [string, string][];
  pen: string;
  pattern: string;
}

const look = (name: string, shape: string, fill: string, pattern: string, pen: string): Look => ({
  name,
  shapes: [[shape, fill]],
  pattern,
  pen,
});

const COLOURS = new Map([
  ["R", look("red disc", disc(40), "#ef5b4f", disc(18), "#ffe3dc")],
  ["B", look("blue square", "M-37-37h74v74h-74z", "#3b78e7", "M-22-14h44M-22 14h44", "#d6e6ff")],
  ["G", look("green hexagon", polygon(6, 0.5, 42), "#35b36b", "M-13-18v36M13-18v36", "#0b4f2a")],
  ["Y", look("yellow diamond", polygon(4, 0, 42), "#f9ce3c", "M0-16v32M-16 0h32", "#8a5a00")],
  ["V", look("violet pentagon", polygon(5, 0, 42), "#a66be8", "M-17 12L0-12l17 24", "#f1e4ff")],
  ["O", look("orange triangle", "M-40-34h80L0 40z", "#f7923a", disc(4, 0, -9), "#6d2f00")],
  ["T", look("pale octagon", polygon(8, 0.5, 42), "#cdeeea", "M-16-16l32 32M16-16l-32 32", "#1f5f63")],
]);

// The screenshot reader knows a creature by where its colours lie, so these follow the game in that.
const CREATURES = new Map<string, Look>([
  ["*", look("pufferfish", "M-40 0q30-32 62-4l18-12v32L22 4q-32 28-62-4z", "#ecd24a", "M-22-3h.1", "#3d3410")],
  [
    "&",
    look(
      "crab",
      `M-28 20a28 22 0 0156 0l9 16H-37zM-26 14l-8-28h2zM26 14l8-28h-2z${disc(8, -31, -20)}${disc(8, 31, -20)}`,
      "#f0763b",
      "M-10 14h.1M10 14h.1",
      "#401400",
    ),
  ],
  [
    "%",
    {
      name: "jellyfish",
      shapes: [
        ["M-22 0l-3 38M-7 0v40M7 0v40M22 0l3 38", "#9a6be0"],
        ["M-34 0a34 36 0 0168 0z", "#4fd6cf"],
      ],
      pattern: "M-16-12h.1M0-24h.1M16-12h.1",
      pen: "#f58fd0",
    },
  ],
]);

export const CREATURE_LABELS = [...CREATURES.keys()];
export const COLOUR_LABELS = [...COLOURS.keys()];

/** Pieces cut from the player's own screenshot, by label. They stand in for our art. */
export const Cuttings = createContext(new Map<string, string>());

/** Gives a board's labels their art. A colour's initial keeps its own, and other letters take what is left. */
export function artFor(labels: string[]): (label: string) => string {
  const used = new Set(labels);
  const others = [...used].filter((label) => /^[\p{L}\p{N}]/u.test(label) && !COLOURS.has(label)).sort();
  const free = COLOUR_LABELS.filter((label) => !used.has(label));
  return (label) => free[others.indexOf(label)] ?? label;
}

const lookOf = (art: string): Look | undefined => COLOURS.get(art) ?? CREATURES.get(art);

export const nameOfArt = (art: string): string => lookOf(art)?.name ?? art;

export function Piece({ label, art = label }: { label: string; art?: string }): JSX.Element {
  const cutting = useContext(Cuttings).get(label);
  if (cutting) return <image href={cutting} width="1" height="1" />;
  const drawn = lookOf(art);
  return (
    <g class="piece" transform="translate(.5 .5) scale(.01)" stroke-linejoin="round" stroke-linecap="round">
      {drawn?.shapes.map(([shape, fill]) => (
        <path key={fill} d={shape} fill={fill} stroke={fill} stroke-width="9" />
      ))}
      {drawn ? (
        <path d={drawn.pattern} fill="none" stroke={drawn.pen} stroke-width="10" />
      ) : (
        <Label text={art} size={60} />
      )}
    </g>
  );
}

import type { Step } from "../core/types.ts";

/** What one press of Next shows: a step, or several alike in a row. */
export interface Stage {
  caption: string;
  times: number;
  because: string[];
  /** How many steps are made by its end. */
  end: number;
}

/** No stage reaches across `cut` steps. */
export function stagesOf(steps: Step[], grouped: boolean, cut: number): Stage[] {
  const stages: Stage[] = [];
  for (const [index, step] of steps.entries()) {
    const [caption, last] = [step.caption, stages.at(-1)];
    if (grouped && index !== cut && last?.caption === caption)
      Object.assign(last, { times: last.times + 1, end: index + 1 });
    else stages.push({ caption, times: 1, because: step.because, end: index + 1 });
  }
  return stages;
}

export const written = ({ caption, times }: Stage): string => (times > 1 ? `${caption} ×${times}` : caption);

/** Resolves when it has been said, or cut short. */
export function say({ caption, times }: Stage): Promise<void> {
  const words = caption.replace(/\br(\d+)c(\d+)\b/g, "row $1 column $2") + (times > 1 ? `, ${times} times` : "");
  return new Promise((resolve) => {
    const speech = Object.assign(new SpeechSynthesisUtterance(words), { lang: "en" });
    speech.onend = speech.onerror = () => resolve();
    speechSynthesis.cancel();
    speechSynthesis.speak(speech);
  });
}

// Puzzles that are pasted as English: logic riddles and quizzes.

import type { JSX } from "preact";
import { More, Part, TextField } from "../ui/controls.tsx";
import { commaList, entriesIn, type FormProps, listIn, textIn } from "./form.ts";
import { Lists } from "./Lists.tsx";
import { Readings, TextArea } from "./Readings.tsx";

const MOST_CATEGORIES = 40;
const MOST_VALUES = 200;

const RIDDLE = `Ann, Bob and Cy live in three houses in a row.
Names: Ann, Bob, Cy
Pets: cat, dog, fish

1. Ann lives left of the dog's owner.
2. …`;

const QUIZ = `1. What is the answer to question 2?
   A. B   B. A   C. C
2. How many questions have the answer A?
   A. 0   B. 1   C. 2`;

/** A blank offers the other values of its word's category. */
function Blank(props: { name: string; word: string; lists: string[][]; onChange(word: string): void }): JSX.Element {
  const { word, onChange } = props;
  const [label, options] = [props.name.replaceAll("_", " "), props.lists.find((list) => list.includes(word))];
  if (!options) return <TextField label={label} value={word} onChange={onChange} />;
  return (
    <label class="field">
      <span>{label}</span>
      <select value={word} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}

export function LogicForm(props: FormProps): JSX.Element {
  const { values, set, edit, readings } = props;
  const blanks = entriesIn(values.blanks, MOST_VALUES);
  const lists = entriesIn(values.categories, MOST_CATEGORIES).map(([, list]) => listIn(list, MOST_VALUES).map(String));
  const isListed = values.text === undefined && (values.categories !== undefined || values.clues !== undefined);
  const key = isListed ? "clues" : "text";
  const table = (
    <Lists lists={values.categories ?? props.categories ?? undefined} onChange={(categories) => set({ categories })} />
  );
  const text = textIn(values[key]);
  const write = (typed: string, merge?: boolean): void => set({ [key]: typed }, merge);
  return (
    <>
      {blanks.length > 0 && (
        <Part
          title="Fill in the words of your riddle"
          help="The game changes these from one player to the next. They stand in the order of the clues."
        >
          <div class="blanks">
            {blanks.map(([name, word]) => (
              <Blank
                key={name}
                name={name}
                word={String(word)}
                lists={lists}
                onChange={(value) => edit([{ path: ["blanks", name], value }])}
              />
            ))}
          </div>
        </Part>
      )}
      {isListed && (
        <Part
          title="What is there to match up?"
          help="List each category's values with commas, in their own order if they have one."
        >
          {table}
        </Part>
      )}
      <Part
        title={isListed ? "What are the clues?" : "Paste the riddle"}
        help={isListed ? undefined : "All of it, in English: the lists of names and things, and the clues."}
      >
        <TextArea
          label={isListed ? "Clues" : "The riddle"}
          placeholder={isListed ? undefined : RIDDLE}
          value={text}
          onChange={write}
        />
      </Part>
      {!isListed && (
        <Part title="Check the lists" help="They are found in the riddle. Mend any that is wrong, or add one.">
          {table}
          {values.categories !== undefined && (
            <button type="button" onClick={() => set({ categories: null })}>
              Find them in the riddle again
            </button>
          )}
        </Part>
      )}
      <Readings noun="clue" {...{ readings, text, edit }} onChange={write} />
    </>
  );
}

export function QuizForm({ values, set, edit, readings }: FormProps): JSX.Element {
  const text = textIn(values.text);
  const given = entriesIn(values.given, MOST_VALUES).map(([question, answer]) => `${question} ${answer}`);
  const write = (typed: string, merge?: boolean): void => set({ text: typed }, merge);
  // What is not a number and a letter is passed on too, so that the core says what is wrong with it.
  const give = (typed: string): void => {
    const pairs = commaList(typed).map((item) => /^(\d+)\W*(.*)$/.exec(item)?.slice(1) ?? [item, ""]);
    set({ given: pairs.length > 0 ? Object.fromEntries(pairs) : null });
  };
  return (
    <>
      <Part title="Paste the quiz" help="Every question, with its number and its options.">
        <TextArea label="The quiz" placeholder={QUIZ} value={text} onChange={write} />
        <More title="Answers that need outside knowledge">
          <TextField label="Known answers" placeholder="20 E, 7 B" value={given.join(", ")} onChange={give} />
        </More>
      </Part>
      <Readings noun="question" {...{ readings, text, edit }} onChange={write} />
    </>
  );
}

#!/usr/bin/env python3
"""Writes the word lists in this folder from WordNet 3.0 (Debian: wordnet-base).

    python3 extract.py [FOLDER]      the folder of data.noun and the rest; /usr/share/wordnet where absent
"""

import re
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

SOURCE = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet")
HERE = Path(__file__).parent
Key = tuple[str, str]

# Lexicographer files, numbered as in lexnames(5WN).
PERSON, PLACES = 18, {15, 17}
THINGS = {3, 4, 5, 6, 8, 10, 11, 13, 14, 17, 20, 21, 27}
NOTIONS = {7, 9, 15, 19, 22, 23, 25, 28}
ACTIONS = {29, 30, 32, 33, 34, 35, 36, 38, 39, 40, 41}

# Whatever is a sort of one of these may deny, doubt or order what it is said of.
WARNINGS = """
    v: avoid.1 avoid.2 avoid.3 refuse.1 refuse.2 reject.1 reject.4 deny.1 dislike.1 hate.1 fear.2 lack.1 abstain.2
       refrain.1 forbid.1 prevent.1 prevent.2 abandon.2 abandon.4 discard.1 get_rid_of.1 omit.1 neglect.1 neglect.3 ignore.1
       ignore.3 exclude.1 exclude.2 exclude.3 oppose.1 object.1 protest.2 criticize.1 disparage.1 mock.1 complain.1 disapprove.1
       repel.2 disgust.1 sicken.1 displease.1 frighten.1 fail.1 fail.2 miss.1 discontinue.1 cancel.1 revoke.2 postpone.1 escape.1
       flee.1 forget.2 relinquish.1 waive.1 renounce.1 withdraw.1 destroy.1 destroy.2 kill.1 remove.1 vomit.1 spit.1 flinch.1
       pretend.1 imitate.1 deceive.1 deceive.2 misidentify.1 suspect.1 desire.1 intend.1 try.1 promise.1 beat.1 surpass.2
       exceed.1 precede.1 precede.2 precede.3 precede.4 follow.1 follow.2 succeed.2 supplant.1 overtake.1 overtake.2 border.5 surround.1
       approach.1 resemble.1 differ.1 equal.1 multiply.1 increase.1 increase.2 decrease.1 decrease.2 exchange.1
    n: refusal.1 refusal.2 rejection.1 avoidance.1 abstinence.2 denial.1 denial.2 prohibition.1 prohibition.5
       objection.2 protest.2 disapproval.1 disapproval.4 criticism.1 discourtesy.2 omission.1 nonaccomplishment.1 absence.1
       absence.2 lack.1 dislike.1 dislike.2 fear.1 hostility.1 hostility.2 hate.1 ill_health.1 symptom.1 mental_disorder.1
       pause.1 pause.2 termination.5 elimination.1 opposition.1 resistance.1 conflict.1 dispute.1 substitute.1 imitation.2
       opposite.2 adversary.1 enemy.1 enemy.2 rival.1 hater.1 abstainer.1 abstainer.2 critic.3 skeptic.1 stranger.1 stranger.2
       successor.1 predecessor.1 follower.2 deceiver.1 neighbor.1 victim.1 loser.1 winner.1 substitute.2 unfortunate.1
"""
KINDS = {
    "colours": "chromatic_color.1 achromatic_color.1 color.1",
    "drinks": "beverage.1",
    "foods": "food.1 food.2 edible_fruit.1",
    "animals": "animal.1",
    "pastimes": "diversion.1 sport.1 game.1 dancing.1",
}


@dataclass
class Synset:
    file: int
    lemmas: list[str]
    pointers: list[tuple[str, Key]]


def lines(name: str) -> list[list[str]]:
    return [line.split("|")[0].split() for line in (SOURCE / name).read_text().splitlines() if not line.startswith(" ")]


SYNSETS: dict[Key, Synset] = {}
SENSES: dict[str, dict[str, list[Key]]] = {}
for pos, name in {"n": "noun", "v": "verb", "a": "adj"}.items():
    for offset, file, _, count, *rest in lines(f"data.{name}"):
        end = 2 * int(count, 16)
        marks = rest[end + 1 : end + 1 + 4 * int(rest[end])]
        pointers = [(marks[at], (marks[at + 2].replace("s", "a"), marks[at + 1])) for at in range(0, len(marks), 4)]
        SYNSETS[pos, offset] = Synset(int(file), [lemma.split("(")[0] for lemma in rest[:end:2]], pointers)
    SENSES[pos] = {row[0]: [(pos, offset) for offset in row[-int(row[2]) :]] for row in lines(f"index.{name}")}

USES: Counter[tuple[str, str]] = Counter()
for sense, _, count in lines("cntlist.rev"):
    lemma, code = sense.split("%")
    USES[lemma, {"1": "n", "2": "v", "4": "r"}.get(code[0], "a")] += int(count)


def pointed(key: Key, symbols: str) -> list[Key]:
    return [to for symbol, to in SYNSETS[key].pointers if symbol in symbols.split()]


@cache
def ancestors(key: Key) -> frozenset[Key]:
    # A few verbs are their own ancestors, so this cannot recurse.
    found, waiting = {key}, [key]
    while waiting:
        new = set(pointed(waiting.pop(), "@ @i")) - found
        found |= new
        waiting += new
    return frozenset(found)


def named(text: str, pos: str = "n") -> set[Key]:
    keys = set()
    for name in text.split():
        if name.endswith(":"):
            pos = name[0]
        else:
            lemma, number = name.split(".")
            keys.add(SENSES[pos][lemma][int(number) - 1])
    return keys


def common(pos: str) -> dict[str, list[Key]]:
    """Single words, each with the senses in which it has no capital, commonest first."""
    words = (word for word in SENSES[pos] if re.fullmatch("[a-z]{3,13}|be|do|go", word))
    senses = {word: [key for key in SENSES[pos][word] if word in SYNSETS[key].lemmas] for word in words}
    return {word: keys for word, keys in senses.items() if keys}


def write(name: str, words: Iterable[str]) -> None:
    (HERE / f"{name}.txt").write_text(textwrap.fill(" ".join(sorted(set(words))), 120, break_on_hyphens=False) + "\n")


def places() -> list[str]:
    """For each place, its names and the words for its people."""
    people: dict[Key, set[str]] = defaultdict(set)
    for key, synset in SYNSETS.items():
        if key[0] == "a" or synset.file == PERSON:
            for place in pointed(key, "\\" if key[0] == "a" else "#m"):
                if place[0] == "n" and SYNSETS[place].file in PLACES and pointed(place, "@i"):
                    people[place] |= {lemma for lemma in synset.lemmas if re.fullmatch("[A-Z][a-z]+(_[A-Z][a-z]+)?", lemma)}
    rows = set()
    for place, words in people.items():
        names = [name for name in SYNSETS[place].lemmas if re.fullmatch("[A-Z][A-Za-z]{2,}(_[A-Z][a-z]+)?", name)]
        # A name counts for the place that it most often means.
        names = [name for name in names if place in SENSES["n"][name.lower()][:2]][:3]
        if names and words - set(names):
            rows.add(f"{' '.join(names)}: {' '.join(sorted(words - set(names)))}".lower())
    return sorted(rows)


def main() -> None:
    nouns, verbs, adjectives, roots = common("n"), common("v"), common("a"), named(WARNINGS)

    def warns(keys: list[Key]) -> bool:
        return any(ancestors(key) & roots for key in keys)

    def is_person(word: str) -> bool:
        senses = nouns[word] if word.endswith(("man", "ist", "ian")) else nouns[word][:1]
        return any(SYNSETS[key].file == PERSON for key in senses)

    outdoing = {word for word in verbs if word.startswith("out") and word[3:] in verbs} - {"outfit", "outline", "output"}
    doubtful = outdoing | {word for word, keys in verbs.items() if warns(keys[:2])}
    is_noun = {word for word in nouns if word not in adjectives or USES[word, "n"] >= USES[word, "a"]}
    write("warning-verbs", (word for word, keys in verbs.items() if warns(keys[:1]) or word in outdoing))
    write("warning-nouns", (word for word in is_noun if warns(nouns[word][:1])))
    write("notions", (word for word in is_noun if SYNSETS[nouns[word][0]].file in NOTIONS))
    write("things", (word for word in is_noun if SYNSETS[nouns[word][0]].file in THINGS))
    write("people", filter(is_person, is_noun))
    write("verbs", verbs)
    write("actions", (word for word, keys in verbs.items() if SYNSETS[keys[0]].file in ACTIONS and word not in doubtful))
    write("adjectives", (word for word in adjectives if USES[word, "a"] and not re.search("^(un|non|dis|anti)|less$", word)))
    for name, kinds in KINDS.items():
        tops = named(kinds)
        write(name, (word for word, keys in nouns.items() if any(ancestors(key) & tops for key in keys[:4])))
    for name, known in (("verb", verbs), ("noun", nouns)):
        forms = [(form, base) for form, base, *_ in lines(f"{name}.exc") if base in known and form.isalpha() and form != base]
        irregular = [(form, base) for form, base in forms if not re.fullmatch(f"{base[:-1]}..?(ed|ing|es)", form)]
        write(f"irregular-{name}s", (f"{form}:{base}" for form, base in irregular))
    (HERE / "places.txt").write_text("\n".join(places()) + "\n")


main()

//! Random conditions over a small grid and two unknowns, against trying every value.

use rand::seq::IndexedRandom;

use super::*;

/// `x`, `y`, and the grid's cells row by row, each from 1 to 3.
type Values = [i64; 6];
const SLOTS: [&str; 6] = ["x", "y", "r1c1 of g", "r1c2 of g", "r2c1 of g", "r2c2 of g"];

/// One thing that a condition says: how it is quoted, the slots that it reads, and whether it holds.
struct Said {
    quote: String,
    reads: Vec<usize>,
    holds: Box<dyn Fn(&Values) -> bool>,
}

fn said(quote: String, reads: &[usize], holds: impl Fn(&Values) -> bool + 'static) -> Said {
    Said { quote, reads: reads.to_vec(), holds: Box::new(holds) }
}

/// A condition of that form, with its parts. Rounds over unknowns are quoted alike, so they are taken as one.
fn condition(form: usize, n: i64) -> (String, Vec<Said>) {
    let whole = |text: String, reads: &[usize], holds: fn(&Values, i64) -> bool| {
        (text.clone(), vec![said(text, reads, move |values| holds(values, n))])
    };
    match form {
        0 => whole(format!("x + y = {}", n + 2), &[0, 1], |v, n| v[0] + v[1] == n + 2),
        1 => whole(format!("g[1][0] * x != {n}"), &[0, 4], |v, n| v[4] * v[0] != n),
        2 => whole(format!("sum(2 * g[r][1] for r in range(2)) < {n} + 4"), &[3, 5], |v, n| 2 * (v[3] + v[5]) < n + 4),
        3 => whole(format!("|y - g[0][0]| = {n} - 1"), &[1, 2], |v, n| (v[1] - v[2]).abs() == n - 1),
        4 => (
            format!("all(v >= {n} for v in [x, y])"),
            vec![said(format!("v >= {n}"), &[0, 1], move |v| v[0] >= n && v[1] >= n)],
        ),
        5 => (
            format!("all(w <= {n} for w in [x + 1, 2 * y])"),
            vec![said(format!("w <= {n}"), &[0, 1], move |v| v[0] < n && 2 * v[1] <= n)],
        ),
        6 => (
            "all(distinct(row) for row in g)".into(),
            vec![said("distinct(row)".into(), &[2, 3, 4, 5], |v| v[2] != v[3] && v[4] != v[5])],
        ),
        _ => {
            let round = |c: usize| {
                said(format!("g[0][c] < g[1][c], for c = {c}"), &[2 + c, 4 + c], move |v| v[2 + c] < v[4 + c])
            };
            ("all(g[0][c] < g[1][c] for c in range(2))".into(), vec![round(0), round(1)])
        }
    }
}

#[test]
fn a_conflict_is_true_and_minimal_and_marks_only_what_it_reads() {
    let (mut random, mut conflicts) = (Xoshiro256PlusPlus::seed_from_u64(4), 0);
    for _ in 0..300 {
        let forms = [0, 1, 2, 3, 4, 5, 6, 7].sample(&mut random, 4).copied().collect::<Vec<usize>>();
        let (texts, parts): (Vec<String>, Vec<Vec<Said>>) =
            forms.into_iter().map(|form| condition(form, random.random_range(1..=3))).unzip();
        let parts: Vec<Said> = parts.into_iter().flatten().collect();
        let given: [i64; 4] = std::array::from_fn(|_| (random.random_range(-3..=3)).max(0));
        let [a, b, c, d] = given.map(|cell| if cell == 0 { ".".into() } else { cell.to_string() });
        let text = format!(
            "kind = 'equations'\nequations = {texts:?}\n[unknowns]\n'x, y' = '1..3'\n\
             g = {{ range = '1..3', given = \"{a}{b}\\n{c}{d}\" }}"
        );
        let solutions = |parts: &[&Said]| {
            let all = (0..3_i64.pow(6)).map(|code| std::array::from_fn(|slot| code / 3_i64.pow(slot as u32) % 3 + 1));
            let fits = |values: &Values| given.iter().zip(&values[2..]).all(|(&it, &value)| it == 0 || it == value);
            all.filter(|values| fits(values) && parts.iter().all(|part| (part.holds)(values))).count()
        };
        let expected = solutions(&Vec::from_iter(&parts));
        assert_eq!(count(&text), expected, "{text}");
        if expected > 0 {
            continue;
        }
        conflicts += 1;
        let error = refusal(&text, Status::Unsolvable);
        let quotes: Vec<&str> = error.reason().lines().skip(1).map(str::trim).collect();
        let is_quoted = |part: &&Said| quotes.iter().any(|quote| quote.starts_with(&part.quote));
        let core: Vec<&Said> = parts.iter().filter(is_quoted).collect();
        assert_eq!(solutions(&core), 0, "{text}\n{error}");
        let is_marked = |slot: &usize| error.marks().iter().any(|mark| mark == SLOTS[*slot]);
        let marked: Vec<usize> = (0..SLOTS.len()).filter(is_marked).collect();
        assert!(marked.iter().all(|slot| core.iter().any(|part| part.reads.contains(slot))), "{text}\n{marked:?}");
        for (index, part) in core.iter().enumerate() {
            let is_in_rounds = part.quote.starts_with(['v', 'w', 'd']);
            let unmarked = part.reads.iter().filter(|slot| !marked.contains(slot)).count();
            assert!(unmarked == 0 || is_in_rounds && 2 * unmarked <= part.reads.len(), "{text}\n{marked:?}");
            let mut others = core.clone();
            others.remove(index);
            // One round of a loop may be needed where the whole loop makes another condition spare.
            let has_rounds = others.iter().any(|other| other.quote.starts_with(['v', 'w', 'd']));
            assert!(has_rounds || solutions(&others) > 0, "{text}\n{error}");
        }
    }
    assert!(conflicts > 100, "{conflicts}");
}

#[test]
fn absolute_values_of_a_rational_have_every_root() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(6);
    for _ in 0..100 {
        let [a, b, c]: [i64; 3] = std::array::from_fn(|_| random.random_range(-5..=5));
        // The slopes are ±1 and ±3, so every root is a number of thirds.
        let expected = (-200..=200_i64).filter(|x| (2 * x + 3 * a).abs() - (x + 3 * b).abs() == 3 * c).count();
        let text = format!("|2x + {a}| - |x + {b}| = {c}");
        assert_eq!(count(&text), expected, "{text}");
    }
}

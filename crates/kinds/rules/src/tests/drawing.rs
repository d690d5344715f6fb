use unstuck_base::scene::{Figure, Grid, Scene, Shape, Spot};

use crate::testing::{Puzzle, solve};

/// A puzzle of one move, `go`, whose state is `it`.
fn file(start: &str, action: &str, draw: &str) -> String {
    format!(
        "kind = 'rules'\ngoal = 'done'\n[constants]\nholds = [3, 2]\n[state]\nit = {start}\ndone = false\n\
         [draw.done]\nas = 'nothing'\n[draw.it]\n{draw}\n[[move]]\nname = 'go'\ndo = \"{action}\\ndone = True\""
    )
}

fn only_grid(mut scene: Scene) -> Grid {
    assert_eq!(scene.panels.len(), 1);
    let Figure::Grid(grid) = scene.panels.remove(0).figure else { panic!("no board") };
    grid
}

/// Each stack's label, room and items.
fn stacks(grid: &Grid) -> Vec<String> {
    let items = |stack: &unstuck_base::scene::Stack| stack.items.iter().map(|it| format!("[{}]", it.label)).collect();
    grid.stacks().map(|stack| [format!("{}/{}", stack.label, stack.room), items(stack)].concat()).collect()
}

fn arrow(grid: &Grid) -> Vec<Spot> {
    let Shape::Arrow { through } = &grid.things.iter().find(|it| it.id == "step").expect("an arrow").shape else {
        panic!("no arrow")
    };
    through.clone()
}

#[test]
fn four_sorts_of_value_are_stacks_and_a_move_between_two_has_an_arrow() {
    for (start, action, draw, after) in [
        ("'''\nR.\nB.'''", "it[0][0], it[1][1] = '.', 'R'", "as = 'tubes'", ["1/2[B]", "2/2[R]"]),
        ("[[2, 1], [0, 0]]", "it[0][1], it[1][0] = 0, 1", "as = 'piles'\nroom = 3", ["1/3[2]", "2/3[1]"]),
        ("[3, 0]", "it = [1, 2]", "as = 'tubes'\nroom = 'holds'", ["1 of 3/3[]", "2 of 2/2[][]"]),
        ("['a', 'a', 'a']", "it[0] = 'b'", "as = 'pegs'\non = ['a', 'b']", ["a/3[3][2]", "b/3[1]"]),
    ] {
        let text = file(start, action, draw);
        let grid = only_grid(solve(&text).unwrap().scene(1));
        assert_eq!(stacks(&grid), after);
        let (way, mouths) = (arrow(&grid), Vec::from_iter(grid.stacks().map(|stack| stack.mouth())));
        assert_eq!([way[0], way[way.len() - 1]], mouths[..]);
        assert_eq!(Puzzle::parse(&text).unwrap().play().unwrap().choices().unwrap()[0].targets, ["it 1", "it 2"]);
    }
}

#[test]
fn values_that_outgrow_their_drawing_are_listed() {
    for action in ["it = [-1, 4]", "it = [1000000000000, 0]"] {
        let answer = solve(&file("[3, 0]", action, "as = 'tubes'")).unwrap();
        assert!(matches!(answer.scene(0).panels[0].figure, Figure::Grid(_)));
        assert!(matches!(answer.scene(1).panels[0].figure, Figure::Table(_)));
    }
}

#[test]
fn lists_are_rings_from_the_inside() {
    let grid = only_grid(Puzzle::parse(&file("[['a', '.'], ['b', 'c']]", "pass", "as = 'rings'")).unwrap().scene());
    let outline = |shape: &Shape| match shape {
        Shape::Ring(ring) => (ring.radius, ring.places.iter().flatten().map(|bead| bead.label.clone()).collect()),
        _ => (0, String::new()),
    };
    assert_eq!(Vec::from_iter(grid.things.iter().map(|it| outline(&it.shape))), [(1, "a".into()), (2, "bc".into())]);
}

#[test]
fn a_mover_has_an_arrow_from_where_it_was() {
    let text = file("'''\n@.o\n'''", "it[0][0], it[0][2] = '.', '+'", "movers = ['@', '+']");
    let way = arrow(&only_grid(solve(&text).unwrap().scene(1)));
    assert_eq!(Vec::from_iter(way.iter().map(Spot::to_string)), ["r1c1", "r1c3"]);
}

#[test]
fn a_move_says_its_cell_whatever_its_name() {
    let text = file("'''\n...\n'''", "pass", "").replace("name = 'go'", "name = 'weg von r1c1'\nfor = { c = [2] }");
    let targets = |text: &str| Puzzle::parse(text).unwrap().play().unwrap().choices().unwrap().remove(0).targets;
    assert_eq!(targets(&text), ["r1c1"]);
    assert_eq!(targets(&format!("{text}\nat = [0, 'c']")), ["r1c3"]);
    for (at, message) in [("[0]", "a row and a column"), ("[0, 'c - 3']", "from 0"), ("[0, 'done']", "done")] {
        let error = Puzzle::parse(&format!("{text}\nat = {at}")).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_drawing_that_does_not_suit_its_value_is_refused() {
    for (start, draw, message) in [
        ("1", "as = 'tubes'", "it is not a picture, a list of lists or a list of numbers"),
        ("[1]", "boxes = '2x2'", "it is not a picture or a list of rows"),
        ("[1]", "as = 'tube'", "Did you mean `tubes`?"),
        ("[1]", "as = 'tubes'\nroom = 'hold'", "Did you mean `holds`?"),
        ("[1]", "as = 'rings'\nroom = 3", "`room` is not a key here"),
    ] {
        let error = Puzzle::parse(&file(start, "pass", draw)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

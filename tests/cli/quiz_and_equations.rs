//! Quizzes and equations, through the command.

use serde_json::json;

use super::unstuck;

const QUIZ: &str = "\
1. What is the answer to question 3? (A) B (B) C (C) A
2. How many answers are A? (A) 0 (B) 2 (C) 1
3. Which of these is a fish? (A) cod (B) owl (C) fox
";

#[test]
fn a_question_that_cannot_be_read_is_named_until_its_answer_is_given() {
    let run = unstuck(&["solve", "-", "--json"], QUIZ);
    let readings = &run.json()["readings"];
    assert_eq!((run.code, &readings[2]["reading"]), (2, &json!(null)));
    assert!(readings[2]["problem"].as_str().unwrap().starts_with("Question 3,"));
    assert_eq!(readings[0]["reading"], "the answer to 3 is (A) B (B) C (C) A");

    let given = format!("kind = 'quiz'\ntext = '''\n{QUIZ}'''\n[given]\n3 = 'a'");
    for text in [given, QUIZ.replace("fish?", "fish? {answer[3] = A}")] {
        let answer = unstuck(&["solve", "-", "--json", "--count"], text).json();
        assert_eq!([&answer["answers"], &answer["unique"], &answer["count"]], [&json!("CCA"), &json!(true), &json!(1)]);
    }
}

#[test]
fn the_reasoning_quotes_its_questions() {
    let run = unstuck(&["solve", "five-questions", "--explain"], "");
    assert!(run.out.contains("Question 1 is") && run.out.contains("Answers: CDBCB"), "{}", run.out);
}

#[test]
fn an_equation_is_an_argument() {
    let run = unstuck(&["solve", "3(x − 2) ÷ 4 = 0.5x + 1", "--json"], "");
    assert_eq!((run.code, &run.json()["values"]), (0, &json!({"x": "10"})));
    assert_eq!(unstuck(&["solve", "x + 1 = x"], "").code, 1);
    assert_eq!(unstuck(&["solve", "x^2 = 2"], "").code, 2);
}

#[test]
fn a_bare_sum_is_an_argument_and_a_missing_file_is_not() {
    for sum in ["2+3*4", "2x7", "20-6", "-2+16", "what is 28/2?"] {
        assert_eq!(unstuck(&["solve", sum, "--json"], "").json()["values"], json!({"?": "14"}), "{sum}");
    }
    assert!(unstuck(&["solve", "level+2.toml"], "").err.contains("There is no file"));
}

#[test]
fn solutions_are_counted_and_listed() {
    let text = "x, y in 1..9; x * y = 12";
    assert_eq!(unstuck(&["solve", text, "--json", "--count"], "").json()["count"], 4);
    assert_eq!(unstuck(&["solve", text, "--json", "--all"], "").out.lines().count(), 4);
    assert!(unstuck(&["solve", "x + y = 1", "--count"], "").out.contains("Infinitely many"));
}

#[test]
fn a_time_limit_stops_a_hard_search() {
    let text = "x, y in 2..100000000000000000000; x * y = 10000000000000000051 * 10000000000000000087";
    assert_eq!(unstuck(&["solve", text, "--time-limit", "0.2"], "").code, 3);
}

#[cfg(unix)]
#[test]
fn the_prompts_mend_as_they_go() {
    let quiz = format!("{QUIZ}end\r");
    let script = [
        ("on a line of its own", quiz.as_str()),
        ("Known answers", "k\r"),
        ("first question", "3\r"),
        ("3:", "a\r"),
        ("next question", "\r"),
        ("solve it", "\r"),
        ("Answers: CCA", ""),
    ];
    crate::converse(&["new", "quiz"], &script);
    let script = [
        ("One text", "\r"),
        ("Equation 1", "2x =\r"),
        ("ends too soon", " 7\r"),
        ("Equation 2", "\r"),
        ("solve it", "\r"),
        ("x = 7/2", ""),
    ];
    crate::converse(&["new", "equations"], &script);
}

#[test]
fn an_equation_may_begin_with_a_minus() {
    for args in [&["-x + 3 = 5", "--json"][..], &["--json", "-2x=4"], &["--json", "--", "-x=2"]] {
        assert_eq!(unstuck(&[&["solve"], args].concat(), "").json()["values"]["x"], "-2", "{args:?}");
    }
    assert!(unstuck(&["solve", "--jsn", "x = 1"], "").err.contains("'--json'"));
    assert!(unstuck(&["solve", "x", "+", "3", "=", "5"], "").err.contains("needs quotes"));
}

#[test]
fn decimals_are_answered_in_decimals() {
    for (typed, said) in [
        ("bat + ball = 1.10; bat = ball + 1", "bat = 1.05 and ball = 0.05"),
        ("2x = -0.5; 3y = 1", "x = -0.25 and y = 1/3"),
        ("2x = y; y in 1..1", "x = 1/2"),
    ] {
        let out = unstuck(&["solve", typed], "").out;
        assert!(out.contains(said), "{out}");
    }
    assert_eq!(unstuck(&["solve", "2x = 0.5", "--json"], "").json()["values"]["x"], "1/4");
}

#[test]
fn a_sign_from_paper_is_given_its_spelling() {
    for (typed, advice) in [("y mod 5 = 3", "Write `%`"), ("y - 20% = 80", "25% of 80"), ("12 : y = 4", "Write `/`")] {
        let run = unstuck(&["solve", typed], "");
        assert!(run.code == 2 && run.err.contains(advice), "{}", run.err);
    }
}

#[test]
fn a_hint_says_that_there_are_several_solutions_and_shows_none() {
    let loose = "x, y in 10..13; x != y";
    assert_eq!(unstuck(&["hint", loose], "").out, "Nothing more is forced.\nSeveral solutions fit.\n");
    assert_eq!(
        unstuck(&["hint", loose, "--json"], "").json(),
        json!({"status": "solved", "hint": null, "unique": false})
    );
    let out = unstuck(&["hint", "x, y in 1..2; x < y"], "").out;
    assert!(out.contains("x = 1") != out.contains("y = 2"), "{out}");
}

#[test]
fn entries_are_counted_before_they_are_named() {
    let hint = |more: &[&str]| {
        unstuck(&[&["hint", "five-questions", "--json", "--set", "entered.1=C"], more].concat(), "").json()
    };
    let wrong = hint(&["--set", "entered.2=A"]);
    assert_eq!([&wrong["hint"], &wrong["entered"]], [&json!(null), &json!({"count": 2, "wrong": 1, "clashing": 0})]);
    assert_eq!(hint(&["--set", "entered.2=A", "--which"])["entered"]["which"]["wrong"], json!(["A for question 2"]));
    let next = hint(&[])["hint"]["caption"].as_str().unwrap().to_owned();
    assert!(next.starts_with("Question") && !next.contains("Question 1"), "{next}");
}

//! Sheets to print, and the choice of puzzles by their grade.

use cryptarith::sheet::{Design, Figure, Format, Sheet};
use cryptarith::{Letter, Options, Puzzle, Rules};
use itertools::Itertools;

use crate::support::{DIVISION, FOUR, Folder, MONEY, ROOT, run};

fn sheet(text: &str) -> Sheet {
    Sheet::read(text.as_bytes(), &Rules::default(), &Design::default(), &Options::default())
        .unwrap()
}

/// The first puzzle of a text sheet or answer key, as it is set out.
fn figure(page: &str) -> &str {
    page.split("\n\n").nth(2).unwrap()
}

#[test]
fn a_figure_reads_back_as_its_puzzle() {
    for text in [
        MONEY,
        DIVISION,
        ROOT,
        "OCEANS - REEF = WATER",
        "LLANO * D = STICK",
        "SLEEP * BED = RLPOVD; + RBDBRR; + OPLCS = COVERED",
        "KLA'EBR'COH gives root RKK; - CKC = OEEBR; - OAAAK = ROSCCOH; - OOBORSK = LBROHSL",
        "∛PHRASES = ARE; - A = SHRA; - SCAM = HHRSES; - HSTRMP = TPHOI (base 11)",
        "AB + AC = BD\n -    -    -\n C +  E =  F\n =    =    =\n G +  F = AH",
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        let page = sheet(text).page(Format::Text);
        let (_, rest) = page.split_once("\n\n").unwrap();
        let figure = rest.split("\n\n").nth(1).unwrap();
        assert!(figure.lines().count() >= 4, "{page}");
        let read = Puzzle::parse(figure, puzzle.rules()).unwrap();
        let plain = |puzzle: &Puzzle| puzzle.to_string().replace('×', "*");
        assert_eq!(plain(&read), plain(&puzzle), "{page}");
    }
    let answers = sheet(DIVISION).answers(Format::Text);
    assert!(figure(&answers).contains("1407)387769"), "{answers}");
}

#[test]
fn a_figure_names_each_cell_and_a_solution_fills_it() {
    for text in [MONEY, DIVISION, ROOT, "👍🏽 + 👍🏽 = 👍", "A?^2 = ??A; A < 2", "2? * ? = ?A"]
    {
        let puzzle: Puzzle = text.parse().unwrap();
        let solution = puzzle.solve(&Options::default()).unwrap().solutions.remove(0);
        let cells = |figure: Figure| figure.blocks.into_iter().flat_map(|one| one.rows).concat();
        for (open, filled) in cells(puzzle.figure()).iter().zip_eq(cells(solution.figure())) {
            assert_eq!(open.name, filled.name);
            match open.name.as_deref().map(|name| name.parse::<Letter>().ok()) {
                None => assert_eq!(open.text, filled.text),
                Some(None) => assert!(open.text == "?" && filled.text.parse::<u8>().is_ok()),
                Some(Some(letter)) => {
                    assert_eq!(Some(&open.text), open.name.as_ref());
                    assert_eq!(filled.text.parse().ok(), solution.digit(letter));
                }
            }
        }
    }
}

#[test]
fn a_fragment_of_html_stands_alone_and_states_the_rules() {
    let mut rules = Rules::default();
    rules.conditions.push("S > E".into());
    rules.givens.push(('M', 1));
    let html = Puzzle::parse(MONEY, &rules).unwrap().figure().html();
    assert!(html.contains("where S &gt; E") && html.contains("Given: M = 1."), "{html}");
    let (style, _) = html.split_once("</style>").unwrap();
    let mut selectors = style.lines().filter(|line| line.contains('{'));
    assert!(selectors.all(|line| line.starts_with(".cryptarith")), "{style}");
}

#[test]
fn rows_keep_the_places_that_their_zeros_give_them() {
    for headline in ["4120836 / 41", "507 * 3004", "√16056049"] {
        let compose = format!("compose '{headline}' --key BLACKHORSE");
        let stacked = run(&format!("{compose} --stacked"), "").out;
        let page = run("sheet", &stacked).out;
        let (rows, caption) = stacked.trim_end().rsplit_once('\n').unwrap();
        assert!(page.contains(&rows.lines().map(|row| format!("    {row}")).join("\n")), "{page}");
        assert!(page.contains(caption), "{page}");
    }
}

#[test]
fn rows_whose_places_are_not_given_are_not_indented_from_the_solution() {
    let text = "KHORS * CBAE = KLLLBA; + ELCHO; + LCRBCK = LCSCHSOOA";
    assert!(sheet(text).page(Format::Text).contains(text));
    assert!(sheet(text).answers(Format::Text).contains("-----"));
}

#[test]
fn the_page_gives_no_digit_away() {
    let sheet = sheet(&format!("{DIVISION} (Three words, 0-1)"));
    for format in [Format::Text, Format::Html] {
        let page = sheet.page(format);
        let text: String = page.split('<').map(|part| part.rsplit('>').next().unwrap()).collect();
        let packed = text.split_whitespace().join("");
        assert!(packed.contains("DEGHILMRTY") && page.contains("(Three words, 0-1)"), "{page}");
        for secret in ["MYREDLIGHT", "MTHGILDERY", "387769", "1407"] {
            assert!(!packed.contains(secret) && !page.contains(secret), "{secret}");
        }
        assert!(sheet.answers(format).contains("MYREDLIGHT"));
    }
}

#[test]
fn html_is_one_file_in_which_text_stays_text() {
    let folder = Folder::new();
    let flags = "--title '<script>\u{1b}&' --message '<me>' -o s.html --answers a.html --explain";
    let puzzles = format!("{MONEY}\n{DIVISION}");
    assert_eq!(folder.run(&format!("sheet {flags}"), &puzzles).code, 0);
    for page in [folder.read("s.html"), folder.read("a.html")] {
        assert!(page.contains("&lt;script&gt;\u{fffd}&amp;") && page.contains("<svg"));
        for stray in ["<script", "<me>", "//", "url(", "src=", "href="] {
            assert!(!page.contains(stray), "{stray}");
        }
    }
    assert!(folder.read("a.html").contains("class=\"step\""));
}

#[test]
fn labels_captions_and_rules_are_printed() {
    let file =
        format!("C-1. (One word, 1-0)\n{ROOT}\n\n{MONEY}\n(Two words, 0-9)\n\nTO + GO = OUT");
    let page = run("sheet", file).out;
    let marks = ["C-1. (", "(One word, 1-0)", "\n2. (", "(Two words, 0-9)", "\n3. ("];
    assert!(marks.map(|mark| page.find(mark).expect(mark)).is_sorted(), "{page}");
    assert_eq!(page.matches("word").count(), 2);
    run("sheet --where 'W = 2' --digits 0-9", FOUR).expect(0, "where W = 2");
    run("sheet --given W=2", FOUR).expect(0, "_2_");
    run("sheet --maximize FOUR", FOUR).expect(0, "Make FOUR as large");
}

#[test]
fn hints_and_messages_come_from_the_solution() {
    let page = run("sheet --hints 2 --message 'my dor!'", MONEY).out;
    assert!(page.contains("___  _5_  ___  _6_  ___  ___  ___  ___"), "{page}");
    assert!(page.contains("1    2    /    7    0    8    !"), "{page}");
    let sorted = run("sheet --sort difficulty", "LLANO * D = STICK\nTO + GO = OUT").out;
    assert!(sorted.find("OUT") < sorted.find("STICK"));
}

#[test]
fn an_answer_in_the_file_stays_off_the_page() {
    let plain = run("sheet", MONEY).out;
    for answer in [
        " (9567 + 1085 = 10652)",
        "; 9567 + 1085 = 10652",
        "\n9567 + 1085 = 10652",
        "\nAnswer: 9567 + 1085 = 10652",
        "\nSolution: S=9, E=5, N=6",
        "\n\nAnswer: MONEY = 10652",
        "\n\n  9567\n+ 1085\n------\n 10652",
    ] {
        assert_eq!(run("sheet", format!("{MONEY}{answer}")).out, plain, "{answer}");
    }
}

#[test]
fn the_value_of_a_word_is_shown_only_as_a_clue_that_is_needed() {
    for answer in ["\nSEND = 9567, MORE = 1085", "\nMONEY = 10652", " = 10652", " = 9567 + 1085"] {
        run("sheet", format!("{MONEY}{answer}")).expect(2, "its own answer");
    }
    run("sheet", "SEND + MORE = 9567 + 1085 = MONEY").expect(2, "its own answer");
    run("sheet", format!("{FOUR}; TWO = 734")).expect(2, "its own answer");
    run("sheet", format!("{FOUR}; FOUR = 1468")).expect(0, "FOUR = 1468");
    run("sheet", "?? = 45 + 37").expect(0, "□□ = 45 + 37");
}

#[test]
fn no_two_puzzles_have_one_label() {
    let page = run("sheet", format!("{MONEY}\n1. {MONEY}\n2) {MONEY}\n1. {MONEY}\n{MONEY}")).out;
    let labels = page.lines().filter_map(|line| Some(line.split_once(". (")?.0)).collect_vec();
    assert_eq!(labels, ["3", "1", "2", "1-2", "5"]);
}

#[test]
fn a_title_that_is_too_long_is_blamed_on_its_flag() {
    let done = run(&format!("sheet --title {}", "a".repeat(121)), MONEY);
    assert!(!done.expect(2, "--title").err.contains("standard input"));
}

#[test]
fn each_puzzle_may_have_its_own_message() {
    let folder = Folder::new();
    let messages = |flags: &str, puzzles: &str| {
        folder
            .run(&format!("sheet --answers key --sort difficulty {flags}"), puzzles)
            .expect(0, "");
        folder
            .read("key")
            .lines()
            .filter_map(|line| line.trim().strip_prefix("Message: "))
            .join("|")
    };
    let puzzles = format!("{MONEY}\n4? + ?7 = 82\nTO + GO = OUT");
    assert_eq!(
        messages("--message 'my nose' --message '' --message 'go out'", &puzzles),
        "go out|my nose"
    );
    let json = format!(r#"{{"puzzle":"{MONEY}","message":"so sorry"}}"#);
    assert_eq!(messages("", &json), "so sorry");
    assert_eq!(messages("--message yes", &json), "yes");
}

#[test]
fn a_puzzle_with_too_few_letters_gets_fewer_hints() {
    let done = run("sheet --hints 1", format!("4? + ?7 = 82\n▲ + ▲ = 8\n{MONEY}"));
    assert_eq!(done.expect(0, "too few letters: line 1, line 2\n").out.matches("_5_").count(), 1);
    assert!(done.out.contains("+ □7") && !done.out.contains("_4_"), "{}", done.out);
    run("sheet --hints 1", "4? + ?7 = 82").expect(0, "Write one digit in each box.");
}

#[test]
fn the_answer_key_gives_a_whole_phrase_that_fits() {
    let folder = Folder::new();
    let puzzle = "LAC * KH = OLH; + KEA = HHCH";
    for (flags, phrase, key) in [
        ("", "BLACKHORSE", "BLACKHORSE"),
        ("--key 'brick stone' --key 'black horse'", "", "BLACK HORSE"),
        ("", "BLACKSHORE", "?LACKHO??E"),
    ] {
        let json = format!(r#"{{"puzzle":"{puzzle} (One word, 0-9)","phrase":"{phrase}"}}"#);
        let page = folder.run(&format!("sheet --answers key {flags}"), &json).out;
        assert!(
            folder.read("key").contains(&format!("Key (0-9): {key}")),
            "{}",
            folder.read("key")
        );
        assert!(!page.contains("BLACK"));
    }
}

#[test]
fn what_cannot_be_printed_is_refused_and_nothing_is_written() {
    let folder = Folder::new();
    folder.write("in", MONEY);
    for (flags, input, why) in [
        ("-o out", format!("{MONEY}\n{FOUR}"), "line 2: TWO + TWO = FOUR has several solutions"),
        ("-o out", "A + A = A".into(), "has no solution"),
        ("-o out", String::new(), "holds no puzzle"),
        (
            "-f in -o out --message hello",
            String::new(),
            "has h, which the puzzle lacks; the letters that can be used are D E M N O R S Y",
        ),
        ("-f in -o out --message so --message no", String::new(), "once for each"),
        ("-o out", "AB + B = BA; AB = 89".into(), "its own answer"),
        ("-o out --given A=8,B=9", "AB + B = BA".into(), "its own answer"),
        ("-o out", "1 + 1 = 2".into(), "only answers"),
        ("-f in -o out --message '2 more'", String::new(), "part of the code"),
        ("-f in -o out --hints 8", String::new(), "none of its 8 letters"),
        ("-f in -o out --answers ./out", String::new(), "that one file"),
        ("-f in --answers -", String::new(), "that one file"),
        ("-f in --answers in", String::new(), "it is the input"),
        ("-f in --answers key.PDF", String::new(), "cannot be written as .pdf"),
        ("-f in --explain", String::new(), "--answers"),
    ] {
        folder.run(&format!("sheet {flags}"), &input).expect(2, why);
        assert_eq!(folder.names(), ["in"]);
    }
}

#[test]
fn searches_choose_and_sort_by_the_grades_that_puzzles_have() {
    let search = |flags: &str| {
        let words = "to go out at bat tab tot too boo toot boot goat";
        run(&format!("find sums --format json {flags}"), words).json()
    };
    let all = search("--sort difficulty");
    assert_eq!(all.len(), search("").len());
    assert!(all.iter().map(|line| line["difficulty"].as_f64().unwrap()).is_sorted());
    for line in &all {
        let puzzle: Puzzle = line["puzzle"].as_str().unwrap().parse().unwrap();
        assert_eq!(line["difficulty"], puzzle.grade(&Options::default()).unwrap().difficulty);
    }
    let easy = all.iter().filter(|line| line["grade"] == "easy").cloned().collect_vec();
    assert!(easy.len() > 2);
    assert_eq!(search("--grade easy --sort difficulty"), easy);
    assert!(search("--grade expert").is_empty());
    let sample = search("--grade easy --sample 2");
    assert!(sample.len() == 2 && sample.iter().all(|line| easy.contains(line)));
}

#[test]
fn a_grade_also_chooses_among_shapes_with_several_solutions() {
    let search = |flags: &str| {
        let shapes = "find shapes 2+2=2 --base 4 --format json --sort difficulty";
        run(&format!("{shapes} {flags}"), "").json()
    };
    let easy = search("").into_iter().filter(|line| line["grade"] == "easy").collect_vec();
    assert!(easy.iter().any(|line| line["count"] != 1));
    assert_eq!(search("--grade easy"), easy);
}

#[test]
fn a_composed_puzzle_keeps_its_caption_and_whole_key_through_json() {
    let folder = Folder::new();
    let compose = "compose '4120836 / 41' --key BLACKHORSE";
    let json = run(&format!("{compose} --format json"), "").out;
    let page = folder.run("sheet --answers key", &json).out;
    assert!(page.contains("(One word, 0-9)") && page.contains("Key:"), "{page}");
    assert_eq!(page, run("sheet", run(compose, "").out).out);
    assert!(folder.read("key").contains("Key (0-9): BLACKHORSE"));
}

#[test]
fn what_a_question_asks_for_is_never_given() {
    let sheet = crate::support::run("sheet --hints 2 --show B", "I + BB = ILL");
    sheet.expect(0, "_1_").expect(0, "_0_");
    assert!(!sheet.out.contains("_9_"), "{}", sheet.out);
    crate::support::run("sheet", "TO + GO = OUT. What is G?\nG = 8")
        .expect(2, "gives what it asks for");
}

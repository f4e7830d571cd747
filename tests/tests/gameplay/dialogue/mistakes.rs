//! What the compiler refuses, and how it says so.

use super::*;

/// Each of these is the third line of its node, and so the fifth of its file.
const MISTAKES: [(&str, &str, &str); 39] = [
    ("<<jump Strat>>", "no node called `Strat`", "`Start`"),
    ("{visited(\"Statr\")}", "no node called", "`Start`"),
    ("{$glod}", "no variable called `$glod`", "`$gold`"),
    ("<<set $glod to 1>>", "no variable called `$glod`", "`$gold`"),
    ("<<set $Gold += 1>>", "no variable called `$Gold`", "`$gold`"),
    ("Hello <<if $unheard_of>>", "no variable called", "declare"),
    ("<<walk heor 1 2>>", "no actor called `heor`", "`hero`"),
    ("<<say muad Hello>>", "no actor called", "`maud`"),
    ("<<face hero prch>>", "no place called", "`porch`"),
    ("<<give kye>>", "no item called `kye`", "`key`"),
    ("{has(\"fsh\")}", "no item called", "`fish`"),
    ("<<open dor>>", "no hole or area called", "`door`"),
    ("<<light lmap on>>", "no light called", "`lamp`"),
    ("<<sound bell>>", "no sound called `bell`", "<sound>"),
    ("<<scene feild>>", "no scene called", "`field`"),
    ("<<animate hero dance>>", "no animation called `dance`", "it has"),
    ("<<light lamp>>", "needs more arguments", "on|off"),
    ("<<wait 1 2>>", "`2` is not expected", "<<wait [SECONDS]>>"),
    ("<<wait 1,5>>", "not a number", "0.5"),
    ("<<set $gold to \"lots\">>", "a string, where a number", "type"),
    ("Hello <<if $gold>>", "a number, where a bool", "compare"),
    ("Hello <<if $gold = 1>>", "`=` does not compare", "`==`"),
    ("{gold}", "`gold` is not a value", "$gold"),
    ("{40000}", "out of range", "32767"),
    ("<<declare $gold = 2>>", "declared twice", "remove"),
    ("<<if true>>", "never ended", "<<endif>>"),
    ("<<endif>>", "nothing for this to end", "<<if>>"),
    ("Hello {$gold", "`{` is not closed", "`}`"),
    ("We are #1 today", "text after the line's tags", "\\#"),
    ("C:\\games", "backslash", "\\\\"),
    ("Hello <<set $gold to 1>>", "only `if", "line of its own"),
    ("{1}{2}{3}{4}{5}{6}{7}{8}{9}", "more than 8", "split"),
    ("<<enum Food>>", "enums are not supported", "strings"),
    ("{$name + \"s\"}", "joining strings with `+` is not supported", "side by side"),
    ("{string(1)}", "`string` is not supported", "{...}"),
    ("[plural value={1} one=\"a\"/]", "`[plural]` is not supported", "<<if>>"),
    ("[[Go|There]]", "Yarn 1 are not supported", "->"),
    ("Hello #shadow:one", "shadow lines are not supported", "remove"),
    ("<<declare $loop = not $loop>>{$loop}", "depends on itself", "plain value"),
];

#[test]
fn a_mistake_is_one_error_with_its_line_cause_and_remedy() {
    let mut project = Project::default();
    for (line, cause, remedy) in MISTAKES {
        let body = format!("<<declare $gold = 1>>\n<<declare $name = \"\">>\n{line}");
        project = project.file("story.yarn", script(&body));
        let Err(failure) = compiler(&project, "").compile() else { panic!("{line} is accepted") };
        let errors: Vec<_> = failure.errors().collect();
        let is_right = matches!(errors[..], [it] if it.line() == Some(5)
            && it.file().ends_with("story.yarn")
            && it.message().contains(cause)
            && it.help().contains(remedy));
        assert!(is_right, "{line}: {failure}");
    }
}

#[test]
fn a_file_that_is_not_made_of_nodes_is_refused() {
    let deep = script(&"<<if true>>\n".repeat(5000));
    let long = script(&format!("{{{}1}}", "(".repeat(2000)));
    let negated = script(&format!("{{{}1}}", "-".repeat(2000)));
    let options = script(&"-> More\n".repeat(33));
    for (file, cause) in [
        ("Hello.", "not inside a node"),
        ("title: A\n---\nHello.", "does not end"),
        ("title: A\n---\ntitle: B\n---\n===", "does not end"),
        ("---\n===", "no title"),
        ("title: Two words\n---\n===", "cannot be the name"),
        ("title: A\nwhen: always\n---\n===", "node groups (`when:`) are not supported"),
        ("title: A\n---\n===\ntitle: A\n---\n===", "two nodes"),
        (&deep, "nested more than 32"),
        (&long, "nested more than 16"),
        (&negated, "over 200 parts"),
        (&options, "more than 32 options"),
    ] {
        let failure = try_compile(file).unwrap_err().to_string();
        assert!(failure.contains(cause), "{cause}: {failure}");
    }
    assert!(try_compile(b"title: A\n---\nCaf\xe9\n===").unwrap_err().to_string().contains("UTF-8"));
}

#[test]
fn what_may_be_meant_is_a_warning() {
    let compiled =
        try_compile(script("Muad: Hello [laughs]\n<<wlak hero 1 2>>\n<<talk>>\n{vistied(\"A\")}"));
    let remedies: Vec<_> =
        compiled.unwrap().warnings().iter().map(|it| it.help().to_owned()).collect();
    let wanted = ["`maud`", "[/laughs]", "`walk`", "`visited`"];
    assert!(
        remedies.len() == 4 && remedies.iter().zip(wanted).all(|(a, b)| a.contains(b)),
        "{remedies:?}"
    );
}

#[test]
fn one_scene_compiles_alone_though_its_script_names_things_in_another() {
    let scenes =
        [("field.xml", field::xml(HEAD, BODY)), ("cave.xml", field::xml("", "<light id='glow'/>"))];
    let project = scenes.iter().fold(Project::default(), |all, (name, xml)| all.file(name, xml));
    let project = project.file("story.yarn", script("<<scene cave>>\n<<light glow on>>"));
    assert_eq!(compiler(&project, "").compile().unwrap().warnings().len(), 2);
    assert!(
        compiler(&project.file("story.yarn", script("<<light glwo on>>")), "").compile().is_err()
    );
}

#[test]
fn no_mutation_of_a_script_panics_the_compiler_or_the_runner() {
    let seed = script(
        "<<declare $n = 1>>\n<<declare $big = $n > 2>>\nMaud: [b]Né {$n + max(1, 2)}[/b] \\# #tag // c
-> A {\"x\"} <<once if not $big>>\n    <<set $n += 1>>\n    <<detour Start>>\n-> B\n    => C <<once>>\n    => D
<<if has(\"key\")>>\n<<say hero \"Hi\" nowait>>\n<<else>>\n<<walk hero 30 {$n} speed 90>>\n<<fade out 0.1 #fff>>\n<<endif>>
<<camera maud in 0.1>>\n<<give key 2>>\n<<own {twice($n)} \"é\">>",
    );
    let signs = [
        "<<", ">>", "{", "}", "[", "]", "\"", "\\", "#", "$", "\n", "é", "(", "-", " ", "->", ":",
        "/",
    ];
    let (mut project, mut random, mut accepted) =
        (Project::default(), fastrand::Rng::with_seed(21), 0);
    let rounds = std::env::var("ROUNDS").map_or(80, |it| it.parse().unwrap());
    for _ in 0..rounds {
        let mut text = seed.clone();
        for _ in 0..random.usize(1..4) {
            let start = text.floor_char_boundary(random.usize(17..text.len()));
            let end = text.floor_char_boundary(start + random.usize(0..4));
            text.replace_range(
                start..end,
                random.choice(signs).filter(|_| random.bool()).unwrap_or(""),
            );
        }
        project = project.file("story.yarn", &text);
        // Exporting does all but the slow writing of a pack, so it sifts out what is refused.
        if compiler(&project, "").export_lines(None).is_err() {
            continue;
        }
        accepted += 1;
        let mut world = field::open(compiler(&project, "").compile().unwrap(), CAPACITIES);
        _ = world.start_dialogue(START);
        for _ in 0..100 {
            _ = world.tick_dialogue(&mut Transcript::default());
            world.advance();
            _ = world.dialogue_line().map(|it| it.text(&mut [0; 4]).len());
            world.advance_dialogue();
            _ = world.choose_option(random.usize(0..2));
        }
    }
    assert!(accepted > rounds / 20, "{accepted}");
}

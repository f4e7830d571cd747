//! What scripts say and do.

use super::*;

#[test]
fn lines_lose_their_tags_comments_markup_and_escapes() {
    let mut world = world(
        r"Maud: [wave]Hello[/wave] there [pause/] you. #warm #line:one // A comment.
Meet at 12:30\: \#1 \{x\} \[y\] \<\<z\>\> \/\/ \\ [nomarkup][b][/nomarkup]
Narrator: The end <<if true>>#last",
    );
    world.start_dialogue(START).unwrap();
    let mut next = || {
        world.advance_dialogue();
        world.tick_dialogue(&mut ()).unwrap();
        let line = world.dialogue_line().unwrap();
        (
            line.speaker(),
            line.actor(),
            line.text(&mut []).to_owned(),
            line.tags().collect::<String>(),
        )
    };
    let maud = Some(ElementId::named("maud"));
    assert_eq!(next(), (Some("Maud"), maud, "Hello there you.".into(), "warm".into()));
    assert_eq!(next(), (None, None, r"Meet at 12:30: #1 {x} [y] <<z>> // \ [b]".into(), "".into()));
    assert_eq!(next(), (Some("Narrator"), None, "The end".into(), "last".into()));
}

#[test]
fn expressions_give_what_a_writer_expects() {
    let cases = [
        ("1 + 2 * 3 - -1", "8"),
        ("(1 + 2) * 3 % 5", "4"),
        ("1 / 3", "0.3333"),
        ("0.1 * 3", "0.3"),
        ("0.1 + 0.1 == 0.2", "True"),
        ("0.7 * 10 < 7", "False"),
        ("floor(0.7 * 10)", "7"),
        ("-2.5", "-2.5"),
        ("-0.00001", "0"),
        ("0.99999", "1"),
        ("32767 + 1 > 32767", "True"),
        ("int(-1.5) + inc(1.5) + dec(2) + ceil(0.1) + round(2.5)", "6"),
        ("round_places(3.14159, 2) + decimal(-1.25) + abs(-1)", "3.89"),
        ("max(1,2)-min(1,2)", "1"),
        ("not (true xor true) and 2 gte 2", "True"),
        (r#""a" is "a" && "a" != "A""#, "True"),
        (r#""a\"" + "}""#, "a\"}"),
        ("number(true) + twice(twice(2))", "9"),
        (r#"second(1, "word")"#, "word"),
    ];
    let lines = cases.map(|(expression, _)| format!("{{{expression}}}")).join("\n");
    assert_eq!(play(&mut world(&lines), &[]), cases.map(|it| it.1).join("|"));
}

#[test]
fn a_number_is_shown_as_the_shortest_decimal_that_is_equal_to_it() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let bits = random.i32(..) >> random.u32(0..24);
        let exact = f64::from(bits) / 65536.0;
        let is_equal = |it: &String| (it.parse::<f64>().unwrap() - exact).abs() * 65536.0 <= 6.0;
        let wanted = (0..5).map(|places| format!("{exact:.places$}")).find(is_equal).unwrap();
        let shown = Value::Number(Fx::from_bits(bits)).to_string();
        let digits = |it: &str| it.trim_start_matches('-').len();
        assert!(is_equal(&shown) && digits(&shown) == digits(&wanted), "{shown} for {wanted}");
    }
}

#[test]
fn variables_are_declared_inferred_or_smart_and_the_game_shares_them() {
    let mut world = world(
        r#"<<declare $gold = 10>>
<<declare $name = "Wick" as string>>
<<declare $rich = $gold > 20>>
<<set $gold *= 2>>
<<set $seen to true>>
<<if $rich>>
    {$name}: Rich, with {$gold}.
<<elseif $seen>>
    {$name}: Poor.
    <<set $name = "Sir Wick">>
<<else>>
    Never.
<<endif>>"#,
    );
    assert_eq!(play(&mut world, &[]), "Wick: Poor.");
    assert_eq!(play(&mut world, &[]), "Sir Wick: Rich, with 40.");
    let [gold, name] = ["gold", "name"].map(VariableId::named);
    assert_eq!(world.script_variable(name), Some(Value::Text("Sir Wick")));
    world.set_script_variable(gold, Value::Number(Fx::from_int(12))).unwrap();
    world.set_script_variable(name, Value::Text("Wick")).unwrap();
    assert!(world.set_script_variable(gold, Value::Bool(true)).is_err());
    assert!(world.set_script_variable(name, Value::Text("Unheard of")).is_err());
    assert_eq!(play(&mut world, &[]), "Wick: Rich, with 24.");
}

#[test]
fn options_nest_have_conditions_and_keep_their_prompt() {
    let mut world = world(
        "Pick {1 + 1}.
-> First {3} <<once>>
\t-> Inner <<if false>>
\tFell through.
-> Second <<if false>>
-> Third {4} {5}
    Last.

-> Alone
Done.",
    );
    assert_eq!(play(&mut world, &[]), "Pick 2.|First 3/(Second)/Third 4 5");
    assert_eq!(world.dialogue_prompt().unwrap().to_string(), "Pick 2.");
    assert!(world.choose_option(1).is_err() && world.choose_option(3).is_err());
    world.choose_option(0).unwrap();
    assert_eq!(carry_on(&mut world, &[0]), "Fell through.|Alone|Done.");
    assert_eq!(play(&mut world, &[2]), "Pick 2.|(First 3)/(Second)/Third 4 5|Last.|Alone");
}

#[test]
fn once_and_line_groups_remember() {
    let mut world = world(
        "<<once>>\nNew.\n<<else>>\nOld.\n<<endonce>>
Twin. <<once>>
Twin. <<once if visited(\"Start\")>>
=> A
=> B <<once>>
=> C <<if visited_count(\"Start\") > 0>>
    And more.",
    );
    let plays = [(); 5].map(|()| play(&mut world, &[]));
    assert_eq!(
        plays,
        ["New.|Twin.|A", "Old.|Twin.|B", "Old.|C|And more.", "Old.|A", "Old.|C|And more."]
    );
}

#[test]
fn a_node_is_visited_once_it_is_left() {
    let body = [
        "<<detour Aside>>\n<<detour {\"Aside\"}>>\n{visited_count(\"Aside\")} {visited(\"Start\")}\n<<detour Away>>\nNever.",
        &node("Aside"),
        "Aside.\n<<return>>\nNever.",
        &node("Away"),
        "<<jump End>>",
        &node("End"),
        "{visited(\"Start\")} {visited(\"Away\")} {visited(\"End\")}\n<<stop>>\nNever.",
    ];
    assert_eq!(play(&mut world(&body.concat()), &[]), "Aside.|Aside.|2 False|True True False");
}

#[test]
fn the_games_commands_get_values_and_can_take_time() {
    struct Slow;
    impl ScriptHost for Slow {
        fn command(&mut self, _: &mut World<'_>, it: Command<'_>) -> Result<CommandStatus, Error> {
            let (half, four) = (Value::Number(Fx::lit("-0.5")), Value::Number(Fx::from_int(4)));
            let wanted = [Value::Text("old door"), half, four, Value::Bool(true), Value::Text("x")];
            assert_eq!(
                (it.name(), (0..).map_while(|n| it.argument(n)).collect()),
                ("shake", wanted.to_vec())
            );
            Ok(if it.ticks() < 5 { CommandStatus::Running } else { CommandStatus::Done })
        }
    }
    let mut world = world("<<shake \"old door\" -0.5 {2 + 2} true x>>\nDone.");
    assert_eq!(play(&mut world, &[]), "<<shake \"old door\" -0.5 4 true x>>|Done.");
    world.start_dialogue(START).unwrap();
    let ticks =
        (0..).find(|_| world.tick_dialogue(&mut Slow).is_ok() && world.dialogue_line().is_some());
    assert_eq!(ticks, Some(5));
    world.start_dialogue(START).unwrap();
    assert!(
        matches!(world.tick_dialogue(&mut ()), Err(Error::Script(_)))
            && !world.is_dialogue_running()
    );
}

#[test]
fn endless_scripts_do_not_hang_or_overflow() {
    let mut world = world(&["<<jump Start>>", &node("Deep"), "<<detour Deep>>"].concat());
    world.start_dialogue(START).unwrap();
    assert!(world.tick_dialogue(&mut ()).is_ok() && world.is_dialogue_running());
    world.start_dialogue(NodeId::named("Deep")).unwrap();
    assert!(world.tick_dialogue(&mut ()).unwrap_err().to_string().contains("detours"));
    assert_eq!(world.start_dialogue(NodeId::named("Nowhere")), Err(Error::Unknown("node")));
}

#[test]
fn dice_fall_on_every_face_and_no_other() {
    let mut world = world("{dice(3)}\n{random_range(-1, 0)}\n{random() < 1}");
    let all: Vec<_> = (0..40).map(|_| play(&mut world, &[])).collect();
    let faces: std::collections::BTreeSet<_> = all.iter().flat_map(|it| it.split('|')).collect();
    assert_eq!(Vec::from_iter(faces), ["-1", "0", "1", "2", "3", "True"]);
}

#[test]
fn items_keep_their_order_and_counts() {
    let mut world = world(
        "<<give fish>>\n<<give key>>\n<<take coin 2>>\n{has(\"key\")} {item_count(\"coin\")}
<<take coin 9>>\n<<give fish {1 + 1}>>\n<<give coin>>",
    );
    assert_eq!(inventory(&world), "3 coin");
    assert_eq!(play(&mut world, &[]), "True 1");
    assert_eq!(inventory(&world), "3 fish, 1 Brass key, 1 coin");
    let key = world.item(ItemId::named("key")).unwrap();
    assert_eq!(
        (key.icon(), key.data().get("opens")),
        (Some(DefinitionId::named("Chest")), Some("door"))
    );
    world.take_item(key.id(), 1).unwrap();
    assert!(!world.has_item(key.id()) && world.give_item(ItemId::named("sword"), 1).is_err());
}

#[test]
fn a_file_means_the_same_however_it_is_saved() {
    let clean = script("Привет.\n-> Да\n    Ну.\n-> Нет");
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace('\n', "  \n").replace("    Ну", "\tНу").trim_end().to_owned(),
        format!("#file_tag\n// Notes.\n\nposition: 1,2\n{clean}\n\n"),
    ];
    let wanted = try_compile(&clean).unwrap();
    for file in others.map(String::into_bytes).into_iter().chain([utf16]) {
        assert!(
            try_compile(&file).unwrap().bytes() == wanted.bytes(),
            "{:?}",
            String::from_utf8_lossy(&file)
        );
    }
}

//! Test plans in Yarn Spinner's format: the lines, options and commands that a script must give.
//!
//! With `YARN_PLANS=FOLDER`, every plan in that folder is run too, such as those in Yarn Spinner's
//! `Tests/TestCases`.

use super::*;

/// One run of `Start`, between a plan's `---`s.
fn check_run(world: &mut World<'_>, steps: &str) {
    let (mut wanted, mut choices) = (Vec::new(), Vec::new());
    let mut options = Vec::new();
    for (kind, step) in steps.lines().filter_map(|it| it.trim().split_once(": ")) {
        let text = step.split('`').nth(1).unwrap_or_default();
        match kind {
            "line" => wanted.push(text.to_owned()),
            "command" => wanted.push(format!("<<{text}>>")),
            "option" if step.ends_with("[disabled]") => options.push(format!("({text})")),
            "option" => options.push(text.to_owned()),
            // A group with nothing available is passed over here, where a plan selects 0.
            "select" if step == "0" => options.clear(),
            "select" => {
                wanted.push(std::mem::take(&mut options).join("/"));
                choices.push(step.parse::<usize>().unwrap() - 1);
            }
            "set" => {
                let (name, value) = step[1..].split_once(" = ").unwrap();
                let value = value
                    .parse()
                    .map_or_else(|_| Value::Number(value.parse().unwrap()), Value::Bool);
                world.set_script_variable(VariableId::named(name), value).unwrap();
            }
            _ => {}
        }
    }
    assert_eq!(play(world, &choices), wanted.join("|"));
}

fn check(script: &[u8], plan: &str) {
    let mut world = field::open(try_compile(script).unwrap(), CAPACITIES);
    plan.split("\n---").for_each(|run| check_run(&mut world, run));
}

#[test]
fn scripts_follow_their_plans() {
    let shop = script(
        "<<call assert($coins < 5)>>\n<<bell>>\n-> Buy <<once if $coins > 0>>\n-> Leave\nBye.",
    );
    let run = |buy, choice| {
        format!(
            "command: `bell`\noption: `Buy`{buy}\noption: `Leave`\nselect: {choice}\nline: `Bye.`"
        )
    };
    check(
        shop.as_bytes(),
        &format!("set: $coins = 1\n{}\n---\n{}", run("", 1), run(" [disabled]", 2)),
    );

    let Some(folder) = std::env::var_os("YARN_PLANS") else { return };
    for path in std::fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        if path.extension().is_some_and(|it| it == "testplan") {
            println!("{}", path.display());
            let script = std::fs::read(path.with_extension("yarn")).unwrap();
            check(&script, &std::fs::read_to_string(path).unwrap());
        }
    }
}

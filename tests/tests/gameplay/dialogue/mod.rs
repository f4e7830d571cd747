//! Yarn scripts, cutscenes, items and translations.

mod cutscenes;
mod language;
mod mistakes;
mod plans;
mod state;
mod translation;

use isolume_assets::{CompileError, Compiled, Compiler};
use isolume_core::prelude::*;
use isolume_tests::Project;

use crate::field::{self, CAPACITIES};

const START: NodeId = NodeId::named("Start");
const HEAD: &str = r#"<dialogue src="story.yarn"/>
<item id="key" name="Brass key" icon="Chest" opens="door"/><item id="coin" count="3"/><item id="fish"/>"#;
const BODY: &str = r#"<character id="hero" definition="Walker" x="20" y="20"/>
<character id="maud" definition="Walker" x="200" y="200"/>
<wall src="White" x="80" size="96" height="64" direction="vertical"/>
<wall src="White" x="128" y="288" size="96" height="64"><hole id="door" u="16" width="32" height="48" open="false"/></wall>
<light id="lamp" x="40" y="200" z="30" size="100" intensity="80"/>
<event name="porch" x="128" y="16" width="16" depth="16" height="16"/>"#;

/// A script whose first node is `Start`.
fn script(body: &str) -> String {
    format!("title: Start\n---\n{body}\n===\n")
}

/// The end of one node, and the start of another.
fn node(title: &str) -> String {
    format!("\n===\ntitle: {title}\n---\n")
}

fn compiler(project: &Project, head: &str) -> Compiler {
    project.compiler(&[("field", &field::xml(&format!("{HEAD}{head}"), BODY))])
}

fn try_compile(file: impl AsRef<[u8]>) -> Result<Compiled, CompileError> {
    compiler(&Project::default().file("story.yarn", file), "").compile()
}

#[track_caller]
fn world(body: &str) -> World<'static> {
    field::open(try_compile(script(body)).unwrap(), CAPACITIES)
}

/// Notes the game's commands, and has a few functions.
#[derive(Default)]
struct Transcript(Vec<String>);

impl ScriptHost for Transcript {
    fn command(&mut self, _: &mut World<'_>, command: Command<'_>) -> Result<CommandStatus, Error> {
        self.0.push(format!("<<{command}>>"));
        Ok(CommandStatus::Done)
    }

    fn function<'a>(
        &mut self,
        _: &World<'a>,
        name: &str,
        given: &[Value<'a>],
    ) -> Result<Value<'a>, Error> {
        match (name, given) {
            ("twice", &[Value::Number(number)]) => Ok(Value::Number(number * 2)),
            ("assert", &[holds @ Value::Bool(true)]) => Ok(holds),
            ("second", &[_, value]) => Ok(value),
            _ => Err(Error::Unknown("function")),
        }
    }
}

/// Plays on to the end, or to options that no choice is left for. Those that are unavailable are in brackets.
#[track_caller]
fn carry_on(world: &mut World<'_>, choices: &[usize]) -> String {
    let (mut said, mut choices) = (Transcript::default(), choices.iter());
    for _ in 0..20_000 {
        world.tick_dialogue(&mut said).unwrap();
        world.advance();
        said.0.extend(world.dialogue_line().map(|it| it.to_string()));
        world.advance_dialogue();
        let options = world.dialogue_options();
        let options: Vec<_> = options
            .map(|it| if it.is_available() { it.to_string() } else { format!("({it})") })
            .collect();
        if !options.is_empty() {
            said.0.push(options.join("/"));
            let Some(&choice) = choices.next() else { return said.0.join("|") };
            world.choose_option(choice).unwrap();
        } else if !world.is_dialogue_running() {
            return said.0.join("|");
        }
    }
    panic!("it never ends: {:?}", said.0);
}

#[track_caller]
fn play(world: &mut World<'_>, choices: &[usize]) -> String {
    world.start_dialogue(START).unwrap();
    carry_on(world, choices)
}

fn inventory(world: &World<'_>) -> String {
    world
        .inventory()
        .map(|it| format!("{} {}", it.count(), it.name()))
        .collect::<Vec<_>>()
        .join(", ")
}

//! `isolume talk`.

use std::collections::BTreeSet;
use std::io::{BufRead, IsTerminal};
use std::path::PathBuf;

use isolume_assets::Compiler;
use isolume_core::prelude::*;

use super::{Failure, print};
use crate::stderr::tell;

/// A script that shows nothing for this many ticks, at 10,000 instructions each, never will.
const MOST_SILENT_TICKS: u32 = 1000;
const CAPACITIES: Capacities = Capacities::SMALL.with(Pool::ScriptWords, u16::MAX);

/// Plays a Yarn script on the terminal, with no scenes
#[derive(clap::Args)]
#[command(after_help = "\
Commands are printed as <<text>> and not run, apart from `give` and `take`. Answer options with
their numbers, one on each line. An option that is unavailable keeps its number, and is left out.

Examples:
  isolume talk story.yarn
  printf '2\\n1\\n' | isolume talk story.yarn --node Maud --set met=true")]
pub(super) struct Talk {
    /// The scripts
    #[arg(value_name = "FILE.yarn", required = true)]
    scripts: Vec<PathBuf>,
    /// The node to start at. Give several to play them in turn
    #[arg(long, value_name = "TITLE", default_value = "Start")]
    node: Vec<String>,
    /// Gives a variable a value before the script starts
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
}

impl Talk {
    pub(super) fn run(self) -> Result<(), Failure> {
        let compiled = Compiler::scripts_alone(&self.scripts).compile();
        let compiled = compiled.map_err(|error| Failure::worded(error.to_string()))?;
        compiled.warnings().iter().for_each(tell);
        let mut memory = vec![0; CAPACITIES.world_words()];
        let mut world = World::new(compiled.pack(), &CAPACITIES, &mut memory)?;
        self.set.iter().try_for_each(|it| set_variable(&mut world, it))?;
        let mut host = Terminal::default();
        for title in &self.node {
            world.start_dialogue(NodeId::named(title)).map_err(|_| self.no_node(&world, title))?;
            play(&mut world, &mut host)?;
        }
        Ok(())
    }

    fn no_node(&self, world: &World<'_>, title: &str) -> Failure {
        let tables = world.pack().tables();
        let nodes = tables.script().map_or(&[][..], |it| it.nodes());
        let titles: Vec<_> = nodes.iter().take(20).map(|it| tables.text(it.name.text)).collect();
        let remedy = match titles.is_empty() {
            true => "write `title: Start`, then `---`, some lines, and `===`".into(),
            false => format!("choose one with --node: {}", titles.join(", ")),
        };
        let cause = format!("there is no node called `{}`", title.escape_debug());
        Failure::file(&self.scripts[0], cause, remedy)
    }
}

fn set_variable(world: &mut World<'_>, setting: &str) -> Result<(), Failure> {
    let misused = |cause: &dyn std::fmt::Display| {
        let remedy = "name a variable of the script's, and a value of its type: --set gold=12";
        Failure::usage(format!("cannot --set {}: {cause}", setting.escape_debug()), remedy)
    };
    let (name, text) = setting.split_once('=').ok_or_else(|| misused(&"it has no `=`"))?;
    let variable = VariableId::named(name.trim_start_matches('$'));
    let value = match world.script_variable(variable) {
        Some(Value::Number(_)) => Value::Number(text.parse().map_err(|it| misused(&it))?),
        Some(Value::Bool(_)) => Value::Bool(text.parse().map_err(|it| misused(&it))?),
        _ => Value::Text(text),
    };
    world.set_script_variable(variable, value).map_err(|it| misused(&it))
}

fn play(world: &mut World<'_>, host: &mut Terminal) -> Result<(), Failure> {
    let mut silent_ticks = 0;
    while world.is_dialogue_running() {
        let ticked = world.tick_dialogue(host);
        print(&std::mem::take(&mut host.commands))?;
        ticked?;
        silent_ticks += 1;
        if let Some(line) = world.dialogue_line() {
            print(&format!("{line}\n"))?;
            world.advance_dialogue();
            silent_ticks = 0;
        } else if world.dialogue_options().next().is_some() {
            choose(world)?;
            silent_ticks = 0;
        } else if silent_ticks > MOST_SILENT_TICKS {
            let remedy = "look for a <<jump>> that always leads back to itself";
            return Err(Failure::input("the script goes round without saying anything", remedy));
        }
    }
    Ok(())
}

fn choose(world: &mut World<'_>) -> Result<(), Failure> {
    for (number, option) in (1..).zip(world.dialogue_options()) {
        if option.is_available() {
            print(&format!("{number}) {option}\n"))?;
        } else if std::io::stderr().is_terminal() {
            tell(format_args!("   ({option}: unavailable)"));
        }
    }
    for answer in std::io::stdin().lock().lines() {
        let answer = answer.map_err(|error| {
            Failure::input(format!("cannot read the choice: {error}"), "give numbers, as text")
        })?;
        let answer = answer.trim_start_matches('\u{feff}').trim();
        match answer.parse::<usize>() {
            Ok(number @ 1..) if world.choose_option(number - 1).is_ok() => return Ok(()),
            _ if answer.is_empty() => {}
            _ => tell(format_args!("`{}` is not on offer; choose again", answer.escape_debug())),
        }
    }
    Err(Failure::input("the input ended before a choice", "give a number for each set of options"))
}

/// Stands in for the game.
#[derive(Default)]
struct Terminal {
    /// Those that are still to be printed.
    commands: String,
    functions_called: BTreeSet<String>,
}

impl ScriptHost for Terminal {
    fn command(&mut self, _: &mut World<'_>, command: Command<'_>) -> Result<CommandStatus, Error> {
        self.commands += &format!("<<{command}>>\n");
        Ok(CommandStatus::Done)
    }

    fn function<'a>(
        &mut self,
        _: &World<'a>,
        name: &str,
        _: &[Value<'a>],
    ) -> Result<Value<'a>, Error> {
        if self.functions_called.insert(name.to_owned()) {
            tell(format_args!(
                "note: `{name}` is the game's function, so here it gives 0 or false"
            ));
        }
        Ok(Value::Number(Fx::ZERO))
    }
}

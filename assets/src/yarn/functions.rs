//! Calls of built-in functions, and of the game's.

use isolume_core::Fx;
use isolume_core::format::value_kind::{BOOL, NUMBER, STRING};
use isolume_core::format::{binary, op, query, unary};

use super::elements::Kind;
use super::generate::Generator;
use super::syntax::{Expression, Parsed, fault, unsupported};
use crate::suggest;
use crate::xml::Text;

#[derive(Clone, Copy)]
enum Function {
    Unary(u8),
    Binary(u8),
    /// Takes a value of either of the types that are not strings.
    Convert(u8),
    /// Takes the name of something in the scenes.
    Query(u8, &'static [Kind]),
    Visits,
    ItemCount,
    Random,
    RandomRange,
    Dice,
}

/// Each one's name, number of arguments and type.
const FUNCTIONS: [(&str, usize, u8, Function); 24] = [
    ("visited", 1, BOOL, Function::Visits),
    ("visited_count", 1, NUMBER, Function::Visits),
    ("random", 0, NUMBER, Function::Random),
    ("random_range", 2, NUMBER, Function::RandomRange),
    ("dice", 1, NUMBER, Function::Dice),
    ("round", 1, NUMBER, Function::Unary(unary::ROUND)),
    ("round_places", 2, NUMBER, Function::Binary(binary::ROUND_PLACES)),
    ("floor", 1, NUMBER, Function::Unary(unary::FLOOR)),
    ("ceil", 1, NUMBER, Function::Unary(unary::CEIL)),
    ("inc", 1, NUMBER, Function::Unary(unary::INC)),
    ("dec", 1, NUMBER, Function::Unary(unary::DEC)),
    ("decimal", 1, NUMBER, Function::Unary(unary::DECIMAL)),
    ("int", 1, NUMBER, Function::Unary(unary::INT)),
    ("min", 2, NUMBER, Function::Binary(binary::MIN)),
    ("max", 2, NUMBER, Function::Binary(binary::MAX)),
    ("number", 1, NUMBER, Function::Convert(unary::TO_NUMBER)),
    ("bool", 1, BOOL, Function::Convert(unary::TO_BOOL)),
    ("has", 1, BOOL, Function::ItemCount),
    ("item_count", 1, NUMBER, Function::ItemCount),
    ("is_open", 1, BOOL, Function::Query(query::IS_OPEN, Kind::OPENABLE)),
    ("is_on", 1, BOOL, Function::Query(query::IS_ON, &[Kind::Light, Kind::Area])),
    ("is_visible", 1, BOOL, Function::Query(query::IS_VISIBLE, &[Kind::Actor])),
    ("in_scene", 1, BOOL, Function::Query(query::IN_SCENE, &[Kind::Scene])),
    ("abs", 1, NUMBER, Function::Unary(unary::ABS)),
];
/// Yarn's functions that make strings, or that belong to node groups.
const LEFT_OUT: [&str; 5] =
    ["string", "format", "format_invariant", "has_any_content", "random_range_float"];

/// The type of a built-in function.
pub(super) fn result_type(name: &str) -> Option<u8> {
    FUNCTIONS.iter().find(|it| it.0 == name).map(|it| it.2)
}

impl<'a> Generator<'a> {
    pub fn call(&mut self, name: Text<'_>, arguments: &[Expression<'a>]) -> Parsed<()> {
        let Some(&(_, count, kind, function)) = FUNCTIONS.iter().find(|it| it.0 == name.value)
        else {
            return self.call_game(name, arguments);
        };
        if arguments.len() != count {
            let cause = format!("`{}` is given {} arguments", name.value, arguments.len());
            return fault(name.at, cause, format!("give it {count}"));
        }
        match function {
            Function::Unary(operator) => self.apply(arguments, op::UNARY, operator)?,
            Function::Binary(operator) => self.apply(arguments, op::BINARY, operator)?,
            Function::Convert(operator) => {
                if self.expression(&arguments[0], None)? == Some(STRING) {
                    return unsupported(name.at, "converting a string is", "compare it instead");
                }
                self.emit(op::UNARY, operator.into());
            }
            Function::Query(question, kinds) => self.ask(question, kinds, &arguments[0])?,
            Function::Visits => {
                let node = self.node_name(&arguments[0])?;
                if kind == NUMBER {
                    self.count_visits(node);
                }
                self.emit(op::VISITS, 0);
            }
            Function::ItemCount => {
                self.item_name(&arguments[0])?;
                self.emit(op::QUERY, query::ITEM_COUNT.into());
            }
            Function::Random => self.emit(op::RANDOM, 0),
            Function::RandomRange => self.apply(arguments, op::RANDOM, 1)?,
            Function::Dice => {
                self.push_number(Fx::ONE);
                self.apply(arguments, op::RANDOM, 1)?;
            }
        }
        if kind == BOOL && matches!(function, Function::Visits | Function::ItemCount) {
            self.emit(op::UNARY, unary::TO_BOOL.into());
        }
        Ok(())
    }

    fn apply(&mut self, numbers: &[Expression<'a>], opcode: u8, operand: u8) -> Parsed<()> {
        numbers.iter().try_for_each(|it| self.expression(it, Some(NUMBER)).map(drop))?;
        self.emit(opcode, operand.into());
        Ok(())
    }

    /// With no scenes, nothing is open, on or visible.
    fn ask(&mut self, question: u8, kinds: &[Kind], name: &Expression<'a>) -> Parsed<()> {
        self.element_name(name, kinds)?;
        if self.elements.is_some() {
            self.story.has_cutscenes = true;
            self.emit(op::QUERY, question.into());
        } else {
            self.emit(op::POP, 0);
            self.emit(op::PUSH_BOOL, 0);
        }
        Ok(())
    }

    /// Makes the visits of a node a number and not a flag; with `None`, those of every node.
    fn count_visits(&mut self, node: Option<usize>) {
        let nodes = &self.story.nodes[node.map_or(0..self.story.nodes.len(), |it| it..it + 1)];
        nodes.iter().for_each(|it| self.variables.all[it.visits as usize].kind = Some(NUMBER));
    }

    fn call_game(&mut self, name: Text<'_>, arguments: &[Expression<'a>]) -> Parsed<()> {
        let Text { value, at } = name;
        if LEFT_OUT.contains(&value) {
            let remedy =
                "`docs/dialogue.md` lists the functions; a line shows any value with {...}";
            return unsupported(at, &format!("`{value}` is"), remedy);
        }
        // Among short names, one that is close may well be the game's own.
        let long_names = FUNCTIONS.iter().map(|it| it.0).filter(|it| it.len() > 6);
        if let Some(near) = suggest::nearest(value, long_names) {
            let cause = format!("`{value}` is not built in, so the game must provide it");
            self.report.warning("function", at, cause, format!("did you mean `{near}`?"));
        }
        arguments.iter().try_for_each(|it| self.expression(it, None).map(drop))?;
        self.push_number(Fx::from_int(arguments.len() as i32));
        let hash = self.string(value, at);
        self.emit(op::FUNCTION, hash);
        Ok(())
    }
}

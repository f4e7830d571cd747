//! From expressions to bytecode, checking their types.

use isolume_core::Fx;
use isolume_core::format::value_kind::{BOOL, NUMBER, STRING};
use isolume_core::format::{MOST_VALUES, SCRIPT_STACK, binary, op, unary};

use super::functions;
use super::generate::Generator;
use super::syntax::{Assignment, Expression, ExpressionKind, Parsed, Program, fault, unsupported};
use crate::diagnostic::Location;
use crate::limits;
use crate::xml::Text;

fn type_name(kind: u8) -> &'static str {
    match kind {
        BOOL => "a bool",
        NUMBER => "a number",
        _ => "a string",
    }
}

/// The type of an operator's operands, if that is fixed, and of its result.
fn signature(operator: u8) -> (Option<u8>, u8) {
    match operator {
        binary::EQUAL | binary::NOT_EQUAL => (None, BOOL),
        binary::LESS..=binary::GREATER_OR_EQUAL => (Some(NUMBER), BOOL),
        binary::AND | binary::OR | binary::XOR => (Some(BOOL), BOOL),
        _ => (Some(NUMBER), NUMBER),
    }
}

impl Expression<'_> {
    /// Its value, if it is a string or several that are joined.
    pub fn constant_string(&self) -> Option<String> {
        match &self.kind {
            ExpressionKind::String(text) => Some(text.clone()),
            ExpressionKind::Binary(binary::ADD, both) => {
                Some(both[0].constant_string()? + &both[1].constant_string()?)
            }
            _ => None,
        }
    }
}

impl<'a> Generator<'a> {
    /// Takes in every declaration, and infers the types of undeclared variables from what they are set to.
    pub fn declare(&mut self, program: &'a Program<'a>) {
        for (declaration, stated) in &program.declarations {
            self.declare_one(declaration, *stated).unwrap_or_else(|it| it.report(self.report));
        }
        let all = program.declarations.iter().map(|it| &it.0).chain(&program.assignments);
        // One variable may be set from another that is set further on.
        for Assignment { variable, value } in all.clone().chain(all.clone()).chain(all) {
            let (index, kind) =
                (self.variables.index(variable.value, variable.at), self.type_of(value));
            let variable = &mut self.variables.all[index];
            variable.kind = variable.kind.or(kind);
        }
    }

    fn declare_one(&mut self, given: &'a Assignment<'a>, stated: Option<Text<'_>>) -> Parsed<()> {
        let Assignment { variable: Text { value: name, at }, value } = given;
        let initial = match (&value.kind, value.constant_string()) {
            (ExpressionKind::Number(number), _) => Some(number.to_bits() as u32),
            (ExpressionKind::Bool(it), _) => Some(u32::from(*it)),
            (_, text) => text.map(|it| self.string(&it, value.at)),
        };
        let (index, kind) = (self.variables.index(name, *at), self.type_of(value));
        let variable = &mut self.variables.all[index];
        if std::mem::replace(&mut variable.is_declared, true) {
            return fault(
                *at,
                format!("`${name}` is declared twice"),
                "remove one, or use <<set>>",
            );
        }
        (variable.kind, variable.initial) = (kind, initial);
        variable.formula = initial.is_none().then_some(value);
        let Some(stated) = stated else { return Ok(()) };
        let wanted = match stated.value.to_lowercase().as_str() {
            "bool" | "boolean" => BOOL,
            "number" => NUMBER,
            "string" => STRING,
            other => {
                return fault(
                    stated.at,
                    format!("`{other}` is not a type"),
                    "use number, string or bool",
                );
            }
        };
        variable.kind = Some(wanted);
        require(kind, Some(wanted), value.at)
    }

    /// An expression's type, as far as that is known.
    pub fn type_of(&self, expression: &Expression<'_>) -> Option<u8> {
        match &expression.kind {
            ExpressionKind::Number(_) => Some(NUMBER),
            ExpressionKind::Bool(_) | ExpressionKind::Unary(unary::NOT, _) => Some(BOOL),
            ExpressionKind::String(_) => Some(STRING),
            ExpressionKind::Variable(name) => self.variables.find(name)?.kind,
            ExpressionKind::Unary(..) => Some(NUMBER),
            ExpressionKind::Binary(binary::ADD, both) => {
                let joins = both.iter().any(|it| self.type_of(it) == Some(STRING));
                Some(if joins { STRING } else { NUMBER })
            }
            ExpressionKind::Binary(operator, _) => Some(signature(*operator).1),
            ExpressionKind::Call(name, _) => functions::result_type(name),
        }
    }

    pub fn assign(&mut self, Assignment { variable, value }: &Assignment<'a>) -> Parsed<()> {
        let index = self.variables.index(variable.value, variable.at);
        self.variables.all[index].is_set = true;
        if self.variables.all[index].formula.is_some() {
            let cause = format!("`${}` is a smart variable, so it cannot be set", variable.value);
            return fault(variable.at, cause, "declare it with a plain value");
        }
        // `$count += 1` is no sign that anything uses `$count`.
        let was_read = self.variables.all[index].is_read;
        self.expression(value, self.variables.all[index].kind)?;
        self.variables.all[index].is_read = was_read;
        self.emit(op::STORE, index as u32);
        Ok(())
    }

    /// Pushes an expression's value, and gives its type. That of a game's function is not known.
    pub fn expression(&mut self, given: &Expression<'a>, wanted: Option<u8>) -> Parsed<Option<u8>> {
        let height = self.height;
        // A guard needs one more place, for its flag.
        if height + 1 >= SCRIPT_STACK {
            let cause = format!("this needs more than the runner's {SCRIPT_STACK} values at once");
            return fault(given.at, cause, "simplify it, or show fewer values in these options");
        }
        match (&given.kind, given.constant_string()) {
            (_, Some(text)) => {
                let hash = self.string(&text, given.at);
                self.emit(op::PUSH_STRING, hash);
            }
            (ExpressionKind::String(_), None) => {}
            (ExpressionKind::Number(number), _) => self.push_number(*number),
            (ExpressionKind::Bool(it), _) => self.emit(op::PUSH_BOOL, u32::from(*it)),
            (ExpressionKind::Variable(name), _) => self.load(name, wanted, given.at)?,
            (ExpressionKind::Unary(operator, operand), _) => {
                self.expression(operand, self.type_of(given))?;
                self.emit(op::UNARY, (*operator).into());
            }
            (ExpressionKind::Binary(binary::ADD, _), _) if self.type_of(given) == Some(STRING) => {
                let remedy = "put the parts side by side in the line, as in {$first} {$last}";
                return unsupported(given.at, "joining strings with `+` is", remedy);
            }
            (ExpressionKind::Binary(operator, both), _) => {
                let known = both.iter().find_map(|it| self.type_of(it));
                for operand in both.iter() {
                    self.expression(operand, signature(*operator).0.or(known))?;
                }
                self.emit(op::BINARY, (*operator).into());
            }
            (ExpressionKind::Call(name, arguments), _) => {
                if let Some(extra) = arguments.get(MOST_VALUES) {
                    let cause = format!("a function takes at most {MOST_VALUES} arguments");
                    return fault(extra.at, cause, "pass fewer");
                }
                self.call(Text { value: name, at: given.at }, arguments)?;
            }
        }
        self.height = height + 1;
        let kind = self.type_of(given);
        require(kind, wanted, given.at).map(|()| kind)
    }

    pub fn push_number(&mut self, number: Fx) {
        match u8::try_from(number.floor()) {
            Ok(small) if Fx::from_int(small.into()) == number => {
                self.emit(op::PUSH_SMALL_NUMBER, small.into());
            }
            _ => self.emit(op::PUSH_NUMBER, number.to_bits() as u32),
        }
        self.height += 1;
    }

    fn load(&mut self, name: &str, wanted: Option<u8>, at: Location) -> Parsed<()> {
        let index = self.variables.index(name, at);
        let variable = &mut self.variables.all[index];
        (variable.is_read, variable.kind) = (true, variable.kind.or(wanted));
        let (Some(formula), kind) = (variable.formula, variable.kind) else {
            self.emit(op::LOAD, index as u32);
            return Ok(());
        };
        if self.expanding.contains(&index) {
            return fault(at, format!("`${name}` depends on itself"), "give it a plain value");
        }
        if self.expanding.len() >= limits::SMART_NESTING
            || self.story.code.len() > limits::CODE_BYTES
        {
            let cause = "smart variables are nested too deeply here, or stand for too much";
            return fault(at, cause, "keep some of them in plain variables");
        }
        self.expanding.push(index);
        let expanded = self.expression(formula, kind);
        self.expanding.pop();
        expanded.map(drop)
    }
}

fn require(found: Option<u8>, wanted: Option<u8>, at: Location) -> Parsed<()> {
    match found.zip(wanted) {
        Some((found, wanted)) if found != wanted => {
            let cause =
                format!("this is {}, where {} is needed", type_name(found), type_name(wanted));
            let remedy = match wanted {
                BOOL => "compare it with something, as in `$gold > 0`",
                _ => "use values of one type; a variable keeps the type that it starts with",
            };
            fault(at, cause, remedy)
        }
        _ => Ok(()),
    }
}

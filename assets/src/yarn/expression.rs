//! Parsing expressions.

use isolume_core::Fx;
use isolume_core::format::{binary, unary};

use super::syntax::{Expression, ExpressionKind, Parsed, fault, unsupported};
use crate::limits;
use crate::xml::Text;

/// From the loosest to the tightest. As in Yarn Spinner, `and`, `or` and `xor` bind equally.
const OPERATORS: [&[(u8, &[&str])]; 5] = [
    &[(binary::AND, &["&&", "and"]), (binary::OR, &["||", "or"]), (binary::XOR, &["^", "xor"])],
    &[(binary::EQUAL, &["==", "is", "eq"]), (binary::NOT_EQUAL, &["!=", "neq"])],
    &[
        (binary::LESS, &["<", "lt"]),
        (binary::LESS_OR_EQUAL, &["<=", "lte"]),
        (binary::GREATER, &[">", "gt"]),
        (binary::GREATER_OR_EQUAL, &[">=", "gte"]),
    ],
    &[(binary::ADD, &["+"]), (binary::SUBTRACT, &["-"])],
    &[(binary::MULTIPLY, &["*"]), (binary::DIVIDE, &["/"]), (binary::REMAINDER, &["%"])],
];
const TWO_LETTER_SYMBOLS: [&str; 11] =
    ["&&", "||", "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%="];

/// Yarn allows any letter that is not ASCII in a name, emoji included.
pub(super) fn is_name_letter(letter: char) -> bool {
    let is_quote = matches!(letter, '\u{2018}'..='\u{201f}');
    letter.is_ascii_alphanumeric()
        || letter == '_'
        || !(letter.is_ascii() || letter.is_whitespace() || is_quote)
}

/// The length of the quoted string that `text` starts with, if it is closed.
pub(super) fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = true;
    let end = text.find(|letter| {
        let ends = letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        ends
    });
    Some(end? + 1)
}

/// A whole text as one expression.
pub(super) fn parse(text: Text<'_>) -> Parsed<Expression<'_>> {
    let mut tokens = Tokens::new(text);
    let expression = tokens.expression()?;
    tokens.end().map(|()| expression)
}

/// Reads the tokens of a text in turn.
pub(super) struct Tokens<'a> {
    rest: Text<'a>,
    taken: usize,
    /// How many parentheses the next token is inside.
    depth: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { rest: text.trim(), taken: 0, depth: 0 }
    }

    /// The next token, which is empty at the end.
    fn peek(&self) -> Text<'a> {
        let text = self.rest.value;
        let run = |start: usize, is_in: fn(char) -> bool| {
            text[start..].find(|it| !is_in(it)).map_or(text.len(), |length| start + length)
        };
        let length = match text.chars().next() {
            None => 0,
            Some('"') => string_length(text).unwrap_or(text.len()),
            Some('0'..='9' | '.') => run(0, |it| it == '.' || is_name_letter(it)),
            Some('$') => run(1, is_name_letter),
            Some(first) if is_name_letter(first) => run(0, |it| it == '.' || is_name_letter(it)),
            _ if TWO_LETTER_SYMBOLS.iter().any(|it| text.starts_with(it)) => 2,
            Some(first) => first.len_utf8(),
        };
        self.rest.split_at(length).0
    }

    pub fn take(&mut self) -> Text<'a> {
        let (token, rest) = self.rest.split_at(self.peek().value.len());
        (self.rest, self.taken) = (rest.trim(), self.taken + 1);
        token
    }

    /// Takes the next token if it is one of these.
    pub fn take_any(&mut self, wanted: &[&str]) -> Option<Text<'a>> {
        wanted.contains(&self.peek().value).then(|| self.take())
    }

    /// A variable's name, without its `$`.
    pub fn variable(&mut self) -> Parsed<Text<'a>> {
        let token = self.take();
        match token.value.strip_prefix('$') {
            Some(name) if !name.is_empty() => Ok(Text { value: name, ..token }),
            _ => fault(token.at, "a variable is missing here", "write `$` and a name, as in $gold"),
        }
    }

    pub fn end(&self) -> Parsed<()> {
        let Text { value, at } = self.peek();
        match value {
            "" => Ok(()),
            "=" => fault(at, "`=` does not compare", "write `==` or `is`"),
            _ => fault(
                at,
                format!("`{value}` is not expected here"),
                "remove it, or put an operator before it",
            ),
        }
    }

    pub fn expression(&mut self) -> Parsed<Expression<'a>> {
        if self.depth > limits::PARENTHESES {
            let cause = format!("parentheses are nested more than {} deep", limits::PARENTHESES);
            return fault(self.rest.at, cause, "keep some of it in a variable");
        }
        self.depth += 1;
        self.operation(0).inspect(|_| self.depth -= 1)
    }

    fn operation(&mut self, level: usize) -> Parsed<Expression<'a>> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.operation(level + 1)?;
        while let Some((operator, token)) =
            operators.iter().find_map(|(operator, words)| Some((*operator, self.take_any(words)?)))
        {
            let operands = Box::new([left, self.operation(level + 1)?]);
            left = Expression { kind: ExpressionKind::Binary(operator, operands), at: token.at };
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Expression<'a>> {
        if self.taken >= limits::EXPRESSION_TOKENS {
            let cause = format!("the expression has over {} parts", limits::EXPRESSION_TOKENS);
            return fault(self.rest.at, cause, "keep some of it in a variable");
        }
        let token = self.take();
        let Text { value, at } = token;
        let kind = match value {
            "" => return fault(at, "a value is missing here", "finish the expression"),
            "(" => {
                let inner = self.expression()?;
                return self.close(token).map(|()| inner);
            }
            "-" => match self.operand()? {
                Expression { kind: ExpressionKind::Number(it), .. } => ExpressionKind::Number(-it),
                operand => ExpressionKind::Unary(unary::NEGATE, Box::new(operand)),
            },
            "!" | "not" => ExpressionKind::Unary(unary::NOT, Box::new(self.operand()?)),
            "true" | "false" => ExpressionKind::Bool(value == "true"),
            "null" => return unsupported(at, "`null` is", "use 0, false or \"\""),
            _ if value.starts_with('"') => ExpressionKind::String(string(token)?),
            _ if value.starts_with('$') && value.len() > 1 => ExpressionKind::Variable(&value[1..]),
            _ if value.trim_start_matches('.').starts_with(|it: char| it.is_ascii_digit()) => {
                ExpressionKind::Number(number(token)?)
            }
            _ if value.contains('.') => return unsupported(at, "enums are", "use strings"),
            _ if value.starts_with(is_name_letter) => self.call(token)?,
            "“" | "”" | "‘" | "’" | "'" => {
                return fault(at, "a string needs straight double quotes", "write \"like this\"");
            }
            _ => return fault(at, format!("`{value}` is not expected here"), "put a value here"),
        };
        Ok(Expression { kind, at })
    }

    fn call(&mut self, name: Text<'a>) -> Parsed<ExpressionKind<'a>> {
        let Some(open) = self.take_any(&["("]) else {
            let word = name.value;
            let remedy = match word.to_lowercase().as_str() {
                lower @ ("true" | "false") => format!("write `{lower}`"),
                _ => format!("write ${word} for a variable, or \"{word}\" for a string"),
            };
            return fault(name.at, format!("`{word}` is not a value"), remedy);
        };
        let mut arguments = Vec::new();
        while !matches!(self.peek().value, ")" | "") {
            arguments.push(self.expression()?);
            if self.take_any(&[","]).is_none() {
                break;
            }
        }
        self.close(open).map(|()| ExpressionKind::Call(name.value, arguments))
    }

    fn close(&mut self, open: Text<'_>) -> Parsed<()> {
        if self.take_any(&[")"]).is_some() {
            return Ok(());
        }
        self.end().and_then(|()| fault(open.at, "this `(` is not closed", "add a `)`"))
    }
}

pub(super) fn number(text: Text<'_>) -> Parsed<Fx> {
    let Text { value, at } = text;
    match (value.parse(), value.parse::<f64>()) {
        (Ok(number), _) => Ok(number),
        (_, Ok(number)) if number.is_finite() => {
            fault(at, format!("{value} is out of range"), "numbers go from -32767 to 32767")
        }
        _ => fault(at, format!("`{value}` is not a number"), "write digits, such as 12 or 0.5"),
    }
}

fn string(token: Text<'_>) -> Parsed<String> {
    if string_length(token.value).is_none() {
        return fault(token.at, "this string is not closed", "add a `\"`");
    }
    let (mut letters, mut string) = (token.value[1..token.value.len() - 1].chars(), String::new());
    while let Some(letter) = letters.next() {
        string.extend(if letter == '\\' { letters.next() } else { Some(letter) });
    }
    Ok(string)
}

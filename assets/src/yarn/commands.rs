//! From built-in commands to bytecode. The pack's `builtin` module gives the order of their arguments.

use isolume_core::Fx;
use isolume_core::format::value_kind::{NUMBER, STRING};
use isolume_core::format::{builtin, op};

use super::elements::Kind;
use super::generate::Generator;
use super::parse::KEYWORDS;
use super::syntax::{Expression, ExpressionKind, Guard, Line, Parsed, fault};
use super::{expression, line};
use crate::suggest;
use crate::xml::{Text, value};

/// How each is written. Its first word is its name.
const USAGES: [&str; 20] = [
    "walk ACTOR PLACE [speed N]",
    "place ACTOR PLACE",
    "face ACTOR PLACE|left|right|up|down|DEGREES",
    "say ACTOR WORDS",
    "animate ACTOR ANIMATION",
    "wait [SECONDS]",
    "camera PLACE [in SECONDS]",
    "fade out|in [SECONDS] [COLOUR]",
    "open HOLE|AREA",
    "close HOLE|AREA",
    "light LIGHT on|off",
    "appear ACTOR",
    "vanish ACTOR",
    "enable AREA",
    "disable AREA",
    "sound SOUND",
    "music TUNE|off [in SECONDS]",
    "give ITEM [COUNT]",
    "take ITEM [COUNT]",
    "scene SCENE [ACTOR PLACE]",
];
const DIRECTIONS: [(&str, i32); 4] = [("right", 0), ("down", 90), ("left", 180), ("up", 270)];
const FADE_SECONDS: Fx = Fx::lit("0.5");
/// An action counts its ticks in 16 bits.
const MOST_SECONDS: Fx = Fx::from_int(1000);

fn name_in(usage: &str) -> &str {
    usage.split(' ').next().unwrap_or(usage)
}

/// The words of a command that are still to be compiled.
struct Words<'a> {
    words: std::collections::VecDeque<Text<'a>>,
    whole: Text<'a>,
    usage: &'static str,
}

impl<'a> Words<'a> {
    fn misused<T>(&self, word: Option<Text<'_>>) -> Parsed<T> {
        let remedy = format!("write <<{}>>", self.usage);
        match word {
            Some(word) => fault(word.at, format!("`{}` is not expected here", word.value), remedy),
            None => fault(self.whole.at, "this command needs more arguments", remedy),
        }
    }

    fn take_if(&mut self, word: &str) -> bool {
        self.words.pop_front_if(|it| it.value == word).is_some()
    }

    /// Whether the next word is the first of two that it must be one of.
    fn either(&mut self, first: &str, second: &str) -> Parsed<bool> {
        if self.take_if(first) {
            return Ok(true);
        }
        if self.take_if(second) { Ok(false) } else { self.misused(self.words.front().copied()) }
    }

    /// The next word as a value. One that is not a number or an expression is a name.
    fn take(&mut self, kind: u8) -> Parsed<Expression<'a>> {
        let Some(word) = self.words.pop_front() else { return self.misused(None) };
        let kind = match word.value.chars().next() {
            Some('{') => {
                let (inside, rest) = line::enclosed(word, ["{", "}"])?;
                return if rest.value.is_empty() {
                    expression::parse(inside)
                } else {
                    self.misused(Some(rest))
                };
            }
            Some('"' | '$') => return expression::parse(word),
            _ if kind == NUMBER => ExpressionKind::Number(expression::number(word)?),
            _ => ExpressionKind::String(word.value.to_owned()),
        };
        Ok(Expression { kind, at: word.at })
    }
}

impl<'a> Generator<'a> {
    pub fn command(&mut self, whole: Text<'a>, tags: &[Text<'a>]) -> Parsed<()> {
        self.resume_point(whole.value);
        let (name, rest) = whole.split_word();
        let Some(usage) = USAGES.into_iter().find(|it| name_in(it) == name.value) else {
            self.warn_if_misspelt(name);
            return self.game_command(whole);
        };
        let mut words = Words { words: line::words(rest).into(), whole, usage };
        let nowait = words.words.pop_back_if(|it| it.value == "nowait");
        if self.elements.is_none() {
            // With no scenes a command is only shown, but conditions still need the inventory.
            self.game_command(whole)?;
            if !matches!(name.value, "give" | "take") || !(1..=2).contains(&words.words.len()) {
                return Ok(());
            }
        }
        if name.value == "say" {
            let end = nowait.map_or(rest.value.len(), |it| rest.value.len() - it.value.len());
            return self.say(&mut words, rest.split_at(end).0, nowait.is_none(), tags);
        }
        self.story.has_cutscenes |= !matches!(name.value, "give" | "take" | "wait");
        let command = self.arguments(name.value, &mut words)?;
        if let Some(&extra) = words.words.front() {
            return words.misused(Some(extra));
        }
        self.emit(if nowait.is_some() { op::BUILTIN_NOWAIT } else { op::BUILTIN }, command.into());
        Ok(())
    }

    /// Only a change of letter case or of order counts, as `save` and `talk` may be the game's own.
    fn warn_if_misspelt(&self, name: Text<'_>) {
        let letters = |word: &str| {
            let mut letters: Vec<_> = word.to_lowercase().chars().collect();
            letters.sort_unstable();
            letters
        };
        let known = USAGES.into_iter().map(name_in).chain(KEYWORDS);
        let alike = known.filter(|it| it.len() > 5 || letters(it) == letters(name.value));
        if let Some(near) = suggest::nearest(name.value, alike).filter(|it| *it != name.value) {
            let cause = format!("`{}` is not built in, so the game must handle it", name.value);
            self.report.warning("command", name.at, cause, format!("did you mean `{near}`?"));
        }
    }

    /// Pushes a command's arguments, and gives its code.
    fn arguments(&mut self, name: &str, words: &mut Words<'a>) -> Parsed<u8> {
        let (kinds, command): (&[Kind], _) = match name {
            "wait" if words.words.is_empty() => return Ok(builtin::WAIT_FOR_ALL),
            "wait" => {
                return self.seconds(Some(words.take(NUMBER)?), Fx::ZERO).map(|()| builtin::WAIT);
            }
            "camera" => return self.camera(words).map(|()| builtin::CAMERA),
            "fade" => return self.fade(words).map(|()| builtin::FADE),
            "scene" => return self.scene(words).map(|()| builtin::SCENE),
            "music" => return self.music(words).map(|()| builtin::MUSIC),
            "sound" => {
                return self
                    .element_name(&words.take(STRING)?, &[Kind::Sound])
                    .map(|()| builtin::SOUND);
            }
            "give" | "take" => {
                self.item_name(&words.take(STRING)?)?;
                let count = self.take_number(words)?;
                self.number_or(count, Fx::ONE)?;
                return Ok(if name == "give" { builtin::GIVE } else { builtin::TAKE });
            }
            "open" | "close" => (Kind::OPENABLE, builtin::OPEN),
            "light" => (&[Kind::Light], builtin::LIGHT),
            "appear" | "vanish" => (&[Kind::Actor], builtin::APPEAR),
            "enable" | "disable" => (&[Kind::Area], builtin::ENABLE),
            _ => return self.direct(name, words),
        };
        self.element_name(&words.take(STRING)?, kinds)?;
        let is_on = match name {
            "light" => words.either("on", "off")?,
            _ => matches!(name, "open" | "appear" | "enable"),
        };
        self.emit(op::PUSH_BOOL, is_on.into());
        Ok(command)
    }

    /// The commands that move, turn or animate an actor.
    fn direct(&mut self, name: &str, words: &mut Words<'a>) -> Parsed<u8> {
        let actor = words.take(STRING)?;
        self.element_name(&actor, &[Kind::Actor])?;
        let command = match name {
            "animate" => {
                return self
                    .animation_name(&actor, &words.take(STRING)?)
                    .map(|()| builtin::ANIMATE);
            }
            "walk" => {
                self.story.has_walks = true;
                let speed = self.take_last_number(words, "speed")?;
                self.number_or(speed, Fx::ZERO)?;
                builtin::WALK
            }
            "place" => builtin::PLACE,
            _ => {
                if let Some((_, degrees)) = DIRECTIONS.iter().find(|it| words.take_if(it.0)) {
                    self.push_number(Fx::from_int(*degrees));
                    return Ok(builtin::FACE_ON_SCREEN);
                }
                if words.words.len() == 1
                    && let Some(degrees) = self.take_number(words)?
                {
                    return self.expression(&degrees, Some(NUMBER)).map(|_| builtin::FACE_HEADING);
                }
                builtin::FACE
            }
        };
        self.place(words, None).map(|()| command)
    }

    fn camera(&mut self, words: &mut Words<'a>) -> Parsed<()> {
        let seconds = self.take_last_number(words, "in")?;
        self.seconds(seconds, Fx::ZERO)?;
        self.place(words, None)
    }

    fn music(&mut self, words: &mut Words<'a>) -> Parsed<()> {
        let seconds = self.take_last_number(words, "in")?;
        self.seconds(seconds, Fx::ZERO)?;
        if words.take_if("off") {
            return Ok(());
        }
        self.element_name(&words.take(STRING)?, &[Kind::Tune])
    }

    fn fade(&mut self, words: &mut Words<'a>) -> Parsed<()> {
        let is_out = words.either("out", "in")?;
        self.push_number(if is_out { Fx::ONE } else { Fx::ZERO });
        let seconds = self.take_number(words)?;
        self.seconds(seconds, FADE_SECONDS)?;
        let colour = words.words.pop_front().map(|Text { value, at }| {
            value::colour(value)
                .or_else(|(cause, remedy)| fault(at, format!("`{value}` {cause}"), remedy))
        });
        if let Some([r, g, b]) = colour.transpose()?.or(is_out.then_some([0; 3])) {
            self.emit(op::PUSH_NUMBER, u32::from_be_bytes([0, r, g, b]));
        }
        Ok(())
    }

    fn scene(&mut self, words: &mut Words<'a>) -> Parsed<()> {
        let scene = words.take(STRING)?;
        self.element_name(&scene, &[Kind::Scene])?;
        if words.words.is_empty() {
            return Ok(());
        }
        self.element_name(&words.take(STRING)?, &[Kind::Actor])?;
        self.place(words, scene.constant_string().as_deref())
    }

    /// `text` is the actor and the words.
    fn say(
        &mut self,
        words: &mut Words<'a>,
        text: Text<'a>,
        waits: bool,
        tags: &[Text<'a>],
    ) -> Parsed<()> {
        let length = words.words.front().map_or(0, |it| it.value.len());
        let actor = words.take(STRING)?;
        let (Some(id), Some(elements)) = (actor.constant_string(), self.elements) else {
            return fault(actor.at, "the speaker cannot be an expression", "write the actor's id");
        };
        elements.check(Text { value: &id, at: actor.at }, &[Kind::Actor], None, self.report);
        let mut speech = text.split_at(length).1.trim();
        if expression::string_length(speech.value) == Some(speech.value.len())
            && speech.value.starts_with('"')
        {
            speech = speech.part(&speech.value[1..speech.value.len() - 1]);
        }
        let (template, _) = line::prose(speech, &[], self.report)?;
        if template.text.is_empty() {
            return words.misused(None);
        } else if let Some(value) = template.values.first().filter(|_| !waits) {
            let cause = "speech that is not waited for cannot have {expressions}";
            return fault(value.at, cause, "remove `nowait`, or put it on the other commands");
        }
        self.values(&template)?;
        let line = Line { template, guard: Guard::default(), tags: tags.to_vec(), at: speech.at };
        let index = self.add_line(&line, None, Some(&id))?;
        self.emit(if waits { op::SAY } else { op::SAY_NOWAIT }, index);
        Ok(())
    }

    /// An id, or two or three numbers.
    fn place(&mut self, words: &mut Words<'a>, scene: Option<&str>) -> Parsed<()> {
        let Some(x) = self.take_number(words)? else {
            return self.element_name_in(&words.take(STRING)?, Kind::PLACES, scene);
        };
        let coordinates = [Some(x), Some(words.take(NUMBER)?), self.take_number(words)?];
        coordinates.iter().flatten().try_for_each(|it| self.expression(it, Some(NUMBER)).map(drop))
    }

    /// Takes the next word if it is a number, or an expression that may give one.
    fn take_number(&self, words: &mut Words<'a>) -> Parsed<Option<Expression<'a>>> {
        let Some(&word) = words.words.front() else { return Ok(None) };
        let starts_as_number = |it: char| it.is_ascii_digit() || "-+.{$".contains(it);
        if !word.value.starts_with(starts_as_number) {
            return Ok(None);
        }
        let value = words.take(NUMBER)?;
        if self.type_of(&value) == Some(STRING) {
            words.words.push_front(word);
            return Ok(None);
        }
        Ok(Some(value))
    }

    /// Takes the last two words if they are `label` and a number.
    fn take_last_number(
        &self,
        words: &mut Words<'a>,
        label: &str,
    ) -> Parsed<Option<Expression<'a>>> {
        let start = words.words.len().saturating_sub(2);
        if start == 0 || words.words[start].value != label {
            return Ok(None);
        }
        let mut last = Words { words: words.words.split_off(start), ..*words };
        last.take_if(label);
        last.take(NUMBER).map(Some)
    }

    fn seconds(&mut self, given: Option<Expression<'a>>, default: Fx) -> Parsed<()> {
        match given {
            Some(Expression { kind: ExpressionKind::Number(it), at }) if it > MOST_SECONDS => {
                fault(at, format!("{it} seconds is too long"), format!("use up to {MOST_SECONDS}"))
            }
            _ => self.number_or(given, default),
        }
    }

    /// Pushes a number that cannot be negative.
    fn number_or(&mut self, given: Option<Expression<'a>>, default: Fx) -> Parsed<()> {
        match given {
            Some(Expression { kind: ExpressionKind::Number(it), at }) if it < Fx::ZERO => {
                return fault(at, format!("{it} is negative"), "use 0 or more");
            }
            Some(given) => _ = self.expression(&given, Some(NUMBER))?,
            None => self.push_number(default),
        }
        Ok(())
    }
}

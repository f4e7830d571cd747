//! How overlays and the built-in font look.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle};
use isolume_assets::Compiled;
use isolume_core::{
    Align, Band, Canvas, Engine, Error, Game, Input, Rect, Rgb, Scratch, Text, World,
};
use isolume_tests::{Rig, assert_golden, compile};

const SPECIMEN: &str = "The quick brown fox jumps over a lazy dog. PACK MY BOX WITH FIVE DOZEN \
    LIQUOR JUGS! 0123456789 (#$%&*+-/<=>@) “¿Dónde está Ñandú?” Straße, naïve, Ærø, żółć, \
    příliš… ←↑→↓ ▶ ★ ♥ ✓ € 語";
const YELLOW: Rgb = Rgb::hex(0xffff00);

struct Hud;

impl Game for Hud {
    fn start(_: &mut World<'_>) -> Result<Self, Error> {
        Ok(Self)
    }

    fn tick(&mut self, _: &mut World<'_>, _: Input) -> Result<(), Error> {
        Ok(())
    }

    fn overlay(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        canvas.print(Point::new(4, 2), format_args!("Score {}", 1250));
        canvas.fill(Rect::new(3, 16, 62, 5), Rgb::BLACK);
        canvas.fill(Rect::new(4, 17, 44, 3), Rgb::hex(0xff0000));
        let dial = Circle::new(Point::new(212, 4), 24);
        let Ok(()) = dial.into_styled(PrimitiveStyle::with_stroke(YELLOW.into(), 2)).draw(canvas);
        let title = Text::new("The Cellar", Point::new(120, 40)).align(Align::Centre);
        canvas.text(title.scale(2).colour(YELLOW).outline(Rgb::BLACK));
        let speech = Text::new(SPECIMEN, Point::new(10, 170)).wrap(220);
        canvas.fill(Rect::new(4, 168, 232, speech.size().height + 6), Rgb::BLACK);
        canvas.text(speech);
    }
}

#[test]
fn text_and_shapes_look_as_they_did() {
    let compiled =
        compile(r#"<light intensity="100"/>"#, r#"<floor width="320" height="320" src="Stone"/>"#);
    let indices = draw::<Hud>(&compiled);
    assert_golden("overlay", &Rig::new(&compiled, [240, 240]).coloured(&indices));
}

/// Draws a long text, with `print` or else in one piece.
struct Printer<const PRINTS: bool>;

impl<const PRINTS: bool> Game for Printer<PRINTS> {
    const SCREEN: Size = Size::new(1200, 60);

    fn start(_: &mut World<'_>) -> Result<Self, Error> {
        Ok(Self)
    }

    fn tick(&mut self, _: &mut World<'_>, _: Input) -> Result<(), Error> {
        Ok(())
    }

    fn overlay(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        let (at, text) =
            (Point::new(4, 2), format!("{SPECIMEN}\r\n\n  {}", "e\u{301} ".repeat(90)));
        match PRINTS {
            true => canvas.print(at, format_args!("{text}")),
            false => canvas.text(Text::new(&text, at).outline(Rgb::BLACK)),
        }
    }
}

#[test]
fn printed_text_of_any_length_is_all_shown() {
    let floor = r#"<floor width="32" height="32" src="Stone"/>"#;
    let compiled = compile(r#"<light intensity="100"/>"#, floor);
    assert!(draw::<Printer<true>>(&compiled) == draw::<Printer<false>>(&compiled));
}

fn draw<G: Game>(compiled: &Compiled) -> Vec<u8> {
    let mut memory = vec![0; G::CAPACITIES.words()];
    let mut engine = Engine::<G>::start(compiled.pack(), &G::CAPACITIES, &mut memory).unwrap();
    let mut indices = vec![0; (G::SCREEN.width * G::SCREEN.height) as usize];
    let mut band = Band::new(Rect::of(G::SCREEN), G::SCREEN.width as _, &mut indices).unwrap();
    engine.frame().draw(&mut Scratch::new(), &mut band);
    indices
}

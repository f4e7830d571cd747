//! How overlays and the built-in font look.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle};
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
    let mut memory = vec![0; Hud::CAPACITIES.words()];
    let mut engine = Engine::<Hud>::start(compiled.pack(), &Hud::CAPACITIES, &mut memory).unwrap();
    let mut indices = vec![0; 240 * 240];
    let mut band = Band::new(Rect::of(Hud::SCREEN), 240, &mut indices).unwrap();
    engine.frame().draw(&mut Scratch::new(), &mut band);
    assert_golden("overlay", &Rig::new(&compiled, [240, 240]).coloured(&indices));
}

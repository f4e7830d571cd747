//! A pack's own fonts and sprites in the overlay.

use isolume_assets::{Compiled, Image};
use isolume_core::prelude::*;
use isolume_core::{Engine, Scratch};
use isolume_tests::Project;

const SIZE: Size = Size::new(16, 8);
const BDF: &str = "STARTFONT 2.1
FONTBOUNDINGBOX 4 6 0 -1
STARTPROPERTIES 2
FONT_ASCENT 5
FONT_DESCENT 1
ENDPROPERTIES
STARTCHAR L
ENCODING 76
DWIDTH 4 0
BBX 3 4 0 0
BITMAP
80
80
80
E0
ENDCHAR
STARTCHAR Ghe
ENCODING 1043
DWIDTH 4 0
BBX 3 4 0 0
BITMAP
E0
80
80
80
ENDCHAR
ENDFONT
";
const LETTERS: &str = "\
................
.+++.+++++......
.+#+.+###+......
.+#+.+#+++......
.+#+++#+........
.+###+#+........
.+++++++........
................";

type Draw = fn(&World<'_>, &mut Canvas<'_>);

struct Sketch;

thread_local!(static DRAW: std::cell::Cell<Draw> = const { std::cell::Cell::new(|_, _| {}) });

impl Game for Sketch {
    const SCREEN: Size = SIZE;

    fn start(_: &mut World<'_>) -> Result<Self, Error> {
        Ok(Self)
    }

    fn tick(&mut self, _: &mut World<'_>, _: Input) -> Result<(), Error> {
        Ok(())
    }

    fn overlay(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        DRAW.get()(world, canvas);
    }
}

/// The overlay on a blue room, drawn in bands of three rows: white is `#` and black `+`.
fn sketch(compiled: &Compiled, draw: Draw) -> String {
    DRAW.set(draw);
    let mut memory = vec![0; Sketch::CAPACITIES.words()];
    let mut engine =
        Engine::<Sketch>::start(compiled.pack(), &Sketch::CAPACITIES, &mut memory).unwrap();
    let (palette, mut rows) = (engine.world().palette(), Vec::new());
    let letter = |&index: &u8| match palette.colour(index) {
        Rgb::WHITE => '#',
        Rgb::BLACK => '+',
        _ => '.',
    };
    let sent = engine.frame().bands(Rect::of(SIZE), &mut Scratch::new(), &mut [0; 48], |band| {
        rows.extend(band.rows().map(|row| row.iter().map(letter).collect::<String>()));
        Ok::<(), ()>(())
    });
    sent.map(|()| rows.join("\n")).unwrap()
}

fn project() -> Project {
    Project::default().image("Blue", &Image::filled(16, 8, [0, 0, 255, 255]))
}

fn room(head: &str, text: &str) -> String {
    format!(
        r#"<room background="Blue" title="{text}"><head><media src="art"/>{head}</head><body/></room>"#
    )
}

/// A TrueType font of 8 pixels to the em, with the two letters of [`BDF`].
fn truetype() -> Vec<u8> {
    let words =
        |all: &[i32]| all.iter().flat_map(|&it| (it as u16).to_be_bytes()).collect::<Vec<u8>>();
    let glyph = |points: [[i32; 2]; 6]| {
        let steps = |axis: usize| {
            (0..6)
                .map(move |n| 128 * (points[n][axis] - if n > 0 { points[n - 1][axis] } else { 0 }))
        };
        [
            words(&[1, 0, 0, 384, 512, 5, 0]),
            vec![1; 6],
            words(&steps(0).chain(steps(1)).collect::<Vec<_>>()),
        ]
        .concat()
    };
    let ell = glyph([[0, 0], [0, 4], [1, 4], [1, 1], [3, 1], [3, 0]]);
    let ghe = glyph([[0, 0], [0, 4], [3, 4], [3, 3], [1, 3], [1, 0]]);
    let half = ell.len() as i32 / 2;
    // It also draws `4` as `L`, since its own size is told from common characters.
    let groups = [0, 52, 0, 52, 0, 1, 0, 76, 0, 76, 0, 1, 0, 1043, 0, 1043, 0, 2];
    let tables = [
        (b"cmap", words(&[&[0, 1, 3, 10, 0, 12, 12, 0, 0, 52, 0, 0, 0, 3], &groups[..]].concat())),
        (b"glyf", [ell, ghe].concat()),
        (b"head", words(&[&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1024][..], &[0; 17]].concat())),
        (b"hhea", words(&[&[1, 0, 640, -128][..], &[0; 13], &[1]].concat())),
        (b"hmtx", words(&[512, 0, 0, 0])),
        (b"loca", words(&[0, 0, half, 2 * half])),
        (b"maxp", words(&[0, 0x5000, 3])),
    ];
    let (mut font, mut offset) = (words(&[1, 0, 7, 0, 0, 0]), 12 + 16 * 7);
    for (tag, table) in &tables {
        font.extend([tag.to_vec(), words(&[0, 0, 0, offset, 0, table.len() as i32])].concat());
        offset += table.len() as i32;
    }
    font.into_iter().chain(tables.into_iter().flat_map(|it| it.1)).collect()
}

#[test]
fn every_kind_of_font_draws_the_same_letters() {
    let is_ink = |x: u32, y: u32| matches!((x, y), (1 | 6, 1..5) | (1..4, 4) | (6..9, 1));
    let sheet = |ink, ground| Image::from_fn(10, 6, |x, y| if is_ink(x, y) { ink } else { ground });
    let koi8 = BDF
        .replace("1043", "231")
        .replace("FONT_A", "CHARSET_REGISTRY \"KOI8\"\nCHARSET_ENCODING \"R\"\nFONT_A");
    let project = project()
        .file("art/Plain.bdf", BDF)
        .file("Saved.BDF", format!("\u{feff}{}", BDF.replace('\n', "\r\n")))
        .file("art/Koi.bdf", koi8)
        .file("art/Outline.ttf", truetype())
        .image("Clear", &sheet([255; 4], Image::CLEAR))
        .image("Paper", &sheet([0, 0, 0, 255], [255; 4]));
    let cells = r#"sheet="5x6" characters="LГ" baseline="5""#;
    for source in [
        r#"src="Plain""#,
        r#"src="Saved.BDF""#,
        r#"src="Koi.bdf""#,
        r#"src="Outline""#,
        r#"src="art/Outline.ttf" size="8""#,
        &format!(r#"src="Clear" {cells}"#),
        &format!(r#"src="art/Paper.png" {cells}"#),
    ] {
        let compiled = project.compile(&room(&format!(r#"<font name="own" {source}/>"#), "Г"));
        assert_eq!(compiled.warnings().len(), 0, "{source}");
        let drawn = sketch(&compiled, |world, canvas| {
            let text = Text::new("LГ", Point::new(2, 1)).font(world.font(FontId::named("own")));
            assert_eq!(text.size(), Size::new(7, 6));
            canvas.text(text.outline(Rgb::BLACK));
        });
        assert_eq!(drawn, LETTERS, "{source}\n{drawn}");
    }
}

#[test]
fn only_the_glyphs_in_use_are_kept_and_japanese_wraps_with_no_spaces() {
    let glyph = |it: char| {
        format!(
            "STARTCHAR x\nENCODING {}\nDWIDTH 4 0\nBBX 3 1 0 0\nBITMAP\nE0\nENDCHAR\n",
            u32::from(it)
        )
    };
    let many: String = ('\u{3001}'..'\u{5000}').map(glyph).collect();
    let project = project().file("art/Many.bdf", BDF.replace("ENDFONT", &(many + "ENDFONT")));
    let compiled = project.compile(&room(r#"<font name="own" src="Many" keep="ん"/>"#, "あい。語"));
    assert_eq!(compiled.pack().tables().glyphs.len(), 5);
    assert!(compiled.warnings()[0].message().ends_with("text: 語"));

    let font = isolume_tests::Rig::new(&compiled, [8, 8]).world.font(FontId::named("own"));
    assert_eq!(['ん', 'é', 'Г'].map(|it| font.has(it)), [true, true, false]);
    let lines: Vec<_> =
        Text::new("L あいあいあ。いん", Point::zero()).font(font).wrap(24).lines().collect();
    assert_eq!(lines, ["L あいあい", "あ。いん"]);
}

#[test]
fn a_damaged_font_is_refused_or_drawn_and_never_a_crash() {
    let (mut dice, mut project) = (fastrand::Rng::with_seed(5), project());
    let xml = room(r#"<font name="own" src="font"/>"#, "Г");
    for (bytes, wanted) in [(&BDF.as_bytes()[..200], "ends before"), (b"wOFF", "not a font")] {
        project = project.file("font", bytes);
        assert!(
            project.compiler(&[("a", &xml)]).compile().unwrap_err().to_string().contains(wanted)
        );
    }
    for seed in isolume_tests::seeds(0..40) {
        let mut bytes = if seed % 2 == 0 { BDF.into() } else { truetype() };
        for _ in 0..dice.usize(1..4) {
            let at = dice.usize(..bytes.len());
            bytes[at] = if seed % 2 == 0 { dice.u8(b'-'..b':') } else { dice.u8(..) };
        }
        project = project.file("font", bytes);
        if let Ok(compiled) = project.compiler(&[("a", &xml)]).compile() {
            let drawn = sketch(&compiled, |world, canvas| {
                let text =
                    Text::new("LГ?", Point::new(2, 1)).font(world.font(FontId::named("own")));
                canvas.text(text.wrap(5).scale(2).outline(Rgb::BLACK));
            });
            assert_eq!(drawn.lines().count(), 8);
        }
    }
}

#[test]
fn a_sprite_is_drawn_unlit_at_its_anchor_or_fitted_to_a_box() {
    let art = Image::from_fn(8, 4, |x, y| match (x, y) {
        (..2, _) | (4.., 2..) => [255; 4],
        (..4, 2..) => [0, 0, 0, 255],
        _ => Image::CLEAR,
    });
    let head = r#"<light intensity="50"/><objectDefinition name="Icon"><displayModel src="Icon" sheet="4x4">
        <animation name="idle" frames="0"/><animation name="blink" frames="0-1" ms="100"/></displayModel>
        <collisionModel><cylinder radius="1" height="1"/></collisionModel></objectDefinition>"#;
    let compiled = project().image("Icon", &art).compile(&room(head, ""));
    let drawn = sketch(&compiled, |_, canvas| {
        let icon = DefinitionId::named("Icon");
        canvas.sprite(Sprite::new(icon, Point::new(1, 5)));
        canvas
            .sprite(Sprite::new(icon, Point::new(2, 8)).animation(AnimationId::named("blink"), 6));
        canvas.sprite(Sprite::within(icon, Rect::new(4, 0, 2, 4)));
        canvas.sprite(Sprite::new(icon, Point::new(12, 8)).scale(Fx::from_int(2)));
        canvas.sprite(Sprite::new(DefinitionId::named("Absent"), Point::new(4, 4)));
    });
    let wanted = "\
........####....
#...#...####....
#...#+..####....
#++.....####....
#++.....####++++
........####++++
####....####++++
####....####++++";
    assert_eq!(drawn, wanted, "\n{drawn}");
}

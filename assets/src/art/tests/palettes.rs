use super::*;
use crate::art::palette_file::parse;

const COLOURS: [[u8; 3]; 3] = [[255, 0, 0], [0, 0, 0], [0, 0, 255]];

fn every_format() -> Vec<Vec<u8>> {
    let texts = [
        "GIMP Palette\nName: Flag\nColumns: 4\n# a remark\n255   0 0\tred: hot\n0 0 0\n\n0 0 255\n",
        "\u{feff}GIMP Palette\r\nChannels: RGBA\r\n255 0 0 255 A\r\n0 0 0 0 B\r\n0 0 255 255 C",
        "JASC-PAL\r\n0100\r\n3\r\n255 0 0\r\n0 0 0\r\n0 0 255\r\n\u{1a}",
        "; paint.net Palette File\r\n;Colors: 3\r\nFFff0000\r\nFF000000\r\n800000FF\r\n",
        "ff0000\n000000\n0000FF\n",
        "; a remark\r#f00\r0x000000\r  #0000ff",
    ];
    let mut files: Vec<Vec<u8>> = texts.map(Vec::from).into();
    files.push(texts[1].encode_utf16().flat_map(u16::to_le_bytes).collect());
    files.push([COLOURS.as_flattened(), &[0; 759], &[0, 3, 255, 255]].concat());
    files.push(b"RIFF\x1c\0\0\0PAL data\x10\0\0\0\0\x03\x03\0\xff\0\0\0\0\0\0\0\0\0\xff\0".into());
    files.push(picture(&["rr.kk", "rrbbk"]).to_png().unwrap());

    let mut indexed = Vec::new();
    let mut encoder = png::Encoder::new(&mut indexed, 1, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(COLOURS.as_flattened());
    encoder.write_header().unwrap().write_image_data(&[2]).unwrap();
    files.push(indexed);
    files
}

#[test]
fn every_format_gives_its_colours_in_order() {
    for file in every_format() {
        assert_eq!(parse(&file), Ok(COLOURS.into()), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn hex_text_as_long_as_an_adobe_table_is_still_text() {
    assert_eq!(parse("102030\r\n".repeat(96).as_bytes()), Ok(vec![[16, 32, 48]; 96]));
    assert_eq!(parse(&[7; 768]), Ok(vec![[7; 3]; 256]));
}

#[test]
fn faults_are_named() {
    let many = Image::from_fn(20, 15, |x, y| [x as u8, y as u8, 0, 255]).to_png().unwrap();
    let cases: [(&[u8], _); 7] = [
        (&many, "has 300 colours"),
        (b"GIMP Palette\n", "no colours"),
        (b"GIMP Palette\n\n1 2 256", "line 3: this line is not a colour"),
        (b"JASC-PAL\n0100\n2\n1 2 3", "line 3: the count"),
        (b"ff0000\nff00", "line 2"),
        (b"GIMP Palette\r\n1 2 3 caf\xe9", "line 2: this line is not valid UTF-8"),
        (b"hello", "not a palette"),
    ];
    for (file, expected) in cases {
        let message = parse(file).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_palette_is_refused_or_usable(
        bytes in prop::sample::select(every_format()).prop_flat_map(mutated)
    ) {
        if let Ok(colours) = parse(&bytes) {
            prop_assert!((1..=256).contains(&colours.len()));
        }
    }
}

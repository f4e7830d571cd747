//! What an author is told, and that the manual and the example need telling nothing.

use isolume_assets::Compiler;

use super::*;

#[test]
fn each_mistake_is_named_with_its_line() {
    let project =
        project().image("Small", &Image::filled(8, 4, RED)).image("Clear", &map(|_, _| 0));
    let project = project.image("Ragged", &map(|x, y| (x + y) % 2));
    let line = xml("", "").lines().count();
    for (body, fails, wanted) in [
        (
            r#"<walkbox points="0,0 9,9 9,0 0,9"/>"#,
            true,
            "crosses itself: the edge from 0,0 to 9,9",
        ),
        (r#"<walkbox points="0,0 9,9"/>"#, true, "has 2 corners"),
        (r#"<walkbox points="0,0 4,4 9,9"/>"#, true, "has no area"),
        (r#"<walkbox points="0,0,0 9,9 9,0"/>"#, true, "`0,0,0`, which has a scale of 0"),
        (r#"<hotspot points="0,0,1 9,9 9,0"/>"#, true, "wrong number of parts"),
        (r#"<scaling method="y" top="1" topScale="0" bottom="9"/>"#, true, "a scale of 0"),
        (r#"<scaling method="y" top="9" topScale="1" bottom="9"/>"#, true, "is not above"),
        (r#"<scaling method="map" src="Small"/>"#, true, "it is 8x4 and the background is 320x200"),
        (r#"<scaling method="map" src="Clear"/>"#, true, "wholly clear"),
        (r#"<scaling method="map" src="Ragged"/>"#, true, "too ragged"),
        (r#"<scaling method="pivots"/>"#, true, "has no pivots"),
        (r#"<scaling method="pivot"/>"#, true, "is not a known value"),
        (r#"<obstacle enabled="false" points="0,0 9,9 9,0"/>"#, true, "no id"),
        (r#"<scaling method="map" src="Back"/>"#, false, "255 all over"),
        (r#"<floor width="9" height="9"/>"#, false, "no effect in a room"),
        (
            &format!(r#"<walkbox points="0,0 9,9 9,0"/>{HERO}"#),
            false,
            "`hero` stands at 160,180, outside",
        ),
    ] {
        let result = project.compiler(&[("room", &xml("", body))]).compile();
        let said = match &result {
            Ok(compiled) => compiled.warnings(),
            Err(error) => error.diagnostics(),
        };
        assert_eq!((result.is_err(), said.len()), (fails, 1), "{body}: {said:?}");
        assert!(
            said[0].message().contains(wanted) && said[0].line() == Some(line),
            "{body}: {said:?}"
        );
    }
}

#[test]
fn the_example_and_the_manuals_rooms_compile_without_a_warning() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let content = root.join("examples/corridor/content");
    let example = ["hall.xml", "cellar.xml", "terrace.xml"].iter();
    let example = example.fold(Compiler::new(), |all, name| all.scene(content.join(name)));
    assert_eq!(example.compile().unwrap().warnings().len(), 0);

    let manual = std::fs::read_to_string(root.join("docs/rooms.md")).unwrap();
    let project =
        project().image("Corridor", &background()).image("Hero", &Image::filled(8, 8, RED));
    let project = project.image("CorridorScale", &map(|_, y| y));
    let blue = Image::filled(SIZE[0], SIZE[1], [0, 0, 255, 255]);
    let pictures = ["Hills", "Ferns", "Floor", "Spots"];
    let project = pictures.iter().fold(project, |project, name| project.image(name, &blue));
    let examples: Vec<_> =
        manual.split("```xml").skip(1).filter_map(|it| it.split("```").next()).collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let whole = if example.contains("<room") { example.into() } else { xml("", example) };
        assert_eq!(project.compile(&whole).warnings().len(), 0, "{example}");
    }
}

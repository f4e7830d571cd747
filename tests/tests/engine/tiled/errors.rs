//! What is said about maps that cannot be read.

use super::*;

const CELL: [u32; 2] = [16, 8];

/// The first error's message and remedy.
#[track_caller]
fn error(project: &Project, map: &str) -> String {
    let error = compiler(project, map).compile().expect_err("an error");
    let first = error.errors().next().unwrap();
    assert!(first.file().ends_with("map.tmx") && first.line().is_some(), "{first}");
    format!("{}; {}", first.message(), first.help())
}

#[test]
fn other_orientations_get_a_remedy() {
    let project = project(CELL, "");
    for orientation in ["staggered", "hexagonal", "orthogonal"] {
        let said = error(&project, &map(CELL, 2, "").replace("isometric", orientation));
        assert!(said.contains(orientation) && said.contains("Isometric"), "{said}");
    }
}

#[test]
fn errors_name_the_layer_and_the_cell() {
    let project = project(CELL, "").file(
        "bad.tsx",
        r#"<tileset tilewidth="4" tileheight="4"><image source="gone.png"/></tileset>"#,
    );
    let tilesets =
        r#"<tileset firstgid="50" source="gone.tsx"/><tileset firstgid="60" source="bad.tsx"/>"#;
    for (data, wanted) in [
        (r#"encoding="csv">1,1,1,1,1,40,1,1,1"#, "cell 2,1: the tileset `tiles` has no tile 39"),
        (r#"encoding="csv">1,1,1,x,1,1,1,1,1"#, "cell 0,1: `x` is not the number of a tile"),
        (r#"encoding="csv">1,1,1,1,1,1,1"#, "cell 1,2: the data ends after 7 of its 9 cells"),
        (r#"encoding="csv">1,1,1,1,1,1,1,1,1,1"#, "cell 2,2: the data goes on past its 9 cells"),
        (r#"encoding="csv">1,50,1,1,1,1,1,1,1"#, "cell 1,0: the tileset `"),
        (r#"encoding="csv">1,1,60,1,1,1,1,1,1"#, "cell 2,0: the image `"),
        (r#"encoding="base64">!!"#, "cell 0,0: the data is not base 64"),
        (r#"encoding="base64" compression="zlib">AAAA"#, "cell 0,0: the zlib data is damaged"),
        (r#"encoding="base64" compression="lzma">AAAA"#, "cell 0,0: the compression `lzma`"),
        (
            r#"encoding="csv"><chunk x="-16" y="32" width="2" height="1">1,40</chunk>"#,
            "cell -15,32: ",
        ),
        (
            r#"encoding="csv"><chunk x="0" y="0" width="9999" height="9999">1</chunk>"#,
            "cell 0,0: the map's layers pass",
        ),
    ] {
        let content = format!(
            r#"{tilesets}<layer name="Walls" width="3" height="3"><data {data}</data></layer>"#
        );
        let said = error(&project, &map(CELL, 3, &content));
        assert!(said.starts_with(&format!("layer `Walls`, {wanted}")), "{said}");
    }
    compile(&project, &map(CELL, 3, &format!("{tilesets}{}", layer("", 3, |_, _| GRASS))));
}

#[test]
fn objects_that_place_nothing_are_warnings() {
    let objects = r#"<objectgroup name="Things"><object id="1" name="way" type="exit"/><object id="2" type="ligt"/>
        <object id="3" type="character"><properties><property name="definition" value="Hero"/></properties></object></objectgroup>"#;
    let project = project(CELL, "");
    let compiled = compiler(&project, &map(CELL, 2, objects)).compile().unwrap();
    let said: Vec<_> = compiled.warnings().iter().map(|it| it.message()).collect();
    let wanted = [
        "layer `Things`, object `way`: this exit has no `to`, so it is left out",
        "layer `Things`, object 2: the class `ligt` places nothing",
        "there is no definition called `Hero`, so a stand-in is used",
    ];
    assert_eq!(said, wanted);
}

#[test]
fn a_map_saved_on_windows_is_the_same_map() {
    let project = project(CELL, "");
    let clean = map(CELL, 3, &layer("", 3, |x, _| 1 + x)).replace(",", ",\n");
    let wanted = compile(&project, &clean).pack().checksum();
    let untidy =
        format!("\u{feff}{}", clean.replace('\n', "\r\n").replace("tiles.tsx", r".\TILES.TSX"));
    assert_eq!(compile(&project, &untidy).pack().checksum(), wanted);
}

#[test]
fn mutated_maps_never_panic() {
    let animation = r#"<tile id="0" type="wall"><properties><property name="height" value="4"/></properties>
        <animation><frame tileid="0" duration="90"/><frame tileid="2" duration="10"/></animation></tile><tileoffset x="1" y="2"/>"#;
    let content = format!(
        r#"<properties><property name="cell" value="8"/></properties>{}
           <group offsetx="3" offsety="-8" opacity="0.9">{}</group>
           <imagelayer offsetx="1" offsety="1" repeatx="1"><image source="art/Chest.png"/></imagelayer>
           <objectgroup offsety="2"><object id="1" gid="8" x="9" y="9" width="16" height="24" rotation="10"/>
             <object id="2" type="light" x="4" y="4" width="8" height="8"/>
             <object id="3" name="e" type="event" x="1" y="2"><polygon points="0,0 4,0 4,4"/></object></objectgroup>"#,
        layer("", 3, |x, y| 1 + x + 3 * y),
        sparse("", 3, &[[1, 1, TREE]]),
    );
    let project = project(CELL, animation);
    let originals =
        [map(CELL, 3, &content), std::fs::read_to_string(project.path("tiles.tsx")).unwrap()];
    let values = [
        "0",
        "-1",
        "1",
        "3",
        "0.001",
        "-300",
        "300",
        "16000",
        "-16000",
        "99999",
        "4294967295",
        "1e30",
        "x",
        "",
    ];
    for seed in isolume_tests::seeds(0..16) {
        let (mut rng, mut texts) = (fastrand::Rng::with_seed(seed), originals.clone());
        for _ in 0..rng.usize(1..4) {
            let text = &mut texts[usize::from(rng.u8(..4) == 0)];
            let digits: Vec<_> =
                text.match_indices(|it: char| it.is_ascii_digit()).map(|it| it.0).collect();
            let at = digits[rng.usize(..digits.len())];
            text.replace_range(at..=at, values[rng.usize(..values.len())]);
        }
        std::fs::write(project.path("tiles.tsx"), &texts[1]).unwrap();
        match compiler(&project, &texts[0]).compile() {
            Ok(compiled) => drop(isolume_tests::Rig::new(&compiled, [64, 48]).picture()),
            Err(error) => {
                assert!(!error.to_string().contains("report this as a bug"), "seed {seed}: {error}")
            }
        }
    }
}

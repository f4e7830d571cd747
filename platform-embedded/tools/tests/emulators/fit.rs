use crate::benchmark::last_line;
use crate::{HALL, printed, run, text};

#[test]
fn the_report_lists_assets_and_pools_that_add_up() {
    let report = printed(run(&["isolume", "check", HALL, "--board", "pico-lcd-1.3"]));
    for wanted in ["of flash, of 2097152", "of RAM, of 270336", "Brick", "32 actors", "It fits"] {
        assert!(report.contains(wanted), "{report}");
    }
    for ledger in report.split("\n\n").filter(|it| it.contains("bytes of")) {
        let mut bytes =
            ledger.lines().map(|it| it.split_whitespace().next().unwrap().parse::<u32>().unwrap());
        assert_eq!(bytes.next().unwrap(), bytes.sum::<u32>(), "{ledger}");
    }
}

/// Checks a scene for the smallest board and for a larger one, and gives the first's complaint.
fn too_big_for_a_pico(head: &str, body: &str, folder: &std::path::Path) -> String {
    let scene = folder.join("big.xml");
    let floor = r#"<floor width="2048" height="2048"/>"#;
    let xml = format!(
        r#"<scene projection="pixel"><head>{head}</head><body>{floor}{body}</body></scene>"#
    );
    std::fs::write(&scene, xml).unwrap();
    let check = |board| {
        run(&["isolume", "check", scene.to_str().unwrap(), "--placeholders", "--board", board])
    };
    printed(check("pico2-lcd-1.3"));
    let refused = check("pico-lcd-1.3");
    assert_eq!(refused.status.code(), Some(1));
    text(&refused.stderr)
}

fn largest_item(complaint: &str) -> &str {
    complaint.split("The largest items:\n").nth(1).unwrap().lines().next().unwrap()
}

#[test]
fn too_many_things_for_the_ram_are_refused_with_the_largest_pool() {
    let crowd: String = (0..1500)
        .map(|n| format!(r#"<object definition="Any" x="{n}" y="{}"/>"#, n * 37 % 2000))
        .collect();
    let complaint = too_big_for_a_pico("", &crowd, tempfile::tempdir().unwrap().path());
    assert!(complaint.contains("bytes of RAM, and pico-lcd-1.3 has 270336"), "{complaint}");
    assert!(largest_item(&complaint).contains("1500 actors"), "{complaint}");
}

#[test]
fn too_much_art_for_the_flash_is_refused_with_the_largest_asset() {
    let folder = tempfile::tempdir().unwrap();
    let art =
        isolume_assets::Image::from_fn(1500, 1400, |x, y| [(x ^ y) as u8 & 0xc0, 90, 90, 255]);
    std::fs::write(folder.path().join("Mural.png"), art.to_png().unwrap()).unwrap();
    let definitions = r#"<definitions><media src="Mural.png"/><objectDefinition name="Mural">
        <displayModel><sprite angle="0" src="Mural"/></displayModel>
        <collisionModel><cylinder radius="8" height="30"/></collisionModel></objectDefinition></definitions>"#;
    std::fs::write(folder.path().join("art.xml"), definitions).unwrap();
    let (head, body) =
        (r#"<definitions src="art.xml"/>"#, r#"<object definition="Mural" x="9" y="9"/>"#);
    let complaint = too_big_for_a_pico(head, body, folder.path());
    assert!(complaint.contains("bytes of flash, and pico-lcd-1.3 has 2097152"), "{complaint}");
    assert!(largest_item(&complaint).contains("Mural"), "{complaint}");
}

/// The lines of the report on what is slow to draw, with their instructions a pixel.
fn costs(scene: &str) -> Vec<(f64, String)> {
    let report = printed(run(&["isolume", "check", scene, "--board", "picosystem"]));
    let paragraph = report.split("\n\n").find(|it| it.contains("instructions a pixel")).unwrap();
    let lines = paragraph.lines().filter_map(|it| it.trim().split_once(' '));
    lines.filter_map(|(cost, what)| Some((cost.parse().ok()?, what.trim().to_owned()))).collect()
}

#[test]
fn the_estimate_of_the_dearest_view_is_near_what_the_emulator_counts() {
    for name in ["hall", "dungeon", "village", "terraces", "crypt"] {
        let scene = HALL.replace("hall.xml", &format!("{name}.xml"));
        let (estimate, heading) = costs(&scene).remove(0);
        let camera = heading.rsplit(' ').next().unwrap();
        let view = ["--camera", camera, "--motion", "scroll", "--frames", "2"];
        let figures = last_line(&printed(run(&[&["emulate", "m0", &scene], &view[..]].concat())));
        let counted = figures["instructions_per_pixel"].as_f64().unwrap();
        assert!((0.7..1.4).contains(&(estimate / counted)), "{name}: {estimate} and {counted}");
    }
}

#[test]
fn the_report_names_a_sharp_light_and_finds_it_far_from_the_start() {
    let folder = tempfile::tempdir().unwrap();
    let scene = folder.path().join("field.xml");
    let xml = r#"<scene projection="pixel"><body><floor width="1024" height="1024"/>
        <light id="candle" x="800" y="900" z="8" size="60" intensity="80" decay="90"/></body></scene>"#;
    std::fs::write(&scene, xml).unwrap();
    let costs = costs(scene.to_str().unwrap());
    let candle = costs.iter().find(|it| it.1.starts_with("light `candle` reaches"));
    assert!(candle.is_some_and(|it| it.0 > 0.5 && it.1.contains("sharp edge")), "{costs:?}");
    let parts: f64 = costs[1..].iter().map(|it| it.0).sum();
    assert!((parts - costs[0].0).abs() < 1.0, "{costs:?}");
}

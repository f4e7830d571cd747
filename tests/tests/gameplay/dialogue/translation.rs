//! Exporting lines, reading them back, and changing language.

use super::*;

const RUSSIAN: LanguageId = LanguageId::named("ru");
const LISTED: &str =
    r#"<translation language="ru" name="Русский" src="ru.csv"/><phrase>Look at</phrase>"#;
const STORY: &str = "Maud: {1} fish, for {2} coins\\{!\\} #line:offer\n-> - Yes, \"please\"\n-> No";
const WORDS: [(&str, &str); 8] = [
    ("{0} fish", r"{1} монеты, за {0} рыбу\{!}"),
    ("Yes", "'- Да"),
    (",No", "Нет"),
    (",,Maud", "Мод"),
    ("Brass key", "Ключ"),
    ("Look at", "Осмотреть"),
    (",coin", "монета"),
    (",fish", "рыба"),
];

fn project() -> Project {
    Project::default().file("story.yarn", script(STORY))
}

/// The exported table, with its last column filled in.
fn translated() -> String {
    let table = compiler(&project(), LISTED).export_lines(None).unwrap();
    let filled = table.lines().map(|row| match WORDS.iter().find(|it| row.contains(it.0)) {
        Some((_, words)) => format!("{row}\"{words}\"\n"),
        None => format!("{row}\n"),
    });
    filled.collect()
}

#[test]
fn the_language_changes_in_the_middle_of_a_conversation() {
    let compiled = compiler(&project().file("ru.csv", translated()), LISTED).compile().unwrap();
    assert!(matches!(compiled.warnings(), [only] if only.message().starts_with("no font has")));
    let mut world = field::open(compiled, CAPACITIES);
    let languages = [(LanguageId::named("en"), "English"), (RUSSIAN, "Русский")];
    assert_eq!(world.languages().collect::<Vec<_>>(), languages);
    assert_eq!(play(&mut world, &[]), "Maud: 1 fish, for 2 coins{!}|- Yes, \"please\"/No");
    world.set_language(RUSSIAN).unwrap();
    let line = world.dialogue_prompt().unwrap();
    assert_eq!((line.speaker(), line.text(&mut [0; 64])), (Some("Мод"), "2 монеты, за 1 рыбу{!}"));
    assert_eq!(
        (line.speaker_id(), line.text(&mut [0; 5])),
        (Some(ElementId::named("maud")), "2 м")
    );
    assert_eq!(carry_on(&mut world, &[]), "- Да/Нет");
    assert_eq!((world.translate("Look at"), world.translate("Other")), ("Осмотреть", "Other"));
    assert_eq!((inventory(&world), world.language()), ("3 монета".into(), Some(RUSSIAN)));
    assert!(world.set_language(LanguageId::named("fr")).is_err());
}

#[test]
fn a_table_means_the_same_however_a_spreadsheet_saves_it() {
    let clean = "id,source,translation\nline:offer,,\"Да; нет, {0}\"\n";
    let pack = |table: &[u8]| compiler(&project().file("ru.csv", table), LISTED).compile().unwrap();
    let tabbed = "\u{feff}Translation\tNotes\tID\r\nДа; нет, {0}\t\tline:offer\r\n\t\t\r\n";
    let utf16: Vec<u8> = tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let wanted = pack(clean.as_bytes());
    for table in ["sep=;\r\nid;translation\r\nline:offer;\"Да; нет, {0}\"".as_bytes(), &utf16]
    {
        assert!(pack(table).bytes() == wanted.bytes());
    }
    assert!(wanted.warnings().iter().any(|it| it.message().contains("no translation (7 in all)")));
}

#[test]
fn a_faulty_table_is_refused_at_its_row() {
    for (table, line, cause) in [
        ("id,text\n", 1, "does not name the columns"),
        ("id,translation\n\nline:offer,{2}", 3, "stands for no value"),
        ("id,translation\r\nline:offer,Да, нет", 2, "more cells"),
        ("id,translation\nline:offer,Да\nline:offer,Нет", 3, "translated twice"),
    ] {
        let failure = compiler(&project().file("ru.csv", table), LISTED).compile().unwrap_err();
        let error = failure.errors().next().unwrap();
        assert!(error.line() == Some(line) && error.message().contains(cause), "{failure}");
    }
}

#[test]
fn updating_a_table_loses_no_translation() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ru.csv");
    std::fs::write(
        &path,
        translated()
            .replace("translation\n", "translation,Notes\n")
            .replace("Мод\"", "Мод\",A name"),
    )
    .unwrap();
    let edited =
        script(&STORY.replace("coins", "pence").replace("No", "Never")).replace("Start", "Shop");
    let project = project().file("story.yarn", edited);
    let table = compiler(&project, LISTED).export_lines(Some(&path)).unwrap();
    assert!(WORDS.iter().all(|it| table.contains(it.1)) && table.contains("Мод,A name"), "{table}");
    assert!(
        table.contains(",Shop,,Never,,\n") && table.contains(",(unused),,No,Нет,\n"),
        "{table}"
    );
    let compiled = compiler(&project.file("ru.csv", table), LISTED).compile().unwrap();
    let warnings: Vec<_> = compiled
        .warnings()
        .iter()
        .map(|it| it.message())
        .filter(|it| !it.starts_with("no font"))
        .collect();
    assert!(
        matches!(warnings[..], [a, b] if a.contains("`Never`") && b.contains("pence")),
        "{warnings:?}"
    );
}

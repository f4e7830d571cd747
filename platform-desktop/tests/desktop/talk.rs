//! `isolume talk` and `isolume lines`.

use std::fs::File;

use crate::support::Folder;

const STORY: &str = "title: Start\n---\n<<declare $gold = 0>>\nMaud:Take [b]{$gold}[/b]. #kind
<<walk anyone {1 + 1} 3>>\n<<give key>>\n-> Hidden <<if not has(\"key\")>>\n-> Leave\n-> Stay\n    Good.\n===
title: Loop\n---\n<<jump Loop>>\n===";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("story.yarn", STORY);
    folder
}

#[test]
fn talk_prints_a_script_and_reads_its_choices() {
    let folder = folder();
    folder.write("choices", "1\nwhat\n3\r\n");
    let mut command = folder.isolume("talk story.yarn --set gold=2.5");
    let output = command.stdin(File::open(folder.path("choices")).unwrap()).output().unwrap();
    let wanted = "Maud:Take 2.5.\n<<walk anyone 2 3>>\n<<give key>>\n2) Leave\n3) Stay\nGood.\n";
    assert_eq!((output.status.code(), str::from_utf8(&output.stdout)), (Some(0), Ok(wanted)));
}

#[test]
fn talk_says_why_it_cannot_go_on() {
    let folder = folder();
    for (arguments, status, cause) in [
        ("story.yarn", 1, "the input ended"),
        ("story.yarn --node Lop", 1, "--node: Start, Loop"),
        ("story.yarn --node Loop", 1, "goes round"),
        ("story.yarn --set gold=true", 2, "cannot --set"),
        ("stroy.yarn", 1, "did you mean `story.yarn`"),
    ] {
        let ran = folder.run(&format!("talk {arguments}"));
        assert!(ran.status == status && ran.err.contains(cause), "{arguments}: {}", ran.err);
    }
}

#[test]
fn lines_updates_a_table_and_replaces_nothing_else() {
    let folder = folder();
    folder.succeed("lines story.yarn -o fr.csv");
    let table = String::from_utf8(folder.read("fr.csv")).unwrap().replace("Leave,", "Leave,Partir");
    folder.write("fr.csv", &table);
    folder.succeed("lines story.yarn -o fr.csv");
    assert!(folder.read("fr.csv") == table.as_bytes() && table.contains("Partir"));
    folder.write("prices.csv", "fish,3\n");
    let statuses = ["prices.csv", "story.yarn"]
        .map(|it| folder.run(&format!("lines story.yarn -o {it}")).status);
    assert_eq!((statuses, folder.read("prices.csv")), ([1, 2], b"fish,3\n".to_vec()));
}

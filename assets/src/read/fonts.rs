//! `<font>`.

use std::path::{Path, PathBuf};

use super::files::{Files, remedy_for};
use super::frames::Style;
use super::head::Head;
use crate::art::{ArtError, Image, Sheet, read_file, report_art};
use crate::diagnostic::Report;
use crate::font::{Face, Font, SheetFont};
use crate::model::Library;
use crate::paths;
use crate::xml::{Fields, Text};

const EXTENSIONS: [&str; 4] = ["bdf", "ttf", "otf", "ttc"];

/// Adds the head's fonts to the library, unless an earlier scene has.
pub(super) fn read(head: &Head, files: &mut Files, library: &mut Library, report: &Report) {
    for node in &head.fonts {
        if library.fonts.iter().any(|it| it.declared_at.contains(&node.at)) {
            continue;
        }
        let fields = Fields::new(node, report);
        let (Some(name), Some(src)) = (fields.required("name"), fields.required("src")) else {
            continue;
        };
        let kept = fields.string("keep").unwrap_or_default();
        let Some(face) = face(&fields, src, head, files) else { continue };
        fields.warn_of_others();
        let index =
            library.fonts.iter().position(|it| it.name == name.value).unwrap_or_else(|| {
                let (faces, kept, declared_at) = Default::default();
                library.fonts.push(Font { name: name.value.to_owned(), faces, kept, declared_at });
                library.fonts.len() - 1
            });
        let font = &mut library.fonts[index];
        font.faces.push(face);
        font.declared_at.push(node.at);
        font.kept += &kept;
    }
}

fn face(fields: &Fields<'_>, src: Text<'_>, head: &Head, files: &mut Files) -> Option<Face> {
    let (report, own) = (fields.report, files.resolve(src));
    let path = Some(own.clone()).filter(|it| it.is_file()).or_else(|| in_media(src.value, head));
    files.inputs.extend(path.clone());
    let is_png = |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    let face = match &path {
        Some(path) if is_png(path) => {
            let sheet = sheet(fields)?;
            read_file(path).and_then(|it| sheet.read(&Image::from_png(&it)?))
        }
        Some(path) => {
            let size = fields.whole("size", 4..=48);
            read_file(path).and_then(|it| Face::parse(it, size))
        }
        None if head.media.borrow().contains(src.value) => {
            let sheet = sheet(fields)?;
            head.media.borrow_mut().image(src.value).and_then(|it| sheet.read(&it))
        }
        None => {
            let otherwise =
                "give its path from this file, or the name of a file in a <media> folder";
            let cause = format!("there is no font called `{}`", src.value);
            report.error(src.at, cause, remedy_for(&own, otherwise));
            files.inputs.insert(own);
            return None;
        }
    };
    let located = |error: ArtError| error.in_file(path.as_deref().unwrap_or(src.value.as_ref()));
    face.map_err(|error| report_art(report, src.at, &located(error))).ok()
}

/// The font file of this name, with or without its extension, in the folders of the head's media.
fn in_media(name: &str, head: &Head) -> Option<PathBuf> {
    let media = head.media.borrow();
    let mut files = media.inputs().filter_map(|folder| paths::list(folder).ok()).flatten();
    files.find(|path| {
        let is_font = path
            .extension()
            .is_some_and(|own| EXTENSIONS.iter().any(|it| own.eq_ignore_ascii_case(it)));
        let names = [path.file_name(), path.file_stem().filter(|_| is_font)];
        names.into_iter().flatten().any(|it| it.eq_ignore_ascii_case(name))
    })
}

fn sheet(fields: &Fields<'_>) -> Option<SheetFont> {
    let Style { sheet, spacing, margin, has_faulty_sheet, .. } = Style::PLAIN.with(fields);
    if sheet.is_none() && !has_faulty_sheet {
        fields.error(
            "this font is a picture, and has no `sheet`",
            "give the size of a cell, as in sheet=\"8x12\"",
        );
    }
    let frame = sheet?;
    // A space at either end stands for a cell, so this is not trimmed as other values are.
    fields.ignore(&["characters"]);
    let listed =
        fields.node.attributes.iter().find(|it| it.name.eq_ignore_ascii_case("characters"));
    Some(SheetFont {
        sheet: Sheet { frame, spacing, margin },
        characters: listed.map(|it| it.value.chars().collect()),
        baseline: fields.whole("baseline", 0..=frame[1]),
        is_monospace: fields.switch("monospace").unwrap_or(false),
    })
}

//! Tables of lines for translators, as CSV: writing them, and reading them back.

use std::collections::{BTreeMap, HashMap, HashSet};

use isolume_core::format::{MOST_VALUES, name_hash};

use crate::diagnostic::{Location, Report, Source};
use crate::limits;
use crate::model::{Language, Story};
use crate::xml::Text;

const COLUMNS: [&str; 5] = ["id", "node", "speaker", "source", "translation"];
/// A spreadsheet takes a cell that starts with one of these for a formula, unless a `'` comes first.
const FORMULA_SIGNS: [char; 5] = ['=', '+', '-', '@', '\''];

/// A row of a table, by the lower-case names of its columns.
struct Row {
    cells: BTreeMap<String, String>,
    at: Location,
}

impl Row {
    fn get(&self, column: &str) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

/// A file of translations.
#[derive(Default)]
pub(crate) struct Table {
    /// The columns that a translator has added.
    other_columns: Vec<String>,
    rows: Vec<Row>,
    by_id: HashMap<String, usize>,
    /// The first row that translates each source text.
    by_source: HashMap<String, usize>,
    at: Location,
}

/// Something to translate.
struct Entry<'a> {
    id: String,
    node: &'a str,
    speaker: &'a str,
    source: String,
    /// Its index among the lines, or else the phrase that it is.
    target: Result<usize, &'a str>,
    values: usize,
}

/// The lines in the order that they are written, and then the phrases.
fn entries(story: &Story) -> Vec<Entry<'_>> {
    let mut lines: Vec<_> = story.lines.iter().enumerate().collect();
    lines.sort_by_key(|(_, it)| (it.at.file, it.at.offset));
    let lines = lines.into_iter().map(|(index, line)| Entry {
        id: line.id.clone(),
        node: &story.nodes[line.node].name,
        speaker: line.actor.as_deref().filter(|_| line.speaker.is_empty()).unwrap_or(&line.speaker),
        source: show_placeholders(&line.words),
        target: Ok(index),
        values: line.values,
    });
    let phrases = story.phrases.keys().map(|text| Entry {
        id: format!("phrase-{:08x}", name_hash(text)),
        node: "",
        speaker: "",
        source: text.clone(),
        target: Err(text),
        values: 0,
    });
    lines.chain(phrases).collect()
}

/// A stored text as a translator sees it: values are `{0}` and so on, and a real brace is `\{`.
fn show_placeholders(text: &str) -> String {
    let show = |letter: char| match letter as usize {
        number @ 1..=MOST_VALUES => format!("{{{}}}", number - 1),
        _ if letter == '{' => "\\{".into(),
        _ => letter.into(),
    };
    text.chars().map(show).collect()
}

/// The inverse of [`show_placeholders`], or `None` if a brace starts none of `values` placeholders.
fn store_placeholders(text: &str, values: usize) -> Option<String> {
    let store = |part: &str| {
        let with =
            |text: String, n| text.replace(&format!("{{{n}}}"), &char::from(n + 1).to_string());
        Some((0..values as u8).fold(part.to_owned(), with)).filter(|it| !it.contains('{'))
    };
    Some(text.split("\\{").map(store).collect::<Option<Vec<_>>>()?.join("{"))
}

impl Table {
    /// Faults are reported, and leave it without their rows.
    pub fn parse(file: Text<'_>, report: &Report) -> Self {
        let mut table = Self { at: Location { length: 0, ..file.at }, ..Self::default() };
        // Where the decimal sign is a comma, a spreadsheet saves with semicolons.
        let has_columns = |reader: &mut csv::Reader<_>| {
            let headers = reader.headers().into_iter().flatten().map(str::to_lowercase);
            headers.filter(|it| it == "id" || it == "translation").count() == 2
        };
        let text = file.value.trim_start_matches("sep=,").trim_start_matches("sep=;");
        let mut readers = [b',', b';', b'\t'].into_iter().map(|delimiter| {
            let mut builder = csv::ReaderBuilder::new();
            builder
                .delimiter(delimiter)
                .flexible(true)
                .trim(csv::Trim::All)
                .from_reader(text.as_bytes())
        });
        let Some(mut reader) = readers.find_map(|mut it| has_columns(&mut it).then_some(it)) else {
            let cause = "the first row does not name the columns `id` and `translation`";
            report.error(table.at, cause, "start from a file that `isolume lines` has written");
            return table;
        };
        let headers: Vec<String> = reader.headers().into_iter().flatten().map(Into::into).collect();
        let is_other =
            |it: &&String| !it.is_empty() && !COLUMNS.contains(&it.to_lowercase().as_str());
        table.other_columns = headers.iter().filter(is_other).cloned().collect();
        for record in
            reader.into_records().flatten().filter(|it| it.iter().any(|it| !it.is_empty()))
        {
            let start = record.position().map_or(0, |it| it.byte() as usize);
            let rest = text.get(start..).unwrap_or(text).trim_start_matches(['\r', '\n']);
            let at = file.part(rest.split(['\r', '\n']).next().unwrap_or(rest)).at;
            if record.iter().skip(headers.len()).any(|it| !it.is_empty()) {
                let remedy = "put quotes round any cell that has the separator in it";
                report.error(at, "this row has more cells than there are columns", remedy);
            }
            let cell = |it: &str| {
                let text = it.strip_prefix('\'').filter(|it| it.starts_with(FORMULA_SIGNS));
                text.unwrap_or(it).replace("\r\n", "\n")
            };
            let cells = headers.iter().map(|it| it.to_lowercase()).zip(record.iter().map(cell));
            table.add(Row { cells: cells.collect(), at }, report);
        }
        table
    }

    fn add(&mut self, row: Row, report: &Report) {
        let (index, translation) = (self.rows.len(), row.get("translation"));
        if let Some(old) = self.by_id.insert(row.get("id").to_owned(), index)
            && !row.get("id").is_empty()
            && self.rows[old].get("translation") != translation
        {
            let cause = format!("`{}` is translated twice, differently", row.get("id"));
            report.error(row.at, cause, "remove one of the rows");
        }
        if !translation.is_empty() {
            self.by_source.entry(row.get("source").to_owned()).or_insert(index);
        }
        self.rows.push(row);
    }

    /// The index of an entry's row. A line that has moved to another node is found by its words.
    fn find(&self, entry: &Entry<'_>) -> Option<usize> {
        self.by_id.get(&entry.id).or_else(|| self.by_source.get(&entry.source)).copied()
    }

    /// Fills in a language. What is not translated stays as it is written, with a warning.
    pub fn translate(&self, story: &Story, language: &mut Language, report: &Report) {
        let mut missing = Vec::new();
        for entry in entries(story) {
            let row = self.find(&entry).map(|it| &self.rows[it]);
            let Some(row) = row.filter(|it| !it.get("translation").is_empty()) else {
                missing.push(entry.source);
                continue;
            };
            let text = row.get("translation");
            if text.len() > limits::LINE_BYTES || text.contains(|it| it < '\t') {
                let cause = format!(
                    "this is over {} bytes long, or has control characters",
                    limits::LINE_BYTES
                );
                report.error(row.at, cause, "shorten it, and check that its quotes are closed");
            }
            if ![entry.source.as_str(), ""].contains(&row.get("source")) {
                let cause = format!("this line has been changed to `{}`", entry.source);
                report.warning(
                    "stale",
                    row.at,
                    cause,
                    "check its translation, and update its source",
                );
            }
            match (entry.target, store_placeholders(text, entry.values)) {
                (Err(phrase), _) => _ = language.phrases.insert(phrase.to_owned(), text.to_owned()),
                (Ok(index), Some(words)) => _ = language.lines.insert(index, words),
                (Ok(_), None) => {
                    let remedy =
                        "use only the {0}, {1}... of its source, and write \\{ for a brace";
                    report.error(
                        row.at,
                        "this translation has a `{` that stands for no value",
                        remedy,
                    );
                }
            }
        }
        if let Some(first) = missing.first() {
            let cause = format!("`{first}` has no translation ({} in all)", missing.len());
            let remedy = "update the file with `isolume lines`, and fill in its empty cells";
            report.warning("untranslated", self.at, cause, remedy);
        }
    }

    /// A new file with every line and phrase of `story`, and all that a translator has put in this one.
    pub fn updated(&self, story: &Story) -> String {
        let others = self.other_columns.iter().map(String::as_str);
        let columns: Vec<_> = COLUMNS.into_iter().chain(others).collect();
        let cells_of = |row: Option<&Row>| -> Vec<String> {
            columns
                .iter()
                .map(|it| row.map_or("", |row| row.get(&it.to_lowercase())).into())
                .collect()
        };
        let (mut records, mut ids, mut used) = (Vec::new(), HashSet::new(), HashSet::new());
        for entry in entries(story).into_iter().filter(|it| ids.insert(it.id.clone())) {
            let row = self.find(&entry).inspect(|&it| _ = used.insert(it)).map(|it| &self.rows[it]);
            let mut cells = cells_of(row);
            // A translation keeps the source that it was made from, so that it is known to be stale.
            if cells[3].is_empty() || cells[4].is_empty() {
                cells[3] = entry.source;
            }
            (cells[0], cells[1], cells[2]) =
                (entry.id, entry.node.into(), show_placeholders(entry.speaker));
            records.push(cells);
        }
        // The translation of a line that has been reworded is kept, to be copied from.
        for (_, row) in self.rows.iter().enumerate().filter(|(index, _)| !used.contains(index)) {
            let mut cells = cells_of(Some(row));
            cells[1] = "(unused)".into();
            if cells[4..].iter().any(|it| !it.is_empty()) {
                records.push(cells);
            }
        }
        // Without a byte order mark, Excel does not read it as UTF-8.
        let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        let guarded =
            |it: String| if it.starts_with(FORMULA_SIGNS) { format!("'{it}") } else { it };
        let mut written = writer.write_record(&columns);
        for record in records {
            written = written.and(writer.write_record(record.into_iter().map(guarded)));
        }
        let bytes = written.ok().and(writer.into_inner().ok());
        bytes.and_then(|it| String::from_utf8(it).ok()).expect("rows of one length fit in memory")
    }
}

impl Source {
    /// The whole of the file with this index.
    pub(super) fn whole(&self, file: u32) -> Text<'_> {
        Text { value: &self.text, at: Location { file, offset: 0, length: self.text.len() as u32 } }
    }
}

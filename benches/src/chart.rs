//! Draws tables as panels of bars in one SVG picture.

use crate::table::Table;

const COLUMNS: usize = 3;
/// In pixels: a panel's width, the parts of that for labels and bars, and a line's height.
const PANEL: usize = 410;
const LABEL: usize = 170;
const BAR: f64 = 170.0;
const LINE: usize = 19;
const MARGIN: usize = 16;

pub fn draw(tables: &[Table]) -> String {
    let (mut body, mut top) = (String::new(), MARGIN);
    for across in tables.chunks(COLUMNS) {
        for (column, table) in across.iter().enumerate() {
            body += &panel(table, MARGIN + column * PANEL, top);
        }
        top += LINE * (2 + across.iter().map(|it| it.rows.len()).max().unwrap_or(0));
    }
    let width = COLUMNS * PANEL + 2 * MARGIN;
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{top}' \
         font-family='sans-serif' font-size='12' fill='#222'>\n\
         <rect width='{width}' height='{top}' fill='#fff'/>\n{body}</svg>\n"
    )
}

fn panel(table: &Table, left: usize, top: usize) -> String {
    let text = |x: usize, line: usize, style: &str, words: &str| {
        let (y, words) = (top + line * LINE + 12, words.replace('&', "&amp;").replace('<', "&lt;"));
        format!("<text x='{x}' y='{y}'{style}>{words}</text>\n")
    };
    let longest = table.rows.iter().map(|it| it.usual).fold(f64::MIN_POSITIVE, f64::max);
    let heading = format!("{} ({} {})", table.title, table.columns[0], table.unit);
    let mut svg = text(left, 0, " font-weight='bold'", &heading);
    for (line, row) in (1..).zip(&table.rows) {
        let (x, y) = (left + LABEL, top + line * LINE);
        let length = (BAR * row.usual / longest).ceil() as usize;
        let is_peer = ["SDL2", "embedded-graphics"].iter().any(|it| row.label.starts_with(it));
        let colour = if is_peer { "#999" } else { "#d9822b" };
        svg += &text(x - 6, line, " text-anchor='end'", &row.label);
        svg += &format!("<rect x='{x}' y='{y}' width='{length}' height='15' fill='{colour}'/>\n");
        svg += &text(x + length + 5, line, "", &format!("{:.0}", row.usual));
    }
    svg
}

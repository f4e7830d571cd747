//! Numbers, switches and colours as people write them. An error is the cause and the remedy.

pub(crate) type Parsed<T> = Result<T, (&'static str, String)>;

pub(crate) fn number(text: &str) -> Parsed<f64> {
    let parse = |text: &str| text.parse().ok().filter(|value: &f64| value.is_finite());
    let text = text.trim().replace('\u{2212}', "-");
    if let Some(value) = parse(&text) {
        return Ok(value);
    }
    let (pointed, joined) = (text.replace(',', "."), text.replace(',', ""));
    if parse(&pointed).is_some() {
        let remedy = format!("write {pointed} for a fraction, or {joined} for a whole number");
        return Err(("has a comma, which may be a decimal comma or separate thousands", remedy));
    }
    let bare = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    let remedy = match parse(bare) {
        Some(_) => format!("write just {bare}"),
        None => "write digits with an optional sign and point, such as 12 or -0.5".into(),
    };
    Err(("is not a number", remedy))
}

pub(crate) fn switch(text: &str) -> Parsed<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(("is neither true nor false", "write `true` or `false`".into())),
    }
}

pub(crate) fn colour(text: &str) -> Parsed<[u8; 3]> {
    let short = text.strip_prefix('#');
    let digits = short.or(text.strip_prefix("0x")).or(text.strip_prefix("0X"));
    let digits = digits.and_then(|digits| {
        digits.chars().map(|c| Some(c.to_digit(16)? as u8)).collect::<Option<Vec<_>>>()
    });
    match digits.as_deref() {
        Some(&[r, g, b]) if short.is_some() => Ok([r * 17, g * 17, b * 17]),
        Some(&[a, b, c, d, e, f]) => Ok([a * 16 + b, c * 16 + d, e * 16 + f]),
        _ => Err(("is not a colour", "write #rrggbb, #rgb or 0xrrggbb, such as #ffcc88".into())),
    }
}

/// Two numbers with a comma between them.
pub(crate) fn pair(text: &str) -> Parsed<[f64; 2]> {
    match list(text).collect::<Vec<_>>()[..] {
        [x, y] => Ok([number(x)?, number(y)?]),
        _ => Err(("is not two numbers", "write x,y with a point for fractions, as in 8,31".into())),
    }
}

/// The items of a list that has commas between them.
pub(crate) fn list(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(str::trim).filter(|item| !item.is_empty())
}

/// The words of a list that has commas or spaces between them.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    list(text).flat_map(str::split_whitespace)
}

/// Two whole numbers from 1 to `most`, as in `16x32`.
pub(crate) fn size(text: &str, most: u32) -> Parsed<[u32; 2]> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=most).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(a, b)| Some([side(a)?, side(b)?]));
    sides.ok_or_else(|| ("is not a size", format!("write two numbers from 1 to {most}, as in 2x3")))
}

//! Finding the name that an author probably meant.

/// The candidate that `name` is a likely misspelling of, if any. Letter case does not count.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    // Comparing takes time in the product of the lengths.
    const LONGEST: usize = 80;
    const MOST_CANDIDATES: usize = 5000;
    if name.len() > LONGEST {
        return None;
    }
    let name = name.to_lowercase();
    let scored = candidates.into_iter().take(MOST_CANDIDATES).filter_map(|candidate| {
        let allowed = match candidate.len().min(name.len()) {
            0..=2 => 0,
            3..=6 => 1,
            _ => 2,
        };
        let close = candidate.len().abs_diff(name.len()) <= allowed;
        let distance = close.then(|| strsim::osa_distance(&name, &candidate.to_lowercase()))?;
        (distance <= allowed).then_some((distance, candidate))
    });
    scored.min().map(|(_, candidate)| candidate)
}

/// A remedy that offers the nearest candidate to `name`, or else is `otherwise`.
pub(crate) fn remedy<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    match nearest(name, candidates) {
        Some(near) => format!("did you mean `{near}`?"),
        None => otherwise.to_owned(),
    }
}

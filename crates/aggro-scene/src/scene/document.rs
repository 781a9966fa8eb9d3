//! TOML as a tree in which everything knows its place, and its errors in a designer's words.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue, ValueDeserializer};

use super::error::{Fault, Span, unknown};

pub(super) type Node<'a> = Spanned<DeValue<'a>>;

/// Parses `text`. TOML has `nan` and `inf`, but no key of a scene takes them.
pub(super) fn parse(text: &str) -> Result<Node<'_>, Fault> {
    let table = DeTable::parse(text).map_err(|error| syntax_fault(&error, text))?;
    let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    let not_finite = |node: &Node| {
        let number = node.get_ref().as_float().and_then(|float| float.as_str().parse::<f64>().ok());
        number.is_some_and(|number| !number.is_finite())
    };
    if let Some((key, node)) = search(&root, &not_finite) {
        let value = &text[node.span()];
        return Err(Fault::at(
            node.span(),
            format!("`{key}` must be a finite number, but is {value}"),
        ));
    }
    Ok(root)
}

fn syntax_fault(error: &toml::de::Error, text: &str) -> Fault {
    let (span, message) = (error.span().unwrap_or_default(), error.message());
    let detail = if message == "duplicate key" {
        format!(" `{}`", text.get(span.clone()).unwrap_or_default())
    } else if message.contains("escape") || message.contains("unicode") {
        "; put a path with backslashes in single quotes".to_owned()
    } else {
        String::new()
    };
    Fault::at(span, format!("not valid TOML: {message}{detail}"))
}

/// The first node below `node` that `matches`, with the dotted path to it.
fn search<'n, 'a>(
    node: &'n Node<'a>,
    matches: &impl Fn(&Node) -> bool,
) -> Option<(String, &'n Node<'a>)> {
    let visit = |child: &'n Node<'a>| {
        if matches(child) { Some((String::new(), child)) } else { search(child, matches) }
    };
    match node.get_ref() {
        DeValue::Array(items) => items.iter().find_map(visit),
        DeValue::Table(table) => table.iter().find_map(|(key, child)| {
            let (rest, found) = visit(child)?;
            let dot = if rest.is_empty() { "" } else { "." };
            Some((format!("{}{dot}{rest}", key.get_ref()), found))
        }),
        _ => None,
    }
}

/// The place of the dotted `path` below `node`, or of as much of it as is written.
pub(super) fn span_of(node: &Node, path: &str) -> Span {
    let descend = |node, key: &str| {
        let parent: &DeValue = Spanned::get_ref(node);
        key.parse()
            .map_or_else(|_| parent.get(key), |index: usize| parent.get(index))
            .unwrap_or(node)
    };
    path.split('.').fold(node, descend).span()
}

pub(super) fn deserialize<'a, T: Deserialize<'a>>(node: &Node<'a>) -> Result<T, Fault> {
    T::deserialize(ValueDeserializer::from(node.clone())).map_err(|error| {
        let span = error.span().unwrap_or(node.span());
        let cause = reword(error.message());
        match search(node, &|node| node.span() == span) {
            Some((key, _)) if !cause.starts_with("unknown key") => {
                Fault::at(span, format!("`{key}`: {cause}"))
            }
            _ => Fault::at(span, cause),
        }
    })
}

/// The fault of `key` in a table of type `T`, if that has no such key.
pub(super) fn refusal_of<'a, T: Deserialize<'a>>(key: &Spanned<DeString<'a>>) -> Option<Fault> {
    let mut table = DeTable::new();
    table.insert(key.clone(), Spanned::new(key.span(), DeValue::Boolean(true)));
    let node = Spanned::new(key.span(), DeValue::Table(table));
    let error = T::deserialize(ValueDeserializer::from(node)).err()?;
    let is_unknown = error.message().starts_with("unknown field");
    is_unknown.then(|| Fault::at(key.span(), reword(error.message())))
}

/// serde speaks of fields, variants and Rust's types.
fn reword(message: &str) -> String {
    for (prefix, what) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        if let Some((name, known)) =
            message.strip_prefix(prefix).and_then(|m| m.rsplit_once("`, expected"))
        {
            return unknown(what, name, known.split('`').skip(1).step_by(2));
        }
    }
    // Of the values that are chosen by name, only effects carry more.
    if message.starts_with("invalid type: unit variant") {
        return "this effect takes a value, as in `{ stun = 2 }`".to_owned();
    }
    if message.starts_with("wanted exactly 1 element, more") {
        return "each choice is a table with one key, as in `[{ stun = 2 }, { damage = 5 }]`"
            .to_owned();
    }
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return message.replace("missing field", "missing key");
    };
    let expected = match expected {
        "f32" | "f64" => "a number",
        "a boolean" => "true or false",
        "a sequence" if found.ends_with("map") => "a list, with a header in double brackets",
        "a sequence" => "a list",
        _ if expected.starts_with("struct ") => "a table",
        _ => expected,
    };
    let found = match found.trim_start_matches("invalid type: ") {
        "map" => "a table",
        found if found == "sequence" || found.starts_with("invalid length") => "a list",
        found => found,
    };
    format!("expected {expected}, but found {found}")
}

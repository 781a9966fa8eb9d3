//! Wavefront OBJ.

use aggro_space::{Geometry, GeometryError, is_in_world};
use glam::{DAffine3, Vec3};

use super::Fault;
use super::pick::{Matches, Picker, shortened};
use super::polygon::triangulate;

/// Stands between the number of an object and the name of a group in it. The parser keeps only one name.
const WITHIN: char = '\u{1}';

/// Objects without a name are called `fallback_name`.
pub(super) fn load(
    text: &str,
    fallback_name: &str,
    to_world: DAffine3,
    picker: &mut Picker,
) -> Result<Geometry, Fault> {
    check_size(text)?;
    let mut level = Geometry::new();
    let mut objects = vec![String::new()];
    for tobj::Model { name, mesh } in parse(&shape_only(text, &mut objects)?)? {
        if mesh.indices.is_empty() {
            continue;
        }
        let (object, name) = name.split_once(WITHIN).unwrap_or(("", &name));
        let object = object.parse().ok().and_then(|number: usize| objects.get(number));
        let object = object.map_or("", String::as_str);
        let name = [name, object].into_iter().find(|name| !["", "unnamed_object"].contains(name));
        let object = picker.matches(object, &Matches::default());
        let Some(def) = picker.part(name.unwrap_or(fallback_name).into(), &object) else {
            continue;
        };
        let place = |&point| to_world.transform_point3(Vec3::from(point).as_dvec3()).as_vec3();
        let vertices: Vec<Vec3> = mesh.positions.as_chunks::<3>().0.iter().map(place).collect();
        if let Some(&vertex) = vertices.iter().find(|&&vertex| !is_in_world(vertex)) {
            return Err(GeometryError::BadVertex(vertex).into());
        }
        level.add_mesh(def, &vertices, &triangles(&mesh, &vertices))?;
    }
    Ok(level)
}

/// Counts the triangles before any memory is spent on them. Each takes at least two bytes.
fn check_size(text: &str) -> Result<(), GeometryError> {
    if text.len() / 2 <= Geometry::MAX_TRIANGLES {
        return Ok(());
    }
    let faces = text.lines().filter_map(|line| line.trim_start().strip_prefix("f "));
    let corners = faces.map(|face| {
        face.split_ascii_whitespace().take_while(|word| !word.starts_with('#')).count()
    });
    let triangles: usize = corners.map(|corners| corners.saturating_sub(2)).sum();
    if triangles > Geometry::MAX_TRIANGLES { Err(GeometryError::TooManyTriangles) } else { Ok(()) }
}

fn triangles(mesh: &tobj::Mesh, vertices: &[Vec3]) -> Vec<[u32; 3]> {
    if mesh.face_arities.is_empty() {
        return mesh.indices.as_chunks().0.to_vec();
    }
    let mut triangles = Vec::new();
    let mut rest = mesh.indices.as_slice();
    for &corners in &mesh.face_arities {
        let ring;
        (ring, rest) = rest.split_at(corners as usize);
        triangulate(vertices, ring, &mut triangles);
    }
    triangles
}

/// Keeps the vertices, faces and names, each on its own line number. The parser refuses much that
/// exporters write and a level does not need: empty materials, RGBA colours, trailing comments. Nor
/// does it join lines that end in a backslash.
fn shape_only(text: &str, objects: &mut Vec<String>) -> Result<String, Fault> {
    let mut kept = String::with_capacity(text.len());
    let mut statement = String::new();
    for (line, number) in text.lines().zip(1..) {
        let continued = line.trim_end().strip_suffix('\\').filter(|_| !line.contains('#'));
        statement.push_str(continued.unwrap_or(line));
        statement.push(' ');
        if continued.is_none() {
            keep(statement.trim(), objects, &mut kept)
                .map_err(|cause| Fault::on_line(number, cause))?;
            statement.clear();
        }
        kept.push('\n');
    }
    if !statement.is_empty() {
        return Err(Fault::on_line(text.lines().count(), "the file ends in mid-statement"));
    }
    Ok(kept)
}

/// `objects` gains the name of each `o`.
fn keep(statement: &str, objects: &mut Vec<String>, kept: &mut String) -> Result<(), &'static str> {
    let words = statement.split('#').next().unwrap_or_default().split_whitespace();
    match words.clone().next() {
        Some("o") => {
            objects.push(shortened(statement[1..].trim_start()).to_owned());
            kept.push_str(statement);
        }
        Some("g") => {
            let (object, group) = (objects.len() - 1, statement[1..].trim_start());
            kept.push_str(&format!("g {object}{WITHIN}{group}"));
        }
        Some("v") => kept.extend(words.take(4).flat_map(|word| [word, " "])),
        Some("f") if words.clone().count() < 4 => {
            return Err("a face needs at least three corners");
        }
        Some("f") => kept.extend(words.flat_map(|word| [word, " "])),
        _ => {}
    }
    Ok(())
}

fn parse(text: &str) -> Result<Vec<tobj::Model>, Fault> {
    let mut unread = text.as_bytes();
    let parsed = tobj::load_obj_buf(&mut unread, &Default::default(), |_| Ok(Default::default()));
    parsed.map(|(models, _)| models).map_err(|error| {
        let read = &text[..text.len() - unread.len()];
        let line = read.lines().count();
        match error {
            tobj::LoadError::PositionParseError => {
                Fault::on_line(line, "a vertex needs three numbers, such as `v 1.5 0 -2`")
            }
            tobj::LoadError::FaceParseError => {
                Fault::on_line(line, "a face needs vertex numbers, such as `f 1 2 3`")
            }
            tobj::LoadError::FaceVertexOutOfBounds => Fault {
                line: first_face_out_of_bounds(read),
                ..Fault::new("a face names a vertex that does not exist")
            },
            _ => Fault::on_line(line, error),
        }
    })
}

/// The parser notices a bad index only at the end of an object, far from its line.
fn first_face_out_of_bounds(text: &str) -> Option<usize> {
    let mut vertices = 0;
    let index = text.lines().position(|line| {
        vertices += u64::from(line.starts_with("v "));
        let corners = line.strip_prefix("f ").unwrap_or_default().split_whitespace();
        let mut indices =
            corners.filter_map(|corner| corner.split('/').next()?.parse::<i64>().ok());
        indices.any(|index| !(1..=vertices).contains(&index.unsigned_abs()))
    })?;
    Some(index + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_do_not_repeat_the_name_of_their_object() {
        let text = format!("o {}\n{}", "x".repeat(200), "g\n".repeat(1000));
        assert!(shape_only(&text, &mut Vec::new()).unwrap().len() < 3 * text.len());
    }
}

//! MovingAI grids: one floor, and the wall cells merged into boxes.

use aggro_space::{Geometry, GeometryError, PartDef};
use glam::Vec3;
use movingai::Map2D;

use super::Fault;
use super::pick::{Matches, Picker};

const WALL_HEIGHT: f32 = 3.0;
const MAX_CELLS: usize = 1 << 24;

pub(super) fn load(text: &str, scale: f32, picker: &mut Picker) -> Result<Geometry, Fault> {
    let mut walls = read_walls(text)?;
    let corner = |column: usize, row: usize| Vec3::new(column as f32, 0.0, row as f32) * scale;
    let (width, height) = (walls[0].len(), walls.len());
    let mut level = Geometry::new();
    let floor = [corner(0, 0), corner(0, height), corner(width, height), corner(width, 0)];
    if let Some(def) = picker.part("floor".into(), &Matches::default()) {
        level.add_mesh(def, &floor, &[[0, 1, 2], [0, 2, 3]])?;
    }
    let mut boxes = Vec::new();
    for row in 0..height {
        for column in 0..width {
            if walls[row][column] {
                let (columns, rows) = take_rectangle(&mut walls[row..], column);
                let min = corner(column, row);
                let max = corner(column + columns, row + rows).with_y(WALL_HEIGHT);
                boxes.push((min, max));
            }
        }
    }
    if 12 * boxes.len() > Geometry::MAX_TRIANGLES {
        return Err(GeometryError::TooManyTriangles.into());
    }
    let wall = PartDef { walkable: false, ..PartDef::from("wall") };
    if let Some(def) = boxes.first().and_then(|_| picker.part(wall, &Matches::default())) {
        for (min, max) in boxes {
            level.add_box(def.clone(), min.midpoint(max), max - min)?;
        }
    }
    Ok(level)
}

/// Whether each cell is a wall, row by row. There is at least one row.
fn read_walls(text: &str) -> Result<Vec<Vec<bool>>, Fault> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    check_rows(&lines)?;
    let map = movingai::parser::parse_map(&lines.join("\n"))
        .map_err(|error| Fault::new(format!("not a MovingAI grid: {error}")))?;
    let is_wall = |column, row| !matches!(map.get((column, row)), '.' | 'G' | 'S');
    Ok((0..map.height()).map(|row| (0..map.width()).map(|c| is_wall(c, row)).collect()).collect())
}

/// The parser only counts cells, so a long row and a short one would shear the level unnoticed.
fn check_rows(lines: &[&str]) -> Result<(), Fault> {
    let header = |key| lines.iter().find_map(|line| line.strip_prefix(key)?.trim().parse().ok());
    let (Some(width), Some(height)): (Option<usize>, _) = (header("width"), header("height"))
    else {
        return Ok(());
    };
    if width.saturating_mul(height) > MAX_CELLS {
        return Err(Fault::new(format!(
            "it has {width} x {height} cells, and the limit is {MAX_CELLS}"
        )));
    }
    let body = lines.iter().zip(1..).skip_while(|(line, _)| **line != "map").skip(1);
    let mut rows = 0;
    for (row, line) in body.filter(|(row, _)| !row.is_empty()) {
        let cells = row.chars().count();
        if cells != width {
            return Err(Fault::on_line(line, format!("{cells} cells, but the width is {width}")));
        }
        rows += 1;
    }
    if rows != height {
        return Err(Fault::new(format!("{rows} rows follow `map`, but the height is {height}")));
    }
    Ok(())
}

/// Clears the run of wall that starts at `column` of the first row, and the rows below that repeat
/// it. Returns the columns and rows that were cleared.
fn take_rectangle(rows: &mut [Vec<bool>], column: usize) -> (usize, usize) {
    let width = rows[0][column..].iter().take_while(|&&wall| wall).count();
    let runs = rows.iter_mut().map(|row| &mut row[column..column + width]);
    (width, runs.take_while(|run| !run.contains(&false)).map(|run| run.fill(false)).count())
}

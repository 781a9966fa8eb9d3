// Flat colour on corners that are already projected.

struct Corner {
    @builtin(position) place: vec4<f32>,
    @location(0) colour: vec4<f32>,
}

@vertex
fn corner(@location(0) place: vec4<f32>, @location(1) colour: vec4<f32>) -> Corner {
    return Corner(place, colour);
}

@fragment
fn pixel(corner: Corner) -> @location(0) vec4<f32> {
    return corner.colour;
}

//! Renders the library's drawing: unlit, translucent, and outside the scene, so it casts no shadow.

use aggro::draw::{Colour, Drawing};
use glam::Vec4;
use kiss3d::camera::Camera3d;
use kiss3d::context::Context;
use kiss3d::renderer::{PolylineRenderer3d, Renderer3d};
use kiss3d::resource::{PipelineCache, RenderContext, multisample_state};

use crate::palette::{linear, paint};

pub struct Overlay {
    pub drawing: Drawing,
    /// In pixels.
    pub line_width: f32,
    lines: PolylineRenderer3d,
    pipeline: PipelineCache,
    /// The projected place and the colour of each corner.
    corners: Vec<[Vec4; 2]>,
}

impl Overlay {
    pub fn new() -> Self {
        Self {
            drawing: Drawing::new(),
            line_width: 1.0,
            lines: PolylineRenderer3d::new(),
            pipeline: PipelineCache::new(pipeline),
            corners: Vec::new(),
        }
    }
}

impl Renderer3d for Overlay {
    fn render(
        &mut self,
        pass: usize,
        camera: &mut dyn Camera3d,
        render_pass: &mut wgpu::RenderPass<'_>,
        context: &RenderContext,
    ) {
        let projection = camera.transformation();
        self.corners.clear();
        for triangle in &self.drawing.triangles {
            let colour = linear(triangle.colour).extend(opacity(triangle.colour));
            self.corners.extend(triangle.corners.map(|at| [projection * at.extend(1.0), colour]));
        }
        if !self.corners.is_empty() {
            let bytes = bytemuck::cast_slice(&self.corners);
            let buffer = Context::get().create_buffer_init(None, bytes, wgpu::BufferUsages::VERTEX);
            render_pass.set_pipeline(&self.pipeline.get(context.sample_count));
            render_pass.set_vertex_buffer(0, buffer.slice(..));
            render_pass.draw(0..self.corners.len() as u32, 0..1);
        }
        for line in &self.drawing.lines {
            let colour = paint(linear(line.colour), opacity(line.colour));
            self.lines.draw_line(line.from, line.to, colour, self.line_width, false);
        }
        self.lines.render(pass, camera, render_pass, context);
    }
}

/// kiss3d blends amounts of light, in which a bright veil looks thicker than it does in sRGB.
fn opacity(colour: Colour) -> f32 {
    (f32::from(colour.a) / 255.0).powf(1.2)
}

fn pipeline(samples: u32) -> wgpu::RenderPipeline {
    let context = Context::get();
    let module = &context.create_shader_module(Some("overlay"), include_str!("overlay.wgsl"));
    let corner = wgpu::VertexBufferLayout {
        array_stride: size_of::<[Vec4; 2]>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
    };
    let target = wgpu::ColorTargetState {
        format: Context::render_format(),
        blend: Some(wgpu::BlendState::ALPHA_BLENDING),
        write_mask: wgpu::ColorWrites::ALL,
    };
    context.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("overlay"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            buffers: &[Some(corner)],
            compilation_options: Default::default(),
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            targets: &[Some(target)],
            compilation_options: Default::default(),
        }),
        primitive: wgpu::PrimitiveState::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: Context::depth_format(),
            depth_write_enabled: Some(false),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: wgpu::StencilState::default(),
            bias: wgpu::DepthBiasState::default(),
        }),
        multisample: multisample_state(samples),
        multiview_mask: None,
        cache: None,
    })
}

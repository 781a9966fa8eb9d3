//! Typed arrays in a document: interleaved, quantized or sparse.

use glam::DVec4;
use gltf::json::accessor::ComponentType;
use gltf::json::validation::Checked;
use rustc_hash::FxHashMap;

use super::views::Views;
use super::{Fault, item};

/// An array whose bounds have been checked. Elements are decoded when asked for, since many
/// primitives may each use a little of one large array.
pub(super) struct Accessor<'a> {
    len: usize,
    dense: Option<Elements<'a>>,
    sparse: FxHashMap<usize, DVec4>,
}

#[derive(Clone, Copy)]
struct Format {
    component: ComponentType,
    width: usize,
    normalized: bool,
}

struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    format: Format,
}

impl<'a> Accessor<'a> {
    /// Accessor `index`, which must have `width` components to an element.
    pub fn new(views: &'a Views, index: usize, width: usize) -> Result<Self, Fault> {
        let source = item(&views.document.accessors, index, "accessor")?;
        let wrong_type = || Fault::new(format!("accessor {index} has the wrong type"));
        let component = match (&source.component_type, &source.type_) {
            (Checked::Valid(component), Checked::Valid(shape)) if shape.multiplicity() == width => {
                component.0
            }
            _ => return Err(wrong_type()),
        };
        let format = Format { component, width, normalized: source.normalized };
        let len = source.count.0 as usize;
        let offset = source.byte_offset.unwrap_or_default().0;
        let dense =
            source.buffer_view.map(|v| Elements::new(views, v.value(), offset, len, format));
        let mut accessor = Self { len, dense: dense.transpose()?, sparse: FxHashMap::default() };
        if let Some(sparse) = &source.sparse {
            let (count, at, to) = (sparse.count.0 as usize, &sparse.indices, &sparse.values);
            let Checked::Valid(component) = &at.component_type else { return Err(wrong_type()) };
            let plain = Format { component: component.0, width: 1, normalized: false };
            let at = Elements::new(views, at.buffer_view.value(), at.byte_offset.0, count, plain)?;
            let to = Elements::new(views, to.buffer_view.value(), to.byte_offset.0, count, format)?;
            // This is done anew for each primitive or node that uses the accessor.
            views.reserve(count.saturating_mul(size_of::<(usize, DVec4)>()))?;
            accessor.sparse.extend((0..count).map(|i| (at.get(i).x as usize, to.get(i))));
        } else if accessor.dense.is_none() {
            return Err(Fault::new(format!(
                "accessor {index} has no data: export the level without mesh compression"
            )));
        }
        Ok(accessor)
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Element `index`, which must be below the length, padded with zeros.
    pub fn get(&self, index: usize) -> DVec4 {
        let dense = || self.dense.as_ref().map_or(DVec4::ZERO, |dense| dense.get(index));
        self.sparse.get(&index).copied().unwrap_or_else(dense)
    }
}

impl<'a> Elements<'a> {
    fn new(
        views: &'a Views,
        view: usize,
        offset: u64,
        count: usize,
        format: Format,
    ) -> Result<Self, Fault> {
        let bytes = views.bytes(view)?.get(offset as usize..).unwrap_or_default();
        let size = format.component.size() * format.width;
        let stride = views.document.buffer_views[view].byte_stride.map_or(size, |s| s.0.max(size));
        let end = count.checked_sub(1).map(|last| last.saturating_mul(stride).saturating_add(size));
        if end > Some(bytes.len()) {
            return Err(Fault::new(format!(
                "buffer view {view} is too short for {count} elements"
            )));
        }
        Ok(Self { bytes, stride, format })
    }

    fn get(&self, index: usize) -> DVec4 {
        let Format { component, width, normalized } = self.format;
        let components = self.bytes[index * self.stride..].chunks(component.size());
        let mut element = DVec4::ZERO;
        for (axis, b) in components.take(width).enumerate() {
            let (value, full): (f64, f64) = match component {
                ComponentType::I8 => ((b[0] as i8).into(), i8::MAX.into()),
                ComponentType::U8 => (b[0].into(), u8::MAX.into()),
                ComponentType::I16 => (i16::from_le_bytes([b[0], b[1]]).into(), i16::MAX.into()),
                ComponentType::U16 => (u16::from_le_bytes([b[0], b[1]]).into(), u16::MAX.into()),
                ComponentType::U32 => (u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(), 1.0),
                ComponentType::F32 => (f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(), 1.0),
            };
            element[axis] = if normalized && full > 1.0 { (value / full).max(-1.0) } else { value };
        }
        element
    }
}

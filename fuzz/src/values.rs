//! Arguments from the fuzzer's bytes: mostly ordinary, often at a limit, sometimes beyond all.

use aggro::{Effect, Entity, KindDef, Vec3, World};
use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};
use serde_json::Value;

const EDGES: [f64; 16] = [
    0.0,
    1e-40,
    1e-20,
    1e-6,
    0.001,
    0.01,
    1.0,
    100.0,
    360.0,
    1000.0,
    1e5,
    1e6,
    1e15,
    3e38,
    f64::INFINITY,
    f64::NAN,
];

pub struct Values<'a>(pub Unstructured<'a>);

impl<'a> Values<'a> {
    pub fn any<T: Arbitrary<'a> + Default>(&mut self) -> T {
        self.0.arbitrary().unwrap_or_default()
    }

    pub fn pick<T>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        let mut options: Vec<_> = options.into_iter().collect();
        let index = usize::from(self.any::<u8>()).checked_rem(options.len())?;
        Some(options.swap_remove(index))
    }

    pub fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.any::<bool>().then(|| make(self))
    }

    pub fn list<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.any::<u8>() % 10).map(|_| make(self)).collect()
    }

    pub fn amount(&mut self) -> f64 {
        match self.any::<u8>() {
            byte @ 0..112 => f64::from(byte) / 8.0,
            byte @ 112..192 => f64::from(byte - 112) / -8.0,
            byte @ 192..240 => EDGES[usize::from(byte % 16)],
            240..248 => -self.pick(EDGES).unwrap(),
            _ => self.any::<f32>().into(),
        }
    }

    pub fn length(&mut self) -> f32 {
        self.amount() as f32
    }

    /// Most lie on the floor.
    pub fn point(&mut self) -> Vec3 {
        let height = if self.any::<u8>() < 192 { 0.0 } else { self.length() };
        Vec3::new(self.length(), height, self.length())
    }

    pub fn kind_name(&mut self) -> &'static str {
        self.pick(["hero", "guard", "rat", "witch", "new"]).unwrap()
    }

    pub fn entity(&mut self, world: &World) -> Entity {
        let known = if self.any::<u8>() < 240 { self.pick(world.entities()) } else { None };
        known.unwrap_or_else(|| Entity::from_bits(self.any::<u64>() | 1 << 32).unwrap())
    }

    pub fn effect(&mut self) -> Effect {
        let (amount, seconds) = (self.amount(), self.amount());
        match self.any::<u8>() % 10 {
            0 => Effect::Damage(amount * 20.0),
            1 => Effect::Heal(amount),
            2 => Effect::Stun(seconds),
            3 => Effect::Slow { factor: amount as f32, seconds },
            4 => Effect::DamageOverTime { damage: amount, interval: self.amount(), seconds },
            5 => Effect::Taunt(seconds),
            6 => Effect::Threat(amount),
            7 => Effect::Interrupt,
            8 => Effect::Host(self.kind_name().into()),
            _ => {
                let kind = self.kind_name().into();
                Effect::Summon { kind, count: amount as u32 % 20, most: seconds as u32 }
            }
        }
    }

    /// `def` with a few of its numbers replaced.
    pub fn retuned(&mut self, def: &KindDef) -> Option<KindDef> {
        let mut tree = serde_json::to_value(def).unwrap();
        for _ in 0..self.any::<u8>() % 4 {
            *self.pick(numbers(&mut tree))? = self.amount().into();
        }
        serde_json::from_value(tree).ok()
    }
}

fn numbers(tree: &mut Value) -> Vec<&mut Value> {
    match tree {
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
        number if number.is_f64() => vec![number],
        _ => Vec::new(),
    }
}

//! Draws the map and changes it at run time. Written by mapbake, for Bevy 0.17 and 0.18.
//!
//! The map's top left is at the world's origin. One unit is one pixel, and south is -y.
//!
//! ```ignore
//! app.add_plugins(map::MapPlugin);
//!
//! fn conquer(mut map: map::Map) {
//!     let id = map.province_at(Vec2::new(120.0, -80.0));
//!     let region = map.region_of(CAPITAL);
//!     map.set_region(id, region);
//! }
//! ```
#![allow(dead_code)]

use bevy::{
    ecs::system::SystemParam,
    image::ImageLoaderSettings,
    prelude::*,
    render::render_resource::AsBindGroup,
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};

/// Where these files are, below `assets/`.
const FOLDER: &str = "map";

/// For each tile: the end of its files' names, what it shows, and what its textures hold.
const TILES: &[(&str, [f32; 4], [f32; 4])] = &[
{{tiles}}];
/// Where the second half of baked.png starts.
const BAKED_COLORS: u32 = {{table_size}};
const LAND: u32 = 0;
const WASTELAND: u32 = 3;

pub struct MapPlugin;

impl Plugin for MapPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(Material2dPlugin::<MapMaterial>::default()).add_systems(Startup, spawn_tiles);
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct MapMaterial {
    #[uniform(0)]
    area: Vec4,
    #[uniform(1)]
    frame: Vec4,
{{fields}}}

impl Material2d for MapMaterial {
    fn fragment_shader() -> ShaderRef {
        ShaderRef::Path(format!("{FOLDER}/map.wgsl").into())
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

fn spawn_tiles(
    mut commands: Commands,
    server: Res<AssetServer>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<MapMaterial>>,
) {
    // As sRGB, which is the default, ids would be changed.
    let load = |name: &str, suffix: &str| -> Handle<Image> {
        let as_data = |settings: &mut ImageLoaderSettings| settings.is_srgb = false;
        server.load_with_settings(format!("{FOLDER}/{name}{suffix}.png"), as_data)
    };
    for &(suffix, area, frame) in TILES {
        let [x, y, width, height] = area;
        let material = MapMaterial {
            area: Vec4::from_array(area),
            frame: Vec4::from_array(frame),
{{loads}}        };
        commands.spawn((
            Mesh2d(meshes.add(Rectangle::new(width, height))),
            MeshMaterial2d(materials.add(material)),
            Transform::from_xyz(x + width / 2.0, -y - height / 2.0, 0.0),
        ));
    }
}

type Table = fn(&MapMaterial) -> &Handle<Image>;

/// Picks and changes provinces. Until the textures have loaded, it answers 0 and changes nothing.
#[derive(SystemParam)]
pub struct Map<'w> {
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<MapMaterial>>,
}

impl Map<'_> {
    pub fn is_loaded(&self) -> bool {
        let has_all = |tile: &MapMaterial| {
            [&tile.lookup, &tile.colormap, &tile.regionmap, &tile.stripemap, &tile.regioncolors, &tile.baked]
                .iter()
                .all(|image| self.images.contains(image.id()))
        };
        !self.materials.is_empty() && self.materials.iter().all(|(_, tile)| has_all(tile))
    }

    /// The id of the province at a point of the world, or 0 off the map.
    pub fn province_at(&self, point: Vec2) -> u32 {
        let pixel = Vec2::new(point.x, -point.y).floor();
        for (_, tile) in self.materials.iter() {
            if pixel.cmpge(tile.area.xy()).all() && pixel.cmplt(tile.area.xy() + tile.area.zw()).all() {
                let at = (pixel - tile.frame.xy()).as_uvec2();
                return self.texel(&tile.lookup, at.y * tile.frame.z as u32 + at.x);
            }
        }
        0
    }

    /// The number of a province's region, or 0 if it has none.
    pub fn region_of(&self, id: u32) -> u16 {
        self.read(|tile| &tile.regionmap, id) as u16
    }

    /// Hands land or wasteland to a region, or with 0 to nobody. Its colour and the borders follow.
    pub fn set_region(&mut self, id: u32, region: u16) {
        if id != 0 && matches!(self.read(|tile| &tile.regionmap, id) >> 16, LAND | WASTELAND) {
            self.write(|tile| &tile.regionmap, id, &region.to_le_bytes());
        }
    }

    /// Paints one province, whoever holds it. The colour is sRGB.
    pub fn set_color(&mut self, id: u32, color: [u8; 3]) {
        self.write(|tile| &tile.colormap, id, &color);
    }

    /// Lets a painted province take its region's colour again.
    pub fn clear_color(&mut self, id: u32) {
        let [red, green, blue, _] = self.read(|tile| &tile.baked, BAKED_COLORS + id).to_le_bytes();
        self.set_color(id, [red, green, blue]);
    }

    /// Hatches a province, as for an occupation, or with `None` ends that.
    pub fn set_stripes(&mut self, id: u32, color: Option<[u8; 3]>) {
        let texel = color.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]);
        self.write(|tile| &tile.stripemap, id, &texel);
    }

    /// Recolours a region, or makes a new one of any number.
    pub fn set_region_color(&mut self, region: u16, color: [u8; 3]) {
        self.write(|tile| &tile.regioncolors, region.into(), &color);
    }

    /// R + 256 G + 65536 B. Bevy loads RGB files with four bytes to a texel.
    fn texel(&self, image: &Handle<Image>, index: u32) -> u32 {
        let at = 4 * index as usize;
        let bytes = self.images.get(image).and_then(|image| image.data.as_ref()?.get(at..at + 3));
        bytes.map_or(0, |bytes| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], 0]))
    }

    fn read(&self, table: Table, index: u32) -> u32 {
        self.materials.iter().next().map_or(0, |(_, tile)| self.texel(table(tile), index))
    }

    fn write(&mut self, table: Table, index: u32, texel: &[u8]) {
        let span = 4 * index as usize..4 * index as usize + texel.len();
        // Borrowing every material mutably makes Bevy bind the changed image again.
        let Some(id) = self.materials.iter_mut().map(|(_, tile)| table(tile).id()).last() else { return };
        if let Some(bytes) = self.images.get_mut(id).and_then(|image| image.data.as_mut()?.get_mut(span)) {
            bytes.copy_from_slice(texel);
        }
    }
}

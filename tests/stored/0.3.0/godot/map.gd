extends Node2D
## Draws the map whose files lie beside this script, one unit to a pixel. Written by mapbake, for Godot 4.
##
##     var id = map.province_at(map.get_local_mouse_position())
##     map.set_region(id, map.region_of(capital_id))

const LAND := 0
const WASTELAND := 3

## map.json: the map's size, and the keys and names of its provinces and regions.
var info: Dictionary

var _lookups: Array[Image] = []
var _images := {}
var _textures := {}


func _ready() -> void:
	var folder: String = get_script().resource_path.get_base_dir()
	info = load(folder.path_join("map.json")).data
	for table: String in info.tables:
		var image := _image_of(load(folder.path_join(info.tables[table])))
		image.convert(Image.FORMAT_RGBA8)
		_images[table] = image
		_textures[table] = ImageTexture.create_from_image(image)
	for tile: Dictionary in info.tiles:
		var shading := ShaderMaterial.new()
		shading.shader = load(folder.path_join("map.gdshader"))
		shading.set_shader_parameter("area", Vector4(tile.area[0], tile.area[1], tile.area[2], tile.area[3]))
		shading.set_shader_parameter("frame", Vector4(tile.frame[0], tile.frame[1], tile.frame[2], tile.frame[3]))
		shading.set_shader_parameter("is_linear", get_viewport().use_hdr_2d)
		for table: String in _textures:
			shading.set_shader_parameter(table, _textures[table])
		for texture: String in tile.textures:
			shading.set_shader_parameter(texture, load(folder.path_join(tile.textures[texture])))
		_lookups.append(_image_of(shading.get_shader_parameter("lookup")))
		var quad := ColorRect.new()
		quad.position = _rect_of(tile.area).position
		quad.size = _rect_of(tile.area).size
		quad.mouse_filter = Control.MOUSE_FILTER_IGNORE
		quad.material = shading
		add_child(quad)


## The id of the province at a point in this node's coordinates, or 0 off the map.
func province_at(point: Vector2) -> int:
	for index in _lookups.size():
		var tile: Dictionary = info.tiles[index]
		if _rect_of(tile.area).has_point(point):
			var texel := _lookups[index].get_pixelv(Vector2i(point - _rect_of(tile.frame).position))
			return texel.r8 + 256 * texel.g8 + 65536 * texel.b8
	return 0


## The number of a province's region, or 0 if it has none.
func region_of(id: int) -> int:
	var texel := _read("regionmap", id)
	return texel.r8 + 256 * texel.g8


## Hands land or wasteland to a region, or with 0 to nobody. Its colour and the borders follow.
func set_region(id: int, region: int) -> void:
	var kind := _read("regionmap", id).b8
	if id != 0 and kind in [LAND, WASTELAND]:
		_write("regionmap", id, Color8(region & 255, region >> 8, kind))


## Paints one province, whoever holds it.
func set_color(id: int, color: Color) -> void:
	_write("colormap", id, color)


## Lets a painted province take its region's colour again.
func clear_color(id: int) -> void:
	_write("colormap", id, _read("baked", id + int(info.table_width * info.table_rows)))


## Hatches a province, as for an occupation. Color.TRANSPARENT ends that.
func set_stripes(id: int, color: Color) -> void:
	_write("stripemap", id, color)


## Recolours a region, or makes a new one of any number up to 65535.
func set_region_color(region: int, color: Color) -> void:
	_write("regioncolors", region, color)


func _read(table: String, index: int) -> Color:
	return _images[table].get_pixelv(_slot(table, index))


func _write(table: String, index: int, texel: Color) -> void:
	# An image truncates what it is given, so aim at the middle of each byte.
	var bytes := Color(texel.r8 + 0.25, texel.g8 + 0.25, texel.b8 + 0.25, texel.a8 + 0.25)
	_images[table].set_pixelv(_slot(table, index), bytes / 255.0)
	_textures[table].update(_images[table])


@warning_ignore("integer_division")
func _slot(table: String, index: int) -> Vector2i:
	var width: int = _images[table].get_width()
	return Vector2i(index % width, index / width)


func _rect_of(box: Array) -> Rect2:
	return Rect2(box[0], box[1], box[2], box[3])


func _image_of(texture: Texture2D) -> Image:
	return texture.get_image().duplicate()

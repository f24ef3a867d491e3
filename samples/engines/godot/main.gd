extends Node2D
## Right-click chooses a country, and a click hands it a province. The wheel zooms, and the middle button pans.
## First: mapbake export out --engine godot -o samples/engines/godot/map

var conqueror := 1

@onready var map := $Map


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_MIDDLE:
		map.position += event.relative
	if event is InputEventMouseButton and event.pressed:
		var id: int = map.province_at(map.to_local(event.position))
		match event.button_index:
			MOUSE_BUTTON_LEFT:
				map.set_region(id, conqueror)
			MOUSE_BUTTON_RIGHT:
				conqueror = map.region_of(id)
			MOUSE_BUTTON_WHEEL_UP:
				zoom(1.25, event.position)
			MOUSE_BUTTON_WHEEL_DOWN:
				zoom(0.8, event.position)


func zoom(factor: float, about: Vector2) -> void:
	map.position = about + (map.position - about) * factor
	map.scale *= factor

# Draws a map for each date and mode, as OUT/DATE/MODE/map.png. It needs GNU Make 4.3.
#
#   make -j GAME="$HOME/eu4" MOD="my mod" DATES="1444.11.11 1618.5.23" MODES="owner religion"
#
# The sources are parsed once for each date, and the province field is made once for all.

quote = '$(subst ','\'',$1)'
here := $(shell dirname -- $(call quote,$(MAKEFILE_LIST)))

MAPBAKE ?= $(shell command -v mapbake || echo $(call quote,$(here)/../build/bin/mapbake))
GAME = $(here)/world
MOD =
DATES = 1444.11.11 1600.1.1 1750.1.1
MODES = owner religion
STYLE = political
OUT = out

space := $() $()
out := $(subst $(space),\ ,$(OUT))
mapbake := $(call quote,$(MAPBAKE))
sources := $(call quote,$(GAME)) $(if $(MOD),$(call quote,$(MOD)))
style := --style $(call quote,$(STYLE))
maps := $(foreach date,$(DATES),$(addprefix $(date)/,$(MODES)))
first := $(firstword $(maps))

# For recipes: the target, a path in OUT, and a depfile that names everything that the tool has read.
target = $(call quote,$@)
inside = $(call quote,$(OUT)/$1)
depfile = --depfile $(call inside,$1.d)

.PHONY: all clean always
.DELETE_ON_ERROR:
all:

clean:
	rm -rf -- $(foreach folder,$(DATES) shared,$(call inside,$(folder)))

# $(call setting,NAME) keeps a variable's value in a file, for the targets that must follow it.
define setting
ifneq ($$(shell cat -- $$(call inside,shared/$1) 2>/dev/null),$$($1))
$(out)/shared/$1: always
endif
$(out)/shared/$1:
	@mkdir -p -- $$(call inside,shared) && printf '%s' $$(call quote,$$($1)) >$$(target)
endef

define date_rules
$(out)/$1/world.json: $(out)/shared/sources
	$$(mapbake) parse $$(sources) --date $1 -o $$(target) $$(call depfile,$1/parse)
-include $(out)/$1/parse.d
endef

textures = $(foreach name,lookup colormap regionmap mask,$(out)/$1/$(name).png)

define map_rules
$(call textures,$1/$2) &: $(out)/$1/world.json $(out)/shared/style
	$$(mapbake) lookup $$(call inside,$1/world.json) --mode $2 $$(style) -o $$(call inside,$1/$2) \
	    $$(call depfile,$1/$2/lookup)
$(out)/$1/$2/field-region.png: $(call textures,$1/$2)
	$$(mapbake) jfa $$(call inside,$1/$2/lookup.png) --regions $$(call inside,$1/$2/regionmap.png) --auto-wrap \
	    -o $$(target)
$(out)/$1/$2/field-province.png: $(out)/shared/field-province.png | $(out)/$1/$2/lookup.png
	cp -- $$(call inside,shared/field-province.png) $$(target)
$(out)/$1/$2/map.png: $(out)/$1/$2/field-region.png $(out)/$1/$2/field-province.png
	$$(mapbake) composite $$(call inside,$1/$2) $$(style) -o $$(target) $$(call depfile,$1/$2/composite)
all: $(out)/$1/$2/map.png
-include $(out)/$1/$2/lookup.d $(out)/$1/$2/composite.d
endef

$(foreach name,sources style,$(eval $(call setting,$(name))))
$(foreach date,$(DATES),$(eval $(call date_rules,$(date))))
$(foreach date,$(DATES),$(foreach mode,$(MODES),$(eval $(call map_rules,$(date),$(mode)))))

# The lookup is the same at every date and in every mode. The field is made again only if its bytes change.
lookup = $(call inside,$(first)/lookup.png)
measured = $(call inside,shared/lookup.png)
is_current = $(shell test -e $(target) && cmp -s -- $(lookup) $(measured) && echo yes)
measure = rm -f -- $(measured) && $(mapbake) jfa $(lookup) --auto-wrap -o $(target) && cp -- $(lookup) $(measured)
$(out)/shared/field-province.png: $(out)/$(first)/lookup.png
	$(if $(is_current),touch -- $(target),$(measure))

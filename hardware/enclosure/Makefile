# `make` builds the files to print, and `make CHIP=ssd1309` those for the large panel.
# `make pictures` needs a display.
CHIP ?= ssd1306
SOURCES := $(wildcard *.scad)
PYTHON ?= ../../.venv/bin/python

.PHONY: all pictures

all: $(foreach part,shell base clamps,build/$(CHIP)/$(part).stl)

build/$(CHIP)/%.stl: $(SOURCES)
	@mkdir -p $(@D)
	openscad --hardwarnings -D 'chip="$(CHIP)"' -D 'part="$*"' -o $@ oddsbox.scad

camera.assembled := 0,44,20,42,0,14,345
camera.exploded := 0,48,80,70,0,215,540
camera.inside := 0,-48,14,30,0,195,370
camera.large := 0,56,22,42,0,14,400
shows.large := -D 'part="assembled"' -D 'chip="ssd1309"'

pictures: $(foreach view,assembled exploded inside large,../pictures/$(view).png)

# Drawn large and then shrunk, which smooths the edges.
../pictures/%.png: $(SOURCES)
	openscad -D 'part="$*"' $(shows.$*) --camera $(camera.$*) --imgsize 2100,1800 --colorscheme Tomorrow -o $@ oddsbox.scad
	$(PYTHON) -c 'from PIL import Image; Image.open("$@").convert("RGB").reduce(3).quantize(128, dither=0).save("$@", optimize=True)'

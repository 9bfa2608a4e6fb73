# `make` builds the files to print. `make pictures` needs a display.
SOURCES := $(wildcard *.scad)
PYTHON ?= ../../.venv/bin/python

.PHONY: all pictures

all: build/shell.stl build/base.stl build/clamps.stl

build/%.stl: $(SOURCES)
	@mkdir -p build
	openscad --hardwarnings -D 'part="$*"' -o $@ oddsbox.scad

camera.assembled := 0,44,20,42,0,14,345
camera.exploded := 0,48,80,70,0,215,540
camera.inside := 0,-48,14,30,0,195,370

pictures: ../pictures/assembled.png ../pictures/exploded.png ../pictures/inside.png

# Drawn large and then shrunk, which smooths the edges.
../pictures/%.png: $(SOURCES)
	openscad -D 'part="$*"' --camera $(camera.$*) --imgsize 2100,1800 --colorscheme Tomorrow -o $@ oddsbox.scad
	$(PYTHON) -c 'from PIL import Image; Image.open("$@").convert("RGB").reduce(3).quantize(128, dither=0).save("$@", optimize=True)'

// Each of these draws what is wrong, so a sound design draws nothing.

// Name fewer to look for one clash quickly.
solids = ["shell", "base", "clamps", "pi", "cables", "panel", "odd buttons", "even buttons", "outputs"];

module solid(name) {
    if (name == "shell") plain_shell();
    else if (name == "base") base();
    else if (name == "clamps") clamps();
    else if (name == "pi") pi();
    else if (name == "cables") cables();
    else if (name == "panel") panel();
    else if (name == "odd buttons") { button(0); button(2); }
    else if (name == "even buttons") { button(1); button(3); }
    else if (name == "outputs") buzzer_and_led();
    else assert(false, str("there is no solid called ", name));
}

// Wherever two parts want the same room.
module clashes() for (i = [0:len(solids) - 2], j = [i + 1:len(solids) - 1])
    intersection() { solid(solids[i]); solid(solids[j]); }

// Wherever a legend is within half a millimetre of another, a button, the window or the edge.
module legend_clashes() for (i = [0:legend_count - 1]) intersection() {
    offset(0.5) legend(i);
    union() {
        for (j = [0:legend_count - 1]) if (j != i) legend(j);
        at_buttons() circle(d = button_head[0]);
        window(face);
        output_holes();
        difference() { square(4 * max(width, depth), center = true); scale([1, 1 / cos(slope)]) outline(wall); }
    }
}

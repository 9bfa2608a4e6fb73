// The Oddsbox case. Open this file; the sizes are in dimensions.scad.

// What to show. The first three are the ones to print, lying as they should on the bed.
part = "assembled"; // [shell, base, clamps, assembled, exploded, inside, clashes, legend_clashes]

include <dimensions.scad>
include <layout.scad>
include <legends.scad>
include <printed.scad>
include <bought.scad>
include <checks.scad>

module shell_in_colour() {
    color("#39465e") render() plain_shell();
    color("white") on_face() between(-engraving, 0.05) legends();
}

module assembled(apart = 0) {
    translate([0, 0, 3 * apart]) { shell_in_colour(); buttons(); buzzer_and_led(); }
    translate([0, 0, 1.3 * apart]) panel();
    translate([0, 0, 0.75 * apart]) color("darkorange") clamps();
    translate([0, 0, 0.25 * apart]) pi();
    color("#8794ad") render() base();
}

module face_down() rotate([180 - slope, 0, 0]) translate([0, 0, -front_height]) children();

if (part == "shell") face_down() shell();
else if (part == "base") translate([0, 0, hair]) base();
else if (part == "clamps") both_sides() clamp();
else if (part == "assembled") assembled();
else if (part == "exploded") assembled(apart = 42);
else if (part == "inside") face_down() {
    color("#8794ad") render() plain_shell();
    color("darkorange") clamps();
    panel();
    buttons();
    buzzer_and_led();
}
else if (part == "clashes") clashes();
else if (part == "legend_clashes") legend_clashes();
else assert(false, str("there is no part called ", part));

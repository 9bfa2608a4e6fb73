// The room that each bought part takes, where it sits in the finished box.

module pi() at_pi() {
    top = pi_level + pi_thickness;
    color("seagreen") between(pi_level, top) difference() {
        offset(pi_corner, $fn = 12) offset(-pi_corner) square(pi_size);
        at_pi_holes() circle(d = pi_hole, $fn = 8);
    }
    color("darkslategray") between(top, top + pi_parts_height) translate([7, 0.5]) square([pi_size.x - 14, 22]);
    color("silver") at_usb() translate([0, 1 - pi_usb_overhang / 2, 0])
        cube([pi_usb_width, pi_usb_overhang + 2, pi_usb_height], center = true);
    color("goldenrod") between(pi_level - pi_solder, top + jumper_height)
        translate([pi_size.x / 2, pi_size.y - pi_hole_inset]) square([20, 2] * pitch, center = true);
}

module cables() color("dimgray") at_pi() at_usb() translate([0, -pi_usb_overhang - 10 - hair, 0])
    cube([usb_plug.x, 20, usb_plug.y], center = true);

module panel() on_face() at_panel() translate([0, 0, -panel_drop - hair]) {
    top = panel_size.y / 2;
    color("royalblue") between(0, -panel_thickness) square(panel_size, center = true);
    color("black") between(0, glass_height) translate([0, glass_shift]) square(glass_on_board, center = true);
    color("darkslategray") between(-hair, -panel_thickness - panel_parts_height)
        square(panel_size - [2 * panel_bare_edge, 8], center = true);
    color("goldenrod") between(glass_height, -panel_thickness - jumper_height)
        translate([0, top - 1.5]) square([panel_pins, 1] * pitch, center = true);
}

module button(i) on_face() translate([column(i), buttons_at]) {
    color(["seagreen", "firebrick", "goldenrod", "white"][i])
        between(hair, button_head[1]) circle(d = button_head[0] - 4);
    color("dimgray") {
        between(hair, button_head[1] / 2) circle(d = button_head[0]);
        between(1, -button_depth) circle(d = button_thread);
    }
    color("silver") between(-face - hair, -face - button_nut[1]) circle(d = button_nut[0]);
}

module buttons() for (i = [0:3]) button(i);

module buzzer_and_led() on_face() translate([0, 0, -hair]) {
    at_buzzer() color("black") between(-face, -face - buzzer_size[1] - leg_room) circle(d = buzzer_size[0], $fn = 16);
    at_led() color("orangered") {
        between(led_proud, -led_seat) circle(d = led_size[0], $fn = 16);
        between(-led_seat, -led_seat - led_flange[1] - leg_room) circle(d = led_flange[0], $fn = 16);
    }
}

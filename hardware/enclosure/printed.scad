// The printed parts, each where it sits in the finished box.

// The wedge, `inset` in from the sides and `under` below the face.
module wedge(inset = 0, under = 0, bottom = 0)
    below_face(under) between(bottom, back_height + 1) outline(inset);

module below_face(under) intersection() {
    children();
    on_face() between(-under, -2 * back_height) square(3 * max(width, depth), center = true);
}

// Flared at 45 degrees, so that the picture can be read from the side.
module window(flare) translate([0, picture_at])
    square(picture + 2 * (window_margin + flare) * [1, 1], center = true);

// The board rests on its four corners inside a fence, so nothing presses on the glass.
module panel_seat() at_panel() {
    back = panel_drop + panel_thickness;
    between(-face + hair, -panel_drop) difference() {
        square(panel_size + 4 * [fit, fit], center = true);
        square([panel_size.x - 7, 2 * panel_size.y], center = true);
        square([2 * panel_size.x, panel_size.y - 5], center = true);
    }
    between(-face + hair, -back) difference() {
        union() {
            square(panel_size + 2 * (fit + 1.6) * [1, 1], center = true);
            both_sides() at_clamp_screw() square(boss, center = true);
        }
        square(panel_size + 2 * [fit, fit], center = true);
        square([panel_size.x - 7, 2 * panel_size.y], center = true);  // for the ribbon and the pins
        both_sides() at_clamp_screw() circle(d = screw_pilot, $fn = 8);
    }
}

module corner_posts() difference() {
    below_face(face - hair) between(base_thickness, back_height) intersection() {
        outline(wall / 2);
        at_corners() square(2 * (corner - wall) + 1, center = true);
    }
    between(0, base_thickness + screw_length + 1) at_corners() circle(d = screw_pilot, $fn = 8);
}

module usb_opening() at_pi() hull() at_usb()
    cube([usb_plug.x + 2 * fit, 2 * (wall + pi_usb_overhang + 1), usb_plug.y + 2 * fit], center = true);

module output_holes() {
    at_buzzer() for (a = [0:60:300]) rotate(a) translate([3.2, 0]) circle(d = 1.8, $fn = 8);
    at_buzzer() circle(d = 1.8, $fn = 8);
    at_led() circle(d = led_size[0] + fit, $fn = 16);
}

module collar(inside, bottom) between(-face + hair, -bottom) difference() {
    circle(d = inside + fit + 3, $fn = 16);
    circle(d = inside + fit, $fn = 16);
}

module plain_shell() {
    difference() {
        wedge();
        wedge(wall, face, bottom = -1);
        usb_opening();
        on_face() {
            between(1, -face - 1) at_buttons() circle(d = button_thread + 2 * fit);
            between(1, -face - 1) output_holes();
            hull() {
                between(-face - hair, -face) window(0);
                between(0, hair) window(face);
            }
        }
    }
    corner_posts();
    on_face() {
        panel_seat();
        at_buzzer() collar(buzzer_size[0], face + buzzer_size[1] / 2);
        at_led() collar(led_size[0] + hair, led_seat);
    }
}

module shell() difference() {
    plain_shell();
    on_face() between(1, -engraving) legends();
}

module base() translate([0, 0, -hair]) difference() {
    union() {
        between(0, base_thickness) difference() {
            outline(wall + fit);
            at_corners() circle(d = screw_free, $fn = 12);
            for (x = [-20:8:20]) translate([x, depth - 20]) square([2, 18], center = true);  // vents
        }
        between(hair, pi_level) at_pi() at_pi_holes() circle(d = 5.5, $fn = 16);
    }
    between(-1, screw_head[1]) at_corners() circle(d = screw_head[0] + 2 * fit, $fn = 16);
    between(pi_level + 1, pi_level + pi_thickness - screw_length - 0.5)
        at_pi() at_pi_holes() circle(d = screw_pilot, $fn = 8);
}

// One of the two bars that hold the panel's board by its bare edges.
module clamp() between(0, clamp_thickness) difference() {
    grip = panel_bare_edge - 2 * fit;
    translate([panel_size.x / 2 - grip, -panel_size.y / 2]) square([grip + fit + boss, panel_size.y]);
    at_clamp_screw() circle(d = screw_free, $fn = 12);
}

module clamps() on_face() at_panel()
    translate([0, 0, -panel_drop - panel_thickness - clamp_thickness - 2 * hair]) both_sides() clamp();

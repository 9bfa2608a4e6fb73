// Where things sit. Each module moves its children to one place, or to each of several.

hair = 0.01;  // keeps faces that touch from sharing a plane
pitch = 2.54;
boss = 7;     // the diameter of whatever takes a screw

face_length = depth / cos(slope);
back_height = front_height + depth * tan(slope);
pi_level = base_thickness + pi_standoff;
panel_drop = face + fit + glass_height;  // from the outside of the face to the board's front
// Thick enough that a screw's tip stops short of the face.
clamp_thickness = max(2.4, screw_length - (panel_drop + panel_thickness - face) + fit);

// The origin is the middle of the face's front edge, with z = 0 on its outside.
module on_face() translate([0, 0, front_height]) rotate([slope, 0, 0]) children();

function column(i) = (i - 1.5) * button_pitch;

module at_buttons() for (i = [0:3]) translate([column(i), buttons_at]) children();

module at_buzzer() if (outputs) translate([-outputs_at.x, outputs_at.y]) children();
module at_led() if (outputs) translate(outputs_at) children();
led_seat = led_size[1] - led_flange[1] - led_proud;  // from the outside of the face to its flange

// The glass, turned as its board is held, and how far it is from that board's middle.
glass_on_board = panel_turn == 0 ? glass : [glass.y, glass.x];
glass_shift = (panel_size.y - glass_on_board.y) / 2 - glass_from_top;

// On the face: the middle of the panel's board.
module at_panel() translate([0, picture_at + (picture.y - glass.y) / 2 + picture_from_top])
    rotate(panel_turn) translate([0, -glass_shift]) children();

module both_sides() { children(); mirror([1, 0, 0]) children(); }

module at_clamp_screw() translate([panel_size.x / 2 + fit + boss / 2, 0]) children();

// The origin is the board's corner between the card and the HDMI socket. Its sockets face the back.
module at_pi()
    translate([pi_size.x / 2, depth - wall - fit - pi_usb_overhang]) rotate(180) children();

module at_pi_holes()
    for (x = [pi_hole_inset, pi_size.x - pi_hole_inset], y = [pi_hole_inset, pi_size.y - pi_hole_inset])
        translate([x, y]) children();

module at_usb() for (x = pi_usb_at) translate([x, 0, pi_level + pi_thickness + pi_usb_height / 2]) children();

module at_corners()
    both_sides() for (y = [corner, depth - corner]) translate([width / 2 - corner, y]) children();

module outline(inset = 0)
    translate([0, depth / 2]) offset(corner - inset) square([width, depth] - 2 * [corner, corner], center = true);

// Extrudes from one height to another, in either order.
module between(a, b) translate([0, 0, min(a, b)]) linear_extrude(abs(b - a)) children();

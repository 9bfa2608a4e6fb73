// Every size, in millimetres. The rest of the model follows from these.
// x runs left to right, y from the player to the back, and z up from the table.

// ---- Raspberry Pi Zero ----
// From KiCad's footprint Raspberry_Pi_Zero_Socketed_THT_FaceDown_MountingHoles, which follows
// Raspberry Pi's drawing rpi_MECH_Zero_1p2.
pi_size = [65, 30];
pi_corner = 3;
pi_hole = 2.75;
pi_hole_inset = 3.5;       // the header's centre line too
pi_usb_at = [41.4, 54];    // data and power, from the card's end
pi_usb_width = 8;
pi_usb_overhang = 1.8;
// Measure yours.
pi_thickness = 1.4;
pi_parts_height = 3.5;     // the tallest part but for the header
pi_usb_height = 2.7;
pi_solder = 2;             // the header's pins, under the board
usb_plug = [11.5, 8];      // the moulded grip of a cable's plug

// ---- Which panel ----
chip = "ssd1306"; // [ssd1306, ssd1309]
large = chip == "ssd1309";

// ---- The panel's glass, as a player sees it ----
// The 0.96" is from DisplayModule's datasheet DM-OLED096-624Panel. Measure a 2.42" one's glass.
glass = large ? [60.5, 37] : [26.7, 19.26];
picture = large ? [55.01, 27.49] : [21.744, 10.864];
picture_from_top = 2.1;    // the glass's top edge to the first row of pixels

// ---- The board that carries the glass, held with its pins at the top ----
// Measure yours: every seller's differs.
panel_size = large ? [43, 72] : [27.3, 27.8];
panel_turn = large ? 90 : 0;          // 90 puts the pins on the player's left, and -90 on the right
panel_pins = large ? 7 : 4;
glass_from_top = large ? 5.75 : 4.2;  // the board's top edge to the glass's
panel_thickness = 1.2;
glass_height = 2;          // above the board, with its tape
panel_parts_height = 1.6;  // on the back
panel_bare_edge = 2.5;     // how far those parts keep from the left and right edges

// ---- Buttons: round, panel mount, 12 mm thread ----
// Measure yours.
button_thread = 12;
button_head = [17.5, 6];   // diameter, and height above the face
button_nut = [18, 3];      // diameter across the corners, and thickness
button_depth = 21;         // from the outside of the face to the tips of the lugs

// ---- The buzzer and the LED ----
// Measure yours. Each pushes into a collar behind the face.
outputs = true;            // false leaves the face without their holes
buzzer_size = [12, 9.5];   // diameter and height
led_size = [5, 8.6];
led_flange = [5.8, 1];
led_proud = 2;             // how far it stands above the face
leg_room = 10;             // behind each, for its legs and their wires

// ---- Jumper leads and screws ----
// Measure yours.
jumper_height = 22;        // from the board: header, socket and the bend in the wire
screw_length = 6;          // M2.5, pan head
screw_head = [5, 1.8];
screw_pilot = 2.2;         // the screw cuts its own thread in this
screw_free = 2.8;

// ---- The case: yours to choose ----
width = large ? 114 : 100;
depth = large ? 120 : 96;
front_height = 27;
slope = 12;                // degrees
corner = 6;
wall = 2;
face = 2.4;
base_thickness = 3.2;
pi_standoff = 3;
fit = 0.3;                 // the gap all round a part; raise it if your printer runs tight
window_margin = 1;
button_pitch = 22;
buttons_at = 46;           // these two are measured up the face from its front edge
picture_at = large ? 88 : 75;
outputs_at = [large ? 46.5 : 33, picture_at];  // from the middle, and up the face

// ---- Legends, left to right ----
taps = ["BONUS", "PENALTY", "AP", "ROLL"];
tap_notes = ["+die", "−die", "", ""];
holds = ["Who", "Fight", "Menu", ""];
in_lists = ["up", "down", "back", "OK"];
font = "Liberation Sans:style=Bold";
engraving = 0.6;

$fn = 32;

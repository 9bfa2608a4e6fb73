// What is engraved in the face. A button's legends are in front of it, since it would hide them
// from a seated player if they were behind.

module word(words, x, y, size)
    translate([x, y]) text(words, size, font, halign = "center", $fn = 8);

module row(words, y, size) for (i = [0:3]) word(words[i], column(i), y, size);

// A caption with a rule to each side, as wide as the buttons.
module heading(caption, y, half_width) {
    word(caption, 0, y, 2.6);
    both_sides() translate([half_width, y + 0.9]) square([column(3) + 8 - half_width, 0.6]);
}

legend_count = 7;

module legend(i) {
    below = buttons_at - button_head[0] / 2;
    if (i == 0) word("O D D S B O X", 0, picture_at + picture.y / 2 + 7, 4.5);
    if (i == 1) row(taps, below - 5, 3.2);
    if (i == 2) row(tap_notes, below - 9.8, 3.2);
    if (i == 3) heading("HOLD", below - 14.7, 7);
    if (i == 4) row(holds, below - 19.8, 3.4);
    if (i == 5) heading("IN LISTS", below - 26.2, 9.5);
    if (i == 6) row(in_lists, below - 31.3, 3.4);
}

module legends() for (i = [0:legend_count - 1]) legend(i);

// Proctor's case: a base, and a lid with a card rest over the reader. Millimetres.
// NOT YET TEST-FITTED. The parts' sizes are assumed: measure yours before printing.

part = "exploded"; // [exploded, base, lid]

/* [Parts] */
// The Display Pack's circuit board
pack = [73, 47, 1.6];
// From the back of that board to the top of the USB socket on the microcontroller plugged into it
stack = 15;
// The USB socket's distance from the Display Pack's centre line, towards the back
usb_offset = 0;
reader = [43, 41, 1.6];
cell = [52, 35, 10.5];
buzzer_diameter = 12.5;
// The body of the slide switch: length, height
power_switch = [8.8, 4];
// A sleeved card
card = [67, 92];

/* [Case] */
wall = 2;
// The lid is all that lies between the antenna and a card
lid_thickness = 1.6;
// Room round each part
play = 0.4;
// Under the microcontroller, for wires and the battery plug
wire_room = 6;
fence_height = 2.4;
// Pilot holes for M2.5 self-tapping screws
pilot = 2.1;

/* [Hidden] */
$fn = 40;
overlap = 0.01;
post = 7;
lip = 1.2;
cell_row = cell.y + 2 * (play + wall);
left_bay = pack.x + 2 * (play + wall);
size = [
    left_bay + card.x + 2 * (play + wall) + post,
    max(card.y + 2 * wall, post + pack.y + 2 * (play + wall) + cell_row + post),
    wall + wire_room + stack + pack.z,
];
pack_at = [left_bay / 2, post + wall + play + pack.y / 2];
cell_at = [wall + play + cell.x / 2, size.y - post - cell_row / 2];
buzzer_at = [left_bay - wall - buzzer_diameter / 2, cell_at.y];
card_at = [left_bay + wall + play + card.x / 2, size.y / 2];
screws = [for (x = [post / 2, size.x - post / 2], y = [post / 2, size.y - post / 2]) [x, y]];

assert(cell.x + buzzer_diameter + 3 * wall + 3 * play <= left_bay, "the cell and the buzzer do not fit side by side");
assert(cell.z <= size.z - wall, "the cell is too thick");

module outline(inset = 0) {
    offset(post / 2 - inset) translate([post / 2, post / 2]) square([size.x - post, size.y - post]);
}

module block(extent, z = 0) {
    translate([-extent.x / 2, -extent.y / 2, z]) cube(extent);
}

// Four pillars whose notched tops hold a circuit board against the lid.
module cradle(board) {
    difference() {
        for (x = [-1, 1], y = [-1, 1])
            translate([x * (board.x / 2 - 0.5), y * (board.y / 2 - 0.5)]) block([5, 5, size.z]);
        block([board.x + 2 * play, board.y + 2 * play, size.z], size.z - board.z);
    }
}

module low_wall() {
    linear_extrude(wall + 4) difference() {
        offset(delta = play + wall / 2) children();
        offset(delta = play) children();
    }
}

module base() {
    difference() {
        union() {
            difference() {
                linear_extrude(size.z) outline();
                translate([0, 0, wall]) linear_extrude(size.z) outline(wall);
            }
            for (at = screws) translate(at) cylinder(d = post - overlap, h = size.z);
            translate(pack_at) cradle(pack);
            translate(card_at) cradle(reader);
            translate(cell_at) low_wall() square([cell.x, cell.y], center = true);
            translate(buzzer_at) low_wall() circle(d = buzzer_diameter);
        }
        for (at = screws) translate([at.x, at.y, size.z - 10]) cylinder(d = pilot, h = 11);
        // Wide enough for the plug's whole body, since the socket lies well inside.
        translate([0, pack_at.y + usb_offset]) block([3 * wall, 14, 9], wall + wire_room - 3);
        translate([left_bay / 2, size.y]) block([power_switch.x + play, 3 * wall, power_switch.y + play], size.z / 2);
    }
}

// A fence on three sides: a card slides in from the front and stops with its middle over the antenna.
module card_rest() {
    linear_extrude(lid_thickness + fence_height) difference() {
        offset(wall - overlap) square(card, center = true);
        square(card, center = true);
        translate([0, -card.y / 2]) square([2 * card.x, card.y / 2], center = true);
    }
}

module lid() {
    difference() {
        union() {
            linear_extrude(lid_thickness) outline();
            translate(card_at) card_rest();
        }
        // One window for the screen, buttons and LED, so that their exact places do not matter.
        translate([pack_at.x, pack_at.y, -overlap])
            linear_extrude(lid_thickness + 2 * overlap, scale = 1.03)
                square([pack.x - 2 * lip, pack.y - 2 * lip], center = true);
        for (at = screws) translate([at.x, at.y, -overlap]) cylinder(d = pilot + 0.7, h = 2 * lid_thickness);
        for (x = [-3, 0, 3], y = [-3, 0, 3])
            translate([buzzer_at.x + x, buzzer_at.y + y, -overlap]) cylinder(d = 1.6, h = 2 * lid_thickness);
        translate([0, 0, lid_thickness - 0.4]) linear_extrude(1) {
            translate([cell_at.x + 2, cell_at.y]) text("PROCTOR", size = 7, halign = "center", valign = "center");
            translate(card_at) for (d = [10, 20, 30]) difference() { circle(d = d); circle(d = d - 2); }
        }
    }
}

module electronics() {
    translate(pack_at) {
        color("#203040") block(pack, size.z - pack.z);
        color("black") block([58, 43, 2], size.z);
        color("#17324d") translate([0, usb_offset]) block([51, 21, stack], wall + wire_room);
    }
    color("#b3261e") translate(card_at) block(reader, size.z - reader.z);
    color("silver") translate(cell_at) block(cell, wall);
    color("black") translate([buzzer_at.x, buzzer_at.y, wall]) cylinder(d = buzzer_diameter, h = 7);
}

if (part == "base") base();
if (part == "lid") lid();
if (part == "exploded") {
    color("#d9dde3") base();
    electronics();
    color("#ff9830") translate([0, 0, size.z + 45]) lid();
}

// The referee's hand-held box: a tub, a lid with six shapes, and a clamp for the two leads.
// Sizes are in millimetres. Every part prints as it lies, with no supports.

part = "print"; // [print, tub, lid, clamp, assembled, exploded]
// The hole for a 16 mm button, with clearance. The shapes leave room for a head up to 19 across.
button_hole = 16.4;
// From under a button's head to the end of its terminals, plus room for the wires to bend.
button_depth = 33;
// The thickness of one network lead.
lead = 5.5;

/* [Hidden] */
include <button-faces.scad>

$fn = 32;
width = 82;
far = 68;
near = -88;
corner = 8;
wall = 2.4;
lid_thickness = 3;
rim = wall + button_depth - lid_thickness;
pilot = 2.5; // 3 mm self-tapping screws cut their own thread in this
screw_hole = 3.4;
posts = [for (x = [-1, 1], y = [near + 6, far - 6]) [x * (width / 2 - 6), y]];
lead_xs = [-1, 1] * (lead / 2 + 1.5);
lead_z = wall + 8;
clamp_y = near + wall + 7;
clamp_screws = [-1, 1] * (lead + 5);
clamp_size = [2 * lead + 19, 10, lead / 2 + 3];
grip = 1; // the clamp stands this far open on the leads, so that its screws squeeze them
nudge = 0.01;

module outline(inset = 0) {
    translate([0, (far + near) / 2])
        offset(corner - inset) square([width - 2 * corner, far - near - 2 * corner], center = true);
}

// Pointed on top, so that it prints without sagging.
module lead_hole() {
    rotate([90, 0, 0]) linear_extrude(4 * wall, center = true) {
        circle(d = lead + 0.6);
        rotate(45) square(lead / 2 + 0.3);
    }
}

module leads(length = 40) {
    for (x = lead_xs)
        translate([x, clamp_y + 8, lead_z]) rotate([90, 0, 0]) cylinder(d = lead, h = length);
}

module tub() {
    difference() {
        union() {
            difference() {
                hull() { // a bevel where it meets the palm
                    linear_extrude(rim) outline(2);
                    translate([0, 0, 2.4]) linear_extrude(rim - 2.4) outline();
                }
                translate([0, 0, wall]) linear_extrude(rim) outline(wall);
            }
            for (post = posts) translate([post.x, post.y, 2]) cylinder(d = 8.4, h = rim - 2);
            translate([-clamp_size.x / 2, near + 2, 1])
                cube([clamp_size.x, clamp_y + clamp_size.y / 2 - near - 2, lead_z - 1 - grip / 2]);
        }
        for (post = posts) translate([post.x, post.y, rim - 12]) cylinder(d = pilot, h = 13);
        for (x = clamp_screws) translate([x, clamp_y, 1.6]) cylinder(d = pilot, h = lead_z);
        for (x = lead_xs) translate([x, near, lead_z]) lead_hole();
        leads();
    }
}

// Lies on its back, grooves up.
module clamp() {
    difference() {
        translate([-clamp_size.x / 2, -clamp_size.y / 2, 0]) cube(clamp_size);
        for (x = lead_xs)
            translate([x, 0, clamp_size.z + grip / 2]) rotate([90, 0, 0])
                cylinder(d = lead, h = clamp_size.y + 1, center = true);
        for (x = clamp_screws) translate([x, 0, -1]) cylinder(d = screw_hole, h = 20);
    }
}

module label(words) {
    text(words, 4.5, "Liberation Sans:style=Bold", halign = "center", valign = "center", $fn = 6);
}

module lid() {
    linear_extrude(lid_thickness) difference() {
        outline();
        for (face = faces) translate(face[1]) circle(d = button_hole);
        for (post = posts) translate(post) circle(d = screw_hole);
    }
    translate([0, 0, lid_thickness - nudge]) {
        for (face = faces) translate(face[1]) {
            linear_extrude(face[2]) difference() {
                offset(0.6, $fn = 8) offset(delta = -0.6) polygon(face[3]); // blunt, for the thumb
                circle(d = well);
            }
            linear_extrude(0.6) translate([0, -19.5]) label(face[0]);
        }
    }
}

module lid_in_place(lift = 0) {
    translate([0, 0, rim + lift]) lid();
}

module clamp_in_place(lift = 0) {
    translate([0, clamp_y, lead_z + grip / 2 + clamp_size.z + lift]) rotate([180, 0, 0]) clamp();
}

// The room that the bought buttons need: head, thread, nut and terminals.
module buttons(lift = 0) {
    for (face = faces) translate([face[1].x, face[1].y, rim + lid_thickness + lift]) {
        translate([0, 0, nudge]) cylinder(d = 19, h = 2);
        cylinder(d = 12, h = 4.5);
        translate([0, 0, nudge - button_depth]) cylinder(d = 16, h = button_depth);
        translate([0, 0, -lid_thickness - 3 - nudge]) cylinder(d = 23, h = 3, $fn = 6);
    }
}

module assembly(lift) {
    color("peru") tub();
    color("burlywood") lid_in_place(lift);
    color("firebrick") clamp_in_place(lift / 5);
    color("silver") buttons(lift);
    color("steelblue") leads();
}

if (part == "tub") tub();
if (part == "lid") lid();
if (part == "clamp") clamp();
if (part == "assembled") assembly(0);
if (part == "exploded") assembly(60);
if (part == "print") {
    tub();
    translate([width + 5, 0, 0]) lid();
    translate([0, far + 10, 0]) clamp();
}

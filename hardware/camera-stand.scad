// A tilting head for a camera, a light and the lamp. Print one for each duellist.
// A webcam bolts to its shelf; a Raspberry Pi Camera Module 2 or 3 screws behind its window.
// Its foot takes a tripod or four wood screws.
// Sizes are in millimetres. Both parts print as they lie, with no supports.

part = "print"; // [print, plate, foot, assembled]
// What the assembled view shows.
fitted = "webcam"; // [webcam, pi_camera]
// Degrees upwards, in the assembled view.
tilt = 0; // [-30:30]
// The hole for a 5 mm LED, with clearance.
lamp_hole = 5.2;

/* [Hidden] */
$fn = 32;
// The plate lies on its face, with the window at the origin and y upwards.
plate_width = 130;
plate_top = 32;
plate_bottom = -32;
plate_thickness = 4;
// A Pi camera's lens is level with the lower holes, and the ribbon leaves below them.
camera_holes = [for (x = [-10.5, 10.5], y = [0, 12.5]) [x, y]];
standoff = 5; // keeps the lens behind the plate's face, safe from thrown cards
lamp = [21, 18]; // aside, so that its wires miss the webcam's screw
// The shelf runs back from the plate's top edge, and so prints as a wall.
shelf_width = 64;
shelf_depth = 72;
shelf_thickness = 4;
shelf_underside = plate_top - shelf_thickness;
screw_slot = [22, 58]; // from the plate's face: webcams have their thread in different places
tripod_screw = 6.8; // 1/4", with clearance
brace = [3, 24, 50]; // thickness, and reach down the plate and along the shelf
light_x = 48;
hinge = [-22, 16]; // y and z, on the plate
hinge_height = 34; // above the underside of the foot
ear = 5;
ear_radius = 8;
ear_x = 24; // the plate's ears end here, and the foot's begin
bolt_hole = 4.4;
foot_size = [80, 70, 6];
play = 0.15;
nudge = 0.01;

module rounded(size, radius = 6) {
    offset(radius) square([size.x - 2 * radius, size.y - 2 * radius], center = true);
}

// Stands on z = 0 with its bolt along x. The hole is pointed, so that it prints without sagging.
module hinge_ear(height, base) {
    rotate([90, 0, 90]) linear_extrude(ear) difference() {
        hull() {
            translate([0, height]) circle(ear_radius);
            translate([-base / 2, 0]) square([base, 1]);
        }
        translate([0, height]) {
            circle(d = bolt_hole);
            rotate(45) square(bolt_hole / 2);
        }
    }
}

module both_sides() {
    children();
    mirror([1, 0, 0]) children();
}

// A slot through the shelf, pointed on top so that it prints without sagging.
module shelf_slot(x, ends, width) {
    translate([x, plate_top + 1, 0]) rotate([90, 0, 0]) linear_extrude(shelf_thickness + 2) hull() {
        for (z = ends) translate([0, z]) circle(d = width);
        translate([0, ends[1]]) rotate(45) square(width / 2);
    }
}

module shelf() {
    difference() {
        translate([-shelf_width / 2, shelf_underside, 0])
            cube([shelf_width, shelf_thickness, shelf_depth]);
        shelf_slot(0, screw_slot, tripod_screw);
        // For cable ties, round a webcam that has no thread or that twists on its screw.
        both_sides() shelf_slot(24, [14, 58], 3);
    }
    both_sides() translate([shelf_width / 2 - brace.x, shelf_underside, 0]) hull() {
        translate([0, -brace.y, 0]) cube([brace.x, brace.y + 1, plate_thickness]);
        cube([brace.x, 1, brace.z]);
    }
}

module plate() {
    difference() {
        union() {
            linear_extrude(plate_thickness) difference() {
                translate([0, (plate_top + plate_bottom) / 2])
                    rounded([plate_width, plate_top - plate_bottom]);
                rounded([14, 14], 1);
                translate(lamp) circle(d = lamp_hole);
                // Notches that pass the foot's ears when the camera looks down.
                both_sides() translate([ear_x, plate_bottom - 1]) square([ear + 1, 14]);
                // Slots for the cable ties that hold a light on either wing.
                both_sides() for (x = [-11, 11], y = [-16, 16])
                    translate([light_x + x, y]) square([2.5, 6], center = true);
            }
            shelf();
            for (hole = camera_holes)
                translate(hole) cylinder(d = 4.4, h = plate_thickness + standoff);
            both_sides() translate([ear_x - ear, hinge[0], 1])
                hinge_ear(hinge[1] - 1, 2 * ear_radius);
        }
        // M2 screws cut their own thread in these.
        for (hole = camera_holes) translate([hole.x, hole.y, 1.5]) cylinder(d = 1.7, h = 10);
    }
}

module foot() {
    difference() {
        linear_extrude(foot_size.z) difference() {
            rounded(foot_size);
            circle(d = tripod_screw);
            both_sides() for (y = [-27, 27]) translate([32, y]) circle(d = 4.5);
        }
        // A 1/4"-20 nut, 11.1 across its flats, close enough to the underside for a tripod's screw.
        translate([0, 0, 1.6]) cylinder(d = 11.3 / cos(30), h = foot_size.z, $fn = 6);
    }
    both_sides() translate([ear_x + play, 0, 1]) hinge_ear(hinge_height - 1, 26);
}

// From the plate's own axes to its place on the foot, looking along +y.
module on_plate(tilt) {
    translate([0, 0, hinge_height]) rotate([90 + tilt, 0, 0])
        translate([0, -hinge[0], -hinge[1]]) children();
}

// The room that a Camera Module 3, the larger of the two, needs with its ribbon.
module camera() {
    translate([0, 0, plate_thickness + standoff + nudge]) {
        translate([-12.5, -9.5, 0]) cube([25, 24, 1.1]);
        translate([-5.6, -5.6, -7.7]) cube([11.2, 11.2, 7.8]);
        translate([-4.5, 5, -3]) cube([9, 8, 3.1]);
        translate([-11, -9.5, 1]) cube([22, 6, 2.9]);
        translate([-8, -30, 2]) cube([16, 21, 0.3]);
    }
}

// The room that a large webcam needs, on its folded clip, with its screw `back` from the face.
module webcam(back = 40) {
    translate([0, plate_top + nudge, back]) {
        translate([-22, 0, -30]) cube([44, 16, 60]);
        translate([-50, 16, -36]) cube([100, 32, 28]);
    }
}

// A thumb screw 25 across, from below the shelf into the webcam's thread.
module webcam_screw(back = 40) {
    translate([0, shelf_underside - nudge, back]) rotate([90, 0, 0]) {
        cylinder(d = 25, h = 10);
        translate([0, 0, -shelf_thickness]) cylinder(d = 6.35, h = shelf_thickness + 1);
    }
}

// What that webcam sees nearby, at 80 degrees across and 50 from top to bottom.
module webcam_view(back = 40, reach = 100) {
    translate([0, plate_top + 32, back - 36]) hull() {
        cube(nudge, center = true);
        translate([0, 0, -reach]) cube([2 * reach * tan(40), 2 * reach * tan(25), nudge], true);
    }
}

// The LED, and the jumper sockets on its legs.
module led() {
    translate([lamp.x, lamp.y, -2]) cylinder(d = 5, h = 7);
    translate([lamp.x, lamp.y, plate_thickness + nudge]) cylinder(d = 6, h = 30);
}

// M4 bolts, heads inside and wing nuts outside; a wing nut sweeps a disc.
module bolts() {
    both_sides() translate([ear_x - ear - nudge, 0, hinge_height]) rotate([0, 90, 0]) {
        translate([0, 0, -3]) cylinder(d = 8, h = 3);
        cylinder(d = 4, h = 20);
        translate([0, 0, 2 * ear + play + 2 * nudge]) cylinder(d1 = 8, d2 = 22, h = 8);
    }
}

if (part == "plate") plate();
if (part == "foot") foot();
if (part == "print") {
    plate();
    translate([0, plate_bottom - foot_size.y / 2 - 5, 0]) foot();
}
if (part == "assembled") {
    color("peru") foot();
    color("silver") bolts();
    on_plate(tilt) {
        color("burlywood") plate();
        color("red") led();
        if (fitted == "pi_camera") color("seagreen") camera();
        if (fitted == "webcam") {
            color("dimgray") webcam();
            color("silver") webcam_screw();
        }
    }
}

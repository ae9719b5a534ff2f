// A tilting head for a Raspberry Pi Camera Module 2 or 3, a light and the lock lamp.
// Its foot takes a tripod or four wood screws.
// Sizes are in millimetres. Both parts print as they lie, with no supports.

part = "print"; // [print, plate, foot, assembled]
// Degrees upwards, in the assembled view.
tilt = 0; // [-30:30]
// The hole for a 5 mm LED, with clearance.
lamp_hole = 5.2;

/* [Hidden] */
$fn = 32;
// The plate lies on its face, with the lens at the origin and y upwards.
plate_width = 130;
plate_top = 32;
plate_bottom = -32;
plate_thickness = 4;
// The lens is level with the lower holes, and the ribbon leaves below them.
camera_holes = [for (x = [-10.5, 10.5], y = [0, 12.5]) [x, y]];
standoff = 5; // keeps the lens behind the plate's face, safe from thrown cards
lamp = [0, 25];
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
            circle(d = 6.8);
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
        color("seagreen") camera();
        color("red") translate([lamp.x, lamp.y, -2]) cylinder(d = 5, h = 7);
    }
}

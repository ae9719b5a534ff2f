"""The lane from above, to scale, and one camera stand from the side."""

from math import radians, tan

from duelstation.games.huckster.limits import PACES
from duelstation.settings import SETTINGS
from hardware.svg import GREY, PALE, box, circle, document, group, line, lines, polygon, text

_PACE_METRES = 0.7
_METRE = 95  # in the plan
_CENTIMETRE = 2.6  # in the side view
_NEAREST_CM = 30
_FARTHEST_CM = 100
_VIEW_DEGREES = 41  # top to bottom, for a picture about 66 degrees across
_LIGHT = "#ffe9a8"
_CABLE = "#0b57b0"
_LAMP = "#c62828"


def _span(left: float, right: float, y: float, words: str) -> list[str]:
    return [
        line((left, y), (right, y), width=1),
        *(line((x, y - 5), (x, y + 5), width=1) for x in (left, right)),
        text((left + right) / 2, y - 11, words, anchor="middle"),
    ]


def _end_of_lane(side: int) -> list[str]:
    shapes = []
    for paces in PACES:
        x = side * paces * _PACE_METRES * _METRE
        shapes += [line((x, -20), (x, 20), width=4), text(x, -33, str(paces), 16, "middle", True)]
    mark = side * PACES[-1] * _PACE_METRES * _METRE
    lens = 0.95 * _METRE
    return [
        *shapes,
        polygon([(mark, lens), (mark - 36, 35), (mark + 36, 35)], _LIGHT),
        line((mark - 13, lens - 43), (mark + 13, lens - 43), width=3),
        circle(mark, 0, 19),
        text(mark, 0, "left" if side < 0 else "right", 13, "middle", True),
        box(mark - 14, lens, 28, 16, "black"),
        circle(mark + side * 22, lens + 4, 5, _LAMP, _LAMP),
    ]


def _plan() -> list[str]:
    """Seen as the audience sees it, so that left and right match the screen."""
    end = PACES[-1] * _PACE_METRES * _METRE
    least, most = (f"{2 * paces * _PACE_METRES:.0f}" for paces in (PACES[0], PACES[-1]))
    distance = f"{PACES[0]} to {PACES[-1]} paces each: about {least} to {most} m apart"
    audience = "audience: 3 m back, and never behind a duellist"
    return [
        box(-end - 1.2 * _METRE, -_METRE * 0.8, 2 * end + 2.4 * _METRE, _METRE * 1.6, PALE, "none"),
        *_span(-end, end, -92, distance),
        line((0, -20), (0, 20), dashes="5 3"),
        text(0, -33, "start, back to back", anchor="middle"),
        text(0, 50, "Keep the grey strip clear, and tape each mark.", anchor="middle"),
        line((-end, 106), (-end, 160), (0, 160), (0, 150), stroke=_CABLE),
        line((-end - 6, 106), (-end - 6, 178), (end, 178), (end, 106), stroke=_CABLE),
        line((-end - 12, 106), (-end - 12, 230), (-250, 230), stroke=_CABLE),
        *_end_of_lane(-1),
        *_end_of_lane(1),
        *lines(-end + 24, 98, "webcam, light and lamp,", "with the Pi and its battery"),
        *lines(end - 24, 98, "webcam, light and lamp,", "with the light's battery", anchor="end"),
        circle(0, 132, 19),
        text(26, 132, "referee", bold=True),
        text(-30, 149, "button leads, 7.5 m", 14, "end", fill=_CABLE),
        text(end, 191, "10 m active USB extension, 12 m lamp lead", 14, "end", fill=_CABLE),
        text(-end - 6, 219, "HDMI, 5 m", 14, fill=_CABLE),
        line((-262, 258), (-238, 202), width=10),
        text(-228, 234, "screen, turned so that referee and audience can see it", bold=True),
        line((-end - 100, 3 * _METRE), (end + 100, 3 * _METRE), stroke=GREY, dashes="10 6"),
        text(0, 3 * _METRE + 18, audience, anchor="middle", bold=True),
    ]


def _side_view() -> list[str]:
    near = _NEAREST_CM * _CENTIMETRE
    far = _FARTHEST_CM * _CENTIMETRE
    focus = SETTINGS["camera.focus_cm"].default * _CENTIMETRE
    slope = tan(radians(_VIEW_DEGREES / 2))
    view = [(near, -near * slope), (far, -far * slope), (far, far * slope), (near, near * slope)]
    return [
        polygon(view, _LIGHT),
        line((far, -far * slope), (0, 0), (far, far * slope), stroke=GREY, width=1, dashes="5 4"),
        line((focus, -20), (focus, 20), width=6),
        text(focus, 34, "the fan", anchor="middle", bold=True),
        box(-14, -26, 14, 46, "black"),
        circle(3, 10, 4, _LAMP, _LAMP),
        line((-7, 20), (-7, 80), (-40, 140), width=4),
        line((-7, 80), (26, 140), width=4),
        *lines(-26, -10, "webcam, light", "and lamp, at", "chest height", anchor="end"),
        *_span(0, focus, -100, f"focused at {focus / _CENTIMETRE:.0f} cm"),
        *_span(near, far, 126, f"{_NEAREST_CM} to {_FARTHEST_CM} cm"),
    ]


def lane_svg() -> str:
    advice = [
        "Set each stand an arm's length to the side of its mark,",
        "and move it with the mark when the paces change.",
        "With only one camera, put its stand beside the referee:",
        "the thrower shows there, then returns to the mark.",
        "",
        "Hold the fan square to the lens, every corner showing.",
        "Use soft white light from beside the lens, aimed at",
        "the cards and below the eyes. If it glares, move it aside.",
        "",
        "Keep lamps and windows out of the picture.",
        "Run the cables behind the referee, never across the lane.",
        "Tape them down, and leave the slack at the stands.",
    ]
    title = "The duelling lane"
    shapes = [
        text(30, 32, title, 24, bold=True),
        group(_plan(), 480, 175),
        text(30, 526, "Each stand, from the side", 19, bold=True),
        group(_side_view(), 160, 665),
        *lines(520, 560, *advice),
    ]
    return document(title, 960, 820, shapes)

"""A lone card's outline against a plain table, found with no network.

The networks can take a line in a borderless card's art for one of its sides.
"""

import cv2
import numpy as np

from duelstation.vision.frames.picture import Picture
from duelstation.vision.seen.pose import Array

_ABOVE_TABLE = 2.0  # times as steep
_RIM = 2.8  # pixels by which the trace of a corner lies outside it
_SQUARE = 0.965  # the share of its box that a card fills
_UNBROKEN = 0.85  # the share of its outline that is on an edge


def silhouette(picture: Picture) -> Array | None:
    """The outline of the largest thing in the picture, if that is an oblong and lies clear."""
    smooth = cv2.GaussianBlur(picture.small.astype(np.float32), (5, 5), 1)
    steepness = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, None).sum(axis=2)
    edges = (steepness > _ABOVE_TABLE * np.median(steepness) + 3).view(np.uint8)
    traces, _ = cv2.findContours(edges, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    hull = max(map(cv2.convexHull, traces), key=cv2.contourArea, default=None)
    if hull is None or hull.min() == 0 or (hull + 1 == edges.shape[::-1]).any():
        return None
    box = cv2.boxPoints(cv2.minAreaRect(hull))
    if cv2.contourArea(hull) <= _SQUARE * cv2.contourArea(box):
        return None
    line = cv2.polylines(np.zeros_like(edges), [hull], True, 1)
    if cv2.mean(cv2.dilate(edges, None, iterations=2), line)[0] < _UNBROKEN:
        return None
    inwards = box.mean(axis=0) - box
    box += _RIM * inwards / np.linalg.norm(inwards, axis=1, keepdims=True)
    return box / picture.scale

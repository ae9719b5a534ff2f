import numpy as np

from hardware.prints import HEADER_BYTES

_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


def triangles_of(part):
    """From its binary STL file."""
    body = part.path.read_bytes()[HEADER_BYTES:]
    facets = np.frombuffer(body[4:], _FACET)
    assert len(facets) == int.from_bytes(body[:4], "little")
    return facets["corners"].astype(float)


def volume(triangles):
    return np.linalg.det(triangles).sum() / 6


def pieces(edges):
    neighbours = {}
    for start, end in edges:
        neighbours.setdefault(start, []).append(end)
    count = 0
    while neighbours:
        count += 1
        waiting = [next(iter(neighbours))]
        while waiting:
            waiting += neighbours.pop(waiting.pop(), [])
    return count

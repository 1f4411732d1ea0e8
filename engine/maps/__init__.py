"""Maps: a network seen across a plane, by passing every point of a grid through it."""

"""A marked homework on the page: the locked scene, the answers and the hand-in."""

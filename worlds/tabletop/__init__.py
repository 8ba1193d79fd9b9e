"""OGBench's `scene-v0`: a UR5e, a cube, a drawer, a window and two buttons that lock them."""

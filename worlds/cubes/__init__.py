"""OGBench's `cube-triple`: a UR5e and three coloured cubes, to place and stack."""

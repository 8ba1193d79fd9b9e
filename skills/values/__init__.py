"""What a library knows of its skills' chances: value functions, success detectors and effects."""

"""Language model scores for texts."""

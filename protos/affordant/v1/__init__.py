"""The `affordant.v1` protocol. `make protos` writes the stubs."""

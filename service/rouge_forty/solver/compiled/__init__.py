"""What the compiled searches of every family share."""

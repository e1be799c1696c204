"""Files on disk, their format and its versions."""

"""`oarlock dataset inspect`."""

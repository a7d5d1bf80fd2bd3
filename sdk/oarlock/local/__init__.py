"""The platform and the local operator as processes on this machine."""

"""What holds for every request, so that no view can forget it."""

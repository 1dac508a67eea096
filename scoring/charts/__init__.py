"""Where each mark of a chart goes. The templates in `charts/` draw them as SVG.

Places are percentages of the frame, so a chart stretches to any width while its lettering does not.
"""

"""The files of dealing machines and dealing programs."""

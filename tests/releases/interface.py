"""Everything that a club's scripts and bookmarks can rely on, as a set of lines."""

import argparse
import inspect
from importlib import import_module

from django.urls import URLResolver, get_resolver

from clubscore.cli import COMMANDS

DOCUMENTED = {
    "scoring.bridge.engine": ["score_session"],
    "scoring.bridge.facts": ["SessionFacts", "PairFacts", "PairKey", "Line", "BoardFacts"],
    "scoring.bridge.ranking": ["Standing"],
    "scoring.bridge.results": ["Results", "ScoredLine"],
    "scoring.bridge.rules": ["Rules"],
    "scoring.formats.reading": ["read_session", "read_session_file", "Choices", "Reading"],
}


def commands():
    for word, (module, _) in COMMANDS.items():
        parser = argparse.ArgumentParser(add_help=False)
        import_module(f"clubscore.commands.{module}").add_arguments(parser)
        for action in parser._actions:
            for flag in action.option_strings or [action.dest.upper()]:
                for choice in action.choices or [""]:
                    yield f"command {word} {flag} {choice}".strip()


def addresses(patterns=None, prefix="/"):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from addresses(pattern.url_patterns, f"{prefix}{pattern.pattern}")
        else:
            yield f"address {prefix}{pattern.pattern}"


def signatures():
    for module, names in DOCUMENTED.items():
        for name in names:
            parameters = inspect.signature(getattr(import_module(module), name)).parameters
            for place, parameter in enumerate(parameters):
                yield f"python {module}.{name} {place} {parameter}"


def files_served():
    from scoring.formats.writing import EXPORTS
    from scoring.printing.sheets import SHEETS

    yield from (f"sheet print/{kind}.pdf" for kind in SHEETS)
    yield from (f"export export/{kind}/" for kind in EXPORTS)


def interface():
    return {*commands(), *addresses(), *signatures(), *files_served()}

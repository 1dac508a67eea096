import logging
import re

_TABLE_CODE = re.compile(r"(?<![\w/])/t/[^/\s]+")


class HideTableCodes(logging.Filter):
    """An error's line gives its address, and a log is often sent to somebody for help."""

    def filter(self, record: logging.LogRecord) -> bool:
        if _TABLE_CODE.search(message := record.getMessage()):
            record.msg, record.args = _TABLE_CODE.sub("/t/…", message), None
        return True

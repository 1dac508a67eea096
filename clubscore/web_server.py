"""Waitress, arranged so that neither idle phones nor waiting saves can stop the site."""

import logging
import select
import socket
import sys
import time
from typing import Any

from waitress.adjustments import Adjustments
from waitress.server import TcpWSGIServer
from waitress.task import ThreadedTaskDispatcher

logger = logging.getLogger(__name__)

MOST_CONNECTIONS = 1_000
_READING_THREADS = 12  # the two print queues can hold eight between them
_WRITING_THREADS = 6
_SPARE_FILES = 200  # for the database, uploads and child processes
_WINDOWS_CONNECTIONS = 480  # its `select` takes 512 sockets
_SECONDS_BETWEEN_COMPLAINTS = 60


class _TwoQueues:
    """Writes wait for each other, so they get threads of their own and leave the readers theirs."""

    def __init__(self) -> None:
        self.reading, self.writing = ThreadedTaskDispatcher(), ThreadedTaskDispatcher()
        self.reading.set_thread_count(_READING_THREADS)
        self.writing.set_thread_count(_WRITING_THREADS)

    def add_task(self, channel: Any) -> None:
        is_write = getattr(channel.requests[0], "command", "") == "POST"
        (self.writing if is_write else self.reading).add_task(channel)

    def shutdown(self) -> None:
        self.writing.shutdown()
        self.reading.shutdown()


class WebServer(TcpWSGIServer):
    active_channels: Any  # by file number; the type stubs have it wrong

    def __init__(self, application: Any, listener: socket.socket, **options: Any) -> None:
        self.room, self.complained_at = _room_for_connections(), 0.0
        settings = Adjustments(
            sockets=[listener],
            connection_limit=self.room + 10,  # where waitress stops listening altogether
            asyncore_use_poll=hasattr(select, "poll"),
            channel_request_lookahead=1,  # so that a request whose sender gave up is not run
            **options,
        )
        where = (listener.family, listener.type, listener.proto, listener.getsockname())
        queues: Any = _TwoQueues()
        super().__init__(
            application, {}, True, listener, queues, settings, sockinfo=where, bind_socket=False
        )

    def handle_accept(self) -> None:
        if len(self.active_channels) >= self.room:
            self._close_longest_idle()
        super().handle_accept()

    def _close_longest_idle(self) -> None:
        """A browser opens another when it needs one."""
        if time.time() > self.complained_at + _SECONDS_BETWEEN_COMPLAINTS:
            self.complained_at = time.time()
            logger.error("%d connections are open. The longest idle are being closed.", self.room)
        channels = self.active_channels.values()
        idle = [c for c in channels if not (c.requests or c.total_outbufs_len or c.will_close)]
        if idle:
            min(idle, key=lambda channel: channel.last_activity).will_close = True


def _room_for_connections() -> int:
    if sys.platform == "win32":
        return _WINDOWS_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return MOST_CONNECTIONS
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return max(allowed - _SPARE_FILES, allowed // 2)

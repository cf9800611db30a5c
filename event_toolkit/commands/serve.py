"""allennlp serve MODEL"""

import os
import socket
import sys
from argparse import ArgumentParser, Namespace
from threading import Timer

import uvicorn

from event_toolkit.commands.models import add_detector_options, open_detector
from event_toolkit.commands.options import positive
from event_toolkit.errors import InputError
from event_toolkit.web.schemas import Limits
from event_toolkit.web.server import create_app

# An astral character takes 12 bytes as JSON escapes, and the keys that are handed through need room too.
_BYTES_FOR_CHARACTER, _BYTES_FOR_TEXT = 12, 1000
#: How long open requests may take to finish after Ctrl+C or SIGTERM.
_SHUTDOWN_SECONDS = 5


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", help="zh-news, a model archive or an export")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any free one (default: %(default)s)")
    add_detector_options(parser)
    limits = parser.add_argument_group("limits")
    limits.add_argument("--max-characters", type=positive, default=100_000, help="in a request (default: %(default)s)")
    limits.add_argument("--max-texts", type=positive, default=1000, help="in a request (default: %(default)s)")
    limits.add_argument("--max-queue", type=positive, default=128, help="requests that may wait (default: %(default)s)")


def run(args: Namespace) -> None:
    size = _BYTES_FOR_CHARACTER * args.max_characters + _BYTES_FOR_TEXT * args.max_texts
    limits = Limits(characters=args.max_characters, texts=args.max_texts, bytes=size, queue=args.max_queue)
    with _listen(args.host, args.port) as listener:  # before the slow part, so that a taken port is told at once
        detector = open_detector(args.model, args)
        app = create_app(detector, detector.attention, limits)
        host, port = listener.getsockname()[:2]
        address = f"[{host}]" if listener.family == socket.AF_INET6 else host
        print(f"Serving {args.model} at http://{address}:{port}/ (Ctrl+C stops it)", file=sys.stderr, flush=True)
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=_SHUTDOWN_SECONDS)
        try:
            uvicorn.Server(config).run([listener])
        finally:
            _exit_within(seconds=2)


def _exit_within(seconds: float) -> None:
    """Python waits at exit for the model's threads, which may still be working for requests that were dropped."""
    timer = Timer(seconds, os._exit, [1])
    timer.daemon = True
    timer.start()


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot listen on {host}, port {port}: {error}. Name another --host or --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each small answer waits for a delayed ACK
    return listener

"""Starting uvicorn. Its worker processes find their settings in the environment."""

import json
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial

import uvicorn
from starlette.applications import Starlette

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query import KnowledgeBase
from letterbase.server.access import digest_of, new_token
from letterbase.server.app import create_app
from letterbase.server.protocol import DecliningUpgrades
from letterbase.server.settings import SHUTDOWN_SECONDS, ServerOptions, Settings

_SETTINGS_VARIABLE = "_LETTERBASE_SERVER"


def serve(options: ServerOptions, path: str | None, announce: Callable[[str], None]) -> None:
    # A bad file, a wrong model or a busy port is named here, once, and not by each worker.
    with KnowledgeBase(path) as kb:
        settings, host, port = options.settings(str(kb.path)), options.host, options.port
    if options.model is not None:
        from letterbase.query.ciphers.rescoring import CausalModel

        CausalModel(options.model)
    try:
        with socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ) as probe:
            port = probe.getsockname()[1]
    except (OSError, TypeError) as error:
        raise InputError(
            f"Cannot listen on {quoted(host)}, port {port}: {error}. "
            f"Try another {option('host')} or {option('port')}."
        ) from error
    token = new_token()
    settings = replace(settings, token_digest=digest_of(token.encode()))
    os.environ[_SETTINGS_VARIABLE] = json.dumps(asdict(settings))
    here = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
    news = (
        f"Serving {settings.path} at http://{f'[{here}]' if ':' in here else here}:{port}/#token={token}\n"
        "The token in this link is the key to SQL and to your own tables. "
        "A script sends it as `Authorization: Bearer TOKEN`."
    )
    threading.Thread(
        target=_once_listening, args=((here, port), partial(announce, news)), daemon=True
    ).start()
    uvicorn.run(
        f"{__name__}:_app",
        factory=True,
        host=host,
        port=port,
        workers=options.workers,
        http=DecliningUpgrades,
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )


def _once_listening(address: tuple[str, int], announce: Callable[[], None]) -> None:
    """A script may connect as soon as it has read the address."""
    while True:
        with suppress(OSError), socket.create_connection(address):
            break
        time.sleep(0.02)
    announce()


def _app() -> Starlette:
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    return create_app(Settings(**json.loads(os.environ[_SETTINGS_VARIABLE])))


def _end_with_the_parent() -> None:
    """One of several workers would go on serving after its parent is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)

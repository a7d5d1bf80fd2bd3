"""What the platform's and the operator's processes share: how they log, fail and follow their parent."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable

from oarlock.errors import AlreadyExplainedError, OarlockError


def run_service(main: Callable[[], None]) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for package in ("oarlock_platform", "oarlock_operator"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        main()
    except AlreadyExplainedError:
        sys.exit(1)
    except OarlockError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def stop_with_parent(stop_signal: signal.Signals = signal.SIGTERM) -> None:
    """Signal this process when standard input closes. The parent holds the pipe, so this works after `kill -9` too."""

    def wait() -> None:
        while os.read(0, 1024):
            pass
        os.kill(os.getpid(), stop_signal)

    threading.Thread(target=wait, name="parent", daemon=True).start()

import sys

from oarlock_trainer.supervisor.main import main

if __name__ == "__main__":
    sys.exit(main())

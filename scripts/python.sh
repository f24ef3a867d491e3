#!/usr/bin/env bash
# Runs the Python that the system's packages are installed for, which may not be the first on the PATH.
set -euo pipefail
python=python3
[[ ! -x /usr/bin/python3 ]] || python=/usr/bin/python3
PYTHONDONTWRITEBYTECODE=1 exec "$python" "$@"

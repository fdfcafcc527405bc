#!/usr/bin/env bash
# Gradescope runs this once, to build its image. uv fetches the teacher's version of Python, for which
# the packages in requirements.txt have wheels.
set -euo pipefail
cd "$(dirname "$0")"
if ! python3 -c 'import ensurepip' 2>/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y python3-venv
fi
python3 -m venv installer
installer/bin/pip install uv
installer/bin/uv venv --python PYTHON_VERSION venv
installer/bin/uv pip install --python venv --only-binary :all: --requirement requirements.txt

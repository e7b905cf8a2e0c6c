# What check-lowest and check-newest share. Each makes "$scratch/venv", installs, and runs the core.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python=$scratch/venv/bin/python
# uv installs no bytecode, and without it each server that a test starts would compile every import.
unset PYTHONDONTWRITEBYTECODE
export PYTHONPYCACHEPREFIX=$scratch/bytecode

uv() { .venv/bin/uv --quiet "$@"; }

# Installs the service at the versions in a file, and what the core tests need.
install_with() {
  uv pip install --python "$python" --constraints "$1" --editable . \
    hypothesis jsonschema-rs psutil pytest pytest-xdist
}

# The list puts each dependency to work. All of it runs on SQLite, and a part on Postgres too.
run_core_tests() {
  "$python" -c 'import sqlite3, sys; print("Python", sys.version.split()[0], "SQLite", sqlite3.sqlite_version)'
  "$python" -m pytest --quiet --numprocesses 2 -p no:cacheprovider @.ci/core-tests.txt \
    -k "not postgres or test_moves.py or test_releases.py or test_serve.py or test_copy_db.py"
}

# What .ci/run and .ci/release share: installing the programs that tests need, and running a stage.
# Installing needs Debian and root. Elsewhere, install them first.

has() { PATH=$PATH:/usr/sbin command -v "$1" >/dev/null; }

install_packages() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

# Takes PROGRAM, or PROGRAM=PACKAGE where their names differ.
install_programs() {
  local each missing=()
  for each; do
    has "${each%=*}" || missing+=("${each#*=}")
  done
  [ ${#missing[@]} -eq 0 ] || install_packages "${missing[@]}" fonts-dejavu-core
}

# The tests start these themselves, so the system must not: neither now nor at the next boot.
install_daemon() (
  local policy=/usr/sbin/policy-rc.d
  if [ ! -e $policy ]; then
    trap "rm $policy" EXIT
    printf '#!/bin/sh\nexit 101\n' >$policy
    chmod +x $policy
  fi
  install_packages --no-install-recommends "$1"
  update-rc.d "$1" disable
)

postgres_answers() { pg_isready -q -h 127.0.0.1 -p 5432; }

start_postgres() {
  compgen -G '/etc/postgresql/*/main' >/dev/null || install_packages postgresql
  postgres_answers || pg_ctlcluster --skip-systemctl-redirect "$(ls /etc/postgresql | tail -n 1)" main start
  for _ in $(seq 60); do postgres_answers && break; sleep 1; done
  export ROUGE_FORTY_TEST_POSTGRES_URL=postgresql://postgres@127.0.0.1:5432/postgres
  if ! psql -w "$ROUGE_FORTY_TEST_POSTGRES_URL" -c 'SELECT 1' >/dev/null 2>&1; then
    # A fresh installation asks for a password, so the tests get a role of their own.
    local password
    password=$(python3 -c 'import secrets; print(secrets.token_hex(16))')
    (cd / && runuser -u postgres -- psql -q -c 'DROP ROLE IF EXISTS rouge_forty_ci' \
      -c "CREATE ROLE rouge_forty_ci LOGIN CREATEDB PASSWORD '$password'")
    export ROUGE_FORTY_TEST_POSTGRES_URL=postgresql://rouge_forty_ci:$password@127.0.0.1:5432/postgres
  fi
}

prepare_machine() {
  python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
  install_programs make curl jq chromium-headless-shell npm wrk strace faketime openssl javac=default-jdk-headless
  [ -n "${ROUGE_FORTY_TEST_POSTGRES_URL:-}" ] || start_postgres
  for daemon in nginx pgbouncer; do
    has $daemon || install_daemon $daemon
  done
  export ROUGE_FORTY_TEST_NO_SKIPS=1
}

stage() {
  local began=$SECONDS
  echo "== $*"
  "$@"
  echo "== $* took $((SECONDS - began)) s"
}

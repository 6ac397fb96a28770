# shellcheck shell=bash
# Runs the tests under ASan and UBSan, and the concurrent ones under TSan. SANITIZERS picks one.

need_packages chromium fonts-liberation
need_python_tools
need_node_packages clients/javascript
need_node_packages tests/clients

tsan_pytest=(
  tests/api/items/test_update_item.py
  tests/api/tables/test_index_updates.py
  tests/api/transactions
  tests/api/vectors
  tests/control/seed/test_applying.py
  tests/control/test_{clock,faults,reset,snapshots}.py
  tests/replication
  tests/sandbox
  tests/server/test_{lifecycle,slow_clients}.py
  tests/storage/test_{kills,shared_data}.py
  tests/streams/triggers
  tests/ttl/test_expiry.py
)

status=0
for preset in ${SANITIZERS:-asan tsan}; do
  build_sanitized "$preset" sandglass sandglass_tests

  # Reports go to files, because a test may not look at how its server ended.
  reports=$PWD/build/$preset/reports
  rm -rf "$reports"
  mkdir "$reports"
  export ASAN_OPTIONS="log_path=$reports/asan"
  export UBSAN_OPTIONS="log_path=$reports/ubsan:print_stacktrace=1"
  # The system's RocksDB is not instrumented, so its atomics would look like races.
  export TSAN_OPTIONS="log_path=$reports/tsan:ignore_noninstrumented_modules=1"
  export SANDGLASS_BINARY=$PWD/build/$preset/sandglass

  if [[ $preset == asan ]]; then
    build/asan/tests/sandglass_tests || status=1
    pytest -n auto || status=1
  else
    build/tsan/tests/sandglass_tests "[threads]" || status=1
    RACE_ROUNDS=${RACE_ROUNDS:-10} pytest -n auto "${tsan_pytest[@]}" || status=1
  fi
  if grep -rs SUMMARY "$reports" >&2 || [[ -n $(ls "$reports") ]]; then
    echo "The sanitizers' reports are in $reports" >&2
    status=1
  fi
done
exit "$status"

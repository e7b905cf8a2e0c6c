"""The work that a query takes, as the database counts it. Nothing is timed."""

from rouge_forty.store.engine import connections


def work(connection, query, *arguments, tables="results|standings"):
    """SQLite's instructions, or the rows that Postgres reads with the worse of its two plans."""
    driver = connection.connection.driver_connection
    if connections.is_sqlite(connection):
        steps = []
        driver.set_progress_handler(lambda: steps.append(1), 10)
        query(connection, *arguments)
        driver.set_progress_handler(None, 0)
        return len(steps)
    of_tables = f"FROM pg_class WHERE relname ~ '{tables}'"
    rows_read = f"SELECT sum(pg_stat_get_xact_tuples_returned(oid)) {of_tables}"
    counts, threshold = [], driver.prepare_threshold
    for plans in ("force_custom_plan", "force_generic_plan"):
        connection.exec_driver_sql(f"SET LOCAL plan_cache_mode = {plans}")
        before = connection.exec_driver_sql(rows_read).scalar()
        driver.prepare_threshold = 0
        query(connection, *arguments)
        driver.prepare_threshold = threshold
        counts.append(connection.exec_driver_sql(rows_read).scalar() - before)
    return max(counts)

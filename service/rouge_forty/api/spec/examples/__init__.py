"""Examples for the spec, a module for each concept."""

from typing import Any

from rouge_forty.api.spec.examples import coaching, contests, games, players, results, service


def schema_examples() -> dict[str, Any]:
    """Return an example of each body, by the name of its schema."""
    concepts = (service, games, coaching, players, contests, results)
    return {name: example for each in concepts for name, example in each.examples().items()}

from rouge_forty.rules.history import Snapshot, advance


def replay(opening, moves):
    """A whole history from version 0, given its canonical moves."""
    history = [Snapshot(opening)]
    return history + advance(history[0], moves, history.__getitem__)

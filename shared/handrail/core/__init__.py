"""The pure core: state, events, moves, effects and step."""

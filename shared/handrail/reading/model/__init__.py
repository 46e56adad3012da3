"""The model path: one guarded call for the words that rules leave unread."""

"""Web chat: its wire format, and the widget that speaks it."""

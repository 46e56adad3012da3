"""Each channel's wire format."""

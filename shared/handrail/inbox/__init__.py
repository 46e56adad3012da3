"""Staff pages, review and export."""

"""The flow language: schema, loader, checks and diagram."""

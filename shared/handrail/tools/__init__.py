"""Python, HTTP and MCP tools."""

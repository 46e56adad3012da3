"""The only package that knows Twilio's field names, limits and error codes."""

from tests.alerts.conftest import calls, command, extra, flows, guest, sensitive, service, via

__all__ = ["calls", "command", "extra", "flows", "guest", "sensitive", "service", "via"]

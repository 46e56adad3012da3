from handrail_infra.service import FUNCTIONS

ROUTES = {route.key: route for function in FUNCTIONS for route in function.routes}


def test_a_thousand_turns_a_second_fit_the_routes_and_an_accounts_default_quota():
    assert ROUTES["POST /twilio/{bot}/message"].rate(1000) == 1000
    assert ROUTES["POST /twilio/{bot}/status"].rate(1000) == 3000
    assert sum(route.rate(1000) for route in ROUTES.values()) <= 10_000
    assert max(route.burst(1000) for route in ROUTES.values()) <= 5000


def test_the_lowest_setting_shuts_no_route():
    assert min(route.rate(1) for route in ROUTES.values()) == 1

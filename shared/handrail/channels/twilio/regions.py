"""Time zones for the states and provinces that Twilio names in `FromState`."""

# A state that spans two zones is under the one where most of its people live.
_STATES = {
    "America/New_York": "CT DC DE FL GA IN KY MA MD ME MI NC NH NJ NY OH PA RI SC VA VT WV",
    "America/Chicago": "AL AR IA IL KS LA MN MO MS ND NE OK SD TN TX WI",
    "America/Denver": "CO ID MT NM UT WY",
    "America/Phoenix": "AZ",
    "America/Los_Angeles": "CA NV OR WA",
    "America/Anchorage": "AK",
    "Pacific/Honolulu": "HI",
}
_PROVINCES = {
    "America/St_Johns": "NL",
    "America/Halifax": "NB NS PE",
    "America/Toronto": "ON QC",
    "America/Winnipeg": "MB",
    "America/Regina": "SK",
    "America/Edmonton": "AB",
    "America/Vancouver": "BC",
}
_BY_COUNTRY = {"US": _STATES, "CA": _PROVINCES}


def time_zone_in(country: str, state: str) -> str | None:
    zones = _BY_COUNTRY.get(country, {})
    return next((zone for zone, states in zones.items() if state in states.split()), None)

"""Settings of the tests' own Superset. All else is as Superset comes."""

from superset.config import TALISMAN_CONFIG

SECRET_KEY = "for a throwaway server on loopback"
RATELIMIT_ENABLED = False

# The telemetry pixel is built into the pages; only their security policy can stop it.
for sources in TALISMAN_CONFIG["content_security_policy"].values():
    if isinstance(sources, list):
        sources[:] = [source for source in sources if "." not in source]

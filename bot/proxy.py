"""The proxy that HTTPS_PROXY names, for the API and the gateway alike."""

from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import yarl

from bot.environment import SettingError
from bot.settings import Settings


def proxy_for(settings: Settings) -> str | None:
    """None if there is none, or if NO_PROXY covers the API's host."""
    api = yarl.URL(settings.discord_api_url or "https://discord.com")
    if not settings.https_proxy or proxy_bypass_environment(
        f"{api.host}:{api.port}", {"no": settings.no_proxy}
    ):
        return None
    written = settings.https_proxy.get_secret_value()
    try:
        proxy = yarl.URL(written if "://" in written else f"http://{written}")
    except ValueError:
        proxy = yarl.URL()
    if proxy.scheme not in ("http", "https") or not proxy.host or proxy.path != "/":
        raise SettingError(
            "HTTPS_PROXY must look like http://user:password@host:3128. A SOCKS proxy does not "
            "work. To go without one, set NO_PROXY=discord.com."
        )
    return str(proxy)

"""The system's Chromium, kept off the network."""

import shutil

# The headless shell is the same engine with no windows to draw, and so is quicker.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
OFFLINE_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--no-first-run",
    "--no-proxy-server",
)
# The address bar's popups cost more to load than the client does. This flag replaces Playwright's
# own, so it repeats those of its features that matter here.
FEATURES_OFF = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "AimEnabled,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=[*OFFLINE_FLAGS, FEATURES_OFF])

"""The Android layer, dex plugins, `hexart call`, and ART's command lines. Importing a module registers its cases."""

from android import commands, layer
from android.device import android_cases

__all__ = ["android_cases", "commands", "layer"]

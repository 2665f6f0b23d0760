"""The system's own voice. Each of these programs takes the words on its standard input, so they stay words."""

import os
import sys
from pathlib import Path

from viewer.base.programs import find_program
from viewer.base.translation import tr_noop

HOW_TO_GET_ONE = tr_noop(
    "No voice was found. Install eSpeak NG (sudo apt install espeak-ng), then choose Read Aloud again."
)
_WINDOWS_SCRIPT = (
    "[Console]::InputEncoding = [Text.Encoding]::UTF8; Add-Type -AssemblyName System.Speech; "
    "$voice = New-Object System.Speech.Synthesis.SpeechSynthesizer; "
    "$voice.SelectVoiceByHints('NotSet', 'NotSet', 0, [Globalization.CultureInfo]::CreateSpecificCulture('{}')); "
    "$voice.Speak([Console]::In.ReadToEnd())"
)


def voice_command(language: str) -> list[str] | None:
    """Return the command that speaks its standard input in this language, or None if there is no voice."""
    if sys.platform == "win32":
        shell = Path(os.environ.get("SYSTEMROOT", r"C:\Windows"), "System32/WindowsPowerShell/v1.0/powershell.exe")
        return [str(shell), "-NoProfile", "-Command", _WINDOWS_SCRIPT.format(language)] if shell.exists() else None
    say = find_program("say") if sys.platform == "darwin" else None
    if say:
        return [say]
    program = find_program("espeak-ng") or find_program("espeak")
    return [program, "-v", language, "-b", "1", "--stdin"] if program else None

"""What only Windows needs to be asked. Each function gives the harmless answer elsewhere."""

import sys
from pathlib import Path

_SHARING_VIOLATION, _INVALID_PARAMETER = 32, 87


def is_open_elsewhere(path: Path) -> bool:
    """Whether any program has the file open, in which case Windows will not replace it."""
    if sys.platform == "win32":
        import _winapi

        try:
            unshared = (_winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
            _winapi.CloseHandle(_winapi.CreateFile(str(path), *unshared))
        except OSError as error:
            return error.winerror == _SHARING_VIOLATION
    return False


def has_ended(process_id: int) -> bool:
    """os.kill(pid, 0) would send Ctrl-C here."""
    if sys.platform == "win32":
        import _winapi

        try:
            process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process_id)
        except OSError as error:
            return error.winerror == _INVALID_PARAMETER
        state = _winapi.WaitForSingleObject(process, 0)
        _winapi.CloseHandle(process)
        return state == _winapi.WAIT_OBJECT_0
    return False

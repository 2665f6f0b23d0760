"""What every other folder stands on, and which knows no chess: files, folders, limits, programs and messages."""

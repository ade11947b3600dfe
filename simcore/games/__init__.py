"""The games. Each is a package with a `GAME`; `simcore.game` says what that holds."""

"""Games that are described in one TOML file. See docs/game-files.md."""

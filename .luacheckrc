std = "lua51"
max_line_length = 120

-- The addon reaches the rest of the game by name, through its own `call`. The stand-in checks those names.
files["assets/addon"] = { globals = { "LootluckDB" }, read_globals = { "issecretvalue" } }

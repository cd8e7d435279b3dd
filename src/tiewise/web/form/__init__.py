"""The regulations as a form. `fields` describes it, and `document` turns it into TOML and back."""

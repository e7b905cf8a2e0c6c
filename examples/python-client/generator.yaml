# Plain strings, such as game.status == "won", in place of an Enum class for each model.
literal_enums: true

# The generator skips a reply whose media type it does not know.
content_type_overrides:
  image/svg+xml: text/plain
  image/png: application/octet-stream

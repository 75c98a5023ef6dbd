# make_import.py fills in each $value, and gives every uuid a value of its own for each source.
database_name: $connection_name
sqlalchemy_uri: $uri
extra:
  engine_params: $engine_params
cache_timeout: -1  # Never, so that a refresh shows at once.
expose_in_sqllab: false
allow_dml: false
allow_file_upload: false
uuid: f8288953-2885-5aeb-a579-f5c460e61bf7
version: 1.0.0

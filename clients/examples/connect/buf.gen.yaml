version: v2
clean: true
inputs:
  - directory: ../../../proto
plugins:
  - local: protoc-gen-es
    out: gen
    opt: import_extension=js

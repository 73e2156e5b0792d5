"""The protobuf schemas of the SETI server, and the code generated from them."""

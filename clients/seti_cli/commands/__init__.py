"""One module for each command of `seti`, imported only when that command runs."""

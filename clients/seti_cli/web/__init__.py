"""`seti web`: the site and the HTTP API."""

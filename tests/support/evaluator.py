"""A child process for tests, which calls whatever function it is sent."""

from seti_server.remote_function import serve

serve(lambda function, *arguments: function(*arguments))

import base64
import gzip
import re

from google.protobuf import json_format

from seti.v1.replay_pb2 import Replay


def replay_in(page):
    """The message that a replay page draws."""
    packed = re.search(r'<script id="packed" type="text/plain">([^<]*)<', page)[1]
    return json_format.Parse(gzip.decompress(base64.b64decode(packed)), Replay())

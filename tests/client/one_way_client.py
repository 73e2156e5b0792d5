"""A client with unary answers, which gets its updates by FollowGame or by polling."""

import os
import sys

import grpc

from seti.v1 import game_service_pb2 as api
from seti.v1.game_pb2 import GAME_STATUS_FINISHED
from seti.v1.game_service_pb2_grpc import GameServiceStub
from seti.v1.player_service_pb2 import RegisterPlayerRequest
from seti.v1.player_service_pb2_grpc import PlayerServiceStub


def main(way):
    channel = grpc.insecure_channel(os.environ["SETI_SERVER"])
    token = PlayerServiceStub(channel).RegisterPlayer(RegisterPlayerRequest(name="web")).token
    games, auth = GameServiceStub(channel), {"metadata": [("authorization", f"Bearer {token}")]}
    game_id = games.CreateGame(api.CreateGameRequest(), **auth).game.id

    def updates(version):
        where = {
            "game_id": game_id,
            "after_version": version,
            "include_labels": True,
            "include_facts": True,
        }
        if way == "poll":
            return [games.GetUpdate(api.GetUpdateRequest(**where), **auth).update]
        stream = games.FollowGame(api.FollowGameRequest(attach=where), **auth)
        return (response.update for response in stream if response.HasField("update"))

    version = 0
    while True:
        answered = None
        try:
            for update in updates(version):
                version = update.version
                assert len(update.action_labels) == len(update.legal_actions)
                assert len(update.facts.actions) == len(update.legal_actions)
                if update.status == GAME_STATUS_FINISHED:
                    return
                if update.decision_version != answered:
                    answered = update.decision_version
                    answer = api.Answer(version=version, action=update.legal_actions[0])
                    games.SubmitAction(
                        api.SubmitActionRequest(game_id=game_id, answer=answer), **auth
                    )
        except grpc.RpcError as error:
            if error.code() not in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.ABORTED):
                raise


if __name__ == "__main__":
    main(sys.argv[1])

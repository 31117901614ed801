"""One test, and so one cluster: its steps each need the servers that the others disturb."""

import asyncio
import signal

from websockets.asyncio.client import connect

from tests.bench.players import Guest
from tests.bench.regulars import Regular


async def test_a_table_goes_on_whatever_happens_to_one_part(cluster, game):
    for step in (
        moves_and_refusals_cross_between_servers,
        a_remote_viewer_keeps_their_language,
        pages_and_jobs_reach_a_table_that_runs_elsewhere,
        order_is_kept_over_a_watcher_on_another_server,
        redis_restarts,
        postgresql_restarts,
        the_holder_freezes_and_wakes,
        the_holder_dies,
    ):
        before = game.events()
        await step(cluster, game)
        await game.play(2)
        after = game.events()
        assert after[: len(before)] == before, step.__name__
        assert len(after) >= len(before) + 2, step.__name__


async def moves_and_refusals_cross_between_servers(cluster, game):
    host, remote, *_ = game.players
    await game.play(3)
    assert not set(host.screen.hand) & set(remote.screen.hand)
    await remote.send(do="end")
    await remote.until(lambda: "Only the host can do that." in [s["text"] for s in remote.signals])


async def a_remote_viewer_keeps_their_language(cluster, game):
    origin = f"127.0.0.1:{cluster.servers[1].port}"
    second_tab = connect(
        f"ws://{origin}/ws/t/{game.code}/?language=de",
        origin=f"http://{origin}",
        additional_headers={"Cookie": game.players[1].guest.cookie_header},
        proxy=None,
    )
    async with asyncio.timeout(60), second_tab as socket:
        await socket.send('{"do": "end"}')
        while 'data-signal="refused"' not in (frame := await socket.recv()):
            pass
    assert "Nur der Gastgeber." in frame


async def pages_and_jobs_reach_a_table_that_runs_elsewhere(cluster, game):
    host, lease = game.players[0], game.lease()
    latecomer = Guest(cluster.servers[1].port, "Latecomer")
    await latecomer.post(f"/t/{game.code}/", name=latecomer.name)
    await host.until(lambda: "Latecomer" in host.screen.feed)
    job = f"""
from games.access.people import Person
from games.live import commands, door
from games.models import Seat
seat = Seat.objects.get(session__code="{game.code}", player__display_name="Latecomer")
door.send_sync(seat.session_id, commands.Leave(Person.of(seat.player)))
"""
    await asyncio.to_thread(cluster.servers[1].run, "shell", "-c", job)
    await host.until(lambda: "Latecomer leaves" in host.screen.feed)
    assert game.lease() == lease


async def order_is_kept_over_a_watcher_on_another_server(cluster, game):
    first, second = cluster.servers
    host, guest = game.players[0], Guest(second.port, "Heckler")
    await guest.post(f"/t/{game.code}/", name=guest.name, watch="")
    watcher = Regular(guest, game.code, [second.port])
    await watcher.until(lambda: watcher.is_live)
    who = int(watcher.screen.data("me", "person")[0])
    await host.send(do="mute", who=who, on=1)
    await watcher.until(lambda: "muted you" in watcher.screen.text("voice"))
    job = f"""
player = Player.objects.get(pk={who})
player.display_name = "Renamed"
player.save()
"""
    await asyncio.to_thread(first.run, "shell", "-c", job)
    await host.until(lambda: "Watching: Renamed" in host.screen.text("roster"))
    await host.send(do="bar", who=who, on=1)
    await watcher.until(lambda: 4001 in watcher.closures)
    await watcher.leave()


async def redis_restarts(cluster, game):
    remote = game.players[1]
    cluster.redis.stop()
    await remote.until(lambda: not remote.is_live)
    assert remote.closures[-1] == 4000
    assert remote.guest.request(f"/t/{game.code}/")[0] == 200
    cluster.redis.start()


async def postgresql_restarts(cluster, game):
    """Everyone comes back to the first server, so that it holds the lease again."""
    for player in game.players:
        player.ports[:] = [cluster.servers[0].port]
    await asyncio.to_thread(cluster.postgresql.stop)
    for player in game.players:
        await player.until(lambda p=player: not p.is_live)
        assert player.closures[-1] == 4000
    cluster.postgresql.start()
    await game.agree()
    for other in game.players[1:]:
        closures = len(other.closures)
        other.ports[:] = [cluster.servers[1].port]
        other.guest.socket.transport.abort()
        await other.until(lambda p=other, n=closures: len(p.closures) > n and p.is_live)


async def the_holder_freezes_and_wakes(cluster, game):
    """The host’s move waits in the frozen server, where it is legal when the server wakes."""
    first = cluster.servers[0]
    host, remote, *_ = game.players
    while game.next_turn()[0] is not host:
        await game.play(1)
    move, (_, holder) = host.screen.next_move(), game.lease()
    first.process.send_signal(signal.SIGSTOP)
    try:
        await host.send(**move)
        await remote.until(lambda: not remote.is_live)
        await remote.until(lambda: remote.is_live)
        assert game.lease()[1] != holder
        before = game.events()
    finally:
        first.process.send_signal(signal.SIGCONT)
    closures = len(host.closures)
    await host.until(lambda: len(host.closures) > closures and host.is_live)
    assert game.events() == before


async def the_holder_dies(cluster, game):
    first, second = cluster.servers
    host, (epoch, _) = game.players[0], game.lease()
    for player in game.players:
        player.ports[:] = [first.port]
    second.stop(signal.SIGKILL)
    await host.until(lambda: not host.is_live)
    await game.agree()
    assert game.lease()[0] > epoch

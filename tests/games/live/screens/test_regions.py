import re

import pytest

from games.live.screens.regions import without_layout


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("\n<ul>\n  <li>\n    One\n  </li>\n</ul>\n", "<ul><li>One</li></ul>"),
        ('<button\n  class="a"\n  \n>\n  Play\n</button>', '<button class="a">Play</button>'),
        ("<bdi>North</bdi>\n<small>Host</small>", "<bdi>North</bdi> <small>Host</small>"),
        ("Waiting for\n  you.", "Waiting for you."),
        ("<path/>\n<path />", "<path/> <path/>"),
    ],
)
def test_only_the_gaps_that_a_reader_would_see_are_sent(written, sent):
    assert without_layout(written) == sent


@pytest.mark.parametrize("game", ["president", "abroasta"])
def test_no_frame_carries_a_templates_indentation(table, game):
    live = table(game).start()
    live.finish_round()
    assert re.findall(r".{20}(?:\n|  | >).{20}", "".join(live.host.frames)) == []

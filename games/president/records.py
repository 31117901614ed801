"""President in a league's records, and on a player's page."""

from games.parts.records import Records

RECORDS = Records()

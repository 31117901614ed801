"""From ended sessions to results, running totals, ratings and standings.

``outdating`` records in the database what must be worked out; ``filing`` turns sessions into
results; ``tallying`` adds results up; ``standings`` ranks; ``settling`` runs those three in turn.
Each step computes outside any transaction, then ``writes`` one short batch only if nothing changed
meanwhile. So steps may be repeated, run side by side or killed, and the figures end the same.
"""
